---Whether a worker has what a cell needs, where it could get it, and what it should take back.
local supply = {}
labour.supply = supply

local kit, nodes, route, safety = labour.kit, fortress.nodes, labour.route, labour.safety

-- A worker fetches this many of a material at a time, and turns back with a load of drops.
local LEAST_FETCH, MOST_FETCH = 4, 32
supply.LOAD = 64
-- A quicker tool is fetched if this many cells, at most, would repay the walk.
local REPAY_CELLS = 20

---@alias Want {item: string, count: integer, tool: boolean?}

---How many of an item the chests within reach of a region hold.
---@param board Board
---@param region integer
---@param item string
---@return integer count
---@return Chest? chest
local function in_reach(board, region, item)
	local count, first = 0, nil
	for _, chest in ipairs(board.fort.chests) do
		if chest.counts[item] and safety.stand_in_region(assert(board.field), chest.pos, region) then
			count, first = count + chest.counts[item], first or chest
		end
	end
	return count, first
end

---@param board Board
---@param item string
---@return integer count How many workers are on their way to take.
local function spoken_for(board, item)
	local count = 0
	for _, worker in ipairs(board.workers) do
		local want = worker.errand and worker.errand.want
		count = count + (want and want.item == item and want.count or 0)
	end
	return count
end

---How many workers are fetching a tool for a plan, or have just come free with that tool in hand.
---@param board Board
---@param plan Plan
---@param tool string
---@return integer
local function tool_fetchers(board, plan, tool)
	local count = 0
	for _, worker in ipairs(board.workers) do
		local errand = worker.errand
		local is_fetching = errand and errand.plan == plan and errand.want and errand.want.tool
		if is_fetching or (not errand and worker.restless and table.indexof(worker.record.tools, tool) > 0) then
			count = count + 1
		end
	end
	return count
end

---How many of a material the plans that are going ahead still need.
---@param board Board
---@param item string
---@return integer
local function demand(board, item)
	local count = 0
	for _, plan in ipairs(board.plans) do
		count = count + (plan.item == item and not plan.paused and not plan.stuck and plan.tally.workable or 0)
	end
	return count
end

---@param board Board
---@param region integer
---@param plan Plan
---@return Want|false
local function material_for(board, region, plan)
	local item, field = assert(plan.item), assert(board.field)
	local promised = spoken_for(board, item)
	local wanted = math.max(demand(board, item), plan.tally.workable) - promised
	for _, worker in ipairs(board.workers) do
		local errand, place = worker.errand, field:at(worker.record.pos)
		local is_building = not (errand or worker.post)
			or (errand and errand.kind == "move" and not errand.activity)
			or errand and (errand.plan and errand.plan.item == item)
		if is_building and place and place.region == region then
			wanted = wanted - (worker.record.items[item] or 0)
		end
	end
	local share = math.max(LEAST_FETCH, math.min(MOST_FETCH, math.ceil(plan.tally.workable / #board.workers)))
	local count = math.min(share, wanted, wanted > 0 and in_reach(board, region, item) - promised or 0)
	return count > 0 and { item = item, count = count }
end

---The tool in stock that digs a node soonest, if it beats `time`.
---@param board Board
---@param region integer
---@param node string
---@param time number
---@return string? tool
---@return number time
---@return Chest? chest
local function tool_for(board, region, node, time)
	local best, source
	for _, chest in ipairs(board.fort.chests) do
		for item in pairs(chest.counts) do
			local quicker = core.registered_tools[item] and kit.time(node, item)
			if quicker and (quicker < time or (quicker == time and best and item < best)) then
				local count, first = in_reach(board, region, item)
				if count > spoken_for(board, item) then
					best, time, source = item, quicker, first
				end
			end
		end
	end
	return best, time, source
end

---@param cell Cell
---@return boolean
local function needs_tool(cell)
	return cell.work.digs ~= nil and not cell.node.unknown and cell.work.digs(cell.node)
end

---What a worker must fetch before a cell: true for nothing, or false if it cannot be had.
---@param board Board
---@param worker Worker
---@param here Place
---@param cell Cell
---@return Want|boolean
function supply.want(board, worker, here, cell)
	local record, plan, region = worker.record, cell.plan, here.region --[[@as integer]]
	if needs_tool(cell) then
		local own = kit.best(record, cell.node.name)
		local tool, time, chest = tool_for(board, region, cell.node.name, own or math.huge)
		local walk = chest and 2 * vector.distance(record.pos, chest.pos) / labour.WALK_SPEED
		local strokes = math.min(plan.tally.workable * (cell.logs and #cell.logs or 1), REPAY_CELLS)
		if tool and tool_fetchers(board, plan, tool) >= math.max(1, plan.tally.doable) then
			-- The work is left to those who will do it sooner.
			return false
		elseif tool and (not own or (own - time) * strokes > walk) then
			return { item = tool, count = 1, tool = true }
		elseif not own then
			return false
		end
	end
	return cell.way or not plan.item or record.items[plan.item] ~= nil or material_for(board, region, plan)
end

local TOOL_NAMES = {
	{ "a pick", "cracky", "pickaxey" },
	{ "an axe", "choppy", "axey" },
	{ "a shovel", "crumbly", "shovely" },
}

---What to say of a worker who cannot get what a cell needs.
---@param worker Worker
---@param cell Cell
---@return string
function supply.idle_reason(worker, cell)
	local node = cell.node
	if not needs_tool(cell) or kit.best(worker.record, node.name) then
		return cell.plan.item and "Waiting for " .. nodes.title(cell.plan.item) or "Waiting for a turn at the work"
	end
	for _, tool in ipairs(TOOL_NAMES) do
		if core.get_item_group(node.name, tool[2]) > 0 or core.get_item_group(node.name, tool[3]) > 0 then
			return "Needs " .. tool[1]
		end
	end
	return "Needs a tool for " .. node.title
end

---What is lacking may well be in a chest that workers cannot open, so a reason tells of any such.
---@param fort Fortress
---@param reason string
---@return string
local function with_closed_chest(fort, reason)
	local problem = fortress.stock.problem(fort)
	return problem and ("%s; %s"):format(reason, problem) or reason
end

---What a cell needs that no worker who can reach it has, or can fetch.
---@param board Board
---@param cell Cell Open.
---@param missing integer How many of its material the fortress is short of.
---@return string|false
function supply.lack(board, cell, missing)
	local field, item = assert(board.field), not cell.way and cell.plan.item or nil
	local region = cell.stand.region --[[@as integer]]
	---@type any, any
	local has_tool, has_item
	has_tool = not needs_tool(cell) or tool_for(board, region, cell.node.name, math.huge)
	has_item = not item or in_reach(board, region, item) > 0
	for _, worker in ipairs((has_tool and has_item) and {} or board.workers) do
		local place, want = field:at(worker.record.pos), worker.errand and worker.errand.want
		if place and place.region == region then
			has_tool = has_tool or (want and want.tool) or kit.best(worker.record, cell.node.name)
			has_item = has_item or worker.record.items[item]
		end
	end
	if not has_tool then
		return with_closed_chest(board.fort, "No tool within reach can dig " .. cell.node.title)
	elseif has_item then
		return false
	elseif missing > 0 then
		return supply.shortage(cell.plan, missing)
	end
	return ("The stock of %s cannot be reached"):format(nodes.title(assert(item)))
end

---@param plan Plan
---@param missing integer
---@return string
function supply.shortage(plan, missing)
	return with_closed_chest(plan.fort, ("Waiting for %d %s"):format(missing, nodes.title(assert(plan.item))))
end

---What a worker carries that it has no use for.
---@param board Board
---@param record WorkerRecord
---@return table<string, integer> items
---@return integer total
function supply.surplus(board, record)
	local items, total = {}, 0
	for item, count in pairs(record.items) do
		local spare = count - math.min(demand(board, item), MOST_FETCH)
		if spare > 0 then
			items[item], total = spare, total + spare
		end
	end
	return items, total
end

---The nearest chest that passes a test, and where to stand at it.
---@param board Board
---@param here Place
---@param test fun(chest: Chest): any
---@return Chest? chest
---@return Place? stand
function supply.nearest_chest(board, here, test)
	local best, best_stand, least = nil, nil, math.huge
	for _, chest in ipairs(board.fort.chests) do
		local stand = test(chest) and safety.approach(board, here, chest.pos)
		if stand and route.estimate(here, stand) < least then
			best, best_stand, least = chest, stand, route.estimate(here, stand)
		end
	end
	return best, best_stand
end

---An errand to put all that a worker carries in the stock, since it has other things to do than build.
---@param worker Worker
---@param here Place
---@return table? errand
function supply.unload(worker, here)
	local chest, stand = supply.nearest_chest(worker.board, here, function(chest)
		return supply.has_room(chest, worker.record.items)
	end)
	return chest and { kind = "store", chest = chest, pos = chest.pos, stand = stand, unloads = true }
end

---Whether a chest could take any of some items.
---@param chest Chest
---@param items table<string, integer>
---@return boolean
function supply.has_room(chest, items)
	for item in pairs(items) do
		if chest.free > 0 or (chest.room[item] or 0) > 0 then
			return true
		end
	end
	return false
end
