---The bodies of the records that tell a view of a fortress's workers. Each lists them in the same order.
local crew = {}
overseer.crew_records = crew

local band, floor, records = bit.band, math.floor, overseer.records

-- A figure's offset from its cell is in these parts of a node.
local PARTS = 16
local POSES = { mine = 1, lay = 2 }

local cells, actions, names = {}, {}, {}

---@param nodes number
---@return integer byte It is signed.
local function offset_byte(nodes)
	return band(math.max(-128, math.min(127, floor(nodes * PARTS + 0.5))), 255)
end

---@param worker Worker? It is nil while the fortress is dormant.
---@return integer, integer, integer, integer
local function pack_action(worker)
	local body = worker and worker.body
	if not worker or not body or not body.is_placed then
		return 256 * offset_byte(-0.5), 0, labour.SIGNS.idle, 0
	end
	local cell, soles = worker.record.pos, body.pos.y - fortress.game.lift
	local heading = band(floor(body.yaw / (2 * math.pi) * 256 + 0.5), 255)
	return offset_byte(body.pos.x - cell.x) + 256 * offset_byte(soles - cell.y),
		offset_byte(body.pos.z - cell.z) + 256 * heading,
		(labour.SIGNS[worker:sign()] or labour.SIGNS.work) + 256 * (POSES[body.animation] or 0),
		body:object_id()
end

---It does not pause, so all three tell of one moment.
---@param fort Fortress
---@return string cells The body of `W`.
---@return string actions That of `A`.
---@return string names That of `N`.
function crew.encode(fort)
	local workers, count = labour.live_workers(fort), #fort.workers
	for i, record in ipairs(fort.workers) do
		cells[3 * i - 2], cells[3 * i - 1], cells[3 * i] = record.pos.x, record.pos.y, record.pos.z
		actions[4 * i - 3], actions[4 * i - 2], actions[4 * i - 1], actions[4 * i] = pack_action(workers[i])
		names[i] = fortress.roster.id(record) .. " " .. record.colour .. " " .. record.name
	end
	return records.pack_u16(cells, 3 * count), records.pack_u16(actions, 4 * count), table.concat(names, "\n", 1, count)
end
