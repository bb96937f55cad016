shader_type spatial;
// A pool of lamplight around the table, with rings that give the eyes a floor to stand on.
render_mode unshaded, fog_disabled;

#include "dusk.gdshaderinc"

const vec3 LAMPLIGHT = vec3(0.085, 0.07, 0.052);
const float EYE_HEIGHT = 1.6;

varying vec2 metres;

void vertex() {
	metres = VERTEX.xz;
}

void fragment() {
	float far = length(metres);
	float shadow = mix(0.35, 1.0, smoothstep(0.3, 0.95, far));
	float ring = 1.0 - smoothstep(0.0, 1.5 * fwidth(far), abs(fract(far) - 0.5) - 0.004);
	vec3 air = dusk(-EYE_HEIGHT / length(vec2(far, EYE_HEIGHT)));
	float lit = exp(-far * far / 7.0);
	ALBEDO = (air + LAMPLIGHT * lit) * shadow * (1.0 + 0.5 * ring * exp(-far / 4.0));
}
