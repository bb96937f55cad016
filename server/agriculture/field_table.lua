---The table of fields, in which each one's crop is chosen.

local S = fortress.S
local crops = agriculture.crops

---@param holding Holding
---@param number integer
---@return table row
local function describe(holding, number)
	local zone = holding.zone
	local seed = crops.chosen(holding.fort, zone)
	return {
		zone.name ~= "" and zone.name or S("Field @1", number),
		crops.choice_title(seed),
		holding.is_reviewed and agriculture.reports.describe(holding).state or "",
		key = tostring(zone.id),
		item = seed,
		pos = vector.new(zone.rect.x0, zone.y, zone.rect.z0),
	}
end

fortress.register_table("fields", {
	title = S("Fields"),
	rank = 5,
	columns = { S("Field"), S("Sows next"), S("State") },
	rows = function(fort)
		local rows = {}
		for _, holding in ipairs(agriculture.list_holdings(fort)) do
			if holding.kind.id == "field" then
				table.insert(rows, describe(holding, #rows + 1))
			end
		end
		return rows
	end,
	prompt = S("Such as: wheat"),
	actions = {
		{
			id = "crop",
			title = S("Set crop"),
			act = function(player_name, key, text)
				return crops.choose(player_name, tonumber(key), text)
			end,
		},
	},
})
