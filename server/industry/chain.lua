---Works out the crafts that turn a stock into what is wanted, and which raw materials are lacking. It changes nothing
---in the world, and its methods may pause.
---@class Chain
---@field stock table<string, integer> What will be left over once every step is done.
---@field at_hand table<string, integer> What is held now, and is not spoken for.
---@field known table<string, any> The raw materials that the fortress knows where to get.
---@field refused table<string, any> The keys of crafts that the game would not let be done.
---@field steps Step[] Each comes after those that make its inputs.
---@field missing table<string, integer>
local Chain = {}
Chain.__index = Chain
industry.Chain = Chain

local budget, mixing = fortress.budget, industry.mixing
local costs, fuel, recipes, sources = industry.costs, industry.fuel, industry.recipes, industry.sources

-- Of two things in stock, the one that is nearer to the land is used first.
local HELD_COST = 1e-7

---@class Step
---@field craft Craft
---@field times integer
---@field ready integer How many of those the items are at hand for.
---@field fuels table<string, integer>
---@field lacks_fuel boolean?
---@field is_last boolean It makes what was asked for.
---@field demand Demand
---@field key string? It is kept by `schedule.key`.

---What making a number of something would come to.
---@class Trial
---@field steps Step[]
---@field changes table<string, integer> To the stock.
---@field missing table<string, integer>
---@field surplus table<string, integer> What its steps make beyond what is needed. It is a part of `changes`.
---@field exhausted string? An item that was to come from the stock, of which there is too little.

---One way to make an item.
---@class Tree
---@field items string[] Each comes before what goes into it.
---@field crafts table<string, Craft>
---@field is_held table<string, boolean>
---@field stand_ins table<string, string[]> By group ingredient, the other items of it that are held, the best first.

---@param held table<string, integer>
---@param known table<string, any>
---@param refused table<string, any>
---@return Chain
function Chain.new(held, known, refused)
	local chain = { known = known, refused = refused, steps = {}, missing = {} }
	chain.stock, chain.at_hand = table.copy(held), table.copy(held)
	return setmetatable(chain, Chain)
end

---@param counts table<string, integer>
---@param item string
---@param count integer
local function add(counts, item, count)
	counts[item] = (counts[item] or 0) + count
end

---Counts on items that are not at hand yet.
---@param item string
---@param count integer
function Chain:expect(item, count)
	add(self.stock, item, count)
end

---@param item string
---@param count integer
function Chain:reserve_at_hand(item, count)
	self.at_hand[item] = math.max(0, (self.at_hand[item] or 0) - count)
end

---Sets aside up to `count` of an item.
---@param item string
---@param count integer
---@return integer lacking
function Chain:take(item, count)
	local taken = math.min(count, self.stock[item] or 0)
	add(self.stock, item, -taken)
	self:reserve_at_hand(item, taken)
	return count - taken
end

---@param items string[]
---@param cost_of fun(item: string): number
local function sort_by_cost(items, cost_of)
	table.sort(items, function(a, b)
		if cost_of(a) ~= cost_of(b) then
			return cost_of(a) < cost_of(b)
		end
		return a < b
	end)
end

---Finds what else is held of a tree's group ingredients. An item that the tree takes anyway is left for that.
---@param tree Tree
---@param is_listed table<string, boolean> Its items.
function Chain:add_stand_ins(tree, is_listed)
	local rarity, added = sources.rarity(tree.items[1]), {}
	for _, craft in pairs(tree.crafts) do
		for _, ingredient in ipairs(craft.recipe.ingredients) do
			if recipes.members[ingredient] and not tree.stand_ins[ingredient] then
				local items = {}
				for _, item in ipairs(recipes.members[ingredient]) do
					if (self.stock[item] or 0) > 0 and not is_listed[item] and sources.rarity(item) <= rarity then
						table.insert(items, item)
						added[item] = true
					end
				end
				sort_by_cost(items, sources.base_cost)
				tree.stand_ins[ingredient] = items
			end
		end
		budget.pause()
	end
	for item in pairs(added) do
		table.insert(tree.items, item)
	end
end

---@param target string
---@param ruled_out table<string|Recipe, boolean> Items that are not to come from the stock alone, and recipes.
---@return Tree? tree Nil if a recipe turned out to be of no use. It has then been ruled out.
function Chain:find_tree(target, ruled_out)
	local ancestry, rarity = costs.ancestry(target), sources.rarity(target)
	local tree = { items = { target }, crafts = {}, is_held = {}, stand_ins = {} }
	local ways = costs.find_ways(ancestry.items, function(item)
		if sources.rarity(item) > rarity then
			return nil
		elseif (self.stock[item] or 0) > 0 and item ~= target and not ruled_out[item] then
			tree.is_held[item] = true
			return sources.base_cost(item) * HELD_COST
		end
		return sources.raw_cost(item, self.known[item])
	end, function(recipe)
		return ancestry.recipes[recipe] and not ruled_out[recipe]
	end)
	local is_listed = { [target] = true }
	for _, item in ipairs(tree.items) do
		local recipe = ways.recipe[item]
		local craft = recipe and recipes.resolve(recipe, ways.choice)
		if recipe and (not craft or self.refused[craft.key]) then
			ruled_out[recipe] = true
			return nil
		end
		tree.crafts[item] = craft
		for input in pairs(craft and craft.inputs or {}) do
			tree.items[#tree.items + 1] = not is_listed[input] and input or nil
			is_listed[input] = true
		end
		budget.pause()
	end
	sort_by_cost(tree.items, function(item)
		return -ways.cost[item]
	end)
	self:add_stand_ins(tree, is_listed)
	return tree
end

---@param trial Trial
---@param item string
---@return integer
function Chain:count_in_trial(trial, item)
	return (self.stock[item] or 0) + (trial.changes[item] or 0)
end

---@param trial Trial
---@param item string
---@param count integer
---@return integer taken
function Chain:take_in_trial(trial, item, count)
	local taken = math.min(count, self:count_in_trial(trial, item))
	add(trial.changes, item, -taken)
	return taken
end

---@param trial Trial
---@param step Step
function Chain:find_fuel(trial, step)
	local left, seconds = step.times, step.craft.seconds
	-- A furnace is loaded with one kind of fuel, so each kind must cook whole items.
	for _, item in ipairs(fuel.items) do
		local covered = math.min(left, math.floor(self:count_in_trial(trial, item) * fuel.seconds[item] / seconds))
		if covered > 0 then
			step.fuels[item] = self:take_in_trial(trial, item, math.ceil(covered * seconds / fuel.seconds[item]))
			left = left - covered
		end
	end
	local item = left > 0 and fuel.easiest(self.known)
	if item then
		step.lacks_fuel = true
		add(trial.missing, item, math.ceil(left * seconds / fuel.seconds[item]))
	end
end

---@param tree Tree
---@param count integer
---@return Trial
function Chain:try(tree, count)
	local trial, needed = { steps = {}, changes = {}, missing = {}, surplus = {} }, { [tree.items[1]] = count }
	local function count_spare(item)
		return self:count_in_trial(trial, item) - (needed[item] or 0)
	end
	for place, item in ipairs(tree.items) do
		local lacking, craft = needed[item] or 0, tree.crafts[item]
		if place > 1 then
			lacking = lacking - self:take_in_trial(trial, item, lacking)
		end
		if lacking > 0 and craft then
			local times = math.ceil(lacking / craft.count)
			trial.surplus[item] = times * craft.count - lacking
			add(trial.changes, item, trial.surplus[item])
			for _, portion in ipairs(mixing.split(craft, times, tree.stand_ins, count_spare, self.refused)) do
				local step = { craft = portion.craft, times = portion.times, fuels = {}, is_last = place == 1 }
				table.insert(trial.steps, 1, step)
				for input in pairs(step.craft.inputs) do
					add(needed, input, recipes.count_input(step.craft, input, step.times))
				end
			end
		elseif lacking > 0 and tree.is_held[item] then
			trial.exhausted = trial.exhausted or item
		elseif lacking > 0 then
			trial.missing[item] = lacking
		end
		budget.pause()
	end
	for _, step in ipairs(trial.steps) do
		if step.craft.is_cooked then
			self:find_fuel(trial, step)
		end
	end
	return trial
end

---A step that waits for a raw material may never be done, so no other demand may count on its surplus.
---@param trial Trial
function Chain:drop_doubtful_surplus(trial)
	local is_doubtful = {}
	for _, step in ipairs(trial.steps) do
		local output, waits = step.craft.output, step.lacks_fuel
		for input in pairs(step.craft.inputs) do
			waits = waits or trial.missing[input] ~= nil or is_doubtful[input]
		end
		if waits and not is_doubtful[output] then
			is_doubtful[output] = true
			self:take_in_trial(trial, output, trial.surplus[output])
		end
		budget.pause()
	end
end

---@param trial Trial
---@param demand Demand
function Chain:commit(trial, demand)
	self:drop_doubtful_surplus(trial)
	for item, count in pairs(trial.changes) do
		add(self.stock, item, count)
	end
	for item, count in pairs(trial.missing) do
		add(self.missing, item, count)
	end
	for _, step in ipairs(trial.steps) do
		local craft = step.craft
		step.demand = demand
		step.ready = recipes.count_possible(craft, step.times, function(item)
			return self.at_hand[item] or 0
		end)
		for item in pairs(craft.inputs) do
			self:reserve_at_hand(item, recipes.count_input(craft, item, step.times))
		end
		for item, count in pairs(step.fuels) do
			self:reserve_at_hand(item, count)
		end
		table.insert(self.steps, step)
		budget.pause()
	end
end

---@param trial Trial
---@return boolean
local function is_whole(trial)
	return not trial.exhausted and not next(trial.missing)
end

---The most, up to `count`, that a tree gives without running short.
---@param tree Tree
---@param count integer
---@return integer
function Chain:count_most(tree, count)
	if is_whole(self:try(tree, count)) then
		return count
	end
	local low, high = 0, count - 1
	while low < high do
		local middle = math.ceil((low + high) / 2)
		if is_whole(self:try(tree, middle)) then
			low = middle
		else
			high = middle - 1
		end
	end
	return low
end

---Adds the steps that make new items. It takes the cheapest way for as long as the stock allows, and then the next.
---@param item string
---@param count integer
---@param demand Demand
---@return integer coming How many of them nothing is lacking for.
---@return table<string, integer> missing What the rest lack.
function Chain:make(item, count, demand)
	local ruled_out, coming = {}, 0
	while coming < count do
		local tree = self:find_tree(item, ruled_out)
		if tree then
			local most = self:count_most(tree, count - coming)
			-- One more than that shows what runs out first.
			local exhausted = coming + most < count and self:try(tree, most + 1).exhausted
			self:commit(self:try(tree, most), demand)
			coming = coming + most
			local rest = self:try(tree, count - coming)
			exhausted = exhausted or rest.exhausted
			if not exhausted then
				self:commit(rest, demand)
				return coming, rest.missing
			end
			ruled_out[exhausted] = true
		end
	end
	return coming, {}
end

---@param item string
---@param count integer
---@return integer possible How many of that many the stock can make.
function Chain:count_makeable(item, count)
	local copy = Chain.new(self.stock, self.known, self.refused)
	return (copy:make(item, count, { item = item, count = count, by = "" }))
end

---@type table<string, string[]>
local tools_for = {}

---The tools that dig a node, can be made, and are not rare. The quickest is the first.
---@param node_name string
---@return string[]
local function list_tools(node_name)
	if not tools_for[node_name] then
		local tools = {}
		for tool in pairs(core.registered_tools) do
			if recipes.making[tool] and sources.rarity(tool) < 2 and labour.dig_time(node_name, tool) then
				table.insert(tools, tool)
			end
			budget.pause()
		end
		table.sort(tools, function(a, b)
			local a_time, b_time = labour.dig_time(node_name, a), labour.dig_time(node_name, b)
			if a_time ~= b_time then
				return a_time < b_time
			end
			return a < b
		end)
		tools_for[node_name] = tools
	end
	return tools_for[node_name]
end

---The quickest tool for a node that the stock can make, or else the one that is easiest to get the makings of.
---@param node_name string
---@param count integer How many are wanted.
---@return string? tool
---@return integer possible
function Chain:choose_tool(node_name, count)
	local easiest
	for _, tool in ipairs(list_tools(node_name)) do
		local possible = self:count_makeable(tool, count)
		if possible > 0 then
			return tool, possible
		elseif not easiest or sources.base_cost(tool) <= sources.base_cost(easiest) then
			easiest = tool
		end
	end
	return easiest, 0
end
