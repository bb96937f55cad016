---Following an ore vein: what is known of it is planned, and the plan grows as digging shows more.

local grid = fortress.grid

---@type table<string, boolean>
local ores = {}

core.register_on_mods_loaded(function()
	for _, ore in pairs(core.registered_ores) do
		ores[core.registered_aliases[ore.ore] or ore.ore] = ore.ore_type ~= "stratum" or nil
	end
end)

---The known cells of an ore that touch `start`, even at a corner, and those that touch them. Each comes with the cell
---over it, so that a worker can follow.
---@param fort Fortress
---@param ore string
---@param start Pos[]
---@param room integer How many cells there may be.
---@return Pos[]
local function trace(fort, ore, start, room)
	local board, knowledge, cells, seen, queue = labour.board(fort), fort.knowledge, {}, {}, { unpack(start) }
	local function add(x, y, z)
		local key = grid.key(x, y, z)
		local is_new = not seen[key] and not board:pending(key) and grid.contains(fort.claim, x, y, z)
		if is_new and #cells < room and not knowledge:node(x, y, z).air then
			seen[key], cells[#cells + 1] = true, vector.new(x, y, z)
			queue[#queue + 1] = knowledge:node(x, y, z).name == ore and cells[#cells] or nil
		end
	end
	for _, pos in ipairs(queue) do
		for i = 0, 26 do
			local x, y, z = pos.x + i % 3 - 1, pos.y + math.floor(i / 3) % 3 - 1, pos.z + math.floor(i / 9) - 1
			if knowledge:node(x, y, z).name == ore then
				add(x, y, z)
				local above = knowledge:node(x, y + 1, z)
				if above.natural or above.unknown then
					add(x, y + 1, z)
				end
			end
		end
	end
	return cells
end

labour.register_tool({
	id = "vein",
	title = "Follow vein",
	family = "Terrain",
	help = "Click an ore that has been seen. Workers dig it, and all of it that they come upon beyond.",
	single = true,
	work = "dig",
	noun = "Mining",
	cells = function(marked)
		local pos = marked.min
		marked.ore = marked.fort.knowledge:node(pos.x, pos.y, pos.z).name
		return ores[marked.ore] and trace(marked.fort, marked.ore, { pos }, labour.CELL_LIMIT) or nil,
			"No unplanned ore is known there"
	end,
	grow = function(plan)
		local dug = {}
		for _, cell in ipairs(plan.cells) do
			dug[#dug + 1] = cell.done and cell.pos or nil
		end
		return plan.ore and trace(plan.fort, plan.ore, dug, labour.CELL_LIMIT - #plan.cells) or {}
	end,
})
