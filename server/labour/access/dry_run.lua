---What an order would come to, from knowledge alone: its access, its materials, what it would remove, what cannot be
---finished, and whom it would shut in or out. Runs in a coroutine.
local dry_run = {}
labour.dry_run = dry_run

local S, P = fortress.S, fortress.P
local budget, grid = fortress.budget, fortress.grid
local nodes, equipment = fortress.nodes, labour.equipment

-- Floor that is shut off is not worth a warning if it has fewer cells than this, and no chest, bed or worker.
local LEAST_AREA = 4
local WARNING_LIMIT = 8
-- A larger one would take minutes, and hundreds of megabytes.
local CELL_LIMIT = 65536

---Some cells that share a node or a reason.
---@class CellGroup
---@field name string?
---@field title string?
---@field reason string?
---@field cells Pos[]

---@class DryRun
---@field cells integer How many ordered cells need work.
---@field trees integer? How many trees those are, if it only fells them.
---@field way Pos[]
---@field scaffolding Pos[]
---@field bill {name: string, title: string, count: integer, have: integer, returned: boolean?}[]
---@field chain ChainLine[] What would be made for the bill, and what is lacking for that.
---@field removed CellGroup[]
---@field impossible CellGroup[]
---@field warnings {text: string, pos: Pos}[]

---@param groups CellGroup[]
---@param by_name table<string, CellGroup>
---@param name string
---@return CellGroup
local function group_for(groups, by_name, name)
	if not by_name[name] then
		by_name[name] = { cells = {} }
		table.insert(groups, by_name[name])
	end
	return by_name[name]
end

---The most scaffolds that stand at once.
---@param scaffolds Scaffold[]
---@param stage_count integer
---@return integer
local function count_most_standing(scaffolds, stage_count)
	local changes, count, most = grid.zeros(stage_count), 0, 0
	for _, scaffold in ipairs(scaffolds) do
		changes[scaffold.up] = changes[scaffold.up] + 1
		changes[scaffold.down] = changes[scaffold.down] - 1
	end
	for _, change in ipairs(changes) do
		count = count + change
		most = math.max(most, count)
	end
	return most
end

---@param access AccessPlan
---@return table[]
local function make_bill(access)
	local plan, simulation = access.site.plan, access.simulation
	local held, bill, by_name = fortress.stock.totals(plan.fort), {}, {}
	local function add(name)
		table.insert(bill, { name = name, title = nodes.label(name), count = 0, have = held[name] or 0 })
		return bill[#bill]
	end
	for _, section in ipairs(plan.sections) do
		for _, name in ipairs(section.input_names) do
			by_name[name] = by_name[name] or add(name)
			by_name[name].count = by_name[name].count + section.inputs[name] * #section.jobs
		end
	end
	local item = simulation.scaffolds[1] and labour.choose_scaffold_material(plan)
	if item then
		local entry = add(item)
		entry.count = count_most_standing(simulation.scaffolds, simulation.stage_count)
		entry.have = math.max(0, entry.have - (by_name[item] and by_name[item].count or 0))
		entry.returned = true
	end
	return bill
end

---@param node Node
---@return boolean
local function would_be_missed(node)
	local is_wild = node.replaceable or node.foliage or core.get_item_group(node.name, "flora") > 0
	return not (node.unknown or node.natural or is_wild)
end

---Calls `visit` with each cell that is to be dug or replaced, and what is there.
---@param site Site
---@param visit fun(cell: PlannedCell, node: Node)
local function each_dug(site, visit)
	for _, list in ipairs({ site.dig_list, site.build_list }) do
		for _, cell in ipairs(list) do
			local work = assert(cell.work)
			local node = site.start:node(cell.x, cell.y, cell.z)
			local is_dug_before = work.builds and site.digs[cell.key]
			if cell.stage and not is_dug_before and work.digs and work.digs(node) then
				visit(cell, node)
			end
			budget.pause()
		end
	end
end

---@param site Site
---@return CellGroup[]
local function list_removed(site)
	local groups, by_name, listed = {}, {}, {}
	local function add(pos, node)
		local key = grid.key_of(pos)
		if not listed[key] and would_be_missed(node) then
			listed[key] = true
			local placement = fortress.placement.choose(node.name, nil, 0)
			local name = placement and placement.item or node.name
			local group = group_for(groups, by_name, name)
			group.name, group.title = name, nodes.label(name)
			table.insert(group.cells, pos)
		end
	end
	each_dug(site, function(cell, node)
		if cell.work == labour.works.chop then
			return
		end
		add(cell, node)
		if node.unknown or site.builds[cell.key] then
			return
		end
		-- What hangs on a cell, or stands on it, comes away with it.
		for _, face in ipairs(grid.FACES) do
			local other = site.start:node(cell.x + face[1], cell.y + face[2], cell.z + face[3])
			local hinge = other.hinge
			local stands_on = face[2] == 1 and not hinge and core.get_item_group(other.name, "attached_node") > 0
			if stands_on or (hinge and hinge.x == -face[1] and hinge.y == -face[2] and hinge.z == -face[3]) then
				add(vector.offset(cell, face[1], face[2], face[3]), other)
			end
		end
	end)
	return groups
end

---@param fort Fortress
---@param node Node
---@return boolean
local function has_tool_for(fort, node)
	for _, record in ipairs(fort.workers) do
		if equipment.best(record, node.name) then
			return true
		end
	end
	for item in pairs(fortress.stock.totals(fort)) do
		if core.registered_tools[item] and equipment.dig_time(node.name, item) then
			return true
		end
	end
	return labour.supplier.can_make_tool(fort, node.name)
end

---@param access AccessPlan
---@return CellGroup[]
local function list_impossible(access)
	local site, groups, by_reason, has_tool = access.site, {}, {}, {}
	local function add(cell, reason)
		local group = group_for(groups, by_reason, reason)
		group.reason = reason
		table.insert(group.cells, cell)
	end
	for _, cell in ipairs(access.failures) do
		if cell.job then
			add(cell, cell.reason)
		end
	end
	each_dug(site, function(cell, node)
		if has_tool[node] == nil then
			has_tool[node] = node.code <= nodes.AIR.code or has_tool_for(site.plan.fort, node)
		end
		if not has_tool[node] then
			add(cell, S("No tool within reach can dig @1", node.title))
		end
	end)
	return groups
end

---What would be shut off with an area.
---@param site Site
---@param area Pos[]
---@return string? warning
local function describe_area(site, area)
	local fort, inside, count, has_bed = site.plan.fort, {}, 0, false
	for _, pos in ipairs(area) do
		inside[grid.key_of(pos)] = true
		count = count + (site.origin.graph:at(pos) and 1 or 0)
		has_bed = has_bed or fortress.game.is_bed(site.start:node(pos.x, pos.y - 1, pos.z).name)
	end
	for _, chest in ipairs(fort.chests) do
		for _, side in ipairs(grid.SIDES) do
			if inside[grid.key(chest.pos.x + side[1], chest.pos.y, chest.pos.z + side[2])] then
				return S("It would shut workers out from a stock chest")
			end
		end
	end
	if has_bed then
		return S("It would shut workers out from a bed")
	elseif count >= LEAST_AREA then
		return S("It would shut workers out of @1 cells of floor", count)
	end
end

---@param access AccessPlan
---@return {text: string, pos: Pos}[]
local function list_warnings(access)
	local site, warnings = access.site, {}
	if access.shuts_home_in then
		local text = S("It would shut the camp in, or its workers out. Leave a door")
		return { { text = text, pos = site.plan.fort.home } }
	end
	for _, area in ipairs(site:list_shut_off(access.simulation.state)) do
		local text = #warnings < WARNING_LIMIT and describe_area(site, area)
		if text then
			table.insert(warnings, { text = text, pos = vector.copy(area[1]) })
		end
	end
	return warnings
end

---@param plan Order It is not on the board.
---@return DryRun
local function report_on(plan)
	local access = labour.plan_access(labour.board(plan.fort), plan)
	local scaffolding, listed = {}, {}
	for _, scaffold in ipairs(access.simulation.scaffolds) do
		if not listed[grid.key_of(scaffold.pos)] then
			listed[grid.key_of(scaffold.pos)] = true
			table.insert(scaffolding, scaffold.pos)
		end
	end
	local way = {}
	for _, cell in ipairs(access.way) do
		way[#way + 1] = cell.stage and cell or nil
	end
	return {
		cells = plan:count_jobs(),
		way = way,
		scaffolding = scaffolding,
		bill = make_bill(access),
		chain = labour.supplier.explain(plan.fort, labour.shortages.count_inputs(plan)),
		removed = list_removed(access.site),
		impossible = list_impossible(access),
		warnings = list_warnings(access),
	}
end

---@param fort Fortress
---@param player_name string
---@param request OrderRequest|LargeRequest
---@return DryRun? report
---@return string? problem
local function try(fort, player_name, request)
	local parts, problem, rooms = labour.large_plans.list_parts(fort, player_name, request)
	if not parts then
		return nil, problem
	end
	local count = 0
	for _, part in ipairs(parts) do
		count = count + #part.cells
	end
	if count > CELL_LIMIT then
		return nil,
			P(
				"A dry run takes at most @1 cell. The plan can still be given",
				"A dry run takes at most @1 cells. The plan can still be given",
				CELL_LIMIT
			)
	end
	local board = labour.board(fort)
	labour.keep_awake(fort)
	while not board.is_surveyed do
		if fort.paused or fort.disbanded then
			return nil, fortress.members.PAUSED
		end
		budget.sleep(0)
	end
	local plan = labour.new_plan(parts, { way_in = request.way_in, number = math.huge })
	plan.unmarked_rooms = rooms
	local report = report_on(plan)
	local trees, felled = labour.trees.count(parts)
	report.trees = felled == count and trees or nil
	return report
end

---@type table<string, Coroutine>
local running = {}

---Ends a player's dry run, whose `reply` is then never called.
---@param player_name string
function dry_run.cancel(player_name)
	if running[player_name] then
		budget.cancel(running[player_name])
		running[player_name] = nil
	end
end

---Tells a planner what an order would come to, and changes nothing. A player's new dry run ends the one before.
---@param player_name string
---@param request OrderRequest|LargeRequest It is not yet checked.
---@param reply fun(report: DryRun?, problem: string?)
---@return Coroutine? routine
function dry_run.start(player_name, request, reply)
	local fort, refusal = fortress.members.with_right(player_name, "planner")
	if not fort then
		reply(nil, refusal)
		return
	end
	dry_run.cancel(player_name)
	local routine = budget.spawn(function()
		budget.enter("dry runs")
		return { try(fort, player_name, request) }
	end, function(results)
		running[player_name] = nil
		-- The player may have left the fortress meanwhile.
		if fortress.members.with_right(player_name, "planner") == fort then
			reply(results[1], results[2])
		end
	end)
	routine.awaited, routine.share = true, labour.scheduler.SHARE
	running[player_name] = routine
	return routine
end
