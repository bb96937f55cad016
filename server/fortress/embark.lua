---Founds fortresses.

local S = fortress.S
local budget, site, terrain = fortress.budget, fortress.site, fortress.terrain

local WORKERS = math.floor(fortress.setting("fortress_workers", 7, 1, 50))
local FORTRESS_LIMIT = fortress.setting("fortress_limit", 64, 1, 1024)
-- This much land is generated before the first look, so that the first view is full.
local SURROUNDINGS = vector.new(48, 20, 48)

local NAME_STARTS = { "Deep", "Iron", "Amber", "Granite", "Copper", "Ember", "Flint", "Silver" }
local NAME_ENDS = { "holm", "delve", "hall", "gate", "hearth", "vault", "watch" }

---@type table<string, boolean>
local embarking = {}
---One search runs at a time, so two players cannot both be given the same land.
local searching = false

---Founds a fortress at a place that the caller has checked. Its workers have not looked around yet.
---@param player_name string
---@param home Pos
---@param spots Pos[] Where the stock chest goes, then where workers stand.
---@return Fortress
function fortress.found(player_name, home, spots)
	local id = fortress.store.next_number("fortress")
	local random = PcgRandom(fortress.grid.key_of(home) % 2 ^ 31 + home.z)
	local fort = fortress.add({
		id = id,
		name = NAME_STARTS[random:next(1, #NAME_STARTS)] .. NAME_ENDS[random:next(1, #NAME_ENDS)],
		owner = player_name,
		members = { [player_name] = "owner" },
		invited = {},
		claim = site.claim(home),
		deepened = 0,
		home = home,
		chests = {},
		litter = {},
	})
	local has_kit = fortress.founders.take_kit(player_name)
	for i = 0, WORKERS - 1 do
		local record = fortress.roster.add(fort, spots[i % (#spots - 1) + 2])
		if has_kit then
			record.tools = fortress.game.first_tools()
		end
	end
	if has_kit then
		core.load_area(spots[1])
		fortress.stock.found(fort, spots[1])
		fortress.recovery.note_founding(fort, spots[1])
	end
	core.log("action", ("[fortress] %s founds fortress %d at %s"):format(player_name, id, core.pos_to_string(home)))
	fortress.store.together(function()
		for _, record in ipairs(fort.workers) do
			fortress.roster.save(fort, record)
		end
		fortress.save(fort)
	end)
	return fort
end

---Whether a player's fortress is still being founded.
---@param player_name string
---@return boolean
function fortress.is_embarking(player_name)
	return embarking[player_name] == true
end

---@class Embarkation
---@field wanted fun(): boolean False abandons the search, as when the player has left.
---@field progress fun(text: string)
---@field objection (fun(home: Pos): string?)? Why the fortress is not to be founded at the place that was found.
---@field founded fun(fort: Fortress) Called as soon as the fortress exists.
---@field done fun(fort: Fortress?, problem: string?) Called once its surroundings are known, or on failure.

---@param player_name string
---@param start Pos
---@param caller Embarkation
---@return Site?
local function search(player_name, start, caller)
	local found = site.find(start, player_name, function(tried)
		if tried > 0 then
			caller.progress(S("Looking further afield for dry, level land (@1 searched)...", tried))
		end
		return caller.wanted()
	end)
	if found then
		terrain.emerge(vector.subtract(found.home, SURROUNDINGS), vector.add(found.home, SURROUNDINGS))
	end
	return found
end

---@param fort Fortress
local function look_around(fort)
	fortress.sight.survey(fort, vector.offset(fort.home, 0, 1, 0))
	-- The workers at the camp's corners see past most of what hides ground from its middle.
	for i = 4, math.min(7, #fort.workers) do
		fortress.sight.survey(fort, vector.offset(fort.workers[i].pos, 0, 1, 0))
	end
end

---Why a search cannot end in a fortress.
---@param found Site?
---@param caller Embarkation
---@return string? problem
local function find_problem(found, caller)
	if #fortress.all >= FORTRESS_LIMIT then
		return S("This world has all the fortresses it allows. Ask its host to raise fortress_limit.")
	elseif not caller.wanted() then
		return S("Embarking was abandoned. Use /embark to start again.")
	elseif not found then
		return S("There is no free, dry, level land near here. Travel elsewhere and use /embark again.")
	elseif not site.is_free(found.home) then
		return S("Another fortress has just dug down into that land. Use /embark again.")
	elseif caller.objection then
		return caller.objection(found.home)
	end
end

---Founds a fortress where a search has ended, and has it look around.
---@param player_name string
---@param found Site
---@param caller Embarkation
local function settle(player_name, found, caller)
	local fort = fortress.found(player_name, found.home, found.spots)
	caller.founded(fort)
	local surveyor = budget.spawn(function()
		budget.enter("embarking")
		look_around(fort)
	end, function()
		embarking[player_name] = nil
		caller.done(fort)
	end)
	surveyor.awaited = true
end

---Finds land at or near `start` and founds a fortress on it. It takes some seconds.
---@param player_name string
---@param start Pos
---@param caller Embarkation
function fortress.embark(player_name, start, caller)
	if embarking[player_name] then
		caller.done(nil, S("You are already embarking. Wait for it to finish."))
		return
	end
	local existing = fortress.of(player_name)
	if existing then
		caller.done(nil, S("You already have a fortress, @1. Use /overseer to plan.", existing.name))
		return
	end
	embarking[player_name] = true
	caller.progress(S("Looking for dry, level land..."))
	local searcher = budget.spawn(function()
		budget.enter("embarking")
		while searching do
			budget.sleep(0)
		end
		searching = true
		if #fortress.all < FORTRESS_LIMIT then
			return search(player_name, start, caller)
		end
	end, function(found)
		searching = false
		local problem = find_problem(found, caller)
		if problem then
			embarking[player_name] = nil
			caller.done(nil, problem)
		else
			settle(player_name, found, caller)
		end
	end)
	searcher.awaited = true
end
