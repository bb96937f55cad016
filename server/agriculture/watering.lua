---Which plots of a field have water near, and digging a water hole for those that have none.
local watering = {}
agriculture.watering = watering

local S = fortress.S
local budget = fortress.budget

-- A bucket is spent on no fewer plots than this, unless the field has no water at all.
local LEAST_GAIN = 6
-- A search for the best place is costly, so searches are this many labour seconds apart.
local SEARCH_INTERVAL = 10
-- This is a walk once round a cell.
local RING = { { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 }, { 1, 0 } }

---@param a Pos
---@param b Pos
---@param reach integer
---@return boolean
local function is_within(a, b, reach)
	return math.abs(a.x - b.x) <= reach and math.abs(a.y - b.y) <= reach and math.abs(a.z - b.z) <= reach
end

---It may pause.
---@param holding Holding
---@param box Box
---@return Pos[] cells Each is the cell above some water, as a plot is above its soil.
local function find_water(holding, box)
	local knowledge, cells = holding.fort.knowledge, {}
	for z = box.min.z, box.max.z do
		for y = box.min.y, box.max.y do
			for x = box.min.x, box.max.x do
				local node = knowledge:node(x, y, z)
				if node.liquid and core.get_item_group(node.name, "water") > 0 then
					table.insert(cells, vector.new(x, y + 1, z))
				end
			end
			budget.pause()
		end
	end
	return cells
end

---Notes which plots have water near, going by what is known. It may pause.
---@param holding Holding
function watering.update(holding)
	local reach = fortress.game.water_reach()
	if not reach then
		return
	end
	local water, watered = find_water(holding, holding:box(reach)), {}
	for _, plot in ipairs(holding.plots) do
		-- Wet soil tells of water that nobody has seen.
		watered[plot] = core.get_item_group(holding:node(plot, -1).name, "wet") > 0
		for i = 1, #water do
			if is_within(plot.pos, water[i], reach) then
				watered[plot] = true
				break
			end
		end
		budget.pause()
	end
	holding.watered = watered
end

---The level on which workers stand in a column, if that is within a step of another.
---@param fort Fortress
---@param level integer
---@return integer?
local function step_level(fort, x, z, level)
	for y = level - 1, level + 1 do
		if labour.has_way_home(fort, vector.new(x, y, z)) then
			return y
		end
	end
end

---Whether water would stay in a hole under a cell, and workers could walk round it.
---@param fort Fortress
---@param pos Pos
---@return boolean
local function has_banks(fort, pos)
	---@type integer?
	local level = pos.y
	for _, offset in ipairs(RING) do
		level = step_level(fort, pos.x + offset[1], pos.z + offset[2], assert(level))
		local is_side = offset[1] == 0 or offset[2] == 0
		if not level or (is_side and level < pos.y) then
			return false
		end
	end
	return true
end

---@param fort Fortress
---@param pos Pos
---@param digger Worker? Those who are walking past are in this one's way too.
---@return boolean
local function is_occupied(fort, pos, digger)
	for _, worker in ipairs(labour.live_workers(fort)) do
		local margin = digger and worker ~= digger and worker:has_task() and 1 or 0
		if is_within(worker.record.pos, pos, margin) then
			return true
		end
	end
	return false
end

---@param holding Holding
---@param plot Plot
---@return boolean
local function may_dig(holding, plot)
	local fort, pos = holding.fort, plot.pos
	return not vector.equals(pos, fort.home)
		and has_banks(fort, pos)
		and not is_occupied(fort, pos)
		and not holding:find_obstacle(plot)
end

---Chooses the plot whose water would reach the most dry ones. It may pause.
---@param holding Holding
---@param is_bare fun(holding: Holding, plot: Plot): any
---@return Plot?
local function choose_plot(holding, is_bare)
	local reach, dry = assert(fortress.game.water_reach()), {}
	for _, plot in ipairs(holding.plots) do
		if not holding.watered[plot] then
			table.insert(dry, plot)
		end
	end
	local best, most = nil, #dry == #holding.plots and 0 or LEAST_GAIN - 1
	for _, plot in ipairs(dry) do
		local gain = 0
		for _, other in ipairs(dry) do
			if other ~= plot and is_within(plot.pos, other.pos, reach) then
				gain = gain + 1
			end
		end
		if gain > most and is_bare(holding, plot) and may_dig(holding, plot) then
			best, most = plot, gain
		end
		budget.pause()
	end
	return best
end

---Chooses a place for a water hole, unless one is being dug. It may pause.
---@param holding Holding
---@param is_bare fun(holding: Holding, plot: Plot): any
function watering.plan_hole(holding, is_bare)
	local chosen = holding.water_plot
	local is_under_way = chosen and chosen.chore and table.indexof(holding.plots, chosen) > 0
	if not is_under_way and labour.time() >= (holding.next_water_search or 0) then
		holding.next_water_search = labour.time() + SEARCH_INTERVAL
		holding.water_plot = choose_plot(holding, is_bare)
	end
end

---Digs out a plot's soil, and empties a bucket into the hole.
---@param worker Worker
---@param holding Holding
---@param plot Plot
---@param bucket string
---@return string? problem
function watering.dig_hole(worker, holding, plot, bucket)
	local fort, hole = holding.fort, vector.offset(plot.pos, 0, -1, 0)
	holding.water_plot = nil
	if is_occupied(fort, plot.pos, worker) then
		return nil
	end
	for _, face in ipairs(fortress.grid.FACES) do
		if face[2] <= 0 and not worker:sense(hole.x + face[1], hole.y + face[2], hole.z + face[3]).solid then
			return S("water would run out of a hole there")
		end
	end
	return labour.gather.clear(worker, hole, holding:planner())
		or labour.gather.plant(worker, hole, bucket, holding:planner())
end
