---Cooking in the game's own furnace, which workers fill and empty through its callbacks as a player would.
local furnace = {}
industry.furnace = furnace

local S = fortress.S
local budget, recipes, workshops = fortress.budget, industry.recipes, industry.workshops

local LISTS = { "dst", "src", "fuel" }
-- A furnace that has cooked nothing for this many seconds more than one item takes has gone out.
local PATIENCE = 5
-- One that is closed, or has failed, is left for this many server seconds.
local RETRY_SECONDS = 60

---What was last seen in a furnace.
---@class FurnaceState
---@field coming table<string, integer> What it holds, with what is cooking counted as cooked and burnt.
---@field raw_count integer How many items it has still to cook.
---@field deadline number It has gone out if it has cooked no more by this server time.
---@field is_empty boolean
---@field has_cooked boolean?
---@field is_announced boolean? Workers have been told that it is no longer cooking.
---@field problem string? It follows "The furnace".
---@field retry_at number?

---@type table<Workshop, FurnaceState>
local states = setmetatable({}, { __mode = "k" })

---@param workshop Workshop
---@return FurnaceState? state Nil until it has been looked at.
function furnace.state(workshop)
	return states[workshop]
end

---@param workshop Workshop
---@param problem string
local function close(workshop, problem)
	local state = states[workshop] or { coming = {}, raw_count = 0, deadline = 0, is_empty = true }
	state.problem, state.retry_at = problem, budget.now() + RETRY_SECONDS
	states[workshop] = state
end

---@param fort Fortress
---@param workshop Workshop Its map is loaded.
---@return table? inventory Nil if it is gone or may not be used.
local function open(fort, workshop)
	local pos = workshop.pos
	local inventory = core.get_meta(pos):get_inventory()
	if workshops.kind_of(core.get_node(pos).name) ~= "furnace" then
		workshops.remove(fort, workshop)
	elseif fortress.rights.problem(fort, workshop.by) then
		close(workshop, S("waits for a manager to adopt it"))
	elseif fortress.is_protected(pos, workshop.by) then
		close(workshop, S("is protected"))
	elseif inventory:get_size("src") * inventory:get_size("fuel") * inventory:get_size("dst") == 0 then
		close(workshop, S("is of a kind that workers cannot use"))
	else
		return inventory
	end
end

---@param workshop Workshop
---@param inventory table
local function count_contents(workshop, inventory)
	local old = states[workshop]
	local state = { coming = {}, raw_count = 0, deadline = 0, is_empty = true }
	local seconds = 0
	for _, list in ipairs(LISTS) do
		for _, stack in ipairs(inventory:get_list(list)) do
			local item, count = stack:get_name(), stack:get_count()
			local cooked = list == "src" and count > 0 and recipes.ask_engine({ item }, true)
			if cooked and not cooked.item:is_empty() then
				state.raw_count, seconds = state.raw_count + count, cooked.time
				item, count = cooked.item:get_name(), count * cooked.item:get_count()
			end
			state.is_empty = state.is_empty and count == 0
			if count > 0 and not (list == "fuel" and state.raw_count > 0) then
				state.coming[item] = (state.coming[item] or 0) + count
			end
		end
	end
	-- A furnace cooks nothing in a pause, and has not gone out for that.
	local has_got_on = not old or old.raw_count ~= state.raw_count or fortress.clock.is_paused()
	state.deadline = has_got_on and budget.now() + seconds + PATIENCE or old.deadline
	state.has_cooked = not inventory:is_empty("dst")
	states[workshop] = state
end

---@param state FurnaceState?
---@return boolean
function furnace.is_cooking(state)
	return state ~= nil and not state.problem and state.raw_count > 0 and budget.now() <= state.deadline
end

---Looks into a furnace that is new, cooking, or due to be tried again. One that is idle holds no map.
---@param fort Fortress
---@param workshop Workshop
function furnace.watch(fort, workshop)
	local state = states[workshop]
	local was_cooking = furnace.is_cooking(state)
	if state and not was_cooking and budget.now() < (state.retry_at or math.huge) then
		return
	end
	labour.keep_awake(fort)
	local inventory = fortress.loader.hold(workshop.pos, 0) and open(fort, workshop)
	if inventory then
		count_contents(workshop, inventory)
	end
end

---Takes all that is in a furnace.
---@param worker Worker
---@param workshop Workshop
---@return table<string, integer> cooked
function furnace.unload(worker, workshop)
	local inventory, cooked = open(worker.fort, workshop), {}
	if not inventory then
		return cooked
	end
	count_contents(workshop, inventory)
	local has_failed = states[workshop].raw_count > 0 and not states[workshop].has_cooked
	for _, list in ipairs(LISTS) do
		for slot = 1, inventory:get_size(list) do
			local stack = inventory:get_stack(list, slot)
			local function call(name, part)
				return fortress.call_inventory(workshop.pos, workshop.by, name, list, slot, part)
			end
			local part = stack:take_item(stack:is_empty() and 0 or call("allow_metadata_inventory_take", stack))
			if not part:is_empty() then
				inventory:set_stack(list, slot, stack)
				industry.hand_over(worker, part)
				call("on_metadata_inventory_take", part)
				if list == "dst" then
					cooked[part:get_name()] = (cooked[part:get_name()] or 0) + part:get_count()
				end
			end
		end
	end
	count_contents(workshop, inventory)
	if not states[workshop].is_empty then
		close(workshop, S("is locked"))
	elseif has_failed then
		close(workshop, S("did not cook"))
	end
	return cooked
end

---@param worker Worker
---@param workshop Workshop
---@param list string
---@param stack table The worker carries it.
---@return boolean is_put
local function put(worker, workshop, list, stack)
	local pos, by = workshop.pos, workshop.by
	stack:set_count(fortress.call_inventory(pos, by, "allow_metadata_inventory_put", list, 1, stack))
	local inventory = core.get_meta(pos):get_inventory()
	if stack:is_empty() or not inventory:is_empty(list) or not worker:take(stack:get_name(), stack:get_count()) then
		return false
	end
	inventory:set_stack(list, 1, stack)
	fortress.call_inventory(pos, by, "on_metadata_inventory_put", list, 1, stack)
	return true
end

---Fills a furnace from a worker's load, if it is empty.
---@param worker Worker
---@param workshop Workshop
---@param raw table A stack.
---@param fuel table A stack.
---@return boolean is_lit
function furnace.load(worker, workshop, raw, fuel)
	local inventory = open(worker.fort, workshop)
	if not inventory then
		return false
	end
	count_contents(workshop, inventory)
	if not states[workshop].is_empty then
		return false
	end
	local is_lit = put(worker, workshop, "src", raw) and put(worker, workshop, "fuel", fuel)
	count_contents(workshop, inventory)
	if not is_lit then
		close(workshop, S("is locked"))
	end
	return is_lit
end

---@param fort Fortress
function furnace.report_problems(fort)
	local notices = {}
	for _, workshop in ipairs(workshops.of(fort)) do
		local state, place = states[workshop], core.pos_to_string(workshop.pos)
		if state and state.problem then
			notices[place] = {
				topic = "furnace",
				key = place,
				level = "urgent",
				from = officers.holder(fort, "manager"),
				text = S("The furnace at @1 @2.", place, state.problem),
				pos = workshop.pos,
			}
		end
	end
	fortress.pages.keep(fort, "furnace", notices)
end

fortress.register_timed_nodes(function(fort)
	local positions = {}
	for _, workshop in ipairs(workshops.of(fort)) do
		positions[#positions + 1] = furnace.is_cooking(states[workshop]) and workshop.pos or nil
	end
	return positions
end)
