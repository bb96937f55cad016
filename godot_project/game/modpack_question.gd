class_name ModpackQuestion
extends RefCounted
## Asks before a world that Overseer did not create gets the modpack.

# TRANSLATE
const TITLE: String = "Add Overseer to %s?"
# TRANSLATE
const TEXT: String = (
	"Fortresses need the Overseer modpack, which would be copied into this world. "
	+ "Without it, you play the world as it is."
)
# TRANSLATE
const WAY_BACK: String = "To take it out later, use the button beside the world in the menu."
# TRANSLATE
const WAY_IN: String = "This world is yours: leave it, open it again and choose Add."


## Whether the player has yet to answer for this local world.
static func is_open(destination: Destination) -> bool:
	var is_answered: bool = destination.modpack_use != LuantiLocalServer.MODPACK_IF_AGREED
	return not is_answered and LuantiLocalWorlds.needs_consent(destination.world)


## Asks about the game's destination, and goes there once the player has answered.
static func ask(game: Game) -> void:
	var add: Callable = _answer.bind(game, LuantiLocalServer.MODPACK_ADD)
	game.notice.offer(game.tr(TITLE) % game.destination.title, game.tr(TEXT), game.tr("Add"), add)
	game.notice.set_detail(game.tr(WAY_BACK))
	game.notice.set_way_out(game.tr("Cancel"), game.leave)
	game.notice.set_alternative(
		game.tr("Play without"), _answer.bind(game, LuantiLocalServer.MODPACK_SKIP)
	)


## Adds to the notice of a view that did not open, which is worded for someone else's server.
static func explain_refusal(cause: String, game: Game) -> void:
	if cause == "no_modpack" and game.destination.is_local():
		game.notice.set_detail(game.tr(WAY_IN))


static func _answer(game: Game, modpack_use: int) -> void:
	game.destination.modpack_use = modpack_use
	if (
		modpack_use == LuantiLocalServer.MODPACK_SKIP
		and game.options.view in ["overseer", "operator"]
	):
		game.options.view = "first-person"
	game.go(game.destination)
