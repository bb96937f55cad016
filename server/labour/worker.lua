---What a worker is doing. Only its record is saved; after a restart it is given a job afresh.
---@class Worker
---@field board Board
---@field record WorkerRecord
---@field puppet Puppet
---@field job Job?
---@field path Pos[]?
---@field step integer Its place on `path`.
---@field move {to: Pos, duration: number, elapsed: number, falling: boolean?}?
---@field fallen integer Cells fallen without landing.
---@field firm boolean? Whether it stood on the ground when last checked.
---@field yaw number
---@field restless boolean? It should look around for work.
---@field next_look number
---@field rest_until number In server time, for things that the labour clock does not speed up.
---@field clock number The labour time that it has lived up to.
local Worker = {}
Worker.__index = Worker
labour.Worker = Worker

---@class Job
---@field cell Cell
---@field stand number
---@field node Node? What is being dug.
---@field left number? Seconds of digging to go.
---@field waited number? Since when it has had to wait, for another worker or for falling ground.
---@field over number? When the last swing was taken. The job is kept while anything falls in.

local budget, grid, sight, terrain = fortress.budget, fortress.grid, fortress.sight, fortress.terrain
local dig, footing, jobs, walk = labour.dig, labour.footing, labour.jobs, labour.walk

local WALK_SPEED, GRAVITY = 3.5, 9.81
local ACTION_LIMIT = 16
local ASIDE_PLACES = 600
-- These are seconds of server time.
local LOOK_INTERVAL, WAIT_LIMIT, RETRY_TIME = 1, 4, 10

---@param board Board
---@param record WorkerRecord
---@param clock number
---@return Worker
function Worker.new(board, record, clock)
	local worker = { board = board, record = record, puppet = labour.Puppet.new(record), clock = clock }
	worker.step, worker.fallen, worker.yaw, worker.next_look, worker.rest_until = 1, 0, 0, 0, 0
	return setmetatable(worker, Worker)
end

---@return boolean
function Worker:is_idle()
	return self.firm == true and not self.job and not self.move
end

---@param pos Pos
function Worker:face(pos)
	local from = self.record.pos
	if pos.x ~= from.x or pos.z ~= from.z then
		self.yaw = core.dir_to_yaw(vector.subtract(pos, from))
	end
end

---@param to Pos
function Worker:walk_to(to)
	self:face(to)
	self.move = { to = to, duration = vector.distance(self.record.pos, to) / WALK_SPEED, elapsed = 0 }
end

---Another worker who is in a cell or stepping into it.
---@param key number
---@return Worker?
function Worker:other_at(key)
	for _, other in ipairs(self.board.workers) do
		local is_there = grid.key_of(other.record.pos) == key or (other.move and grid.key_of(other.move.to) == key)
		if is_there and other ~= self then
			return other
		end
	end
end

---Moves an idle worker off ground that is to be dug, and out of a cell that someone else needs.
function Worker:step_aside()
	local board = self.board
	local place = walk.search(board.fort.knowledge, { self.record.pos }, ASIDE_PLACES, function(step, key)
		local other, floor = self:other_at(key), board:pending(grid.key(step.x, step.y - 1, step.z))
		return not board.stands[key] and not (floor and not floor.reason) and not (other and not other.path)
	end)
	if place and place.from then
		self.path, self.step = walk.route(place), 1
	end
end

function Worker:follow_path()
	local path, knowledge, pos = self.path or {}, self.board.fort.knowledge, self.record.pos
	local to, beyond = path[self.step + 1], path[self.step + 2]
	if not to then
		self.path = nil
		return
	end
	-- Cut the corner where two level steps turn.
	local turns = beyond and beyond.x ~= pos.x and beyond.z ~= pos.z and beyond.y == pos.y
	if turns and walk.can_step(knowledge, pos, beyond) then
		self.step = self.step + 2
		self:walk_to(beyond)
	elseif walk.can_step(knowledge, pos, to) then
		self.step = self.step + 1
		self:walk_to(to)
	else
		self.board:release(self)
	end
end

---@param cell Cell
---@param reason string
---@param final boolean?
function Worker:refuse(cell, reason, final)
	local node = self.board.fort.knowledge:node(cell.pos.x, cell.pos.y, cell.pos.z)
	cell.refusal = { reason = reason, node = node, expires = final and math.huge or budget.now() + RETRY_TIME }
end

---Takes the last swing at a job.
---@param job Job
function Worker:break_through(job)
	local board, cell, pos = self.board, job.cell, job.cell.pos
	local in_the_way = not job.node.passable and self:other_at(grid.key(pos.x, pos.y + 1, pos.z))
	if in_the_way then
		in_the_way.restless, job.waited = true, job.waited or budget.now()
		if budget.now() - job.waited < WAIT_LIMIT then
			return
		end
		self:refuse(cell, "A worker is standing on it")
	end
	local under_players = dig.under_players()
	jobs.update(board, cell, under_players)
	if not cell.reason then
		local problem, final = dig.probe(board.fort, pos, under_players)
		if not problem then
			problem, final = dig.perform(cell.plan.by, self.record, pos)
			fortress.save(board.fort)
			sight.glance(self.record)
		end
		if problem then
			self:refuse(cell, problem, final)
		end
	end
	for _, sharing in ipairs(board.cells[cell.key] or {}) do
		jobs.update(board, sharing, under_players)
	end
	job.over = budget.now()
end

---@param job Job
---@param time number
---@return number? unused Nil if the worker must wait for a later step.
function Worker:work(job, time)
	local cell, pos = job.cell, job.cell.pos
	if job.over then
		if dig.is_settling(pos) and budget.now() - job.over < WAIT_LIMIT then
			job.waited = job.over
			return nil
		elseif job.waited then
			-- Whatever fell in is to be dug again.
			terrain.touch(pos)
			sight.glance(self.record)
		end
		local under_players = dig.under_players()
		for dy = -2, 0 do
			for _, below in ipairs(self.board.cells[grid.key(pos.x, pos.y + dy, pos.z)] or {}) do
				jobs.update(self.board, below, under_players)
			end
		end
		self.board:release(self)
		return time
	elseif not fortress.loader.hold(pos, 2) then
		return nil
	end
	local node = terrain.node(pos.x, pos.y, pos.z)
	if node.unknown then
		return nil
	elseif node ~= job.node then
		sight.discover(self.board.fort, pos.x, pos.y, pos.z)
		jobs.update(self.board, cell, dig.under_players())
		local method = not cell.done and not cell.reason and dig.method(node.name)
		if not method then
			self.board:release(self)
			return time
		end
		job.node, job.left = node, method.time
		self:face(pos)
	end
	local used = math.min(time, job.left)
	job.left = job.left - used
	if job.left <= 0 then
		self:break_through(job)
	end
	return job.over and time - used or nil
end

---@param time number
---@return number? unused
function Worker:keep_moving(time)
	local move = assert(self.move)
	move.elapsed = move.elapsed + time
	if move.elapsed < move.duration then
		return nil
	end
	self.record.pos, self.move = move.to, nil
	fortress.save(self.board.fort)
	sight.watch(self.board.fort, self.record, vector.offset(move.to, 0, 1, 0))
	return move.elapsed - move.duration
end

---@param state string
---@param to Pos?
function Worker:lose_footing(state, to)
	self.board:release(self)
	if not to then
		self.rest_until = budget.now() + LOOK_INTERVAL
	elseif state == "falling" then
		local duration = math.sqrt(2 / GRAVITY) * (math.sqrt(self.fallen + 1) - math.sqrt(self.fallen))
		self.move, self.fallen = { to = to, duration = duration, elapsed = 0, falling = true }, self.fallen + 1
	else
		self:walk_to(to)
	end
end

---Does one thing.
---@param time number Labour seconds available.
---@return number? unused Nil when there is no more to do in this step.
function Worker:act(time)
	if self.move then
		return self:keep_moving(time)
	elseif budget.now() < self.rest_until then
		return nil
	end
	local state, to = footing.check(self.record.pos)
	self.firm = state == "firm"
	if not self.firm then
		self:lose_footing(state, to)
		return time
	end
	self.fallen = 0
	if self.job and not self.job.over and self.job.cell.done then
		self.board:release(self)
	elseif self.path then
		self:follow_path()
	elseif self.job then
		return self:work(self.job, time)
	elseif self.restless or budget.now() >= self.next_look then
		if not jobs.take_nearby(self.board, self) then
			self:step_aside()
		end
		self.restless, self.next_look = false, budget.now() + LOOK_INTERVAL
	else
		return nil
	end
	return time
end

---Where the worker's soles are.
---@return Pos
function Worker:soles()
	local from, move = self.record.pos, self.move
	if not move then
		return vector.new(from.x, footing.height(from), from.z)
	end
	local along, to = move.elapsed / move.duration, move.to
	-- Rise before the edge of a step and drop after it, so as not to pass through its corner.
	local lift = along
	if from.x ~= to.x or from.z ~= to.z then
		lift = to.y > from.y and math.min(1, along * 2) or math.max(0, along * 2 - 1)
	end
	local start = footing.height(from)
	local y = start + (footing.height(to) - start) * lift
	return vector.new(from.x + (to.x - from.x) * along, y, from.z + (to.z - from.z) * along)
end

---Lives until the labour clock reads `clock`.
---@param clock number
function Worker:advance(clock)
	---@type number?
	local time = clock - self.clock
	self.clock = clock
	fortress.loader.hold(self.record.pos, 0)
	sight.watch(self.board.fort, self.record, vector.offset(self.record.pos, 0, 1, 0))
	for _ = 1, ACTION_LIMIT do
		time = time and self:act(time)
		if not time then
			break
		end
	end
	local walking = self.move and not self.move.falling
	local mining = self.job and self.job.node and not self.job.over
	self.puppet:show(self:soles(), self.yaw, walking and "walk" or mining and "mine" or "stand")
end

---Stops the worker while its fortress is dormant.
function Worker:dismiss()
	self.board:release(self)
	self.puppet:remove()
	sight.forget(self.record)
end
