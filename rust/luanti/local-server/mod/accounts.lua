---What a local server does to a world's accounts, and how that is undone.
local accounts = {}

---Gives a name that is new to this world the password that its player has chosen.
---@param player string
---@param verifier string
function accounts.create_on_joining(player, verifier)
	core.register_on_prejoinplayer(function(name)
		local handler = core.get_auth_handler()
		if name == player and not handler.get_auth(name) then
			handler.create_auth(name, verifier)
		end
	end)
end

---A mod that edits the administrator's privileges writes back all that it read, which would make the role permanent.
function accounts.never_store_admin_privileges()
	local handler = core.builtin_auth_handler
	local admin = core.settings:get("name")
	local set_privileges = handler.set_privileges

	---@return table<string, true>
	local function stored_privileges()
		core.settings:set("name", "")
		local account = handler.get_auth(admin)
		core.settings:set("name", admin)
		return account and account.privileges or {}
	end

	---@param name string
	---@param privileges table<string, true>
	function handler.set_privileges(name, privileges)
		if name == admin then
			local stored = stored_privileges()
			privileges = table.copy(privileges)
			for privilege, def in pairs(core.registered_privileges) do
				if def.give_to_admin and not stored[privilege] then
					privileges[privilege] = nil
				end
			end
		end
		return set_privileges(name, privileges)
	end
end

function accounts.grant_embark_on_joining()
	core.register_on_joinplayer(function(player)
		if core.get_modpath("fortress") then
			core.change_player_privs(player:get_player_name(), { embark = true })
		end
	end)
end

---Deletes the accounts that only the world's key opens, and takes `embark` from the others.
---@param disposable string[] These players lose their character along with their account.
function accounts.remove_ours(disposable)
	local handler = core.get_auth_handler()
	local key = core.settings:get("default_password")
	for name in handler.iterate() do
		local account = handler.get_auth(name)
		if core.check_password_entry(name, account.password, key) then
			core.remove_player_auth(name)
			if table.indexof(disposable, name) > 0 then
				core.remove_player(name)
			end
		elseif account.privileges.embark then
			core.change_player_privs(name, { embark = false })
		end
	end
end

return accounts
