// The menu's picture: a fortress in cutaway, at dusk. It is drawn once, a pixel to a texel.
shader_type canvas_item;

const float TEXELS = 8.0;
const vec2 CELLS = vec2(72.0, 36.0);
const vec3 FLAME = vec3(1.0, 0.68, 0.28);
// Left, top, right and bottom, in cells.
const vec4 HALLS[13] = {
	vec4(8, 18, 17, 22), vec4(17, 20, 55, 22), vec4(13, 22, 14, 30), vec4(6, 27, 18, 31),
	vec4(0, 29, 6, 31), vec4(58, 8, 59, 31), vec4(55, 17, 66, 22), vec4(53, 25, 58, 28),
	vec4(59, 28, 67, 32), vec4(66, 20, 72, 22), vec4(18, 29, 40, 31), vec4(30, 31, 31, 34),
	vec4(27, 33, 46, 35)
};
const vec2 TORCHES[9] = {
	vec2(9, 19), vec2(15, 19), vec2(8, 28), vec2(16, 28), vec2(56, 18),
	vec2(63, 18), vec2(54, 26), vec2(63, 29), vec2(38, 33)
};
// The cell of each worker's head.
const vec2 WORKERS[4] = {vec2(11, 20), vec2(10, 29), vec2(61, 20), vec2(65, 30)};
const vec3 TUNICS[4] = {
	vec3(0.25, 0.5, 0.85), vec3(0.8, 0.25, 0.22), vec3(0.25, 0.65, 0.35), vec3(0.6, 0.35, 0.8)
};
const float TREES[7] = {3.0, 9.0, 15.0, 53.0, 63.0, 67.0, 70.0};

float dice(vec2 at) {
	uvec2 bits = uvec2(ivec2(at) + 4096) * uvec2(1597334673u, 3812015801u);
	uint mixed = (bits.x ^ bits.y) * 1597334673u;
	return float((mixed ^ (mixed >> 15u)) * 2246822519u >> 8u) / 16777216.0;
}

bool within(vec2 at, vec4 box) {
	return at.x >= box.x && at.y >= box.y && at.x < box.z && at.y < box.w;
}

float ground(float x) {
	return floor(12.5 + 1.3 * sin(x * 0.21 + 1.0) + 0.8 * sin(x * 0.47));
}

vec3 sky(vec2 texel, vec2 cell) {
	float low = texel.y / TEXELS / 13.0;
	vec3 colour = mix(vec3(0.04, 0.05, 0.1), vec3(0.17, 0.15, 0.27), low);
	colour += vec3(0.42, 0.17, 0.0) * pow(low, 5.0);
	colour += step(0.996, dice(texel)) * (1.0 - low) * dice(texel.yx) * 0.7;
	if (within(cell, vec4(60, 3, 62, 5))) {
		colour = vec3(0.86, 0.86, 0.78) - 0.1 * dice(floor(texel / 3.0));
	}
	if (cell.y >= floor(9.5 + 1.8 * sin(cell.x * 0.15 + 3.5) + 0.7 * sin(cell.x * 0.6))) {
		colour = mix(colour, vec3(0.08, 0.08, 0.15), 0.7);
	}
	for (int i = 0; i < TREES.length(); i++) {
		vec2 from = cell - vec2(TREES[i], ground(TREES[i]));
		if (within(from, vec4(-1, -4, 2, -2)) || from == vec2(0, -5)) {
			colour = vec3(0.09, 0.2, 0.13) * (0.7 + 0.6 * dice(texel));
		} else if (within(from, vec4(0, -2, 1, 0))) {
			colour = vec3(0.2, 0.13, 0.09) * (0.7 + 0.5 * dice(vec2(texel.x, cell.y)));
		}
	}
	return colour;
}

vec3 earth(vec2 texel, vec2 cell, float depth) {
	vec3 colour = depth < 2.0 + 2.0 * dice(cell) ? vec3(0.4, 0.27, 0.17) : vec3(0.4, 0.41, 0.45);
	if (depth == 0.0 && mod(texel.y, TEXELS) < 2.0 + 2.0 * dice(texel.xx)) {
		colour = vec3(0.27, 0.5, 0.2);
	}
	if (depth > 4.0 && dice(cell + 99.0) > 0.95 && dice(floor(texel / 2.0)) > 0.7) {
		colour = dice(cell) > 0.5 ? vec3(1.3, 0.95, 0.3) : vec3(0.3, 0.95, 1.0);
	}
	return colour * (0.82 + 0.2 * dice(floor(texel / vec2(2, 1))) + 0.14 * dice(cell + 7.0));
}

vec3 hall(vec2 texel, vec2 cell) {
	vec2 part = mod(texel, TEXELS);
	vec3 colour = vec3(0.24, 0.21, 0.2) * (0.85 + 0.3 * dice(floor(texel / vec2(4, 2))));
	bool is_shaft = cell.x == 58.0 || cell.x == 13.0 && cell.y >= 22.0;
	if (is_shaft && within(part, vec4(1, 0, 7, 8))) {
		if (part.x == 1.0 || part.x == 6.0 || mod(part.y, 4.0) == 1.0) {
			colour = vec3(0.62, 0.42, 0.2);
		}
	}
	for (int i = 0; i < WORKERS.length(); i++) {
		vec2 from = texel - WORKERS[i] * TEXELS;
		if (within(from, vec4(2, 3, 6, 7))) {
			colour = from.y == 3.0 || from.y == 6.0 ? vec3(0.4, 0.2, 0.1) : vec3(0.9, 0.7, 0.55);
		} else if (within(from, vec4(1, 7, 7, 12))) {
			colour = TUNICS[i];
		} else if (within(from, vec4(2, 12, 6, 16))) {
			colour = vec3(0.12, 0.1, 0.12);
		}
	}
	return colour;
}

void fragment() {
	vec2 texel = floor(UV * CELLS * TEXELS);
	vec2 cell = floor(texel / TEXELS);
	float depth = cell.y - ground(cell.x);
	vec3 colour = depth < 0.0 ? sky(texel, cell) : earth(texel, cell, depth);
	if (depth >= 0.0) {
		bool is_open = false;
		for (int i = 0; i < HALLS.length(); i++) {
			is_open = is_open || within(cell, HALLS[i]);
		}
		vec3 light = mix(vec3(0.55, 0.52, 0.62), vec3(0.2, 0.22, 0.3), smoothstep(0.0, 12.0, depth));
		colour = is_open ? hall(texel, cell) : colour;
		for (int i = 0; i < TORCHES.length(); i++) {
			vec2 from = texel - (TORCHES[i] + 0.5) * TEXELS;
			light += FLAME * (is_open ? 1.9 : 0.45) * exp(-length(from) / (TEXELS * 2.6));
			if (within(from, vec4(-1, -2, 1, 4))) {
				colour = from.y < 0.0 ? vec3(1.0, 1.0, 0.8) : vec3(0.2, 0.13, 0.08);
			}
		}
		colour *= light;
	}
	COLOR = vec4(colour, 1.0);
}
