---Tells clients what workers can build, so that a client has no rules of its own for a schematic's nodes.

local orientation, placement = fortress.orientation, fortress.placement

-- With no more JSON than this, a message fits however badly it packs.
local NODES_IN_MESSAGE, BYTES_IN_MESSAGE = 400, 44000
-- Clients refuse a catalogue that has a longer name.
local NAME_BYTES = 256
-- Clients name their own languages. Those that come after this many get English titles.
local LANGUAGE_LIMIT = 32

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

---@type string[] The JSON of each entry, with its title still marked.
local entry_texts = {}

---@param language string
---@return string[]
local function encode_messages(language)
	local messages, texts, bytes = {}, {}, 0
	for _, marked in ipairs(entry_texts) do
		local text = overseer.json.translate(marked, language)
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

---@type table<string, string[]>
local by_language = {}
local language_count = 0

---The `catalogue` messages in a language.
---@param language string
---@return string[]
function overseer.catalogue(language)
	if not by_language[language] and language_count < LANGUAGE_LIMIT then
		by_language[language] = encode_messages(language)
		language_count = language_count + 1
	end
	return by_language[language] or by_language.en
end

-- The slow part is done as the server starts, when no player waits for it.
core.after(0, function()
	for i, entry in ipairs(list_entries()) do
		entry_texts[i] = overseer.json.encode(entry)
	end
	by_language, language_count = { en = encode_messages("en") }, 1
end)
