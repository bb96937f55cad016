class_name WorldForm
extends VBoxContainer
## Makes a world, or changes one's name and rules.

signal created(folder: String, title: String)
signal removal_wanted(world: Dictionary)
signal closed

const USUAL_GAME: String = "minetest"
# TRANSLATE
const WHERE: String = "Mod settings for this world alone go in %s"

var _local: LuantiLocalWorlds
var _games: Dictionary[String, Dictionary] = {}
## The world that is being changed, or empty for a new one.
var _world: Dictionary = {}

@onready var _name: OverseerTextField = %Name
@onready var _game: OverseerChoiceButtons = %Game
@onready var _about: Label = %About
@onready var _seed: OverseerTextField = %Seed
@onready var _mapgen: OverseerChoiceButtons = %Mapgen
@onready var _creative: OverseerChoiceButtons = %Creative
@onready var _damage: OverseerChoiceButtons = %Damage
@onready var _error: Label = %Error
@onready var _remove: Button = %Remove
@onready var _submit: Button = %Submit


func start(local: LuantiLocalWorlds) -> void:
	_local = local


## Opens on one of [method LuantiLocalWorlds.list_worlds], or on a new world if that is empty.
func open(world: Dictionary, new_name: String) -> void:
	_world = world
	_games.clear()
	var titles: Dictionary = {}
	for game: Dictionary in _local.get_games():
		_games[game.id] = game
		titles[game.id] = game.title
	var id: String = USUAL_GAME if USUAL_GAME in _games or _games.is_empty() else _games.keys()[0]
	_game.display(tr("Game"), titles, world.get("game", id))
	var switch: Dictionary = OverseerLanguage.labels(OverseerChoiceButtons.SWITCH)
	_creative.display(tr("Creative"), switch, world.get("creative", false))
	_damage.display(tr("Damage"), switch, world.get("damage", true))
	_name.text = world.get("name", new_name)
	_seed.clear()
	_remove.visible = world.get("has_overseer", false)
	_submit.text = tr("Create and play") if world.is_empty() else tr("Save")
	OverseerRows.put(_error, "")
	_on_game_chosen(_game.value)
	_name.grab_focus()
	_name.select_all()


## Shows only what this game leaves to the player.
func _on_game_chosen(id: String) -> void:
	var game: Dictionary = _games.get(id, {})
	var is_new: bool = _world.is_empty()
	OverseerRows.put(_about, game.description if is_new else tr(WHERE) % _world.settings_file)
	_show_row(_game, is_new)
	_show_row(_seed, is_new and game.has_seed)
	_show_row(_mapgen, is_new and game.mapgens.size() > 1)
	_show_row(_creative, "creative" not in game)
	_show_row(_damage, "damage" not in game)
	if is_new:
		var labels: Dictionary = {}
		for mapgen: String in game.mapgens:
			labels[mapgen] = mapgen
		_mapgen.display(tr("Map generator"), labels, game.mapgens[0])


func _show_row(control: Control, is_shown: bool) -> void:
	control.get_parent().visible = is_shown


func _on_submitted() -> void:
	var choices: Dictionary = {
		"name": _name.text.strip_edges(), "creative": _creative.value, "damage": _damage.value
	}
	var result: Dictionary = {}
	if _world.is_empty():
		choices.merge({"game": _game.value, "seed": _seed.text, "mapgen": _mapgen.value})
		result = _local.create_world(choices)
	else:
		result.error = _local.change_world(_world.folder, choices)
	OverseerRows.put(_error, result.get("error", ""))
	if "folder" in result:
		created.emit(result.folder, choices.name)
	elif not _error.visible:
		closed.emit()


func _on_remove_pressed() -> void:
	removal_wanted.emit(_world)


func _on_back_pressed() -> void:
	closed.emit()
