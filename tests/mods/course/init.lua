-- Lanes side by side along x, each running north from z = 0, on a floor whose top is y = -0.5.
-- Nothing is built until `course.build` is called.
course = { cheats = {} }

local function register(name, colour, def)
	def.tiles = { "[fill:1x1:" .. colour }
	def.groups = def.groups or {}
	def.groups.not_in_creative_inventory = 1
	core.register_node("course:" .. name, def)
end

local function liquid(resistance)
	return { walkable = false, drawtype = "airlike", liquid_move_physics = true, move_resistance = resistance }
end

register("floor", "#888", {})
register(
	"slab",
	"#aaa",
	{ drawtype = "nodebox", node_box = { type = "fixed", fixed = { -0.5, -0.5, -0.5, 0.5, 0, 0.5 } } }
)
register("ice", "#aef", { groups = { slippery = 3 } })
register("spring", "#f8c", { groups = { bouncy = 70, fall_damage_add_percent = -100 } })
register("ladder", "#a60", { walkable = false, drawtype = "airlike", climbable = true })
register("water", "#24f", liquid(1))
register("tar", "#222", liquid(7))

core.register_entity("course:crate", {
	initial_properties = { physical = true, static_save = false, collisionbox = { -1, 0, -1, 1, 2, 1 } },
})

course.lanes = { flat = 0, ice = 3, ladder = 6, water = 9, tar = 12, spring = 15, ledge = 18, stairs = 21 }

local LOW, HIGH = vector.new(-16, -16, -16), vector.new(31, 47, 79)

local function fill(x, y0, y1, z0, z1, name)
	for y = y0, y1 do
		for z = z0, z1 do
			core.swap_node(vector.new(x, y, z), { name = "course:" .. name })
		end
	end
end

local function lay_out()
	local lanes = course.lanes
	for x = -2, 23 do
		fill(x, -1, -1, -2, HIGH.z, "floor")
	end
	fill(lanes.ice, -1, -1, -1, 20, "ice")
	fill(lanes.ladder, 0, 20, 0, 0, "ladder")
	fill(lanes.water, 0, 20, -1, 20, "water")
	fill(lanes.tar, 0, 10, -1, 10, "tar")
	fill(lanes.spring, -1, -1, -1, 1, "spring")
	fill(lanes.ledge, 0, 2, 0, 1, "floor")
	-- Two half steps, a whole one, and a wall.
	fill(lanes.stairs, 0, 0, 1, 1, "slab")
	fill(lanes.stairs, 0, 0, 2, 5, "floor")
	fill(lanes.stairs, 1, 1, 3, 5, "floor")
	fill(lanes.stairs, 2, 3, 5, 5, "floor")
end

-- For a world with no land.
function course.build()
	core.emerge_area(LOW, HIGH, function(_, _, remaining)
		if remaining == 0 then
			core.after(0, function()
				lay_out()
				course.is_built = true
			end)
		end
	end)
end

-- The server would send only what the player looks at, and a body stops at what it has not been sent.
function course.send(player)
	core.load_area(LOW, HIGH)
	for x = LOW.x, HIGH.x, 16 do
		for y = LOW.y, HIGH.y, 16 do
			for z = LOW.z, HIGH.z, 16 do
				player:send_mapblock(vector.new(x, y, z) / 16)
			end
		end
	end
end

function course.start_of(lane, height)
	return vector.new(course.lanes[lane], (height or 0) - 0.5, 0)
end

function course.place(player, lane, height)
	player:set_look_horizontal(0)
	player:set_pos(course.start_of(lane, height))
end

core.register_on_cheat(function(_, cheat)
	table.insert(course.cheats, cheat.type)
end)

if core.settings:get_bool("course_trials") then
	dofile(core.get_modpath("course") .. "/trials.lua")
end
