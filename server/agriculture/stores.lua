---What the stock holds that fields and woods care about, as it was at the start of a round.
---@class Stores
---@field totals table<string, integer> All that is in chests or carried.
---@field at_hand table<string, boolean> What is in a chest that workers can reach, or is carried by a crew.
---@field seeds string[] Those at hand. Those of what the fortress lacks come first, and then that of the scarcest crop.
---@field sapling string? The most plentiful at hand.
---@field hoe string? One that is at hand.
---@field logs integer
---@field saplings integer
local Stores = {}
Stores.__index = Stores
agriculture.Stores = Stores

local industry = rawget(_G, "industry")

---With this many of a crop, a seed or logs in the stock, no more are gathered.
agriculture.PLENTY = 128

---@param item string
---@return boolean
local function is_hoe(item)
	return core.get_item_group(item, "hoe") > 0
end

---Whether a plan or an order cannot be made for want of what a seed is grown for.
---@param fort Fortress
---@param seed string
---@return boolean
local function is_lacking(fort, seed)
	local produce = assert(fortress.game.sowing(seed)).produce
	return industry ~= nil and industry.schedule.of(fort).chain.missing[produce] ~= nil
end

---@param worker Worker
---@return string? hoe Its item string, which holds its wear.
function agriculture.carried_hoe(worker)
	for item in pairs(worker.record.items) do
		if is_hoe(ItemStack(item):get_name()) then
			return item
		end
	end
end

---@param fort Fortress
---@param crew Worker[]
---@return table<string, boolean>
local function list_at_hand(fort, crew)
	local items = {}
	for _, chest in ipairs(fort.chests) do
		if labour.is_reachable(fort, chest.pos) then
			for item in pairs(chest.counts) do
				items[item] = true
			end
		end
	end
	for _, worker in ipairs(crew) do
		for item in pairs(worker.record.items) do
			items[ItemStack(item):get_name()] = true
		end
	end
	return items
end

---@param fort Fortress
---@param crew Worker[] Those who work on any of its fields and woods.
---@return Stores
function Stores.count(fort, crew)
	local self = { totals = fortress.stock.totals(fort), at_hand = list_at_hand(fort, crew), seeds = {} }
	setmetatable(self, Stores)
	self.logs, self.saplings = 0, 0
	for item, count in pairs(self.totals) do
		if core.get_item_group(item, "tree") > 0 then
			self.logs = self.logs + count
		elseif fortress.game.sapling_light(item) then
			self.saplings = self.saplings + count
		end
	end
	for item in pairs(self.at_hand) do
		if is_hoe(item) then
			self.hoe = item
		elseif fortress.game.sowing(item) then
			table.insert(self.seeds, item)
		elseif fortress.game.sapling_light(item) and self:total(item) > self:total(self.sapling) then
			self.sapling = item
		end
	end
	table.sort(self.seeds, function(a, b)
		if is_lacking(fort, a) ~= is_lacking(fort, b) then
			return is_lacking(fort, a)
		elseif self:produce(a) ~= self:produce(b) then
			return self:produce(a) < self:produce(b)
		end
		return self:total(a) > self:total(b)
	end)
	return self
end

---@param item string?
---@return integer
function Stores:total(item)
	return self.totals[item] or 0
end

---How much there is of what a seed is grown for.
---@param seed string
---@return integer
function Stores:produce(seed)
	return self:total(assert(fortress.game.sowing(seed)).produce)
end
