// Rooms, miasma, traffic and designations, which both sheets draw just under the orders. The legend has the
// same colours.

#include "colour_space.gdshaderinc"
#include "overseer_overlay_common.gdshaderinc"

// Both are laid out as `columns`, and `OverlayImages` says what their bytes mean.
uniform sampler2D readings : hint_default_transparent, filter_nearest, repeat_disable;
uniform sampler2D signs : hint_default_transparent, filter_nearest, repeat_disable;
// `ModOverlayImages` says what the bytes of these mean. They have only the overlays that are toggled on.
uniform sampler2D mod_fills : hint_default_transparent, filter_nearest, repeat_disable;
uniform sampler2D mod_points : hint_default_transparent, filter_nearest, repeat_disable;
uniform bool shows_mod_overlays = false;
uniform bool shows_rooms = false;
uniform bool shows_miasma = false;
uniform bool shows_traffic = false;
uniform bool shows_reach = false;
// A kept level does not say where anyone is now.
uniform bool is_live = false;

uniform vec3 unsurveyed_colour : source_color;
uniform vec3 bare_colour : source_color;
uniform vec3 furnished_colour : source_color;
uniform vec3 decorated_colour : source_color;
uniform vec3 adorned_colour : source_color;
uniform vec3 faint_miasma_colour : source_color;
uniform vec3 thick_miasma_colour : source_color;
uniform vec3 light_traffic_colour : source_color;
uniform vec3 heavy_traffic_colour : source_color;
uniform vec3 worker_colour : source_color;
uniform vec3 reach_colour : source_color;
uniform vec3 forbidden_colour : source_color;
uniform vec3 protected_colour : source_color;
uniform vec3 refuse_colour : source_color;
uniform vec3 lock_colour : source_color;
uniform vec3 militia_colour : source_color;

const int FORBIDDEN = 1;
const int PROTECTED = 2;
const int REFUSE = 4;
const int LOCK = 8;
const int STATION = 16;
const int RING = 32;
const int WATCH = 64;

const int INVALID_ROOM = 16;
const int REACHABLE = 16;
const int WORKER = 255;
const int MOD_HEAT = 128;
const float NEWEST_STEP = 200.0;

// Without what is toggled off.
ivec4 readings_at(ivec2 cell) {
	if (!has_column(cell)) {
		return ivec4(0);
	}
	ivec4 bytes = ivec4(round(texelFetch(readings, cell - column_area.xy, 0) * 255.0));
	int bands = (shows_miasma ? 15 : 0) | (shows_traffic ? 240 : 0);
	bool shows_mark = shows_traffic && (is_live || bytes.a != WORKER);
	int bits = (shows_rooms ? 15 : 0) | (shows_reach ? REACHABLE : 0);
	return ivec4(shows_rooms ? bytes.r : 0, bytes.g & bits, bytes.b & bands, shows_mark ? bytes.a : 0);
}

int signs_at(ivec2 cell) {
	return has_column(cell) ? int(round(texelFetch(signs, cell - column_area.xy, 0).r * 255.0)) : 0;
}

vec4 mod_fill_at(ivec2 cell) {
	return shows_mod_overlays && has_column(cell) ? texelFetch(mod_fills, cell - column_area.xy, 0) : vec4(0.0);
}

vec4 mod_point_at(ivec2 cell) {
	return shows_mod_overlays && has_column(cell) ? texelFetch(mod_points, cell - column_area.xy, 0) : vec4(0.0);
}

bool has_overlay(ivec2 cell) {
	ivec4 feature = features_at(cell);
	bool has_feature = (feature.r & ~ROOFED) != 0 || feature.g != 0;
	return has_feature || readings_at(cell) != ivec4(0) || signs_at(cell) != 0 || mod_fill_at(cell).a + mod_point_at(cell).a > 0.0;
}

// How far a point is from the nearest side of its cell past which this sign stops.
float to_end_of(int bit, vec2 point) {
	float nearest = 1.0;
	for (int side = 0; side < 4; side++) {
		bool stops = (signs_at(ivec2(floor(point)) + side_step(side)) & bit) == 0;
		nearest = min(nearest, stops ? to_side(side, point) : 1.0);
	}
	return nearest;
}

// How far a point is from the nearest side of its cell that has a bit in `edges`.
float to_edges(int edges, vec2 point) {
	float nearest = 1.0;
	for (int side = 0; side < 4; side++) {
		nearest = min(nearest, (edges & (1 << side)) != 0 ? to_side(side, point) : 1.0);
	}
	return nearest;
}

// One line to a cell, which fades as the view draws back, so that a large zone never hides its ground.
float light_hatching(vec2 point, float pixel) {
	float line = ink(abs(fract(point.x - point.y) - 0.5) * 0.707, 0.025, pixel);
	return line * mix(1.0, 0.4, smoothstep(0.04, 0.15, pixel));
}

vec4 with_mod_overlays(vec4 sheet, vec2 point, float pixel) {
	vec4 fill = mod_fill_at(ivec2(floor(point)));
	vec4 spot = mod_point_at(ivec2(floor(point)));
	int code = int(round(fill.a * 255.0));
	if (code >= MOD_HEAT) {
		sheet = over(sheet, vec3(0.0), 0.35);
		sheet = over(sheet, as_source(fill.rgb), mix(0.08, 0.8, float(code - MOD_HEAT) / 100.0));
	} else if (code != 0) {
		sheet = over(sheet, as_source(fill.rgb), 0.04 + 0.3 * light_hatching(point, pixel));
		sheet = with_border(sheet, as_source(fill.rgb), to_edges(code, point), pixel);
	}
	if (spot.a > 0.0) {
		sheet = with_shape(sheet, as_source(spot.rgb), length(fract(point) - 0.5) - max(0.28, 2.0 * pixel), 1.0, pixel);
	}
	return sheet;
}

vec4 with_room(vec4 sheet, ivec2 room, vec2 point, float pixel) {
	vec3 colours[] = {unsurveyed_colour, bare_colour, furnished_colour, decorated_colour, adorned_colour};
	vec3 colour = colours[clamp((room.x & 15) - 1, 0, 4)];
	// A full tint would hide what furnishes the room.
	ivec4 column = column_at(ivec2(floor(point)));
	// A floor under a roof is light, and would wash the same tint out.
	float opacity = (features_at(ivec2(floor(point))).r & ROOFED) != 0 ? 0.5 : 0.3;
	sheet = over(sheet, colour, column.r == SURFACE && column.g == 0 ? 0.06 : opacity);
	if ((room.x & INVALID_ROOM) != 0) {
		sheet = over(sheet, vec3(0.0), 0.6 * hatching(vec2(-point.x, point.y), pixel));
	}
	return with_border(sheet, colour, to_edges(room.y, point), pixel);
}

vec4 with_miasma(vec4 sheet, int strength, vec2 point, float pixel) {
	float to_weaker = 1.0;
	for (int side = 0; side < 4; side++) {
		int other = readings_at(ivec2(floor(point)) + side_step(side)).b & 15;
		to_weaker = min(to_weaker, other < strength ? to_side(side, point) : 1.0);
	}
	float share = float(strength - 1) / 3.0;
	sheet = over(sheet, mix(faint_miasma_colour, thick_miasma_colour, share), mix(0.16, 0.64, share));
	// Green would be lost on grass without a contour round each band.
	return over(sheet, thick_miasma_colour * 0.06, 0.7 * band(to_weaker + pixel, 2.2 * pixel, pixel));
}

vec4 with_areas(vec4 sheet, int bits, vec2 point, float pixel) {
	if ((bits & PROTECTED) != 0) {
		sheet = over(sheet, protected_colour, 0.25 * light_hatching(vec2(-point.x, point.y), pixel));
		sheet = with_border(sheet, protected_colour, to_end_of(PROTECTED, point), pixel);
	}
	if ((bits & REFUSE) != 0) {
		sheet = over(sheet, refuse_colour, 0.9 * ink(length(fract(point * 2.0) - 0.5) * 0.5, 0.05, pixel));
		sheet = with_border(sheet, refuse_colour * 1.8, to_end_of(REFUSE, point), pixel);
	}
	if ((bits & FORBIDDEN) != 0) {
		sheet = over(sheet, forbidden_colour, 0.85 * light_hatching(point, pixel));
		sheet = with_border(sheet, forbidden_colour, to_end_of(FORBIDDEN, point), pixel);
	}
	return sheet;
}

// A faint band, with a line along it from each of its cells to the next.
vec4 with_ring(vec4 sheet, vec2 point, float pixel) {
	float to_line = 1.0;
	for (int side = 0; side < 4; side++) {
		if ((signs_at(ivec2(floor(point)) + side_step(side)) & RING) != 0) {
			to_line = min(to_line, to_segment(fract(point) - 0.5, vec2(0.0), vec2(side_step(side))));
		}
	}
	return over(sheet, militia_colour, 0.07 + 0.62 * ink(to_line, max(0.025, 0.7 * pixel), pixel));
}

// `within` is measured from the middle of the cell.
vec4 with_posts(vec4 sheet, int bits, vec2 within, float pixel) {
	if ((bits & LOCK) != 0) {
		sheet = with_shape(sheet, lock_colour, to_box(within, vec2(0.36)), 0.92, pixel);
		float to_keyhole = min(distance(within, vec2(0.0, 0.07)) - 0.08, to_box(within + vec2(0.0, 0.06), vec2(0.035, 0.12)));
		sheet = over(sheet, vec3(0.9, 0.7, 0.7), ink(to_keyhole, 0.0, pixel));
	}
	if ((bits & STATION) != 0) {
		sheet = with_shape(sheet, militia_colour, length(within) - 0.42, 0.92, pixel);
		sheet = over(sheet, vec3(1.0), ink(abs(length(within) - 0.3), 0.025, pixel));
	}
	if ((bits & WATCH) != 0) {
		// On a locked door, it leaves the keyhole in sight.
		vec2 from_mark = abs(within - ((bits & LOCK) != 0 ? vec2(-0.24) : vec2(0.0)));
		float away = (from_mark.x + from_mark.y - 0.2) * 0.707;
		sheet = with_shape(sheet, vec3(0.8, 0.88, 1.0), away - 0.03, 1.0, pixel);
		sheet = over(sheet, militia_colour, ink(away, 0.0, pixel));
	}
	return sheet;
}

vec4 with_worker(vec4 sheet, int mark, vec2 within, float pixel) {
	if (mark == WORKER) {
		// The worker stands on it, so it is the rim that shows.
		sheet = over(sheet, worker_colour, 0.5 * ink(length(within), 0.4, pixel));
		return with_shape(sheet, worker_colour, abs(length(within) - 0.4) - 0.05, 1.0, pixel);
	}
	float freshness = float(mark) / NEWEST_STEP;
	return with_shape(sheet, worker_colour, length(within) - mix(0.06, 0.12, freshness), mix(0.6, 1.0, freshness), pixel);
}

vec4 with_reach(vec4 sheet, vec2 point, float pixel) {
	float to_edge = 1.0;
	for (int side = 0; side < 4; side++) {
		bool goes_on = (readings_at(ivec2(floor(point)) + side_step(side)).g & REACHABLE) != 0;
		to_edge = min(to_edge, goes_on ? 1.0 : to_side(side, point));
	}
	return over(sheet, reach_colour, 0.16 + 0.7 * band(to_edge + pixel, 0.07 + pixel, pixel));
}

vec4 with_overlays(vec4 sheet, vec2 point, float pixel) {
	ivec4 reading = readings_at(ivec2(floor(point)));
	int bits = signs_at(ivec2(floor(point)));
	sheet = with_features(sheet, point, pixel);
	if ((reading.g & REACHABLE) != 0) {
		sheet = with_reach(sheet, point, pixel);
	}
	if (reading.r != 0) {
		sheet = with_room(sheet, reading.rg, point, pixel);
	}
	if ((bits & (PROTECTED | REFUSE | FORBIDDEN)) != 0) {
		sheet = with_areas(sheet, bits, point, pixel);
	}
	if ((reading.b & 15) != 0) {
		sheet = with_miasma(sheet, reading.b & 15, point, pixel);
	}
	if (reading.b > 15) {
		float share = float((reading.b >> 4) - 1) / 3.0;
		sheet = over(sheet, vec3(0.0), 0.35);
		sheet = over(sheet, mix(light_traffic_colour, heavy_traffic_colour, share), mix(0.28, 0.66, share));
	}
	if (shows_mod_overlays) {
		sheet = with_mod_overlays(sheet, point, pixel);
	}
	if ((bits & RING) != 0) {
		sheet = with_ring(sheet, point, pixel);
	}
	sheet = with_posts(sheet, bits, fract(point) - 0.5, pixel);
	return reading.a != 0 ? with_worker(sheet, reading.a, fract(point) - 0.5, pixel) : sheet;
}
