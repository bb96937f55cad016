// The draft, the highlight and the pointer.

#include "overseer_dry_run.gdshaderinc"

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
// Whether the draft is only its two ends, from x, y to z, w.
uniform bool draft_joins = false;
uniform ivec4 draft_ends = ivec4(0);
// The node that each cell of the draft would get, from above, in the middle of three by three cells.
uniform sampler2D ghost : source_color, hint_default_transparent, filter_nearest, repeat_disable;
// For a shape or a blueprint, one texel for each cell of the draft. `draft_mask.rs` says what its byte means.
uniform sampler2D draft_mask : hint_default_transparent, filter_nearest, repeat_disable;
uniform bool draft_is_masked = false;
uniform ivec4 highlight = ivec4(1, 1, 0, 0);

const int ELSEWHERE = 2;
const int FACES = 64;
// By the low bits of a texel of the mask. The legend of blueprints has the same colours.
const vec4 LOOKS[8] = {
	vec4(0.0),
	vec4(1.0, 1.0, 1.0, 0.14),
	vec4(1.0, 1.0, 1.0, 0.04),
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

int mask_at(ivec2 cell) {
	if (inset(vec2(cell) + 0.5, draft) < 0.0) {
		return 0;
	}
	return draft_is_masked ? int(round(texelFetch(draft_mask, cell - draft.xy, 0).r * 255.0)) : 1;
}

bool is_drafted(ivec2 cell) {
	return mask_at(cell) != 0 && mask_at(cell) != ELSEWHERE;
}

vec4 with_arrow(vec4 sheet, vec3 colour, vec2 from_middle, vec2 ahead, float pixel) {
	vec2 turned = vec2(abs(dot(from_middle, ahead.yx)), dot(from_middle, ahead));
	float to_arrow = to_segment(turned, vec2(0.0, 0.1), vec2(0.18, -0.08));
	sheet = over(sheet, vec3(0.0), 0.6 * draft_strength * ink(to_arrow, 0.04 + 1.2 * pixel, pixel));
	return over(sheet, colour, draft_strength * ink(to_arrow, 0.04, pixel));
}

vec4 with_masked_draft(vec4 sheet, vec2 point, float pixel) {
	ivec2 cell = ivec2(floor(point));
	int texel = mask_at(cell);
	vec3 colour = draft_fits ? vec3(1.0) : blocked_colour;
	sheet = over(sheet, LOOKS[texel & 7].rgb, LOOKS[texel & 7].a * draft_strength);
	if (!is_drafted(cell)) {
		return sheet;
	}
	float to_edge = 1.0;
	for (int side = 0; side < 4; side++) {
		to_edge = min(to_edge, is_drafted(cell + side_step(side)) ? 1.0 : to_side(side, point));
	}
	vec4 node = textureLod(ghost, 0.5 + (fract(point) - 0.5) * vec2(1.0, -1.0) / 3.0, 0.0);
	sheet = over(sheet, node.rgb, 0.85 * node.a * draft_strength);
	sheet = over(sheet, colour, draft_strength * 0.15 * band(min(fract(point.x), fract(point.y)), pixel, pixel));
	int turns = (texel >> 4) & 3;
	vec2 ahead = (texel & FACES) == 0 ? vec2(draft_facing) : vec2(ivec2(turns & 1, 1 - (turns & 1)) * (1 - (turns & 2)));
	if (ahead != vec2(0.0)) {
		sheet = with_arrow(sheet, colour, fract(point) - 0.5, ahead, pixel);
	}
	return over(sheet, colour, draft_strength * band(to_edge + pixel, max(0.05, 1.5 * pixel) + pixel, pixel));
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
			sheet = with_arrow(sheet, colour, from_middle, vec2(draft_facing), pixel);
		}
	}
	return over(sheet, colour, draft_strength * band(within_draft, max(0.05, 1.5 * pixel), pixel));
}

vec4 with_joined_ends(vec4 sheet, vec2 point, float pixel) {
	float within = max(inset(point, draft_ends.xyxy), inset(point, draft_ends.zwzw));
	float away = abs(within);
	if (within < 0.0 && draft_ends.xy != draft_ends.zw) {
		away = min(away, to_segment(point - 0.5, vec2(draft_ends.xy), vec2(draft_ends.zw)));
	}
	return with_shape(sheet, vec3(1.0), away - max(0.03, pixel), draft_strength, pixel);
}

vec4 with_choices(vec4 sheet, vec2 point, float pixel) {
	if (draft_joins) {
		sheet = with_joined_ends(sheet, point, pixel);
	} else if (draft_is_masked) {
		sheet = with_masked_draft(sheet, point, pixel);
	} else if (draft.x <= draft.z) {
		sheet = with_draft(sheet, point, pixel);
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
