---The player that the game's callbacks see when a worker acts: the planner's name, with the worker's
---place, facing, tool and inventory.

local FREE_SLOTS = 32

-- No player can have this name, so the inventory is sent to none.
local inventory = core.create_detached_inventory("labour:stand_in", {}, "labour stand-in")

local function nothing() end

---Callbacks may use any part of the player interface. What makes no sense for a worker does nothing.
local REST = {
	__index = function(_, name)
		local is_method = name:match("^get_") or name:match("^set_") or name:match("^hud_") or name:match("^add_")
		return is_method and nothing or nil
	end,
}

---@param planner string
---@param record WorkerRecord
---@param target Pos
---@param tool string
---@return table
local function new_player(planner, record, target, tool)
	local pos = vector.offset(record.pos, 0, -0.5, 0)
	local look = vector.direction(vector.offset(pos, 0, 1.5, 0), target)
	local answers = {
		is_player = true,
		is_valid = true,
		get_player_name = planner,
		get_pos = pos,
		get_velocity = vector.zero(),
		get_look_dir = look,
		get_look_horizontal = core.dir_to_yaw(look),
		get_look_vertical = -math.asin(look.y),
		get_inventory = inventory,
		get_wield_list = "main",
		get_wield_index = 1,
		get_hp = 20,
		get_breath = 10,
		get_player_control = {},
		get_player_control_bits = 0,
		get_properties = { eye_height = 1.5 },
		get_meta = ItemStack("air"):get_meta(),
		-- Accepted and forgotten: a worker's own tools do not wear.
		set_wielded_item = true,
	}
	---@type table<string, any>
	local player = { is_fake_player = record.name }
	for method, answer in pairs(answers) do
		player[method] = function()
			return answer
		end
	end
	function player.get_wielded_item()
		return ItemStack(tool)
	end
	return setmetatable(player, REST)
end

---Calls `action` with a stand-in. Whatever it is given stays with the worker, even if the action throws.
---@param planner string
---@param record WorkerRecord
---@param target Pos
---@param tool string
---@param action fun(player: table): any
---@return boolean ok
---@return any result The action's result, or its error.
function labour.as_player(planner, record, target, tool, action)
	inventory:set_size("main", #record.items + FREE_SLOTS)
	inventory:set_list("main", record.items)
	local ok, result = pcall(action, new_player(planner, record, target, tool))
	record.items = {}
	for _, stack in ipairs(inventory:get_list("main") or {}) do
		if not stack:is_empty() then
			record.items[#record.items + 1] = stack:to_string()
		end
	end
	return ok, result
end
