// What a planning view knows of each column.

// One texel a column, the first row at the lowest Luanti z. In bytes: r is the kind of column,
// g the depth of its surface, b whether it is remembered, and a the finish of that surface.
uniform sampler2D columns : filter_nearest, repeat_disable;
// The first column's Luanti x and z, then the number of columns along each.
uniform ivec4 column_area = ivec4(0);

const int SURFACE = 0;
const int UNEXPLORED = 1;
const int UNAVAILABLE = 2;
const int UNKNOWN_BOTTOM = 3;
const int VIEW_LIMIT = 4;

const int BLOCK = 0;
const int FITTING = 1;
const int GLASS = 2;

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
