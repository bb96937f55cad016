// The body of the terrain shaders. A vertex is the mesher's `Corner`: COLOR is its tint and
// traits, CUSTOM0 its normal and shore, and CUSTOM1 its light and tile.

#include "cavalier_fog.gdshaderinc"
#include "node_light.gdshaderinc"
#include "overseer_columns.gdshaderinc"
#include "overseer_indoors.gdshaderinc"
#include "overseer_relief.gdshaderinc"
#include "sky_state.gdshaderinc"
#ifdef CAVALIER
#include "cavalier.gdshaderinc"
#endif
#ifdef PLAN_GHOST
#include "plan_ghost.gdshaderinc"
#endif

uniform sampler2D atlas : source_color, filter_nearest_mipmap, repeat_disable;
// Two texels a tile: its rectangle in the atlas; then its frame count, the seconds a frame lasts,
// its last mipmap level and how it wraps. The frames of an animation are consecutive tiles.
uniform sampler2D tiles : filter_nearest, repeat_disable;
// The brightness by day and by night for a node outside the map. Negative: the vertices' own.
uniform vec2 fixed_light = vec2(-1.0);
// How much of the darkness of corners is taken away by day, from 0 to 1.
uniform float corner_fill = 0.0;
#ifdef MAPS
uniform sampler2D normal_atlas : hint_normal, filter_nearest_mipmap, repeat_disable;
uniform sampler2D specular_atlas : hint_default_transparent, filter_nearest_mipmap, repeat_disable;
#endif

const int SWAYS = 1;
const int RUSTLES = 2;
const int BOBS = 4;
const int LIQUID = 8;
const int UNSHADED = 16;
const int GLOWS = 32;

varying flat vec4 tile_rect;
// The last mipmap level, whether the tile repeats along each axis, and the traits.
varying flat vec4 tile_rules;
// Factors on the texture for the sky's light and for lamps'; and how near the shore it is.
varying vec3 sky_tint;
varying vec4 lamp_tint;
varying vec3 place;
varying vec4 fog;
// For a planning view: the tint, and the brightness by day and by night.
varying flat vec3 own_tint;
varying vec2 own_light;

vec4 tile_texel(int tile, int part) {
	int width = textureSize(tiles, 0).x;
	int index = tile * 2 + part;
	return texelFetch(tiles, ivec2(index % width, index / width), 0);
}

// What a whole node shows at a point of its block, for a face with this normal, in Luanti's axes.
vec2 aligned_uv(vec3 point, vec3 normal) {
	vec3 from_corner = point + 0.5;
	if (abs(normal.y) > 0.5) {
		return from_corner.xz * vec2(1.0, -sign(normal.y));
	}
	return vec2(abs(normal.x) > 0.5 ? from_corner.z * sign(normal.x) : -from_corner.x * sign(normal.z), -from_corner.y);
}

// It depends only on the place, so corners that meet stay together.
vec3 waving(int traits, vec3 at, float time) {
	float gust = sin(time * 1.3 + at.x * 0.35 + at.z * 0.2) + 0.4 * sin(time * 2.9 + at.z * 0.9);
	vec3 shiver = sin(time * vec3(1.7, 2.3, 1.9) + at.zxy * 1.1 + at.yzx * 0.7);
	float swell = sin(time * 1.1 + at.x * 0.6) * sin(time * 0.8 + at.z * 0.5);
	return float(traits & SWAYS) * vec3(gust, 0.0, 0.4 * gust) * 0.045
		+ float((traits & RUSTLES) != 0) * shiver * 0.015
		+ float((traits & BOBS) != 0) * vec3(0.0, swell * 0.03 - 0.04, 0.0);
}

void vertex() {
	ivec4 bytes = ivec4(round(vec4(CUSTOM1.zw, COLOR.a, 0.0) * 255.0));
	int tile = bytes.x | bytes.y << 8;
	int traits = bytes.z;
	vec4 playback = tile_texel(tile, 1);
	int wrap = int(playback.w);
	tile_rect = tile_texel(tile + int(TIME / playback.y) % int(playback.x), 0);
	tile_rules = vec4(playback.z, float(wrap >> 8 & 1), float(wrap >> 9), float(traits));

	const vec3 MIRROR = vec3(1.0, 1.0, -1.0);
	vec3 normal = normalize(CUSTOM0.xyz * 255.0 - 127.0);
	NORMAL = normal * MIRROR;
	if ((wrap & 255) != 0) {
		UV = aligned_uv(VERTEX * MIRROR, normal) / float(wrap & 255);
	}

	// Luanti's fixed shade for each way that a face can look. The sun adds to the sky's, so that is milder.
	float shade = (traits & UNSHADED) != 0 ? 1.0 : dot(normal * normal, vec3(0.67, normal.y > 0.0 ? 1.0 : 0.45, 0.84));
	vec2 light = fixed_light.x < 0.0 ? CUSTOM1.xy : max(fixed_light, CUSTOM1.yy);
	light.x = mix(light.x, 1.0, corner_fill);
#ifdef CAVALIER
	light = cavalier_light(CUSTOM1.x, shade < 0.9, (traits & GLOWS) != 0);
	face_marks = int(round(CUSTOM1.y * 255.0));
	on_face = vec2(ivec2(face_marks >> 4, face_marks >> 5) & ivec2(1));
#endif
	vec3 tint = pow(COLOR.rgb, vec3(2.2));
	own_tint = tint;
	own_light = light;
	sky_tint = tint * sky_share(light) * pow(shade, 0.7);
	lamp_tint = vec4(tint * lamp_glow(light) * pow(shade, 2.2), CUSTOM0.w);

	vec3 world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	fog = steps_below > 0.0 ? fog_below(steps_below) : sky_fog(world - CAMERA_POSITION_WORLD);
	place = world;
#ifdef CAVALIER
	// Leaves are blocks here, and would open cracks between them.
	traits &= ~RUSTLES;
#endif
	if (fixed_light.x < 0.0) {
		VERTEX += waving(traits, world, TIME);
	}
#ifdef PLAN_GHOST
	ghost_state = int(round(CUSTOM1.y * 255.0));
	ghost_normal = normal;
	POSITION = ghost_position((MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz, PROJECTION_MATRIX);
#endif
}

// Small crossing waves, a pixel of texture at a time: their slope along x and z.
vec2 ripples(vec2 at, float time) {
	vec2 pixel = floor(at * 16.0) / 16.0;
	return vec2(0.8, 0.6) * cos(dot(pixel, vec2(2.1, 1.6)) + time * 1.5)
		+ vec2(-0.5, 0.85) * cos(dot(pixel, vec2(-1.9, 3.2)) + time * 1.9)
		+ vec2(0.6, -0.2) * cos(dot(pixel, vec2(5.3, -1.7)) + time * 2.6);
}

void fragment() {
	// The level comes from the unwrapped coordinates, and stops before tiles run together.
	vec2 texels = UV * tile_rect.zw;
	float stride = max(length(dFdx(texels)), length(dFdy(texels)));
	float mipmap = clamp(log2(stride) - 0.5, 0.0, tile_rules.x);
	// Distant leaves lose their inner faces, so their outer ones close up instead.
	float closing = (int(tile_rules.w) & RUSTLES) != 0 && !IN_SHADOW_PASS ? smoothstep(32.0, 48.0, length(VERTEX)) : 0.0;
#ifdef CAVALIER
	closing = 0.0;
#endif
	mipmap = max(mipmap, min(closing, tile_rules.x));
	vec2 within = clamp(mix(UV, fract(UV), tile_rules.yz) * tile_rect.zw, vec2(0.01), tile_rect.zw - 0.01);
	vec2 spot = (tile_rect.xy + within) / vec2(textureSize(atlas, 0));
	vec4 texel = textureLod(atlas, spot, mipmap);
#ifdef CAVALIER
	// The gaps in every leaf of a tree line up in this projection, so they are filled with shade.
	if ((face_marks & LEAF_FACE) != 0 && texel.a < 0.5) {
		texel = vec4(textureLod(atlas, spot, tile_rules.x).rgb * 0.7, 1.0);
	}
	if ((face_marks & CUT_FACE) != 0 && lamp_tint.a > 0.5) {
		texel = buried_texel(place);
	}
#endif

	vec3 colour = from_source(texel.rgb);
	vec3 shine = vec3(0.0);
#ifdef CUT_OUT
	ALPHA = texel.a * (1.0 + 0.3 * closing);
#else
	// Games choose their alpha for sRGB blending. In linear light, more of the background shows.
	ALPHA = 1.0 - pow(1.0 - texel.a, 1.5);
#endif
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
#ifdef MAPS
	// The tile's right and up, from how its coordinates change across the screen.
	vec3 across_x = cross(dFdy(VERTEX), NORMAL);
	vec3 across_y = cross(NORMAL, dFdx(VERTEX));
	float handed = sign(dot(dFdx(VERTEX), across_x));
	vec3 right = normalize(across_x * dFdx(UV.x) + across_y * dFdy(UV.x) + 1e-12) * handed;
	vec3 up = -normalize(across_x * dFdx(UV.y) + across_y * dFdy(UV.y) + 1e-12) * handed;
	vec3 bump = textureLod(normal_atlas, spot, mipmap).rgb * 2.0 - 1.0;
	NORMAL = normalize(mat3(right, up, NORMAL) * bump);
	vec4 finish = textureLod(specular_atlas, spot, mipmap);
	ROUGHNESS = mix(1.0, finish.r, finish.a);
	SPECULAR = (1.0 - ROUGHNESS) * sqrt(sky_tint.g);
	// With no reflections to show, a pure metal would be black.
	METALLIC = finish.g * 0.5;
	shine = colour * finish.b;
#endif

	int traits = int(tile_rules.w);
	if ((traits & LIQUID) != 0) {
		// Far off, ripples would only make bands.
		vec2 slope = ripples(place.xz, TIME) * (1.0 - smoothstep(0.03, 0.3, stride / tile_rect.z));
		vec3 upwards = VIEW_MATRIX[1].xyz;
		float is_top = step(0.7, dot(NORMAL, upwards));
		float shore = is_top * smoothstep(0.55, 1.0, lamp_tint.a + 0.08 * (slope.x + slope.y));
		if ((traits & GLOWS) != 0) {
			// Lava throbs, and crusts over against the rock.
			colour *= (1.15 + 0.12 * ripples(place.xz * 0.3, TIME * 0.4).x) * (1.0 - 0.65 * shore);
		} else {
			colour = mix(colour, vec3(0.75, 0.85, 0.9), 0.22 * shore);
#ifndef CUT_OUT
			// Water mirrors the sky at a glance, and glints in the sun.
			vec3 surface = normalize(vec3(-slope.x, 22.0, -slope.y));
			vec3 mirrored = reflect(mat3(INV_VIEW_MATRIX) * -VIEW, surface);
			float glance = is_top * (0.03 + 0.6 * pow(1.0 - clamp(mirrored.y, 0.0, 1.0), 5.0)) * sky_tint.g;
			float glint = is_top * pow(max(dot(mirrored, sun_direction()), 0.0), 220.0) * sky_tint.g;
			shine += sky_colour(vec3(mirrored.x, abs(mirrored.y), mirrored.z)) * glance + sun_colour() * glint * 2.0;
			colour *= 1.0 - glance;
			ALPHA = mix(ALPHA, 1.0, min(glance + glint, 1.0));
#endif
		}
	}

#ifdef CAVALIER
	colour = cavalier_colour(colour, on_face, face_marks, lamp_tint.a, player_height - place.y);
	ALPHA *= opacity;
#endif
	ALBEDO = colour * sky_tint;
	EMISSION = colour * lamp_tint.rgb + shine;
	if (is_cutaway) {
		vec3 facing = mat3(INV_VIEW_MATRIX) * NORMAL;
		if ((traits & GLOWS) == 0) {
			vec3 mean = from_source(textureLod(atlas, spot, tile_rules.x).rgb);
			light_indoors(place, facing, colour * own_tint, mean * own_tint, own_light, ALBEDO, EMISSION);
		}
		if (is_relief) {
			ALPHA *= weather_relief(place, facing, ALBEDO, EMISSION);
		}
	}
	ALBEDO = for_output(ALBEDO);
	EMISSION = for_output(EMISSION);
#ifdef CAVALIER
	FOG = fog_below(has_fog ? player_height - place.y : 0.0);
#else
	FOG = fog;
#endif
#ifdef PLAN_GHOST
	vec4 ghost = ghost_colour(vec4(colour * lamp_tint.rgb, texel.a), place, VERTEX, PROJECTION_MATRIX);
	if (ghost.a <= 0.0) {
		discard;
	}
	ALBEDO = for_output(ghost.rgb);
	EMISSION = vec3(0.0);
	ALPHA = is_depth_only ? 0.0 : ghost.a;
#endif
#ifdef CUT_OUT
	ALPHA_SCISSOR_THRESHOLD = 0.5;
#endif
}
