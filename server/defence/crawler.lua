---The crawler: a hostile creature for games that have none. It makes for the workers' home, and bites whom it
---meets. It leaves players alone.

local budget, grid = fortress.budget, fortress.grid

local NAME = "defence:crawler"
-- It notices workers within this distance.
local NOTICE = 8
local HEALTH, BITE, SPEED = 10, 2, 2.5
-- In server seconds.
local THINK_INTERVAL, BITE_INTERVAL, LIFETIME = 0.25, 1.5, 180
-- What is saved with the map: a format version, its fortress, and the seconds that it has left.
local SAVED, SAVED_PATTERN = "1 %d %d", "^1 (%d+) (%d+)$"

---@type table<table, Board> The living ones, as entities.
local crawlers = {}

local boxes = { { -3, -3, -7, 3, 1, 1 }, { -2, -3, 1, 2, 0, 5 }, { -2, -3, 5, -1, -2, 7 }, { 1, -3, 5, 2, -2, 7 } }
for z = -5, 3, 3.5 do
	table.insert_all(boxes, { { -7, -1, z, 7, 0, z + 1 }, { -8, -5, z, -7, 0, z + 1 }, { 7, -5, z, 8, 0, z + 1 } })
end
for _, box in ipairs(boxes) do
	for i = 1, 6 do
		box[i] = box[i] / 16
	end
end

-- Only its shape, for the entity to show.
core.register_node(NAME, {
	description = "Crawler",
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
	description = "Crawler",
	get_staticdata = function(self)
		return crawlers[self] and SAVED:format(crawlers[self].fort.id, self.expires - budget.now()) or ""
	end,
	on_activate = function(self, saved)
		local id, seconds = saved:match(SAVED_PATTERN)
		for _, fort in ipairs(fortress.all) do
			crawlers[self] = fort.id == tonumber(id) and labour.board(fort) or crawlers[self]
		end
		if not crawlers[self] then
			return self.object:remove()
		end
		self.object:set_armor_groups({ fleshy = 100 })
		self.object:set_acceleration(vector.new(0, -9.81, 0))
		self.expires, self.next_bite = budget.now() + seconds, 0
	end,
	on_death = function(self, killer)
		self.health = 0
		-- A worker's blow leaves the carcass, as it does of any creature.
		if crawlers[self] and killer and killer:is_player() then
			miasma.leave(crawlers[self].fort, grid.feet(self.object:get_pos()), "miasma:carcass")
		end
	end,
})

---@param board Board
---@param pos Pos
---@return Worker? worker
---@return number distance
function defence.nearest_worker(board, pos)
	local best, least = nil, math.huge
	for _, worker in ipairs(board.workers) do
		local distance = vector.distance(worker.record.pos, pos)
		if distance < least then
			best, least = worker, distance
		end
	end
	return best, least
end

---@param board Board
---@return integer
function defence.count_crawlers(board)
	local count = 0
	for _, other in pairs(crawlers) do
		count = count + (other == board and 1 or 0)
	end
	return count
end

---@param board Board
---@param pos Pos The cell for its feet.
---@return table? object
function defence.spawn_crawler(board, pos)
	fortress.loader.hold(pos, 2)
	core.load_area(pos)
	return core.add_entity(vector.offset(pos, 0, -0.15, 0), NAME, SAVED:format(board.fort.id, LIFETIME))
end

---The next cell on the way to the workers' home.
---@param board Board
---@param feet Pos
---@return Pos?
local function homeward(board, feet)
	local here = board.field:at(feet)
	local nearer = here and labour.route.nearer_root(here)
	return nearer ~= here and nearer or nil
end

---@param entity table
---@param board Board
local function think(entity, board)
	local object = entity.object
	local pos = object:get_pos()
	local feet, heading = defence.cell_of(object), vector.zero()
	local prey, distance = defence.nearest_worker(board, feet)
	local goal = distance > NOTICE and homeward(board, feet) or prey and prey.record.pos
	fortress.loader.hold(feet, 2)
	if goal then
		heading = vector.direction(pos, vector.new(goal.x, pos.y, goal.z))
		object:set_yaw(core.dir_to_yaw(heading))
	end
	-- In a doorway it may be behind the leaf.
	local is_in_open = fortress.terrain.exact(feet.x, feet.y, feet.z).clear
	local is_close = prey and is_in_open and distance < 2 and defence.is_in_reach(feet, prey.record.pos)
	object:set_velocity(vector.offset(heading * (is_close and 0 or SPEED), 0, object:get_velocity().y, 0))
	if prey and is_close and budget.now() >= entity.next_bite then
		entity.next_bite = budget.now() + BITE_INTERVAL
		labour.health.hurt(prey, BITE, "in a crawler's jaws")
	end
end

budget.every(THINK_INTERVAL, function()
	for entity, board in pairs(crawlers) do
		if not entity.object:is_valid() or budget.now() >= entity.expires then
			crawlers[entity] = nil
			entity.object:remove()
		elseif board.field then
			think(entity, board)
		else
			entity.object:set_velocity(vector.zero())
		end
	end
end)
