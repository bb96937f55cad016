---The cells of a large plan, in any shape, as the wire and projects hold them. The wire calls each set a stroke.
local cell_runs = {}
labour.cell_runs = cell_runs

local S, P = fortress.S, fortress.P
local budget, claims, grid = fortress.budget, fortress.claims, fortress.grid

---The cells that one tool marks on one level.
---@class CellRuns
---@field tool string
---@field node string Its material. With none, the fortress's most plentiful of the kind is taken.
---@field param2 integer? It is for a tool that places any node.
---@field facing integer
---@field y integer
---@field runs string Words of `x,z,length`, each a row of cells going east.

local CELL_LIMIT = 262144
local TOO_MANY = P("A plan may cover at most @1 cell", "A plan may cover at most @1 cells", CELL_LIMIT)
local WORD_LIMIT = 20

---Goes through runs that have been checked.
---@param cells CellRuns
---@return fun(): integer?, integer, integer next It gives the first x, the last x and z.
function cell_runs.each(cells)
	local words = cells.runs:gmatch("(-?%d+),(-?%d+),(%d+)")
	return function()
		local x, z, length = words()
		if not x then
			return nil, 0, 0
		end
		return x + 0, x + length - 1, z + 0
	end
end

---The material of a kind that a fortress has most of, or else the game's first.
---@param fort Fortress
---@param kind string
---@return string?
function cell_runs.usual_material(fort, kind)
	fortress.stock.update(fort)
	local totals = fortress.stock.totals(fort)
	local best, most = nil, -1
	for item in pairs(core.registered_items) do
		local count = totals[item] or 0
		if fortress.stock.kind_of(item) == kind and (count > most or (count == most and item < best)) then
			best, most = item, count
		end
	end
	return best
end

---@param fort Fortress
---@param runs string
---@param y integer
---@return string? runs Stray white space is dropped, as it could make a project too large to read back.
---@return integer|string columns How many they cover, or the problem.
local function check_runs(fort, runs, y)
	local words, count = {}, 0
	for word in runs:gmatch("%S+") do
		local x, z, length = word:match("^(-?%d+),(-?%d+),([1-9]%d*)$")
		if not x or #word > WORD_LIMIT then
			return nil, S("A run is x,z,length")
		end
		local problem = claims.check(fort, x + 0, y, z + 0) or claims.check(fort, x + length - 1, y, z + 0)
		if problem then
			return nil, problem
		end
		count = count + length
		table.insert(words, word)
	end
	return table.concat(words, " "), count
end

---@param fort Fortress
---@param given any
---@param usual table<string, string?> The materials that have been chosen so far, by kind.
---@return CellRuns? cells It lacks whatever else came with it.
---@return integer|string count How many cells it has, or the problem.
local function check_one(fort, given, usual)
	local tool = type(given) == "table" and labour.tools_by_id[given.tool]
	if not tool or not (tool.work or labour.zones.is_kind(tool.id)) or tool.grow then
		return nil, S("A stroke needs a tool that plans work or marks a zone")
	end
	if
		type(given.runs) ~= "string"
		or not grid.is_int(given.y, -31000, 31000)
		or not grid.is_int(given.facing, 0, 3)
	then
		return nil, S("A stroke needs runs, a level and a facing from 0 to 3")
	end
	local node = ""
	if tool.material then
		node = given.node
		if not node or node == "" then
			usual[tool.material] = usual[tool.material] or cell_runs.usual_material(fort, tool.material)
			node = usual[tool.material]
		end
		local problem = labour.check_material(tool, node, given.param2)
		if problem then
			return nil, problem
		end
	end
	local runs, columns = check_runs(fort, given.runs, given.y)
	if not runs then
		return nil, columns
	end
	local param2 = tool.material == "node" and given.param2 or nil
	return { tool = tool.id, node = node, param2 = param2, facing = given.facing, y = given.y, runs = runs },
		columns * (tool.height or 1)
end

---It may pause.
---@param fort Fortress
---@param list any[] It is outside input.
---@return CellRuns[]? checked
---@return string? problem
function cell_runs.check(fort, list)
	local checked, total, usual = {}, 0, {}
	for _, given in ipairs(list) do
		budget.pause()
		local cells, count = check_one(fort, given, usual)
		if not cells then
			return nil, tostring(count)
		elseif count > 0 then
			table.insert(checked, cells)
			total = total + count
		end
		if total > CELL_LIMIT then
			return nil, TOO_MANY
		end
	end
	if not checked[1] then
		return nil, S("There is nothing to do there")
	end
	return checked
end

---@param list CellRuns[] It gets a copy of `cells` with other runs, unless there are none.
---@param cells CellRuns
---@param words string[]
local function add_part(list, cells, words)
	if words[1] then
		local part = table.copy(cells)
		part.runs = table.concat(words, " ")
		table.insert(list, part)
	end
end

---Parts cells into those that pass a test and the rest. It may pause.
---@param list CellRuns[]
---@param test fun(cells: CellRuns, x: integer, z: integer): boolean
---@return CellRuns[] passed
---@return CellRuns[] failed
function cell_runs.partition(list, test)
	local passed, failed = {}, {}
	for _, cells in ipairs(list) do
		local words = { [true] = {}, [false] = {} }
		for first, last, z in cell_runs.each(cells) do
			local start, passes = first, test(cells, first, z)
			for x = first + 1, last + 1 do
				if x > last or test(cells, x, z) ~= passes then
					table.insert(words[passes], ("%d,%d,%d"):format(start, z, x - start))
					start, passes = x, not passes
				end
			end
			budget.pause()
		end
		add_part(passed, cells, words[true])
		add_part(failed, cells, words[false])
	end
	return passed, failed
end
