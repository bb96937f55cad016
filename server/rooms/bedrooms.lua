---Marking bedrooms, and keeping their scores.

local grid, zones = fortress.grid, labour.zones

rooms.BEDROOM = "room:bedroom"

---@type table<Zone, {edition: integer, score: Score}>
local scores = setmetatable({}, { __mode = "k" })

---A room's score, worked out again only if its surroundings have changed. Runs as a task, or all at once.
---@param fort Fortress
---@param zone Zone
---@return Score
function rooms.score_of(fort, zone)
	local rect = zone.rect
	local min = vector.new(rect.x0 - 1, zone.y - 1, rect.z0 - 1)
	local edition =
		fort.knowledge:edition({ min = min, max = vector.new(rect.x1 + 1, zone.y + rooms.HEIGHT + 1, rect.z1 + 1) })
	if not scores[zone] or scores[zone].edition ~= edition then
		scores[zone] = { edition = edition, score = rooms.score(fort.knowledge, zone) }
	end
	return scores[zone].score
end

---The tier of the enclosed bedroom that holds a cell.
---@param fort Fortress
---@param pos Pos
---@return integer?
function rooms.tier_at(fort, pos)
	for _, zone in ipairs(zones.of(fort, rooms.BEDROOM)) do
		if zone.y == pos.y and grid.in_rect(zone.rect, pos.x, pos.z) then
			local score = rooms.score_of(fort, zone)
			return not score.why and score.tier or nil
		end
	end
end

zones.register({
	id = rooms.BEDROOM,
	title = "Bedroom",
	family = "Zones",
	help = "Mark the floor of a room, and name it. The better it is furnished, the better its beds rest workers.",
	noun = "Bedroom",
	check = function(marked, rect)
		if zones.within(marked.fort, rooms.BEDROOM, marked.min.y, rect)[1] then
			return "That overlaps another room"
		end
	end,
})

zones.show_as("rooms", rooms.BEDROOM, function(zone, fort)
	local score = rooms.score_of(fort, zone)
	local entry = { rect = zone.rect, name = zone.name, title = "Bedroom", surveyed = score.surveyed }
	if score.surveyed then
		entry.valid, entry.why, entry.points, entry.day = not score.why, score.why, score.points, score.day
		entry.tier, entry.tier_name = score.tier, rooms.TIERS[score.tier].name
	end
	return entry
end)
