---Raises a page when lava is seen, and clears it when the lava is seen to be gone.

local S = fortress.S
local pages = fortress.pages

local INTERVAL = 0.5
-- All the lava in a cube of this side shares one page.
local PAGE_SPAN = 32
-- When the lava that a page points at has gone, more is looked for within this distance.
local SEARCH_RADIUS = 4

---@type table<Fortress, table<string, Pos>> This lava has been seen since the last round. It is by page key.
local newly_seen = {}

---@param node Node
---@return any
local function is_lava(node)
	return node.liquid and node.damage
end

fortress.Knowledge.listen(is_lava, function(fort, pos, node, old)
	if is_lava(node) and not is_lava(old) then
		local key = vector.floor(pos / PAGE_SPAN):to_string()
		newly_seen[fort] = newly_seen[fort] or {}
		newly_seen[fort][key] = newly_seen[fort][key] or pos
	end
end)

---@param fort Fortress
---@param pos Pos
---@return Pos?
local function known_lava_near(fort, pos)
	if is_lava(fort.knowledge:node(pos.x, pos.y, pos.z)) then
		return pos
	end
	for y = pos.y + SEARCH_RADIUS, pos.y - SEARCH_RADIUS, -1 do
		for z = pos.z - SEARCH_RADIUS, pos.z + SEARCH_RADIUS do
			for x = pos.x - SEARCH_RADIUS, pos.x + SEARCH_RADIUS do
				if is_lava(fort.knowledge:node(x, y, z)) then
					return vector.new(x, y, z)
				end
			end
		end
	end
end

labour.register_periodic(INTERVAL, function(fort)
	if newly_seen[fort] then
		for key, pos in pairs(newly_seen[fort]) do
			pages.raise(fort, {
				topic = "lava",
				key = key,
				level = "danger",
				from = officers.holder(fort, "miner"),
				text = S("Lava found on level @1.", pos.y),
				pos = pos,
			})
		end
		newly_seen[fort] = nil
	end
	pages.clear(fort, "lava", function(page)
		local pos = known_lava_near(fort, assert(page.pos))
		if pos and pos ~= page.pos then
			pages.move(fort, page, pos)
		end
		return not pos
	end)
end)
