---The kinds of work, and the first of them: digging.
local dig = {}
labour.dig = dig

local S = fortress.S
local equipment, nodes, roster = labour.equipment, fortress.nodes, fortress.roster

---One kind of work on a cell. All but `perform` and `target` must judge from knowledge alone.
---@class Work
---@field verb string What a worker is doing, such as "Digging".
---@field sign Sign? What the map shows beside that worker.
---@field category string? Only workers who are allowed that category do it.
---@field is_done fun(job: Job, node: Node): any
---@field perform fun(job: Job, act: Act): string? Returns why it could not be done.
---@field seconds number? Taken besides any digging.
---@field digs (fun(node: Node): any)? Whether that node is dug, which needs a tool and is checked for hazards.
---@field ghost string? The node that its marks show, if that is not its material.
---@field result (fun(job: Job, pos: Pos): Change[])? What it does to the map, if that changes where one can walk.
---@field obstacle (fun(job: Job, knowledge: Knowledge): string?, Pos?)? Why it cannot be done, and where.
---@field target (fun(job: Job, fort: Fortress): Pos)? The node to work on next, if that is not the cell itself.
---@field inputs table<string, integer>? What each job uses up, besides its order's material.
---@field outputs table<string, integer>? What each job gives its worker.
---@field steps (fun(job: Job): DutyTask[])? What the worker does elsewhere first.
---@field after (fun(job: Job): Pos[])? The cells whose planned work comes first.
---@field supports (fun(job: Job): Pos[])? The cells beside it that must be built first, as it rests or hangs on them.
---@field builds boolean? It puts a node there.
---@field replaces boolean? Whatever is there is dug first, as long as it can be.
---@field is_access boolean? The access planner adds it to plans, and nobody orders it.
---@field takes_down boolean? It takes scaffolding down.
---@field seals boolean? It leaves the cell solid.
---@field from_within boolean? It can be done by someone standing in the cell.
---@field needs_support boolean? It waits for something solid beside the cell.
---@field raised boolean? It is marked on the level above the cell.

---One worker's doing of some work.
---@class Act
---@field fort Fortress
---@field record WorkerRecord
---@field planner string
---@field pos Pos Loaded, and not protected against the planner.

---@type table<string, Work>
labour.works = {}

local GATHER_RADIUS = 3

dig.WEARS = core.settings:get_bool("labour_tool_wear", true)
dig.FAILED = S("The game failed at this; see the server's log")

---Adds the items that lie near a cell to a worker's load.
---@param record WorkerRecord
---@param pos Pos
---@param radius number
---@param may_take fun(object: table, entity: table): boolean
function dig.pick_up(record, pos, radius, may_take)
	for _, object in ipairs(core.get_objects_inside_radius(pos, radius)) do
		local entity = object:get_luaentity()
		local is_item = entity and entity.name == "__builtin:item"
		if is_item and may_take(object, entity) and roster.can_carry(record, entity.itemstring) then
			roster.give(record, ItemStack(entity.itemstring))
			entity.itemstring = ""
			object:remove()
		end
	end
end

---Calls one of the game's callbacks. What that gives the fake player, or drops nearby, the worker keeps.
---@param act Act
---@param callback function
---@return boolean ok
---@return any result
function dig.call(act, callback, ...)
	local earlier = {}
	for _, object in ipairs(core.get_objects_inside_radius(act.pos, GATHER_RADIUS)) do
		earlier[object] = true
	end
	local ok, result = fortress.try(callback, ...)
	for _, stack in ipairs(fortress.empty_pockets()) do
		if roster.can_carry(act.record, stack:peek_item(1):to_string()) then
			roster.give(act.record, stack)
		else
			core.add_item(act.pos, stack)
		end
	end
	dig.pick_up(act.record, act.pos, GATHER_RADIUS, function(object)
		return not earlier[object]
	end)
	return ok, result
end

---Digs a node through the game's own callbacks.
---@param act Act
---@return string? problem Why the node is still there.
function dig.clear(act)
	local pos, record, node = act.pos, act.record, core.get_node(act.pos)
	local def, time, slot = core.registered_nodes[node.name], equipment.best(record, node.name)
	local player = fortress.fake_player(act.planner, record.pos, pos)
	player.wielded = ItemStack(slot and record.tools[slot] or "")
	local refused = S("@1 may not be dug", nodes.label(node.name))
	if not time then
		return refused
	elseif def.can_dig then
		local _, may_dig = fortress.try(def.can_dig, vector.copy(pos), player)
		if not may_dig then
			return refused
		end
	end
	local ok = dig.call(act, def.on_dig, vector.copy(pos), table.copy(node), player)
	if dig.WEARS and slot and player.wielded:is_empty() then
		table.remove(record.tools, slot)
	elseif dig.WEARS and slot then
		record.tools[slot] = player.wielded:to_string()
	end
	if core.get_node(pos).name == node.name then
		return ok and refused or dig.FAILED
	end
end

---@param pos Pos
---@return Change[]
function dig.result(_, pos)
	return { { x = pos.x, y = pos.y, z = pos.z, node = nodes.AIR } }
end

labour.works.dig = {
	verb = S("Digging"),
	sign = "dig",
	category = "dig",
	is_done = function(job, node)
		-- Butterflies and the like are nodes too, but are in nobody's way.
		return node.air or (node.passable and (job.way or (node.replaceable and not equipment.dig_time(node.name, ""))))
	end,
	digs = function()
		return true
	end,
	result = dig.result,
	perform = function(_, act)
		return dig.clear(act)
	end,
}
