---Takes the modpack's things out of the map, leaves what they held on the ground, and shuts the server down.

local accounts, orders_name = ...

local BLOCK_SIZE = 16
-- A block that was never generated does not become active, and has no objects either.
local ACTIVATION_TIMEOUT_US = 15e6
-- Dropped items vanish at a certain age, and nobody is here yet to pick these up.
local AGELESS = -1e9

local file = assert(io.open(core.get_worldpath() .. "/" .. orders_name))
---@type {mods: string[], blocks: integer[][], disposable: string[]}
local orders = core.parse_json(file:read("*a"))
file:close()

local our_mods = table.key_value_swap(orders.mods)

---@param name string It names a node, an item or an entity.
---@return boolean
local function is_ours(name)
	return our_mods[name:match("^([%w_]+):")] ~= nil
end

---Like stacks are joined first, because two that merge on the ground start to age.
---@param pos Pos
---@param counts table<string, integer> Its keys are the item strings of single items.
local function drop_items(pos, counts)
	core.load_area(pos)
	for item, count in pairs(counts) do
		local stack = ItemStack(item)
		local size = stack:get_stack_max()
		if not is_ours(stack:get_name()) then
			for left = count, 1, -size do
				stack:set_count(math.min(left, size))
				local object = core.add_item(pos, stack)
				if object then
					object:get_luaentity().age = AGELESS
				end
			end
		end
	end
end

---@param counts table<string, integer>
---@param stack table It is an ItemStack.
---@param times integer?
local function add_count(counts, stack, times)
	if not stack:is_empty() then
		local item = stack:peek_item(1):to_string()
		counts[item] = (counts[item] or 0) + stack:get_count() * (times or 1)
	end
end

---@param fort Fortress
local function drop_worker_loads(fort)
	local counts = {}
	for _, worker in ipairs(fort.workers) do
		for item, count in pairs(worker.items) do
			add_count(counts, ItemStack(item), count)
		end
		for _, tool in ipairs(worker.tools) do
			add_count(counts, ItemStack(tool))
		end
	end
	drop_items(fort.home, counts)
end

---@param pos vector
local function clear_cell(pos)
	local is_our_node = is_ours(core.get_node(pos).name)
	local meta = core.get_meta(pos)
	local inventory = meta:get_inventory()
	local counts = {}
	for list, stacks in pairs(inventory:get_lists()) do
		for index, stack in ipairs(stacks) do
			if is_our_node then
				add_count(counts, stack)
			elseif is_ours(stack:get_name()) then
				inventory:set_stack(list, index, "")
			end
		end
	end
	if is_our_node then
		add_count(counts, ItemStack(meta:get_string("made_of")))
		-- A scaffold would drop it a second time.
		meta:set_string("made_of", "")
		core.remove_node(pos)
		drop_items(pos, counts)
	end
end

---@param corner vector
local function clear_block(corner)
	local far_corner = corner:add(BLOCK_SIZE - 1)
	core.load_area(corner)
	for _, pos in ipairs(core.find_nodes_with_meta(corner, far_corner)) do
		clear_cell(pos)
	end
	local area = VoxelArea(corner, far_corner)
	for index in area:iterp(corner, far_corner) do
		local pos = area:position(index)
		if is_ours(core.get_node(pos).name) then
			clear_cell(pos)
		end
	end
end

---@return boolean found
local function remove_objects()
	local found = false
	for _, entity in pairs(core.luaentities) do
		local is_dropped = entity.name == "__builtin:item"
		if is_ours(is_dropped and entity.itemstring or entity.name) then
			entity.object:remove()
			found = true
		end
	end
	return found
end

local corners = {}
for index, block in ipairs(orders.blocks) do
	corners[index] = vector.new(unpack(block)) * BLOCK_SIZE
end

local function finish()
	-- An object leaves its block only some steps after it is removed.
	if remove_objects() then
		core.after(0.1, finish)
		return
	end
	if our_mods.fortress then
		for _, fort in ipairs(fortress.all) do
			drop_worker_loads(fort)
		end
	end
	for _, corner in ipairs(corners) do
		clear_block(corner)
	end
	accounts.remove_ours(orders.disposable)
	core.log("action", "Overseer's things are removed")
	core.request_shutdown()
end

---Objects can be reached only in active blocks.
---@param deadline integer
local function finish_when_active(deadline)
	for _, corner in ipairs(corners) do
		if not core.compare_block_status(corner, "active") and core.get_us_time() < deadline then
			core.after(0.1, finish_when_active, deadline)
			return
		end
	end
	finish()
end

-- Workers must stand still, or they would build and carry after the map was searched.
core.register_on_mods_loaded(function()
	local steps = core.registered_globalsteps
	for index = #steps, 1, -1 do
		local origin = core.callback_origins[steps[index]]
		if origin and our_mods[origin.mod] then
			table.remove(steps, index)
		end
	end
end)

core.after(0, function()
	for _, corner in ipairs(corners) do
		core.forceload_block(corner, true, -1)
	end
	finish_when_active(core.get_us_time() + ACTIVATION_TIMEOUT_US)
end)
