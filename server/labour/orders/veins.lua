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

---Whether workers have begun a vein, and none of it lies open to the sky. Nobody sees a dry run of what it grows
---into, so that must not break through to the surface.
---@param plan Order
---@param terrain Terrain
---@return boolean
function labour.is_mining_underground(plan, terrain)
	local is_begun = false
	for _, section in ipairs(plan.sections) do
		for _, job in ipairs(section.ore and section.jobs or {}) do
			if labour.is_under_sky(terrain, job.pos) then
				return false
			end
			is_begun = is_begun or job.done ~= false
		end
	end
	return is_begun
end

---@param knowledge Knowledge
---@return boolean
local function shows_in_wall(knowledge, x, y, z)
	for _, side in ipairs(grid.SIDES) do
		if knowledge:node(x + side[1], y, z + side[2]).passable then
			return true
		end
	end
	return false
end

---The known cells of an ore that touch `start`, even at a corner, and those that touch them. Each comes with the cell
---over it, so that a worker can follow. Rooms, fields and walls are left alone.
---@param fort Fortress
---@param ore string
---@param start Pos[]
---@param limit integer How many cells there may be.
---@param plan Order? The plan that grows. Without one, a planner has clicked `start`, which is dug wherever it is.
---@return Pos[]
local function trace(fort, ore, start, limit, plan)
	local board, knowledge = labour.board(fort), fort.knowledge
	local cells, seen, queue = {}, {}, { unpack(start) }
	local forecast = labour.Forecast.new(board, 0)
	local off_limits = labour.OffLimits.new(forecast)
	local keeps_roof = plan and labour.is_mining_underground(plan, forecast)
	local function is_clicked(x, y, z)
		return not plan and vector.equals(start[1], { x = x, y = y, z = z })
	end
	local function may_dig(x, y, z)
		return y > fort.claim.min.y and (is_clicked(x, y, z) or not off_limits:is_kept(x, y, z))
	end
	local function may_dig_headroom(x, y, z)
		if is_clicked(x, y - 1, z) and shows_in_wall(knowledge, x, y, z) and not off_limits:is_in_use(x, y, z) then
			-- Without a doorway in a room's wall, what lies behind it could only be reached from outside.
			return true
		end
		return may_dig(x, y, z) and not (keeps_roof and labour.is_under_sky(forecast, vector.new(x, y, z)))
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
			if (above.natural or above.unknown) and may_dig_headroom(x, y + 1, z) then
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
	return trace(section.plan.fort, section.ore, dug, labour.CELL_LIMIT - #section.jobs, section.plan)
end

labour.register_tool({
	id = "vein",
	title = S("Follow vein"),
	family = "Terrain",
	help = S(
		"Click an ore in a wall or the floor. Workers dig it and all that they find beyond, but for what is part of a room."
	),
	single = true,
	way_in = true,
	work = "dig",
	noun = S("Mining"),
	cells = list_cells,
	grow = grow,
})
