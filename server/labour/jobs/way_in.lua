---When a plan gets a way in, and another after one has failed.
local way_in = {}
labour.way_in = way_in

local budget = fortress.budget

local REPLAN_LIMIT = 24
-- After a search that found nothing, a section waits this many server seconds before the next.
local REPLAN_INTERVAL = 10

---Notes where a way in has failed, so that the next is a different one: the cells that cannot be dug, or else the
---first that nobody could get to.
---@param section Section
local function note_setbacks(section)
	local failed, first = {}, nil
	for _, job in ipairs(section.jobs) do
		if job.way and not job.done then
			first = first or job
			if job:is_ruled_out() or job:waits_for("unsafe") or job:waits_for("supplies") then
				table.insert(failed, job)
			end
		end
	end
	failed[1] = failed[1] or first
	for _, job in ipairs(failed) do
		if table.indexof(section.setbacks, job.pos) < 0 then
			table.insert(section.setbacks, job.pos)
		end
	end
end

---@param section Section
---@return Goal
local function goal_of(section)
	local cells = {}
	for _, job in ipairs(section.jobs) do
		if not (job.way or job.done or job:is_ruled_out()) then
			table.insert(cells, job.pos)
		end
	end
	return { cells = cells, level = section.level, by = section.plan.by, setbacks = section.setbacks, section = section }
end

---Plans a way in for a section, in a coroutine of its own.
---@param board JobBoard
---@param section Section
---@param done fun(added: integer?) It is told the number of cells in the way, or nil if none was found.
function way_in.seek(board, section, done)
	local plan = section.plan
	plan.seeking = true
	budget.spawn(function()
		budget.enter("ways in")
		while not (plan.reviewed or plan.removed or board.fort.paused) do
			budget.sleep(0)
		end
		if board.graph and not plan.removed then
			return labour.find_way_in(board, goal_of(section), board.staffed)
		end
	end, function(way)
		plan.seeking = nil
		if way and way[1] and not plan.removed and table.indexof(plan.sections, section) > 0 then
			section:set_way(board, way)
			section.searched = nil
			plan:unblock()
		else
			section.searched = board.survey_count
		end
		board.review_due = 0
		board:changed()
		done(way and #way)
	end)
end

---Whether a section may seek another way in, now or a little later.
---@param board JobBoard
---@param section Section
---@return boolean
function way_in.may_replan(board, section)
	return section.way_in
		and section.tally.unreachable > 0
		and section.replans < REPLAN_LIMIT
		and section.searched ~= board.survey_count
end

---Seeks a new way in for a plan that is stalled, if one may help. One serves a whole plan, so its highest section has
---the first try.
---@param board JobBoard
---@param plan Order
---@return boolean is_hopeful It is seeking one, and no search has failed since the ground last changed.
function way_in.replan(board, plan)
	local highest, has_failed = nil, false
	for _, section in ipairs(plan.sections) do
		has_failed = has_failed or section.searched == board.survey_count
		local is_due = way_in.may_replan(board, section) and budget.now() >= section.next_replan
		if is_due and (not highest or section.level > highest.level) then
			highest = section
		end
	end
	if not highest then
		return false
	elseif budget.now() >= board.settling then
		highest.replans = highest.replans + 1
		note_setbacks(highest)
		way_in.seek(board, highest, function(added)
			if not added or added == 0 then
				highest.next_replan = budget.now() + REPLAN_INTERVAL
			end
		end)
	end
	return not has_failed
end
