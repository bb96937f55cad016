---The one queue of a fortress's jobs: which a worker should try next. Each section keeps its own open jobs, and lies
---in a small box, so a search looks only into the few sections that could hold the best one.
local queue = {}
labour.queue = queue

local sequence, estimate = labour.sequence, labour.pathfinding.estimate
local DIG = labour.works.dig
local max = math.max

-- These are in steps. Digging goes from the top down and building from the bottom up.
local PRIORITY_WORTH, LEVEL_WORTH = 10000, 2
-- A job is taken over only from someone at least this much farther from it.
local TAKEOVER_MARGIN = 4
-- A walk may be this much longer than its estimate without making another job worth looking for.
local DETOUR_MARGIN = 4
-- From farther than this, a worker joins a section only if that has room.
local NEARBY = 8
-- The walk to a section counts double if it has only this many jobs left for each who is on it.
local JOBS_PER_WALK = 16

---One worker's search for a job.
---@class JobSearch
---@field board JobBoard
---@field here NavNode
---@field record WorkerRecord
---@field number integer It marks the jobs that have been tried.
---@field lacking table<any, Node|true> What the worker cannot be supplied for: see `supply.check`.
---@field detours table<Section, number> How much longer than its estimate the walk to each has turned out to be.
---@field best Job?
---@field score number The score of the best, where lower is better.

local last_search = 0

---@param worker Worker
---@param here NavNode
---@return JobSearch
function queue.new_search(worker, here)
	last_search = last_search + 1
	return {
		board = worker.board,
		here = here,
		record = worker.record,
		number = last_search,
		lacking = {},
		detours = worker.detours,
		score = math.huge,
	}
end

---Whether the holder of a cell or a stand would give way to someone `distance` steps from it.
---@param holder Worker?
---@param distance number
---@return boolean
function queue.gives_way(holder, distance)
	return not holder or #holder.task.path - holder.path_index > 2 * distance + TAKEOVER_MARGIN
end

---A walk counts for more the less work there will be at its end, so that workers spread over the sections.
---@param section Section
---@param distance number
---@return number
local function walk_cost(section, distance)
	return distance + max(0, distance - NEARBY) * JOBS_PER_WALK * section.crew / max(1, section.tally.workable)
end

---@param search JobSearch
---@param job Job
---@return boolean
local function can_supply(search, job)
	local lacking = search.lacking
	local in_section = lacking[job.section]
	return not lacking[job.node] and in_section ~= true and in_section ~= job.node
end

---Makes an open job the best so far, if it is.
---@param search JobSearch
---@param job Job
local function consider(search, job)
	if job.wait or job.tried == search.number then
		return
	end
	local stand = job.stand --[[@as NavNode]]
	local distance = estimate(search.here, stand) + (search.detours[job.section] or 0)
	local height = (job.work == DIG or job.work.takes_down) and -job.pos.y or job.pos.y
	local score = walk_cost(job.section, distance) - job.plan.priority * PRIORITY_WORTH + height * LEVEL_WORTH
	if
		score < search.score
		and stand.region == search.here.region
		and (distance <= NEARBY or job.section:has_room())
		and queue.gives_way(search.board.reservations.cells[job.key], distance)
		and not job.lessee
		and labour.is_allowed(search.record, job.work.category)
		and not job.plan:is_stopped()
		and can_supply(search, job)
		and not sequence.is_early(search.board, job)
	then
		search.best, search.score = job, score
	end
end

---No job of a section that the worker may take has a lower score than this.
---@param search JobSearch
---@param section Section
---@return number
local function least_score(search, section)
	if section.tally.ready == 0 or section.plan:is_stopped() or search.lacking[section] == true then
		return math.huge
	elseif search.record.barred and labour.is_barred_from(search.record, section) then
		return math.huge
	end
	local here, low, high = search.here, section.box.min, section.box.max
	local across = max(low.x - here.x, 0, here.x - high.x) + max(low.z - here.z, 0, here.z - high.z)
	local distance = max(0, across - labour.reach.ACROSS) + (search.detours[section] or 0)
	if distance > NEARBY and not section:has_room() then
		return math.huge
	end
	local height = (section.work == DIG or section.work.takes_down) and -section.tally:highest_ready() or low.y
	return walk_cost(section, distance) - section.plan.priority * PRIORITY_WORTH + height * LEVEL_WORTH
end

---@param search JobSearch
---@param section Section
local function search_section(search, section)
	local lowest = sequence.lowest_level(search.board, section)
	local open = section.open
	for i = 1, #open do
		if open[i].pos.y >= lowest or open[i].way then
			consider(search, open[i])
		end
	end
end

---@param search JobSearch
local function search_all(search)
	local candidates = labour.Heap.new()
	for _, section in ipairs(search.board.sections) do
		local score = least_score(search, section)
		if score < search.score then
			candidates:push(section, score)
		end
	end
	while candidates.size > 0 do
		local section, score = candidates:pop()
		if score >= search.score then
			return
		end
		search_section(search, section)
	end
end

---@param board JobBoard
---@param priority integer
---@return boolean
local function has_more_urgent(board, priority)
	for _, plan in ipairs(board.plans) do
		if plan.priority > priority and not (plan.paused or plan.blocked or plan.finished) then
			return true
		end
	end
	return false
end

---Notes that the walk to a job is much longer than it looks, as it is to a room that lies under one's feet.
---@param search JobSearch
---@param job Job
---@param path NavNode[]
---@return boolean is_news The job is then weighed again.
function queue.note_detour(search, job, path)
	local detour = #path - 1 - estimate(search.here, path[#path])
	if detour <= DETOUR_MARGIN or search.detours[job.section] then
		return false
	end
	search.detours[job.section] = detour
	job.tried = 0
	return true
end

---The job that a worker should try next. One at hand saves looking any farther.
---@param search JobSearch
---@return Job?
function queue.next_job(search)
	search.best, search.score = nil, math.huge
	for _, job in ipairs(search.board:list_open_near(search.here, {})) do
		consider(search, job)
	end
	local near = search.best
	if
		not near
		or near.pos.y < search.here.y - 1
		or search.detours[near.section]
		or has_more_urgent(search.board, near.plan.priority)
	then
		search_all(search)
	end
	if search.best then
		search.best.tried = search.number
	end
	return search.best
end
