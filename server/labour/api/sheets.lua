---The public API that sheets are built with. See docs/lua-api.md.

---A sheet's button that uses a tool on one cell, as an order from the view would.
---@param player_name string
---@param title string
---@param tool string
---@param pos Pos
---@param way_in boolean?
---@return SheetAction
function labour.order_action(player_name, title, tool, pos, way_in)
	return {
		id = tool,
		title = title,
		role = "planner",
		act = function(reply)
			labour.order(player_name, { tool = tool, a = pos, b = pos, way_in = way_in }, reply)
		end,
	}
end

---The ids of the plans and the proposals that have work left in a cell, or a mark there.
---@param fort Fortress
---@param pos Pos
---@return string[]
function labour.list_orders_at(fort, pos)
	local board, ids = labour.board(fort), {}
	local function add(order, places)
		for _, place in ipairs(places) do
			if vector.equals(place, pos) and table.indexof(ids, order:id()) < 0 then
				table.insert(ids, order:id())
			end
		end
	end
	local marked = board.marked[pos.y]
	-- A bed's head is marked beside its job.
	for _, side in ipairs(marked and { { 0, 0 }, unpack(fortress.grid.SIDES) } or {}) do
		for _, job in ipairs(marked:get(pos.x + side[1], pos.z + side[2])) do
			add(job.plan, job.done and {} or labour.places_of(job.work, job, job.pos))
		end
	end
	for _, proposal in ipairs(labour.proposals.list(fort)) do
		for _, mark in ipairs(labour.proposals.preview(proposal)) do
			add(proposal, mark.places)
		end
	end
	return ids
end
