---Work tires workers, and sleep in a bed restores them.

local budget, grid, roster = fortress.budget, fortress.grid, fortress.roster

-- In labour seconds.
local WORKING_DAY, SLEEP_SECONDS = 1200, 45
---With no more vigour than this, a worker goes to bed.
rooms.TIRED = 0.2
local EXHAUSTED_PACE = 0.75
---The vigour that one sleep gives, by the bedroom's tier.
local REST, REST_OUTSIDE = { [0] = 0.4, 0.5, 0.65, 0.8 }, 0.3
-- Hit points that it gives, for each whole of vigour.
local HEALING = 20
local DUTY_RANK = 2

---The beds that a fortress knows of, by their feet.
rooms.beds = fortress.sightings("beds", rooms.is_bed, labour.reconsider)

---@type table<WorkerRecord, boolean> Those who are to sleep, tired or not.
local sent = setmetatable({}, { __mode = "k" })

---@param worker Worker
function rooms.send_to_bed(worker)
	if not (worker.errand and worker.errand.couch) then
		sent[worker.record], worker.restless = true, true
		worker.board:release(worker)
	end
end

---@param worker Worker
local function wake_up(worker)
	sent[worker.record] = nil
end

---@param node Node
---@param pos Pos
---@return Couch
local function couch_of(node, pos)
	local along = core.fourdir_to_dir(node.param2)
	return { pos = vector.offset(pos, along.x / 2, node.top, along.z / 2), yaw = core.dir_to_yaw(along * -1) }
end

---The free bed that rests a worker best, and of those the nearest.
---@param worker Worker
---@param here Place
---@return table? errand
local function find_bed(worker, here)
	local board, fort, taken, best = worker.board, worker.fort, {}, nil
	for _, other in ipairs(board.workers) do
		if other.errand and other.errand.couch then
			taken[grid.key_of(other.errand.pos)] = true
		end
	end
	for _, pos in ipairs({ unpack(rooms.beds(fort)) }) do
		local key = grid.key_of(pos)
		local stand, cost = labour.safety.approach(board, here, pos)
		if stand and not taken[key] and not board.field.ground.barriers[key] then
			local rest = REST[rooms.tier_at(fort, pos)] or REST_OUTSIDE
			if not best or rest > best.rest or (rest == best.rest and cost < best.cost) then
				best = { pos = pos, stand = stand, rest = rest, cost = cost }
			end
		end
		budget.pause()
	end
	return best
		and {
			activity = "Going to bed",
			pos = best.pos,
			stand = best.stand,
			duration = SLEEP_SECONDS,
			finish = wake_up,
			couch = couch_of(fort.knowledge:node(best.pos.x, best.pos.y, best.pos.z), best.pos),
			rest = best.rest,
		}
end

labour.register_duty(DUTY_RANK, function(worker, here)
	return (worker.record.vigour <= rooms.TIRED or sent[worker.record]) and find_bed(worker, here) or nil
end)

---@class Errand
---@field rest number? The vigour that a whole sleep gives.

---@param worker Worker
---@param errand Errand
---@param seconds number
local function sleep(worker, errand, seconds)
	local record, pos = worker.record, assert(errand.pos)
	if not rooms.is_bed(worker:sense(pos.x, pos.y, pos.z)) then
		return worker.board:release(worker)
	end
	local gain = errand.rest * seconds * worker.pace / SLEEP_SECONDS
	record.vigour = math.min(1, record.vigour + gain)
	record.health = math.min(roster.FULL_HEALTH, record.health + gain * HEALING)
	errand.activity = "Sleeping"
	roster.save(worker.fort, record)
end

labour.register_on("live", function(worker, seconds)
	local record, errand = worker.record, worker.errand
	if errand and errand.couch and errand.left then
		sleep(worker, errand, seconds)
	elseif errand then
		-- It is saved with the worker's next step.
		record.vigour = math.max(0, record.vigour - seconds / WORKING_DAY)
	end
	worker:set_drag("exhaustion", record.vigour > 0 and 1 or EXHAUSTED_PACE)
end)
