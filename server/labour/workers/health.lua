---Workers' injuries and deaths.
local health = {}
labour.health = health

local S = fortress.S
local roster = fortress.roster

local CAN_BE_HURT = core.settings:get_bool("enable_damage", true)
-- In hit points and labour seconds.
local HEALING, DROWNING, BREATH = 0.05, 1, 10
-- A longer fall than this many cells hurts, by one hit point for each cell more.
local SAFE_FALL = 4

---@param worker Worker
---@param damage number
---@param cause string Follows "has died" or "has been hurt", as in "in a fall".
function health.hurt(worker, damage, cause)
	local record, board = worker.record, worker.board
	-- An arrow, a blast or a bucket of lava does not say who is behind it, so nothing hurts an undefended worker.
	local is_spared = not fortress.members.any_online(board.fort) or fortress.clock.is_paused()
	if not CAN_BE_HURT or damage <= 0 or worker.gone or is_spared then
		return
	end
	record.health = record.health - damage
	if record.health > 0 then
		roster.save(board.fort, record)
		labour.emit("hurt", worker, cause)
		return
	end
	worker:dismiss()
	table.remove(board.workers, table.indexof(board.workers, worker))
	roster.remove(board.fort, record)
	if labour.belongings.drop(board.fort, record, record.pos) then
		fortress.stock.note_litter(board.fort, record.pos)
	end
	fortress.recovery.save_load(board.fort, record)
	board:changed()
	labour.emit("hurt", worker, cause)
	fortress.members.tell(board.fort, S("@1 has died @2 at @3.", record.name, cause, core.pos_to_string(record.pos)))
end

---@param worker Worker
---@param cells integer
function health.land(worker, cells)
	health.hurt(worker, cells - SAFE_FALL, S("in a fall"))
end

---Lets a worker heal, or be harmed by what it is in.
---@param worker Worker
---@param seconds number
function health.endure(worker, seconds)
	local record, pos = worker.record, worker.record.pos
	local knowledge = worker.fort.knowledge
	local feet, head = knowledge:node(pos.x, pos.y, pos.z), knowledge:node(pos.x, pos.y + 1, pos.z)
	local worst = (feet.damage or 0) > (head.damage or 0) and feet or head
	worker.submerged = head.drowns and worker.submerged + seconds or 0
	if not fortress.members.any_online(worker.fort) then
		worker.spared = true
	elseif not worst.damage and not head.drowns then
		worker.spared = false
	end
	if worker.gone or (worker.spared and (worst.damage or head.drowns)) then
		return
	elseif worst.damage then
		health.hurt(worker, worst.damage * seconds, S("in @1", worst.title))
	elseif worker.submerged > BREATH then
		health.hurt(worker, DROWNING * seconds, S("under water"))
	elseif record.health < roster.FULL_HEALTH then
		record.health = math.min(roster.FULL_HEALTH, record.health + HEALING * seconds)
		roster.save(worker.fort, record)
	end
end
