---`/embark`: founds a fortress for a player who may, and moves them to their first.

local S, P = fortress.S, fortress.P
local budget, grid = fortress.budget, fortress.grid
local notices = overseer.notices

-- Each search for land generates map.
local RETRY_SECONDS = 10
-- A newcomer has not yet gone this far from where they arrived.
local SPAWN_RADIUS = 8

---@type table<string, {time: number, has_asked: boolean}> It has each player's last search.
local searches = {}
---@type table<string, Pos> It has where each player who is on their first visit arrived.
local arrivals = {}

---A player who has only just come to the world has no place in it to lose.
---@param player table
---@return boolean
local function is_newcomer(player)
	local arrival = arrivals[player:get_player_name()]
	local pos = player:get_pos()
	-- Games may start a player above the ground, so height is left out.
	return arrival ~= nil and vector.distance(vector.new(pos.x, arrival.y, pos.z), arrival) <= SPAWN_RADIUS
end

---Returns what to ask before moving a player to a place, if anything.
---@param player table
---@param home Pos
---@return string? question
local function question_for(player, home)
	local feet = grid.feet(player:get_pos())
	if is_newcomer(player) or fortress.enclosure.is_in_sight(feet, home) then
		return nil
	end
	return P(
		"The nearest good land is out of sight, @1 node away at @2. Embarking moves you there, and does not "
			.. "bring you back to @3. Use /embark anywhere to agree.",
		"The nearest good land is out of sight, @1 nodes away at @2. Embarking moves you there, and does not "
			.. "bring you back to @3. Use /embark anywhere to agree.",
		math.floor(vector.distance(feet, home)),
		core.pos_to_string(home),
		core.pos_to_string(feet)
	)
end

---@param name string
---@param is_anywhere boolean
---@return boolean
local function is_too_soon(name, is_anywhere)
	local last = searches[name]
	if not last or (last.has_asked and is_anywhere) then
		return false
	end
	return budget.now() - last.time < RETRY_SECONDS
end

---Says why a player may not search for land now, if they may not.
---@param name string
---@param is_anywhere boolean
---@return string?
local function search_refusal(name, is_anywhere)
	if fortress.of(name) then
		return nil
	end
	local problem = fortress.founders.problem(name)
	if problem then
		return problem
	elseif not fortress.is_embarking(name) and is_too_soon(name, is_anywhere) then
		return S("The last search for land has only just ended. Wait a few seconds and try again.")
	end
	return nil
end

---@param name string
---@param is_anywhere boolean The player agrees to be moved out of sight.
local function embark(name, is_anywhere)
	local player = notices.check_player(name)
	if not player then
		return
	end
	local refusal = search_refusal(name, is_anywhere)
	if refusal then
		notices.show(name, notices.REFUSED, refusal)
		return
	elseif fortress.is_embarking(name) then
		core.chat_send_player(name, S("You are already embarking. Wait for it to finish."))
		return
	end
	-- Otherwise disbanding and embarking again would be a way out of any mine or trap.
	local is_first = not fortress.founders.has_founded(name)
	local question
	fortress.embark(name, grid.feet(player:get_pos()), {
		wanted = function()
			return player:is_valid() and core.check_player_privs(name, "interact", "embark")
		end,
		progress = function(text)
			core.chat_send_player(name, text)
		end,
		objection = function(home)
			if is_first and not is_anywhere then
				question = question_for(player, home)
			end
			return question
		end,
		founded = function(fort)
			if is_first then
				player:set_detach()
				local soles = labour.footing.height(labour.footing.FELT, fort.home)
				player:set_pos(vector.new(fort.home.x, soles, fort.home.z))
			end
		end,
		done = function(fort, problem)
			if fort or not fortress.of(name) then
				searches[name] = { time = budget.now(), has_asked = question ~= nil }
			end
			overseer.commit_if_ok(fort ~= nil)
			if fort then
				local founded = P(
					"@1 is founded at @2, with @3 worker.",
					"@1 is founded at @2, with @3 workers.",
					fort.name,
					core.pos_to_string(fort.home),
					#fort.workers
				)
				local advice = is_first and S("Use /overseer to plan their work.")
					or S(
						"You have had your supplies, so take them a chest of tools and materials, and mark it "
							.. "with Stock in /overseer."
					)
				core.chat_send_player(name, founded .. " " .. advice)
			else
				notices.show(name, question and notices.FAR_SITE or notices.REFUSED, problem --[[@as string]])
			end
			overseer.finish_embarking(name, fort ~= nil)
		end,
	})
end

-- It lists no privilege, so that a player who lacks one gets a notice that says how to get it.
core.register_chatcommand("embark", {
	params = "[anywhere]",
	description = S("Found a fortress on dry, level land near you (needs interact and embark)"),
	func = function(name, text)
		embark(name, text:trim():lower() == "anywhere")
	end,
})

core.register_on_player_receive_fields(function(player, form, fields)
	if form ~= notices.NO_FORTRESS and form ~= notices.FAR_SITE then
		return false
	end
	local name = player:get_player_name()
	if fields.embark and not fortress.of(name) then
		embark(name, form == notices.FAR_SITE)
	end
	if fields.embark and (fortress.of(name) or fortress.is_embarking(name)) then
		overseer.open_view(name, not overseer.has_channels())
	end
	return true
end)

core.register_on_joinplayer(function(player, last_login)
	if not last_login then
		arrivals[player:get_player_name()] = player:get_pos()
	end
end)

core.register_on_leaveplayer(function(player)
	arrivals[player:get_player_name()] = nil
end)
