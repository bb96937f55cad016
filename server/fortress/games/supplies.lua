---Chooses the first tools and supplies of an unknown game, from ordinary things that a player could get.
local supplies = {}

local path = core.get_modpath("fortress") .. "/games/"

local definitions = dofile(path .. "definitions.lua")
local sources = dofile(path .. "sources.lua")
local toolbox = dofile(path .. "toolbox.lua")
local filter, is_hidden, shapes = definitions.filter, definitions.is_hidden, fortress.shapes

---How many of each material are wanted, and in how many of the chest's slots at most.
local WANTED = {
	{ kind = "block", count = 297, slots = 6 },
	{ kind = "stairs", count = 32, slots = 2 },
	{ kind = "ladder", count = 32, slots = 2 },
	{ kind = "door", count = 8, slots = 2 },
	{ kind = "furniture", count = 7, slots = 7 },
}
local SEEDS, SAPLINGS = 48, 8

---What workers will have to dig: the game's stone first, then its other ground and its trees.
---@param ground table<string, boolean>
---@return table[]
local function list_terrain(ground)
	local terrain = filter(core.registered_nodes, function(def)
		-- A game that makes its map in Lua may name no ground to the engine.
		local is_ground = ground[def.name] or (not next(ground) and def.is_ground_content and def.drawtype == "normal")
		return def.walkable and (is_ground or (def.groups.tree or 0) > 0)
	end)
	local stone = core.registered_nodes.mapgen_stone
	if stone and stone.walkable then
		table.insert(terrain, 1, stone)
	end
	return terrain
end

---Whether a material does nothing but stand there, and is what digging it gives back.
---@param def table
---@param kind string
---@return boolean
local function is_plain(def, kind)
	if def.type ~= "node" then
		return true
	elseif def.light_source > 0 or def.damage_per_second > 0 or def.on_use or def.groups.slippery then
		return false
	elseif kind == "stairs" and not shapes.rise(def) then
		return false
	elseif kind == "block" and (def.on_rightclick or def.on_construct or def.on_timer or rawget(def, "on_punch")) then
		return false
	end
	local drops = fortress.items.drops(def)
	-- Beds and the like may drop nothing, and hand the item over themselves.
	return table.indexof(drops, def.name) > 0 or (kind ~= "block" and (drops[1] or "") == "")
end

---@class Survey
---@field stone table
---@field costs table<string, number>
---@field tools table[] The chosen ones.
---@field items table[] All that a player could get.

---@param def table?
---@return string?
local function first_texture(def)
	local tile = def and def.tiles and def.tiles[1]
	if type(tile) == "table" then
		return tile.name
	end
	return tile
end

---Whether a material is the obvious one: what stone gives, stairs to match, or a ladder that goes on a wall.
---@param def table
---@param kind string
---@param stone table
---@return boolean
local function is_obvious(def, kind, stone)
	local quarried = fortress.items.drops(stone)
	if kind == "block" then
		return table.indexof(quarried, def.name) > 0
	elseif kind == "stairs" then
		return first_texture(def) == first_texture(core.registered_nodes[quarried[1]] or stone)
	end
	return shapes.has_facing(def) or shapes.is_wallmounted(def)
end

---How poor a choice a material is. Each number counts only where those before it are equal.
---@param def table
---@param kind string
---@param survey Survey
---@return number[]
local function rank_material(def, kind, survey)
	local unlike_stone = 0
	for group, rating in pairs(survey.stone.groups) do
		if kind == "block" and def.groups[group] ~= rating then
			unlike_stone = unlike_stone + 1
		end
	end
	local obscurity = 1
	if is_obvious(def, kind, survey.stone) then
		obscurity = 0
	end
	-- Variants have longer names than the plain thing.
	return {
		obscurity,
		survey.costs[def.name] or math.huge,
		unlike_stone,
		#def.name,
	}
end

---@param a number[]
---@param b number[]
---@return boolean
local function is_less(a, b)
	for i = 1, #a do
		if a[i] ~= b[i] then
			return a[i] < b[i]
		end
	end
	return false
end

---@param kind string
---@param survey Survey
---@return string?
local function choose_material(kind, survey)
	local best, best_rank
	for _, def in ipairs(survey.items) do
		local is_fit = fortress.stock.kind_of(def.name) == kind and is_plain(def, kind)
		if is_fit and kind == "block" then
			-- A wall that nobody can take down is an administrator's.
			is_fit = toolbox.least_time(def, survey.tools) < math.huge
		end
		if is_fit then
			local rank = rank_material(def, kind, survey)
			if not best_rank or is_less(rank, best_rank) then
				best, best_rank = def.name, rank
			end
		end
	end
	return best
end

---@return Survey?
local function survey_game()
	local tools = toolbox.list()
	local traced = sources.trace(function(node)
		return toolbox.least_time(node, tools) < math.huge
	end)
	local terrain = list_terrain(traced.ground)
	local stone = terrain[1]
	if not stone then
		return nil
	end
	local function has_source(def)
		return traced.costs[def.name] or traced.crafted[def.name]
	end
	-- Many games craft in a way of their own, which the engine knows nothing of.
	local candidates, are_recipes_known = toolbox.narrow(tools, stone, has_source)
	candidates = toolbox.narrow(candidates, stone, function(def)
		return traced.costs[def.name]
	end)
	local chosen = toolbox.choose(terrain, candidates)
	local items = filter(core.registered_items, function(def)
		return not is_hidden(def) and (has_source(def) or not are_recipes_known)
	end)
	return { stone = stone, costs = traced.costs, tools = chosen, items = items }
end

---What a first field and a first wood need, as far as the game has it.
---@return string[] stacks
local function list_farm_supplies()
	local game, stacks = fortress.game, {}
	local function add_first(test, count)
		local def = filter(core.registered_items, function(def)
			return not is_hidden(def) and test(def.name)
		end)[1]
		if def then
			table.insert(stacks, ("%s %d"):format(def.name, math.min(count, ItemStack(def.name):get_stack_max())))
		end
	end
	add_first(game.sowing, SEEDS)
	if stacks[1] then
		stacks[#stacks + 1] = game.hoe()
		stacks[#stacks + 1] = game.water_reach() and game.water_bucket()
	end
	add_first(game.sapling_light, SAPLINGS)
	return stacks
end

---@type {tools: string[], stacks: string[]}?
local choice

---@return {tools: string[], stacks: string[]}
local function choose()
	local survey = survey_game()
	local tools = {}
	local stacks = { "fortress:chest 4" }
	if not survey then
		return { tools = tools, stacks = stacks }
	end
	for i, tool in ipairs(survey.tools) do
		tools[i] = tool.name
	end
	table.insert_all(stacks, tools)
	for _, wanted in ipairs(WANTED) do
		local item = choose_material(wanted.kind, survey)
		if item then
			local size = ItemStack(item):get_stack_max()
			local total = math.min(wanted.count, size * wanted.slots)
			for given = 0, total - 1, size do
				table.insert(stacks, ("%s %d"):format(item, math.min(size, total - given)))
			end
		end
	end
	table.insert_all(stacks, list_farm_supplies())
	return { tools = tools, stacks = stacks }
end

---@return string[]
function supplies.first_tools()
	choice = choice or choose()
	return table.copy(choice.tools)
end

---@return string[]
function supplies.stacks()
	choice = choice or choose()
	return table.copy(choice.stacks)
end

return supplies
