---The game's crops, and the one that a manager has chosen for a field.
local crops = {}
agriculture.crops = crops

local S = fortress.S
local expect, title_of = fortress.expect, fortress.nodes.label

-- A refusal names this many of the game's crops.
local NAMED_LIMIT = 8

---@alias CropChoice {zone: integer, seed: string}

---@type string[] Every seed of the game, in order of name.
crops.seeds = {}

-- An adapter may be asked only once every mod has loaded.
core.register_on_mods_loaded(function()
	for item in pairs(core.registered_items) do
		if fortress.game.sowing(item) then
			table.insert(crops.seeds, item)
		end
	end
	table.sort(crops.seeds)
end)

---@return CropChoice
local function decode(data)
	return { zone = expect.count(data.zone), seed = expect.text(data.seed) }
end

---@type (fun(fort: Fortress): CropChoice[]), fun(fort: Fortress)
local choices_of, save = fortress.store.ledger("crops", decode)

---@param seed string
---@return string title That of what it is grown for.
function crops.title(seed)
	return title_of(assert(fortress.game.sowing(seed)).produce)
end

---@param fort Fortress
---@param zone Zone
---@return string? seed Nil if none was chosen, or the game no longer has it.
function crops.chosen(fort, zone)
	for _, choice in ipairs(choices_of(fort)) do
		if choice.zone == zone.id and table.indexof(crops.seeds, choice.seed) > 0 then
			return choice.seed
		end
	end
end

---@param seed string? As `chosen` gives it.
---@return string
function crops.choice_title(seed)
	return seed and crops.title(seed) or S("As needed")
end

---@param text string The title of a crop, or the title or the name of its seed. It is in lower case.
---@param language string A crop may be named in it, or in English.
---@return string? seed
---@return string? problem
local function find_seed(text, language)
	local titles = {}
	local function is_typed(title)
		return text == fortress.plain_text(title, language):lower() or text == fortress.plain_text(title, "en"):lower()
	end
	for i, seed in ipairs(crops.seeds) do
		if text == seed or is_typed(crops.title(seed)) or is_typed(title_of(seed)) then
			return seed
		end
		titles[i] = i <= NAMED_LIMIT and crops.title(seed) or nil
	end
	return nil, S("Name a crop, such as: @1", table.concat(titles, ", "))
end

---Saves a field's choice, and drops those of fields that are gone.
---@param fort Fortress
---@param id integer
---@param seed string?
local function record_choice(fort, id, seed)
	local list, kept = choices_of(fort), {}
	for _, zone in ipairs(labour.zones.of(fort, "field")) do
		kept[zone.id] = zone.id ~= id
	end
	for i = #list, 1, -1 do
		if not kept[list[i].zone] then
			table.remove(list, i)
		end
	end
	if seed then
		table.insert(list, { zone = id, seed = seed })
	end
	save(fort)
end

---@param player_name string
---@param id number? A field's.
---@param typed string With none, the field grows what is needed most again.
---@return boolean ok
---@return string reason
function crops.choose(player_name, id, typed)
	local fort, refusal = fortress.members.with_right(player_name, "manager")
	if not fort then
		return false, refusal
	end
	local text = typed:trim():lower()
	local seed, problem = find_seed(text, fortress.language_of(player_name))
	if not seed and text ~= "" then
		return false, assert(problem)
	end
	for _, zone in ipairs(labour.zones.of(fort, "field")) do
		if zone.id == id then
			record_choice(fort, zone.id, seed)
			return true,
				seed and S("Workers will sow @1 as the soil comes free", crops.title(seed)) or S(
					"Workers will sow what is needed most"
				)
		end
	end
	return false, S("There is no such field")
end
