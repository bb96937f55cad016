---Where each worker is, and the last cells that it has walked through.

local budget, expect, grid, store = fortress.budget, fortress.expect, fortress.grid, fortress.store

-- In cells, and in labour seconds since its last step.
local LENGTH, LIFETIME = 12, 60

---@class Trail
---@field cells Pos[] The oldest first.
---@field time number

---A fortress's trails, by the worker's name, which is its own.
---@class Trails
---@field key string
---@field by_name table<string, Trail>
---@field encode fun(): table

---@type table<Board, Trails>
local held = {}

---@param data table
---@return table<string, Pos[]>
local function decode(data)
	return expect.map(data.trails, function(cells)
		return expect.list(cells, expect.position)
	end)
end

store.define("trails", decode)

---@param board Board
---@return Trails
local function trails_of(board)
	if not held[board] then
		local key = "trails:" .. board.fort.id
		local by_name = {}
		for name, cells in pairs(store.read(key, decode) or {}) do
			by_name[name] = { cells = cells, time = board.clock }
		end
		local function encode()
			local fresh = {}
			for name, trail in pairs(by_name) do
				by_name[name] = board.clock - trail.time < LIFETIME and trail or nil
				fresh[name] = by_name[name] and trail.cells
			end
			return { trails = fresh }
		end
		held[board] = { key = key, by_name = by_name, encode = encode }
	end
	return held[board]
end

labour.register_on("step", function(worker)
	local trails, name = trails_of(worker.board), worker.record.name
	local trail = trails.by_name[name] or { cells = {} }
	if #trail.cells >= LENGTH then
		table.remove(trail.cells, 1)
	end
	trails.by_name[name], trail.cells[#trail.cells + 1], trail.time = trail, worker.record.pos, worker.clock
	store.save_lazily(trails.key, trails.encode)
end)

---The part of a worker's trail that is on one level of a rectangle.
---@param worker Worker
---@param y integer
---@param rect Rect
---@return integer[] flat
local function trail_of(worker, y, rect)
	local trail, flat = trails_of(worker.board).by_name[worker.record.name], {}
	if trail and worker.clock - trail.time < LIFETIME then
		for _, pos in ipairs(trail.cells) do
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
		local errand = worker.errand
		local pos = errand and errand.couch and errand.left and errand.pos or record.pos
		local here = pos.y == y and grid.in_rect(rect, pos.x, pos.z)
		if here or trail[1] then
			entries[#entries + 1] = {
				id = fortress.roster.id(record),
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
