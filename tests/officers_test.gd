extends "support/interface_suite.gd"
## Pages, proposals and roles, against a server other than our modpack.
## server: without modpack

const LAVA := {
	"id": "p02",
	"level": "danger",
	"state": "new",
	"from": "Miner",
	"text": AWKWARD,
	"pos": {"x": 40, "y": LEVEL - 2, "z": 9},
}
const HUNGER := {"id": "p03", "level": "grave", "state": "new", "text": "No wood"}
const OFFERED := {"can_cancel": true, "can_act": true, "done": 0}
const ENTRIES := [
	{
		"id": "page:p03",
		"kind": "page",
		"state": "New",
		"by": "Mason",
		"total": 3,
		"reason": "No wood"
	},
	{
		"id": "r1",
		"kind": "furniture",
		"title": "Beds for the bedless",
		"state": "Proposed",
		"confirm": true,
		"by": "ana",
		"author": "Director",
		"total": 2,
		"pos": {"x": 1, "y": LEVEL, "z": 1},
	},
	{"id": "o1", "kind": "dig", "state": "Queued", "by": AWKWARD, "total": 9, "can_act": false},
]
const FAMILIES := {
	"Terrain": ["dig"],
	"Gather": ["chop"],
	"Build": ["wall", "floor", "stairs", "ladder", "door", "furniture", "chest", "ornament"],
	"Zones": ["room:bedroom", "refuse", "stock", "unstock", "unzone"],
	"Devices": ["lock", "unlock", "lever", "link", "pull"],
	"Defence": ["forbid", "station", "watch", "protect", "enlist", "dismiss", "undefend"],
}
const MEMBERS := [
	{"name": "ana", "role": "owner", "online": true},
	{"name": "bo", "role": "planner", "invited": true},
	{"role": "viewer"},
]


func offer_tools(more = {}):
	var tools = []
	for family in FAMILIES:
		for id in FAMILIES[family]:
			tools.append(more.merged({"id": id, "title": id.capitalize(), "family": family}))
	await say({"t": "pong", "capabilities": {"tools": tools, "features": features}})


func raise(page, what = "raised"):
	await say({"t": "page", "what": what, "page": page})


func last_seen():
	await until("a page is seen", func(): return await last_heard("seen") != null)
	var id = (await last_heard("seen")).id
	await lua("probe.puppet.heard = {}")
	return id


func test_the_red_line_locates_the_newest_danger_and_marks_it_seen():
	await start_game("ana")
	game.settings.set_guided(true)
	var older = {"id": "p01", "level": "danger", "state": "new", "text": "An intruder"}
	await open({"pages": [LAVA, null, {"text": "No id"}, older]})
	await raise(HUNGER)
	var shown = func(): return [text_of(ui, "Alarm"), text_of(ui.header, "Unseen")]
	equal(shown.call(), ["Miner: " + AWKWARD, "3"], "the line and the count")
	await click(ui.alarm)
	equal(await last_seen(), "page:p02", "the page")
	equal(view.get_level(), LEVEL - 2, "the level")
	check(view.clear_area.get_global_rect().has_point(view.get_cell_position(40, 9)), "in sight")
	equal(shown.call(), ["An intruder", "2"], "the next danger")
	InputSimulator.press(KEY_G)
	equal(await last_seen(), "page:p01", "a page with no place, by key")
	equal(shown.call(), [null, "1"], "no danger")
	await raise(LAVA)
	equal(text_of(ui.header, "Unseen"), "2", "a page that is raised again")
	await raise({"id": "p02"}, "done")
	equal(shown.call(), [null, "1"], "and done")
	InputSimulator.press(KEY_HOME)


func test_alerts_proposals_and_plans_are_listed_apart_with_their_own_buttons():
	features = ["priority", "pause"]
	await say({"t": "plans", "plans": ENTRIES.map(func(entry): return entry.merged(OFFERED))})
	equal(text_of(ui.header, "Proposed"), "1", "the badge on Plans")
	var expected = [
		["Note", "New, 3 times", "From Mason", "Act", "Clear", null],
		["Beds for the bedless", "Proposed", "By Director", "Confirm", "Reject", null],
		["dig", "Queued, 0 of 9 done", "By " + AWKWARD, null, "Cancel", "Normal priority"],
	]
	for index in ENTRIES.size():
		var card = await card_of(ENTRIES[index].id)
		var parts = ["Title", "State", "Author", "Act", "Cancel", "Rank"]
		equal(parts.map(func(part): return text_of(card, part)), expected[index], "the card")
		equal(ui.lists.entries.rows.get_child_count(), 1, "the rows of its list")
		var bar = ui.lists.row(ENTRIES[index].id).get_node("%Progress")
		equal(bar.visible, index == 2, "whether it has a bar")
	equal([await last_seen(), text_of(ui.header, "Unseen")], ["page:p03", null], "leaving Alerts")
	await raise(HUNGER)
	await say({"t": "plans", "plans": ENTRIES.map(func(entry): return entry.merged(OFFERED))})
	await click((await entry_row("page:p03")).choose)
	equal([await last_seen(), text_of(ui.header, "Unseen")], ["page:p03", null], "seeing")
	for index in 2:
		var card = await card_of(ENTRIES[index].id)
		for press in [["%Act", "act"], ["%Cancel", "cancel"]]:
			await click(card.get_node(press[0]))
			equal(await answer(press[1]), {"id": ENTRIES[index].id}, press[0])


func test_a_planner_proposes_a_named_room_and_undo_drops_it():
	features = ["propose"]
	summary = "You may propose work"
	await offer_tools()
	equal(text_of(ui.header, "Rights"), summary, "the summary")
	await choose("room:bedroom")
	check(ui.overlay_bar.get_node("%Rooms").button_pressed, "a room's tool turns Rooms on")
	await type_in(ui.tools.get_node("%RoomName"), AWKWARD)
	await draw(Vector2i(1, 1), Vector2i(3, 2))
	equal(text_of(ui.tools.draft, "Submit"), "Propose", "the button")
	await click(ui.tools.draft.submit_button)
	equal((await answer("order", {"ok": true, "id": "r1"})).name, AWKWARD, "the name")
	equal(text_of(ui.tools, "RoomName"), "", "the next room's name")
	await click(ui.header.get_node("%Undo"))
	equal(await answer("cancel"), {"id": "r1"}, "the undoing")


func test_a_right_taken_away_blocks_the_draft_but_keeps_it():
	await choose("link")
	await draw(Vector2i(5, 1), Vector2i(1, 4))
	equal(text_of(ui.tools.draft, "Size"), "2 cells", "a link's size")
	await offer_tools({"disabled": true, "reason": "Viewers only look"})
	equal(text_of(ui.tools.draft, "Problem"), "Viewers only look", "the draft's problem")
	check(ui.tools.draft.submit_button.disabled and not view.submit(), "it cannot be sent")
	await offer_tools()
	await click(ui.tools.draft.submit_button)
	var sent = await answer("order")
	equal([sent.a.x, sent.b.x], [5.0, 1.0], "its ends, once the right is back")
	await click(ui.tool_groups.button("Select"))
	await offer_tools({"disabled": true, "reason": "Viewers only look"})
	await click(ui.tool_groups.button("Defence"))
	equal(
		[view.get_tool(), text_of(ui.tools, "Help")], ["inspect", "Viewers only look"], "a family"
	)
	await offer_tools()


func test_an_owner_runs_the_members_and_others_only_read_them():
	equal(text_of(ui.header, "Members"), null, "the button on a server without members")
	features = ["members"]
	await offer_tools()
	await click(ui.header.get_node("%Members"))
	await until("members are asked for", func(): return await last_heard("members") != null)
	await say({"t": "members", "members": MEMBERS})
	var members = ui.lists.members
	var row = ui.lists.row("bo")
	equal([members.rows.get_child_count(), text_of(row, "Standing")], [2, "Planner, invited"], "bo")
	var controls = [text_of(row, "Manager"), text_of(members, "Invite"), text_of(members, "Rename")]
	equal(controls, [null, null, null], "a guest's controls")
	features = ["members", "roles", "rename", "workers", "enlist"]
	await offer_tools()
	await click(row.get_node("%Manager"))
	equal(await answer("role", {"ok": false}), {"name": "bo", "role": "manager"}, "a promotion")
	check(not row.get_node("%Manager").button_pressed, "a refused role does not show")
	await click(row.get_node("%Remove"))
	equal(await answer("role"), {"name": "bo", "role": "none"}, "a removal")
	await type_in(members.get_node("%Player"), "bo")
	await click(members.get_node("%Invite"))
	equal(text_of(ui.toast, "Text"), "bo is on the list already.", "inviting a member")
	await type_in(members.get_node("%Player"), "cy")
	InputSimulator.press(KEY_ENTER)
	equal(await answer("role"), {"name": "cy", "role": "viewer"}, "an invitation")
	await type_in(members.get_node("%Fortress"), AWKWARD)
	await click(members.get_node("%Rename"))
	equal(await answer("rename"), {"name": AWKWARD}, "the new name")


func test_a_worker_is_enlisted_from_the_list():
	await click(ui.header.get_node("%Workers"))
	var worker = {"id": "w1", "name": "Brok", "pos": LAVA.pos, "vigour": 41.5}
	await say({"t": "workers", "workers": [worker]})
	var row = ui.lists.row("w1")
	equal(cell_of(row.cells, "Vigour"), "41%", "vigour")
	await click(row.get_node("%Enlist"))
	equal(await answer("enlist"), {"id": "w1", "enlisted": true}, "enlisting")
	await say({"t": "workers", "workers": [worker.merged({"enlisted": true})]})
	check(row.get_node("%Enlist").button_pressed, "the toggle follows the server")


func test_a_name_is_not_taken_for_a_translation_key():
	var words = Translation.new()
	words.locale = TranslationServer.get_locale()
	words.add_message("Brok", "Translated")
	TranslationServer.add_translation(words)
	equal(
		[tr("Brok"), ui.lists.row("w1").cells.get_node("Name").atr("Brok")],
		["Translated", "Brok"],
		"it"
	)
	TranslationServer.remove_translation(words)


func test_everything_fits_with_seven_families_and_a_danger():
	await raise(LAVA.merged({"text": AWKWARD.repeat(9)}, true))
	for overlay in ["rooms", "miasma", "traffic"]:
		view.set_overlay_shown(overlay, true)
	for size in [Vector2i(960, 640), Vector2i(1920, 1080)]:
		for factor in [1.0, 2.0]:
			root.size = size
			game.settings.set_text_scale(factor)
			var what = "%s at %d%%, " % [size, factor * 100]
			for id in ["ornament", "undefend", "room:bedroom"]:
				# A server that says nothing for twelve seconds loses its view.
				await say({"t": "pong"})
				await choose(id)
				await check_layout(what + id)
			view.pick(1, 1)
			view.pick(2, 1)
			await check_layout(what + "a draft")
			view.discard_draft()
			for key in [KEY_P, KEY_J, KEY_M, KEY_K]:
				InputSimulator.press(key)
				await check_layout(what + OS.get_keycode_string(key))
