---Workers open a door that is in their way, and put it back as it was once they are through.
local doors = {}
labour.doors = doors

local S = fortress.S
local grid = fortress.grid

---@alias Doorway {pos: Pos, param2: integer, by: string} It is shut again as the player for whom it was opened.

-- A door that would not open is not tried again for this many seconds.
local LOCKED_SECONDS = 120

---Right-clicks a door.
---@param pos Pos
---@param player FakePlayer
---@param from Pos The cell on the side that is clicked.
function doors.click(pos, player, from)
	local node = core.get_node(pos)
	local on_rightclick = core.registered_nodes[node.name].on_rightclick
	local pointed = { type = "node", under = vector.copy(pos), above = vector.copy(from) }
	if on_rightclick then
		fortress.try(on_rightclick, vector.copy(pos), node, player, ItemStack(), pointed)
	end
end

---The player whose rights a task has. Chores that nobody has asked for are the owner's.
---@param worker Worker
---@return string
local function player_of(worker)
	local task = worker.task or {}
	local source = task.chest or task.plan or task
	return source.by or worker.fort.owner
end

---Has a worker click a door.
---@param worker Worker
---@param pos Pos
---@param player_name string
---@return boolean turned
local function turn(worker, pos, player_name)
	local before, from = core.get_node(pos), worker.record.pos
	doors.click(pos, fortress.fake_player(player_name, from, pos), from)
	worker:sense(pos.x, pos.y + 1, pos.z)
	return worker:sense(pos.x, pos.y, pos.z).param2 ~= before.param2
end

---Opens a door for a worker's task. One that workers went through for one player lets them go home for any.
---@param worker Worker
---@param pos Pos
---@param is_homeward boolean
---@return string? opener The player for whom it opened.
local function open(worker, pos, is_homeward)
	local key, fort, openers = grid.key_of(pos), worker.fort, worker.board.door_openers
	local opener = fortress.rights.actor(fort, player_of(worker))
	if turn(worker, pos, opener) then
		openers[key] = opener
		return opener
	end
	local last = openers[key]
	if is_homeward and last and not fortress.rights.problem(fort, last) and turn(worker, pos, last) then
		return last
	end
end

---Deals with a door that would not open. A member's own door stops only the work of those whom it refuses.
---@param worker Worker
---@param pos Pos
local function turn_back(worker, pos)
	local job = worker.task and worker.task.job
	local owner = core.get_meta(pos):get_string("owner")
	if job and worker.fort.members[owner] and owner ~= job.plan.by then
		labour.refusals.refuse(worker.board, job, S("A door on the way opens only for @1", owner))
	else
		worker.board.graph.map:close_for(pos, LOCKED_SECONDS)
	end
end

---A trapdoor does not turn when it is clicked, and so would be taken for a locked door.
---@param node Node
---@return boolean?
local function is_trapdoor(node)
	local source = fortress.placement.source(node.name)
	return source and fortress.stock.kind_of(source.item) ~= "door"
end

---Turns the door in a cell out of the way of a move along x or z, if there is one and it needs it.
---@param worker Worker
---@param cell Pos
---@param along_x boolean
---@param is_homeward boolean
---@return boolean clear
local function clear_cell(worker, cell, along_x, is_homeward)
	local node = worker.fort.knowledge:node(cell.x, cell.y, cell.z)
	-- An unturned door's leaf lies across the z axis.
	if not node.door or (node.param2 % 2 == 1) ~= along_x or is_trapdoor(node) then
		return true
	end
	local board, pos = worker.board, vector.copy(cell)
	local opener = open(worker, pos, is_homeward)
	if not opener then
		if grid.key_of(pos) ~= grid.key_of(worker.record.pos) then
			turn_back(worker, pos)
			return false
		end
		return true
	end
	local key = grid.key_of(pos)
	board.doors[key] = board.doors[key] or { pos = pos, param2 = node.param2, by = opener }
	return true
end

---Opens whatever doors lie across a worker's next step.
---@param worker Worker
---@param to Pos
---@return boolean clear
function doors.open_for(worker, to)
	local from = worker.record.pos
	if from.x == to.x and from.z == to.z then
		return true
	end
	local here, there = worker.board.graph:at(from), worker.board.graph:at(to)
	local along_x = from.x ~= to.x
	local is_homeward = here ~= nil and there ~= nil and there.distance < here.distance
	return clear_cell(worker, from, along_x, is_homeward) and clear_cell(worker, to, along_x, is_homeward)
end

---Shuts the door that a worker has just left, unless someone else is using it.
---@param worker Worker
---@param left Pos
function doors.close_behind(worker, left)
	local board, key = worker.board, grid.key_of(left)
	local doorway = board.doors[key]
	if not doorway then
		return
	end
	for _, other in ipairs(board.workers) do
		if grid.key_of(other.record.pos) == key or (other.move and grid.key_of(other.move.to) == key) then
			return
		end
	end
	board.doors[key] = nil
	local node = worker:sense(left.x, left.y, left.z)
	if node.door and node.param2 ~= doorway.param2 then
		turn(worker, doorway.pos, doorway.by)
	end
end

-- Sight stops at a door, but its leaf is thin, and does not hide the ground that it stands on.
fortress.Knowledge.listen(function(node)
	return node.door
end, function(fort, pos, node)
	if node.door and fort.knowledge:node(pos.x, pos.y - 1, pos.z).unknown then
		core.load_area(vector.offset(pos, 0, -1, 0))
		fortress.sight.discover(fort, pos.x, pos.y - 1, pos.z)
	end
end)
