---Has workers with nothing to do spread out, and stroll to the halls. A stroll is not a task: it tires nobody, reserves
---nothing, wakes no other worker, and ends as soon as there is work.
local idling = {}
labour.idling = idling

local grid, pathfinding = fortress.grid, labour.pathfinding

idling.ENABLED = core.settings:get_bool("labour_idlers_stroll", true)

---@class Stroll
---@field path NavNode[]
---@field is_held boolean? The scheduler is looking for a task from where the worker stands.

-- These are in labour seconds. A fortress considers one idler in each interval.
local INTERVAL = 0.5
local IDLE_SECONDS = 5
-- While there is a plan to work on, idlers wait this long near it before they leave for a hall.
local STANDBY_SECONDS = 60
-- One who has room where it is stays for between one and two times this long.
local REST_SECONDS = 30
-- One who found nowhere better tries again after this.
local RETRY_SECONDS = 8

-- Idlers like to have nobody nearer than this many cells.
local ELBOW_ROOM = 3
-- A hall is worth this many cells of room.
local HALL_WORTH = 1.5
-- Places are tried in this many columns near the worker and near the last hall, and in this many around home.
local NEAR_TRIES, NEAR_RADIUS = 12, 4
local FAR_TRIES, FAR_RADIUS = 64, 32
local LONGEST_PATH, LONGEST_LOCAL_PATH = 96, 12
local HIGHEST_CEILING = 8
local WORK_MARGIN = 2

---@param board JobBoard
---@return integer? height That of the known ceiling over a cell.
local function ceiling_over(board, x, y, z)
	for height = 2, HIGHEST_CEILING do
		local node = board.fort.knowledge:node(x, y + height, z)
		if not node.clear then
			return node.solid and not node.foliage and height or nil
		end
	end
end

---Whether a place has level floor all round it under a level ceiling. Corridors, stairs and most caves do not.
---@param board JobBoard
---@param node NavNode
---@return boolean
local function is_in_hall(board, node)
	local graph, x, y, z = assert(board.graph), node.x, node.y, node.z
	local ceiling = ceiling_over(board, x, y, z)
	if not ceiling then
		return false
	end
	for dx = -1, 1 do
		for dz = -1, 1 do
			if not graph:get(x + dx, y, z + dz) or ceiling_over(board, x + dx, y, z + dz) ~= ceiling then
				return false
			end
		end
	end
	return true
end

---Whether a place is a passage, on a step, by a door or a ladder, or in a room.
---@param board JobBoard
---@param node NavNode
---@return boolean
local function is_in_the_way(board, node)
	local map, level_sides = assert(board.graph).map, 0
	for _, other in ipairs(node.links) do
		local feet = map:node(other.x, other.y, other.z)
		if feet.door or feet.climb then
			return true
		end
		level_sides = level_sides + (other.y == node.y and 1 or 0)
	end
	for _, room in ipairs(labour.zones.list_rooms(board.fort)) do
		if room.y == node.y and grid.in_rect(room.rect, node.x, node.z) then
			return true
		end
	end
	return level_sides < 3 or map:node(node.x, node.y - 1, node.z).top < 0.5
end

---@param board JobBoard
---@param node NavNode
---@return boolean
local function is_at_work_site(board, node)
	for y = node.y - 1, node.y + 1 do
		for x = node.x - WORK_MARGIN, node.x + WORK_MARGIN do
			for z = node.z - WORK_MARGIN, node.z + WORK_MARGIN do
				if board:pending(x, y, z) then
					return true
				end
			end
		end
	end
	return false
end

---How good a place is to idle in: by the room that others leave it, and by being in a hall.
---@param worker Worker
---@param node NavNode
---@param is_hall boolean
---@return number
local function rate(worker, node, is_hall)
	local nearest = ELBOW_ROOM ^ 2
	for _, other in ipairs(worker.board.workers) do
		local pos = other:destination()
		if other ~= worker and math.abs(pos.y - node.y) < 2 then
			nearest = math.min(nearest, (pos.x - node.x) ^ 2 + (pos.z - node.z) ^ 2)
		end
	end
	return math.sqrt(nearest) + (is_hall and HALL_WORTH or 0)
end

---Looks at some columns, chosen by chance, for a better place than the worker has. It may pause.
---@param worker Worker
---@param here NavNode
---@param may_go_far boolean
---@return NavNode?
local function choose_place(worker, here, may_go_far)
	local board = worker.board
	local columns, may_stay = assert(board.graph).columns, labour.providers.may_stay(worker)
	local is_hall_here = is_in_hall(board, here)
	local best, to_beat = nil, rate(worker, here, is_hall_here)
	if is_in_the_way(board, here) then
		to_beat = 0
	elseif is_hall_here then
		-- Another place that is as good will do, which keeps a hall alive.
		to_beat = to_beat - 0.01
	end

	---@param centre Pos|NavNode
	---@param is_local boolean Otherwise only a hall will do.
	local function try_around(centre, radius, tries, is_local)
		for _ = 1, tries do
			local x, z = centre.x + math.random(-radius, radius), centre.z + math.random(-radius, radius)
			for _, node in ipairs(columns:get(x, z)) do
				local reach = is_local and LONGEST_LOCAL_PATH or LONGEST_PATH
				if node.region == here.region and pathfinding.estimate(here, node) <= reach then
					local is_hall = is_in_hall(board, node)
					local rating = (is_hall or is_local) and rate(worker, node, is_hall) or 0
					if
						rating > to_beat
						and may_stay(node)
						and not is_in_the_way(board, node)
						and not is_at_work_site(board, node)
					then
						best, to_beat = node, rating
						board.last_hall = is_hall and node or board.last_hall
					end
				end
			end
			fortress.budget.pause()
		end
	end

	try_around(here, NEAR_RADIUS, NEAR_TRIES, true)
	if may_go_far and to_beat < ELBOW_ROOM + HALL_WORTH - 0.5 then
		try_around(board.last_hall or here, NEAR_RADIUS, NEAR_TRIES, false)
		try_around(board.fort.home, FAR_RADIUS, FAR_TRIES, false)
	end
	return best
end

---@param worker Worker
---@return boolean
local function is_idle(worker)
	return not (worker.task or worker.lease or worker.post or worker.move or worker.stroll or worker.wants_task)
		and worker.grounded
		and not worker.gone
		and worker.clock - worker.idle_since >= IDLE_SECONDS
end

---@param worker Worker
local function send_strolling(worker)
	local board = worker.board
	local here = assert(board.graph):at(worker.record.pos)
	worker.next_stroll = board.clock + RETRY_SECONDS
	if not here or not here.region then
		return
	end
	local may_go_far = not labour.review.has_live_plan(board) or board.clock - worker.idle_since >= STANDBY_SECONDS
	local place = choose_place(worker, here, may_go_far)
	local path = place and pathfinding.between(here, place)
	local longest = may_go_far and LONGEST_PATH or LONGEST_LOCAL_PATH
	if path and path[2] and #path <= longest and is_idle(worker) and grid.key_of(worker.record.pos) == here.key then
		worker.stroll, worker.path_index = { path = path }, 1
		worker.next_stroll = board.clock + REST_SECONDS * (1 + math.random())
	end
end

---Finds the idler who has waited longest somewhere to be. Runs in the scheduler's coroutine.
---@param board JobBoard
function idling.run(board)
	if not idling.ENABLED or board.clock < (board.next_idling or 0) then
		return
	end
	board.next_idling = board.clock + INTERVAL
	local due
	for _, worker in ipairs(board.workers) do
		if worker.next_stroll <= (due and due.next_stroll or board.clock) and is_idle(worker) then
			due = worker
		end
	end
	-- With nobody there to see it, a stroll would only cost time.
	if due and fortress.members.any_online(board.fort) then
		fortress.budget.enter("dispatching")
		send_strolling(due)
	end
end
