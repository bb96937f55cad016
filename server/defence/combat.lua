---Which hostile creatures a fortress can see, and workers' blows at them.

local budget, grid, terrain = fortress.budget, fortress.grid, fortress.terrain

---How far a blow reaches, between feet.
defence.REACH = 2.5
-- In server seconds, as creatures do not keep the labour clock.
local BLOW_INTERVAL, SWING_SECONDS = 1, 0.4
local CIVILIAN_SHARE, THREAT_LIMIT, TITLE_LIMIT = 0.5, 32, 60

---@class Threat
---@field object table
---@field pos Pos The cell that holds its feet.
---@field title string

---@type table<Worker, number>
local next_blows = setmetatable({}, { __mode = "k" })

---Mobs Redo and the MineClone games agree on these fields.
---@param entity table?
---@return boolean?
local function is_hostile(entity)
	return entity and entity.type == "monster" and not entity.tamed and (entity.health or 1) > 0
end

---@param entity table
---@return string
local function title_of(entity)
	local text = type(entity.description) == "string" and core.get_translated_string("en", entity.description)
	local title = text and fortress.typed_name(core.strip_colors(text))
	return title and #title <= TITLE_LIMIT and title or entity.name:match("[^:]*$"):gsub("_", " "):sub(1, TITLE_LIMIT)
end

---The cell that a creature stands in. On a slab or a bed, that is the one above.
---@param object table
---@return Pos
function defence.cell_of(object)
	local feet = grid.feet(object:get_pos())
	return terrain.exact(feet.x, feet.y, feet.z).solid and vector.offset(feet, 0, 1, 0) or feet
end

---The hostile creatures that someone of a fortress sees now.
---@param fort Fortress
---@return Threat[]
function defence.find_threats(fort)
	local threats, knowledge = {}, fort.knowledge
	for _, object in ipairs(core.get_objects_in_area(fort.claim.min, fort.claim.max)) do
		local entity = object:get_luaentity()
		local pos = is_hostile(entity) and #threats < THREAT_LIMIT and defence.cell_of(object)
		if pos and knowledge:visible(pos.x, pos.y, pos.z) and knowledge:node(pos.x, pos.y, pos.z).clear then
			threats[#threats + 1] = { object = object, pos = pos, title = title_of(entity) }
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

---The damage of the best weapon among a worker's tools and hands.
---@param record WorkerRecord
---@return number
local function damage_of(record)
	local most = 1
	for _, tool in ipairs(record.tools) do
		most = math.max(most, ItemStack(tool):get_tool_capabilities().damage_groups.fleshy or 0)
	end
	return math.ceil(most * (record.enlisted and 1 or CIVILIAN_SHARE))
end

---Strikes a creature, if it is within reach and the worker is ready.
---@param worker Worker
---@param threat Threat
function defence.strike(worker, threat)
	local object, puppet, now = threat.object, worker.puppet.object, budget.now()
	local is_ready = now >= (next_blows[worker] or 0) and puppet and puppet:is_valid()
	if not (is_ready and is_hostile(object:get_luaentity()) and defence.is_in_reach(worker.record.pos, threat.pos)) then
		return
	end
	next_blows[worker], worker.swing_until = now + BLOW_INTERVAL, now + SWING_SECONDS
	worker:face(threat.pos)
	local weapon = { full_punch_interval = BLOW_INTERVAL, damage_groups = { fleshy = damage_of(worker.record) } }
	fortress.try(object.punch, object, puppet, BLOW_INTERVAL, weapon, core.yaw_to_dir(worker.yaw))
	if not is_hostile(object:get_luaentity()) then
		miasma.leave(worker.fort, threat.pos, "miasma:carcass")
	end
end
