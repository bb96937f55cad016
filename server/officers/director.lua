---The director proposes what a fortress needs, through its manager, and takes that back when the need has passed.

local S, P = fortress.S, fortress.P
local budget, grid, zones = fortress.budget, fortress.grid, labour.zones
local sites = officers.sites

-- These are in server seconds. A need for which nothing could be proposed is looked at less often.
local INTERVAL, RETRY_SECONDS = 1, 10
-- Proposals can wait, so they get a small share of the time.
local SHARE = 0.25
local BED_SIZE = vector.new(1, 1, 2)
local REFUSE_AREA_SIZE = vector.new(3, 1, 3)
local ORDER_LIMIT = 32
local FEW_SLOTS = 2
local HIGHEST_PRIORITY = 5

---@type table<string, number> By fortress and topic, the server time before which nothing is proposed.
local retry_at = {}

---@param fort Fortress
---@param topic string
---@param need string
---@return boolean
local function should_propose(fort, topic, need)
	return not labour.is_proposed(fort, topic, need) and budget.now() >= (retry_at[fort.id .. topic] or 0)
end

---Replaces a topic's proposal. If the new one has no orders or is refused, the topic is tried again later.
---@param fort Fortress
---@param draft {topic: string, need: string, title: string, reason: string, orders: Order[]}
local function propose(fort, draft)
	labour.withdraw(fort, draft.topic)
	local suggestion = {
		topic = draft.topic,
		need = draft.need,
		author = S("Director"),
		title = draft.title,
		reason = ("%s: %s"):format(officers.holder(fort, "manager"), draft.reason),
		orders = draft.orders,
	}
	if #draft.orders == 0 or not budget.call(labour.propose, fort, suggestion) then
		retry_at[fort.id .. draft.topic] = budget.now() + RETRY_SECONDS
	end
end

---Finds the material of a kind that the fortress has most of.
---@param fort Fortress
---@param kind string
---@return Material?
local function most_plentiful(fort, kind)
	local best
	local most = 0
	for _, material in ipairs(labour.materials(fort)) do
		if material.kind == kind and material.count > most then
			best = material
			most = material.count
		end
	end
	return best
end

---@param fort Fortress
---@return boolean
local function is_anyone_tired(fort)
	for _, record in ipairs(fort.workers) do
		if record.vigour <= rooms.TIRED then
			return true
		end
	end
	return false
end

---Beds go in bedrooms as soon as there are any, and in the open once someone is tired.
---@param fort Fortress
---@param count integer How many are wanted.
---@param is_tired boolean
---@return Order[]
local function bed_orders(fort, count, is_tired)
	local material = most_plentiful(fort, "furniture")
	if not material then
		return {}
	end
	local corners = {}
	-- The list is copied, since a room may be removed during a pause.
	for _, zone in ipairs({ unpack(zones.of(fort, rooms.BEDROOM)) }) do
		table.insert_all(corners, sites.in_room(fort, zone, BED_SIZE))
	end
	if #corners == 0 and is_tired then
		corners = sites.near_home(fort, BED_SIZE, 4, 12)
	end
	local orders = {}
	for i = 1, math.min(count, #corners, material.count, ORDER_LIMIT) do
		orders[i] = { tool = "furniture", a = corners[i], b = corners[i], node = material.name, facing = 0 }
	end
	return orders
end

---@param fort Fortress
local function consider_beds(fort)
	local missing = #fort.workers - #rooms.beds(fort)
	local bedrooms = #zones.of(fort, rooms.BEDROOM)
	local is_tired = is_anyone_tired(fort)
	if missing <= 0 or labour.count_planned(fort, "bed") > 0 or (bedrooms == 0 and not is_tired) then
		labour.withdraw(fort, "beds")
		return
	end
	local need = ("%d %d %s"):format(missing, bedrooms, tostring(bedrooms == 0))
	if should_propose(fort, "beds", need) then
		propose(fort, {
			topic = "beds",
			need = need,
			title = S("Beds"),
			reason = missing == 1 and S("One worker has no bed.")
				or P("@1 worker has no bed.", "@1 workers have no bed.", missing),
			orders = bed_orders(fort, missing, is_tired),
		})
	end
end

---@param fort Fortress
local function consider_refuse_area(fort)
	if #miasma.known(fort) == 0 or #zones.of(fort, miasma.REFUSE) > 0 then
		labour.withdraw(fort, "refuse")
	elseif should_propose(fort, "refuse", "one") then
		local orders = {}
		local corner = sites.near_home(fort, REFUSE_AREA_SIZE, 12, 20)[1]
		if corner then
			local far_corner = vector.offset(corner, REFUSE_AREA_SIZE.x - 1, 0, REFUSE_AREA_SIZE.z - 1)
			orders[1] = { tool = miasma.REFUSE, a = corner, b = far_corner }
		end
		propose(fort, {
			topic = "refuse",
			need = "one",
			title = S("Refuse area"),
			reason = S("Something is rotting, and there is nowhere to take it."),
			orders = orders,
		})
	end
end

---@param fort Fortress
local function consider_flood_wall(fort)
	local cells, liquid = officers.edge_of_flood(fort)
	local orders = {}
	-- The checksum makes a wall in another place count as another need.
	local checksum = 0
	for _, pos in ipairs(cells) do
		if not labour.is_planned(fort, pos) and #orders < ORDER_LIMIT then
			table.insert(orders, { tool = "wall", a = pos, b = pos, priority = HIGHEST_PRIORITY })
			checksum = checksum + grid.key_of(pos) % 1000003
		end
	end
	if #orders == 0 then
		labour.withdraw(fort, "breach")
		return
	end
	local need = ("%d %d"):format(#orders, checksum)
	if should_propose(fort, "breach", need) then
		local material = most_plentiful(fort, "block")
		for _, order in ipairs(orders) do
			order.node = material and material.name
		end
		propose(fort, {
			topic = "breach",
			need = need,
			title = S("Seal the breach"),
			reason = S("@1 has broken in. A wall would hold it.", assert(liquid).title),
			orders = orders,
		})
	end
end

---@param fort Fortress
local function consider_chest(fort)
	local free = 0
	for _, chest in ipairs(fort.chests) do
		free = free + (chest.problem and math.huge or chest.free)
	end
	if free > FEW_SLOTS or labour.count_planned(fort, "chest") > 0 then
		labour.withdraw(fort, "chest")
	elseif should_propose(fort, "chest", tostring(#fort.chests)) then
		local material, pos = most_plentiful(fort, "chest"), sites.open_cell(fort, {})
		propose(fort, {
			topic = "chest",
			need = tostring(#fort.chests),
			title = S("Another chest"),
			reason = S("The stock is nearly full."),
			orders = {
				pos and { tool = "chest", a = pos, b = pos, node = material and material.name or fortress.game.chest },
			},
		})
	end
end

labour.register_periodic(INTERVAL, function(fort, seconds_awake)
	consider_flood_wall(fort)
	consider_beds(fort)
	consider_refuse_area(fort)
	-- Until then, chests may not have been counted.
	if seconds_awake >= INTERVAL then
		consider_chest(fort)
	end
end, SHARE)
