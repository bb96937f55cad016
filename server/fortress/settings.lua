---Reads a number from the server's settings. One that is out of range is reported and replaced.
---@param name string
---@param default number
---@param low number
---@param high number
---@return number
function fortress.setting(name, default, low, high)
	local text = core.settings:get(name)
	local value = text and tonumber(text)
	if value and value >= low and value <= high then
		return value
	end
	if text then
		local problem = "[fortress] %s must be a number from %s to %s, not %q; using %s"
		core.log("warning", problem:format(name, low, high, text, default))
	end
	return default
end
