class_name OverseerMinimap
extends PanelContainer
## The known ground from above and from the south, with plans, workers and alerts.
## A click goes there.

const BACKGROUND: Color = Color(0.07, 0.08, 0.1)
const OUTLINE: Color = Color(0.0, 0.0, 0.0, 0.8)
## How strong the dots of other levels are, from above.
const ELSEWHERE: float = 0.45

## With none, the nearest is used.
@export var view: OverseerView

var _chart: Dictionary = {}
## Each is a cell, a colour and a radius. The last is drawn on top.
var _dots: Array[Array] = []
var _focus: Vector3

@onready var top: Control = %Top
@onready var side: Control = %Side


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _process(_delta: float) -> void:
	if is_visible_in_tree() and view != null and view.get_focus() != _focus:
		_redraw()


## Where a place is drawn in [member top] or [member side].
func pixel_of(pane: Control, place: Vector3) -> Vector2:
	var frame: Rect2 = _frame(pane)
	var share: Vector2 = (
		(_flat(pane, place - Vector3(_chart.low)) + Vector2.ONE / 2.0) / _extent(pane)
	)
	return frame.position + Vector2(share.x, 1.0 - share.y) * frame.size


func is_drawn() -> bool:
	return not _chart.is_empty()


func _refresh() -> void:
	if view == null or not is_visible_in_tree():
		return
	_chart = view.get_chart()
	_dots.clear()
	for plan: Dictionary in view.get_plans():
		if "cell" in plan and plan.kind != "page" and plan.state != "Done":
			var state: String = "blocked" if plan.state == "Blocked" else "accepted"
			_dots.append(
				[plan.cell, get_theme_color("proposed" if plan.proposed else state, "Order"), 2.5]
			)
	var worker: Color = get_theme_color("worker", "Legend")
	for cell: Vector3i in view.get_crew():
		_dots.append([cell, worker, 1.5])
	for page: Dictionary in view.get_pages():
		if "cell" in page:
			_dots.append([page.cell, get_theme_color(page.level, "Page"), 4.0])
	_redraw()


func _redraw() -> void:
	_focus = view.get_focus()
	top.queue_redraw()
	side.queue_redraw()


func _flat(pane: Control, place: Vector3) -> Vector2:
	return Vector2(place.x, place.z if pane == top else place.y)


func _extent(pane: Control) -> Vector2:
	return _flat(pane, Vector3(_chart.high - _chart.low) + Vector3.ONE)


## The map keeps its proportions. The profile is as wide as that, and as high as it can be.
func _frame(pane: Control) -> Rect2:
	var scales: Vector2 = top.size / _extent(top)
	var fitted: Vector2 = _extent(top) * minf(scales.x, scales.y)
	fitted.y = fitted.y if pane == top else side.size.y
	return Rect2((pane.size - fitted) / 2.0, fitted)


func _draw_pane(is_top: bool) -> void:
	var pane: Control = top if is_top else side
	pane.draw_rect(Rect2(Vector2.ZERO, pane.size), BACKGROUND)
	if not is_drawn():
		return
	pane.draw_texture_rect(_chart.top if is_top else _chart.side, _frame(pane), false)
	var middle: Vector2 = pixel_of(pane, _focus)
	if is_top:
		var window: Vector2 = _chart.window * _frame(top).size / _extent(top)
		pane.draw_rect(Rect2(middle - window / 2.0, window), Color.WHITE, false, 1.0)
	else:
		pane.draw_line(Vector2(0.0, middle.y), Vector2(pane.size.x, middle.y), Color.WHITE, 1.0)
	for dot: Array in _dots:
		var is_here: bool = not is_top or dot[0].y == int(_focus.y) or dot[2] > 3.0
		var strength: Color = Color(1.0, 1.0, 1.0, 1.0 if is_here else ELSEWHERE)
		var box: Rect2 = Rect2(pixel_of(pane, dot[0]), Vector2.ZERO).grow(dot[2])
		pane.draw_rect(box.grow(1.0), OUTLINE * strength)
		pane.draw_rect(box, dot[1] * strength)


func _on_pane_input(event: InputEvent, is_top: bool) -> void:
	var mouse: InputEventMouse = event as InputEventMouse
	var button: InputEventMouseButton = event as InputEventMouseButton
	var is_click: bool = (
		button != null and button.pressed and button.button_index == MOUSE_BUTTON_LEFT
	)
	var is_drag: bool = (
		event is InputEventMouseMotion and mouse.button_mask == MOUSE_BUTTON_MASK_LEFT
	)
	if not (is_click or is_drag) or not is_drawn():
		return
	var pane: Control = top if is_top else side
	var share: Vector2 = ((mouse.position - _frame(pane).position) / _frame(pane).size).clampf(
		0.0, 0.999
	)
	var offset: Vector2i = Vector2i(Vector2(share.x, 1.0 - share.y) * _extent(pane))
	var cell: Vector3i = Vector3i(view.get_focus().round())
	cell.x = _chart.low.x + offset.x
	if is_top:
		cell.z = _chart.low.z + offset.y
	else:
		cell.y = _chart.low.y + offset.y
	view.jump_to(cell)
