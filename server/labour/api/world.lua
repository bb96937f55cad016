---The public API for recurring work, doors, dropped items and the ground. See docs/lua-api.md.

local budget = fortress.budget

---Calls `run` in a coroutine with each fortress that is awake, again and again.
---@param interval number Server seconds between rounds.
---@param run fun(fort: Fortress, seconds_awake: number)
---@param share number? Its weight when time is short. The default is 1.
function labour.register_periodic(interval, run, share)
	share = share or 1
	assert(type(interval) == "number" and type(run) == "function", "periodic work needs an interval and a function")
	assert(type(share) == "number" and share > 0, "a share is a number above 0")
	-- A fortress gets a new graph each time it wakes.
	local woke_at = setmetatable({}, { __mode = "k" })
	local rounds = budget.spawn(function()
		budget.enter("fortress life")
		while true do
			for _, board in ipairs(labour.list_awake()) do
				-- It may have gone dormant in a pause.
				local graph = board.graph
				if graph and not board.fort.disbanded then
					woke_at[graph] = woke_at[graph] or budget.now()
					run(board.fort, budget.now() - woke_at[graph])
					budget.pause()
				end
			end
			budget.sleep(interval)
		end
	end)
	rounds.share = share
end

---Right-clicks a door from above, as a fake player for a player.
---@param pos Pos
---@param player_name string
function labour.click_door(pos, player_name)
	labour.doors.click(pos, fortress.fake_player(player_name, pos, pos), vector.offset(pos, 0, 1, 0))
end

---Whether only the fortress's members and workers dropped a stack that lies on the ground.
---@param fort Fortress
---@param entity table
---@return boolean
function labour.owns_item(fort, entity)
	return labour.belongings.whose(fort, entity) == "ours"
end

---Calls `visit` with each cell from which a worker could walk home, the nearest first. Call it in a coroutine.
---@param fort Fortress
---@param visit fun(x: integer, y: integer, z: integer)
function labour.each_standing_cell(fort, visit)
	local graph = labour.board(fort).graph
	local queue = { graph and graph.roots[0] }
	local is_queued = {}
	for _, node in ipairs(queue) do
		visit(node.x, node.y, node.z)
		for _, link in ipairs(node.links) do
			if not is_queued[link] and link ~= queue[1] then
				is_queued[link] = true
				table.insert(queue, link)
			end
		end
		budget.pause()
	end
end
