shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_draw_always;

uniform sampler2D picture : source_color, filter_linear, repeat_disable;

const vec3 CASE = vec3(0.03, 0.035, 0.05);
const vec3 BRASS = vec3(0.34, 0.22, 0.06);
// As shares of the picture's height.
const float BORDER = 0.02;
const float CORNER = 0.03;

varying vec2 shape;

void vertex() {
	shape = vec2(length(MODEL_MATRIX[0].xyz) / length(MODEL_MATRIX[1].xyz), 1.0);
	VERTEX.xy *= 1.0 + 2.0 * BORDER / shape;
	UV = vec2(VERTEX.x, -VERTEX.y) + 0.5;
}

void fragment() {
	// A viewport has no mipmaps, and its text would shimmer from a single sample.
	vec2 across = dFdx(UV) / 8.0;
	vec2 down = dFdy(UV) / 8.0;
	vec2 first = across + 3.0 * down;
	vec2 second = 3.0 * across - down;
	vec4 sum = texture(picture, UV + first) + texture(picture, UV - first);
	sum += texture(picture, UV + second) + texture(picture, UV - second);

	vec2 outside = (abs(UV - 0.5) - 0.5) * shape;
	float edge = length(max(outside - BORDER + CORNER, 0.0)) - CORNER;
	float soft = fwidth(edge) + 1e-5;
	vec3 frame = mix(CASE, BRASS, smoothstep(-0.006 - soft, -0.006, edge));
	ALBEDO = FRONT_FACING && max(outside.x, outside.y) < 0.0 ? sum.rgb / 4.0 : frame;
	// Being blended also draws it after the nametags, which would show through it.
	ALPHA = 1.0 - smoothstep(-soft, 0.0, edge);
}
