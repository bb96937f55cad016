---What a node's param2 says about how it is turned, and what the node looks like in a mirror.
local orientation = {}
fortress.orientation = orientation

local shapes = fortress.shapes

---For each `paramtype2` that only turns or colours a node, how many values its turn has, and how many of them mean
---anything. The bits above those are a colour, or the game's own. Any other type holds a level, which has value.
local TURNS = {
	facedir = { size = 32, valid = 24 },
	colorfacedir = { size = 32, valid = 24, has_colour = true },
	["4dir"] = { size = 4, valid = 4 },
	color4dir = { size = 4, valid = 4, has_colour = true },
	wallmounted = { size = 8, valid = 8 },
	colorwallmounted = { size = 8, valid = 8, has_colour = true },
	degrotate = { size = 256, valid = 240 },
	colordegrotate = { size = 32, valid = 24, has_colour = true },
	color = { size = 1, valid = 1, has_colour = true },
	meshoptions = { size = 64, valid = 64 },
}

---The endings of names that are each other's mirror images. A door with four nodes has two for each hinge.
local DOOR_HINGES = { { "_a", "_b" }, { "_c", "_d" }, { "_1", "_3" }, { "_2", "_4" }, { "_1", "_2" } }
local SIDES = { { "_left", "_right" } }
---Shapes are compared at these offsets from the centre, along each axis.
local SAMPLES = { -0.45, -0.3, -0.1, 0.1, 0.3, 0.45 }

---Whether a planner may choose a node's param2.
---@param def table
---@return boolean
function orientation.is_free(def)
	return TURNS[def.paramtype2] ~= nil
end

---The part of a param2 that a planner may choose.
---@param def table
---@param param2 integer
---@return integer
function orientation.clean(def, param2)
	local turns = TURNS[def.paramtype2]
	if not turns then
		return 0
	end
	local turn = param2 % turns.size
	local colour = turns.has_colour and param2 - turn or 0
	return colour + turn % turns.valid
end

---A facedir or 4dir param2 that keeps its facing and its colour, but stands upright.
---@param def table
---@param param2 integer
---@return integer
function orientation.upright(def, param2)
	return param2 - param2 % TURNS[def.paramtype2].size + param2 % 4
end

---The param2 that turns a node to a facing: a stair rises along it, and what hangs on a wall has the wall there.
---@param def table
---@param facing integer
---@return integer
function orientation.facing_param2(def, facing)
	if def.place_param2 then
		return orientation.clean(def, def.place_param2)
	elseif shapes.has_facing(def) then
		return shapes.param2_for(def, facing)
	elseif shapes.is_wallmounted(def) then
		return core.dir_to_wallmounted(fortress.grid.FACINGS[facing])
	elseif def.paramtype2:match("degrotate") then
		-- These go anticlockwise.
		return -facing % 4 * TURNS[def.paramtype2].valid / 4
	end
	return 0
end

---The node with the other hinge, or the other half of a pair.
---@param def table
---@return string?
local function other_hand(def)
	for _, endings in ipairs((def.groups.door or 0) > 0 and DOOR_HINGES or SIDES) do
		for i, ending in ipairs(endings) do
			local other = def.name:sub(1, -#ending - 1) .. endings[3 - i]
			if def.name:sub(-#ending) == ending and rawget(core.registered_nodes, other) then
				return other
			end
		end
	end
end

---@param boxes number[][]
---@return boolean
local function is_inside(boxes, x, y, z)
	for _, box in ipairs(boxes) do
		if box[1] < x and x < box[4] and box[2] < y and y < box[5] and box[3] < z and z < box[6] then
			return true
		end
	end
	return false
end

---A text that is the same for any nodes that fill the same space, once each is mirrored east to west and then turned.
---@param def table
---@param turn integer Quarter turns clockwise.
---@param is_mirrored boolean
---@return string
local function shape_key(def, turn, is_mirrored)
	local boxes = shapes.fixed_boxes(def.node_box) or shapes.fixed_boxes(def.collision_box)
	if not boxes then
		return ""
	end
	local north, samples = core.fourdir_to_dir(turn), {}
	for _, x in ipairs(SAMPLES) do
		for _, z in ipairs(SAMPLES) do
			local unturned_x, unturned_z = x * north.z - z * north.x, z * north.z + x * north.x
			for _, y in ipairs(SAMPLES) do
				samples[#samples + 1] = is_inside(boxes, is_mirrored and -unturned_x or unturned_x, y, unturned_z) and 1
					or 0
			end
		end
	end
	return table.concat(samples)
end

---@type table<string, string>
local unturned_keys = {}

---@param name string
---@return string
local function unturned_key(name)
	unturned_keys[name] = unturned_keys[name] or shape_key(core.registered_nodes[name], 0, false)
	return unturned_keys[name]
end

---@param def table
---@param key string
---@param others string[]
---@return string? name It is nil if the node has that shape itself.
local function find_shape(def, key, others)
	if key ~= unturned_key(def.name) then
		for _, name in ipairs(others) do
			if unturned_key(name) == key then
				return name
			end
		end
	end
end

---What a blueprint has in a node's place when it is flipped or turned.
---@class Symmetry
---@field mirror_node string? The unturned node, mirrored east to west, looks like this one.
---@field mirror_turn integer? That, or the node itself, must then be turned so many quarter turns clockwise.
---@field turn_node string? A node with no facing looks like this one after a quarter turn clockwise.

---@param def table
---@param variants string[] The other shapes that its item takes.
---@return Symmetry
function orientation.symmetry(def, variants)
	local opposite = other_hand(def)
	if opposite then
		return { mirror_node = opposite }
	elseif shapes.has_facing(def) then
		local mirrored = shape_key(def, 0, true)
		for turn = 0, 3 do
			if shape_key(def, turn, false) == mirrored then
				return { mirror_turn = turn > 0 and turn or nil }
			end
		end
	elseif def.paramtype2 == "none" and variants[1] then
		return {
			mirror_node = find_shape(def, shape_key(def, 0, true), variants),
			turn_node = find_shape(def, shape_key(def, 1, false), variants),
		}
	end
	return {}
end
