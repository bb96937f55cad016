---Keeps the graph and each job's state in line with what the fortress knows. Only what is near a change is looked at
---again.
local survey = {}
labour.survey = survey

local budget, grid = fortress.budget, fortress.grid
local conditions, reach, walk = labour.conditions, labour.reach, labour.walk
local HELD_BACK, UNREACHABLE = labour.Job.HELD_BACK, labour.Job.UNREACHABLE

-- In labour seconds.
local CENSUS_INTERVAL = 0.5
local REFILL_LIMIT = 64
-- For this many server seconds, ground that is back in a dug cell is taken to be the engine's doing.
local UNDO_SECONDS = 30

---Some cells of a column whose known nodes have changed.
---@class DirtyColumn
---@field x integer
---@field z integer
---@field low integer
---@field high integer
---@field is_minor boolean They are plain rock, or the like, where nobody could walk or reach before either.

---@param stand NavNode
---@param staffed table<integer, boolean>
---@return number?
local function require_staffed(stand, staffed)
	if staffed[stand.region] then
		return 0
	end
end

---The best stand for a cell in any region that has a worker.
---@param board JobBoard
---@param pos Pos
---@param from_within boolean?
---@return NavNode? stand
---@return number cost
function survey.find_stand(board, pos, from_within)
	return reach.best(assert(board.graph), pos, from_within, require_staffed, board.staffed)
end

---Whether ground is back in a dug cell. Sand falls in, and the engine can undo digging while it generates the land
---next door.
---@param job Job
---@return boolean
local function is_refilled(job)
	if job.work ~= labour.works.dig or job.refills >= REFILL_LIMIT then
		return false
	end
	local is_recent = budget.now() - job.done < UNDO_SECONDS
	return job.node.falls or (job.node.natural and is_recent and not job.built_over) or false
end

---@param job Job
---@param earlier Job? An older job of other work at the same position.
---@return number|false
local function find_done_time(job, earlier)
	if job.done and is_refilled(job) then
		job.refills = job.refills + 1
		return false
	elseif not job.done and not earlier and job.work.is_done(job, job.node) then
		return budget.now()
	end
	return job.done
end

---What an open job goes on waiting for, of that which others than the survey have found.
---@param job Job
---@param old_node Node
---@return Wait|false
local function lasting_wait(job, old_node)
	local wait = job.wait
	if wait and wait.kind == "unsafe" and (not wait.job or wait.job:is_open()) then
		return wait
	elseif wait and wait.kind == "supplies" and old_node == job.node then
		return wait
	end
	return false
end

---@param board JobBoard
---@param job Job
---@param is_ruled_out boolean
local function update_stand(board, job, is_ruled_out)
	local stand, cost
	job.exposed = not is_ruled_out and conditions.is_exposed(board.fort.knowledge, job.pos)
	if job.exposed then
		stand, cost = survey.find_stand(board, job.pos, job.work.from_within)
	end
	job.stand = stand or false
	job.close = stand ~= nil and labour.sequence.leads_in(board, stand, job.pos, cost)
	board:set_open(job, stand ~= nil)
end

---@param a Wait|false
---@param b Wait|false
---@return boolean
local function is_same_wait(a, b)
	return a == b or (a and b and a.kind == b.kind and a.reason == b.reason and a.job == b.job)
end

---@param board JobBoard
---@param job Job
local function hold_back(board, job)
	if job.wait ~= HELD_BACK then
		update_stand(board, job, true)
		board:set_state(job, false, HELD_BACK)
		board:unassign(job)
	end
end

---@param board JobBoard
---@param job Job
local function update(board, job)
	if not job.done and job:is_held_back() then
		hold_back(board, job)
		return
	end
	local pos, old_node = job.pos, job.node
	job.node = board.fort.knowledge:node(pos.x, pos.y, pos.z)
	local earlier = conditions.earlier_job(board, job)
	local done = find_done_time(job, earlier)
	local wait = not done and conditions.find_wait(board, job, earlier)
	local is_ruled_out = wait and wait.kind ~= "dependency"
	local was_open, was_ruled_out = job:is_open(), job:is_ruled_out()
	update_stand(board, job, done ~= false or is_ruled_out)
	if not done and not wait then
		wait = not job.stand and UNREACHABLE or lasting_wait(job, old_node)
	end
	if is_same_wait(wait, job.wait) then
		wait = job.wait
	end
	if done ~= job.done or is_ruled_out ~= was_ruled_out then
		board:resurvey_dependents(job)
		board:resurvey_at(pos.x, pos.y - 1, pos.z)
	end
	if done ~= job.done or wait ~= job.wait or was_open ~= job:is_open() then
		board.survey_count = board.survey_count + 1
	end
	board:set_state(job, done, wait)
	if not job.stand or job:waits_for("dependency") then
		board:unassign(job)
	end
end

---Has the jobs surveyed that could be reached from, or through, some cells of a column.
---@param board JobBoard
local function resurvey_near(board, x, z, low, high)
	for i = 1, #reach.COLUMNS do
		local offset = reach.COLUMNS[i]
		local column = board.columns:get(x + offset.x, z + offset.z)
		for j = 1, #column do
			local job = column[j]
			local levels = math.max(low - job.pos.y, job.pos.y - high, 0)
			local distance = offset.across + levels
			if job.done or job.wait == HELD_BACK then
				if distance == 0 then
					board:resurvey(job)
				end
			elseif distance <= 1 or (distance == 2 and (job.work.builds or job.work.needs_support)) then
				board:resurvey(job)
			elseif job.exposed and levels <= reach.HEIGHT and not (job.close and board.staffed[job.stand.region]) then
				-- From farther off, a change matters only to a job that has no close stand.
				board:resurvey(job)
			end
		end
	end
end

---Has the jobs surveyed that are in some cells of a column, or may have an obstacle there.
---@param board JobBoard
---@param dirty DirtyColumn
local function resurvey_beside(board, dirty)
	for i = 1, #reach.COLUMNS do
		local offset = reach.COLUMNS[i]
		if offset.across > 1 then
			return
		end
		local column = board.columns:get(dirty.x + offset.x, dirty.z + offset.z)
		for j = 1, #column do
			local job = column[j]
			local levels = math.max(dirty.low - job.pos.y, job.pos.y - dirty.high, 0)
			if offset.across + levels == 0 or (levels <= 1 and job.work.obstacle and not job.done) then
				board:resurvey(job)
			end
		end
	end
end

---@param board JobBoard
local function resurvey_all(board)
	for _, section in ipairs(board.sections) do
		for _, job in ipairs(section.jobs) do
			board:resurvey(job)
		end
	end
end

---@param node Node
---@return boolean?
local function is_plain_rock(node)
	return node.unknown or (node.floor and node.top >= 0.5 and not node.falls)
end

---Digging shows several cells of rock for each one that it clears, and those change next to nothing.
---@param knowledge Knowledge
---@param node Node?
---@param old Node?
---@return boolean
local function is_minor_change(knowledge, x, y, z, node, old)
	if not (node and old and is_plain_rock(node) and is_plain_rock(old)) then
		return false
	end
	return walk.is_alike(node, old) or not knowledge:node(x, y + 1, z).passable
end

---Starts following a fortress's knowledge.
---@param board JobBoard
function survey.start(board)
	local knowledge, home = board.fort.knowledge, board.fort.home
	function knowledge.on_change(x, y, z, node, old)
		local is_minor = is_minor_change(knowledge, x, y, z, node, old)
		local dirty = board.dirty[grid.column(x, z)]
		if dirty then
			dirty.low, dirty.high = math.min(dirty.low, y), math.max(dirty.high, y)
			dirty.is_minor = dirty.is_minor and is_minor
		else
			board.dirty[grid.column(x, z)] = { x = x, z = z, low = y, high = y, is_minor = is_minor }
		end
	end
	local map = labour.NavMap.new(knowledge, labour.barriers.collect(board.fort))
	local graph = labour.NavGraph.new(map, function(node)
		resurvey_near(board, node.x, node.z, node.y, node.y)
	end)
	if walk.can_stand(map, home.x, home.y, home.z) then
		graph:set_root(graph:find_or_add(home.x, home.y, home.z), 0)
	end
	board.graph = graph
	board.staffed = {}
	board.dirty = {}
	board.census_due = 0
	resurvey_all(board)
end

---@param board JobBoard
function survey.stop(board)
	board.graph, board.is_surveyed = nil, nil
	board.fort.knowledge.on_change = nil
end

---@param a table<integer, boolean>
---@param b table<integer, boolean>
---@return boolean
local function is_subset(a, b)
	for region in pairs(a) do
		if not b[region] then
			return false
		end
	end
	return true
end

---Notes which regions hold workers. Home moves to them if it has been shut into a small place without any.
---@param board JobBoard
---@param graph NavGraph
local function take_census(board, graph)
	local staffed, largest = {}, nil
	for _, record in ipairs(board.fort.workers) do
		local node = graph:at(record.pos)
		local region = node and node.region
		if region and not staffed[region] then
			staffed[region] = true
			if not largest or graph.sizes[region] > graph.sizes[largest] then
				largest = region
			end
		end
	end
	if not (is_subset(staffed, board.staffed) and is_subset(board.staffed, staffed)) then
		board.staffed = staffed
		resurvey_all(board)
	end
	graph.regions_changed = false
	local home_size, root = graph.sizes[0] or 0, graph.roots[0]
	if largest and not staffed[0] and home_size < math.min(labour.CutAnalysis.LEAST_ROOM, graph.sizes[largest]) then
		graph:set_root(graph.roots[largest], 0)
	elseif root and not vector.equals(root, board.fort.home) then
		board.fort.home = vector.copy(root)
		fortress.save(board.fort)
	end
end

---@param board JobBoard
---@param graph NavGraph
---@param is_census_due boolean
local function update_graph(board, graph, is_census_due)
	local columns = board.dirty
	board.dirty = {}
	for _, dirty in pairs(columns) do
		if dirty.is_minor then
			resurvey_beside(board, dirty)
		else
			graph:refresh(dirty.x, dirty.z, dirty.low, dirty.high)
			resurvey_near(board, dirty.x, dirty.z, dirty.low, dirty.high)
			budget.pause()
		end
	end
	graph:repair(board.fort.workers, is_census_due)
	if is_census_due or graph.regions_changed then
		take_census(board, graph)
	end
end

---@param board JobBoard
local function update_stale_jobs(board)
	local count = 0
	while board.stale[1] do
		local job = table.remove(board.stale)
		job.stale = false
		if not job.removed then
			update(board, job)
		end
		count = count + 1
		if count % 32 == 0 then
			budget.pause()
		end
	end
end

---Catches up with every change. Runs in the scheduler's coroutine, and does not pause after the last.
---@param board JobBoard
function survey.catch_up(board)
	local graph = assert(board.graph)
	local is_census_due = board.clock >= board.census_due
	if is_census_due then
		board.census_due = board.clock + CENSUS_INTERVAL
	end
	while true do
		if board.barriers_changed then
			board.barriers_changed = nil
			graph.map:set_barriers(labour.barriers.collect(board.fort))
		elseif is_census_due or next(board.dirty) or graph.seeds[1] then
			update_graph(board, graph, is_census_due)
			is_census_due = false
		elseif board.stale[1] then
			update_stale_jobs(board)
		else
			return
		end
	end
end
