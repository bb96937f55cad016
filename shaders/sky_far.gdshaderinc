// What the parts of the sky share: they lie behind everything, and blend as Luanti's do.

#include "sky_state.gdshaderinc"

// A depth that is just short of the far plane.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
const float FARTHEST = -0.999999;
const float BEFORE_FARTHEST = -0.999998;
#else
const float FARTHEST = 1e-7;
const float BEFORE_FARTHEST = 2e-7;
#endif

// The POSITION of something infinitely far away.
vec4 far_away(vec3 direction, mat4 view, mat4 projection) {
	vec4 position = projection * vec4(mat3(view) * direction, 1.0);
	return vec4(position.xy, position.w * FARTHEST, position.w);
}

// Premultiplied linear light that, laid over `behind`, gives the sRGB mix of the two colours.
// Mixing linear light instead would turn a faint halo into a bright one at night.
vec4 laid_over(vec3 behind, vec4 colour) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// This one blends in sRGB by itself.
	return vec4(to_linear(colour.rgb * colour.a), colour.a);
#else
	float through = pow(1.0 - colour.a, 2.4);
	vec3 wanted = to_linear(mix(behind, colour.rgb, colour.a));
	return vec4(max(wanted - to_linear(behind) * through, 0.0), 1.0 - through);
#endif
}
