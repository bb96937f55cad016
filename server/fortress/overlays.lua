---What mods add to a layer, beyond its terrain and marks.

---@alias Rect {x0: integer, x1: integer, z0: integer, z1: integer} Inclusive.

---@class Overlay
---@field name string Its key on the wire.
---@field list fun(fort: Fortress, y: integer, rect: Rect): any[] From knowledge alone. It may run in a coroutine.
---@field note (fun(entry: table): Note)? What the form shows where an entry is.

---@type Overlay[]
fortress.overlays = {}

---@param name string
---@param list fun(fort: Fortress, y: integer, rect: Rect): any[] Entries, or a flat list of whole numbers.
---@param note (fun(entry: table): Note)?
function fortress.register_overlay(name, list, note)
	assert(name:match("^[%l_]+$"), "an overlay's name is lower-case letters")
	for _, overlay in ipairs(fortress.overlays) do
		assert(overlay.name ~= name, "an overlay needs a name of its own")
	end
	table.insert(fortress.overlays, { name = name, list = list, note = note })
end
