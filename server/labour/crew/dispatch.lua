---Finds an idle worker its next errand. Runs as part of the foreman's task.

local budget, grid = fortress.budget, fortress.grid
local reach, route, safety, supply = labour.reach, labour.route, labour.safety, labour.supply

-- Cells tried for one worker before the others get their turn.
local TRIES = 6
-- These are in steps. Digging goes from the top down and building from the bottom up.
local PRIORITY_WORTH, LEVEL_WORTH = 10000, 2
-- A job is taken over only from someone at least this much farther from it.
local TAKEOVER_MARGIN = 4
-- From farther than this, a worker joins a plan only if it has this many doable cells for each who is on it.
local NEARBY, CELLS_EACH = 8, 2
-- Labour seconds that a worker waits for more work before it takes its load back.
local LINGER = 3
local ASIDE_PLACES = 4000

local last_round = 0

---Something that comes before plans. It gives an errand without its path, or what to call a worker who is to stay
---where it is, or nothing. An errand with no stand is passed over unless its `pos` can be reached. Runs as a task.
---@alias Duty fun(worker: Worker, here: Place): table|string|nil

---@type {rank: number, find: Duty}[]
local duties = {}

---@param rank number The lowest is asked first.
---@param find Duty
function labour.add_duty(rank, find)
	duties[#duties + 1] = { rank = rank, find = find }
	table.sort(duties, function(a, b)
		return a.rank < b.rank
	end)
end

---Has a fortress's idle workers ask their duties again. They do so only when something has changed.
---@param fort Fortress
function labour.reconsider(fort)
	labour.board(fort):changed()
end

---Whether the holder of a cell or a stand would give way to someone `distance` steps from it.
---@param holder Worker?
---@param distance number
---@return boolean
local function gives_way(holder, distance)
	return not holder or #holder.errand.path - holder.step > 2 * distance + TAKEOVER_MARGIN
end

---@param board Board
---@param open Cell[]
---@param here Place
---@param round integer
---@param hopeless table<Plan, table<Node, boolean>> What it could not be equipped for.
---@return Cell?
local function pick_among(board, open, here, round, hopeless)
	local best, least, dig = nil, math.huge, labour.works.dig
	for i = 1, #open do
		if i % 64 == 0 then
			budget.pause()
		end
		-- A plan may have been cancelled in a pause.
		local cell = open[i]
		if not cell then
			break
		end
		local plan, stand = cell.plan, cell.stand --[[@as Place]]
		local distance = route.estimate(here, stand)
		local score = distance
			- plan.priority * PRIORITY_WORTH
			+ cell.pos.y * (cell.work == dig and -1 or 1) * LEVEL_WORTH
		if
			score < least
			and stand.region == here.region
			and cell.tried ~= round
			and not (plan.paused or cell.waits or safety.is_held(cell))
			and not (hopeless[plan] and hopeless[plan][cell.node])
			and (distance <= NEARBY or plan.crew * CELLS_EACH < math.max(1, plan.tally.doable))
			and gives_way(board.claims[cell.key], distance)
			and not labour.sequence.is_early(board, cell)
		then
			best, least = cell, score
		end
	end
	return best
end

---The cell that a worker should try next. One at hand saves going through them all.
---@param board Board
---@param here Place
---@param round integer
---@param hopeless table<Plan, table<Node, boolean>>
---@return Cell?
local function pick(board, here, round, hopeless)
	local near = pick_among(board, board:list_open_near(here, {}), here, round, hopeless)
	local is_good = near ~= nil and near.pos.y >= here.y - 1
	for _, plan in ipairs(board.plans) do
		if near and plan.priority > near.plan.priority and not (plan.paused or plan.stuck or plan.finished) then
			is_good = false
		end
	end
	return is_good and near or pick_among(board, board.open, here, round, hopeless)
end

---Where a worker should stand for a cell.
---@param board Board
---@param here Place
---@param cell Cell
---@param outlook Outlook?
---@return Place?
local function choose_stand(board, here, cell, outlook)
	return (
		reach.best(assert(board.field), cell.pos, cell.work.from_within, function(place)
			local distance = place.region == here.region and route.estimate(here, place)
			local is_free = distance and gives_way(board.stands[place], distance)
			local lasts = is_free and not (outlook and (outlook:loses(place) or safety.is_doomed(board, place)))
			return lasts and distance / 2 or nil
		end)
	)
end

---Whether doing a cell would take the stand of someone who is at work already.
---@param board Board
---@param cell Cell
---@param outlook Outlook
---@return boolean
local function disturbs(board, cell, outlook)
	for place in pairs(outlook.kept and board.stands or outlook.removed) do
		local worker = board.stands[place]
		if worker and worker ~= board.claims[cell.key] and outlook:loses(place) then
			return true
		end
	end
	return false
end

---Sends a worker, unless things have changed while its path was found.
---@param worker Worker
---@param here Place
---@param errand table An errand without its path, or with one that ends at its stand.
---@return boolean sent
local function send(worker, here, errand)
	local cell, plan = errand.cell, errand.plan
	errand.path = errand.path or route.between(here, errand.stand)
	local is_off = (plan and (plan.removed or plan.paused)) or (cell and cell.slot == 0)
	if is_off or worker.gone or worker.move or grid.key_of(worker.record.pos) ~= here.key then
		return false
	end
	worker.board:assign(worker, errand)
	return true
end

---@param worker Worker
---@param here Place
---@param cell Cell
---@param want Want|true
---@return boolean sent
local function try_cell(worker, here, cell, want)
	local board = worker.board
	-- Assessing is the dear part, so it waits until there is somewhere to stand.
	local outlook = (not board.stands[cell.stand] or choose_stand(board, here, cell))
		and safety.assess(board, cell, cell.pos, here.region)
	if not outlook then
		return false
	elseif want ~= true then
		local chest, stand = supply.nearest_chest(board, here, function(chest)
			return chest.counts[want.item]
		end)
		local errand = { kind = "fetch", plan = cell.plan, want = want, chest = chest, stand = stand }
		errand.pos = chest and chest.pos
		return chest ~= nil and send(worker, here, errand)
	end
	local stand = not disturbs(board, cell, outlook) and choose_stand(board, here, cell, outlook)
	local errand = { kind = "work", plan = cell.plan, cell = cell, pos = cell.pos, outlook = outlook, stand = stand }
	return stand and send(worker, here, errand) or false
end

---@param worker Worker
---@param here Place
---@return boolean sent
---@return boolean? cut_short There may be work that it did not get to try.
local function find_work(worker, here)
	local board, hopeless, wants = worker.board, {}, {}
	last_round = last_round + 1
	local round = last_round
	for _ = 1, TRIES do
		labour.survey.catch_up(board, false)
		local cell = here.region and pick(board, here, round, hopeless)
		if not cell then
			return false
		end
		cell.tried = round
		wants[cell.plan] = wants[cell.plan] or {}
		local want = wants[cell.plan][cell.node] or supply.want(board, worker, here, cell)
		wants[cell.plan][cell.node] = want
		if not want then
			hopeless[cell.plan] = hopeless[cell.plan] or {}
			hopeless[cell.plan][cell.node] = true
			worker.need = worker.need or supply.idle_reason(worker, cell)
		elseif try_cell(worker, here, cell, want) then
			return true
		end
		budget.pause()
	end
	return false, true
end

---@param worker Worker
---@param here Place
---@param items table<string, integer> Its surplus, or all that it carries.
---@return boolean sent
local function haul(worker, here, items)
	local chest, stand = supply.nearest_chest(worker.board, here, function(chest)
		return supply.has_room(chest, items)
	end)
	worker.has_nowhere = not chest
	if not chest then
		return false
	end
	local unloads = items == worker.record.items
	return send(worker, here, { kind = "store", chest = chest, pos = chest.pos, stand = stand, unloads = unloads })
end

---@param worker Worker
---@param here Place
---@return boolean sent
local function collect(worker, here)
	local board = worker.board
	for _, pos in ipairs(board.fort.litter) do
		local is_taken = false
		for _, other in ipairs(board.workers) do
			is_taken = is_taken or (other.errand ~= nil and other.errand.pos == pos)
		end
		local stand = not is_taken and safety.approach(board, here, pos)
		if stand then
			return send(worker, here, { kind = "collect", pos = pos, stand = stand })
		end
	end
	return false
end

---A test for places where a worker could stay: not ground that is about to go, or that someone else has.
---@param worker Worker
---@return fun(place: Place): boolean
function labour.may_stay(worker)
	local board, taken = worker.board, {}
	for _, other in ipairs(board.workers) do
		if other ~= worker then
			taken[other.errand and other.errand.stand.key or grid.key_of(other.record.pos)] = true
		end
	end
	return function(place)
		local ground = board.field.ground
		local feet, floor = ground:node(place.x, place.y, place.z), ground:node(place.x, place.y - 1, place.z)
		local is_awkward = feet.door or feet.climb or fortress.game.is_chest(floor.name)
		return not (taken[place.key] or is_awkward or safety.is_doomed(board, place))
	end
end

---@param worker Worker
---@param here Place
---@return boolean sent
local function step_aside(worker, here)
	local path = route.to_nearest(here, ASIDE_PLACES, labour.may_stay(worker))
	return path ~= nil and path[2] ~= nil and send(worker, here, { kind = "move", path = path, stand = path[#path] })
end

---@param worker Worker It stands at none of the field's places.
---@return boolean settled
local function get_out(worker)
	local field, pos = assert(worker.board.field), worker.record.pos
	local barriers = field.ground.barriers
	for y = pos.y - 1, pos.y + 1 do
		if barriers[grid.key(pos.x, y, pos.z)] then
			local path = labour.barriers.way_out(field, pos)
			local errand = { kind = "move", path = path, trespasses = true, activity = "Leaving a forbidden place" }
			errand.stand = path and path[#path]
			return not path or send(worker, path[1], errand)
		end
	end
	return false
end

---@param worker Worker Idle, and standing on firm ground.
---@return boolean settled False if it is worth asking again even though nothing changes.
function labour.dispatch(worker)
	local board = worker.board
	local here = board.field:at(worker.record.pos)
	worker.post, worker.need = nil, nil
	if not here or not here.region then
		return get_out(worker)
	end
	for _, duty in ipairs(duties) do
		local errand = duty.find(worker, here)
		if type(errand) == "string" then
			worker.post = errand
			return true
		elseif errand then
			errand.kind, errand.stand = errand.kind or "duty", errand.stand or safety.approach(board, here, errand.pos)
			if errand.stand then
				return send(worker, here, errand)
			end
		end
	end
	local items, load = supply.surplus(board, worker.record)
	if (load >= supply.LOAD and haul(worker, here, items)) or collect(worker, here) then
		return true
	end
	local sent, cut_short = find_work(worker, here)
	if sent or not here.region then
		return sent
	end
	-- Materials go back too, or one who cannot use them would keep them from those who can.
	local has_load = next(worker.record.items) ~= nil
	local lingers = has_load and board.clock - worker.idle_since < LINGER
	if has_load and not lingers and haul(worker, here, worker.record.items) then
		return true
	end
	return step_aside(worker, here) or not (lingers or cut_short)
end
