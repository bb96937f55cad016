---Zones: rectangles on one level that are marked for some use, such as bedrooms and forbidden areas.
local zones = {}
labour.zones = zones

local S = fortress.S
local expect, grid, store = fortress.expect, fortress.grid, fortress.store

---@class Zone
---@field id integer
---@field y integer
---@field rect Rect
---@field name string As it was typed. It may be empty.
---@field by string? Who marked it. Without this, it is the owner's.

---A tool that marks zones, with the fields of `Tool`.
---@class ZoneKind: Tool
---@field noun string
---@field limit integer? How many a fortress may have, if that is fewer than usual.
---@field check (fun(marked: Marked, rect: Rect): string?)? Why that cannot be marked.
---@field changed fun(fort: Fortress)?

local LIMIT = 256
---A family that has no tool to remove its zones uses that of another.
local REMOVED_WITH = { Gather = "Zones" }

---@type table<string, {tool: ZoneKind, held: (fun(fort: Fortress): Zone[]), save: fun(fort: Fortress)}>
local kinds = {}

---@return Zone
local function decode(data)
	local min = expect.position({ x = data.rect.x0, y = data.y, z = data.rect.z0 })
	local max = expect.position({ x = data.rect.x1, y = data.y, z = data.rect.z1 })
	assert(min.x <= max.x and min.z <= max.z and zones.area(data.rect) <= labour.CELL_LIMIT, "its size is malformed")
	local rect = { x0 = min.x, x1 = max.x, z0 = min.z, z1 = max.z }
	local by = data.by and expect.text(data.by)
	return { id = expect.count(data.id), y = data.y, rect = rect, name = expect.text(data.name), by = by }
end

---@param rect Rect
---@return integer
function zones.area(rect)
	return (rect.x1 - rect.x0 + 1) * (rect.z1 - rect.z0 + 1)
end

---@param id string A tool's.
---@return boolean
function zones.is_kind(id)
	return kinds[id] ~= nil
end

---@param fort Fortress
---@param kind string The id of the tool that marks them.
---@return Zone[] list The oldest first. It is not to be changed.
function zones.of(fort, kind)
	return kinds[kind].held(fort)
end

---The rooms of every kind.
---@param fort Fortress
---@return Zone[]
function zones.list_rooms(fort)
	local rooms = {}
	for id, kind in pairs(kinds) do
		if id:match("^room:") then
			table.insert_all(rooms, kind.held(fort))
		end
	end
	return rooms
end

---The zones of a kind that reach into a rectangle on a level.
---@param fort Fortress
---@param kind string
---@param y integer
---@param rect Rect
---@return Zone[]
function zones.within(fort, kind, y, rect)
	local found = {}
	for _, zone in ipairs(zones.of(fort, kind)) do
		if zone.y == y and grid.rects_overlap(zone.rect, rect) then
			table.insert(found, zone)
		end
	end
	return found
end

---Shows the zones of a kind as an overlay.
---@param name string
---@param kind string
---@param describe (fun(zone: Zone, fort: Fortress): table)? Without it, an entry is the zone's `id` and `rect`.
function zones.show_as(name, kind, describe)
	fortress.register_overlay(name, function(fort, y, rect)
		local entries = {}
		for i, zone in ipairs(zones.within(fort, kind, y, rect)) do
			if describe then
				entries[i] = describe(zone, fort)
			else
				entries[i] = { id = "z" .. zone.id, rect = zone.rect }
			end
		end
		return entries
	end)
end

---@param fort Fortress
---@param kind string
local function changed(fort, kind)
	kinds[kind].save(fort)
	labour.board(fort):changed()
	if kinds[kind].tool.changed then
		kinds[kind].tool.changed(fort)
	end
end

---Gives a zone that is marked again its new name, and the rights of whoever marked it.
---@param zone Zone
---@param marked Marked
---@return boolean ok
---@return string reason
local function mark_again(zone, marked)
	local tool = marked.tool
	local is_renamed = zone.name ~= marked.name
	local is_adopted = zone.by ~= nil and fortress.rights.problem(marked.fort, zone.by) ~= nil
	zone.name = marked.name
	zone.by = marked.by
	kinds[tool.id].save(marked.fort)
	if is_adopted then
		return true, S("@1 adopted", tool.noun)
	elseif is_renamed then
		return true, S("@1 renamed", tool.noun)
	end
	return false, S("That is marked already")
end

---@param marked Marked
---@return boolean ok
---@return string reason
local function add_zone(marked)
	local fort, y = marked.fort, marked.min.y
	local tool = marked.tool --[[@as ZoneKind]]
	local rect = { x0 = marked.min.x, x1 = marked.max.x, z0 = marked.min.z, z1 = marked.max.z }
	for _, zone in ipairs(zones.within(fort, tool.id, y, rect)) do
		local old = zone.rect
		if old.x0 == rect.x0 and old.x1 == rect.x1 and old.z0 == rect.z0 and old.z1 == rect.z1 then
			return mark_again(zone, marked)
		end
	end
	local list, limit = zones.of(fort, tool.id), math.min(tool.limit or LIMIT, LIMIT)
	if #list >= limit then
		return false, S("A fortress may have @1 of these", limit)
	end
	local problem = tool.check and tool.check(marked, rect)
	if problem then
		return false, problem
	end
	local id = store.next_number("zone:" .. fort.id)
	table.insert(list, { id = id, y = y, rect = rect, name = marked.name, by = marked.by })
	changed(fort, tool.id)
	return true, S("@1 marked", tool.noun)
end

---@param tool ZoneKind
function zones.register(tool)
	local held, save = store.ledger("zones:" .. tool.id, decode)
	kinds[tool.id] = { tool = tool, held = held, save = save }
	tool.apply = add_zone
	labour.register_tool(tool)
end

---@param fort Fortress
---@param kind string
---@param zone Zone Nothing happens if it has been removed already.
function zones.remove(fort, kind, zone)
	local list = zones.of(fort, kind)
	local index = table.indexof(list, zone)
	if index > 0 then
		table.remove(list, index)
		changed(fort, kind)
	end
end

---@param fort Fortress
---@param kind string
---@param zone Zone
---@param name string It has been checked.
function zones.rename(fort, kind, zone, name)
	zone.name = name
	kinds[kind].save(fort)
end

---Zones may overlap, so the smallest is removed first, and of those the newest.
---@param a Zone
---@param b Zone
---@return boolean
local function is_removed_before(a, b)
	if zones.area(a.rect) ~= zones.area(b.rect) then
		return zones.area(a.rect) < zones.area(b.rect)
	end
	return a.id > b.id
end

---@param marked Marked
---@return boolean ok
---@return string reason
local function remove_zone(marked)
	local pos, best, best_kind = marked.min, nil, ""
	local cell = { x0 = pos.x, x1 = pos.x, z0 = pos.z, z1 = pos.z }
	for kind, entry in pairs(kinds) do
		local family = entry.tool.family
		if (REMOVED_WITH[family] or family) == marked.tool.family then
			for _, zone in ipairs(zones.within(marked.fort, kind, pos.y, cell)) do
				if not best or is_removed_before(zone, best) then
					best, best_kind = zone, kind
				end
			end
		end
	end
	if not best then
		return false, S("Nothing is marked there")
	end
	zones.remove(marked.fort, best_kind, best)
	return true, S("@1 removed", kinds[best_kind].tool.noun)
end

---Adds a tool that removes a zone of its own family.
---@param tool Tool
function zones.register_remover(tool)
	tool.single = true
	tool.apply = remove_zone
	labour.register_tool(tool)
end

-- It is registered late, so that it is listed after the tools that mark them.
core.register_on_mods_loaded(function()
	zones.register_remover({
		id = "unzone",
		title = S("Remove zone"),
		family = "Zones",
		help = S("Click a room, a field or any other zone to unmark it. Nothing is dug or taken away."),
	})
end)
