---Whether a worker has what a job needs, where it could get it, and what it should take back.
local supply = {}
labour.supply = supply

local equipment, reach, safety = labour.equipment, labour.reach, labour.safety
local estimate = labour.pathfinding.estimate

-- A worker fetches from this many to this many of a material at a time.
local LEAST_FETCH, MOST_FETCH = 4, 32
-- A quicker tool is fetched if this many cells, at most, would repay the walk.
local REPAY_CELLS = 20

---@alias Fetch {item: string, count: integer, is_tool: boolean?}

---@type table<Fortress, {revision: integer, names: string[]}>
local stock_tools = setmetatable({}, { __mode = "k" })

---How many of an item the chests within reach of a region hold.
---@param board JobBoard
---@param region integer
---@param item string
---@param enough number Counting stops here.
---@return integer count
---@return Chest? chest
function supply.count_in_reach(board, region, item, enough)
	local count, first = 0, nil
	for _, chest in ipairs(board.fort.chests) do
		if count < enough and chest.counts[item] and reach.best_in_region(assert(board.graph), chest.pos, region) then
			count = count + chest.counts[item]
			first = first or chest
		end
	end
	return count, first
end

---How many of an item, up to `wanted`, a worker in a region could fetch that nobody has reserved.
---@param board JobBoard
---@param region integer
---@param item string
---@param wanted integer
---@return integer count
---@return Chest? chest
local function count_available(board, region, item, wanted)
	local reserved = board.reservations:count(item)
	local count, chest = supply.count_in_reach(board, region, item, reserved + wanted)
	return math.min(wanted, count - reserved), chest
end

---@param fort Fortress
---@return string[] names They are sorted, so that the choice between equal tools is always the same.
local function list_stock_tools(fort)
	local cached = stock_tools[fort]
	if not cached or cached.revision ~= fort.stock_revision then
		cached = { revision = fort.stock_revision, names = {} }
		stock_tools[fort] = cached
		for _, chest in ipairs(fort.chests) do
			for item in pairs(chest.counts) do
				if core.registered_tools[item] and table.indexof(cached.names, item) < 0 then
					table.insert(cached.names, item)
				end
			end
		end
		table.sort(cached.names)
	end
	return cached.names
end

---The free tool in stock that digs a node soonest, if it beats `time`.
---@param board JobBoard
---@param region integer
---@param node string
---@param time number
---@return string? tool
---@return number time
---@return Chest? chest
function supply.find_tool(board, region, node, time)
	local best, source
	for _, tool in ipairs(list_stock_tools(board.fort)) do
		local its_time = equipment.dig_time(node, tool)
		if its_time and its_time < time then
			local count, chest = count_available(board, region, tool, 1)
			if count > 0 then
				best, time, source = tool, its_time, chest
			end
		end
	end
	return best, time, source
end

---How many workers are fetching a tool for a plan, or have just come free with that tool in hand.
---@param board JobBoard
---@param plan Order
---@param tool string
---@return integer
local function count_tool_fetchers(board, plan, tool)
	local count = 0
	for _, worker in ipairs(board.workers) do
		local task = worker.task
		local is_fetching = task and task.plan == plan and task.fetch and task.fetch.is_tool
		if is_fetching or (not task and worker.wants_task and table.indexof(worker.record.tools, tool) > 0) then
			count = count + 1
		end
	end
	return count
end

---@param job Job
---@return boolean
function supply.needs_tool(job)
	return job.work.digs ~= nil and not job.node.unknown and job.work.digs(job.node)
end

---@param search JobSearch
---@param worker Worker
---@param job Job
---@return boolean is_possible
---@return Fetch? fetch
local function check_tool(search, worker, job)
	local board, tally, node = search.board, job.section.tally, job.node
	local own = equipment.best(worker.record, node.name)
	local tool, time, chest = supply.find_tool(board, search.here.region --[[@as integer]], node.name, own or math.huge)
	if not tool or not chest then
		search.lacking[node] = not own or nil
		if not own then
			worker.undiggable = { plan = job.plan, name = node.name }
		end
		return own ~= false
	elseif count_tool_fetchers(board, job.plan, tool) >= math.max(1, tally.ready) then
		-- The work is left to those who will do it sooner.
		search.lacking[job.section] = node
		return false
	end
	local walk_seconds = 2 * vector.distance(worker.record.pos, chest.pos) / labour.WALK_SPEED
	local cells = math.min(tally.workable * (job.logs and #job.logs or 1), REPAY_CELLS)
	if own and (own - time) * cells <= walk_seconds then
		return true
	end
	return true, { item = tool, count = 1, is_tool = true }
end

---How many of an item the plans that are going ahead still need.
---@param board JobBoard
---@param item string
---@return integer
local function count_demand(board, item)
	local count = 0
	for _, section in ipairs(board.sections) do
		local each = section.inputs[item]
		if each and not section.plan:is_stopped() and not section.plan.blocked then
			count = count + each * section.tally.workable
		end
	end
	return count
end

---Asks those who carry an item for other ends to bring it back.
---@param board JobBoard
---@param item string
local function note_wanted(board, item)
	if not board.wanted[item] then
		board.wanted[item] = true
		board:changed()
	end
end

---Forgets the wanted items that are in the stock again, or that no plan needs any more.
---@param board JobBoard
function supply.review_wanted(board)
	for item in pairs(board.wanted) do
		local stocked = 0
		for _, chest in ipairs(board.fort.chests) do
			stocked = stocked + (chest.counts[item] or 0)
		end
		local demand = count_demand(board, item)
		if demand == 0 or stocked >= math.min(demand, MOST_FETCH) then
			board.wanted[item] = nil
		end
	end
end

---Whether a worker carries an item that others are waiting for.
---@param worker Worker
---@param section Section? The work that it is about to do, whose inputs it may keep.
---@return boolean
function supply.holds_wanted(worker, section)
	for item in pairs(worker.board.wanted) do
		if worker.record.items[item] and not (section and section.inputs[item]) then
			return true
		end
	end
	return false
end

---Whether a worker can be expected to use a material that it carries.
---@param worker Worker
---@param item string
---@return boolean
local function will_build_with(worker, item)
	local task = worker.task
	if not task then
		return not worker.post
	elseif task.section then
		return task.section.item == item
	end
	return task.kind == "move" and not task.activity
end

---@param search JobSearch
---@param section Section
---@return Fetch?
local function plan_material_fetch(search, section)
	local board, item = search.board, assert(section.item)
	local region = search.here.region --[[@as integer]]
	local each = section.inputs[item]
	local wanted = math.max(count_demand(board, item), section.tally.workable * each) - board.reservations:count(item)
	for _, worker in ipairs(board.workers) do
		local carried = worker.record.items[item]
		if carried and will_build_with(worker, item) and worker:region() == region then
			wanted = wanted - (carried - carried % each)
		end
	end
	if wanted <= 0 then
		return nil
	end
	local share = math.max(LEAST_FETCH, math.min(MOST_FETCH, math.ceil(section.tally.workable / #board.workers)))
	local count = count_available(board, region, item, math.min(share, wanted))
	if count > 0 then
		return { item = item, count = count }
	end
	note_wanted(board, item)
end

---What a worker must fetch before a job. If that cannot be had, the search passes over jobs that need the same.
---The inputs of a leased job are left to `reserve_inputs`.
---@param search JobSearch
---@param worker Worker
---@param job Job
---@return boolean is_possible
---@return Fetch? fetch
function supply.check(search, worker, job)
	if supply.needs_tool(job) then
		local is_possible, fetch = check_tool(search, worker, job)
		if not is_possible or fetch then
			return is_possible, fetch
		end
	end
	local item = job.item
	if job.way or not item or job.section.is_leased or (worker.record.items[item] or 0) >= job.section.inputs[item] then
		return true
	end
	local fetch = plan_material_fetch(search, job.section)
	if not fetch then
		search.lacking[job.section] = true
	end
	return fetch ~= nil, fetch
end

---What a worker has still to fetch of some items, if all of that can be had.
---@param worker Worker
---@param region integer
---@param items table<string, integer>
---@return table<string, integer>? missing
---@return Fetch? next
local function find_missing(worker, region, items)
	local board, missing, fetch = worker.board, {}, nil
	for item, needed in pairs(items) do
		local count = needed - (worker.record.items[item] or 0)
		if count > 0 then
			if count_available(board, region, item, count) < count then
				note_wanted(board, item)
				return nil
			end
			missing[item] = count
			fetch = { item = item, count = count }
		end
	end
	return missing, fetch
end

---Reserves all of a job's inputs that a worker does not carry yet, or none.
---@param worker Worker
---@param region integer
---@param job Job
---@return boolean is_possible
---@return Fetch? next
function supply.reserve_inputs(worker, region, job)
	local reservations = worker.board.reservations
	reservations:set_items(worker, nil)
	local missing, fetch = find_missing(worker, region, job.section.inputs)
	reservations:set_items(worker, missing)
	return missing ~= nil, fetch
end

---What a worker carries that it has no use for.
---@param board JobBoard
---@param record WorkerRecord
---@return table<string, integer> items
---@return integer total
function supply.surplus(board, record)
	local items, total = {}, 0
	for item, count in pairs(record.items) do
		local spare = count - math.min(count_demand(board, item), MOST_FETCH)
		if spare > 0 then
			items[item] = spare
			total = total + spare
		end
	end
	return items, total
end

---The nearest chest that passes a test, and where to stand at it.
---@param board JobBoard
---@param here NavNode
---@param test fun(chest: Chest, context: any): any
---@param context any
---@return Chest? chest
---@return NavNode? stand
local function nearest_chest(board, here, test, context)
	local best, best_stand, least = nil, nil, math.huge
	for _, chest in ipairs(board.fort.chests) do
		local at_least = math.abs(chest.pos.x - here.x) + math.abs(chest.pos.z - here.z) - reach.ACROSS
		local stand = at_least < least and test(chest, context) and safety.approach(board, here, chest.pos)
		if stand and estimate(here, stand) < least then
			best, best_stand, least = chest, stand, estimate(here, stand)
		end
	end
	return best, best_stand
end

---@param chest Chest
---@param item string
---@return boolean
local function holds(chest, item)
	return chest.counts[item] ~= nil
end

---@param chest Chest
---@param items table<string, integer>
---@return boolean
local function has_room_for_any(chest, items)
	for item in pairs(items) do
		if (chest.free > 0 or (chest.room[item] or 0) > 0) and fortress.stock.accepts(chest, item) then
			return true
		end
	end
	return false
end

---@param chest Chest
---@param items table<string, integer>
---@return boolean
local function is_meant_for_any(chest, items)
	return chest.filter ~= nil and has_room_for_any(chest, items)
end

---@param board JobBoard
---@param here NavNode
---@param section Section? A duty's fetch has none.
---@param fetch Fetch
---@return Task?
function supply.fetch_task(board, here, section, fetch)
	local chest, stand = nearest_chest(board, here, holds, fetch.item)
	if not chest then
		return nil
	end
	return {
		kind = "fetch",
		pos = chest.pos,
		stand = stand,
		chest = chest,
		fetch = fetch,
		plan = section and section.plan,
		section = section,
	}
end

---A task to fetch one of the items that a worker does not carry enough of, if all of them can be had.
---@param worker Worker
---@param here NavNode
---@param items table<string, integer>
---@return Task?
function supply.fetch_any(worker, here, items)
	local region = here.region --[[@as integer]]
	local _, fetch = find_missing(worker, region, items)
	return fetch and supply.fetch_task(worker.board, here, nil, fetch)
end

---A task to put items in the stock.
---@param worker Worker
---@param here NavNode
---@param surplus table<string, integer>? Without this, it is all that the worker carries.
---@return Task?
function supply.store_task(worker, here, surplus)
	local items = surplus or worker.record.items
	local chest, stand = nearest_chest(worker.board, here, is_meant_for_any, items)
	if not chest then
		chest, stand = nearest_chest(worker.board, here, has_room_for_any, items)
	end
	if not chest then
		return nil
	end
	return { kind = "store", pos = chest.pos, stand = stand, chest = chest, stores_all = not surplus }
end
