---Tells labour what is being made for its plans, and what could be.

local S = fortress.S
local camp, land, recipes = industry.camp, industry.land, industry.recipes
local schedule = industry.schedule

-- A reason names this many of the things that are lacking.
local NAMED_LIMIT = 3
-- A dry run tells by this which steps only make a furnace.
local FURNACE_DEMAND = { item = "", count = 1, by = "" }

---@param counts table<string, integer>
---@param limit integer?
---@return string text Such as "6 Apple Tree and 2 Coal Lump".
function industry.list_text(counts, limit)
	local items, parts = industry.sorted_keys(counts), {}
	for i = 1, math.min(#items, limit or #items) do
		parts[i] = ("%d %s"):format(counts[items[i]], fortress.nodes.label(items[i]))
	end
	if #items > #parts then
		table.insert(parts, S("more"))
	end
	local last = table.remove(parts)
	return parts[1] and S("@1 and @2", table.concat(parts, ", "), last) or last or ""
end

---How many of a demand's items are on their way, and what the others lack.
---@param fort Fortress
---@param demand Demand
---@return integer coming
---@return string? lacking
function industry.assess(fort, demand)
	local missing = demand.missing or {}
	local lacking = next(missing) and not missing[demand.item] and industry.list_text(missing, NAMED_LIMIT) or nil
	for _, step in ipairs(schedule.of(fort).chain.steps) do
		if step.demand == demand and step.ready > 0 and camp.lacks(fort, camp.kind_for(step)) then
			return 0, lacking or (camp.kind_for(step) == "furnace" and S("a furnace") or S("a bench"))
		end
	end
	return demand.coming or 0, lacking
end

---@param fort Fortress
---@param item string
---@return integer coming
---@return string? lacking
local function count_coming(fort, item)
	local total, lacking = 0, nil
	for _, demand in ipairs(schedule.of(fort).demands) do
		if demand.item == item and not demand.order and demand.lacking > 0 then
			local coming, its_lack = industry.assess(fort, demand)
			total, lacking = total + coming, lacking or its_lack
		end
	end
	return total, lacking
end

---@param fort Fortress
---@param node_name string
---@return boolean
local function is_making_tool(fort, node_name)
	for _, demand in ipairs(schedule.of(fort).demands) do
		if demand.nodes and table.indexof(demand.nodes, node_name) > 0 and industry.assess(fort, demand) > 0 then
			return true
		end
	end
	return false
end

---@type table<Fortress, {held: string, items: string[]}>
local makeable = setmetatable({}, { __mode = "k" })

---Finds what could be made from the kinds of item that are held, however few there are of each.
---@param fort Fortress
---@param held table<string, integer>
local function update_makeable(fort, held)
	local names = industry.sorted_keys(held)
	local signature = table.concat(names, " ")
	if makeable[fort] and makeable[fort].held == signature then
		return
	end
	local ways = industry.costs.find_ways(names, function()
		return 0
	end, function(recipe)
		return not recipe.is_salvage
	end)
	local items = {}
	for _, item in ipairs(recipes.items) do
		items[#items + 1] = ways.recipe[item] and item
	end
	makeable[fort] = { held = signature, items = items }
end

---@param fort Fortress
---@return string[]
function industry.list_makeable(fort)
	return makeable[fort] and makeable[fort].items or {}
end

schedule.register_on_round(function(fort, current)
	if fortress.members.any_online(fort) then
		update_makeable(fort, current.held)
	end
end)

---@param fort Fortress
---@param items table<string, integer>
---@return Chain chain
---@return WorkshopKind[] to_build
local function plan_items(fort, items)
	local chain, names, lacking = schedule.spare_chain(fort), industry.sorted_keys(items), {}
	for _, item in ipairs(names) do
		lacking[item] = chain:take(item, items[item])
	end
	for _, item in ipairs(names) do
		chain:make(item, lacking[item], { item = item, count = lacking[item], by = "" })
	end
	local to_build = {}
	-- A furnace's own steps join the list as it is gone through.
	for _, step in ipairs(chain.steps) do
		local kind = camp.kind_for(step)
		if table.indexof(to_build, kind) < 0 and not camp.has(fort, kind) then
			table.insert(to_build, kind)
			if kind == "furnace" then
				chain:make(recipes.furnace, chain:take(recipes.furnace, 1), FURNACE_DEMAND)
			end
		end
	end
	return chain, to_build
end

---@param steps Step[]
---@return ChainLine[] lines One for each craft.
local function describe_steps(steps)
	local crafts, times, fuels, lines = {}, {}, {}, {}
	for _, step in ipairs(steps) do
		local key = step.craft.key
		crafts[#crafts + 1] = not times[key] and step.craft or nil
		times[key] = (times[key] or 0) + step.times
		for item, count in pairs(step.fuels) do
			fuels[item] = (fuels[item] or 0) + count
		end
	end
	for i, craft in ipairs(crafts) do
		local inputs = {}
		for item in pairs(craft.inputs) do
			inputs[item] = recipes.count_input(craft, item, times[craft.key])
		end
		local output = industry.list_text({ [craft.output] = times[craft.key] * craft.count })
		local from = industry.list_text(inputs)
		local text = craft.is_cooked and S("Cook @1 from @2", output, from) or S("Make @1 from @2", output, from)
		lines[i] = { name = craft.output, text = text }
	end
	for _, item in ipairs(industry.sorted_keys(fuels)) do
		table.insert(lines, { name = item, text = S("Burn @1", industry.list_text({ [item] = fuels[item] })) })
	end
	return lines
end

---@param fort Fortress
---@param items table<string, integer>
---@return ChainLine[]
local function explain(fort, items)
	if not next(items) then
		return {}
	end
	local chain, to_build = plan_items(fort, items)
	if chain.steps[1] and next(chain.missing) and land.refresh(fort) then
		chain, to_build = plan_items(fort, items)
	end
	local lines = {}
	-- Without any step, the bill says it all.
	for _, item in ipairs(chain.steps[1] and industry.sorted_keys(chain.missing) or {}) do
		local text = S("Lacks @1", industry.list_text({ [item] = chain.missing[item] }))
		table.insert(lines, { name = item, text = text, is_missing = true })
	end
	local for_furnace, for_plan = {}, {}
	for _, step in ipairs(chain.steps) do
		table.insert(step.demand == FURNACE_DEMAND and for_furnace or for_plan, step)
	end
	if table.indexof(to_build, "bench") > 0 then
		table.insert(lines, { name = industry.workshops.BENCH, text = S("Build a bench") })
	end
	table.insert_all(lines, describe_steps(for_furnace))
	if table.indexof(to_build, "furnace") > 0 then
		table.insert(lines, { name = recipes.furnace, text = S("Build a furnace") })
	end
	table.insert_all(lines, describe_steps(for_plan))
	return lines
end

labour.set_supplier({
	category = industry.CATEGORY,
	count_coming = count_coming,
	is_making_tool = is_making_tool,
	list_makeable = industry.list_makeable,
	can_make_tool = function(fort, node_name)
		return select(2, schedule.spare_chain(fort):choose_tool(node_name, 1)) > 0
	end,
	explain = explain,
})
