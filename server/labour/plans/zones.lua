---Zones: rectangles on one level that are marked for some use, such as bedrooms and forbidden areas.
local zones = {}
labour.zones = zones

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
---@field check (fun(marked: Marked, rect: Rect): string?)? Why that cannot be marked.
---@field changed fun(fort: Fortress)?

local LIMIT = 256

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

---@param fort Fortress
---@param kind string The id of the tool that marks them.
---@return Zone[] list The oldest first. It is not to be changed.
function zones.of(fort, kind)
	return kinds[kind].held(fort)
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
		found[#found + 1] = zone.y == y and grid.rects_overlap(zone.rect, rect) and zone or nil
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
			entries[i] = describe and describe(zone, fort) or { id = "z" .. zone.id, rect = zone.rect }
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

---@param tool ZoneKind
function zones.register(tool)
	local held, save = store.ledger("zones:" .. tool.id, decode)
	kinds[tool.id] = { tool = tool, held = held, save = save }
	function tool.apply(marked)
		local fort, y = marked.fort, marked.min.y
		local rect = { x0 = marked.min.x, x1 = marked.max.x, z0 = marked.min.z, z1 = marked.max.z }
		for _, zone in ipairs(zones.within(fort, tool.id, y, rect)) do
			local old = zone.rect
			if old.x0 == rect.x0 and old.x1 == rect.x1 and old.z0 == rect.z0 and old.z1 == rect.z1 then
				local is_renamed = zone.name ~= marked.name
				local is_adopted = zone.by ~= nil and fortress.rights.problem(fort, zone.by) ~= nil
				zone.name, zone.by = marked.name, marked.by
				save(fort)
				if is_adopted then
					return true, tool.noun .. " adopted"
				end
				return is_renamed, is_renamed and tool.noun .. " renamed" or "That is marked already"
			end
		end
		local problem = #held(fort) >= LIMIT and ("A fortress may have %d of these"):format(LIMIT)
			or tool.check and tool.check(marked, rect)
		if problem then
			return false, problem
		end
		local id = store.next_number("zone:" .. fort.id)
		table.insert(held(fort), { id = id, y = y, rect = rect, name = marked.name, by = marked.by })
		changed(fort, tool.id)
		return true, tool.noun .. " marked"
	end
	labour.register_tool(tool)
end

---Adds a tool that removes a zone of its own family. Zones may overlap, so it takes the smallest.
---@param tool Tool
function zones.register_remover(tool)
	tool.single = true
	function tool.apply(marked)
		local pos, best, best_kind = marked.min, nil, ""
		for kind, entry in pairs(kinds) do
			local here = zones.within(marked.fort, kind, pos.y, { x0 = pos.x, x1 = pos.x, z0 = pos.z, z1 = pos.z })
			for _, zone in ipairs(entry.tool.family == tool.family and here or {}) do
				local gain = best and zones.area(best.rect) - zones.area(zone.rect)
				if not best or gain > 0 or (gain == 0 and zone.id > best.id) then
					best, best_kind = zone, kind
				end
			end
		end
		if not best then
			return false, "Nothing is marked there"
		end
		local list = zones.of(marked.fort, best_kind)
		table.remove(list, table.indexof(list, best))
		changed(marked.fort, best_kind)
		return true, kinds[best_kind].tool.noun .. " removed"
	end
	labour.register_tool(tool)
end

-- So that it is listed after the tools that mark them.
core.register_on_mods_loaded(function()
	zones.register_remover({
		id = "unzone",
		title = "Remove zone",
		family = "Zones",
		help = "Click a room or a refuse area to unmark it. Nothing is dug or taken away.",
	})
end)
