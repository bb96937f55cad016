// One face of a skybox. The model's axes are the face's right, its up and its centre.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled;

#include "sky_far.gdshaderinc"

uniform sampler2D picture : source_color, filter_linear, repeat_disable;

void vertex() {
	POSITION = far_away(mat3(MODEL_MATRIX) * vec3(VERTEX.xy, 1.0), VIEW_MATRIX, PROJECTION_MATRIX);
}

void fragment() {
	ALBEDO = texture(picture, UV).rgb;
}
