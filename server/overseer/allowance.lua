---How often one player may do each kind of thing.
---@class Allowance
---@field kinds table<string, {left: number, time: number}>
local Allowance = {}
Allowance.__index = Allowance
overseer.Allowance = Allowance

---For each kind, how many at once and how many a second.
local RATES = {
	message = { 120, 60 },
	request = { 30, 5 },
	refusal = { 30, 5 },
	listing = { 30, 10 },
	layer = { 5, 10 },
	form = { 20, 8 },
}

---@return Allowance
function Allowance.new()
	return setmetatable({ kinds = {} }, Allowance)
end

---Uses up one of a kind, if any is left.
---@param kind string
---@param now number
---@return boolean
function Allowance:spend(kind, now)
	local burst, rate = RATES[kind][1], RATES[kind][2]
	local old = self.kinds[kind] or { left = burst, time = now }
	local left = math.min(burst, old.left + (now - old.time) * rate)
	self.kinds[kind] = { left = left >= 1 and left - 1 or left, time = now }
	return left >= 1
end
