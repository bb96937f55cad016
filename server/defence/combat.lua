---Which hostile creatures a fortress can see, and workers' blows at them.

local clock, grid, terrain = fortress.clock, fortress.grid, fortress.terrain

---A blow reaches this far, measured between feet.
defence.REACH = 2.5
-- This is by the fortresses' clock, as creatures do not keep the labour clock.
local BLOW_INTERVAL = 1
local CIVILIAN_DAMAGE_FACTOR = 0.5
local THREAT_LIMIT = 32
local TITLE_LIMIT = 60

---@class Threat
---@field object table
---@field pos Pos The cell that holds its feet.
---@field title string

---@type table<Worker, number> Each worker may strike again at this time.
local next_blow_at = setmetatable({}, { __mode = "k" })

---Mobs Redo and the MineClone games agree on these fields.
---@param entity table?
---@return boolean?
local function is_hostile(entity)
	return entity and entity.type == "monster" and not entity.tamed and (entity.health or 1) > 0
end

---@param entity table
---@return string
local function title_of(entity)
	if type(entity.description) == "string" then
		local title = fortress.typed_name(fortress.plain_text(entity.description, "en"))
		if title and #title <= TITLE_LIMIT then
			return fortress.marked_line(entity.description, title)
		end
	end
	return entity.name:match("[^:]*$"):gsub("_", " "):sub(1, TITLE_LIMIT)
end

---Finds the cell that a creature stands in. On a slab or a bed, that is the one above.
---@param object table
---@return Pos
function defence.cell_of(object)
	local feet = grid.feet(object:get_pos())
	if terrain.exact(feet.x, feet.y, feet.z).solid then
		return vector.offset(feet, 0, 1, 0)
	end
	return feet
end

---Lists the hostile creatures that someone of a fortress sees now.
---@param fort Fortress
---@return Threat[]
function defence.find_threats(fort)
	local knowledge = fort.knowledge
	local threats = {}
	for _, object in ipairs(core.get_objects_in_area(fort.claim.min, fort.claim.max)) do
		local entity = object:get_luaentity()
		if is_hostile(entity) and #threats < THREAT_LIMIT then
			local pos = defence.cell_of(object)
			if knowledge:visible(pos.x, pos.y, pos.z) and knowledge:node(pos.x, pos.y, pos.z).clear then
				table.insert(threats, { object = object, pos = pos, title = title_of(entity) })
			end
		end
	end
	return threats
end

---Whether a blow can pass between two who stand in these cells.
---@param a Pos
---@param b Pos
---@return boolean
function defence.is_in_reach(a, b)
	if vector.distance(a, b) > defence.REACH then
		return false
	end
	-- It passes at the height of the upper one's feet, which the lower one's head is at.
	local y = math.max(a.y, b.y)
	local is_diagonal = math.abs(a.x - b.x) == 1 and math.abs(a.z - b.z) == 1
	if is_diagonal and not (terrain.exact(a.x, y, b.z).clear or terrain.exact(b.x, y, a.z).clear) then
		return false
	end
	for _, part in ipairs({ 1 / 3, 2 / 3 }) do
		local x, z = math.floor(a.x + (b.x - a.x) * part + 0.5), math.floor(a.z + (b.z - a.z) * part + 0.5)
		local is_end = (x == a.x and z == a.z) or (x == b.x and z == b.z)
		if not is_end and not terrain.exact(x, y, z).clear then
			return false
		end
	end
	return math.abs(a.y - b.y) <= 1
end

---Finds the damage of the best weapon among a worker's tools and hands.
---@param record WorkerRecord
---@return number
local function damage_of(record)
	local most = 1
	for _, tool in ipairs(record.tools) do
		most = math.max(most, ItemStack(tool):get_tool_capabilities().damage_groups.fleshy or 0)
	end
	return math.ceil(most * (record.enlisted and 1 or CIVILIAN_DAMAGE_FACTOR))
end

---Strikes a creature, if it is within reach and the worker is ready.
---@param worker Worker
---@param threat Threat
function defence.strike(worker, threat)
	if worker.gone or clock.now() < (next_blow_at[worker] or 0) then
		return
	end
	local object = threat.object
	if not is_hostile(object:get_luaentity()) or not defence.is_in_reach(worker.record.pos, threat.pos) then
		return
	end
	local weapon = { full_punch_interval = BLOW_INTERVAL, damage_groups = { fleshy = damage_of(worker.record) } }
	if not worker:punch(object, weapon) then
		return
	end
	next_blow_at[worker] = clock.now() + BLOW_INTERVAL
	if not is_hostile(object:get_luaentity()) then
		miasma.leave(worker.fort, threat.pos, "miasma:carcass")
	end
end
