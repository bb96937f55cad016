class_name WorldsPage
extends VBoxContainer
## Lists the local worlds, the last played first.

signal chosen(folder: String, title: String)
## The player wants to change this world, or to make one if it is empty.
signal form_wanted(world: Dictionary)

const ROW: PackedScene = preload("res://addons/overseer/ui/parts/list_entry.tscn")
const CHANGE: Texture2D = preload("res://addons/overseer/ui/icons/settings.svg")
# TRANSLATE
const NO_GAMES: String = "Luanti has no games. Install one from its Content tab, and come back."

var _local: LuantiLocalWorlds
var _icons: GameIcons = GameIcons.new()
var _worlds: Array[Dictionary] = []
var _games: Dictionary[String, Dictionary] = {}
var _has_looked: bool = false
var _problem: String = ""

@onready var _rows: VBoxContainer = %Rows
@onready var _empty: Control = %Empty
@onready var _error: Label = %Error
@onready var _new: Button = %New


func start(local: LuantiLocalWorlds) -> void:
	_local = local
	local.games_found.connect(_on_games_found)


func refresh() -> void:
	var found: Dictionary = _local.list_worlds()
	_worlds.assign(found.get("worlds", []))
	OverseerRows.show(_rows, ROW, _worlds, "folder", _display)
	OverseerRows.put(_error, found.get("error", _problem))
	_empty.visible = _worlds.is_empty()
	_new.disabled = _games.is_empty()


func take_focus() -> void:
	(_new if _worlds.is_empty() else row(_worlds[0].folder).button).grab_focus()


func row(folder: String) -> OverseerListEntry:
	return OverseerRows.find(_rows, folder)


## A name to offer for a new world.
func unused_name() -> String:
	var names: Array = _worlds.map(func(world: Dictionary) -> String: return world.name)
	var number: int = 1
	while tr("World %d") % number in names:
		number += 1
	return tr("World %d") % number


func _display(entry: OverseerListEntry, world: Dictionary) -> void:
	var game: Dictionary = _games.get(world.game, {})
	var parts: PackedStringArray = [game.get("title", world.game)]
	if _has_looked and game.is_empty() and not world.has_own_game:
		parts[0] = tr("%s (not installed)") % parts[0]
	parts.append(
		tr("Creative") if world.creative else tr("Survival") if world.damage else tr("No damage")
	)
	parts.append(_age(Time.get_unix_time_from_system() - world.played))
	entry.display(world.name, "  ·  ".join(parts), _icons.of(game))
	entry.on_pressed(chosen.emit.bind(world.folder, world.name))
	entry.offer(tr("Change %s") % world.name, CHANGE, form_wanted.emit.bind(world))


func _age(seconds: float) -> String:
	var minutes: int = floori(seconds / 60.0)
	var hours: int = floori(minutes / 60.0)
	var days: int = floori(hours / 24.0)
	if days > 0:
		return tr_n("%d day ago", "%d days ago", days) % days
	if hours > 0:
		return tr_n("%d hour ago", "%d hours ago", hours) % hours
	if minutes > 0:
		return tr_n("%d minute ago", "%d minutes ago", minutes) % minutes
	return tr("just now")


func _on_games_found(problem: String) -> void:
	_has_looked = true
	_games.clear()
	for game: Dictionary in _local.get_games():
		_games[game.id] = game
	_problem = tr(NO_GAMES) if _games.is_empty() and problem.is_empty() else problem
	refresh()


func _on_new_pressed() -> void:
	form_wanted.emit({})
