-- Gives a name that is new to this world the password that its player has chosen.
local account = core.settings:get("overseer_account_name")
local verifier = core.settings:get("overseer_account_verifier")

core.register_on_prejoinplayer(function(name)
	local accounts = core.get_auth_handler()
	if name == account and not accounts.get_auth(name) then
		accounts.create_auth(name, verifier)
	end
end)
