// The body of the particle shaders. An instance's scale is its width, its height, and -1 if it
// stays upright. Its colour is sRGB, with the node light in it, and its custom data is the
// rectangle of the texture to show.

#include "sky_state.gdshaderinc"

uniform sampler2D picture : filter_nearest, repeat_enable;

varying flat vec4 fog;
// A guess at what is behind, since Luanti adds and subtracts sRGB and Godot linear light.
varying flat vec3 behind;

void vertex() {
	vec3 centre = MODEL_MATRIX[3].xyz;
	vec3 offset = centre - CAMERA_POSITION_WORLD;
	vec3 right = INV_VIEW_MATRIX[0].xyz;
	vec3 up = INV_VIEW_MATRIX[1].xyz;
	if (MODEL_MATRIX[2].z < 0.0) {
		right = normalize(vec3(-offset.z, 0.0, offset.x + 1e-6));
		up = vec3(0.0, 1.0, 0.0);
	}
	vec3 corner = right * VERTEX.x * MODEL_MATRIX[0].x + up * VERTEX.y * MODEL_MATRIX[1].y;
	VERTEX = mat3(VIEW_MATRIX) * (offset + corner);
	UV = INSTANCE_CUSTOM.xy + UV * INSTANCE_CUSTOM.zw;
	fog = sky_fog(offset);
	// The Compatibility renderer blends in sRGB by itself, and needs no guess.
	behind = CURRENT_RENDERER == RENDERER_COMPATIBILITY ? vec3(0.0) : vec3(sky_texel(0).g * 0.5);
}

void fragment() {
	vec4 colour = texture(picture, UV) * COLOR;
	float clarity = 1.0 - fog.a;
#if defined(ADD)
	ALBEDO = for_output(to_linear(behind + colour.rgb * colour.a * clarity) - to_linear(behind));
#elif defined(SUBTRACT)
	// The last term lets a strong colour reach black on something brighter than the guess.
	vec3 left = max(behind - colour.rgb * colour.a * clarity, 0.0);
	ALBEDO = for_output(to_linear(behind) - to_linear(left) + to_linear(colour.rgb * colour.a * clarity));
#elif defined(SCREEN)
	// Godot cannot dim each channel by itself, so all are dimmed as the least covered one is.
	vec3 cover = colour.rgb * clarity;
	float kept = 1.0 - min(cover.r, min(cover.g, cover.b));
	ALBEDO = for_output(to_linear(mix(behind, vec3(1.0), cover)) - to_linear(behind) * kept);
	ALPHA = 1.0 - kept;
#else
	ALBEDO = for_output(mix(to_linear(colour.rgb), fog.rgb, fog.a));
	ALPHA = colour.a;
#endif
#ifdef CLIP
	ALPHA_SCISSOR_THRESHOLD = 0.5;
#endif
}
