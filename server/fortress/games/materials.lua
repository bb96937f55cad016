---Tells what an item is to a builder, from its shape, its behaviour and its groups.
local materials = {}

local shapes = fortress.shapes

---@param def table
---@param group string
---@return integer
local function rating(def, group)
	return def.groups[group] or 0
end

---@param node string
---@return boolean
function materials.is_door(node)
	local def = core.registered_nodes[node]
	if not def or not def.on_rightclick or not shapes.has_facing(def) then
		return false
	end
	return rating(def, "door") > 0 or (def.walkable and shapes.leaf_height(def) > 1.75)
end

---@param node string
---@return boolean
function materials.is_bed(node)
	local def = core.registered_nodes[node]
	if not def then
		return false
	elseif rating(def, "bed") == 0 then
		return def.on_rightclick ~= nil and shapes.has_facing(def) and shapes.is_couch(def)
	end
	-- Some games rate both halves alike, and hide the head from players.
	return rating(def, "bed") == 1 and (rating(def, "not_in_creative_inventory") == 0 or shapes.is_couch(def))
end

---Whether a node is a door that stands upright, as a trapdoor does only while it is open.
---@param def table
---@return boolean
local function is_upright_door(def)
	return fortress.game.is_door(def.name) and shapes.leaf_height(def) > 0.9 and not def.climbable
end

---@type table<string, boolean>?
local door_items

---The names under which doors may be carried. Games have a door drop its item, or register its halves and states
---as the item's name with short endings, such as `_b_1`.
---@return table<string, boolean>
local function find_door_items()
	local items = {}
	for name, def in pairs(core.registered_nodes) do
		if is_upright_door(def) then
			if type(def.drop) == "string" then
				items[def.drop] = true
			end
			local stem = name:match("^(.*)_%a?%d*$")
			while stem do
				items[stem] = true
				stem = stem:match("^(.*)_%a?%d*$")
			end
		end
	end
	return items
end

---@param def table An item that is no node.
---@return boolean
local function places_door(def)
	door_items = door_items or find_door_items()
	return def.type == "craft" and rawget(def, "on_place") ~= nil and door_items[def.name] == true
end

---Whether a node stays up when the one beneath it is dug, as a ladder in a shaft must.
---@param def table
---@return boolean
local function needs_no_floor(def)
	local attachment = rating(def, "attached_node")
	if attachment == 1 then
		return shapes.is_wallmounted(def)
	elseif attachment == 2 then
		return shapes.has_facing(def)
	end
	return attachment == 0
end

---@param def table
---@return boolean
local function is_ladder(def)
	-- Vines and water can be climbed too, but give way to anything that is built there.
	if not def.climbable or def.buildable_to or def.liquidtype ~= "none" or def.damage_per_second > 0 then
		return false
	elseif rating(def, "leaves") + rating(def, "disable_jump") + rating(def, "disable_descend") > 0 then
		return false
	end
	-- A rope has its own way to be placed, from above.
	local is_placeable = shapes.has_facing(def) or shapes.is_wallmounted(def) or not rawget(def, "on_place")
	return is_placeable and shapes.leaves_room(def) and needs_no_floor(def)
end

---@param def table
---@return boolean
local function is_stair(def)
	if not def.walkable or not shapes.has_facing(def) then
		return false
	end
	return rating(def, "stair") > 0 or (shapes.rise(def) ~= nil and not def.on_rightclick)
end

---@param def table
---@return boolean
local function is_block(def)
	local is_cube = def.drawtype == "normal" or def.drawtype:match("^glasslike") ~= nil
	-- What comes away at a touch makes no wall.
	return def.walkable and is_cube and rating(def, "dig_immediate") == 0
end

---@param def table
---@return boolean
local function is_ornament(def)
	return not def.walkable and rating(def, "torch") + rating(def, "flower") + rating(def, "vessel") > 0
end

---@param item string
---@param def table
---@return string?
function materials.kind(item, def)
	if def.type ~= "node" then
		if places_door(def) then
			return "door"
		end
		return nil
	elseif fortress.game.is_bed(item) then
		return "furniture"
	elseif fortress.game.is_door(item) then
		if is_upright_door(def) then
			return "door"
		end
		return nil
	elseif rating(def, "falling_node") > 0 then
		return nil
	elseif is_stair(def) then
		return "stairs"
	elseif is_ladder(def) then
		return "ladder"
	elseif fortress.game.is_chest(item) then
		return "chest"
	elseif is_block(def) then
		return "block"
	elseif is_ornament(def) then
		return "ornament"
	end
end

return materials
