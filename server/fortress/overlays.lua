---What mods add to a layer, beyond its terrain and marks.

---@alias Rect {x0: integer, x1: integer, z0: integer, z1: integer} Inclusive.

---@class OverlayStyle
---@field title string? What its toggle and its legend say.
---@field kind "area"|"point"|"heat"?
---@field colour string? As `#rrggbb`.

---@class Overlay
---@field name string Its key on the wire.
---@field list fun(fort: Fortress, y: integer, rect: Rect): any[] From knowledge alone. It may run in a coroutine.
---@field note (fun(entry: table): Note)? What is said where an entry is.
---@field style OverlayStyle

local KINDS = { area = true, point = true, heat = true }

---@type Overlay[]
fortress.overlays = {}

---@param name string
---@param list fun(fort: Fortress, y: integer, rect: Rect): any[] Entries, or a flat list of whole numbers.
---@param note (fun(entry: table): Note)?
---@param style OverlayStyle?
function fortress.register_overlay(name, list, note, style)
	fortress.expect.new_name(name, fortress.overlays, "an overlay")
	style = style or {}
	assert(style.kind == nil or KINDS[style.kind], "an overlay's kind is area, point or heat")
	assert(style.colour == nil or style.colour:match("^#%x%x%x%x%x%x$"), "an overlay's colour is written as #rrggbb")
	assert(style.title == nil or type(style.title) == "string", "an overlay's title is text")
	table.insert(fortress.overlays, { name = name, list = list, note = note, style = style })
end
