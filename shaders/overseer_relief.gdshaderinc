// Haze, the look of memory and cropping, for a planning view that is not seen from straight above. Nothing can be
// laid over such a picture, so each surface takes them itself. The including shader has `overseer_columns`.

bool is_cropped(vec2 spot) {
	return any(lessThan(spot, cut_area.xy - 0.004)) || any(greaterThan(spot, cut_area.zw + 0.004));
}

// The colour is linear, so these come near the shares that `overseer_remembered_tint` takes of a finished picture.
vec3 as_remembered(vec3 fresh) {
	return mix(fresh, vec3(dot(fresh, vec3(0.2126, 0.7152, 0.0722))), memory_desaturation * 1.1) * pow(1.0 - memory_darkening, 2.2);
}

// How much light is left to a point of the ground. A step that faces away from the camera shows no side, so its brink
// is lined, and the ground at its foot is shaded.
float light_by_steps(vec2 spot, int own_depth) {
	float left = 1.0;
	for (int way = 0; way < 4; way++) {
		ivec2 towards = (way < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (way % 2 * 2 - 1);
		int rise = own_depth - column_at(ivec2(floor(spot)) + towards).g;
		float gap = 0.5 - dot(fract(spot) - 0.5, vec2(towards));
		left = min(left, rise < 0 ? mix(0.4, 1.0, smoothstep(0.04, 0.08, gap)) : 1.0);
		left = min(left, rise > 0 ? mix(0.62, 1.0, smoothstep(0.0, 0.3, gap)) : 1.0);
	}
	return left;
}

// For terrain, at a point of Godot's world. Returns 0 where it is cropped, and otherwise 1.
float weather_relief(vec3 spot, vec3 facing, inout vec3 reflected, inout vec3 emitted) {
	// A wall's face is seen from the column in front of it.
	vec2 seen_from = plan_position(spot + facing * 0.02);
	ivec4 own = column_at(ivec2(floor(seen_from)));
	if (own.g > 0 && facing.y > 0.9 && abs(cut_level + 0.5 - float(own.g) - spot.y) < 0.01) {
		reflected *= light_by_steps(seen_from, own.g);
	}
	if (own.b != 0) {
		reflected = as_remembered(reflected);
		emitted = as_remembered(emitted);
	}
	vec4 mist = haze_under(max(cut_level - 0.5 - spot.y, 0.0), ivec2(floor(seen_from)));
	reflected *= 1.0 - mist.a;
	emitted = mix(emitted, mist.rgb, mist.a);
	return is_cropped(plan_position(spot)) ? 0.0 : 1.0;
}
