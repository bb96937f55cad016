---Keeps a second Luanti out of the world. Mods cannot take locks, so a file says until when the world is in use.
local in_use = {}

local FILE = core.get_worldpath() .. "/xtask/in_use_until"
-- The mark must outlast loading and a slow step, and still lapse soon after the server is killed.
local RUNNING_SECONDS = 30
local SAVING_SECONDS = 5
local RENEWAL_SECONDS = 5

---@param seconds integer
local function mark(seconds)
	core.safe_file_write(FILE, ("%d"):format(os.time() + seconds))
end

function in_use.keep_marked()
	local function renew()
		mark(RUNNING_SECONDS)
		core.after(RENEWAL_SECONDS, renew)
	end
	renew()
	core.register_on_shutdown(function()
		mark(SAVING_SECONDS)
	end)
end

function in_use.refuse_if_marked()
	local file = io.open(FILE)
	if not file then
		return
	end
	local seconds_left = (file:read("*n") or 0) - os.time()
	file:close()
	-- A mark from further ahead was made under another clock.
	if seconds_left > 0 and seconds_left <= RUNNING_SECONDS then
		error("This world is open in Overseer. Leave it there first.", 0)
	end
end

return in_use
