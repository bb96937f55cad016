---What workers leave behind, and which items on the ground are a fortress's own.
local belongings = {}
labour.belongings = belongings

local roster, stock = fortress.roster, fortress.stock

---What an item that a worker has dropped has for its dropper. No player can have such a name.
---@param fort Fortress
---@return string
local function dropper_name(fort)
	return "fortress " .. fort.id
end

---Whether a member or a worker dropped an item.
---@param fort Fortress
---@param entity table
---@return boolean
function belongings.is_ours(fort, entity)
	return fort.members[entity.dropped_by or ""] ~= nil or entity.dropped_by == dropper_name(fort)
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
				object:get_luaentity().dropped_by = dropper_name(fort)
			end
		end
	end
	local any = next(record.items) ~= nil
	record.items = {}
	return any
end

---Puts everything that a worker has in the stock, and what does not fit on the ground at home.
---@param fort Fortress
---@param record WorkerRecord
function belongings.hand_in(fort, record)
	put_tools_away(record)
	for _, chest in ipairs({ unpack(fort.chests) }) do
		core.load_area(chest.pos)
		for item, count in pairs(stock.put(fort, chest, record.items)) do
			roster.take(record, item, count)
		end
	end
	belongings.drop(fort, record, fort.home)
end

-- Stacks on the ground merge, and keep one's dropper. A stack that two have dropped is neither's own.
core.register_on_mods_loaded(function()
	local item_entity = core.registered_entities["__builtin:item"]
	local try_merge_with = item_entity.try_merge_with
	if not try_merge_with then
		return
	end
	function item_entity:try_merge_with(own_stack, object, other)
		local has_merged = try_merge_with(self, own_stack, object, other)
		if has_merged and self.dropped_by ~= other.dropped_by then
			self.dropped_by = nil
		end
		return has_merged
	end
end)
