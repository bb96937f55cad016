---Keeps workers' loads in step with the map, so that a killed server loses and copies no item.
---
---The engine saves the map and mod storage at different moments. So while workers are about, each change to a load is
---written into the map itself, as private metadata on one node of the claim. The map is saved in one piece, so those
---loads always agree with its nodes and chests. The workers' own records meanwhile keep the loads that they woke with.
local recovery = {}
fortress.recovery = recovery

local budget, expect, roster, store = fortress.budget, fortress.expect, fortress.roster, fortress.store

-- The first field is there whenever the others can be trusted. It holds their format's version.
local MARK, LOAD, VERSION = "fortress:loads", "fortress:load:", "2"

---@type table<Fortress, boolean> Those that have loads in the map.
local written = {}
---@type table<Fortress, {meta: table, time: number}> The metadata of each one's anchor, and when it was last loaded.
local anchors = setmetatable({}, { __mode = "k" })

---The node that holds a fortress's loads. It is in the ground near the first camp, where the map is generated.
---@param fort Fortress
---@return Pos
local function anchor_of(fort)
	-- It goes by the claim as it was founded, so that it never moves.
	local min = vector.offset(fort.claim.min, 0, fort.deepened, 0)
	local size = vector.add(vector.subtract(fort.claim.max, min), 1)
	return vector.floor(vector.offset(min, size.x / 2, size.y * 3 / 4 - 8, size.z / 2))
end

---@param fort Fortress
---@return table meta
local function meta_of(fort)
	local anchor = anchors[fort]
	-- The engine unloads nothing within a step.
	if not anchor or anchor.time ~= budget.now() then
		local pos = anchor_of(fort)
		core.load_area(pos)
		anchor = { meta = core.get_meta(pos), time = budget.now() }
		anchors[fort] = anchor
	end
	return anchor.meta
end

---@param meta table
---@param field string
---@param text string
local function set_private(meta, field, text)
	meta:set_string(field, text)
	meta:mark_as_private(field)
end

---A load is written after each job, so its format is one that costs little: a line for each item, with its count or
---the word "tool", a space and its item string.
---@param record WorkerRecord
---@return string
local function encode_load(record)
	local lines = {}
	for item, count in pairs(record.items) do
		table.insert(lines, ("%d %s"):format(count, item))
	end
	for _, tool in ipairs(record.tools) do
		table.insert(lines, "tool " .. tool)
	end
	-- The last line end keeps an empty load from being an empty field, which the engine would delete.
	return table.concat(lines, "\n") .. "\n"
end

---@param text string
---@return {items: table<string, integer>, tools: string[]}
local function decode_load(text)
	local load = { items = {}, tools = {} }
	for line in text:gmatch("[^\n]+") do
		local count, item = line:match("^(%S+) (.*)$")
		if count == "tool" then
			table.insert(load.tools, item)
		else
			load.items[item] = expect.count(tonumber(count))
		end
	end
	return load
end

---@param meta table
---@param record WorkerRecord
local function write_load(meta, record)
	set_private(meta, LOAD .. record.number, encode_load(record))
end

---Writes all of a fortress's loads, unless they are there. Digging or building at the node wipes them.
---@param fort Fortress
---@return table meta
local function ensure_written(fort)
	local meta = meta_of(fort)
	written[fort] = true
	if meta:get_string(MARK) ~= VERSION then
		for _, record in ipairs(fort.workers) do
			write_load(meta, record)
		end
		set_private(meta, MARK, VERSION)
	end
	return meta
end

---@param meta table
---@return string[]
local function load_fields(meta)
	local fields = {}
	for _, field in ipairs(meta:get_keys()) do
		if field:sub(1, #LOAD) == LOAD then
			table.insert(fields, field)
		end
	end
	return fields
end

---@param fort Fortress
local function erase(fort)
	local meta = meta_of(fort)
	for _, field in ipairs(load_fields(meta)) do
		meta:set_string(field, "")
	end
	meta:set_string(MARK, "")
	fortress.terrain.mark_modified(anchor_of(fort))
	written[fort] = nil
end

---Call before a worker's load may first change.
---@param record WorkerRecord
function recovery.begin(record)
	if not record.saved_load then
		record.saved_load = { items = table.copy(record.items), tools = table.copy(record.tools) }
	end
end

---Call in the same step as any change to a worker's load.
---@param fort Fortress
---@param record WorkerRecord
function recovery.save_load(fort, record)
	local meta = ensure_written(fort)
	if record.health > 0 then
		write_load(meta, record)
	else
		meta:set_string(LOAD .. record.number, "")
	end
end

---Has the workers' records hold their loads again. Call it only when the map has had time to be saved.
---@param fort Fortress
function recovery.settle(fort)
	for _, record in ipairs(fort.workers) do
		record.saved_load = nil
		roster.save(fort, record)
	end
end

---Keeps the loads' map block from being unloaded, which would save it ahead of the others. Call it every second.
---@param fort Fortress
function recovery.hold(fort)
	if written[fort] then
		fortress.loader.hold(anchor_of(fort), 0)
		ensure_written(fort)
	end
end

---Notes that a fortress's first chest has been placed, which a killed server may forget.
---@param fort Fortress
---@param pos Pos
function recovery.note_founding(fort, pos)
	fort.unsaved_chest = vector.copy(pos)
	ensure_written(fort)
	core.after(fortress.journal.MAP_SECONDS, function()
		fort.unsaved_chest = nil
		fortress.save(fort)
	end)
end

---@param fort Fortress
local function place_chest_again(fort)
	local pos = assert(fort.unsaved_chest)
	fort.chests = {}
	budget.spawn(function()
		fortress.terrain.emerge(pos, pos)
	end, function()
		if not fort.disbanded then
			core.load_area(pos)
			fortress.stock.found(fort, pos)
			recovery.note_founding(fort, pos)
		end
	end)
end

---Gives each worker the load that it had when the map was last saved.
---@param fort Fortress
---@param meta table
local function restore_loads(fort, meta)
	local by_field = {}
	for _, record in ipairs(fort.workers) do
		by_field[LOAD .. record.number] = record
	end
	local orphans = {}
	for _, field in ipairs(load_fields(meta)) do
		local ok, load = pcall(decode_load, meta:get_string(field))
		local record = by_field[field]
		if ok and record then
			record.items = load.items
			record.tools = load.tools
		elseif ok and fort.workers[1] then
			orphans[field] = load
		end
	end
	recovery.settle(fort)
	-- These workers died after the map was saved, so what they dropped is not in it.
	for field, load in pairs(orphans) do
		local heir = fort.workers[1]
		recovery.begin(heir)
		for _, tool in ipairs(load.tools) do
			roster.give(heir, ItemStack(tool))
		end
		for item, count in pairs(load.items) do
			heir.items[item] = (heir.items[item] or 0) + count
		end
		meta:set_string(field, "")
		write_load(meta, heir)
	end
	written[fort] = true
end

---@param fort Fortress
local function recover(fort)
	local meta = meta_of(fort)
	if meta:get_string(MARK) == VERSION then
		restore_loads(fort, meta)
		fort.unsaved_chest = nil
		fortress.save(fort)
	elseif fort.unsaved_chest then
		place_chest_again(fort)
	end
end

-- The map cannot be read while mods load, and this still comes before any work.
local saved = { unpack(fortress.all) }
core.after(0, function()
	if store.interrupted then
		for _, fort in ipairs(saved) do
			recover(fort)
		end
	end
end)

fortress.register_on_disband(erase)

store.register_on_close(function()
	for _, fort in ipairs(fortress.all) do
		recovery.settle(fort)
		if written[fort] then
			fort.unsaved_chest = nil
			fortress.save(fort)
			erase(fort)
		end
	end
end)
