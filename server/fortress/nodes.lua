---What sight and labour need to know about a node, worked out once for each name and param2.
local nodes = {}
fortress.nodes = nodes

---@class Node
---@field code integer Index in `nodes.by_code`. It differs between runs, so it is never saved or sent.
---@field name string
---@field param2 integer
---@field title string
---@field unknown boolean? Unexplored, or not generated yet.
---@field air boolean?
---@field open boolean? A view from above continues through it.
---@field clear boolean? Does not block sight.
---@field passable boolean? A worker's body fits in it unharmed.
---@field floor boolean? A worker can stand on it.
---@field top number Height of its solid surface above the cell's centre.
---@field liquid boolean?
---@field falls boolean?
---@field natural boolean? Ground as the map generator left it.

---@type Node
nodes.UNKNOWN = { code = 0, name = "ignore", param2 = 0, title = "Unknown", top = -0.5, unknown = true }
---@type Node
nodes.AIR = {
	code = 1,
	name = "air",
	param2 = 0,
	title = "Air",
	top = -0.5,
	air = true,
	open = true,
	clear = true,
	passable = true,
}

---@type table<integer, Node>
nodes.by_code = { [0] = nodes.UNKNOWN, nodes.AIR }

---@type table<string, Node>
local by_name = { ["ignore 0"] = nodes.UNKNOWN, ["air 0"] = nodes.AIR }

-- Layers of snow and carpets are waded through rather than climbed.
local THIN_TOP = -0.25
local TITLE_LIMIT = 32

---@param def table
---@param param2 integer
---@return number
local function surface(def, param2)
	local box = def.collision_box or (def.drawtype == "nodebox" and def.node_box)
	local turned_over = def.paramtype2 == "facedir" and param2 % 32 >= 4
	if not box or not box.fixed or box.type == "leveled" or turned_over then
		return 0.5
	end
	local top = -0.5
	for _, part in ipairs(type(box.fixed[1]) == "table" and box.fixed or { box.fixed }) do
		top = math.max(top, part[2] or top, part[5] or top)
	end
	return top
end

---The first line of an item's description, in plain English.
---@param name string
---@return string
function nodes.title(name)
	local def = core.registered_items[name]
	local text = core.strip_colors(core.get_translated_string("en", def and def.description or ""))
	return (text:match("^[^\n]+") or name):sub(1, TITLE_LIMIT)
end

---@param name string
---@param param2 integer
---@return Node
local function describe(name, param2)
	local def = core.registered_nodes[name] or { walkable = true }
	local liquid = (def.liquidtype or "none") ~= "none"
	local harmless = (def.damage_per_second or 0) <= 0
	if def.drawtype == "airlike" and not def.walkable and not def.pointable and not liquid and harmless then
		return nodes.AIR
	end
	local top = def.walkable and surface(def, param2) or -0.5
	local clear = top <= THIN_TOP and not liquid
	local node = {
		code = #nodes.by_code + 1,
		name = name,
		param2 = param2,
		title = nodes.title(name),
		top = top,
		open = clear and not def.walkable,
		clear = clear,
		passable = clear and harmless,
		floor = top > THIN_TOP and top <= 0.5 and harmless,
		liquid = liquid,
		falls = core.get_item_group(name, "falling_node") > 0,
		natural = def.is_ground_content and def.drawtype == "normal" and not def.can_dig,
	}
	nodes.by_code[node.code] = node
	return node
end

---@param name string
---@param param2 integer
---@return Node
function nodes.get(name, param2)
	local def = core.registered_nodes[name]
	-- Mods keep private data in a param2 that changes nothing one can see.
	if not def or (def.paramtype2 or "none") == "none" then
		param2 = 0
	end
	local key = name .. " " .. param2
	by_name[key] = by_name[key] or describe(name, param2)
	return by_name[key]
end
