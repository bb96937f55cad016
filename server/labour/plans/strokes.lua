---Strokes: the cells of a large plan, in any shape, as the wire and saved projects hold them.
local strokes = {}
labour.strokes = strokes

local budget, grid = fortress.budget, fortress.grid

---The cells that one tool marks on one level.
---@class Stroke
---@field tool string
---@field node string Its material. With none, the fortress's most plentiful of the kind is taken.
---@field facing integer
---@field y integer
---@field runs string Words of `x,z,length`, each a row of cells going east.

strokes.CELL_LIMIT = 32768
local TOO_MANY = ("A plan may cover at most %d cells"):format(strokes.CELL_LIMIT)

---Goes through the runs of a stroke that has been checked.
---@param stroke Stroke
---@return fun(): integer?, integer, integer next The first x, the last x and z.
function strokes.runs(stroke)
	local words = stroke.runs:gmatch("(-?%d+),(-?%d+),(%d+)")
	return function()
		local x, z, length = words()
		---@diagnostic disable-next-line: return-type-mismatch
		return tonumber(x), x and x + length - 1, tonumber(z)
	end
end

---The material of a kind that a fortress has most of, or else the game's first.
---@param fort Fortress
---@param kind string
---@return string?
local function usual_material(fort, kind)
	local totals, best = fortress.stock.totals(fort), nil
	for item in pairs(core.registered_items) do
		local lead = fortress.stock.kind_of(item) == kind
			and (not best and 1 or (totals[item] or 0) - (totals[best] or 0))
		if lead and (lead > 0 or (lead == 0 and item < best)) then
			best = item
		end
	end
	return best
end

---@param fort Fortress
---@param given any
---@param usual table<string, string?>
---@return Stroke? stroke Without whatever else came with it.
---@return integer|string cells Or the problem.
local function check_stroke(fort, given, usual)
	local tool = type(given) == "table" and labour.tools_by_id[given.tool]
	if not tool or not tool.work or tool.grow then
		return nil, "A stroke needs a tool that plans work"
	elseif
		type(given.runs) ~= "string"
		or not grid.is_int(given.y, -31000, 31000)
		or not grid.is_int(given.facing, 0, 3)
	then
		return nil, "A stroke needs runs, a level and a facing from 0 to 3"
	end
	local node, words, count = tool.material and given.node or "", {}, 0
	if tool.material and node == "" then
		usual[tool.material] = usual[tool.material] or usual_material(fort, tool.material)
		node = usual[tool.material]
	end
	if tool.material and (type(node) ~= "string" or fortress.stock.kind_of(node) ~= tool.material) then
		return nil, ("%.80s is not a material of the kind '%s'"):format(tostring(node or "Nothing"), tool.material)
	end
	for word in given.runs:gmatch("%S+") do
		local x, z, length = word:match("^(-?%d+),(-?%d+),([1-9]%d*)$")
		if not x or #word > 20 then
			return nil, "A run is x,z,length"
		end
		local first, row = tonumber(x), tonumber(z)
		if
			not (
				grid.contains(fort.claim, first, given.y, row)
				and grid.contains(fort.claim, first + length - 1, given.y, row)
			)
		then
			return nil, labour.OUTSIDE_CLAIM
		end
		count, words[#words + 1] = count + length * (tool.height or 1), word
	end
	-- Stray white space is dropped, as it could make a saved project too large to read back.
	return { tool = tool.id, node = node, facing = given.facing, y = given.y, runs = table.concat(words, " ") }, count
end

---Runs as a task, or all at once.
---@param fort Fortress
---@param list any[] Outside input.
---@return Stroke[]? checked
---@return integer|string cells Or the problem.
function strokes.check(fort, list)
	local checked, total, usual = {}, 0, {}
	for _, given in ipairs(list) do
		budget.pause()
		local stroke, count = check_stroke(fort, given, usual)
		if not stroke then
			return nil, count
		end
		checked[#checked + 1], total = count ~= 0 and stroke or nil, total + count
		if total > strokes.CELL_LIMIT then
			return nil, TOO_MANY
		end
	end
	return checked[1] and checked, checked[1] and total or "There is nothing to do there"
end

---Runs as a task, or all at once.
---@param list Stroke[]
---@param test fun(stroke: Stroke, x: integer, z: integer): boolean
---@return Stroke[] passed
---@return Stroke[] failed
function strokes.sift(list, test)
	local sides = { {}, {} }
	for _, stroke in ipairs(list) do
		local runs = { {}, {} }
		for first, last, z in strokes.runs(stroke) do
			local start, side = first, test(stroke, first, z) and 1 or 2
			for x = first + 1, last + 1 do
				if x > last or (test(stroke, x, z) and 1 or 2) ~= side then
					table.insert(runs[side], ("%d,%d,%d"):format(start, z, x - start))
					start, side = x, 3 - side
				end
			end
			budget.pause()
		end
		for side, words in ipairs(runs) do
			local part = { tool = stroke.tool, node = stroke.node, facing = stroke.facing, y = stroke.y }
			part.runs = table.concat(words, " ")
			sides[side][#sides[side] + 1] = words[1] and part or nil
		end
	end
	return sides[1], sides[2]
end
