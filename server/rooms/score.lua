---Whether a room is enclosed, and what it is worth, going by what the fortress knows of it.

local S = fortress.S
local budget, grid = fortress.budget, fortress.grid

---@class Score
---@field surveyed boolean Every cell is known. Nothing else is given until then.
---@field problem string? Why it is not enclosed.
---@field points integer?
---@field tier integer?
---@field day integer? Its least recently seen cell was seen on this day.

---A roof is looked for this many levels above the room's own.
rooms.HEIGHT = 8
---@type table<integer, {name: string, points: integer}>
rooms.TIERS = {
	[0] = { name = S("bare"), points = 0 },
	{ name = S("furnished"), points = 4 },
	{ name = S("decorated"), points = 10 },
	{ name = S("adorned"), points = 16 },
}

-- A floor that is wholly built, not raw ground, is worth this much. So are such walls.
local FINISH_POINTS = 4

---@param node Node
---@return boolean
function rooms.is_bed(node)
	return fortress.game.is_bed(node.name)
end

---@param node Node
---@param ... string
---@return boolean
local function is_named(node, ...)
	for _, part in ipairs({ ... }) do
		if node.name:find(part) then
			return true
		end
	end
	return false
end

---A node counts as the first of these that it is.
---@type {points: integer, max_count: integer, test: fun(node: Node): any}[]
local FURNISHINGS = {
	{ points = 3, max_count = 1, test = rooms.is_bed },
	{
		points = 1,
		max_count = 1,
		test = function(node)
			return node.door
		end,
	},
	{
		points = 2,
		max_count = 2,
		test = function(node)
			return fortress.game.is_chest(node.name) or is_named(node, "shelf", "furnace")
		end,
	},
	{
		points = 3,
		max_count = 2,
		test = function(node)
			return is_named(node, "goldblock$", "diamondblock$", "emeraldblock$", ":mese$")
		end,
	},
	{
		points = 1,
		max_count = 3,
		test = function(node)
			local def = core.registered_nodes[node.name]
			return def and not node.liquid and (def.light_source or 0) > 0
		end,
	},
	{
		points = 1,
		max_count = 3,
		test = function(node)
			return fortress.stock.kind_of(node.name) == "ornament" or is_named(node, "sign", "carpet", "^wool:")
		end,
	},
}

---@param counts table<Node, integer>
---@return integer
local function furnishing_points(counts)
	local found = {}
	for node, count in pairs(counts) do
		for _, kind in ipairs(FURNISHINGS) do
			if kind.test(node) then
				found[kind] = (found[kind] or 0) + count
				break
			end
		end
	end
	local points = 0
	for kind, count in pairs(found) do
		points = points + kind.points * math.min(count, kind.max_count)
	end
	return points
end

---@alias Surface {all: integer, built: integer} It counts cells.

---A flood fill of a room's open cells.
---@class RoomSearch
---@field knowledge Knowledge
---@field zone Zone
---@field queue Pos[] The room's open cells.
---@field seen table<number, boolean>
---@field counts table<Node, integer> What is in it and around it.
---@field floor Surface
---@field walls Surface
---@field has_unknown boolean
---@field problem string? The first gap that was found.
---@field day number

---@param surface Surface
---@param node Node
local function add_to_surface(surface, node)
	surface.all = surface.all + 1
	if not node.natural then
		surface.built = surface.built + 1
	end
end

---@param surface Surface
---@return integer
local function surface_points(surface)
	return math.floor(FINISH_POINTS * surface.built / math.max(1, surface.all) + 0.5)
end

---Says what is wrong if an open cell lies outside a room.
---@param search RoomSearch
---@return string?
local function describe_gap(search, x, y, z)
	local zone = search.zone
	if y < zone.y then
		return S("It has no floor at x @1, z @2", x, z)
	elseif y > zone.y + rooms.HEIGHT then
		return S("It has no roof at x @1, z @2", x, z)
	elseif not grid.in_rect(zone.rect, x, z) then
		if y > zone.y and search.knowledge:node(x, y - 1, z).solid then
			return S("It is open at x @1, z @2, level @3. Build the wall on that level too", x, z, y)
		end
		return S("It is open at x @1, z @2, level @3", x, z, y)
	end
end

---Looks at a cell of the room or beside it.
---@param search RoomSearch
local function visit(search, x, y, z)
	local key = grid.key(x, y, z)
	if search.seen[key] then
		return
	end
	search.seen[key] = true
	local node = search.knowledge:node(x, y, z)
	if node.unknown then
		search.has_unknown = true
		return
	end
	search.counts[node] = (search.counts[node] or 0) + 1
	search.day = math.min(search.day, search.knowledge:day(x, y, z))
	local zone = search.zone
	if node.solid or node.door then
		if y < zone.y then
			add_to_surface(search.floor, node)
		elseif y <= zone.y + 1 and node.top >= 0.5 then
			add_to_surface(search.walls, node)
		end
		return
	end
	local gap = describe_gap(search, x, y, z)
	if gap then
		search.problem = search.problem or gap
	else
		table.insert(search.queue, { x = x, y = y, z = z })
	end
end

---@param knowledge Knowledge
---@param zone Zone
---@return RoomSearch
local function search_room(knowledge, zone)
	---@type RoomSearch
	local search = {
		knowledge = knowledge,
		zone = zone,
		queue = {},
		seen = {},
		counts = {},
		floor = { all = 0, built = 0 },
		walls = { all = 0, built = 0 },
		has_unknown = false,
		day = math.huge,
	}
	local has_hidden_corner = false
	for z = zone.rect.z0, zone.rect.z1 do
		for x = zone.rect.x0, zone.rect.x1 do
			-- A room that is no rectangle has corners of rock that nobody will ever see.
			if knowledge:node(x, zone.y, z).unknown then
				has_hidden_corner = true
			else
				visit(search, x, zone.y, z)
			end
		end
		budget.pause()
	end
	search.has_unknown = has_hidden_corner and not search.queue[1]
	for _, pos in ipairs(search.queue) do
		if search.has_unknown then
			break
		end
		for _, face in ipairs(grid.FACES) do
			visit(search, pos.x + face[1], pos.y + face[2], pos.z + face[3])
		end
		budget.pause()
	end
	return search
end

---@param points integer
---@return integer
local function tier_for(points)
	for tier = #rooms.TIERS, 1, -1 do
		if points >= rooms.TIERS[tier].points then
			return tier
		end
	end
	return 0
end

---Scores a room. It may pause.
---@param knowledge Knowledge
---@param zone Zone
---@return Score
function rooms.score(knowledge, zone)
	local search = search_room(knowledge, zone)
	if search.has_unknown then
		return { surveyed = false }
	end
	local problem = search.problem
	if not problem and #search.queue == 0 then
		problem = S("It has no open space")
	end
	local points = furnishing_points(search.counts) + surface_points(search.floor) + surface_points(search.walls)
	return {
		surveyed = true,
		problem = problem,
		points = points,
		tier = problem and 0 or tier_for(points),
		day = search.day,
	}
end
