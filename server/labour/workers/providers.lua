---Finds an idle worker its next task, by asking each provider in turn. Runs in the scheduler's coroutine.
local providers = {}
labour.providers = providers

local S = fortress.S
local grid = fortress.grid
local assignment, supply = labour.assignment, labour.supply
local send = assignment.send

-- A worker takes its surplus back once it has this many items.
local FULL_LOAD = 64
-- It waits this many labour seconds for more work before it takes all of its load back.
local LINGER_SECONDS = 3
-- It breaks off other work to bring back what builders wait for no more often than this, in labour seconds.
local RETURN_INTERVAL = 30
-- A duty that takes this many labour seconds would keep a load from others for too long.
local LONG_DUTY = 10
-- This many nodes are tried for somewhere to stand aside.
local ASIDE_LIMIT = 4000

---A provider returns "taken" if it has dealt with the worker, "later" if it may yet do so with nothing changed, or
---nothing.
---@alias Provider fun(worker: Worker, here: NavNode): "taken"|"later"|nil

---@param worker Worker
---@param here NavNode
---@param task Task?
---@return "taken"|"later"|nil
local function offer(worker, here, task)
	if task then
		return send(worker, here, task) and "taken" or "later"
	end
end

---@param worker Worker
---@param here NavNode
---@param surplus table<string, integer>? Without this, it stores all that it carries.
---@return "taken"|"later"|nil
local function store(worker, here, surplus)
	local task = supply.store_task(worker, here, surplus)
	worker.has_no_room = not task
	return offer(worker, here, task)
end

---@type Provider
local function do_duty(worker, here)
	local task, post, sign = labour.duties.find(worker, here)
	if not task and not post then
		return nil
	end
	worker.board:end_lease(worker)
	local is_long = not task or (task.duty and (task.duty.duration or 0) >= LONG_DUTY)
	if is_long and supply.holds_wanted(worker) and store(worker, here) == "taken" then
		return "taken"
	elseif task then
		send(worker, here, task)
		worker.wants_task = not worker.task
	end
	worker.post, worker.post_sign, worker.stroll = post, sign, nil
	return "taken"
end

---@type Provider
local function continue_lease(worker, here)
	if worker.lease and assignment.continue_lease(worker, here) then
		return "taken"
	elseif worker.lease then
		return "later"
	end
end

---@type Provider
local function store_full_load(worker, here)
	local carried = 0
	for _, count in pairs(worker.record.items) do
		carried = carried + count
	end
	if carried < FULL_LOAD or worker.lease then
		return nil
	end
	local surplus, total = supply.surplus(worker.board, worker.record)
	if total >= FULL_LOAD then
		return store(worker, here, surplus)
	end
end

---@type Provider
local function return_wanted(worker, here)
	local clock = worker.board.clock
	if worker.lease or clock < worker.next_return or not supply.holds_wanted(worker, worker.last_section) then
		return nil
	end
	worker.next_return = clock + RETURN_INTERVAL
	return store(worker, here)
end

---@type Provider
local function collect_litter(worker, here)
	if worker.lease or not labour.is_allowed(worker.record, "clean") then
		return nil
	end
	for _, pos in ipairs(worker.fort.litter) do
		local stand = not labour.is_reserved(worker.fort, pos) and labour.safety.approach(worker.board, here, pos)
		if stand then
			return offer(worker, here, { kind = "collect", pos = pos, stand = stand, is_exclusive = true })
		end
	end
end

---@type Provider
local function take_job(worker, here)
	if worker.lease then
		return nil
	end
	local is_taken, is_cut_short = assignment.find_job(worker, here)
	if is_taken and worker.lease then
		return continue_lease(worker, here) or "later"
	elseif is_taken then
		return "taken"
	elseif is_cut_short then
		return "later"
	end
end

---Materials go back too, or one who cannot use them would keep them from those who can.
---@type Provider
local function store_leftovers(worker, here)
	if worker.lease or not next(worker.record.items) then
		return nil
	elseif worker.board.clock - worker.idle_since < LINGER_SECONDS then
		return "later"
	end
	return store(worker, here)
end

---A test for nodes where a worker could stay: not ground that is about to go, or that someone else has.
---@param worker Worker
---@return fun(node: NavNode): boolean
function providers.may_stay(worker)
	local board, taken = worker.board, {}
	for _, other in ipairs(board.workers) do
		if other ~= worker then
			taken[grid.key_of(other:destination())] = true
		end
	end
	return function(node)
		local map = board.graph.map
		local feet, floor = map:node(node.x, node.y, node.z), map:node(node.x, node.y - 1, node.z)
		local is_awkward = feet.door or feet.climb or fortress.game.is_chest(floor.name)
		return not (taken[node.key] or is_awkward or board:is_doomed(node))
	end
end

---@type Provider
local function step_aside(worker, here)
	if worker.stroll then
		return nil
	end
	local path = labour.pathfinding.to_nearest(here, ASIDE_LIMIT, providers.may_stay(worker))
	if path and path[2] then
		return offer(worker, here, { kind = "move", path = path, stand = path[#path] })
	end
end

---@type Provider[]
local PROVIDERS = {
	do_duty,
	continue_lease,
	store_full_load,
	return_wanted,
	collect_litter,
	take_job,
	store_leftovers,
	step_aside,
}

---Deals with a worker who stands at none of the graph's nodes.
---@param worker Worker
---@return boolean is_settled
local function get_out(worker)
	local graph, pos = assert(worker.board.graph), worker.record.pos
	for y = pos.y - 1, pos.y + 1 do
		if graph.map.barriers[grid.key(pos.x, y, pos.z)] then
			local path = labour.barriers.way_out(graph, pos)
			if not path then
				return true
			end
			local activity = S("Leaving a forbidden place")
			return send(
				worker,
				path[1],
				{ kind = "move", path = path, stand = path[#path], trespasses = true, activity = activity }
			)
		end
	end
	-- It has fallen or swum here, and the next census gives it a region.
	worker.board.census_due = 0
	return false
end

---@param worker Worker It is idle, and stands on firm ground.
---@return boolean is_settled Otherwise it is worth asking again even though nothing changes.
function providers.dispatch(worker)
	local here = worker.board.graph:at(worker.record.pos)
	worker.post, worker.need = nil, nil
	if not here or not here.region then
		worker.board:end_lease(worker)
		return get_out(worker)
	end
	local is_settled = true
	for i = 1, #PROVIDERS do
		local answer = PROVIDERS[i](worker, here)
		if answer == "taken" then
			return true
		elseif not here.region or worker.gone then
			return false
		elseif answer == "later" then
			is_settled = false
		end
	end
	return is_settled
end
