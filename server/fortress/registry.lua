---The world's fortresses and their saved records.

local expect, members, store = fortress.expect, fortress.members, fortress.store

---@class Fortress
---@field id integer
---@field name string
---@field owner string
---@field members table<string, Role> By player, the owner too.
---@field invited table<string, Role>
---@field heir string? The member who has been offered the fortress.
---@field paused boolean? An admin has stopped it.
---@field dormant boolean? It has nothing that it can do, so a restart need not wake it.
---@field unsaved_chest Pos? Its first chest, until the map that holds it has been saved.
---@field disbanded boolean?
---@field claim Box Whole tiles. It is replaced when it grows.
---@field deepened integer How many levels its claim has grown downwards.
---@field home Pos
---@field chests Chest[]
---@field litter Pos[] Where items of the fortress have been spilled.
---@field stock_revision integer Rises when what is in the chests changes.
---@field workers WorkerRecord[] Saved apart, one by one.
---@field knowledge Knowledge Saved apart, by tile.

---@type Fortress[]
fortress.all = {}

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
			invited = fort.invited,
			heir = fort.heir,
			paused = fort.paused,
			dormant = fort.dormant,
			unsaved_chest = fort.unsaved_chest,
			claim = fort.claim,
			deepened = fort.deepened,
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
	record.knowledge = fortress.Knowledge.new(record)
	record.stock_revision = 0
	record.workers = {}
	table.insert(fortress.all, record)
	members.index(record)
	return record
end

---@return Chest
local function decode_chest(data)
	return fortress.stock.new_chest(expect.position(data.pos), expect.text(data.by))
end

---@return Role
local function decode_role(value)
	assert(members.RANKS[value], "a role is malformed")
	return value
end

---@param data table
---@return table
local function decode(data)
	local roles = expect.map(data.members, decode_role)
	-- A member may have joined another fortress while this record was kept aside.
	for name in pairs(roles) do
		local other = fortress.of(name)
		assert(not other or other.id == data.id, name .. " now belongs to another fortress")
	end
	return {
		id = expect.count(data.id),
		name = expect.text(data.name),
		owner = assert(table.key_value_swap(roles).owner, "it has no owner"),
		members = roles,
		invited = expect.map(data.invited, decode_role),
		heir = data.heir and expect.text(data.heir),
		paused = data.paused == true or nil,
		dormant = data.dormant == true or nil,
		unsaved_chest = data.unsaved_chest and expect.position(data.unsaved_chest),
		claim = { min = expect.position(data.claim.min), max = expect.position(data.claim.max) },
		deepened = expect.count(data.deepened or 0),
		home = expect.position(data.home),
		chests = expect.list(data.chests, decode_chest),
		litter = expect.list(data.litter, expect.position),
	}
end

store.define("fortress", decode)

-- The newest are read first, so one that has been brought back cannot displace them.
local keys = store.keys("fortress:")
table.sort(keys, function(a, b)
	if #a ~= #b then
		return #a > #b
	end
	return a > b
end)
for _, key in ipairs(keys) do
	local record = store.read(key, decode)
	if record then
		fortress.roster.load(fortress.add(record))
	end
end
table.sort(fortress.all, function(a, b)
	return a.id < b.id
end)

---@type fun(fort: Fortress)[]
local upgrades = {}

---@param upgrade fun(fort: Fortress) Called once with each fortress that was saved before starts were counted.
function fortress.register_on_first_start(upgrade)
	table.insert(upgrades, upgrade)
end

-- Accounts cannot be read while mods load, and this still comes before any work.
local saved = { unpack(fortress.all) }
core.after(0, function()
	if store.next_number("starts") > 1 then
		return
	end
	for _, fort in ipairs(saved) do
		for _, upgrade in ipairs(upgrades) do
			upgrade(fort)
		end
	end
end)
