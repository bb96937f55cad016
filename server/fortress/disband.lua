---Ends a fortress. What it has built, and what is in its chests, stays in the world.

local S = fortress.S
local members, store = fortress.members, fortress.store

---@type fun(fort: Fortress)[]
local listeners = {}
---@type table<string, fun(pos: Pos)> By node.
local removers = {}

---@param listener fun(fort: Fortress) Called while the fortress still has its members and records.
function fortress.register_on_disband(listener)
	table.insert(listeners, listener)
end

---Has one of the modpack's own nodes taken off the map when a fortress ends, so that the modpack can be removed.
---@param node string
---@param remove fun(pos: Pos)
function fortress.remove_on_disband(node, remove)
	removers[node] = remove
end

---@param item string
---@return boolean
function fortress.is_removed_on_disband(item)
	return removers[item] ~= nil
end

---Only the map blocks that a fortress has seen can hold its nodes, so no others are loaded.
---@param fort Fortress
local function remove_nodes(fort)
	local names = {}
	for name in pairs(removers) do
		table.insert(names, name)
	end
	store.flush()
	for _, key in ipairs(store.keys(("tile:%d:"):format(fort.id))) do
		local min = core.string_to_pos(key:match("[^:]*$")) * 16
		core.load_area(min)
		for _, pos in ipairs(core.find_nodes_in_area(min, vector.add(min, 15), names)) do
			removers[core.get_node(pos).name](pos)
		end
	end
end

---@param fort Fortress
---@param by string Who is named in the log, and to the members.
---@return boolean ok
---@return string reason
function fortress.disband(fort, by)
	if fortress.is_embarking(fort.owner) then
		return false, S("@1 is still being founded. Try again in a moment", fort.name)
	end
	core.log("action", ("[fortress] %s disbands fortress %d, owned by %s"):format(by, fort.id, fort.owner))
	fort.disbanded = true
	for _, listener in ipairs(listeners) do
		listener(fort)
	end
	remove_nodes(fort)
	members.tell(fort, S("@1 has disbanded @2.", by, fort.name))
	members.remove_all(fort)
	table.remove(fortress.all, table.indexof(fortress.all, fort))
	store.delete_fortress(fort.id)
	return true, S("@1 is disbanded", fort.name)
end
