---Keeps the field and each cell's state in line with what the fortress knows. Only what is near a change is
---looked at again.
local survey = {}
labour.survey = survey

local budget, grid = fortress.budget, fortress.grid
local hazard, kit, reach = labour.hazard, labour.kit, labour.reach
local FACES, column_of = grid.FACES, grid.column

local FORBIDDEN = labour.barriers.FORBIDDEN
local REFILL_LIMIT, UNDO_SECONDS = 64, 30
local EARLIER, UNSUPPORTED = "Waiting for an earlier plan", "There is nothing to build it against"

---Whether any of a cell's six neighbours passes a test.
---@param knowledge Knowledge
---@param pos Pos
---@param test fun(node: Node): any
---@return boolean
local function touches(knowledge, pos, test)
	for face = 1, 6 do
		if test(knowledge:node(pos.x + FACES[face][1], pos.y + FACES[face][2], pos.z + FACES[face][3])) then
			return true
		end
	end
	return false
end

---@param node Node
---@return boolean?
local function may_be_solid(node)
	return node.solid or node.unknown
end

---Whether workers can be expected to deal with a position.
---@param board Board
---@param pos Pos
---@param except Cell
---@return boolean
local function is_in_hand(board, pos, except)
	local other = board:pending(grid.key_of(pos))
	return other ~= nil and other ~= except and not other.reason
end

---A forbidden area takes in its floor and its headroom.
---@param board Board
---@param pos Pos
---@return boolean
local function is_forbidden(board, pos)
	local barriers = board.field.ground.barriers
	for y = pos.y - 1, pos.y + 1 do
		if barriers[grid.key(pos.x, y, pos.z)] == FORBIDDEN then
			return true
		end
	end
	return false
end

---@param board Board
---@param cell Cell
---@return string|false? reason
---@return boolean? risky
---@return string|false? waits
local function judge(board, cell)
	local knowledge, work, node, pos = board.fort.knowledge, cell.work, cell.node, cell.pos
	if cell.plan.halted then
		return cell.plan.halted
	elseif cell.plan.item and not core.registered_items[cell.plan.item] then
		return "Its material is no longer in the game"
	elseif is_forbidden(board, pos) then
		return "This place is forbidden"
	elseif work.obstacle then
		local obstacle, where = work.obstacle(cell, knowledge)
		if obstacle then
			local waits = where and is_in_hand(board, where, cell)
			return not waits and obstacle, false, waits and obstacle
		end
	end
	local waits = work.needs_support and not touches(knowledge, pos, may_be_solid) and UNSUPPORTED
	if work.digs and work.digs(node) then
		if node.liquid then
			return node.title .. " is in the way"
		elseif not node.unknown and not kit.is_diggable(node.name) then
			return node.title .. " cannot be dug"
		end
		local danger, loose = hazard.known(knowledge, cell, pos, node)
		if danger and not (loose and is_in_hand(board, vector.offset(pos, 0, 1, 0), cell)) then
			return danger, true
		elseif danger then
			return false, true, danger
		end
	end
	local refusal = cell.refusal
	if refusal and refusal.node ~= node then
		cell.refusal = false
	elseif refusal and refusal.expires > budget.now() and not (refusal.risky and cell.plan.anyway) then
		return refusal.reason, refusal.risky
	end
	return false, false, waits
end

---@type table<integer, boolean>
local manned

---@param place Place
---@return number?
local function if_manned(place)
	return manned[place.region] and 0 or nil
end

---Whether ground is back in a dug cell. Sand falls in, and the engine can undo digging while it generates
---the land next door.
---@param cell Cell
---@return boolean
local function is_refilled(cell)
	local is_recent = cell.done and budget.now() - cell.done < UNDO_SECONDS
	local is_ground = cell.node.falls or (cell.node.natural and is_recent and not cell.built_over) or false
	return is_ground and cell.work == labour.works.dig and cell.refills < REFILL_LIMIT
end

---@param board Board
---@param cell Cell
local function update(board, cell)
	local pos, knowledge, first = cell.pos, board.fort.knowledge, board:pending(cell.key)
	local node, done = knowledge:node(pos.x, pos.y, pos.z), cell.done
	local reason, risky, waits, stand, cost
	cell.node = node
	if not done and first and first.work ~= cell.work then
		waits = EARLIER
	elseif not done then
		done = cell.work.is_done(cell, node) and budget.now()
	elseif is_refilled(cell) then
		done, cell.refills = false, cell.refills + 1
	end
	if not done and not waits then
		reason, risky, waits = judge(board, cell)
	end
	cell.exposed = not done and not reason and (reach.passes(node) or touches(knowledge, pos, reach.passes))
	if cell.exposed then
		manned = board.manned
		stand, cost = reach.best(assert(board.field), pos, cell.work.from_within, if_manned)
	end
	done, reason, waits, stand = done or false, reason or false, waits or false, stand or false
	if done ~= cell.done or reason ~= cell.reason or waits ~= cell.waits or (not stand) ~= not cell.stand then
		if done ~= cell.done then
			cell.plan:save()
		end
		if done ~= cell.done or reason ~= cell.reason then
			board:resurvey_at(cell.key)
			board:resurvey_at(grid.key(pos.x, pos.y - 1, pos.z))
		end
		board.survey_count = board.survey_count + 1
		board:changed()
	end
	cell.done, cell.reason, cell.risky, cell.waits, cell.stand = done, reason, risky or false, waits, stand
	cell.close = stand and labour.sequence.leads_in(board, stand, pos, cost)
	board:set_open(cell, stand)
	if not stand or waits then
		board:unclaim(cell)
	end
end

---Has the cells surveyed that could be reached from, or through, some cells of a column.
---@param board Board
local function resurvey_near(board, x, z, low, high)
	for i = 1, #reach.COLUMNS do
		local column = board.columns:get(x + reach.COLUMNS[i].x, z + reach.COLUMNS[i].z)
		local across = math.abs(reach.COLUMNS[i].x) + math.abs(reach.COLUMNS[i].z)
		for j = 1, #column do
			local cell = column[j]
			local y = cell.pos.y
			local levels = math.max(low - y, y - high, 0)
			-- From farther off, a change matters only to a cell that is exposed and has no close stand.
			local is_beside = across + levels <= (cell.done and 0 or cell.plan.item and 2 or 1)
			local is_placed = not cell.exposed or (cell.close and board.manned[cell.stand.region])
			if is_beside or (levels <= reach.HEIGHT and not is_placed) then
				board:resurvey(cell)
			end
		end
	end
end

---@param board Board
local function resurvey_all(board)
	for _, plan in ipairs(board.plans) do
		for _, cell in ipairs(plan.cells) do
			board:resurvey(cell)
		end
	end
end

---Starts following a fortress's knowledge.
---@param board Board
function survey.start(board)
	local knowledge, home = board.fort.knowledge, board.fort.home
	function knowledge.on_change(x, y, z)
		local span = board.dirty[column_of(x, z)]
		if span then
			span.low, span.high = math.min(span.low, y), math.max(span.high, y)
		else
			board.dirty[column_of(x, z)] = { x = x, z = z, low = y, high = y }
		end
	end
	local field = labour.Field.new(labour.Ground.new(knowledge, labour.barriers.collect(board.fort)), function(place)
		resurvey_near(board, place.x, place.z, place.y, place.y)
	end)
	if labour.walk.can_stand(field.ground, home.x, home.y, home.z) then
		field:set_root(field:find_or_add(home.x, home.y, home.z), 0)
	end
	board.field, board.manned, board.dirty = field, {}, {}
	resurvey_all(board)
end

---@param board Board
function survey.stop(board)
	board.field, board.fort.knowledge.on_change = nil, nil
end

---Notes which regions hold workers. Home moves to them if it has been shut into a small place without any.
---@param board Board
---@param field Field
local function take_census(board, field)
	local regions, largest, changed = {}, nil, false
	for _, record in ipairs(board.fort.workers) do
		local place = field:at(record.pos)
		local region = place and place.region
		if region and not regions[region] then
			regions[region], changed = true, changed or not board.manned[region]
			largest = largest and field.sizes[largest] >= field.sizes[region] and largest or region
		end
	end
	for region in pairs(board.manned) do
		changed = changed or not regions[region]
	end
	if changed then
		board.manned = regions
		resurvey_all(board)
	end
	local home_size, root = field.sizes[0] or 0, field.roots[0]
	if largest and not regions[0] and home_size < math.min(labour.Outlook.ROOMY, field.sizes[largest]) then
		field:set_root(field.roots[largest], 0)
	elseif root and not vector.equals(root, board.fort.home) then
		board.fort.home = vector.copy(root)
		fortress.save(board.fort)
	end
end

---Catches up with every change. Runs as a task, and returns without pausing after the last.
---@param board Board
---@param census boolean Workers may have fallen or been cut off since the last time.
function survey.catch_up(board, census)
	local field = assert(board.field)
	while census or board.barriers_moved or next(board.dirty) or field.seeds[1] or board.stale[1] do
		if board.barriers_moved then
			board.barriers_moved = nil
			field.ground:set_barriers(labour.barriers.collect(board.fort))
		end
		if census or next(board.dirty) or field.seeds[1] then
			local dirty = board.dirty
			board.dirty, census = {}, false
			for _, span in pairs(dirty) do
				field:refresh(span.x, span.z, span.low, span.high)
				resurvey_near(board, span.x, span.z, span.low, span.high)
				budget.pause()
			end
			field:settle(board.fort.workers)
			take_census(board, field)
		end
		local count = 0
		while board.stale[1] and not field.seeds[1] do
			local cell = table.remove(board.stale)
			cell.stale, count = false, count + 1
			if board:holds(cell) then
				update(board, cell)
			end
			if count % 8 == 0 then
				budget.pause()
			end
		end
	end
end
