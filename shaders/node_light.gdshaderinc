// How Luanti's node light meets Godot's lights, for everything that stands in the world.
//
// `light` is the brightness by day and by night, from 0 to 1. What stays by night comes from
// lamps, and is emitted. The rest is the sky's, which the scene's sun and ambient light stand for,
// so the time of day changes without a new mesh.

// Linear.
uniform vec3 lamp_colour = vec3(1.0, 0.96, 0.9);

// A factor on ALBEDO.
float sky_share(vec2 light) {
	return max(pow(light.x, 2.2) - pow(light.y, 2.2), 0.0);
}

// A factor on the surface's colour, for EMISSION. Even the deepest dark shows a little.
vec3 lamp_glow(vec2 light) {
	return pow(light.y, 2.2) * lamp_colour + 0.002;
}
