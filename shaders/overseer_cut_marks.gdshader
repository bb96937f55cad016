// In a planning view in relief, the marks that the sheets draw in the top view. It lies on the cut of each wall and
// down its sides, and on the level's floor, which it carries on over pits.
shader_type spatial;
render_mode unshaded, depth_draw_never, fog_disabled, shadows_disabled;

#include "overseer_draft.gdshaderinc"
#include "overseer_relief.gdshaderinc"

varying vec3 place;
varying flat vec3 facing;

void vertex() {
	// The mesh is in the world's coordinates.
	place = VERTEX;
	facing = round(NORMAL);
	// Towards the eye, so that it covers the same pixels as the terrain under it.
	bool is_parallel = PROJECTION_MATRIX[3][3] != 0.0;
	VERTEX += is_parallel ? INV_VIEW_MATRIX[2].xyz * 0.04 : (CAMERA_POSITION_WORLD - VERTEX) * 0.002 + NORMAL * 0.002;
}

// The cut is shaded and edged, to tell it from ground.
vec4 cut_face(vec2 point, ivec4 column, float pixel) {
	ivec2 cell = ivec2(floor(point));
	float to_open = 1.0;
	for (int side = 0; side < 4; side++) {
		ivec4 other = column_at(cell + side_step(side));
		to_open = min(to_open, other.g > 0 || other.a == FITTING ? to_side(side, point) : 1.0);
	}
	bool is_shaded = column.r == SURFACE && column.a == BLOCK && order_at(cell).g == 0 && (features_at(cell).r & (ROOFED | ORE)) == 0;
	vec4 sheet = vec4(0.0, 0.0, 0.0, is_shaded ? mix(0.5, 0.68, cut_daylight) : 0.0);
	return over(sheet, vec3(0.8), (column.r == SURFACE ? 0.22 : 0.06) * band(to_open + pixel, 0.06 + pixel, pixel));
}

// A wall's side takes the colour of its order, of the draft and of a ghost, and the pointer's outline.
vec4 side_face(vec2 point, float pixel) {
	int state = order_at(ivec2(floor(point))).r;
	vec4 sheet = over(vec4(0.0), order_colour(state), state != 0 ? 0.25 : 0.0);
	ivec4 drafted = mask_at(ivec2(floor(point)));
	sheet = over(sheet, draft_colour(drafted), 0.15 * draft_strength(drafted));
	int ghost_kind = ghosts_at(ivec2(floor(point))).r;
	sheet = over(sheet, ghost_colour(ghost_kind), ghost_kind != 0 ? 0.3 : 0.0);
	if (inset(point, pointer) > 0.0) {
		float along = fract(facing.x != 0.0 ? point.y : point.x);
		float to_edge = min(min(along, 1.0 - along), place.y - cut_level + 0.5);
		sheet = over(sheet, vec3(1.0), 0.1 + 0.8 * band(to_edge + pixel, 2.5 * pixel, pixel));
	}
	return sheet;
}

void fragment() {
	vec2 plan = plan_position(place - facing * 0.01);
	ivec4 column = column_at(ivec2(floor(plan)));
	vec3 stride = sqrt(dFdx(place) * dFdx(place) + dFdy(place) * dFdy(place));
	float pixel = min(max(stride.x, max(stride.y, stride.z)), 0.15);
	vec4 sheet = vec4(0.0);
	if (facing.y == 0.0) {
		sheet = side_face(plan, pixel);
	} else {
		if (column.g == 0 && column.a != FITTING) {
			sheet = cut_face(plan, column, pixel);
		}
		sheet = with_order(with_overlays(sheet, plan, pixel), plan, pixel);
		sheet.rgb = column.b != 0 ? as_remembered(sheet.rgb) : sheet.rgb;
		sheet = with_choices(sheet, plan, pixel);
	}
	ALBEDO = sheet.rgb / max(sheet.a, 0.0001);
	ALPHA = is_cropped(plan) ? 0.0 : sheet.a;
}
