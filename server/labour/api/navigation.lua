---The public API for asking where workers can walk. See docs/lua-api.md.

local grid = fortress.grid
local reach, route, safety = labour.reach, labour.route, labour.safety

---@class Worker
local Worker = labour.Worker

local HOME_REGION = 0
-- A search for a free cell tries no more than this many.
local SEARCH_LIMIT = 200
-- Distance is weighted by this, so that it outweighs how awkward a cell is to reach from.
local DISTANCE_WEIGHT = 100
local NO_OPTIONS = {}

---@param fort Fortress
---@param pos Pos
---@return Place? place Nil if nobody can stand there, or the fortress is dormant.
local function place_at(fort, pos)
	local field = labour.board(fort).field
	local place = field and field:at(pos)
	if place and place.region then
		return place
	end
end

---@param place Place
---@return Pos
local function position_of(place)
	return vector.new(place.x, place.y, place.z)
end

---@param fort Fortress
---@param pos Pos
---@return boolean
function labour.has_way_home(fort, pos)
	local place = place_at(fort, pos)
	return place ~= nil and place.region == HOME_REGION
end

---@param fort Fortress
---@param pos Pos
---@return Pos?
function labour.step_towards_home(fort, pos)
	local place = place_at(fort, pos)
	local nearer = place and route.nearer_root(place)
	if nearer and nearer ~= place then
		return position_of(nearer)
	end
end

---The cells of a column from which a worker could walk home.
---@param fort Fortress
---@param x integer
---@param z integer
---@return Pos[]
function labour.standing_cells(fort, x, z)
	local field = labour.board(fort).field
	local cells = {}
	if field then
		for _, place in ipairs(field.columns:get(x, z)) do
			if place.region == HOME_REGION then
				table.insert(cells, position_of(place))
			end
		end
	end
	return cells
end

---Whether any worker can walk to within reach of a position.
---@param fort Fortress
---@param pos Pos
---@return boolean
function labour.is_reachable(fort, pos)
	local board = labour.board(fort)
	if not board.field then
		return false
	end
	local stand = reach.best(board.field, pos, true, function(place)
		return board.manned[place.region] and 0 or nil
	end)
	return stand ~= nil
end

---@param pos Pos
---@return number? steps An estimate. Nil if the worker cannot walk there, or work is about to take that ground.
function Worker:walk_distance(pos)
	local here = place_at(self.fort, self.record.pos)
	local there = place_at(self.fort, pos)
	if here and there and here.region == there.region and not safety.is_doomed(self.board, there) then
		return route.estimate(here, there)
	end
end

---The best cell from which the worker could reach a position.
---@param pos Pos
---@param options {outside: boolean?, levels: integer?}?
---@return Pos? stand
---@return number cost
function Worker:find_stand(pos, options)
	local here = place_at(self.fort, self.record.pos)
	if not here then
		return nil, math.huge
	end
	options = options or NO_OPTIONS
	local levels = options.levels or math.huge
	local stand, cost = reach.best(assert(self.board.field), pos, not options.outside, function(place)
		local is_near_level = math.abs(place.y - pos.y) <= levels
		if place.region == here.region and is_near_level and not safety.is_doomed(self.board, place) then
			return route.estimate(here, place) / 4
		end
	end)
	return stand and position_of(stand), cost
end

---The cell nearest to a position in which the worker could stay without being in anyone's way.
---@param pos Pos
---@param test fun(pos: Pos): any
---@return Pos?
function Worker:find_free_cell(pos, test)
	local here = place_at(self.fort, self.record.pos)
	if not here then
		return nil
	end
	local start = reach.best(assert(self.board.field), pos, true, function(place)
		return place.region == here.region and vector.distance(place, pos) * DISTANCE_WEIGHT or nil
	end)
	if not start then
		return nil
	end
	local may_stay = labour.may_stay(self)
	local path = route.to_nearest(start, SEARCH_LIMIT, function(place)
		return test(position_of(place)) and may_stay(place)
	end)
	return path and position_of(path[#path])
end

---@param list fun(fort: Fortress, add: fun(x: integer, y: integer, z: integer, kind: "forbidden"|"closed"))
function labour.register_barriers(list)
	assert(type(list) == "function", "barriers need a function that lists them")
	local nodes = { forbidden = labour.barriers.FORBIDDEN, closed = labour.Ground.BARRED }
	labour.barriers.register(function(fort, add)
		list(fort, function(x, y, z, kind)
			add(grid.key(x, y, z), assert(nodes[kind], "a barrier is forbidden or closed"))
		end)
	end)
end

---@param fort Fortress
function labour.update_barriers(fort)
	labour.barriers.update(fort)
end

---@param fort Fortress
---@param pos Pos
---@return boolean
function labour.is_barrier(fort, pos)
	local field = labour.board(fort).field
	return field ~= nil and field.ground.barriers[grid.key_of(pos)] ~= nil
end
