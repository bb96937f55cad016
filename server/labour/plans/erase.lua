---Taking cells out of plans with a box.

local budget, grid = fortress.budget, fortress.grid

---Whether a cell's mark is in a box. The upper half of a two-high dig goes with its lower.
---@param box Box
---@param cell Cell
---@return boolean
local function is_marked(box, cell)
	local pos, plan = cell.pos, cell.plan
	local y = (plan.kind == "dig" and not cell.way) and plan.level or pos.y + (cell.work.raised and 1 or 0)
	return not cell.done
		and (grid.contains(box, pos.x, y, pos.z) or not cell.work.raised and grid.contains(box, pos.x, pos.y, pos.z))
end

labour.register_tool({
	id = "erase",
	title = "Erase",
	family = "Terrain",
	help = "Mark two corners. Whatever is planned there and not yet done is taken out of its plan.",
	large = true,
	apply = function(marked)
		local board, count = labour.board(marked.fort), 0
		local around = { min = vector.offset(marked.min, 0, -1, 0), max = vector.offset(marked.max, 0, 1, 0) }
		local function is_erased(cell)
			return is_marked(marked, cell)
		end
		for _, plan in ipairs({ unpack(board.plans) }) do
			if grid.overlap(around, plan.box) then
				budget.pause()
				count = count + (plan.removed and 0 or board:take_out(plan, is_erased))
			end
		end
		return count > 0, count > 0 and "Erased: " .. labour.cells_text(count) or "Nothing is planned there"
	end,
})
