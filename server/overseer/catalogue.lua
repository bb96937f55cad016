---Tells clients what workers can build, so that a client has no rules of its own for a schematic's nodes.

-- With no more nodes than this, a message fits however badly their names pack.
local NODES_IN_MESSAGE = 400
local GROWTH_GROUPS = { "tree", "leaves", "flora" }

---Whether players can get an item under this very name.
---@param item string
---@return boolean
local function is_obtainable(item)
	local def = rawget(core.registered_items, item)
	return def ~= nil and (def.groups.not_in_creative_inventory or 0) == 0
end

---The item that a node is placed from. Games name the nodes of a door or a wall torch after their item.
---@param node string
---@return string?
local function item_of(node)
	---@type string?
	local name = node
	while name and not is_obtainable(name) do
		name = name:match("^(.*)_[^_:]*$")
	end
	return name
end

---Whether a node comes with another, as the unseen top of a door and the head of a bed do.
---@param def table
---@return boolean
local function only_needs_room(def)
	return def.drawtype == "airlike" or ((def.groups.bed or 0) > 0 and not fortress.game.is_bed(def.name))
end

---@param def table
---@param kind string?
---@return boolean
local function is_natural(def, kind)
	for _, group in ipairs(GROWTH_GROUPS) do
		if (def.groups[group] or 0) > 0 then
			return true
		end
	end
	return def.liquidtype ~= "none" or (def.is_ground_content and (kind == nil or kind == "block"))
end

---@param def table
---@return table? entry It is nil for a node that can be neither built nor left as it is.
local function describe(def)
	if only_needs_room(def) then
		return { node = def.name, kind = "clear" }
	end
	local item = item_of(def.name)
	local kind = item and fortress.stock.kind_of(item) or nil
	local natural = is_natural(def, kind)
	if kind or natural then
		return { node = def.name, kind = kind, item = kind and item, natural = natural or nil }
	end
end

---@return string[]
local function encode_messages()
	local entries = {}
	for _, def in pairs(core.registered_nodes) do
		entries[#entries + 1] = describe(def)
	end
	-- Names that are alike pack better together.
	table.sort(entries, function(a, b)
		return a.node < b.node
	end)
	local messages = {}
	for first = 1, #entries, NODES_IN_MESSAGE do
		local part = { unpack(entries, first, math.min(#entries, first + NODES_IN_MESSAGE - 1)) }
		local data = core.encode_base64(core.compress(overseer.json.encode(part), "zstd"))
		table.insert(messages, overseer.wire.encode("catalogue", { data = data }))
	end
	return messages
end

---The `catalogue` messages. They are made as the server starts, when no player waits for them.
---@type string[]
overseer.catalogue = {}

core.after(0, function()
	overseer.catalogue = encode_messages()
end)
