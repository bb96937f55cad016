class_name OverseerMarkers
extends Node
## The player's jellyfish: the tools and keys that release and direct them, and which is chosen.

## A line for the player.
signal said(text: String)

const FAMILY: String = "Markers"
# TRANSLATE
const TOOLS: Dictionary[String, Array] = {
	"marker:release":
	["Release", "Click to release a jellyfish. Everyone in the fortress sees it."],
	"marker:send": ["Send", "Click where the ringed jellyfish should go, or on another of yours."],
	"marker:patrol": ["Patrol", "Click a place. The ringed jellyfish goes there and back."],
	"marker:gather": ["Gather", "Click a place. All your jellyfish meet around it."],
}
## From the middle of a cell to a jellyfish over it.
const LIFT: Vector3 = Vector3(0, 0.6, 0)
## In nodes, as are the next three: how near a click must be to choose a jellyfish.
const CHOOSING: float = 0.8
## How far the eyes' aim reaches, by what steps, and where a jellyfish goes if it meets nothing.
const REACH: float = 64.0
const STRIDE: float = 0.25
const IN_THE_AIR: float = 6.0

var fabric: FabricClient
## The id of the jellyfish that is told what to do, or 0.
var chosen: int = 0:
	set(id):
		chosen = id
		_entities.chosen = id

var _view: OverseerView
var _entities: FabricEntityRoot
var _first_person: OverseerFirstPerson
## The one that was last released, until it has been heard of.
var _coming: int = 0
## The one that was last dismissed or given away, which is still heard of for a while.
var _going: int = 0


func _unhandled_input(event: InputEvent) -> void:
	if _first_person == null or not _first_person.player.steering:
		return
	if event.is_action_pressed("marker_release"):
		release(_aim())
	elif event.is_action_pressed("marker_send"):
		_send(_aim())
	elif event.is_action_pressed("marker_dismiss"):
		dismiss()


## With no `first_person`, jellyfish are directed only from the view.
func start(
	view: OverseerView,
	client: FabricClient,
	entities: FabricEntityRoot,
	first_person: OverseerFirstPerson
) -> void:
	_view = view
	fabric = client
	_entities = entities
	_first_person = first_person
	fabric.changed.connect(_offer_tools)
	fabric.answered.connect(_on_answered)
	view.tool_used.connect(_on_tool_used)
	said.connect(_show)


## The ids of the player's own.
func own() -> PackedInt32Array:
	return fabric.get_jellyfish(fabric.get_owner_id())


## Chooses another if the chosen one is no longer the player's, and says whether there is one.
func settle() -> bool:
	var ids: PackedInt32Array = own()
	if _coming in ids or not fabric.is_joined():
		_coming = 0
	if chosen not in ids and (chosen != _coming or chosen == 0):
		var staying: Array = Array(ids).filter(func(id: int) -> bool: return id != _going)
		chosen = 0 if staying.is_empty() else staying[0]
	return chosen != 0


## Chooses it too, and returns its id.
func release(place: Vector3) -> int:
	chosen = fabric.spawn_jellyfish(place)
	_coming = chosen
	return chosen


func choose_next() -> void:
	var ids: PackedInt32Array = own()
	if not ids.is_empty():
		chosen = ids[(ids.find(chosen) + 1) % ids.size()]


func dismiss() -> void:
	if _has_one() and fabric.dismiss(chosen):
		_let_go()


## Has the chosen one follow an operator, or go to them and become theirs.
func send_to(operator: int, is_gift: bool) -> void:
	if not _has_one():
		return
	if not is_gift:
		fabric.follow(chosen, operator)
	elif fabric.hand_over(chosen, operator):
		_let_go()


func _show(text: String) -> void:
	if _view.is_open() or _first_person == null:
		_view.blocked.emit(text)
	else:
		_first_person.hud.status.say(text)


func _let_go() -> void:
	_going = chosen
	_coming = 0
	chosen = 0


func _has_one() -> bool:
	var has_one: bool = settle()
	if not has_one:
		said.emit(tr("You have no jellyfish. Release one first."))
	return has_one


## With none to send, it releases one.
func _send(place: Vector3) -> void:
	if settle():
		fabric.go_to(chosen, place)
	else:
		release(place)


## Just short of the first node that the player looks at, or over the cavalier view's pointer.
func _aim() -> Vector3:
	var pointed: Dictionary = _first_person.cavalier.get_pointed()
	if not pointed.is_empty():
		return Vector3(pointed.cell) + Vector3.UP + LIFT
	var eye: Transform3D = fabric.session.get_eye_transform()
	var from: Vector3 = eye.origin * OverseerPresence.MIRROR
	var way: Vector3 = -eye.basis.z * OverseerPresence.MIRROR
	for step: int in range(1, int(REACH / STRIDE)):
		var point: Vector3 = from + way * step * STRIDE
		if fabric.session.get_node_name(Vector3i(point.round())) not in ["air", "ignore", ""]:
			return (point - way * STRIDE).round() + LIFT
	return from + way * IN_THE_AIR


func _offer_tools() -> void:
	var tools: Array[Dictionary] = []
	for id: String in TOOLS if fabric.is_offered() else {}:
		tools.append(
			{"id": id, "title": tr(TOOLS[id][0]), "help": tr(TOOLS[id][1]), "family": FAMILY}
		)
	_view.set_own_tools(tools)


func _on_tool_used(tool: String, cell: Vector3i) -> void:
	var place: Vector3 = Vector3(cell) + LIFT
	var is_there: Callable = func(id: int) -> bool:
		return (
			id != chosen
			and fabric.get_entity(id).get("position", Vector3.INF).distance_to(place) < CHOOSING
		)
	if tool == "marker:release":
		release(place)
	elif tool == "marker:gather" and _has_one():
		fabric.gather(chosen, place)
	elif tool in ["marker:send", "marker:patrol"]:
		var others: Array = Array(own()).filter(is_there)
		if not others.is_empty():
			chosen = others[0]
		elif tool == "marker:send":
			_send(place)
		elif _has_one():
			fabric.patrol(chosen, [place])


func _on_answered(id: int, ok: bool, reason: String) -> void:
	if not ok:
		said.emit(reason)
		_coming = 0 if id == _coming else _coming
		_going = 0 if id == _going else _going
