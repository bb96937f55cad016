---The fallback's map: what the fortress knows of a cell, as a button's picture and in words.
local map = {}
overseer.map = map

local S, P = fortress.S, fortress.P
local grid = fortress.grid

map.SIDE = 16

local UNEXPLORED = "#26282c"
local OUTSIDE = "#55575c"
local BOTTOMLESS = "#000000"
---@type table<string, {colour: string, sign: string, words: string}> Signs tell states apart without colour.
map.STATES = {
	accepted = { colour = "#f0a830", sign = "+", words = S("planned") },
	in_progress = { colour = "#4a9df5", sign = "o", words = S("being worked") },
	blocked = { colour = "#ef4444", sign = "X", words = S("blocked") },
	done = { colour = "#4cc95c", sign = "v", words = S("done") },
	proposed = { colour = "#b06cf0", sign = "?", words = S("proposed") },
}

---@param colour string
---@return string
local function solid(colour)
	return "([fill:16x16:" .. colour .. ")"
end

---@param colour string
---@param width integer
---@return string
local function frame(colour, width)
	local edge = "^[fill:16x%d:0,0:%s^[fill:16x%d:0,%d:%s^[fill:%dx16:0,0:%s^[fill:%dx16:%d,0:%s"
	return edge:format(width, colour, width, 16 - width, colour, width, colour, width, 16 - width, colour)
end

---Draws a node from above, 16 pixels square.
---@param node Node
---@return string
local function texture_of(node)
	local def = core.registered_nodes[node.name] or {}
	---@type any It is a texture string, or a table that holds one.
	local tile = (def.tiles or {})[1] or "unknown_node.png"
	local name = tile.name or tile.image or tile
	local colour = tile.color or def.color
	local item_name = node.name
	if node.door and type(def.drop) == "string" then
		item_name = def.drop
	end
	local item = core.registered_items[item_name] or {}
	if (def.drawtype == "mesh" or node.door) and (item.inventory_image or "") ~= "" then
		name = item.inventory_image
	elseif tile.animation then
		name = "[combine:16x16:0,0=" .. name:gsub("[\\^:]", "\\%0")
	end
	local tint = colour and "^[multiply:" .. core.colorspec_to_colorstring(colour) or ""
	return ("(%s%s^[resize:16x16)"):format(name, tint)
end

---Finds the first cell at or under a position that hides what is beneath.
---@param knowledge Knowledge
---@return Node node
---@return integer depth
local function surface(knowledge, x, y, z)
	local depth = 0
	while depth < overseer.view_data.SLICES and knowledge:node(x, y - depth, z).open do
		depth = depth + 1
	end
	return knowledge:node(x, y - depth, z), depth
end

---@param fort Fortress
---@return string
local function ground_picture(fort, x, y, z)
	local knowledge = fort.knowledge
	local top = knowledge:node(x, y, z)
	local node, depth = surface(knowledge, x, y, z)
	if not grid.contains(fort.claim, x, y, z) or node.open then
		return solid(OUTSIDE)
	elseif node.unknown then
		return solid(depth == 0 and UNEXPLORED or BOTTOMLESS) .. frame("#ffffff0c", 1)
	end
	-- Minetest Game draws the whole of a door from its lower half.
	if node.door and knowledge:node(x, y - depth - 1, z).door then
		node = knowledge:node(x, y - depth - 1, z)
	end
	local picture = solid(BOTTOMLESS) .. "^" .. texture_of(node)
	if depth == 0 then
		picture = picture .. "^[multiply:#909090" .. frame("#ffffff50", 1)
	elseif depth > 1 then
		picture = ("%s^[colorize:#a8c4ff:%d"):format(picture, 20 + 16 * depth)
	end
	if depth > 0 and not top.air then
		picture = picture .. "^" .. texture_of(top)
	end
	if not knowledge:visible(x, y, z) then
		picture = picture .. "^[colorize:#303030:70"
	end
	return picture
end

---@param fort Fortress
---@param pos Pos
---@param mark Mark?
---@param is_drafted boolean?
---@param notes Note[]
---@return string
function map.picture(fort, pos, mark, is_drafted, notes)
	local picture = ground_picture(fort, pos.x, pos.y, pos.z)
	for _, note in ipairs(notes) do
		if note.colour then
			picture = picture .. "^[colorize:" .. note.colour .. ":120"
		end
	end
	if is_drafted then
		return picture .. "^[colorize:#ffffff:70" .. frame("#ffffff", 1)
	elseif mark then
		local colour = map.STATES[mark.state].colour
		return picture .. "^[colorize:" .. colour .. ":60" .. frame(colour, 1)
	end
	return picture
end

---@param fort Fortress
---@return string
local function describe_ground(fort, x, y, z)
	local knowledge = fort.knowledge
	local node = knowledge:node(x, y, z)
	if not grid.contains(fort.claim, x, y, z) then
		return S("outside your claim.")
	elseif node.unknown then
		return "unexplored."
	end
	local sight = knowledge:visible(x, y, z) and S("in sight now") or S("remembered")
	local text = S("@1, @2; observed day @3.", node.title, sight, knowledge:day(x, y, z))
	local under, depth = surface(knowledge, x, y, z)
	if depth == 0 or under.open then
		return text
	elseif depth == 1 then
		return S("@1\nFloor: @2.", text, under.title)
	end
	return P("@1\nBelow: @2, @3 level down.", "@1\nBelow: @2, @3 levels down.", text, under.title, depth)
end

---@param fort Fortress
---@param pos Pos
---@param mark Mark?
---@param notes Note[]
---@return string
function map.describe(fort, pos, mark, notes)
	local lines = { ("x %d, z %d: %s"):format(pos.x, pos.z, describe_ground(fort, pos.x, pos.y, pos.z)) }
	if mark then
		local tool = labour.tools_by_id[mark.kind]
		local title = tool and tool.title or mark.kind
		table.insert(lines, S("@1 order: @2. @3", title, map.STATES[mark.state].words, mark.reason or ""))
	end
	for _, note in ipairs(notes) do
		lines[#lines + 1] = note.text
	end
	return table.concat(lines, "\n")
end
