---Works out which cells one eye sees.
---
---Rays would miss cells at a distance. Instead sight spreads outwards cell by cell: each takes a weighted
---mean of the three neighbours that face the eye, and an opaque cell passes nothing on. Every cell in range
---gets an answer, and sight never crosses a wall or slips between two cells that touch along an edge.

local budget, grid, terrain = fortress.budget, fortress.grid, fortress.terrain
local band, bor, bnot, lshift, rshift, arshift = bit.band, bit.bor, bit.bnot, bit.lshift, bit.rshift, bit.arshift
local row_of = grid.row

-- The least share of a cell that must be in view.
local THRESHOLD = 0.15
local MAX_HEIGHT = 20
-- Where the head of someone standing there would be seen, so is the ground: low steps cast no shadows.
local DROP = 2
-- Open air this far above seen ground is seen with it, so that it shows from higher levels.
local RISE = 12

---One tile's share of what an eye sees.
---@class Patch
---@field key number
---@field x integer The tile's position, in tiles.
---@field y integer
---@field z integer
---@field block Block
---@field version integer Of the terrain, when the look began.
---@field lit integer[] By `grid.row`: clear cells in line of sight.
---@field seen integer[] Those, and the surfaces around them.

---@class Scan
---@field claim Box
---@field version integer
---@field patches Patch[]
---@field by_key table<number, Patch>

local NOTHING = grid.zeros(256)
---Stands for every tile beyond the claim. Nothing in it is clear or opaque, so nothing is ever marked.
local OUTSIDE = { block = { clear = NOTHING, opaque = NOTHING }, lit = NOTHING, seen = NOTHING }

---Lists of zeros by length. Looks are frequent, and making these anew would keep the collector busy.
---@type table<integer, number[][]>
local spare = {}

---@param length integer
---@return number[]
local function borrow(length)
	return spare[length] and table.remove(spare[length]) or grid.zeros(length)
end

---Takes back a patch's `seen`, or other list from `borrow`.
---@param list number[]
local function give_back(list)
	local length = #list
	for i = 1, length do
		list[i] = 0
	end
	spare[length] = spare[length] or {}
	table.insert(spare[length], list)
end
fortress.recycle = give_back

---@param scan Scan
---@param tile_x integer
---@return Patch
local function patch_at(scan, tile_x, y, z)
	local tile_y, tile_z = arshift(y, 4), arshift(z, 4)
	local key = grid.key(tile_x, tile_y, tile_z)
	local patch = scan.by_key[key]
	if patch then
		return patch
	end
	if grid.contains(scan.claim, tile_x * 16, y, z) then
		patch = {
			key = key,
			x = tile_x,
			y = tile_y,
			z = tile_z,
			block = terrain.block(key),
			version = scan.version,
			lit = borrow(256),
			seen = borrow(256),
		}
		scan.patches[#scan.patches + 1] = patch
	else
		patch = OUTSIDE
	end
	scan.by_key[key] = patch
	budget.pause()
	return patch
end

---Spreads sight through one eighth of the space around the eye. Rows run along x; `a`, `b` and `c` are
---distances from the eye along x, y and z.
---@param scan Scan
---@param eye Pos
---@param range integer
local function spread(scan, eye, range, sign_x, sign_y, sign_z)
	local width = range + 2
	-- How much of each cell is in view, on this level and the one before, with a border of zeros.
	local level, before = borrow(width * width), borrow(width * width)
	-- The farthest lit cell of each row. Past those of the rows that feed it, a dark cell ends a row.
	local ends, ends_before = {}, {}
	for b = 0, math.min(range, MAX_HEIGHT) do
		local y, any = eye.y + b * sign_y, false
		for c = 0, range do
			local z, base = eye.z + c * sign_z, (c + 1) * width + 2
			local fed = math.max(ends[c - 1] or -1, ends_before[c] or -1, b + c == 0 and 0 or -1)
			for a = 0, ends[c] or -1 do
				level[base + a] = 0
			end
			local last, row, tile_x, patch, clear = -1, row_of(y, z), nil, OUTSIDE, 0
			for a = 0, fed < 0 and -1 or math.floor(math.sqrt(range * range - c * c)) do
				local i, x, distance = base + a, eye.x + a * sign_x, a + b + c
				local share = distance == 0 and 1
					or (a * level[i - 1] + b * before[i] + c * level[i - width]) / distance
				if share >= THRESHOLD then
					if arshift(x, 4) ~= tile_x then
						tile_x = arshift(x, 4)
						patch = patch_at(scan, tile_x, y, z)
						clear = patch.block.clear[row]
					end
					local cell = band(clear, lshift(1, band(x, 15)))
					-- An eye in a doorway sees out of it.
					if cell ~= 0 or distance == 0 then
						level[i], last = share, a
						patch.lit[row] = bor(patch.lit[row], cell)
					end
				elseif a >= fed then
					break
				end
			end
			ends[c], any = last, any or last >= 0
		end
		if not any then
			break
		end
		level, before, ends, ends_before = before, level, ends_before, ends
		budget.pause()
	end
	give_back(level)
	give_back(before)
end

---Marks the opaque cells among `mask` as seen.
---@param scan Scan
---@return integer clear The cells among `mask` that are clear instead.
---@return integer opaque
local function see_surface(scan, tile_x, y, z, mask)
	if mask == 0 then
		return 0, 0
	end
	local patch, row = patch_at(scan, tile_x, y, z), row_of(y, z)
	local opaque = band(mask, patch.block.opaque[row])
	patch.seen[row] = bor(patch.seen[row], opaque)
	return band(mask, patch.block.clear[row]), opaque
end

---Marks the air above the ground at level `y`, and the ceiling that ends it.
---@param scan Scan
local function see_above(scan, tile_x, y, z, mask)
	for level = y + 1, y + RISE do
		mask = see_surface(scan, tile_x, level, z, mask)
		if mask == 0 then
			return
		end
		local seen, row = patch_at(scan, tile_x, level, z).seen, row_of(level, z)
		seen[row] = bor(seen[row], mask)
	end
end

---Marks a row's lit cells, their walls and ceilings, and the ground beneath.
---@param scan Scan
---@param patch Patch
---@param row integer
local function see_around(scan, patch, row)
	local mask, tile_x = patch.lit[row], patch.x
	local y, z = patch.y * 16 + band(row - 1, 15), patch.z * 16 + rshift(row - 1, 4)
	local beside = band(bor(lshift(mask, 1), rshift(mask, 1)), patch.block.opaque[row])
	patch.seen[row] = bor(patch.seen[row], mask, beside)
	see_surface(scan, tile_x - 1, y, z, lshift(band(mask, 1), 15))
	see_surface(scan, tile_x + 1, y, z, rshift(mask, 15))
	see_surface(scan, tile_x, y, z - 1, mask)
	see_surface(scan, tile_x, y, z + 1, mask)
	see_surface(scan, tile_x, y + 1, z, mask)
	for level = y - 1, y - 1 - DROP, -1 do
		local clear, ground = see_surface(scan, tile_x, level, z, mask)
		see_above(scan, tile_x, level, z, ground)
		mask = band(clear, bnot(patch_at(scan, tile_x, level, z).lit[row_of(level, z)]))
		if mask == 0 then
			return
		end
	end
end

---@param claim Box Nothing beyond it is seen.
---@param eye Pos
---@param range integer
---@return Patch[]
function fortress.scan(claim, eye, range)
	---@type Scan
	local scan = { claim = claim, version = terrain.version(), patches = {}, by_key = {} }
	for sign_y = -1, 1, 2 do
		for sign_z = -1, 1, 2 do
			spread(scan, eye, range, -1, sign_y, sign_z)
			spread(scan, eye, range, 1, sign_y, sign_z)
		end
	end
	for i = 1, #scan.patches do
		local patch = scan.patches[i]
		for row = 1, 256 do
			if patch.lit[row] ~= 0 then
				see_around(scan, patch, row)
			end
			if row % 64 == 0 then
				budget.pause()
			end
		end
	end
	for _, patch in ipairs(scan.patches) do
		give_back(patch.lit)
		patch.lit = NOTHING
	end
	return scan.patches
end
