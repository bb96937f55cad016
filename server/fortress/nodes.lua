---What sight and labour need to know about a node, worked out once for each name and param2.
local nodes = {}
fortress.nodes = nodes

local S = fortress.S

---@class Node
---@field code integer Index in `nodes.by_code`. It differs between runs, so it is never saved or sent.
---@field name string
---@field param2 integer
---@field title string It is marked for translation.
---@field unknown boolean? Unexplored, or not generated yet.
---@field air boolean?
---@field open boolean? A view from above continues through it.
---@field clear boolean? Does not block sight.
---@field passable boolean? A worker's body fits in it unharmed.
---@field climb boolean? A ladder, or the like.
---@field door boolean? Either half of a door that opens by hand.
---@field solid boolean? Things can be built against it.
---@field replaceable boolean? Building there needs no digging first.
---@field damage number? Hit points a second for a body inside it.
---@field drowns boolean?
---@field floor boolean? A worker can stand on it.
---@field top number Height of its solid surface above the cell's centre.
---@field liquid boolean?
---@field falls boolean? It falls, and would bury someone.
---@field hinge Pos? Towards the neighbour that it goes with, if that is dug.
---@field foliage boolean? Leaves that are in the way.
---@field natural boolean? Ground as the map generator left it.

---@type Node
nodes.UNKNOWN = { code = 0, name = "ignore", param2 = 0, title = S("Unknown"), top = -0.5, unknown = true }
---@type Node
nodes.AIR = {
	code = 1,
	name = "air",
	param2 = 0,
	title = S("Air"),
	top = -0.5,
	air = true,
	open = true,
	clear = true,
	passable = true,
	replaceable = true,
}

---@type table<integer, Node>
nodes.by_code = { [0] = nodes.UNKNOWN, nodes.AIR }

---@type table<string, table<integer, Node>> By name, then param2.
local by_name = { ignore = { [0] = nodes.UNKNOWN }, air = { [0] = nodes.AIR } }
---@type table<string, string>
local titles = {}
---@type table<string, string>
local labels = {}

-- Layers of snow and carpets are waded through rather than climbed.
local THIN_TOP = -0.25
local TITLE_LIMIT = 32

---@param def table
---@param param2 integer
---@return number
local function surface_height(def, param2)
	local box = def.collision_box
	if not box and def.drawtype == "nodebox" then
		box = def.node_box
	end
	local turned_over = def.paramtype2 == "facedir" and param2 % 32 >= 4
	if not box or not box.fixed or box.type == "leveled" or turned_over then
		return 0.5
	end
	local top = -0.5
	for _, part in ipairs(fortress.shapes.fixed_boxes(box) or {}) do
		top = math.max(top, part[5])
	end
	return top
end

---The first line of an item's description, in plain English.
---@param name string
---@return string
function nodes.title(name)
	if not titles[name] then
		local def = core.registered_items[name]
		local text = ""
		if def and def.description then
			text = fortress.plain_text(def.description, "en")
		end
		local line = text:match("^[^\n]+") or name
		if #line > TITLE_LIMIT then
			-- The cut may have split a character, so a last one of several bytes is dropped.
			line = line:sub(1, TITLE_LIMIT):gsub("[\192-\255][\128-\191]*$", "")
		end
		titles[name] = line
	end
	return titles[name]
end

---An item's title with the game's translation marks, for messages. Sort and search by `nodes.title` instead.
---@param name string
---@return string
function nodes.label(name)
	if not labels[name] then
		local def = core.registered_items[name]
		labels[name] = fortress.marked_line(def and def.description or "", nodes.title(name))
	end
	return labels[name]
end

---@param name string
---@param def table
---@param param2 integer
---@return Pos?
local function hinge_of(name, def, param2)
	local half = core.get_item_group(name, "bed")
	if half == 1 then
		return vector.copy(core.fourdir_to_dir(param2))
	elseif half > 0 then
		return vector.multiply(core.fourdir_to_dir(param2), -1)
	elseif core.get_item_group(name, "attached_node") == 1 and fortress.shapes.is_wallmounted(def) then
		return core.wallmounted_to_dir(param2)
	elseif core.get_item_group(name, "attached_node") == 2 and fortress.shapes.has_facing(def) then
		return core.fourdir_to_dir(param2)
	end
end

---@param name string
---@param param2 integer
---@return Node
local function describe(name, param2)
	local def = core.registered_nodes[name] or { walkable = true }
	local viscous = (def.liquidtype or "none") ~= "none"
	-- Games give webs and thorns a liquid's drag, with no range.
	local liquid = viscous and def.liquid_range ~= 0
	local harmless = (def.damage_per_second or 0) <= 0
	if def.drawtype == "airlike" and not def.walkable and not def.pointable and not viscous and harmless then
		return nodes.AIR
	end
	local door = fortress.game.is_door(name)
	local climb = def.climbable and not viscous and fortress.shapes.leaves_room(def)
	local top = -0.5
	if def.walkable and not climb and not door then
		top = surface_height(def, param2)
	end
	local clear = top <= THIN_TOP and not liquid and not door
	local node = {
		code = #nodes.by_code + 1,
		name = name,
		param2 = param2,
		title = nodes.label(name),
		top = top,
		open = clear and not def.walkable,
		clear = clear,
		passable = door or (clear and harmless and not viscous),
		climb = climb and harmless,
		door = door,
		solid = top > THIN_TOP,
		replaceable = def.buildable_to,
		drowns = (def.drowning or 0) > 0,
		-- Leaves decay under whoever stands on them.
		floor = top > THIN_TOP and top <= 0.5 and harmless and core.get_item_group(name, "leaves") == 0,
		liquid = liquid,
		falls = not clear and core.get_item_group(name, "falling_node") > 0,
		hinge = hinge_of(name, def, param2),
		foliage = core.get_item_group(name, "leaves") > 0 and not clear,
		natural = def.is_ground_content and def.drawtype == "normal" and not def.can_dig,
	}
	if not harmless then
		node.damage = def.damage_per_second
	end
	nodes.by_code[node.code] = node
	return node
end

---@param name string
---@param param2 integer
---@return Node
function nodes.get(name, param2)
	local by_param2 = by_name[name]
	if not by_param2 then
		by_param2 = {}
		by_name[name] = by_param2
	end
	if not by_param2[param2] then
		local def = core.registered_nodes[name]
		-- Mods keep private data in a param2 that changes nothing one can see.
		local is_plain = not def or (def.paramtype2 or "none") == "none"
		if is_plain and param2 ~= 0 then
			by_param2[param2] = nodes.get(name, 0)
		else
			by_param2[param2] = describe(name, param2)
		end
	end
	return by_param2[param2]
end
