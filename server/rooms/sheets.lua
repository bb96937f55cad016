---A bed's sheet, and what a worker's sheet says of its bed.

local S = fortress.S
local roster = fortress.roster

local NOBODY = "nobody"

---@param fort Fortress
---@param foot Pos
---@return string
local function describe_place(fort, foot)
	local zone =
		labour.zones.within(fort, rooms.BEDROOM, foot.y, { x0 = foot.x, x1 = foot.x, z0 = foot.z, z1 = foot.z })[1]
	local tier = rooms.tier_at(fort, foot)
	local place = zone and zone.name ~= "" and zone.name or S("On level @1", foot.y)
	return ("%s (%s)"):format(place, tier and rooms.TIERS[tier].name or S("no bedroom"))
end

---@param fort Fortress
---@param foot Pos
---@return SheetAction
local function choose_owner(fort, foot)
	local choices = { { id = NOBODY, title = S("Nobody") } }
	for _, record in ipairs(fort.workers) do
		table.insert(choices, { id = roster.id(record), title = record.name })
	end
	return {
		id = "give",
		title = S("Give to"),
		choices = choices,
		act = function(reply, id)
			local record = roster.find(fort, id)
			rooms.give_bed(fort, foot, record)
			reply(true, record and S("The bed is now @1's", record.name) or S("The bed is now for anyone"))
		end,
	}
end

fortress.register_sheet("bed", {
	rank = 10,
	describe = function(fort, pos)
		local foot = rooms.bed_at(fort, pos)
		if not foot then
			return nil
		end
		local node, owner = fort.knowledge:node(foot.x, foot.y, foot.z), rooms.owner_of(fort, foot)
		return {
			title = node.title,
			subtitle = owner and S("@1's bed", owner.name) or S("For anyone"),
			item = node.name,
			actions = { choose_owner(fort, foot) },
		}
	end,
})

---Gives a worker the best bed that is nobody's and can be reached.
---@param fort Fortress
---@param record WorkerRecord
---@return boolean ok
---@return string reason
local function give_best_bed(fort, record)
	local best, best_tier = nil, -math.huge
	for _, foot in ipairs(rooms.beds(fort)) do
		local tier = rooms.tier_at(fort, foot) or -1
		if tier > best_tier and not rooms.owner_of(fort, foot) and labour.is_reachable(fort, foot) then
			best, best_tier = foot, tier
		end
	end
	if not best then
		return false, S("No bed is free. Build one first")
	end
	rooms.give_bed(fort, best, record)
	return true, S("@1's bed: @2", record.name, describe_place(fort, best))
end

fortress.extend_sheet("worker", function(sheet, fort, id)
	local record = assert(roster.find(fort, id))
	local foot = rooms.bed_of(fort, record)
	table.insert(sheet.facts, { label = S("Bed"), text = foot and describe_place(fort, foot) or S("Any that is free") })
	table.insert(sheet.actions, {
		id = "own_bed",
		title = S("Own bed"),
		on = foot ~= nil,
		act = function(reply, is_wanted)
			if is_wanted and not foot then
				reply(give_best_bed(fort, record))
				return
			elseif foot and not is_wanted then
				rooms.give_bed(fort, foot, nil)
			end
			reply(true, "")
		end,
	})
end)
