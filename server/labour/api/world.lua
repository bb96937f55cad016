---The public API for recurring work, doors, dropped items and the ground. See docs/lua-api.md.

local budget, clock = fortress.budget, fortress.clock

-- A long wait looks at the clock this often, in server seconds, since its speed may change.
local LONGEST_SLEEP = 1

---@param seconds number By the fortresses' clock.
---@param ends_in_pause boolean?
local function sleep(seconds, ends_in_pause)
	local due = clock.now() + seconds
	repeat
		budget.sleep(math.min((due - clock.now()) / math.max(clock.speed(), 1), LONGEST_SLEEP))
	until clock.is_paused() and ends_in_pause or not clock.is_paused() and clock.now() >= due
end

---Calls `run` in a coroutine with each fortress that is awake, again and again.
---@param interval number Seconds between rounds, by the fortresses' clock.
---@param run fun(fort: Fortress, seconds_awake: number)
---@param share number? Its weight when time is short. The default is 1.
---@param runs_in_pause boolean? It only plans and reports, so it goes on while the clock stands.
function labour.register_periodic(interval, run, share, runs_in_pause)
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
			sleep(interval, runs_in_pause)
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
