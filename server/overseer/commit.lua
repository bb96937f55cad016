---Makes whatever a player is told is accepted outlive a killed server. Every answer to a change passes through here,
---whether it goes to the channel, to chat or to the form.

---Saves the pending changes if an action succeeded, and returns its arguments.
---@param ok boolean?
---@param reason string?
---@return boolean? ok
---@return string? reason
function overseer.commit_if_ok(ok, reason)
	if ok then
		fortress.store.commit()
	end
	return ok, reason
end
