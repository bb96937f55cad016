// The draft, the highlight and the pointer.

#include "overseer_dry_run.gdshaderinc"

// Cells from x, y to z, w inclusive, in Luanti x and z. Empty when x is past z.
uniform ivec4 draft = ivec4(1, 1, 0, 0);
uniform ivec4 pointer = ivec4(1, 1, 0, 0);
// The line that joins a link's ends, from x, y to z, w.
uniform ivec4 draft_ends = ivec4(0);
// One texel for each cell of `draft`. `draft_mask.rs` says what its bytes mean.
uniform sampler2D draft_mask : hint_default_transparent, filter_nearest, repeat_disable;
// What the draft would build, from above and row by row. Each is in the middle of three by three cells.
uniform sampler2D draft_ghosts : source_color, hint_default_transparent, filter_nearest, repeat_disable;
uniform ivec4 highlight = ivec4(1, 1, 0, 0);

const int ELSEWHERE = 1;
const int FACES = 64;
const int IS_HEAD = 128;
const int SUBTRACTS = 2;
const int GHOSTS_ACROSS = 4;
// By the low bits of a texel of the mask. The legend of blueprints has the same colours.
const vec4 LOOKS[8] = {
	vec4(0.0),
	vec4(1.0, 1.0, 1.0, 0.04),
	vec4(1.0, 1.0, 1.0, 0.07),
	vec4(1.0, 0.58, 0.05, 0.3),
	vec4(0.3, 0.45, 0.7, 0.5),
	vec4(0.75, 0.78, 0.85, 0.7),
	vec4(0.05, 0.7, 0.3, 0.75),
	vec4(0.8, 0.15, 0.55, 0.75)
};

// How far a point is inside a rectangle of cells. Negative outside it.
float inset(vec2 point, ivec4 area) {
	vec2 margins = min(point - vec2(area.xy), vec2(area.zw + 1) - point);
	return min(margins.x, margins.y);
}

ivec4 mask_at(ivec2 cell) {
	if (inset(vec2(cell) + 0.5, draft) < 0.0) {
		return ivec4(0);
	}
	return ivec4(round(texelFetch(draft_mask, cell - draft.xy, 0) * 255.0));
}

// How strongly the draft shows in a cell: less on another level, and not at all where it has nothing.
float draft_strength(ivec4 texel) {
	return (texel.r & 7) > ELSEWHERE ? float(texel.b) / 255.0 : 0.0;
}

vec3 draft_colour(ivec4 texel) {
	return texel.a != 0 ? blocked_colour : vec3(1.0);
}

vec4 with_draft_arrow(vec4 sheet, vec3 colour, float strength, vec2 from_middle, vec2 ahead, float pixel) {
	vec2 turned = vec2(abs(dot(from_middle, ahead.yx)), dot(from_middle, ahead));
	float to_arrow = to_segment(turned, vec2(0.0, 0.1), vec2(0.18, -0.08));
	sheet = over(sheet, vec3(0.0), 0.6 * strength * ink(to_arrow, 0.04 + 1.2 * pixel, pixel));
	return over(sheet, colour, strength * ink(to_arrow, 0.04, pixel));
}

vec4 with_draft(vec4 sheet, vec2 point, float pixel) {
	ivec2 cell = ivec2(floor(point));
	ivec4 texel = mask_at(cell);
	vec4 look = (texel.a & SUBTRACTS) != 0 ? vec4(blocked_colour, 0.3) : LOOKS[texel.r & 7];
	sheet = over(sheet, look.rgb, look.a * float(texel.b) / 255.0);
	float strength = draft_strength(texel);
	if (strength == 0.0) {
		return sheet;
	}
	float to_edge = 1.0;
	for (int side = 0; side < 4; side++) {
		ivec4 other = mask_at(cell + side_step(side));
		bool goes_on = draft_strength(other) >= strength && other.a == texel.a;
		to_edge = min(to_edge, goes_on ? 1.0 : to_side(side, point));
	}
	vec3 colour = draft_colour(texel);
	int turns = (texel.r >> 4) & 3;
	vec2 ahead = vec2(ivec2(turns & 1, 1 - (turns & 1)) * (1 - (turns & 2)));
	vec2 from_middle = fract(point) - 0.5;
	if (texel.g != 0) {
		vec2 from_foot = from_middle + ((texel.r & IS_HEAD) != 0 ? ahead : vec2(0.0));
		vec2 slot = vec2(ivec2((texel.g - 1) % GHOSTS_ACROSS, (texel.g - 1) / GHOSTS_ACROSS));
		vec4 node = textureLod(draft_ghosts, (slot + 0.5 + from_foot * vec2(1.0, -1.0) / 3.0) / float(GHOSTS_ACROSS), 0.0);
		sheet = over(sheet, node.rgb, 0.85 * node.a * strength);
	}
	sheet = over(sheet, colour, strength * 0.15 * band(min(fract(point.x), fract(point.y)), pixel, pixel));
	if ((texel.r & FACES) != 0) {
		sheet = with_draft_arrow(sheet, colour, strength, from_middle, ahead, pixel);
	}
	// A dark line inside the outline keeps it clear on pale ground.
	float width = max(0.05, 1.5 * pixel) + pixel;
	sheet = over(sheet, vec3(0.0), 0.5 * strength * band(to_edge + pixel, width + 1.2 * pixel, pixel));
	return over(sheet, colour, strength * band(to_edge + pixel, width, pixel));
}

vec4 with_choices(vec4 sheet, vec2 point, float pixel) {
	if (inset(point, draft) > 0.0) {
		sheet = with_draft(sheet, point, pixel);
	}
	if (draft_ends.xy != draft_ends.zw && max(inset(point, draft_ends.xyxy), inset(point, draft_ends.zwzw)) < 0.0) {
		float away = to_segment(point - 0.5, vec2(draft_ends.xy), vec2(draft_ends.zw));
		sheet = with_shape(sheet, vec3(1.0), away - max(0.03, pixel), 1.0, pixel);
	}
	sheet = with_dry_run(sheet, point, pixel);
	if (highlight.x <= highlight.z) {
		// Brackets at the corners, just outside the cell, so that they hide nothing of it.
		vec2 from_middle = abs(point - vec2(highlight.xy) - 0.5);
		vec2 folded = vec2(max(from_middle.x, from_middle.y), min(from_middle.x, from_middle.y));
		float away = to_segment(folded, vec2(0.62), vec2(0.62, 0.3));
		sheet = over(sheet, vec3(0.0), 0.7 * ink(away, 0.05 + 1.5 * pixel, pixel));
		sheet = over(sheet, vec3(1.0), ink(away, 0.05, pixel));
	}
	if (pointer.x <= pointer.z) {
		sheet = over(sheet, vec3(0.0), 0.6 * band(inset(point, pointer) + pixel, 4.0 * pixel, pixel));
		sheet = over(sheet, vec3(1.0), 0.9 * band(inset(point, pointer), 2.0 * pixel, pixel));
	}
	return sheet;
}
