// Our shaders work in linear light. The Compatibility renderer hands them `source_color` values as sRGB,
// and expects ALBEDO and EMISSION so too.

vec3 to_linear(vec3 srgb) {
	return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

vec3 from_source(vec3 given) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return to_linear(given);
#else
	return given;
#endif
}

// An sRGB colour as it would come in a `source_color` uniform.
vec3 as_source(vec3 srgb) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return srgb;
#else
	return to_linear(srgb);
#endif
}

vec3 for_output(vec3 given) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return max(1.055 * pow(max(given, 0.0), vec3(1.0 / 2.4)) - 0.055, 0.0);
#else
	return given;
#endif
}
