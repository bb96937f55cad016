// Draws what `features` holds: ore, ways up and down, doors, lamps and far ground.

#include "overseer_columns.gdshaderinc"
#include "overseer_drawing.gdshaderinc"

// Nodes from above, 16 by 16 of them, and the place among those of each picture that a texel names.
uniform sampler2D pictures : source_color, hint_default_transparent, filter_nearest_mipmap, repeat_disable;
uniform sampler2D picture_slots : hint_default_transparent, filter_nearest, repeat_disable;
uniform bool shows_ore = false;
uniform vec3 ore_colour : source_color;
uniform vec3 up_colour : source_color;
uniform vec3 down_colour : source_color;

const float PICTURE_PIXELS = 32.0;

const int DOOR = 1;
const int FLAME = 2;
const int CHEST = 3;
const int FURNACE = 4;

const int STEP_UP = 1;
const int STEP_DOWN = 2;
const int LADDER_UP = 3;
const int LADDER_DOWN = 4;
const int LADDER = 5;
const int HOLE = 6;

vec4 picture_at(int picture, vec2 within, float pixel) {
	int slot = int(round(texelFetch(picture_slots, ivec2(picture, 0), 0).r * 255.0));
	vec2 place = vec2(ivec2(slot % 16, slot / 16)) + clamp(vec2(within.x, 1.0 - within.y), 0.01, 0.99);
	return textureLod(pictures, place / 16.0, clamp(log2(pixel * PICTURE_PIXELS), 0.0, log2(PICTURE_PIXELS)));
}

// How many levels down a column's ground is, or `otherwise` if that is not known.
float ground_depth(ivec2 cell, float otherwise) {
	ivec4 column = column_at(cell);
	int depth = column.r == SURFACE ? column.g : features_at(cell).a;
	return column.r == SURFACE || depth != 0 ? float(depth) : otherwise;
}

// Ground under the last slice, as a map shows it: lit from the north-west, with a line at each step.
vec3 far_ground(ivec4 feature, vec2 point, float pixel) {
	ivec2 cell = ivec2(floor(point));
	float depth = float(feature.a);
	float slope = 0.0;
	float to_higher = 1.0;
	for (int side = 0; side < 4; side++) {
		ivec2 towards = side_step(side);
		float near = ground_depth(cell + towards, depth);
		float fall = clamp(near + ground_depth(cell + 2 * towards, near) - 2.0 * depth, -4.0, 4.0);
		slope += fall * float(towards.y - towards.x);
		to_higher = min(to_higher, near < depth ? to_side(side, point) : 1.0);
	}
	vec4 picture = picture_at(feature.b, fract(point), pixel);
	vec3 colour = picture.rgb / max(picture.a, 0.3) * mix(0.65, 1.6, daylight_at(cell)) * exp2(0.11 * slope);
	colour *= 1.0 - 0.7 * band(to_higher + pixel, 0.05 + 1.5 * pixel, pixel);
	// Past the last slice the haze thins again, or a valley would look flooded.
	vec4 haze = haze_under(mix(7.0, 2.5, smoothstep(8.0, 16.0, depth)), cell);
	return mix(colour, haze.rgb, haze.a);
}

// `within` is measured from the middle of the cell.
vec4 with_glyph(vec4 sheet, int glyph, vec2 within, float opacity, float pixel) {
	if (glyph == DOOR) {
		// An arch, a crack down the middle and two knobs, over the door's own texture.
		float to_leaf = length(vec2(within.x, max(within.y - 0.08, 0.0))) - 0.34;
		sheet = over(sheet, vec3(0.05), opacity * (1.0 - ink(to_leaf, 0.0, pixel)));
		sheet = over(sheet, vec3(0.75), opacity * ink(abs(to_leaf - 0.035), 0.03, pixel));
		sheet = over(sheet, vec3(0.0), 0.8 * opacity * ink(max(abs(within.x), to_leaf), 0.02, pixel));
		sheet = with_shape(sheet, vec3(1.0, 0.8, 0.3), distance(vec2(abs(within.x), within.y), vec2(0.11, -0.1)) - 0.04, opacity, pixel);
	} else if (glyph == CHEST) {
		// Two bands, the edge of the lid, and a latch.
		float to_irons = min(abs(abs(within.x) - 0.27), abs(within.y - 0.08));
		sheet = over(sheet, vec3(0.03), 0.85 * opacity * ink(to_irons, 0.035, pixel));
		sheet = with_shape(sheet, vec3(0.85), to_box(within - vec2(0.0, 0.02), vec2(0.07, 0.1)), opacity, pixel);
	} else if (glyph == FURNACE) {
		// Its mouth, with embers in it.
		float to_mouth = max(length(within + vec2(0.0, 0.14)) - 0.32, -0.26 - within.y);
		sheet = with_shape(sheet, vec3(0.01), to_mouth, opacity, pixel);
		sheet = over(sheet, vec3(1.0, 0.25, 0.02), opacity * ink(max(length(within + vec2(0.0, 0.22)) - 0.2, -0.22 - within.y), 0.0, pixel));
	} else if (glyph == FLAME) {
		sheet = with_shape(sheet, vec3(0.25, 0.11, 0.03), to_segment(within, vec2(0.0, -0.32), vec2(0.0)) - 0.05, opacity, pixel);
		float to_flame = to_segment(within, vec2(0.0, 0.08), vec2(0.0, 0.33)) - mix(0.16, 0.02, clamp((within.y - 0.08) * 4.0, 0.0, 1.0));
		sheet = with_shape(sheet, vec3(1.0, 0.3, 0.02), to_flame, opacity, pixel);
		sheet = over(sheet, vec3(1.0, 0.9, 0.3), opacity * ink(to_flame, -0.07, pixel));
	}
	return sheet;
}

// An arrow that points to +y, about the origin.
float to_way_arrow(vec2 point) {
	vec2 folded = vec2(abs(point.x), point.y);
	float head = max(dot(folded - vec2(0.0, 0.3), vec2(0.82, 0.57)), 0.02 - point.y);
	return min(head, to_box(point + vec2(0.0, 0.1), vec2(0.06, 0.17)));
}

// Three steps that rise to the right, seen from the side.
float to_steps(vec2 point) {
	float nearest = 1.0;
	for (int tread = 0; tread < 3; tread++) {
		float height = 0.09 * float(tread + 1);
		nearest = min(nearest, to_box(point - vec2(0.21 * float(tread) - 0.21, height - 0.33), vec2(0.11, height)));
	}
	return nearest;
}

// Two rails and three rungs.
float to_ladder(vec2 point) {
	vec2 folded = abs(point);
	float to_rung = to_segment(vec2(folded.x, min(folded.y, abs(folded.y - 0.19))), vec2(0.0), vec2(0.17, 0.0));
	return min(to_rung, to_segment(folded, vec2(0.17, 0.0), vec2(0.17, 0.29))) + 0.01;
}

// A way up has a pale plate, and a way down a dark one.
vec4 with_way(vec4 sheet, int way, vec2 within, float pixel) {
	bool is_up = way == STEP_UP || way == LADDER_UP || (way == LADDER && within.y > 0.0);
	vec3 plate = is_up ? up_colour : down_colour;
	vec3 figure = is_up ? down_colour : up_colour;
	float to_plate = length(max(abs(within) - 0.34, 0.0)) - 0.12;
	sheet = with_shape(sheet, plate, to_plate, 0.95, pixel);
	sheet = over(sheet, up_colour, 0.9 * ink(abs(to_plate + 0.02), 0.02, pixel));
	vec2 rising = within * (is_up ? 1.0 : -1.0);
	float away = to_way_arrow(rising / 1.1) * 1.1;
	if (pixel > 0.06 || way == HOLE) {
		// From far off, there is room only for the arrow.
		away = way == LADDER ? to_way_arrow(vec2(within.x, abs(within.y) - 0.08)) : away;
	} else if (way <= STEP_DOWN) {
		vec2 mirrored = vec2(rising.x, within.y);
		away = min(to_steps(mirrored), to_way_arrow((is_up ? within - vec2(-0.2, 0.16) : vec2(0.2, 0.16) - within) / 0.72) * 0.72);
	} else {
		vec2 beside = vec2(within.x - 0.22, way == LADDER ? abs(within.y) - 0.16 : rising.y);
		away = min(to_ladder((within + vec2(0.17, 0.0)) * vec2(1.2, 1.0)) - 0.035, to_way_arrow(beside / 0.75) * 0.75);
	}
	return over(sheet, figure, ink(away, 0.0, pixel));
}

vec4 with_ore(vec4 sheet, ivec4 feature, vec2 point, float pixel) {
	vec2 within = fract(point) - 0.5;
	// From far off, the overlay fills each cell, so that one can be found among thousands.
	float fill = shows_ore ? mix(0.15, 1.0, smoothstep(0.04, 0.12, pixel)) : 0.0;
	ivec2 cell = ivec2(floor(point));
	vec3 piece = picture_at(feature.b, fract(point), pixel).rgb;
	if (column_at(cell).g == 0) {
		// A wall has a whole frame, whether its ore is at the height of a knee or of a head.
		sheet = over(sheet, piece * 1.3, (feature.r & ORE_ABOVE) != 0 ? 1.0 : 0.0);
		sheet = with_border(over(sheet, ore_colour, fill), ore_colour, 0.5 - max(abs(within.x), abs(within.y)), pixel);
	} else if ((feature.r & ORE) != 0) {
		// A floor has only a thin ring, which does not look like something that stands in the way.
		sheet = over(sheet, ore_colour, fill);
		sheet = with_shape(sheet, ore_colour, abs(length(within) - 0.42) - max(0.02, 0.5 * pixel), 0.9, pixel);
	} else {
		// The ceiling is cut away, so a piece of it shows under an arrow that points up.
		float to_piece = length(within + vec2(0.0, 0.14)) - 0.27;
		sheet = with_shape(sheet, ore_colour, min(to_piece, to_way_arrow((within - vec2(0.0, 0.22)) / 0.85) * 0.85), 1.0, pixel);
		return over(sheet, mix(piece * 2.2, ore_colour, fill), ink(to_piece, -max(0.05, pixel), pixel));
	}
	// A glint, which is what says that it is precious.
	vec2 from_glint = abs(within - vec2(0.22, 0.22));
	float to_glint = (sqrt(from_glint.x) + sqrt(from_glint.y) - 0.5) * 0.2;
	return over(sheet, vec3(1.0), ink(to_glint, 0.0, pixel) * step(pixel, 0.09));
}

vec4 with_features(vec4 sheet, vec2 point, float pixel) {
	ivec4 feature = features_at(ivec2(floor(point)));
	if ((feature.r & (ORE | ORE_ABOVE)) != 0) {
		sheet = with_ore(sheet, feature, point, pixel);
	} else if (shows_ore) {
		sheet = over(sheet, vec3(0.0), 0.8);
	}
	// In relief, doors and the like stand up and show for what they are.
	sheet = with_glyph(sheet, is_relief ? 0 : feature.r >> 3, fract(point) - 0.5, 1.0, pixel);
	return feature.g != 0 ? with_way(sheet, feature.g, fract(point) - 0.5, pixel) : sheet;
}
