mine = {}

-- The mine's floor is this far under home.
local DEPTH = 6

local function fill(home, x0, y0, z0, x1, y1, z1, name, param2)
	for x = x0, x1 do
		for y = y0, y1 do
			for z = z0, z1 do
				core.set_node(vector.offset(home, x, y - DEPTH, z), { name = name, param2 = param2 })
			end
		end
	end
end

-- Call it on levelled stone. Places are counted from under home, on the mine's level.
function mine.carve(fort)
	local home = fort.home
	local function set(x, y, z, name, param2)
		fill(home, x, y, z, x, y, z, name, param2)
	end
	-- A hall, a corridor through a door, and a bedroom.
	fill(home, -8, 0, -4, 2, 1, 3, "air")
	fill(home, 3, 0, 0, 5, 1, 0, "air")
	fill(home, 6, 0, -2, 10, 1, 2, "air")
	set(5, 0, 0, "doors:door_wood_a", 1)
	set(5, 1, 0, "doors:hidden", 1)
	set(9, 0, 0, "beds:bed_bottom")
	set(9, 0, 1, "beds:bed_top")
	set(10, 0, -2, "default:chest")
	set(8, 0, -2, "default:furnace", 2)
	set(7, 0, 2, "default:torch_wall", 4)
	fill(home, -8, -1, -4, -7, -1, -3, "default:dirt")
	-- Ore in a wall, at the height of a head, in the floor and in the ceiling.
	set(-9, 0, 1, "default:stone_with_iron")
	set(-9, 1, -1, "default:stone_with_gold")
	set(-5, -1, -2, "default:stone_with_coal")
	set(-5, 2, 1, "default:stone_with_copper")
	-- Steps up to the surface, steps down to a cellar, a ladder up and a hole.
	for step = 0, DEPTH - 1 do
		fill(home, -3 - step, step, 5, -3 - step, step + 2, 5, "air")
	end
	fill(home, -3, 0, 4, -3, 1, 4, "air")
	fill(home, -2, -4, -10, 4, -3, -9, "air")
	for step = 1, 4 do
		fill(home, -2, -step, -4 - step, -2, 2 - step, -4 - step, "air")
	end
	fill(home, 2, 0, 3, 2, DEPTH - 1, 3, "default:ladder_wood", 4)
	fill(home, 1, -5, -3, 1, -1, -3, "air")
end

-- Has the fortress see all of it, as if workers had been through. Sight learns of changed blocks a moment late, so this
-- returns whether it has caught up.
function mine.survey(fort)
	local eyes = { { -6, 1, 0 }, { -1, 1, 0 }, { 4, 1, 0 }, { 8, 1, 0 }, { 1, -1, -3 }, { 2, 3, 3 }, { 1, -3, -9 } }
	for step = 0, DEPTH - 1 do
		table.insert(eyes, { -3 - step, step + 1, 5 })
	end
	for step = 1, 4 do
		table.insert(eyes, { -2, 1 - step, -4 - step })
	end
	for _, eye in ipairs(eyes) do
		fortress.sight.survey(fort, vector.offset(fort.home, eye[1], eye[2] - DEPTH, eye[3]))
	end
	for _, eye in ipairs(eyes) do
		for y = eye[2] - 1, eye[2] do
			if
				not fort.knowledge:node(fort.home.x + eye[1], fort.home.y + y - DEPTH, fort.home.z + eye[3]).passable
			then
				return false
			end
		end
	end
	return true
end
