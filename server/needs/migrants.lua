---Newcomers need a bed in a good room, and spare food. Migrants come for those, and Recruit asks for the same.

local S, P = fortress.S, fortress.P
local budget, roster = fortress.budget, fortress.roster

-- A bed counts in a bedroom of this tier or a better one.
local LEAST_TIER = 1
-- There must be food for this many days for everyone, the newcomers too.
local SPARE_DAYS = 3
-- Migrants come once there has been room for them for this many labour seconds.
local JOURNEY_SECONDS = needs.DAY / 2

---What a fortress has to offer.
---@class Prospects
---@field places integer How many migrants would come together now.
---@field lacks string[] What is missing for even one, such as "2 more beds in furnished bedrooms".

---@type boolean?
local game_has_beds

---@return boolean
local function has_beds()
	if game_has_beds == nil then
		local is_found = false
		for name in pairs(core.registered_nodes) do
			is_found = is_found or fortress.game.is_bed(name)
			budget.pause()
		end
		game_has_beds = is_found or false
	end
	return game_has_beds
end

---Counts the beds in good rooms that workers can get to. It may pause.
---@param fort Fortress
---@return integer count
---@return integer tier Their average, rounded down.
local function count_good_beds(fort)
	local count, tiers = 0, 0
	-- The list is copied, since a bed may go during a pause.
	for _, pos in ipairs({ unpack(rooms.beds(fort)) }) do
		local tier = rooms.tier_at(fort, pos) or 0
		if tier >= LEAST_TIER and labour.is_reachable(fort, pos) and not labour.is_barrier(fort, pos) then
			count, tiers = count + 1, tiers + tier
		end
		budget.pause()
	end
	return count, math.floor(tiers / math.max(1, count))
end

---It may pause.
---@param fort Fortress
---@return Prospects
function needs.prospects_of(fort)
	local places, lacks = roster.LIMIT - #fort.workers, {}
	if has_beds() then
		local beds, tier = count_good_beds(fort)
		local free = beds - #fort.workers
		places = math.min(places, free, tier)
		if free < 1 then
			table.insert(lacks, P("@1 more bed in a furnished bedroom", "@1 more beds in furnished bedrooms", 1 - free))
		end
	end
	if needs.has_hunger() then
		local larder = needs.count_larder(fort)
		local mouths = math.floor(needs.days_of_food(larder, 1) / SPARE_DAYS)
		places = math.min(places, mouths - #fort.workers)
		if mouths <= #fort.workers then
			local days = math.floor(10 * needs.days_of_food(larder, #fort.workers + 1)) / 10
			table.insert(
				lacks,
				P(
					"food for @1 day (there is enough for @2)",
					"food for @1 days (there is enough for @2)",
					SPARE_DAYS,
					days
				)
			)
		end
	end
	return { places = math.max(0, places), lacks = lacks }
end

labour.register_recruiting_check(function(fort)
	local is_free = core.settings:get_bool("needs_free_recruits", needs.is_creative())
	-- With nobody left, there would be nobody to build the room or to grow the food.
	if is_free or #fort.workers == 0 then
		return nil
	elseif not labour.is_awake(fort) then
		return S("Nobody can be recruited while the fortress is not at work")
	end
	local lacks = needs.prospects_of(fort).lacks
	if lacks[1] then
		local lack = lacks[2] and S("@1, and @2", lacks[1], lacks[2]) or lacks[1]
		return S("To take in a recruit, the fortress needs @1", lack)
	end
end)

---Whether migrants come in this world. Beds are what draws them, and a fortress that wants none builds no more.
---@return boolean
function needs.has_migrants()
	return core.settings:get_bool("needs_migrants", true) and has_beds()
end

---@param fort Fortress
---@return number seconds The labour seconds for which there must still be room before migrants come.
function needs.journey_left(fort)
	return math.max(0, JOURNEY_SECONDS - needs.state_of(fort).welcome)
end

---@param fort Fortress
---@param count integer
local function admit(fort, count)
	local names = {}
	for _ = 1, count do
		local record = labour.add_worker(fort)
		names[#names + 1] = record and record.name
	end
	needs.state_of(fort).welcome = 0
	needs.save(fort)
	if names[1] then
		local list = table.concat(names, ", ")
		local text = #names == 1 and S("A migrant has come to live here: @1.", list)
			or S("Migrants have come to live here: @1.", list)
		fortress.pages.raise(fort, {
			topic = "migrants",
			key = "arrival",
			level = "note",
			from = officers.holder(fort, "manager"),
			text = text,
			pos = fort.home,
		})
	end
end

---Brings migrants nearer while there is room for them. It may pause.
---@param fort Fortress
---@param seconds number
function needs.draw_migrants(fort, seconds)
	if #rooms.beds(fort) <= #fort.workers or not needs.has_migrants() then
		return
	end
	local places = needs.prospects_of(fort).places
	if places > 0 then
		local state = needs.state_of(fort)
		state.welcome = state.welcome + seconds
		if state.welcome >= JOURNEY_SECONDS then
			budget.call(admit, fort, places)
		end
	end
end
