---Paths between the places of a field. These run as tasks, one at a time for each field.
local route = {}
labour.route = route

local budget, Field = fortress.budget, labour.Field
local abs, max = math.abs, math.max

-- Past this many places, the path goes by way of the root instead.
local SEARCH_LIMIT = 3000

---No path between two places of a region is shorter.
---@param a Place
---@param b Place
---@return number
function route.estimate(a, b)
	return max(abs(a.x - b.x) + abs(a.z - b.z), abs(a.dist - b.dist))
end

---The path that a search has left behind it.
---@param last Place|false
---@return Place[]
function route.trace(last)
	local backwards, path = {}, {}
	while last do
		backwards[#backwards + 1], last = last, last.from
	end
	for i = 1, #backwards do
		path[i] = backwards[#backwards + 1 - i]
	end
	return path
end

---@param place Place
---@return Place
function route.nearer_root(place)
	local best = place
	for _, other in ipairs(place.links) do
		best = other.dist < best.dist and other or best
	end
	return best
end

---Goes towards the root from both ends until they meet.
---@param from Place
---@param to Place
---@return Place[]
local function by_root(from, to)
	local path, rest = { from }, { to }
	while from ~= to do
		if from.dist >= to.dist then
			from = route.nearer_root(from)
			path[#path + 1] = from
		else
			to = route.nearer_root(to)
			rest[#rest + 1] = to
		end
	end
	for i = #rest - 1, 1, -1 do
		path[#path + 1] = rest[i]
	end
	return path
end

---@param from Place
---@param to Place In the same region.
---@return Place[] path From one to the other, both included.
function route.between(from, to)
	local heap, mark = labour.Heap.new(), Field.new_mark()
	from.mark, from.cost, from.from = mark, 0, false
	heap:push(from, 0)
	for visited = 1, SEARCH_LIMIT do
		local place = heap:pop()
		if place == to then
			return route.trace(to)
		end
		local links, cost = place.links, place.cost + 1
		for i = 1, #links do
			local other = links[i]
			if other.mark ~= mark then
				other.mark, other.cost, other.from = mark, cost, place
				-- Of equal paths, prefer those that close the wider gap first, and so run diagonally.
				local lean = 0.3 * max(abs(other.x - to.x), abs(other.z - to.z))
				heap:push(other, cost + route.estimate(other, to) + lean)
			end
		end
		if visited % 64 == 0 then
			budget.pause()
		end
	end
	return by_root(from, to)
end

---@param from Place
---@param limit integer The most places to try.
---@param accept fun(place: Place): any
---@return Place[]? path To the nearest place that is accepted.
function route.to_nearest(from, limit, accept)
	local queue, mark = { from }, Field.new_mark()
	from.mark, from.from = mark, false
	for visited = 1, limit do
		local place = queue[visited]
		if not place or accept(place) then
			return place and route.trace(place)
		end
		for _, other in ipairs(place.links) do
			if other.mark ~= mark then
				other.mark, other.from, queue[#queue + 1] = mark, place, other
			end
		end
		if visited % 16 == 0 then
			budget.pause()
		end
	end
end
