---The entity that shows a worker. It is never saved and decides nothing, so losing it loses nothing.
---@class Puppet
---@field record WorkerRecord
---@field object table?
---@field pos Pos?
---@field yaw number?
---@field animation string?
local Puppet = {}
Puppet.__index = Puppet
labour.Puppet = Puppet

local ANIMATION_SPEED = 30

core.register_entity("labour:worker", {
	initial_properties = { physical = false, pointable = false, static_save = false },
	on_activate = function(self)
		self.object:set_armor_groups({ immortal = 1 })
	end,
})

---@param record WorkerRecord
---@return Puppet
function Puppet.new(record)
	return setmetatable({ record = record }, Puppet)
end

---@param pos Pos
---@return table? object
function Puppet:spawn(pos)
	local object = core.compare_block_status(pos, "loaded") and core.add_entity(pos, "labour:worker") or nil
	if object then
		local properties = fortress.game.look(self.record.colour)
		properties.nametag = self.record.name
		object:set_properties(properties)
	end
	self.object, self.pos, self.yaw, self.animation = object, pos, nil, nil
	return object
end

---@param soles Pos
---@param yaw number
---@param animation string
function Puppet:show(soles, yaw, animation)
	local pos = vector.offset(soles, 0, fortress.game.lift, 0)
	local object = self.object and self.object:is_valid() and self.object or self:spawn(pos)
	if not object then
		return
	end
	if yaw ~= self.yaw then
		object:set_yaw(yaw)
	end
	if not vector.equals(pos, self.pos) then
		object:move_to(pos, animation == "walk")
	end
	local frames = fortress.game.animations[animation]
	if frames and animation ~= self.animation then
		object:set_animation(frames, ANIMATION_SPEED, 0.1)
	end
	self.pos, self.yaw, self.animation = pos, yaw, animation
end

function Puppet:remove()
	if self.object then
		self.object:remove()
		self.object = nil
	end
end
