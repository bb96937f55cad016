// What a planning view knows of each column.

// One texel a column, the first row at the lowest Luanti z. In bytes: r is the kind of column,
// g the depth of its surface, b whether it is remembered, and a the finish of that surface.
uniform sampler2D columns : filter_nearest, repeat_disable;
// Laid out in the same way. `Features` says what its bytes mean.
uniform sampler2D features : hint_default_transparent, filter_nearest, repeat_disable;
// The first column's Luanti x and z, then the number of columns along each.
uniform ivec4 column_area = ivec4(0);
uniform float cut_level = 0.0;
uniform float cut_daylight = 1.0;
// Whether the camera may be anywhere but straight above. If so, only this part of the plan is drawn: from x, y to z, w.
uniform bool is_relief = false;
uniform vec4 cut_area = vec4(0.0);
// These, and every `_colour` of a planning view, are properties of its `OverseerLook`.
uniform vec3 haze_colour : source_color;
uniform float haze_opacity;
uniform float memory_desaturation;
uniform float memory_darkening;

// In relief, how far over the middle of the level its walls end.
const float CUT_HEIGHT = 0.0625;

const int SURFACE = 0;
const int UNEXPLORED = 1;
const int UNAVAILABLE = 2;
const int UNKNOWN_BOTTOM = 3;
const int VIEW_LIMIT = 4;

const int BLOCK = 0;
const int FITTING = 1;
const int GLASS = 2;

const int ROOFED = 1;
const int ORE = 2;
const int ORE_ABOVE = 4;

bool has_column(ivec2 cell) {
	ivec2 texel = cell - column_area.xy;
	return texel.x >= 0 && texel.y >= 0 && texel.x < column_area.z && texel.y < column_area.w;
}

ivec4 column_at(ivec2 cell) {
	if (!has_column(cell)) {
		return ivec4(UNAVAILABLE, 0, 0, 0);
	}
	return ivec4(round(texelFetch(columns, cell - column_area.xy, 0) * 255.0));
}

ivec4 features_at(ivec2 cell) {
	return has_column(cell) ? ivec4(round(texelFetch(features, cell - column_area.xy, 0) * 255.0)) : ivec4(0);
}

// Under a roof it is always day.
float daylight_at(ivec2 cell) {
	return (features_at(cell).r & ROOFED) != 0 ? 1.0 : cut_daylight;
}

// A Godot position as Luanti x and z, shifted so that each cell spans one whole unit.
vec2 plan_position(vec3 world) {
	return vec2(world.x, -world.z) + 0.5;
}

// The colour and the opacity of the haze over something that is so far under the level's floor.
vec4 haze_under(float drop, ivec2 cell) {
	return vec4(haze_colour * mix(0.1, 0.4, daylight_at(cell)), 1.0 - pow(1.0 - haze_opacity, drop));
}
