---Whether a node is protected against a player. A protection mod that throws, as some do for a player
---who is offline, is taken to have said yes.
---@param pos Pos
---@param player_name string
---@return boolean
function fortress.is_protected(pos, player_name)
	local ok, protected = pcall(core.is_protected, vector.copy(pos), player_name)
	return not ok or (protected and true or false)
end
