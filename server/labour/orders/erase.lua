---Taking cells out of plans with a box.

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

---@param section Section
---@return boolean
local function has_ordered_job(section)
	for _, job in ipairs(section.jobs) do
		if not job.way then
			return true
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
		return not job.done and is_marked(box, job)
	end)
	if count > 0 then
		-- A vein would grow back.
		section.ore = nil
	end
	if not has_ordered_job(section) then
		labour.clear_section(section)
	end
	return count
end

---@param marked Marked
---@return boolean ok
---@return string reason
local function erase(marked)
	local board, count = labour.board(marked.fort), 0
	local around = { min = vector.offset(marked.min, 0, -1, 0), max = vector.offset(marked.max, 0, 1, 0) }
	for _, section in ipairs({ unpack(board.sections) }) do
		if grid.overlap(around, section.box) then
			budget.pause()
			if section.tally.left > 0 and not section.plan.removed then
				count = count + erase_from(board, section, marked)
			end
		end
	end
	if count == 0 then
		return false, "Nothing is planned there"
	end
	return true, "Erased: " .. labour.cells_text(count)
end

labour.register_tool({
	id = "erase",
	title = "Erase",
	family = "Terrain",
	help = "Mark two corners. Whatever is planned there and not yet done is taken out of its plan.",
	large = true,
	apply = erase,
})
