---Projects: named plans that are kept without being started, until a manager releases them, whole or in part.
local projects = {}
labour.projects = projects

local budget, expect, members, store = fortress.budget, fortress.expect, fortress.members, fortress.store
local grid, schemes, strokes = fortress.grid, labour.schemes, labour.strokes

local LIMIT = 32
-- The most that its record may take, well under what the store reads.
local BYTE_LIMIT = 900000
local NO_PROJECT = "There is no such project"

---@class Project: SchemeOrder
---@field number integer
---@field by string
---@field total integer Its cells.
---@field pos Pos One of them.
local Project = {}
Project.__index = Project

---@type table<Fortress, Project[]>
local lists = {}

---@return string
function Project:id()
	return "s" .. self.number
end

---@param list Stroke[] Not empty.
function Project:hold(list)
	self.strokes, self.total = list, 0
	for _, stroke in ipairs(list) do
		local tool = labour.tools_by_id[stroke.tool]
		for first, last in strokes.runs(stroke) do
			self.total = self.total + (last - first + 1) * (tool and tool.height or 1)
		end
		budget.pause()
	end
	local x, _, z = strokes.runs(list[1])()
	self.pos = vector.new(x, list[1].y, z)
end

---@return Stroke
local function decode_stroke(data)
	assert(
		grid.is_int(data.y, -31000, 31000) and expect.text(data.runs):match("^%s*%-?%d+,%-?%d+,%d+"),
		"a stroke is malformed"
	)
	local tool, node = expect.text(data.tool), expect.text(data.node)
	return { tool = tool, node = node, facing = expect.count(data.facing), y = data.y, runs = data.runs }
end

---@return Project
local function decode(data)
	local project = { number = expect.count(data.number), name = expect.text(data.name), by = expect.text(data.by) }
	project.way_in, project.strokes = data.way_in == true, expect.list(data.strokes, decode_stroke)
	project.total, project.pos = expect.count(data.total), expect.position(data.pos)
	return setmetatable(project, Project)
end

store.define("project", decode)

---The oldest first. The list is not to be changed.
---@param fort Fortress
---@return Project[]
function projects.list(fort)
	if not lists[fort] then
		lists[fort] = {}
		for _, key in ipairs(store.keys(("project:%d:"):format(fort.id))) do
			lists[fort][#lists[fort] + 1] = store.read(key, decode)
		end
		table.sort(lists[fort], function(a, b)
			return a.number < b.number
		end)
	end
	return lists[fort]
end

---Gives a project these strokes. With none, it is no more.
---@param fort Fortress
---@param project Project
---@param list Stroke[]
local function keep(fort, project, list)
	local key, board = ("project:%d:%d"):format(fort.id, project.number), labour.board(fort)
	if list[1] then
		project:hold(list)
	end
	local index = table.indexof(projects.list(fort), project)
	if list[1] and index > 0 then
		store.save(key, function()
			return project
		end)
	elseif index > 0 then
		table.remove(projects.list(fort), index)
		store.delete(key)
	end
	board.revision = board.revision + 1
end

---Runs in turn.
---@param fort Fortress
---@param by string
---@param order SchemeOrder With a name that has been checked.
---@return boolean ok
---@return string reason
---@return Project?
function projects.save(fort, by, order)
	local list, problem = strokes.check(fort, order.strokes)
	local bytes = 0
	for _, stroke in ipairs(list or {}) do
		bytes = bytes + #stroke.runs * 6 / 5 + #stroke.node + #stroke.tool + 64
	end
	if not list then
		return false, tostring(problem)
	elseif #projects.list(fort) >= LIMIT or bytes > BYTE_LIMIT then
		return false, ("A fortress may keep %d projects, each of up to %d bytes"):format(LIMIT, BYTE_LIMIT)
	end
	local number = store.next_number("project:" .. fort.id)
	local name = order.name ~= "" and order.name or "Project " .. number
	local project = setmetatable({ number = number, name = name, by = by, way_in = order.way_in }, Project)
	project:hold(list)
	table.insert(projects.list(fort), project)
	keep(fort, project, list)
	return true, ("Saved as %s. It waits for a manager to release it"):format(name), project
end

---@param fort Fortress?
---@param id any
---@return Project?
local function find(fort, id)
	for _, project in ipairs(fort and projects.list(fort) or {}) do
		if project:id() == id then
			return project
		end
	end
end

---Parts a project into what can be started in a box, and the rest. A floor under rock that nobody is to dig waits, as
---do trees and crops that nobody has seen, since planning them now would do nothing.
---@param fort Fortress
---@param project Project
---@param box Box
---@return Stroke[] ready
---@return Stroke[] rest
---@return integer waiting Cells of the rest that are in the box.
local function part_project(fort, project, box)
	local board, dug, waiting = labour.board(fort), {}, 0
	strokes.sift(project.strokes, function(stroke, x, z)
		local tool = labour.tools_by_id[stroke.tool]
		for rise = 0, (tool and tool.work == "dig" and grid.contains(box, x, stroke.y, z)) and (tool.height or 1) - 1 or -1 do
			dug[grid.key(x, stroke.y + rise, z)] = true
		end
		return true
	end)
	local ready, rest = strokes.sift(project.strokes, function(stroke, x, z)
		if not grid.contains(box, x, stroke.y, z) then
			return false
		end
		local node, key = fort.knowledge:node(x, stroke.y, z), grid.key(x, stroke.y, z)
		local waits = stroke.tool == "floor" and node.solid and not dug[key] and not board:pending(key)
			or (stroke.tool == "chop" or stroke.tool == "harvest") and node.unknown
		waiting = waiting + (waits and 1 or 0)
		return not waits
	end)
	return ready, rest, waiting
end

---Plans what lies in a box, and keeps the rest. Runs in turn.
---@param fort Fortress
---@param by string
---@param project Project
---@param box Box
---@return boolean? ok Nil if none of it lies there.
---@return string? reason
---@return Scheme?
local function release(fort, by, project, box)
	local ready, rest, waiting = part_project(fort, project, box)
	local note = waiting > 0 and ("%d more stay saved until their place is dug or seen"):format(waiting) or nil
	if not ready[1] then
		return note and false, note and "None of it can be started until its place is dug or seen"
	end
	local ok, reason, scheme = schemes.give(
		fort,
		by,
		{ name = project.name, strokes = ready, way_in = project.way_in },
		{
			author = project.by,
			give_up = function()
				keep(fort, project, rest)
			end,
		}
	)
	return ok, (ok and note) and reason .. ". " .. note or reason, scheme
end

---@param player_name string
---@param id any
---@param reply Reply
function projects.release(player_name, id, reply)
	local fort, problem = members.with_right(player_name, "manager")
	if not fort then
		return reply(false, problem)
	end
	schemes.in_turn(fort, function()
		local project = find(fort, id)
		if not project then
			return false, NO_PROJECT
		end
		local ok, reason, scheme = release(fort, player_name, project, fort.claim)
		return ok == true, reason or NO_PROJECT, scheme
	end, reply)
end

---@param player_name string A manager, or whoever saved it.
---@param id any
---@return boolean ok
---@return string reason
function projects.drop(player_name, id)
	local project = find(fortress.of(player_name), id)
	local fort, problem =
		members.with_right(player_name, project and project.by == player_name and "planner" or "manager")
	if not fort or not project then
		return false, fort and NO_PROJECT or problem
	end
	keep(fort, project, {})
	return true, "Project dropped"
end

---Adds the saved cells of one level of a rectangle, where there is no other mark. Runs as a task, or all at once.
---@param fort Fortress
---@param y integer
---@param rect Rect
---@param marks Mark[]
---@param taken table<number, boolean> The positions that have been given one.
function projects.add_marks(fort, y, rect, marks, taken)
	local board = labour.board(fort)
	for _, project in ipairs({ unpack(projects.list(fort)) }) do
		local reason = "Saved in " .. project.name
		for _, stroke in ipairs(project.strokes) do
			for first, last, z in strokes.runs(stroke.y == y and stroke or { runs = "" }) do
				for x = math.max(first, rect.x0), z >= rect.z0 and z <= rect.z1 and math.min(last, rect.x1) or -math.huge do
					local key = grid.key(x, y, z)
					if not taken[key] and not board:pending(key) then
						taken[key] = true
						marks[#marks + 1] = {
							places = { { x = x, y = y, z = z } },
							kind = stroke.tool,
							state = "proposed",
							reason = reason,
						}
					end
				end
				budget.pause()
			end
		end
	end
end

-- So that it is listed after the tools that plan.
core.register_on_mods_loaded(function()
	labour.register_tool({
		id = "release",
		title = "Release",
		family = "Zones",
		help = "Mark two corners. What is saved there in projects is started, and the rest stays saved.",
		large = true,
		apply = function(marked)
			local any, reasons, last = false, {}, nil
			for _, project in ipairs({ unpack(projects.list(marked.fort)) }) do
				local ok, reason, scheme = release(marked.fort, marked.by, project, marked)
				any, last = any or ok == true, scheme or last
				reasons[#reasons + 1] = reason and ("%s: %s"):format(project.name, reason)
			end
			return any, reasons[1] and table.concat(reasons, ". ") or "No project is saved there", last
		end,
	})
end)
