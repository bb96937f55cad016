---Scaffolds: frames that can be climbed and stood on. Each is made of one block from the stock, and gives it back.
local scaffold = {}
labour.scaffold = scaffold

local S = fortress.S
local nodes, roster = fortress.nodes, fortress.roster

local NAME = "labour:scaffold"
local SECONDS = 0.5
-- This is how thick the poles are.
local POLE = 1 / 8

---Four posts, with a rail between each two at the top and half way up.
---@return number[][]
local function frame_boxes()
	local boxes = {}
	for _, low in ipairs({ -0.5, 0.5 - POLE }) do
		for _, other in ipairs({ -0.5, 0.5 - POLE }) do
			table.insert(boxes, { low, -0.5, other, low + POLE, 0.5, other + POLE })
		end
		for _, top in ipairs({ 0, 0.5 }) do
			table.insert(boxes, { low, top - POLE, POLE - 0.5, low + POLE, top, 0.5 - POLE })
			table.insert(boxes, { POLE - 0.5, top - POLE, low, 0.5 - POLE, top, low + POLE })
		end
	end
	return boxes
end

core.register_node(NAME, {
	description = S("Scaffold"),
	drawtype = "nodebox",
	node_box = { type = "fixed", fixed = frame_boxes() },
	selection_box = { type = "regular" },
	tiles = { "[fill:16x16:#8a6a35^[fill:14x14:1,1:#d2ac5f" },
	paramtype = "light",
	sunlight_propagates = true,
	walkable = false,
	climbable = true,
	is_ground_content = false,
	groups = { dig_immediate = 3, not_in_creative_inventory = 1 },
	drop = "",
	-- However it is destroyed, its block is not lost.
	on_destruct = function(pos)
		core.add_item(pos, core.get_meta(pos):get_string("made_of"))
	end,
})
fortress.remove_on_disband(NAME, core.remove_node)

---@return Node
function scaffold.node()
	return nodes.get(NAME, 0)
end

---Whether a scaffold can take a node's place for a while.
---@param node Node
---@return boolean?
function scaffold.fits(node)
	return node.replaceable and not node.damage and (node.passable or node.liquid)
end

---Takes a scaffold off the map, and puts back the water or the plant that was there.
---@param pos Pos It is loaded.
---@return string item What it was made of. It is empty if no scaffold is there.
function scaffold.remove(pos)
	if core.get_node(pos).name ~= NAME then
		return ""
	end
	local meta = core.get_meta(pos)
	local item, displaced = meta:get_string("made_of"), meta:get_string("displaced")
	local def, param2 = core.registered_nodes[displaced], meta:get_int("displaced_param2")
	local has_ground = fortress.terrain.exact(pos.x, pos.y - 1, pos.z).natural
	meta:set_string("made_of", "")
	if def and (def.liquidtype == "source" or (def.liquidtype == "none" and has_ground)) then
		core.set_node(pos, { name = displaced, param2 = param2 })
	else
		core.remove_node(pos)
	end
	return item
end

---Where a plan's scaffolds stand. Each has a job that takes it down.
---@param plan Order
---@return Pos[]
function scaffold.list_standing(plan)
	local standing, listed, knowledge = {}, {}, plan.fort.knowledge
	for _, section in ipairs(plan.sections) do
		for _, job in ipairs(section.work.takes_down and section.jobs or {}) do
			local pos = job.pos
			if not job.done and not listed[job.key] and knowledge:node(pos.x, pos.y, pos.z).name == NAME then
				listed[job.key] = true
				table.insert(standing, pos)
			end
		end
	end
	return standing
end

labour.works.scaffold = {
	verb = S("Putting up scaffolding"),
	sign = "build",
	category = "build",
	seconds = SECONDS,
	is_access = true,
	from_within = true,
	needs_support = true,
	is_done = function(_, node)
		return node.climb
	end,
	obstacle = function(job, knowledge)
		local node = knowledge:node(job.pos.x, job.pos.y, job.pos.z)
		if not (node.unknown or scaffold.fits(node)) then
			return S("@1 is in the way", node.title), job.pos
		end
	end,
	result = function(_, pos)
		return { { x = pos.x, y = pos.y, z = pos.z, node = scaffold.node() } }
	end,
	perform = function(job, act)
		local pos, item = act.pos, assert(job.item)
		local old, node = core.get_node(pos), fortress.terrain.exact(pos.x, pos.y, pos.z)
		if not scaffold.fits(node) then
			return S("@1 is in the way", node.title)
		end
		roster.take(act.record, item, 1)
		core.set_node(pos, { name = NAME })
		local meta = core.get_meta(pos)
		meta:set_string("made_of", item)
		meta:set_string("displaced", old.name)
		meta:set_int("displaced_param2", old.param2)
	end,
}

labour.works.unscaffold = {
	verb = S("Taking down scaffolding"),
	sign = "build",
	category = "build",
	seconds = SECONDS,
	is_access = true,
	takes_down = true,
	from_within = true,
	is_done = function(_, node)
		return node.name ~= NAME
	end,
	result = function(job, pos)
		local liquid = labour.hazard.liquid_beside(job.plan.fort.knowledge, pos.x, pos.y, pos.z)
		return { { x = pos.x, y = pos.y, z = pos.z, node = liquid or nodes.AIR } }
	end,
	perform = function(_, act)
		local stack = ItemStack(scaffold.remove(act.pos))
		if not stack:is_empty() then
			roster.give(act.record, stack)
		end
	end,
}
