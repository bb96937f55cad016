---Where each worker is, and the last cells that it has walked through.

local budget, grid = fortress.budget, fortress.grid

-- In cells, and in labour seconds since its last step.
local LENGTH, LIFETIME = 12, 60

---@class Trail
---@field cells Pos[] A ring.
---@field steps integer
---@field time number

---@type table<Worker, Trail>
local trails = setmetatable({}, { __mode = "k" })

labour.register_on("step", function(worker)
	local trail = trails[worker] or { cells = {}, steps = 0 }
	trail.cells[trail.steps % LENGTH + 1] = worker.record.pos
	trails[worker], trail.steps, trail.time = trail, trail.steps + 1, worker.clock
end)

---The part of a worker's trail that is on one level of a rectangle.
---@param worker Worker
---@param y integer
---@param rect Rect
---@return integer[] flat
local function trail_of(worker, y, rect)
	local trail, flat = trails[worker], {}
	if trail and worker.clock - trail.time < LIFETIME then
		for step = math.max(0, trail.steps - LENGTH), trail.steps - 1 do
			local pos = trail.cells[step % LENGTH + 1]
			if pos.y == y and grid.in_rect(rect, pos.x, pos.z) then
				flat[#flat + 1], flat[#flat + 2] = pos.x, pos.z
			end
		end
	end
	return flat
end

fortress.register_overlay("workers", function(fort, y, rect)
	local entries = {}
	for _, worker in ipairs({ unpack(labour.board(fort).workers) }) do
		local record, trail = worker.record, trail_of(worker, y, rect)
		local pos = record.pos
		local here = pos.y == y and grid.in_rect(rect, pos.x, pos.z)
		if here or trail[1] then
			entries[#entries + 1] = {
				id = "w" .. record.number,
				name = record.name,
				activity = labour.activity_of(worker),
				here = here,
				x = pos.x,
				z = pos.z,
				trail = trail,
			}
			budget.pause()
		end
	end
	return entries
end)
