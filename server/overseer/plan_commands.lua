---Chat commands for plans and workers, which work in any client.

local USAGE = "Use /plan ID pause, resume, cancel, anyway, adopt, or priority 1 to 5; or confirm, act or drop. "
	.. "/plan alone lists the ids."
local CHANGES = { pause = { paused = true }, resume = { paused = false }, anyway = { anyway = true } }

---@param describe fun(entry: table): string
---@param entries table[]
---@param none string
---@return string
local function list(entries, describe, none)
	local lines = {}
	for i, entry in ipairs(entries) do
		lines[i] = describe(entry)
	end
	return lines[1] and table.concat(lines, "\n") or none
end

---@param plan table
---@return string
local function describe_plan(plan)
	local where = plan.pos and " at " .. core.pos_to_string(plan.pos) or ""
	return ("%s%s. %s %s"):format(plan.id, where, overseer.agenda.heading(plan), plan.reason or ""):trim()
end

---@param worker table
---@return string
local function describe_worker(worker)
	local text, where = "%s at %s, health %d, carrying %d: %s", core.pos_to_string(worker.pos)
	return text:format(worker.name, where, worker.health, worker.load, worker.activity)
end

---A line for each of a fortress's plans.
---@param fort Fortress
---@return string
function overseer.plans_text(fort)
	return list(labour.plans(fort), function(plan)
		return ("%s (worked as %s)"):format(describe_plan(plan), plan.by)
	end, "There are no plans.")
end

---@param name string
---@param definition table
---@param run fun(player_name: string, fort: Fortress, text: string): boolean, string?
local function register(name, definition, run)
	definition.privs = { interact = true }
	function definition.func(player_name, text)
		local fort = fortress.of(player_name)
		if not fort then
			return false, overseer.homeless_text(player_name)
		end
		return run(player_name, fort, text)
	end
	core.register_chatcommand(name, definition)
end

register("plan", {
	params = "[<id> pause | resume | cancel | anyway | adopt | priority <1-5> | confirm | act | drop]",
	description = "List your fortress's pages, proposals and plans, or change one",
}, function(name, fort, text)
	local id, verb, value, extra = unpack(text:lower():gsub("%s+", " "):split(" "))
	if not id then
		return true, list(overseer.agenda.list(fort, name), describe_plan, "There are no plans.")
	end
	id = id:match("^%d+$") and "o" .. id or id
	if verb == "priority" and tonumber(value) and not extra then
		return labour.adjust(name, id, { priority = tonumber(value) })
	elseif (verb == "cancel" or verb == "drop") and not value then
		return overseer.agenda.drop(name, id)
	elseif (verb == "confirm" or verb == "act") and not value then
		overseer.agenda.act(name, id, function(_, reason)
			core.chat_send_player(name, reason)
		end)
		return true
	elseif verb == "adopt" and not value then
		return labour.adopt(name, (id:gsub("^a", "o")))
	elseif CHANGES[verb] and not value then
		return labour.adjust(name, id, CHANGES[verb])
	end
	return false, USAGE
end)

register("workers", { description = "List your fortress's workers and what they are doing" }, function(_, fort)
	return true, list(labour.workers(fort), describe_worker, "There are no workers. Use /recruit.")
end)

register("recruit", { description = "Add a worker to the fortress that you own" }, labour.recruit)
