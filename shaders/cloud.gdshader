// The clouds. Their faces come nearest first and write depth, so only one layer shows.
shader_type spatial;
render_mode unshaded, fog_disabled, blend_premul_alpha, depth_draw_always;

#include "sky_far.gdshaderinc"

// Colours here are sRGB.
uniform vec4 cloud_colour;
uniform vec3 shadow;
// The distance at which they have faded away.
uniform float fade_distance;

varying vec3 offset;
varying flat vec3 shaded;
varying flat mat4 colours;

void vertex() {
	offset = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz - CAMERA_POSITION_WORLD;
	// UV.x is how much of the shadow this face takes.
	shaded = cloud_colour.rgb * mix(vec3(1.0), shadow, UV.x);
	colours = sky_colours();
	POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	// They are not cut off by the camera's far plane.
	POSITION.z = max(POSITION.z, POSITION.w * BEFORE_FARTHEST);
}

void fragment() {
	float clarity = clamp((1.0 - length(offset) / fade_distance) * 2.0, 0.0, 1.0);
	vec3 behind = sky_gradient(colours, normalize(offset));
	vec4 light = laid_over(behind, vec4(shaded, cloud_colour.a * clarity));
	ALBEDO = for_output(light.rgb);
	ALPHA = light.a;
}
