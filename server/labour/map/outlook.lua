---Which places would be lost to workers if some cells were changed.
---
---The places that lose a link are searched from in turn until they all meet again, so the cost is that of
---the way round, or of the smaller part if there is none.
---@class Outlook
---@field region integer
---@field changes Change[]
---@field removed table<Place, boolean> Nobody could stand there any more.
---@field fresh Place[] Somebody could stand there for the first time.
---@field parts table<Place, Part> The places that were searched.
---@field kept Part? The part that workers keep to, if the change divides the region.
---@field open Part? The part that holds every place that was not searched.
local Outlook = {}
Outlook.__index = Outlook
labour.Outlook = Outlook

---A search from one place. Those that meet are one part, named by their leader.
---@class Part
---@field queue Place[]
---@field next integer
---@field leader Part
---@field size integer For a leader: places found.
---@field waiting integer For a leader: places found but not yet searched from.

local budget, grid, walk = fortress.budget, fortress.grid, labour.walk

---Workers are not to be shut in with fewer places than this, even together with their stock.
Outlook.ROOMY = 1024

local found = {}

---The links that each place near the changes would have.
---@param field Field
---@return table<Place, Place[]> links
---@return Place[] borders Those that would lose one.
function Outlook:relink(field)
	local near, links, borders, fresh = {}, {}, {}, {}
	local function gather(_, place)
		if not walk.can_stand(field.ground, place.x, place.y, place.z) then
			self.removed[place] = true
		elseif place.region == self.region and not links[place] then
			links[place], near[#near + 1] = {}, place
		end
	end
	for _, change in ipairs(self.changes) do
		field:each_near(change.x, change.z, change.y, change.y, gather)
	end
	for _, place in ipairs(near) do
		local list, kept = links[place], 0
		for i = 1, walk.moves(field.ground, place.x, place.y, place.z, found), 3 do
			local key = grid.key(found[i], found[i + 1], found[i + 2])
			local other = field:get(found[i], found[i + 1], found[i + 2]) or fresh[key]
			if not other then
				other = labour.Field.new_place(found[i], found[i + 1], found[i + 2], self.region)
				other.dist, fresh[key], self.fresh[#self.fresh + 1] = place.dist + 1, other, other
			end
			if fresh[key] then
				table.insert(other.links, place)
			end
			list[#list + 1] = other.region == self.region and other or nil
			kept = kept + (table.indexof(place.links, other) > 0 and 1 or 0)
		end
		borders[#borders + 1] = kept < #place.links and place or nil
	end
	return links, borders
end

---Searches on from one place.
---@param searches Part[]
---@param search Part
---@param links table<Place, Place[]>
---@return integer ended Parts that are no longer spreading, having met another or run out.
function Outlook:advance(searches, search, links)
	local place, part, parts, ended = search.queue[search.next], search.leader, self.parts, 0
	if not place then
		return 0
	end
	local list = links[place] or place.links
	for i = 1, #list do
		local other = parts[list[i]]
		if not other then
			parts[list[i]], search.queue[#search.queue + 1] = search, list[i]
			part.size, part.waiting = part.size + 1, part.waiting + 1
		elseif other.leader ~= part then
			local met = other.leader
			part.size, part.waiting, ended = part.size + met.size, part.waiting + met.waiting, ended + 1
			for _, member in ipairs(searches) do
				member.leader = member.leader == met and part or member.leader
			end
		end
	end
	search.next, part.waiting = search.next + 1, part.waiting - 1
	return part.waiting == 0 and ended + 1 or ended
end

---@param links table<Place, Place[]>
---@param borders Place[]
---@param find_anchor fun(): Place?
function Outlook:divide(links, borders, find_anchor)
	local searches, spreading, turn = {}, #borders, 0
	for i, place in ipairs(borders) do
		searches[i] = { queue = { place }, next = 1, size = 1, waiting = 1 }
		searches[i].leader, self.parts[place] = searches[i], searches[i]
	end
	local function advance()
		turn = turn + 1
		spreading = spreading - self:advance(searches, searches[turn % #searches + 1], links)
		if turn % 128 == 0 then
			budget.pause()
		end
	end
	while spreading > 1 do
		advance()
	end
	local largest
	for _, search in ipairs(searches) do
		local part = search.leader
		if part.waiting > 0 then
			self.open = part
		elseif not largest or part.size > largest.size then
			largest = part
		end
	end
	if not largest then
		return
	end
	local open = self.open
	while open and open.waiting > 0 and open.size <= largest.size do
		advance()
	end
	local anchor = find_anchor()
	local anchored = anchor and self.parts[anchor] and self.parts[anchor].leader
	self.kept = anchored and anchored.size >= Outlook.ROOMY and anchored
		or open and open.size > largest.size and open
		or largest
end

---Runs as a task, on a settled field.
---@param field Field
---@param region integer
---@param changes Change[]
---@param find_anchor fun(): Place? If the region is divided, workers keep to this place's part when it is roomy.
---@return Outlook
function Outlook.new(field, region, changes, find_anchor)
	local outlook = setmetatable({ region = region, changes = changes, removed = {}, fresh = {}, parts = {} }, Outlook)
	local only = not changes[2] and changes[1]
	-- Opening a cell that nobody can stand on or in takes nothing away.
	if
		not changes[1] or (only and only.node.air and not field:at(only) and not field:at(vector.offset(only, 0, 1, 0)))
	then
		return outlook
	end
	local links, borders
	field.ground:suppose(changes, function()
		links, borders = outlook:relink(field)
	end)
	outlook:divide(links, borders, find_anchor)
	outlook.parts = outlook.kept and outlook.parts or {}
	return outlook
end

---@param place Place
---@return boolean
function Outlook:loses(place)
	if self.removed[place] then
		return true
	elseif not self.kept or place.region ~= self.region then
		return false
	end
	local search = self.parts[place]
	return (search and search.leader or self.open) ~= self.kept
end
