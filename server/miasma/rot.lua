---Food that a fortress has left on the ground rots.

local budget = fortress.budget

local ROT_SECONDS = fortress.setting("miasma_rot_time", 180, 0, 3600)
local INTERVAL = 2

---@type table<table, number> Each item entity that could not rot is next tried at this server time.
local retry_at = setmetatable({}, { __mode = "k" })

---Only what a member has dropped rots. Anything else may be a stranger's.
---@param fort Fortress
---@param entity table
---@return boolean
local function should_rot(fort, entity)
	if entity.name ~= "__builtin:item" or (entity.age or 0) < ROT_SECONDS then
		return false
	elseif budget.now() < (retry_at[entity] or 0) then
		return false
	end
	return labour.owns_item(fort, entity) and fortress.food.is_food(ItemStack(entity.itemstring):get_name())
end

---@param fort Fortress
local function rot_one_stack(fort)
	for _, object in ipairs(core.get_objects_in_area(fort.claim.min, fort.claim.max)) do
		local entity = object:get_luaentity()
		if entity and should_rot(fort, entity) then
			if miasma.leave(fort, vector.round(object:get_pos()), "miasma:rotting") then
				entity.itemstring = ""
				object:remove()
				return
			end
			retry_at[entity] = budget.now() + miasma.RETRY_SECONDS
		end
	end
end

labour.register_periodic(INTERVAL, function(fort)
	budget.call(rot_one_stack, fort)
end)
