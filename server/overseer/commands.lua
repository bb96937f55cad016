---`/embark` and `/overseer`, and the notices that say why one of them cannot go ahead.

local NO_FORTRESS = "overseer:notice:no_fortress"
local NO_CHANNELS = "overseer:notice:no_channels"
local REFUSED = "overseer:notice:refused"

-- Each opening makes a channel, and each search for land generates map.
local OPEN_LIMIT, OPEN_SECONDS = 20, 10
local EMBARK_RETRY_SECONDS = 10

local CHANNELS_OFF = "The planning view needs mod channels, which this server has switched off. "
	.. "Its host must set enable_mod_channels = true in minetest.conf and restart it. "
	.. "Until then, /overseer form plans in a form instead."
---What a notice offers besides Close.
local OFFERS = { [NO_FORTRESS] = "embark;Embark", [NO_CHANNELS] = "form;Use the form" }

---@type table<string, integer> Openings in the current period.
local openings = {}
---@type table<string, boolean> Players whose view is to open once they have embarked: true for the form.
local open_after = {}
---@type table<string, number> When each player's last search for land failed.
local failed = {}

---@param name string
---@param form string
---@param text string
local function notice(name, form, text)
	local buttons = "button_exit[7.1,3.2;2.5,0.8;close;Close]"
	if OFFERS[form] then
		buttons = ("button_exit[4.4,3.2;2.5,0.8;%s]%s"):format(OFFERS[form], buttons)
	end
	core.chat_send_player(name, text)
	local layout = "formspec_version[4]size[10,4.4]textarea[0.4,0.4;9.2,2.6;;;%s]%s"
	core.show_formspec(name, form, layout:format(core.formspec_escape(text), buttons))
end

---What to tell a player who has no fortress.
---@param name string
---@return string
function overseer.homeless_text(name)
	local text = "You have no fortress yet. Use /embark to found one near here."
	local host = fortress.members.invitations(name)[1]
	return host and ("%s Or use /fortress join %s, who has invited you."):format(text, host.owner) or text
end

---The player, if they are here and allowed to plan. Otherwise they are told why not.
---@param name string
---@return table? player
local function able_player(name)
	local player = core.get_player_by_name(name)
	if not player then
		return nil
	elseif not core.check_player_privs(name, "interact") then
		notice(name, REFUSED, "You need the interact privilege. Ask the server's host to grant it.")
	elseif player:get_hp() <= 0 then
		notice(name, REFUSED, "You are dead. Respawn, then try again.")
	else
		return player
	end
end

---@return boolean
local function has_channels()
	return core.settings:get_bool("enable_mod_channels", false)
end

---@param name string
---@param is_form boolean
local function open(name, is_form)
	local player, fort = able_player(name), fortress.of(name)
	if not player then
		return
	elseif not is_form and not has_channels() then
		notice(name, NO_CHANNELS, CHANNELS_OFF)
	elseif fortress.is_embarking(name) then
		open_after[name] = is_form
		core.chat_send_player(name, "The planning view will open when you have embarked.")
	elseif not fort then
		notice(name, NO_FORTRESS, overseer.homeless_text(name))
	elseif (openings[name] or 0) >= OPEN_LIMIT then
		notice(name, REFUSED, "You are opening the view too often. Wait a few seconds and try again.")
	else
		openings[name] = (openings[name] or 0) + 1
		overseer.grant.open(player, fort, is_form)
	end
end

---@param name string
local function embark(name)
	local player = able_player(name)
	if not player then
		return
	elseif fortress.is_embarking(name) then
		return core.chat_send_player(name, "You are already embarking. Wait for it to finish.")
	elseif failed[name] and fortress.budget.now() - failed[name] < EMBARK_RETRY_SECONDS then
		return notice(name, REFUSED, "The last search for land has only just ended. Wait a few seconds and try again.")
	end
	fortress.embark(name, fortress.grid.feet(player:get_pos()), {
		wanted = function()
			return player:is_valid()
		end,
		progress = function(text)
			core.chat_send_player(name, text)
		end,
		founded = function(fort)
			player:set_detach()
			local soles = labour.footing.height(labour.footing.FELT, fort.home)
			player:set_pos(vector.new(fort.home.x, soles, fort.home.z))
		end,
		done = function(fort, problem)
			local is_form = open_after[name]
			open_after[name] = nil
			if not fort then
				failed[name] = player:is_valid() and not fortress.of(name) and fortress.budget.now() or nil
				return notice(name, REFUSED, problem --[[@as string]])
			end
			local text = "%s is founded at %s, with %d workers. Use /overseer to plan their work."
			core.chat_send_player(name, text:format(fort.name, core.pos_to_string(fort.home), #fort.workers))
			if is_form ~= nil then
				open(name, is_form)
			end
		end,
	})
end

-- Neither command lists `interact`, so that a player without it gets a notice rather than a bare refusal.
core.register_chatcommand("embark", {
	description = "Found a fortress on dry, level land near you (needs interact)",
	func = embark,
})

core.register_chatcommand("overseer", {
	params = "[form]",
	description = "Open the planning view of your fortress, or its plain form (needs interact)",
	func = function(name, text)
		open(name, text == "form")
	end,
})

core.register_on_player_receive_fields(function(player, form, fields)
	local name = player:get_player_name()
	if form == NO_CHANNELS and fields.form then
		open(name, true)
	elseif form == NO_FORTRESS and fields.embark then
		if not fortress.of(name) then
			embark(name)
		end
		if fortress.of(name) or fortress.is_embarking(name) then
			open(name, not has_channels())
		end
	end
	return OFFERS[form] ~= nil
end)

if not has_channels() then
	core.log("warning", "[overseer] " .. CHANNELS_OFF)
end

core.register_on_joinplayer(function(player)
	local name, kept = player:get_player_name(), #fortress.store.kept
	if not fortress.of(name) and fortress.members.invitations(name)[1] then
		core.chat_send_player(name, overseer.homeless_text(name))
	end
	if kept > 0 then
		local text = "%d saved fortress record(s) could not be read and are kept aside. "
			.. "The server's host can find them in the fortress mod's storage, under keys that start with kept:."
		core.chat_send_player(name, text:format(kept))
	end
end)

core.register_on_leaveplayer(function(player)
	open_after[player:get_player_name()] = nil
end)

fortress.budget.every(OPEN_SECONDS, function()
	openings = {}
end)
