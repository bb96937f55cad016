// What the shaders of a planning view share: the caps, and the orders.

#include "overseer_features.gdshaderinc"

uniform vec3 unexplored_colour : source_color;
uniform vec3 unavailable_colour : source_color;
uniform vec3 view_limit_colour : source_color;
uniform vec3 accepted_colour : source_color;
uniform vec3 working_colour : source_color;
uniform vec3 blocked_colour : source_color;
uniform vec3 done_colour : source_color;
uniform vec3 proposed_colour : source_color;
uniform vec3 scaffolding_colour : source_color;
// Laid out as `columns`. In bytes: r is the state of the order, g how far its node has been dug, b a bit for
// scaffolding and then a glyph, and a the picture of what is to be built.
uniform sampler2D orders : filter_nearest, repeat_disable;
// Square stages, from the top down.
uniform sampler2D cracks : source_color, hint_default_transparent, filter_nearest, repeat_disable;

ivec4 order_at(ivec2 cell) {
	return has_column(cell) ? ivec4(round(texelFetch(orders, cell - column_area.xy, 0) * 255.0)) : ivec4(0);
}

// For any kind of column but `SURFACE`.
vec3 cap_colour(int kind, vec2 point, float pixel) {
	// A faint grid, to count cells by and to show that the view moves.
	float grid = band(min(fract(point.x), fract(point.y)), pixel, pixel);
	vec3 caps[] = {unexplored_colour * (1.0 + 0.45 * grid), unavailable_colour, vec3(0.0), view_limit_colour};
	return caps[kind - UNEXPLORED];
}

vec3 order_colour(int state) {
	vec3 colours[] = {accepted_colour, working_colour, blocked_colour, done_colour, proposed_colour};
	return colours[clamp(state - 1, 0, 4)];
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

// Cracks, and a bar that fills from the left.
vec4 with_digging(vec4 sheet, float dug, vec2 within, float pixel) {
	ivec2 size = textureSize(cracks, 0);
	float stages = float(size.y / size.x);
	float stage = min(floor(dug * stages), stages - 1.0);
	vec4 crack = textureLod(cracks, vec2(within.x, (stage + 1.0 - within.y) / stages), 0.0);
	sheet = over(sheet, crack.rgb, crack.a);
	float bar = band(within.y, 0.2, pixel);
	return over(sheet, within.x < dug ? working_colour : vec3(0.0), bar * (within.x < dug ? 1.0 : 0.8));
}

vec4 with_order(vec4 sheet, vec2 point, float pixel) {
	ivec2 cell = ivec2(floor(point));
	ivec4 order = order_at(cell);
	bool is_scaffolding = (order.b & 1) != 0;
	if (order.r != 0) {
		float to_unmarked = 1.0;
		for (int side = 0; side < 4; side++) {
			to_unmarked = min(to_unmarked, order_at(cell + side_step(side)).rb != order.rb ? to_side(side, point) : 1.0);
		}
		vec2 within = fract(point);
		// Scaffolding keeps its own sign, and its own colour until something is done to it.
		vec3 colour = is_scaffolding && order.r == 1 ? scaffolding_colour : order_colour(order.r);
		bool is_dug = order.g != 0;
		if (is_dug) {
			sheet = with_digging(sheet, float(order.g - 1) / 254.0, within, pixel);
		}
		float edge = band(to_unmarked + pixel, max(0.07, 1.5 * pixel) + pixel, pixel);
		if (order.r == 5) {
			// A proposal is not work yet, so its outline is dashed.
			vec2 from_middle = abs(within - 0.5);
			edge *= ink(abs(min(from_middle.x, from_middle.y) - 0.25), 0.15, pixel);
		}
		float seam = band(min(within.x, within.y), pixel, pixel);
		// Amber would be lost on sand, and green on grass, without some shade behind them.
		float keyline = band(to_unmarked + pixel, max(0.07, 1.5 * pixel) + 2.5 * pixel, pixel);
		sheet = over(sheet, vec3(0.0), max(0.75 * keyline, order.r == 4 || is_dug ? 0.0 : 0.4));
		bool is_pictured = order.a != 0 && !is_dug;
		if (is_pictured) {
			vec4 picture = picture_at(order.a, within, pixel);
			sheet = with_glyph(over(sheet, picture.rgb * 1.3, 0.8 * picture.a), order.b >> 1, within - 0.5, 0.8, pixel);
			seam = 0.0;
		}
		sheet = over(sheet, colour, max(edge, (is_dug ? 0.0 : 0.06) + 0.2 * seam));
		float away = is_scaffolding ? to_ladder(within - 0.5) : to_sign(order.r, within - 0.5);
		// The outline says enough of a pictured order, unless it is in trouble.
		away = is_dug || (is_pictured && order.r != 3) ? 1.0 : away;
		sheet = over(sheet, vec3(0.0), 0.75 * ink(away, 0.04 + pixel, pixel));
		sheet = over(sheet, colour, ink(away, 0.04, pixel));
	}
	return sheet;
}
