---The one handler for orders, whoever gives them.

local members, Order = fortress.members, labour.Order

local PLAN_LIMIT = 64

---@param count integer
---@return string
function labour.cells_text(count)
	return ("%d %s"):format(count, count == 1 and "cell" or "cells")
end

---How many unfinished plans a fortress has.
---@param fort Fortress
---@return integer
function labour.count_plans(fort)
	local count = 0
	for _, plan in ipairs(labour.board(fort).plans) do
		if not plan.finished then
			count = count + 1
		end
	end
	return count
end

---Why a fortress can have no other plan.
---@param fort Fortress
---@return string? problem
function labour.check_plan_limit(fort)
	if labour.count_plans(fort) >= PLAN_LIMIT then
		return ("A fortress may have %d plans at once; cancel one or wait"):format(PLAN_LIMIT)
	end
end

---@alias PlanOptions {name: string?, author: string?, priority: integer?, way_in: boolean?}

---Makes a plan that is not yet saved or on the board. In a coroutine, it may pause between sections.
---@param parts MarkedCells[] Each becomes a section.
---@param options PlanOptions
---@return Order
function labour.new_plan(parts, options)
	local first = parts[1]
	local plan = Order.new(first.fort, {
		state = "active",
		name = options.name or "",
		by = first.by,
		author = options.author or first.by,
		kind = first.tool.id,
		priority = options.priority or Order.NORMAL_PRIORITY,
		paused = false,
		anyway = false,
		cleared = 0,
	})
	for i, part in ipairs(parts) do
		if i > 1 then
			fortress.budget.pause()
		end
		local section = labour.Section.new(plan, {
			kind = part.tool.id,
			work = part.tool.work,
			level = part.level,
			item = part.item,
			facing = part.facing or 0,
			way_in = part.tool.way_in == true and options.way_in == true,
			replans = 0,
			ore = part.ore,
		})
		for _, pos in ipairs(part.cells) do
			section:add_job(vector.copy(pos), false, false)
		end
		-- The section keeps the result, so saving a large plan in one go takes little time.
		section:encode()
	end
	return plan
end

---Saves a plan of one section, and puts it on the board.
---@param marked MarkedCells
---@param options PlanOptions
---@return Order? plan
---@return string reason
function labour.add_plan(marked, options)
	local problem = labour.check_plan_limit(marked.fort)
	if problem then
		return nil, problem
	end
	local board, plan = labour.board(marked.fort), labour.new_plan({ marked }, options)
	table.insert(board.plans, plan)
	board:add_section(plan.sections[1])
	fortress.store.together(function()
		plan:save()
	end)
	return plan, ("%s planned: %s"):format(marked.tool.noun or "Work", labour.cells_text(#marked.cells))
end

---@alias Reply fun(ok: boolean, reason: string, order: Order?)

---@param marked Marked
---@param options PlanOptions
---@param reply Reply
local function give_plan(marked, options, reply)
	local plan, reason = labour.add_plan(marked, options)
	if not plan or not plan.sections[1].way_in then
		reply(plan ~= nil, reason, plan)
		return
	end
	labour.way_in.seek(labour.board(marked.fort), plan.sections[1], function(added)
		if not added then
			reason = reason .. ", but no way in could be found"
		elseif added > 0 then
			reason = ("%s, and %d more for a way in"):format(reason, added)
		end
		reply(true, reason, plan)
	end)
end

---Carries out a request that someone has the right to make.
---@param fort Fortress
---@param by string
---@param request OrderRequest
---@param reply Reply
---@param author string?
function labour.give(fort, by, request, reply, author)
	local marked, problem = labour.mark(fort, by, request)
	if not marked then
		reply(false, problem --[[@as string]])
	elseif marked.tool.large then
		labour.large_plans.enqueue(fort, function()
			return marked.tool.apply(marked)
		end, reply)
	elseif marked.tool.apply then
		local ok, reason = marked.tool.apply(marked)
		fortress.store.commit()
		reply(ok, reason)
	else
		give_plan(marked, { author = author, priority = request.priority, way_in = request.way_in }, reply)
	end
end

---Takes a player's order; a planner's becomes a proposal. `reply` is called once: at once, or when a way in has
---been planned.
---@param player_name string
---@param request OrderRequest
---@param reply Reply
local function order(player_name, request, reply)
	local fort, problem = members.with_right(player_name, "planner")
	if not fort then
		reply(false, problem)
	elseif members.with_right(player_name, "manager") then
		labour.give(fort, player_name, request, reply)
	else
		local tool = labour.tools_by_id[request.tool] or {}
		local suggestion = { author = player_name, title = tool.title or tool.id or "", orders = { request } }
		local proposal, refusal = labour.propose(fort, suggestion, player_name)
		fortress.store.commit()
		reply(proposal ~= nil, refusal or "Proposed. A manager must confirm it", proposal)
	end
end

labour.order = fortress.budget.charged(order, "other")
