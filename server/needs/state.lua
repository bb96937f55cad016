---What is saved of each fortress's needs.

local expect, store = fortress.expect, fortress.store

---@class NeedsState
---@field hunger table<string, number> By worker's id, the days of food that it lacks. A large meal leaves less than 0.
---@field grace number The labour seconds that are left before anyone gets hungry.
---@field welcome number The labour seconds for which there has been room for migrants since the last came.

-- A fortress that is older than hunger has this long to lay in food.
local GRACE_DAYS = 3

---@type table<Fortress, NeedsState>
local states = {}
---@type table<Fortress, integer> The fortresses that were founded before the server started.
local saved_earlier = table.key_value_swap(fortress.all)

---@param value any
---@return number
local function expect_number(value)
	assert(type(value) == "number" and math.abs(value) < math.huge, "a number is malformed")
	return value
end

---@param data table
---@return NeedsState
local function decode(data)
	return {
		hunger = expect.map(data.hunger, expect_number),
		grace = expect_number(data.grace),
		welcome = expect_number(data.welcome),
	}
end

store.define("needs", decode)

---Saves a change.
---@param fort Fortress
---@param is_slight boolean? Only time has passed, so it can wait.
function needs.save(fort, is_slight)
	local save = is_slight and store.save_lazily or store.save
	save("needs:" .. fort.id, function()
		return states[fort]
	end)
end

---@param fort Fortress
---@return NeedsState
function needs.state_of(fort)
	states[fort] = states[fort] or store.read("needs:" .. fort.id, decode)
	if not states[fort] then
		states[fort] = { hunger = {}, grace = saved_earlier[fort] and GRACE_DAYS * needs.DAY or 0, welcome = 0 }
		needs.save(fort)
	end
	return states[fort]
end
