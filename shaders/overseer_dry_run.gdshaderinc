// A dry run's ghosts: the way in, scaffolding, what would be removed, and what cannot be finished.

#include "overseer_overlays.gdshaderinc"

// Laid out as `columns`. In bytes: r is the ghost on this level, g one over it, and b one under it.
uniform sampler2D dry_run : hint_default_transparent, filter_nearest, repeat_disable;
uniform bool shows_dry_run = false;
uniform vec3 way_in_colour : source_color;
uniform vec3 removed_colour : source_color;

const int WAY_IN = 1;
const int SCAFFOLDING = 2;
const int REMOVED = 3;

ivec3 ghosts_at(ivec2 cell) {
	if (!shows_dry_run || !has_column(cell)) {
		return ivec3(0);
	}
	return ivec3(round(texelFetch(dry_run, cell - column_area.xy, 0).rgb * 255.0));
}

vec3 ghost_colour(int kind) {
	vec3 colours[] = {way_in_colour, scaffolding_colour, removed_colour, blocked_colour};
	return colours[clamp(kind - 1, 0, 3)];
}

// The distance from a point of a cell, whose middle is zero, to a ghost's sign: footprints, a ladder, a minus or a
// barred ring. The legend shows the same signs.
float to_ghost_sign(int kind, vec2 point) {
	if (kind == WAY_IN) {
		vec2 halved = point.x < 0.0 ? -point : point;
		return to_segment(halved, vec2(0.11, 0.02), vec2(0.11, 0.15)) - 0.025;
	} else if (kind == SCAFFOLDING) {
		return to_ladder(point);
	} else if (kind == REMOVED) {
		return to_segment(point, vec2(-0.2, 0.0), vec2(0.2, 0.0)) - 0.015;
	}
	return min(abs(length(point) - 0.25), to_segment(point, vec2(-0.17), vec2(0.17)));
}

// The ghost that fills a column's cell: the one on this level, or else the weightiest on another.
int main_ghost(ivec3 ghosts) {
	return ghosts.r != 0 ? ghosts.r : max(ghosts.g, ghosts.b);
}

// A triangle that points up the screen when `way` is 1, and down it when that is -1.
vec4 with_level_arrow(vec4 sheet, int kind, vec2 point, float way, float size, float pixel) {
	float along = point.y * way;
	float away = max(abs(point.x) * 0.866 + along * 0.5, -along) - size;
	return kind == 0 ? sheet : with_shape(sheet, ghost_colour(kind), away, 1.0, pixel);
}

// On this level a ghost is filled and has its sign. On another it is faint and dashed, with an arrow towards it.
vec4 with_dry_run(vec4 sheet, vec2 point, float pixel) {
	ivec2 cell = ivec2(floor(point));
	ivec3 ghosts = ghosts_at(cell);
	int kind = main_ghost(ghosts);
	if (kind == 0) {
		return sheet;
	}
	bool is_here = ghosts.r != 0;
	float to_edge = 1.0;
	for (int side = 0; side < 4; side++) {
		ivec3 other = ghosts_at(cell + side_step(side));
		bool goes_on = is_here ? other.r == kind : main_ghost(other) == kind;
		to_edge = min(to_edge, goes_on ? 1.0 : to_side(side, point));
	}
	vec2 within = fract(point) - 0.5;
	vec3 colour = ghost_colour(kind);
	float width = max(0.06, 1.5 * pixel) + pixel;
	float dashes = is_here ? 1.0 : ink(abs(min(abs(within.x), abs(within.y)) - 0.25), 0.15, pixel);
	sheet = over(sheet, vec3(0.0), is_here ? 0.5 : 0.25);
	sheet = over(sheet, colour, is_here ? 0.22 : 0.04);
	sheet = over(sheet, vec3(0.0), 0.7 * dashes * band(to_edge + pixel, width + 1.5 * pixel, pixel));
	sheet = over(sheet, colour, dashes * band(to_edge + pixel, width, pixel));
	if (!is_here) {
		float apart = ghosts.g != 0 && ghosts.b != 0 ? 0.15 : 0.0;
		sheet = with_level_arrow(sheet, ghosts.g, within - vec2(0.0, apart), 1.0, 0.1, pixel);
		return with_level_arrow(sheet, ghosts.b, within + vec2(0.0, apart), -1.0, 0.1, pixel);
	}
	sheet = with_shape(sheet, colour, to_ghost_sign(kind, within) - 0.035, 1.0, pixel);
	sheet = with_level_arrow(sheet, ghosts.g == kind ? 0 : ghosts.g, within - vec2(0.3, 0.26), 1.0, 0.07, pixel);
	return with_level_arrow(sheet, ghosts.b == kind ? 0 : ghosts.b, within - vec2(0.3, -0.26), -1.0, 0.07, pixel);
}
