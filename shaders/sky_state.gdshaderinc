// The sky, for any material. `SkyRenderer` keeps one small texture up to date, which stands in for
// global uniforms, since those need project settings. Unset, it gives black and no fog.
//
// Directions are in Godot's world space. Call these from `vertex` where that is exact enough.
// Godot lets a uniform that is declared later replace any variable here that has its name.

#include "colour_space.gdshaderinc"

// 0 to 3: the eastern horizon, the western, the eastern zenith, the western. 4: the fog's own
// colour, and 1 if it has one. 5: the way to the light, and where fog begins. 6: the light's
// colour, and where fog ends.
uniform sampler2D sky_state : hint_default_transparent, filter_nearest, repeat_disable;

vec4 sky_texel(int index) {
	return textureLod(sky_state, vec2((float(index) + 0.5) / 8.0, 0.5), 0.0);
}

mat4 sky_colours() {
	return mat4(sky_texel(0), sky_texel(1), sky_texel(2), sky_texel(3));
}

// Luanti mixes its colours as sRGB.
vec3 sky_gradient(mat4 colours, vec3 direction) {
	float east = smoothstep(-0.65, 0.8, direction.x);
	float height = clamp((direction.y / max(length(direction.xz), 0.001) + 0.02) / 0.43, 0.0, 1.0);
	return mix(mix(colours[1], colours[0], east), mix(colours[3], colours[2], east), height).rgb;
}

vec3 sky_srgb(vec3 direction) {
	return sky_gradient(sky_colours(), direction);
}

// What is seen along a unit vector, without clouds, sun or moon. Linear.
vec3 sky_colour(vec3 direction) {
	return to_linear(sky_srgb(direction));
}

// A unit vector towards the sun, or by night the moon.
vec3 sun_direction() {
	return sky_texel(5).xyz;
}

// Its light. Linear, and black when it is hidden.
vec3 sun_colour() {
	return sky_texel(6).rgb;
}

// For FOG, given a point less the camera's position. It ends in the colour of the sky behind it.
vec4 sky_fog(vec3 offset) {
	float begin = sky_texel(5).w;
	float end = sky_texel(6).w;
	float reach = max(length(offset), 0.001);
	float amount = end > 0.0 ? clamp((reach - begin) / (end - begin), 0.0, 1.0) : 0.0;
	vec4 own = sky_texel(4);
	// Godot mixes linear light, in which a little bright fog goes a long way.
	return vec4(to_linear(mix(sky_srgb(offset / reach), own.rgb, own.a)), amount * amount);
}
