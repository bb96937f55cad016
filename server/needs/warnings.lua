---The pages about food, and about what is new to an older fortress.

local S, P = fortress.S, fortress.P

-- The manager speaks up when there is food for fewer days than this.
local LOW_DAYS = 2
local ADVICE = S("Grow a crop with Field, and use Stocks to keep a food such as bread in stock.")

---Tells a fortress that is older than its needs what has changed.
---@param grace number
---@param has_hunger boolean
---@return string
local function describe_news(grace, has_hunger)
	if not has_hunger then
		return S(
			"This is new: tools wear out, and migrants come for free beds in furnished bedrooms. Recruit needs "
				.. "the same."
		)
	end
	return S(
		"This is new: tools wear out, and migrants come for free beds in furnished bedrooms and spare food. "
			.. "Recruit needs the same. Workers eat from the stock, and hunger slows them. @1",
		P(
			"Nobody gets hungry for @1 more day of play, so lay in food now.",
			"Nobody gets hungry for @1 more days of play, so lay in food now.",
			math.ceil(grace / needs.DAY)
		)
	)
end

---@param fort Fortress
---@return integer
local function count_slowed(fort)
	local count = 0
	for _, record in ipairs(fort.workers) do
		if needs.stage_of(fort, record).pace < 1 then
			count = count + 1
		end
	end
	return count
end

---Chooses the one thing to say. Each has a key of its own, so that dropping one does not hide a worse one.
---@param fort Fortress
---@param larder Larder?
---@return string? key
---@return "note"|"urgent"? level
---@return string? text
local function choose_warning(fort, larder)
	local grace = needs.state_of(fort).grace
	local slowed = count_slowed(fort)
	if grace > 0 and not needs.is_creative() then
		return "news", "note", describe_news(grace, larder ~= nil)
	elseif not larder or #fort.workers == 0 then
		return nil
	elseif slowed > 0 then
		local who = slowed == 1 and S("One worker is hungry, and works slowly.")
			or P("@1 worker is hungry, and works slowly.", "@1 workers are hungry, and work slowly.", slowed)
		local why = larder.points > 0 and S("There is food, but they have not got to it.")
			or S("The stock has no food.")
		return "hungry", "urgent", who .. " " .. why
	elseif larder.points == 0 then
		return "none", "urgent", S("The stock has no food. @1", ADVICE)
	elseif needs.days_of_food(larder, #fort.workers) < LOW_DAYS then
		return "low",
			"note",
			P("There is food for less than @1 day. @2", "There is food for less than @1 days. @2", LOW_DAYS, ADVICE)
	end
end

---@param fort Fortress
---@param larder Larder? It is nil where nobody gets hungry.
function needs.keep_warnings(fort, larder)
	local notices = {}
	local key, level, text = choose_warning(fort, larder)
	if key then
		notices[key] =
			{ topic = "needs", key = key, level = level, from = officers.holder(fort, "manager"), text = text }
	end
	fortress.pages.keep(fort, "needs", notices)
end
