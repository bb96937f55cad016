shader_type spatial;
render_mode unshaded, fog_disabled, cull_front;

#include "dusk.gdshaderinc"

varying vec3 place;

void vertex() {
	place = VERTEX;
}

void fragment() {
	ALBEDO = dusk(normalize(place).y);
}
