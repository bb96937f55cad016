---The smell around each source that a fortress knows of. One that it does not know of slows nobody, or the pace
---of work would give it away.

local grid = fortress.grid

-- A worker loses this share of its pace right at a source.
local SLOWING = 0.6

---Lists the sources that a fortress knows of.
miasma.known = fortress.sightings("miasma", function(node)
	return miasma.SOURCES[node.name]
end, labour.reconsider)

---@param fort Fortress
---@param pos Pos One of `miasma.known`.
---@return {kind: string, scent: number}
local function source_at(fort, pos)
	return miasma.SOURCES[fort.knowledge:node(pos.x, pos.y, pos.z).name]
end

labour.register_on("live", function(worker)
	local fort = worker.fort
	local feet = worker.record.pos
	local strongest = 0
	for _, pos in ipairs(miasma.known(fort)) do
		local dx, dy, dz = pos.x - feet.x, pos.y - feet.y, pos.z - feet.z
		local distance = math.sqrt(dx * dx + dy * dy + dz * dz)
		if distance < miasma.LONGEST_SCENT then
			strongest = math.max(strongest, 1 - distance / source_at(fort, pos).scent)
		end
	end
	worker:set_drag("miasma", 1 - SLOWING * strongest)
end)

fortress.register_overlay("miasma", function(fort, y, rect)
	local entries = {}
	for _, pos in ipairs(miasma.known(fort)) do
		local source = source_at(fort, pos)
		if math.abs(pos.y - y) < source.scent and grid.in_rect(rect, pos.x, pos.z, source.scent) then
			table.insert(entries, {
				x = pos.x,
				y = pos.y,
				z = pos.z,
				scent = source.scent,
				kind = source.kind,
				day = fort.knowledge:day(pos.x, pos.y, pos.z),
			})
		end
	end
	return entries
end)
