---A stock chest for games that have no adapter, and so no chest that is known to work.

local S = fortress.S

local SIDE = "[fill:16x16:#4a2f17^[fill:14x14:1,1:#9c6a33"
local FRONT = SIDE .. "^[fill:16x1:0,5:#4a2f17^[fill:2x4:7,4:#d8d8d8"

local FORM = "formspec_version[4]size[10.75,11]list[context;main;0.5,0.5;8,4;]"
	.. "list[current_player;main;0.5,5.75;8,4;]listring[]"

---@param pos Pos
---@param count integer
---@return integer
local function allow(pos, count, player)
	if core.is_protected(pos, player:get_player_name()) then
		return 0
	end
	return count
end

---@return integer
local function allow_stack(pos, _, _, stack, player)
	return allow(pos, stack:get_count(), player)
end

core.register_node("fortress:chest", {
	description = S("Stock Chest"),
	tiles = { SIDE, SIDE, FRONT },
	groups = { dig_immediate = 2 },
	is_ground_content = false,
	on_construct = function(pos)
		local meta = core.get_meta(pos)
		meta:get_inventory():set_size("main", 32)
		meta:set_string("formspec", FORM)
	end,
	can_dig = function(pos)
		return core.get_meta(pos):get_inventory():is_empty("main")
	end,
	allow_metadata_inventory_put = allow_stack,
	allow_metadata_inventory_take = allow_stack,
	allow_metadata_inventory_move = function(pos, _, _, _, _, count, player)
		return allow(pos, count, player)
	end,
})
