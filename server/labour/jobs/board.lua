---One fortress's orders, the jobs that its plans have left, and who is working on what.
---@class JobBoard
---@field fort Fortress
---@field plans Order[] The active orders that are unfinished or just finished, the oldest first.
---@field proposals Order[]
---@field projects Order[]
---@field history Order[] The last few plans that were finished, the newest first.
---@field sections Section[] Those of all the plans.
---@field layout integer It rises when a section comes or goes.
---@field by_cell table<number, table<number, Job[]>> The jobs at each position, by tile and then by key.
---@field columns Columns They hold the jobs too.
---@field open_columns Columns These hold only the open ones.
---@field marked table<integer, Columns> These hold the jobs that are marked on each level.
---@field stale Job[] The jobs that are to be surveyed.
---@field dirty table<integer, DirtyColumn> The changes to knowledge that have not been taken in.
---@field reservations Reservations
---@field doomed table<NavNode, integer> How many tasks will take each node away.
---@field divisions table<CutAnalysis, boolean> Those of the tasks that will cut nodes off.
---@field workers Worker[] It is empty while the fortress is dormant.
---@field graph NavGraph? It is nil while the fortress is dormant.
---@field is_surveyed boolean? The graph has been made since the fortress woke.
---@field staffed table<integer, boolean> The graph's regions that hold a worker.
---@field doors table<number, Doorway> The doors that workers are holding open.
---@field door_openers table<number, string> For whom each door was last opened.
---@field barriers_changed boolean? They have changed since the graph last took them in.
---@field clock number The labour time.
---@field review_due number
---@field reviewed number The server time of the last review.
---@field wanted table<string, boolean> The materials that a worker has found the stock to be out of.
---@field census_due number The labour time at which the workers' regions are next noted.
---@field idle_turn integer The idle worker who last looked for work.
---@field settling number Loose ground may be falling until this server time.
---@field stamp integer It rises with anything that could give an idle worker something to do.
---@field stats Stats The jobs done, and the labour seconds that workers have lived and have waited for the scheduler.
---@field revision integer It rises when the look of any mark may have changed.
---@field tile_revisions table<number, integer> The `revision` of the last change to each level of a tile's columns.
---@field preview_revision integer It rises when a project or a proposal changes.
---@field survey_count integer It rises when a job is done or opened, or its reason changes.
---@field on_change fun(board: JobBoard)? It is told of each change while the fortress is dormant.
---@field next_idling number? When an idler may next be sent strolling.
---@field last_hall NavNode? The last place in a hall that an idler chose.
local JobBoard = {}
JobBoard.__index = JobBoard
labour.JobBoard = JobBoard

local grid = fortress.grid
local arshift = bit.arshift

local NO_JOBS = {}

---@param fort Fortress
---@return JobBoard
function JobBoard.new(fort)
	return setmetatable({
		fort = fort,
		plans = {},
		proposals = {},
		projects = {},
		history = {},
		sections = {},
		layout = 0,
		by_cell = {},
		columns = labour.Columns.new(),
		open_columns = labour.Columns.new(),
		marked = {},
		stale = {},
		dirty = {},
		reservations = labour.Reservations.new(),
		doomed = {},
		divisions = {},
		workers = {},
		staffed = {},
		doors = {},
		door_openers = {},
		clock = 0,
		review_due = 0,
		reviewed = -math.huge,
		wanted = {},
		census_due = 0,
		idle_turn = 0,
		settling = 0,
		stamp = 0,
		stats = fortress.Stats.new(),
		revision = 0,
		tile_revisions = {},
		preview_revision = 0,
		survey_count = 0,
	}, JobBoard)
end

---Has idle workers look for work again.
function JobBoard:changed()
	self.stamp = self.stamp + 1
	if self.on_change then
		self:on_change()
	end
end

---A number that rises when the ground or the work changes, either of which may make a job safe.
---@return integer
function JobBoard:version()
	return self.graph.version + self.survey_count
end

---Notes that the marks in and around a box may look different.
---@param min Pos
---@param max Pos
function JobBoard:touch_marks(min, max)
	self.revision = self.revision + 1
	-- A floor is marked a level up, a dig shows the work on the cell above, and a bed reaches to the side.
	for y = min.y - 1, max.y + 1 do
		for z = arshift(min.z - 1, 4), arshift(max.z + 1, 4) do
			for x = arshift(min.x - 1, 4), arshift(max.x + 1, 4) do
				self.tile_revisions[grid.key(x, y, z)] = self.revision
			end
		end
	end
end

---The jobs at a position, in the order of their doing. Plans may overlap.
---@return Job[]
function JobBoard:jobs_at(x, y, z)
	local tile = self.by_cell[grid.tile_key(x, y, z)]
	return tile and tile[grid.key(x, y, z)] or NO_JOBS
end

---The first unfinished job at a position.
---@return Job?
function JobBoard:pending(x, y, z)
	local jobs = self:jobs_at(x, y, z)
	local first = jobs[1]
	if not first or not first.done then
		return first
	end
	for i = 2, #jobs do
		if not jobs[i].done then
			return jobs[i]
		end
	end
end

---@param found Job[]
---@param column Job[]
local function append(found, column)
	for i = 1, #column do
		found[#found + 1] = column[i]
	end
end

---Lists the open jobs in the columns within reach of a position.
---@param pos Pos
---@param found Job[] They are added to this.
---@return Job[] found
function JobBoard:list_open_near(pos, found)
	local offsets = labour.reach.COLUMNS
	for i = 1, #offsets do
		append(found, self.open_columns:get(pos.x + offsets[i].x, pos.z + offsets[i].z))
	end
	return found
end

---Lists the open jobs in and around a rectangle, on any level.
---@param rect Rect
---@param margin integer
---@return Job[]
function JobBoard:list_open_within(rect, margin)
	local found = {}
	for z = rect.z0 - margin, rect.z1 + margin do
		for x = rect.x0 - margin, rect.x1 + margin do
			append(found, self.open_columns:get(x, z))
		end
	end
	return found
end

---Has a job surveyed before anything more is decided.
---@param job Job
function JobBoard:resurvey(job)
	if not job.stale then
		job.stale = true
		self.stale[#self.stale + 1] = job
	end
end

function JobBoard:resurvey_at(x, y, z)
	local jobs = self:jobs_at(x, y, z)
	for i = 1, #jobs do
		self:resurvey(jobs[i])
	end
end

---@param job Job
function JobBoard:resurvey_dependents(job)
	if job.dependents then
		for dependent in pairs(job.dependents) do
			self:resurvey(dependent)
		end
		job.dependents = nil
	end
end

---Sets whether a job is done, and if it is not, what it waits for.
---@param job Job
---@param done number|false
---@param wait Wait|false
function JobBoard:set_state(job, done, wait)
	if wait and wait.job then
		wait.job.dependents = wait.job.dependents or {}
		wait.job.dependents[job] = true
	end
	if job.removed or (done == job.done and wait == job.wait) then
		return
	elseif done ~= job.done then
		job.section:changed()
	end
	local tally = job.section.tally
	tally:count(job, -1)
	job.done, job.wait = done, wait
	tally:count(job, 1)
	if tally.left == 0 or (done and job.stage > 0 and tally.ready == 0) then
		self.review_due = 0
	end
	self:touch_marks(job.pos, job.pos)
	self:changed()
end

---Has a job wait after a worker has come to it and had to give up.
---@param job Job
---@param wait Wait
function JobBoard:fail(job, wait)
	if not job.done then
		self:set_state(job, false, wait)
		job.failures = job.failures + 1
		job.last_failure = wait.reason
		self:resurvey(job)
	end
end

---@param job Job
---@param is_open boolean
function JobBoard:set_open(job, is_open)
	local open = job.section.open
	if is_open and job.slot == 0 then
		table.insert(open, job)
		job.slot = #open
		self.open_columns:add(job.pos.x, job.pos.z, job)
	elseif not is_open and job.slot > 0 then
		local last = table.remove(open)
		if last ~= job then
			open[job.slot] = last
			last.slot = job.slot
		end
		job.slot = 0
		self.open_columns:remove(job.pos.x, job.pos.z, job)
		self:resurvey_dependents(job)
	end
end

---@param job Job
---@return number
local function rank_in_cell(job)
	if job.work == labour.works.dig then
		return job.stage
	elseif job.stage == 0 then
		return math.huge
	end
	return job.stage + (job.work == labour.works.scaffold and 0.25 or 0.5)
end

---Jobs at one position go by the age of their plans, and within a plan by stage, with digging first.
---@param jobs Job[]
---@param job Job
local function insert_in_order(jobs, job)
	local index = #jobs
	while index > 0 do
		local other = jobs[index]
		if
			other.plan.number < job.plan.number or (other.plan == job.plan and rank_in_cell(other) <= rank_in_cell(job))
		then
			break
		end
		index = index - 1
	end
	table.insert(jobs, index + 1, job)
end

---@param job Job It is on the board.
---@param stage integer
function JobBoard:set_stage(job, stage)
	if job.stage ~= stage then
		local jobs = self:jobs_at(job.pos.x, job.pos.y, job.pos.z)
		job.stage, job.section.stages = stage, nil
		table.remove(jobs, table.indexof(jobs, job))
		insert_in_order(jobs, job)
	end
end

---@param job Job
function JobBoard:add_job(job)
	local pos = job.pos
	local tile_key = grid.tile_key(pos.x, pos.y, pos.z)
	local tile = self.by_cell[tile_key] or {}
	self.by_cell[tile_key] = tile
	tile[job.key] = tile[job.key] or {}
	insert_in_order(tile[job.key], job)
	self.columns:add(pos.x, pos.z, job)
	local level = job:marked_level()
	self.marked[level] = self.marked[level] or labour.Columns.new()
	self.marked[level]:add(pos.x, pos.z, job)
	self:resurvey(job)
end

---@param job Job
function JobBoard:remove_job(job)
	local pos = job.pos
	local tile = self.by_cell[grid.tile_key(pos.x, pos.y, pos.z)]
	local jobs = tile[job.key]
	table.remove(jobs, table.indexof(jobs, job))
	if not jobs[1] then
		tile[job.key] = nil
	end
	self.columns:remove(pos.x, pos.z, job)
	self.marked[job:marked_level()]:remove(pos.x, pos.z, job)
	self:unassign(job)
	self:set_open(job, false)
	self:resurvey_dependents(job)
	job.removed = true
end

---Has the jobs surveyed that could wait for those of a section instead of being ruled out by what is there now.
---@param section Section
function JobBoard:resurvey_around(section)
	local around = { min = vector.subtract(section.box.min, 1), max = vector.add(section.box.max, 1) }
	for _, other in ipairs(self.sections) do
		local has_ruled_out = other.tally.workable < other.tally.left
		-- A mod's work may come after any cell, however far off.
		if (other.work.after and not other.work.builds) or (has_ruled_out and grid.overlap(around, other.box)) then
			for _, job in ipairs(other.jobs) do
				self:resurvey(job)
			end
		end
	end
end

---Call this after adding jobs to a section that is on the board, or taking some out.
---@param section Section
function JobBoard:section_changed(section)
	self.layout = self.layout + 1
	self.review_due = 0
	self:resurvey_around(section)
	self:touch_marks(section.box.min, section.box.max)
	self:changed()
end

---@param section Section
function JobBoard:add_section(section)
	for _, job in ipairs(section.jobs) do
		self:add_job(job)
	end
	self:section_changed(section)
	table.insert(self.sections, section)
end

---@param section Section
function JobBoard:remove_section(section)
	local index = table.indexof(self.sections, section)
	if index < 0 then
		return
	end
	table.remove(self.sections, index)
	for _, job in ipairs(section.jobs) do
		self:remove_job(job)
	end
	self:section_changed(section)
end

---@param cut CutAnalysis?
---@param change integer
function JobBoard:count_doomed(cut, change)
	if not cut or cut.is_harmless then
		return
	elseif cut.kept then
		self.divisions[cut] = change > 0 or nil
	end
	for node in pairs(cut.removed) do
		local count = (self.doomed[node] or 0) + change
		self.doomed[node] = count > 0 and count or nil
	end
end

---Says what a task that is under way will take away.
---@param task Task
---@param cut CutAnalysis?
function JobBoard:set_cut(task, cut)
	self:count_doomed(task.cut, -1)
	self:count_doomed(cut, 1)
	task.cut = cut
end

---Whether work that is under way will take a node, or cut it off.
---@param node NavNode
---@return boolean
function JobBoard:is_doomed(node)
	if self.doomed[node] then
		return true
	end
	for cut in pairs(self.divisions) do
		if cut:loses(node) then
			return true
		end
	end
	return false
end

---Takes a job from a worker who is still on its way there. It walks on if the section has other work for it, which
---saves finding a path again for each job that someone nearer takes.
---@param worker Worker?
function JobBoard:take_over(worker)
	local task = worker and worker.task
	if not worker or not task then
		return
	end
	local section, job = assert(task.section), assert(task.job)
	local path = { unpack(task.path, worker.path_index, #task.path - labour.reach.ACROSS) }
	self:release(worker)
	if path[2] and not worker.lease and section:has_room() then
		worker.wants_task = false
		self:assign(worker, {
			kind = "move",
			path = path,
			stand = path[#path],
			plan = job.plan,
			section = section,
			activity = job.work.verb,
			joins_crew = true,
		})
	end
end

---Gives a worker a task. Its cell or its stand is taken from anyone who was still on their way there.
---@param worker Worker
---@param task Task
function JobBoard:assign(worker, task)
	local reservations, job = self.reservations, task.job
	self:release(worker)
	if job then
		self:take_over(reservations.cells[job.key])
		self:take_over(reservations.stands[task.stand])
		self:count_doomed(task.cut, 1)
		job.section.crew = job.section.crew + 1
		job.plan.started = true
		self:touch_marks(job.pos, job.pos)
		self:changed()
	elseif task.joins_crew then
		task.section.crew = task.section.crew + 1
	elseif task.kind == "fetch" and not worker.lease then
		reservations:set_items(worker, { [task.fetch.item] = task.fetch.count })
	end
	reservations:set_positions(task, worker)
	worker.last_section = task.section or worker.last_section
	worker.has_fetched = task.kind == "fetch"
	worker.task, worker.stroll = task, nil
	worker.last_sign = labour.sign_of(task)
	worker.path_index = 1
	if next(worker.detours) then
		worker.detours = {}
	end
end

---Ends a worker's task, finished or not. The worker keeps what it carries.
---@param worker Worker?
function JobBoard:release(worker)
	local task = worker and worker.task
	if not worker or not task then
		return
	end
	local job = task.job
	if job then
		job.section.crew = job.section.crew - 1
		self:set_cut(task, nil)
		self:touch_marks(job.pos, job.pos)
	elseif task.joins_crew then
		task.section.crew = task.section.crew - 1
	end
	if not worker.lease then
		self.reservations:set_items(worker, nil)
	end
	self.reservations:set_positions(task, nil)
	worker.task = nil
	worker.wants_task = true
	worker.idle_since = self.clock
	worker.next_stroll = 0
	self:changed()
end

---Lets others have the job, and the items, that a worker had set aside for itself.
---@param worker Worker
function JobBoard:end_lease(worker)
	if worker.lease then
		worker.lease.job.lessee = nil
		worker.lease = nil
		self.reservations:set_items(worker, nil)
		self:changed()
	end
end

---Stops a worker altogether.
---@param worker Worker
function JobBoard:interrupt(worker)
	self:end_lease(worker)
	self:release(worker)
	worker.wants_task = true
end

---Stops whoever is on a job.
---@param job Job
function JobBoard:unassign(job)
	local worker = self.reservations.cells[job.key]
	if worker and worker.task.job == job then
		self:interrupt(worker)
	elseif job.lessee then
		self:interrupt(job.lessee)
	end
end

---Stops everyone who is working on a plan or fetching for it.
---@param plan Order
function JobBoard:recall(plan)
	for _, worker in ipairs(self.workers) do
		if (worker.task and worker.task.plan == plan) or (worker.lease and worker.lease.job.plan == plan) then
			self:interrupt(worker)
		end
	end
end
