---What a player is offered, going by their role.

local S = fortress.S
local members = fortress.members

-- It is too short to give the seed away.
local WORLD_KEY = core.sha1(core.get_mapgen_setting("seed") or ""):sub(1, 4)

local TOOL_FIELDS = {
	"id",
	"title",
	"help",
	"family",
	"material",
	"facing",
	"single",
	"height",
	"way_in",
	"shapes",
	"levels",
	"large",
	"ends",
}

local SUMMARIES = {
	owner = S("Owner: you give orders and roles"),
	manager = S("Manager: you give orders and confirm proposals"),
	planner = S("Planner: your orders wait for a manager"),
	viewer = S("Viewer: you may look, but not give orders"),
}

local FEATURES = {
	owner = { "priority", "pause", "recruit", "roles", "rename", "dry_run" },
	manager = { "priority", "pause", "dry_run" },
	planner = { "propose", "dry_run" },
	viewer = {},
}

---Says why a player cannot use a tool, if they cannot.
---@param player_name string
---@param tool Tool
---@return string?
function overseer.tool_refusal(player_name, tool)
	if not labour.gives_orders(tool) then
		return nil
	end
	local fort, problem = members.with_right(player_name, "planner")
	if fort then
		return nil
	end
	return problem
end

---Describes a member's capabilities as the wire does.
---@param fort Fortress
---@param player_name string
---@return table
function overseer.capabilities(fort, player_name)
	local role = fort.members[player_name]
	local tools = {}
	for i, tool in ipairs(labour.tools) do
		local reason = overseer.tool_refusal(player_name, tool)
		tools[i] = { disabled = reason and true, reason = reason }
		for _, field in ipairs(TOOL_FIELDS) do
			tools[i][field] = tool[field]
		end
	end
	local features = { "workers", "members", "schemes", "sheets", "clock" }
	table.insert_all(features, FEATURES[role])
	if labour.tools_by_id.enlist and members.with_right(player_name, "manager") then
		table.insert(features, "enlist")
	end
	local summary = fort.paused and members.PAUSED or SUMMARIES[role]
	return {
		fortress = fort.name,
		key = ("%s-%s"):format(WORLD_KEY, fort.id),
		summary = summary,
		bottom = fort.claim.min.y,
		features = features,
		tools = tools,
		overlays = overseer.overlays.styles(),
		tables = overseer.tables.offered(),
	}
end
