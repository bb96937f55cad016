---The director proposes what a fortress needs, through its manager, and takes that back when the need has passed.

local budget, grid, sites, zones = fortress.budget, fortress.grid, officers.sites, labour.zones

-- In server seconds. A need for which nothing could be proposed is looked at less often.
local INTERVAL, RETRY_SECONDS, SHARE = 1, 10, 0.25
local BED, TIP = vector.new(1, 1, 2), vector.new(3, 1, 3)
local ORDER_LIMIT = 32

---@type table<string, number> By fortress, topic and need.
local retries = {}

---Proposes something for a need, once.
---@param board Board
---@param topic string
---@param need string? Nil if there is none.
---@param draft fun(): string?, string?, Order[]? Its title, its reason and its orders.
local function consider(board, topic, need, draft)
	local fort, key = board.fort, board.fort.id .. topic
	if not need then
		return labour.withdraw(fort, topic)
	elseif labour.proposals.is_made(fort, topic, need) or budget.now() < (retries[key] or 0) then
		return
	end
	labour.withdraw(fort, topic)
	local title, reason, orders = draft()
	local suggestion = { topic = topic, need = need, author = "Director", title = title, orders = orders }
	suggestion.reason = reason and ("%s: %s"):format(officers.holder(fort, "manager"), reason)
	if not (orders and orders[1] and budget.call(labour.propose, fort, suggestion)) then
		retries[key] = budget.now() + RETRY_SECONDS
	end
end

---The material of a kind that the fortress has most of.
---@param fort Fortress
---@param kind string
---@return Material?
local function most_plentiful(fort, kind)
	local best
	for _, material in ipairs(labour.materials(fort)) do
		if material.kind == kind and material.count > (best and best.count or 0) then
			best = material
		end
	end
	return best
end

---Beds go in bedrooms as soon as there are any, and in the open once someone is tired.
---@param board Board
local function want_beds(board)
	local fort, is_tired, planned = board.fort, false, 0
	for _, record in ipairs(fort.workers) do
		is_tired = is_tired or record.vigour <= rooms.TIRED
	end
	for _, plan in ipairs(board.plans) do
		planned = planned + (plan.work == "bed" and plan.tally.ordered or 0)
	end
	local bedrooms, short = zones.of(fort, rooms.BEDROOM), #fort.workers - #rooms.beds(fort)
	local need = ("%d %d %s"):format(short, #bedrooms, is_tired and not bedrooms[1])
	consider(board, "beds", short > 0 and planned == 0 and (is_tired or bedrooms[1]) and need or nil, function()
		local material, found, orders = most_plentiful(fort, "furniture"), {}, {}
		for _, zone in ipairs({ unpack(material and bedrooms or {}) }) do
			sites.in_room(board, zone, BED, found)
		end
		found = material and not found[1] and is_tired and sites.near_home(board, BED, 4, 12) or found
		for i = 1, material and math.min(short, #found, material.count, ORDER_LIMIT) or 0 do
			orders[i] = { tool = "furniture", a = found[i], b = found[i], node = assert(material).name, facing = 0 }
		end
		return "Beds", short == 1 and "One worker has no bed." or ("%d workers have no bed."):format(short), orders
	end)
end

---@param board Board
local function want_tip(board)
	local is_needed = miasma.known(board.fort)[1] and not zones.of(board.fort, miasma.REFUSE)[1]
	consider(board, "refuse", is_needed and "one" or nil, function()
		local corner = sites.near_home(board, TIP, 12, 20)[1]
		local order = corner
			and { tool = miasma.REFUSE, a = corner, b = vector.offset(corner, TIP.x - 1, 0, TIP.z - 1) }
		return "Refuse area", "Something is rotting, and there is nowhere to take it.", { order }
	end)
end

---@param board Board
local function want_seal(board)
	local cells, liquid = officers.edge_of_flood(board)
	local orders, sum = {}, 0
	for _, pos in ipairs(cells) do
		if not board:pending(grid.key_of(pos)) and #orders < ORDER_LIMIT then
			orders[#orders + 1] = { tool = "wall", a = pos, b = pos, priority = labour.Plan.HIGHEST }
			sum = sum + grid.key_of(pos) % 1000003
		end
	end
	consider(board, "breach", orders[1] and ("%d %d"):format(#orders, sum), function()
		local material = most_plentiful(board.fort, "block")
		for _, order in ipairs(orders) do
			order.node = material and material.name
		end
		return "Seal the breach", ("%s has broken in. A wall would hold it."):format(assert(liquid).title), orders
	end)
end

labour.each_awake(INTERVAL, function(board)
	want_seal(board)
	want_beds(board)
	want_tip(board)
end).share = SHARE
