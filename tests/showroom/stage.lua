-- The part of the map in which displays are built. A display's `build` is given this table.

local stage = {}

local MIN, MAX = vector.new(-32, -16, -32), vector.new(31, 15, 31)
-- A client meshes a block properly only once it has the blocks around it.
local MARGIN = 16

core.register_node("showroom:floor", { tiles = { "[fill:16x16:#8c8c8c" } })
local STAMPS = { "showroom:even", "showroom:odd" }
for _, name in ipairs(STAMPS) do
	core.register_node(
		name,
		{ drawtype = "airlike", paramtype = "light", sunlight_propagates = true, walkable = false }
	)
end

local emerging, emerged = false, false
local stamps = 0

function stage.is_ready()
	if not emerging then
		emerging = true
		core.emerge_area(MIN:subtract(MARGIN), MAX:add(MARGIN), function(_, _, remaining)
			emerged = remaining == 0
		end)
	end
	return emerged
end

--- Fills a box, with no callbacks.
function stage.fill(x0, y0, z0, x1, y1, z1, name, param2)
	assert(core.registered_nodes[name], "there is no node " .. tostring(name))
	local min, max = vector.sort(vector.new(x0, y0, z0), vector.new(x1, y1, z1))
	assert(
		min:in_area(MIN, MAX) and max:in_area(MIN, MAX),
		"the stage ends at " .. tostring(MIN) .. ", " .. tostring(MAX)
	)
	local manip = VoxelManip(min, max)
	local ids, params, id = manip:get_data(), manip:get_param2_data(), core.get_content_id(name)
	for index in VoxelArea(manip:get_emerged_area()):iterp(min, max) do
		ids[index], params[index] = id, param2 or 0
	end
	manip:set_data(ids)
	manip:set_param2_data(params)
	manip:write_to_map(true)
end

--- Sets one node, with no callbacks.
function stage.set(x, y, z, name, param2)
	assert(core.registered_nodes[name], "there is no node " .. tostring(name))
	local pos = vector.new(x, y, z)
	assert(pos:in_area(MIN, MAX), "the stage ends at " .. tostring(MIN) .. ", " .. tostring(MAX))
	core.swap_node(pos, { name = name, param2 = param2 or 0 })
end

--- A plain grey floor under y = 0.
function stage.floor()
	stage.fill(MIN.x, -1, MIN.z, MAX.x, -1, MAX.z, "showroom:floor")
end

local function nothing() end

--- Adds an entity that neither thinks nor moves. Returns its object.
function stage.spawn(x, y, z, name, staticdata)
	local definition = assert(core.registered_entities[name], "there is no entity " .. tostring(name))
	local activate = definition.on_activate or nothing
	definition.on_step, definition.on_deactivate, definition.get_staticdata =
		nothing, nothing, function()
			return ""
		end
	local object
	-- Some entities remove themselves when they find themselves out of place.
	for _, attempt in ipairs({ activate, nothing }) do
		definition.on_activate = function(...)
			pcall(attempt, ...)
		end
		object = core.add_entity(vector.new(x, y, z), name, staticdata)
		if object and object:is_valid() then
			break
		end
	end
	definition.on_activate = activate
	object:set_velocity(vector.zero())
	object:set_acceleration(vector.zero())
	object:set_properties({ physical = false, automatic_rotate = 0 })
	object:set_pos(vector.new(x, y, z))
	return object
end

function stage.clear()
	for _, object in pairs(core.object_refs) do
		if object:is_valid() and not object:is_player() then
			local entity = object:get_luaentity()
			if entity then
				entity.on_deactivate = nothing
			end
			object:remove()
		end
	end
	stage.fill(MIN.x, MIN.y, MIN.z, MAX.x, MAX.y, MAX.z, "air")
end

--- Changes an unseen node and returns it. A client that has it has all that was sent before.
function stage.stamp()
	stamps = stamps + 1
	local name = STAMPS[stamps % 2 + 1]
	-- The change of a single node would travel by itself, ahead of the blocks.
	stage.fill(MAX.x, MAX.y, MAX.z, MAX.x, MAX.y, MAX.z, name)
	return { pos = MAX, name = name }
end

--- Sends everyone the blocks that earlier steps changed, in sight or not.
function stage.send()
	local first, last = MIN:divide(16):floor(), MAX:divide(16):floor()
	for _, player in ipairs(core.get_connected_players()) do
		for x = first.x, last.x do
			for y = first.y, last.y do
				for z = first.z, last.z do
					player:send_mapblock(vector.new(x, y, z))
				end
			end
		end
	end
end

return stage
