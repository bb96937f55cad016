// The cracks on a node that is being dug. They darken it, so they take its light.
shader_type spatial;
render_mode unshaded, depth_draw_never, fog_disabled;

// Square frames, from the first crack at the top to the last at the bottom.
uniform sampler2D stages : source_color, filter_nearest, repeat_disable;
uniform float progress;
uniform vec3 centre;

varying vec2 place;

void vertex() {
	vec3 at = mat3(MODEL_MATRIX) * VERTEX + (MODEL_MATRIX[3].xyz - centre);
	vec3 facing = abs(NORMAL);
	place = facing.y > 0.5 ? at.xz : vec2(facing.x > 0.5 ? at.z : at.x, -at.y);
}

void fragment() {
	ivec2 size = textureSize(stages, 0);
	float count = max(floor(float(size.y) / float(size.x)), 1.0);
	float stage = min(floor(progress * count), count - 1.0);
	vec2 within = fract(place + 0.5);
	vec4 crack = texture(stages, vec2(within.x, (stage + within.y) / count));
	// Cracks are drawn for blending in sRGB.
	float kept = mix(dot(crack.rgb, vec3(1.0 / 3.0)), 1.0, pow(1.0 - crack.a, 2.2));
	ALBEDO = vec3(0.0);
	ALPHA = 1.0 - kept;
}
