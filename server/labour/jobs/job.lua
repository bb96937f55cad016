---The work that a plan has for one cell. The Lua API calls it a cell.
---@class Job
---@field pos Pos
---@field key number
---@field plan Order
---@field section Section
---@field work Work
---@field work_name string
---@field item string? Its material.
---@field wanted Node? The node that is to stand there, if the planner chose one.
---@field facing integer
---@field way boolean It is part of the way in, not of what was ordered.
---@field stage integer It waits until its plan has come to this stage.
---@field done number|false When it was found to be done.
---@field wait Wait|false Why nobody can start on it.
---@field failures integer How often a worker has come and had to give up.
---@field last_failure string? Why the last one did.
---@field node Node What is known to be there.
---@field exposed boolean It is to be done, and has an open side.
---@field stand NavNode|false The best place to work on it from.
---@field close boolean From there a worker could walk on into it.
---@field slot integer Its place among its section's open jobs, or 0.
---@field stale boolean It is waiting to be surveyed.
---@field tried integer The last search for work that tried it.
---@field refills integer How often ground has fallen back into it.
---@field removed boolean It is no longer on the board.
---@field dependents table<Job, boolean>? The jobs that wait for it.
---@field lessee Worker? The worker who is fetching its inputs or going through its steps.
---@field built_over boolean? A later plan has built there.
---@field mark Mark?
---@field logs Pos[]? What is left of the tree that stands on it.
local Job = {}
Job.__index = Job
labour.Job = Job

local S = fortress.S

---@alias WaitKind
---| "ruled out" What the fortress knows of the place forbids it.
---| "refused" A worker has tried, and was stopped.
---| "dependency" Another job comes first.
---| "unreachable" It has no stand.
---| "unsafe" It would strand someone, or cut something off.
---| "supplies" Nobody can get its tool or its inputs.

---@class Wait
---@field kind WaitKind
---@field reason string
---@field risky boolean? Going ahead anyway would end it.
---@field job Job? The job that it waits for, or that it would cut off.
---@field has_count boolean? The reason has a number of its own.
---@field is_coming boolean? The supplier is making what it waits for.
---@field version integer? For "unsafe", the board's version when it was found.
---@field time number? For "unsafe", the labour time then.
---@field node Node? For "refused", it is forgotten when the cell no longer holds this.
---@field expires number? For "refused", when a worker may try again.
---@field lasts (fun(): boolean)? For "refused", it ends when this says so.
---@field protected_pos Pos? For "refused", the position that is protected against the plan's player.

---@type Wait
Job.UNREACHABLE = { kind = "unreachable", reason = S("No way to reach it") }
---@type Wait
Job.HELD_BACK = { kind = "dependency", reason = S("Waiting for other work") }

---@param section Section
---@param pos Pos
---@param way boolean
---@param done number|false
---@param stage integer
---@return Job
function Job.new(section, pos, way, done, stage)
	return setmetatable({
		pos = pos,
		key = fortress.grid.key_of(pos),
		plan = section.plan,
		section = section,
		work = way and labour.works.dig or section.work,
		work_name = way and "dig" or section.work_name,
		item = section.item,
		wanted = section.wanted,
		facing = section.facing,
		way = way,
		stage = stage,
		done = done,
		wait = not done and Job.UNREACHABLE,
		failures = 0,
		node = fortress.nodes.UNKNOWN,
		exposed = false,
		stand = false,
		close = false,
		slot = 0,
		stale = false,
		tried = 0,
		refills = 0,
		removed = false,
	}, Job)
end

---Whether a planner asked for it, as for no way in and no scaffolding.
---@return boolean
function Job:is_ordered()
	return not self.way and not self.work.is_access
end

---@return boolean
function Job:is_held_back()
	return self.stage > self.plan.stage or self.plan.is_loading == true
end

---@param kind WaitKind
---@return boolean
function Job:waits_for(kind)
	return self.wait and self.wait.kind == kind
end

---Whether it cannot be done as things are, even once workers have got to it.
---@return boolean
function Job:is_ruled_out()
	local wait = self.wait
	return wait and (wait.kind == "ruled out" or wait.kind == "refused")
end

---Why an unfinished job is not being done. While a worker tries it again, this is what stopped the last one.
---@return string?
function Job:reason()
	if self.wait then
		return self.wait.reason
	elseif self.failures > 0 then
		return self.last_failure
	end
end

---Whether a worker can get to it, and nothing rules it out.
---@return boolean
function Job:is_open()
	return self.slot > 0
end

---A floor lies a level under its mark.
---@return integer
function Job:marked_level()
	if self.work.raised then
		return self.pos.y + 1
	end
	return self.pos.y
end
