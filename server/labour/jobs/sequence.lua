---The order of digging that keeps buried work within reach.
---
---Only jobs with an open side have a stand, so the way to the rest is kept through the faces that hide them.
local sequence = {}
labour.sequence = sequence

local grid, reach = fortress.grid, labour.reach
local DIG, FACES = labour.works.dig, grid.FACES

-- It is worth waiting for work that has more than this many jobs left for each who is on it.
local JOBS_TO_COME = 4

---The unfinished dig at a position, unless it is ruled out.
---@param board JobBoard
---@return Job?
local function dig_at(board, x, y, z)
	local job = board:pending(x, y, z)
	if job and job.work == DIG and not job:is_ruled_out() then
		return job
	end
end

---Whether a worker at a stand could walk on into a cell once its column was dug.
---@param board JobBoard
---@param stand NavNode
---@param pos Pos
---@param cost number The cost of reaching the cell from there.
---@return boolean
function sequence.leads_in(board, stand, pos, cost)
	if cost > reach.CLOSE then
		return false
	elseif pos.y >= stand.y then
		return true
	end
	for y = pos.y + 1, pos.y + 2 do
		if not board.fort.knowledge:node(pos.x, y, pos.z).passable and not dig_at(board, pos.x, y, pos.z) then
			return false
		end
	end
	return true
end

---Whether more work lies behind or under a dig, which nobody can walk up to yet.
---@param board JobBoard
---@param job Job
---@return boolean
function sequence.is_face(board, job)
	if job.work ~= DIG then
		return false
	end
	local pos = job.pos
	for face = 2, 6 do
		local behind = board:pending(pos.x + FACES[face][1], pos.y + FACES[face][2], pos.z + FACES[face][3])
		if behind and not behind.close and not behind:is_ruled_out() then
			return true
		end
	end
	return false
end

---The sections that touch one, itself included.
---@param board JobBoard
---@param section Section
---@return Section[]
local function touching_sections(board, section)
	if section.touching_layout ~= board.layout then
		local ordered = section.ordered_box
		local around = { min = vector.subtract(ordered.min, 1), max = vector.add(ordered.max, 1) }
		section.touching, section.touching_layout = {}, board.layout
		for _, other in ipairs(board.sections) do
			if grid.overlap(around, other.ordered_box) then
				table.insert(section.touching, other)
			end
		end
	end
	return section.touching
end

---@param section Section
---@return boolean
local function is_going_on(section)
	return section.tally.left > 0 and not section.plan:is_stopped()
end

---Whether workers are at a section, or beside it, and there is enough left there for one more.
---@param board JobBoard
---@param section Section
---@return boolean
function sequence.has_work_to_come(board, section)
	local crew, jobs = 0, 0
	for _, other in ipairs(touching_sections(board, section)) do
		if is_going_on(other) then
			crew = crew + other.crew
			jobs = jobs + other.tally.workable
		end
	end
	return crew > 0 and jobs > crew * JOBS_TO_COME
end

---The level below which a section's digs wait, since they may be the doorstep of higher work that touches them.
---@param board JobBoard
---@param section Section
---@return number
function sequence.lowest_level(board, section)
	local lowest, highest_ready = -math.huge, -math.huge
	if section.work ~= DIG then
		return lowest
	end
	local touching = touching_sections(board, section)
	for i = 1, #touching do
		if touching[i].work == DIG and is_going_on(touching[i]) then
			highest_ready = math.max(highest_ready, touching[i].tally:highest_ready())
		end
	end
	-- Work that cannot be reached yet counts while there is digging at its level or above, which may uncover it.
	for i = 1, #touching do
		local bottom = touching[i].ordered_box.min.y
		if bottom <= highest_ready and touching[i].work == DIG and is_going_on(touching[i]) then
			lowest = math.max(lowest, bottom)
		end
	end
	return lowest
end

---@param board JobBoard
---@param job Job
---@return boolean
local function is_too_low(board, job)
	return not job.way and job.pos.y < sequence.lowest_level(board, job.section)
end

---@param job Job
---@return boolean
local function is_ready(job)
	return not job.wait and not job.done and not job.plan:is_stopped()
end

---Whether a dig is ready and waits for no other. Waiting for such a job therefore always ends.
---@param board JobBoard
---@param job Job
---@return boolean
local function is_next(board, job)
	return job.work == DIG
		and job.close
		and is_ready(job)
		and not dig_at(board, job.pos.x, job.pos.y + 1, job.pos.z)
		and not is_too_low(board, job)
end

---Whether a dig may be the floor of the one above, which is to go first.
---@param board JobBoard
---@param job Job
---@return boolean
local function is_floor_of_work(board, job)
	local above = dig_at(board, job.pos.x, job.pos.y + 1, job.pos.z)
	if not above then
		return false
	end
	local worker = board.reservations.cells[above.key]
	if worker then
		return not worker.task.left
	elseif not above:is_open() then
		return above.section ~= job.section and above.section.crew > 0
	end
	return is_ready(above)
end

---Whether a dig should wait for others around it.
---@param board JobBoard
---@param job Job
---@return boolean
function sequence.is_early(board, job)
	if job.work ~= DIG then
		return false
	elseif is_floor_of_work(board, job) or is_too_low(board, job) then
		return true
	elseif job.close or not sequence.is_face(board, job) then
		return false
	end
	-- A face that is dug at full stretch may leave no way in, so nearer work gets the chance to make one.
	for _, other in ipairs(board:list_open_near(job.pos, {})) do
		if is_next(board, other) then
			return true
		end
	end
	return false
end
