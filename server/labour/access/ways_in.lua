---Decides where a plan needs a way in: to each room that it digs or furnishes, and to work that is buried. A way in
---stays, so a shaft or a well gets scaffolding instead. Runs in a coroutine.
---@class WaysIn
---@field site Site
---@field cells PlannedCell[] Those of all its ways.
---@field count integer
---@field failures integer
local WaysIn = {}
WaysIn.__index = WaysIn
labour.WaysIn = WaysIn

local budget, grid, walk = fortress.budget, fortress.grid, labour.walk
local key_of, FACES = grid.key, grid.FACES

-- A floor of this many cells is a room. A smaller one under this many dug cells is the bottom of a shaft.
local ROOM_CELLS, SHAFT_DEPTH = 10, 4
-- A plan gets no more ways than this at a time, and gives up after this many searches that found none.
local WAY_LIMIT, FAILURE_LIMIT = 32, 2
-- This many of a goal's cells tell whether it lies behind a lock.
local BARRED_SAMPLE = 16
---Workers go on using what these kinds of work leave.
local FURNISHINGS = { bed = true, chest = true, stock = true }

---@param site Site
---@return WaysIn
function WaysIn.new(site)
	return setmetatable({ site = site, cells = {}, count = 0, failures = 0 }, WaysIn)
end

---The places that this plan and earlier ones are to dig out.
---@param forecast Forecast
---@return Pos[]
function WaysIn:list_planned_floors(forecast)
	local floors = {}
	local function add(pos)
		if walk.can_stand(forecast, pos.x, pos.y, pos.z) then
			table.insert(floors, pos)
		end
		budget.pause()
	end
	for _, section in ipairs({ unpack(self.site.board.sections) }) do
		if section.work == labour.works.dig and forecast:counts_on(section.plan) then
			for _, job in ipairs(section.jobs) do
				if not job.done then
					add(job.pos)
				end
			end
		end
	end
	for _, cell in ipairs(self.site.dig_list) do
		add(cell)
	end
	return floors
end

---Whether only a locked door or a forbidden area keeps workers from some cells. That is what it is there for.
---@param connectivity Connectivity
---@param cells Pos[]
---@return boolean
function WaysIn:is_barred(connectivity, cells)
	local site, masks = self.site, {}
	for key in pairs(site.origin.graph.map.barriers) do
		local pos = core.get_position_from_hash(key)
		masks[key] = site.board.fort.knowledge:node(pos.x, pos.y, pos.z)
		budget.pause()
	end
	if not next(masks) then
		return false
	end
	local unbarred = labour.Connectivity.new(connectivity.forecast:masked(masks), site.origin)
	for i = 1, math.min(#cells, BARRED_SAMPLE) do
		for _, face in ipairs(FACES) do
			local pos = vector.offset(cells[i], face[1], face[2], face[3])
			if walk.can_stand(unbarred.forecast, pos.x, pos.y, pos.z) and not unbarred:find_cut_off(pos) then
				return connectivity:find_cut_off(pos) ~= nil
			end
		end
	end
	return false
end

---Adds a way to some cells, if one can be found.
---@param connectivity Connectivity
---@param goal_cells Pos[]
---@return boolean is_added
function WaysIn:add(connectivity, goal_cells)
	if self.count == WAY_LIMIT or self.failures == FAILURE_LIMIT or self:is_barred(connectivity, goal_cells) then
		return false
	end
	local plan, forecast = self.site.plan, connectivity.forecast
	local floors = self:list_planned_floors(forecast)
	local way = labour.find_way_in(connectivity, {
		cells = goal_cells,
		by = plan.by,
		setbacks = plan.setbacks,
		floors = floors,
		rooms = plan.unmarked_rooms,
		stays_underground = labour.is_mining_underground(plan, self.site.start),
	})
	if not way then
		self.failures = self.failures + 1
		return false
	end
	self.count = self.count + 1
	for _, pos in ipairs(way) do
		local cell = self.site:add_dig(pos)
		cell.is_way = true
		forecast:apply(cell.changes)
		table.insert(self.cells, cell)
	end
	return way[1] ~= nil
end

---The places that the plan leaves to stand on, each with the least size of a room there.
---@param final Forecast
---@return {pos: Pos, least: integer, is_shaft: boolean}[]
function WaysIn:list_room_floors(final)
	local site, floors = self.site, {}
	local function add(x, y, z, least)
		if walk.can_stand(final, x, y, z) and not site.builds[key_of(x, y - 1, z)] then
			local is_shaft = site.digs[key_of(x, y + SHAFT_DEPTH - 1, z)] ~= nil
			table.insert(floors, { pos = { x = x, y = y, z = z }, least = least, is_shaft = is_shaft })
		end
	end
	for _, list in ipairs({ site.dig_list, site.build_list }) do
		for _, cell in ipairs(list) do
			local job = cell.job
			if job and job.work == labour.works.dig then
				add(cell.x, cell.y, cell.z, ROOM_CELLS)
			elseif job and FURNISHINGS[job.work_name] then
				for _, side in ipairs(grid.SIDES) do
					add(cell.x + side[1], cell.y, cell.z + side[2], 2)
				end
			end
			budget.pause()
		end
	end
	-- A way to a higher room may serve those beneath it.
	table.sort(floors, function(a, b)
		if a.pos.y ~= b.pos.y then
			return a.pos.y > b.pos.y
		end
		return grid.key_of(a.pos) < grid.key_of(b.pos)
	end)
	return floors
end

---@param final Forecast The map once the plan is done. The ways are added to it.
function WaysIn:join_rooms(final)
	local connectivity, handled = labour.Connectivity.new(final, self.site.origin), {}
	local is_any_joined, largest = false, nil
	for _, floor in ipairs(self:list_room_floors(final)) do
		if not handled[grid.key_of(floor.pos)] then
			local area = connectivity:find_cut_off(floor.pos)
			if area and #area < floor.least then
				largest = not floor.is_shaft and #area > (largest and #largest or 0) and area or largest
			else
				is_any_joined = true
				-- A very large floor is found in parts.
				local is_new = area ~= nil
				for _, pos in ipairs(area or {}) do
					is_new = is_new and not handled[grid.key_of(pos)]
					handled[grid.key_of(pos)] = true
				end
				if area and is_new and self:add(connectivity, area) then
					connectivity = labour.Connectivity.new(final, self.site.origin)
				end
			end
		end
		budget.pause()
	end
	-- A small floor is a mere ledge in a larger dig, but otherwise it is the start of a passage.
	if largest and not is_any_joined and not self.site.build_list[1] then
		self:add(connectivity, largest)
	end
end

---Gives a new way to each finished room that the plan's digging would cut off. A wall is meant to shut things off, and
---so is a moat.
---@param final Forecast The map once the plan is done. The ways are added to it.
function WaysIn:keep_rooms(final)
	for _, area in ipairs(self.site.build_list[1] and {} or self.site:list_shut_off(final)) do
		local connectivity = labour.Connectivity.new(final, self.site.origin)
		if #area >= ROOM_CELLS and labour.is_roofed(final, area[#area]) and connectivity:find_cut_off(area[1]) then
			self:add(connectivity, area)
		end
	end
end

---Takes the cells that touch one out of a set.
---@param first PlannedCell
---@param failed table<number, PlannedCell>
---@return PlannedCell[] group
---@return boolean is_entered Workers get to a cell that touches it, so it is too tight rather than buried.
function WaysIn:take_group(first, failed)
	local site, group, is_entered = self.site, { first }, false
	failed[first.key] = nil
	for _, cell in ipairs(group) do
		for face = 1, 6 do
			local key = key_of(cell.x + FACES[face][1], cell.y + FACES[face][2], cell.z + FACES[face][3])
			local other = site.digs[key] or site.builds[key]
			if failed[key] then
				table.insert(group, failed[key])
				failed[key] = nil
			elseif other and other.stage then
				is_entered = true
			end
		end
		budget.pause()
	end
	return group, is_entered
end

---@param failures PlannedCell[] The cells that a simulation could not do.
---@return boolean any
function WaysIn:join_buried(failures)
	local failed, dug, any = {}, nil, false
	for _, cell in ipairs(failures) do
		if cell.reason == labour.Job.UNREACHABLE.reason and not cell.is_way then
			failed[cell.key] = cell
		end
	end
	for _, cell in ipairs(failures) do
		if failed[cell.key] then
			local group, is_entered = self:take_group(cell, failed)
			if not is_entered then
				dug = dug or self.site:forecast(false)
				any = self:add(labour.Connectivity.new(dug, self.site.origin), group) or any
			end
		end
	end
	return any
end
