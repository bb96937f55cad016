---Who belongs to a fortress, and what each may do there. A player belongs to one at most.
local members = {}
fortress.members = members

local S = fortress.S

---@alias Role "owner"|"manager"|"planner"|"viewer"

---@type table<string, integer> Each role has the rights of those beneath it.
members.RANKS = { viewer = 1, planner = 2, manager = 3, owner = 4 }
local RANKS = members.RANKS

local LIMIT = 32
-- No player's name is this long.
local TYPED_LIMIT = 64
local NO_FORTRESS = S("You have no fortress")
members.PAUSED = S("An admin has paused this fortress")
---What players call each role.
---@type table<string, string>
members.ROLE_TITLES = { owner = S("owner"), manager = S("manager"), planner = S("planner"), viewer = S("viewer") }
local NEEDS = {
	planner = S("You are a viewer here, and may not give orders"),
	manager = S("Only a manager or the owner may do that"),
	owner = S("Only the fortress's owner may do that"),
}

---@type table<string, Fortress>
local by_member = {}
---@type fun(fort: Fortress, player_name: string, role: Role?)[]
local listeners = {}

---The fortress that a player belongs to.
---@param player_name string
---@return Fortress?
function fortress.of(player_name)
	return by_member[player_name]
end

---@param fort Fortress
function members.index(fort)
	for name in pairs(fort.members) do
		by_member[name] = fort
	end
end

---@param fort Fortress
---@param player_name string
---@param role Role
---@return boolean
function members.has_role(fort, player_name, role)
	return (RANKS[fort.members[player_name]] or 0) >= RANKS[role]
end

---A player's fortress, if they have at least some role in it. While it is paused, its members may only look.
---@param player_name string
---@param role Role
---@return Fortress? fort
---@return string problem
function members.with_right(player_name, role)
	local fort = by_member[player_name]
	if not fort then
		return nil, NO_FORTRESS
	elseif fort.paused and role ~= "viewer" then
		return nil, members.PAUSED
	elseif not members.has_role(fort, player_name, role) then
		return nil, NEEDS[role]
	end
	return fort, NEEDS[role]
end

---Sends a line of chat to every member.
---@param fort Fortress
---@param text string
function members.tell(fort, text)
	for name in pairs(fort.members) do
		core.chat_send_player(name, text)
	end
end

---@param player_name string
---@return boolean
local function is_online(player_name)
	return core.get_player_by_name(player_name) ~= nil
end

---@param fort Fortress
---@return boolean
function members.any_online(fort)
	for name in pairs(fort.members) do
		if is_online(name) then
			return true
		end
	end
	return false
end

---@param listener fun(fort: Fortress, player_name: string, role: Role?) The role is nil for one who has gone.
function members.register_on_change(listener)
	table.insert(listeners, listener)
end

---@param fort Fortress
---@param name string
---@param role Role?
local function assign_role(fort, name, role)
	fort.members[name] = role
	fort.invited[name] = nil
	by_member[name] = role and fort
	if role == "owner" then
		fort.owner = name
	end
	if fort.heir == name and (not role or role == "owner") then
		fort.heir = nil
	end
	fortress.save(fort)
	for _, listener in ipairs(listeners) do
		listener(fort, name, role)
	end
end

---@param fort Fortress It is being disbanded.
function members.remove_all(fort)
	for name in pairs(table.copy(fort.members)) do
		assign_role(fort, name, nil)
	end
end

---The members and those who are invited, by rank and then by name.
---@param fort Fortress
---@return {name: string, role: Role, online: boolean, invited: boolean?}[]
function members.list(fort)
	local list = {}
	for name, role in pairs(fort.members) do
		table.insert(list, { name = name, role = role, online = is_online(name) })
	end
	for name, role in pairs(fort.invited) do
		table.insert(list, { name = name, role = role, online = is_online(name), invited = true })
	end
	table.sort(list, function(a, b)
		if a.role ~= b.role then
			return RANKS[a.role] > RANKS[b.role]
		end
		return a.name < b.name
	end)
	return list
end

---The fortresses that have invited a player.
---@param player_name string
---@return Fortress[]
function members.invitations(player_name)
	local forts = {}
	for _, fort in ipairs(fortress.all) do
		if fort.invited[player_name] then
			table.insert(forts, fort)
		end
	end
	return forts
end

---The player who is meant by a name: the one who has exactly that, or else in another letter case.
---@param fort Fortress
---@param input any What the owner has typed.
---@return string?
local function find_player(fort, input)
	if type(input) ~= "string" or #input > TYPED_LIMIT then
		return nil
	end
	local typed = input:match("^%s*([%w_-]+)%s*$")
	if not typed then
		return nil
	end
	if core.player_exists(typed) then
		return typed
	end
	for _, entry in ipairs(members.list(fort)) do
		if entry.name:lower() == typed:lower() then
			return entry.name
		end
	end
	for _, player in ipairs(core.get_connected_players()) do
		if player:get_player_name():lower() == typed:lower() then
			return player:get_player_name()
		end
	end
end

---Joining shares what a player sees and rules out a fortress of their own, so it is theirs to accept.
---@param fort Fortress
---@param name string
---@param role Role
---@return boolean ok
---@return string reason
local function invite(fort, name, role)
	if role == "owner" then
		return false, S("Only a member can be made the owner")
	elseif not fort.invited[name] and #members.list(fort) >= LIMIT then
		return false, S("A fortress may have @1 members and invitations", LIMIT)
	elseif not fort.invited[name] then
		core.chat_send_player(
			name,
			S(
				"@1 invites you to @2 as a @3. Use /fortress join @4 to accept.",
				fort.owner,
				fort.name,
				members.ROLE_TITLES[role],
				fort.owner
			)
		)
	end
	fort.invited[name] = role
	fortress.save(fort)
	return true, S("@1 is invited as a @2", name, members.ROLE_TITLES[role])
end

---What to tell the member who has been offered a fortress.
---@param fort Fortress
---@return string
function members.offer_text(fort)
	return S("@1 offers to hand @2 over to you. Use /fortress accept or /fortress decline.", fort.owner, fort.name)
end

---The fortress's own chores are done with its owner's rights, so owning it is theirs to accept.
---@param fort Fortress
---@param name string A member.
---@return boolean ok
---@return string reason
local function offer_fortress(fort, name)
	if fort.heir ~= name then
		core.chat_send_player(name, members.offer_text(fort))
	end
	fort.heir = name
	fortress.save(fort)
	return true, S("@1 will be the owner once they accept", name)
end

---@param player_name string
---@return boolean ok
---@return string reason
function members.accept_fortress(player_name)
	local fort = by_member[player_name]
	if not fort or fort.heir ~= player_name then
		return false, S("Nobody has offered you a fortress")
	elseif fort.paused then
		return false, members.PAUSED
	end
	local former = fort.owner
	assign_role(fort, player_name, "owner")
	assign_role(fort, former, "manager")
	core.log("action", ("[fortress] %s takes fortress %d over from %s"):format(player_name, fort.id, former))
	core.chat_send_player(former, S("@1 is now the owner of @2, and you are a manager.", player_name, fort.name))
	return true, S("You are now the owner of @1", fort.name)
end

---@param player_name string The member who has been offered the fortress, or its owner.
---@return boolean ok
---@return string reason
function members.decline_fortress(player_name)
	local fort = by_member[player_name]
	if not fort or not fort.heir or (fort.heir ~= player_name and fort.owner ~= player_name) then
		return false, S("You have no hand-over to call off")
	end
	local other = fort.owner
	if player_name == fort.owner then
		other = fort.heir
	end
	core.chat_send_player(other, S("@1 has called off the hand-over of @2.", player_name, fort.name))
	fort.heir = nil
	fortress.save(fort)
	return true, S("The hand-over is called off")
end

---Removes a member, or withdraws an invitation.
---@param fort Fortress
---@param name string
---@return boolean ok
---@return string reason
local function remove(fort, name)
	if fort.members[name] then
		assign_role(fort, name, nil)
		core.chat_send_player(name, S("You are no longer a member of @1.", fort.name))
		return true, S("@1 is no longer a member", name)
	elseif fort.invited[name] then
		fort.invited[name] = nil
		fortress.save(fort)
		return true, S("@1 is no longer invited", name)
	end
	return false, S("@1 is not a member", name)
end

---Changes a member's role, invites a stranger, or with "none" removes either. The role of owner is only offered.
---@param player_name string The owner.
---@param typed any Whose.
---@param role any
---@return boolean ok
---@return string reason
function members.set_role(player_name, typed, role)
	local fort, problem = members.with_right(player_name, "owner")
	if not fort then
		return false, problem
	elseif not RANKS[role] and role ~= "none" then
		return false, S("A role is owner, manager, planner, viewer or none")
	end
	local name = find_player(fort, typed)
	if not name then
		return false, S("No player has that name. If they are offline, its letter case matters")
	elseif name == player_name then
		return false, S("You are the owner. Make another member the owner first")
	elseif role == "none" then
		return remove(fort, name)
	elseif not fort.members[name] then
		return invite(fort, name, role)
	elseif role == "owner" then
		return offer_fortress(fort, name)
	end
	assign_role(fort, name, role)
	core.chat_send_player(name, S("You are now a @1 of @2.", members.ROLE_TITLES[role], fort.name))
	return true, S("@1 is now a @2", name, members.ROLE_TITLES[role])
end

---Accepts an invitation.
---@param player_name string
---@param owner string? Whose. It may be left out if there is only one.
---@return boolean ok
---@return string reason
function members.join(player_name, owner)
	local matching, owners = {}, {}
	for _, fort in ipairs(members.invitations(player_name)) do
		if not owner or owner:lower() == fort.owner:lower() then
			table.insert(matching, fort)
		end
		table.insert(owners, fort.owner)
	end
	if by_member[player_name] or fortress.is_embarking(player_name) then
		return false, S("You have a fortress already, and can belong to only one")
	elseif #owners == 0 then
		return false, S("Nobody has invited you")
	elseif #matching ~= 1 then
		return false, S("Say whose fortress: @1", table.concat(owners, " " .. S("or") .. " "))
	end
	local fort = matching[1]
	assign_role(fort, player_name, fort.invited[player_name])
	local role = members.ROLE_TITLES[fort.members[player_name]]
	return true, S("You are now a @1 of @2. Use /overseer to see it", role, fort.name)
end

---@param player_name string
---@return boolean ok
---@return string reason
function members.leave(player_name)
	local fort = by_member[player_name]
	if not fort then
		return false, NO_FORTRESS
	elseif fort.owner == player_name then
		return false, S("You are the owner. Make another member the owner first, or use /fortress disband")
	end
	assign_role(fort, player_name, nil)
	return true, S("You have left @1", fort.name)
end

---@param player_name string
---@param typed any
---@return boolean ok
---@return string reason
function members.rename(player_name, typed)
	local fort, problem = members.with_right(player_name, "owner")
	if not fort then
		return false, problem
	end
	local name, name_problem = fortress.typed_name(typed)
	if not name or name == "" then
		return false, name_problem or S("A fortress needs a name")
	end
	fort.name = name
	fortress.save(fort)
	return true, S("The fortress is now called @1", name)
end
