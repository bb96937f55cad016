-- Turns a schematic's cells into the strokes that a client sends. Each mod that uses this has a link to it.
local schematic = {}

-- Reads a file with the engine's own reader, and lists the cells that have any chance of being placed. Each has its
-- offset from the lowest corner.
function schematic.read(path)
	local read = core.read_schematic(path, { write_yslice_prob = "none" })
	if not read then
		error("The engine cannot read it", 0)
	end
	local area, cells = VoxelArea(vector.zero(), vector.subtract(read.size, 1)), {}
	for i, cell in ipairs(read.data) do
		if cell.prob > 1 and cell.name ~= "ignore" then
			cell.offset = area:position(i)
			table.insert(cells, cell)
		end
	end
	return cells, read.size
end

-- Each cell has an `offset` from `origin`, a `tool`, a `node` and a `param2`.
function schematic.strokes(cells, origin)
	local strokes, by_key = {}, {}
	for _, cell in ipairs(cells) do
		local pos = vector.add(origin, cell.offset)
		local key = table.concat({ cell.tool, cell.node, cell.param2, pos.y }, " ")
		if not by_key[key] then
			by_key[key] = { tool = cell.tool, node = cell.node, param2 = cell.param2, facing = 0, y = pos.y, runs = "" }
			table.insert(strokes, by_key[key])
		end
		by_key[key].runs = ("%s %d,%d,1"):format(by_key[key].runs, pos.x, pos.z)
	end
	return strokes
end

return schematic
