---Something that a fortress has been asked to do. One that is saved for later is a project, one that waits for a
---manager is a proposal, and an active one is a plan.
---@class Order
---@field fort Fortress
---@field state "saved"|"proposed"|"active"
---@field number integer
---@field name string It may be empty.
---@field author string Who thought of it: a player, or a mod.
---@field by string The player as whom its work is done. A mod's proposal has none.
---@field pos Pos One of its cells.
---@field way_in boolean A project or a plan may get a way in.
---@field removed boolean? It is finished with, or has been cancelled.
---@field key string? Its key in the store.
---@field encoder (fun(): table)?
---
---A project has these.
---@field cell_runs CellRuns[]
---@field total integer How many cells they hold.
---
---A proposal has these.
---@field requests OrderRequest[]
---@field topic string? A fortress has one proposal for each.
---@field need string? Once a topic's proposal is answered, it is not made again for the same need.
---@field reason string?
---@field answered boolean? It is kept only so that it is not made again.
---@field preview Mark[]?
---
---A plan has these.
---@field kind string The id of its first tool.
---@field sections Section[]
---@field outline PlanOutline?
---@field cleared integer The jobs of its sections that have been finished and cleared away.
---@field priority integer The highest is worked first.
---@field paused boolean
---@field anyway boolean Hazards, and cutting off other work, do not stop it.
---@field halted string? Why its player's rights may not be used.
---@field missing table<string, integer> How many of each item it is short of.
---@field protection_retry {count: integer, due: number}? When one of its protected cells is next asked about.
---@field is_loading boolean? Its sections are still being put on the board.
---@field started boolean? A worker has been sent to it.
---@field stalled number? The server time since which no worker could get on with it.
---@field blocked boolean? That has lasted for long enough to tell its planners.
---@field may_resume boolean? It is blocked by something that may pass by itself.
---@field stage integer Its jobs of later stages are held back.
---@field stages Job[][] Its jobs by stage. Some that are done may be missing.
---@field is_unplanned boolean? Its access is still to be planned.
---@field unmarked_rooms RoomFloor[]? In a dry run, the rooms that it would mark.
---@field seeking boolean? That is under way.
---@field access_digest string? It stands for the access that was last planned.
---@field has_new_access boolean? That differed from the one before.
---@field counted_plans table<Order, boolean>? The earlier plans that it took for done.
---@field planned_for string? The situation in which planning again changed nothing.
---@field replans integer How often it has had new access since one of its own cells was done.
---@field vain_replans integer How often in a row planning again has changed nothing.
---@field next_replan number It is not planned again before this server time.
---@field setbacks Pos[] Where its access has failed.
---@field finished number? When it was found to have no jobs left.
local Order = {}
Order.__index = Order
labour.Order = Order

local S = fortress.S
local records, store = labour.records, fortress.store

Order.NORMAL_PRIORITY, Order.HIGHEST_PRIORITY = 3, records.HIGHEST_PRIORITY

local MANY_SECTIONS = 256

-- Orders are numbered apart in each state, by these counters.
local COUNTERS = { saved = "project:", proposed = "proposal:", active = "plan:" }

local SAVED_FIELDS = {
	saved = { "way_in", "cell_runs", "total", "pos" },
	proposed = { "requests", "topic", "need", "reason", "answered" },
	active = { "kind", "priority", "paused", "anyway", "cleared", "way_in", "is_unplanned", "replans" },
}

---Makes an order that is not yet saved or on the board.
---@param fort Fortress
---@param fields table Those that are saved. Without a number, it gets the next.
---@return Order
function Order.new(fort, fields)
	local order = setmetatable(fields, Order)
	order.fort = fort
	order.number = order.number or store.next_number(COUNTERS[order.state] .. fort.id)
	order.sections = {}
	order.missing = {}
	order.stage, order.stages = 0, {}
	order.setbacks, order.vain_replans, order.next_replan = {}, 0, 0
	return order
end

---@param priority any
---@return string? problem
function Order.check_priority(priority)
	local lowest, highest = records.LOWEST_PRIORITY, records.HIGHEST_PRIORITY
	if priority ~= nil and not fortress.grid.is_int(priority, lowest, highest) then
		return S("A priority is a whole number from @1 to @2", lowest, highest)
	end
end

---@return string
function Order:id()
	return records.ID_PREFIXES[self.state] .. self.number
end

---Whether workers are to leave a plan alone.
---@return boolean
function Order:is_stopped()
	return self.paused or self.halted ~= nil or self.removed == true or self.is_unplanned == true
end

---Whether a plan can be expected to get on with no help from a player.
---@return boolean
function Order:is_going_on()
	return not (self.paused or self.halted or self.removed or self.blocked or self.finished)
end

---Adds up one of the counts of a plan's tallies.
---@param name "left"|"ordered"|"workable"|"ready"|"retries"|"unreachable"|"risky"
---@return integer
function Order:count(name)
	local count = 0
	for _, section in ipairs(self.sections) do
		count = count + section.tally[name]
	end
	return count
end

---How many jobs a plan has, done or not.
---@return integer
function Order:count_jobs()
	local count = self.cleared
	for _, section in ipairs(self.sections) do
		count = count + #section.jobs
	end
	return count
end

---Has a plan count as going ahead, until it is next found to be stalled.
function Order:unblock()
	self.stalled = nil
	if self.blocked then
		self.blocked = nil
		self:touch_marks()
	end
end

---Call this when all of a plan's marks may look different.
function Order:touch_marks()
	local board = labour.board(self.fort)
	for _, section in ipairs(self.sections) do
		board:touch_marks(section.box.min, section.box.max)
	end
	board:changed()
end

---@return table
function Order:encode()
	local record = { state = self.state, number = self.number, name = self.name, author = self.author, by = self.by }
	for _, field in ipairs(SAVED_FIELDS[self.state]) do
		record[field] = self[field]
	end
	if self.state == "active" then
		record.sections = {}
		for i, section in ipairs(self.sections) do
			record.sections[i] = section:encode()
		end
	end
	return record
end

---@param order Order
---@param save fun(key: string, encode: fun(): table)
local function save_with(order, save)
	if order.removed then
		return
	end
	-- A plan is saved after each of its jobs, so these are made only once.
	order.key = order.key or records.key(order.fort.id, order)
	order.encoder = order.encoder or function()
		return order:encode()
	end
	save(order.key, order.encoder)
end

---Marks its record as changed.
function Order:save()
	save_with(self, store.save)
end

---The same, for jobs that are done. The map tells of those too, so a record that is slow to write can wait.
function Order:save_progress()
	save_with(self, #self.sections > MANY_SECTIONS and store.save_lazily or store.save)
end

---Deletes its record, for good.
function Order:delete()
	self.removed = true
	store.delete(records.key(self.fort.id, self))
end

---A fortress's saved orders, the oldest of each state first.
---@param fort Fortress
---@return Order[]
function Order.load_all(fort)
	local orders = {}
	for _, key in ipairs(store.keys(("order:%d:"):format(fort.id))) do
		local record = store.read(key, records.decode)
		if record then
			local sections = record.sections or {}
			local order = Order.new(fort, record)
			for _, section in ipairs(sections) do
				labour.Section.load(order, section)
			end
			labour.stages.reset(order)
			table.insert(orders, order)
		end
	end
	table.sort(orders, function(a, b)
		return a.number < b.number
	end)
	return orders
end
