---Locked doors. Workers plan round them, and no hand opens them but an admin's or that of someone whose door it is.

local S, P = fortress.S, fortress.P
local grid = fortress.grid

local LIMIT = 256

---Lists the foot of each door that a fortress has locked.
local locks, save_locks = fortress.store.ledger("locks", fortress.expect.position)

---Finds the foot of the door that is known to be in a cell.
---@param fort Fortress
---@param pos Pos
---@return Pos?
function devices.door_at(fort, pos)
	local knowledge = fort.knowledge
	if not knowledge:node(pos.x, pos.y, pos.z).door then
		return nil
	end
	-- Doors may stand on top of each other.
	local halves_below = 0
	while knowledge:node(pos.x, pos.y - halves_below - 1, pos.z).door do
		halves_below = halves_below + 1
	end
	return vector.offset(pos, 0, -(halves_below % 2), 0)
end

---Finds who may open a door, if it is of a kind that has an owner.
---@param pos Pos
---@return string?
local function owner_of(pos)
	core.load_area(pos, vector.offset(pos, 0, 1, 0))
	return core.get_meta(pos):get("owner")
end

---Shuts a door as a player would, if it stands open.
---@param pos Pos
---@param by string
---@return boolean is_shut
local function shut(pos, by)
	if not fortress.game.is_door(core.get_node(pos).name) or not fortress.game.is_open(pos) then
		return true
	end
	labour.click_door(pos, by)
	return not fortress.game.is_open(pos)
end

---@param fort Fortress
local function locks_changed(fort)
	save_locks(fort)
	labour.update_barriers(fort)
end

---@param fort Fortress
---@param foot Pos
---@param by string
---@return string? problem
function devices.lock(fort, foot, by)
	if table.indexof(locks(fort), foot) > 0 then
		return S("It is locked already")
	end
	local owner = owner_of(foot)
	if fortress.is_protected(foot, by) or (owner and not fort.members[owner]) then
		return S("That door is someone else's")
	elseif #locks(fort) >= LIMIT then
		return P("A fortress may have @1 locked door", "A fortress may have @1 locked doors", LIMIT)
	elseif not shut(foot, by) then
		return S("That door will not shut")
	end
	local where = core.pos_to_string(foot)
	core.log("action", ("[devices] %s locks the door at %s for fortress %d"):format(by, where, fort.id))
	table.insert(locks(fort), foot)
	locks_changed(fort)
end

---@param fort Fortress
---@param foot Pos
---@return string? problem
function devices.unlock(fort, foot)
	local index = table.indexof(locks(fort), foot)
	if index < 0 then
		return S("It is not locked")
	end
	table.remove(locks(fort), index)
	locks_changed(fort)
end

---@param node Node
---@return boolean?
local function is_door(node)
	return node.door
end

---Locks or unlocks each marked door.
---@param marked Marked
---@param change fun(fort: Fortress, foot: Pos, by: string): string?
---@param describe fun(count: integer): string Says what was done. It is formatted with the number of doors.
---@return boolean ok
---@return string reason
local function change_marked_doors(marked, change, describe)
	local count = 0
	local last_problem = S("No door is known there")
	for _, pos in ipairs(labour.matching_cells(marked, is_door)) do
		local problem = change(marked.fort, assert(devices.door_at(marked.fort, pos)), marked.by)
		if problem then
			last_problem = problem
		else
			count = count + 1
		end
	end
	if count == 0 then
		return false, last_problem
	end
	return true, describe(count)
end

labour.register_tool({
	id = "lock",
	title = S("Lock"),
	family = "Devices",
	help = S("Mark doors. They shut, and stay shut to workers and visitors."),
	apply = function(marked)
		return change_marked_doors(marked, devices.lock, function(count)
			return S("Doors locked: @1", count)
		end)
	end,
})

labour.register_tool({
	id = "unlock",
	title = S("Unlock"),
	family = "Devices",
	help = S("Mark locked doors, to let them be opened again."),
	apply = function(marked)
		return change_marked_doors(marked, devices.unlock, function(count)
			return S("Doors unlocked: @1", count)
		end)
	end,
})

fortress.register_sheet("door", {
	rank = 10,
	describe = function(fort, pos, player_name)
		local foot = devices.door_at(fort, pos)
		if not foot then
			return nil
		end
		local node, is_locked = fort.knowledge:node(foot.x, foot.y, foot.z), table.indexof(locks(fort), foot) > 0
		local action = is_locked and labour.order_action(player_name, S("Unlock"), "unlock", foot)
			or labour.order_action(player_name, S("Lock"), "lock", foot)
		return {
			title = node.title,
			subtitle = is_locked and S("Locked") or S("Unlocked"),
			item = node.name,
			actions = { action, labour.order_action(player_name, S("Take down"), "take_down", foot) },
		}
	end,
})

labour.register_barriers(function(fort, add)
	for _, pos in ipairs(locks(fort)) do
		add(pos.x, pos.y, pos.z, "closed")
	end
end)

fortress.Knowledge.listen(is_door, function(fort, pos, node)
	if not node.door then
		devices.unlock(fort, pos)
	end
end)

fortress.register_overlay("locks", function(fort, y, rect)
	local entries = {}
	for _, pos in ipairs(locks(fort)) do
		if (pos.y == y or pos.y + 1 == y) and grid.in_rect(rect, pos.x, pos.z) then
			entries[#entries + 1] = { x = pos.x, z = pos.z }
		end
	end
	return entries
end)

---Whether a door has come to be a stranger's, or their land.
---@param fort Fortress
---@param foot Pos
---@return boolean
local function belongs_to_strangers(fort, foot)
	local owner = owner_of(foot)
	if owner and not fort.members[owner] then
		return true
	end
	for name in pairs(fort.members) do
		if not fortress.is_protected(foot, name) then
			return false
		end
	end
	return true
end

---Whether a player has more right to a door than any lock.
---@param player_name string
---@param foot Pos
---@return boolean
local function is_exempt(player_name, foot)
	if fortress.rights.is_admin(player_name) or owner_of(foot) == player_name then
		return true
	end
	return fortress.is_protected(foot, fortress.rights.NOBODY) and not fortress.is_protected(foot, player_name)
end

---Whether a fortress has anyone in charge whose rights may be used.
---@param fort Fortress
---@return boolean
local function has_active_manager(fort)
	for name in pairs(fort.members) do
		if fortress.members.has_role(fort, name, "manager") and not fortress.rights.problem(fort, name) then
			return not fort.paused
		end
	end
	return false
end

---Finds the lock on the door of which a cell is either half.
---@param pos Pos
---@return Fortress? fort
---@return Pos? foot
local function find_lock(pos)
	for _, fort in ipairs(fortress.all) do
		if grid.contains(fort.claim, pos.x, pos.y, pos.z) then
			for _, foot in ipairs(locks(fort)) do
				if foot.x == pos.x and foot.z == pos.z and (foot.y == pos.y or foot.y + 1 == pos.y) then
					return fort, foot
				end
			end
		end
	end
end

---Finds the fortress whose lock stops someone at a door. A lock gives way once the door belongs to strangers.
---@param pos Pos
---@param clicker table?
---@return Fortress?
local function find_locking_fortress(pos, clicker)
	local fort, foot = find_lock(pos)
	if not fort or not foot or not has_active_manager(fort) then
		return nil
	elseif belongs_to_strangers(fort, foot) then
		devices.unlock(fort, foot)
		return nil
	elseif clicker and not clicker.is_fake_player and is_exempt(clicker:get_player_name(), foot) then
		return nil
	end
	return fort
end

core.register_on_mods_loaded(function()
	for name, def in pairs(core.registered_nodes) do
		local on_rightclick = def.on_rightclick
		if on_rightclick and fortress.game.is_door(name) then
			core.override_item(name, {
				on_rightclick = function(pos, node, clicker, stack, ...)
					local fort = find_locking_fortress(pos, clicker)
					if not fort then
						return on_rightclick(pos, node, clicker, stack, ...)
					end
					if clicker and not clicker.is_fake_player then
						core.chat_send_player(clicker:get_player_name(), S("@1 has locked this door.", fort.name))
					end
					return stack
				end,
			})
		end
	end
end)
