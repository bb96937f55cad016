---The sign that a planning view draws beside a worker, which says what it is doing.

---@class Worker
local Worker = labour.Worker

---@alias Sign "idle"|"work"|"dig"|"build"|"haul"|"craft"|"farm"|"chop"|"eat"|"sleep"|"fight"|"guard"|"scout"|"stuck"

---The number of each sign on the wire.
---@type table<Sign, integer>
labour.SIGNS = {
	idle = 0,
	work = 1,
	dig = 2,
	build = 3,
	haul = 4,
	craft = 5,
	farm = 6,
	chop = 7,
	eat = 8,
	sleep = 9,
	fight = 10,
	guard = 11,
	scout = 12,
	stuck = 13,
}

local HAULS = { fetch = true, store = true, collect = true }
-- One who has just finished a task keeps its sign for this many labour seconds, so that signs do not blink.
local LINGER_SECONDS = 1.5

---@param task Task
---@return Sign? sign A worker who only steps aside has none.
function labour.sign_of(task)
	local work = task.job and task.job.work or task.section and task.section.work
	if task.sign then
		return task.sign
	elseif HAULS[task.kind] then
		return "haul"
	elseif work then
		return work.sign or "work"
	elseif task.duty then
		return "work"
	end
end

---@return Sign
function Worker:sign()
	local sign = self.task and labour.sign_of(self.task) or self.post and self.post_sign
	if sign then
		return sign
	elseif self.last_sign and (self.lease or self.clock - self.idle_since < LINGER_SECONDS) then
		return self.last_sign
	elseif self:is_cut_off() or (self.has_no_room and next(self.record.items)) then
		return "stuck"
	end
	return "idle"
end
