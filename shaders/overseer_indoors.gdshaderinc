// How a planning view lights terrain under a roof, and picks out ore. The including shader has `overseer_columns`.

uniform bool is_cutaway = false;
uniform float floor_luminance;
uniform float wall_luminance;

const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);
// At the brightest, a lamp multiplies the light by this.
const vec3 LAMP_GAIN = vec3(1.4, 1.08, 0.66);
const float FITTING_GAIN = 1.5;

// Brings a texture whose mean is `mean` near to a luminance, so that dark and pale rock read alike.
vec3 at_luminance(vec3 colour, vec3 mean, float wanted) {
	float own = max(dot(mean, LUMA), 0.004);
	// A pale material stays a little paler than a dark one.
	float gain = wanted / own * pow(own / 0.12, 0.12);
	// A deep colour would glare at that gain, so some of the light comes as white.
	float whiteness = 0.45 * smoothstep(1.0, 5.0, gain);
	return mix(colour, vec3(dot(colour, LUMA)), whiteness) * gain;
}

// The specks of an ore differ from the rock around them, which is most of its texture.
vec3 with_specks(vec3 colour, vec3 mean) {
	float grey = dot(colour, LUMA);
	vec3 vivid = max(mix(vec3(grey), colour, 2.2), 0.0);
	return vivid * pow(grey / max(dot(mean, LUMA), 0.004), 0.6);
}

// `colour` and `mean` are the texture's, here and as a whole. `light` is how open the corner is, and the lamps' level.
void light_indoors(vec3 spot, vec3 facing, vec3 colour, vec3 mean, vec2 light, inout vec3 reflected, inout vec3 emitted) {
	// A wall's face is seen from the column in front of it.
	ivec2 cell = ivec2(floor(plan_position(spot + facing * 0.02)));
	ivec4 column = column_at(cell);
	int flags = features_at(cell).r;
	bool is_top = facing.y > 0.9;
	bool is_ore = is_top && (flags & ORE) != 0;
	if ((flags & ROOFED) == 0 && !is_ore) {
		return;
	}
	float drop = cut_level - 0.5 - spot.y;
	bool is_floor = is_top && drop > -0.01 && abs(drop - round(drop)) < 0.01 && (column.a != FITTING || column.g == 0);
	bool is_wall = is_top && column.g == 0 && column.a == BLOCK;
	vec3 lit = colour * FITTING_GAIN;
	if (is_ore) {
		lit = at_luminance(with_specks(colour, mean), mean, is_wall ? 0.5 * floor_luminance : floor_luminance);
	} else if (is_wall) {
		lit = at_luminance(colour, mean, wall_luminance);
	} else if (is_floor) {
		lit = at_luminance(colour, mean, floor_luminance);
	} else if (!is_top && fract(dot(spot, abs(facing)) + 0.51) < 0.02) {
		lit = at_luminance(colour, mean, 0.3 * floor_luminance);
	}
	// Each level down is darker, which is what shows a flight of steps.
	lit *= max(pow(0.62, max(drop, 0.0)), 0.2) * (is_wall ? 1.0 : light.x);
	emitted = lit * mix(vec3(1.0), LAMP_GAIN, smoothstep(0.2, 0.95, light.y));
	reflected = vec3(0.0);
}
