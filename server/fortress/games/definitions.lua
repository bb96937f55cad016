---Picking among registered items.
local definitions = {}

---The definitions that pass a test, in order of name.
---@param defs table<any, table>
---@param test fun(def: table): any
---@return table[]
function definitions.filter(defs, test)
	local passed = {}
	for _, def in pairs(defs) do
		if test(def) then
			table.insert(passed, def)
		end
	end
	table.sort(passed, function(a, b)
		return a.name < b.name
	end)
	return passed
end

---@param def table
---@return boolean
function definitions.is_hidden(def)
	return (def.groups.not_in_creative_inventory or 0) > 0
end

return definitions
