---Recruiting workers, and enlisting them in the militia.

local S, P = fortress.S, fortress.P
local members, roster = fortress.members, fortress.roster

---@type (fun(fort: Fortress): string?)[]
local checks = {}

---@param check fun(fort: Fortress): string? Returns why the fortress may not recruit just now.
function labour.register_recruiting_check(check)
	assert(type(check) == "function", "a check of recruiting is a function")
	table.insert(checks, check)
end

---@param fort Fortress
---@return string? problem
local function check_limit(fort)
	if #fort.workers >= roster.LIMIT then
		return P(
			"A fortress may have @1 worker on this server",
			"A fortress may have @1 workers on this server",
			roster.LIMIT
		)
	end
end

labour.register_recruiting_check(check_limit)

---Adds a worker, empty-handed, at home. Only the host's limit is checked.
---@param fort Fortress
---@return WorkerRecord? record
function labour.add_worker(fort)
	if fort.disbanded or check_limit(fort) then
		return nil
	end
	local record = roster.add(fort, fort.home)
	-- Its record must be there before the map has a load for it.
	fortress.store.together(function()
		roster.save(fort, record)
	end)
	return record
end

---@param player_name string
---@return boolean ok
---@return string reason
function labour.recruit(player_name)
	local fort, problem = members.with_right(player_name, "owner")
	if not fort then
		return false, problem
	end
	for _, check in ipairs(checks) do
		local refusal = check(fort)
		if refusal then
			return false, refusal
		end
	end
	return true, S("@1 has joined @2", assert(labour.add_worker(fort)).name, fort.name)
end

---@param player_name string
---@param id string As `labour.workers` gives it.
---@param enlisted boolean
---@return boolean ok
---@return string reason
function labour.enlist(player_name, id, enlisted)
	local fort, problem = members.with_right(player_name, "manager")
	if not fort then
		return false, problem
	elseif type(enlisted) ~= "boolean" then
		return false, S("enlisted must be true or false")
	end
	local record = roster.find(fort, id)
	if not record then
		return false, S("There is no such worker")
	end
	roster.enlist(fort, record, enlisted)
	return true, enlisted and S("@1 has joined the militia", record.name) or S("@1 has left the militia", record.name)
end
