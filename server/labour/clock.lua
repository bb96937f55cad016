---Runs labour from a clock. A fortress with nothing that it can do and no member online lies dormant, costs nothing
---and holds no map. So does one that an admin has paused.

local budget = fortress.budget

labour.SPEED = fortress.setting("labour_speed", 1, 0.1, 100)
-- By then the engine has saved the map with the last of the work.
local LINGER_SECONDS = math.max(10, fortress.journal.MAP_SECONDS)
-- Moving the bodies may take this part of a step's time, so that the scheduler always gets the rest.
local BODIES_PART = 0.5

---@type table<Board, number> When each waking fortress last had a reason to be awake.
local last_needed = {}
---@type Board[]
local awake = {}

---Saved at once, or a killed server could leave a fortress asleep beside new work.
---@param fort Fortress
---@param is_dormant boolean
local function set_dormant(fort, is_dormant)
	if (fort.dormant or false) ~= is_dormant then
		fort.dormant = is_dormant or nil
		fortress.store.together(function()
			fortress.save(fort)
		end)
	end
end

---@param board Board
local function dismiss_workers(board)
	for _, worker in ipairs(board.workers) do
		worker:dismiss()
	end
	board.workers = {}
end

---@param board Board
local function wake(board)
	local fort = board.fort
	set_dormant(fort, false)
	board.dormant_stamp, awake[#awake + 1] = nil, board
	labour.start_foreman(board, function()
		return not fort.paused and not fort.disbanded and budget.now() - last_needed[board] <= LINGER_SECONDS
	end, function()
		dismiss_workers(board)
		last_needed[board] = nil
		table.remove(awake, table.indexof(awake, board))
		-- The members of a paused fortress go on seeing.
		if not fortress.members.any_online(fort) then
			fort.knowledge:unload()
		end
		if not fort.paused and not board:has_live_plan() then
			board.dormant_stamp = board.stamp
			fortress.recovery.settle(fort)
			set_dormant(fort, true)
		end
	end)
end

---@param board Board
---@return boolean
local function is_needed(board)
	if board.fort.paused then
		return false
	elseif fortress.members.any_online(board.fort) then
		return true
	elseif board.dormant_stamp == board.stamp then
		return false
	end
	for _, worker in ipairs(board.workers) do
		if worker.errand then
			return true
		end
	end
	return board:has_live_plan()
end

---@param clock number
local function wake_those_needed(clock)
	for _, fort in ipairs(fortress.all) do
		local board = labour.board(fort)
		board.clock = clock
		if is_needed(board) then
			last_needed[board] = budget.now()
			if not board.field then
				wake(board)
			end
		end
	end
end

---@type Worker[]
local workers = {}
local turn = 0

---Lets workers live until `clock`, in seconds. Those that the budget leaves out go first next time.
---@param clock number
local function advance(clock)
	local count = 0
	for _, board in ipairs(awake) do
		board.stats:advance(budget.now())
		for i, record in ipairs(board.fort.workers) do
			board.workers[i] = board.workers[i] or labour.Worker.new(board, record)
			workers[count + i] = board.workers[i]
		end
		count = count + #board.workers
	end
	for _ = 1, count do
		turn = turn % count + 1
		if not workers[turn].gone then
			workers[turn]:advance(clock)
		end
		if budget.spent(BODIES_PART) then
			return
		end
	end
end

---@return integer count The fortresses that are awake.
function labour.count_awake()
	return #awake
end

---Starts a task that calls `visit` with each fortress that is awake, again and again.
---@param interval number Server seconds between rounds.
---@param visit fun(board: Board) The fortress may go dormant in any pause.
---@return Coroutine
function labour.each_awake(interval, visit)
	return budget.spawn(function()
		budget.enter("fortress life")
		while true do
			for _, board in ipairs({ unpack(awake) }) do
				if board.field and not board.fort.disbanded then
					visit(board)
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

budget.every(1, function()
	for _, board in ipairs(awake) do
		fortress.recovery.hold(board.fort)
	end
end, "saving")

budget.every(0, function()
	local clock = budget.now() * labour.SPEED
	wake_those_needed(clock)
	advance(clock)
end, "bodies")
