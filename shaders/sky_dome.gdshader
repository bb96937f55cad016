// The sky's own colour, on a box around the camera.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_front;

#include "sky_far.gdshaderinc"

varying vec3 direction;
varying flat mat4 colours;

void vertex() {
	direction = VERTEX;
	colours = sky_colours();
	POSITION = far_away(direction, VIEW_MATRIX, PROJECTION_MATRIX);
}

void fragment() {
	ALBEDO = for_output(to_linear(sky_gradient(colours, normalize(direction))));
}
