extends DirectionalLight3D
## Turns the server's time of day into a sun or a moon, ambient light and a sky colour.

@export var session: GoannaSession
@export var sky: WorldEnvironment
@export var day_sky: Color = Color(0.55, 0.73, 0.98)
@export var night_sky: Color = Color(0.02, 0.03, 0.07)
@export var sunlight: Color = Color(1.0, 0.96, 0.88)
@export var moonlight: Color = Color(0.65, 0.75, 1.0)
## How far south of overhead the sun passes, so that noon has shadows too.
@export_range(0.0, 1.0) var tilt: float = 0.45


func _process(_delta: float) -> void:
	var angle: float = (session.get_time_of_day() - 0.25) * TAU
	var is_day: bool = sin(angle) >= 0.0
	var towards: Vector3 = Vector3(cos(angle), sin(angle), 0.0) * (1.0 if is_day else -1.0)
	basis = Basis.looking_at(-towards - Vector3(0.0, 0.0, tilt))
	light_color = sunlight if is_day else moonlight
	light_energy = (0.65 if is_day else 0.06) * smoothstep(0.0, 0.2, towards.y)

	var daylight: float = session.get_daylight()
	var colour: Color = night_sky.lerp(day_sky, inverse_lerp(0.175, 1.0, daylight))
	sky.environment.background_color = colour
	sky.environment.fog_light_color = colour
	sky.environment.ambient_light_color = moonlight.lerp(Color.WHITE, daylight)
	sky.environment.ambient_light_energy = 0.5 * daylight * daylight + 0.03
