---Follows liquid that has run in where workers dug.

local budget, grid = fortress.budget, fortress.grid

local BREACH_LIMIT = 8
local SEARCH_LIMIT = 256

---Lists the last cells that were dug with liquid beside them, the newest first.
local breaches, save_breaches = fortress.store.ledger("breaches", fortress.expect.position)

---@type table<Fortress, boolean> The last search found no flood, and no liquid has been seen to move since.
local is_known_dry = {}

---@param node Node
---@return boolean?
local function is_flowing(node)
	return node.liquid and core.registered_nodes[node.name].liquidtype == "flowing"
end

fortress.Knowledge.listen(is_flowing, function(fort)
	is_known_dry[fort] = nil
end)

---Whether liquid is known above or beside a cell.
---@param fort Fortress
---@param pos Pos
---@return boolean
local function could_flood(fort, pos)
	for _, face in ipairs(grid.FACES) do
		if face[2] >= 0 and fort.knowledge:node(pos.x + face[1], pos.y + face[2], pos.z + face[3]).liquid then
			return true
		end
	end
	return false
end

labour.register_on("stroke", function(worker, cell, pos)
	local fort = worker.fort
	if cell.work_name == "dig" and could_flood(fort, pos) then
		table.insert(breaches(fort), 1, vector.copy(pos))
		breaches(fort)[BREACH_LIMIT + 1] = nil
		save_breaches(fort)
	end
end)

---@param fort Fortress
---@param pos Pos
---@return boolean
local function borders_dry_ground(fort, pos)
	if not fort.knowledge:node(pos.x, pos.y - 1, pos.z).solid then
		return false
	end
	for _, side in ipairs(grid.SIDES) do
		if labour.has_way_home(fort, vector.offset(pos, side[1], 0, side[2])) then
			return true
		end
	end
	return false
end

---Lists the cells that liquid could have run to from the breaches.
---@param fort Fortress
---@return Pos[]
local function search_from_breaches(fort)
	local queue = {}
	local seen = {}
	local function visit(x, y, z)
		local node = fort.knowledge:node(x, y, z)
		local key = grid.key(x, y, z)
		-- Liquid hides what is behind it, so flooded cells may be remembered as dry.
		if (is_flowing(node) or node.passable) and not seen[key] and #queue < SEARCH_LIMIT then
			seen[key] = true
			table.insert(queue, vector.new(x, y, z))
		end
	end
	for _, pos in ipairs(breaches(fort)) do
		visit(pos.x, pos.y, pos.z)
	end
	for _, pos in ipairs(queue) do
		for _, face in ipairs(grid.FACES) do
			if face[2] <= 0 then
				visit(pos.x + face[1], pos.y + face[2], pos.z + face[3])
			end
		end
		budget.pause()
	end
	return queue
end

---Lists the cells that would wall a flood off from home: each flooded one beside dry ground, and the one above it.
---It runs in a coroutine.
---@param fort Fortress
---@return Pos[] cells
---@return Node? liquid
function officers.edge_of_flood(fort)
	if is_known_dry[fort] then
		return {}
	end
	-- This is set before the search, so that liquid which moves during a pause clears it again.
	is_known_dry[fort] = true
	local cells = {}
	local liquid
	for _, pos in ipairs(search_from_breaches(fort)) do
		local node = fort.knowledge:node(pos.x, pos.y, pos.z)
		if is_flowing(node) then
			is_known_dry[fort] = nil
			if borders_dry_ground(fort, pos) then
				liquid = node
				table.insert(cells, pos)
				if fort.knowledge:node(pos.x, pos.y + 1, pos.z).passable then
					table.insert(cells, vector.offset(pos, 0, 1, 0))
				end
			end
			budget.pause()
		end
	end
	return cells, liquid
end
