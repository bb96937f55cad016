---What the chat commands have in common.

---Registers a chat command whose changes are saved before the engine shows its answer.
---@param name string
---@param definition table It is what `core.register_chatcommand` takes.
function overseer.register_command(name, definition)
	local run = definition.func
	function definition.func(player_name, text)
		return overseer.commit_if_ok(run(player_name, text))
	end
	core.register_chatcommand(name, definition)
end

---@param lines string[]
---@param if_empty string
---@return string
function overseer.join_lines(lines, if_empty)
	if #lines == 0 then
		return if_empty
	end
	return table.concat(lines, "\n")
end

---Turns a typed id into an entry's id. A bare number means a plan.
---@param typed string
---@return string
function overseer.plan_id(typed)
	if typed:match("^%d+$") then
		return "o" .. typed
	end
	return typed
end
