const vec3 ZENITH = vec3(0.012, 0.018, 0.04);
const vec3 HORIZON = vec3(0.075, 0.098, 0.145);
const vec3 NADIR = vec3(0.02, 0.025, 0.036);

// The room's air, in a direction that rises by this sine.
vec3 dusk(float rise) {
	return mix(HORIZON, rise > 0.0 ? ZENITH : NADIR, 1.0 - exp(-abs(rise) * 3.5));
}
