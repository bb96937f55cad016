---How a claim grows downwards, and what planners are told of its edges.
local claims = {}
fortress.claims = claims

local S, P = fortress.S, fortress.P
local grid = fortress.grid

-- A claim's bottom stays this far under the workers' ground. It is more than they see, by default.
local MARGIN = 64
local USUAL_FLOOR = -512
local NEEDED_ORES = { "iron", "gold" }
-- The engine generates nothing below this level.
local WORLD_FLOOR = -30912

local MOVES = P(
	"It moves down to stay @1 level under the deepest place that workers can walk to",
	"It moves down to stay @1 levels under the deepest place that workers can walk to",
	MARGIN
)

---@param y integer
---@return integer
local function tile_bottom(y)
	return y - y % 16
end

---The highest level of the ores with a word in their name, leaving out those that lie only in the sky.
---@param word string
---@return integer?
local function find_ore_top(word)
	local top
	for _, ore in pairs(core.registered_ores) do
		if ore.ore:find(word, 1, true) and (ore.y_min or WORLD_FLOOR) < 0 then
			top = math.max(top or WORLD_FLOOR, ore.y_max or 0)
		end
	end
	return top
end

-- No claim grows below this level.
local floor = USUAL_FLOOR

core.register_on_mods_loaded(function()
	local default = USUAL_FLOOR
	for _, word in ipairs(NEEDED_ORES) do
		default = math.min(default, tile_bottom((find_ore_top(word) or 0) - MARGIN))
	end
	local level = math.ceil(fortress.setting("fortress_claim_floor", default, -31000, 31000) / 16) * 16
	floor = math.max(level, WORLD_FLOOR)
end)

---The lowest level that a claim could grow to.
---@param claim Box
---@return integer level
---@return boolean is_blocked Another claim stops it, rather than the host's limit.
local function find_limit(claim)
	local beneath = {
		min = vector.new(claim.min.x, floor, claim.min.z),
		max = vector.new(claim.max.x, claim.min.y - 1, claim.max.z),
	}
	if floor >= claim.min.y then
		return claim.min.y, false
	end
	for _, other in ipairs(fortress.all) do
		if grid.overlap(beneath, other.claim) then
			beneath.min.y = other.claim.max.y + 1
		end
	end
	return math.min(beneath.min.y, claim.min.y), beneath.min.y > floor
end

---Moves a claim's bottom down for workers who can get to a level, as far as it may go.
---@param fort Fortress
---@param level integer
function claims.deepen(fort, level)
	local claim = fort.claim
	local bottom = math.max(tile_bottom(level - MARGIN), (find_limit(claim)))
	if bottom >= claim.min.y then
		return
	end
	-- It is saved at once, so that no saved plan lies outside the saved claim.
	fortress.store.together(function()
		fort.deepened = fort.deepened + claim.min.y - bottom
		-- Work that has paused keeps the box that it began with.
		fort.claim = { min = vector.new(claim.min.x, bottom, claim.min.z), max = claim.max }
		fortress.save(fort)
	end)
end

---Whether and how a claim's bottom moves, as a sentence without its full stop.
---@param claim Box
---@return string
function claims.describe_growth(claim)
	local limit, is_blocked = find_limit(claim)
	if limit < claim.min.y then
		return MOVES
	elseif is_blocked then
		return S("It can go no deeper, because another fortress's claim lies beneath")
	end
	return S("It can go no deeper on this server")
end

---@type {name: string, axis: "x"|"z", corner: "min"|"max"}[]
local SIDES = {
	{ name = S("west"), axis = "x", corner = "min" },
	{ name = S("east"), axis = "x", corner = "max" },
	{ name = S("south"), axis = "z", corner = "min" },
	{ name = S("north"), axis = "z", corner = "max" },
}

---Which edge of a fortress's claim a cell lies beyond, and how that edge moves.
---@param fort Fortress
---@return string? problem It is nil for a cell inside the claim.
function claims.check(fort, x, y, z)
	local claim = fort.claim
	if grid.contains(claim, x, y, z) then
		return nil
	end
	local pos = { x = x, z = z }
	for _, side in ipairs(SIDES) do
		local edge = claim[side.corner][side.axis]
		if (side.corner == "min" and pos[side.axis] < edge) or (side.corner == "max" and pos[side.axis] > edge) then
			return S(
				"That reaches outside your claim, past its @1 edge at @2 @3. A claim grows only downwards",
				side.name,
				side.axis,
				edge
			)
		end
	end
	if y > claim.max.y then
		return S(
			"That reaches outside your claim, above its top at level @1. A claim grows only downwards",
			claim.max.y
		)
	end
	return S(
		"That reaches outside your claim, below its bottom at level @1. @2",
		claim.min.y,
		claims.describe_growth(claim)
	)
end

---@param claim Box
---@return Rect
local function rect_of(claim)
	return { x0 = claim.min.x, x1 = claim.max.x, z0 = claim.min.z, z1 = claim.max.z }
end

---The top and the bottom level are edges all over. Any other level has the four sides.
---@param claim Box
---@param y integer
---@return {rect: Rect, text: string}[]
local function list_edges(claim, y)
	if y == claim.min.y then
		local text = S("Bottom of the claim, level @1. @2.", y, claims.describe_growth(claim))
		return { { rect = rect_of(claim), text = text } }
	elseif y == claim.max.y then
		return {
			{ rect = rect_of(claim), text = S("Top of the claim, level @1. A claim grows only downwards.", y) },
		}
	end
	local edges, limit = {}, find_limit(claim)
	local depth = S("Its bottom is level @1", claim.min.y)
	if limit < claim.min.y then
		depth = S("@1, and follows the digging to @2", depth, limit)
	end
	for i, side in ipairs(SIDES) do
		local rect, edge = rect_of(claim), claim[side.corner][side.axis]
		rect[side.axis .. "0"], rect[side.axis .. "1"] = edge, edge
		edges[i] = { rect = rect, text = S("The claim's @1 edge, which never moves. @2.", side.name, depth) }
	end
	return edges
end

fortress.register_overlay("claim", function(fort, y, shown)
	local entries = {}
	for _, edge in ipairs(list_edges(fort.claim, y)) do
		if grid.rects_overlap(edge.rect, shown) then
			table.insert(entries, edge)
		end
	end
	return entries
end, function(edge)
	return { text = edge.text }
end, { title = S("Claim"), colour = "#e8a33d" })
