---Makes up a mod channel's name, and tells it to one player in a HUD element.
---@param player table
---@param hud_name string
---@param prefix string
---@return string channel_name
---@return integer hud
function overseer.offer_channel(player, hud_name, prefix)
	local token = SecureRandom():next_bytes(16):gsub(".", function(byte)
		return ("%02x"):format(byte:byte())
	end)
	local channel_name = prefix .. token
	-- The element is far off the screen, so that the stock client shows nothing.
	local element = { type = "text", name = hud_name, text = channel_name, position = { x = -10, y = -10 } }
	return channel_name, player:hud_add(element)
end
