---What scaffolding is made of, and what becomes of any that its plan will not take down.

local S = fortress.S
local stock = fortress.stock

local TITLE = S("Take down scaffolding")

---The block that a fortress has most to spare of, once its plans have had theirs.
---@param plan Order It need not be on the board.
---@return string?
function labour.choose_scaffold_material(plan)
	local spare = stock.totals(plan.fort)
	local plans = { unpack(labour.board(plan.fort).plans) }
	if table.indexof(plans, plan) < 0 then
		table.insert(plans, plan)
	end
	local held = table.copy(spare)
	for _, other in ipairs(plans) do
		for _, section in ipairs(other.sections) do
			for item, count in pairs(section.work.is_access and {} or section.inputs) do
				spare[item] = (spare[item] or 0) - count * section.tally.ordered
			end
		end
	end
	local best
	for item in pairs(held) do
		local is_better = not best or spare[item] > spare[best] or (spare[item] == spare[best] and item < best)
		if is_better and stock.kind_of(item) == "block" then
			best = item
		end
	end
	return best or labour.cell_runs.usual_material(plan.fort, "block")
end

---Takes down scaffolds that no worker will, and leaves their blocks at home for the workers to collect.
---@param fort Fortress
---@param positions Pos[]
---@return boolean any
function labour.collapse_scaffolds(fort, positions)
	local record = { items = {}, tools = {} }
	for _, pos in ipairs(positions) do
		core.load_area(pos)
		local item = labour.scaffold.remove(pos)
		fortress.sight.discover(fort, pos.x, pos.y, pos.z)
		if item ~= "" then
			record.items[item] = (record.items[item] or 0) + 1
		end
	end
	local any = labour.belongings.drop(fort, record --[[@as WorkerRecord]], fort.home)
	if any then
		stock.note_litter(fort, vector.copy(fort.home))
	end
	return any
end

---Takes a plan off the board before it is finished. Its scaffolding gets a plan of its own.
---@param plan Order
function labour.abandon_plan(plan)
	local fort, standing = plan.fort, labour.scaffold.list_standing(plan)
	fortress.store.together(function()
		labour.take_off_board(plan)
		if not standing[1] then
			return
		elseif plan.kind == "scaffold" or plan.halted then
			labour.collapse_scaffolds(fort, standing)
			return
		end
		local tool = { id = "scaffold", work = "unscaffold" }
		local part = { fort = fort, by = plan.by, tool = tool, level = standing[1].y, cells = standing }
		labour.start_plan(labour.new_plan({ part }, { name = TITLE, author = plan.author, priority = plan.priority }))
	end)
end
