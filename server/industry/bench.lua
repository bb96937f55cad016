---The bench, and crafting at it as a player would in a crafting grid.
local bench = {}
industry.bench = bench

local S = fortress.S
local recipes, BENCH = industry.recipes, industry.workshops.BENCH

local WOOD, DARK_WOOD, IRON = "#a9783f", "#6b4722", "#c4c9d1"

---@return number[][]
local function list_boxes()
	local boxes = { { -0.5, 3 / 16, -0.5, 0.5, 0.5, 0.5 }, { -6 / 16, -4 / 16, -6 / 16, 6 / 16, -3 / 16, 6 / 16 } }
	for _, x in ipairs({ -7 / 16, 4 / 16 }) do
		for _, z in ipairs({ -7 / 16, 4 / 16 }) do
			table.insert(boxes, { x, -0.5, z, x + 3 / 16, 3 / 16, z + 3 / 16 })
		end
	end
	return boxes
end

fortress.made_nodes.register(BENCH, {
	description = S("Bench"),
	drawtype = "nodebox",
	node_box = { type = "fixed", fixed = list_boxes() },
	collision_box = { type = "regular" },
	tiles = {
		-- The top has a hammer on it.
		("[fill:16x16:%s^[fill:14x14:1,1:%s^[fill:2x8:7,5:%s^[fill:8x3:4,3:%s"):format(
			DARK_WOOD,
			WOOD,
			DARK_WOOD,
			IRON
		),
		"[fill:16x16:" .. DARK_WOOD,
		("[fill:16x16:%s^[fill:16x4:0,0:%s"):format(DARK_WOOD, WOOD),
	},
	paramtype = "light",
})

-- The game's callbacks are shown this grid. No player can have its owner's name, so it is sent to none.
local inventory = core.create_detached_inventory("industry:grid", {}, "industry bench")
inventory:set_size("craft", recipes.SIDE ^ 2)
inventory:set_width("craft", recipes.SIDE)

---Puts a stack in a worker's load, or on the ground if that has no room.
---@param worker Worker
---@param stack table
function industry.hand_over(worker, stack)
	if not stack:is_empty() and not worker:give(stack) then
		core.add_item(worker.record.pos, stack)
		fortress.stock.note_litter(worker.fort, worker.record.pos)
	end
end

---Whether the stock will count a stack as the item. It leaves alone what is named or dyed.
---@param stack table
---@param item string
---@return boolean
local function counts_as(stack, item)
	return stack:get_name() == item and (core.registered_tools[item] ~= nil or stack:peek_item(1):to_string() == item)
end

---Crafts once from a worker's load, through the game's callbacks. Inputs are taken and outputs given in one go.
---@param worker Worker It carries the inputs.
---@param craft Craft
---@param pos Pos
---@param by string
---@return integer made It is 0 if the game refused, or made something else.
function bench.craft(worker, craft, pos, by)
	local output, left = recipes.ask_engine(craft.slots, false)
	local player = fortress.fake_player(by, worker.record.pos, pos)
	inventory:set_list("craft", recipes.grid(craft.slots, false))
	local _, predicted = fortress.try(core.craft_predict, output.item, player, inventory:get_list("craft"), inventory)
	if ItemStack(predicted):get_name() ~= craft.output then
		fortress.empty_pockets()
		return 0
	end
	for item, count in pairs(craft.inputs) do
		assert(worker:take(item, count), "a crafter carries its inputs")
	end
	inventory:set_list("craft", left)
	local result = ItemStack(predicted)
	-- Some callbacks fail for a player who is offline, so each is called on its own.
	for _, callback in ipairs(core.registered_on_crafts) do
		local _, changed = fortress.try(callback, result, player, recipes.grid(craft.slots, false), inventory)
		result = ItemStack(changed or result)
	end
	local gains = fortress.empty_pockets()
	table.insert(gains, result)
	table.insert_all(gains, inventory:get_list("craft"))
	table.insert_all(gains, output.replacements)
	for _, stack in ipairs(gains) do
		industry.hand_over(worker, stack)
	end
	core.log("action", ("[industry] %s crafts %s, by a worker of fortress %d"):format(by, craft.output, worker.fort.id))
	return counts_as(result, craft.output) and result:get_count() or 0
end
