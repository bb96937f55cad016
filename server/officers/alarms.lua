---What officers raise pages about, and when they clear them.

local budget, pages, holder = fortress.budget, fortress.pages, officers.holder

-- In server seconds. Ground is often divided for a moment while it is being worked.
local INTERVAL, STRANDED_SECONDS = 0.5, 3
-- A creature that is out of sight for less than this is still the same intruder.
local LURK_SECONDS = 6
-- Lava within a cube of this side is one find.
local LAVA_SPAN = 32
-- When the lava that a page points at has gone, more is looked for this near.
local LAVA_NEAR = 4

---@type table<Fortress, table<string, Pos>> Lava that has been seen since the last round, by page key.
local finds = {}
---@type table<Worker, number> When each last had a way home.
local last_joined = setmetatable({}, { __mode = "k" })
---@type table<Board, table<table, {title: string, time: number}>> When each creature was last in sight.
local reported = {}
---@type table<Field, number> When each fortress woke. Its saved pages stand until it has had time to take stock.
local woken = setmetatable({}, { __mode = "k" })

---@param node Node
---@return any
local function is_lava(node)
	return node.liquid and node.damage
end

fortress.Knowledge.listen(is_lava, function(fort, pos, node, old)
	if is_lava(node) and not is_lava(old) then
		local key = vector.floor(pos / LAVA_SPAN):to_string()
		finds[fort] = finds[fort] or {}
		finds[fort][key] = finds[fort][key] or pos
	end
end)

---@param fort Fortress
---@param pos Pos
---@return Pos?
local function known_lava_near(fort, pos)
	if is_lava(fort.knowledge:node(pos.x, pos.y, pos.z)) then
		return pos
	end
	for y = pos.y + LAVA_NEAR, pos.y - LAVA_NEAR, -1 do
		for z = pos.z - LAVA_NEAR, pos.z + LAVA_NEAR do
			for x = pos.x - LAVA_NEAR, pos.x + LAVA_NEAR do
				if is_lava(fort.knowledge:node(x, y, z)) then
					return vector.new(x, y, z)
				end
			end
		end
	end
end

---@param fort Fortress
local function report_lava(fort)
	for key, pos in pairs(finds[fort] or {}) do
		local text = ("Lava found on level %d."):format(pos.y)
		pages.raise(
			fort,
			{ topic = "lava", key = key, level = "danger", from = holder(fort, "miner"), text = text, pos = pos }
		)
	end
	finds[fort] = nil
	pages.clear(fort, "lava", function(page)
		local pos = known_lava_near(fort, assert(page.pos))
		if pos and pos ~= page.pos then
			pages.move(fort, page, pos)
		end
		return not pos
	end)
end

labour.register_on("hurt", function(worker, cause)
	local fort, record = worker.fort, worker.record
	pages.raise(fort, {
		topic = worker.gone and "death" or "hurt",
		key = fortress.roster.id(record),
		level = worker.gone and "danger" or "urgent",
		from = holder(fort, "doctor"),
		text = ("%s has %s %s."):format(record.name, worker.gone and "died" or "been hurt", cause),
		pos = record.pos,
	})
end)

---@param board Board
---@param is_settled boolean
local function report_workers(board, is_settled)
	local fort, wounded, stranded = board.fort, {}, {}
	for _, worker in ipairs(board.workers) do
		local record, place = worker.record, board.field:at(worker.record.pos)
		local key = fortress.roster.id(record)
		wounded[key] = record.health < fortress.roster.FULL_HEALTH
		last_joined[worker] = not (place and place.region == 0) and last_joined[worker] or budget.now()
		if budget.now() - last_joined[worker] >= STRANDED_SECONDS then
			local from, text = holder(fort, "manager"), record.name .. " is cut off from home."
			stranded[key] =
				{ topic = "stranded", key = key, level = "danger", from = from, text = text, pos = record.pos }
		end
	end
	if is_settled then
		pages.keep(fort, "stranded", stranded)
		pages.clear(fort, "hurt", function(page)
			return not wounded[page.key]
		end)
	end
end

---@param board Board
local function report_intruders(board)
	local fort, now, kinds = board.fort, budget.now(), {}
	reported[board] = reported[board] or {}
	for _, threat in ipairs(defence.threats(board)) do
		if not reported[board][threat.object] then
			local notice = { topic = "intruder", key = threat.title, level = "danger", pos = threat.pos }
			notice.from, notice.text = holder(fort, "captain"), ("Intruder sighted: %s."):format(threat.title)
			pages.raise(fort, notice)
		end
		reported[board][threat.object] = { title = threat.title, time = now }
	end
	for object, sighting in pairs(reported[board]) do
		if now - sighting.time < LURK_SECONDS then
			kinds[sighting.title] = true
		else
			reported[board][object] = nil
		end
	end
	pages.clear(fort, "intruder", function(page)
		return not kinds[page.key]
	end)
end

---@param board Board
local function report_shortages(board)
	-- The parts of a large plan share its id. Its page is about the first item that they lack.
	local notices, items, counts = {}, {}, {}
	for _, plan in ipairs(board.plans) do
		local id = plan.tally.missing > 0 and not plan.paused and plan:id()
		if id and (items[id] or plan.item) == plan.item then
			items[id], counts[id] = plan.item, (counts[id] or 0) + plan.tally.missing
			local tool = labour.tools_by_id[plan.kind]
			notices[id] = {
				topic = "shortage",
				key = id,
				level = "note",
				from = holder(board.fort, "manager"),
				text = ("%s: %s."):format(tool and tool.title or "A plan", labour.supply.shortage(plan, counts[id])),
				pos = labour.places_of(plan.cells[1].work, plan, plan.cells[1].pos)[1],
			}
		end
	end
	pages.keep(board.fort, "shortage", notices)
end

---@param fort Fortress
local function report_chests(fort)
	local notices = {}
	for _, chest in ipairs(fort.chests) do
		if chest.problem then
			local key = core.pos_to_string(chest.pos)
			local text = ("The stock chest that %s added at %s %s."):format(chest.by, key, chest.problem)
			notices[key] = {
				topic = "chest",
				key = key,
				level = "urgent",
				from = holder(fort, "manager"),
				text = text,
				pos = chest.pos,
			}
		end
	end
	pages.keep(fort, "chest", notices)
end

labour.each_awake(INTERVAL, function(board)
	report_lava(board.fort)
	report_intruders(board)
	local field = assert(board.field)
	woken[field] = woken[field] or budget.now()
	local is_settled = budget.now() - woken[field] >= STRANDED_SECONDS + 2 * INTERVAL
	report_workers(board, is_settled)
	if is_settled then
		report_shortages(board)
		report_chests(board.fort)
	end
end)
