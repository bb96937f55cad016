---Counts of a section's unfinished jobs. They follow every change, so nothing has to go over the jobs to learn them.
---@class Tally
---@field left integer
---@field ordered integer Those that are not of the way in.
---@field workable integer Those that nothing rules out.
---@field ready integer Those that a worker could start on now, or is on.
---@field retries integer Of the ready ones, those that a worker has failed at before.
---@field unreachable integer
---@field unsafe integer
---@field unsupported integer Those that have nothing to be built against.
---@field risky integer Those that going ahead anyway would free.
---@field ready_by_level table<integer, integer>
---@field highest number? The level of the highest that is ready, unless it must be found again.
---@field timed table<Job, boolean> The unsafe and the refused, which can come free with no change near them.
---@field revision integer It rises with each change.
local Tally = {}
Tally.__index = Tally
labour.Tally = Tally

---@return Tally
function Tally.new()
	return setmetatable({
		left = 0,
		ordered = 0,
		workable = 0,
		ready = 0,
		retries = 0,
		unreachable = 0,
		unsafe = 0,
		unsupported = 0,
		risky = 0,
		ready_by_level = {},
		highest = -math.huge,
		timed = {},
		revision = 0,
	}, Tally)
end

---@param job Job
---@param change integer
function Tally:count_ready(job, change)
	self.ready = self.ready + change
	if job.failures > 0 then
		self.retries = self.retries + change
	end
	local y = job.pos.y
	local before = self.ready_by_level[y] or 0
	self.ready_by_level[y] = before + change
	if before == 0 or before + change == 0 then
		self.highest = nil
	end
end

---@param job Job
---@param wait Wait
---@param change integer
function Tally:count_waiting(job, wait, change)
	if wait.kind == "unreachable" then
		self.unreachable = self.unreachable + change
	elseif wait == labour.conditions.UNSUPPORTED then
		self.unsupported = self.unsupported + change
	elseif wait.kind == "unsafe" or wait.kind == "refused" then
		self.timed[job] = change > 0 or nil
		self.unsafe = self.unsafe + (wait.kind == "unsafe" and change or 0)
	end
	-- A way in goes round a hazard instead.
	if wait.risky and (not job.way or wait.kind == "unsafe") then
		self.risky = self.risky + change
	end
end

---@param job Job
---@param change integer It is 1 to count the job as it is now, and -1 to take it out before it changes.
function Tally:count(job, change)
	self.revision = self.revision + 1
	if job.done then
		return
	end
	self.left = self.left + change
	if not job.way then
		self.ordered = self.ordered + change
	end
	if not job:is_ruled_out() then
		self.workable = self.workable + change
	end
	local wait = job.wait
	if wait then
		self:count_waiting(job, wait, change)
	else
		self:count_ready(job, change)
	end
end

---@return number level It is minus infinity if no job is ready.
function Tally:highest_ready()
	local highest = self.highest
	if not highest then
		highest = -math.huge
		for y, count in pairs(self.ready_by_level) do
			if count > 0 then
				highest = math.max(highest, y)
			end
		end
		self.highest = highest
	end
	return highest
end
