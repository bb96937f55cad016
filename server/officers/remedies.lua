---What Act does on each kind of page.

local budget, register_remedy = fortress.budget, fortress.pages.register_remedy

local LAVA_BERTH = 2

---@param fort Fortress
---@param id string
---@return Worker?
local function find_worker(fort, id)
	for _, worker in ipairs(labour.board(fort).workers) do
		if fortress.roster.id(worker.record) == id then
			return worker
		end
	end
end

register_remedy("lava", {
	title = "Forbid",
	act = function(player_name, page, reply, fort)
		local berth, claim = vector.new(LAVA_BERTH, 0, LAVA_BERTH), fort.claim
		local a = vector.combine(page.pos - berth, claim.min, math.max)
		local b = vector.combine(page.pos + berth, claim.max, math.min)
		labour.order(player_name, { tool = defence.FORBID, a = a, b = b }, reply)
	end,
})

register_remedy("intruder", {
	title = "Station",
	act = function(player_name, page, reply, fort)
		local pos = assert(page.pos)
		for _, threat in ipairs(defence.threats(labour.board(fort))) do
			pos = threat.title == page.key and threat.pos or pos
		end
		for _, record in ipairs(fort.workers) do
			if record.enlisted then
				return labour.order(player_name, { tool = defence.STATION, a = pos, b = pos }, reply)
			end
		end
		reply(false, "Nobody is in the militia. Enlist some workers first")
	end,
})

register_remedy("hurt", {
	title = "To bed",
	act = function(_, page, reply, fort)
		local worker = find_worker(fort, page.key)
		if not worker or not rooms.beds(fort)[1] then
			return reply(false, worker and "The fortress has no bed" or "There is no such worker")
		end
		rooms.send_to_bed(worker)
		reply(true, worker.record.name .. " will take the next free bed")
	end,
})

register_remedy("shortage", {
	title = "Pause",
	act = function(player_name, page, reply)
		reply(labour.adjust(player_name, page.key, { paused = true }))
	end,
})

register_remedy("chest", {
	title = "Adopt",
	act = function(player_name, page, reply)
		labour.order(player_name, { tool = "stock", a = page.pos, b = page.pos }, reply)
	end,
})

---@type table<Fortress, boolean>
local searching = {}

register_remedy("stranded", {
	title = "Rescue",
	act = function(player_name, page, reply, fort)
		local board, worker = labour.board(fort), find_worker(fort, page.key)
		if not worker or searching[fort] then
			return reply(false, worker and "A rescue is being planned already" or "There is no such worker")
		end
		local pos = worker.record.pos
		local goal = { cells = { pos }, level = pos.y, by = player_name, setbacks = {} }
		searching[fort] = true
		budget.spawn(function()
			return board.field and labour.find_way_in(board, goal, { [0] = true })
		end, function(way)
			searching[fort] = nil
			local allowed, problem = fortress.members.with_right(player_name, "manager")
			if allowed ~= fort or not way or not way[1] then
				return reply(false, allowed ~= fort and problem or "No way to dig to them could be found")
			end
			local job = { fort = fort, by = player_name, tool = labour.tools_by_id.dig, level = pos.y, cells = way }
			local plan, reason = labour.add_plan(job, { priority = labour.Plan.HIGHEST })
			reply(plan ~= nil, reason)
		end)
	end,
})
