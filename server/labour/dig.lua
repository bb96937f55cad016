---Digging one cell: whether it can be done, how long it takes, and doing it.
local dig = {}
labour.dig = dig

local grid, terrain = fortress.grid, fortress.terrain

-- Even a flower takes a swing.
local SHORTEST_TIME = 0.15
---Where liquid would come from.
local INLETS = { { 0, 1, 0 }, { 1, 0, 0 }, { -1, 0, 0 }, { 0, 0, 1 }, { 0, 0, -1 } }
-- Loose ground is followed this far up.
local LOOSE_LIMIT = 16
local GATHER_RADIUS = 3

dig.PROTECTED = "This place is protected"
dig.OCCUPIED = "Someone is standing on it"

---@alias Method {tool: string, time: number}
---@type table<string, Method|false>
local methods = {}

---The quickest way for a worker to dig a node, or false if there is none.
---@param name string
---@return Method|false
function dig.method(name)
	if methods[name] == nil then
		local def, best = core.registered_nodes[name], nil
		for _, tool in ipairs(def and def.diggable and { "", unpack(fortress.game.tools()) } or {}) do
			local params = core.get_dig_params(def.groups, ItemStack(tool):get_tool_capabilities())
			if params.diggable and (not best or params.time < best.time) then
				best = { tool = tool, time = math.max(params.time, SHORTEST_TIME) }
			end
		end
		methods[name] = best or false
	end
	return methods[name]
end

---A known liquid that would run into a cell if it were dug.
---@param knowledge Knowledge
---@return Node?
function dig.liquid_beside(knowledge, x, y, z)
	for _, inlet in ipairs(INLETS) do
		local node = knowledge:node(x + inlet[1], y + inlet[2], z + inlet[3])
		if node.liquid then
			return node
		end
	end
end

---Why a cell cannot be dug, judging only by what the fortress knows.
---@param knowledge Knowledge
---@return string?
function dig.obstacle(knowledge, x, y, z)
	local node = knowledge:node(x, y, z)
	if node.liquid then
		return node.title .. " is in the way"
	elseif not node.unknown and not dig.method(node.name) then
		return node.title .. " cannot be dug"
	end
	local liquid = not node.passable and dig.liquid_beside(knowledge, x, y, z)
	return liquid and liquid.title .. " would flow in" or nil
end

---The keys of the cells that players stand on.
---@return table<number, boolean>
function dig.under_players()
	local cells = {}
	for _, player in ipairs(core.get_connected_players()) do
		local pos = player:get_pos()
		for dx = -0.3, 0.3, 0.6 do
			for dz = -0.3, 0.3, 0.6 do
				cells[grid.key_of(vector.round(vector.offset(pos, dx, -0.2, dz)))] = true
			end
		end
	end
	return cells
end

---What a worker finds out with its last swing: liquid behind the cell, or loose ground above whose fall
---would let liquid in or take a player's floor. It then leaves the cell standing.
---@param fort Fortress
---@param pos Pos
---@param under_players table<number, boolean>
---@return string? danger
---@return boolean? final
function dig.probe(fort, pos, under_players)
	if terrain.node(pos.x, pos.y, pos.z).passable then
		return nil
	end
	for level = pos.y, pos.y + LOOSE_LIMIT do
		if level > pos.y and not terrain.node(pos.x, level, pos.z).falls then
			return nil
		elseif under_players[grid.key(pos.x, level, pos.z)] then
			return dig.OCCUPIED
		end
		for _, inlet in ipairs(INLETS) do
			local x, y, z = pos.x + inlet[1], level + inlet[2], pos.z + inlet[3]
			local node = terrain.node(x, y, z)
			if node.liquid then
				fortress.sight.discover(fort, x, y, z)
				-- Liquid beside the cell itself is now a known obstacle, which lasts only as long as it does.
				return node.title .. " would flow in", level > pos.y
			end
		end
	end
end

---Whether loose ground is still falling through a cell's column.
---@param pos Pos
---@return boolean
function dig.is_settling(pos)
	for _, object in
		ipairs(core.get_objects_in_area(vector.offset(pos, -0.4, -4, -0.4), vector.offset(pos, 0.4, 4, 0.4)))
	do
		local entity = object:get_luaentity()
		if entity and entity.name == "__builtin:falling_node" then
			return true
		end
	end
	return false
end

---Calls `action`, and picks up what it drops near a cell, such as a flower that lost its soil.
---@param pos Pos
---@param inventory table
---@param action fun()
local function gather_drops(pos, inventory, action)
	local earlier = {}
	for _, object in ipairs(core.get_objects_inside_radius(pos, GATHER_RADIUS)) do
		earlier[object] = true
	end
	action()
	for _, object in ipairs(core.get_objects_inside_radius(pos, GATHER_RADIUS)) do
		local entity = not earlier[object] and object:get_luaentity()
		if entity and entity.name == "__builtin:item" and inventory:room_for_item("main", entity.itemstring) then
			inventory:add_item("main", entity.itemstring)
			object:remove()
		end
	end
end

---Digs a loaded cell through the game's own callbacks.
---@param planner string
---@param record WorkerRecord
---@param pos Pos
---@return string? problem Why the node is still there.
---@return boolean? final Trying again would do no good, and might copy drops.
function dig.perform(planner, record, pos)
	local node = core.get_node(pos)
	local def, method = core.registered_nodes[node.name], dig.method(node.name)
	local refused = fortress.nodes.title(node.name) .. " may not be dug"
	if not method then
		return refused
	end
	local ok, problem = labour.as_player(planner, record, pos, method.tool, function(player)
		if fortress.is_protected(pos, planner) then
			return dig.PROTECTED
		elseif def.can_dig and not def.can_dig(vector.copy(pos), player) then
			return refused
		end
		gather_drops(pos, player:get_inventory(), function()
			def.on_dig(vector.copy(pos), table.copy(node), player)
		end)
	end)
	terrain.touch(pos)
	if not ok then
		local report = "[labour] Digging %s at %s failed: %s"
		core.log("warning", report:format(node.name, core.pos_to_string(pos), tostring(problem)))
		return "The game failed to dig this; see the server's log", true
	elseif problem then
		return problem
	elseif core.get_node(pos).name == node.name then
		return refused, true
	end
end
