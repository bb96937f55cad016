---Tells which item a node is placed from. Games register one thing as several nodes, and tie them to the item by
---their drops and names. Those that differ only in shape are its variants; any other is a state that it can get into.
local variants = {}

local path = core.get_modpath("fortress") .. "/games/"

local definitions = dofile(path .. "definitions.lua")
local is_hidden = definitions.is_hidden

---Words in a node's name that tell only of its shape, or of what it hangs on.
local SHAPE_WORDS = table.key_value_swap(
	("wall ceiling floor standing top bottom double inner outer flat side up down corner cross sloped"):split(" ")
)
---In these groups, letters and numbers stand for hinges, joins and heights. Elsewhere they count growth or contents.
local NUMBERED_GROUPS = { "door", "wall", "pane", "flora" }
local OPENING_GROUPS = { "door", "trapdoor", "fence", "fence_gate" }

---@param def table
---@param groups string[]
---@return boolean
local function is_in_any(def, groups)
	for _, group in ipairs(groups) do
		if (def.groups[group] or 0) > 0 then
			return true
		end
	end
	return false
end

---Whether a node is a door, a gate or the like.
---@param def table
---@return boolean
function variants.opens(def)
	return is_in_any(def, OPENING_GROUPS)
end

---The words of a name, after its mod's.
---@param name string
---@return string[]
function variants.words(name)
	return name:gsub("^.*:", ""):split("_")
end

---The words of one name that another lacks.
---@param name string
---@param other string
---@return string[]
function variants.extra_words(name, other)
	local others, extra = variants.words(other), {}
	for _, word in ipairs(variants.words(name)) do
		local index = table.indexof(others, word)
		if index > 0 then
			table.remove(others, index)
		else
			table.insert(extra, word)
		end
	end
	return extra
end

---Whether a node is something that players build with, as liquids, markers and the world's own walls are not.
---Nor are corals and kelp, whose items change the ground that they are planted in.
---@param def table
---@return boolean
local function is_buildable(def)
	local is_liquid = def.liquidtype ~= "none" and def.liquid_range ~= 0
	local is_fixed = not def.diggable or is_in_any(def, { "unbreakable", "immortal" })
	return not (is_liquid or is_fixed or def.drawtype == "airlike" or def.drawtype == "plantlike_rooted")
end

---An item's definition, if players can get it under this very name and place it.
---@param name string
---@return table?
local function placeable_item(name)
	local def = rawget(core.registered_items, name)
	if not def or is_hidden(def) then
		return nil
	elseif def.type == "node" then
		return is_buildable(def) and def or nil
	end
	return def.type == "craft" and rawget(def, "on_place") and def or nil
end

---@param def table
---@return table stack It is empty unless the node always drops one and the same thing.
local function sole_drop(def)
	return ItemStack(type(def.drop) == "string" and def.drop or "")
end

---The items that a hidden node may come from, the likeliest first.
---@param def table
---@return string[]
local function list_candidates(def)
	local related = {}
	for _, item in ipairs(fortress.items.drops(def)) do
		if #variants.extra_words(item, def.name) < #variants.words(item) then
			table.insert(related, item)
		end
	end
	local candidates = {}
	if type(def.drop) == "string" then
		table.insert_all(candidates, related)
	end
	local stem = def.name:match("^(.*)_[^_:]*$")
	while stem do
		table.insert(candidates, stem)
		stem = stem:match("^(.*)_[^_:]*$")
	end
	table.insert(candidates, def.name .. "_flat")
	table.insert_all(candidates, related)
	return candidates
end

---@param def table
---@param word string
---@return boolean
local function is_shape_word(def, word)
	if word == "open" or word == "closed" then
		return variants.opens(def)
	elseif word:match("^%a$") or word:match("^%d+$") then
		return is_in_any(def, NUMBERED_GROUPS)
	end
	return SHAPE_WORDS[word] ~= nil
end

---Whether a node differs from an item only in shape: by its name, its light and what digging it gives.
---@param def table
---@param item table
---@return boolean
local function is_variant(def, item)
	if item.type ~= "node" then
		return fortress.stock.kind_of(item.name) == "door" or is_in_any(def, { "door" })
	end
	local words = variants.extra_words(def.name, item.name)
	table.insert_all(words, variants.extra_words(item.name, def.name))
	for _, word in ipairs(words) do
		if not is_shape_word(def, word) then
			return false
		end
	end
	local is_same_drop = table.concat(fortress.items.drops(def), " ") == table.concat(fortress.items.drops(item), " ")
	return def.light_source == item.light_source and (is_same_drop or sole_drop(def):get_name() == item.name)
end

---@type table<string, string>?
local first_nodes

---The node that an item first makes. For seeds and the like, that is the first by name of those that drop it.
---@param item table
---@return string?
local function plain_node(item)
	if item.type == "node" then
		return item.name
	elseif not first_nodes then
		first_nodes = {}
		for _, def in ipairs(definitions.filter(core.registered_nodes, is_hidden)) do
			local drop = sole_drop(def):get_name()
			if variants.words(drop)[1] == variants.words(def.name)[1] then
				first_nodes[drop] = first_nodes[drop] or def.name
			end
		end
	end
	return first_nodes[item.name]
end

---@param def table
---@param item table
---@return NodeSource?
local function source_from(def, item)
	if is_variant(def, item) then
		local drop = sole_drop(def)
		return { item = item.name, count = drop:get_name() == item.name and drop:get_count() or 1 }
	elseif item.type == "node" and item.walkable ~= def.walkable then
		-- A beacon's beam is no state of the beacon.
		return nil
	end
	local plain = plain_node(item)
	return plain and { item = item.name, count = 1, becomes = plain ~= def.name and plain or nil }
end

---Some games leave a variant in the creative inventory, and some a door's leaf.
---@param def table
---@return NodeSource
local function visible_source(def)
	local item = placeable_item(sole_drop(def):get_name())
	local is_candidate = item and item ~= def and (item.type == "node" or fortress.game.is_door(def.name))
	if item and is_candidate and is_variant(def, item) and not core.get_all_craft_recipes(def.name) then
		return assert(source_from(def, item))
	end
	return { item = def.name, count = 1 }
end

---@param def table A node's.
---@return NodeSource?
function variants.source(def)
	if not is_buildable(def) then
		return nil
	elseif not is_hidden(def) then
		return visible_source(def)
	end
	for _, name in ipairs(list_candidates(def)) do
		local item = placeable_item(name)
		local source = item and source_from(def, item)
		if source then
			return source
		end
	end
	-- Tilled soil, for one, has nothing in its name of the dirt that it is made from.
	local dropped = placeable_item(sole_drop(def):get_name())
	if dropped and dropped.type == "node" then
		return { item = dropped.name, count = 1, becomes = dropped.name }
	end
end

return variants
