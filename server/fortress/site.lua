---Finds land to found a fortress on. It runs in a coroutine.
local site = {}
fortress.site = site

local budget, grid, terrain = fortress.budget, fortress.grid, fortress.terrain

local WIDTH = math.ceil(fortress.setting("fortress_claim_width", 256, 64, 1024) / 16) * 16
local HEIGHT = math.ceil(fortress.setting("fortress_claim_height", 128, 64, 512) / 16) * 16

-- An area is searched this far from its middle, and this far above and below.
local AREA, AREA_HEIGHT = 20, 24
-- The camp is where people stand, and must be flat. The land around it only counts towards the score.
local CAMP, AROUND = 3, 12
local ROCK_DEPTH = 20
-- Less light than this at noon means a cave.
local DAYLIGHT = 14
-- Areas lie this far apart, in this many square rings around the player.
local AREA_SPACING, RINGS = 64, 48
-- A search lists this many areas, and tries no more than this many of them.
local CANDIDATE_LIMIT, AREA_LIMIT = 400, 24
-- Each poor area makes the rest of its biome seem this much farther, so that a search soon leaves a jungle.
local POOR_SCORE, BIOME_DETOUR = 0.4, 200
-- A site this good ends the search. The bar falls with each area tried.
local GOOD_SCORE, DECLINE_PER_AREA = 0.85, 0.04
-- Trees and water count within this distance of the camp, and each adds this much to its score.
local IN_SIGHT, TREES_BONUS, WATER_BONUS = 40, 0.25, 0.06
-- So many of the columns that are sampled must have them.
local LEAST_SAMPLES = 4
-- Once a search has had to leave the player's own surroundings, its bar is this much higher, so that it seeks trees.
local AWAY_SCORE = 0.2

---The claim of a fortress whose home is at `home`.
---@param home Pos
---@return Box
function site.claim(home)
	local function tile_start(value)
		return math.floor(value / 16 + 0.5) * 16
	end
	local min =
		vector.new(tile_start(home.x - WIDTH / 2), tile_start(home.y - HEIGHT * 3 / 4), tile_start(home.z - WIDTH / 2))
	return { min = min, max = vector.offset(min, WIDTH - 1, HEIGHT - 1, WIDTH - 1) }
end

---Whether a claim around `home` would fit in the world and overlap no other.
---@param home Pos
---@return boolean
function site.is_free(home)
	local claim = site.claim(home)
	for _, fort in ipairs(fortress.all) do
		if grid.overlap(claim, fort.claim) then
			return false
		end
	end
	return grid.is_pos(vector.subtract(claim.min, 1)) and grid.is_pos(vector.add(claim.max, 1))
end

---The first thing that rain would hit in a column.
---@class Column
---@field y integer The level above it.
---@field ground boolean Natural ground, not a tree, a roof or a liquid.
---@field wet boolean
---@field water boolean
---@field tree boolean It is a crown that stands well above the ground, as a bush does not.
---@field awkward boolean Loose, and so slow to dig into; or under snow, which hides actors from the view.

---@param level integer
---@return fun(x: integer, z: integer): Column
local function column_finder(level)
	local found = {}
	return function(x, z)
		local key = grid.key(x, 0, z)
		if not found[key] then
			local y = level + AREA_HEIGHT
			while y > level - AREA_HEIGHT and terrain.node(x, y, z).passable do
				y = y - 1
			end
			local node = terrain.node(x, y, z)
			found[key] = {
				y = y + 1,
				ground = node.floor and node.natural and y < level + AREA_HEIGHT - 4,
				wet = node.liquid,
				water = node.liquid and core.get_item_group(node.name, "water") > 0,
				tree = node.foliage and not terrain.node(x, y - 3, z).natural,
				awkward = node.falls or not terrain.node(x, y + 1, z).open,
			}
		end
		return found[key]
	end
end

---The share of the ground beneath a place that is firm and dry.
---@param home Pos
---@return number
local function rate_underground(home)
	local firm, total = 0, 0
	for x = home.x - AROUND, home.x + AROUND, 3 do
		for z = home.z - AROUND, home.z + AROUND, 3 do
			for y = home.y - ROCK_DEPTH, home.y - 3, 2 do
				local node = terrain.node(x, y, z)
				total = total + 1
				if node.liquid then
					firm = firm - 4
				elseif node.floor and not node.falls then
					firm = firm + 1
				end
			end
		end
	end
	return math.max(0, firm / total)
end

---Rates the surface around a column from 0 to 1, or gives nil if no camp fits there.
---@param column fun(x: integer, z: integer): Column
---@return number?
local function rate_surface(column, x, z)
	local level = column(x, z).y
	for dx = -CAMP, CAMP do
		for dz = -CAMP, CAMP do
			local other = column(x + dx, z + dz)
			if not other.ground or math.abs(other.y - level) > 1 then
				return nil
			end
		end
	end
	local score, total = 0, 0
	for dx = -AROUND, AROUND, 2 do
		for dz = -AROUND, AROUND, 2 do
			local other = column(x + dx, z + dz)
			total = total + 1
			if other.wet then
				score = score - 1
			elseif other.ground then
				local flatness = math.max(0, 1 - math.abs(other.y - level) / 8)
				if other.awkward then
					flatness = flatness / 2
				end
				score = score + flatness
			end
		end
	end
	return math.max(0, score / total)
end

---@alias Landmarks {tree: Pos[], water: Pos[]}

---Samples an area for trees and water.
---@param column fun(x: integer, z: integer): Column
---@param middle Pos
---@param reach integer
---@return Landmarks
local function find_landmarks(column, middle, reach)
	local found = { tree = {}, water = {} }
	for x = middle.x - reach, middle.x + reach, 2 do
		for z = middle.z - reach, middle.z + reach, 2 do
			for kind, places in pairs(found) do
				if column(x, z)[kind] then
					table.insert(places, vector.new(x, 0, z))
				end
			end
		end
		budget.pause()
	end
	return found
end

---@param places Pos[]
---@return boolean
local function is_in_sight(places, x, z)
	local count = 0
	for _, place in ipairs(places) do
		if (place.x - x) ^ 2 + (place.z - z) ^ 2 <= IN_SIGHT ^ 2 then
			count = count + 1
			if count == LEAST_SAMPLES then
				return true
			end
		end
	end
	return false
end

---@param landmarks Landmarks
---@return number bonus
local function rate_surroundings(landmarks, x, z)
	return (is_in_sight(landmarks.tree, x, z) and TREES_BONUS or 0)
		+ (is_in_sight(landmarks.water, x, z) and WATER_BONUS or 0)
end

---@class Site
---@field home Pos
---@field score number
---@field spots Pos[] Other places to stand in the camp: those that are well apart come first.

---@param column fun(x: integer, z: integer): Column
---@param home Pos
---@return Pos[]
local function spots_around(column, home)
	local apart = { { 2, 0 }, { 0, 2 }, { -2, 0 }, { 0, -2 }, { 3, 3 }, { -3, 3 }, { -3, -3 }, { 3, -3 } }
	local spots = {}
	local taken = { [grid.key(0, 0, 0)] = true }
	local function add(dx, dz)
		if not taken[grid.key(dx, 0, dz)] then
			taken[grid.key(dx, 0, dz)] = true
			table.insert(spots, vector.new(home.x + dx, column(home.x + dx, home.z + dz).y, home.z + dz))
		end
	end
	for _, offset in ipairs(apart) do
		add(offset[1], offset[2])
	end
	for dx = -CAMP, CAMP do
		for dz = -CAMP, CAMP do
			add(dx, dz)
		end
	end
	return spots
end

---A test of whether a player may have a camp at a place.
---@param start Pos Where the player stands.
---@param player_name string
---@return fun(home: Pos): boolean is_allowed
local function new_permission_check(start, player_name)
	local is_protected = fortress.protection_for_search(player_name)
	local is_enclosed = fortress.enclosure.for_search(start)
	return function(home)
		if not site.is_free(home) or (core.get_natural_light(vector.offset(home, 0, 1, 0), 0.5) or 0) < DAYLIGHT then
			return false
		end
		for x = home.x - CAMP, home.x + CAMP do
			for z = home.z - CAMP, home.z + CAMP do
				for y = home.y - 2, home.y + 1 do
					if is_protected(x, y, z) then
						return false
					end
				end
			end
			budget.pause()
		end
		return not is_enclosed(home)
	end
end

---@param middle Pos
---@param is_allowed fun(home: Pos): boolean
---@return Site?
local function search_area(middle, is_allowed)
	local reach = AREA + AROUND
	terrain.emerge(
		vector.offset(middle, -reach, -AREA_HEIGHT - ROCK_DEPTH, -reach),
		vector.offset(middle, reach, AREA_HEIGHT, reach)
	)
	local column = column_finder(middle.y)
	local landmarks = find_landmarks(column, middle, reach)
	local best
	for dx = -AREA, AREA, 2 do
		for dz = -AREA, AREA, 2 do
			local x, z = middle.x + dx, middle.z + dz
			local surface = rate_surface(column, x, z)
			-- Between equal places the nearest wins, and above all the one the player stands on.
			local nearness = -math.sqrt(dx * dx + dz * dz) / 1000
			if dx == 0 and dz == 0 then
				nearness = 0.03
			end
			local bonus = nearness + (surface and rate_surroundings(landmarks, x, z) or 0)
			if surface and (not best or surface + bonus > best.score) then
				local home = vector.new(x, column(x, z).y, z)
				local score = surface * (0.3 + 0.7 * rate_underground(home)) + bonus
				if (not best or score > best.score) and is_allowed(home) then
					best = { home = home, score = score, spots = spots_around(column, home) }
				end
			end
			budget.pause()
		end
	end
	return best
end

---The middle of the area in a column, if the map generator expects dry land there and no claim is in the way.
---@return Pos?
local function free_area_at(x, z)
	if not grid.is_pos({ x = x, y = 0, z = z }) then
		return nil
	end
	local level = core.get_spawn_level(x, z)
	if level and site.is_free(vector.new(x, level, z)) then
		return vector.new(x, level, z)
	end
end

---Where to look: at the player, and then outwards.
---@param start Pos
---@return Pos[]
local function areas_around(start)
	local areas = {}
	if site.is_free(start) then
		table.insert(areas, start)
	end
	for ring = 0, RINGS do
		for i = -ring, ring do
			-- Only the first and the last row of a ring have areas between their ends.
			local stride = 2 * ring
			if math.abs(i) == ring then
				stride = 1
			end
			for j = -ring, ring, stride do
				local area = free_area_at(start.x + i * AREA_SPACING, start.z + j * AREA_SPACING)
				local is_players_own = area and ring == 0 and math.abs(area.y - start.y) < AREA_HEIGHT / 2
				if area and not is_players_own then
					table.insert(areas, area)
				end
				if #areas == CANDIDATE_LIMIT then
					return areas
				end
			end
			budget.pause()
		end
	end
	return areas
end

---@param pos Pos
---@return integer
local function biome_at(pos)
	local data = core.get_biome_data(pos)
	if not data then
		return -1
	end
	return data.biome
end

---Removes and returns the most promising area.
---@param areas Pos[]
---@param start Pos
---@param poor table<integer, integer> Poor areas found in each biome.
---@return Pos
local function take_next(areas, start, poor)
	local chosen, least = 1, math.huge
	for i, middle in ipairs(areas) do
		local cost = vector.distance(middle, start) + BIOME_DETOUR * (poor[biome_at(middle)] or 0)
		if cost < least then
			chosen, least = i, cost
		end
	end
	return table.remove(areas, chosen)
end

---@param start Pos
---@param player_name string
---@param keep_looking fun(areas_tried: integer): boolean Asked before each area.
---@return Site?
function site.find(start, player_name, keep_looking)
	local areas = areas_around(start)
	local poor = {}
	local best
	local is_allowed = new_permission_check(start, player_name)
	for number = 1, math.min(#areas, AREA_LIMIT) do
		if not keep_looking(number - 1) then
			return nil
		end
		local middle = take_next(areas, start, poor)
		local found = search_area(middle, is_allowed)
		if not found or found.score < POOR_SCORE then
			poor[biome_at(middle)] = (poor[biome_at(middle)] or 0) + 1
		end
		if found and (not best or found.score > best.score) then
			best = found
		end
		local bar = GOOD_SCORE - DECLINE_PER_AREA * (number - 1) + (middle == start and 0 or AWAY_SCORE)
		if best and best.score >= bar then
			break
		end
	end
	return best
end
