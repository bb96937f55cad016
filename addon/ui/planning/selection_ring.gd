class_name OverseerSelectionRing
extends Control
## Rings the figure of the worker whose sheet is open.

## In cells, and the least in pixels, since figures stop shrinking on a far map.
const RADIUS: float = 0.7
const LEAST_RADIUS: float = 16.0

var _view: OverseerView
## The worker's id, or nothing.
var _worker: String = ""


func _ready() -> void:
	set_process(false)


func _process(_delta: float) -> void:
	var pixel: Vector2 = Vector2.INF
	var beside: Vector2 = Vector2.INF
	for figure: Dictionary in _view.get_figures():
		if figure.id == _worker:
			pixel = _view.get_point_position(figure.position)
			beside = _view.get_point_position(figure.position + Vector3.RIGHT * RADIUS)
	visible = _view.draws_map and pixel.is_finite() and beside.is_finite()
	if visible:
		size = Vector2.ONE * 2.0 * roundf(maxf(pixel.distance_to(beside), LEAST_RADIUS))
		position = pixel - size / 2.0


func _draw() -> void:
	var colour: Color = get_theme_color("font_color", "Kicker")
	draw_circle(size / 2.0, size.x / 2.0, Color.BLACK, false, 4.0, true)
	draw_circle(size / 2.0, size.x / 2.0, colour, false, 2.0, true)


func start(view: OverseerView) -> void:
	_view = view
	view.sheets_changed.connect(_find_worker)
	view.opened.connect(_find_worker)


func _find_worker() -> void:
	_worker = ""
	for sheet: Dictionary in _view.get_sheets():
		if sheet.worker:
			_worker = sheet.worker
	set_process(not _worker.is_empty())
	visible = visible and is_processing()
