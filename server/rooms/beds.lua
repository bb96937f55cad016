---Which beds a fortress knows of, and whose they are. A bed that is nobody's is for anyone who has none.

local expect, roster = fortress.expect, fortress.roster

---Lists the foot of each bed that a fortress knows of.
rooms.beds = fortress.sightings("beds", rooms.is_bed, labour.reconsider)

---@alias OwnBed {worker: string, pos: Pos}

---@type (fun(fort: Fortress): OwnBed[]), fun(fort: Fortress)
local own_beds, save = fortress.store.ledger("own_beds", function(data)
	return { worker = expect.text(data.worker), pos = expect.position(data.pos) }
end)

---@param fort Fortress
---@param pos Pos
---@return boolean
local function has_bed(fort, pos)
	return rooms.is_bed(fort.knowledge:node(pos.x, pos.y, pos.z))
end

---@param fort Fortress
---@param foot Pos
---@return WorkerRecord?
function rooms.owner_of(fort, foot)
	for _, bed in ipairs(own_beds(fort)) do
		if bed.pos == foot then
			return roster.find(fort, bed.worker)
		end
	end
end

---@param fort Fortress
---@param record WorkerRecord
---@return Pos? foot
function rooms.bed_of(fort, record)
	local id = roster.id(record)
	for _, bed in ipairs(own_beds(fort)) do
		if bed.worker == id and has_bed(fort, bed.pos) then
			return bed.pos
		end
	end
end

---Gives a bed to a worker in place of any that it had, or to nobody. The dead and beds that are gone are forgotten.
---@param fort Fortress
---@param foot Pos
---@param record WorkerRecord?
function rooms.give_bed(fort, foot, record)
	local list = own_beds(fort)
	for i = #list, 1, -1 do
		local owner = roster.find(fort, list[i].worker)
		if not owner or owner == record or list[i].pos == foot or not has_bed(fort, list[i].pos) then
			table.remove(list, i)
		end
	end
	list[#list + 1] = record and { worker = roster.id(record), pos = vector.copy(foot) }
	save(fort)
	labour.reconsider(fort)
end

---Finds the foot of the bed of which a cell is either half.
---@param fort Fortress
---@param pos Pos
---@return Pos?
function rooms.bed_at(fort, pos)
	for _, foot in ipairs(rooms.beds(fort)) do
		if foot == pos then
			return foot
		elseif vector.distance(foot, pos) == 1 then
			if foot + core.fourdir_to_dir(fort.knowledge:node(foot.x, foot.y, foot.z).param2) == pos then
				return foot
			end
		end
	end
end
