extends "player_suite.gd"
## For suites that measure the samples on the audio bus.

## The root mean square of a tone at half of full scale, in each ear, from straight ahead.
const FULL := 0.25
const QUIET := 0.002
## In frames of the bus.
const WINDOW := 4096
const SEND := """
	local file = io.open(core.get_modpath("sounds") .. "/sounds/sounds_" .. arg[2] .. ".ogg", "rb")
	local media = {filename = arg[1] .. ".ogg", filedata = file:read("*a")}
	media.ephemeral, media.to_player = true, "ana"
	file:close()
	return core.dynamic_add_media(media, function() end)
"""

var sound: LuantiSoundRenderer
var capture := AudioEffectCapture.new()
var started := []
var added := []


## The level in each ear, the length in seconds and the frequency of what is not silence.
func measure(frames):
	var first = -1
	var last = -1
	var power = Vector2.ZERO
	var crossings = 0
	var is_high = false
	for index in frames.size():
		var frame = frames[index]
		power += frame * frame
		if frame.length() > QUIET:
			first = index if first < 0 else first
			last = index
			crossings += int((frame.x + frame.y > 0) != is_high)
			is_high = frame.x + frame.y > 0
	var count = last - first + 1
	var seconds = count / AudioServer.get_mix_rate()
	var level = (
		Vector2(sqrt(power.x / count), sqrt(power.y / count)) if first >= 0 else Vector2.ZERO
	)
	return {"level": level, "seconds": seconds, "hertz": crossings / seconds / 2}


func window():
	capture.clear_buffer()
	while not capture.can_get_buffer(WINDOW):
		await process_frame
	return measure(capture.get_buffer(WINDOW))


func until_level(what, left, right):
	var wanted = Vector2(left, right) * FULL
	var is_there = func():
		return (await window()).level.distance_to(wanted) <= wanted.length() * 0.08
	await until(what, is_there)


func until_silent():
	await until("no sound is left", func(): return sound.get_sound_count() == 0)
	var tail = PackedVector2Array()
	var is_silent = func():
		var seen = capture.get_frames_available()
		while capture.get_frames_available() < seen + WINDOW:
			await process_frame
		tail.append_array(capture.get_buffer(capture.get_frames_available()))
		return measure(tail.slice(-WINDOW)).level == Vector2.ZERO
	await until("the bus is silent", is_silent)
	return tail


## All that reaches the bus from an action until silence, once a file of this name has begun.
func hear(name, action, then = func(): pass):
	capture.clear_buffer()
	started.clear()
	await action.call()
	await until(name + " starts", func(): return has_started(name))
	await then.call()
	var heard = measure(await until_silent())
	check(heard.level.length() > QUIET, name + " reaches the bus")
	return heard


func has_started(name):
	return started.any(func(file): return file.begins_with(name + "."))


## `eye` is the player's eye, in the Lua of `parameters`.
func play(name, parameters = "", is_ephemeral = false):
	var code = """
		local eye = player:get_pos():offset(0, player:get_properties().eye_height, 0)
		probe.handle = core.sound_play(arg, {%s}, %s)
	"""
	await lua(code % [parameters, is_ephemeral], name)


func stop():
	await lua("core.sound_stop(probe.handle)")
	await until_silent()


func about(actual, expected, what):
	check(absf(actual / expected - 1) < 0.08, "%s: expected %s, got %s" % [what, expected, actual])


func send_file(name, source):
	added.clear()
	# The server keeps a name taken until it has heard that the last file arrived.
	await until(name + " is sent", func(): return await lua(SEND, [name, source]))
	await until(name + " has come", func(): return name + ".ogg" in added)
