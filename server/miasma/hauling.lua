---Refuse areas, and carrying what smells to them.

local budget, grid, roster, zones = fortress.budget, fortress.grid, fortress.roster, labour.zones

miasma.REFUSE = "refuse"

-- Refuse in hand is dealt with before a guard takes its post, and more is fetched only by those who have none.
local SECONDS, RID_RANK, FETCH_RANK = 1, 3, 5
local ACTIVITY = "Hauling refuse"

zones.register({
	id = miasma.REFUSE,
	title = "Refuse area",
	family = "Zones",
	help = "Mark two corners. Workers carry carcasses and rotting food here, and bury them.",
	noun = "Refuse area",
})
zones.show_as("refuse", miasma.REFUSE)

---The nearest place in a refuse area that a worker can walk to, and if possible one that has no heap yet.
---@param board Board
---@param here Place
---@return Place? tip
---@return string? by Who marked its area.
local function find_tip(board, here)
	local best, by, least = nil, nil, math.huge
	for _, zone in ipairs(zones.of(board.fort, miasma.REFUSE)) do
		local rect = zone.rect
		for place in
			board.field:each_in({ min = vector.new(rect.x0, 0, rect.z0), max = vector.new(rect.x1, 0, rect.z1) })
		do
			if math.abs(place.y - zone.y) <= 1 and place.region == here.region then
				local is_heaped = not board.fort.knowledge:node(place.x, place.y, place.z).air
				local cost = labour.route.estimate(here, place) + (is_heaped and labour.CELL_LIMIT or 0)
				if cost < least and not labour.safety.is_doomed(board, place) then
					best, by, least = place, zone.by, cost
				end
			end
			budget.pause()
		end
	end
	return best, by
end

---@param record WorkerRecord
---@return string?
local function carried(record)
	for item in pairs(miasma.SOURCES) do
		if record.items[item] then
			return item
		end
	end
end

---@type table<Pos, number> When each source on protected land is next tried.
local retries = setmetatable({}, { __mode = "k" })

---@param worker Worker
---@param errand Errand
local function pick_up(worker, errand)
	local fort, pos = worker.fort, assert(errand.pos)
	local name = worker:sense(pos.x, pos.y, pos.z).name
	if fortress.is_protected(pos, fortress.rights.actor(fort, errand.by or fort.owner)) then
		retries[pos] = budget.now() + miasma.RETRY_SECONDS
	elseif miasma.SOURCES[name] then
		core.remove_node(pos)
		roster.give(worker.record, ItemStack(name))
		worker:sense(pos.x, pos.y, pos.z)
	end
end

---@param worker Worker
---@param here Place
---@param item string
---@return table errand To bury it, or with nowhere to do so, to put it down.
local function get_rid_of(worker, here, item)
	local tip, by = find_tip(worker.board, here)
	local function finish()
		roster.take(worker.record, item, 1)
		miasma.leave(worker.fort, worker.record.pos, tip and "miasma:heap" or item, by)
	end
	local stand = tip or here
	local pos = vector.new(stand.x, stand.y, stand.z)
	return { activity = ACTIVITY, pos = pos, stand = stand, duration = SECONDS, finish = finish, by = by }
end

labour.register_duty(RID_RANK, function(worker, here)
	local item = carried(worker.record)
	return item and get_rid_of(worker, here, item)
end)

labour.register_duty(FETCH_RANK, function(worker, here)
	local board, fort = worker.board, worker.fort
	if not miasma.known(fort)[1] or not zones.of(fort, miasma.REFUSE)[1] then
		return nil
	end
	local taken = {}
	for _, other in ipairs(board.workers) do
		taken[other.errand and other.errand.finish == pick_up and grid.key_of(other.errand.pos) or false] = true
	end
	for _, pos in ipairs({ unpack(miasma.known(fort)) }) do
		local key = grid.key_of(pos)
		local stand = not taken[key]
			and not board.field.ground.barriers[key]
			and labour.safety.approach(board, here, pos)
		if stand and budget.now() >= (retries[pos] or 0) then
			local tip, by = find_tip(board, here)
			return tip
				and { activity = ACTIVITY, pos = pos, stand = stand, duration = SECONDS, finish = pick_up, by = by }
		end
		budget.pause()
	end
end)
