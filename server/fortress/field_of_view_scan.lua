---Works out which cells one eye sees: its field of view.
---
---Rays would miss cells at a distance. Instead sight spreads outwards cell by cell: each takes a weighted
---mean of the three neighbours that face the eye, and an opaque cell passes nothing on. Every cell in range
---gets an answer, and sight never crosses a wall or slips between two cells that touch along an edge.

local budget, grid, terrain = fortress.budget, fortress.grid, fortress.terrain
local band, bor, bnot = bit.band, bit.bor, bit.bnot
local lshift, rshift, arshift, rol = bit.lshift, bit.rshift, bit.arshift, bit.rol
local ceil, floor, max, min, sqrt = math.ceil, math.floor, math.max, math.min, math.sqrt
local row_of = grid.row

-- A cell is lit if more than this share of it is in view. It is a hair under 15%, so that rounding decides nothing.
local THRESHOLD = 0.15 - 1e-9
local HUGE = 1e30
local MAX_HEIGHT = 20
-- Ground is seen if a cell up to this far above its surface is lit, so that low steps cast no shadows.
local DROP = 2
-- Open air this far above seen ground is seen with it, so that it shows from higher levels.
local RISE = 12

---The part of a field of view that lies in one tile.
---@class Patch
---@field key number
---@field x integer The tile's position, in tiles.
---@field y integer
---@field z integer
---@field block Block
---@field version integer The terrain's version when the scan began.
---@field lit integer[] By `grid.row`: clear cells in line of sight.
---@field seen integer[] By `grid.row`: the lit cells, and the surfaces around them.
---@field first_row integer Both masks are zero outside this range of rows.
---@field last_row integer

---The state of one scan. Its buffers are used again by later scans of the same range.
---@class Scan
---@field range integer
---@field reach integer How many tiles from the eye's own a scan can touch.
---@field lengths integer[] By distance along z, from 1: how many cells of a row are in range.
---@field shares number[] How much of each cell is in view, on one level of one octant, after a border row.
---@field full integer[] By distance along z, from 2: how many of a row's first cells are wholly in view.
---@field ends integer[] By distance along z, from 2: how many cells of a row reach to its last lit one.
---@field slots (Patch|false)[] The patches, by their tiles' places around the eye.
---@field origin integer The slot that tile 0, 0, 0 would have.
---@field claim Box
---@field eye Pos
---@field bottom integer The lowest level that has a lit cell.
---@field top integer The highest.
---@field version integer
---@field patches Patch[]

local EMPTY = grid.zeros(256)
-- This stands for every tile beyond the claim. Nothing in it is clear or opaque, so nothing is ever marked.
local OUTSIDE = { block = { clear = EMPTY, opaque = EMPTY }, lit = EMPTY, seen = EMPTY }

-- Scans are frequent, and making their buffers anew would keep the garbage collector busy.
---@type integer[][] Each holds 256 zeros.
local mask_pool = {}
---@type table<integer, Scan[]> By range.
local scan_pools = {}

---@return integer[]
local function acquire_masks()
	return table.remove(mask_pool) or grid.zeros(256)
end

---@param patch Patch
---@param masks integer[]
local function release_masks(patch, masks)
	for row = patch.first_row, patch.last_row do
		masks[row] = 0
	end
	table.insert(mask_pool, masks)
end

---Takes back the memory of a patch that is no longer needed.
---@param patch Patch
function fortress.release_patch(patch)
	release_masks(patch, patch.seen)
end

---@param range integer
---@return Scan
local function new_scan(range)
	local lengths = {}
	for dz = 0, range do
		lengths[dz + 1] = floor(sqrt(range * range - dz * dz)) + 1
	end
	local reach = ceil(max(range + 1, min(range, MAX_HEIGHT) + RISE) / 16)
	local slots = {}
	for i = 1, (2 * reach + 1) ^ 3 do
		slots[i] = false
	end
	return {
		range = range,
		reach = reach,
		lengths = lengths,
		shares = grid.zeros((range + 2) * (range + 1)),
		full = grid.zeros(range + 2),
		ends = grid.zeros(range + 2),
		slots = slots,
	}
end

---@param scan Scan
---@return Patch
local function new_patch(scan, tile_x, tile_y, tile_z)
	if not grid.contains(scan.claim, tile_x * 16, tile_y * 16, tile_z * 16) then
		return OUTSIDE
	end
	local key = grid.key(tile_x, tile_y, tile_z)
	local eye_z = scan.eye.z - tile_z * 16
	local patch = {
		key = key,
		x = tile_x,
		y = tile_y,
		z = tile_z,
		block = terrain.block(key),
		version = scan.version,
		lit = acquire_masks(),
		seen = acquire_masks(),
		first_row = max(eye_z - scan.range - 1, 0) * 16 + 1,
		last_row = min(eye_z + scan.range + 1, 15) * 16 + 16,
	}
	table.insert(scan.patches, patch)
	budget.pause()
	return patch
end

---@param scan Scan
---@return Patch
local function patch_at(scan, tile_x, y, z)
	local tile_y, tile_z = arshift(y, 4), arshift(z, 4)
	local side = 2 * scan.reach + 1
	local slot = scan.origin + (tile_z * side + tile_y) * side + tile_x
	local patch = scan.slots[slot]
	if not patch then
		patch = new_patch(scan, tile_x, tile_y, tile_z)
		scan.slots[slot] = patch
	end
	return patch
end

-- The functions below work on half a row: the cells that run along x from the eye's column, in the direction
-- `sign` (1 or -1). `dx`, `dy` and `dz` are distances from the eye.

---How many cells lie from `x` to the edge of its tile.
---@return integer
local function cells_to_edge(x, sign)
	return band(bit.bxor(x, arshift(-sign, 1)), 15) + 1
end

---The mask of `count` cells from `x` on, which all lie in one tile.
---@return integer
local function span_mask(x, sign, count)
	return lshift(lshift(1, count) - 1, band(min(x, x + (count - 1) * sign), 15))
end

---Lights the clear cells at the start of a row. They need no arithmetic, since all that feeds them is wholly in view.
---@param scan Scan
---@param first integer The `dx` to start from.
---@param limit integer The `dx` to stop before.
---@return integer full The `dx` that it stopped before.
local function light_run(scan, y, z, sign, first, limit)
	local row = row_of(y, z)
	local dx = first
	while dx < limit do
		local x = scan.eye.x + dx * sign
		local patch = patch_at(scan, arshift(x, 4), y, z)
		local clear = patch.block.clear[row]
		local count = min(limit - dx, cells_to_edge(x, sign))
		local mask = span_mask(x, sign, count)
		if band(clear, mask) ~= mask then
			count = 0
			while band(clear, lshift(1, band(x + count * sign, 15))) ~= 0 do
				count = count + 1
			end
			mask = span_mask(x, sign, count)
			limit = dx + count
		end
		patch.lit[row] = bor(patch.lit[row], mask)
		dx = dx + count
	end
	return limit
end

---Works out how much is in view of each later cell of a row.
---@param scan Scan
---@param first integer The `dx` to start from. The cells before it are wholly in view.
---@param fed integer From this `dx` on, the two rows that feed this one are dark.
---@return integer end The `dx` after the last lit cell.
local function shade_row(scan, y, z, sign, dy, dz, first, fed)
	local shares, width = scan.shares, scan.range + 1
	local base, length = (dz + 1) * width + 1, scan.lengths[dz + 1]
	local row, eye_x = row_of(y, z), scan.eye.x
	local lit_end = first
	local previous = min(first, 1)
	while first < length and (first < fed or previous > 0) do
		local patch = patch_at(scan, arshift(eye_x + first * sign, 4), y, z)
		local clear, lit = patch.block.clear[row], 0
		local last = min(length, first + cells_to_edge(eye_x + first * sign, sign)) - 1
		for dx = first, last do
			local i = base + dx
			-- Until it is written, a cell's share is that of the cell on the level before.
			local distance = dx + dy + dz
			local share = previous * (dx / distance) + (dy * shares[i] + dz * shares[i - width]) / distance
			local place = band(eye_x + dx * sign, 15)
			-- This is the share if the cell is clear and above the threshold, and otherwise 0. Branches here would be
			-- taken at random, and LuaJIT compiles those badly.
			previous = min(min(share, band(rshift(clear, place), 1)), max((share - THRESHOLD) * HUGE, 0))
			shares[i] = previous
			local is_lit = ceil(previous)
			lit = bor(lit, lshift(is_lit, place))
			lit_end = max(lit_end, (dx + 1) * is_lit)
		end
		patch.lit[row] = bor(patch.lit[row], lit)
		first = last + 1
	end
	return lit_end
end

---Spreads sight along half a row.
---@param scan Scan
local function spread_row(scan, y, z, sign, dy, dz)
	local full, ends = scan.full, scan.ends
	local i, length = dz + 2, scan.lengths[dz + 1]
	local run_start = 0
	if dy + dz == 0 then
		-- An eye in a doorway sees out of it.
		light_run(scan, y, z, sign, 0, 1)
		run_start = 1
	end
	local run_end = light_run(scan, y, z, sign, run_start, min(full[i], full[i - 1]))
	full[i] = run_end
	if run_end == length then
		ends[i] = length
		return
	end
	ends[i] = shade_row(scan, y, z, sign, dy, dz, run_end, max(ends[i], ends[i - 1]))
	if dy == 0 then
		-- The cells that sight has not reached still hold the 1 that they started with.
		local shares, base = scan.shares, (dz + 1) * (scan.range + 1) + 1
		for dx = ends[i], length - 1 do
			shares[base + dx] = 0
		end
	end
end

---Spreads sight through one level of an octant.
---@param scan Scan
---@return boolean is_any_lit
local function spread_level(scan, dy, sign_x, sign_y, sign_z)
	local eye, ends = scan.eye, scan.ends
	local longest = 0
	for dz = 0, scan.range do
		-- A row stays dark if both of those that feed it are.
		if dy == 0 or ends[dz + 2] + ends[dz + 1] > 0 then
			spread_row(scan, eye.y + dy * sign_y, eye.z + dz * sign_z, sign_x, dy, dz)
			longest = max(longest, ends[dz + 2])
		end
	end
	return longest > 0
end

---Spreads sight through one eighth of the space around the eye.
---@param scan Scan
local function spread_octant(scan, sign_x, sign_y, sign_z)
	-- A run never writes its shares, so all of them start as wholly in view.
	local shares = scan.shares
	for i = 1, #shares do
		shares[i] = 1
	end
	scan.full[1] = scan.range + 1
	for dz = 0, scan.range do
		scan.full[dz + 2] = scan.lengths[dz + 1]
		scan.ends[dz + 2] = 0
	end
	for dy = 0, min(scan.range, MAX_HEIGHT) do
		if not spread_level(scan, dy, sign_x, sign_y, sign_z) then
			break
		end
		scan.bottom = min(scan.bottom, scan.eye.y + dy * sign_y)
		scan.top = max(scan.top, scan.eye.y + dy * sign_y)
		budget.pause()
	end
end

---Marks the air above the ground at level `y`, and the ceiling that ends it.
---@param scan Scan
local function see_above(scan, tile_x, y, z, mask)
	local level = y + 1
	while mask ~= 0 and level <= y + RISE do
		local patch, first_row = patch_at(scan, tile_x, level, z), row_of(level, z)
		local seen, clear, opaque = patch.seen, patch.block.clear, patch.block.opaque
		local count = min(y + RISE - level + 1, cells_to_edge(level, 1))
		for row = first_row, first_row + count - 1 do
			local ceiling = band(mask, opaque[row])
			mask = band(mask, clear[row])
			seen[row] = bor(seen[row], ceiling, mask)
		end
		level = level + count
	end
end

---Marks the ground beneath some lit cells of a row, and the air above that ground.
---@param scan Scan
local function see_ground(scan, tile_x, y, z, mask)
	local level = y - 1
	while mask ~= 0 and level >= y - 1 - DROP do
		local patch, row = patch_at(scan, tile_x, level, z), row_of(level, z)
		local ground = band(mask, patch.block.opaque[row])
		patch.seen[row] = bor(patch.seen[row], ground)
		see_above(scan, tile_x, level, z, ground)
		mask = band(mask, patch.block.clear[row], bnot(patch.lit[row]))
		level = level - 1
	end
end

---Marks the opaque cells of one patch that are beside lit cells of another, or of the same.
---@param target Patch
---@param lit integer[]
---@param row_offset integer From a lit cell's row to its neighbour's.
---@param rotation integer From a lit cell's bit to its neighbour's.
local function see_walls(target, lit, first_row, last_row, row_offset, rotation)
	local seen, opaque = target.seen, target.block.opaque
	for row = first_row + row_offset, last_row + row_offset do
		seen[row] = bor(seen[row], band(rol(lit[row - row_offset], rotation), opaque[row]))
	end
end

---Marks the lit cells of a patch that share one z, with their walls, their ceilings and the ground beneath.
---@param scan Scan
---@param patch Patch
---@param bottom integer No cell of the patch below this level is lit,
---@param top integer nor any above this one.
local function see_slab(scan, patch, bottom, top, z)
	local lit, seen, opaque = patch.lit, patch.seen, patch.block.opaque
	local first_row, last_row = row_of(bottom, z), row_of(top, z)
	local columns, below = 0, 0
	for row = first_row, last_row do
		local mask = lit[row]
		seen[row] = bor(seen[row], mask, band(bor(lshift(mask, 1), rshift(mask, 1), below), opaque[row]))
		columns = bor(columns, mask)
		below = mask
	end
	if columns == 0 then
		return
	end
	local tile_x = patch.x
	if below ~= 0 then
		see_walls(patch_at(scan, tile_x, top + 1, z), lit, last_row, last_row, row_of(top + 1, z) - last_row, 0)
	end
	see_walls(patch_at(scan, tile_x, bottom, z - 1), lit, first_row, last_row, row_of(bottom, z - 1) - first_row, 0)
	see_walls(patch_at(scan, tile_x, bottom, z + 1), lit, first_row, last_row, row_of(bottom, z + 1) - first_row, 0)
	if band(columns, 1) ~= 0 then
		see_walls(patch_at(scan, tile_x - 1, bottom, z), lit, first_row, last_row, 0, 15)
	end
	if band(columns, 0x8000) ~= 0 then
		see_walls(patch_at(scan, tile_x + 1, bottom, z), lit, first_row, last_row, 0, -15)
	end
	below = 0
	for row = first_row, last_row do
		local lowest = band(lit[row], bnot(below))
		if lowest ~= 0 then
			see_ground(scan, tile_x, bottom + row - first_row, z, lowest)
		end
		below = lit[row]
	end
end

---Works out what is seen from what is lit.
---@param scan Scan
local function see_surfaces(scan)
	local patches = scan.patches
	-- The patches that this loop adds hold no lit cells.
	for i = 1, #patches do
		local patch = patches[i]
		local bottom, top = max(scan.bottom, patch.y * 16), min(scan.top, patch.y * 16 + 15)
		if bottom <= top then
			for z = max(scan.eye.z - scan.range, patch.z * 16), min(scan.eye.z + scan.range, patch.z * 16 + 15) do
				see_slab(scan, patch, bottom, top, z)
			end
			budget.pause()
		end
	end
end

---@param claim Box
---@param eye Pos
---@param range integer
---@return Scan
local function begin_scan(claim, eye, range)
	scan_pools[range] = scan_pools[range] or {}
	local scan = table.remove(scan_pools[range]) or new_scan(range)
	local reach, side = scan.reach, 2 * scan.reach + 1
	local corner_x, corner_y, corner_z = arshift(eye.x, 4) - reach, arshift(eye.y, 4) - reach, arshift(eye.z, 4) - reach
	scan.origin = 1 - ((corner_z * side + corner_y) * side + corner_x)
	scan.claim = claim
	scan.eye = eye
	scan.bottom = eye.y
	scan.top = eye.y
	scan.version = terrain.version()
	scan.patches = {}
	return scan
end

---@param scan Scan
local function end_scan(scan)
	for _, patch in ipairs(scan.patches) do
		release_masks(patch, patch.lit)
		patch.lit = EMPTY
	end
	local slots = scan.slots
	for i = 1, #slots do
		slots[i] = false
	end
	table.insert(scan_pools[scan.range], scan)
end

---@param claim Box Nothing beyond it is seen.
---@param eye Pos
---@param range integer
---@return Patch[]
function fortress.scan(claim, eye, range)
	local scan = begin_scan(claim, eye, range)
	for sign_y = -1, 1, 2 do
		for sign_z = -1, 1, 2 do
			spread_octant(scan, -1, sign_y, sign_z)
			spread_octant(scan, 1, sign_y, sign_z)
		end
	end
	see_surfaces(scan)
	end_scan(scan)
	return scan.patches
end
