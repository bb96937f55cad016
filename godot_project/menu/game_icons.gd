class_name GameIcons
extends RefCounted
## The pictures of the installed games, each read once.

const PLAIN: Texture2D = preload("res://addons/overseer/ui/icons/world.svg")
const SIDE: int = 96

var _known: Dictionary[String, Texture2D] = {"": PLAIN}


## `game` is one of [method LuantiLocalWorlds.get_games], or empty.
func of(game: Dictionary) -> Texture2D:
	var file: String = game.get("icon", "")
	if file not in _known:
		var picture: Image = Image.load_from_file(file)
		_known[file] = PLAIN
		if picture != null:
			picture.resize(SIDE, SIDE, Image.INTERPOLATE_LANCZOS)
			picture.generate_mipmaps()
			_known[file] = ImageTexture.create_from_image(picture)
	return _known[file]
