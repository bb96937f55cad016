---What a node hangs on, and what comes with it, going by the engine's groups and by names.
local attachments = {}

local shapes = fortress.shapes

-- Tilled soil has this rating or more.
local FIELD = 2
local UP, DOWN = vector.new(0, 1, 0), vector.new(0, -1, 0)

---@param def table
---@param param2 integer
---@return Pos? direction
function attachments.direction(def, param2)
	local rating = def.groups.attached_node or 0
	if rating == 4 then
		return UP
	elseif rating == 2 and shapes.has_facing(def) then
		return def.paramtype2:match("4dir") and core.fourdir_to_dir(param2) or core.facedir_to_dir(param2)
	elseif rating == 1 and shapes.is_wallmounted(def) then
		return core.wallmounted_to_dir(param2)
	elseif (rating ~= 0 and rating ~= 2) or (def.groups.falling_node or 0) ~= 0 then
		return DOWN
	end
end

---@param def table
---@param support table
---@return boolean
function attachments.can_rest_on(def, support)
	if (def.groups.seed or 0) > 0 then
		return (support.groups.soil or 0) >= FIELD
	elseif (def.groups.falling_node or 0) ~= 0 then
		return support.walkable and not support.buildable_to
	elseif (def.groups.attached_node or 0) ~= 0 then
		return support.walkable
	end
	-- What a game attaches by rules of its own takes anything that can be seen.
	return support.drawtype ~= "airlike" and support.liquidtype == "none"
end

---@param def table
---@param param2 integer
---@return SecondHalf?
function attachments.second_half(def, param2)
	local name, offset = def.name, UP
	if fortress.game.is_bed(name) then
		name = name:gsub("_bottom$", "_top"):gsub("_foot$", "_head")
		offset = core.fourdir_to_dir(param2)
	elseif (def.groups.door or 0) > 0 then
		name = name:gsub("_b_(%d)$", "_t_%1")
	elseif def.groups.double_plant == 1 then
		name = name .. "_top"
	end
	if name ~= def.name and core.registered_nodes[name] then
		return { name = name, param2 = param2, offset = offset }
	end
end

return attachments
