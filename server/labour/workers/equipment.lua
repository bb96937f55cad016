---What a worker digs with, and how long that takes.
local equipment = {}
labour.equipment = equipment

-- Even a flower takes a swing.
local SHORTEST_TIME = 0.15
-- Each stroke gives a tool a new item string, so only this many are remembered.
local UNWORN_LIMIT = 1024

---@type table<string, table<string, number|false>> By node, then by tool's item string.
local times = {}
---@type table<string, boolean>
local diggable = {}
---@type table<string, string> By the item string of a worn tool.
local unworn_tools, unworn_count = {}, 0

---Seconds to dig a node with a tool, or with "" for bare hands. False if it cannot, or would get no drops.
---@param node string
---@param tool string
---@return number|false
function equipment.dig_time(node, tool)
	times[node] = times[node] or {}
	if times[node][tool] == nil then
		local def, stack = core.registered_nodes[node], ItemStack(tool == "" and fortress.game.hand() or tool)
		local params = def and def.diggable and core.get_dig_params(def.groups, stack:get_tool_capabilities())
		local fits = params and params.diggable and fortress.game.yields(node, tool == "" and "" or stack:get_name())
		times[node][tool] = false
		if fits then
			times[node][tool] = math.max(params.time, SHORTEST_TIME)
		end
	end
	return times[node][tool]
end

---Whether any of the game's tools digs a node.
---@param node string
---@return boolean
function equipment.is_diggable(node)
	if diggable[node] == nil then
		local found = equipment.dig_time(node, "")
		for tool in pairs(core.registered_tools) do
			found = found or equipment.dig_time(node, tool)
		end
		diggable[node] = found ~= false
	end
	return diggable[node]
end

---A tool's item string with only what tells how it digs. Its wear, and a description that tells of that, would give
---`times` an entry for each use.
---@param tool string
---@return string
local function unworn(tool)
	if not unworn_tools[tool] then
		if unworn_count == UNWORN_LIMIT then
			unworn_tools, unworn_count = {}, 0
		end
		local stack = ItemStack(tool)
		local plain = ItemStack(stack:get_name())
		plain:get_meta():set_string("tool_capabilities", stack:get_meta():get_string("tool_capabilities"))
		unworn_tools[tool], unworn_count = plain:to_string(), unworn_count + 1
	end
	return unworn_tools[tool]
end

---The quickest way that a worker has to dig a node.
---@param record WorkerRecord
---@param node string
---@return number|false time
---@return integer? slot The tool's place in `record.tools`; nil for bare hands.
function equipment.best(record, node)
	local least, slot = equipment.dig_time(node, ""), nil
	for i, tool in ipairs(record.tools) do
		local time = equipment.dig_time(node, unworn(tool))
		if time and (not least or time < least) then
			least, slot = time, i
		end
	end
	return least, slot
end

---Whether a tool digs whatever another does, and at least as quickly.
---@param stack table
---@param other table
---@return boolean
local function outdoes(stack, other)
	local caps = stack:get_tool_capabilities().groupcaps
	for group, theirs in pairs(other:get_tool_capabilities().groupcaps) do
		for rating, time in pairs(theirs.times) do
			if (caps[group] and caps[group].times[rating] or math.huge) > time then
				return false
			end
		end
	end
	return true
end

---Gives a worker a tool. Any that it makes needless are to be hauled back.
---@param record WorkerRecord
---@param stack table
function equipment.equip(record, stack)
	for i = #record.tools, 1, -1 do
		if outdoes(stack, ItemStack(record.tools[i])) then
			fortress.roster.give(record, ItemStack(table.remove(record.tools, i)))
		end
	end
	table.insert(record.tools, stack:to_string())
end
