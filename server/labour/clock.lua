---Runs labour from a clock. A fortress with nothing that it can do and no member online lies dormant, costs nothing
---and holds no map. So does one that an admin has paused.

local budget, members, review = fortress.budget, fortress.members, labour.review

-- By then the engine has saved the map with the last of the work.
local LINGER_SECONDS = math.max(10, fortress.journal.MAP_SECONDS)
-- Moving the bodies may take this part of a step's time, so that the scheduler always gets the rest.
local BODIES_PART = 0.5
-- The time is checked once for this many bodies.
local BODIES_BETWEEN_CHECKS = 8
-- Besides those that have changed or have a player, this many fortresses are looked at in each step.
local POLL_COUNT = 4

---@type JobBoard[]
local awake = {}
---When each fortress that is awake last had a reason to be.
---@type table<Fortress, number>
local last_needed = {}
---The dormant fortresses whose boards have changed.
---@type table<Fortress, boolean>
local changed = {}

---@param board JobBoard It is dormant, and has changed.
function labour.request_wake(board)
	changed[board.fort] = true
end

---It is saved at once, or a killed server could leave a fortress asleep beside new work.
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

---@param board JobBoard
local function dismiss_workers(board)
	for _, worker in ipairs(board.workers) do
		worker:dismiss()
	end
	board.workers = {}
end

---@param board JobBoard Its scheduler has stopped.
local function put_to_sleep(board)
	local fort = board.fort
	dismiss_workers(board)
	board.on_change = labour.request_wake
	last_needed[fort] = nil
	table.remove(awake, table.indexof(awake, board))
	-- The members of a paused fortress go on seeing.
	if not members.any_online(fort) then
		fort.knowledge:unload()
	end
	if not fort.paused and not review.has_live_plan(board) then
		fortress.recovery.settle(fort)
		set_dormant(fort, true)
	end
end

---@param fort Fortress
local function wake(fort)
	local board = labour.board(fort)
	set_dormant(fort, false)
	board.on_change = nil
	board.clock = labour.time()
	last_needed[fort] = budget.now()
	table.insert(awake, board)
	labour.scheduler.start(board, function()
		return not fort.paused and not fort.disbanded and budget.now() - last_needed[fort] <= LINGER_SECONDS
	end, function()
		put_to_sleep(board)
	end)
end

---@param fort Fortress
local function wake_if_needed(fort)
	if last_needed[fort] or fort.paused then
		return
	end
	local may_have_work = changed[fort] or not fort.dormant
	changed[fort] = nil
	if
		not fort.disbanded
		and (members.any_online(fort) or (may_have_work and review.has_live_plan(labour.board(fort))))
	then
		wake(fort)
	end
end

---Has a fortress awake for a while, unless it is paused.
---@param fort Fortress
function labour.keep_awake(fort)
	if last_needed[fort] then
		last_needed[fort] = budget.now()
	elseif not fort.paused and not fort.disbanded then
		wake(fort)
	end
end

local poll_turn = 0

local function wake_those_needed()
	for fort in pairs(changed) do
		wake_if_needed(fort)
	end
	for _, player in ipairs(core.get_connected_players()) do
		local fort = fortress.of(player:get_player_name())
		if fort then
			wake_if_needed(fort)
		end
	end
	for _ = 1, math.min(POLL_COUNT, #fortress.all) do
		poll_turn = poll_turn % #fortress.all + 1
		wake_if_needed(fortress.all[poll_turn])
	end
end

---@param board JobBoard It is awake.
---@return boolean
local function is_needed(board)
	if review.has_live_plan(board) or members.any_online(board.fort) then
		return true
	end
	for _, worker in ipairs(board.workers) do
		if worker.task then
			return true
		end
	end
	return false
end

---@type Worker[]
local workers = {}
local turn = 0

---Lets workers live until `clock`. Those that the budget leaves out go first next time.
---@param clock number
local function advance(clock)
	local count = 0
	for _, board in ipairs(awake) do
		board.clock = clock
		board.stats:advance(budget.now())
		if is_needed(board) then
			last_needed[board.fort] = budget.now()
		end
		for i, record in ipairs(board.fort.workers) do
			board.workers[i] = board.workers[i] or labour.Worker.new(board, record)
			workers[count + i] = board.workers[i]
		end
		count = count + #board.workers
	end
	for i = 1, count do
		turn = turn % count + 1
		if fortress.clock.is_paused() and not workers[turn].gone then
			workers[turn]:hold_still()
		elseif not workers[turn].gone then
			workers[turn]:advance(clock)
		end
		if i % BODIES_BETWEEN_CHECKS == 0 and budget.spent(BODIES_PART) then
			return
		end
	end
end

---@return number seconds The labour seconds since the server started.
function labour.time()
	return fortress.clock.now() * labour.SPEED
end

---@param fort Fortress
---@return boolean
function labour.is_awake(fort)
	return last_needed[fort] ~= nil
end

---@return JobBoard[] boards Those of the fortresses that are awake, in a new list.
function labour.list_awake()
	return { unpack(awake) }
end

fortress.register_on_disband(function(fort)
	local board = labour.board(fort)
	dismiss_workers(board)
	for _, record in ipairs(fort.workers) do
		labour.belongings.hand_in(fort, record)
	end
	fort.workers = {}
	for _, plan in ipairs(board.plans) do
		plan.removed = true
	end
end)

-- Clients run animations and the cracks of a dig by themselves, so both are given the new speed.
fortress.clock.register_on_change(function()
	for _, board in ipairs(awake) do
		for _, worker in ipairs(board.workers) do
			worker.body:keep_pace()
			local job = worker.task and worker.task.job
			if job then
				board:touch_marks(job.pos, job.pos)
			end
		end
	end
end)

budget.every(1, function()
	for _, board in ipairs(awake) do
		fortress.recovery.hold(board.fort)
	end
end, "saving")

budget.every(0, function()
	wake_those_needed()
	advance(labour.time())
end, "bodies")
