---Locked doors. Workers plan round them, and nobody's hand opens them.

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
	elseif not shut(pos, owner or by) then
		return "That door will not shut"
	end
	table.insert(locks(fort), pos)
	changed(fort)
end

---@param node Node
---@return boolean?
local function is_door(node)
	return node.door
end

for _, tool in ipairs({
	{ id = "lock", title = "Lock", help = "Mark doors. They shut, and nobody can open them." },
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

---The fortress that has locked the door of which a cell is either half. A lock gives way if the door has come to
---be a stranger's.
---@param pos Pos
---@return Fortress?
local function locker_of(pos)
	for _, fort in ipairs(fortress.all) do
		for _, foot in ipairs(grid.contains(fort.claim, pos.x, pos.y, pos.z) and locks(fort) or {}) do
			if foot.x == pos.x and foot.z == pos.z and (foot.y == pos.y or foot.y + 1 == pos.y) then
				local owner = owner_of(foot)
				if not owner or fort.members[owner] then
					return fort
				end
				devices.set_lock(fort, foot, false, owner)
				return nil
			end
		end
	end
end

core.register_on_mods_loaded(function()
	for name, def in pairs(core.registered_nodes) do
		local on_rightclick = def.on_rightclick
		if on_rightclick and fortress.game.is_door(name) then
			core.override_item(name, {
				on_rightclick = function(pos, node, clicker, stack, ...)
					local fort = locker_of(pos)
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
