class_name OverseerRefreshQueue
extends RefCounted
## Refreshes the parts of the interface when the view changes: at once, or one in each frame.
##
## All of them together take too much of a headset's frame.

const KEY: StringName = &"pacer"

## While this is on, parts wait for [method refresh_next].
var is_paced: bool = false:
	set(on):
		is_paced = on
		while not on and is_behind():
			refresh_next()

var _due: Array[Callable] = []


## The one that all the parts of this view's interface share.
static func of(view: OverseerView) -> OverseerRefreshQueue:
	if not view.has_meta(KEY):
		view.set_meta(KEY, OverseerRefreshQueue.new())
	return view.get_meta(KEY)


## Calls `refresh` for each change of the view, or once for several.
static func watch(view: OverseerView, refresh: Callable) -> void:
	var pacer: OverseerRefreshQueue = of(view)
	view.changed.connect(func() -> void: pacer._ask(refresh))


func is_behind() -> bool:
	return not _due.is_empty()


func refresh_next() -> void:
	if is_behind():
		_due.pop_front().call()


func _ask(refresh: Callable) -> void:
	if not is_paced:
		refresh.call()
	elif refresh not in _due:
		_due.append(refresh)
