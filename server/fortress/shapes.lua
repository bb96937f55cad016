---What a node's boxes say about it. All of this is for the unturned node, with its centre at the origin.
local shapes = {}
fortress.shapes = shapes

local CUBE = { -0.5, -0.5, -0.5, 0.5, 0.5, 0.5 }
local FACING_TYPES = { facedir = true, colorfacedir = true, ["4dir"] = true, color4dir = true }
-- No panel is thicker.
local THIN = 0.35

---The fixed parts of a node box, each from its lowest corner to its highest. Nil if it has none.
---@param box table?
---@return number[][]?
function shapes.fixed_boxes(box)
	if not box or type(box.fixed) ~= "table" then
		return nil
	end
	local parts = box.fixed
	if type(parts[1]) ~= "table" then
		parts = { parts }
	end
	local boxes = {}
	for _, part in ipairs(parts) do
		-- The engine passes over a part that is no box, and published games have such.
		if type(part) == "table" and part[6] then
			local sorted = {}
			for axis = 1, 3 do
				local a, b = tonumber(part[axis]) or 0, tonumber(part[axis + 3]) or 0
				sorted[axis], sorted[axis + 3] = math.min(a, b), math.max(a, b)
			end
			table.insert(boxes, sorted)
		end
	end
	if #boxes == 0 then
		return nil
	end
	return boxes
end

---@param def table
---@return number[][]
local function collision_boxes(def)
	return shapes.fixed_boxes(def.collision_box) or shapes.fixed_boxes(def.node_box) or { CUBE }
end

---The one box that holds them all.
---@param boxes number[][]
---@return number[]
local function bounds(boxes)
	local all = table.copy(boxes[1])
	for _, box in ipairs(boxes) do
		for axis = 1, 3 do
			all[axis] = math.min(all[axis], box[axis])
			all[axis + 3] = math.max(all[axis + 3], box[axis + 3])
		end
	end
	return all
end

---Where a player can point at it. That often takes in the other half of a door or a bed.
---@param def table
---@return number[]
local function selection_bounds(def)
	return bounds(shapes.fixed_boxes(def.selection_box) or collision_boxes(def))
end

---The top of the boxes at a point that is `ahead` along a facing, and `aside` of it.
---@param boxes number[][]
---@param facing integer
---@param ahead number
---@param aside number
---@return number
local function height_at(boxes, facing, ahead, aside)
	local along = core.fourdir_to_dir(facing)
	local x = along.x * ahead + along.z * aside
	local z = along.z * ahead - along.x * aside
	local top = -0.5
	for _, box in ipairs(boxes) do
		if box[1] <= x and x <= box[4] and box[3] <= z and z <= box[6] then
			top = math.max(top, box[5])
		end
	end
	return top
end

---Whether its param2 turns it to the four facings.
---@param def table
---@return boolean
function shapes.has_facing(def)
	return FACING_TYPES[def.paramtype2] == true
end

---@param def table
---@return boolean
function shapes.is_wallmounted(def)
	return def.paramtype2 == "wallmounted" or def.paramtype2 == "colorwallmounted"
end

---Whether a body fits in the middle of its cell.
---@param def table
---@return boolean
function shapes.leaves_room(def)
	local box = def.collision_box or def.node_box
	if not def.walkable or (box and box.type == "wallmounted") then
		return true
	end
	return height_at(collision_boxes(def), 0, 0, 0) <= -0.5
end

---Whether boxes make a low step and then a full one, on a line along a facing.
---@param boxes number[][]
---@param facing integer
---@param aside number
---@return boolean
local function has_steps(boxes, facing, aside)
	local step, top = height_at(boxes, facing, -0.3, aside), height_at(boxes, facing, 0.45, aside)
	-- The back of a chair is as high as a stair's top, but too thin to stand on.
	local is_deep = height_at(boxes, facing, 0.2, aside) >= 0.2
	return step > -0.5 and step <= 0.1 and top >= 0.4 and top <= 0.5 and is_deep
end

---The facing along which it rises as a straight stair, if it is one.
---@param def table
---@return integer?
function shapes.rise(def)
	local boxes = collision_boxes(def)
	for facing = 0, 3 do
		if has_steps(boxes, facing, -0.3) and has_steps(boxes, facing, 0.3) then
			return facing
		end
	end
end

---The side of its cell that it lies against, if it is a thin upright panel.
---@param def table
---@return integer?
local function panel_side(def)
	local box = bounds(collision_boxes(def))
	for facing, depth in pairs({ [0] = 0.5 - box[3], 0.5 - box[1], box[6] + 0.5, box[4] + 0.5 }) do
		if depth <= THIN then
			return facing
		end
	end
end

---The param2 that makes a stair rise along a facing, or puts a ladder against the wall there.
---@param def table
---@param facing integer
---@return integer
function shapes.param2_for(def, facing)
	return (facing - (shapes.rise(def) or panel_side(def) or 0)) % 4
end

---The height of the leaf that it makes across the z axis, or 0 if it makes none.
---@param def table
---@return number
function shapes.leaf_height(def)
	local box = selection_bounds(def)
	if box[4] - box[1] < 0.8 or box[6] - box[3] > THIN then
		return 0
	end
	return box[5] - box[2]
end

---Whether it is low, and reaches through the next cell along the z axis.
---@param def table
---@return boolean
function shapes.is_couch(def)
	return selection_bounds(def)[6] > 1.25 and height_at(collision_boxes(def), 0, 0, 0) < 0.45
end
