-- Animated people who walk in circles in front of the player.

local crowd = {}

local COLUMNS, ROWS = 20, 10
local TURN_SECONDS = 0.5
-- The players of Minetest Game, VoxeLibre and devtest, which share their walk's frames.
local MODELS = {
	{ mod = "player_api", mesh = "character.b3d", texture = "character.png" },
	{ mod = "mcl_armor", mesh = "mcl_armor_character.b3d", texture = "character.png" },
	{ mod = "testentities", mesh = "testentities_sam.b3d", texture = "testentities_sam.png" },
}
local WALK = { x = 168, y = 187 }

core.register_entity("bench:walker", {
	initial_properties = { visual = "mesh", static_save = false },
	on_step = function(self, seconds)
		self.waited = self.waited + seconds
		if self.waited >= TURN_SECONDS then
			self.waited = self.waited % TURN_SECONDS
			local yaw = self.object:get_yaw() + 0.7
			self.object:set_yaw(yaw)
			self.object:set_velocity(core.yaw_to_dir(yaw))
		end
	end,
})

local function find_model()
	for _, model in ipairs(MODELS) do
		if core.get_modpath(model.mod) then
			return model
		end
	end
	error("this game has no player model that the crowd knows; add it to tests/bench/crowd.lua")
end

function crowd.gather(spot)
	local model = find_model()
	for index = 0, COLUMNS * ROWS - 1 do
		local pos = spot:offset(index % COLUMNS - COLUMNS / 2, 2, 10 + 2 * math.floor(index / COLUMNS))
		local object = core.add_entity(pos, "bench:walker")
		object:get_luaentity().waited = index / (COLUMNS * ROWS) * TURN_SECONDS
		object:set_properties({ mesh = model.mesh, textures = { model.texture, "blank.png", "blank.png" } })
		object:set_animation(WALK, 30)
	end
end

return crowd
