---The public API for asking about plans, and for building works and rescues. See docs/lua-api.md.

local S = fortress.S
local grid, members = fortress.grid, fortress.members

---@param fort Fortress
---@param pos Pos
---@return boolean
function labour.is_planned(fort, pos)
	return labour.board(fort):pending(pos.x, pos.y, pos.z) ~= nil
end

---How many ordered cells of one kind of work are not done yet.
---@param fort Fortress
---@param work_name string
---@return integer
function labour.count_planned(fort, work_name)
	local count = 0
	for _, section in ipairs(labour.board(fort).sections) do
		if section.work_name == work_name and not section.plan.removed then
			count = count + section.tally.ordered
		end
	end
	return count
end

---@alias Shortage {id: string, title: string?, item: string, count: integer, reason: string, pos: Pos}

---One entry for each plan that is not paused and lacks materials. It is about the first item that the plan lacks.
---@param fort Fortress
---@return Shortage[]
function labour.list_shortages(fort)
	local list = {}
	for _, plan in ipairs(labour.board(fort).plans) do
		local item, count = labour.shortages.first(plan)
		if item and not plan.paused then
			table.insert(list, {
				id = plan:id(),
				title = labour.title_of(plan),
				item = item,
				count = count,
				reason = labour.shortages.text(fort, item, count),
				pos = labour.find_plan_position(plan),
			})
		end
	end
	return list
end

---@class Building
---@field shape "block"|"ladder"|"door"|"ornament"
---@field on_floor boolean?
---@field ghost string?
---@field is_done fun(job: Job, node: Node): any
---@field place (fun(job: Job, act: Act): string?)?

---Registers a kind of work that uses up one of its plan's material for each cell.
---@param name string
---@param building Building
function labour.register_building(name, building)
	local structure = {
		like = assert(labour.build.LIKE[building.shape], "a building's shape is block, ladder, door or ornament"),
		on_floor = building.on_floor,
		is_done = building.is_done,
	}
	if building.place then
		function structure.place(job, act)
			local problem = building.place(job, act)
			if not problem then
				fortress.roster.take(act.record, job.item, 1)
			end
			return problem
		end
	end
	local work = labour.build.work(structure)
	work.ghost = building.ghost
	labour.register_work(name, work)
end

---@type table<Fortress, boolean>
local is_planning_rescue = {}

---Plans a tunnel, at the highest priority, from ground that has a way home to a position.
---@param player_name string
---@param pos Pos
---@param reply fun(ok: boolean, reason: string)
function labour.order_rescue(player_name, pos, reply)
	assert(grid.is_pos(pos), "a rescue needs a position in whole numbers")
	local fort, problem = members.with_right(player_name, "manager")
	if not fort then
		reply(false, problem)
		return
	elseif is_planning_rescue[fort] then
		reply(false, S("A rescue is being planned already"))
		return
	end
	local board = labour.board(fort)
	local goal = { cells = { vector.copy(pos) }, by = player_name, setbacks = {}, floors = {} }
	is_planning_rescue[fort] = true
	fortress.budget.spawn(function()
		local origin = { graph = board.graph, regions = { [0] = true } }
		return board.graph and labour.find_way_in(labour.Connectivity.new(labour.Forecast.new(board, 0), origin), goal)
	end, function(way)
		is_planning_rescue[fort] = nil
		-- The player may have lost the right during the search.
		local allowed, refusal = members.with_right(player_name, "manager")
		if allowed ~= fort then
			reply(false, refusal or S("You have left that fortress"))
		elseif not way or not way[1] then
			reply(false, S("No way to dig to them could be found"))
		else
			local marked = { fort = fort, by = player_name, tool = labour.tools_by_id.dig, level = pos.y, cells = way }
			local plan, reason = labour.add_plan(marked, { priority = labour.Order.HIGHEST_PRIORITY })
			reply(plan ~= nil, reason)
		end
	end)
end
