---Hands each member the way into the zone service, while one is running: its address, its certificate's hash and a
---short-lived ticket. They travel as the text of a HUD element, which only that player is sent.

local FILE, FILE_LIMIT, VERSION = core.get_worldpath() .. "/overseer_zone/zone.json", 4096, 1
local HUD_NAME = "overseer:zone"
-- In seconds. The zone drops a player whose ticket runs out, so a former member is gone within its life.
local TICKET_LIFE, RENEWAL = 30, 10
local BLOCK_BYTES = 64

---What the zone has written of itself.
---@class Posting
---@field key string
---@field address string
---@field port integer
---@field certificate string

---@type table<string, {hud: integer, fort: Fortress, certificate: string, port: integer, time: integer}>
local offers = {}
---@type string?
local last_problem

---HMAC-SHA256, in hex.
---@param key string Of at most one block.
---@param text string
---@return string
local function sign(key, text)
	local function padded(mask)
		return (
			(key .. ("\0"):rep(BLOCK_BYTES - #key)):gsub(".", function(byte)
				return string.char(bit.bxor(byte:byte(), mask))
			end)
		)
	end
	return core.sha256(padded(0x5c) .. core.sha256(padded(0x36) .. text, true))
end

---@return Posting? posting
---@return string? problem Nothing if there is simply no zone.
local function read_posting()
	local file, problem = io.open(FILE, "rb")
	if not file then
		return nil, not tostring(problem):find("No such file") and problem or nil
	end
	local posting = core.parse_json(file:read(FILE_LIMIT) or "", nil, true)
	file:close()
	local is_sound = type(posting) == "table"
		and posting.version == VERSION
		and type(posting.key) == "string"
		and #posting.key == BLOCK_BYTES
		and type(posting.address) == "string"
		and type(posting.certificate) == "string"
		and fortress.grid.is_int(posting.port, 1, 65535)
	if not is_sound then
		return nil, ("%s is not what a zone of version %d writes"):format(FILE, VERSION)
	end
	return posting
end

---@param player table
---@param fort Fortress
---@param posting Posting
local function offer(player, fort, posting)
	local name, now = player:get_player_name(), os.time()
	local old = offers[name]
	local is_same = old and old.fort == fort and old.certificate == posting.certificate and old.port == posting.port
	if is_same and math.abs(now - old.time) < RENEWAL then
		return
	end
	local claim = ("%d:%d:%s:%d"):format(VERSION, fort.id, name, now + TICKET_LIFE)
	-- By hand, since the engine would write the port with a decimal point.
	local text = ('{"address":%s,"port":%d,"certificate":%s,"ticket":"%s:%s"}'):format(
		core.write_json(posting.address),
		posting.port,
		core.write_json(posting.certificate),
		claim,
		sign(posting.key, claim)
	)
	-- Far off the screen, so that the stock client shows nothing.
	local element = { type = "text", name = HUD_NAME, text = text, position = { x = -10, y = -10 } }
	local hud = old and old.hud or player:hud_add(element)
	player:hud_change(hud, "text", text)
	offers[name] = { hud = hud, fort = fort, certificate = posting.certificate, port = posting.port, time = now }
end

---@param name string
local function withdraw(name)
	local player = core.get_player_by_name(name)
	if player and offers[name] then
		player:hud_remove(offers[name].hud)
	end
	offers[name] = nil
end

fortress.budget.every(1, function()
	local posting, problem = read_posting()
	if problem and problem ~= last_problem then
		core.log("warning", "[overseer] There will be no markers: " .. problem)
	end
	last_problem = problem
	for _, player in ipairs(core.get_connected_players()) do
		local name = player:get_player_name()
		local fort = fortress.of(name)
		if posting and fort and core.check_player_privs(name, "interact") then
			offer(player, fort, posting)
		else
			withdraw(name)
		end
	end
end)

fortress.members.register_on_change(function(fort, name, role)
	if not role and offers[name] and offers[name].fort == fort then
		withdraw(name)
	end
end)

core.register_on_leaveplayer(function(player)
	offers[player:get_player_name()] = nil
end)
