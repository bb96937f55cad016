---Runs labour from a clock. A fortress with no plans and no member online lies dormant and costs nothing.

local budget = fortress.budget

local SPEED = fortress.setting("labour_speed", 1, 0.1, 100)
local LINGER_SECONDS = 10

---@type table<Board, number> When each waking fortress last had a reason to be awake.
local last_needed = {}
local turn = 0

---@param board Board
---@param clock number
local function wake_or_sleep(board, clock)
	if #board.plans > 0 or fortress.has_member_online(board.fort) then
		last_needed[board] = budget.now()
		for i = #board.workers + 1, #board.fort.workers do
			board.workers[i] = labour.Worker.new(board, board.fort.workers[i], clock)
		end
	elseif last_needed[board] and budget.now() - last_needed[board] > LINGER_SECONDS then
		for _, worker in ipairs(board.workers) do
			worker:dismiss()
		end
		board.workers, last_needed[board] = {}, nil
		board.fort.knowledge:unload()
	end
end

---Lets workers live until `clock`, in seconds. Those that the budget leaves out go first next time.
---@param clock number
local function advance(clock)
	local workers = {}
	for _, fort in ipairs(fortress.all) do
		local board = labour.board(fort)
		wake_or_sleep(board, clock)
		labour.review(board)
		table.insert_all(workers, board.workers)
	end
	for _ = 1, #workers do
		turn = turn % #workers + 1
		workers[turn]:advance(clock)
		if budget.spent() then
			return
		end
	end
end

budget.every(0, function()
	advance(budget.now() * SPEED)
end)
