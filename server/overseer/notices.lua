---The notices that say why `/overseer` or `/embark` cannot go ahead, and what the player can do about it.
local notices = {}
overseer.notices = notices

local S, P = fortress.S, fortress.P

notices.NO_FORTRESS = "overseer:notice:no_fortress"
notices.NO_CHANNELS = "overseer:notice:no_channels"
notices.FAR_SITE = "overseer:notice:far_site"
notices.REFUSED = "overseer:notice:refused"

---A notice may have one button besides Close.
local EXTRA_BUTTONS = {
	[notices.NO_FORTRESS] = { name = "embark", label = S("Embark") },
	[notices.NO_CHANNELS] = { name = "form", label = S("Use the form") },
	[notices.FAR_SITE] = { name = "embark", label = S("Move there") },
}

---Says something in chat, and then in a form.
---@param name string
---@param form string
---@param text string
function notices.show(name, form, text)
	local buttons = ("button_exit[7.1,3.2;2.5,0.8;close;%s]"):format(S("Close"))
	local extra = EXTRA_BUTTONS[form]
	if extra then
		buttons = ("button_exit[4.4,3.2;2.5,0.8;%s;%s]%s"):format(extra.name, extra.label, buttons)
	end
	core.chat_send_player(name, text)
	local layout = "formspec_version[4]size[10,4.4]textarea[0.4,0.4;9.2,2.6;;;%s]%s"
	core.show_formspec(name, form, layout:format(core.formspec_escape(text), buttons))
end

---Returns what to tell a player who has no fortress.
---@param name string
---@return string
function overseer.no_fortress_text(name)
	local advice = fortress.founders.problem(name) or S("Use /embark to found one near here.")
	local text = S("You have no fortress yet. @1", advice)
	local inviting_fort = fortress.members.invitations(name)[1]
	if inviting_fort then
		return S("@1 Or use /fortress join @2, who has invited you.", text, inviting_fort.owner)
	end
	return text
end

---Returns the player, if they are here and allowed to plan. Otherwise they are told why not.
---@param name string
---@return table? player
function notices.check_player(name)
	local player = core.get_player_by_name(name)
	if not player then
		return nil
	elseif not core.check_player_privs(name, "interact") then
		notices.show(name, notices.REFUSED, S("You need the interact privilege. Ask the server's host to grant it."))
	elseif player:get_hp() <= 0 then
		notices.show(name, notices.REFUSED, S("You are dead. Respawn, then try again."))
	else
		return player
	end
end

core.register_on_joinplayer(function(player)
	local name = player:get_player_name()
	local fort = fortress.of(name)
	if not fort and fortress.members.invitations(name)[1] then
		core.chat_send_player(name, overseer.no_fortress_text(name))
	elseif fort and fort.heir == name then
		core.chat_send_player(name, fortress.members.offer_text(fort))
	end
	local kept = #fortress.store.kept
	if kept > 0 then
		core.chat_send_player(
			name,
			P(
				"@1 saved fortress record is kept aside, unused. An admin can list it with /fortresses kept.",
				"@1 saved fortress records are kept aside, unused. An admin can list them with /fortresses kept.",
				kept
			)
		)
	end
end)
