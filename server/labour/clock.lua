---Runs labour from a clock. A fortress with no plans, no errands and no member online lies dormant and costs
---nothing, as does one that an admin has paused.

local budget = fortress.budget

labour.SPEED = fortress.setting("labour_speed", 1, 0.1, 100)
local LINGER_SECONDS = 10

---@type table<Board, number> When each waking fortress last had a reason to be awake.
local last_needed = {}
local turn = 0

---@param board Board
local function dismiss_workers(board)
	for _, worker in ipairs(board.workers) do
		worker:dismiss()
	end
	board.workers = {}
end

---@param board Board
local function wake(board)
	labour.start_foreman(board, function()
		local is_stopped = board.fort.paused or board.fort.disbanded
		return not is_stopped and budget.now() - last_needed[board] <= LINGER_SECONDS
	end, function()
		dismiss_workers(board)
		last_needed[board] = nil
		-- The members of a paused fortress go on seeing.
		if not fortress.members.any_online(board.fort) then
			board.fort.knowledge:unload()
		end
	end)
end

---@param board Board
---@return boolean
local function is_needed(board)
	if board.fort.paused then
		return false
	elseif #board.plans > 0 or fortress.members.any_online(board.fort) then
		return true
	end
	for _, worker in ipairs(board.workers) do
		if worker.errand then
			return true
		end
	end
	return false
end

---@type Worker[]
local workers = {}

---Lets workers live until `clock`, in seconds. Those that the budget leaves out go first next time.
---@param clock number
local function advance(clock)
	local count = 0
	for _, fort in ipairs(fortress.all) do
		local board = labour.board(fort)
		board.clock = clock
		if is_needed(board) then
			last_needed[board] = budget.now()
		end
		if last_needed[board] and not board.field then
			wake(board)
		end
		for i = 1, board.field and #fort.workers or 0 do
			board.workers[i] = board.workers[i] or labour.Worker.new(board, fort.workers[i])
			workers[count + i] = board.workers[i]
		end
		count = count + #board.workers
	end
	for _ = 1, count do
		turn = turn % count + 1
		if not workers[turn].gone then
			workers[turn]:advance(clock)
		end
		if budget.spent() then
			return
		end
	end
end

---Starts a task that calls `visit` with each fortress that is awake, again and again.
---@param interval number Server seconds between rounds.
---@param visit fun(board: Board) The fortress may go dormant in any pause.
---@return Task
function labour.each_awake(interval, visit)
	return budget.spawn(function()
		while true do
			for _, fort in ipairs(fortress.all) do
				if labour.board(fort).field then
					visit(labour.board(fort))
					budget.pause()
				end
			end
			budget.sleep(interval)
		end
	end)
end

fortress.register_on_disband(function(fort)
	local board = labour.board(fort)
	dismiss_workers(board)
	for _, record in ipairs(fort.workers) do
		labour.belongings.hand_in(fort, record)
	end
	fort.workers = {}
	for _, plan in ipairs(board.plans) do
		plan.paused, plan.removed = true, true
	end
end)

budget.every(0, function()
	advance(budget.now() * labour.SPEED)
end)
