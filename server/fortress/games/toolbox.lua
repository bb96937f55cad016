---Judges an unknown game's digging tools, and chooses ordinary ones for its terrain.
local toolbox = {}

local definitions = dofile(core.get_modpath("fortress") .. "/games/definitions.lua")
local filter, is_hidden = definitions.filter, definitions.is_hidden

-- A tool that digs everything in less is for creative play.
local INSTANT = 0.1

---@param tool table
---@return table<string, {times: table<integer, number>, uses: integer}>
local function dig_groups(tool)
	return ItemStack(tool.name):get_tool_capabilities().groupcaps
end

---Seconds to dig a node, which are infinite if the tool cannot.
---@param node table
---@param tool table
---@return number
local function dig_time(node, tool)
	local params = core.get_dig_params(node.groups, ItemStack(tool.name):get_tool_capabilities())
	if node.diggable and params.diggable then
		return params.time
	end
	return math.huge
end

---@param node table
---@param tools table[] Bare hands are tried too.
---@return number
function toolbox.least_time(node, tools)
	local least = dig_time(node, { name = fortress.game.hand() })
	for _, tool in ipairs(tools) do
		least = math.min(least, dig_time(node, tool))
	end
	return least
end

---@param def table
---@return boolean
local function is_digging_tool(def)
	-- A tool with its own use does that instead of digging.
	if is_hidden(def) or def.on_use or not def.tool_capabilities then
		return false
	end
	for _, caps in pairs(dig_groups(def)) do
		for _, time in pairs(caps.times) do
			if time >= INSTANT then
				return true
			end
		end
	end
	return false
end

---Every tool that digs, but for those that are plainly not meant for players.
---@return table[]
function toolbox.list()
	return filter(core.registered_tools, is_digging_tool)
end

---How many nodes a tool digs before it breaks, or 0 if it never does.
---@param tool table
---@return integer
local function uses(tool)
	local most = 0
	for _, caps in pairs(dig_groups(tool)) do
		most = math.max(most, caps.uses)
	end
	return most
end

---Keeps the tools that pass a test, unless that leaves no way to dig the game's stone. Then the test says
---nothing about this game.
---@param tools table[]
---@param stone table
---@param test fun(def: table): any
---@return table[] tools
---@return boolean is_narrowed
function toolbox.narrow(tools, stone, test)
	local passed = filter(tools, test)
	if toolbox.least_time(stone, passed) == math.huge then
		return tools, false
	end
	return passed, true
end

---The tools that dig a node more quickly than bare hands, one for each speed, slowest first.
---@param node table
---@param tools table[]
---@return table[]
local function rank_tools(node, tools)
	local by_hand = toolbox.least_time(node, {})
	local is_listed, ranked = {}, {}
	for _, tool in ipairs(tools) do
		local time = dig_time(node, tool)
		if time < by_hand and not is_listed[time] then
			is_listed[time] = true
			table.insert(ranked, tool)
		end
	end
	table.sort(ranked, function(a, b)
		return dig_time(node, a) > dig_time(node, b)
	end)
	return ranked
end

---Whether a tool is made for nodes of this kind, but is too weak for this one.
---@param tool table
---@param node table
---@return boolean
local function is_too_weak(tool, node)
	for group in pairs(dig_groups(tool)) do
		if node.groups[group] then
			return dig_time(node, tool) == math.huge
		end
	end
	return false
end

---The tool of middling speed for a part of the terrain. Of two in the middle, it is the less durable.
---@param node table
---@param tools table[]
---@param is_needed boolean Otherwise there is none for what only the best tool of its kind can dig.
---@return table?
local function choose_tool(node, tools, is_needed)
	local ranked = rank_tools(node, tools)
	local weaker = filter(tools, function(tool)
		return is_too_weak(tool, node)
	end)
	if #ranked == 0 or (#ranked == 1 and #weaker > 0 and not is_needed) then
		return nil
	end
	local slower, quicker = ranked[math.ceil(#ranked / 2)], ranked[math.floor(#ranked / 2) + 1]
	if uses(quicker) < uses(slower) then
		return quicker
	end
	return slower
end

---A tool for each part of the terrain that those chosen before it do not help with.
---@param terrain table[] Stone first.
---@param tools table[]
---@return table[]
function toolbox.choose(terrain, tools)
	-- Where tools wear out, one that does not is a privilege.
	local wearing = toolbox.narrow(tools, terrain[1], function(tool)
		return uses(tool) > 0
	end)
	local chosen = {}
	for i, node in ipairs(terrain) do
		if toolbox.least_time(node, chosen) == toolbox.least_time(node, {}) then
			local tool = choose_tool(node, wearing, i == 1)
			if tool then
				table.insert(chosen, tool)
			end
		end
	end
	return chosen
end

return toolbox
