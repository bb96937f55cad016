extends "../support/mock_server_suite.gd"
## Captures `addon/sample.tres` from `level.txt`: `cargo xtask script tests/sample/make.gd`.
## server: without modpack
## setting: mg_name = singlenode

const NODES := [
	"stone",
	"ore",
	"dirt",
	"sand",
	"flags",
	"planks",
	"grass",
	"trunk",
	"lava",
	"glass",
	"water",
	"flowers",
	"chest",
	"bed",
	"lamp"
]
const OPEN := ["water", "flowers", "lamp"]
const SLICES := 9
## What each letter's column holds, from the level down. A digit is a pit of that depth.
const COLUMNS := {
	"?": [],
	"#": ["stone"],
	"o": ["ore"],
	"d": ["dirt"],
	"T": ["trunk"],
	"G": ["glass"],
	".": ["", "flags"],
	"_": ["", "planks"],
	"=": ["", "flags"],
	":": ["", "stone"],
	",": ["", "grass"],
	"*": ["flowers", "grass"],
	"l": ["lamp", "flags"],
	"b": ["bed", "planks"],
	"c": ["chest", "planks"],
	"L": ["", "lava"],
	"s": ["", "", "", "", "", "", "sand"],
	"w": ["", "", "", "", "", "", "water", "sand"],
	"u": ["", "", ""],
	"%": ["", "", "", "", "", "", "", "", ""],
}
## Nobody is looking west of here.
const FIRST_SEEN := 9
## East of here, pits are in the open.
const HILLSIDE := 35

var rows := FileAccess.get_file_as_string(beside("level.txt")).strip_edges().split("\n")


func beside(file):
	return get_script().resource_path.get_base_dir().path_join(file)


func test_the_sample_is_captured():
	await start_game("mason")
	var request = await open({"body": {"x": 23.5, "y": LEVEL, "z": 11.5}})
	var message = layer(request).merged(terrain(), true)
	message.merge({"orders": orders(), "overlays": overlays()})
	await say_in_parts(JSON.stringify(message.merged({"v": 1})))
	await until("it shows", view.is_live)
	equal(session.get_stats().problems, [], "problems")
	equal(ResourceSaver.save(view.capture(), beside("../../addon/sample.tres")), OK, "saving")


func say_in_parts(text):
	var count = ceili(text.length() / 30000.0)
	for index in count:
		var data = Marshalls.utf8_to_base64(text.substr(index * 30000, 30000))
		await say({"t": "part", "id": 1, "i": index + 1, "n": count, "data": data})


func column(x, z):
	var letter = rows[rows.size() - 1 - z][x]
	if not letter.is_valid_int():
		return COLUMNS[letter]
	var nodes = range(mini(letter.to_int(), SLICES - 2) + int(x > HILLSIDE)).map(
		func(_depth): return ""
	)
	return nodes + ["grass" if x > HILLSIDE else "stone"]


func terrain():
	var slices = range(SLICES).map(func(_depth): return {"cells": [], "states": [], "walls": []})
	for z in rows.size():
		for x in rows[0].length():
			var nodes = column(x, z)
			for depth in SLICES:
				var is_known = depth < nodes.size()
				var is_next = depth == nodes.size() and (depth == 0 or nodes[-1] == "")
				var seen = VISIBLE if x >= FIRST_SEEN else REMEMBERED
				var unseen = UNEXPLORED if is_next else WITHHELD
				var is_wall = not is_known and not is_next and depth < deepest_beside(x, z)
				slices[depth].cells.append(NODES.find(nodes[depth]) + 2 if is_known else 0)
				slices[depth].states.append(seen if is_known else unseen)
				slices[depth].walls.append(
					NODES.find("dirt" if x > HILLSIDE else "stone") + 2 if is_wall else 0
				)
	var entry = func(id): return {"name": "sample:" + id, "texture": "", "open": id in OPEN}
	var rest = {
		"rect": span(0, rows[0].length() - 1, 0, rows.size() - 1),
		"palette": NODES.map(entry),
		"dates": slices[0].cells.map(func(_code): return 3),
		"floors": slices[1].cells,
		"below": slices.slice(1),
	}
	return rest.merged(slices[0])


func deepest_beside(x, z):
	var last = Vector2i(rows[0].length() - 1, rows.size() - 1)
	var depth_at = func(step):
		var cell = (Vector2i(x, z) + step).clamp(Vector2i.ZERO, last)
		return column(cell.x, cell.y).count("")
	return [Vector2i.UP, Vector2i.DOWN, Vector2i.LEFT, Vector2i.RIGHT].map(depth_at).max()


func orders():
	var marks = []
	var areas = {
		"done": Rect2i(11, 6, 1, 2),
		"in_progress": Rect2i(11, 5, 1, 1),
		"accepted": Rect2i(9, 2, 6, 3),
		"blocked": Rect2i(6, 3, 3, 1),
		"proposed": Rect2i(28, 3, 4, 3),
	}
	for state in areas:
		var area = areas[state]
		for index in area.get_area():
			var cell = area.position + Vector2i(index % area.size.x, index / area.size.x)
			var pos = {"x": cell.x, "y": LEVEL, "z": cell.y}
			marks.append({"pos": pos, "state": state, "kind": "dig", "progress": 0.6})
	return marks


func overlays():
	var rooms = [{"rect": span(10, 12, 9, 12)}]
	for tier in 4:
		var rect = span(8 + tier * 6, 12 + tier * 6, 18, 20)
		rooms.append({"rect": rect, "surveyed": true, "tier": tier, "title": "Bedroom"})
	var traffic = []
	for x in range(13, 21):
		traffic += [x, 16, [5, 20, 60, 200][(x - 13) / 2]]
	return {
		"rooms": rooms,
		"miasma": [{"x": 38, "y": LEVEL, "z": 4, "scent": 3.4, "kind": "carcass"}],
		"traffic": traffic,
		"workers": [{"here": true, "x": 26, "z": 16, "trail": [23, 16, 24, 16, 25, 16]}],
		"zones": [{"rect": span(6, 7, 9, 11)}],
		"areas": [{"rect": span(21, 25, 11, 13)}],
		"refuse": [{"rect": span(38, 39, 3, 4)}],
		"locks": [{"x": 8, "z": 10}],
		"stations": [{"x": 33, "z": 12, "ring": 1}],
		"watch": [{"x": 30, "z": 12, "kind": "door"}],
	}
