---What workers leave behind, and which items on the ground are a fortress's own.
local belongings = {}
labour.belongings = belongings

local roster, stock = fortress.roster, fortress.stock

-- Dropped items vanish at a certain age, and a worker's may lie for long before anyone comes.
local AGELESS = -1e9
-- Among a stack's droppers, these stand for items that nobody is known to have dropped, and for too many to list.
local UNKNOWN, MANY, DROPPER_LIMIT = "?", "many players", 8

---What an item that a worker has dropped has for its dropper. No player can have such a name.
---@param fort Fortress
---@return string
local function dropper_name(fort)
	return "fortress " .. fort.id
end

---@param entity table
---@return string[]
local function droppers_of(entity)
	return (entity.dropped_by or UNKNOWN):split(",")
end

---Whose a stack on the ground is.
---@param fort Fortress
---@param entity table
---@return "ours"|"stranger's"|"unknown"
function belongings.whose(fort, entity)
	local whose = "ours"
	for _, name in ipairs(droppers_of(entity)) do
		if name == UNKNOWN then
			whose = "unknown"
		elseif not fort.members[name] and name ~= dropper_name(fort) then
			return "stranger's"
		end
	end
	return whose
end

---@param record WorkerRecord
local function put_tools_away(record)
	for _, tool in ipairs(record.tools) do
		roster.give(record, ItemStack(tool))
	end
	record.tools = {}
end

---Leaves everything that a worker has on the ground.
---@param fort Fortress
---@param record WorkerRecord
---@param pos Pos
---@return boolean any
function belongings.drop(fort, record, pos)
	put_tools_away(record)
	core.load_area(pos)
	for item, count in pairs(record.items) do
		local stack = ItemStack(item)
		for left = count, 1, -stack:get_stack_max() do
			stack:set_count(math.min(left, stack:get_stack_max()))
			local object = core.add_item(pos, stack)
			if object then
				local entity = object:get_luaentity()
				entity.dropped_by = dropper_name(fort)
				entity.age = AGELESS
			end
		end
	end
	local any = next(record.items) ~= nil
	record.items = {}
	return any
end

---Puts what a worker of a disbanded fortress has in the stock, and what does not fit on the ground at home.
---@param fort Fortress
---@param record WorkerRecord
function belongings.hand_in(fort, record)
	put_tools_away(record)
	for item in pairs(record.items) do
		if fortress.is_removed_on_disband(item) then
			record.items[item] = nil
		end
	end
	for _, chest in ipairs({ unpack(fort.chests) }) do
		chest.by = fortress.rights.actor(fort, chest.by)
		core.load_area(chest.pos)
		fortress.terrain.mark_modified(chest.pos)
		for item, count in pairs(stock.put(fort, chest, record.items)) do
			roster.take(record, item, count)
		end
	end
	belongings.drop(fort, record, fort.home)
end

-- Stacks on the ground merge, and would keep only one's dropper.
core.register_on_mods_loaded(function()
	local item_entity = core.registered_entities["__builtin:item"]
	local try_merge_with = item_entity.try_merge_with
	if not try_merge_with then
		return
	end
	function item_entity:try_merge_with(own_stack, object, other)
		local has_merged = try_merge_with(self, own_stack, object, other)
		if has_merged and self.dropped_by ~= other.dropped_by then
			local names = droppers_of(self)
			for _, name in ipairs(droppers_of(other)) do
				if table.indexof(names, name) < 0 then
					table.insert(names, name)
				end
			end
			self.dropped_by = #names <= DROPPER_LIMIT and table.concat(names, ",") or MANY
		end
		return has_merged
	end
end)
