---What a worker does once it has walked to its errand.
local errands = {}
labour.errands = errands

---@class Errand
---@field kind "work"|"fetch"|"store"|"collect"|"move"|"duty"
---@field path Place[]
---@field stand Place
---@field pos Pos? What it faces: the cell, the chest or the dropped items.
---@field plan Plan? The plan that it serves.
---@field by string? The player who asked for it, if no plan or chest says.
---@field cell Cell?
---@field outlook Outlook? What its work will take away.
---@field chest Chest?
---@field want Want?
---@field target Pos? The node that is being worked on.
---@field node Node? What that was when the work began.
---@field seconds number? How long it takes, once begun.
---@field left number? Seconds to go.
---@field ready number? The labour time since which only the last stroke has been left, for the foreman to allow.
---@field next_try number?
---@field activity string? What to call it, for a duty or a move.
---@field duration number? Of a duty, in labour seconds.
---@field finish fun(worker: Worker, errand: Errand)? What a duty does in the end.
---@field couch Couch? Where the worker lies meanwhile.
---@field unloads boolean? It stores materials that plans still need, too.
---@field trespasses boolean? It leads out of a forbidden area.

local budget, grid, loader, roster, stock =
	fortress.budget, fortress.grid, fortress.loader, fortress.roster, fortress.stock
local hazard, kit = labour.hazard, labour.kit

local CHEST_SECONDS, COLLECT_RADIUS = 0.4, 4
-- In server seconds. Each refusal lasts twice as long as the one before.
local FIRST_RETRY, LONGEST_RETRY, SETTLE_SECONDS = 10, 640, 1.2

local PROTECTED, OCCUPIED = "This place is protected", "Someone is standing there"

---@param worker Worker
---@param errand Errand
---@return number? seconds Nil if the errand has lost its point.
local function begin_work(worker, errand)
	local cell, fort = assert(errand.cell), worker.fort
	local work, pos = cell.work, cell.pos
	if worker:sense(pos.x, pos.y, pos.z) ~= cell.node then
		return nil
	end
	local target = work.target and work.target(cell, fort) or pos
	errand.target, errand.node = target, fortress.terrain.exact(target.x, target.y, target.z)
	local digging = 0
	if work.digs and work.digs(errand.node) then
		local time = kit.best(worker.record, errand.node.name)
		if not time then
			return nil
		end
		digging = time
	end
	return digging + (work.seconds or 0)
end

---What happens when each kind of errand's time is up. Work waits for the foreman instead.
---@type table<string, fun(worker: Worker, errand: Errand)>
local finish = {}

function finish.fetch(worker, errand)
	local want = assert(errand.want)
	for _, stack in ipairs(stock.take(worker.fort, errand.chest, want.item, want.count)) do
		(want.tool and kit.equip or roster.give)(worker.record, stack)
	end
end

function finish.store(worker, errand)
	local surplus = errand.unloads and worker.record.items or labour.supply.surplus(worker.board, worker.record)
	for item, count in pairs(stock.put(worker.fort, errand.chest, surplus)) do
		roster.take(worker.record, item, count)
	end
end

function finish.duty(worker, errand)
	if errand.finish then
		errand.finish(worker, errand)
	end
end

function finish.collect(worker, errand)
	local fort, pos = worker.fort, assert(errand.pos)
	labour.dig.pick_up(worker.record, pos, COLLECT_RADIUS, function(object, entity)
		local whose = labour.belongings.whose(fort, entity)
		-- What a broken chest has spilled names no dropper, but it lies on this side of any wall.
		return whose == "ours" or (whose == "unknown" and fortress.terrain.is_clear_between(pos, object:get_pos()))
	end)
	grid.discard(fort.litter, errand.pos)
	fortress.save(fort)
end

---Whether the map around an errand is there to be worked on. Dropped items show only in active blocks.
---@param errand Errand
---@return boolean
local function is_loaded(errand)
	local pos, margin = assert(errand.target or errand.pos), errand.kind == "collect" and COLLECT_RADIUS or 2
	local loaded = loader.hold(pos, margin)
	for corner = 0, errand.kind == "collect" and 7 or -1 do
		local offset = vector.new(corner % 2, math.floor(corner / 2) % 2, math.floor(corner / 4)) * 2 * margin
		loaded = loaded and core.compare_block_status(vector.add(pos, offset:subtract(margin)), "active")
	end
	return loaded
end

---Spends a worker's time on the errand that it has arrived at.
---@param worker Worker
---@param errand Errand
---@param time number
---@return number? unused Nil if it must wait for a later step.
function errands.carry_on(worker, errand, time)
	local board = worker.board
	if errand.kind == "move" then
		board:release(worker)
		return time
	elseif errand.ready then
		return nil
	elseif not errand.left then
		if not is_loaded(errand) then
			return nil
		end
		errand.seconds = errand.duration or not errand.cell and CHEST_SECONDS or begin_work(worker, errand)
		errand.left = errand.seconds
		if not errand.left then
			board:release(worker)
			return nil
		end
		worker:face(assert(errand.pos))
		board.revision = board.revision + 1
	end
	errand.left = errand.left - time
	if errand.left > 0 or not is_loaded(errand) then
		return nil
	elseif errand.cell then
		errand.ready = board.clock
		return nil
	elseif not errand.chest or stock.chest_at(board.fort, errand.chest.pos) == errand.chest then
		finish[errand.kind](worker, errand)
		fortress.recovery.save_load(board.fort, worker.record)
	end
	board:release(worker)
	return nil
end

---Rules a cell out for a while, or for as long as something lasts.
---@param board Board
---@param cell Cell
---@param reason string
---@param lasts (fun(): boolean)?
---@param risky boolean?
function errands.refuse(board, cell, reason, lasts, risky)
	local patience = cell.refusal and cell.refusal.patience or FIRST_RETRY
	cell.refusal = {
		reason = reason,
		node = board.fort.knowledge:node(cell.pos.x, cell.pos.y, cell.pos.z),
		risky = risky,
		lasts = lasts,
		-- A callback that threw may have handed out drops first, and would do so again.
		expires = (lasts or reason == labour.dig.FAILED) and math.huge or budget.now() + patience,
		patience = math.min(patience * 2, LONGEST_RETRY),
	}
	board:resurvey(cell)
end

---Checks what only a worker on the spot can: that the node is the same, and what is behind it.
---@param worker Worker
---@param errand Errand
---@return boolean go_on False if the errand is off.
function errands.probe(worker, errand)
	local board, cell, target = worker.board, assert(errand.cell), assert(errand.target)
	local fort, work = board.fort, cell.work
	if worker:sense(target.x, target.y, target.z) ~= errand.node or fort.paused then
		return false
	elseif not fortress.rights.may_work(fort, cell.plan.by) then
		labour.rights.update(board)
		return false
	end
	for _, change in ipairs(work.result and work.result(cell, target) or { target }) do
		local pos = vector.copy(change)
		worker:sense(pos.x, pos.y, pos.z)
		if fortress.is_protected(pos, cell.plan.by) then
			errands.refuse(board, cell, PROTECTED)
			labour.rights.await_unprotected(cell.plan, cell.refusal --[[@as Refusal]], pos)
			return false
		end
	end
	if not (work.digs and work.digs(errand.node)) or errand.node.passable then
		return true
	end
	local liquid = hazard.probe(fort, target)
	local danger = hazard.known(fort.knowledge, cell, target, errand.node)
	if not danger and liquid and not cell.plan.anyway then
		errands.refuse(board, cell, liquid.title .. " would flow in", nil, true)
		return false
	elseif danger and target ~= cell.pos then
		errands.refuse(board, cell, danger, nil, true)
	end
	return not danger
end

---Takes the last stroke, which the foreman has found to be safe for every worker.
---@param worker Worker
---@param errand Errand
function errands.complete(worker, errand)
	local board, cell, target = worker.board, assert(errand.cell), assert(errand.target)
	local fort, changes = board.fort, assert(errand.outlook).changes
	if not errands.probe(worker, errand) then
		return
	elseif hazard.touches_player(changes) then
		return errands.refuse(board, cell, OCCUPIED, function()
			return hazard.touches_player(changes)
		end)
	end
	local act = { fort = fort, record = worker.record, planner = cell.plan.by, pos = target }
	local problem = fortress.rollback.record(act.planner, target, function()
		return cell.work.perform(cell, act)
	end)
	fortress.recovery.save_load(fort, worker.record)
	for _, change in ipairs(changes) do
		if not fort.knowledge:node(change.x, change.y, change.z).unknown then
			worker:sense(change.x, change.y, change.z)
		end
		if change.node == labour.Ground.BARRED and not problem then
			board.field.ground:bar(vector.copy(change), SETTLE_SECONDS)
			board.settling = budget.now() + SETTLE_SECONDS
			cell.plan.settling = board.settling
		end
	end
	local node = worker:sense(target.x, target.y, target.z)
	for _, face in ipairs(node.clear and target == cell.pos and grid.FACES or {}) do
		worker:sense(target.x + face[1], target.y + face[2], target.z + face[3])
	end
	-- Whatever the game made of it, this was the one stroke that the cell needed.
	if problem then
		errands.refuse(board, cell, problem)
	elseif target == cell.pos and not (cell.work == labour.works.dig and not node.air) then
		for _, other in ipairs(cell.plan.item and board:sharing(cell.key) or {}) do
			other.built_over = other.done ~= false
		end
		cell.done = budget.now()
		cell.plan:save()
		board.survey_count = board.survey_count + 1
	end
	board:resurvey_at(cell.key)
	board:resurvey_at(grid.key(target.x, target.y - 1, target.z))
	if not problem then
		board.stats:add("jobs", 1)
		labour.emit("stroke", worker, cell, target)
	end
end
