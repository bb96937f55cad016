---Saves and stops once nobody reads the server's output: Overseer has closed that pipe, or has died.

local INTERVAL_US = 50000

-- Another mod may change the default output later. Luanti 5.15's sandbox needs the nil written out.
local output = io.output(nil)
local next_check = 0

---@return boolean
local function is_pipe_open()
	return output:write("\0") ~= nil and output:flush() ~= nil
end

-- Compiled code repeats a flush that fails, and the second, with nothing left to write, succeeds.
if core.global_exists("jit") then
	jit.off(is_pipe_open)
end

core.register_globalstep(function()
	local now = core.get_us_time()
	if now >= next_check then
		next_check = now + INTERVAL_US
		if not is_pipe_open() then
			core.request_shutdown()
		end
	end
end)
