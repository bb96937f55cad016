// The body of both terrain shaders. UV2 carries a tile number and the node light.

#include "overseer_memory.gdshaderinc"

uniform sampler2D atlas : source_color, filter_nearest_mipmap, repeat_disable;
// Two texels a tile: its rectangle in the atlas, then its frame count, the seconds a frame lasts
// and its last mipmap level. The frames of an animation are consecutive tiles.
uniform sampler2D tiles : filter_nearest, repeat_disable;

varying flat vec4 tile_rect;
varying flat float last_mipmap;
varying vec2 node_light;
varying vec3 inside;

vec4 tile_texel(int tile, int part) {
	int width = textureSize(tiles, 0).x;
	int index = tile * 2 + part;
	return texelFetch(tiles, ivec2(index % width, index / width), 0);
}

void vertex() {
	int tile = int(UV2.x);
	vec4 playback = tile_texel(tile, 1);
	tile_rect = tile_texel(tile + int(TIME / playback.y) % int(playback.x), 0);
	last_mipmap = playback.z;
	int light = int(UV2.y);
	node_light = vec2(float(light & 255), float(light >> 8)) / 255.0;
	// A point just behind the face belongs to the face's own column.
	inside = (MODEL_MATRIX * vec4(VERTEX - NORMAL * 0.01, 1.0)).xyz;
}

void fragment() {
	// The level comes from the unwrapped coordinates, and stops before tiles run together.
	vec2 texels = UV * tile_rect.zw;
	float stride = max(length(dFdx(texels)), length(dFdy(texels)));
	float mipmap = clamp(log2(stride) - 0.5, 0.0, last_mipmap);
	vec2 within = clamp(fract(UV) * tile_rect.zw, vec2(0.01), tile_rect.zw - 0.01);
	vec4 texel = textureLod(atlas, (tile_rect.xy + within) / vec2(textureSize(atlas, 0)), mipmap);

	vec3 colour = texel.rgb * pow(COLOR.rgb, vec3(2.2));
	if (column_at(ivec2(floor(plan_position(inside)))).b != 0) {
		colour = remembered(colour);
	}
	// Light that stays by night comes from lamps. The rest is the sky's, which the scene's own
	// lights stand for, so the time of day changes without a new mesh.
	float lamps = node_light.y * node_light.y;
	float sky = max(node_light.x * node_light.x - lamps, 0.0);
	ALBEDO = colour * sky;
	EMISSION = colour * (lamps * vec3(1.0, 0.92, 0.8) + 0.004);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	ALPHA = texel.a;
#ifdef CUT_OUT
	ALPHA_SCISSOR_THRESHOLD = 0.5;
#endif
}
