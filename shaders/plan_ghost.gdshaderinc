// What the ghosts of plans add to the terrain shader. A corner's light by night holds an
// `overseer_ghosts::GhostState` instead, plus `MARKING` on a face that has no texture.

uniform bool is_depth_only = false;
// The lowest height that is drawn, and the lowest above that which is hidden.
uniform vec2 drawn_heights = vec2(-1e6, 1e6);

const int BLOCKED = 1;
const int PROPOSED = 2;
const int MARKING = 4;
// Linear. A marking, a blocked cell and a proposed one have the colours of the planning view.
const vec3 BUILD_COLOUR = vec3(0.35, 0.7, 1.0);
const vec3 MARKING_COLOUR = vec3(1.0, 0.48, 0.03);
const vec3 BLOCKED_COLOUR = vec3(1.0, 0.07, 0.05);
const vec3 PROPOSED_COLOUR = vec3(0.52, 0.17, 1.0);
// In perspective, ghosts fade out between these distances. The server sends none from much farther.
const vec2 FADE = vec2(38.0, 48.0);

varying flat int ghost_state;
varying flat vec3 ghost_normal;

// A little nearer along the line of sight, so that it shows on the node that it replaces.
vec4 ghost_position(vec3 seen, mat4 projection) {
	bool is_orthogonal = projection[3][3] > 0.5;
	return projection * vec4(is_orthogonal ? seen + vec3(0.0, 0.0, 0.02) : seen * 0.996, 1.0);
}

// How much of a pixel lies on a line of this half width. A line too thin to see gets fainter.
float ghost_line(float from_middle, float half_width, float pixel) {
	return clamp((half_width - from_middle) / pixel + 0.5, 0.0, min(2.0 * half_width / pixel, 1.0));
}

// How much of the state's sign is here: the cell's frame, dashed if it is proposed, and a cross if it is blocked.
float ghost_sign(vec3 spot, int state) {
	vec3 facing = abs(ghost_normal);
	vec2 on_side = facing.y > 0.7 ? spot.xz : (facing.x > facing.z ? spot.zy : spot.xy);
	float pixel = max(max(fwidth(on_side.x), fwidth(on_side.y)), 1e-4);
	vec2 at = abs(fract(on_side + 0.5) - 0.5);
	float frame = ghost_line(0.5 - max(at.x, at.y), 0.018, pixel);
	if (state == PROPOSED) {
		return ghost_line(0.5 - max(at.x, at.y), 0.035, pixel) * step(0.5, fract(min(at.x, at.y) * 3.0 + 0.25));
	}
	float bars = ghost_line(abs(at.x - at.y), 0.04, pixel) * step(max(at.x, at.y), 0.22);
	return state == BLOCKED ? max(frame, bars) : frame;
}

// `texel` is the node's own colour, with its shading. No alpha means that nothing is here.
vec4 ghost_colour(vec4 texel, vec3 spot, vec3 seen, mat4 projection) {
	int state = ghost_state & ~MARKING;
	bool is_marking = ghost_state >= MARKING;
	vec3 ink = is_marking ? MARKING_COLOUR : BUILD_COLOUR;
	ink = state == BLOCKED ? BLOCKED_COLOUR : (state == PROPOSED ? PROPOSED_COLOUR : ink);
	vec4 fill = vec4(ink, 0.1);
	if (!is_marking) {
		float grey = dot(texel.rgb, vec3(0.2126, 0.7152, 0.0722));
		// Dark nodes are lightened, or they would be lost against what shows through them.
		vec3 own = texel.rgb * pow(grey + 0.02, -0.35);
		fill = vec4(mix(own, ink * (0.3 + 1.4 * grey), state == 0 ? 0.16 : 0.72), 0.7);
	}
	vec4 colour = mix(fill, vec4(ink, 0.85), ghost_sign(spot, state));
	bool is_clipped = spot.y < drawn_heights.x - 0.51 || spot.y > drawn_heights.y - 0.49;
	bool is_gap = !is_marking && texel.a < 0.1;
	float fading = projection[3][3] > 0.5 ? 0.0 : smoothstep(FADE.x, FADE.y, length(seen));
	return vec4(colour.rgb, is_clipped || is_gap ? 0.0 : colour.a * (1.0 - fading));
}
