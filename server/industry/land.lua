---Where a fortress knows raw materials to be, beside ground that its workers can walk to.
local land = {}
industry.land = land

local budget, grid, sources = fortress.budget, fortress.grid, industry.sources

-- A survey is trusted for this many server seconds.
local FRESH_SECONDS = 20
-- It lists this many cells of each node.
local CELL_LIMIT = 64
local CAMP_RADIUS = 12

---@alias Deposit {pos: Pos, stand: Pos, node: string, method: Method}

-- The floor, the ceiling and the walls of a cell that one stands in.
local AROUND = { { 0, -1, 0 }, { 0, 0, 0 }, { 0, 2, 0 } }
for _, side in ipairs(grid.SIDES) do
	table.insert(AROUND, { side[1], 0, side[2] })
	table.insert(AROUND, { side[1], 1, side[2] })
end

---@type table<Fortress, {time: number, deposits: table<string, Deposit[]>}>
local surveys = setmetatable({}, { __mode = "k" })

---@param fort Fortress
---@return table<string, Deposit[]> deposits By item, the nearest to home first.
function land.last_survey(fort)
	return surveys[fort] and surveys[fort].deposits or {}
end

---Surveys the land, unless that was done a moment ago. Call it in a coroutine.
---@param fort Fortress
---@return boolean is_new
function land.refresh(fort)
	if surveys[fort] and budget.now() < surveys[fort].time + FRESH_SECONDS then
		return false
	end
	local deposits, is_seen, knowledge = {}, {}, fort.knowledge
	local function add(item, deposit)
		deposits[item] = deposits[item] or {}
		table.insert(deposits[item], deposit)
	end
	local counts = {}
	labour.each_standing_cell(fort, function(x, y, z)
		for _, offset in ipairs(AROUND) do
			local cell_x, cell_y, cell_z = x + offset[1], y + offset[2], z + offset[3]
			local name = knowledge:node(cell_x, cell_y, cell_z).name
			local source = sources.nodes[name]
			if source and (counts[name] or 0) < CELL_LIMIT and not is_seen[grid.key(cell_x, cell_y, cell_z)] then
				local pos = vector.new(cell_x, cell_y, cell_z)
				is_seen[grid.key_of(pos)] = true
				-- Nobody wants a quarry in the camp.
				if source.method ~= "dig" or vector.distance(pos, fort.home) >= CAMP_RADIUS then
					counts[name] = (counts[name] or 0) + 1
					for _, item in ipairs(source.items) do
						add(item, { pos = pos, stand = vector.new(x, y, z), node = name, method = source.method })
					end
				end
			end
		end
	end)
	surveys[fort] = { time = budget.now(), deposits = deposits }
	return true
end
