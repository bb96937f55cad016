---Work tires workers, and sleep in a bed restores them.

local S = fortress.S
local budget = fortress.budget

-- These are in labour seconds.
local WORKING_DAY, SLEEP_SECONDS = 1200, 45
---With no more vigour than this, a worker goes to bed.
rooms.TIRED = 0.2
local EXHAUSTED_PACE = 0.75
-- One sleep gives this much vigour, by the bedroom's tier.
local VIGOUR_BY_TIER = { [0] = 0.4, 0.5, 0.65, 0.8 }
local VIGOUR_OUTSIDE = 0.3
local HEALTH_PER_VIGOUR = 20
local DUTY_RANK = 2

---@class SleepTask: DutyTask
---@field vigour number What a whole sleep gives.

---@type table<WorkerRecord, boolean> These workers are to sleep, tired or not.
local sent_to_bed = setmetatable({}, { __mode = "k" })

---@param worker Worker
local function wake_up(worker)
	sent_to_bed[worker.record] = nil
end

---@param worker Worker
---@return SleepTask? task
---@return boolean is_asleep
local function sleep_task_of(worker)
	local task, has_arrived = worker:duty_task()
	if task and task.finish == wake_up then
		return task, has_arrived
	end
	return nil, false
end

---@param worker Worker
function rooms.send_to_bed(worker)
	if not sleep_task_of(worker) then
		sent_to_bed[worker.record] = true
		worker:interrupt()
	end
end

---A sleeper lies on the middle of the bed's top.
---@param fort Fortress
---@param foot Pos
---@return {pos: Pos, yaw: number}
local function lying_pose(fort, foot)
	local node = fort.knowledge:node(foot.x, foot.y, foot.z)
	local along = core.fourdir_to_dir(node.param2)
	return { pos = vector.offset(foot, along.x / 2, node.top, along.z / 2), yaw = core.dir_to_yaw(along * -1) }
end

---Chooses the free bed that rests a worker best, and of those the nearest. Others' own beds are left alone.
---@param worker Worker
---@param beds Pos[]
---@return SleepTask?
local function find_bed(worker, beds)
	local fort = worker.fort
	local best
	for _, pos in ipairs(beds) do
		local may_use = (rooms.owner_of(fort, pos) or worker.record) == worker.record
		if may_use and not labour.is_reserved(fort, pos) and not labour.is_barrier(fort, pos) then
			local stand, cost = worker:find_stand(pos)
			if stand then
				local vigour = VIGOUR_BY_TIER[rooms.tier_at(fort, pos)] or VIGOUR_OUTSIDE
				if not best or vigour > best.vigour or (vigour == best.vigour and cost < best.cost) then
					best = { pos = pos, stand = stand, vigour = vigour, cost = cost }
				end
			end
			budget.pause()
		end
	end
	if not best then
		return nil
	end
	return {
		activity = S("Going to bed"),
		pos = best.pos,
		stand = best.stand,
		reserve = true,
		duration = SLEEP_SECONDS,
		finish = wake_up,
		lie = lying_pose(fort, best.pos),
		vigour = best.vigour,
	}
end

labour.register_duty(DUTY_RANK, function(worker)
	if worker.record.vigour <= rooms.TIRED or sent_to_bed[worker.record] then
		return find_bed(worker, { rooms.bed_of(worker.fort, worker.record) })
			or find_bed(worker, rooms.beds(worker.fort))
	end
end, "sleep")

---@param worker Worker
---@param task SleepTask
---@param seconds number
local function sleep(worker, task, seconds)
	local pos = assert(task.pos)
	if not rooms.is_bed(worker:sense(pos.x, pos.y, pos.z)) then
		worker:interrupt()
		return
	end
	local gain = task.vigour * seconds * worker.pace / SLEEP_SECONDS
	worker:add_vigour(gain)
	worker:heal(gain * HEALTH_PER_VIGOUR)
	worker:set_activity(S("Sleeping"))
end

labour.register_on("live", function(worker, seconds)
	local task, is_asleep = sleep_task_of(worker)
	if task and is_asleep then
		sleep(worker, task, seconds)
	elseif worker:has_task() then
		worker:add_vigour(-seconds / WORKING_DAY)
	end
	worker:set_drag("exhaustion", worker.record.vigour > 0 and 1 or EXHAUSTED_PACE)
end)
