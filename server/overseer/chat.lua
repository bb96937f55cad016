---Limits on chat commands. The engine limits the length and the rate of chat, but not of commands.

local TEXT_LIMIT = 500

---@type table<string, Allowance>
local allowances = {}

---Registers a command that needs `interact`.
---@param name string
---@param definition table As the engine takes it.
function overseer.register_command(name, definition)
	local run = definition.func
	definition.privs = { interact = true }
	function definition.func(player_name, text)
		allowances[player_name] = allowances[player_name] or overseer.Allowance.new()
		if not allowances[player_name]:spend("command", fortress.budget.now()) then
			return false, "Too many commands; slow down"
		elseif #text > TEXT_LIMIT then
			return false, ("A command may be at most %d bytes"):format(TEXT_LIMIT)
		end
		return run(player_name, text)
	end
	core.register_chatcommand(name, definition)
end

core.register_on_leaveplayer(function(player)
	allowances[player:get_player_name()] = nil
end)
