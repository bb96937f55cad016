shader_type spatial;
// The room shares a world with the map. It is lit by hand, so that the map's night is not its own.
render_mode unshaded, fog_disabled;

uniform vec3 colour : source_color;
// How strongly the grain of wood shows.
uniform float grain = 0.0;

varying float shade;
varying vec3 place;

void vertex() {
	vec3 normal = normalize(MODEL_NORMAL_MATRIX * NORMAL);
	vec3 seen = normalize(mat3(VIEW_MATRIX) * normal);
	shade = 0.45 + 0.35 * normal.y + 0.25 * seen.z + 0.08 * seen.x;
	place = VERTEX;
}

void fragment() {
	float wave = place.z * 150.0 + 2.5 * sin(place.x * 7.0 + place.z * 31.0);
	float streak = sin(wave) * sin(wave * 0.37) / (1.0 + fwidth(wave));
	ALBEDO = colour * max(shade, 0.12) * (1.0 + grain * streak);
}
