---Whether a room is enclosed, and what it is worth, going by what the fortress knows of it.

local budget, grid = fortress.budget, fortress.grid

---@class Score
---@field surveyed boolean Every cell is known. Nothing else is given until then.
---@field why string? Why it is not enclosed.
---@field points integer?
---@field tier integer?
---@field day integer? On which its least recently seen cell was.

---A roof is looked for this many levels above the room's own.
rooms.HEIGHT = 8
---@type table<integer, {name: string, points: integer}>
rooms.TIERS = {
	[0] = { name = "bare", points = 0 },
	{ name = "furnished", points = 4 },
	{ name = "decorated", points = 10 },
	{ name = "adorned", points = 16 },
}

-- For a floor, and for walls, that are wholly built rather than raw ground.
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
---@type {points: integer, most: integer, test: fun(node: Node): any}[]
local FURNISHINGS = {
	{ points = 3, most = 1, test = rooms.is_bed },
	{
		points = 1,
		most = 1,
		test = function(node)
			return node.door
		end,
	},
	{
		points = 2,
		most = 2,
		test = function(node)
			return fortress.game.is_chest(node.name) or is_named(node, "shelf", "furnace")
		end,
	},
	{
		points = 3,
		most = 2,
		test = function(node)
			return is_named(node, "goldblock$", "diamondblock$", "emeraldblock$", ":mese$")
		end,
	},
	{
		points = 1,
		most = 3,
		test = function(node)
			return not node.liquid and ((core.registered_nodes[node.name] or {}).light_source or 0) > 0
		end,
	},
	{
		points = 1,
		most = 3,
		test = function(node)
			return fortress.stock.kind_of(node.name) == "ornament" or is_named(node, "sign", "carpet", "^wool:")
		end,
	},
}

---@param counts table<Node, integer>
---@return integer
local function furnishing_points(counts)
	local found, points = {}, 0
	for node, count in pairs(counts) do
		for _, kind in ipairs(FURNISHINGS) do
			if kind.test(node) then
				found[kind] = (found[kind] or 0) + count
				break
			end
		end
	end
	for kind, count in pairs(found) do
		points = points + kind.points * math.min(count, kind.most)
	end
	return points
end

---@class Search
---@field knowledge Knowledge
---@field zone Zone
---@field queue Pos[] The room's open cells.
---@field seen table<number, boolean>
---@field counts table<Node, integer> What is in it and around it.
---@field surfaces table<string, {all: integer, built: integer}> Of its "floor" and its "walls".
---@field score Score

---Looks at a cell of the room or beside it.
---@param search Search
local function visit(search, x, y, z)
	local zone, score, key = search.zone, search.score, grid.key(x, y, z)
	if search.seen[key] then
		return
	end
	local node = search.knowledge:node(x, y, z)
	search.seen[key], search.counts[node] = true, (search.counts[node] or 0) + 1
	if node.unknown then
		score.surveyed = false
		return
	end
	score.day = math.min(score.day or math.huge, search.knowledge:day(x, y, z))
	if node.solid or node.door then
		local surface = search.surfaces[y < zone.y and "floor" or y <= zone.y + 1 and node.top >= 0.5 and "walls"]
		if surface then
			surface.all, surface.built = surface.all + 1, surface.built + (node.natural and 0 or 1)
		end
	elseif y < zone.y then
		score.why = score.why or ("It has no floor at x %d, z %d"):format(x, z)
	elseif y > zone.y + rooms.HEIGHT then
		score.why = score.why or ("It has no roof at x %d, z %d"):format(x, z)
	elseif not grid.in_rect(zone.rect, x, z) then
		score.why = score.why or ("It is open at x %d, z %d, level %d"):format(x, z, y)
	else
		search.queue[#search.queue + 1] = { x = x, y = y, z = z }
	end
end

---Runs as a task, or all at once.
---@param knowledge Knowledge
---@param zone Zone
---@return Score
function rooms.score(knowledge, zone)
	local score, surfaces = { surveyed = true }, { floor = { all = 0, built = 0 }, walls = { all = 0, built = 0 } }
	---@type Search
	local search =
		{ knowledge = knowledge, zone = zone, queue = {}, seen = {}, counts = {}, surfaces = surfaces, score = score }
	for z = zone.rect.z0, zone.rect.z1 do
		for x = zone.rect.x0, zone.rect.x1 do
			visit(search, x, zone.y, z)
		end
		budget.pause()
	end
	for _, cell in ipairs(search.queue) do
		for _, face in ipairs(score.surveyed and grid.FACES or {}) do
			visit(search, cell.x + face[1], cell.y + face[2], cell.z + face[3])
		end
		budget.pause()
	end
	if not score.surveyed then
		return { surveyed = false }
	end
	score.why = score.why or not search.queue[1] and "It has no open space" or nil
	score.points, score.tier = furnishing_points(search.counts), 0
	for _, surface in pairs(surfaces) do
		score.points = score.points + math.floor(FINISH_POINTS * surface.built / math.max(1, surface.all) + 0.5)
	end
	for tier = 1, score.why and 0 or #rooms.TIERS do
		score.tier = score.points >= rooms.TIERS[tier].points and tier or score.tier
	end
	return score
end
