---The overlays that the fallback's map shows, as a tint and in words.

local S = fortress.S
local grid = fortress.grid

local TIER_COLOURS = { [0] = "#7f93ab", "#4fb868", "#e2b73c", "#a565e0" }

---@class Note
---@field colour string?
---@field text string

---@param colour string?
---@param text string
---@return fun(entry: table): Note
local function fixed_note(colour, text)
	return function()
		return { colour = colour, text = text }
	end
end

---Each overlay's function is given an entry that covers a cell.
---@type table<string, fun(entry: table): Note>
local NOTES = {
	zones = fixed_note("#ff1030", S("Forbidden.")),
	areas = fixed_note("#a8d0ff", S("Protected.")),
	refuse = fixed_note("#8a5a2a", S("Refuse area.")),
	locks = fixed_note("#800000", S("Locked.")),
	stations = fixed_note("#2060ff", S("Militia station.")),
	watch = fixed_note("#2060ff", S("Watch post.")),
}

function NOTES.links(entry)
	return { text = S("Link of lever @1.", entry.lever) }
end

function NOTES.miasma(entry)
	return {
		colour = "#7ab830",
		text = entry.kind == "carcass" and S("It smells of a carcass.") or S("It smells of rot."),
	}
end

function NOTES.rooms(room)
	local name = room.name == "" and room.title or ("%s (%s)"):format(room.name, room.title)
	if not room.surveyed or room.why then
		return { colour = "#909090", text = ("%s: %s."):format(name, room.why or S("not all of it has been seen")) }
	end
	local text = S("@1: @2, @3 points, read on day @4.", name, room.tier_name, room.points, room.day)
	return { colour = TIER_COLOURS[room.tier], text = text }
end

---@param entry table
---@param pos Pos
---@return boolean
local function covers(entry, pos)
	if entry.rect then
		return grid.in_rect(entry.rect, pos.x, pos.z)
	end
	if entry.scent and vector.distance(entry, pos) < entry.scent then
		return true
	end
	return entry.x == pos.x and entry.z == pos.z
end

---@param entries table[]
---@param pos Pos
---@return table?
local function entry_at(entries, pos)
	for _, entry in ipairs(entries) do
		if covers(entry, pos) then
			return entry
		end
	end
	return nil
end

---@param fort Fortress
---@param y integer
---@param rect Rect
---@return fun(pos: Pos): Note[] notes_at It gives one for each overlay there. Only rooms show on unexplored cells.
function overseer.overlay_notes(fort, y, rect)
	local lists = {}
	for _, overlay in ipairs(fortress.overlays) do
		local note = overlay.note or NOTES[overlay.name]
		if note then
			table.insert(lists, { name = overlay.name, note = note, entries = overlay.list(fort, y, rect) })
		end
	end
	return function(pos)
		local is_known = not fort.knowledge:node(pos.x, y, pos.z).unknown
		local notes = {}
		for _, list in ipairs(lists) do
			if is_known or list.name == "rooms" then
				local entry = entry_at(list.entries, pos)
				if entry then
					notes[#notes + 1] = list.note(entry)
				end
			end
		end
		return notes
	end
end
