---Fields: tilling, sowing and harvesting.

local S, P = fortress.S, fortress.P
local crops, watering = agriculture.crops, agriculture.watering

-- Tilled soil has this rating or more.
local TILLED = 2

local NO_SEEDS = { state = "waiting", reason = S("no seeds for this soil in the stock") }
local WRONG_SOIL = { state = "waiting", reason = S("its crop does not grow on this soil") }
agriculture.NO_HOE = { state = "waiting", reason = S("no hoe in the stock") }

---@type string?
local bucket

-- An adapter may be asked only once every mod has loaded.
core.register_on_mods_loaded(function()
	bucket = fortress.game.water_bucket()
end)

---@param choices string[]
---@param ground Node
---@return string? seed The first that grows there.
local function first_seed_for(choices, ground)
	for _, seed in ipairs(choices) do
		if fortress.game.grows_on(seed, ground.name) then
			return seed
		end
	end
end

---@param ground Node
---@return boolean
local function is_tilled(ground)
	return core.get_item_group(ground.name, "soil") >= TILLED
end

---Whether a plot holds nothing but perhaps a weed. Whatever stands on tilled soil is taken to have been planted.
---@param holding Holding
---@param plot Plot
---@return boolean?
local function is_bare(holding, plot)
	local node = holding:node(plot, 0)
	local is_weed = node.replaceable and node.passable and not is_tilled(holding:node(plot, -1))
	return (node.air or is_weed) and not holding:is_planned(plot)
end

---@param worker Worker
---@param holding Holding
---@param plot Plot
---@return string? problem
function agriculture.weed(worker, holding, plot)
	if not holding:node(plot, 0).air then
		return labour.gather.clear(worker, plot.pos, holding:planner())
	end
end

---@param worker Worker
---@param holding Holding
---@param plot Plot
---@return string? problem
local function harvest(worker, holding, plot)
	local seed = assert(fortress.game.crop(holding:node(plot, 0).name)).seed --[[@as string]]
	local before = worker.record.items[seed] or 0
	local problem = labour.gather.clear(worker, plot.pos, holding:planner())
	-- A crop gives more seeds than it takes, which would fill every chest in the end. One is kept to sow again.
	local spare = (worker.record.items[seed] or 0) - before - 1
	if spare > 0 and holding.stores:total(seed) >= agriculture.PLENTY and worker:take(seed, spare) then
		core.add_item(plot.pos, ItemStack({ name = seed, count = spare }))
	end
	return problem
end

local RIPE = { state = "working", chore = { activity = S("Harvesting"), perform = harvest } }

---@param seed string
---@param needs_hoe boolean
---@return Verdict
local function sow(seed, needs_hoe)
	---@type Chore
	local chore = {
		activity = needs_hoe and S("Tilling") or S("Sowing"),
		item = seed,
		needs_hoe = needs_hoe,
		-- Both are done at once, since a game may turn bare tilled soil back into dirt.
		perform = function(worker, holding, plot)
			local problem = agriculture.weed(worker, holding, plot)
			if needs_hoe and not problem then
				local hoe = assert(agriculture.carried_hoe(worker))
				problem = labour.gather.till(worker, vector.offset(plot.pos, 0, -1, 0), hoe, holding:planner())
			end
			return problem or labour.gather.plant(worker, plot.pos, seed, holding:planner())
		end,
	}
	return { state = "working", chore = chore }
end

---@param worker Worker
---@param holding Holding
---@param plot Plot
---@return string? problem
local function water(worker, holding, plot)
	return agriculture.weed(worker, holding, plot) or watering.dig_hole(worker, holding, plot, assert(bucket))
end

---@param holding Holding
---@param plot Plot
---@return Verdict?
local function check_water(holding, plot)
	if not holding.watered or holding.watered[plot] then
		return nil
	elseif plot == holding.water_plot and is_bare(holding, plot) then
		return { state = "working", chore = { activity = S("Digging a water hole"), item = bucket, perform = water } }
	end
	local reason = P("no water within @1 cell", "no water within @1 cells", fortress.game.water_reach())
	if bucket and not holding.stores.at_hand[bucket] then
		reason = S("@1, and no @2 in the stock", reason, fortress.nodes.label(bucket))
	elseif bucket and not holding.water_plot then
		reason = S("@1, and no good place for a water hole", reason)
	end
	return { state = "waiting", reason = reason }
end

---@param holding Holding
---@param plot Plot
---@return Verdict
local function judge_bare(holding, plot)
	local stores, ground = holding.stores, holding:node(plot, -1)
	local chosen = crops.chosen(holding.fort, holding.zone)
	local seed = first_seed_for(chosen and { chosen } or stores.seeds, ground)
	if not seed then
		return chosen and WRONG_SOIL or NO_SEEDS
	elseif not stores.at_hand[seed] then
		return { state = "waiting", reason = S("no @1 in the stock", fortress.nodes.label(seed)) }
	elseif stores:produce(seed) >= agriculture.PLENTY then
		return agriculture.RESTING
	elseif not is_tilled(ground) and not stores.hoe then
		return agriculture.NO_HOE
	elseif plot.light and plot.light < assert(fortress.game.sowing(seed)).light then
		return agriculture.DARK
	end
	return check_water(holding, plot) or sow(seed, not is_tilled(ground))
end

---@param holding Holding
---@param plot Plot
---@return Verdict?
local function judge(holding, plot)
	local node = holding:node(plot, 0)
	local crop = fortress.game.crop(node.name)
	if crop and crop.seed and fortress.game.sowing(crop.seed) then
		return holding.stores:produce(crop.seed) >= agriculture.PLENTY and agriculture.RESTING or RIPE
	elseif is_bare(holding, plot) then
		return judge_bare(holding, plot)
	elseif node.air or not node.passable or not is_tilled(holding:node(plot, -1)) then
		return nil
	end
	-- A crop that has been roofed over stops growing.
	local least_light = (core.registered_nodes[node.name] or {}).minlight or 0
	if plot.light and plot.light < least_light then
		return agriculture.DARK
	end
	return check_water(holding, plot) or agriculture.GROWING
end

agriculture.register_kind({
	id = "field",
	title = S("Field"),
	plural = S("Fields"),
	overlapped = S("That overlaps a field"),
	keeper = S("Farmer"),
	help = S("Mark two corners above soil. Workers sow what is needed most. Click the field to choose its crop."),
	colour = "#d8b84a",
	check_game = function()
		if not crops.seeds[1] then
			return S("This game has no crops that workers know how to grow")
		end
	end,
	is_plot = function(node, ground)
		return node.passable and ground.solid and first_seed_for(crops.seeds, ground)
	end,
	judge = judge,
	on_change = watering.update,
	prepare = function(holding)
		if holding.watered and holding.stores.at_hand[bucket] and holding.stores.seeds[1] then
			watering.plan_hole(holding, is_bare)
		else
			holding.water_plot = nil
		end
	end,
})
