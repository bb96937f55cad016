---The one handler for orders, whoever gives them, and what planners are told about their plans.

local budget, grid = fortress.budget, fortress.grid

local CELL_LIMIT = 512
local PLAN_LIMIT = 64

---A tool as the wire describes it.
---@class Tool
---@field id string
---@field title string
---@field help string
---@field family string
---@field height integer? Levels that an order clears. Absent from a tool that gives no orders.
---@field way_in boolean?

---@type Tool[]
labour.tools = {
	{ id = "inspect", title = "Inspect", family = "Select", help = "Click a cell to see what is known about it." },
	{
		id = "dig",
		title = "Dig",
		family = "Terrain",
		help = "Mark two corners. Workers clear this level and the one above, even in unexplored rock.",
		height = 2,
		way_in = true,
	},
}

---@param id any
---@return Tool?
local function find_tool(id)
	for _, tool in ipairs(labour.tools) do
		if tool.id == id then
			return tool
		end
	end
end

---@class Order
---@field tool string
---@field a Pos
---@field b Pos
---@field way_in boolean?

---@param fort Fortress
---@param order Order Not yet checked.
---@return Box? box
---@return string? problem
local function check(fort, order)
	local tool = find_tool(order.tool)
	if not tool or not tool.height then
		return nil, "That tool gives no orders on this server"
	elseif not grid.is_pos(order.a) or not grid.is_pos(order.b) then
		return nil, "The corners must be whole node positions"
	elseif order.a.y ~= order.b.y then
		return nil, "Both corners must be on one level"
	elseif order.way_in ~= nil and type(order.way_in) ~= "boolean" then
		return nil, "way_in must be true or false"
	end
	local min, max = vector.sort(vector.copy(order.a), vector.copy(order.b))
	max.y = max.y + tool.height - 1
	if (max.x - min.x + 1) * (max.z - min.z + 1) * tool.height > CELL_LIMIT then
		return nil, ("An order may cover at most %d cells"):format(CELL_LIMIT)
	elseif not grid.contains(fort.claim, min.x, min.y, min.z) or not grid.contains(fort.claim, max.x, max.y, max.z) then
		return nil, "That reaches outside your claim"
	elseif #labour.board(fort).plans >= PLAN_LIMIT then
		return nil, ("A fortress may have %d plans at once; cancel one or wait"):format(PLAN_LIMIT)
	end
	return { min = min, max = max }
end

---Checks an order and makes a plan of it. `reply` is called once: at once, or when a way in has been planned.
---@param player_name string
---@param order Order
---@param reply fun(ok: boolean, reason: string, plan: Plan?)
function labour.order(player_name, order, reply)
	local fort = fortress.of(player_name)
	if not fort then
		return reply(false, "You have no fortress")
	end
	local box, problem = check(fort, order)
	if not box then
		return reply(false, problem --[[@as string]])
	end
	local board, positions = labour.board(fort), {}
	for z = box.min.z, box.max.z do
		for x = box.min.x, box.max.x do
			for y = box.min.y, box.max.y do
				positions[#positions + 1] = not fort.knowledge:node(x, y, z).air and vector.new(x, y, z) or nil
			end
		end
	end
	if #positions == 0 then
		return reply(false, "There is nothing to dig there")
	end
	local plan = labour.new_plan({
		number = fortress.store.next_number("plan:" .. fort.id),
		kind = order.tool,
		by = player_name,
		level = box.min.y,
		way_in = order.way_in == true,
		replans = 0,
	})
	local under_players = labour.dig.under_players()
	for _, pos in ipairs(positions) do
		labour.jobs.update(board, labour.new_cell(plan, pos, false), under_players)
	end
	board:add(plan)
	board:save(plan)
	local planned = ("Excavation planned: %d %s"):format(#positions, #positions == 1 and "cell" or "cells")
	if not plan.way_in then
		return reply(true, planned, plan)
	end
	plan.due = math.huge
	budget.spawn(function()
		return labour.plan_way_in(board, plan)
	end, function(added)
		plan.due = 0
		if not added then
			planned = planned .. ", but no way in could be found"
		elseif added > 0 then
			planned = ("%s, and %d more for a way in"):format(planned, added)
		end
		reply(true, planned, plan)
	end)
end

---@param player_name string
---@param id string
---@return boolean ok
---@return string reason
function labour.cancel(player_name, id)
	local fort = fortress.of(player_name)
	local board = fort and labour.board(fort)
	for _, plan in ipairs(board and board.plans or {}) do
		if board and "o" .. plan.number == id and not plan.finished then
			board:remove(plan)
			return true, "Plan cancelled"
		end
	end
	return false, "There is no such unfinished plan"
end

---@param board Board
---@param plan Plan
---@return table
local function summarise(board, plan)
	local done, total, blocked = 0, 0, nil
	for _, cell in ipairs(plan.cells) do
		done = done + (cell.done and 1 or 0)
		total = total + ((cell.done or not plan.finished) and 1 or 0)
		blocked = blocked or (not cell.way and cell.reason or nil)
	end
	local tool = find_tool(plan.kind)
	return {
		id = "o" .. plan.number,
		kind = plan.kind,
		title = tool and tool.title,
		by = plan.by,
		state = plan.finished and "Done"
			or plan.stuck and "Blocked"
			or (done > 0 or labour.is_manned(board, plan)) and "In progress"
			or "Queued",
		reason = blocked or plan.stuck,
		total = total,
		done = done,
		pos = plan.cells[1].pos,
		can_cancel = not plan.finished,
	}
end

---A fortress's plans as the wire lists them: the open ones, then the last few that were finished.
---@param fort Fortress
---@return table[]
function labour.plans(fort)
	local board, list = labour.board(fort), {}
	for _, plans in ipairs({ board.plans, board.history }) do
		for _, plan in ipairs(plans) do
			list[#list + 1] = summarise(board, plan)
		end
	end
	return list
end

---@alias Mark {pos: Pos, kind: string, state: string, reason: string?}

---The marked cells on one level of a rectangle, one mark a cell.
---@param fort Fortress
---@param y integer
---@param rect Rect
---@return Mark[]
function labour.marks(fort, y, rect)
	local board, marks, marked = labour.board(fort), {}, {}
	for i = #board.plans, 1, -1 do
		local plan = board.plans[i]
		for _, cell in ipairs(plan.cells) do
			local pos = cell.pos
			if pos.y == y and pos.x >= rect.x0 and pos.x <= rect.x1 and pos.z >= rect.z0 and pos.z <= rect.z1 then
				local state, reason = board:state_of(cell)
				if state and not marked[cell.key] then
					marked[cell.key] = true
					marks[#marks + 1] = { pos = pos, kind = plan.kind, state = state, reason = reason }
				end
			end
		end
	end
	return marks
end
