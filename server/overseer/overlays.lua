---A level's overlays as the wire has them. Clients know how the built-in ones look. Any other is also sent as shapes
---with a style, so a client needs to know nothing of it.
local overlays = {}
overseer.overlays = overlays

local budget, grid = fortress.budget, fortress.grid

local BUILT_IN = table.key_value_swap({
	"rooms",
	"miasma",
	"traffic",
	"workers",
	"zones",
	"areas",
	"refuse",
	"locks",
	"links",
	"stations",
	"watch",
})
local ENTRY_LIMIT = 256
-- These two keep a level's shapes well within one record.
local SHAPE_LIMIT, TEXT_LIMIT = 2048, 120

---Describes the overlays that are not built in.
---@return table[]
function overlays.styles()
	local styles = {}
	for _, overlay in ipairs(fortress.overlays) do
		if not BUILT_IN[overlay.name] then
			local style = overlay.style
			local title = style.title or overlay.name:gsub("_", " "):gsub("^%l", string.upper)
			table.insert(styles, { id = overlay.name, title = title, kind = style.kind, colour = style.colour })
		end
	end
	return styles
end

---@param overlay Overlay
---@param entry any
---@param language string
---@return table? shape It is nil for an entry that has no place.
local function shape_of(overlay, entry, language)
	if type(entry) ~= "table" then
		return nil
	end
	local rect = entry.rect or { x0 = entry.x, x1 = entry.x, z0 = entry.z, z1 = entry.z }
	if not grid.is_int(rect.x0, -31000, 31000) then
		return nil
	end
	local note = overlay.note and overlay.note(entry) or {}
	local shape = { overlay = overlay.name, rect = rect }
	shape.text = note.text and overseer.json.cut(fortress.plain_text(note.text, language), TEXT_LIMIT)
	local colour = note.colour and core.colorspec_to_colorstring(note.colour)
	shape.colour = colour and colour:sub(1, #"#rrggbb")
	if type(entry.value) == "number" then
		shape.percent = math.floor(100 * math.max(0, math.min(entry.value, 1)) + 0.5)
	end
	return shape
end

---@param shapes table[] They are added to this.
---@param overlay Overlay
---@param entries any[]
---@param language string
local function add_shapes(shapes, overlay, entries, language)
	for _, entry in ipairs(entries) do
		if #shapes == SHAPE_LIMIT then
			return
		end
		shapes[#shapes + 1] = shape_of(overlay, entry, language)
		budget.pause()
	end
end

---Lists what is to be sent of each overlay that has anything there. It may pause.
---@param fort Fortress
---@param y integer
---@param rect Rect
---@param language string Shapes' notes are put into it, so that they can be cut. Entries stay marked.
---@return {key: string, list: any[]}[] lists Each holds entries, or whole numbers.
function overlays.lists(fort, y, rect, language)
	local lists, shapes = {}, {}
	for _, overlay in ipairs(fortress.overlays) do
		local list = overlay.list(fort, y, rect)
		if not BUILT_IN[overlay.name] then
			add_shapes(shapes, overlay, list, language)
		end
		if type(list[1]) == "table" and #list > ENTRY_LIMIT then
			list = { unpack(list, 1, ENTRY_LIMIT) }
		end
		if list[1] then
			table.insert(lists, { key = overlay.name, list = list })
		end
		budget.pause()
	end
	if shapes[1] then
		table.insert(lists, { key = "mod-shapes", list = shapes })
	end
	return lists
end
