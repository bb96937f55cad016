// The body of the actor shaders. CUSTOM0 holds a vertex's bones, and CUSTOM1 their weights.

#define ACTOR
#include "cavalier_fog.gdshaderinc"
#include "node_light.gdshaderinc"
#include "sky_state.gdshaderinc"

uniform sampler2D image : source_color, filter_nearest, repeat_enable;
// Every actor's bones, each as the three rows of its matrix.
uniform sampler2D bones : filter_nearest, repeat_disable;
uniform vec3 tint : source_color = vec3(1.0);
// An animated image: the size of a frame, frames across and frames in all; and a frame's seconds.
uniform vec4 frames = vec4(1.0);
uniform float frame_seconds = 1.0;
uniform bool shaded = true;
// Texels with this much alpha are solid. A blending shader draws only the others.
uniform float solid_alpha = 0.5;

// Negative when the mesh is not posed.
instance uniform int first_bone = -1;
instance uniform vec2 node_light = vec2(1.0, 0.0);
// The corner and the size of a cell in a sprite sheet.
instance uniform vec4 cell = vec4(0.0, 0.0, 1.0, 1.0);
instance uniform bool fogged = true;

varying vec4 fog;
varying flat float sky;
varying vec3 lamps;

mat4 bone(float index) {
	int texel = (first_bone + int(index)) * 3;
	int width = textureSize(bones, 0).x;
	ivec2 at = ivec2(texel % width, texel / width);
	return mat4(
		texelFetch(bones, at, 0),
		texelFetch(bones, at + ivec2(1, 0), 0),
		texelFetch(bones, at + ivec2(2, 0), 0),
		vec4(0.0, 0.0, 0.0, 1.0));
}

void vertex() {
	if (first_bone >= 0) {
		mat4 rows = bone(CUSTOM0.x) * CUSTOM1.x;
		for (int each = 1; each < 4; each++) {
			if (CUSTOM1[each] > 0.0) {
				rows += bone(CUSTOM0[each]) * CUSTOM1[each];
			}
		}
		VERTEX = (vec4(VERTEX, 1.0) * rows).xyz;
		NORMAL = normalize((vec4(NORMAL, 0.0) * rows).xyz);
	}
	int frame = int(TIME / frame_seconds) % int(frames.w);
	UV = (UV + vec2(ivec2(frame % int(frames.z), frame / int(frames.z)))) * frames.xy;
	UV = cell.xy + UV * cell.zw;

	vec3 offset = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz - CAMERA_POSITION_WORLD;
	fog = fogged ? sky_fog(offset) : fog_below(steps_below);
	sky = sky_share(node_light);
	lamps = lamp_glow(node_light);
	if (shaded) {
		// Lamplight has no direction, so each side takes a fixed share of it.
		vec3 facing = normalize(MODEL_NORMAL_MATRIX * NORMAL);
		lamps *= dot(facing * facing, vec3(0.42, facing.y < 0.0 ? 0.17 : 1.0, 0.68));
	}
#ifdef SILHOUETTE
	// Along the line of sight to the top or the front of a box around it, so it is never behind itself.
	vec2 room = vec2(1.85, 0.55) - (mat3(MODEL_MATRIX) * VERTEX).yz;
	float nearer = max(min(room.x, room.y), 0.05) * sqrt(2.0);
	POSITION = PROJECTION_MATRIX * (MODELVIEW_MATRIX * vec4(VERTEX, 1.0) + vec4(0.0, 0.0, nearer, 0.0));
#endif
}

#ifdef SILHOUETTE
void fragment() {
	ALBEDO = vec3(0.75, 0.9, 1.0) * (0.7 + 0.4 * NORMAL.y);
	ALPHA = 0.5;
}
#else
void fragment() {
	vec4 texel = texture(image, UV);
	vec3 colour = from_source(texel.rgb) * from_source(tint);
	ALBEDO = for_output(colour * sky);
	EMISSION = for_output(colour * lamps);
	ROUGHNESS = 1.0;
	FOG = fog;
	if (!shaded) {
		// Every side is lit as the ground is.
		NORMAL = VIEW_MATRIX[1].xyz;
	}
	ALPHA = texel.a;
#ifdef CUT_OUT
	ALPHA_SCISSOR_THRESHOLD = solid_alpha;
#else
	if (texel.a == 0.0 || texel.a >= solid_alpha) {
		discard;
	}
#endif
}
#endif
