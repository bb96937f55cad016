---Where each worker is, and the last cells that it has walked through.

local budget, expect, grid, store = fortress.budget, fortress.expect, fortress.grid, fortress.store

-- A trail has this many cells.
local LENGTH = 12
-- A trail goes this many labour seconds after its last step.
local LIFETIME = 60

---A ring buffer of plain numbers, so that a step allocates nothing.
---@class Trail
---@field coords integer[] It has x, y and z for each cell.
---@field steps integer How many cells have ever been added.
---@field time number The labour time of the last one.

---@class FortressTrails
---@field key string Their storage key.
---@field by_name table<string, Trail> No two workers of a fortress share a name.
---@field encode fun(): table

---@type table<Fortress, FortressTrails>
local loaded = {}

---@return Trail
local function new_trail()
	return { coords = {}, steps = 0, time = 0 }
end

---@param trail Trail
---@param pos Pos
---@param now number
local function add_step(trail, pos, now)
	local offset = trail.steps % LENGTH * 3
	trail.coords[offset + 1] = pos.x
	trail.coords[offset + 2] = pos.y
	trail.coords[offset + 3] = pos.z
	trail.steps = trail.steps + 1
	trail.time = now
end

---@param trail Trail
---@return integer step Steps are numbered from 0.
local function oldest_step(trail)
	return math.max(0, trail.steps - LENGTH)
end

---@param trail Trail
---@param step integer
---@return integer x
---@return integer y
---@return integer z
local function step_position(trail, step)
	local offset = step % LENGTH * 3
	return trail.coords[offset + 1], trail.coords[offset + 2], trail.coords[offset + 3]
end

---@param data table
---@return table<string, Pos[]>
local function decode(data)
	return expect.map(data.trails, function(cells)
		return expect.list(cells, expect.position)
	end)
end

store.define("trails", decode)

---Forgets the trails that have expired, and returns the record to save for the rest.
---@param by_name table<string, Trail>
---@param now number
---@return table
local function prune_and_encode(by_name, now)
	local saved = {}
	for name, trail in pairs(by_name) do
		if now - trail.time < LIFETIME then
			saved[name] = {}
			for step = oldest_step(trail), trail.steps - 1 do
				table.insert(saved[name], vector.new(step_position(trail, step)))
			end
		else
			by_name[name] = nil
		end
	end
	return { trails = saved }
end

---@param fort Fortress
---@return FortressTrails
local function load_trails(fort)
	local key = "trails:" .. fort.id
	local saved = store.read(key, decode) or {}
	local by_name = {}
	for name, cells in pairs(saved) do
		by_name[name] = new_trail()
		for _, pos in ipairs(cells) do
			add_step(by_name[name], pos, labour.time())
		end
	end
	local function encode()
		return prune_and_encode(by_name, labour.time())
	end
	return { key = key, by_name = by_name, encode = encode }
end

---@param fort Fortress
---@return FortressTrails
local function trails_of(fort)
	if not loaded[fort] then
		loaded[fort] = load_trails(fort)
	end
	return loaded[fort]
end

labour.register_on("step", function(worker)
	local trails = trails_of(worker.fort)
	local name = worker.record.name
	if not trails.by_name[name] then
		trails.by_name[name] = new_trail()
	end
	add_step(trails.by_name[name], worker.record.pos, labour.time())
	store.save_lazily(trails.key, trails.encode)
end)

---Lists x and z of each cell of a trail that is on one level of a rectangle, the oldest first.
---@param trail Trail?
---@param now number
---@param level integer
---@param rect Rect
---@return integer[]? flat Nil if there is none.
local function cells_in_view(trail, now, level, rect)
	if not trail or now - trail.time >= LIFETIME then
		return nil
	end
	local flat
	local length = 0
	for step = oldest_step(trail), trail.steps - 1 do
		local x, y, z = step_position(trail, step)
		if y == level and grid.in_rect(rect, x, z) then
			flat = flat or {}
			flat[length + 1] = x
			flat[length + 2] = z
			length = length + 2
		end
	end
	return flat
end

---A worker who lies in a bed is shown there, not in the cell from which it got in.
---@param worker Worker
---@return Pos
local function shown_position(worker)
	local task, has_arrived = worker:duty_task()
	if has_arrived and task.lie then
		return task.pos
	end
	return worker.record.pos
end

fortress.register_overlay("workers", function(fort, y, rect)
	local by_name = trails_of(fort).by_name
	local now = labour.time()
	local entries = {}
	for _, worker in ipairs(labour.live_workers(fort)) do
		local record = worker.record
		local trail = cells_in_view(by_name[record.name], now, y, rect)
		local pos = shown_position(worker)
		local is_here = pos.y == y and grid.in_rect(rect, pos.x, pos.z)
		if is_here or trail then
			entries[#entries + 1] = {
				id = fortress.roster.id(record),
				name = record.name,
				activity = worker:activity(),
				here = is_here,
				x = pos.x,
				z = pos.z,
				trail = trail or {},
			}
		end
	end
	-- A pause inside the loop could let a worker die and shift the list.
	budget.pause()
	return entries
end)
