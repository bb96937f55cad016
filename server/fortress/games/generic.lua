---Any other game, from its definitions alone. It has no stock chest, and workers are coloured posts.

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

---@type string[]?
local tools

---@type Game
local game = {
	lift = 0.85,
	animations = {},
	supplies = {},
	tools = function()
		tools = tools or find_tools()
		return tools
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
	material_kind = function() end,
}

return game
