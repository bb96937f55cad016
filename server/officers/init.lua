officers = {}

local S = fortress.S

-- Offices go to the longest-serving workers, in this order.
local SENIORITY = { manager = 1, captain = 2, miner = 3, doctor = 4 }
local OFFICES = { manager = S("manager"), miner = S("miner"), doctor = S("doctor"), captain = S("captain") }

---Names the holder of an office, as the sender of a page.
---@param fort Fortress
---@param office "manager"|"captain"|"miner"|"doctor"
---@return string
function officers.holder(fort, office)
	local record = fort.workers[math.min(SENIORITY[office], #fort.workers)]
	if not record then
		return S("The @1", OFFICES[office])
	end
	return S("@1, @2", record.name, OFFICES[office])
end

local path = core.get_modpath("officers")

dofile(path .. "/lava.lua")
dofile(path .. "/alarms.lua")
dofile(path .. "/page_actions.lua")
dofile(path .. "/sites.lua")
dofile(path .. "/floods.lua")
dofile(path .. "/director.lua")
