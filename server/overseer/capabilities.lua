---What a player is offered, going by their role.

local members = fortress.members

local TOOL_FIELDS =
	{ "id", "title", "help", "family", "material", "facing", "single", "height", "way_in", "shapes", "large" }

local SUMMARIES = {
	owner = "Owner: you give orders and roles",
	manager = "Manager: you give orders and confirm proposals",
	planner = "Planner: your orders wait for a manager",
	viewer = "Viewer: you may look, but not give orders",
}

local FEATURES = {
	owner = { "priority", "pause", "recruit", "roles", "rename" },
	manager = { "priority", "pause" },
	planner = { "propose" },
	viewer = {},
}

---Why a player cannot use a tool.
---@param player_name string
---@param tool Tool
---@return string?
function overseer.bar_to(player_name, tool)
	local fort, problem = members.with_right(player_name, "planner")
	return not fort and (tool.work or tool.apply) and problem or nil
end

---@param fort Fortress
---@param player_name string A member.
---@return table capabilities As the wire describes them.
function overseer.capabilities(fort, player_name)
	local role, tools = fort.members[player_name], {}
	for i, tool in ipairs(labour.tools) do
		local reason = overseer.bar_to(player_name, tool)
		tools[i] = { disabled = reason and true, reason = reason }
		for _, field in ipairs(TOOL_FIELDS) do
			tools[i][field] = tool[field]
		end
	end
	local features = { "workers", "members", "schemes", unpack(FEATURES[role]) }
	features[#features + 1] = labour.tools_by_id.enlist and members.with_right(player_name, "manager") and "enlist"
		or nil
	local summary = fort.paused and members.PAUSED or SUMMARIES[role]
	return { fortress = fort.name, summary = summary, features = features, tools = tools }
end
