---Opens and closes the view: the frozen body, and the private channel or the form.
local grant = {}
overseer.grant = grant

local S = fortress.S
local budget, body = fortress.budget, overseer.body

local HUD_NAME = "dorfcraft:overseer"
local CHANNEL_PREFIX = "dorfcraft:o:"

-- A player who is waiting for a layer gets most of each step.
local UNANSWERED_SHARE = 20

local FORM_NAME = "overseer:plan"
-- A client that has not answered on the channel after this many seconds gets the form.
local FORM_DELAY = 2
-- The server is not told if another mod closes the form, so the body is not held for ever.
local FORM_TIMEOUT = 300

local CLOSE_MESSAGES = {
	idle = S("The planning form closed because it was not used for five minutes."),
	silent = S("The planning view closed because your client stopped answering. Use /overseer to open it again."),
	removed = S("The planning view closed because you no longer belong to that fortress."),
	hurt = S("The planning view closed because you were hurt."),
	unprivileged = S("The planning view closed because you no longer have the interact privilege."),
}

---A grant's link to a client that speaks the channel.
---@class Connection
---@field channel_name string
---@field channel table
---@field hud integer This element tells the client the channel's name.
---@field sender Coroutine It sends the view and the lists.

---@class Grant
---@field session Session
---@field connection Connection? It is nil if only the form was asked for.
---@field form FormState? It is set while the form is shown.
---@field needs_redraw boolean? The form has to be shown again.

---@type table<string, Grant>
local grants = {}

---Closes a player's view, if it is open.
---@param player table
---@param why string?
function grant.close(player, why)
	local name = player:get_player_name()
	local open = grants[name]
	if not open then
		return
	end
	open.session.send(overseer.wire.encode("bye"))
	grants[name] = nil
	-- The speed is set in the view, and nothing outside it would show a pause.
	fortress.clock.reset()
	if open.connection then
		open.connection.channel:leave()
		player:hud_remove(open.connection.hud)
	end
	if open.form then
		core.close_formspec(name, FORM_NAME)
	end
	body.unfreeze(player)
	if CLOSE_MESSAGES[why] then
		core.chat_send_player(name, CLOSE_MESSAGES[why])
	end
end

---@param open Grant
---@return Coroutine
local function spawn_sender(open)
	local session = open.session
	local sender
	sender = budget.spawn(function()
		while grants[session.player_name] == open do
			local view = session.view
			-- A large rectangle's first answer may take many steps.
			sender.awaited = session.stream ~= nil and session:has_unanswered_view()
			session:send_view(budget.now(), not budget.is_busy())
			session:send_lists()
			if session.view == view then
				budget.sleep(0)
			end
		end
	end)
	sender.elastic = true
	sender.phase = "views"
	return sender
end

---@param player table
---@param open Grant
---@return Connection
local function connect(player, open)
	local channel_name, hud = overseer.offer_channel(player, HUD_NAME, CHANNEL_PREFIX)
	return {
		channel_name = channel_name,
		channel = core.mod_channel_join(channel_name),
		hud = hud,
		sender = spawn_sender(open),
	}
end

---Opens a player's view, on a new channel if it was open already.
---@param player table
---@param fort Fortress
---@param is_form boolean? The form is shown at once, and no channel is offered.
function grant.open(player, fort, is_form)
	grant.close(player)
	body.freeze(player)
	local name = player:get_player_name()
	local open = {}
	open.session = overseer.Session.new(name, fort, player:get_pos(), budget.now(), function(text)
		-- A reply that took some steps to work out may find the view closed.
		if grants[name] == open and open.connection then
			open.connection.channel:send_all(text)
		end
	end)
	grants[name] = open
	if not is_form then
		open.connection = connect(player, open)
	end
end

---@param channel_name string
---@param player_name string
---@param text string
local function on_channel_message(channel_name, player_name, text)
	local open = grants[player_name]
	-- Anyone who learns a channel's name can write to it, so a message counts only on its sender's own grant.
	if not open or not open.connection or open.connection.channel_name ~= channel_name then
		return
	end
	local view, dry_run = open.session.view, open.session.dry_run
	open.session:receive(text, budget.now())
	if open.session.view ~= view then
		budget.hurry(open.connection.sender)
	elseif open.session.dry_run and open.session.dry_run ~= dry_run then
		budget.hurry(open.session.dry_run)
	end
end
core.register_on_modchannel_message(budget.charged(on_channel_message, "views"))

---@param name string
---@param open Grant
local function open_form(name, open)
	open.form = overseer.FormState.new(name, open.session.fort, open.session.body, function(form)
		if grants[name] == open and open.form == form then
			core.show_formspec(name, FORM_NAME, overseer.formspec(form))
		end
	end)
	open.form:show()
end

---Shows the form to a client that has not answered, and takes it from one that was only slow.
---@param name string
---@param open Grant
local function update_form(name, open)
	local session = open.session
	local silent_seconds = budget.now() - session.last_heard
	if not open.form then
		if not session.ready and (not open.connection or silent_seconds > FORM_DELAY) then
			open_form(name, open)
		end
	elseif session.ready then
		open.form = nil
		core.close_formspec(name, FORM_NAME)
	elseif silent_seconds > FORM_TIMEOUT then
		session.ended = "idle"
	elseif open.needs_redraw and session.rate_limiter:allow("form", budget.now()) then
		open.needs_redraw = false
		open.form:show()
	end
end

---@param player table
---@param form_name string
---@param fields table<string, string>
---@return boolean is_handled
local function on_form_fields(player, form_name, fields)
	local open = grants[player:get_player_name()]
	if not open or not open.form then
		return form_name == FORM_NAME
	end
	if form_name ~= FORM_NAME then
		-- Another mod's form has taken the place of ours, which comes back when that one is closed.
		if fields.quit then
			open.needs_redraw = true
		end
		return false
	end
	if fields.quit then
		grant.close(player)
	elseif open.session.rate_limiter:allow("form", budget.now()) then
		open.session.last_heard = budget.now()
		open.form:handle(fields)
	end
	return true
end
core.register_on_player_receive_fields(budget.charged(on_form_fields, "views"))

---@param name string
---@param open Grant
local function step(name, open)
	local player = core.get_player_by_name(name)
	open.session:check_timeout(budget.now())
	if open.session.ended then
		grant.close(player, open.session.ended)
		return
	end
	body.hold(player)
	update_form(name, open)
	if open.connection then
		local sender = open.connection.sender
		sender.awaited = open.session:has_unanswered_view()
		sender.share = sender.awaited and UNANSWERED_SHARE or 1
	end
end

budget.every(0, function()
	for name, open in pairs(grants) do
		step(name, open)
	end
end)

budget.every(1, function()
	for name in pairs(grants) do
		if not core.check_player_privs(name, "interact") then
			grant.close(core.get_player_by_name(name), "unprivileged")
		end
	end
end)

fortress.members.register_on_change(function(_, name, role)
	local open = grants[name]
	if not open then
		return
	end
	if role then
		open.needs_redraw = true
	else
		grant.close(core.get_player_by_name(name), "removed")
	end
end)

core.register_on_player_hpchange(function(player, change)
	if change < 0 then
		grant.close(player, "hurt")
	end
end)

core.register_on_dieplayer(function(player)
	grant.close(player)
end)

core.register_on_leaveplayer(function(player)
	grant.close(player)
end)

core.register_on_shutdown(function()
	for _, player in ipairs(core.get_connected_players()) do
		grant.close(player)
	end
end)
