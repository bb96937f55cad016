officers = {}

local OFFICES = { manager = 1, captain = 2, miner = 3, doctor = 4 }

---Who holds an office. They go to the longest-serving workers.
---@param fort Fortress
---@param office "manager"|"captain"|"miner"|"doctor"
---@return string
function officers.holder(fort, office)
	local record = fort.workers[math.min(OFFICES[office], #fort.workers)]
	return record and ("%s, %s"):format(record.name, office) or "The " .. office
end

local path = core.get_modpath("officers")

dofile(path .. "/alarms.lua")
dofile(path .. "/remedies.lua")
dofile(path .. "/sites.lua")
dofile(path .. "/floods.lua")
dofile(path .. "/director.lua")
