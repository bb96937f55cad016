class_name OverseerLanguage
extends RefCounted
## The language of the interface. It is the locale of Godot's [TranslationServer].

## The setting's choice that follows the operating system.
const SYSTEM: String = "system"
const CATALOGUES: String = "res://addons/overseer/locale"


## Gives Godot the addon's translations, so that a project need not list them in its settings.
static func load_catalogues() -> void:
	for file: String in ResourceLoader.list_directory(CATALOGUES):
		if file.get_extension() == "po":
			TranslationServer.add_translation(load(CATALOGUES.path_join(file)))


static func use(language: String) -> void:
	TranslationServer.set_locale(OS.get_locale() if language == SYSTEM else language)


## The same as [method Object.tr], for static functions.
static func translate(message: String) -> String:
	return TranslationServer.translate(message)


## A copy of a dictionary of labels, with each of them translated.
static func labels(english: Dictionary) -> Dictionary:
	var translated: Dictionary = {}
	for key: Variant in english:
		translated[key] = translate(english[key])
	return translated
