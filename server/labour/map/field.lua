---Every place that workers can walk to, with its distance from a root, kept up to date as the map changes.
---
---Whether a job can be reached is then one look-up, and a job that cannot costs nothing until its
---surroundings change. Places that are joined form a region: home's is 0, and each worker who is cut off
---from home has another.
---@class Field
---@field ground Ground
---@field columns Columns Of places.
---@field roots table<integer, Place> By region.
---@field sizes table<integer, integer> By region.
---@field version integer Rises when any link changes.
---@field on_place fun(place: Place) Told of each place that appears, goes or changes region.
---@field suspects Place[] They may have lost their way to a root.
---@field adrift Place[] They have no distance, until one is found or they are dropped.
---@field seeds Place[] They may have a shorter way.
---@field last_region integer
local Field = {}
Field.__index = Field
labour.Field = Field

---@class Place
---@field x integer
---@field y integer
---@field z integer
---@field key number
---@field links Place[]
---@field dist number Moves from its root, plus `REGION` times its region.
---@field region integer|false False once it has gone.
---@field base number|false The distance that it has as a root.
---@field linked boolean Its own moves have been listed.
---@field gone boolean
---@field mark integer This and the next two are scratch space for searches.
---@field cost number
---@field from Place|false

local budget, grid, walk = fortress.budget, fortress.grid, labour.walk
local key_of, discard = grid.key, grid.discard

local REGION, FAR = 2 ^ 21, math.huge
Field.REGION = REGION
---A cell and the four columns around it.
local AROUND = { { 0, 0 }, unpack(grid.SIDES) }

local found = {}
local last_mark = 0

---A number that no place is marked with yet.
---@return integer
function Field.new_mark()
	last_mark = last_mark + 1
	return last_mark
end

---@param ground Ground
---@param on_place fun(place: Place)
---@return Field
function Field.new(ground, on_place)
	local field = { ground = ground, on_place = on_place, version = 0, last_region = 0 }
	field.columns, field.roots, field.sizes = labour.Columns.new(), {}, {}
	field.suspects, field.adrift, field.seeds = {}, {}, {}
	return setmetatable(field, Field)
end

---@param region integer|false
---@return Place
function Field.new_place(x, y, z, region)
	return {
		x = x,
		y = y,
		z = z,
		key = key_of(x, y, z),
		links = {},
		dist = FAR,
		region = region,
		base = false,
		linked = false,
		gone = false,
		mark = 0,
		cost = 0,
		from = false,
	}
end

---@return Place?
function Field:get(x, y, z)
	local column = self.columns:get(x, z)
	for i = 1, #column do
		if column[i].y == y then
			return column[i]
		end
	end
end

---@param pos Pos
---@return Place?
function Field:at(pos)
	return self:get(pos.x, pos.y, pos.z)
end

---The places in a box's columns, in a fixed order. The field may change between one and the next.
---@param box Box
---@return fun(): Place?
function Field:each_in(box)
	local x, z, i = box.min.x, box.min.z, 0
	return function()
		while z <= box.max.z do
			local place = self.columns:get(x, z)[i + 1]
			if place then
				i = i + 1
				return place
			elseif x < box.max.x and self.columns.rows[z] then
				x, i = x + 1, 0
			else
				x, z, i = box.min.x, z + 1, 0
			end
		end
	end
end

---@return Place
function Field:find_or_add(x, y, z)
	local place = self:get(x, y, z)
	if not place then
		place = Field.new_place(x, y, z, false)
		self.columns:add(x, z, place)
		table.insert(self.adrift, place)
	end
	return place
end

---@param place Place
---@param region integer|false
function Field:set_region(place, region)
	local old, sizes = place.region, self.sizes
	if old then
		sizes[old] = sizes[old] > 1 and sizes[old] - 1 or nil
	end
	if region then
		sizes[region] = (sizes[region] or 0) + 1
	end
	place.region = region
	self.on_place(place)
end

---@param place Place
---@param other Place
function Field:unlink(place, other)
	discard(place.links, other)
	discard(other.links, place)
	table.insert(self.suspects, place)
	table.insert(self.suspects, other)
	self.version = self.version + 1
end

---Makes a place the root of a region; or of none.
---@param place Place
---@param region integer?
function Field:set_root(place, region)
	if place.base then
		self.roots[place.base / REGION] = nil
	end
	place.base = region and region * REGION or false
	table.insert(region and self.seeds or self.suspects, place)
	if region then
		if self.roots[region] then
			self:set_root(self.roots[region], nil)
		end
		self.roots[region] = place
	end
end

---@param place Place
function Field:remove(place)
	if place.base then
		local heir
		for _, other in ipairs(place.links) do
			heir = heir and heir.y >= other.y and heir or other
		end
		if heir then
			self:set_root(heir, place.base / REGION)
		else
			self:set_root(place, nil)
		end
	end
	while place.links[1] do
		self:unlink(place, place.links[1])
	end
	self.columns:remove(place.x, place.z, place)
	place.dist, place.gone = FAR, true
	self:set_region(place, false)
end

---Brings a place's links into line with the ground.
---@param place Place
function Field:relink(place)
	local links, wanted = place.links, 0
	place.linked = true
	-- The wanted links are gathered at the front of the list.
	for i = 1, walk.moves(self.ground, place.x, place.y, place.z, found), 3 do
		local other, at = self:find_or_add(found[i], found[i + 1], found[i + 2]), wanted + 1
		while links[at] and links[at] ~= other do
			at = at + 1
		end
		if not links[at] then
			other.links[#other.links + 1], self.version = place, self.version + 1
			self.seeds[#self.seeds + 1] = other.dist > place.dist and other or place
		end
		wanted = wanted + 1
		links[at] = links[wanted]
		links[wanted] = other
	end
	while links[wanted + 1] do
		self:unlink(place, links[wanted + 1])
	end
end

---Calls `visit` with each place whose moves depend on some cells of a column. It may remove the place.
---@param visit fun(field: Field, place: Place)
function Field:each_near(x, z, low, high, visit)
	for i = 1, #AROUND do
		local column = self.columns:get(x + AROUND[i][1], z + AROUND[i][2])
		for j = #column, 1, -1 do
			if column[j].y >= low - 2 and column[j].y <= high + 2 then
				visit(self, column[j])
			end
		end
	end
end

---@param field Field
---@param place Place
local function recheck(field, place)
	if walk.can_stand(field.ground, place.x, place.y, place.z) then
		field:relink(place)
	else
		field:remove(place)
	end
end

---Takes in a change to some cells of a column. Distances are wrong until `settle`.
function Field:refresh(x, z, low, high)
	self:each_near(x, z, low, high, recheck)
end

---The distance that a place should have, going by its neighbours.
---@param place Place
---@return number
local function best_dist(place)
	local best, links = place.base or FAR, place.links
	for i = 1, #links do
		best = math.min(best, links[i].dist + 1)
	end
	return best
end

---Takes the distance from each place whose way to its root has been cut.
function Field:cast_off()
	local suspects, count = self.suspects, 0
	while suspects[1] do
		local place = table.remove(suspects)
		if place.dist < best_dist(place) then
			local links = place.links
			for i = 1, #links do
				if links[i].dist > place.dist then
					suspects[#suspects + 1] = links[i]
				end
			end
			place.dist, self.adrift[#self.adrift + 1], self.seeds[#self.seeds + 1] = FAR, place, place
		end
		count = count + 1
		if count % 64 == 0 then
			budget.pause()
		end
	end
end

---Spreads shorter distances from the seeds, finding new places on the way.
function Field:spread()
	local heap, seeds, count = labour.Heap.new(), self.seeds, 0
	while seeds[1] or heap.size > 0 do
		if seeds[1] then
			local seed = table.remove(seeds)
			local dist = best_dist(seed)
			if dist < seed.dist and not seed.gone then
				seed.dist = dist
				heap:push(seed, dist)
			end
		else
			local place, dist = heap:pop()
			if dist == place.dist then
				if place.base and place.base > dist then
					self:set_root(place, nil)
				end
				if place.region ~= math.floor(dist / REGION) then
					self:set_region(place, math.floor(dist / REGION))
				end
				if not place.linked then
					self:relink(place)
				end
				local links = place.links
				for i = 1, #links do
					if links[i].dist > dist + 1 then
						links[i].dist = dist + 1
						heap:push(links[i], dist + 1)
					end
				end
			end
		end
		count = count + 1
		if count % 16 == 0 then
			budget.pause()
		end
	end
end

---Roots a new region at a worker who is in none.
---@param workers WorkerRecord[]
---@return boolean found
function Field:anchor(workers)
	for _, record in ipairs(workers) do
		local pos = record.pos
		local place = self:at(pos)
		if (not place or place.dist == FAR) and walk.can_stand(self.ground, pos.x, pos.y, pos.z) then
			self.last_region = self.last_region + 1
			self:set_root(self:find_or_add(pos.x, pos.y, pos.z), self.last_region)
			return true
		end
	end
	return false
end

---Puts distances and regions right after `refresh`. Runs as a task.
---@param workers WorkerRecord[]
function Field:settle(workers)
	while self.suspects[1] or self.seeds[1] or self:anchor(workers) do
		self:cast_off()
		self:spread()
	end
	local adrift = self.adrift
	for i = #adrift, 1, -1 do
		if adrift[i].dist == FAR and not adrift[i].gone then
			self:remove(adrift[i])
		end
		adrift[i] = nil
		if i % 32 == 0 then
			budget.pause()
		end
	end
	-- Those that lost a link just now were adrift too.
	self.suspects = self.suspects[1] and {} or self.suspects
end
