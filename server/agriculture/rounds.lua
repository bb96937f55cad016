---Goes over each fortress's fields and woods, about once a second.

local crews = agriculture.crews

local INTERVAL, SHARE = 1, 0.5
-- A fortress keeps no more map blocks than this active for its plants.
local BLOCK_LIMIT = 32

local industry = rawget(_G, "industry")

---@type table<Fortress, boolean> These had no holding in their last round.
local is_bare = setmetatable({}, { __mode = "k" })
---@type table<Fortress, string?> For whom each was last said to want a hoe.
local wants_hoe = setmetatable({}, { __mode = "k" })

---Plants grow only in active blocks, and the engine has those only near players.
---@param holdings Holding[]
local function keep_growing(holdings)
	local is_held, count = {}, 0
	for _, holding in ipairs(holdings) do
		for _, plot in ipairs(holding.plots) do
			local pos, verdict = plot.pos, plot.verdict
			-- Leaves drop their saplings, and soil gets wet, in an active block too.
			if verdict and (verdict.state == "growing" or verdict.needs_visits) and count < BLOCK_LIMIT then
				for y = pos.y - 1, pos.y do
					local key = fortress.grid.key(math.floor(pos.x / 16), math.floor(y / 16), math.floor(pos.z / 16))
					if not is_held[key] then
						is_held[key], count = true, count + 1
						fortress.budget.call(fortress.loader.hold_if_spare, vector.new(pos.x, y, pos.z))
					end
				end
			end
		end
	end
end

---@param holdings Holding[]
---@return string? planner Who marked a field that waits for a hoe.
local function find_lack_of_hoe(holdings)
	for _, holding in ipairs(holdings) do
		for _, plot in ipairs(holding.plots) do
			if plot.verdict == agriculture.NO_HOE then
				return holding:planner()
			end
		end
	end
end

---Has a hoe made while a field waits for one.
---@param fort Fortress
---@param holdings Holding[]
local function order_hoe(fort, holdings)
	local planner = find_lack_of_hoe(holdings)
	if industry and planner ~= wants_hoe[fort] then
		local hoe = planner and fortress.game.hoe()
		wants_hoe[fort] = planner
		industry.want(fort, "agriculture:hoe", hoe and { items = { [hoe] = 1 }, by = planner } or nil)
	end
end

labour.register_periodic(INTERVAL, function(fort)
	local holdings = agriculture.list_holdings(fort)
	if not holdings[1] and is_bare[fort] then
		return
	end
	is_bare[fort] = not holdings[1]
	crews.note_idle(fort)
	local stores = agriculture.Stores.count(fort, crews.list(fort))
	for _, holding in ipairs(holdings) do
		holding:review(stores)
		crews.staff(holding)
	end
	if labour.is_awake(fort) then
		keep_growing(holdings)
		order_hoe(fort, holdings)
		agriculture.reports.keep_pages(fort, holdings)
	end
end, SHARE, true)

fortress.register_timed_nodes(function(fort)
	local positions = {}
	for _, holding in ipairs(agriculture.list_holdings(fort)) do
		for _, plot in ipairs(holding.plots) do
			positions[#positions + 1] = plot.verdict and plot.verdict.state == "growing" and plot.pos or nil
		end
	end
	return positions
end)
