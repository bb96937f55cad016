---The one handler for orders, whoever gives them, and what planners can do with a plan afterwards.

local grid, Plan = fortress.grid, labour.Plan

local CELL_LIMIT = 512
local PLAN_LIMIT = 64
local NO_PLAN = "There is no such unfinished plan"

---A tool. The fields up to `way_in` are as the wire describes them.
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
---@field work string? What is done to each cell. A tool without it gives no plans.
---@field noun string? What the reply calls a plan, such as "Excavation".
---@field cells (fun(marked: Marked): Pos[]?, string?)? The cells to work on, or why there are none.
---@field apply (fun(marked: Marked): boolean, string)? For a tool that acts at once, instead of the last three.

---What an order has marked, once checked.
---@class Marked
---@field fort Fortress
---@field by string
---@field min Pos
---@field max Pos On the same level.
---@field item string?
---@field facing integer

---@class Order
---@field tool string
---@field a Pos
---@field b Pos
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
	elseif a.y ~= b.y then
		return "Both corners must be on one level"
	elseif tool.single and (a.x ~= b.x or a.z ~= b.z) then
		return "Both corners must be the same cell"
	elseif order.way_in ~= nil and type(order.way_in) ~= "boolean" then
		return "way_in must be true or false"
	elseif order.facing ~= nil and not grid.is_int(order.facing, 0, 3) then
		return "An order needs a facing from 0 to 3"
	elseif tool.material and (type(order.node) ~= "string" or fortress.stock.kind_of(order.node) ~= tool.material) then
		return ("Choose a material of the kind '%s'"):format(tool.material)
	elseif (math.abs(a.x - b.x) + 1) * (math.abs(a.z - b.z) + 1) * (tool.height or 1) > CELL_LIMIT then
		return ("An order may cover at most %d cells"):format(CELL_LIMIT)
	elseif not grid.contains(fort.claim, a.x, a.y, a.z) or not grid.contains(fort.claim, b.x, b.y, b.z) then
		return "That reaches outside your claim"
	elseif tool.work and #labour.board(fort).plans >= PLAN_LIMIT then
		return ("A fortress may have %d plans at once; cancel one or wait"):format(PLAN_LIMIT)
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

---Checks an order and makes a plan of it. `reply` is called once: at once, or when a way in has been planned.
---@param player_name string
---@param order Order
---@param reply fun(ok: boolean, reason: string, plan: Plan?)
function labour.order(player_name, order, reply)
	local fort, tool = fortress.of(player_name), labour.tools_by_id[order.tool]
	local problem = not fort and "You have no fortress" or fort and check(fort, tool, order)
	if not fort or problem then
		return reply(false, problem --[[@as string]])
	end
	local min, max = vector.sort(vector.copy(order.a), vector.copy(order.b))
	local item, facing = tool.material and order.node, order.facing or 0
	local marked = { fort = fort, by = player_name, min = min, max = max, item = item, facing = facing }
	if tool.apply then
		return reply(tool.apply(marked))
	end
	local positions, why = tool.cells(marked)
	if not positions or not positions[1] then
		return reply(false, why or "There is nothing to do there")
	end
	problem = check_cells(fort, positions)
	if problem then
		return reply(false, problem)
	end
	local plan = Plan.new(fort, {
		number = fortress.store.next_number("plan:" .. fort.id),
		kind = tool.id,
		work = tool.work,
		by = player_name,
		level = min.y,
		item = item,
		facing = facing,
		priority = order.priority or Plan.NORMAL,
		paused = false,
		anyway = false,
		way_in = tool.way_in == true and order.way_in == true,
		replans = 0,
	})
	for _, pos in ipairs(positions) do
		plan:add_cell(vector.copy(pos), false)
	end
	plan.tally.left, plan.tally.ordered, plan.tally.workable = #positions, #positions, #positions
	labour.board(fort):add(plan)
	plan:save()
	local planned = ("%s planned: %d %s"):format(tool.noun or "Work", #positions, #positions == 1 and "cell" or "cells")
	if not plan.way_in then
		return reply(true, planned, plan)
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

---@param player_name string
---@param id any
---@return Plan? plan
local function find_plan(player_name, id)
	local fort = fortress.of(player_name)
	for _, plan in ipairs(fort and labour.board(fort).plans or {}) do
		if plan:id() == id and not plan.finished then
			return plan
		end
	end
end

---Ends a plan at whatever stage it is. What is done stays, and workers take back what they carry.
---@param player_name string
---@param id string
---@return boolean ok
---@return string reason
function labour.cancel(player_name, id)
	local plan = find_plan(player_name, id)
	if not plan then
		return false, NO_PLAN
	end
	labour.board(plan.fort):remove(plan)
	return true, "Plan cancelled"
end

---@param player_name string
---@param id string
---@param changes {priority: integer?, paused: boolean?, anyway: boolean?}
---@return boolean ok
---@return string reason
function labour.adjust(player_name, id, changes)
	local plan, problem = find_plan(player_name, id), check_priority(changes.priority)
	for _, flag in ipairs({ "paused", "anyway" }) do
		if changes[flag] ~= nil and type(changes[flag]) ~= "boolean" then
			problem = flag .. " must be true or false"
		end
	end
	if not plan or problem then
		return false, problem or NO_PLAN
	end
	local board, said = labour.board(plan.fort), {}
	if changes.priority then
		plan.priority, said[#said + 1] = changes.priority, ("Priority set to %d"):format(changes.priority)
	end
	if changes.paused ~= nil then
		plan.paused, said[#said + 1] = changes.paused, changes.paused and "Plan paused" or "Plan resumed"
	end
	if changes.anyway ~= nil then
		plan.anyway, said[#said + 1] = changes.anyway, changes.anyway and "Going ahead anyway" or "Taking care again"
		for _, cell in ipairs(plan.cells) do
			cell.hold = false
			board:resurvey(cell)
		end
	end
	if not said[1] then
		return false, "Give a priority, paused or anyway"
	elseif plan.paused then
		board:recall(plan)
	end
	plan.stuck, plan.stalled = nil, nil
	plan:save()
	board:changed()
	return true, table.concat(said, "; ")
end
