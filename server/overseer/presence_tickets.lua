---Hands each member the way into the zone service, while one is running: its address, its certificate's hash and a
---short-lived ticket. They travel as the text of a HUD element, which only that player is sent.

local FILE = core.get_worldpath() .. "/overseer_zone/zone.json"
local FILE_LIMIT = 4096
local VERSION = 1
local HUD_NAME = "overseer:zone"
-- The zone drops a player whose ticket runs out, so a former member is gone within its life.
local TICKET_SECONDS = 30
local RENEWAL_SECONDS = 10
local BLOCK_BYTES = 64

---What the zone has written of itself.
---@class ZoneInfo
---@field key string
---@field address string
---@field port integer
---@field certificate string

---@type table<string, {hud: integer, fort: Fortress, certificate: string, port: integer, time: integer}>
local tickets = {}
---@type string?
local last_problem

---Returns an HMAC-SHA256, in hex.
---@param key string It is at most one block long.
---@param text string
---@return string
local function sign(key, text)
	local block = key .. ("\0"):rep(BLOCK_BYTES - #key)
	local function padded(mask)
		local masked = block:gsub(".", function(byte)
			return string.char(bit.bxor(byte:byte(), mask))
		end)
		return masked
	end
	return core.sha256(padded(0x5c) .. core.sha256(padded(0x36) .. text, true))
end

---@return ZoneInfo? zone
---@return string? problem It is nil if there is simply no zone.
local function read_zone_info()
	local file, problem = io.open(FILE, "rb")
	if not file then
		if tostring(problem):find("No such file") then
			return nil
		end
		return nil, problem
	end
	local zone = core.parse_json(file:read(FILE_LIMIT) or "", nil, true)
	file:close()
	local is_valid = type(zone) == "table"
		and zone.version == VERSION
		and type(zone.key) == "string"
		and #zone.key == BLOCK_BYTES
		and type(zone.address) == "string"
		and type(zone.certificate) == "string"
		and fortress.grid.is_int(zone.port, 1, 65535)
	if not is_valid then
		return nil, ("%s is not what a zone of version %d writes"):format(FILE, VERSION)
	end
	return zone
end

---@param player table
---@param fort Fortress
---@param zone ZoneInfo
local function send_ticket(player, fort, zone)
	local name = player:get_player_name()
	local now = os.time()
	local old = tickets[name]
	local is_same = old and old.fort == fort and old.certificate == zone.certificate and old.port == zone.port
	if is_same and math.abs(now - old.time) < RENEWAL_SECONDS then
		return
	end
	local claim = ("%d:%d:%s:%d"):format(VERSION, fort.id, name, now + TICKET_SECONDS)
	-- This is not left to `core.write_json`, which would write the port with a decimal point.
	local text = ('{"address":%s,"port":%d,"certificate":%s,"ticket":"%s:%s"}'):format(
		core.write_json(zone.address),
		zone.port,
		core.write_json(zone.certificate),
		claim,
		sign(zone.key, claim)
	)
	-- The element is far off the screen, so that the stock client shows nothing.
	local element = { type = "text", name = HUD_NAME, text = text, position = { x = -10, y = -10 } }
	local hud = old and old.hud or player:hud_add(element)
	player:hud_change(hud, "text", text)
	tickets[name] = { hud = hud, fort = fort, certificate = zone.certificate, port = zone.port, time = now }
end

---@param name string
local function revoke_ticket(name)
	local player = core.get_player_by_name(name)
	if player and tickets[name] then
		player:hud_remove(tickets[name].hud)
	end
	tickets[name] = nil
end

fortress.budget.every(1, function()
	local zone, problem = read_zone_info()
	if problem and problem ~= last_problem then
		core.log("warning", "[overseer] There will be no markers: " .. problem)
	end
	last_problem = problem
	for _, player in ipairs(core.get_connected_players()) do
		local name = player:get_player_name()
		local fort = fortress.of(name)
		if zone and fort and core.check_player_privs(name, "interact") then
			send_ticket(player, fort, zone)
		else
			revoke_ticket(name)
		end
	end
end)

fortress.members.register_on_change(function(fort, name, role)
	if not role and tickets[name] and tickets[name].fort == fort then
		revoke_ticket(name)
	end
end)

core.register_on_leaveplayer(function(player)
	tickets[player:get_player_name()] = nil
end)
