---Sends a member the marks around their body, while their client asks for them to draw as ghosts.

local budget, grid = fortress.budget, fortress.grid
local arshift = bit.arshift

local HUD_NAME = "overseer:nearby"
local CHANNEL_PREFIX = "overseer:n:"
-- Marks are sent from this many tiles on each side of the body's own, and from this many above and below it.
local TILES_AROUND, TILES_ABOVE = 3, 2
-- This is longer than a mark's record may be out of date.
local INTERVAL = 0.5
-- Ghosts get this part of the time when there is too little.
local SHARE = 0.25

---@class NearbyOffer
---@field fort Fortress
---@field channel_name string
---@field hud integer
---@field rate_limiter RateLimiter
---@field channel table? It is joined while the client watches.
---@field watch NearbyWatch?
---@field is_sending boolean?

---@class NearbyWatch
---@field stream TileStream
---@field places table<number, integer[]> Where the client holds a record.
---@field round_ended number
---@field stamp string? The body's tile and the marks' revision at the last round.
---@field is_settled boolean? Two rounds have had that stamp, so no record can be out of date.

---@type table<string, NearbyOffer>
local offers = {}

---@param offer NearbyOffer
local function stop_watch(offer)
	if offer.channel then
		offer.channel:leave()
	end
	offer.channel, offer.watch = nil, nil
end

---@param name string
local function revoke(name)
	local offer, player = offers[name], core.get_player_by_name(name)
	offers[name] = nil
	if offer then
		stop_watch(offer)
		if player then
			player:hud_remove(offer.hud)
		end
	end
end

---Brings the client up to date around a tile. It may pause.
---@param watch NearbyWatch
---@param fort Fortress
---@param centre Pos
local function send_round(watch, fort, centre)
	local stream, places = watch.stream, {}
	for y in pairs(labour.marked_levels(fort)) do
		if math.abs(arshift(y, 4) - centre.y) <= TILES_ABOVE then
			for z = centre.z - TILES_AROUND, centre.z + TILES_AROUND do
				for x = centre.x - TILES_AROUND, centre.x + TILES_AROUND do
					local record = overseer.mark_records.get(fort, x, y, z, stream.language)
					if record then
						local key = grid.key(x, y, z)
						places[key] = watch.places[key] or { x, y, z }
						stream:sync("M", x, y, z, record)
					end
				end
			end
			budget.pause()
		end
	end
	for key, place in pairs(watch.places) do
		if not places[key] then
			stream:sync("M", place[1], place[2], place[3], nil)
		end
	end
	watch.places = places
	stream:flush()
end

---Starts a round, if the body or the marks have changed.
---@param player table
---@param offer NearbyOffer
local function refresh(player, offer)
	local watch = offer.watch
	if not watch or offer.is_sending then
		return
	end
	local centre = vector.floor(vector.divide(vector.round(player:get_pos()), 16))
	local stamp = ("%d %d %d %d"):format(centre.x, centre.y, centre.z, labour.all_marks_revision(offer.fort))
	if watch.stamp == stamp and watch.is_settled then
		return
	end
	watch.is_settled = watch.stamp == stamp and budget.now() - watch.round_ended >= INTERVAL / 2
	watch.stamp = stamp
	offer.is_sending = true
	local sender = budget.spawn(function()
		send_round(watch, offer.fort, centre)
		watch.round_ended = budget.now()
		offer.is_sending = false
	end)
	sender.share = SHARE
	sender.phase = "views"
end

---@param offer NearbyOffer
---@param language string The records in it are shared with those of views.
local function start_watch(offer, language)
	local channel = offer.channel or core.mod_channel_join(offer.channel_name)
	local watch = { places = {}, round_ended = budget.now() }
	watch.stream = overseer.TileStream.new(offer.fort, language, function(text)
		-- A round that took some steps may find that the player has stopped watching, or is no member any more.
		if offer.watch == watch then
			channel:send_all(text)
		end
	end)
	-- Even with no marks there is a first message, which has the client forget those of an earlier watch.
	watch.stream:write(overseer.records.new("F", 0, 0, 0, "0"))
	offer.channel, offer.watch = channel, watch
end

---@param channel_name string
---@param player_name string
---@param text string
local function on_channel_message(channel_name, player_name, text)
	local offer = offers[player_name]
	if not offer or offer.channel_name ~= channel_name or not offer.rate_limiter:allow("message", budget.now()) then
		return
	end
	local message = overseer.wire.decode(text)
	if not message or message.v ~= 1 or message.t ~= "watch" then
		return
	elseif message.on ~= true then
		stop_watch(offer)
		return
	end
	start_watch(offer, fortress.language_of(player_name))
	if offer.rate_limiter:allow("watch", budget.now()) then
		refresh(core.get_player_by_name(player_name), offer)
	end
end

---@param player table
local function update(player)
	local name = player:get_player_name()
	local fort = fortress.of(name)
	if fort and not core.check_player_privs(name, "interact") then
		fort = nil
	end
	if offers[name] and offers[name].fort ~= fort then
		revoke(name)
	end
	if offers[name] then
		refresh(player, offers[name])
	elseif fort then
		local channel_name, hud = overseer.offer_channel(player, HUD_NAME, CHANNEL_PREFIX)
		offers[name] =
			{ fort = fort, channel_name = channel_name, hud = hud, rate_limiter = overseer.RateLimiter.new() }
	end
end

if core.settings:get_bool("enable_mod_channels", false) then
	core.register_on_modchannel_message(budget.charged(on_channel_message, "views"))
	budget.every(INTERVAL, function()
		for _, player in ipairs(core.get_connected_players()) do
			update(player)
		end
	end, "views")
end

fortress.members.register_on_change(function(fort, name, role)
	if not role and offers[name] and offers[name].fort == fort then
		revoke(name)
	end
end)

core.register_on_leaveplayer(function(player)
	revoke(player:get_player_name())
end)
