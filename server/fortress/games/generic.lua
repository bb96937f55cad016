---Any other game, from its definitions alone. Workers are coloured posts.

---For each dig group, the tool that handles most of its ratings. Among those, the one nearest to a second
---a node, which passes over both feeble tools and instant ones meant for administrators.
---@return string[]
local function find_tools()
	local best = {}
	for name, def in pairs(core.registered_tools) do
		for group, caps in pairs(def.tool_capabilities and def.tool_capabilities.groupcaps or {}) do
			local ratings, quickest = 0, math.huge
			for _, time in pairs(caps.times or {}) do
				ratings, quickest = ratings + 1, math.min(quickest, time)
			end
			local score = ratings * 10 - math.abs(quickest - 1)
			local rival = best[group]
			if not rival or score > rival.score or (score == rival.score and name < rival.name) then
				best[group] = { name = name, score = score }
			end
		end
	end
	local tools = {}
	for _, tool in pairs(best) do
		if table.indexof(tools, tool.name) < 0 then
			tools[#tools + 1] = tool.name
		end
	end
	table.sort(tools)
	return tools
end

---What digging the game's stone gives, or else its first plain block.
---@return string?
local function find_block()
	local stone = core.registered_aliases.mapgen_stone
	local names = stone and core.get_node_drops(stone, "") or {}
	local others = {}
	for name in pairs(core.registered_nodes) do
		others[#others + 1] = name
	end
	table.sort(others)
	table.insert_all(names, others)
	for _, name in ipairs(names) do
		if fortress.stock.kind_of(ItemStack(name):get_name()) == "block" then
			return ItemStack(name):get_name()
		end
	end
end

---@param item string
---@param group string
---@return boolean
local function is_in(item, group)
	return core.get_item_group(item, group) > 0
end

---@type Game
local game = {
	lift = 0.85,
	has_hostiles = false,
	animations = {},
	chest = "fortress:chest",
	supplies = function()
		local supplies, block = { "fortress:chest 4", unpack(find_tools()) }, find_block()
		for _ = 1, block and 3 or 0 do
			supplies[#supplies + 1] = block .. " " .. math.min(99, ItemStack(block):get_stack_max())
		end
		return supplies
	end,
	first_tools = find_tools,
	hand = function()
		return ""
	end,
	yields = function()
		return true
	end,
	look = function(colour)
		local texture = "[fill:16x16:" .. colour
		return {
			visual = "cube",
			visual_size = { x = 0.6, y = 1.7, z = 0.6 },
			textures = { texture, texture, texture, texture, texture, texture },
			collisionbox = { -0.3, -0.85, -0.3, 0.3, 0.85, 0.3 },
		}
	end,
	material_kind = function(item, def)
		local is_node = def.type == "node"
		if is_in(item, "bed") then
			return "furniture"
		elseif is_in(item, "door") or (def.type == "craft" and item:match("door")) then
			return "door"
		elseif not is_node or is_in(item, "falling_node") then
			return nil
		elseif is_in(item, "stair") then
			return "stairs"
		elseif def.climbable and def.paramtype2 == "wallmounted" then
			return "ladder"
		elseif fortress.game.is_chest(item) then
			return "chest"
		elseif def.walkable and (def.drawtype == "normal" or def.drawtype:match("^glasslike")) then
			return "block"
		elseif not def.walkable and (is_in(item, "torch") or is_in(item, "flower") or is_in(item, "vessel")) then
			return "ornament"
		end
	end,
	is_chest = function(node)
		return core.registered_nodes[node] ~= nil and node:match("chest") ~= nil
	end,
	is_door = function(node)
		local def = core.registered_nodes[node]
		return is_in(node, "door") and def.on_rightclick ~= nil and def.paramtype2 == "facedir"
	end,
	is_open = function(pos)
		return core.get_node(pos).name:match("open") ~= nil
	end,
	crop = function() end,
}

return game
