class_name Demo
extends Node
## Plays the main job through the keyboard and the mouse: a tunnel, planned in unknown rock.

const DEPTH: int = 6
const SIZE: Vector2i = Vector2i(12, 2)
## Where to try the tunnel's first corner, from the body. All are clear of the panels.
const SITES: Array[Vector2i] = [
	Vector2i(-6, -7), Vector2i(-6, 6), Vector2i(-6, -3), Vector2i(-6, 2)
]
const UNSEEN_WINDOW: Vector2i = Vector2i(1280, 720)
const ENOUGH_DUG: int = 20
const STEP_SECONDS: float = 90.0
const WORK_SECONDS: float = 300.0

var _game: Game
var _view: OverseerView
var _failure: String = ""
var _pictures: int = 0
var _level: int
var _tunnel: Rect2i


func _init(game: Game) -> void:
	_game = game
	_view = game.view


## Returns why it failed, or nothing when the tunnel was dug.
func play() -> String:
	if _can_draw():
		DirAccess.make_dir_recursive_absolute(_game.options.demo_folder)
	else:
		print("There is no display, so the demo saves no pictures.")
		get_window().size = UNSEEN_WINDOW
		Engine.max_fps = 60
	for step: Callable in [_look_around, _step_down, _draw_plan, _watch_work, _leave]:
		await step.call()
		if not _failure.is_empty():
			var failure: String = _failure
			await _picture("failed")
			return "The demo failed: %s" % failure
	return ""


func _look_around() -> void:
	if _game.options.view != "overseer":
		InputSimulator.press(KEY_O)
	await _until("the view shows land", _view.is_live)
	await _until("workers are in the view", func() -> bool: return _workers_shown() > 0)
	await _picture("surface")


func _step_down() -> void:
	_level = _view.get_level() - DEPTH
	while _view.get_level() > _level and _failure.is_empty():
		var next: int = _view.get_level() - 1
		InputSimulator.press(KEY_PAGEDOWN)
		await _until(
			"level %d shows" % next,
			func() -> bool: return _view.get_level() == next and _view.is_live()
		)


func _draw_plan() -> void:
	var body: Vector3i = Vector3i(_game.session.get_body_position().round())
	for site: Vector2i in SITES:
		_tunnel = Rect2i(Vector2i(body.x, body.z) + site, SIZE)
		if _count("sight", "unexplored") == _tunnel.get_area():
			break
	if _count("sight", "unexplored") < _tunnel.get_area():
		_failure = "there is no unknown rock %d levels under the fortress." % DEPTH
		return
	InputSimulator.click_on(_game.view.panels.tool_groups.button("Terrain"))
	for corner: Vector2i in [_tunnel.position, _tunnel.end - Vector2i.ONE]:
		InputSimulator.click(_view.get_cell_position(corner.x, corner.y))
	await _until(
		"there is a draft", func() -> bool: return _view.get_draft().get("complete", false)
	)
	await _picture("draft")


func _watch_work() -> void:
	_view.replied.connect(func(_ok: bool, reason: String) -> void: print(reason))
	InputSimulator.click_on(_game.view.panels.tools.draft.submit_button)
	await _until("the plan is accepted", func() -> bool: return _view.get_draft().is_empty())
	await _until("the plan is marked", _is_marked)
	await _picture("planned")
	var middle: Vector2i = _tunnel.get_center()
	var grip: Vector2 = _view.get_cell_position(middle.x, middle.y)
	InputSimulator.drag(grip, _view.size / 2.0, MOUSE_BUTTON_MIDDLE)
	for _step: int in 3:
		InputSimulator.click(_view.size / 2.0, MOUSE_BUTTON_WHEEL_UP)
	InputSimulator.move(Vector2.ONE)
	await _until("work reaches the tunnel", _is_open_for.bind(SIZE.x), WORK_SECONDS)
	await _picture("digging")
	await _until("the tunnel is finished", _is_open_for.bind(_tunnel.get_area()), WORK_SECONDS)
	await _until("its marks are gone", func() -> bool: return not _is_marked())
	await _picture("tunnel")
	await _until("the server calls the plan done", _is_done, WORK_SECONDS)
	var dug: int = _plans()[0].done if _is_done() else 0
	print("Workers cleared %d cells, the way in included." % dug)
	if dug < ENOUGH_DUG and _failure.is_empty():
		_failure = "only %d cells were dug." % dug


func _leave() -> void:
	InputSimulator.press(KEY_HOME)
	await _until("the surface shows", _view.is_live)
	await _picture("way-in")
	InputSimulator.press(KEY_ESCAPE)
	await _until("the view closes", func() -> bool: return not _view.is_open())
	await _picture("first-person")


func _workers_shown() -> int:
	var is_shown: Callable = func(actor: Node3D) -> bool:
		return actor.visible and not actor.get_meta("is_player")
	var models: Array[Node3D] = _game.first_person.entities.get_actors()
	return _view.get_figures().size() + models.filter(is_shown).size()


func _is_marked() -> bool:
	return _count("orders", []) < _tunnel.get_area()


func _is_open_for(cells: int) -> bool:
	return _count("node", "air") >= cells


## How many of the tunnel's cells have this fact in the view.
func _count(fact: String, value: Variant) -> int:
	var has_it: Callable = func(cell: Vector2i) -> bool:
		return _view.inspect(cell.x, cell.y).get(fact) == value
	return _cells().filter(has_it).size()


## Without officers' pages and proposals.
func _plans() -> Array[Dictionary]:
	return _view.get_plans().filter(
		func(plan: Dictionary) -> bool: return plan.kind != "page" and not plan.proposed
	)


func _is_done() -> bool:
	var plans: Array[Dictionary] = _plans()
	return (
		not plans.is_empty()
		and plans.all(func(plan: Dictionary) -> bool: return plan.done == plan.total)
	)


func _cells() -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for z: int in range(_tunnel.position.y, _tunnel.end.y):
		for x: int in range(_tunnel.position.x, _tunnel.end.x):
			cells.append(Vector2i(x, z))
	return cells


func _until(goal: String, is_met: Callable, seconds: float = STEP_SECONDS) -> void:
	var deadline: float = Time.get_ticks_msec() + seconds * 1000.0
	await get_tree().process_frame
	while _failure.is_empty() and not is_met.call():
		if Time.get_ticks_msec() > deadline:
			_failure = "waited %d seconds in vain until %s." % [seconds, goal]
		await get_tree().process_frame


func _can_draw() -> bool:
	return DisplayServer.get_name() != "headless"


func _picture(title: String) -> void:
	if not _can_draw():
		return
	_pictures += 1
	var path: String = _game.options.demo_folder.path_join("%d-%s.png" % [_pictures, title])
	await get_tree().process_frame
	var error: String = await Unattended.save_picture(get_viewport(), path)
	print("Saved ", path)
	if _failure.is_empty():
		_failure = error
