---Taking cells out of plans with a box.

local S = fortress.S
local budget, grid = fortress.budget, fortress.grid

---Whether a job's mark is in a box. The upper half of a two-high dig goes with its lower.
---@param box Box
---@param job Job
---@return boolean
local function is_marked(box, job)
	local pos, section = job.pos, job.section
	if job.work.raised then
		return grid.contains(box, pos.x, pos.y + 1, pos.z)
	elseif section.kind == "dig" and not job.way and grid.contains(box, pos.x, section.level, pos.z) then
		return true
	end
	return grid.contains(box, pos.x, pos.y, pos.z)
end

---@param sections Section[]
---@return boolean
local function has_ordered_job(sections)
	for _, section in ipairs(sections) do
		for _, job in ipairs(section.jobs) do
			if job:is_ordered() then
				return true
			end
		end
	end
	return false
end

---@param board JobBoard
---@param section Section
---@param box Box
---@return integer count
local function erase_from(board, section, box)
	local count = section:remove_jobs(board, function(job)
		return not job.done and not job.work.is_access and is_marked(box, job)
	end)
	if count > 0 then
		-- A vein would grow back.
		section.ore = nil
	end
	if not section.jobs[1] then
		labour.clear_section(section)
	end
	return count
end

---Gives a plan the access that it now needs, or ends it if nothing is left.
---@param board JobBoard
---@param plan Order
local function adjust_access(board, plan)
	if plan.removed then
		return
	elseif plan.cleared == 0 and not has_ordered_job(plan.sections) then
		labour.abandon_plan(plan)
	elseif not plan.is_unplanned and (plan.stages[1] or plan:count("ordered") == 0) then
		labour.replanning.start(board, plan, false)
	end
end

---@param marked Marked
---@return boolean ok
---@return string reason
local function erase(marked)
	local board, count, changed = labour.board(marked.fort), 0, {}
	local around = { min = vector.offset(marked.min, 0, -1, 0), max = vector.offset(marked.max, 0, 1, 0) }
	for _, section in ipairs({ unpack(board.sections) }) do
		if grid.overlap(around, section.box) then
			budget.pause()
			if section.tally.left > 0 and not section.plan.removed then
				local erased = erase_from(board, section, marked)
				count = count + erased
				changed[section.plan] = changed[section.plan] or erased > 0
			end
		end
	end
	for _, plan in ipairs({ unpack(board.plans) }) do
		if changed[plan] then
			adjust_access(board, plan)
		end
	end
	if count == 0 then
		return false, S("Nothing is planned there")
	end
	return true, S("Erased: @1", labour.cells_text(count))
end

labour.register_tool({
	id = "erase",
	title = S("Erase"),
	family = "Terrain",
	help = S("Mark two corners. Whatever is planned there and not yet done is taken out of its plan."),
	large = true,
	apply = erase,
})
