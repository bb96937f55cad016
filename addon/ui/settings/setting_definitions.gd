class_name OverseerSettingDefinitions
extends RefCounted
## Every setting but the controls and the texture packs, in the order of the dialog.
##
## Each is a switch, one of some `choices`, or a number `within` a least, a most and a step. A
## number is shown in a `format`, as hundredths if that ends in a per cent sign.

## The limits of the view range, in nodes.
const SHORTEST_RANGE: int = 32
const LONGEST_RANGE: int = 512
## The most letters in a language's code.
const MAX_CODE: int = 12
# TRANSLATE
const ALL: Dictionary[String, Dictionary] = {
	"text_scale":
	{
		"page": "display",
		"title": "Text size",
		"default": 1.0,
		"within": [1.0, 2.0, 0.25],
		"choices": {1.0: "100%", 1.25: "125%", 1.5: "150%", 1.75: "175%", 2.0: "200%"},
	},
	# Each language goes under its own name for itself. The command line may give any other code.
	"language":
	{
		"page": "display",
		"title": "Language",
		"default": OverseerLanguage.SYSTEM,
		"choices": {OverseerLanguage.SYSTEM: "System", "en": "English"},
		"takes_codes": true,
	},
	"view_range":
	{
		"page": "display",
		"title": "View range",
		"default": 120.0,
		"within": [SHORTEST_RANGE, LONGEST_RANGE, 8],
		"format": "%d nodes",
	},
	"field_of_view":
	{
		"page": "display",
		"title": "Field of view",
		"default": 72.0,
		"within": [45, 120, 1],
		"format": "%d°",
	},
	"fullscreen": {"page": "display", "title": "Fullscreen", "default": false},
	"vsync": {"page": "display", "title": "Vertical sync", "default": true},
	"frame_limit":
	{
		"page": "display",
		"title": "Frame limit",
		"default": 0.0,
		"choices": {30.0: "30", 60.0: "60", 120.0: "120", 144.0: "144", 0.0: "None"},
	},
	"view_bobbing": {"page": "display", "title": "View bobbing", "default": true},
	"plan_ghosts": {"page": "display", "title": "Show plans as ghosts", "default": true},
	"render_scale":
	{
		"page": "graphics",
		"title": "Render scale",
		"default": 1.0,
		"within": [0.25, 2.0, 0.05],
		"format": "%d%%",
	},
	"anti_aliasing":
	{
		"page": "graphics",
		"title": "Anti-aliasing",
		"default": "off",
		"choices": {"off": "Off", "fxaa": "FXAA", "2x": "MSAA 2×", "4x": "MSAA 4×"},
	},
	"shadows":
	{
		"page": "graphics",
		"title": "Shadows",
		"default": "near",
		"choices": {"off": "Off", "near": "Near", "far": "Far"},
	},
	"default_shadow_intensity":
	{
		"page": "graphics",
		"title": "Shadow darkness",
		"default": 0.3,
		"within": [0.0, 1.0, 0.05],
		"format": "%d%%",
	},
	"default_orbit_tilt":
	{
		"page": "graphics",
		"title": "Tilt of the sun's path",
		"default": -20.0,
		"within": [-60, 60, 5],
		"format": "%d°",
	},
	"automatic_exposure": {"page": "graphics", "title": "Automatic exposure", "default": false},
	"particles": {"page": "graphics", "title": "Particles", "default": true},
	"cavalier_fog": {"page": "graphics", "title": "Fog in the cavalier view", "default": true},
	"cavalier_shadows":
	{"page": "graphics", "title": "Shadows in the cavalier view", "default": true},
	"volume":
	{
		"page": "sound",
		"title": "Volume",
		"default": 0.8,
		"within": [0.0, 1.0, 0.05],
		"format": "%d%%",
	},
	"mute": {"page": "sound", "title": "Mute", "default": false},
	"mouse_sensitivity":
	{
		"page": "controls",
		"title": "Look sensitivity",
		"default": 1.0,
		"within": [0.1, 4.0, 0.05],
		"format": "%d%%",
	},
	"planning_camera":
	{
		"page": "overseer",
		"title": "Camera",
		"default": "top",
		"choices": {"top": "From above", "cavalier": "Cavalier", "operator": "Operator"},
	},
	"pause_on_danger":
	{"page": "overseer", "title": "Pause a local world on danger", "default": true},
	"invert_mouse": {"page": "controls", "title": "Invert up and down", "default": false},
	# This page is not in the dialog, but on the panel in VR.
	"vr_seated": {"page": "table", "title": "Seated", "default": false},
	"vr_left_handed": {"page": "table", "title": "Left-handed", "default": false},
	"vr_holds_panel": {"page": "table", "title": "Panel in hand", "default": true},
	"vr_hints": {"page": "table", "title": "Button hints", "default": true},
}


## The nearest thing to `value` that a setting can hold, or null if there is none.
static func admit(key: String, value: Variant) -> Variant:
	var entry: Dictionary = ALL[key]
	if typeof(value) != typeof(entry.default):
		return null
	if "within" in entry:
		return clampf(value, entry.within[0], entry.within[1])
	if "takes_codes" in entry:
		return value if value.is_valid_ascii_identifier() and value.length() <= MAX_CODE else null
	return value if value is bool or value in entry.choices else null


static func keys_on(page: String) -> Array:
	return ALL.keys().filter(func(key: String) -> bool: return ALL[key].page == page)
