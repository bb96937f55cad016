// What closes a planning view in relief: the outside of everything unknown, or the box that is its plinth.
shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled;

#include "overseer_overlay_common.gdshaderinc"
#include "overseer_relief.gdshaderinc"

uniform bool is_plinth = false;
// Where a side of the plinth cuts through the known ground.
uniform vec3 crust_colour : source_color;

varying vec3 place;
varying flat vec3 facing;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = round(NORMAL);
}

// From -1 to 1, and the same throughout each whole unit.
float mottle(vec3 point) {
	vec3 spun = fract(mod(floor(point), 289.0) * 0.1031);
	spun += dot(spun, spun.zyx + 31.32);
	return fract((spun.x + spun.y) * spun.z) * 2.0 - 1.0;
}

void fragment() {
	vec3 inside = place - facing * 0.01;
	vec2 plan = plan_position(inside);
	ivec2 cell = ivec2(floor(plan));
	ivec4 column = column_at(cell);
	vec2 face = facing.y != 0.0 ? plan : vec2(facing.x != 0.0 ? plan.y : plan.x, place.y + 0.5);
	float pixel = max(fwidth(face.x), fwidth(face.y));

	// A fitting does not fill its cell, so the plinth ends under it.
	float depth = float(column.g) + (column.r == SURFACE && column.a == FITTING && column.g == 0 ? 1.0 : 0.0);
	float buried = cut_level + min(0.5 - depth, CUT_HEIGHT) - inside.y;
	if (is_plinth ? buried < 0.0 || (facing.y > 0.0 && has_column(cell)) : is_cropped(plan)) {
		discard;
	}

	bool is_cap = facing.y > 0.0 && column.r != SURFACE && buried < 0.5;
	int kind = is_cap ? column.r : UNEXPLORED;
	bool is_far_ground = is_cap && features_at(cell).a != 0;
	vec3 colour = is_far_ground ? far_ground(features_at(cell), plan, pixel) : cap_colour(kind, face, min(pixel, 0.08));
	colour *= kind == UNEXPLORED && !is_far_ground ? (is_cap ? 1.4 : 2.2) : 1.0;
	if (is_plinth && facing.y == 0.0 && column.r == SURFACE && buried < 1.0) {
		colour = crust_colour * mix(0.35, 1.0, cut_daylight);
	}
	float grain = mottle(inside + 0.5) * 0.06 + mottle(inside * 4.0) * 0.08 * (1.0 - smoothstep(0.08, 0.25, pixel));
	ALBEDO = colour * (1.0 + grain) * dot(abs(facing), vec3(0.55, facing.y > 0.0 ? 1.0 : 0.5, 0.72));
}
