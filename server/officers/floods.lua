---Follows what has run in where workers dug.

local budget, grid = fortress.budget, fortress.grid

local BREACH_LIMIT, SEARCH_LIMIT = 8, 256

---The last cells that were dug with liquid beside them.
local breaches, save = fortress.store.ledger("breaches", fortress.expect.position)

---@type table<Fortress, boolean> No flood was known, and no liquid has been seen to move since.
local calm = {}

---@param node Node
---@return boolean?
local function is_running(node)
	return node.liquid and core.registered_nodes[node.name].liquidtype == "flowing"
end

fortress.Knowledge.listen(is_running, function(fort)
	calm[fort] = nil
end)

labour.register_on("stroke", function(worker, cell, pos)
	local fort = worker.fort
	if cell.work == labour.works.dig and labour.hazard.liquid_beside(fort.knowledge, pos.x, pos.y, pos.z) then
		table.insert(breaches(fort), 1, vector.copy(pos))
		breaches(fort)[BREACH_LIMIT + 1] = nil
		save(fort)
	end
end)

---@param board Board
---@param pos Pos
---@return boolean
local function borders_dry_ground(board, pos)
	for _, side in ipairs(board.field and grid.SIDES or {}) do
		local place = board.field:get(pos.x + side[1], pos.y, pos.z + side[2])
		if place and place.region == 0 then
			return board.fort.knowledge:node(pos.x, pos.y - 1, pos.z).solid == true
		end
	end
	return false
end

---The cells to fill to wall a flood off from home: each flooded one beside dry ground, and the one above it.
---Runs as a task.
---@param board Board
---@return Pos[] cells
---@return Node? liquid
function officers.edge_of_flood(board)
	local fort, queue, seen, cells, liquid = board.fort, {}, {}, {}, nil
	local knowledge = fort.knowledge
	local function visit(x, y, z)
		local node, key = knowledge:node(x, y, z), grid.key(x, y, z)
		-- Liquid hides what is behind it, so flooded cells may be remembered as dry.
		if (is_running(node) or node.passable) and not seen[key] and #queue < SEARCH_LIMIT then
			seen[key], queue[#queue + 1] = true, vector.new(x, y, z)
		end
	end
	for _, pos in ipairs(calm[fort] and {} or breaches(fort)) do
		visit(pos.x, pos.y, pos.z)
	end
	calm[fort] = true
	for _, pos in ipairs(queue) do
		for face = 2, 6 do
			visit(pos.x + grid.FACES[face][1], pos.y + grid.FACES[face][2], pos.z + grid.FACES[face][3])
		end
		local node = knowledge:node(pos.x, pos.y, pos.z)
		calm[fort] = not is_running(node) and calm[fort] or nil
		if is_running(node) and borders_dry_ground(board, pos) then
			liquid, cells[#cells + 1] = node, pos
			cells[#cells + 1] = knowledge:node(pos.x, pos.y + 1, pos.z).passable and vector.offset(pos, 0, 1, 0) or nil
		end
		budget.pause()
	end
	return cells, liquid
end
