---The order of digging that keeps buried work within reach.
---
---Only cells with an open side have a stand, so the way to the rest is kept through the faces that hide them.
local sequence = {}
labour.sequence = sequence

local grid, reach = fortress.grid, labour.reach
local dig, FACES = labour.works.dig, grid.FACES

---The unfinished dig at a position, unless it is ruled out.
---@param board Board
---@return Cell?
local function dig_at(board, x, y, z)
	local cell = board:pending(grid.key(x, y, z))
	return cell and cell.work == dig and not cell.reason and cell or nil
end

---Whether a worker at a stand could walk on into a cell once its column was dug.
---@param board Board
---@param stand Place
---@param pos Pos
---@param cost number Of reaching the cell from there.
---@return boolean
function sequence.leads_in(board, stand, pos, cost)
	if cost > reach.CLOSE or pos.y >= stand.y then
		return cost <= reach.CLOSE
	end
	for y = pos.y + 1, pos.y + 2 do
		if not board.fort.knowledge:node(pos.x, y, pos.z).passable and not dig_at(board, pos.x, y, pos.z) then
			return false
		end
	end
	return true
end

---Whether more work lies behind or under a dig, which nobody can walk up to yet.
---@param board Board
---@param cell Cell
---@return boolean
function sequence.is_face(board, cell)
	local pos = cell.pos
	for face = 2, cell.work == dig and 6 or 0 do
		local behind = board:pending(grid.key(pos.x + FACES[face][1], pos.y + FACES[face][2], pos.z + FACES[face][3]))
		if behind and not behind.close and not behind.reason then
			return true
		end
	end
	return false
end

---Whether a cell could be started, as far as its own plan and safety go.
---@param cell Cell
---@return boolean
local function is_ready(cell)
	return cell.slot > 0 and not (cell.waits or cell.lack or cell.plan.paused or labour.safety.is_held(cell))
end

---@param cell Cell
---@return boolean
local function is_gated(cell)
	return not cell.way and cell.pos.y < cell.plan.gate
end

---Whether a cell is ready and waits for no other. Waiting for such a cell therefore always ends.
---@param board Board
---@param cell Cell
---@return boolean
local function is_next(board, cell)
	return cell.close
		and is_ready(cell)
		and not is_gated(cell)
		and not dig_at(board, cell.pos.x, cell.pos.y + 1, cell.pos.z)
end

---Whether a dig may be the floor of the one above, which is to go first.
---@param board Board
---@param cell Cell
---@return boolean
local function is_floor_of_work(board, cell)
	local above = dig_at(board, cell.pos.x, cell.pos.y + 1, cell.pos.z)
	if not above then
		return false
	elseif board.claims[above.key] then
		return not board.claims[above.key].errand.left
	elseif above.slot == 0 then
		return above.plan ~= cell.plan and above.plan.crew > 0
	end
	return is_ready(above)
end

---The level below which a plan's digs wait, since they may be the doorstep of higher work that touches them.
---@param board Board
---@param plan Plan
---@return number
function sequence.gate(board, plan)
	local around = { min = vector.subtract(plan.core.min, 1), max = vector.add(plan.core.max, 1) }
	local touching, highest = {}, -math.huge
	for _, other in ipairs(plan.work == "dig" and board.plans or {}) do
		if other.work == "dig" and not other.paused and not other.finished and grid.overlap(around, other.core) then
			touching[#touching + 1], highest = other, math.max(highest, other.tally.highest)
		end
	end
	-- Work that cannot be reached yet counts while there is digging at its level or above, which may uncover it.
	local gate = -math.huge
	for _, other in ipairs(touching) do
		gate = other.core.min.y <= highest and math.max(gate, other.core.min.y) or gate
	end
	return gate
end

---Whether a dig should wait for others around it.
---@param board Board
---@param cell Cell
---@return boolean
function sequence.is_early(board, cell)
	if cell.work ~= dig then
		return false
	elseif is_gated(cell) or is_floor_of_work(board, cell) then
		return true
	end
	-- A face that is dug at full stretch may leave no way in, so nearer work gets the chance to make one.
	for _, other in
		ipairs(not cell.close and sequence.is_face(board, cell) and board:list_open_near(cell.pos, {}) or {})
	do
		if other.work == dig and is_next(board, other) then
			return true
		end
	end
	return false
end
