---Projects: named orders that are kept without being started, until a manager releases them, whole or in part.
local projects = {}
labour.projects = projects

local S = fortress.S
local budget, grid, members = fortress.budget, fortress.grid, fortress.members
local cell_runs, large_plans = labour.cell_runs, labour.large_plans

local LIMIT = 32
-- A project's record may take this much, which is well under what the store reads.
local BYTE_LIMIT = 900000
local NO_PROJECT = S("There is no such project")

---@param fort Fortress
---@return Order[] list The oldest is first. It is not to be changed.
function projects.list(fort)
	return labour.board(fort).projects
end

---It may pause.
---@param list CellRuns[]
---@return integer
local function count_cells(list)
	local count = 0
	for _, cells in ipairs(list) do
		local tool = labour.tools_by_id[cells.tool]
		for first, last in cell_runs.each(cells) do
			count = count + (last - first + 1) * (tool and tool.height or 1)
		end
		budget.pause()
	end
	return count
end

---Gives a project some cells. With none, it is no more.
---@param project Order
---@param list CellRuns[]
---@param total integer How many they are.
local function set_cells(project, list, total)
	local board = labour.board(project.fort)
	if project.removed then
		return
	elseif list[1] then
		local x, _, z = cell_runs.each(list[1])()
		project.cell_runs = list
		project.total = total
		project.pos = vector.new(x, list[1].y, z)
		project:save()
	else
		table.remove(board.projects, table.indexof(board.projects, project))
		project:delete()
	end
	board.preview_revision = board.preview_revision + 1
end

---@param list CellRuns[]
---@return number bytes They are no fewer than the cells take in a record.
local function estimate_size(list)
	local bytes = 0
	for _, cells in ipairs(list) do
		bytes = bytes + #cells.runs * 6 / 5 + #cells.node + #cells.tool + 64
	end
	return bytes
end

---Call it through `large_plans.enqueue`.
---@param fort Fortress
---@param by string
---@param request LargeRequest Its name has been checked.
---@return boolean ok
---@return string reason
---@return Order? project
function projects.save(fort, by, request)
	local list, problem = cell_runs.check(fort, request.cell_runs)
	if not list then
		return false, problem --[[@as string]]
	elseif #projects.list(fort) >= LIMIT or estimate_size(list) > BYTE_LIMIT then
		return false, S("A fortress may keep @1 projects, each of up to @2 bytes", LIMIT, BYTE_LIMIT)
	end
	local total = count_cells(list)
	local project =
		labour.Order.new(fort, { state = "saved", name = request.name, by = by, author = by, way_in = request.way_in })
	if project.name == "" then
		project.name = S("Project @1", project.number)
	end
	table.insert(projects.list(fort), project)
	set_cells(project, list, total)
	return true, S("Saved as @1. It waits for a manager to start it", project.name), project
end

---@param fort Fortress?
---@param id any
---@return Order?
local function find(fort, id)
	if not fort then
		return nil
	end
	for _, project in ipairs(projects.list(fort)) do
		if project:id() == id then
			return project
		end
	end
end

---The positions that a project digs in a box. It may pause.
---@param project Order
---@param box Box
---@return table<number, boolean>
local function list_dug(project, box)
	local dug = {}
	for _, cells in ipairs(project.cell_runs) do
		local tool = labour.tools_by_id[cells.tool]
		if tool and tool.work == "dig" then
			for first, last, z in cell_runs.each(cells) do
				for x = first, last do
					if grid.contains(box, x, cells.y, z) then
						for rise = 0, (tool.height or 1) - 1 do
							dug[grid.key(x, cells.y + rise, z)] = true
						end
					end
				end
				budget.pause()
			end
		end
	end
	return dug
end

---Whether planning a cell now would do nothing: a floor under rock that nobody is to dig, or a tree or a crop that
---nobody has seen.
---@param fort Fortress
---@param tool_id string
---@param dug table<number, boolean>
---@return boolean?
local function is_too_early(fort, tool_id, dug, x, y, z)
	local node = fort.knowledge:node(x, y, z)
	if tool_id == "floor" then
		return node.solid and not dug[grid.key(x, y, z)] and not labour.board(fort):pending(x, y, z)
	end
	return (tool_id == "chop" or tool_id == "harvest") and node.unknown
end

---Plans what can be started in a box, and keeps the rest. Call it through `large_plans.enqueue`.
---@param project Order
---@param by string
---@param box Box
---@return boolean ok
---@return string? reason It is nil if none of the project lies there.
---@return Order? plan
local function release(project, by, box)
	local fort, dug, waiting = project.fort, list_dug(project, box), 0
	local ready, rest = cell_runs.partition(project.cell_runs, function(cells, x, z)
		if not grid.contains(box, x, cells.y, z) then
			return false
		elseif is_too_early(fort, cells.tool, dug, x, cells.y, z) then
			waiting = waiting + 1
			return false
		end
		return true
	end)
	if not ready[1] and waiting > 0 then
		return false, S("None of it can be started until its place is dug or seen")
	elseif not ready[1] then
		return false, nil
	end
	local left = count_cells(rest)
	local source = {
		author = project.by,
		give_up = function()
			set_cells(project, rest, left)
		end,
	}
	local request = { name = project.name, cell_runs = ready, way_in = project.way_in }
	local ok, reason, plan = large_plans.give(fort, by, request, source)
	if ok and waiting > 0 then
		reason = S("@1. @2 more stay saved until their place is dug or seen", reason, waiting)
	end
	return ok, reason, plan
end

---@param player_name string
---@param id any
---@param reply Reply
function projects.release(player_name, id, reply)
	local fort, problem = members.with_right(player_name, "manager")
	if not fort then
		reply(false, problem)
		return
	end
	large_plans.enqueue(fort, function()
		local project = find(fort, id)
		if not project then
			return false, NO_PROJECT
		end
		local ok, reason, plan = release(project, player_name, fort.claim)
		return ok, reason or NO_PROJECT, plan
	end, reply)
end

---@param player_name string A manager, or whoever saved it.
---@param id any
---@return boolean ok
---@return string reason
function projects.drop(player_name, id)
	local project = find(fortress.of(player_name), id)
	local is_own = project ~= nil and project.by == player_name
	local fort, problem = members.with_right(player_name, is_own and "planner" or "manager")
	if not fort then
		return false, problem
	elseif not project then
		return false, NO_PROJECT
	end
	set_cells(project, {}, 0)
	return true, S("Project deleted")
end

---Calls `visit` with a mark for each saved cell on one level of a rectangle. It may pause.
---@param fort Fortress
---@param y integer
---@param rect Rect
---@param visit fun(mark: Mark)
function projects.each_mark(fort, y, rect, visit)
	for _, project in ipairs({ unpack(projects.list(fort)) }) do
		local reason = S("Saved in @1", project.name)
		for _, cells in ipairs(project.cell_runs) do
			if cells.y == y then
				local nodes = cells.node ~= "" and labour.nodes_made_of(cells.node, cells.param2, cells.facing) or nil
				local tool = labour.tools_by_id[cells.tool]
				local height = tool and not nodes and tool.height or nil
				for first, last, z in cell_runs.each(cells) do
					if z >= rect.z0 and z <= rect.z1 then
						for x = math.max(first, rect.x0), math.min(last, rect.x1) do
							visit({
								places = { vector.new(x, y, z) },
								nodes = nodes,
								height = height,
								kind = cells.tool,
								state = "proposed",
								reason = reason,
							})
						end
					end
					budget.pause()
				end
			end
		end
	end
end

---@param marked Marked
---@return boolean ok
---@return string reason
---@return Order? plan
local function release_box(marked)
	local any, reasons, last = false, {}, nil
	for _, project in ipairs({ unpack(projects.list(marked.fort)) }) do
		local ok, reason, plan = release(project, marked.by, marked)
		any = any or ok
		last = plan or last
		if reason then
			table.insert(reasons, ("%s: %s"):format(project.name, reason))
		end
	end
	if not reasons[1] then
		return false, S("No project is saved there")
	end
	return any, table.concat(reasons, ". "), last
end

-- It is registered late, so that it is listed after the tools that plan.
core.register_on_mods_loaded(function()
	labour.register_tool({
		id = "release",
		title = S("Start project"),
		family = "Zones",
		help = S("Mark two corners. What is saved there in projects is started, and the rest stays saved."),
		large = true,
		apply = release_box,
	})
end)
