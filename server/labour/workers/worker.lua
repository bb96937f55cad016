---A worker: walking, falling and spending time. Only its record is saved, so after a restart it is given a task
---afresh.
---@class Worker
---@field fort Fortress
---@field board JobBoard
---@field record WorkerRecord
---@field body Body
---@field task Task?
---@field stroll Stroll? Where it is going for want of a task.
---@field next_stroll number
---@field path_index integer Its place on the path of its task or its stroll.
---@field lease Lease?
---@field last_section Section? The section that it last worked or fetched for.
---@field has_fetched boolean? Its last task was to fetch something for that section.
---@field detours table<Section, number> Those that its searches for a job have found since its last task.
---@field move Move?
---@field height number The height of its soles where it last stood.
---@field fallen integer The cells that it has fallen without landing.
---@field submerged number The seconds that its head has been under.
---@field grounded boolean It stood on firm ground when it last checked.
---@field yaw number
---@field clock number The labour time that it has lived up to.
---@field spare_time number What was left of the last step when its work was finished. It goes to the next task.
---@field last_check number When it last felt its surroundings.
---@field next_check number
---@field held_until number The map around it stays loaded until this server time.
---@field idle_since number
---@field last_job_time number When it last finished a job.
---@field wants_task boolean It should be found something to do at once.
---@field searched_stamp integer|false The board's `stamp` when nothing could be found for it.
---@field next_dispatch number
---@field next_return number When it may next break off its work to bring back what others wait for.
---@field has_no_room boolean? No chest could take its load.
---@field need string? What it lacked for the work that it last looked at.
---@field post string? What it is doing, when a duty has it stay where it is.
---@field post_sign Sign?
---@field last_sign Sign? That of its last task.
---@field drags table<string, number> Its pace is multiplied by each.
---@field pace number
---@field spared boolean It was left in harm's way while no member was online, and has not got clear yet.
---@field swing_until number It is shown striking a blow until this server time.
---@field gone boolean?
local Worker = {}
Worker.__index = Worker
labour.Worker = Worker

---@alias Move {to: Pos, height: number, duration: number, elapsed: number, falling: boolean?}

local budget, grid, sight = fortress.budget, fortress.grid, fortress.sight
local doors, footing, health, walk = labour.doors, labour.footing, labour.health, labour.walk

local CLIMB_SPEED, GRAVITY = 2, 9.81
-- A worker does no more than this many things in one server step.
local ACTION_LIMIT = 8
local CHECK_INTERVAL = 0.5
-- The map is kept loaded as far as a worker walks in this many server seconds.
local HOLD_MARGIN, HOLD_INTERVAL = 4, 1
-- A stroll is at this share of the walking speed.
local STROLL_PACE = 0.6
-- A stroller stops to be offered work no more often than this, in labour seconds.
local STROLL_STOP_INTERVAL = 2

---@param board JobBoard
---@param record WorkerRecord
---@return Worker
function Worker.new(board, record)
	fortress.recovery.begin(record)
	local worker = setmetatable({
		fort = board.fort,
		board = board,
		record = record,
		path_index = 1,
		detours = {},
		height = record.pos.y - 0.5,
		fallen = 0,
		submerged = 0,
		grounded = false,
		yaw = 0,
		clock = board.clock,
		spare_time = 0,
		last_check = board.clock,
		next_check = 0,
		held_until = 0,
		idle_since = board.clock,
		last_job_time = -math.huge,
		wants_task = true,
		searched_stamp = false,
		next_dispatch = 0,
		next_return = 0,
		next_stroll = 0,
		drags = {},
		pace = 1,
		spared = true,
		swing_until = 0,
	}, Worker)
	worker.body = labour.Body.new(worker)
	return worker
end

---Slows the worker's walking and work.
---@param cause string
---@param factor number It is 1 for not at all.
function Worker:set_drag(cause, factor)
	if (self.drags[cause] or 1) ~= factor then
		self.drags[cause] = factor
		self.pace = 1
		for _, drag in pairs(self.drags) do
			self.pace = self.pace * drag
		end
	end
end

---The region of the graph that it stands in.
---@return integer|false|nil
function Worker:region()
	local node = self.board.graph and self.board.graph:at(self.record.pos)
	return node and node.region
end

---The real node in a cell at hand, which the fortress then knows.
---@return Node
function Worker:sense(x, y, z)
	return sight.discover(self.fort, x, y, z)
end

---The same, but for the cells that it is to keep out of. This makes it a `Terrain` for its next step.
---@return Node
function Worker:node(x, y, z)
	local override = self.board.graph.map.overrides[grid.key(x, y, z)]
	if override and not (override == labour.NavMap.FORBIDDEN and self.task and self.task.trespasses) then
		return override
	end
	return sight.discover(self.fort, x, y, z)
end

---@param pos Pos
function Worker:face(pos)
	local from = self.record.pos
	if pos.x ~= from.x or pos.z ~= from.z then
		self.yaw = math.atan2(from.x - pos.x, pos.z - from.z)
	end
end

---@param cell Pos
function Worker:walk_to(cell)
	local from, to = self.record.pos, vector.new(cell.x, cell.y, cell.z)
	local speed = labour.WALK_SPEED * (self.stroll and STROLL_PACE or 1)
	if from.x == to.x and from.z == to.z then
		local ladder = self:sense(to.x, math.min(from.y, to.y), to.z)
		if ladder.climb then
			self:face(vector.add(from, core.wallmounted_to_dir(ladder.param2) or 0))
		end
		speed = CLIMB_SPEED
	else
		self:face(to)
	end
	local height = footing.height(self.fort.knowledge, to)
	self.move = { to = to, height = height, duration = vector.distance(from, to) / speed, elapsed = 0 }
end

---Whether two level steps that turn can be taken as one.
---@param via NavNode
---@param beyond NavNode?
---@return boolean?
function Worker:can_cut_corner(via, beyond)
	local from, graph = self.record.pos, assert(self.board.graph)
	if not beyond or beyond.x == from.x or beyond.z == from.z or beyond.y ~= from.y or via.y ~= from.y then
		return false
	end
	local map, y = graph.map, from.y
	local has_door = map:node(from.x, y, from.z).door
		or map:node(from.x, y, beyond.z).door
		or map:node(beyond.x, y, from.z).door
		or map:node(beyond.x, y, beyond.z).door
	return not has_door
		and graph:get(from.x + beyond.x - via.x, y, from.z + beyond.z - via.z) ~= nil
		and walk.can_step(self, from, beyond)
end

---@param path NavNode[]
function Worker:follow(path)
	local to, beyond = path[self.path_index + 1], path[self.path_index + 2]
	if self:can_cut_corner(to, beyond) then
		self.path_index = self.path_index + 2
		self:walk_to(beyond)
	elseif walk.can_step(self, self.record.pos, to) and doors.open_for(self, to) then
		self.path_index = self.path_index + 1
		self:walk_to(to)
	elseif self.stroll then
		self:end_stroll()
	elseif fortress.loader.hold(to, 2) then
		self.board:release(self)
	else
		self.grounded = false
	end
end

---Where it stands, or will when it has walked there.
---@return Pos|NavNode
function Worker:destination()
	local path = self.stroll and self.stroll.path
	return self.task and self.task.stand or path and path[#path] or self.record.pos
end

---It then looks for a task, which takes it on if it has been left somewhere awkward.
function Worker:end_stroll()
	self.stroll, self.wants_task = nil, true
end

---@param stroll Stroll
---@return boolean is_walking Otherwise it has arrived, or waits for the scheduler, which may have work for it.
function Worker:stroll_on(stroll)
	local may_have_work = self.searched_stamp ~= self.board.stamp
		and self.clock >= self.next_dispatch + STROLL_STOP_INTERVAL
	if self.wants_task or not stroll.path[self.path_index + 1] then
		self:end_stroll()
	elseif not stroll.is_held and not may_have_work then
		self:follow(stroll.path)
	end
	return self.move ~= nil
end

---@param move Move
---@param time number
---@return number? unused
function Worker:keep_moving(move, time)
	move.elapsed = move.elapsed + time
	if move.elapsed < move.duration then
		return nil
	end
	local left = self.record.pos
	self.record.pos = move.to
	self.height = move.height
	self.move = nil
	-- A step along a path was checked as it began, but a fall or a swim was not.
	if not self.grounded then
		self.next_check = 0
	end
	fortress.roster.save(self.fort, self.record)
	self:look()
	doors.close_behind(self, left)
	labour.emit("step", self)
	return move.elapsed - move.duration
end

function Worker:look()
	local pos = self.record.pos
	sight.watch(self.fort, self.record, vector.new(pos.x, pos.y + 1, pos.z))
end

---@param to Pos The cell below.
function Worker:fall_to(to)
	local duration = math.sqrt(2 / GRAVITY) * (math.sqrt(self.fallen + 1) - math.sqrt(self.fallen))
	self.move = { to = to, height = to.y - 0.5, duration = duration, elapsed = 0, falling = true }
	self.fallen = self.fallen + 1
end

---Keeps the map around it loaded, and its body where it is.
function Worker:hold_place()
	if budget.now() >= self.held_until and fortress.loader.hold(self.record.pos, HOLD_MARGIN) then
		self.held_until = budget.now() + HOLD_INTERVAL
	end
	self.body:steady()
end

---This takes the place of `advance` in a pause.
function Worker:hold_still()
	self:hold_place()
	self:show()
end

---Feels the ground, and starts to fall, swim or climb out if it has to.
function Worker:check_footing()
	local pos = self.record.pos
	self:hold_place()
	local state, to = footing.check(self)
	local seconds = self.clock - self.last_check
	self.grounded = state == "firm"
	self.last_check = self.clock
	self.next_check = self.clock + CHECK_INTERVAL
	self:look()
	if to and state == "falling" then
		self:fall_to(to)
	elseif to then
		self:walk_to(to)
		self.fallen = 0
	elseif self.grounded then
		self.height = footing.height(self.fort.knowledge, pos)
		health.land(self, self.fallen)
		self.fallen = 0
	end
	if to then
		self.board:interrupt(self)
	end
	health.endure(self, math.min(seconds, 2 * CHECK_INTERVAL))
	if not self.gone then
		labour.emit("live", self, seconds)
	end
end

---Does one thing.
---@param time number The labour seconds that it has.
---@return number? unused It is nil when there is no more to do in this step.
function Worker:act(time)
	local task = self.task
	if self.move then
		return self:keep_moving(self.move, time)
	elseif self.clock >= self.next_check then
		self:check_footing()
		return time
	elseif self.stroll and self.grounded then
		return self:stroll_on(self.stroll) and time or nil
	elseif not task or not self.grounded then
		return nil
	elseif task.joins_crew and task.section.crew > task.section.tally.ready then
		self.board:release(self)
		return nil
	elseif task.path[self.path_index + 1] then
		self:follow(task.path)
		return time
	end
	labour.tasks.carry_on(self, task, time)
end

---@param move Move
function Worker:show_moving(move)
	local from, to, along = self.record.pos, move.to, move.elapsed / move.duration
	-- It rises before the edge of a step and drops after it, so as not to pass through its corner.
	local lift = along
	if from.x ~= to.x or from.z ~= to.z then
		lift = move.height > self.height and math.min(1, along * 4) or math.max(0, along * 4 - 3)
	end
	local x, z = from.x + (to.x - from.x) * along, from.z + (to.z - from.z) * along
	local y = self.height + (move.height - self.height) * lift
	self.body:show(x, y, z, self.yaw, move.falling and "stand" or "walk")
end

function Worker:show()
	local pos, task = self.record.pos, self.task
	local bed = task and task.left and task.duty and task.duty.lie
	local is_working = task and task.left and self.clock >= (task.next_try or 0)
	if self.move then
		self:show_moving(self.move)
	elseif bed then
		self.body:show(bed.pos.x, bed.pos.y, bed.pos.z, bed.yaw, "lay")
	elseif self.swing_until > budget.now() or is_working then
		self.body:show(pos.x, self.height, pos.z, self.yaw, "mine")
	else
		self.body:show(pos.x, self.height, pos.z, self.yaw, "stand")
	end
end

---Whether only the scheduler keeps it from finishing its task, or from having the next.
---@return boolean
function Worker:is_waiting()
	local task = self.task
	if task then
		return task.ready ~= nil and not task.next_try
	end
	return self.wants_task and self.grounded and not self.move
end

---Lets time pass for a worker who only stands, or goes on with what it has begun. Most workers do, in most steps.
---@param time number
---@return boolean is_done Otherwise something is about to happen to it.
function Worker:pass_time(time)
	local task = self.task
	if self.move or self.stroll or self.clock >= self.next_check or self.swing_until > budget.now() then
		return false
	elseif not task then
		return self.body.object ~= nil and self.body.animation == "stand"
	elseif not task.left or task.left <= time or not self.grounded then
		return false
	end
	task.left = task.left - time
	return true
end

---Lives until the labour clock reads `clock`.
---@param clock number
function Worker:advance(clock)
	local board, seconds = self.board, clock - self.clock
	self.clock = clock
	board.stats:add("lived", seconds)
	if self:is_waiting() then
		board.stats:add("waited", seconds)
	end
	local time = seconds * self.pace + self.spare_time
	self.spare_time = 0
	if self:pass_time(time) then
		return
	end
	for _ = 1, ACTION_LIMIT do
		local unused = self:act(time)
		if self.gone then
			return
		elseif not unused then
			break
		end
		time = unused
	end
	self:show()
end

---Stops the worker for good, because it has died or its fortress has gone dormant.
function Worker:dismiss()
	self.board:interrupt(self)
	self.gone = true
	self.body:remove()
	sight.forget(self.record)
end
