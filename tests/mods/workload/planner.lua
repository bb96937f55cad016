-- Plays a fortress's owner, who opens a new plot whenever the open ones have too little room for the workers.
local planner = {}
workload.planner = planner

local meter = workload.meter

-- Part of the refusal of an order that is one plan too many.
local NO_ROOM = "plans at once"
-- A plot that is nearly done has room for one worker for each so many cells that are left.
local CELLS_PER_WORKER = 8

-- Plots take these in turn. `crew` is how many workers one has room for. Each order is a tool, a level above the
-- ground, and half of a width and a depth. Orders are wide, because a fortress may have only 64 plans.
local DESIGNS = {
	-- A quarry.
	{ crew = 15, orders = { { "chop", 1, 6, 6 }, { "dig", 1, 5, 5 }, { "dig", -1, 5, 5 }, { "dig", -3, 5, 5 } } },
	-- A paved yard with a wall.
	{
		crew = 12,
		orders = {
			{ "chop", 1, 6, 6 },
			{ "dig", 0, 5, 5 },
			{ "floor", 0, 5, 5 },
			{ "wall", 0, 5, 0 },
			{ "wall", 1, 5, 0 },
		},
	},
	-- A room underground, whose way in is one worker wide.
	{ crew = 2, way_in = true, orders = { { "chop", 1, 6, 6 }, { "dig", -5, 5, 5 } } },
}

local function new_plot(middle, design)
	local plot = { crew = design.crew, plan_ids = {}, orders = {} }
	for i, entry in ipairs(design.orders) do
		local tool, y, half_width, half_depth = unpack(entry)
		plot.orders[i] = {
			tool = tool,
			a = middle:offset(-half_width, y, -half_depth),
			b = middle:offset(half_width, y, half_depth),
			node = workload.site.MATERIAL,
			way_in = design.way_in,
		}
	end
	return plot
end

---Gives a plot's remaining orders, until one has to wait for its reply or for room among the plans.
local function give_orders(fort, plot)
	local function note_reply(ok, reason, plan)
		plot.awaits_reply = false
		plot.is_refused = not ok and fortress.plain_text(reason):find(NO_ROOM, 1, true) ~= nil
		if not plot.is_refused then
			table.remove(plot.orders, 1)
		end
		if plan then
			table.insert(plot.plan_ids, plan:id())
		end
	end
	plot.is_refused = false
	while plot.orders[1] and not plot.awaits_reply and not plot.is_refused do
		plot.awaits_reply = true
		meter.time(labour.order, fort.owner, plot.orders[1], note_reply)
	end
end

local function plans_by_id(fort)
	local plans = {}
	for _, plan in ipairs(labour.plans(fort)) do
		plans[plan.id] = plan
	end
	return plans
end

---How many workers a plot has room for now.
local function room_in(plot, plans)
	if plot.orders[1] then
		return plot.crew
	end
	local cells = 0
	for _, id in ipairs(plot.plan_ids) do
		local plan = plans[id]
		if plan and plan.state ~= "Blocked" then
			cells = cells + plan.total - plan.done
		end
	end
	return math.min(plot.crew, cells / CELLS_PER_WORKER)
end

---Cancels the oldest plan of a plot where all that is left is blocked. Returns whether there was one.
local function cancel_blocked_plan(fort, plots, plans)
	for _, plot in ipairs(plots) do
		for _, id in ipairs(plot.plan_ids) do
			if plans[id] and plans[id].state == "Blocked" and room_in(plot, plans) == 0 then
				meter.time(labour.cancel, fort.owner, id)
				return true
			end
		end
	end
	return false
end

---Gives what orders are due, and returns how the supply of work stands.
local function look_over(fort, middles, plots)
	local plans, room, refused = plans_by_id(fort), 0, false
	for _, plot in ipairs(plots) do
		room = room + room_in(plot, plans)
		give_orders(fort, plot)
		refused = refused or plot.is_refused
	end
	local middle = middles[#plots + 1]
	if refused then
		return cancel_blocked_plan(fort, plots, plans) and "Cancelling a blocked plan" or "At the limit of plans"
	elseif room >= #fort.workers then
		return "Enough work is ordered"
	elseif not middle then
		return "No land is left"
	end
	table.insert(plots, new_plot(middle, DESIGNS[#plots % #DESIGNS + 1]))
	give_orders(fort, plots[#plots])
	return "Opening a plot"
end

function planner.start(fort, middles)
	-- A large fortress is looked over more often, since only one plot is opened at a time.
	local interval, plots = math.min(1, 50 / #fort.workers), {}
	local function keep_looking()
		meter.count("planner", look_over(fort, middles, plots))
		core.after(interval, keep_looking)
	end
	keep_looking()
end
