---What a tool is, and whether a request to use it is sound.

local S, P = fortress.S, fortress.P
local claims, grid = fortress.claims, fortress.grid

-- One job may use or make this many of an item.
local ITEM_LIMIT = 999
local CELL_LIMIT = 512
labour.CELL_LIMIT = CELL_LIMIT
local TOO_MANY = P("An order may cover at most @1 cell", "An order may cover at most @1 cells", CELL_LIMIT)

---A tool. The fields up to `large` are as the wire describes them.
---@class Tool
---@field id string
---@field title string
---@field help string
---@field family string
---@field material string? The kind that it builds with. With "node", it is any that a player could place.
---@field facing boolean?
---@field single boolean?
---@field height integer?
---@field way_in boolean?
---@field shapes boolean?
---@field levels boolean? Its corners may be on different levels. If they are not, it gives `cells`, not `strokes`.
---@field large boolean? Its corners may be on any levels, and its `apply` runs in a coroutine.
---@field grow (fun(section: Section): Pos[])? It gives more cells for a plan, from what has been learnt since.
---@field ends boolean? Only its two corners count, so they may be any distance apart.
---@field work string? What is done to each cell. A tool without it gives no plans.
---@field noun string? What the reply calls a plan, such as "Excavation".
---@field cells (fun(marked: Marked): Pos[]?, string?)? The cells to work on, or why there are none.
---@field strokes (fun(marked: Marked): CellRuns[]?, string?)? A large plan to give, or why there is none.
---@field apply (fun(marked: Marked): boolean, string, Order?)? It acts at once, in place of `work` and `cells`.

---What a section of a plan is made from.
---@class MarkedCells
---@field fort Fortress
---@field by string
---@field tool Tool
---@field level integer
---@field cells Pos[]
---@field item string?
---@field item_count integer? How many of the item each cell takes, if not one.
---@field wanted Node? The node that is to stand in each cell, if the planner chose one.
---@field facing integer?
---@field ore string? The node whose vein it follows.

---What a request has marked, once checked. Its `cells` are those that the tool gave.
---@class Marked: MarkedCells
---@field a Pos The corners, in the order given.
---@field b Pos
---@field min Pos
---@field max Pos On the same level, unless the tool is `large` or has `levels`.
---@field facing integer
---@field name string
---@field strokes CellRuns[]? The large plan that the tool gave in place of cells. They are not yet checked.
---@field cleared table<number, boolean>? In a large plan, the positions that it digs.

---An order as it is given, before it is checked.
---@class OrderRequest
---@field tool string
---@field a Pos
---@field b Pos
---@field name string?
---@field node string?
---@field param2 integer?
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
	labour.tools_by_id[tool.id] = tool
	table.insert(labour.tools, tool)
end

---@param tool Tool
---@return boolean
function labour.gives_orders(tool)
	return (tool.work or tool.strokes or tool.apply) ~= nil
end

---@param items any
---@param name string
local function check_item_counts(items, name)
	for item, count in pairs(items or {}) do
		local is_sound = type(item) == "string" and not item:find(" ") and grid.is_int(count, 1, ITEM_LIMIT)
		assert(is_sound, ("%s are counts from 1 to %d, by item name"):format(name, ITEM_LIMIT))
	end
end

---@param name string
---@param work Work
function labour.register_work(name, work)
	assert(type(name) == "string" and not labour.works[name], "a kind of work needs a name of its own")
	assert(type(work.is_done) == "function" and type(work.perform) == "function", "work needs is_done and perform")
	check_item_counts(work.inputs, "inputs")
	check_item_counts(work.outputs, "outputs")
	assert(not work.category or labour.is_work_category(work.category), "a work's category must be registered first")
	work.verb = work.verb or S("Working")
	assert(labour.SIGNS[work.sign or "work"], "the sign of a kind of work is not known")
	labour.works[name] = work
end

---A client's word for a node, made fit to repeat in a message.
---@param node string
---@return string
local function quoted(node)
	return (node:sub(1, 80):gsub("[^ -~]", "?"))
end

---Why a tool cannot build with a material.
---@param tool Tool It takes one.
---@param node any
---@param param2 any
---@return string? problem
function labour.check_material(tool, node, param2)
	if param2 ~= nil and not grid.is_int(param2, 0, 255) then
		return S("A param2 is a whole number from 0 to 255")
	elseif type(node) ~= "string" or node == "" then
		return S("Choose a material of the kind '@1'", tool.material)
	elseif tool.material ~= "node" then
		if fortress.stock.kind_of(node) ~= tool.material then
			return S("@1 is not a material of the kind '@2'", quoted(node), tool.material)
		end
	elseif not fortress.placement.choose(node, param2, 0) then
		return S("@1 is no node that a player could place", quoted(node))
	end
end

---@param fort Fortress
---@param tool Tool?
---@param request OrderRequest
---@return string? problem
local function check(fort, tool, request)
	local a, b = request.a, request.b
	if not tool or not labour.gives_orders(tool) then
		return S("That tool gives no orders on this server")
	elseif not grid.is_pos(a) or not grid.is_pos(b) then
		return S("The corners must be whole node positions")
	elseif a.y ~= b.y and not (tool.large or tool.levels) then
		return S("Both corners must be on one level")
	elseif tool.single and (a.x ~= b.x or a.z ~= b.z) then
		return S("Both corners must be the same cell")
	elseif request.way_in ~= nil and type(request.way_in) ~= "boolean" then
		return S("way_in must be true or false")
	elseif request.facing ~= nil and not grid.is_int(request.facing, 0, 3) then
		return S("An order needs a facing from 0 to 3")
	elseif
		not (tool.ends or tool.large)
		and (math.abs(a.x - b.x) + 1) * (math.abs(a.z - b.z) + 1) * (tool.height or 1) > CELL_LIMIT
	then
		return TOO_MANY
	end
	local problem = claims.check(fort, a.x, a.y, a.z)
		or claims.check(fort, b.x, b.y, b.z)
		or (tool.material and labour.check_material(tool, request.node, request.param2))
	return problem or labour.Order.check_priority(request.priority)
end

---Why a tool may not work on a cell.
---@param fort Fortress
---@param tool Tool
---@param pos Pos
---@return string? problem
function labour.check_cell(fort, tool, pos)
	local problem = claims.check(fort, pos.x, pos.y, pos.z)
	if not problem and pos.y == fort.claim.min.y and tool.work == "dig" then
		return S(
			"The lowest level of your claim is the floor that workers stand on, so it cannot be dug. @1",
			claims.describe_growth(fort.claim)
		)
	end
	return problem
end

---@param fort Fortress
---@param tool Tool
---@param positions Pos[]
---@return string? problem
local function check_cells(fort, tool, positions)
	if #positions > CELL_LIMIT then
		return TOO_MANY
	end
	for _, pos in ipairs(positions) do
		local problem = labour.check_cell(fort, tool, pos)
		if problem then
			return problem
		end
	end
end

---@param fort Fortress
---@param by string
---@param tool Tool
---@param request {a: Pos, b: Pos, node: string?, param2: integer?, facing: integer?} It has been checked.
---@return Marked marked It has no cells yet.
function labour.new_marked(fort, by, tool, request)
	local min, max = vector.sort(request.a, request.b)
	---@type Marked
	local marked = {
		fort = fort,
		by = by,
		tool = tool,
		a = vector.copy(request.a),
		b = vector.copy(request.b),
		min = min,
		max = max,
		level = min.y,
		item = tool.material and request.node,
		facing = request.facing or 0,
		name = "",
		cells = {},
	}
	if tool.material == "node" then
		local chosen = assert(fortress.placement.choose(assert(request.node), request.param2, marked.facing))
		marked.item, marked.item_count, marked.wanted = chosen.item, chosen.count, chosen.node
	end
	return marked
end

---Checks a request, and finds its cells.
---@param fort Fortress
---@param by string
---@param request OrderRequest
---@return Marked? marked
---@return string? problem
function labour.mark(fort, by, request)
	local tool = labour.tools_by_id[request.tool]
	local name, name_problem = fortress.typed_name(request.name or "")
	local problem = check(fort, tool, request) or name_problem
	if problem or not name then
		return nil, problem
	end
	local marked = labour.new_marked(fort, by, tool, request)
	marked.name = name
	if tool.apply then
		return marked
	elseif tool.strokes and not (tool.levels and marked.a.y == marked.b.y) then
		marked.strokes, problem = tool.strokes(marked)
		return marked.strokes and marked, problem
	end
	local positions, reason = tool.cells(marked)
	if not positions or not positions[1] then
		return nil, reason or S("There is nothing to do there")
	end
	problem = check_cells(fort, tool, positions)
	if problem then
		return nil, problem
	end
	marked.cells = positions
	return marked
end
