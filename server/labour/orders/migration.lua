---Turns the plans, large plans, projects and proposals that earlier versions saved into orders. It runs at each
---start, since a host may have brought back an old record that was kept aside.

local expect, store, records = fortress.expect, fortress.store, labour.records

-- An old cell had the flags 1 for a way in and 2 for done.
local STATE_LETTERS = { ["0"] = "t", ["1"] = "T", ["2"] = "d", ["3"] = "D" }

---@param data table
---@return table order It has one section, and the number of its large plan if it was part of one.
local function convert_plan(data)
	local positions, states = {}, {}
	for word in expect.text(data.cells):gmatch("%S+") do
		local x, y, z, flags = word:match("^(-?%d+),(-?%d+),(-?%d+),([0-3])$")
		table.insert(positions, expect.position({ x = tonumber(x), y = tonumber(y), z = tonumber(z) }))
		table.insert(states, STATE_LETTERS[flags])
	end
	local order, section = table.copy(data), table.copy(data)
	section.runs = records.encode_runs(positions)
	section.states = table.concat(states)
	order.state = "active"
	order.number = data.part_of or data.number
	order.name = ""
	order.cleared = 0
	order.sections = { section }
	return records.decode(order)
end

---@param data table
---@return {number: integer, name: string, total: integer}[]
local function convert_large_plans(data)
	return expect.list(data.list, function(entry)
		return { number = expect.count(entry.number), name = expect.text(entry.name), total = expect.count(entry.total) }
	end)
end

---@param data table
---@return table order
local function convert_project(data)
	local order = table.copy(data)
	order.state = "saved"
	order.author = data.by
	order.cell_runs = data.strokes
	return records.decode(order)
end

---@param data table
---@return table[] orders
local function convert_proposals(data)
	return expect.list(data.list, function(entry)
		local order = table.copy(entry)
		order.state = "proposed"
		order.name = entry.title
		order.requests = entry.orders
		return records.decode(order)
	end)
end

store.define("plan", convert_plan)
store.define("schemes", convert_large_plans)
store.define("project", convert_project)
store.define("proposals", convert_proposals)

---The orders that are to be written, by their keys.
---@type table<string, table>
local converted = {}
---@type string[]
local old_keys = {}

---@param key string
---@return string fort_id
---@return integer number It is 0 if the key has none.
local function split_key(key)
	local fort_id, number = key:match("^%a+:(%d+):?(%d*)")
	return fort_id, tonumber(number) or 0
end

---Calls `use` with each readable record of a kind, the oldest first.
---@param kind string
---@param convert fun(data: table): any
---@param use fun(fort_id: string, result: any)
local function read_all(kind, convert, use)
	local keys = store.keys(kind .. ":")
	table.sort(keys, function(a, b)
		return select(2, split_key(a)) < select(2, split_key(b))
	end)
	for _, key in ipairs(keys) do
		local result = store.read(key, convert)
		if result then
			use(split_key(key), result)
			table.insert(old_keys, key)
		end
	end
end

---The plan that has been converted, now or at an earlier start.
---@param key string
---@return table?
local function find_plan(key)
	converted[key] = converted[key] or store.read(key, records.decode)
	return converted[key]
end

---@param plan table
---@param section SectionRecord
---@return boolean
local function has_section(plan, section)
	for _, other in ipairs(plan.sections) do
		if other.runs == section.runs and other.work == section.work then
			return true
		end
	end
	return false
end

read_all("plan", convert_plan, function(fort_id, part)
	local key = records.key(fort_id, part)
	local plan = find_plan(key)
	if not plan then
		converted[key] = part
	elseif not has_section(plan, part.sections[1]) then
		table.insert(plan.sections, part.sections[1])
		plan.way_in = plan.way_in or part.way_in
	end
end)

read_all("schemes", convert_large_plans, function(fort_id, large_plans)
	for _, large in ipairs(large_plans) do
		local plan = find_plan(records.key(fort_id, { state = "active", number = large.number }))
		if plan then
			plan.name = large.name
			plan.cleared = math.max(plan.cleared, large.total)
		end
	end
end)

read_all("project", convert_project, function(fort_id, project)
	converted[records.key(fort_id, project)] = project
end)

read_all("proposals", convert_proposals, function(fort_id, proposals)
	for _, proposal in ipairs(proposals) do
		converted[records.key(fort_id, proposal)] = proposal
	end
end)

-- The new records are written first, so a server that is killed here loses nothing.
store.together(function()
	for key, order in pairs(converted) do
		store.save(key, function()
			return order
		end)
	end
end)
for _, key in ipairs(old_keys) do
	store.delete(key)
end
