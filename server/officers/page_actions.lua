---What Act does on each kind of page.

local S = fortress.S
local pages = fortress.pages

-- The ground is forbidden for this many cells around lava.
local LAVA_MARGIN = vector.new(2, 0, 2)
local NO_WORKER = S("There is no such worker")

---@param fort Fortress
---@param id string
---@return Worker?
local function find_worker(fort, id)
	for _, worker in ipairs(labour.live_workers(fort)) do
		if fortress.roster.id(worker.record) == id then
			return worker
		end
	end
end

---@param fort Fortress
---@return boolean
local function has_militia(fort)
	for _, record in ipairs(fort.workers) do
		if record.enlisted then
			return true
		end
	end
	return false
end

pages.register_remedy("lava", {
	title = S("Forbid"),
	act = function(player_name, page, reply, fort)
		local a = vector.combine(page.pos - LAVA_MARGIN, fort.claim.min, math.max)
		local b = vector.combine(page.pos + LAVA_MARGIN, fort.claim.max, math.min)
		labour.order(player_name, { tool = defence.FORBID, a = a, b = b }, reply)
	end,
})

pages.register_remedy("intruder", {
	title = S("Station"),
	act = function(player_name, page, reply, fort)
		if not has_militia(fort) then
			reply(false, S("Nobody is in the militia. Enlist some workers first"))
			return
		end
		-- The intruder may have moved since the page was raised.
		local pos = assert(page.pos)
		for _, threat in ipairs(defence.threats(fort)) do
			if fortress.plain_text(threat.title) == page.key then
				pos = threat.pos
			end
		end
		labour.order(player_name, { tool = defence.STATION, a = pos, b = pos }, reply)
	end,
})

pages.register_remedy("hurt", {
	title = S("To bed"),
	act = function(_, page, reply, fort)
		local worker = find_worker(fort, page.key)
		if not worker then
			reply(false, NO_WORKER)
		elseif #rooms.beds(fort) == 0 then
			reply(false, S("The fortress has no bed"))
		else
			rooms.send_to_bed(worker)
			reply(true, S("@1 will take the next free bed", worker.record.name))
		end
	end,
})

pages.register_remedy("shortage", {
	title = S("Pause"),
	act = function(player_name, page, reply)
		reply(labour.adjust(player_name, page.key, { paused = true }))
	end,
})

pages.register_remedy("chest", {
	title = S("Adopt"),
	act = function(player_name, page, reply)
		labour.order(player_name, { tool = "stock", a = page.pos, b = page.pos }, reply)
	end,
})

pages.register_remedy("stranded", {
	title = S("Rescue"),
	act = function(player_name, page, reply, fort)
		local worker = find_worker(fort, page.key)
		if worker then
			labour.order_rescue(player_name, worker.record.pos, reply)
		else
			reply(false, NO_WORKER)
		end
	end,
})
