---A fortress's menace is how many more crawlers its wealth draws. It rises by one at a time, each after a warning.

local S = fortress.S
local expect, store = fortress.expect, fortress.store

-- Each of these is the wealth that draws one more crawler.
local THRESHOLDS = { 500, 1500, 4000 }
-- A menace or a warning ends only when wealth is under this part of its threshold, so that it does not come and go.
local RELIEF = 0.8
-- A warning lasts for this many labour seconds with a member online, which is a day.
local WARNING_SECONDS = 1200
-- These are in server seconds. A fortress that has just woken has not counted its chests yet.
local INTERVAL, WARM_UP_SECONDS = 1, 2
local SHARE = 0.25

---@class Menace
---@field level integer
---@field warning integer? The labour seconds that are left until the level rises.

---@type table<Fortress, Menace>
local menaces = {}
---@type table<Fortress, number?> The labour time that each has been counted up to, while a member is online.
local counted_to = {}

---@param data table
---@return Menace
local function decode(data)
	return {
		level = math.min(expect.count(data.level), #THRESHOLDS),
		warning = data.warning and expect.count(data.warning),
	}
end

store.define("menace", decode)

---@param fort Fortress
---@return Menace
local function state_of(fort)
	menaces[fort] = menaces[fort] or store.read("menace:" .. fort.id, decode) or { level = 0 }
	return menaces[fort]
end

---@param fort Fortress
---@return integer
function defence.menace_of(fort)
	return state_of(fort).level
end

---@param level integer
---@return string
local function describe_pack(level)
	local size = defence.pack_size(level)
	return size == 0 and S("none") or size == 1 and S("one at a time") or S("@1 at a time", size)
end

---@param fort Fortress
---@param menace Menace
local function keep_warning(fort, menace)
	local notices = {}
	if menace.warning then
		local key = tostring(menace.level + 1)
		local text = S(
			"Word of our wealth has spread. Within a day, crawlers will come @1. Light the ground, hang doors "
				.. "and enlist a militia.",
			describe_pack(menace.level + 1)
		)
		notices[key] = { topic = "wealth", key = key, level = "urgent", from = S("The watch"), text = text }
	end
	fortress.pages.keep(fort, "wealth", notices)
end

---@param menace Menace
---@param wealth number
---@param seconds integer
local function advance(menace, wealth, seconds)
	local threshold = THRESHOLDS[menace.level + 1] or math.huge
	if menace.level > 0 and wealth < RELIEF * THRESHOLDS[menace.level] then
		menace.level, menace.warning = menace.level - 1, nil
	elseif wealth < RELIEF * threshold then
		menace.warning = nil
	elseif not menace.warning then
		menace.warning = wealth >= threshold and WARNING_SECONDS or nil
	elseif menace.warning > seconds then
		menace.warning = menace.warning - seconds
	else
		menace.level, menace.warning = menace.level + 1, nil
	end
end

labour.register_periodic(INTERVAL, function(fort, seconds_awake)
	if seconds_awake < WARM_UP_SECONDS or not fortress.members.any_online(fort) then
		counted_to[fort] = nil
		return
	end
	local menace, now = state_of(fort), math.floor(labour.time())
	local level, warning = menace.level, menace.warning
	advance(menace, defence.wealth_of(fort), now - (counted_to[fort] or now))
	counted_to[fort] = now
	if menace.level ~= level or menace.warning ~= warning then
		store.save_lazily("menace:" .. fort.id, function()
			return menace
		end)
	end
	keep_warning(fort, menace)
end, SHARE)

fortress.register_table("wealth", {
	title = S("Wealth"),
	columns = { S("When"), S("Wealth"), S("Crawlers") },
	rows = function(fort)
		local menace = state_of(fort)
		local rows = { { S("Now"), defence.wealth_of(fort), describe_pack(menace.level) } }
		for level = menace.level + 1, #THRESHOLDS do
			local when = S("Once it is")
			if menace.warning and level == menace.level + 1 then
				when = S("In @1 days", ("%.1f"):format(math.ceil(10 * menace.warning / WARNING_SECONDS) / 10))
			end
			table.insert(rows, { when, THRESHOLDS[level], describe_pack(level) })
		end
		return rows
	end,
})
