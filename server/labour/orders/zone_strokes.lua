---The strokes of a large plan that mark zones, as a blueprint's bedrooms and fields do.
local zone_strokes = {}
labour.zone_strokes = zone_strokes

local S, P = fortress.S, fortress.P
local budget, cell_runs = fortress.budget, labour.cell_runs

-- No kind of zone has more.
local ZONE_LIMIT = 256

---Parts strokes that have been checked.
---@param list CellRuns[]
---@return CellRuns[] work
---@return CellRuns[] zones
function zone_strokes.split(list)
	local work, zones = {}, {}
	for _, cells in ipairs(list) do
		table.insert(labour.tools_by_id[cells.tool].work and work or zones, cells)
	end
	return work, zones
end

---Joins runs that follow on from each other.
---@param cells CellRuns
---@return {first: integer, last: integer, z: integer}[]
local function list_rows(cells)
	local rows = {}
	for first, last, z in cell_runs.each(cells) do
		local row = rows[#rows]
		if row and row.z == z and row.last + 1 == first then
			row.last = last
		else
			table.insert(rows, { first = first, last = last, z = z })
		end
		budget.pause()
	end
	return rows
end

---Joins rows of the same span into rectangles. It may pause.
---@param list CellRuns[]
---@return OrderRequest[]
local function list_rectangles(list)
	local requests, by_next_row = {}, {}
	for _, cells in ipairs(list) do
		for _, row in ipairs(list_rows(cells)) do
			local first, last, z = row.first, row.last, row.z
			local span = ("%s %d %d %d "):format(cells.tool, cells.y, first, last)
			local request = by_next_row[span .. z]
			if not request then
				request = { tool = cells.tool, a = vector.new(first, cells.y, z) }
				table.insert(requests, request)
			end
			request.b = vector.new(last, cells.y, z)
			by_next_row[span .. z], by_next_row[span .. z + 1] = nil, request
			budget.pause()
		end
	end
	return requests
end

---@alias RoomFloor {y: integer, rect: Rect}

---The rooms that some strokes would mark. It may pause.
---@param list CellRuns[]
---@return RoomFloor[]
function zone_strokes.list_rooms(list)
	local rooms = {}
	for i, request in ipairs(list_rectangles(list)) do
		local a, b = request.a, request.b
		if i <= ZONE_LIMIT and request.tool:match("^room:") then
			table.insert(rooms, { y = a.y, rect = { x0 = a.x, x1 = b.x, z0 = a.z, z1 = b.z } })
		end
	end
	return rooms
end

---Marks the zones that can be. It may pause.
---@param fort Fortress
---@param by string
---@param list CellRuns[]
---@return integer count
---@return string text What to tell the planner.
function zone_strokes.mark(fort, by, list)
	local requests, count, refusal = list_rectangles(list), 0, nil
	for i = 1, math.min(#requests, ZONE_LIMIT) do
		local marked, problem = labour.mark(fort, by, requests[i])
		local ok = false
		if marked then
			ok, problem = marked.tool.apply(marked)
		end
		count, refusal = count + (ok and 1 or 0), refusal or (not ok and problem or nil)
		budget.pause()
	end
	local text = P("@1 zone marked", "@1 zones marked", count)
	if count < #requests then
		text = S("@1, and @2 not: @3", text, #requests - count, refusal or S("There are too many"))
	end
	return count, text
end
