// What the parts of the sky share: they lie behind everything, and blend as Luanti's do.

#include "sky_state.gdshaderinc"

// The POSITION of something infinitely far away.
vec4 far_away(vec3 direction, mat4 view, mat4 projection) {
	vec4 position = projection * vec4(mat3(view) * direction, 1.0);
	return vec4(position.xy, position.w * 1e-7, position.w);
}

// Premultiplied linear light that, laid over `behind`, gives the sRGB mix of the two colours.
// Mixing linear light instead would turn a faint halo into a bright one at night.
vec4 laid_over(vec3 behind, vec4 colour) {
	float through = pow(1.0 - colour.a, 2.4);
	vec3 wanted = sky_linear(mix(behind, colour.rgb, colour.a));
	return vec4(max(wanted - sky_linear(behind) * through, 0.0), 1.0 - through);
}
