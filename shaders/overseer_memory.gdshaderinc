// What a planning view knows of each column, and how a remembered column looks.

// One texel a column, the first row at the lowest Luanti z. In bytes: r is the kind of column,
// g the depth of its surface, b whether it is remembered, and a the state of its order.
uniform sampler2D columns : filter_nearest, repeat_disable;
// The first column's Luanti x and z, then the number of columns along each. No columns, no fog.
uniform ivec4 column_area = ivec4(0);

const int SURFACE = 0;
const int UNEXPLORED = 1;
const int UNAVAILABLE = 2;
const int UNKNOWN_BOTTOM = 3;
const int VIEW_LIMIT = 4;

// A Godot position as Luanti x and z, shifted so that each cell spans one whole unit.
vec2 plan_position(vec3 world) {
	return vec2(world.x, -world.z) + 0.5;
}

ivec4 column_at(ivec2 cell) {
	ivec2 texel = cell - column_area.xy;
	if (texel.x < 0 || texel.y < 0 || texel.x >= column_area.z || texel.y >= column_area.w) {
		return ivec4(UNAVAILABLE, 0, 0, 0);
	}
	return ivec4(round(texelFetch(columns, texel, 0) * 255.0));
}

// Takes away 30% of the saturation and then 16% of the brightness, as the eye sees them.
vec3 remembered(vec3 colour) {
	vec3 seen = pow(colour, vec3(1.0 / 2.2));
	seen = mix(seen, vec3(dot(seen, vec3(0.2126, 0.7152, 0.0722))), 0.30) * 0.84;
	return pow(seen, vec3(2.2));
}
