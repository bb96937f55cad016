---A worker's body: walking, falling and spending time. Only its record is saved, so after a restart it is given
---an errand afresh.
---@class Worker
---@field fort Fortress
---@field board Board
---@field record WorkerRecord
---@field puppet Puppet
---@field errand Errand?
---@field step integer Its place on the errand's path.
---@field move Move?
---@field height number Of its soles, where it last stood.
---@field fallen integer Cells fallen without landing.
---@field submerged number Seconds that its head has been under.
---@field firm boolean? Whether it stood on the ground when last checked.
---@field yaw number
---@field clock number The labour time that it has lived up to.
---@field checked number When it last felt its surroundings.
---@field next_check number
---@field held_until number
---@field idle_since number
---@field restless boolean? It should be found something to do at once.
---@field considered integer? The board's `stamp` when nothing could be found for it.
---@field next_dispatch number
---@field has_nowhere boolean? No chest could take its load.
---@field need string? What it lacked for the work that it last looked at.
---@field post string? What it is doing, when a duty has it stay where it is.
---@field drags table<string, number> Its pace is multiplied by each.
---@field pace number
---@field spared boolean It was left in harm's way while no member was online, and has not got clear yet.
---@field swing_until number? The server time until which it is shown striking a blow.
---@field gone boolean?
local Worker = {}
Worker.__index = Worker
labour.Worker = Worker

---@alias Move {to: Pos, height: number, duration: number, elapsed: number, falling: boolean?}
---@alias Couch {pos: Pos, yaw: number} The middle of a bed's top.

local grid, sight = fortress.grid, fortress.sight
local doors, footing, health, walk = labour.doors, labour.footing, labour.health, labour.walk

labour.WALK_SPEED = 3.5
local CLIMB_SPEED, GRAVITY = 2, 9.81
local ACTION_LIMIT = 8
local CHECK_INTERVAL = 0.5
-- The map is kept loaded as far as a worker walks in this many server seconds.
local HOLD_MARGIN, HOLD_INTERVAL = 4, 1

---@param board Board
---@param record WorkerRecord
---@return Worker
function Worker.new(board, record)
	fortress.recovery.begin(record)
	local clock = board.clock
	local worker = { board = board, record = record, step = 1, fallen = 0, submerged = 0, yaw = 0, restless = true }
	worker.clock, worker.checked, worker.next_check, worker.idle_since, worker.next_dispatch = clock, clock, 0, clock, 0
	worker.height, worker.held_until, worker.puppet = record.pos.y - 0.5, 0, labour.Puppet.new(worker)
	worker.fort, worker.drags, worker.pace, worker.spared = board.fort, {}, 1, true
	return setmetatable(worker, Worker)
end

---Slows the worker's walking and work.
---@param cause string
---@param factor number 1 for not at all.
function Worker:set_drag(cause, factor)
	if (self.drags[cause] or 1) ~= factor then
		self.drags[cause], self.pace = factor, 1
		for _, drag in pairs(self.drags) do
			self.pace = self.pace * drag
		end
	end
end

---The real node in a cell at hand, which the fortress then knows.
---@return Node
function Worker:sense(x, y, z)
	return sight.discover(self.fort, x, y, z)
end

---The same, as `Terrain` for its next step.
---@return Node
function Worker:node(x, y, z)
	local ground, key = self.board.field.ground, grid.key(x, y, z)
	local barrier = ground.barriers[key]
	local is_crossed = barrier == labour.barriers.FORBIDDEN and self.errand and self.errand.trespasses
	return ground.overlay[key] or not is_crossed and barrier or self:sense(x, y, z)
end

---@param pos Pos
function Worker:face(pos)
	local from = self.record.pos
	if pos.x ~= from.x or pos.z ~= from.z then
		self.yaw = math.atan2(from.x - pos.x, pos.z - from.z)
	end
end

---@param place Pos
function Worker:walk_to(place)
	local from, to = self.record.pos, vector.new(place.x, place.y, place.z)
	local speed = labour.WALK_SPEED
	if from.x == to.x and from.z == to.z then
		local ladder = self:sense(to.x, math.min(from.y, to.y), to.z)
		self:face(vector.add(from, ladder.climb and core.wallmounted_to_dir(ladder.param2) or 0))
		speed = CLIMB_SPEED
	else
		self:face(to)
	end
	local height = footing.height(self.fort.knowledge, to)
	self.move = { to = to, height = height, duration = vector.distance(from, to) / speed, elapsed = 0 }
end

---Whether two level steps that turn can be taken as one.
---@param via Place
---@param beyond Place?
---@return boolean?
function Worker:can_cut_corner(via, beyond)
	local from, ground = self.record.pos, self.board.field.ground
	if not beyond or beyond.x == from.x or beyond.z == from.z or beyond.y ~= from.y or via.y ~= from.y then
		return false
	end
	local other = self.board.field:get(from.x + beyond.x - via.x, from.y, from.z + beyond.z - via.z)
	for _, place in ipairs({ from, via, beyond, other }) do
		if ground:node(place.x, place.y, place.z).door then
			return false
		end
	end
	return other and walk.can_step(self, from, beyond)
end

---@param path Place[]
function Worker:follow(path)
	local to, beyond = path[self.step + 1], path[self.step + 2]
	if self:can_cut_corner(to, beyond) then
		self.step = self.step + 2
		self:walk_to(beyond)
	elseif walk.can_step(self, self.record.pos, to) and doors.open_for(self, to) then
		self.step = self.step + 1
		self:walk_to(to)
	elseif fortress.loader.hold(to, 2) then
		self.board:release(self)
	else
		self.firm = false
	end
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
	self.record.pos, self.height, self.move = move.to, move.height, nil
	-- A step along a path was checked as it began.
	self.next_check = self.firm and self.next_check or 0
	fortress.roster.save(self.fort, self.record)
	sight.watch(self.fort, self.record, vector.new(move.to.x, move.to.y + 1, move.to.z))
	doors.close_behind(self, left)
	labour.emit("step", self)
	return move.elapsed - move.duration
end

---Feels the ground, and starts to fall, swim or climb out if it has to.
function Worker:check_footing()
	local pos, fort = self.record.pos, self.fort
	if fortress.budget.now() >= self.held_until then
		self.held_until = fortress.loader.hold(pos, HOLD_MARGIN) and fortress.budget.now() + HOLD_INTERVAL or 0
	end
	self.puppet:steady()
	local state, to = footing.check(self)
	local seconds = self.clock - self.checked
	self.firm, self.checked, self.next_check = state == "firm", self.clock, self.clock + CHECK_INTERVAL
	sight.watch(fort, self.record, vector.new(pos.x, pos.y + 1, pos.z))
	if to and state == "falling" then
		local duration = math.sqrt(2 / GRAVITY) * (math.sqrt(self.fallen + 1) - math.sqrt(self.fallen))
		self.move = { to = to, height = to.y - 0.5, duration = duration, elapsed = 0, falling = true }
		self.fallen = self.fallen + 1
	elseif to then
		self:walk_to(to)
		self.fallen = 0
	elseif state == "firm" then
		self.height = footing.height(fort.knowledge, pos)
		health.land(self, self.fallen)
		self.fallen = 0
	end
	if to then
		self.board:release(self)
		self.restless = true
	end
	health.endure(self, math.min(seconds, 2 * CHECK_INTERVAL))
	if not self.gone then
		labour.emit("live", self, seconds)
	end
end

---Does one thing.
---@param time number Labour seconds available.
---@return number? unused Nil when there is no more to do in this step.
function Worker:act(time)
	local errand = self.errand
	if self.move then
		return self:keep_moving(self.move, time)
	elseif self.clock >= self.next_check then
		self:check_footing()
		return not self.gone and time or nil
	elseif not errand or not self.firm then
		return nil
	elseif errand.path[self.step + 1] then
		self:follow(errand.path)
		return time
	end
	return labour.errands.carry_on(self, errand, time)
end

function Worker:show()
	local from, move, errand = self.record.pos, self.move, self.errand
	if errand and errand.couch and errand.left and not move then
		local pos = errand.couch.pos
		return self.puppet:show(pos.x, pos.y, pos.z, errand.couch.yaw, "lay")
	elseif not move then
		self.swing_until = self.swing_until and self.swing_until > fortress.budget.now() and self.swing_until or nil
		local is_working = self.swing_until
			or errand and errand.left and (not errand.next_try or self.clock >= errand.next_try)
		return self.puppet:show(from.x, self.height, from.z, self.yaw, is_working and "mine" or "stand")
	end
	local along, to = move.elapsed / move.duration, move.to
	-- Rise before the edge of a step and drop after it, so as not to pass through its corner.
	local lift = along
	if from.x ~= to.x or from.z ~= to.z then
		lift = move.height > self.height and math.min(1, along * 4) or math.max(0, along * 4 - 3)
	end
	local x, z = from.x + (to.x - from.x) * along, from.z + (to.z - from.z) * along
	local y = self.height + (move.height - self.height) * lift
	self.puppet:show(x, y, z, self.yaw, move.falling and "stand" or "walk")
end

---Whether only the scheduler keeps it from its last stroke, or from its next errand.
---@return boolean
function Worker:is_waiting()
	local errand = self.errand
	if errand then
		return errand.ready ~= nil and not errand.next_try
	end
	return self.restless == true and self.firm == true and not self.move
end

---Lives until the labour clock reads `clock`.
---@param clock number
function Worker:advance(clock)
	---@type number?
	local time = (clock - self.clock) * self.pace
	self.board.stats:add("lived", clock - self.clock)
	if self:is_waiting() then
		self.board.stats:add("waited", clock - self.clock)
	end
	self.clock = clock
	local is_still = not (self.move or self.errand or self.swing_until) and self.puppet.animation == "stand"
	if is_still and clock < self.next_check then
		return
	end
	for _ = 1, ACTION_LIMIT do
		time = time and self:act(time)
		if not time then
			break
		end
	end
	if not self.gone then
		self:show()
	end
end

---Stops the worker for good, because it has died or its fortress has gone dormant.
function Worker:dismiss()
	self.board:release(self)
	self.gone = true
	self.puppet:remove()
	sight.forget(self.record)
end
