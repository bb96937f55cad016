---The mod, if any, that makes what plans lack. See docs/lua-api.md.

---@alias ChainLine {name: string, text: string, is_missing: boolean?}

---@class Supplier
---@field category string? The category of work that its making is.
---@field count_coming fun(fort: Fortress, item: string): integer, string? How many are to be made, and what is lacking.
---@field is_making_tool fun(fort: Fortress, node_name: string): boolean
---@field list_makeable fun(fort: Fortress): string[]
---@field can_make_tool fun(fort: Fortress, node_name: string): boolean It runs in a coroutine.
---@field explain fun(fort: Fortress, items: table<string, integer>): ChainLine[] It runs in a coroutine.

local function never()
	return false
end

local function nothing()
	return {}
end

---@type Supplier
labour.supplier = {
	count_coming = function()
		return 0, nil
	end,
	is_making_tool = never,
	list_makeable = nothing,
	can_make_tool = never,
	explain = nothing,
}

---@param supplier Supplier
function labour.set_supplier(supplier)
	for name in pairs(labour.supplier) do
		assert(type(supplier[name]) == "function", "a supplier needs the function " .. name)
	end
	labour.supplier = supplier
end
