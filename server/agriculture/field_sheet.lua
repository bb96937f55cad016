---What a field's sheet says of its crop, and the choice of another.

local S = fortress.S
local crops = agriculture.crops

-- No seed has this name, since theirs have a colon.
local ANY = "any"

---@param zone Zone
---@param player_name string
---@return SheetAction
local function choose_crop(zone, player_name)
	local choices = { { id = ANY, title = crops.choice_title(nil) } }
	for _, seed in ipairs(crops.seeds) do
		table.insert(choices, { id = seed, title = crops.title(seed) })
	end
	return {
		id = "crop",
		title = S("Set crop"),
		choices = choices,
		act = function(reply, id)
			reply(crops.choose(player_name, zone.id, id == ANY and "" or id))
		end,
	}
end

fortress.extend_sheet("zone", function(sheet, fort, id, player_name)
	for _, zone in ipairs(labour.zones.of(fort, "field")) do
		if tostring(zone.id) == id then
			table.insert(sheet.facts, { label = S("Sows next"), text = crops.choice_title(crops.chosen(fort, zone)) })
			table.insert(sheet.actions, 1, choose_crop(zone, player_name))
		end
	end
end)
