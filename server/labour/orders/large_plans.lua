---Large plans, of any tools, shapes and levels. They are worked out in coroutines, one at a time in each fortress.
local large_plans = {}
labour.large_plans = large_plans

local S, P = fortress.S, fortress.P
local budget, grid, members, cell_runs = fortress.budget, fortress.grid, fortress.members, labour.cell_runs
local arshift = bit.arshift

-- These limit all of a fortress's plans together.
local SECTION_LIMIT, OPEN_CELL_LIMIT = 8192, 327680
-- A job takes over a kilobyte. So what fortresses have beyond their own share comes from one pool for the server.
local OWN_CELLS = 65536
local SHARED_CELLS = OPEN_CELL_LIMIT - OWN_CELLS
-- Requests can be sent faster than they are worked out, and each holds all its cells while it waits.
local QUEUE_LIMIT = 8

---@class LargeRequest
---@field name any
---@field cell_runs CellRuns[]
---@field way_in boolean
---@field priority integer?

---@type table<Fortress, boolean>
local is_busy = {}
---How many requests are waiting or running.
---@type table<Fortress, integer>
local queued = {}

---Runs work on a fortress's large plans or projects in a coroutine, after any that is already under way.
---@param fort Fortress
---@param work fun(): boolean, string, Order?
---@param reply Reply It is given the work's results.
function large_plans.enqueue(fort, work, reply)
	if queued[fort] == QUEUE_LIMIT then
		reply(false, S("@1 large orders are being worked out already. Try again in a moment", QUEUE_LIMIT))
		return
	end
	queued[fort] = (queued[fort] or 0) + 1
	local routine = budget.spawn(function()
		budget.enter("large orders")
		while is_busy[fort] do
			budget.sleep(0)
		end
		is_busy[fort] = true
		local results = { work() }
		fortress.store.commit()
		return results
	end, function(results)
		is_busy[fort] = nil
		queued[fort] = queued[fort] - 1
		reply(results[1], results[2], results[3])
	end)
	routine.awaited, routine.share = true, labour.scheduler.SHARE
end

---Cells that are being sorted into sections.
---@class Division
---@field why_empty string? What a tool says if it finds no cells.
---@field fort Fortress
---@field by string
---@field parts MarkedCells[]
---@field filling table<string, MarkedCells> The last part of each tool, material and tile.
---@field dug table<number, boolean>
---@field built table<number, boolean>
---@field count integer
---@field zones CellRuns[] The strokes that are no work.

---@param division Division
---@param marked Marked
---@param pos Pos
local function add_cell(division, marked, pos)
	local tool, key = marked.tool, grid.key_of(pos)
	local taken, layer = division.built, arshift(pos.y, 4)
	if tool.work == "dig" then
		taken, layer = division.dug, marked.level
	end
	if taken[key] then
		return
	end
	taken[key] = true
	local material = marked.wanted and marked.wanted.code or marked.item or ""
	local name = table.concat({ tool.id, material, marked.facing, arshift(pos.x, 4), layer, arshift(pos.z, 4) }, " ")
	local part = division.filling[name]
	if not part or #part.cells == labour.CELL_LIMIT then
		part = setmetatable({ cells = {} }, { __index = marked })
		division.filling[name] = part
		table.insert(division.parts, part)
	end
	table.insert(part.cells, pos)
	division.count = division.count + 1
end

---@param division Division
---@param cells CellRuns
---@return string? problem
local function add_runs(division, cells)
	local fort, tool = division.fort, labour.tools_by_id[cells.tool]
	for first, last, z in cell_runs.each(cells) do
		local a, b = vector.new(first, cells.y, z), vector.new(last, cells.y, z)
		local request = { a = a, b = b, node = cells.node, param2 = cells.param2, facing = cells.facing }
		local marked = labour.new_marked(fort, division.by, tool, request)
		marked.cleared = division.dug
		local positions, problem = tool.cells(marked)
		if not positions then
			return problem or S("That cannot be planned")
		end
		division.why_empty = problem or division.why_empty
		for i, pos in ipairs(positions) do
			problem = labour.check_cell(fort, tool, pos)
			if problem then
				return problem
			end
			add_cell(division, marked, pos)
			if i % 32 == 0 then
				budget.pause()
			end
		end
		budget.pause()
	end
end

---Sorts cells into sections. Digging comes first, so that what is built goes into the space.
---@param division Division
---@param list CellRuns[]
---@return string? problem
local function divide(division, list)
	for _, is_digging in ipairs({ true, false }) do
		for _, cells in ipairs(list) do
			if (labour.tools_by_id[cells.tool].work == "dig") == is_digging then
				local problem = add_runs(division, cells)
				if problem then
					return problem
				end
			end
		end
	end
	if division.count == 0 and not division.zones[1] then
		return division.why_empty or S("There is nothing to do there")
	end
end

---@param board JobBoard
---@return integer sections
---@return integer cells
local function count_open(board)
	local sections, cells = 0, 0
	for _, plan in ipairs(board.plans) do
		for _, section in ipairs(plan.sections) do
			if not section.finished then
				sections = sections + 1
				cells = cells + #section.jobs
			end
		end
	end
	return sections, cells
end

---@param division Division
---@return string? problem
local function check_limits(division)
	local sections, cells = count_open(labour.board(division.fort))
	sections, cells = sections + #division.parts, cells + division.count
	local shared = cells - OWN_CELLS
	for fort, board in pairs(shared > 0 and labour.loaded_boards() or {}) do
		if fort ~= division.fort and not fort.disbanded then
			shared = shared + math.max(0, select(2, count_open(board)) - OWN_CELLS)
		end
	end
	if sections > SECTION_LIMIT or cells > OPEN_CELL_LIMIT then
		return S(
			"A fortress's plans may hold @1 cells, in @2 pieces of one material and map block; cancel one or wait",
			OPEN_CELL_LIMIT,
			SECTION_LIMIT
		)
	elseif shared > SHARED_CELLS then
		return P(
			"Another fortress has very large plans, so yours may hold @1 cell for now",
			"Another fortress has very large plans, so yours may hold @1 cells for now",
			OWN_CELLS
		)
	end
	return labour.check_plan_limit(division.fort)
end

---The plan is listed, and so can be changed or cancelled, while its sections are added.
---@param plan Order
local function put_on_board(plan)
	local board = labour.board(plan.fort)
	for _, section in ipairs(plan.sections) do
		budget.pause()
		if plan.removed then
			return
		end
		board:add_section(section)
	end
	plan.is_loading = nil
	labour.replanning.start(board, plan, false)
end

---It may pause.
---@param fort Fortress
---@param by string
---@param given any[] They are outside input.
---@return Division? division
---@return string? problem
local function check_and_divide(fort, by, given)
	local list, problem = cell_runs.check(fort, given)
	local division = { fort = fort, by = by, parts = {}, filling = {}, dug = {}, built = {}, count = 0 }
	if list then
		list, division.zones = labour.zone_strokes.split(list)
		problem = divide(division, list) or check_limits(division)
	end
	return not problem and division or nil, problem
end

---What the sections of an order's plan would be made from. It may pause.
---@param fort Fortress
---@param by string
---@param request OrderRequest|LargeRequest It is not yet checked.
---@return MarkedCells[]? parts
---@return string? problem
---@return RoomFloor[]? rooms Those that it would mark.
function large_plans.list_parts(fort, by, request)
	local strokes = request.cell_runs
	if not strokes then
		local marked, problem = labour.mark(fort, by, request --[[@as OrderRequest]])
		if not marked or marked.tool.apply then
			return nil, problem or S("That tool plans no work")
		elseif not marked.strokes then
			return { marked }
		end
		strokes = assert(marked.strokes)
	end
	local division, problem = check_and_divide(fort, by, strokes)
	if division and not division.parts[1] then
		return nil, S("It only marks zones")
	end
	return division and division.parts, problem, division and labour.zone_strokes.list_rooms(division.zones)
end

---Plans all of some cells, or none. Call it through `enqueue`.
---@param fort Fortress
---@param by string
---@param request LargeRequest Its name has been checked.
---@param source {author: string, give_up: fun()?}? The proposal that it comes from, or the project, which gives
---these cells up.
---@return boolean ok
---@return string reason
---@return Order? plan
function large_plans.give(fort, by, request, source)
	local division, problem = check_and_divide(fort, by, request.cell_runs)
	if not division then
		return false, problem --[[@as string]]
	end
	if not division.parts[1] then
		local count, text = labour.zone_strokes.mark(fort, by, division.zones)
		if count > 0 and source and source.give_up then
			source.give_up()
		end
		return count > 0, text
	end
	local options = { name = request.name, author = source and source.author, way_in = request.way_in }
	options.priority = request.priority
	local plan = labour.new_plan(division.parts, options)
	plan.is_loading = true
	-- Each section keeps the result, so saving the plan in one go takes little time.
	for _, section in ipairs(plan.sections) do
		section:encode()
		budget.pause()
	end
	fortress.store.together(function()
		table.insert(labour.board(fort).plans, plan)
		plan:save()
		if source and source.give_up then
			source.give_up()
		end
	end)
	local text = S("Planned: @1", labour.size_text(division.parts, division.count))
	-- Its rooms are marked first, so that its way in keeps out of their walls.
	if division.zones[1] then
		text = ("%s. %s"):format(text, select(2, labour.zone_strokes.mark(fort, by, division.zones)))
	end
	put_on_board(plan)
	return true, text, plan
end

---Takes a player's large plan. A planner's is saved as a project, for a manager to release.
---@param player_name string
---@param request LargeRequest It is not yet checked.
---@param is_saved boolean Whether it is only to be kept.
---@param reply Reply
function large_plans.order(player_name, request, is_saved, reply)
	local fort, refusal = members.with_right(player_name, "planner")
	if not fort then
		reply(false, refusal)
		return
	end
	local name, problem = fortress.typed_name(request.name or "")
	if not name then
		reply(false, problem --[[@as string]])
		return
	end
	labour.dry_run.cancel(player_name)
	local named = { name = name, cell_runs = request.cell_runs, way_in = request.way_in }
	large_plans.enqueue(fort, function()
		-- The player may have lost the right while it waited.
		local allowed, later_refusal = members.with_right(player_name, "planner")
		if allowed ~= fort then
			return false, later_refusal or S("You have left that fortress")
		elseif is_saved or not members.with_right(player_name, "manager") then
			return labour.projects.save(fort, player_name, named)
		end
		return large_plans.give(fort, player_name, named)
	end, reply)
end
