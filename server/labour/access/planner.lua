---Works out how workers can get to all of a plan: its ways in, its scaffolding, and the order of its work. It reads
---knowledge alone and changes nothing, so it serves a dry run too. Runs in a coroutine.

local grid, walk = fortress.grid, labour.walk
local LEAST_ROOM = labour.CutAnalysis.LEAST_ROOM

-- Ways in may show that others are needed. A plan is played through again no more often than this.
local WAY_ROUNDS = 3
-- Home can be shut in by work this many levels above or below it.
local HOME_MARGIN = 3

---@class AccessPlan
---@field site Site Each of its cells has a stage, or else a reason.
---@field simulation Simulation
---@field way PlannedCell[]
---@field failures PlannedCell[] The cells that cannot be done.
---@field lacks_way boolean A way in was needed, and none was found.
---@field shuts_home_in boolean

---If a plan takes home away or shuts it in, its work is done from the ground outside.
---@param site Site
---@param final Forecast
---@return boolean is_shut_in
local function check_home(site, final)
	local origin, box = site.origin, site.box
	local root = origin.graph.roots[0]
	if not root or not box then
		return false
	end
	local around =
		{ min = vector.offset(box.min, -1, -HOME_MARGIN, -1), max = vector.offset(box.max, 1, HOME_MARGIN, 1) }
	if not grid.contains(around, root.x, root.y, root.z) then
		return false
	end
	local is_shut_in = false
	if walk.can_stand(final, root.x, root.y, root.z) and not final.cells[grid.key(root.x, root.y - 1, root.z)] then
		local area = labour.Connectivity.flood(final, root, LEAST_ROOM)
		is_shut_in = #area < math.min(LEAST_ROOM, (origin.graph.sizes[0] or 0) / 2)
		if not is_shut_in then
			return false
		end
	end
	origin.avoided = around
	return is_shut_in
end

---Whether workers can reach all of some building from where they can walk now. The checks of safe order then keep each
---cell within reach, so stages and scaffolding would only slow them down.
---@param site Site
---@param simulation Simulation
---@return boolean
local function is_all_in_reach(site, simulation)
	if site.dig_list[1] or site.standing[1] or simulation.has_props then
		return false
	end
	for _, cell in ipairs(site.build_list) do
		if not site.board.graph or not labour.survey.find_stand(site.board, cell, cell.from_within) then
			return false
		end
		fortress.budget.pause()
	end
	return true
end

---@param board JobBoard It is awake.
---@param plan Order It need not be on the board.
---@param is_retry boolean? Workers have come to a stop, perhaps for want of materials.
---@return AccessPlan
function labour.plan_access(board, plan, is_retry)
	local site = labour.Site.new(board, plan)
	local final, ways = site:forecast(true), labour.WaysIn.new(site)
	local shuts_home_in = check_home(site, final)
	if plan.way_in then
		ways:join_rooms(final)
		ways:keep_rooms(final)
	end
	if is_retry then
		site:put_off_unsupplied(final)
	end
	local simulation = labour.Simulation.run(site)
	local failures = simulation:list_failures()
	for _ = 1, plan.way_in and WAY_ROUNDS or 0 do
		if not ways:join_buried(failures) then
			break
		end
		simulation = labour.Simulation.run(site)
		failures = simulation:list_failures()
	end
	if simulation.needs_order and not is_retry and is_all_in_reach(site, simulation) then
		simulation.needs_order, simulation.scaffolds, simulation.cuts = false, {}, {}
	end
	table.insert_all(site.dig_list, simulation.cuts)
	table.insert_all(ways.cells, simulation.cuts)
	local lacks_way = ways.failures > 0 and failures[1] ~= nil
	table.insert_all(failures, site.ruled_out)
	return {
		site = site,
		simulation = simulation,
		way = ways.cells,
		failures = failures,
		lacks_way = lacks_way,
		shuts_home_in = shuts_home_in,
	}
end
