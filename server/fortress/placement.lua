---Which item each node is placed from, and what a planner may choose about it.
local placement = {}
fortress.placement = placement

local nodes, orientation, shapes = fortress.nodes, fortress.orientation, fortress.shapes
local variants = dofile(core.get_modpath("fortress") .. "/games/variants.lua")

---A node as a planner has drawn it.
---@class Placement
---@field node Node? What is to stand there. Without it, that is whatever the game makes of the item.
---@field item string? What it is placed from. A node that comes with another has none.
---@field count integer How many of the item it takes.

---What is known of all the game's nodes together.
---@class PlacementIndex
---@field sources table<string, NodeSource> By node. Those that no player could place are left out, and so are parts.
---@field parts table<string, boolean> The nodes that come with another.
---@field variants table<string, string[]> By item, the nodes that workers make of it. The plainest is first.
---@field aliases table<string, string> The other names of nodes.

local ON_CEILING, ON_FLOOR = 0, 1
local GROWTH_GROUPS = { "tree", "leaves", "leafdecay", "flora", "flower" }
---Variants with these words are choices of their own. The rest are turns, hinges and joins.
local OFFERED_WORDS = table.key_value_swap({ "wall", "standing", "top", "double", "inner", "outer" })

---@return table<string, string>
local function list_aliases()
	local aliases = {}
	for _, names in ipairs({ fortress.game.old_names(), core.registered_aliases }) do
		for alias, name in pairs(names) do
			if rawget(core.registered_nodes, name) and not rawget(core.registered_nodes, alias) then
				aliases[alias] = name
			end
		end
	end
	return aliases
end

---@return table<string, boolean>
local function list_parts()
	local parts = {}
	for name, def in pairs(core.registered_nodes) do
		local half = fortress.game.second_half(def, 0)
		if half then
			parts[half.name] = true
		elseif (def.groups.bed or 0) > 0 and not fortress.game.is_bed(name) then
			parts[name] = true
		end
	end
	return parts
end

---@type PlacementIndex?
local cached_index

---It may be called only once every mod has loaded.
---@return PlacementIndex
local function index()
	if cached_index then
		return cached_index
	end
	local built = { sources = {}, parts = list_parts(), variants = {}, aliases = list_aliases() }
	for name, def in pairs(core.registered_nodes) do
		local source = not built.parts[name] and fortress.game.node_source(def) or nil
		built.sources[name] = source
		if source and not source.becomes then
			built.variants[source.item] = built.variants[source.item] or {}
			table.insert(built.variants[source.item], name)
		end
	end
	for item, names in pairs(built.variants) do
		table.sort(names, function(a, b)
			return b ~= item and (a == item or a < b)
		end)
	end
	cached_index = built
	return built
end

---@param name string A node's.
---@return NodeSource? source It is nil for a part, and for what no player could place.
function placement.source(name)
	return index().sources[name]
end

---Whether a node comes with another, as the top of a door and the head of a bed do.
---@param name string
---@return boolean
function placement.is_part(name)
	return index().parts[name] == true
end

---@return table<string, string> aliases The node that each stands for. It is not to be changed.
function placement.aliases()
	return index().aliases
end

---The plainest node that an item makes, if workers can place it.
---@param item string
---@return string?
function placement.node_of(item)
	local names = index().variants[item]
	return names and names[1]
end

---The shapes that a node can be turned into, but for that of its item. An item's own node has none.
---@param name string
---@return string[]
function placement.other_variants(name)
	local source, others = placement.source(name), {}
	if not source or name == source.item then
		return others
	end
	for _, other in ipairs(index().variants[source.item] or {}) do
		if other ~= source.item and placement.are_variants(name, other) then
			table.insert(others, other)
		end
	end
	return others
end

---A node is ground content unless its game says otherwise, which many forget to. A plain cube is still taken for
---ground, since sandstone and the like are both crafted and found.
---@param def table
---@return boolean
local function is_made(def)
	local source = placement.source(def.name)
	if not source or def.buildable_to then
		return placement.is_part(def.name)
	end
	local is_shaped = def.drawtype == "nodebox" or def.drawtype == "mesh"
	local is_fitting = (is_shaped or def.on_rightclick) and core.get_all_craft_recipes(source.item) ~= nil
	return is_fitting or (fortress.stock.kind_of(source.item) or "block") ~= "block"
end

---Whether a node is ground, a liquid or a wild plant, and so is no part of a building.
---@param def table
---@return boolean
function placement.is_natural(def)
	for _, group in ipairs(GROWTH_GROUPS) do
		if (def.groups[group] or 0) > 0 then
			return true
		end
	end
	return def.liquidtype ~= "none" or (def.is_ground_content and not is_made(def))
end

---What a list of things to place calls a node.
---@param name string
---@return string title
---@return boolean is_offered Such a list has it.
function placement.title(name)
	local source = placement.source(name)
	if not source or source.becomes then
		return nodes.label(name), false
	elseif name == placement.node_of(source.item) then
		return nodes.label(source.item), true
	end
	local words = variants.extra_words(name, source.item)
	local title = nodes.label(source.item)
	if words[1] then
		title = ("%s (%s)"):format(title, table.concat(words, " "))
	end
	-- The item's own node stands for those that differ from it in what they hang on.
	local is_mounting = shapes.is_wallmounted(core.registered_nodes[name])
		and shapes.is_wallmounted(core.registered_items[source.item])
	return title, #words == 1 and OFFERED_WORDS[words[1]] ~= nil and not (source.adapts or is_mounting)
end

---@param name string
---@param word string
---@return boolean
local function has_word(name, word)
	return table.indexof(variants.words(name), word) > 0
end

---A torch and the like has a node of its own for a wall, or for the ceiling.
---@param item string
---@param word string
---@return string?
local function find_mounting(item, word)
	for _, name in ipairs(index().variants[item] or {}) do
		if has_word(name, word) and shapes.is_wallmounted(core.registered_nodes[name]) then
			return name
		end
	end
end

---@param name string A wallmounted node.
---@param item string
---@return integer? param2 It is nil for a node that goes on a wall.
local function fixed_mounting(name, item)
	if has_word(name, "ceiling") then
		return ON_CEILING
	elseif not has_word(name, "wall") and (find_mounting(item, "wall") or find_mounting(item, "ceiling")) then
		return ON_FLOOR
	end
end

---The node that an item's own makes where a param2 hangs it.
---@param item string A wallmounted node.
---@param param2 integer
---@return string
local function mounted_node(item, param2)
	local height = core.wallmounted_to_dir(param2).y
	return height >= 0 and find_mounting(item, height > 0 and "ceiling" or "wall") or item
end

---@param def table
---@param item string
---@param facing integer
---@return integer
local function param2_for(def, item, facing)
	local is_entered = fortress.game.is_door(def.name) or fortress.game.second_half(def, 0)
	if shapes.has_facing(def) and is_entered then
		return facing
	end
	local mounting = shapes.is_wallmounted(def) and fixed_mounting(def.name, item)
	return mounting or orientation.facing_param2(def, facing)
end

---Whether the game knows best what to make of an item. Unless a param2 says otherwise, panes and walls join their
---neighbours, and plants take the colour of the land.
---@param def table
---@param param2 integer?
---@return boolean
local function is_left_to_game(def, param2)
	if param2 and orientation.is_free(def) then
		return false
	end
	return def.paramtype2 == "color" or (def.groups.pane or 0) + (def.groups.wall or 0) > 0
end

---@param name string A node, an alias of one, or an item that makes one.
---@param param2 integer? Without it, the node is turned to `facing`.
---@param facing integer
---@return Placement? placement It is nil if no player could place the node.
function placement.choose(name, param2, facing)
	if not rawget(core.registered_nodes, name) then
		name = index().aliases[name] or placement.node_of(name) or name
	end
	local source = placement.source(name)
	if placement.is_part(name) then
		return { node = nodes.get(name, 0), count = 0 }
	elseif not source then
		return nil
	end
	local def = core.registered_nodes[source.becomes or name]
	if source.becomes and def.paramtype2 ~= core.registered_nodes[name].paramtype2 then
		param2 = nil
	end
	if def.name == source.item and is_left_to_game(def, param2) then
		return { item = source.item, count = 1 }
	end
	param2 = orientation.clean(def, param2 or param2_for(def, source.item, facing))
	if shapes.has_facing(def) and fortress.game.second_half(def, 0) then
		-- A door or a bed on its side would come apart.
		param2 = orientation.upright(def, param2)
	elseif shapes.is_wallmounted(def) and (def.groups.seed or 0) > 0 then
		param2 = ON_FLOOR
	elseif shapes.is_wallmounted(def) and def.name == source.item then
		def = core.registered_nodes[mounted_node(def.name, param2)]
	end
	return { node = nodes.get(def.name, param2), item = source.item, count = source.count }
end

---Whether a node is what was drawn, or what that has since become by growing or burning.
---@param node Node
---@param item string
---@param wanted Node?
---@return boolean
function placement.matches(node, item, wanted)
	local source, def = placement.source(node.name), core.registered_nodes[node.name]
	if not source or source.item ~= item then
		return false
	elseif not wanted then
		return true
	elseif source.becomes ~= wanted.name and node.name ~= wanted.name and not source.adapts then
		return false
	end
	local is_alike = def.paramtype2 == core.registered_nodes[wanted.name].paramtype2
	return not is_alike or orientation.clean(def, node.param2) == wanted.param2
end

---Whether a node may be turned into another, since they are the same item in different shapes.
---@param name string
---@param other string
---@return boolean
function placement.are_variants(name, other)
	local a, b = placement.source(name), placement.source(other)
	return a ~= nil and b ~= nil and a.item == b.item and not (a.becomes or b.becomes or a.adapts or b.adapts)
end

---Whether a node that the game has reshaped for a new neighbour may be put back as it was. What opens may not: it has
---a state of its own, which a source of power beside it may have changed.
---@param name string
---@param old string
---@return boolean
function placement.may_restore(name, old)
	local is_same_cost = placement.are_variants(name, old)
		and placement.source(name).count == placement.source(old).count
	return is_same_cost and not variants.opens(core.registered_nodes[old])
end
