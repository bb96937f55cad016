---Sums of what has happened lately, such as the time spent on each phase of the modpack's work.
---@class Stats
---@field current table<string, number>
---@field previous table<string, number>
---@field period integer The number of the period that `current` covers.
local Stats = {}
Stats.__index = Stats
fortress.Stats = Stats

-- A sum covers the period under way and the one before it.
local PERIOD_SECONDS = 30

---@return Stats
function Stats.new()
	return setmetatable({ current = {}, previous = {}, period = 0 }, Stats)
end

---@param now number In server seconds.
function Stats:advance(now)
	local period = math.floor(now / PERIOD_SECONDS)
	if period ~= self.period then
		if period == self.period + 1 then
			self.previous = self.current
		else
			self.previous = {}
		end
		self.current = {}
		self.period = period
	end
end

---@param name string
---@param amount number
function Stats:add(name, amount)
	self.current[name] = (self.current[name] or 0) + amount
end

---@param now number
---@return table<string, number> sums
---@return number seconds That they cover.
function Stats:read(now)
	self:advance(now)
	local sums = table.copy(self.previous)
	for name, amount in pairs(self.current) do
		sums[name] = (sums[name] or 0) + amount
	end
	return sums, math.max(1, now - math.max(0, self.period - 1) * PERIOD_SECONDS)
end
