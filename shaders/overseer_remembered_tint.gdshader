// The look of remembered columns. It goes over the finished picture of a planning view, so terrain,
// water and order outlines all get the same, and demoting a level needs no new mesh.
shader_type canvas_item;
render_mode unshaded;

#include "overseer_columns.gdshaderinc"

// The Luanti x and z at the middle of the picture, then its width and height in nodes.
uniform vec4 window = vec4(0.0);

void fragment() {
	vec2 point = window.xy + (UV - 0.5) * window.zw * vec2(1.0, -1.0);
	if (column_at(ivec2(floor(point + 0.5))).b != 0) {
		float grey = dot(COLOR.rgb, vec3(0.2126, 0.7152, 0.0722));
		COLOR.rgb = mix(COLOR.rgb, vec3(grey), memory_desaturation) * (1.0 - memory_darkening);
	}
}
