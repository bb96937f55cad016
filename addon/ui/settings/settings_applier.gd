class_name OverseerSettingsApplier
extends Node
## Puts each of the player's settings into effect, when it changes.

const MASTER_BUS: int = 0
## How far each choice of shadows reaches, in nodes.
const SHADOW_REACH: Dictionary[String, float] = {"off": 0.0, "near": 64.0, "far": 160.0}
const SAMPLES: Dictionary[String, Viewport.MSAA] = {"2x": Viewport.MSAA_2X, "4x": Viewport.MSAA_4X}
## Godot has flags for these, which hold until the player chooses something else.
const LEFT_TO_GODOT: Array[String] = ["fullscreen", "vsync", "frame_limit", "language"]
## A headset paces its own frames, so a change of these waits for the desktop.
const PACING: Array[String] = ["vsync", "frame_limit"]

## These texture packs come before those of the settings.
var extra_texture_packs: PackedStringArray = []

var _settings: OverseerSettings
var _play: OverseerFirstPerson
var _headset: OverseerHeadset
var _plan_font_size: int
var _system_language: String
var _applied: Dictionary[String, Variant] = {}


func start(settings: OverseerSettings, play: OverseerFirstPerson, headset: OverseerHeadset) -> void:
	_settings = settings
	_play = play
	_headset = headset
	_system_language = play.session.language
	_plan_font_size = play.entities.plan_font_size
	for key: String in LEFT_TO_GODOT:
		_applied[key] = OverseerSettingDefinitions.ALL[key].default
	settings.changed.connect(_refresh)
	play.ghosts.toggled.connect(func(on: bool) -> void: settings.set_value("plan_ghosts", on))
	headset.stopped.connect(_refresh.unbind(1), CONNECT_DEFERRED)


func _refresh() -> void:
	_play.session.texture_packs = extra_texture_packs + _settings.texture_packs
	for key: String in OverseerSettingDefinitions.ALL:
		if key in PACING and _headset.is_active():
			continue
		var value: Variant = _settings.value(key)
		if not is_same(_applied.get(key), value):
			_applied[key] = value
			_apply(key, value)


func _apply(key: String, value: Variant) -> void:
	match key:
		"text_scale":
			_play.entities.plan_font_size = roundi(_plan_font_size * value)
			_play.hud.text_scale = value
			_play.forms.text_scale = value
		"language":
			_play.session.language = _system_language if value == OverseerLanguage.SYSTEM else value
		"view_range":
			_play.session.view_range = value
		"field_of_view", "view_bobbing", "mouse_sensitivity", "invert_mouse":
			_play.player.set(key, value)
		"shadows":
			_play.sky.shadow_enabled = SHADOW_REACH[value] > 0.0
			_play.sky.directional_shadow_max_distance = SHADOW_REACH[value]
		"default_shadow_intensity", "default_orbit_tilt", "automatic_exposure":
			_play.sky.set(key, value)
		"cavalier_fog", "cavalier_shadows":
			_play.cavalier.set(key.trim_prefix("cavalier_"), value)
		"plan_ghosts":
			_play.ghosts.visible = value
		"particles":
			_play.particles.visible = value
		"anti_aliasing":
			get_viewport().msaa_3d = SAMPLES.get(value, Viewport.MSAA_DISABLED)
			get_viewport().screen_space_aa = (
				Viewport.SCREEN_SPACE_AA_FXAA
				if value == "fxaa"
				else Viewport.SCREEN_SPACE_AA_DISABLED
			)
		"render_scale":
			get_viewport().scaling_3d_scale = value
		"fullscreen":
			get_window().mode = Window.MODE_FULLSCREEN if value else Window.MODE_WINDOWED
		"vsync":
			DisplayServer.window_set_vsync_mode(
				DisplayServer.VSYNC_ENABLED if value else DisplayServer.VSYNC_DISABLED
			)
		"frame_limit":
			Engine.max_fps = roundi(value)
		"volume":
			AudioServer.set_bus_volume_linear(MASTER_BUS, value)
		"mute":
			AudioServer.set_bus_mute(MASTER_BUS, value)
