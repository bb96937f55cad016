// The stars: one small square each, at unit distance.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, blend_premul_alpha, depth_draw_never;

#include "sky_far.gdshaderinc"

// sRGB.
uniform vec4 star_colour;
// The slope below which nothing shows.
uniform float horizon;

varying vec4 light;

void vertex() {
	vec3 direction = mat3(MODEL_MATRIX) * VERTEX;
	float risen = step(horizon, direction.y / max(length(direction.xz), 0.001));
	light = laid_over(sky_srgb(direction), vec4(star_colour.rgb, star_colour.a * risen));
	POSITION = far_away(direction, VIEW_MATRIX, PROJECTION_MATRIX);
}

void fragment() {
	ALBEDO = for_output(light.rgb);
	ALPHA = light.a;
}
