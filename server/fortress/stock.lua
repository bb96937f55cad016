---A fortress's stock chests. Workers use one as the player who added it would, through its own callbacks.
local stock = {}
fortress.stock = stock

local S, P = fortress.S, fortress.P
local budget, nodes = fortress.budget, fortress.nodes

---@alias Material {name: string, title: string, kind: string, count: integer}

---@class Chest
---@field pos Pos
---@field by string
---@field counts table<string, integer> Tools and plain items, by name. Named or dyed ones are left alone.
---@field room table<string, integer> What fits on top of its stacks.
---@field free integer Empty slots.
---@field due number When it is next counted.
---@field problem string? Why workers cannot use it. It follows "The chest".
---@field shut_until number It has refused a worker, and is not tried before this.
---@field retry_seconds number Seconds for which it is left after its next refusal.
---@field filter (fun(item: string): boolean)? Workers put in only what passes it.

local CHEST_LIMIT, MATERIAL_LIMIT, LITTER_LIMIT = 64, 256, 64
local COUNT_INTERVAL, SHUT_SECONDS = 1, 120
-- Asking about protection can have side effects, so a closed chest is left for twice as long each time.
local FIRST_RETRY, LONGEST_RETRY = 2, 60
-- Players can write on tools, and a worker's record has a limited size.
local TOOL_BYTES = 8 * 1024

local LOCKED, PROTECTED, UNADOPTED = S("is locked"), S("is protected"), S("waits for a manager to adopt it")

---@param pos Pos
---@param by string
---@return Chest
function stock.new_chest(pos, by)
	return {
		pos = vector.copy(pos),
		by = by,
		counts = {},
		room = {},
		free = 0,
		due = 0,
		shut_until = 0,
		retry_seconds = FIRST_RETRY,
	}
end

---@param fort Fortress
---@param pos Pos
---@return Chest?
function stock.chest_at(fort, pos)
	for _, chest in ipairs(fort.chests) do
		if vector.equals(chest.pos, pos) then
			return chest
		end
	end
end

---Whether a chest is in the stock and open to workers.
---@param fort Fortress
---@param pos Pos
---@return boolean
function stock.is_in_use(fort, pos)
	local chest = stock.chest_at(fort, pos)
	return chest ~= nil and not chest.problem
end

---Notes that items of the fortress lie on the ground, for a worker to collect.
---@param fort Fortress
---@param pos Pos
function stock.note_litter(fort, pos)
	table.insert(fort.litter, 1, vector.copy(pos))
	fort.litter[LITTER_LIMIT + 1] = nil
	fort.stock_revision = fort.stock_revision + 1
	fortress.save(fort)
end

---@param fort Fortress
---@param chest Chest
function stock.remove(fort, chest)
	table.remove(fort.chests, table.indexof(fort.chests, chest))
	fort.stock_revision = fort.stock_revision + 1
	fortress.save(fort)
end

---@param chest Chest
---@param item string An item string.
---@return boolean
function stock.accepts(chest, item)
	return not chest.filter or chest.filter(item:match("%S*"))
end

---Has workers put only some items in a chest, and those there sooner than elsewhere. This is not saved.
---@param fort Fortress
---@param chest Chest
---@param filter (fun(item: string): boolean)?
function stock.set_filter(fort, chest, filter)
	chest.filter = filter
	fort.stock_revision = fort.stock_revision + 1
end

---@param chest Chest
---@param name string
---@return integer allowed
local function call_chest(chest, name, slot, stack)
	return fortress.call_inventory(chest.pos, chest.by, name, "main", slot, stack)
end

---@param stack table
---@return boolean
local function is_usable(stack)
	local name, text = stack:get_name(), stack:to_string()
	if core.registered_tools[name] then
		return #text <= TOOL_BYTES
	end
	-- Wear and metadata would follow the count.
	return text == name or text == name .. " " .. stack:get_count()
end

---A chest's stacks, if it is there and its player may use it.
---@param fort Fortress
---@param chest Chest
---@return table[]? stacks
---@return string? problem
local function open(fort, chest)
	local pos = chest.pos
	if not fortress.game.is_chest(core.get_node(pos).name) then
		return nil, S("is not there")
	elseif not fort.disbanded and not fortress.rights.may_work(fort, chest.by) then
		return nil, UNADOPTED
	elseif fortress.is_protected(pos, chest.by) then
		return nil, PROTECTED
	end
	local stacks = core.get_meta(pos):get_inventory():get_list("main") or {}
	for slot, stack in ipairs(stacks) do
		if not stack:is_empty() then
			if call_chest(chest, "allow_metadata_inventory_take", slot, stack) == 0 then
				return nil, LOCKED
			end
			break
		end
	end
	return stacks
end

---The stacks to count in a chest. One that is closed has none, and is left alone for a while.
---@param fort Fortress
---@param chest Chest
---@return table[]
local function stacks_to_count(fort, chest)
	if budget.now() < chest.shut_until then
		return {}
	end
	local stacks, problem = open(fort, chest)
	if problem ~= chest.problem then
		chest.problem = problem
		chest.retry_seconds = FIRST_RETRY
		fort.stock_revision = fort.stock_revision + 1
	end
	if problem == LOCKED or problem == PROTECTED then
		chest.shut_until = budget.now() + chest.retry_seconds
		chest.retry_seconds = math.min(chest.retry_seconds * 2, LONGEST_RETRY)
	end
	return stacks or {}
end

---@param fort Fortress
---@param chest Chest
local function recount(fort, chest)
	chest.due = budget.now() + COUNT_INTERVAL
	core.load_area(chest.pos)
	local name = core.get_node(chest.pos).name
	if name ~= "ignore" and not fortress.game.is_chest(name) then
		-- Some games spill a chest that is dug.
		stock.note_litter(fort, chest.pos)
		stock.remove(fort, chest)
		return
	end
	local counts, room = {}, {}
	local free = 0
	for _, stack in ipairs(stacks_to_count(fort, chest)) do
		if stack:is_empty() then
			free = free + 1
		elseif is_usable(stack) then
			local item = stack:get_name()
			counts[item] = (counts[item] or 0) + stack:get_count()
			room[item] = (room[item] or 0) + stack:get_free_space()
		end
	end
	local has_changed = free ~= chest.free
	for item, count in pairs(counts) do
		if chest.counts[item] ~= count then
			has_changed = true
		end
	end
	chest.counts = counts
	chest.room = room
	chest.free = free
	if has_changed then
		fort.stock_revision = fort.stock_revision + 1
	end
end

---Counts the chests whose counts are out of date.
---@param fort Fortress
function stock.update(fort)
	for i = #fort.chests, 1, -1 do
		local chest = fort.chests[i]
		if chest and budget.now() >= chest.due then
			budget.call(recount, fort, chest)
			budget.pause()
		end
	end
end

---Why some of the stock is out of use, if any is.
---@param fort Fortress
---@return string? problem
function stock.problem(fort)
	for _, chest in ipairs(fort.chests) do
		if chest.problem then
			return S("a stock chest @1", chest.problem)
		end
	end
end

---Adds a chest to the stock, or has one that is in it used as another player from now on.
---@param fort Fortress
---@param pos Pos Loaded.
---@param by string
---@return string? problem
function stock.add(fort, pos, by)
	local chest = stock.new_chest(pos, by)
	local known = stock.chest_at(fort, pos)
	if not known and #fort.chests >= CHEST_LIMIT then
		return P("The stock may have @1 chest", "The stock may have @1 chests", CHEST_LIMIT)
	end
	local _, problem = open(fort, chest)
	if problem then
		return S("The chest @1", problem)
	elseif known then
		known.by = by
		known.shut_until = 0
	else
		table.insert(fort.chests, chest)
	end
	fortress.save(fort)
	-- The map may be saved with the chest before this record is next written.
	fortress.store.commit()
	recount(fort, known or chest)
end

---Games leave fake players out of their own log.
---@param fort Fortress
---@param chest Chest
---@param action string With a place for the items.
---@param stack table
local function log(fort, chest, action, stack)
	local items = ("%s %d"):format(stack:get_name(), stack:get_count())
	local text = "[fortress] %s %s the chest at %s, by a worker of fortress %d"
	core.log("action", text:format(chest.by, action:format(items), core.pos_to_string(chest.pos), fort.id))
end

---Counts a chest after a visit. One that turned the worker away is left for a while, so nobody keeps coming back.
---@param fort Fortress
---@param chest Chest
---@param refused boolean
local function end_visit(fort, chest, refused)
	if refused then
		chest.problem = LOCKED
		chest.shut_until = budget.now() + SHUT_SECONDS
	end
	recount(fort, chest)
end

---@param fort Fortress
---@param chest Chest Loaded, and in the stock.
---@param item string
---@param count integer
---@return table[] stacks Up to that many of it.
function stock.take(fort, chest, item, count)
	local inventory = core.get_meta(chest.pos):get_inventory()
	local stacks = open(fort, chest) or {}
	local taken = {}
	local refused = false
	for slot = 1, #stacks do
		if count <= 0 then
			break
		end
		-- The chest's callbacks may have moved things since it was opened.
		local stack = inventory:get_stack("main", slot)
		if stack:get_name() == item and is_usable(stack) then
			local allowed = call_chest(chest, "allow_metadata_inventory_take", slot, stack:peek_item(count))
			local part = stack:take_item(allowed)
			if part:is_empty() then
				refused = true
			else
				inventory:set_stack("main", slot, stack)
				table.insert(taken, part)
				count = count - part:get_count()
				log(fort, chest, "takes %s from", part)
				call_chest(chest, "on_metadata_inventory_take", slot, part)
			end
		end
	end
	end_visit(fort, chest, refused and #taken == 0)
	return taken
end

---Puts items on a chest's stacks of the same, and then in its empty slots.
---@param fort Fortress
---@param chest Chest
---@param item string
---@param count integer
---@return integer stored
---@return boolean refused
local function put_one(fort, chest, item, count)
	local inventory = core.get_meta(chest.pos):get_inventory()
	local one = ItemStack(item)
	local left = count
	local stacks = inventory:get_list("main") or {}
	for _, empty in ipairs({ false, true }) do
		for slot, stack in ipairs(stacks) do
			if left > 0 and stack:is_empty() == empty and stack:item_fits(one) then
				local part = ItemStack(one)
				part:set_count(math.min(left, one:get_stack_max() - stack:get_count()))
				part:set_count(call_chest(chest, "allow_metadata_inventory_put", slot, part))
				if part:is_empty() then
					return count - left, true
				end
				left = left - part:get_count()
				stack = inventory:get_stack("main", slot)
				left = left + stack:add_item(part):get_count()
				inventory:set_stack("main", slot, stack)
				log(fort, chest, "moves %s to", part)
				call_chest(chest, "on_metadata_inventory_put", slot, part)
			end
		end
	end
	return count - left, false
end

---@param fort Fortress
---@param chest Chest Loaded, and in the stock.
---@param items table<string, integer>
---@return table<string, integer> stored
function stock.put(fort, chest, items)
	local stored = {}
	local refused = false
	if open(fort, chest) then
		for item, count in pairs(items) do
			if fort.disbanded or stock.accepts(chest, item) then
				local number, is_refused = put_one(fort, chest, item, count)
				stored[item] = number > 0 and number or nil
				refused = refused or is_refused
			end
		end
	end
	end_visit(fort, chest, refused and not next(stored))
	return stored
end

---Places the game's chest, with the starting supplies.
---@param fort Fortress
---@param pos Pos
function stock.found(fort, pos)
	core.set_node(pos, { name = fortress.game.chest })
	local meta = core.get_meta(pos)
	meta:set_string("infotext", S("Stock Chest"))
	for _, item in ipairs(fortress.game.supplies()) do
		if ItemStack(item):is_known() then
			meta:get_inventory():add_item("main", item)
		end
	end
	fortress.terrain.exact(pos.x, pos.y, pos.z)
	table.insert(fort.chests, stock.new_chest(pos, fort.owner))
end

---Everything in the chests or carried, by name.
---@param fort Fortress
---@return table<string, integer>
function stock.totals(fort)
	local totals = {}
	local function add(counts)
		for item, count in pairs(counts) do
			totals[item] = (totals[item] or 0) + count
		end
	end
	for _, chest in ipairs(fort.chests) do
		add(chest.counts)
	end
	for _, record in ipairs(fort.workers) do
		add(record.items)
	end
	return totals
end

---@type table<string, string|false>
local kinds = {}

---The wire's kind of a building material, or false for anything else.
---@param item string
---@return string|false
function stock.kind_of(item)
	local def = core.registered_items[item]
	-- The modpack's own nodes, such as scaffolds, are never items.
	if not def or def.name ~= item or fortress.is_removed_on_disband(item) then
		return false
	elseif kinds[item] == nil then
		kinds[item] = fortress.game.material_kind(item, def) or false
	end
	return kinds[item]
end

---The kind under which an item is listed as a material. What only the Place tool can use has the kind "node".
---@param item string
---@return string?
local function listed_kind(item)
	return stock.kind_of(item) or (fortress.placement.node_of(item) and "node")
end

---The building materials that the fortress has, in order of name.
---@param fort Fortress
---@param also string[] Listed even if it has none.
---@param makeable string[] Listed after the others, where a tool other than Place takes them.
---@return Material[]
function stock.materials(fort, also, makeable)
	stock.update(fort)
	local totals = stock.totals(fort)
	local names, materials = {}, {}
	for _, item in ipairs(also) do
		totals[item] = totals[item] or 0
	end
	for item in pairs(totals) do
		if listed_kind(item) then
			table.insert(names, item)
		end
	end
	table.sort(names)
	for _, item in ipairs(makeable) do
		if not totals[item] and stock.kind_of(item) then
			totals[item] = 0
			table.insert(names, item)
		end
	end
	for i = 1, math.min(#names, MATERIAL_LIMIT) do
		local name = names[i]
		materials[i] = { name = name, title = nodes.label(name), kind = listed_kind(name), count = totals[name] }
	end
	return materials
end
