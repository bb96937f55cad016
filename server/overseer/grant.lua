---Opens and closes the view: the private channel, the HUD element that names it, and the frozen body.
local grant = {}
overseer.grant = grant

local budget, body = fortress.budget, overseer.body

local HUD_NAME, CHANNEL_PREFIX = "dorfcraft:overseer", "dorfcraft:o:"

-- A player who is waiting for a layer gets most of each step.
local OWED_SHARE = 20

local FAREWELLS = {
	["never ready"] = "Your client did not open the planning view, so you are free to move again. "
		.. "The view needs the Overseer client; the stock Luanti client cannot show it.",
	silent = "The planning view closed because your client stopped answering. Use /overseer to open it again.",
	hurt = "The planning view closed because you were hurt.",
	unprivileged = "The planning view closed because you no longer have the interact privilege.",
}

---@class Grant
---@field channel_name string
---@field channel table
---@field hud integer
---@field conversation Conversation
---@field task Task Sends its layers.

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
	open.channel:leave()
	player:hud_remove(open.hud)
	body.thaw(player)
	if FAREWELLS[why] then
		core.chat_send_player(name, FAREWELLS[why])
	end
end

---Opens a player's view, on a new channel if it was open already.
---@param player table
---@param fort Fortress
function grant.open(player, fort)
	grant.close(player)
	local name = player:get_player_name()
	local token = SecureRandom():next_bytes(16):gsub(".", function(byte)
		return ("%02x"):format(byte:byte())
	end)
	local channel_name = CHANNEL_PREFIX .. token
	local channel = core.mod_channel_join(channel_name)
	local function send(text)
		-- A reply that took some steps to work out may find the view closed.
		if grants[name] and grants[name].channel == channel then
			channel:send_all(text)
		end
	end
	body.freeze(player)
	local conversation = overseer.Conversation.new(name, fort, player:get_pos(), budget.now(), send)
	grants[name] = {
		channel_name = channel_name,
		channel = channel,
		-- Far off the screen, so that the stock client shows nothing.
		hud = player:hud_add({ type = "text", name = HUD_NAME, text = channel_name, position = { x = -10, y = -10 } }),
		conversation = conversation,
		task = budget.spawn(function()
			while grants[name] and grants[name].channel == channel do
				local wanted = conversation.wanted
				conversation:send_due(budget.now(), not budget.is_busy())
				conversation:send_listings()
				if conversation.wanted == wanted then
					budget.sleep(0)
				end
			end
		end),
	}
end

-- Anyone who learns a channel's name can write to it, so a message counts only on its sender's own grant.
core.register_on_modchannel_message(budget.charged(function(channel_name, sender, text)
	local open = grants[sender]
	if open and open.channel_name == channel_name then
		local wanted = open.conversation.wanted
		open.conversation:receive(text, budget.now())
		if open.conversation.wanted ~= wanted then
			budget.hurry(open.task)
		end
	end
end))

budget.every(0, function()
	for name, open in pairs(grants) do
		local player = core.get_player_by_name(name)
		open.conversation:check_timeout(budget.now())
		if open.conversation.ended then
			grant.close(player, open.conversation.ended)
		else
			body.hold(player)
			open.task.share = open.conversation:is_owed() and OWED_SHARE or 1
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
