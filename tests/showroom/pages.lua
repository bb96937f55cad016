-- Every registered node and entity, in name order, as displays that know where each one shows.

local stage = ...
local pages = {}

-- The window's shape.
local ASPECT = 1280 / 800
local DISTANCE = 44
local PITCH = math.rad(42)
-- A knight's move apart: nothing connects to a neighbour, and rows run across the oblique view.
local ACROSS, AWAY = vector.new(2, 0, -1), vector.new(1, 0, 2)
local DIRECTION = (AWAY:normalize() * math.cos(PITCH)):offset(0, -math.sin(PITCH), 0)
local RIGHT = ACROSS:normalize()
local UP = (AWAY:normalize() * math.sin(PITCH)):offset(0, math.cos(PITCH), 0)

local NODES = { name = "nodes", columns = 11, rows = 9, spacing = 1, reach = 0.95, rise = 0, fov = 24 }
local ENTITIES = { name = "entities", columns = 5, rows = 4, spacing = 2, reach = 1.7, rise = 0.5, fov = 20 }
local LARGEST_ENTITY = 2.2

local PARAM2 = { wallmounted = 1, colorwallmounted = 1, flowingliquid = 5, leveled = 32, glasslikeliquidlevel = 40 }

local function place_node(pos, name)
	local definition = core.registered_nodes[name]
	stage.set(pos.x, pos.y, pos.z, name, definition.place_param2 or PARAM2[definition.paramtype2])
end

local function place_entity(pos, name)
	local object = stage.spawn(pos.x, pos.y, pos.z, name)
	-- These two show nothing until they are given something.
	local entity = object:get_luaentity()
	if name == "__builtin:item" then
		pcall(entity.set_item, entity, "showroom:floor")
	elseif name == "__builtin:falling_node" then
		pcall(entity.set_node, entity, { name = "showroom:floor" })
	end
	if not object:is_valid() then
		return
	end
	local properties = object:get_properties()
	local box = properties.collisionbox
	local scale = math.min(1, LARGEST_ENTITY / math.max(box[4] - box[1], box[5] - box[2], box[6] - box[3], 1))
	object:set_properties({ visual_size = vector.multiply(properties.visual_size, scale), automatic_rotate = 0 })
	object:set_acceleration(vector.zero())
	object:set_pos(pos:offset(0, -0.49 - math.min(box[2], 0) * scale, 0))
	object:set_rotation(vector.new(0, math.pi, 0))
	local frames = object:get_animation()
	object:set_animation({ x = frames.x, y = frames.x }, 0, 0, false)
end

-- The square around a point, in fractions of the window: left, top, right, bottom.
local function square(camera, pos, kind)
	local offset = pos:offset(0, kind.rise, 0) - camera
	local height = 2 * offset:dot(DIRECTION) * math.tan(math.rad(kind.fov / 2))
	local x, y = 0.5 + offset:dot(RIGHT) / height / ASPECT, 0.5 - offset:dot(UP) / height
	local half = kind.reach / height
	return { x - half / ASPECT, y - half, x + half / ASPECT, y + half }
end

local function paginate(displays, kind, registered, place)
	local names = {}
	for name in pairs(registered) do
		if name ~= "air" and name ~= "ignore" and not name:match("^showroom:") then
			names[#names + 1] = name
		end
	end
	table.sort(names)
	local size = kind.columns * kind.rows
	-- Aimed a little short of the middle, as the near rows take more room.
	local camera = AWAY * ((kind.rows - 1) % 2 * kind.spacing / 2 - 0.2) - DIRECTION * DISTANCE
	for page = 1, math.ceil(#names / size) do
		local cells, places = {}, {}
		for index = 1, math.min(size, #names - (page - 1) * size) do
			local row, column = math.floor((index - 1) / kind.columns), (index - 1) % kind.columns
			local across, away = column - math.floor(kind.columns / 2), math.floor(kind.rows / 2) - row
			places[index] = (ACROSS * across + AWAY * away) * kind.spacing
			cells[index] = {
				name = names[(page - 1) * size + index],
				place = ("row %d column %d"):format(row + 1, column + 1),
				square = square(camera, places[index], kind),
			}
		end
		displays[#displays + 1] = {
			name = ("%s-%02d"):format(kind.name, page),
			camera = camera,
			direction = DIRECTION,
			fov = kind.fov,
			cells = cells,
			build = function()
				stage.floor()
				for index, cell in ipairs(cells) do
					place(places[index], cell.name)
				end
			end,
		}
	end
end

function pages.all()
	local displays = {}
	paginate(displays, NODES, core.registered_nodes, place_node)
	paginate(displays, ENTITIES, core.registered_entities, place_entity)
	return displays
end

return pages
