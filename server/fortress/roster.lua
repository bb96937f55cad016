---A fortress's workers, as saved records, and what they carry.
local roster = {}
fortress.roster = roster

local grid, store = fortress.grid, fortress.store

roster.LIMIT = math.floor(fortress.setting("fortress_worker_limit", 50, 1, 256))
roster.FULL_HEALTH = 20
-- Players can write on items, and a record that outgrew the store would lose its worker.
local LOAD_BYTES = 128 * 1024

local NAMES = { "Brok", "Dagna", "Eitri", "Frida", "Gorm", "Helga", "Ivar", "Jorun", "Ketil", "Liv", "Modi", "Nanna" }
local COLOURS = { "#e03c31", "#2f7de1", "#f2c511", "#9b4fd6", "#f07f13", "#16c2c2", "#f06eb4", "#f4f4f4" }

---@class WorkerRecord
---@field number integer Never given to another in its fortress.
---@field name string
---@field colour string
---@field pos Pos The cell that holds its feet.
---@field health number
---@field vigour number From 0, exhausted, to 1.
---@field enlisted boolean
---@field items table<string, integer> How many it carries, by the item string of one.
---@field tools string[] The tools that it digs with, as item strings.
---@field saved_load {items: table<string, integer>, tools: string[]}? What its record is saved with meanwhile.

---@param fort Fortress
---@param record WorkerRecord
---@return string
local function storage_key(fort, record)
	return ("worker:%d:%d"):format(fort.id, record.number)
end

---What clients and pages know a worker by.
---@param record WorkerRecord
---@return string
function roster.id(record)
	return "w" .. record.number
end

---@param record WorkerRecord
---@return table
local function encode(record)
	local load = record.saved_load or record
	return {
		number = record.number,
		name = record.name,
		colour = record.colour,
		pos = record.pos,
		health = record.health,
		vigour = record.vigour,
		enlisted = record.enlisted,
		items = load.items,
		tools = load.tools,
	}
end

---Call after changing a worker. A change to its load also needs `recovery.save_load`.
---@param fort Fortress
---@param record WorkerRecord
function roster.save(fort, record)
	-- A callback of the game may have killed it in the middle of what it was doing.
	if record.health > 0 then
		store.save(storage_key(fort, record), function()
			return encode(record)
		end)
	end
end

---@param fort Fortress
---@param record WorkerRecord
---@param enlisted boolean
function roster.enlist(fort, record, enlisted)
	record.enlisted = enlisted
	roster.save(fort, record)
end

---@param fort Fortress
---@param pos Pos
---@return WorkerRecord
function roster.add(fort, pos)
	local number = store.next_number("worker:" .. fort.id)
	local round = math.floor((number - 1) / #NAMES)
	local record = {
		number = number,
		name = NAMES[(number - 1) % #NAMES + 1] .. (round > 0 and " " .. round + 1 or ""),
		colour = COLOURS[(number - 1) % #COLOURS + 1],
		pos = vector.copy(pos),
		health = roster.FULL_HEALTH,
		vigour = 1,
		enlisted = false,
		items = {},
		tools = {},
	}
	table.insert(fort.workers, record)
	roster.save(fort, record)
	return record
end

---@param fort Fortress
---@param record WorkerRecord
function roster.remove(fort, record)
	table.remove(fort.workers, table.indexof(fort.workers, record))
	store.delete(storage_key(fort, record))
end

---Whether a worker's record has room for an item that it finds.
---@param record WorkerRecord
---@param item string An item string.
---@return boolean
function roster.can_carry(record, item)
	local bytes = #item
	for carried in pairs(record.items) do
		bytes = bytes + #carried
	end
	for _, tool in ipairs(record.tools) do
		bytes = bytes + #tool
	end
	return bytes <= LOAD_BYTES
end

---@param record WorkerRecord
---@param stack table An ItemStack.
function roster.give(record, stack)
	if not stack:is_empty() then
		local item = stack:peek_item(1):to_string()
		record.items[item] = (record.items[item] or 0) + stack:get_count()
	end
end

---@param record WorkerRecord
---@param item string
---@param count integer No more than it carries.
function roster.take(record, item, count)
	local left = record.items[item] - count
	record.items[item] = left > 0 and left or nil
end

---@param data table
---@return WorkerRecord
local function decode(data)
	assert(grid.is_int(data.number, 1, 2 ^ 31), "its number is malformed")
	assert(type(data.name) == "string" and type(data.colour) == "string", "a name is malformed")
	assert(grid.is_pos(data.pos), "its position is malformed")
	assert(type(data.health) == "number" and data.health > 0, "its health is malformed")
	local vigour = data.vigour
	assert(type(vigour) == "number" and vigour >= 0 and vigour <= 1, "its vigour is malformed")
	local items, tools = data.items or {}, data.tools or {}
	for item, count in pairs(items) do
		assert(type(item) == "string" and grid.is_int(count, 1, 2 ^ 31), "an item is malformed")
	end
	for i, tool in pairs(tools) do
		assert(type(i) == "number" and type(tool) == "string", "a tool is malformed")
	end
	return {
		number = data.number,
		name = data.name,
		colour = data.colour,
		pos = vector.copy(data.pos),
		health = data.health,
		vigour = vigour,
		enlisted = data.enlisted == true,
		items = items,
		tools = tools,
	}
end

store.define("worker", decode)

---@param fort Fortress
function roster.load(fort)
	for _, key in ipairs(store.keys(("worker:%d:"):format(fort.id))) do
		fort.workers[#fort.workers + 1] = store.read(key, decode)
	end
	table.sort(fort.workers, function(a, b)
		return a.number < b.number
	end)
end
