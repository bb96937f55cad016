---The places that planners mark for defence, and who is in the militia.

local grid, zones = fortress.grid, labour.zones

defence.FORBID, defence.STATION, defence.WATCH, defence.PROTECT = "forbid", "station", "watch", "protect"
local STATION_RING, NIGHT_RING, DOOR_RING = 3, 6, 2
local FORBIDDEN_LIMIT = 8192

---Somewhere for a guard to stand.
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

---A watch post at a door is always held, and any other by night.
---@param zone Zone
---@param fort Fortress
---@return Post
function defence.watch(zone, fort)
	local x, y, z = zone.rect.x0, zone.y, zone.rect.z0
	local at_door = fort.knowledge:node(x, y, z).door
	for _, side in ipairs(grid.SIDES) do
		at_door = at_door or fort.knowledge:node(x + side[1], y, z + side[2]).door
	end
	local ring, kind = at_door and DOOR_RING or NIGHT_RING, at_door and "door" or "night"
	return { zone = zone, pos = vector.new(x, y, z), ring = ring, kind = kind }
end

zones.register({
	id = defence.FORBID,
	title = "Forbid",
	family = "Defence",
	help = "Mark two corners. Workers leave this ground, walk round it and do no work on it.",
	noun = "Forbidden area",
	check = function(marked, rect)
		local cells = zones.area(rect)
		for _, zone in ipairs(zones.of(marked.fort, defence.FORBID)) do
			cells = cells + zones.area(zone.rect)
		end
		return cells > FORBIDDEN_LIMIT and ("A fortress may forbid %d cells"):format(FORBIDDEN_LIMIT) or nil
	end,
	changed = labour.barriers.update,
})
zones.show_as("zones", defence.FORBID)

labour.barriers.register(function(fort, add)
	for _, zone in ipairs(zones.of(fort, defence.FORBID)) do
		for x = zone.rect.x0, zone.rect.x1 do
			for z = zone.rect.z0, zone.rect.z1 do
				add(grid.key(x, zone.y, z), labour.barriers.FORBIDDEN)
			end
		end
	end
end)

zones.register({
	id = defence.STATION,
	title = "Station",
	family = "Defence",
	help = "Mark one cell. The militia stops work to hold its stations, and fights whatever comes near.",
	single = true,
	noun = "Station",
})
zones.show_as("stations", defence.STATION, function(zone)
	local post = defence.station(zone)
	return { x = post.pos.x, y = post.pos.y, z = post.pos.z, ring = post.ring, squad = "*" }
end)

zones.register({
	id = defence.WATCH,
	title = "Watch post",
	family = "Defence",
	help = "Mark one cell. One of the militia holds it: always if it is at a door, and otherwise by night.",
	single = true,
	noun = "Watch post",
})
zones.show_as("watch", defence.WATCH, function(zone, fort)
	local post = defence.watch(zone, fort)
	return { x = post.pos.x, z = post.pos.z, ring = post.ring, kind = post.kind }
end)

zones.register({
	id = defence.PROTECT,
	title = "Protect",
	family = "Defence",
	help = "Mark two corners. The whole militia turns out against any hostile that is seen here.",
	noun = "Protected area",
})
zones.show_as("areas", defence.PROTECT)

for _, tool in ipairs({
	{ id = "enlist", title = "Enlist", help = "Mark two corners around workers, to put them in the militia." },
	{ id = "dismiss", title = "Dismiss", help = "Mark two corners around workers, to take them out of the militia." },
}) do
	tool.family = "Defence"
	function tool.apply(marked)
		local names, enlisted = {}, tool.id == "enlist"
		local min, max = vector.offset(marked.min, 0, -1, 0), vector.offset(marked.max, 0, 1, 0)
		for _, record in ipairs(marked.fort.workers) do
			if record.enlisted ~= enlisted and vector.in_area(record.pos, min, max) then
				-- Not `labour.enlist`: a confirmed proposal is carried out as its planner, who lacks that right.
				fortress.roster.enlist(marked.fort, record, enlisted)
				names[#names + 1] = record.name
			end
		end
		local said = ("%sed: %s"):format(tool.title, table.concat(names, ", "))
		return names[1] ~= nil, names[1] and said or ("There is nobody there to %s"):format(tool.id)
	end
	labour.register_tool(tool)
end

zones.register_remover({
	id = "undefend",
	title = "Remove",
	family = "Defence",
	help = "Click a station, a watch post, or a forbidden or protected area to unmark it.",
})
