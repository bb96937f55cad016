---Which places of a forecast workers could walk to. It searches back from a place until it meets one that is known to
---be joined, or one of the real graph whose way home the forecast leaves whole. So it never floods the map.
---@class Connectivity
---@field forecast Forecast It may gain ground while this is in use, but not lose any.
---@field graph NavGraph
---@field regions table<integer, boolean> Those that workers start from.
---@field avoided Box? With this, home is given up, and all of the graph outside the box counts as joined.
---@field joined table<number, boolean>
---@field broken table<number, boolean> The graph's nodes whose way home is cut.
---@field cut_off table<number, Pos[]> The area that each place was found to be shut in.
local Connectivity = {}
Connectivity.__index = Connectivity
labour.Connectivity = Connectivity

local budget, grid, walk = fortress.budget, fortress.grid, labour.walk
local key_of = grid.key

-- An area of more places than this is not searched to its end, and counts as cut off.
local AREA_LIMIT = 8192

-- These lists are reused, and nothing pauses while they are in use.
local moves, trail = {}, {}

---Where workers come from.
---@alias Origin {graph: NavGraph, regions: table<integer, boolean>, avoided: Box?}

---@param forecast Forecast
---@param origin Origin
---@return Connectivity
function Connectivity.new(forecast, origin)
	return setmetatable({
		forecast = forecast,
		graph = origin.graph,
		regions = origin.regions,
		avoided = origin.avoided,
		joined = {},
		broken = {},
		cut_off = {},
	}, Connectivity)
end

---@param node NavNode
---@return boolean
function Connectivity:follow_home(node)
	local length, is_whole = 0, false
	while not self.broken[node.key] do
		length = length + 1
		trail[length] = node.key
		if self.joined[node.key] or (self.avoided and not grid.contains(self.avoided, node.x, node.y, node.z)) then
			is_whole = true
			break
		end
		local nearer = labour.pathfinding.towards_root(node)
		if nearer == node then
			is_whole = not self.avoided
			break
		elseif not walk.can_step(self.forecast, node, nearer) then
			break
		end
		node = nearer
	end
	local marks = is_whole and self.joined or self.broken
	for i = 1, length do
		marks[trail[i]] = true
	end
	return is_whole
end

---Whether a place is known to be joined, with no search.
---@param key number
---@return boolean
function Connectivity:is_joined(key, x, y, z)
	if self.joined[key] then
		return true
	end
	local node = self.graph:get(x, y, z)
	if not node or not self.regions[node.region] or self.broken[key] or not walk.can_stand(self.forecast, x, y, z) then
		return false
	end
	return self:follow_home(node)
end

---The places that can be walked to from one, until `stop` accepts one or there are more than `limit`.
---@param forecast Forecast
---@param start Pos
---@param limit integer
---@param stop Connectivity? The search ends at a place that this knows to be joined.
---@return Pos[] area
---@return boolean is_stopped
function Connectivity.flood(forecast, start, limit, stop)
	local area, seen = { start }, { [grid.key_of(start)] = true }
	local index = 1
	while area[index] and index <= limit do
		local place = area[index]
		for i = 1, walk.moves(forecast, place.x, place.y, place.z, moves), 3 do
			local x, y, z = moves[i], moves[i + 1], moves[i + 2]
			local key = key_of(x, y, z)
			if not seen[key] then
				if stop and stop:is_joined(key, x, y, z) then
					return area, true
				end
				seen[key] = true
				area[#area + 1] = { x = x, y = y, z = z }
			end
		end
		index = index + 1
		budget.pause()
	end
	return area, false
end

---Runs in a coroutine.
---@param pos Pos A worker could stand there.
---@return Pos[]? area The places that it is shut in with. It is nil if workers could walk there.
function Connectivity:find_cut_off(pos)
	local key = grid.key_of(pos)
	if self:is_joined(key, pos.x, pos.y, pos.z) then
		return nil
	elseif self.cut_off[key] then
		return self.cut_off[key]
	end
	local area, is_joined = Connectivity.flood(self.forecast, pos, AREA_LIMIT, self)
	for i = 1, #area do
		if is_joined then
			self.joined[grid.key_of(area[i])] = true
		else
			self.cut_off[grid.key_of(area[i])] = area
		end
	end
	return not is_joined and area or nil
end
