---Whether a job could be done where it is, going by what the fortress knows.
local conditions = {}
labour.conditions = conditions

local S = fortress.S
local budget, FACES = fortress.budget, fortress.grid.FACES
local equipment, hazard, passes = labour.equipment, labour.hazard, labour.reach.passes

local EARLIER_PLAN = S("Waiting for an earlier plan")
conditions.EARLIER_PLAN = EARLIER_PLAN
conditions.EARLIER_WORK = S("Waiting for other work")
conditions.FORBIDDEN = S("This place is forbidden")
---@type Wait
conditions.UNSUPPORTED = { kind = "dependency", reason = S("There is nothing to build it against") }

---@param reason string
---@param risky boolean?
---@return Wait
local function ruled_out(reason, risky)
	return { kind = "ruled out", reason = reason, risky = risky }
end

---Whether a cell, or one of its six neighbours, can be reached through.
---@param terrain Terrain
---@param pos Pos
---@return boolean
function conditions.is_exposed(terrain, pos)
	if passes(terrain:node(pos.x, pos.y, pos.z)) then
		return true
	end
	for face = 1, 6 do
		if passes(terrain:node(pos.x + FACES[face][1], pos.y + FACES[face][2], pos.z + FACES[face][3])) then
			return true
		end
	end
	return false
end

---@type integer[][] The cells that share a face or an edge with one, the lowest first.
local TOUCHING = {}
for y = -1, 1 do
	for _, side in ipairs({ { 0, 0 }, unpack(fortress.grid.SIDES) }) do
		TOUCHING[#TOUCHING + 1] = (y ~= 0 or side[1] + side[2] ~= 0) and { side[1], y, side[2] } or nil
	end
end
table.insert_all(TOUCHING, { { 1, 0, 1 }, { 1, 0, -1 }, { -1, 0, 1 }, { -1, 0, -1 } })

---Whether a cell touches something that it could be built against. An edge will do, as in a roof or an arch.
---@param terrain Terrain
---@param pos Pos
---@return boolean
function conditions.may_have_support(terrain, pos)
	for i = 1, #TOUCHING do
		local node = terrain:node(pos.x + TOUCHING[i][1], pos.y + TOUCHING[i][2], pos.z + TOUCHING[i][3])
		if node.solid or node.climb or node.unknown then
			return true
		end
	end
	return false
end

---@param node Node
---@return string? reason
function conditions.why_undiggable(node)
	if node.liquid then
		return S("@1 is in the way", node.title)
	elseif not node.unknown and not equipment.is_diggable(node.name) then
		return S("@1 cannot be dug", node.title)
	end
end

---An older job at the same position that does something else, and so goes first.
---@param board JobBoard
---@param job Job
---@return Job?
function conditions.earlier_job(board, job)
	local first = board:pending(job.pos.x, job.pos.y, job.pos.z)
	if not job.done and first and first.work ~= job.work then
		return first
	end
end

---Whether a job's stage comes after that of another, which therefore cannot wait for it.
---@param job Job
---@param other Job
---@return boolean
local function is_held_behind(job, other)
	return job.plan == other.plan and other.stage > 0 and job.stage > other.stage and other.work.builds == true
end

---Something is in a job's way. The job only waits if workers can be expected to deal with that.
---@param board JobBoard
---@param job Job
---@param reason string
---@param pos Pos?
---@param risky boolean?
---@return Wait
local function wait_for_obstacle(board, job, reason, pos, risky)
	local other = pos and board:pending(pos.x, pos.y, pos.z)
	if not other or other == job or is_held_behind(other, job) then
		return ruled_out(reason, risky)
	elseif other:is_ruled_out() then
		return { kind = "ruled out", reason = reason, risky = risky, job = other }
	end
	return { kind = "dependency", reason = reason, risky = risky, job = other }
end

---@param job Job
---@return Wait|false
local function lasting_refusal(job)
	local wait = job.wait
	if not wait or wait.kind ~= "refused" then
		return false
	elseif wait.node ~= job.node then
		job.failures = 0
		return false
	end
	local is_overridden = wait.risky and job.plan.anyway
	return wait.expires > budget.now() and not is_overridden and wait
end

---@param board JobBoard
---@param job Job
---@return Wait|false
local function check_digging(board, job)
	local node = job.node
	local reason = conditions.why_undiggable(node)
	if reason then
		return ruled_out(reason)
	end
	local danger, is_above = hazard.known(board.fort.knowledge, job, job.pos, node)
	if not danger then
		return false
	end
	return wait_for_obstacle(board, job, danger, is_above and vector.offset(job.pos, 0, 1, 0) or nil, true)
end

---@param board JobBoard
---@param job Job
---@param cells Pos[]
---@return Wait|false
local function check_dependencies(board, job, cells)
	for _, pos in ipairs(cells) do
		local other = board:pending(pos.x, pos.y, pos.z)
		if other and other ~= job and not is_held_behind(other, job) and not other.work.is_access then
			return { kind = "dependency", reason = conditions.EARLIER_WORK, job = other }
		end
	end
	return false
end

---What rules an unfinished job out, or must come before it.
---@param board JobBoard
---@param job Job
---@param earlier Job? As `earlier_job` gives it.
---@return Wait|false
function conditions.find_wait(board, job, earlier)
	local knowledge, work = board.fort.knowledge, job.work
	if earlier then
		local reason = earlier.plan == job.plan and conditions.EARLIER_WORK or EARLIER_PLAN
		return { kind = "dependency", reason = reason, job = earlier }
	elseif job.plan.halted then
		return ruled_out(job.plan.halted)
	elseif job.item and not core.registered_items[job.item] then
		return ruled_out(S("Its material is no longer in the game"))
	elseif board.graph.map:is_forbidden(job.pos) then
		return ruled_out(conditions.FORBIDDEN)
	end
	local wait = lasting_refusal(job)
	if not wait and work.obstacle then
		local reason, pos = work.obstacle(job, knowledge)
		wait = reason and wait_for_obstacle(board, job, reason, pos) or false
	end
	if not wait and work.digs and work.digs(job.node) then
		wait = check_digging(board, job)
	end
	if not wait and work.after then
		wait = check_dependencies(board, job, work.after(job))
	end
	if not wait and work.supports then
		wait = check_dependencies(board, job, work.supports(job))
	end
	if not wait and work.needs_support and not conditions.may_have_support(knowledge, job.pos) then
		wait = conditions.UNSUPPORTED
	end
	return wait
end
