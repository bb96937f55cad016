---The jobs of a plan that share one tool and material. A large plan has one for each tile, so nothing that goes over
---a section has more than a few hundred jobs to look at.
---@class Section
---@field plan Order
---@field kind string The id of its tool.
---@field work_name string
---@field work Work
---@field level integer Where it was marked.
---@field item string? Its material.
---@field wanted Node? The node that is to stand in each cell, if the planner chose one.
---@field item_count integer? How many of its material each job takes, if not one.
---@field facing integer
---@field inputs table<string, integer> What each of its ordered jobs uses up.
---@field input_names string[] They are sorted.
---@field is_leased boolean A worker keeps one of its jobs through several tasks.
---@field ore string? The node whose vein it follows.
---@field jobs Job[]
---@field open Job[] Those that a worker can get to.
---@field tally Tally
---@field crew integer How many workers are on its jobs, or on their way to look for one.
---@field box Box It holds its jobs.
---@field ordered_box Box It holds those that are not of the way in.
---@field touching Section[]? The sections that touch it.
---@field touching_layout integer? The board's `layout` when that was listed.
---@field settling number Loose ground may be falling into it until this server time.
---@field grown integer? It stands for what was known when the section last looked for more cells.
---@field short_job Job? One of its jobs that waits for supplies, as of the last review.
---@field finished number? When it was found to have no jobs left.
---@field runs string? Its cells as they are saved, until one is added or taken out.
---@field states string? Their states as they are saved, until one changes.
---@field stages string? Their stages likewise.
local Section = {}
Section.__index = Section
labour.Section = Section

local S = fortress.S
local grid, records, Job = fortress.grid, labour.records, labour.Job
local LETTERS = records.STATE_LETTERS

-- A section has room for another worker while it has this many ready jobs for each who is on it.
local JOBS_EACH = 2

---Stands in for the work of a mod that is no longer loaded, so that its plans are kept.
---@type Work
local MISSING_WORK = {
	verb = "",
	is_done = function() end,
	perform = function() end,
	obstacle = function()
		return S("The mod that does this work is not loaded")
	end,
}

---@param work Work
---@param item string?
---@param count integer
---@return table<string, integer> inputs
---@return string[] names
local function list_inputs(work, item, count)
	local inputs, names = table.copy(work.inputs or {}), {}
	if item then
		inputs[item] = (inputs[item] or 0) + count
	end
	for name in pairs(inputs) do
		table.insert(names, name)
	end
	table.sort(names)
	return inputs, names
end

---Makes a section with no jobs, and adds it to a plan.
---@param plan Order
---@param fields table Those of a `SectionRecord`, but for its cells.
---@return Section
function Section.new(plan, fields)
	local work = labour.works[fields.work] or MISSING_WORK
	local inputs, input_names = list_inputs(work, fields.item, fields.item_count or 1)
	local section = setmetatable({
		plan = plan,
		kind = fields.kind,
		work_name = fields.work,
		work = work,
		level = fields.level,
		item = fields.item,
		item_count = fields.item_count,
		wanted = fields.node and fortress.nodes.get(fields.node, fields.param2 or 0),
		facing = fields.facing,
		inputs = inputs,
		input_names = input_names,
		is_leased = work.inputs ~= nil or work.steps ~= nil,
		ore = fields.ore,
		jobs = {},
		open = {},
		tally = labour.Tally.new(),
		crew = 0,
		settling = 0,
	}, Section)
	table.insert(plan.sections, section)
	return section
end

---Adds a job. If the section is on the board, the caller must put the job there too.
---@param pos Pos
---@param way boolean
---@param done number|false
---@param stage integer?
---@return Job
function Section:add_job(pos, way, done, stage)
	local job = Job.new(self, pos, way, done, stage or 0)
	table.insert(self.jobs, job)
	self.tally:count(job, 1)
	self.box = grid.grow_box(self.box, pos)
	if not way or not self.ordered_box then
		self.ordered_box = grid.grow_box(self.ordered_box, pos)
	end
	self.runs, self.states, self.stages = nil, nil, nil
	return job
end

---Whether it is worth another worker's coming from far away.
---@return boolean
function Section:has_room()
	return self.crew * JOBS_EACH < math.max(1, self.tally.ready)
end

---Call this when something that is saved has changed.
function Section:changed()
	self.states = nil
	self.plan:save_progress()
end

---Takes some jobs out of a section that is on the board.
---@param board JobBoard
---@param test fun(job: Job): boolean
---@return integer count
function Section:remove_jobs(board, test)
	local old, kept = self.jobs, {}
	for _, job in ipairs(old) do
		if test(job) then
			board:remove_job(job)
			self.tally:count(job, -1)
		else
			table.insert(kept, job)
		end
	end
	if #kept < #old then
		self.jobs = kept
		self.runs, self.states, self.stages = nil, nil, nil
		self.plan:save()
		board:section_changed(self)
	end
	return #old - #kept
end

---@param job Job
---@return string
local function state_letter(job)
	local letter = LETTERS.to_do
	if job.done then
		letter = job.built_over and LETTERS.built_over or LETTERS.done
	end
	return job.way and letter:upper() or letter
end

---@return SectionRecord
function Section:encode()
	if not self.runs then
		local positions = {}
		for i, job in ipairs(self.jobs) do
			positions[i] = job.pos
		end
		self.runs = records.encode_runs(positions)
	end
	if not self.states then
		local letters = {}
		for i, job in ipairs(self.jobs) do
			letters[i] = state_letter(job)
		end
		self.states = table.concat(letters)
	end
	if not self.stages then
		local stages = {}
		for i, job in ipairs(self.jobs) do
			stages[i] = job.stage
		end
		self.stages = records.encode_stages(stages)
	end
	return {
		kind = self.kind,
		work = self.work_name,
		level = self.level,
		item = self.item,
		item_count = self.item_count,
		node = self.wanted and self.wanted.name,
		param2 = self.wanted and self.wanted.param2,
		facing = self.facing,
		ore = self.ore,
		runs = self.runs,
		states = self.states,
		stages = self.stages,
	}
end

---Adds a saved section to a plan.
---@param plan Order
---@param record SectionRecord
function Section.load(plan, record)
	local section = Section.new(plan, record)
	local stages = records.decode_stages(record.stages)
	for i, pos in ipairs(records.decode_runs(record.runs)) do
		local saved = record.states:sub(i, i)
		local letter = saved:lower()
		local job = section:add_job(pos, letter ~= saved, letter ~= LETTERS.to_do and -math.huge, stages[i])
		job.built_over = letter == LETTERS.built_over
	end
end
