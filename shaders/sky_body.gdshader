// The sun, the moon or the glow of sunrise. The model's axes are its right, its up and its centre.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, blend_premul_alpha, depth_draw_never;

#include "sky_far.gdshaderinc"

// Colours here are sRGB.
uniform sampler2D picture : filter_nearest, repeat_disable;
uniform vec3 tint = vec3(1.0);
// The least of each channel. It whitens the rim of the plain sun as it climbs.
uniform vec3 lift;
// The slope below which nothing shows.
uniform float horizon;

varying vec3 direction;

void vertex() {
	direction = mat3(MODEL_MATRIX) * vec3(VERTEX.xy, 1.0);
	POSITION = far_away(direction, VIEW_MATRIX, PROJECTION_MATRIX);
}

void fragment() {
	vec4 texel = texture(picture, UV);
	float risen = smoothstep(horizon - 0.01, horizon, direction.y / max(length(direction.xz), 0.001));
	vec4 colour = vec4(max(texel.rgb, lift) * tint, texel.a * risen);
	vec4 light = laid_over(sky_srgb(normalize(direction)), colour);
	ALBEDO = for_output(light.rgb);
	ALPHA = light.a;
}
