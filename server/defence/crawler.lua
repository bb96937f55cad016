---The crawler: a hostile creature for games that have none. It makes for the workers' home, and bites whom it
---meets. It leaves players alone.

local S = fortress.S
local budget, clock, grid = fortress.budget, fortress.clock, fortress.grid

local NAME = "defence:crawler"
-- A crawler goes for workers within the first distance, and bites those within the second.
local NOTICE_DISTANCE, BITE_DISTANCE = 8, 2
local HEALTH = 10
local BITE_DAMAGE = 2
local SPEED = 2.5
-- These are in seconds of the fortresses' clock.
local THINK_INTERVAL, BITE_INTERVAL, LIFETIME = 0.25, 1.5, 180
-- A crawler is saved with the map as a format version, its fortress's id, and the seconds that it has left.
local SAVED_FORMAT, SAVED_PATTERN = "1 %d %d", "^1 (%d+) (%d+)$"

---@type table<table, Fortress> Each living crawler's entity, and the fortress that it attacks.
local crawlers = {}

---@param id number?
---@return Fortress?
local function find_fortress(id)
	for _, fort in ipairs(fortress.all) do
		if fort.id == id then
			return fort
		end
	end
end

local boxes = { { -3, -3, -7, 3, 1, 1 }, { -2, -3, 1, 2, 0, 5 }, { -2, -3, 5, -1, -2, 7 }, { 1, -3, 5, 2, -2, 7 } }
for z = -5, 3, 3.5 do
	table.insert_all(boxes, { { -7, -1, z, 7, 0, z + 1 }, { -8, -5, z, -7, 0, z + 1 }, { 7, -5, z, 8, 0, z + 1 } })
end
for _, box in ipairs(boxes) do
	for i = 1, 6 do
		box[i] = box[i] / 16
	end
end

-- This node is never placed. It gives the entity its shape.
core.register_node(NAME, {
	description = S("Crawler"),
	drawtype = "nodebox",
	node_box = { type = "fixed", fixed = boxes },
	tiles = {
		"[fill:16x16:#2c1b33^[fill:4x6:6,8:#c8372d^[fill:1x1:6,4:#ffe14a^[fill:1x1:9,4:#ffe14a",
		"[fill:16x16:#1d1222",
		"[fill:16x16:#3a2444",
	},
	paramtype = "light",
	groups = { not_in_creative_inventory = 1 },
})

core.register_entity(NAME, {
	initial_properties = {
		visual = "item",
		wield_item = NAME,
		visual_size = { x = 2 / 3, y = 2 / 3, z = 2 / 3 },
		collisionbox = { -0.3, -0.31, -0.3, 0.3, 0.3, 0.3 },
		physical = true,
		collide_with_objects = false,
		stepheight = 1.1,
		hp_max = HEALTH,
		glow = 4,
	},
	type = "monster",
	description = S("Crawler"),
	get_staticdata = function(self)
		if not crawlers[self] then
			return ""
		end
		return SAVED_FORMAT:format(crawlers[self].id, self.expires - clock.now())
	end,
	on_activate = function(self, saved)
		local id, seconds = saved:match(SAVED_PATTERN)
		local fort = find_fortress(tonumber(id))
		if not fort then
			self.object:remove()
			return
		end
		crawlers[self] = fort
		self.object:set_armor_groups({ fleshy = 100 })
		self.object:set_acceleration(vector.new(0, -9.81, 0))
		self.expires = clock.now() + seconds
		self.next_bite = 0
	end,
	on_death = function(self, killer)
		self.health = 0
		-- After a worker's blow, `defence.strike` leaves the carcass, as it does for any creature.
		if crawlers[self] and killer and killer:is_player() then
			miasma.leave(crawlers[self], grid.feet(self.object:get_pos()), "miasma:carcass")
		end
	end,
})

---@param fort Fortress
---@param pos Pos
---@return Worker? worker
---@return number distance
function defence.nearest_worker(fort, pos)
	local nearest
	local least_squared = math.huge
	for _, worker in ipairs(labour.live_workers(fort)) do
		local feet = worker.record.pos
		local dx, dy, dz = feet.x - pos.x, feet.y - pos.y, feet.z - pos.z
		local squared = dx * dx + dy * dy + dz * dz
		if squared < least_squared then
			nearest = worker
			least_squared = squared
		end
	end
	return nearest, math.sqrt(least_squared)
end

---@param fort Fortress
---@return integer
function defence.count_crawlers(fort)
	local count = 0
	for _, attacked in pairs(crawlers) do
		if attacked == fort then
			count = count + 1
		end
	end
	return count
end

---@param fort Fortress
---@param pos Pos The cell for its feet.
---@return table? object
function defence.spawn_crawler(fort, pos)
	fortress.loader.hold(pos, 2)
	core.load_area(pos)
	return core.add_entity(vector.offset(pos, 0, -0.15, 0), NAME, SAVED_FORMAT:format(fort.id, LIFETIME))
end

---@param feet Pos
---@param worker Worker
---@return boolean
local function can_bite(feet, worker)
	-- In a doorway the crawler may be behind the door's leaf.
	return fortress.terrain.exact(feet.x, feet.y, feet.z).clear == true and defence.is_in_reach(feet, worker.record.pos)
end

---Turns a crawler towards a cell, and sets its speed over the ground.
---@param object table
---@param goal Pos?
---@param speed number
local function steer(object, goal, speed)
	local heading = vector.zero()
	if goal then
		local pos = object:get_pos()
		heading = vector.direction(pos, vector.new(goal.x, pos.y, goal.z))
		object:set_yaw(core.dir_to_yaw(heading))
	end
	object:set_velocity(vector.new(heading.x * speed, object:get_velocity().y, heading.z * speed))
end

---@param entity table
---@param fort Fortress
local function think(entity, fort)
	local feet = defence.cell_of(entity.object)
	fortress.loader.hold(feet, 2)
	local worker, distance = defence.nearest_worker(fort, feet)
	local goal = worker and worker.record.pos
	if distance > NOTICE_DISTANCE then
		goal = labour.step_towards_home(fort, feet) or goal
	end
	if worker and distance < BITE_DISTANCE and can_bite(feet, worker) then
		steer(entity.object, goal, 0)
		if clock.now() >= entity.next_bite then
			entity.next_bite = clock.now() + BITE_INTERVAL
			worker:hurt(BITE_DAMAGE, S("in a crawler's jaws"))
		end
	else
		steer(entity.object, goal, SPEED * clock.speed())
	end
end

local next_think = 0

clock.register_on_change(function()
	next_think = 0
end)

budget.every(0, function()
	if clock.now() < next_think then
		return
	end
	-- In a pause it is held at every step, against gravity and blows.
	next_think = clock.is_paused() and 0 or clock.now() + THINK_INTERVAL
	for entity, fort in pairs(crawlers) do
		if not entity.object:is_valid() or clock.now() >= entity.expires then
			crawlers[entity] = nil
			entity.object:remove()
		elseif labour.is_awake(fort) and not clock.is_paused() then
			think(entity, fort)
		else
			entity.object:set_velocity(vector.zero())
		end
	end
end)
