---The player that the game's callbacks see when a worker acts: a real player's name, with the worker's
---place, facing and tool, and empty pockets.
---@class FakePlayer
---@field is_fake_player boolean
---@field player_name string
---@field pos Pos Its soles.
---@field look Pos
---@field wielded table An ItemStack.
local FakePlayer = {}

local SLOTS, EYE_HEIGHT = 32, 1.5

-- No player can have this name, so the inventory is sent to none.
local inventory = core.create_detached_inventory("fortress:fake_player", {}, "fortress fake player")
inventory:set_size("main", SLOTS)
core.register_on_mods_loaded(function()
	inventory:set_list("hand", { fortress.game.hand() })
end)

local function nothing() end

FakePlayer.punch = nothing
FakePlayer.move_to = nothing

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
	FakePlayer[method] = function()
		return answer
	end
end

---@return string
function FakePlayer:get_player_name()
	return self.player_name
end

---@return Pos
function FakePlayer:get_pos()
	return vector.copy(self.pos)
end

---@return Pos
function FakePlayer.get_velocity()
	return vector.zero()
end

---@return Pos, Pos
function FakePlayer.get_eye_offset()
	return vector.zero(), vector.zero()
end

---@return Pos
function FakePlayer:get_look_dir()
	return vector.copy(self.look)
end

---@return number
function FakePlayer:get_look_horizontal()
	return core.dir_to_yaw(self.look)
end

---@return number
function FakePlayer:get_look_vertical()
	return -math.asin(self.look.y)
end

---@return table
function FakePlayer:get_wielded_item()
	return ItemStack(self.wielded)
end

---@return boolean
function FakePlayer:set_wielded_item(item)
	self.wielded = ItemStack(item)
	return true
end

---Callbacks may use any part of the player interface. What makes no sense for a worker does nothing.
local METHODS = {
	__index = function(_, name)
		if FakePlayer[name] then
			return FakePlayer[name]
		elseif name:match("^get_") or name:match("^set_") or name:match("^hud_") or name:match("^add_") then
			return nothing
		end
	end,
}

---@param player_name string
---@param feet Pos The cell that it stands in.
---@param target Pos What it looks at.
---@return FakePlayer
function fortress.fake_player(player_name, feet, target)
	local pos = vector.new(feet.x, feet.y - 0.5, feet.z)
	local look = vector.direction(vector.offset(pos, 0, EYE_HEIGHT + 0.1, 0), target)
	local player = { is_fake_player = true, player_name = player_name, pos = pos, look = look, wielded = ItemStack() }
	return setmetatable(player, METHODS)
end

---A fake player in a player's own place and with their metadata, to which nothing can be done.
---@param player table
---@return FakePlayer
function fortress.fake_player_for(player)
	local feet = fortress.grid.feet(player:get_pos())
	local fake_player = fortress.fake_player(player:get_player_name(), feet, feet)
	rawset(fake_player, "get_meta", function()
		return player:get_meta()
	end)
	return fake_player
end

---Takes whatever the game has given to fake players.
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

---Calls one of a node's inventory callbacks, such as `allow_metadata_inventory_put`, if it has it.
---@param pos Pos Loaded.
---@param player_name string
---@param callback_name string
---@param list string
---@param slot integer
---@param stack table
---@return integer allowed How many of the stack an `allow_` callback lets move.
function fortress.call_inventory(pos, player_name, callback_name, list, slot, stack)
	local callback = core.registered_nodes[core.get_node(pos).name][callback_name]
	if not callback then
		return stack:get_count()
	end
	local player = fortress.fake_player(player_name, pos, pos)
	local _, allowed = fortress.try(callback, vector.copy(pos), list, slot, ItemStack(stack), player)
	if allowed == -1 then
		return stack:get_count()
	end
	return math.max(0, math.min(tonumber(allowed) or 0, stack:get_count()))
end
