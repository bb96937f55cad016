---Woods: felling grown trees, gathering saplings and planting them.

local S = fortress.S
local budget = fortress.budget

-- Saplings are planted this far apart, and no nearer than `CLEARANCE` + 1 to any other tree.
local SPACING, CLEARANCE = 4, 2
-- A fortress has no more trees than this ordered felled, by anyone, before a wood orders another.
local FELLING_LIMIT = 3
-- A trunk is followed this far up, and its crown is sought this far above its top and to its sides.
local TRUNK_HEIGHT, CROWN_HEIGHT, CROWN_RADIUS = 32, 4, 2
-- Fallen saplings are gathered within this distance, until the stock has this many.
local GATHER_RADIUS, ENOUGH_SAPLINGS = 6, 32

local FELLING = { state = "working" }
local QUEUED = { state = "waiting", reason = S("other fellings come first") }
-- A visit may find some on the ground.
local NO_SAPLINGS = { state = "waiting", reason = S("no saplings in the stock"), needs_visits = true }

---@param node Node
---@return boolean
local function is_trunk(node)
	return core.get_item_group(node.name, "tree") > 0
end

---@param node Node
---@return boolean
local function is_sapling(node)
	return core.get_item_group(node.name, "sapling") > 0
end

---@param node Node
---@return boolean
local function is_leaves(node)
	return core.get_item_group(node.name, "leaves") > 0
end

---Whether a known node passes a test, in a box around a column.
---@param holding Holding
---@param pos Pos
---@param radius integer
---@param low integer
---@param high integer
---@param test fun(node: Node): any
---@return boolean
local function is_any_near(holding, pos, radius, low, high, test)
	for y = pos.y + high, pos.y + low, -1 do
		for z = pos.z - radius, pos.z + radius do
			for x = pos.x - radius, pos.x + radius do
				if test(holding.fort.knowledge:node(x, y, z)) then
					return true
				end
			end
		end
	end
	return false
end

---Whether a trunk is known to have leaves, as a post or a wall of logs does not.
---@param holding Holding
---@param plot Plot
---@return boolean
local function is_living(holding, plot)
	local height = 1
	while height < TRUNK_HEIGHT and is_trunk(holding:node(plot, height)) do
		height = height + 1
	end
	return is_any_near(holding, plot.pos, CROWN_RADIUS, height - 1, height + CROWN_HEIGHT, is_leaves)
end

---@param node Node
---@return boolean
local function is_tree(node)
	return is_trunk(node) or is_sapling(node)
end

---@param holding Holding
---@param plot Plot
---@return boolean?
local function is_planting_place(holding, plot)
	local rect, pos, node = holding.zone.rect, plot.pos, holding:node(plot, 0)
	-- The rows lie evenly between the edges.
	local is_in_rows = (pos.x - rect.x0) % SPACING == math.floor((rect.x1 - rect.x0) % SPACING / 2)
		and (pos.z - rect.z0) % SPACING == math.floor((rect.z1 - rect.z0) % SPACING / 2)
	return is_in_rows
		and node.replaceable
		and not holding:is_planned(plot)
		and not is_any_near(holding, pos, CLEARANCE, -1, 1, is_tree)
end

---@param sapling string
---@return Verdict
local function plant(sapling)
	---@type Chore
	local chore = {
		activity = S("Planting a sapling"),
		item = sapling,
		perform = function(worker, holding, plot)
			return agriculture.weed(worker, holding, plot)
				or labour.gather.plant(worker, plot.pos, sapling, holding:planner())
		end,
	}
	return { state = "working", chore = chore }
end

---@param holding Holding
---@param plot Plot
---@return Verdict?
local function judge_tree(holding, plot)
	if labour.is_planned(holding.fort, plot.pos) then
		return FELLING
	elseif not is_living(holding, plot) then
		return nil
	elseif holding.stores.logs >= agriculture.PLENTY then
		return agriculture.RESTING
	elseif not fortress.members.has_role(holding.fort, holding:planner(), "manager") then
		return { state = "waiting", reason = S("@1 may no longer give orders", holding:planner()) }
	end
	local obstacle = holding:find_obstacle(plot)
	if not obstacle and labour.count_planned(holding.fort, "chop") >= FELLING_LIMIT then
		return QUEUED
	end
	return obstacle or FELLING
end

---@param holding Holding
---@param plot Plot
---@return Verdict?
local function judge(holding, plot)
	local node, sapling = holding:node(plot, 0), holding.stores.sapling
	if is_trunk(node) then
		return judge_tree(holding, plot)
	elseif is_sapling(node) then
		local least_light = fortress.game.sapling_light(node.name) or 0
		return plot.light and plot.light < least_light and agriculture.DARK or agriculture.GROWING
	elseif not is_planting_place(holding, plot) then
		return nil
	elseif not sapling then
		return NO_SAPLINGS
	elseif plot.light and plot.light < fortress.game.sapling_light(sapling) then
		return agriculture.DARK
	end
	return plant(sapling)
end

---@param holding Holding
---@param plot Plot
local function order_felling(holding, plot)
	labour.order(holding:planner(), { tool = "chop", a = plot.pos, b = plot.pos }, function(ok, reason)
		plot.is_ordered = ok
		if not ok then
			agriculture.refuse(plot, reason)
		end
	end)
end

---Gives a plan for each grown tree, a few at a time. Workers then fetch an axe and take care as for any felling.
---@param holding Holding
local function order_fellings(holding)
	local fort = holding.fort
	for _, plot in ipairs(holding.plots) do
		local stands, is_planned = is_trunk(holding:node(plot, 0)), labour.is_planned(fort, plot.pos)
		if plot.is_ordered and not is_planned then
			plot.is_ordered = nil
			if stands then
				agriculture.refuse(plot, S("its felling was cancelled"))
			end
		elseif stands and not is_planned and judge_tree(holding, plot) == FELLING and holding:is_marked() then
			budget.call(order_felling, holding, plot)
		end
		budget.pause()
	end
end

agriculture.register_kind({
	id = "wood",
	title = S("Wood"),
	plural = S("Woods"),
	overlapped = S("That overlaps a wood"),
	keeper = S("Forester"),
	help = S("Mark two corners above soil. Workers fell its grown trees, and plant saplings from the stock."),
	colour = "#3f9b4f",
	is_plot = function(node, ground)
		-- Nobody has seen the ground under a trunk.
		if is_trunk(node) then
			return ground.unknown or (ground.solid and not is_trunk(ground))
		end
		return node.passable and core.get_item_group(ground.name, "soil") > 0
	end,
	judge = judge,
	prepare = order_fellings,
	after_chore = function(worker, holding, plot)
		if holding.stores.saplings < ENOUGH_SAPLINGS then
			labour.gather.pick_up(worker, plot.pos, GATHER_RADIUS, fortress.game.sapling_light, holding:planner())
		end
	end,
})
