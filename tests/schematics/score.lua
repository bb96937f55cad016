-- Compares what workers have built with what the engine places.
local score = {}

local grid, placement = fortress.grid, fortress.placement

-- The engine gives a chance in 127, doubled.
local CERTAIN = 254
-- How many values of each kind of param2 differ in what the engine draws. The rest is the game's own data.
local PARAM2_VALUES = { none = 1, facedir = 32, ["4dir"] = 4, wallmounted = 8 }

local function describe(node)
	local def = core.registered_nodes[node.name]
	return ("%s %d"):format(node.name, node.param2 % (PARAM2_VALUES[def and def.paramtype2] or 256))
end

local function read_box(origin, size)
	core.load_area(origin, origin + size)
	return function(offset)
		return core.get_node(origin + offset)
	end
end

-- Has the engine place a file, and returns what it made of each cell but air, by offset. The place is cleared again.
function score.reference(file, read, origin, size)
	core.place_schematic(origin, file, "0", nil, true)
	local node_at, cells = read_box(origin, size), {}
	for _, cell in ipairs(read) do
		local node, key = node_at(cell.offset), grid.key_of(cell.offset)
		if not core.registered_nodes[cell.name] then
			cells[key] = { offset = cell.offset, class = "lacking", node = cell }
		elseif cell.prob < CERTAIN and cell.name ~= "air" then
			cells[key] = { offset = cell.offset, class = "chance", node = cell }
		elseif node.name ~= "air" then
			cells[key] = { offset = cell.offset, node = node }
		end
	end
	local air = {}
	for i = 1, size.x * size.y * size.z do
		air[i] = { name = "air" }
	end
	core.place_schematic(origin, { size = size, data = air }, "0", nil, true)
	return cells
end

-- The finished building as a worker would know it, without what cannot be built.
local function terrain_of(cells)
	return {
		node = function(_, x, y, z)
			local cell = cells[grid.key(x, y, z)]
			if y < 0 then
				return fortress.nodes.get(core.registered_aliases.mapgen_stone, 0)
			elseif not cell or (cell.class and cell.class ~= "stand-in") then
				return fortress.nodes.AIR
			end
			return cell.chosen.node or fortress.nodes.get(cell.chosen.item, 0)
		end,
	}
end

local function is_unsupported(cell, terrain)
	local def = core.registered_nodes[cell.node.name]
	local side = fortress.game.attachment(def, cell.node.param2)
	local job = { pos = cell.offset, item = cell.chosen.item, wanted = cell.chosen.node, plan = { anyway = true } }
	local _, pos = labour.works.place.obstacle(job, terrain)
	return side and pos and vector.equals(pos, cell.offset + side)
end

-- Gives each cell that no survival player could build as it is a `class` that says why.
function score.classify(cells)
	for _, cell in pairs(cells) do
		local source = placement.source(cell.node.name)
		cell.chosen = placement.choose(cell.node.name, cell.node.param2, 0)
		cell.class = cell.class
			or (not cell.chosen and "unplaceable")
			or (source and source.becomes and "stand-in")
			or nil
	end
	local terrain = terrain_of(cells)
	repeat
		local is_settled = true
		for _, cell in pairs(cells) do
			if not cell.class and cell.chosen.item and is_unsupported(cell, terrain) then
				cell.class, is_settled = "unsupported", false
			end
		end
	until is_settled
end

-- Adds a building's cells to the counts of each class, and its wrong ones to the misses.
function score.compare(cells, origin, size, totals)
	local node_at, right, placeable = read_box(origin, size), 0, 0
	for _, cell in pairs(cells) do
		local built = node_at(cell.offset)
		local class = cell.class or (describe(built) == describe(cell.node) and "right" or "wrong")
		local chosen = cell.chosen and cell.chosen.item and cell.chosen.node
		if class == "wrong" and chosen and chosen.name ~= cell.node.name and describe(built) == describe(chosen) then
			class = "outdated"
		end
		totals.counts[class] = (totals.counts[class] or 0) + 1
		right = right + (class == "right" and 1 or 0)
		placeable = placeable + ((class == "right" or class == "wrong") and 1 or 0)
		if class == "wrong" then
			local found = built.name == cell.node.name and "turned otherwise" or built.name
			local miss = ("%s is %s"):format(cell.node.name, found)
			totals.misses[miss] = (totals.misses[miss] or 0) + 1
		end
	end
	return right, placeable
end

return score
