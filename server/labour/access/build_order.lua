---Orders a plan's building so that no cell is sealed in before it is built. It takes the finished structure apart
---from the top, a round of cells that can be reached at a time. Building follows those rounds backwards.

local budget, grid = fortress.budget, fortress.grid
local key_of, FACES = grid.key, grid.FACES

---@class Disassembly
---@field site Site
---@field dug Forecast
---@field search RouteSearch
---@field carried table<PlannedCell, PlannedCell[]> What rests or hangs on each cell.
---@field states table<PlannedCell, "waiting"|"stuck"|"trying"|"taken">
---@field waiting table<integer, PlannedCell[]> By level.
---@field levels Heap Those that have some, the highest first.

local NO_CELLS = {}

---Adds a cell to a round if it can be reached, after whatever it carries.
---@param disassembly Disassembly
---@param cell PlannedCell
---@param round PlannedCell[]
---@return boolean
local function take(disassembly, cell, round)
	local states = disassembly.states
	if states[cell] == "taken" or states[cell] == "trying" then
		return true
	end
	states[cell] = "trying"
	local is_free = disassembly.search:can_get_to(cell)
	for _, carried in ipairs(disassembly.carried[cell] or NO_CELLS) do
		is_free = is_free and take(disassembly, carried, round)
	end
	states[cell] = is_free and "taken" or "stuck"
	if is_free then
		table.insert(round, cell)
	end
	budget.pause()
	return is_free
end

---@param disassembly Disassembly
---@param cell PlannedCell?
local function retry(disassembly, cell)
	if cell and disassembly.states[cell] == "stuck" then
		disassembly.states[cell] = "waiting"
		if not disassembly.waiting[cell.y] then
			disassembly.waiting[cell.y] = {}
			disassembly.levels:push(cell.y, -cell.y)
		end
		table.insert(disassembly.waiting[cell.y], cell)
	end
end

---@param disassembly Disassembly
---@param round PlannedCell[]
local function remove(disassembly, round)
	local cells, builds = disassembly.search.forecast.cells, disassembly.site.builds
	for _, cell in ipairs(round) do
		for _, change in ipairs(cell.changes) do
			local key = grid.key_of(change)
			cells[key] = disassembly.dug.cells[key]
		end
		for face = 1, 6 do
			retry(
				disassembly,
				builds[key_of(cell.x + FACES[face][1], cell.y + FACES[face][2], cell.z + FACES[face][3])]
			)
		end
		budget.pause()
	end
	disassembly.search.hopeless = {}
end

---Takes rounds for as long as any cell is worth trying.
---@param disassembly Disassembly
---@param rounds PlannedCell[][]
local function take_rounds(disassembly, rounds)
	while disassembly.levels.size > 0 do
		local round, level = {}, disassembly.levels:pop()
		local cells = disassembly.waiting[level]
		disassembly.waiting[level] = nil
		for _, cell in ipairs(cells) do
			take(disassembly, cell, round)
		end
		if round[1] then
			table.insert(rounds, round)
			remove(disassembly, round)
		end
	end
end

---Runs in a coroutine.
---@param site Site
---@param dug Forecast The map before any building.
---@return PlannedCell[][] rounds The first is to be built first.
---@return PlannedCell[] stuck No scaffolding would reach these.
function labour.find_build_order(site, dug)
	local built = dug:copy()
	local search = labour.RouteSearch.new(site, labour.Connectivity.new(built, site.origin), {}, {})
	---@type Disassembly
	local disassembly =
		{ site = site, dug = dug, search = search, carried = {}, states = {}, waiting = {}, levels = labour.Heap.new() }
	for _, cell in ipairs(site.build_list) do
		built:apply(cell.changes)
		disassembly.states[cell] = "stuck"
		for _, support in ipairs(cell.supports or NO_CELLS) do
			disassembly.carried[support] = disassembly.carried[support] or {}
			table.insert(disassembly.carried[support], cell)
		end
		budget.pause()
	end
	local rounds, stuck = {}, site.build_list
	-- Opening a room frees cells that are nowhere near the opening, so those that are stuck get another try.
	repeat
		local count, tried = #rounds, stuck
		for _, cell in ipairs(tried) do
			retry(disassembly, cell)
		end
		take_rounds(disassembly, rounds)
		stuck = {}
		for _, cell in ipairs(tried) do
			if disassembly.states[cell] ~= "taken" then
				table.insert(stuck, cell)
			end
		end
	until #rounds == count or not stuck[1]
	local forwards = {}
	for i = 1, #rounds do
		forwards[i] = rounds[#rounds + 1 - i]
	end
	return forwards, stuck
end
