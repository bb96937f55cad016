---Schemes: large plans, of any tools and levels. Planners see one plan. Labour sees its parts, each an ordinary plan
---of one tool in one tile, so nothing that goes over a plan has more to do at a time.
local schemes = {}
labour.schemes = schemes

local budget, expect, grid, strokes = fortress.budget, fortress.expect, fortress.grid, labour.strokes
local arshift = bit.arshift

-- Of the parts and the cells of all a fortress's plans.
local PART_LIMIT, OPEN_CELL_LIMIT = 768, 65536
-- They can be sent faster than they are worked out, and each holds all its strokes while it waits.
local QUEUE_LIMIT = 8

---@class Scheme
---@field number integer It shares the numbering of plans.
---@field name string
---@field total integer The cells of its parts that have been finished and cleared away.
---@field is_stalled boolean? Nobody can get on with any part, as of the last review.
---@field is_cancelled boolean? Its parts are being cleared away.
local Scheme = {}
Scheme.__index = Scheme

---What is asked for.
---@class SchemeOrder
---@field name any
---@field strokes Stroke[]
---@field way_in boolean

---@return string
function Scheme:id()
	return "o" .. self.number
end

local held, save = fortress.store.ledger("schemes", function(data)
	local scheme =
		{ number = expect.count(data.number), name = expect.text(data.name), total = expect.count(data.total) }
	return setmetatable(scheme, Scheme)
end)

---A part whose scheme's record was lost is a plan of its own.
---@param plan Plan
---@return Scheme?
function schemes.of(plan)
	if plan.part_of and plan.scheme == nil then
		plan.scheme = false
		for _, scheme in ipairs(held(plan.fort)) do
			plan.scheme = scheme.number == plan.part_of and scheme or plan.scheme
		end
	end
	return plan.scheme or nil
end

---@param board Board
---@param scheme Scheme
---@return Plan[]
function schemes.parts(board, scheme)
	local parts = {}
	for _, plan in ipairs(board.plans) do
		parts[#parts + 1] = schemes.of(plan) == scheme and plan or nil
	end
	return parts
end

---Notes that a plan has left the board.
---@param board Board
---@param plan Plan
---@return boolean is_last Whether it was a whole plan, or the last part of one.
function schemes.remove_part(board, plan)
	local scheme = schemes.of(plan)
	if not scheme then
		return true
	end
	for _, cell in ipairs(plan.cells) do
		scheme.total = scheme.total + (cell.done and 1 or 0)
	end
	local is_last = not schemes.parts(board, scheme)[1]
	if is_last then
		grid.discard(held(plan.fort), scheme)
	end
	save(plan.fort)
	return is_last
end

---Notes which schemes nobody can get on with.
---@param board Board
function schemes.review(board)
	for _, scheme in ipairs(held(board.fort)) do
		scheme.is_stalled = true
	end
	for _, plan in ipairs(board.plans) do
		local scheme = schemes.of(plan)
		if scheme and not plan.finished and (plan.seeking or not plan.stalled) then
			scheme.is_stalled = false
		end
	end
end

---Whether a plan is the one to seek a way in. One serves a scheme, and its highest part has the first try.
---@param board Board
---@param plan Plan
---@return boolean
function schemes.may_seek(board, plan)
	local scheme = schemes.of(plan)
	for _, other in ipairs(scheme and schemes.parts(board, scheme) or {}) do
		local is_before = other.way_in and other.tally.unreached and not other.searched and other.level > plan.level
		if other.seeking or is_before then
			return false
		end
	end
	return true
end

---Stops a scheme at once, and clears its parts away as time allows.
---@param board Board
---@param scheme Scheme
function schemes.cancel(board, scheme)
	local parts = schemes.parts(board, scheme)
	scheme.is_cancelled = true
	for _, part in ipairs(parts) do
		part.paused, part.removed = true, true
		board:recall(part)
		fortress.store.delete(part:storage_key())
	end
	board:changed()
	budget.spawn(function()
		for _, part in ipairs(parts) do
			budget.pause()
			board:remove(part)
		end
	end)
end

---@type table<Fortress, boolean>
local is_busy = {}
---@type table<Fortress, integer> Waiting or running.
local queued = {}

---Runs work on a fortress's schemes or projects as a task, one at a time.
---@param fort Fortress
---@param work fun(): boolean, string, any
---@param reply Reply
function schemes.in_turn(fort, work, reply)
	if queued[fort] == QUEUE_LIMIT then
		return reply(false, ("%d large orders are being worked out already. Try again in a moment"):format(QUEUE_LIMIT))
	end
	queued[fort] = (queued[fort] or 0) + 1
	budget.spawn(function()
		budget.enter("large orders")
		while is_busy[fort] do
			budget.sleep(0)
		end
		is_busy[fort] = true
		local results = { work() }
		fortress.store.commit()
		return results
	end, function(results)
		is_busy[fort], queued[fort] = nil, queued[fort] - 1
		reply(results[1], results[2], results[3])
	end).awaited =
		true
end

---Sorts the cells of strokes into parts. Digging comes first, so that what is built goes into the space.
---@param fort Fortress
---@param by string
---@param list Stroke[]
---@return Marked[]? parts
---@return string|integer count Of their cells, or the problem.
local function divide(fort, by, list)
	local parts, open, taken, cleared, count = {}, {}, {}, {}, 0
	local function add(marked, pos)
		local tool, key = marked.tool, grid.key_of(pos)
		local cells = tool.work == "dig" and cleared or taken
		local band = tool.work == "dig" and marked.min.y or arshift(pos.y, 4)
		local name =
			table.concat({ tool.id, marked.item or "", marked.facing, arshift(pos.x, 4), band, arshift(pos.z, 4) }, " ")
		if not cells[key] then
			if not open[name] or #open[name].cells == labour.CELL_LIMIT then
				open[name] = setmetatable({ cells = {} }, { __index = marked })
				parts[#parts + 1] = open[name]
			end
			cells[key], count = true, count + 1
			table.insert(open[name].cells, pos)
		end
	end
	for _, is_digging in ipairs({ true, false }) do
		for _, stroke in ipairs(list) do
			local tool = labour.tools_by_id[stroke.tool]
			for first, last, z in strokes.runs((tool.work == "dig") == is_digging and stroke or { runs = "" }) do
				local a, b = vector.new(first, stroke.y, z), vector.new(last, stroke.y, z)
				local marked =
					{ fort = fort, by = by, tool = tool, level = a.y, a = a, b = b, min = a, max = b, name = "" }
				marked.item, marked.facing, marked.cleared = tool.material and stroke.node, stroke.facing, cleared
				local cells, problem = tool.cells(marked)
				if not cells then
					return nil, problem or "That cannot be planned"
				end
				for i, pos in ipairs(cells) do
					if not grid.contains(fort.claim, pos.x, pos.y, pos.z) then
						return nil, labour.OUTSIDE_CLAIM
					end
					add(marked, pos)
					if i % 32 == 1 then
						budget.pause()
					end
				end
				budget.pause()
			end
		end
	end
	return parts[1] and parts, parts[1] and count or "There is nothing to do there"
end

---Plans all of some strokes, or none. Runs in turn.
---@param fort Fortress
---@param by string
---@param order SchemeOrder With a name that has been checked.
---@param source {author: string, give_up: fun()}? The project that it comes from, which gives these strokes up.
---@return boolean ok
---@return string reason
---@return Scheme?
function schemes.give(fort, by, order, source)
	local list, problem = strokes.check(fort, order.strokes)
	if not list then
		return false, tostring(problem)
	end
	local board, open_cells = labour.board(fort), 0
	local parts, count = divide(fort, by, list)
	for _, plan in ipairs(board.plans) do
		open_cells = open_cells + #plan.cells
	end
	if not parts or labour.no_room(fort) then
		return false, parts and labour.no_room(fort) or tostring(count)
	elseif #board.plans + #parts > PART_LIMIT or open_cells + count > OPEN_CELL_LIMIT then
		local limits =
			"A fortress's plans may hold %d cells, in %d pieces of one material and map block; cancel one or wait"
		return false, limits:format(OPEN_CELL_LIMIT, PART_LIMIT)
	end
	local scheme =
		setmetatable({ number = fortress.store.next_number("plan:" .. fort.id), name = order.name, total = 0 }, Scheme)
	local plans = {}
	for i, marked in ipairs(parts) do
		budget.pause()
		plans[i] = labour.new_plan(marked, { author = source and source.author, way_in = order.way_in })
		plans[i].part_of, plans[i].scheme = scheme.number, scheme
	end
	-- All are saved before any pause, so a server that is shut down has the whole of it or none.
	local function record()
		table.insert(held(fort), scheme)
		save(fort)
		for _, plan in ipairs(plans) do
			plan:save()
		end
	end
	if source then
		fortress.store.together(function()
			record()
			source.give_up()
		end)
	else
		record()
	end
	for _, plan in ipairs(plans) do
		budget.pause()
		if scheme.is_cancelled then
			fortress.store.delete(plan:storage_key())
		else
			-- It can be changed as soon as its first part is listed.
			plan.paused, plan.priority, plan.anyway = plans[1].paused, plans[1].priority, plans[1].anyway
			plan:save()
			board:add(plan)
		end
	end
	return true, "Planned: " .. labour.cells_text(count --[[@as integer]]), scheme
end

---Takes a player's large plan. A planner's is saved as a project, for a manager to release.
---@param player_name string
---@param order SchemeOrder Not yet checked.
---@param is_saved boolean Whether it is only to be kept.
---@param reply Reply
function labour.order_scheme(player_name, order, is_saved, reply)
	local fort, problem = fortress.members.with_right(player_name, "planner")
	local name, flaw = fortress.typed_name(order.name or "")
	if not fort or not name then
		return reply(false, not fort and problem or flaw or "")
	end
	local named = { name = name, strokes = order.strokes, way_in = order.way_in }
	schemes.in_turn(fort, function()
		if fortress.members.with_right(player_name, "planner") ~= fort then
			return false, problem
		elseif is_saved or not fortress.members.with_right(player_name, "manager") then
			return labour.projects.save(fort, player_name, named)
		end
		return schemes.give(fort, player_name, named)
	end, reply)
end
