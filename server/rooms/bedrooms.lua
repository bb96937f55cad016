---Marking bedrooms, and keeping their scores.

local S = fortress.S
local grid, zones = fortress.grid, labour.zones

rooms.BEDROOM = "room:bedroom"

---@type table<Zone, {edition: integer, score: Score}>
local scores = setmetatable({}, { __mode = "k" })

---Scores a room, unless its surroundings are as they were at the last scoring. It may pause.
---@param fort Fortress
---@param zone Zone
---@return Score
local function score_of(fort, zone)
	local rect = zone.rect
	local edition = fort.knowledge:edition({
		min = vector.new(rect.x0 - 1, zone.y - 1, rect.z0 - 1),
		max = vector.new(rect.x1 + 1, zone.y + rooms.HEIGHT + 1, rect.z1 + 1),
	})
	if not scores[zone] or scores[zone].edition ~= edition then
		scores[zone] = { edition = edition, score = rooms.score(fort.knowledge, zone) }
	end
	return scores[zone].score
end

---Finds the tier of the enclosed bedroom that holds a cell.
---@param fort Fortress
---@param pos Pos
---@return integer?
function rooms.tier_at(fort, pos)
	for _, zone in ipairs(zones.of(fort, rooms.BEDROOM)) do
		if zone.y == pos.y and grid.in_rect(zone.rect, pos.x, pos.z) then
			local score = score_of(fort, zone)
			if score.problem then
				return nil
			end
			return score.tier
		end
	end
end

zones.register({
	id = rooms.BEDROOM,
	title = S("Bedroom"),
	family = "Zones",
	help = S("Click inside a room, dug or planned, or drag over its floor. Better furnished rooms give better rest."),
	noun = S("Bedroom"),
	check = function(marked, rect)
		if #zones.within(marked.fort, rooms.BEDROOM, marked.min.y, rect) > 0 then
			return S("That overlaps another room")
		end
	end,
})

zones.show_as("rooms", rooms.BEDROOM, function(zone, fort)
	local score = score_of(fort, zone)
	local entry = { rect = zone.rect, name = zone.name, title = S("Bedroom"), surveyed = score.surveyed }
	if score.surveyed then
		entry.valid = not score.problem
		entry.why = score.problem
		entry.points = score.points
		entry.day = score.day
		entry.tier = score.tier
		entry.tier_name = rooms.TIERS[score.tier].name
	end
	return entry
end)
