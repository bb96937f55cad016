// What the cavalier view adds to the terrain shader. A corner's light by night holds the marks of
// `overseer_cavalier::mark` instead.

uniform float player_height = -1e6;
uniform bool has_fog = false;
// For the held block's ghost.
uniform float opacity = 1.0;
uniform bool is_refused = false;

const int CUT_FACE = 64;
const int LEAF_FACE = 128;
// Outlines are gone this many steps below the player, and fade over the last of them.
const float OUTLINE_STEPS = 8.0;

// From 0 to 1 over the face, eastwards and up the screen.
varying vec2 on_face;
varying flat int face_marks;

// Even light, with some of the darkness of corners. A wall is darker than a floor in shadow,
// since nothing else tells the two apart.
vec2 cavalier_light(float by_day, bool is_wall, bool glows) {
	float level = mix(max(by_day, 0.46), 1.0, 0.3) * (is_wall ? 0.88 : 1.0);
	return glows ? vec2(1.0) : vec2(level, 0.0);
}

// 1 within an outline, otherwise 0. A triangle's third edge is the diagonal.
float outline(vec2 at, int marks, bool is_triangle) {
	vec3 across = vec3(at, is_triangle ? at.x - at.y : 1.0 - at.y);
	// The viewport is √2 times wider than it is shown.
	vec3 pixel = sqrt(2.0 * dFdx(across) * dFdx(across) + dFdy(across) * dFdy(across));
	// A line is one pixel wide, and two when a node spans 64 or more.
	vec3 width = pixel * (min(pixel.x, pixel.y) < 1.0 / 56.0 ? 2.0 : 1.0);
	vec4 is_near = step(vec4(at.x, 1.0 - at.x, across.yz), width.xxyz);
	return min(dot(is_near, vec4(ivec4(marks, marks >> 1, marks >> 2, marks >> 3) & ivec4(1))), 1.0);
}

// In place of the texture of a node that is cut but touches no open cell: a faint hatching.
vec4 buried_texel(vec3 spot) {
	vec3 pixel = floor(spot * 16.0 + 0.01);
	return vec4(vec3(mod(pixel.x - pixel.y + pixel.z, 8.0) < 1.0 ? 0.1 : 0.055), 1.0);
}

vec3 cavalier_colour(vec3 colour, vec2 at, int marks, float shore, float steps) {
	float grey = dot(colour, vec3(0.2126, 0.7152, 0.0722));
	if ((marks & CUT_FACE) != 0) {
		// About as dark whatever it is made of.
		colour = mix(colour, vec3(grey), 0.3) * 0.042 / (0.25 + grey) + vec3(0.003, 0.005, 0.012);
	} else {
		// Dark stone and dark leaves must stand out from a cut face.
		colour *= ((marks & LEAF_FACE) != 0 ? 1.2 : 0.87) * pow(grey + 0.02, -0.24);
	}
	if (is_refused) {
		colour = vec3(1.0, 0.06, 0.04) * (0.25 + grey);
	}
	bool is_triangle = shore > 0.5 && (marks & CUT_FACE) == 0;
	return colour * (1.0 - 0.88 * outline(at, marks, is_triangle) * clamp(OUTLINE_STEPS - steps, 0.0, 1.0));
}
