// People and their signs in a planning view: squares of a sheet that face the camera. COLOR is the colour of the
// clothes. INSTANCE_CUSTOM holds the square's number, and then that of the beard.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, depth_test_disabled, fog_disabled, shadows_disabled;

#include "colour_space.gdshaderinc"

// It is read as sRGB, in which its two key colours were drawn.
uniform sampler2D sheet : filter_linear_mipmap, repeat_disable;

const ivec2 SQUARES = ivec2(8, 3);
const vec3 BEARDS[5] = {
	vec3(0.8, 0.4, 0.14), vec3(0.42, 0.26, 0.15), vec3(0.93, 0.78, 0.4), vec3(0.88, 0.88, 0.86), vec3(0.6, 0.24, 0.12)
};

varying flat vec3 clothes;
varying flat vec4 beard;

void vertex() {
	int square = int(INSTANCE_CUSTOM.x + 0.5);
	UV = (UV + vec2(ivec2(square % SQUARES.x, square / SQUARES.x))) / vec2(SQUARES);
	clothes = COLOR.rgb;
	// Only the first row has key colours.
	beard = vec4(BEARDS[int(INSTANCE_CUSTOM.y + 0.5)], square < SQUARES.x ? 1.0 : 0.0);
}

void fragment() {
	vec4 texel = texture(sheet, UV, -0.5);
	// Magenta stands for the clothes, and green for the beard.
	float key = (min(texel.r, texel.b) - texel.g) * beard.a;
	float hair = max(texel.g - max(texel.r, texel.b), 0.0) * beard.a;
	vec3 colour = texel.rgb + max(key, 0.0) * (clothes - vec3(1.0, 0.0, 1.0)) + hair * (beard.rgb - vec3(0.0, 1.0, 0.0));
	ALBEDO = as_source(clamp(colour, 0.0, 1.0));
	ALPHA = texel.a;
}
