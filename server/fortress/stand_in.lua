---The player that the game's callbacks see when a worker acts: a real player's name, with the worker's
---place, facing and tool, and empty pockets.
---@class StandIn
---@field is_fake_player boolean
---@field player_name string
---@field pos Pos Its soles.
---@field look Pos
---@field wielded table An ItemStack.
local StandIn = {}

local SLOTS, EYE_HEIGHT = 32, 1.5

-- No player can have this name, so the inventory is sent to none.
local inventory = core.create_detached_inventory("fortress:stand_in", {}, "fortress stand-in")
inventory:set_size("main", SLOTS)
core.register_on_mods_loaded(function()
	inventory:set_list("hand", { fortress.game.hand() })
end)

local function nothing() end

StandIn.punch = nothing
StandIn.move_to = nothing

local ANSWERS = {
	is_player = true,
	is_valid = true,
	get_inventory = inventory,
	get_wield_list = "main",
	get_wield_index = 1,
	get_hp = 20,
	get_breath = 10,
	-- Sneaking builds against a chest or a door instead of opening it.
	get_player_control = { sneak = true },
	get_player_control_bits = 64,
	get_properties = { eye_height = EYE_HEIGHT },
	get_meta = ItemStack("air"):get_meta(),
}
for method, answer in pairs(ANSWERS) do
	StandIn[method] = function()
		return answer
	end
end

---@return string
function StandIn:get_player_name()
	return self.player_name
end

---@return Pos
function StandIn:get_pos()
	return vector.copy(self.pos)
end

---@return Pos
function StandIn.get_velocity()
	return vector.zero()
end

---@return Pos, Pos
function StandIn.get_eye_offset()
	return vector.zero(), vector.zero()
end

---@return Pos
function StandIn:get_look_dir()
	return vector.copy(self.look)
end

---@return number
function StandIn:get_look_horizontal()
	return core.dir_to_yaw(self.look)
end

---@return number
function StandIn:get_look_vertical()
	return -math.asin(self.look.y)
end

---@return table
function StandIn:get_wielded_item()
	return ItemStack(self.wielded)
end

---@return boolean
function StandIn:set_wielded_item(item)
	self.wielded = ItemStack(item)
	return true
end

---Callbacks may use any part of the player interface. What makes no sense for a worker does nothing.
local METHODS = {
	__index = function(_, name)
		if StandIn[name] then
			return StandIn[name]
		elseif name:match("^get_") or name:match("^set_") or name:match("^hud_") or name:match("^add_") then
			return nothing
		end
	end,
}

---@param player_name string
---@param feet Pos The cell that it stands in.
---@param target Pos What it looks at.
---@return StandIn
function fortress.stand_in(player_name, feet, target)
	local pos = vector.new(feet.x, feet.y - 0.5, feet.z)
	local look = vector.direction(vector.offset(pos, 0, EYE_HEIGHT + 0.1, 0), target)
	local player = { is_fake_player = true, player_name = player_name, pos = pos, look = look, wielded = ItemStack() }
	return setmetatable(player, METHODS)
end

---A stand-in in a player's own place and with their metadata, to which nothing can be done.
---@param player table
---@return StandIn
function fortress.stand_in_for(player)
	local feet = fortress.grid.feet(player:get_pos())
	local stand_in = fortress.stand_in(player:get_player_name(), feet, feet)
	rawset(stand_in, "get_meta", function()
		return player:get_meta()
	end)
	return stand_in
end

---Takes whatever the game has given to stand-ins.
---@return table[] stacks
function fortress.empty_pockets()
	local stacks = {}
	for slot = 1, SLOTS do
		if inventory:is_empty("main") then
			break
		end
		table.insert(stacks, inventory:get_stack("main", slot))
		inventory:set_stack("main", slot, "")
	end
	return stacks
end

---@type table<string, boolean>
local reported = {}

---Calls one of the game's callbacks. An error in it is logged, once, instead of stopping the server.
---@param callback function
---@return boolean ok
---@return any result
function fortress.try(callback, ...)
	local ok, result = fortress.pcall_quietly(callback, ...)
	if ok then
		return true, result
	end
	if not reported[tostring(result)] then
		reported[tostring(result)] = true
		core.log("warning", "[fortress] A callback failed for a worker: " .. tostring(result))
	end
	return false, nil
end
