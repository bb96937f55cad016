---The one handler for orders, whoever gives them, and what planners can do with a plan afterwards.

local grid, members, Plan = fortress.grid, fortress.members, labour.Plan

local CELL_LIMIT = 512
labour.CELL_LIMIT = CELL_LIMIT
local PLAN_LIMIT = 64
local NO_PLAN = "There is no such unfinished plan"

---A tool. The fields up to `large` are as the wire describes them.
---@class Tool
---@field id string
---@field title string
---@field help string
---@field family string
---@field material string?
---@field facing boolean?
---@field single boolean?
---@field height integer?
---@field way_in boolean?
---@field shapes boolean?
---@field large boolean? Its `apply` runs as a task.
---@field grow (fun(plan: Plan): Pos[])? More cells for a plan, from what has been learnt since.
---@field ends boolean? Only its two corners count, so they may be any distance apart.
---@field work string? What is done to each cell. A tool without it gives no plans.
---@field noun string? What the reply calls a plan, such as "Excavation".
---@field cells (fun(marked: Marked): Pos[]?, string?)? The cells to work on, or why there are none.
---@field apply (fun(marked: Marked): boolean, string, Scheme?)? Instead of `work` and `cells`: acts at once.

---What an order has marked, once checked.
---@class Marked
---@field fort Fortress
---@field by string
---@field tool Tool
---@field a Pos The corners, in the order given.
---@field b Pos
---@field min Pos
---@field max Pos On the same level, unless the tool is `large`.
---@field item string?
---@field facing integer
---@field name string
---@field cells Pos[]? What the tool's `cells` gave.
---@field ore string? For its plan.
---@field cleared table<number, boolean>? In a scheme, the positions that it digs.

---@class Order
---@field tool string
---@field a Pos
---@field b Pos
---@field name string?
---@field node string?
---@field facing integer?
---@field way_in boolean?
---@field priority integer?

---@type Tool[]
labour.tools = {}
---@type table<string, Tool>
labour.tools_by_id = {}

---@param tool Tool
function labour.register_tool(tool)
	assert(type(tool.id) == "string" and not labour.tools_by_id[tool.id], "a tool needs an id of its own")
	assert(not tool.work or labour.works[tool.work], "a tool's work must be registered first")
	assert(not tool.work or type(tool.cells) == "function", "a tool with work needs a cells function")
	labour.tools_by_id[tool.id], labour.tools[#labour.tools + 1] = tool, tool
end

---@param name string
---@param work Work
function labour.register_work(name, work)
	assert(type(name) == "string" and not labour.works[name], "a kind of work needs a name of its own")
	assert(type(work.is_done) == "function" and type(work.perform) == "function", "work needs is_done and perform")
	work.verb = work.verb or "Working"
	labour.works[name] = work
end

---@param priority any
---@return string? problem
local function check_priority(priority)
	if priority ~= nil and not grid.is_int(priority, Plan.LOWEST, Plan.HIGHEST) then
		return ("A priority is a whole number from %d to %d"):format(Plan.LOWEST, Plan.HIGHEST)
	end
end

---@param fort Fortress
---@param tool Tool?
---@param order Order Not yet checked.
---@return string? problem
local function check(fort, tool, order)
	local a, b = order.a, order.b
	if not tool or not (tool.work or tool.apply) then
		return "That tool gives no orders on this server"
	elseif not grid.is_pos(a) or not grid.is_pos(b) then
		return "The corners must be whole node positions"
	elseif a.y ~= b.y and not tool.large then
		return "Both corners must be on one level"
	elseif tool.single and (a.x ~= b.x or a.z ~= b.z) then
		return "Both corners must be the same cell"
	elseif order.way_in ~= nil and type(order.way_in) ~= "boolean" then
		return "way_in must be true or false"
	elseif order.facing ~= nil and not grid.is_int(order.facing, 0, 3) then
		return "An order needs a facing from 0 to 3"
	elseif tool.material and (type(order.node) ~= "string" or fortress.stock.kind_of(order.node) ~= tool.material) then
		return ("Choose a material of the kind '%s'"):format(tool.material)
	elseif
		not (tool.ends or tool.large)
		and (math.abs(a.x - b.x) + 1) * (math.abs(a.z - b.z) + 1) * (tool.height or 1) > CELL_LIMIT
	then
		return ("An order may cover at most %d cells"):format(CELL_LIMIT)
	elseif not grid.contains(fort.claim, a.x, a.y, a.z) or not grid.contains(fort.claim, b.x, b.y, b.z) then
		return "That reaches outside your claim"
	end
	return check_priority(order.priority)
end

---@param fort Fortress
---@param positions Pos[]
---@return string? problem
local function check_cells(fort, positions)
	if #positions > CELL_LIMIT then
		return ("An order may cover at most %d cells"):format(CELL_LIMIT)
	end
	for _, pos in ipairs(positions) do
		if not grid.contains(fort.claim, pos.x, pos.y, pos.z) then
			return "That reaches outside your claim"
		end
	end
end

---Checks an order, and finds its cells.
---@param fort Fortress
---@param by string
---@param order Order
---@return Marked? marked
---@return string? problem
function labour.mark(fort, by, order)
	local tool, name, problem = labour.tools_by_id[order.tool], fortress.typed_name(order.name or "")
	problem = check(fort, tool, order) or problem
	if problem then
		return nil, problem
	end
	local marked =
		{ fort = fort, by = by, tool = tool, a = vector.copy(order.a), b = vector.copy(order.b), name = name }
	marked.min, marked.max = vector.sort(marked.a, marked.b)
	marked.item, marked.facing = tool.material and order.node, order.facing or 0
	if tool.apply then
		return marked
	end
	local positions, why = tool.cells(marked)
	if not positions or not positions[1] then
		return nil, why or "There is nothing to do there"
	end
	marked.cells, problem = positions, check_cells(fort, positions)
	return not problem and marked or nil, problem
end

---Why a fortress can have no other plan.
---@param fort Fortress
---@return string?
function labour.no_room(fort)
	local ids, count = {}, 0
	for _, plan in ipairs(labour.board(fort).plans) do
		ids[plan:id()], count = true, count + (ids[plan:id()] and 0 or 1)
	end
	return count >= PLAN_LIMIT and ("A fortress may have %d plans at once; cancel one or wait"):format(PLAN_LIMIT)
		or nil
end

---@alias PlanFields {author: string?, priority: integer?, way_in: boolean?}

---A plan that is not yet saved or on the board.
---@param marked Marked With cells.
---@param fields PlanFields
---@return Plan
function labour.new_plan(marked, fields)
	local fort, tool, count = marked.fort, marked.tool, #marked.cells
	local plan = Plan.new(fort, {
		number = fortress.store.next_number("plan:" .. fort.id),
		kind = tool.id,
		work = tool.work,
		by = marked.by,
		author = fields.author or marked.by,
		level = marked.min.y,
		item = marked.item,
		facing = marked.facing,
		priority = fields.priority or Plan.NORMAL,
		paused = false,
		anyway = false,
		way_in = tool.way_in == true and fields.way_in == true,
		replans = 0,
		ore = marked.ore,
	})
	for _, pos in ipairs(marked.cells) do
		plan:add_cell(vector.copy(pos), false)
	end
	plan.tally.left, plan.tally.ordered, plan.tally.workable = count, count, count
	return plan
end

---@param marked Marked With cells.
---@param fields PlanFields
---@return Plan? plan
---@return string reason
function labour.add_plan(marked, fields)
	local fort, tool, count, problem = marked.fort, marked.tool, #marked.cells, labour.no_room(marked.fort)
	if problem then
		return nil, problem
	end
	local plan = labour.new_plan(marked, fields)
	labour.board(fort):add(plan)
	plan:save()
	return plan, ("%s planned: %d %s"):format(tool.noun or "Work", count, count == 1 and "cell" or "cells")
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
		return reply(marked.tool.apply(marked))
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
	reply(proposal ~= nil, why or "Proposed. A manager must confirm it", proposal)
end

---@param player_name string
---@param id any
---@return Plan? plan
local function find_plan(player_name, id)
	local fort = fortress.of(player_name)
	for _, plan in ipairs(fort and labour.board(fort).plans or {}) do
		if plan:id() == id and not (plan.finished or plan.removed) then
			return plan
		end
	end
end

---Ends a plan at whatever stage it is. What is done stays, and workers take back what they carry.
---@param player_name string A manager, or the planner who proposed it.
---@param id string
---@return boolean ok
---@return string reason
function labour.cancel(player_name, id)
	local plan = find_plan(player_name, id)
	local allowed, problem = members.with_right(player_name, plan and plan.by == player_name and "planner" or "manager")
	if not allowed or not plan then
		return false, allowed and NO_PLAN or problem
	end
	local scheme = labour.schemes.of(plan)
	if scheme then
		labour.schemes.cancel(labour.board(plan.fort), scheme)
	else
		labour.board(plan.fort):remove(plan)
	end
	return true, "Plan cancelled"
end

---@alias Changes {priority: integer?, paused: boolean?, anyway: boolean?}

---@param board Board
---@param plan Plan
---@param changes Changes
local function change(board, plan, changes)
	plan.priority = changes.priority or plan.priority
	if changes.paused ~= nil then
		plan.paused = changes.paused
	end
	if changes.anyway ~= nil then
		plan.anyway = changes.anyway
		for _, cell in ipairs(plan.cells) do
			cell.hold = false
			board:resurvey(cell)
		end
	end
	if plan.paused then
		board:recall(plan)
	end
	plan.stuck, plan.stalled = nil, nil
	plan:save()
end

---@param player_name string
---@param id string
---@param changes Changes
---@return boolean ok
---@return string reason
function labour.adjust(player_name, id, changes)
	local allowed, refusal = members.with_right(player_name, "manager")
	if not allowed then
		return false, refusal
	end
	local plan, problem = find_plan(player_name, id), check_priority(changes.priority)
	for _, flag in ipairs({ "paused", "anyway" }) do
		if changes[flag] ~= nil and type(changes[flag]) ~= "boolean" then
			problem = flag .. " must be true or false"
		end
	end
	if not plan or problem then
		return false, problem or NO_PLAN
	end
	local board, scheme, said = labour.board(plan.fort), labour.schemes.of(plan), {}
	said[1] = changes.priority and ("Priority set to %d"):format(changes.priority)
	said[#said + 1] = changes.paused ~= nil and (changes.paused and "Plan paused" or "Plan resumed") or nil
	said[#said + 1] = changes.anyway ~= nil and (changes.anyway and "Going ahead anyway" or "Taking care again") or nil
	if not said[1] then
		return false, "Give a priority, paused or anyway"
	end
	for _, part in ipairs(scheme and labour.schemes.parts(board, scheme) or { plan }) do
		change(board, part, changes)
	end
	board:changed()
	return true, table.concat(said, "; ")
end

-- Work must not go on where only a former member may dig.
members.register_on_change(function(fort, player_name, role)
	local board = labour.board(fort)
	for _, plan in ipairs(role and {} or board.plans) do
		if plan.by == player_name then
			plan.by = fort.owner
			plan:save()
		end
	end
end)
