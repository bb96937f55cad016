---Following an ore vein: what is known of it is planned, and the plan grows as digging shows more.

local S = fortress.S
local grid = fortress.grid

---@type table<string, boolean>
local ores = {}

core.register_on_mods_loaded(function()
	for _, ore in pairs(core.registered_ores) do
		if ore.ore_type ~= "stratum" then
			ores[core.registered_aliases[ore.ore] or ore.ore] = true
		end
	end
end)

---The known cells of an ore that touch `start`, even at a corner, and those that touch them. Each comes with the cell
---over it, so that a worker can follow. Rooms, fields and walls are left alone.
---@param fort Fortress
---@param ore string
---@param start Pos[]
---@param limit integer How many cells there may be.
---@param is_growing boolean? Otherwise a planner has clicked `start`, which is then dug wherever it is.
---@return Pos[]
local function trace(fort, ore, start, limit, is_growing)
	local board, knowledge = labour.board(fort), fort.knowledge
	local cells, seen, queue = {}, {}, { unpack(start) }
	local off_limits = labour.OffLimits.new(labour.Forecast.new(board, 0))
	local function may_dig(x, y, z)
		local is_clicked = not is_growing and vector.equals(start[1], { x = x, y = y, z = z })
		return y > fort.claim.min.y and (is_clicked or not off_limits:is_kept(x, y, z))
	end
	local function add(x, y, z)
		local key, node = grid.key(x, y, z), knowledge:node(x, y, z)
		local is_new = not seen[key] and not board:pending(x, y, z) and grid.contains(fort.claim, x, y, z)
		if is_new and #cells < limit and not node.air then
			seen[key] = true
			table.insert(cells, vector.new(x, y, z))
			if node.name == ore then
				table.insert(queue, cells[#cells])
			end
		end
	end
	local function add_if_ore(x, y, z)
		if knowledge:node(x, y, z).name == ore and may_dig(x, y, z) then
			add(x, y, z)
			local above = knowledge:node(x, y + 1, z)
			if (above.natural or above.unknown) and may_dig(x, y + 1, z) then
				add(x, y + 1, z)
			end
		end
	end
	for _, pos in ipairs(queue) do
		for z = pos.z - 1, pos.z + 1 do
			for y = pos.y - 1, pos.y + 1 do
				for x = pos.x - 1, pos.x + 1 do
					add_if_ore(x, y, z)
				end
			end
		end
	end
	return cells
end

---@param marked Marked
---@return Pos[] cells
---@return string reason It says why, if there are none.
local function list_cells(marked)
	local pos, cells = marked.min, {}
	if marked.fort.knowledge:node(pos.x, pos.y, pos.z).passable then
		-- What shows in an open cell is its floor.
		pos = vector.offset(pos, 0, -1, 0)
	end
	marked.ore = marked.fort.knowledge:node(pos.x, pos.y, pos.z).name
	if ores[marked.ore] then
		cells = trace(marked.fort, marked.ore, { pos }, labour.CELL_LIMIT)
	end
	return cells, S("No unplanned ore is known there")
end

---@param section Section
---@return Pos[]
local function grow(section)
	if not section.ore then
		return {}
	end
	local dug = {}
	for _, job in ipairs(section.jobs) do
		if job.done then
			table.insert(dug, job.pos)
		end
	end
	return trace(section.plan.fort, section.ore, dug, labour.CELL_LIMIT - #section.jobs, true)
end

labour.register_tool({
	id = "vein",
	title = S("Follow vein"),
	family = "Terrain",
	help = S(
		"Click an ore that shows in a wall or the floor. Workers dig it, and all of it that they come upon beyond."
	),
	single = true,
	way_in = true,
	work = "dig",
	noun = S("Mining"),
	cells = list_cells,
	grow = grow,
})
