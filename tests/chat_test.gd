extends "support/suite.gd"
## The chat, through the keyboard.
## server: without modpack
## setting: mg_name = singlenode
## setting: movement_gravity = 0
## setting: max_block_generate_distance = 1

var hud: OverseerHud
var chat: OverseerChat


## With its letter, as a keyboard sends it.
func press_letter(key):
	for pressed in [true, false]:
		var event = InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.unicode = char(key).to_lower().unicode_at(0)
		event.pressed = pressed
		root.push_input(event)


func last_line():
	return chat.history.get_line(chat.history.get_line_count() - 1)


func hears(text):
	await until("the log ends with " + text, func(): return last_line() == text, 60.0)


func tell(code):
	await lua("core.chat_send_player('Ana', %s)" % code)


func test_a_line_is_typed_sent_and_heard():
	await start_game("Ana", ["--language", "de"])
	hud = game.first_person.hud
	chat = hud.chat
	press_letter(KEY_T)
	check(OverseerInputFocus.is_taken(self), "the chat has the input")
	push_letters("hello [b]山")
	press_letter(KEY_O)
	InputSimulator.press(KEY_ENTER)
	check(not OverseerInputFocus.is_taken(self), "and gives it back")
	await hears("<Ana> hello [b]山o")
	equal(hud.recent.get_child(-1).get_parsed_text(), last_line(), "the line over the world")

	press_letter(KEY_SLASH)
	push_letters("me waves")
	InputSimulator.press(KEY_ENTER)
	await hears("* Ana waves")


func test_lines_are_translated_coloured_and_fade():
	hud.recent.seconds = 0.0
	await tell("'A ' .. core.colorize('#f00', core.translate('wire', 'Wand'))")
	await hears("A Zauberstab")
	var last = chat.history.get_line_count() - 1
	var colours = chat.history.syntax_highlighter.get_line_syntax_highlighting(last)
	equal([colours[0].color, colours[2].color], [Color.WHITE, Color.RED], "the colours")
	var line = weakref(hud.recent.get_child(-1))
	await until("the line fades away", func(): return line.get_ref() == null)
	hud.recent.seconds = 600.0

	await lua("player:hud_set_flags({chat = false})")
	await until("the server can hide the lines", func(): return not hud.recent.visible)
	await lua("player:hud_set_flags({chat = true})")
	await until("and show them", func(): return hud.recent.visible)


func test_up_and_down_recall_and_tab_completes():
	await join(new_session(), "anders")
	await until("both are listed", func(): return session.get_player_names().size() == 2)
	InputSimulator.press(KEY_T)
	push_letters("/msg AN")
	var seen = []
	for key in [KEY_TAB, KEY_TAB, KEY_UP, KEY_UP, KEY_UP, KEY_DOWN, KEY_DOWN]:
		InputSimulator.press(key)
		seen.append(chat.entry.text)
	var first = "hello [b]山o"
	var draft = "/msg anders"
	equal(seen, ["/msg Ana", draft, "/me waves", first, first, "/me waves", draft], "the entry")
	InputSimulator.press(KEY_ESCAPE)
	check(not OverseerInputFocus.is_taken(self), "Escape closes it, and opens nothing")

	InputSimulator.press(KEY_T)
	push_letters("an")
	InputSimulator.press(KEY_TAB)
	push_letters("and and")
	InputSimulator.press(KEY_TAB)
	equal(chat.entry.text, "Ana: and anders", "each word is completed by itself")
	InputSimulator.press(KEY_ESCAPE)


func test_an_interrupted_line_is_kept_and_a_long_one_is_refused():
	InputSimulator.press(KEY_T)
	push_letters("half a")
	game.first_person.layers.hide()
	await until("it closes with the interface", func(): return not chat.visible)
	game.first_person.layers.show()
	InputSimulator.press(KEY_T)
	equal(chat.entry.text, "half a", "the draft")
	chat.entry.insert_text_at_caret("x".repeat(1000000))
	equal(chat.entry.text.length(), 2000, "a paste is cut")
	check("at most 2000" in hud.status.text, "and the player is told")
	InputSimulator.press(KEY_ESCAPE)


func test_long_messages_are_broken_and_cut():
	await tell("'one\\n\\n' .. core.colorize('red', 'two\\n') .. ('x'):rep(1000) .. 'end'")
	await hears("end")
	var lines = Array(chat.history.text.split("\n")).slice(-5)
	equal(lines, ["one", "", "two", "x".repeat(1000), "end"], "the lines")
	await tell("('y'):rep(60000)")
	await hears("y".repeat(384) + "…")


func test_a_flood_is_spread_over_frames_and_only_its_end_is_kept():
	var frames = {}
	chat.line_added.connect(func(_spans, _later): frames[Engine.get_process_frames()] = true)
	await lua("for line = 1, 5000 do core.chat_send_player('Ana', 'line ' .. line) end")
	await hears("line 5000")
	check(frames.size() > 1, "it took several frames")
	equal([chat.history.get_line_count(), chat.history.get_line(0)], [1000, "line 4001"], "the log")
	var shown = hud.recent.get_children().map(func(line): return line.get_parsed_text())
	equal(shown, range(4993, 5001).map(func(line): return "line %d" % line), "over the world")


func test_the_console_scrolls_selects_and_stays_open():
	var history = chat.history
	var top_line = func(): return history.get_line(history.get_first_visible_line())
	var is_at_end = func():
		var letter = history.get_rect_at_line_column(999, 0)
		return letter.position.y > 0 and letter.end.y <= history.size.y + 1
	InputSimulator.press(KEY_F10)
	await until("it shows the end", is_at_end)
	InputSimulator.press(KEY_PAGEUP)
	var reading = top_line.call()
	check(history.get_last_full_visible_line() < 990, "Page Up goes back")
	await tell("'news'")
	await hears("news")
	equal(top_line.call(), reading, "news leaves the reader in place")

	var start = history.global_position + Vector2(1, 1)
	InputSimulator.click(start)
	InputSimulator.click(start + Vector2(300, 0), MOUSE_BUTTON_LEFT, true)
	await until("a line can be selected", func(): return history.get_selected_text() == reading)
	push_letters("still here")
	InputSimulator.press(KEY_ENTER)
	await hears("<Ana> still here")
	check(chat.visible, "it stays open")
	await until("it is at the end again", is_at_end)
	hud.text_scale = 2.0
	await tell("'larger'")
	await hears("larger")
	await until("and with larger text", is_at_end)
	InputSimulator.click(start, MOUSE_BUTTON_WHEEL_UP)
	await tell("'unread'")
	await hears("unread")
	check(not is_at_end.call(), "the wheel scrolls back too")
	InputSimulator.press(KEY_F10)
	check(not OverseerInputFocus.is_taken(self), "its key closes it")
	equal(session.get_stats().problems, PackedStringArray(), "problems")
