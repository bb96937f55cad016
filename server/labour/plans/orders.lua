---The one handler for orders, whoever gives them.

local members, Plan = fortress.members, labour.Plan

local PLAN_LIMIT = 64

---@param count integer
---@return string
function labour.cells_text(count)
	return ("%d %s"):format(count, count == 1 and "cell" or "cells")
end

---How many plans a fortress has. A large one counts once.
---@param fort Fortress
---@return integer
function labour.count_plans(fort)
	local ids, count = {}, 0
	for _, plan in ipairs(labour.board(fort).plans) do
		if not ids[plan:id()] then
			ids[plan:id()], count = true, count + 1
		end
	end
	return count
end

---Why a fortress can have no other plan.
---@param fort Fortress
---@return string?
function labour.no_room(fort)
	if labour.count_plans(fort) >= PLAN_LIMIT then
		return ("A fortress may have %d plans at once; cancel one or wait"):format(PLAN_LIMIT)
	end
end

---@alias PlanFields {author: string?, priority: integer?, way_in: boolean?}

---A plan that is not yet saved or on the board.
---@param job Job With cells.
---@param fields PlanFields
---@return Plan
function labour.new_plan(job, fields)
	local fort, tool, count = job.fort, job.tool, #job.cells
	local plan = Plan.new(fort, {
		number = fortress.store.next_number("plan:" .. fort.id),
		kind = tool.id,
		work = tool.work,
		by = job.by,
		author = fields.author or job.by,
		level = job.level,
		item = job.item,
		facing = job.facing or 0,
		priority = fields.priority or Plan.NORMAL,
		paused = false,
		anyway = false,
		way_in = tool.way_in == true and fields.way_in == true,
		replans = 0,
		ore = job.ore,
	})
	for _, pos in ipairs(job.cells) do
		plan:add_cell(vector.copy(pos), false)
	end
	plan.tally.left, plan.tally.ordered, plan.tally.workable = count, count, count
	return plan
end

---@param job Job With cells.
---@param fields PlanFields
---@return Plan? plan
---@return string reason
function labour.add_plan(job, fields)
	local problem = labour.no_room(job.fort)
	if problem then
		return nil, problem
	end
	local plan = labour.new_plan(job, fields)
	labour.board(job.fort):add(plan)
	fortress.store.together(function()
		plan:save()
	end)
	return plan, ("%s planned: %s"):format(job.tool.noun or "Work", labour.cells_text(#job.cells))
end

---@alias Reply fun(ok: boolean, reason: string, plan: Plan|Proposal|Scheme|Project|nil)

---Carries out an order that someone has the right to give.
---@param fort Fortress
---@param by string
---@param order Order
---@param reply Reply
---@param author string?
function labour.give(fort, by, order, reply, author)
	local marked, problem = labour.mark(fort, by, order)
	if not marked then
		return reply(false, problem --[[@as string]])
	elseif marked.tool.large then
		return labour.schemes.in_turn(fort, function()
			return marked.tool.apply(marked)
		end, reply)
	elseif marked.tool.apply then
		local ok, reason = marked.tool.apply(marked)
		fortress.store.commit()
		return reply(ok, reason)
	end
	local plan, planned = labour.add_plan(marked, { author = author, priority = order.priority, way_in = order.way_in })
	if not plan or not plan.way_in then
		return reply(plan ~= nil, planned, plan)
	end
	labour.review.seek_way_in(labour.board(fort), plan, function(added)
		if not added then
			planned = planned .. ", but no way in could be found"
		elseif added > 0 then
			planned = ("%s, and %d more for a way in"):format(planned, added)
		end
		reply(true, planned, plan)
	end)
end

---Takes a player's order; a planner's becomes a proposal. `reply` is called once: at once, or when a way in has
---been planned.
---@param player_name string
---@param order Order
---@param reply Reply
function labour.order(player_name, order, reply)
	local fort, problem = members.with_right(player_name, "planner")
	if not fort then
		return reply(false, problem)
	elseif members.with_right(player_name, "manager") then
		return labour.give(fort, player_name, order, reply)
	end
	local tool = labour.tools_by_id[order.tool] or {}
	local suggestion = { author = player_name, title = tool.title or tool.id or "", orders = { order } }
	local proposal, why = labour.propose(fort, suggestion, player_name)
	fortress.store.commit()
	reply(proposal ~= nil, why or "Proposed. A manager must confirm it", proposal)
end
