local path = core.get_modpath(core.get_current_modname())

---@param key string
---@return string?
local function setting(key)
	return core.settings:get("overseer_local." .. key)
end

local in_use = dofile(path .. "/in_use.lua")

-- Another Luanti finds this mod while our server runs, or after a crash has left it behind.
if not setting("active") then
	in_use.refuse_if_marked()
	return
end

in_use.keep_marked()
dofile(path .. "/lifeline.lua")

local accounts = dofile(path .. "/accounts.lua")
if setting("single_player") then
	dofile(path .. "/single_player.lua")
end
if setting("account_verifier") then
	accounts.create_on_joining(core.settings:get("name"), setting("account_verifier"))
end
if setting("foreign") then
	accounts.never_store_admin_privileges()
end
if setting("all_embark") then
	accounts.grant_embark_on_joining()
end
if setting("removal") then
	local start_removal = assert(loadfile(path .. "/removal.lua"))
	start_removal(accounts, setting("removal"))
end
