---The entity that shows a worker. It is never saved and decides nothing, so losing it loses nothing.
---@class Body
---@field worker Worker
---@field object table?
---@field pos Pos
---@field id integer? The number by which clients know its object, once that has been looked up.
---@field is_placed boolean? It has been told where it is.
---@field yaw number
---@field animation string?
local Body = {}
Body.__index = Body
labour.Body = Body

local S = fortress.S

local ANIMATION_SPEED = 30

core.register_entity("labour:worker", {
	initial_properties = { physical = false, static_save = false, hp_max = fortress.roster.FULL_HEALTH },
	on_activate = function(self)
		self.object:set_armor_groups({ fleshy = 100 })
	end,
	-- Minetest Game's TNT asks whether to hurt it, whether to throw it, and what it drops.
	on_blast = function()
		return true, false, {}
	end,
	on_punch = fortress.budget.charged(function(self, puncher, _, _, _, damage)
		local worker, name = self.worker, puncher and puncher:is_player() and puncher:get_player_name()
		local is_outsider = name and worker and fortress.of(name) ~= worker.fort
		if worker and (not is_outsider or core.settings:get_bool("enable_pvp", true)) then
			labour.health.hurt(worker, damage or 0, name and S("at the hands of @1", name) or S("in an attack"))
		end
		-- The record holds its health, so the engine must not take any from the entity.
		return true
	end, "bodies"),
})

---@param worker Worker
---@return Body
function Body.new(worker)
	return setmetatable({ worker = worker, pos = vector.zero(), yaw = 0 }, Body)
end

---@return table? object
function Body:spawn()
	local record = self.worker.record
	local object
	if core.compare_block_status(self.pos, "loaded") then
		object = core.add_entity(self.pos, "labour:worker")
	end
	if object then
		local properties = fortress.game.look(record.colour)
		properties.nametag = record.name
		properties.selectionbox = properties.collisionbox
		object:set_properties(properties)
		object:get_luaentity().worker = self.worker
	end
	self.object, self.id = object, nil
	return object
end

---@param y number Of its soles.
---@param yaw number
---@param animation string
function Body:show(x, y, z, yaw, animation)
	local pos, object = self.pos, self.object
	y = y + fortress.game.lift
	local has_moved = x ~= pos.x or y ~= pos.y or z ~= pos.z
	pos.x, pos.y, pos.z = x, y, z
	local has_turned, has_new_animation = yaw ~= self.yaw, animation ~= self.animation
	self.yaw, self.animation, self.is_placed = yaw, animation, true
	if not object or not object:is_valid() then
		object, has_turned, has_new_animation = self:spawn(), true, true
	end
	if not object then
		return
	end
	if has_turned then
		object:set_yaw(yaw)
	end
	if has_moved then
		object:move_to(pos, animation == "walk")
	end
	local frames = fortress.game.animations[animation]
	if frames and has_new_animation then
		object:set_animation(frames, ANIMATION_SPEED * fortress.clock.speed(), 0.1)
	end
end

---@return integer id The number by which clients know its object, or 0 while it has none.
function Body:object_id()
	if not self.object or not self.object:is_valid() then
		return 0
	end
	self.id = self.id or table.keyof(core.object_refs, self.object) or 0
	return self.id
end

---Has its animation follow the speed of the clock.
function Body:keep_pace()
	if self.object then
		self.object:set_animation_frame_speed(ANIMATION_SPEED * fortress.clock.speed())
	end
end

---Puts it back where its worker is, if something has pushed it.
function Body:steady()
	local velocity = self.object and self.object:get_velocity()
	if velocity and (velocity.x ~= 0 or velocity.y ~= 0 or velocity.z ~= 0) then
		self.object:set_velocity(vector.zero())
		self.object:set_pos(self.pos)
	end
end

function Body:remove()
	if self.object then
		self.object:remove()
		self.object = nil
	end
end
