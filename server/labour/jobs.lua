---Which cells can be dug from where, and by whom.
local jobs = {}
labour.jobs = jobs

local budget, grid = fortress.budget, fortress.grid
local dig, walk = labour.dig, labour.walk
local key_of = grid.key

local NEARBY_PLACES = 80
-- A job is taken over only from someone at least this much farther from it.
local TAKEOVER_MARGIN = 2
local REFILL_LIMIT = 64

---@type integer[][] What a worker can reach from its feet, the highest first so that less falls in.
local REACH = { { 0, 2, 0 } }
for dy = 2, -1, -1 do
	for _, side in ipairs(grid.SIDES) do
		REACH[#REACH + 1] = { side[1], dy, side[2] }
	end
end

---Whether nothing lies between a worker at (x, y, z) and a cell within its reach.
---@param knowledge Knowledge
---@param pos Pos
---@return boolean?
local function is_exposed(knowledge, x, y, z, pos)
	if pos.y == y - 1 then
		return knowledge:node(pos.x, y, pos.z).passable
	elseif pos.y == y + 2 then
		return knowledge:node(pos.x, y + 1, pos.z).passable or knowledge:node(x, y + 2, z).passable
	end
	return true
end

---Whether a cell may be dug from a place. Standing on the same plan's cells would leave a worker in a pit.
---@param board Board
---@param cell Cell
---@return boolean?
local function suits(board, cell, x, y, z)
	return not cell.done
		and not cell.reason
		and not board:pending(key_of(x, y - 1, z), cell.plan)
		and is_exposed(board.fort.knowledge, x, y, z, cell.pos)
end

---Whether the holder of a cell or a stand would give way to someone `distance` steps from it.
---@param holder Worker?
---@param distance number
---@return boolean
local function gives_way(holder, distance)
	return not holder or (holder.path ~= nil and #holder.path - holder.step > distance + TAKEOVER_MARGIN)
end

---Whether a worker `distance` steps from a stand may take a cell, leaving everyone's floor alone.
---@param board Board
---@param cell Cell
---@param stand Pos
---@param distance number
---@return boolean
function jobs.is_free(board, cell, stand, distance)
	return gives_way(board.claims[cell.key], distance)
		and gives_way(board.stands[grid.key_of(stand)], distance)
		and not board.claims[key_of(stand.x, stand.y - 1, stand.z)]
		and not board.stands[key_of(cell.pos.x, cell.pos.y + 1, cell.pos.z)]
end

---Brings a cell's state into line with what the fortress knows.
---@param board Board
---@param cell Cell
---@param under_players table<number, boolean>
function jobs.update(board, cell, under_players)
	local pos, knowledge = cell.pos, board.fort.knowledge
	local node, done, reason = knowledge:node(pos.x, pos.y, pos.z), cell.done, nil
	if node.air or (cell.way and node.passable) then
		done, cell.refusal = done or budget.now(), nil
	elseif done and (node.falls or node.natural) and cell.refills < REFILL_LIMIT then
		done, cell.refills = nil, cell.refills + 1
	end
	local refusal = cell.refusal
	if refusal and refusal.reason == dig.PROTECTED then
		cell.refusal = fortress.is_protected(pos, cell.plan.by) and refusal or nil
	elseif refusal and (refusal.node ~= node or budget.now() >= refusal.expires) then
		cell.refusal = nil
	end
	if not done then
		reason = dig.obstacle(knowledge, pos.x, pos.y, pos.z)
			or (cell.refusal and cell.refusal.reason)
			or (not node.unknown and under_players[cell.key] and dig.OCCUPIED)
			or nil
	end
	if done ~= cell.done or reason ~= cell.reason then
		cell.done, cell.reason = done, reason
		board:changed()
	end
end

---Every known place from which one of a plan's cells could be dug, with those cells.
---@param board Board
---@param plan Plan
---@return table<number, {pos: Pos, cells: Cell[]}> by_key
---@return {pos: Pos, cells: Cell[]}[] in_order
function jobs.stands(board, plan)
	local knowledge, by_key, in_order = board.fort.knowledge, {}, {}
	for _, cell in ipairs(plan.cells) do
		for i = 1, (cell.done or cell.reason) and 0 or #REACH do
			local x, y, z = cell.pos.x - REACH[i][1], cell.pos.y - REACH[i][2], cell.pos.z - REACH[i][3]
			if walk.can_stand(knowledge, x, y, z) and suits(board, cell, x, y, z) then
				local key = key_of(x, y, z)
				if not by_key[key] then
					by_key[key] = { pos = vector.new(x, y, z), cells = {} }
					in_order[#in_order + 1] = by_key[key]
				end
				table.insert(by_key[key].cells, cell)
			end
		end
		budget.pause()
	end
	return by_key, in_order
end

---@param board Board
---@param step Step
---@return Cell?
local function job_from(board, step)
	for _, reach in ipairs(REACH) do
		local sharing = board.cells[key_of(step.x + reach[1], step.y + reach[2], step.z + reach[3])]
		for i = 1, sharing and #sharing or 0 do
			local cell = sharing[i]
			if suits(board, cell, step.x, step.y, step.z) and jobs.is_free(board, cell, step, step.distance) then
				return cell
			end
		end
	end
end

---Gives an idle worker a job within a few steps, if there is one. Farther ones are handed out by review.
---@param board Board
---@param worker Worker
---@return boolean found
function jobs.take_nearby(board, worker)
	if #board.plans == 0 then
		return false
	end
	local cell
	local stand = walk.search(board.fort.knowledge, { worker.record.pos }, NEARBY_PLACES, function(step)
		cell = job_from(board, step)
		return cell
	end)
	if stand and cell then
		board:assign(worker, cell, walk.route(stand))
	end
	return stand ~= nil
end
