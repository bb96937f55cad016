---A fortress's benches and furnaces: where they are, and the tools that build them.
local workshops = {}
industry.workshops = workshops

local S, P = fortress.S, fortress.P
local expect, recipes = fortress.expect, industry.recipes

workshops.BENCH = "industry:bench"
workshops.TITLES = { bench = S("Bench"), furnace = S("Furnace") }
local LIMIT = 64
local TOO_MANY = P("A fortress may have @1 workshop", "A fortress may have @1 workshops", LIMIT)

---@alias WorkshopKind "bench"|"furnace"

---@class Workshop
---@field pos Pos
---@field kind WorkshopKind
---@field by string Who built or adopted it. A furnace is opened as that player.
---@field order integer? The number of the standing order that a furnace is cooking for.

---@return Workshop
local function decode(data)
	assert(workshops.TITLES[data.kind], "a workshop's kind is malformed")
	local order = data.order and expect.count(data.order)
	return { pos = expect.position(data.pos), kind = data.kind, by = expect.text(data.by), order = order }
end

workshops.of, workshops.save = fortress.store.ledger("workshops", decode)

---A furnace that is lit is another node, whose name begins the same.
---@param node_name string
---@return WorkshopKind?
function workshops.kind_of(node_name)
	if node_name == workshops.BENCH then
		return "bench"
	elseif recipes.furnace and node_name:sub(1, #recipes.furnace) == recipes.furnace then
		return "furnace"
	end
end

---@param fort Fortress
---@param pos Pos
---@return Workshop?
function workshops.at(fort, pos)
	for _, workshop in ipairs(workshops.of(fort)) do
		if workshop.pos == pos then
			return workshop
		end
	end
end

---@param fort Fortress
---@param workshop Workshop
function workshops.remove(fort, workshop)
	local list = workshops.of(fort)
	local index = table.indexof(list, workshop)
	if index > 0 then
		table.remove(list, index)
		workshops.save(fort)
		-- Some games spill a furnace that is dug.
		if workshop.kind == "furnace" then
			fortress.stock.note_litter(fort, workshop.pos)
		end
	end
end

---@param fort Fortress
---@param pos Pos
---@param kind WorkshopKind
---@param by string
---@return boolean is_added
local function add(fort, pos, kind, by)
	local list, old = workshops.of(fort), workshops.at(fort, pos)
	if not old and #list >= LIMIT then
		return false
	end
	list[old and table.indexof(list, old) or #list + 1] = { pos = vector.copy(pos), kind = kind, by = by }
	-- The map may be saved with the workshop before this record is next written.
	fortress.store.together(function()
		workshops.save(fort)
	end)
	labour.reconsider(fort)
	return true
end

---@param kind WorkshopKind
---@param place (fun(cell: Job, act: Act): string?)?
---@return fun(marked: Marked): Pos[]?, string? cells
local function register_building(kind, place)
	labour.register_building(kind, {
		shape = "block",
		ghost = kind == "bench" and workshops.BENCH or nil,
		on_floor = true,
		is_done = function(_, node)
			return workshops.kind_of(node.name) == kind
		end,
		place = place,
	})
	local building_cells = labour.building_cells(kind)
	return function(marked)
		if #workshops.of(marked.fort) >= LIMIT then
			return nil, TOO_MANY
		end
		return building_cells(marked)
	end
end

labour.register_tool({
	id = "bench",
	title = S("Bench"),
	family = "Devices",
	help = S("Mark one cell. A bench is made there from one block. One worker at a time crafts at it."),
	material = "block",
	single = true,
	way_in = true,
	noun = S("Construction"),
	cells = register_building("bench", function(cell, act)
		fortress.made_nodes.place(act.pos, workshops.BENCH, cell.item, act.planner)
	end),
	work = "bench",
})

local furnace_cells = register_building("furnace")

labour.register_tool({
	id = "furnace",
	title = S("Furnace"),
	family = "Devices",
	help = S("Mark one cell. Workers make the game's furnace, put it there and cook in it."),
	single = true,
	facing = true,
	way_in = true,
	work = "furnace",
	noun = S("Construction"),
	cells = function(marked)
		if not recipes.furnace then
			return nil, S("This game has no furnace that workers can use")
		end
		marked.item = recipes.furnace
		return furnace_cells(marked)
	end,
})

labour.register_tool({
	id = "use_workshop",
	title = S("Use workshop"),
	family = "Devices",
	help = S(
		"Click a bench or a furnace to have workers use it with your rights. Click it again to have them leave it."
	),
	single = true,
	apply = function(marked)
		local fort, pos = marked.fort, marked.min
		local kind = workshops.kind_of(fort.knowledge:node(pos.x, pos.y, pos.z).name)
		local old = workshops.at(fort, pos)
		if old and not fortress.rights.problem(fort, old.by) then
			workshops.remove(fort, old)
			return true, S("Workers will leave it alone")
		elseif not kind then
			return false, S("No bench or furnace is known there")
		elseif not add(fort, pos, kind, marked.by) then
			return false, TOO_MANY
		end
		return true, S("Workers will use it")
	end,
})

labour.register_on("stroke", function(worker, cell, pos)
	if workshops.TITLES[cell.work_name] then
		add(worker.fort, pos, cell.work_name, cell.plan.by)
	end
end)

fortress.Knowledge.listen(function(node)
	return workshops.kind_of(node.name)
end, function(fort, pos, node)
	local workshop = workshops.at(fort, pos)
	if workshop and workshops.kind_of(node.name) ~= workshop.kind then
		workshops.remove(fort, workshop)
	end
end)
