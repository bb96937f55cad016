extends "checks.gd"
## The base of every suite: the game, and a scratch server to talk to.

const GAME := preload("res://game/game.tscn")

var address := OS.get_environment("OVERSEER_ADDRESS")
var port := OS.get_environment("OVERSEER_PORT").to_int()
## The session that `lua` speaks through.
var session: GoannaSession
var game: Game
var view: OverseerView

var _calls := 0
var _answers := {}


## A session with no scene around it.
func new_session():
	var bare = GoannaSession.new()
	bare.formspec_received.connect(_on_formspec_received)
	root.add_child(bare)
	return bare


func join(bare, player, password = ""):
	bare.connect_to_server(address, port, player, password)
	await until(player + " plays", func(): return bare.get_state() == GoannaSession.STATE_PLAYING)
	return bare


## Starts the real game, as its command line would.
func start_game(player, arguments = []):
	game = GAME.instantiate()
	game.options = Options.new(
		["--address", address, "--port", str(port), "--name", player, "--settings", ""] + arguments
	)
	root.add_child(game)
	root.size = Vector2i(1280, 720)
	adopt(game)
	await until("the game plays", func(): return session.get_state() == GoannaSession.STATE_PLAYING)


## Has `lua` and the other helpers work through this game.
func adopt(started):
	game = started
	game.first_person.forms.view.ignored_prefixes += PackedStringArray(["probe:"])
	session = game.session
	view = game.view
	session.formspec_received.connect(_on_formspec_received)


## Runs Lua on the server, where `player` is the session's and `arg` is the argument. Everything
## that the server sent on the same channel before its answer has arrived by then.
func lua(code, argument = null):
	_calls += 1
	var id = str(_calls)
	session.send_fields("", {"probe": code, "id": id, "argument": JSON.stringify([argument])})
	var deadline = Time.get_ticks_msec() + 30000
	while id not in _answers and Time.get_ticks_msec() < deadline:
		await process_frame
	var answer = _answers.get(id, {"ok": false, "result": "no answer"})
	_answers.erase(id)
	if not answer.ok:
		check(false, "%s: %s" % [code, answer.result])
	return answer.get("result")


## Types into whatever has the focus.
func push_letters(text):
	for index in text.length():
		var letter = InputEventKey.new()
		letter.unicode = text.unicode_at(index)
		letter.pressed = true
		root.push_input(letter)


## Holds the body still. An override goes out with the server's next step and a move at once, so
## a body that was moved before this returned could fall in between.
func freeze_body():
	var code = """
		player:set_physics_override({speed = 0, jump = 0, gravity = 0})
		probe.is_frozen = false
		core.after(0.2, function() probe.is_frozen = true end)
	"""
	await lua(code)
	await until("the override is sent", func(): return await lua("return probe.is_frozen"))


## Sends a signal to the scratch server.
func signal_server(signal_name):
	var pid = FileAccess.get_file_as_string(OS.get_environment("OVERSEER_SERVER_PID_FILE"))
	equal(OS.execute("sh", ["-c", "kill -%s %d" % [signal_name, pid.to_int()]]), 0, signal_name)


## Joins again once the server is back.
func rejoin(player):
	var is_playing = func():
		if session.get_state() == GoannaSession.STATE_DISCONNECTED:
			session.connect_to_server(address, port, player, "")
		return session.get_state() == GoannaSession.STATE_PLAYING
	await until("the server lets us in again", is_playing, 60.0)


func _on_formspec_received(form_name, text):
	if form_name.begins_with("probe:"):
		_answers[form_name.trim_prefix("probe:")] = JSON.parse_string(text)
