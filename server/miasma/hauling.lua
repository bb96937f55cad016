---Refuse areas, and carrying what smells to them.

local S = fortress.S
local budget, zones = fortress.budget, labour.zones

miasma.REFUSE = "refuse"

-- Refuse in hand is dealt with before a guard takes its post, and more is fetched only by those who have none.
local DISPOSE_RANK, FETCH_RANK = 3, 5
local ACTIVITY = S("Hauling refuse")
local HANDLING_SECONDS = 1
-- A cell that has a heap already counts as this many steps farther away.
local HEAP_PENALTY = 512

zones.register({
	id = miasma.REFUSE,
	title = S("Refuse area"),
	family = "Zones",
	help = S("Mark two corners. Workers carry carcasses and rotting food here, and bury them."),
	noun = S("Refuse area"),
})
zones.show_as("refuse", miasma.REFUSE)

---@param worker Worker
---@param pos Pos
---@return number cost It is infinite if the worker cannot walk there.
local function burial_cost(worker, pos)
	local distance = worker:walk_distance(pos)
	if not distance then
		return math.huge
	elseif worker.fort.knowledge:node(pos.x, pos.y, pos.z).air then
		return distance
	end
	return distance + HEAP_PENALTY
end

---Finds the nearest cell of a refuse area that a worker can walk to, and if possible one that has no heap yet.
---@param worker Worker
---@return Pos? pos
---@return string? by The player who marked its area.
local function find_burial_cell(worker)
	local best, by
	local least = math.huge
	local pos = vector.zero()
	for _, zone in ipairs(zones.of(worker.fort, miasma.REFUSE)) do
		for z = zone.rect.z0, zone.rect.z1 do
			for x = zone.rect.x0, zone.rect.x1 do
				for y = zone.y - 1, zone.y + 1 do
					pos.x, pos.y, pos.z = x, y, z
					local cost = burial_cost(worker, pos)
					if cost < least then
						best = vector.copy(pos)
						by = zone.by
						least = cost
					end
				end
				budget.pause()
			end
		end
	end
	return best, by
end

---@param worker Worker
---@return string? item
local function carried_refuse(worker)
	for _, item in ipairs(miasma.SOURCE_NAMES) do
		if worker.record.items[item] then
			return item
		end
	end
end

---@class DisposeTask: DutyTask
---@field item string The refuse that the worker carries.
---@field leaves string The node that is left on the ground.

---@param worker Worker
---@param task DisposeTask
local function put_down(worker, task)
	if worker:take(task.item, 1) then
		miasma.leave(worker.fort, worker.record.pos, task.leaves, task.by)
	end
end

-- A worker buries the refuse that it carries. With nowhere to do so, it puts the refuse down where it stands.
labour.register_duty(DISPOSE_RANK, function(worker)
	local item = carried_refuse(worker)
	if not item then
		return nil
	end
	local burial_pos, by = find_burial_cell(worker)
	local pos = burial_pos or worker.record.pos
	return {
		activity = ACTIVITY,
		pos = pos,
		stand = pos,
		duration = HANDLING_SECONDS,
		finish = put_down,
		by = by,
		item = item,
		leaves = burial_pos and "miasma:heap" or item,
	}
end, "haul")

---@type table<Pos, number> Each source on protected land is next tried at this server time.
local retry_at = setmetatable({}, { __mode = "k" })

---@param worker Worker
---@param task DutyTask
local function pick_up(worker, task)
	local fort = worker.fort
	local pos = assert(task.pos)
	local name = worker:sense(pos.x, pos.y, pos.z).name
	if fortress.is_protected(pos, fortress.rights.actor(fort, task.by or fort.owner)) then
		retry_at[pos] = budget.now() + miasma.RETRY_SECONDS
	elseif miasma.SOURCES[name] and worker:give(name) then
		core.remove_node(pos)
		worker:sense(pos.x, pos.y, pos.z)
	end
end

---@param fort Fortress
---@param pos Pos
---@return boolean
local function needs_fetching(fort, pos)
	if labour.is_reserved(fort, pos) or labour.is_barrier(fort, pos) then
		return false
	end
	return budget.now() >= (retry_at[pos] or 0)
end

---@param worker Worker
---@param pos Pos
---@param stand Pos
---@return DutyTask? task Nil if the worker would have nowhere to bury it.
local function fetch_task(worker, pos, stand)
	local burial_pos, by = find_burial_cell(worker)
	if not burial_pos then
		return nil
	end
	return {
		activity = ACTIVITY,
		pos = pos,
		stand = stand,
		reserve = true,
		duration = HANDLING_SECONDS,
		finish = pick_up,
		by = by,
	}
end

labour.register_duty(FETCH_RANK, function(worker)
	local fort = worker.fort
	local sources = miasma.known(fort)
	if #sources == 0 or #zones.of(fort, miasma.REFUSE) == 0 or not labour.is_allowed(worker.record, "clean") then
		return nil
	end
	for _, pos in ipairs(sources) do
		if needs_fetching(fort, pos) then
			local stand = worker:find_stand(pos)
			if stand then
				return fetch_task(worker, pos, stand)
			end
			budget.pause()
		end
	end
end, "haul")
