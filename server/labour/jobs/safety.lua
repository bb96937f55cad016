---Whether a job can be done now without stranding anyone, or cutting off the stock or other work.
local safety = {}
labour.safety = safety

local S = fortress.S
local grid, reach, sequence = fortress.grid, labour.reach, labour.sequence
local CutAnalysis, estimate = labour.CutAnalysis, labour.pathfinding.estimate
local abs = math.abs

local STRANDS = S("It cannot be done without stranding a worker")
local CUTS_WORK = S("It would cut off other planned work")
local CUTS_STOCK = S("It would cut off the stock")

---@param board JobBoard
---@param reason string
---@param risky boolean
---@param victim Job? The job that it would cut off. The wait ends when that is out of the way.
---@return Wait
function safety.unsafe(board, reason, risky, victim)
	return {
		kind = "unsafe",
		reason = reason,
		risky = risky,
		job = victim,
		version = board:version(),
		time = board.clock,
	}
end

---@param stand NavNode
---@param cut CutAnalysis
---@return number?
local function require_kept(stand, cut)
	if stand.region == cut.region and not cut:loses(stand) then
		return 0
	end
end

---The best stand that a cell would have after a change.
---@param graph NavGraph Its map shows the change.
---@param cut CutAnalysis
---@param pos Pos
---@param from_within boolean?
---@return NavNode? stand
---@return number cost
local function stand_after(graph, cut, pos, from_within)
	local best, least = reach.best(graph, pos, from_within, require_kept, cut)
	for _, node in ipairs(cut.added) do
		local cost = not cut:loses(node) and reach.cost(graph.map, node, pos, from_within)
		if cost and cost < least then
			best, least = node, cost
		end
	end
	return best, least
end

---@param a Pos
---@param b Pos
---@return number
local function columns_apart(a, b)
	return abs(a.x - b.x) + abs(a.z - b.z)
end

---@param cut CutAnalysis
---@return boolean
local function blocks_reach(cut)
	for _, change in ipairs(cut.changes) do
		if not reach.passes(change.node) then
			return true
		end
	end
	return false
end

---The open jobs whose stands a change may take.
---@param board JobBoard
---@param job Job
---@param cut CutAnalysis
---@return Job[]
local function list_at_risk(board, job, cut)
	local jobs = {}
	if cut.kept then
		for _, section in ipairs(board.sections) do
			table.insert_all(jobs, section.open)
		end
		return jobs
	elseif cut.rect then
		return board:list_open_within(cut.rect, reach.ACROSS)
	end
	for i, change in ipairs(cut.changes) do
		if i == 1 or columns_apart(change, job.pos) > 0 then
			board:list_open_near(change, jobs)
		end
	end
	return jobs
end

---@param board JobBoard Its map shows the change.
---@param job Job
---@param cut CutAnalysis
---@return boolean
local function is_cut_off(board, job, cut)
	local stand, cost = stand_after(assert(board.graph), cut, job.pos, job.work.from_within)
	if not stand then
		return true
	end
	-- Two faces could each wait for the other, so one that is unsafe itself is not spared.
	return job.close
		and not job:waits_for("unsafe")
		and not sequence.leads_in(board, stand, job.pos, cost)
		and sequence.is_face(board, job)
end

---Whether a job must leave another within reach. The access planner has seen to those of one stage, and other plans
---can put up scaffolding of their own.
---@param job Job
---@param other Job
---@return boolean
local function must_spare(job, other)
	if job.work.takes_down then
		return other.work.takes_down or (other.plan == job.plan and other.stage > 0)
	elseif job.stage == 0 or other.plan ~= job.plan then
		return true
	end
	local is_put_off = other.stage == 0 and other.wait
	return other.stage ~= job.stage and not is_put_off
end

---The nearest open job that a change would put out of reach.
---@param board JobBoard Its map shows the change.
---@param job Job
---@param cut CutAnalysis
---@return Job?
local function find_victim(board, job, cut)
	local victim, nearest = nil, math.huge
	local is_blocking = blocks_reach(cut)
	for _, other in ipairs(list_at_risk(board, job, cut)) do
		local stand = other.stand --[[@as NavNode]]
		local across = columns_apart(other.pos, job.pos)
		local distance = across + abs(other.pos.y - job.pos.y)
		if
			(cut:loses(stand) or (is_blocking and across <= reach.ACROSS + 1))
			and distance < nearest
			and other.key ~= job.key
			and stand.region == cut.region
			and must_spare(job, other)
			and is_cut_off(board, other, cut)
		then
			victim, nearest = other, distance
		end
	end
	return victim
end

---A wall round the camp is closed from outside with its last column, even though the stock is inside.
---@param board JobBoard
---@param job Job
---@param cut CutAnalysis
---@param is_shut boolean The stock is reached only over the wall, by way of its unfinished corner.
---@return boolean
local function closes_camp(board, job, cut, is_shut)
	if job.stage > 0 and job.plan.stages[job.stage + 1] then
		return false
	end
	for _, section in ipairs(board.sections) do
		for _, other in ipairs(section.open) do
			if other.item and columns_apart(other.pos, job.pos) > 0 then
				return false
			end
		end
	end
	return job.item ~= nil and (is_shut or cut:loses(board.graph.roots[cut.region]))
end

---@param board JobBoard
---@param job Job
---@param cut CutAnalysis
---@return boolean
local function cuts_stock(board, job, cut)
	local graph = assert(board.graph)
	for _, chest in ipairs(board.fort.chests) do
		local is_at_risk = cut.kept
			or columns_apart(chest.pos, job.pos) <= reach.ACROSS + 1
			or (cut.rect and grid.in_rect(cut.rect, chest.pos.x, chest.pos.z, reach.ACROSS))
		if is_at_risk and grid.key_of(chest.pos) ~= job.key then
			local before, cost = reach.best_in_region(graph, chest.pos, cut.region)
			graph.map:try_out(cut.changes)
			local after = stand_after(graph, cut, chest.pos)
			graph.map:undo(cut.changes)
			if before and not after then
				return not closes_camp(board, job, cut, cost > reach.CLOSE)
			end
		end
	end
	return false
end

---@param board JobBoard
---@param job Job It is open.
---@param cut CutAnalysis
---@return Wait|false
local function find_danger(board, job, cut)
	local graph = assert(board.graph)
	local is_careful = (not job.plan.anyway or job.work.takes_down) and not cut.is_harmless
	local victim
	if is_careful then
		graph.map:try_out(cut.changes)
		victim = find_victim(board, job, cut)
		graph.map:undo(cut.changes)
	end
	local has_stand = require_kept(job.stand --[[@as NavNode]], cut)
		or reach.best(graph, job.pos, job.work.from_within, require_kept, cut)
	if not has_stand then
		return safety.unsafe(board, STRANDS, false, victim)
	elseif victim then
		return safety.unsafe(board, CUTS_WORK, true, victim)
	elseif is_careful and not job.work.takes_down and cuts_stock(board, job, cut) then
		return safety.unsafe(board, CUTS_STOCK, true)
	end
	return false
end

---What the map would be like once a job's work is done at `pos`, with whatever that brings down.
---@param board JobBoard
---@param job Job
---@param pos Pos
---@return Change[]
function safety.changes(board, job, pos)
	local work = job.work
	local changes = work.result and work.result(job, pos) or {}
	if work.digs and work.digs(job.node) then
		labour.hazard.add_aftermath(board.fort.knowledge, pos, changes)
	end
	return changes
end

---Looks ahead to a job's being done, and has the job wait if that is not safe. Where the workers are now is left to
---the caller. Runs in the scheduler's coroutine, after `survey.catch_up`.
---@param board JobBoard
---@param job Job It is open.
---@param pos Pos The node that is worked on.
---@param region integer
---@return CutAnalysis? cut It is nil if the job is unsafe, or has left the board meanwhile.
function safety.assess(board, job, pos, region)
	local graph, changes = assert(board.graph), safety.changes(board, job, pos)
	local cut = CutAnalysis.quick(graph, region, changes)
	if not cut or find_danger(board, job, cut) then
		local chest = board.fort.chests[1]
		cut = CutAnalysis.full(graph, region, changes, chest and chest.pos)
		if not job:is_open() then
			return nil
		end
		local danger = find_danger(board, job, cut)
		if danger then
			board:set_state(job, false, danger)
			return nil
		end
	end
	if job:waits_for("unsafe") then
		board:set_state(job, false, false)
	end
	return cut
end

---@param stand NavNode
---@param context {board: JobBoard, from: NavNode}
---@return number?
local function approach_penalty(stand, context)
	if stand.region == context.from.region and not context.board:is_doomed(stand) then
		return estimate(context.from, stand) / 4
	end
end

---Where a worker at `from` should stand to use a chest or pick something up.
---@param board JobBoard
---@param from NavNode
---@param pos Pos
---@return NavNode? stand
---@return number cost
function safety.approach(board, from, pos)
	return reach.best(assert(board.graph), pos, true, approach_penalty, { board = board, from = from })
end
