---`/fortresses`: lets an admin list, inspect, pause and disband any fortress, and see to records that are kept aside.

local S, P = fortress.S, fortress.P
local members, store = fortress.members, fortress.store

local USAGE = S(
	"Use /fortresses; /fortresses WHICH, alone or with pause, resume, cancel PLAN or disband, where WHICH is a "
		.. "number or a member's name; /fortresses all disband; or /fortresses kept, alone or with restore KEY or "
		.. "discard KEY."
)

---@param fort Fortress
---@return string
local function heading(fort)
	local home = core.pos_to_string(fort.home)
	local workers = P("@1 worker", "@1 workers", #fort.workers)
	local plans = P("@1 plan", "@1 plans", labour.count_plans(fort))
	local text = S("@1. @2 of @3 at @4: @5, @6", fort.id, fort.name, fort.owner, home, workers, plans)
	return fort.paused and S("@1, paused", text) or text
end

---@return string
local function list_all()
	local lines = {}
	for i, fort in ipairs(fortress.all) do
		lines[i] = heading(fort)
	end
	return overseer.join_lines(lines, S("There are no fortresses."))
end

---@param fort Fortress
---@return string
local function inspect(fort)
	local claim = S("Claim: @1 to @2", core.pos_to_string(fort.claim.min), core.pos_to_string(fort.claim.max))
	local lines = { heading(fort), claim, overseer.members_text(fort) }
	for _, chest in ipairs(fort.chests) do
		local text = S("Chest at @1, used as @2", core.pos_to_string(chest.pos), chest.by)
		table.insert(lines, chest.problem and S("@1. It @2", text, chest.problem) or text)
	end
	table.insert(lines, overseer.plans_text(fort))
	return table.concat(lines, "\n")
end

---@param which string It is a fortress's number, or the name of one of its members in any letter case.
---@return Fortress?
local function find(which)
	for _, fort in ipairs(fortress.all) do
		if tostring(fort.id) == which then
			return fort
		end
	end
	if fortress.of(which) then
		return fortress.of(which)
	end
	for _, fort in ipairs(fortress.all) do
		for name in pairs(fort.members) do
			if name:lower() == which:lower() then
				return fort
			end
		end
	end
	return nil
end

---@param admin string
---@param fort Fortress
---@param is_paused boolean
---@return boolean ok
---@return string reason
local function set_paused(admin, fort, is_paused)
	local verb = is_paused and "paused" or "resumed"
	fort.paused = is_paused or nil
	fortress.save(fort)
	core.log("action", ("[fortress] %s has %s fortress %d"):format(admin, verb, fort.id))
	if is_paused then
		members.tell(fort, S("@1 has paused @2.", admin, fort.name))
		return true, S("@1 is paused", fort.name)
	end
	members.tell(fort, S("@1 has resumed @2.", admin, fort.name))
	return true, S("@1 is resumed", fort.name)
end

---@param admin string
---@param fort Fortress
---@param typed string
---@return boolean ok
---@return string reason
local function cancel(admin, fort, typed)
	local id = overseer.plan_id(typed)
	local ok, reason = labour.remove_plan(fort, id)
	if ok then
		core.log("action", ("[fortress] %s cancels plan %s of fortress %d"):format(admin, id, fort.id))
		members.tell(fort, S("@1 has cancelled plan @2.", admin, id))
	end
	return ok, reason
end

---@param admin string
---@param forts Fortress[]
---@param which string It is how the admin named them.
---@param confirmation string?
---@return boolean ok
---@return string reason
local function disband(admin, forts, which, confirmation)
	if confirmation ~= "confirm" then
		local what = #forts == 1 and forts[1].name or P("@1 fortress", "@1 fortresses", #forts)
		return false, S("That ends @1 for good. Use /fortresses @2 disband confirm to go ahead.", what, which)
	end
	local all_ok = true
	local lines = {}
	for i, fort in ipairs(forts) do
		local ok, reason = fortress.disband(fort, admin)
		all_ok = all_ok and ok
		lines[i] = reason
	end
	return all_ok, overseer.join_lines(lines, S("There are no fortresses."))
end

---@return string
local function list_kept()
	local lines = {}
	for i, kept in ipairs(store.kept) do
		local state = store.is_restoring(kept) and S("it comes back at the next start") or S("it can be restored")
		lines[i] = ("%s: %s"):format(kept, store.check_kept(kept) or state)
	end
	return overseer.join_lines(lines, S("No record is kept aside."))
end

---@param admin string
---@param verb string?
---@param kept string?
---@return boolean ok
---@return string reason
local function manage_kept(admin, verb, kept)
	if not verb then
		return true, list_kept()
	elseif (verb ~= "restore" and verb ~= "discard") or not kept then
		return false, USAGE
	elseif table.indexof(store.kept, kept) < 0 then
		return false, S("No record is kept under that key. /fortresses kept lists them.")
	elseif verb == "discard" then
		core.log("action", ("[fortress] %s discards %s"):format(admin, kept))
		store.discard(kept)
		return true, S("@1 is deleted", kept)
	end
	local problem = store.check_kept(kept)
	if problem then
		return false, S("It still cannot be read: @1", problem)
	end
	store.restore(kept)
	return true, S("It comes back when the server next starts. Any record that has taken its place is then kept aside.")
end

overseer.register_command("fortresses", {
	params = S(
		"[<number or member> [pause | resume | cancel <plan> | disband]] | [all disband] | [kept [restore "
			.. "<key> | discard <key>]]"
	),
	description = S("List, inspect, pause or disband any fortress, cancel its plans, or bring back a saved record"),
	privs = { server = true },
	func = function(admin, text)
		local which, verb, value, extra = unpack(text:gsub("%s+", " "):split(" "))
		verb = verb and verb:lower()
		if not which then
			return true, list_all()
		elseif extra then
			return false, USAGE
		elseif which:lower() == "kept" then
			return manage_kept(admin, verb, value)
		end
		value = value and value:lower()
		if which:lower() == "all" and verb == "disband" then
			return disband(admin, { unpack(fortress.all) }, which, value)
		end
		local fort = find(which)
		if not fort then
			return false, S("No fortress has that number or member. @1", USAGE)
		elseif not verb then
			return true, inspect(fort)
		elseif (verb == "pause" or verb == "resume") and not value then
			return set_paused(admin, fort, verb == "pause")
		elseif verb == "cancel" and value then
			return cancel(admin, fort, value)
		elseif verb == "disband" then
			return disband(admin, { fort }, which, value)
		end
		return false, USAGE
	end,
})
