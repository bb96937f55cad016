// Lines, shapes and layers of colour, as the shaders of a planning view draw them.

// The step to the neighbour on one of a cell's four sides.
ivec2 side_step(int side) {
	return (side < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (side % 2 * 2 - 1);
}

// How far a point is from that side of its cell.
float to_side(int side, vec2 point) {
	return 0.5 - dot(fract(point) - 0.5, vec2(side_step(side)));
}

// Lays a colour over a premultiplied one.
vec4 over(vec4 below, vec3 colour, float opacity) {
	return mix(below, vec4(colour, 1.0), opacity);
}

// 1 from 0 to `width`, with edges a pixel wide.
float band(float distance_in, float width, float pixel) {
	return clamp(distance_in / pixel + 0.5, 0.0, 1.0) * clamp((width - distance_in) / pixel + 0.5, 0.0, 1.0);
}

float to_segment(vec2 point, vec2 from, vec2 to) {
	vec2 along = to - from;
	return distance(point, from + along * clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0));
}

// 1 within `radius` of a shape, given the distance to it.
float ink(float away, float radius, float pixel) {
	return clamp((radius - away) / pixel + 0.5, 0.0, 1.0);
}

vec4 with_border(vec4 sheet, vec3 colour, float to_edge, float pixel) {
	float width = max(0.05, 1.5 * pixel);
	sheet = over(sheet, vec3(0.0), 0.5 * band(to_edge + pixel, width + 2.0 * pixel, pixel));
	return over(sheet, colour, band(to_edge + pixel, width + pixel, pixel));
}

// Thin diagonal lines, two to a cell.
float hatching(vec2 point, float pixel) {
	return ink(abs(fract((point.x - point.y) * 2.0) - 0.5) * 0.354, 0.025, pixel);
}

// Negative inside a box with this half size.
float to_box(vec2 point, vec2 half_size) {
	vec2 past = abs(point) - half_size;
	return max(past.x, past.y);
}

// A shape with a dark line round it, given the distance to it.
vec4 with_shape(vec4 sheet, vec3 colour, float away, float opacity, float pixel) {
	sheet = over(sheet, vec3(0.0), 0.75 * opacity * ink(away, 1.2 * pixel, pixel));
	return over(sheet, colour, opacity * ink(away, 0.0, pixel));
}
