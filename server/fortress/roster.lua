---A fortress's workers, as saved records, and what they carry.
local roster = {}
fortress.roster = roster

local S = fortress.S
local grid, store = fortress.grid, fortress.store

roster.LIMIT = math.floor(fortress.setting("fortress_worker_limit", 50, 1, 256))
roster.FULL_HEALTH = 20
-- Players can write on items, and a record that outgrew the store would lose its worker.
local LOAD_BYTES = 128 * 1024
-- A smaller change of vigour than this is saved lazily.
local VIGOUR_TOLERANCE = 0.1
local FULL_WEAR = 65536

local COLOURS = { "#e03c31", "#2f7de1", "#f2c511", "#9b4fd6", "#f07f13", "#16c2c2", "#f06eb4", "#f4f4f4" }

---@class WorkerRecord
---@field number integer Never given to another in its fortress.
---@field name string
---@field colour string
---@field pos Pos The cell that holds its feet.
---@field health number
---@field vigour number From 0, exhausted, to 1.
---@field enlisted boolean
---@field barred table<string, boolean>? The categories of work that it is not allowed. A change replaces the table.
---@field items table<string, integer> How many it carries, by the item string of one.
---@field tools string[] The tools that it digs with, as item strings.
---@field saved_load {items: table<string, integer>, tools: string[]}? What its record is saved with meanwhile.

---How a worker's record is saved, and what it held when it was last marked to be written soon.
---@class WorkerSaveState
---@field key string
---@field encode fun(): table
---@field name string?
---@field health number?
---@field vigour number
---@field enlisted boolean?
---@field barred table?
---@field saved_load table?

---@type table<WorkerRecord, WorkerSaveState>
local save_states = {}
---@type table<Fortress, {key: string, encode: fun(): table}>
local position_records = {}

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

---@param fort Fortress
---@param id any
---@return WorkerRecord?
function roster.find(fort, id)
	for _, record in ipairs(fort.workers) do
		if roster.id(record) == id then
			return record
		end
	end
end

---Names a worker's tools, with how much is left of each.
---@param record WorkerRecord
---@param separator string?
---@return string
function roster.describe_tools(record, separator)
	local texts = {}
	for i, tool in ipairs(record.tools) do
		local stack = ItemStack(tool)
		local percent = math.ceil(100 * (1 - stack:get_wear() / FULL_WEAR))
		texts[i] = ("%s %d%%"):format(fortress.nodes.label(stack:get_name()), percent)
	end
	return texts[1] and table.concat(texts, separator or ", ") or S("No tools")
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
		barred = record.barred,
		items = load.items,
		tools = load.tools,
	}
end

---Saves where all of a fortress's workers are. They move all the time, and one record costs far less than many.
---@param fort Fortress
local function save_positions(fort)
	local positions = position_records[fort]
	if not positions then
		positions = { key = "positions:" .. fort.id }
		function positions.encode()
			local entries = {}
			for i, record in ipairs(fort.workers) do
				entries[i] = ("%d:%d,%d,%d"):format(record.number, record.pos.x, record.pos.y, record.pos.z)
			end
			return { workers = table.concat(entries, " ") }
		end
		position_records[fort] = positions
	end
	store.save(positions.key, positions.encode)
end

---@param data table
---@return table<integer, Pos> positions By worker's number.
local function decode_positions(data)
	local positions = {}
	for entry in fortress.expect.text(data.workers):gmatch("%S+") do
		local number, x, y, z = entry:match("^(%d+):(-?%d+),(-?%d+),(-?%d+)$")
		assert(number, "a position is malformed")
		positions[tonumber(number)] = fortress.expect.position({ x = tonumber(x), y = tonumber(y), z = tonumber(z) })
	end
	return positions
end

store.define("positions", decode_positions)

---@param fort Fortress
---@param record WorkerRecord
---@return WorkerSaveState
local function save_state_of(fort, record)
	local state = save_states[record]
	if not state then
		state = {
			key = storage_key(fort, record),
			encode = function()
				return encode(record)
			end,
			vigour = record.vigour,
		}
		save_states[record] = state
	end
	return state
end

---Whether a worker has done no more than walk and tire a little. While it has a `saved_load`, its load is in the map.
---@param record WorkerRecord
---@param state WorkerSaveState
---@return boolean
local function has_only_moved(record, state)
	return record.saved_load ~= nil
		and record.saved_load == state.saved_load
		and record.name == state.name
		and record.health == state.health
		and record.enlisted == state.enlisted
		and record.barred == state.barred
		and math.abs(record.vigour - state.vigour) < VIGOUR_TOLERANCE
end

---Call after changing a worker. A change to its load also needs `recovery.save_load`.
---@param fort Fortress
---@param record WorkerRecord
function roster.save(fort, record)
	-- A callback of the game may have killed it in the middle of what it was doing.
	if record.health <= 0 then
		return
	end
	save_positions(fort)
	local state = save_state_of(fort, record)
	if has_only_moved(record, state) then
		store.save_lazily(state.key, state.encode)
		return
	end
	state.saved_load = record.saved_load
	state.name = record.name
	state.health = record.health
	state.enlisted = record.enlisted
	state.barred = record.barred
	state.vigour = record.vigour
	store.save(state.key, state.encode)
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
	local record = {
		number = number,
		name = fortress.new_worker_name(fort, number),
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
	save_states[record] = nil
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
	if left > 0 then
		record.items[item] = left
	else
		record.items[item] = nil
	end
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
		barred = data.barred and fortress.expect.map(data.barred, assert),
		items = items,
		tools = tools,
	}
end

store.define("worker", decode)

---@param fort Fortress
function roster.load(fort)
	for _, key in ipairs(store.keys(("worker:%d:"):format(fort.id))) do
		local record = store.read(key, decode)
		if record then
			table.insert(fort.workers, record)
		end
	end
	table.sort(fort.workers, function(a, b)
		return a.number < b.number
	end)
	if store.interrupted then
		local positions = store.read("positions:" .. fort.id, decode_positions) or {}
		for _, record in ipairs(fort.workers) do
			record.pos = positions[record.number] or record.pos
		end
	end
end
