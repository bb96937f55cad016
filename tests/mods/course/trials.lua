-- The server's side of `cargo xtask bench course`. It puts whoever joins through each trial, says in
-- the log which keys to press, and measures the positions that the client reports.

local function say(...)
	core.log("action", table.concat({ "course:", ... }, " "))
end

-- The slope of a least-squares line, once the first second has brought the body up to speed.
local function speed(axis)
	return function(track)
		local n, t, p, tt, tp = 0, 0, 0, 0, 0
		for _, point in ipairs(track) do
			if point.time > 1 then
				local place = point.pos[axis]
				n, t, p = n + 1, t + point.time, p + place
				tt, tp = tt + point.time ^ 2, tp + point.time * place
			end
		end
		return math.abs((n * tp - t * p) / (n * tt - t * t))
	end
end

-- Above the floor, not counting a fall with which the track begins.
local function peak(track)
	local highest, has_risen = 0, false
	for index = 2, #track do
		has_risen = has_risen or track[index].pos.y > track[index - 1].pos.y
		highest = has_risen and math.max(highest, track[index].pos.y + 0.5) or highest
	end
	return highest
end

local function distance(track)
	return track[#track].pos.z
end

local function time_at(track, height)
	for index = 2, #track do
		local above, below = track[index - 1], track[index]
		if below.pos.y + 0.5 <= height then
			return above.time + (below.time - above.time) * (above.pos.y + 0.5 - height) / (above.pos.y - below.pos.y)
		end
	end
	error("the player did not fall")
end

local function fall_time(track)
	return time_at(track, 1) - time_at(track, 41)
end

local function damage(_, player)
	return 100 - player:get_hp()
end

-- The `toggle` key is tapped before and after.
local TRIALS = {
	{ "walk", speed("z"), "flat", keys = "w" },
	{ "jump", peak, "flat", keys = "space", seconds = 1.5 },
	{ "fall", fall_time, "flat", height = 42 },
	{ "damage", damage, "flat", height = 20, seconds = 2 },
	{ "sneak", speed("z"), "flat", keys = "Shift_L w" },
	{ "edge", distance, "ledge", height = 3, keys = "Shift_L w", seconds = 2 },
	{ "fast", speed("z"), "flat", keys = "e w", toggle = "j" },
	{ "fly", speed("y"), "flat", keys = "space", toggle = "k" },
	{ "climb", speed("y"), "ladder", keys = "space" },
	{ "swim", speed("z"), "water", height = 10, keys = "w" },
	{ "rise", speed("y"), "water", height = 2, keys = "space" },
	{ "sink", speed("y"), "water", height = 10 },
	{ "wade", speed("z"), "tar", height = 5, keys = "w" },
	{ "ice", distance, "ice", push = vector.new(0, 0, 8) },
	{ "knockback", distance, "flat", push = vector.new(0, 8, 16), seconds = 1.5 },
	{ "bounce", peak, "spring", height = 10 },
}

local function wait(seconds)
	local deadline = core.get_us_time() + seconds * 1e6
	while core.get_us_time() < deadline do
		coroutine.yield()
	end
end

local function press(how, keys)
	if keys then
		say(how, keys)
	end
end

local function follow(player, seconds)
	local start, track = core.get_us_time(), { { time = 0, pos = player:get_pos() } }
	repeat
		coroutine.yield()
		local time, pos = (core.get_us_time() - start) / 1e6, player:get_pos()
		if pos ~= track[#track].pos then
			table.insert(track, { time = time, pos = pos })
		end
	until time > seconds
	return track
end

local function run(player, trial)
	local _, measure, lane = unpack(trial)
	-- A move keeps the body's speed, so it comes to rest on the floor first.
	course.place(player, "flat")
	press("key", trial.toggle)
	wait(0.4)
	player:set_hp(100)
	course.place(player, lane, trial.height)
	-- Reports from before the move may still arrive.
	wait(0.15)
	press("keydown", trial.keys)
	if trial.push then
		player:add_velocity(trial.push)
	end
	local track = follow(player, trial.seconds or 2.5)
	press("keyup", trial.keys)
	press("key", trial.toggle)
	return measure(track, player)
end

local function run_all(player)
	core.set_player_privs(player:get_player_name(), { interact = true, fly = true, fast = true })
	player:set_properties({ hp_max = 100 })
	course.send(player)
	course.cheats = {}
	-- A client that has just joined may still be compiling shaders.
	wait(8)
	local figures = {}
	for _, trial in ipairs(TRIALS) do
		figures[trial[1]] = run(player, trial)
	end
	figures.cheats = #course.cheats
	say("figures", core.write_json(figures))
end

local runner

core.register_on_joinplayer(function(player)
	runner = coroutine.create(function()
		run_all(player)
	end)
end)

core.register_globalstep(function()
	if runner and coroutine.status(runner) == "suspended" then
		assert(coroutine.resume(runner))
	end
end)

runner = coroutine.create(function()
	course.build()
	while not course.is_built do
		coroutine.yield()
	end
	say("ready")
end)
