---The world's fortresses and their saved records.

local grid, store = fortress.grid, fortress.store

---@class Fortress
---@field id integer
---@field name string
---@field members string[] Its players, the founder first.
---@field claim Box Whole tiles.
---@field home Pos
---@field chests Chest[]
---@field litter Pos[] Where items of the fortress have been spilled.
---@field stock_revision integer Rises when what is in the chests changes.
---@field workers WorkerRecord[] Saved apart, one by one.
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

---Call after changing a fortress's record.
---@param fort Fortress
function fortress.save(fort)
	store.save("fortress:" .. fort.id, function()
		local chests = {}
		for i, entry in ipairs(fort.chests) do
			chests[i] = { pos = entry.pos, by = entry.by }
		end
		return {
			id = fort.id,
			name = fort.name,
			members = fort.members,
			claim = fort.claim,
			home = fort.home,
			chests = chests,
			litter = fort.litter,
		}
	end)
end

---Adds a fortress from its record.
---@param record table
---@return Fortress
function fortress.add(record)
	record.knowledge, record.stock_revision, record.workers = fortress.Knowledge.new(record.id), 0, {}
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

---@return Chest
local function chest(data)
	return fortress.stock.new_chest(position(data.pos), text(data.by))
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
		chests = list(data.chests, chest),
		litter = list(data.litter, position),
	}
end

for _, key in ipairs(store.keys("fortress:")) do
	local record = store.read(key, decode)
	if record then
		fortress.roster.load(fortress.add(record))
	end
end
