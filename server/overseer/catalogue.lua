---Tells clients what workers can build, so that a client has no rules of its own for a schematic's nodes.

local orientation, placement = fortress.orientation, fortress.placement

-- With no more JSON than this, a message fits however badly it packs.
local NODES_IN_MESSAGE, BYTES_IN_MESSAGE = 400, 44000
-- Clients refuse a catalogue that has a longer name.
local NAME_BYTES = 256

---@param def table
---@return table entry
local function describe(def)
	local name, source, is_part = def.name, placement.source(def.name), placement.is_part(def.name)
	local title, is_offered = placement.title(name)
	local entry = {
		node = name,
		title = title,
		part = is_part or nil,
		needs_room = (def.drawtype == "airlike" and not is_part) or nil,
		natural = placement.is_natural(def) or nil,
		paramtype2 = def.paramtype2 ~= "none" and def.paramtype2 or nil,
		offered = is_offered or nil,
	}
	if source then
		entry.item = source.item
		entry.count = source.count > 1 and source.count or nil
		entry.becomes = source.becomes
		entry.kind = fortress.stock.kind_of(source.item) or nil
	end
	if source or is_part then
		for field, value in pairs(orientation.symmetry(def, placement.other_variants(name))) do
			entry[field] = value
		end
	end
	return entry
end

---@return table[]
local function list_entries()
	local entries = {}
	for _, def in pairs(core.registered_nodes) do
		table.insert(entries, describe(def))
	end
	for alias, name in pairs(placement.aliases()) do
		if #alias <= NAME_BYTES then
			table.insert(entries, { node = alias, alias_of = name })
		end
	end
	-- Names that are alike pack better together.
	table.sort(entries, function(a, b)
		return a.node < b.node
	end)
	return entries
end

---@param texts string[] The JSON of some entries.
---@return string
local function encode_message(texts)
	local data = core.encode_base64(core.compress("[" .. table.concat(texts, ",") .. "]", "zstd"))
	return overseer.wire.encode("catalogue", { data = data })
end

---@return string[]
local function encode_messages()
	local messages, texts, bytes = {}, {}, 0
	for _, entry in ipairs(list_entries()) do
		local text = overseer.json.encode(entry)
		if #texts == NODES_IN_MESSAGE or bytes + #text > BYTES_IN_MESSAGE then
			table.insert(messages, encode_message(texts))
			texts, bytes = {}, 0
		end
		table.insert(texts, text)
		bytes = bytes + #text + 1
	end
	table.insert(messages, encode_message(texts))
	return messages
end

---The `catalogue` messages. They are made as the server starts, when no player waits for them.
---@type string[]
overseer.catalogue = {}

core.after(0, function()
	overseer.catalogue = encode_messages()
end)
