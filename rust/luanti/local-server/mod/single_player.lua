---Tells mods that this is a single-player world, so that they choose the defaults that they have for one.

-- If they were told the same, the engine's accounts would give every name one player's privileges, and the
-- administrator fewer.
local is_reading_account = false

---@return boolean
function core.is_singleplayer()
	return not is_reading_account
end

local get_auth = core.builtin_auth_handler.get_auth

---@param name string
---@return table?
function core.builtin_auth_handler.get_auth(name)
	is_reading_account = true
	local ok, account = pcall(get_auth, name)
	is_reading_account = false
	assert(ok, account)
	return account
end
