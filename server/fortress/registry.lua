---The world's fortresses and their saved records.

local grid, store = fortress.grid, fortress.store

---@class WorkerRecord
---@field name string
---@field colour string
---@field pos Pos The cell that holds its feet.
---@field items string[] What it carries, as item strings.

---@class Fortress
---@field id integer
---@field name string
---@field members string[] Its players, the founder first.
---@field claim Box Whole tiles.
---@field home Pos
---@field chests Pos[]
---@field workers WorkerRecord[]
---@field knowledge Knowledge Saved apart, by tile.

---@type Fortress[]
fortress.all = {}

---@type table<string, Fortress>
local by_member = {}

---The fortress that a player belongs to.
---@param player_name string
---@return Fortress?
function fortress.of(player_name)
	return by_member[player_name]
end

---@param fort Fortress
---@return boolean
function fortress.has_member_online(fort)
	for _, name in ipairs(fort.members) do
		if core.get_player_by_name(name) then
			return true
		end
	end
	return false
end

---Call after changing a fortress's record or one of its workers.
---@param fort Fortress
function fortress.save(fort)
	store.save("fortress:" .. fort.id, function()
		return {
			id = fort.id,
			name = fort.name,
			members = fort.members,
			claim = fort.claim,
			home = fort.home,
			chests = fort.chests,
			workers = fort.workers,
		}
	end)
end

---Adds a fortress from its record.
---@param record table
---@return Fortress
function fortress.add(record)
	record.knowledge = fortress.Knowledge.new(record.id)
	fortress.all[#fortress.all + 1] = record
	for _, name in ipairs(record.members) do
		by_member[name] = record
	end
	return record
end

---@return Pos
local function position(value)
	assert(grid.is_pos(value), "a position is malformed")
	return vector.copy(value)
end

---@return string
local function text(value)
	assert(type(value) == "string", "a name is malformed")
	return value
end

---JSON has an empty list as null.
---@param values table?
---@param decode_one function
---@return table
local function list(values, decode_one)
	local decoded = {}
	for i, value in ipairs(values or {}) do
		decoded[i] = decode_one(value)
	end
	return decoded
end

---@return WorkerRecord
local function worker(data)
	return {
		name = text(data.name),
		colour = text(data.colour),
		pos = position(data.pos),
		items = list(data.items, text),
	}
end

---@param data table
---@return table
local function decode(data)
	assert(grid.is_int(data.id, 1, 2 ^ 31), "its number is malformed")
	return {
		id = data.id,
		name = text(data.name),
		members = list(assert(data.members, "it has no members"), text),
		claim = { min = position(data.claim.min), max = position(data.claim.max) },
		home = position(data.home),
		chests = list(data.chests, position),
		workers = list(data.workers, worker),
	}
end

for _, key in ipairs(store.keys("fortress:")) do
	local record = store.read(key, decode)
	if record then
		fortress.add(record)
	end
end
