---Chat commands for plans and workers, which work in any client.

local S = fortress.S
local plan_list = overseer.plan_list

local USAGE = S(
	"Use /plan ID pause, resume, cancel, anyway, adopt, or priority 1 to 5; or confirm or act. /plan "
		.. "alone lists the ids."
)
local CHANGES = { pause = { paused = true }, resume = { paused = false }, anyway = { anyway = true } }

---@param entries table[]
---@param describe fun(entry: table): string
---@param if_empty string
---@return string
local function list(entries, describe, if_empty)
	local lines = {}
	for i, entry in ipairs(entries) do
		lines[i] = describe(entry)
	end
	return overseer.join_lines(lines, if_empty)
end

---@param plan table
---@return string
local function describe_plan(plan)
	local where = plan.pos and S("@1 at @2", plan.id, core.pos_to_string(plan.pos)) or plan.id
	return ("%s. %s %s"):format(where, plan_list.heading(plan), plan_list.reason_text(plan)):trim()
end

---@param worker table
---@return string
local function describe_worker(worker)
	local where = core.pos_to_string(worker.pos)
	return S(
		"@1 at @2, health @3, carrying @4: @5",
		worker.name,
		where,
		math.floor(worker.health),
		worker.load,
		worker.activity
	)
end

---Returns a line for each of a fortress's plans.
---@param fort Fortress
---@return string
function overseer.plans_text(fort)
	return list(labour.plans(fort), function(plan)
		return S("@1 (worked as @2)", describe_plan(plan), plan.by)
	end, S("There are no plans."))
end

---Registers a command that only a member of a fortress may use.
---@param name string
---@param definition table
---@param run fun(player_name: string, fort: Fortress, text: string): boolean, string?
local function register(name, definition, run)
	definition.privs = { interact = true }
	function definition.func(player_name, text)
		local fort = fortress.of(player_name)
		if not fort then
			return false, overseer.no_fortress_text(player_name)
		end
		return run(player_name, fort, text)
	end
	overseer.register_command(name, definition)
end

register("plan", {
	params = S("[<id> pause | resume | cancel | anyway | adopt | priority <1-5> | confirm | act]"),
	description = S("List your fortress's alerts, proposals and plans, or change one"),
}, function(name, fort, text)
	local id, verb, value, extra = unpack(text:lower():gsub("%s+", " "):split(" "))
	if not id then
		return true, list(plan_list.entries(fort, name), describe_plan, S("There are no plans."))
	end
	id = overseer.plan_id(id)
	if verb == "priority" and tonumber(value) and not extra then
		return labour.adjust(name, id, { priority = tonumber(value) })
	elseif (verb == "cancel" or verb == "drop") and not value then
		return plan_list.cancel(name, id)
	elseif (verb == "confirm" or verb == "act") and not value then
		plan_list.act(name, id, function(ok, reason)
			overseer.commit_if_ok(ok)
			core.chat_send_player(name, reason)
		end)
		return true
	elseif verb == "adopt" and not value then
		local plan_id = id:gsub("^a", "o")
		return labour.adopt(name, plan_id)
	elseif CHANGES[verb] and not value then
		return labour.adjust(name, id, CHANGES[verb])
	end
	return false, USAGE
end)

register("workers", { description = S("List your fortress's workers and what they are doing") }, function(_, fort)
	return true, list(labour.workers(fort), describe_worker, S("There are no workers. Use /recruit."))
end)

register("recruit", { description = S("Add a worker to the fortress that you own") }, labour.recruit)
