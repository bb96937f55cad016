---Cells that workers are told to keep out of: forbidden areas and locked doors.
local barriers = {}
labour.barriers = barriers

local budget, grid, walk = fortress.budget, fortress.grid, labour.walk

-- More places than can be forbidden.
local WAY_OUT_LIMIT = 20000

---No work is done here either.
---@type Node
barriers.FORBIDDEN = { code = 0, name = "ignore", param2 = 0, title = "Forbidden", top = 0.5 }

---@alias Source fun(fort: Fortress, add: fun(key: number, node: Node))

---@type Source[]
local sources = {}

---@param source Source Adds each of its cells, as `barriers.FORBIDDEN` or `labour.Ground.BARRED`.
function barriers.register(source)
	sources[#sources + 1] = source
end

---Runs as a task, or all at once.
---@param fort Fortress
---@return table<number, Node>
function barriers.collect(fort)
	local found = {}
	for _, source in ipairs(sources) do
		source(fort, function(key, node)
			found[key] = found[key] == barriers.FORBIDDEN and found[key] or node
			budget.pause()
		end)
	end
	return found
end

---Call when a source's cells have changed.
---@param fort Fortress
function barriers.update(fort)
	local board = labour.board(fort)
	board.barriers_moved = true
	board:changed()
end

---The way out for a worker who stands where it may not. Runs as a task.
---@param field Field
---@param from Pos
---@return Place[]? path Towards home, if there is a way there.
function barriers.way_out(field, from)
	local ground, found = field.ground, {}
	local unforbidden = {
		node = function(_, x, y, z)
			local node = ground:node(x, y, z)
			return node == barriers.FORBIDDEN and ground.knowledge:node(x, y, z) or node
		end,
	}
	local queue, reached, best = { labour.Field.new_place(from.x, from.y, from.z, false) }, {}, nil
	for i = 1, WAY_OUT_LIMIT do
		local step = queue[i]
		local place = step and field:at(step)
		if not step or (place and place.region == 0) then
			best = step or best
			break
		end
		best = best or (walk.can_stand(ground, step.x, step.y, step.z) and step or nil)
		for j = 1, walk.moves(unforbidden, step.x, step.y, step.z, found), 3 do
			local key = grid.key(found[j], found[j + 1], found[j + 2])
			if not reached[key] then
				reached[key] = labour.Field.new_place(found[j], found[j + 1], found[j + 2], false)
				reached[key].from, queue[#queue + 1] = step, reached[key]
			end
		end
		budget.pause()
	end
	return best and labour.route.trace(best)
end
