---The Needs table: the food that is left, what migrants wait for, and each worker's hunger and tools.

local S, P = fortress.S, fortress.P
local title_of = fortress.nodes.label

-- A cell has room for about this many foods.
local FOODS_NAMED = 3

---@param seconds number In labour seconds.
---@return string
local function in_days(seconds)
	return P("In @1 day", "In @1 days", math.max(1, math.ceil(10 * seconds / needs.DAY)) / 10)
end

---@param fort Fortress
---@param rows TableRow[]
local function add_food(fort, rows)
	local larder = needs.count_larder(fort)
	local names = {}
	for i = 1, math.min(#larder.stocks, FOODS_NAMED) do
		names[i] = ("%d %s"):format(larder.stocks[i].count, title_of(larder.stocks[i].food.item))
	end
	local days = math.floor(10 * needs.days_of_food(larder, #fort.workers)) / 10
	table.insert(rows, { S("Food"), P("@1 day left", "@1 days left", days), table.concat(names, ", ") })
	local grace = needs.state_of(fort).grace
	if grace > 0 then
		table.insert(rows, { S("Hunger begins"), in_days(grace) })
	end
end

---@param fort Fortress
---@param rows TableRow[]
local function add_migrants(fort, rows)
	if #fort.workers >= fortress.roster.LIMIT then
		table.insert(rows, { S("Migrants"), S("No more"), S("The server's limit of workers is reached") })
		return
	end
	local prospects = needs.prospects_of(fort)
	for _, lack in ipairs(prospects.lacks) do
		table.insert(rows, { S("Migrants"), S("Waiting for"), lack })
	end
	if prospects.places > 0 then
		table.insert(rows, { S("Migrants"), in_days(needs.journey_left(fort)), S("@1 on the way", prospects.places) })
	end
end

---@param fort Fortress
---@param record WorkerRecord
---@return string
local function describe_hunger(fort, record)
	if not needs.has_hunger() then
		return S("Needs no food")
	end
	local stage = needs.stage_of(fort, record)
	if stage.pace < 1 then
		return S("@1: @2% slower", stage.title, math.floor(100 * (1 - stage.pace) + 0.5))
	end
	return stage.title
end

fortress.register_table("needs", {
	title = S("Needs"),
	columns = { S("Name"), S("State"), S("Details") },
	rows = function(fort)
		local rows = {}
		if needs.has_hunger() then
			add_food(fort, rows)
		end
		if needs.has_migrants() then
			add_migrants(fort, rows)
		end
		for _, record in ipairs(fort.workers) do
			local tools = fortress.roster.describe_tools(record)
			table.insert(rows, { record.name, describe_hunger(fort, record), tools, pos = record.pos })
		end
		return rows
	end,
})

fortress.extend_sheet("worker", function(sheet, fort, id)
	if needs.has_hunger() then
		table.insert(
			sheet.facts,
			{ label = S("Food"), text = describe_hunger(fort, assert(fortress.roster.find(fort, id))) }
		)
	end
end)
