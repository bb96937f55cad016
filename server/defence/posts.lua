---The zones that planners mark for defence.

local S, P = fortress.S, fortress.P
local grid, zones = fortress.grid, labour.zones

defence.FORBID = "forbid"
defence.STATION = "station"
defence.WATCH = "watch"
defence.PROTECT = "protect"

-- A guard stays within this many cells of each kind of post.
local STATION_RING, NIGHT_RING, DOOR_RING = 3, 6, 2
local FORBIDDEN_LIMIT = 8192

---A post is somewhere for a guard to stand.
---@class Post
---@field zone Zone
---@field pos Pos
---@field ring integer How far from it the guard stays.
---@field kind "station"|"door"|"night"

---@param zone Zone
---@return Post
function defence.station(zone)
	return { zone = zone, pos = vector.new(zone.rect.x0, zone.y, zone.rect.z0), ring = STATION_RING, kind = "station" }
end

---@param fort Fortress
---@param pos Pos
---@return boolean?
local function is_at_door(fort, pos)
	for _, side in ipairs(grid.SIDES) do
		if fort.knowledge:node(pos.x + side[1], pos.y, pos.z + side[2]).door then
			return true
		end
	end
	return fort.knowledge:node(pos.x, pos.y, pos.z).door
end

---A watch post at a door is always held, and any other by night.
---@param zone Zone
---@param fort Fortress
---@return Post
function defence.watch(zone, fort)
	local pos = vector.new(zone.rect.x0, zone.y, zone.rect.z0)
	if is_at_door(fort, pos) then
		return { zone = zone, pos = pos, ring = DOOR_RING, kind = "door" }
	end
	return { zone = zone, pos = pos, ring = NIGHT_RING, kind = "night" }
end

zones.register({
	id = defence.FORBID,
	title = S("Forbid"),
	family = "Defence",
	help = S("Mark two corners. Workers leave this ground, walk round it and do no work on it."),
	noun = S("Forbidden area"),
	check = function(marked, rect)
		local cells = zones.area(rect)
		for _, zone in ipairs(zones.of(marked.fort, defence.FORBID)) do
			cells = cells + zones.area(zone.rect)
		end
		if cells > FORBIDDEN_LIMIT then
			return P("A fortress may forbid @1 cell", "A fortress may forbid @1 cells", FORBIDDEN_LIMIT)
		end
	end,
	changed = labour.update_barriers,
})
zones.show_as("zones", defence.FORBID)

labour.register_barriers(function(fort, add)
	for _, zone in ipairs(zones.of(fort, defence.FORBID)) do
		for x = zone.rect.x0, zone.rect.x1 do
			for z = zone.rect.z0, zone.rect.z1 do
				add(x, zone.y, z, "forbidden")
			end
		end
	end
end)

zones.register({
	id = defence.STATION,
	title = S("Station"),
	family = "Defence",
	help = S("Mark one cell. The militia stops work to hold its stations, and fights whatever comes near."),
	single = true,
	noun = S("Station"),
})
zones.show_as("stations", defence.STATION, function(zone)
	local post = defence.station(zone)
	return { x = post.pos.x, y = post.pos.y, z = post.pos.z, ring = post.ring, squad = "*" }
end)

zones.register({
	id = defence.WATCH,
	title = S("Watch post"),
	family = "Defence",
	help = S("Mark one cell. One of the militia holds it: always if it is at a door, and otherwise by night."),
	single = true,
	noun = S("Watch post"),
})
zones.show_as("watch", defence.WATCH, function(zone, fort)
	local post = defence.watch(zone, fort)
	return { x = post.pos.x, z = post.pos.z, ring = post.ring, kind = post.kind }
end)

zones.register({
	id = defence.PROTECT,
	title = S("Protect"),
	family = "Defence",
	help = S("Mark two corners. The whole militia turns out against any hostile that is seen here."),
	noun = S("Protected area"),
})
zones.show_as("areas", defence.PROTECT)
