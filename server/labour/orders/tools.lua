---The tools that every fortress has. They choose cells from knowledge alone.

local S = fortress.S
local grid, structure_tools = fortress.grid, labour.structure_tools

local UNSEEN = S("Nobody has seen that ground. Explore it, or order it dug first")

---Calls `visit` with each marked column, and lists the cells that it adds.
---@param marked Marked
---@param visit fun(x: integer, z: integer, add: fun(x: integer, y: integer, z: integer))
---@return Pos[]
local function each_column(marked, visit)
	local cells = {}
	local function add(x, y, z)
		table.insert(cells, vector.new(x, y, z))
	end
	for z = marked.min.z, marked.max.z do
		for x = marked.min.x, marked.max.x do
			visit(x, z, add)
		end
	end
	return cells
end

---@param height integer
---@param depth_at (fun(marked: Marked, x: integer, z: integer): integer)?
---@return fun(marked: Marked): Pos[], string
local function digging(height, depth_at)
	return function(marked)
		local knowledge, board = marked.fort.knowledge, labour.board(marked.fort)
		local cells = {}
		-- One level at a time gives long rows, which take little room to save.
		for rise = 0, height - 1 do
			local level = each_column(marked, function(x, z, add)
				local y = marked.min.y + rise - (depth_at and depth_at(marked, x, z) or 0)
				local earlier = board:pending(x, y, z)
				if not knowledge:node(x, y, z).air or (earlier and earlier.work.builds) then
					add(x, y, z)
				end
			end)
			table.insert_all(cells, level)
		end
		return cells, S("There is nothing to dig there")
	end
end

---How many steps along the facing a column is, counting from 1.
---@param marked Marked
---@return integer
local function step_number(marked, x, z)
	local from_start = { [0] = z - marked.min.z, x - marked.min.x, marked.max.z - z, marked.max.x - x }
	return from_start[marked.facing] + 1
end

---@param marked Marked
---@return boolean
local function is_to_be_dug(marked, x, y, z)
	local earlier = labour.board(marked.fort):pending(x, y, z)
	if earlier and earlier.work == labour.works.dig then
		return true
	end
	return marked.cleared ~= nil and marked.cleared[grid.key(x, y, z)] == true
end

---The `cells` of a tool that builds.
---@param work_name string
---@return fun(marked: Marked): Pos[]?, string
function labour.building_cells(work_name)
	local work = labour.works[work_name]
	local depth = work.raised and 1 or 0
	return function(marked)
		local knowledge, y, unseen = marked.fort.knowledge, marked.min.y, false
		-- Until there is a job, the material and the facing are those that were marked.
		local example = marked --[[@as Job]]
		local cells = each_column(marked, function(x, z, add)
			local is_seen = not knowledge:node(x, y, z).unknown or is_to_be_dug(marked, x, y, z)
			local is_done = work.is_done(example, knowledge:node(x, y - depth, z))
			-- A ladder digs its own shaft, and a large plan may reach into ground that its own work will show.
			if not is_seen and not work.from_within and not marked.cleared then
				unseen = true
			elseif not is_done or is_to_be_dug(marked, x, y - depth, z) then
				-- There is no floor to lay under a wall.
				if depth == 0 or not knowledge:node(x, y, z).solid or is_to_be_dug(marked, x, y, z) then
					add(x, y - depth, z)
				end
			end
		end)
		if unseen then
			return nil, UNSEEN
		end
		for _, pos in ipairs(cells) do
			for _, change in ipairs(work.result(example, pos)) do
				local problem = fortress.claims.check(marked.fort, change.x, change.y, change.z)
				if problem then
					return nil, problem
				end
			end
		end
		return cells, S("There is nothing to build there")
	end
end

---The marked cells whose known node passes a test.
---@param marked Marked
---@param test fun(node: Node): any
---@return Pos[]
function labour.matching_cells(marked, test)
	return each_column(marked, function(x, z, add)
		if test(marked.fort.knowledge:node(x, marked.min.y, z)) then
			add(x, marked.min.y, z)
		end
	end)
end

local matching = labour.matching_cells

labour.register_tool({
	id = "inspect",
	title = S("Inspect"),
	family = "Select",
	help = S("Click a cell to see what is known about it."),
})

labour.register_tool({
	id = "dig",
	shapes = true,
	title = S("Dig"),
	family = "Terrain",
	help = S("Mark two corners. Workers clear this level and the one above, even in unexplored rock."),
	height = 2,
	way_in = true,
	work = "dig",
	noun = S("Excavation"),
	cells = digging(2),
})

labour.register_tool({
	id = "detail",
	shapes = true,
	title = S("Detail dig"),
	family = "Terrain",
	help = S("Mark two corners. Workers clear this level only."),
	way_in = true,
	work = "dig",
	noun = S("Excavation"),
	cells = digging(1),
})

labour.register_tool({
	id = "stairwell",
	title = S("Stairwell"),
	family = "Terrain",
	help = S("Drag the way that the steps go down, or mark corners on two levels for a spiral between them."),
	height = 3,
	facing = true,
	levels = true,
	way_in = true,
	work = "dig",
	noun = S("Excavation"),
	cells = digging(3, step_number),
	strokes = structure_tools.spiral,
})

labour.register_tool({
	id = "take_down",
	title = S("Take down"),
	family = "Terrain",
	help = S("Mark two corners, on any levels. What is built there is removed. Ground, plants and stock chests stay."),
	large = true,
	ends = true,
	way_in = true,
	work = "dig",
	noun = S("Demolition"),
	strokes = structure_tools.box,
	cells = function(marked)
		return each_column(marked, function(x, z, add)
			if structure_tools.is_built(marked.fort, vector.new(x, marked.min.y, z)) then
				add(x, marked.min.y, z)
			end
		end)
	end,
})

labour.register_tool({
	id = "chop",
	shapes = true,
	title = S("Fell trees"),
	family = "Gather",
	help = S("Mark an area. Each known tree in it is felled, whatever level it stands on."),
	single = false,
	way_in = true,
	work = "chop",
	noun = S("Felling"),
	cells = function(marked)
		return each_column(marked, function(x, z, add)
			labour.trees.each_foot(marked.fort, x, marked.min.y, z, add)
		end),
			S("No tree is known there. Scout for some, or plant a Wood")
	end,
})

labour.register_tool({
	id = "harvest",
	shapes = true,
	title = S("Harvest"),
	family = "Gather",
	help = S("Mark two corners. Workers pick ripe bushes and crops, and sow the crops again."),
	way_in = true,
	work = "harvest",
	noun = S("Harvest"),
	cells = function(marked)
		local ripe = matching(marked, function(node)
			return fortress.game.crop(node.name)
		end)
		return ripe, S("Nothing ripe is known there")
	end,
})

for _, tool in ipairs({
	{
		id = "wall",
		title = S("Wall"),
		material = "block",
		help = S("Mark two corners. Workers fill them on this level. To close a room, build on the level above too."),
	},
	{
		id = "floor",
		title = S("Floor"),
		material = "block",
		help = S("Mark two corners. Workers replace the ground under this level, or bridge a gap."),
	},
	{
		id = "stairs",
		title = S("Stairs"),
		material = "stairs",
		facing = true,
		help = S("Drag the way that the stairs rise, or choose a facing first."),
	},
	{
		id = "ladder",
		title = S("Ladder"),
		material = "ladder",
		facing = true,
		help = S("Mark a cell on each level. It hangs on the wall that it faces, and rock is dug out for it."),
	},
	{
		id = "door",
		title = S("Door"),
		material = "door",
		facing = true,
		single = true,
		height = 2,
		help = S("Click each doorway. Face the way that people will walk through."),
	},
	{
		id = "furniture",
		work = "bed",
		title = S("Bed"),
		material = "furniture",
		facing = true,
		single = true,
		help = S("Click the foot of each bed, or drag from its foot to its head."),
	},
	{
		id = "chest",
		title = S("Chest"),
		material = "chest",
		facing = true,
		single = true,
		help = S("Click where each chest goes. It joins the stock."),
	},
}) do
	tool.work = tool.work or tool.id
	tool.family = "Build"
	tool.noun = S("Construction")
	tool.way_in = true
	tool.cells = labour.building_cells(tool.work)
	if not tool.single then
		tool.shapes = true
	end
	labour.register_tool(tool)
end

local cells_to_place = labour.building_cells("place")

labour.register_tool({
	id = "place",
	shapes = true,
	title = S("Place"),
	family = "Build",
	help = S("Choose anything that a player could place, and mark two corners. It replaces what is there."),
	material = "node",
	facing = true,
	way_in = true,
	work = "place",
	noun = S("Construction"),
	cells = function(marked)
		if not marked.item then
			return {}, S("That comes with another node, and is placed with it")
		end
		return cells_to_place(marked)
	end,
})

labour.register_tool({
	id = "roof",
	title = S("Roof"),
	family = "Build",
	help = S("Mark two corners at the eaves. Two slopes of stairs rise to a ridge along the facing."),
	material = "stairs",
	facing = true,
	way_in = true,
	strokes = structure_tools.roof,
})

labour.register_tool({
	id = "stock",
	title = S("Stock"),
	family = "Zones",
	help = S("Mark chests. Workers will take from them and fill them, with your rights."),
	work = "stock",
	noun = S("Stocktaking"),
	cells = function(marked)
		local chests = matching(marked, function(node)
			return fortress.game.is_chest(node.name)
		end)
		local cells = {}
		for _, pos in ipairs(chests) do
			if not fortress.stock.is_in_use(marked.fort, pos) then
				table.insert(cells, pos)
			end
		end
		return cells, S("No chest is known there that is not in the stock")
	end,
})

labour.register_tool({
	id = "unstock",
	title = S("Unstock"),
	family = "Zones",
	help = S("Mark stock chests. Workers will leave them alone."),
	apply = function(marked)
		local chests, count = marked.fort.chests, 0
		for i = #chests, 1, -1 do
			if vector.in_area(chests[i].pos, marked.min, marked.max) then
				fortress.stock.remove(marked.fort, chests[i])
				count = count + 1
			end
		end
		if count == 0 then
			return false, S("No stock chest is there")
		end
		return true, S("Chests removed from the stock: @1", count)
	end,
})
