---Opens and closes the view: the frozen body, and the private channel or the form.
local grant = {}
overseer.grant = grant

local budget, body = fortress.budget, overseer.body

local HUD_NAME, CHANNEL_PREFIX = "dorfcraft:overseer", "dorfcraft:o:"

-- A player who is waiting for a layer gets most of each step.
local OWED_SHARE = 20

local FORM_NAME = "overseer:plan"
-- A client that has not answered on the channel after this many seconds gets the form.
local FORM_DELAY = 2
-- The server is not told if another mod closes the form, so the body is not held for ever.
local FORM_TIMEOUT = 300

local FAREWELLS = {
	idle = "The planning form closed because it was not used for five minutes.",
	silent = "The planning view closed because your client stopped answering. Use /overseer to open it again.",
	removed = "The planning view closed because you no longer belong to that fortress.",
	hurt = "The planning view closed because you were hurt.",
	unprivileged = "The planning view closed because you no longer have the interact privilege.",
}

---A grant's way to a client that speaks the channel.
---@class Line
---@field name string
---@field channel table
---@field hud integer The element that names it.
---@field task Task Sends its layers.

---@class Grant
---@field line Line? Nil if only the form was asked for.
---@field conversation Conversation
---@field desk Desk? While the form is shown instead.
---@field covered boolean? The form has to be shown again.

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
	open.conversation.send(overseer.wire.encode("bye"))
	grants[name] = nil
	if open.line then
		open.line.channel:leave()
		player:hud_remove(open.line.hud)
	end
	if open.desk then
		core.close_formspec(name, FORM_NAME)
	end
	body.thaw(player)
	if FAREWELLS[why] then
		core.chat_send_player(name, FAREWELLS[why])
	end
end

---@param player table
---@param open Grant
---@return Line
local function new_line(player, open)
	local name, conversation = player:get_player_name(), open.conversation
	local token = SecureRandom():next_bytes(16):gsub(".", function(byte)
		return ("%02x"):format(byte:byte())
	end)
	local line = { name = CHANNEL_PREFIX .. token }
	line.channel = core.mod_channel_join(line.name)
	-- Far off the screen, so that the stock client shows nothing.
	line.hud = player:hud_add({ type = "text", name = HUD_NAME, text = line.name, position = { x = -10, y = -10 } })
	line.task = budget.spawn(function()
		while grants[name] == open do
			local wanted = conversation.wanted
			-- A large rectangle's first answer may take many steps.
			line.task.awaited = conversation.stream ~= nil and conversation:is_owed()
			conversation:send_due(budget.now(), not budget.is_busy())
			conversation:send_news()
			if conversation.wanted == wanted then
				budget.sleep(0)
			end
		end
	end)
	line.task.elastic, line.task.phase = true, "views"
	return line
end

---Opens a player's view, on a new channel if it was open already.
---@param player table
---@param fort Fortress
---@param is_form boolean? The form is shown at once, and no channel is offered.
function grant.open(player, fort, is_form)
	grant.close(player)
	local name, open = player:get_player_name(), {}
	body.freeze(player)
	open.conversation = overseer.Conversation.new(name, fort, player:get_pos(), budget.now(), function(text)
		-- A reply that took some steps to work out may find the view closed.
		if grants[name] == open and open.line then
			open.line.channel:send_all(text)
		end
	end)
	grants[name] = open
	open.line = not is_form and new_line(player, open) or nil
end

-- Anyone who learns a channel's name can write to it, so a message counts only on its sender's own grant.
core.register_on_modchannel_message(budget.charged(function(channel_name, sender, text)
	local open = grants[sender]
	if open and open.line and open.line.name == channel_name then
		local wanted = open.conversation.wanted
		open.conversation:receive(text, budget.now())
		if open.conversation.wanted ~= wanted then
			budget.hurry(open.line.task)
		end
	end
end, "views"))

---Shows the form to a client that has not answered, and takes it from one that was only slow.
---@param name string
---@param open Grant
local function choose_form(name, open)
	local conversation = open.conversation
	local is_unanswered = not open.line or budget.now() - conversation.heard > FORM_DELAY
	if open.desk and conversation.ready then
		open.desk = nil
		core.close_formspec(name, FORM_NAME)
	elseif not open.desk and not conversation.ready and is_unanswered then
		open.desk = overseer.Desk.new(name, conversation.fort, conversation.body, function(desk)
			if grants[name] == open and open.desk == desk then
				core.show_formspec(name, FORM_NAME, overseer.form_text(desk))
			end
		end)
		open.desk:show()
	elseif open.desk and budget.now() - conversation.heard > FORM_TIMEOUT then
		conversation.ended = "idle"
	elseif open.desk and open.covered and conversation.allowance:spend("form", budget.now()) then
		open.covered = false
		open.desk:show()
	end
end

core.register_on_player_receive_fields(budget.charged(function(player, form, fields)
	local open = grants[player:get_player_name()]
	if not open or not open.desk then
		return form == FORM_NAME
	elseif form ~= FORM_NAME then
		-- Another mod's form has taken the place of ours, which comes back when that one is closed.
		open.covered = open.covered or fields.quit ~= nil
		return false
	elseif fields.quit then
		grant.close(player)
	elseif open.conversation.allowance:spend("form", budget.now()) then
		open.conversation.heard = budget.now()
		open.desk:handle(fields)
	end
	return true
end, "views"))

budget.every(0, function()
	for name, open in pairs(grants) do
		local player = core.get_player_by_name(name)
		open.conversation:check_timeout(budget.now())
		if open.conversation.ended then
			grant.close(player, open.conversation.ended)
		else
			body.hold(player)
			choose_form(name, open)
			if open.line then
				local is_owed = open.conversation:is_owed()
				open.line.task.awaited, open.line.task.share = is_owed, is_owed and OWED_SHARE or 1
			end
		end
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
	if open and not role then
		grant.close(core.get_player_by_name(name), "removed")
	elseif open then
		open.covered = true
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
