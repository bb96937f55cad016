---`/fortresses`: lets an admin list, inspect, pause and disband any fortress, and see to records that are kept aside.

local members, store = fortress.members, fortress.store

local USAGE = "Use /fortresses; /fortresses WHICH, alone or with pause, resume, cancel PLAN or disband, "
	.. "where WHICH is a number or a member's name; /fortresses all disband; "
	.. "or /fortresses kept, alone or with restore KEY or discard KEY."

---@param fort Fortress
---@return string
local function heading(fort)
	local text = "%d. %s of %s at %s: %d workers, %d plans%s"
	local home = core.pos_to_string(fort.home)
	local paused = fort.paused and ", paused" or ""
	return text:format(fort.id, fort.name, fort.owner, home, #fort.workers, labour.count_plans(fort), paused)
end

---@return string
local function list_all()
	local lines = {}
	for i, fort in ipairs(fortress.all) do
		lines[i] = heading(fort)
	end
	return overseer.join_lines(lines, "There are no fortresses.")
end

---@param fort Fortress
---@return string
local function inspect(fort)
	local claim = ("Claim: %s to %s"):format(core.pos_to_string(fort.claim.min), core.pos_to_string(fort.claim.max))
	local lines = { heading(fort), claim, overseer.members_text(fort) }
	for _, chest in ipairs(fort.chests) do
		local problem = chest.problem and ". It " .. chest.problem or ""
		table.insert(lines, ("Chest at %s, used as %s%s"):format(core.pos_to_string(chest.pos), chest.by, problem))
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
	members.tell(fort, ("%s has %s %s."):format(admin, verb, fort.name))
	return true, ("%s is %s"):format(fort.name, verb)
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
		members.tell(fort, ("%s has cancelled plan %s."):format(admin, id))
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
		local text = "That ends %s for good. Use /fortresses %s disband confirm to go ahead."
		local what = #forts == 1 and forts[1].name or #forts .. " fortresses"
		return false, text:format(what, which)
	end
	local all_ok = true
	local lines = {}
	for i, fort in ipairs(forts) do
		local ok, reason = fortress.disband(fort, admin)
		all_ok = all_ok and ok
		lines[i] = reason
	end
	return all_ok, overseer.join_lines(lines, "There are no fortresses.")
end

---@return string
local function list_kept()
	local lines = {}
	for i, kept in ipairs(store.kept) do
		local state = store.is_restoring(kept) and "it comes back at the next start" or "it can be restored"
		lines[i] = ("%s: %s"):format(kept, store.check_kept(kept) or state)
	end
	return overseer.join_lines(lines, "No record is kept aside.")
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
		return false, "No record is kept under that key. /fortresses kept lists them."
	elseif verb == "discard" then
		core.log("action", ("[fortress] %s discards %s"):format(admin, kept))
		store.discard(kept)
		return true, kept .. " is deleted"
	end
	local problem = store.check_kept(kept)
	if problem then
		return false, "It still cannot be read: " .. problem
	end
	store.restore(kept)
	return true, "It comes back when the server next starts. Any record that has taken its place is then kept aside."
end

overseer.register_command("fortresses", {
	params = "[<number or member> [pause | resume | cancel <plan> | disband]] | [all disband] "
		.. "| [kept [restore <key> | discard <key>]]",
	description = "List, inspect, pause or disband any fortress, cancel its plans, or bring back a saved record",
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
			return false, "No fortress has that number or member. " .. USAGE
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
