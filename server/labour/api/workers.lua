---The public API for listing workers, asking what they do, and acting on them. See docs/lua-api.md.

local roster = fortress.roster

---@class Worker
local Worker = labour.Worker

-- A punch is animated for this many server seconds.
local SWING_SECONDS = 0.4

---@param value any
---@return boolean
local function is_finite(value)
	return type(value) == "number" and math.abs(value) < math.huge
end

---The list is empty while the fortress is dormant, and a worker leaves it on dying.
---@param fort Fortress
---@return Worker[]
function labour.live_workers(fort)
	return labour.board(fort).workers
end

---@return boolean
function Worker:has_task()
	return self.task ~= nil
end

---@return boolean
function Worker:is_cut_off()
	local region = self:region()
	return (region or 0) ~= 0
end

---Ends the worker's task, if it has one, and has it look for another at once.
function Worker:interrupt()
	self.board:interrupt(self)
end

---@param damage number
---@param cause string
function Worker:hurt(damage, cause)
	assert(is_finite(damage) and type(cause) == "string", "a wound needs a number and a cause")
	labour.health.hurt(self, damage, cause)
end

---@param points number
function Worker:heal(points)
	assert(is_finite(points) and points >= 0, "healing needs a number that is not negative")
	if not self.gone then
		self.record.health = math.min(roster.FULL_HEALTH, self.record.health + points)
		roster.save(self.fort, self.record)
	end
end

---@param amount number
function Worker:add_vigour(amount)
	assert(is_finite(amount), "vigour needs a number")
	self.record.vigour = math.max(0, math.min(1, self.record.vigour + amount))
	-- Every busy worker loses vigour all the time, so a loss is saved only with its next step.
	if amount > 0 then
		roster.save(self.fort, self.record)
	end
end

---@param item table|string An ItemStack or an item string.
---@return boolean given
function Worker:give(item)
	local stack = ItemStack(item)
	if self.gone or not roster.can_carry(self.record, stack:to_string()) then
		return false
	end
	roster.give(self.record, stack)
	fortress.recovery.save_load(self.fort, self.record)
	return true
end

---@param item string A key of `record.items`.
---@param count integer
---@return boolean taken
function Worker:take(item, count)
	assert(fortress.grid.is_int(count, 1, 2 ^ 31), "a count is a whole number above 0")
	if self.gone or (self.record.items[item] or 0) < count then
		return false
	end
	roster.take(self.record, item, count)
	fortress.recovery.save_load(self.fort, self.record)
	return true
end

---@param object table
---@param tool_capabilities table
---@return boolean punched False while the worker has no entity to punch with.
function Worker:punch(object, tool_capabilities)
	local body = self.body.object
	if not body or not body:is_valid() or not object:is_valid() then
		return false
	end
	self.swing_until = fortress.budget.now() + SWING_SECONDS
	self:face(fortress.grid.feet(object:get_pos()))
	local interval = tool_capabilities.full_punch_interval
	fortress.try(object.punch, object, body, interval, tool_capabilities, core.yaw_to_dir(self.yaw))
	return true
end
