---Whether a cell can be done now without stranding anyone, or cutting off the stock or other work.
local safety = {}
labour.safety = safety

local grid, reach, route, sequence = fortress.grid, labour.reach, labour.route, labour.sequence
local abs = math.abs

---Why a cell that could be done is left for now.
---@class Hold
---@field reason string
---@field victim Cell? The work that it would cut off. The hold ends when that is out of the way.
---@field firm boolean? Going ahead anyway does not lift it.
---@field version integer Of the board, when it was found.
---@field time number Labour time, then.

local STRANDS = "It cannot be done without stranding a worker"
local CUTS_WORK, CUTS_STOCK = "It would cut off other planned work", "It would cut off the stock"

---@param cell Cell
---@return boolean
function safety.is_held(cell)
	local hold = cell.hold
	if hold and hold.victim and hold.victim.slot == 0 then
		cell.hold = false
	end
	return cell.hold ~= false
end

---@param board Board
---@param cell Cell
---@param reason string
---@param victim Cell?
---@param firm boolean?
function safety.hold(board, cell, reason, victim, firm)
	cell.hold = { reason = reason, victim = victim, firm = firm, version = board:version(), time = board.clock }
	board:changed()
end

---The best place in a region from which to work on a cell, or use a chest.
---@param field Field
---@param pos Pos
---@param region integer
---@return Place? stand
---@return number cost
function safety.stand_in_region(field, pos, region)
	return reach.best(field, pos, false, function(place)
		return place.region == region and 0 or nil
	end)
end

---The best stand that a cell would have after a change, and its cost. Call it under `suppose`.
---@param field Field
---@param outlook Outlook
---@param pos Pos
---@param from_within boolean?
---@return Place? stand
---@return number cost
local function stand_after(field, outlook, pos, from_within)
	local best, least = reach.best(field, pos, from_within, function(place)
		return place.region == outlook.region and not outlook:loses(place) and 0 or nil
	end)
	for _, place in ipairs(outlook.fresh) do
		local cost = not outlook:loses(place) and reach.cost(field.ground, place, pos, from_within)
		if cost and cost < least then
			best, least = place, cost
		end
	end
	return best, least
end

---The nearest open cell that a change would put out of reach. Call it under `suppose`.
---@param board Board
---@param cell Cell
---@param outlook Outlook
---@return Cell?
local function find_victim(board, cell, outlook)
	local field, pos, victim, nearest = assert(board.field), cell.pos, nil, math.huge
	local fills = false
	for _, change in ipairs(outlook.changes) do
		fills = fills or not reach.passes(change.node)
	end
	local candidates = outlook.kept and board.open or {}
	for i, change in ipairs(not outlook.kept and (fills or next(outlook.removed)) and outlook.changes or {}) do
		if i == 1 or change.x ~= pos.x or change.z ~= pos.z then
			board:list_open_near(change, candidates)
		end
	end
	for _, other in ipairs(candidates) do
		local stand = other.stand --[[@as Place]]
		local across = abs(other.pos.x - pos.x) + abs(other.pos.z - pos.z)
		local is_affected = outlook:loses(stand) or (fills and across <= reach.ACROSS + 1)
		local distance = across + abs(other.pos.y - pos.y)
		if is_affected and distance < nearest and other.key ~= cell.key and stand.region == outlook.region then
			local after, cost = stand_after(field, outlook, other.pos, other.work.from_within)
			-- Two faces could each hold the other, so one that is held itself is not spared.
			local needs_way_in = other.close and not other.hold and sequence.is_face(board, other)
			if not after or (needs_way_in and not sequence.leads_in(board, after, other.pos, cost)) then
				victim, nearest = other, distance
			end
		end
	end
	return victim
end

---A wall round the camp is closed from outside with its last column, even though the stock is inside.
---@param board Board
---@param cell Cell
---@param outlook Outlook
---@param is_shut boolean The stock is reached only over the wall, by way of its unfinished corner.
---@return boolean
local function closes_camp(board, cell, outlook, is_shut)
	for _, other in ipairs(board.open) do
		if other.plan.item and (other.pos.x ~= cell.pos.x or other.pos.z ~= cell.pos.z) then
			return false
		end
	end
	return cell.plan.item ~= nil and (is_shut or outlook:loses(board.field.roots[outlook.region]))
end

---@param board Board
---@param cell Cell
---@param outlook Outlook
---@return boolean
local function cuts_stock(board, cell, outlook)
	local field = assert(board.field)
	for _, chest in ipairs(board.fort.chests) do
		local pos = chest.pos
		local is_near = abs(pos.x - cell.pos.x) + abs(pos.z - cell.pos.z) <= reach.ACROSS + 1
		if (outlook.kept or is_near) and grid.key_of(pos) ~= cell.key then
			local stand, cost = safety.stand_in_region(field, pos, outlook.region)
			local is_lost = stand
				and not field.ground:suppose(outlook.changes, function()
					return (stand_after(field, outlook, pos))
				end)
			if is_lost then
				return not closes_camp(board, cell, outlook, cost > reach.CLOSE)
			end
		end
	end
	return false
end

---What the map would be like once a cell's work is done at `pos`, with whatever that brings down.
---@param board Board
---@param cell Cell
---@param pos Pos
---@return Change[]
function safety.changes(board, cell, pos)
	local work = cell.work
	local changes = work.result and work.result(cell, pos) or {}
	if work.digs and work.digs(cell.node) then
		table.insert_all(changes, labour.hazard.aftermath(board.fort.knowledge, pos))
	end
	return changes
end

---Looks ahead to a cell's being done, and holds the cell if that is not safe. Where the workers are now is
---left to the caller. Runs as a task, after `survey.catch_up`.
---@param board Board
---@param cell Cell
---@param pos Pos The node that is worked on.
---@param region integer
---@return Outlook? outlook Nil if the cell is held, or has gone from the board meanwhile.
function safety.assess(board, cell, pos, region)
	local field, chest = assert(board.field), board.fort.chests[1]
	local outlook = labour.Outlook.new(field, region, safety.changes(board, cell, pos), function()
		return chest and safety.stand_in_region(field, chest.pos, region) or field.roots[region]
	end)
	if cell.slot == 0 then
		return nil
	end
	local has_stand = (cell.stand.region == region and not outlook:loses(cell.stand))
		or reach.best(field, cell.pos, cell.work.from_within, function(place)
			return place.region == region and not outlook:loses(place) and 0 or nil
		end)
	local victim = not cell.plan.anyway
		and field.ground:suppose(outlook.changes, function()
			return find_victim(board, cell, outlook)
		end)
	if not has_stand then
		safety.hold(board, cell, STRANDS, victim or nil, true)
	elseif victim then
		safety.hold(board, cell, CUTS_WORK, victim)
	elseif not cell.plan.anyway and cuts_stock(board, cell, outlook) then
		safety.hold(board, cell, CUTS_STOCK)
	else
		cell.hold = false
		return outlook
	end
end

---Whether work that is under way will take a place, or cut it off.
---@param board Board
---@param place Place
---@return boolean
function safety.is_doomed(board, place)
	for outlook in pairs(board.divisions) do
		if outlook:loses(place) then
			return true
		end
	end
	return board.doomed[place] ~= nil
end

---Where a worker at `from` should stand to use a chest or pick something up.
---@param board Board
---@param from Place
---@param pos Pos
---@return Place? stand
---@return number cost
function safety.approach(board, from, pos)
	return reach.best(assert(board.field), pos, true, function(place)
		return place.region == from.region and not safety.is_doomed(board, place) and route.estimate(from, place) / 4
			or nil
	end)
end
