---The one handler for orders, whoever gives them.

local S, P = fortress.S, fortress.P
local members, Order = fortress.members, labour.Order

local PLAN_LIMIT = 64

---@param count integer
---@return string
function labour.cells_text(count)
	return P("@1 cell", "@1 cells", count)
end

---The size of a plan, in trees if it only fells them.
---@param parts MarkedCells[]
---@param count integer How many cells they have.
---@return string
function labour.size_text(parts, count)
	local trees, felled = labour.trees.count(parts)
	if felled < count then
		return labour.cells_text(count)
	end
	return P("@1 tree", "@1 trees", trees)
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
		return P(
			"A fortress may have @1 plan at once; cancel one or wait",
			"A fortress may have @1 plans at once; cancel one or wait",
			PLAN_LIMIT
		)
	end
end

---@alias PlanOptions {name: string?, author: string?, priority: integer?, way_in: boolean?, number: number?}

---Makes a plan that is not yet saved or on the board. In a coroutine, it may pause between sections.
---@param parts MarkedCells[] Each becomes a section.
---@param options PlanOptions
---@return Order
function labour.new_plan(parts, options)
	local first = parts[1]
	local plan = Order.new(first.fort, {
		state = "active",
		number = options.number,
		name = options.name or "",
		by = first.by,
		author = options.author or first.by,
		kind = first.tool.id,
		priority = options.priority or Order.NORMAL_PRIORITY,
		paused = false,
		anyway = false,
		cleared = 0,
		way_in = false,
		is_unplanned = true,
		replans = 0,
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
			item_count = part.item_count,
			node = part.wanted and part.wanted.name,
			param2 = part.wanted and part.wanted.param2,
			facing = part.facing or 0,
			ore = part.ore,
		})
		plan.way_in = plan.way_in or (part.tool.way_in == true and options.way_in == true)
		for _, pos in ipairs(part.cells) do
			section:add_job(vector.copy(pos), false, false)
		end
	end
	return plan
end

---Saves a plan of one section, puts it on the board, and has its access planned.
---@param plan Order
---@param on_planned fun(access: AccessPlan?)?
function labour.start_plan(plan, on_planned)
	local board = labour.board(plan.fort)
	table.insert(board.plans, plan)
	board:add_section(plan.sections[1])
	labour.replanning.start(board, plan, false, on_planned)
	plan:save()
end

---@param marked MarkedCells
---@param options PlanOptions
---@param on_planned fun(access: AccessPlan?)?
---@return Order? plan
---@return string reason
function labour.add_plan(marked, options, on_planned)
	local problem = labour.check_plan_limit(marked.fort)
	if problem then
		return nil, problem
	end
	local plan = labour.new_plan({ marked }, options)
	fortress.store.together(function()
		labour.start_plan(plan, on_planned)
	end)
	return plan, S("@1 planned: @2", marked.tool.noun or S("Work"), labour.size_text({ marked }, #marked.cells))
end

---@alias Reply fun(ok: boolean, reason: string, order: Order?)

---@param marked Marked
---@param options PlanOptions
---@param reply Reply
local function give_plan(marked, options, reply)
	local plan, reason
	local function tell_of_way(access)
		if not access or access.lacks_way then
			reason = S("@1, but no way in could be found", reason)
		elseif access.way[1] then
			reason = S("@1, and @2 more for a way in", reason, #access.way)
		end
		reply(true, reason, plan)
	end
	local awaits_way = marked.tool.way_in and options.way_in
	plan, reason = labour.add_plan(marked, options, awaits_way and tell_of_way or nil)
	if not plan or not awaits_way then
		reply(plan ~= nil, reason, plan)
	end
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
	elseif marked.strokes then
		local large = { name = marked.tool.title, cell_runs = marked.strokes, way_in = request.way_in == true }
		large.priority = request.priority
		labour.large_plans.enqueue(fort, function()
			return labour.large_plans.give(fort, by, large, author and { author = author })
		end, reply)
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
		reply(proposal ~= nil, refusal or S("Proposed. A manager must confirm it"), proposal)
	end
end

labour.order = fortress.budget.charged(order, "other")
