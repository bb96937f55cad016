---Checks on the parts of a saved record, and on what mods register. Each gives back a clean copy, or throws.
local expect = {}
fortress.expect = expect

local grid = fortress.grid

---@return Pos
function expect.position(value)
	assert(grid.is_pos(value), "a position is malformed")
	return vector.copy(value)
end

---@return string
function expect.text(value)
	assert(type(value) == "string", "a name is malformed")
	return value
end

---@return integer
function expect.count(value)
	assert(grid.is_int(value, 0, 2 ^ 53), "a count is malformed")
	return value
end

---JSON has an empty list as null.
---@generic T
---@param values table?
---@param expect_one fun(value: any): T
---@return T[]
function expect.list(values, expect_one)
	local checked = {}
	for i, value in ipairs(values or {}) do
		checked[i] = expect_one(value)
	end
	return checked
end

---@generic T
---@param values table?
---@param expect_one fun(value: any): T
---@return table<string, T>
function expect.map(values, expect_one)
	local checked = {}
	for name, value in pairs(values or {}) do
		checked[expect.text(name)] = expect_one(value)
	end
	return checked
end

---Throws unless a name is fit for the wire, and none of `registered` has it.
---@param name string
---@param registered {name: string}[]
---@param what string Such as "an overlay".
function expect.new_name(name, registered, what)
	assert(name:match("^[%l_]+$") and #name <= 64, what .. "'s name is up to 64 lower-case letters and underscores")
	for _, other in ipairs(registered) do
		assert(other.name ~= name, what .. " needs a name of its own")
	end
end
