---Locked doors. Workers plan round them, and no hand opens them but an admin's or that of someone whose door it is.

local grid = fortress.grid

local LIMIT = 256

---The feet of a fortress's locked doors.
local locks, save = fortress.store.ledger("locks", fortress.expect.position)

---The foot of the door that is known to be in a cell.
---@param fort Fortress
---@param pos Pos
---@return Pos?
function devices.door_at(fort, pos)
	local knowledge, foot = fort.knowledge, vector.new(pos.x, pos.y, pos.z)
	if not knowledge:node(pos.x, pos.y, pos.z).door then
		return nil
	end
	local halves_below = 0
	while knowledge:node(pos.x, pos.y - halves_below - 1, pos.z).door do
		halves_below = halves_below + 1
	end
	return vector.offset(foot, 0, -(halves_below % 2), 0)
end

---Who may open a door, if it is of a kind that has an owner.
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
	labour.doors.click(pos, fortress.stand_in(by, pos, pos), vector.offset(pos, 0, 1, 0))
	return not fortress.game.is_open(pos)
end

---@param fort Fortress
local function changed(fort)
	save(fort)
	labour.barriers.update(fort)
end

---@param fort Fortress
---@param pos Pos A door's foot.
---@param locked boolean
---@param by string
---@return string? problem
function devices.set_lock(fort, pos, locked, by)
	local index = table.indexof(locks(fort), pos)
	if locked == (index > 0) then
		return locked and "It is locked already" or "It is not locked"
	elseif not locked then
		table.remove(locks(fort), index)
		return changed(fort)
	end
	local owner = owner_of(pos)
	if fortress.is_protected(pos, by) or (owner and not fort.members[owner]) then
		return "That door is someone else's"
	elseif #locks(fort) >= LIMIT then
		return ("A fortress may have %d locked doors"):format(LIMIT)
	elseif not shut(pos, by) then
		return "That door will not shut"
	end
	core.log(
		"action",
		("[devices] %s locks the door at %s for fortress %d"):format(by, core.pos_to_string(pos), fort.id)
	)
	table.insert(locks(fort), pos)
	changed(fort)
end

---@param node Node
---@return boolean?
local function is_door(node)
	return node.door
end

for _, tool in ipairs({
	{ id = "lock", title = "Lock", help = "Mark doors. They shut, and stay shut to workers and visitors." },
	{ id = "unlock", title = "Unlock", help = "Mark locked doors, to let them be opened again." },
}) do
	tool.family = "Devices"
	function tool.apply(marked)
		local count, problem = 0, "No door is known there"
		for _, pos in ipairs(labour.matching_cells(marked, is_door)) do
			local foot = assert(devices.door_at(marked.fort, pos))
			local refusal = devices.set_lock(marked.fort, foot, tool.id == "lock", marked.by)
			count, problem = count + (refusal and 0 or 1), refusal or problem
		end
		return count > 0, count > 0 and ("Doors %sed: %d"):format(tool.id, count) or problem
	end
	labour.register_tool(tool)
end

labour.barriers.register(function(fort, add)
	for _, pos in ipairs(locks(fort)) do
		add(grid.key_of(pos), labour.Ground.BARRED)
	end
end)

fortress.Knowledge.listen(is_door, function(fort, pos, node)
	if not node.door then
		devices.set_lock(fort, pos, false, fort.owner)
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
local function is_lost(fort, foot)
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
local function is_in_good_standing(fort)
	for name in pairs(fort.members) do
		if fortress.members.has_role(fort, name, "manager") and not fortress.rights.problem(fort, name) then
			return not fort.paused
		end
	end
	return false
end

---The lock on the door of which a cell is either half.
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

---The fortress whose lock stops someone at a door. A lock gives way if the door is no longer the fortress's to lock.
---@param pos Pos
---@param clicker table?
---@return Fortress?
local function locker_of(pos, clicker)
	local fort, foot = find_lock(pos)
	if not fort or not foot or not is_in_good_standing(fort) then
		return nil
	elseif is_lost(fort, foot) then
		devices.set_lock(fort, foot, false, fort.owner)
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
					local fort = locker_of(pos, clicker)
					if not fort then
						return on_rightclick(pos, node, clicker, stack, ...)
					elseif clicker and not clicker.is_fake_player then
						core.chat_send_player(clicker:get_player_name(), ("%s has locked this door."):format(fort.name))
					end
					return stack
				end,
			})
		end
	end
end)
