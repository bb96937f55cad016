---How orders are saved. Each is one record, whether it is saved for later, proposed or active.
local records = {}
labour.records = records

local expect, grid = fortress.expect, fortress.grid

records.LOWEST_PRIORITY, records.HIGHEST_PRIORITY = 1, 5

---An order's id is one of these letters and its number.
records.ID_PREFIXES = { saved = "s", proposed = "q", active = "o" }

---A section of a plan, as it is saved.
---@class SectionRecord
---@field kind string
---@field work string
---@field level integer
---@field item string?
---@field item_count integer?
---@field node string? The node that is wanted, if the planner chose one.
---@field param2 integer?
---@field facing integer
---@field ore string?
---@field runs string Its cells, as words of `x,y,z,length`. Each is a row going east.
---@field states string One letter for each cell: see `records.STATE_LETTERS`.
---@field stages string Words of `stage:count` for its cells in turn. It is empty if all are of stage 0.

---The letters for a cell that is to do, done, and built over by a later plan. A way in has capitals.
records.STATE_LETTERS = { to_do = "t", done = "d", built_over = "b" }

-- No plan has as many stages as this.
local STAGE_LIMIT = 2 ^ 20
local RUN = "^(-?%d+),(-?%d+),(-?%d+),(%d+)$"

---@param fort_id integer|string
---@param order {state: string, number: integer}
---@return string
function records.key(fort_id, order)
	return ("order:%d:%s%d"):format(fort_id, records.ID_PREFIXES[order.state], order.number)
end

---@param positions Pos[]
---@return string
function records.encode_runs(positions)
	local words = {}
	local first, length = positions[1], 1
	for i = 2, #positions + 1 do
		local pos = positions[i]
		if pos and pos.x == first.x + length and pos.y == first.y and pos.z == first.z then
			length = length + 1
		else
			table.insert(words, ("%d,%d,%d,%d"):format(first.x, first.y, first.z, length))
			first, length = pos, 1
		end
	end
	return table.concat(words, " ")
end

---@param runs string They have been checked.
---@return Pos[]
function records.decode_runs(runs)
	local positions = {}
	for word in runs:gmatch("%S+") do
		local x, y, z, length = word:match(RUN)
		for i = 0, length - 1 do
			table.insert(positions, vector.new(x + i, y + 0, z + 0))
		end
	end
	return positions
end

---@param stages integer[]
---@return string
function records.encode_stages(stages)
	local words, count = {}, 0
	for i, stage in ipairs(stages) do
		count = count + 1
		if stages[i + 1] ~= stage and (stage > 0 or stages[i + 1]) then
			table.insert(words, ("%d:%d"):format(stage, count))
			count = 0
		end
	end
	return table.concat(words, " ")
end

---@param text string It has been checked.
---@return integer[]
function records.decode_stages(text)
	local stages = {}
	for stage, count in text:gmatch("(%d+):(%d+)") do
		for _ = 1, count + 0 do
			table.insert(stages, stage + 0)
		end
	end
	return stages
end

---@param text string
---@param cell_count integer
local function check_stages(text, cell_count)
	for word in text:gmatch("%S+") do
		local stage, count = word:match("^(%d+):(%d+)$")
		cell_count = cell_count - (count or math.huge)
		assert(cell_count >= 0 and stage + 0 <= STAGE_LIMIT, "its stages are malformed")
	end
end

---@param runs string
---@return integer
local function count_cells(runs)
	local count = 0
	for word in runs:gmatch("%S+") do
		local x, y, z, length = word:match(RUN)
		assert(x and grid.is_pos({ x = x + length, y = y + 0, z = z + 0 }) and x + 0 >= -31000, "a cell is malformed")
		count = count + length
	end
	return count
end

---@param value any
---@return string?
local function optional_text(value)
	return value and expect.text(value)
end

---@param value any
---@param name string
---@return integer
local function integer_within(value, low, high, name)
	assert(grid.is_int(value, low, high), ("its %s is malformed"):format(name))
	return value
end

---@param value any
---@return integer?
local function optional_param2(value)
	return value and integer_within(value, 0, 255, "param2")
end

---@param data table
---@return SectionRecord
local function decode_section(data)
	local states = expect.text(data.states)
	assert(states:match("^[tdbTDB]+$") and #states == count_cells(expect.text(data.runs)), "its cells are malformed")
	check_stages(expect.text(data.stages or ""), #states)
	return {
		kind = expect.text(data.kind),
		work = expect.text(data.work),
		level = integer_within(data.level, -31000, 31000, "level"),
		item = optional_text(data.item),
		item_count = data.item_count and expect.count(data.item_count),
		node = optional_text(data.node),
		param2 = optional_param2(data.param2),
		facing = integer_within(data.facing, 0, 3, "facing"),
		ore = optional_text(data.ore),
		runs = data.runs,
		states = states,
		stages = data.stages or "",
	}
end

---@param data table
---@return OrderRequest
local function decode_request(data)
	return {
		tool = expect.text(data.tool),
		a = expect.position(data.a),
		b = expect.position(data.b),
		name = assert(fortress.saved_name(data.name or "")),
		node = optional_text(data.node),
		param2 = optional_param2(data.param2),
		facing = data.facing and expect.count(data.facing),
		priority = data.priority and expect.count(data.priority),
		way_in = data.way_in == true,
	}
end

---@param data table
---@return CellRuns
local function decode_cell_runs(data)
	assert(expect.text(data.runs):match("^%s*%-?%d+,%-?%d+,%d+"), "its cells are malformed")
	return {
		tool = expect.text(data.tool),
		node = expect.text(data.node),
		param2 = optional_param2(data.param2),
		facing = expect.count(data.facing),
		y = integer_within(data.y, -31000, 31000, "level"),
		runs = data.runs,
	}
end

---Each gives the fields that an order has only in one state.
---@type table<string, fun(data: table): table>
local decoders = {}

function decoders.saved(data)
	return {
		by = expect.text(data.by),
		way_in = data.way_in == true,
		cell_runs = expect.list(data.cell_runs, decode_cell_runs),
		total = expect.count(data.total),
		pos = expect.position(data.pos),
	}
end

function decoders.proposed(data)
	local requests = expect.list(data.requests, decode_request)
	assert(requests[1], "it has no orders")
	return {
		by = optional_text(data.by),
		requests = requests,
		topic = optional_text(data.topic),
		need = optional_text(data.need),
		reason = optional_text(data.reason),
		answered = data.answered == true,
	}
end

function decoders.active(data)
	local sections = expect.list(data.sections, decode_section)
	assert(sections[1], "it has no cells")
	-- Older records have this in each section.
	local way_in = data.way_in == true
	for _, section in ipairs(data.sections) do
		way_in = way_in or section.way_in == true
	end
	return {
		by = expect.text(data.by),
		kind = expect.text(data.kind),
		priority = integer_within(data.priority, records.LOWEST_PRIORITY, records.HIGHEST_PRIORITY, "priority"),
		paused = data.paused == true,
		anyway = data.anyway == true,
		way_in = way_in,
		is_unplanned = data.is_unplanned == true or nil,
		replans = expect.count(data.replans or 0),
		cleared = expect.count(data.cleared),
		sections = sections,
	}
end

---Checks an order's record. It runs whenever one is written, so it makes no jobs.
---@param data table
---@return table record
function records.decode(data)
	local decode_state = assert(decoders[data.state], "its state is malformed")
	local record = decode_state(data)
	record.state = data.state
	record.number = integer_within(data.number, 1, 2 ^ 31, "number")
	record.name = expect.text(data.name)
	record.author = expect.text(data.author)
	return record
end

fortress.store.define("order", records.decode)
