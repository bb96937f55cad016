// The lower sheet of a planning view: depth cues, overlays and orders on known ground. Nametags are drawn over it.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled, shadows_disabled;

#include "overseer_overlays.gdshaderinc"

uniform vec3 glass_colour : source_color;

varying vec2 plan;

void vertex() {
	plan = plan_position((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz);
}

void fragment() {
	ivec2 cell = ivec2(floor(plan));
	ivec4 column = column_at(cell);
	ivec4 order = order_at(cell);
	int depth = column.g;
	float pixel = max(fwidth(plan.x), fwidth(plan.y));
	if (column.r != SURFACE) {
		discard;
	}

	// The distances to the nearest side of this cell that meets each sort of neighbour.
	float to_higher = 1.0;
	float to_cliff = 1.0;
	float to_wall = 1.0;
	float to_open = 1.0;
	float to_unfitted = 1.0;
	for (int side = 0; side < 4; side++) {
		ivec4 other = column_at(cell + side_step(side));
		bool wall = other.r == SURFACE && other.g == 0 && other.a != FITTING;
		bool open = other.r == SURFACE ? !wall : other.r >= UNKNOWN_BOTTOM;
		float gap = to_side(side, plan);
		to_higher = min(to_higher, other.r == SURFACE && other.g < depth ? gap : 1.0);
		to_cliff = min(to_cliff, other.r == SURFACE && max(other.g, 1) <= depth - 2 ? gap : 1.0);
		to_wall = min(to_wall, wall ? gap : 1.0);
		to_open = min(to_open, open ? gap : 1.0);
		to_unfitted = min(to_unfitted, other.g > 0 || other.a != FITTING ? gap : 1.0);
	}

	int flags = features_at(cell).r;
	vec4 sheet = vec4(0.0);
	if (column.a == GLASS) {
		// Clear glass over the unknown would look like a hole.
		sheet = over(sheet, glass_colour * mix(0.3, 0.6, daylight_at(cell)), 0.3);
	}
	if (depth == 0 && column.a != FITTING) {
		// From straight above a wall and a floor look alike, so the cut is shaded and edged. The sunlit
		// top of a wall must stay darker than a floor in its shadow. Cracks would be lost in the shade.
		// Under a roof, the terrain has shaded itself.
		bool is_shaded = column.a == BLOCK && order.g == 0 && (flags & (ROOFED | ORE)) == 0;
		// The shade is grey, since a hillside that was only a darker green would pass for grass in shadow.
		sheet = over(sheet, vec3(mix(0.006, 0.03, cut_daylight)), is_shaded ? mix(0.62, 0.86, cut_daylight) : 0.0);
		sheet = over(sheet, vec3(0.8), 0.25 * band(to_open, 0.07, pixel));
	} else if (depth == 0) {
		// Without a frame, a wooden door would pass for more of a wooden floor.
		sheet = over(sheet, vec3(0.0), 0.7 * band(to_unfitted + pixel, 0.09 + pixel, pixel));
		sheet = over(sheet, vec3(0.8), 0.45 * band(to_unfitted + pixel, 0.05 + pixel, pixel));
	} else {
		vec4 haze = haze_under(float(depth - 1), cell);
		sheet = over(sheet, haze.rgb, haze.a);
		sheet = over(sheet, vec3(0.0), 0.35 * (1.0 - smoothstep(0.0, 0.15, to_wall)));
		if (depth >= 2) {
			// A step that can be walked has a thin line, so that a slope can be read. A drop has a rim.
			sheet = over(sheet, vec3(0.0), 0.4 * band(to_higher + pixel, 0.05 + pixel, pixel));
			sheet = over(sheet, vec3(0.0), 0.55 * band(to_cliff + pixel, 0.16 + pixel, pixel));
		}
	}
	sheet = with_order(with_overlays(sheet, plan, pixel), plan, pixel);
	ALBEDO = sheet.rgb / max(sheet.a, 0.0001);
	ALPHA = sheet.a;

	// An order or an overlay lies just over the ground and its flat plants, so that workers stand on it.
	// The sign of a way lies on the level's floor, or a ladder's rungs would cover it.
	float ground = cut_level - float(features_at(cell).g != 0 ? min(depth, 1) : depth) + 0.65;
	vec4 lowered = PROJECTION_MATRIX * vec4(0.0, 0.0, ground - CAMERA_POSITION_WORLD.y, 1.0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	lowered.z = lowered.z * 0.5 + 0.5;
#endif
	DEPTH = order.r != 0 || has_overlay(cell) ? lowered.z : FRAGCOORD.z;
}
