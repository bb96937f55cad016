---`/overseer`: opens the view, once the player has a fortress and is not falling.

local S = fortress.S
local budget, notices = fortress.budget, overseer.notices

-- Each opening makes a channel, so a player gets only so many in each period.
local OPEN_LIMIT = 20
local OPEN_SECONDS = 10
-- A body that has not sunk for this long is flying, or stands on something that is not a node.
local HOVER_SECONDS = 1
local HOVER_SPEED = 0.1
local FALL_SECONDS = 6

local CHANNELS_OFF = S(
	"The planning view needs mod channels, which this server has switched off. Its host must set "
		.. "enable_mod_channels = true in minetest.conf and restart it. Until then, /overseer form plans in a form "
		.. "instead."
)

---@type table<string, integer> It counts each player's openings in the current period.
local openings = {}
---@type table<string, boolean> These views open once their players have embarked. True means the form.
local open_after_embarking = {}
---@type table<string, {is_form: boolean, since: number, height: number, last_fell: number}> These must land first.
local airborne = {}

---@return boolean
function overseer.has_channels()
	return core.settings:get_bool("enable_mod_channels", false)
end

---@param name string
---@param is_form boolean
---@param is_hovering boolean?
function overseer.open_view(name, is_form, is_hovering)
	local player = notices.check_player(name)
	local fort = fortress.of(name)
	airborne[name] = nil
	if not player then
		return
	elseif not is_form and not overseer.has_channels() then
		notices.show(name, notices.NO_CHANNELS, CHANNELS_OFF)
	elseif fortress.is_embarking(name) then
		open_after_embarking[name] = is_form
		core.chat_send_player(name, S("The planning view will open when you have embarked."))
	elseif not fort then
		local form = fortress.founders.problem(name) and notices.REFUSED or notices.NO_FORTRESS
		notices.show(name, form, overseer.no_fortress_text(name))
	elseif (openings[name] or 0) >= OPEN_LIMIT then
		notices.show(name, notices.REFUSED, S("You are opening the view too often. Wait a few seconds and try again."))
	elseif not is_hovering and not overseer.body.is_supported(player) then
		local now = budget.now()
		airborne[name] = { is_form = is_form, since = now, height = player:get_pos().y, last_fell = now }
	else
		openings[name] = (openings[name] or 0) + 1
		overseer.grant.open(player, fort, is_form)
	end
end

---Opens the view if that was asked for while the player was embarking.
---@param name string
---@param has_embarked boolean
function overseer.finish_embarking(name, has_embarked)
	local is_form = open_after_embarking[name]
	open_after_embarking[name] = nil
	if has_embarked and is_form ~= nil then
		overseer.open_view(name, is_form)
	end
end

-- It does not list `interact`, so that a player without it gets a notice rather than a bare refusal.
core.register_chatcommand("overseer", {
	params = "[form]",
	description = S("Open the planning view of your fortress, or its plain form (needs interact)"),
	func = function(name, text)
		overseer.open_view(name, text == "form")
	end,
})

core.register_on_player_receive_fields(function(player, form, fields)
	if form == notices.NO_CHANNELS and fields.form then
		overseer.open_view(player:get_player_name(), true)
	end
	return form == notices.NO_CHANNELS
end)

if not overseer.has_channels() then
	core.log("warning", "[overseer] " .. fortress.plain_text(CHANNELS_OFF))
end

core.register_on_leaveplayer(function(player)
	local name = player:get_player_name()
	open_after_embarking[name] = nil
	airborne[name] = nil
end)

budget.every(0, function()
	for name, wait in pairs(airborne) do
		local player = core.get_player_by_name(name)
		local height = player:get_pos().y
		-- A falling player whose packets are late stays at one height, but their last speed still tells.
		if height < wait.height or player:get_velocity().y < -HOVER_SPEED then
			wait.last_fell = budget.now()
		end
		wait.height = height
		if overseer.body.is_supported(player) or budget.now() - wait.last_fell >= HOVER_SECONDS then
			overseer.open_view(name, wait.is_form, true)
		elseif budget.now() - wait.since >= FALL_SECONDS then
			airborne[name] = nil
			notices.show(name, notices.REFUSED, S("You are falling. Try again once you have landed."))
		end
	end
end)

budget.every(OPEN_SECONDS, function()
	openings = {}
end)
