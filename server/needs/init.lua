needs = {}

---A day of hunger, in labour seconds. At the normal speeds it is as long as the game's day.
needs.DAY = 1200

---@return boolean
function needs.is_creative()
	return core.settings:get_bool("creative_mode", false)
end

local path = core.get_modpath("needs")

for _, file in ipairs({ "foods", "state", "larder", "hunger", "migrants", "warnings", "report", "rounds" }) do
	dofile(("%s/%s.lua"):format(path, file))
end
