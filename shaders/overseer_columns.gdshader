// A sheet above a planning view: caps over the unknown, depth cues, orders and the draft.
// The caps are opaque and drawn last, so nothing beneath them can show.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled, shadows_disabled;

#include "overseer_memory.gdshaderinc"

uniform vec3 unexplored_colour : source_color = vec3(0.115, 0.12, 0.135);
uniform vec3 unavailable_colour : source_color = vec3(0.235, 0.24, 0.25);
uniform vec3 view_limit_colour : source_color = vec3(0.33, 0.35, 0.38);
uniform vec3 haze_colour : source_color = vec3(0.62, 0.74, 0.9);
uniform vec3 accepted_colour : source_color = vec3(1.0, 0.72, 0.2);
uniform vec3 working_colour : source_color = vec3(0.3, 0.65, 1.0);
uniform vec3 blocked_colour : source_color = vec3(1.0, 0.3, 0.25);
uniform vec3 done_colour : source_color = vec3(0.4, 0.85, 0.4);
uniform vec3 proposed_colour : source_color = vec3(0.75, 0.45, 1.0);
uniform float daylight = 1.0;
// Cells from x, y to z, w inclusive, in Luanti x and z. Empty when x is past z.
uniform ivec4 draft = ivec4(1, 1, 0, 0);
uniform ivec4 pointer = ivec4(1, 1, 0, 0);
// A draft that belongs to another level is drawn faintly.
uniform float draft_strength = 1.0;
uniform bool draft_fits = true;
// One step along the draft's facing, or none.
uniform ivec2 draft_facing = ivec2(0);
// Whether the result also fills the next cell along the facing.
uniform bool draft_has_head = false;
// The node that each cell of the draft would get, from above, in the middle of three by three cells.
uniform sampler2D ghost : source_color, hint_default_transparent, filter_nearest, repeat_disable;
uniform ivec4 highlight = ivec4(1, 1, 0, 0);

varying vec2 plan;

void vertex() {
	plan = plan_position((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz);
}

// Lays a colour over a premultiplied one.
vec4 over(vec4 below, vec3 colour, float opacity) {
	return mix(below, vec4(colour, 1.0), opacity);
}

// How far a point is inside a rectangle of cells. Negative outside it.
float inset(vec2 point, ivec4 area) {
	vec2 margins = min(point - vec2(area.xy), vec2(area.zw + 1) - point);
	return min(margins.x, margins.y);
}

// 1 from 0 to `width`, with edges a pixel wide.
float band(float distance_in, float width, float pixel) {
	return clamp(distance_in / pixel + 0.5, 0.0, 1.0) * clamp((width - distance_in) / pixel + 0.5, 0.0, 1.0);
}

vec3 order_colour(int state) {
	vec3 colours[] = {accepted_colour, working_colour, blocked_colour, done_colour, proposed_colour};
	return colours[clamp(state - 1, 0, 4)];
}

float to_segment(vec2 point, vec2 from, vec2 to) {
	vec2 along = to - from;
	return distance(point, from + along * clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0));
}

// 1 within `radius` of a shape, given the distance to it.
float ink(float away, float radius, float pixel) {
	return clamp((radius - away) / pixel + 0.5, 0.0, 1.0);
}

// The distance from a point of a cell, whose middle is zero, to the sign of an order's state: a dot, a ring, a
// cross, a tick or a diamond. The legend shows the same signs.
float to_sign(int state, vec2 point) {
	if (state == 1) {
		return length(point) - 0.035;
	} else if (state == 2) {
		return abs(length(point) - 0.2);
	} else if (state == 3) {
		return to_segment(abs(point), vec2(0.0), vec2(0.18));
	} else if (state == 4) {
		vec2 foot = vec2(-0.05, -0.13);
		return min(to_segment(point, foot, vec2(-0.18, 0.0)), to_segment(point, foot, vec2(0.19, 0.14)));
	}
	return to_segment(abs(point), vec2(0.2, 0.0), vec2(0.0, 0.2));
}

vec4 with_draft(vec4 sheet, vec2 point, float pixel) {
	ivec2 head = draft_has_head ? draft_facing : ivec2(0);
	float within_draft = inset(point, ivec4(draft.xy + min(head, 0), draft.zw + max(head, 0)));
	vec3 colour = draft_fits ? vec3(1.0) : blocked_colour;
	sheet = over(sheet, vec3(0.0), 0.5 * draft_strength * band(-within_draft, 1.5 * pixel, pixel));
	if (within_draft >= 0.0) {
		vec2 own_cell = vec2(clamp(ivec2(floor(point)), draft.xy, draft.zw));
		vec2 from_middle = point - own_cell - 0.5;
		vec4 node = textureLod(ghost, 0.5 + from_middle * vec2(1.0, -1.0) / 3.0, 0.0);
		sheet = over(sheet, node.rgb, 0.85 * node.a * draft_strength);
		float seam = band(min(fract(point.x), fract(point.y)), pixel, pixel);
		sheet = over(sheet, colour, draft_strength * (0.04 + 0.15 * seam));
		if (draft_facing != ivec2(0)) {
			vec2 ahead = vec2(draft_facing);
			vec2 turned = vec2(abs(dot(from_middle, ahead.yx)), dot(from_middle, ahead));
			float to_arrow = to_segment(turned, vec2(0.0, 0.1), vec2(0.18, -0.08));
			sheet = over(sheet, vec3(0.0), 0.6 * draft_strength * ink(to_arrow, 0.04 + 1.2 * pixel, pixel));
			sheet = over(sheet, colour, draft_strength * ink(to_arrow, 0.04, pixel));
		}
	}
	return over(sheet, colour, draft_strength * band(within_draft, max(0.05, 1.5 * pixel), pixel));
}

void fragment() {
	ivec2 cell = ivec2(floor(plan));
	ivec4 column = column_at(cell);
	int depth = column.g;
	float pixel = max(fwidth(plan.x), fwidth(plan.y));
	vec2 within = fract(plan);

	// The distances to the nearest side of this cell that meets each sort of neighbour.
	float to_higher = 1.0;
	float to_wall = 1.0;
	float to_open = 1.0;
	float to_unmarked = 1.0;
	ivec2 steps[] = {ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1)};
	float gaps[] = {within.x, 1.0 - within.x, within.y, 1.0 - within.y};
	for (int side = 0; side < 4; side++) {
		ivec4 other = column_at(cell + steps[side]);
		bool wall = other.r == SURFACE && other.g == 0;
		bool open = other.r == SURFACE ? other.g > 0 : other.r >= UNKNOWN_BOTTOM;
		to_higher = min(to_higher, other.r == SURFACE && other.g < depth ? gaps[side] : 1.0);
		to_wall = min(to_wall, wall ? gaps[side] : 1.0);
		to_open = min(to_open, open ? gaps[side] : 1.0);
		to_unmarked = min(to_unmarked, other.a != column.a ? gaps[side] : 1.0);
	}

	vec4 sheet = vec4(0.0);
	if (column.r == UNEXPLORED) {
		// A faint grid, to count cells by and to show that the view moves.
		float grid = band(min(within.x, within.y), pixel, pixel);
		sheet = vec4(unexplored_colour * (1.0 + 0.45 * grid), 1.0);
	} else if (column.r == UNAVAILABLE) {
		sheet = vec4(unavailable_colour, 1.0);
	} else if (column.r == UNKNOWN_BOTTOM) {
		sheet = vec4(0.0, 0.0, 0.0, 1.0);
	} else if (column.r == VIEW_LIMIT) {
		sheet = vec4(view_limit_colour, 1.0);
	} else if (depth == 0) {
		// From straight above a wall and a floor look alike, so the cut is shaded and edged.
		sheet = over(sheet, vec3(0.0), 0.55);
		sheet = over(sheet, vec3(0.8), 0.25 * band(to_open, 0.07, pixel));
	} else {
		sheet = over(sheet, haze_colour * mix(0.1, 0.4, daylight), 1.0 - pow(0.955, float(depth - 1)));
		sheet = over(sheet, vec3(0.0), 0.35 * (1.0 - smoothstep(0.0, 0.15, to_wall)));
		if (depth >= 2) {
			float rim = min(0.18, 0.07 + 0.015 * float(depth));
			sheet = over(sheet, vec3(0.0), 0.5 * band(to_higher + pixel, rim + pixel, pixel));
		}
	}

	if (column.a != 0) {
		vec3 colour = order_colour(column.a);
		colour = column.b != 0 ? remembered(colour) : colour;
		float edge = band(to_unmarked + pixel, max(0.07, 1.5 * pixel) + pixel, pixel);
		float seam = band(min(within.x, within.y), pixel, pixel);
		// Amber would be lost on sand, and green on grass, without some shade behind them.
		float keyline = band(to_unmarked + pixel, max(0.07, 1.5 * pixel) + 2.5 * pixel, pixel);
		sheet = over(sheet, vec3(0.0), max(0.75 * keyline, column.a == 4 ? 0.0 : 0.4));
		sheet = over(sheet, colour, max(edge, 0.06 + 0.2 * seam));
		float away = to_sign(column.a, within - 0.5);
		sheet = over(sheet, vec3(0.0), 0.75 * ink(away, 0.04 + pixel, pixel));
		sheet = over(sheet, colour, ink(away, 0.04, pixel));
	}
	if (draft.x <= draft.z) {
		sheet = with_draft(sheet, plan, pixel);
	}
	if (highlight.x <= highlight.z) {
		// Brackets at the corners, just outside the cell, so that they hide nothing of it.
		vec2 from_middle = abs(plan - vec2(highlight.xy) - 0.5);
		vec2 folded = vec2(max(from_middle.x, from_middle.y), min(from_middle.x, from_middle.y));
		float away = to_segment(folded, vec2(0.62), vec2(0.62, 0.3));
		sheet = over(sheet, vec3(0.0), 0.7 * ink(away, 0.05 + 1.5 * pixel, pixel));
		sheet = over(sheet, vec3(1.0), ink(away, 0.05, pixel));
	}
	if (pointer.x <= pointer.z) {
		sheet = over(sheet, vec3(0.0), 0.6 * band(inset(plan, pointer) + pixel, 4.0 * pixel, pixel));
		sheet = over(sheet, vec3(1.0), 0.9 * band(inset(plan, pointer), 2.0 * pixel, pixel));
	}
	ALBEDO = sheet.rgb / max(sheet.a, 0.0001);
	ALPHA = sheet.a;
}
