// A sphere of radius 1, made into a jellyfish: its upper half is the bell, and its lower half hangs as tentacles.
// The including shader defines STRENGTH.

instance uniform vec4 colour : source_color, instance_index(0) = vec4(1.0);
instance uniform float fade : instance_index(1) = 1.0;
// A glow, and the phase of its beat in turns.
instance uniform vec2 shine : instance_index(2) = vec2(1.0, 0.0);

const float TENTACLES = 9.0;

// From 1 at the crown to -1 at the tips.
varying float height;
varying vec2 way;

void vertex() {
	height = VERTEX.y;
	way = VERTEX.xz;
	if (height < -0.01) {
		float down = -height;
		vec2 outward = normalize(VERTEX.xz + vec2(0.0001, 0.0));
		float wave = TAU * shine.y - down * 7.0;
		VERTEX.xz = outward * (mix(0.85, 0.4, sqrt(down)) + 0.16 * down * sin(wave)) + 0.1 * down * cos(wave * 0.5);
		VERTEX.y = -down * 2.2;
	} else {
		VERTEX.y *= 0.85;
	}
}

void fragment() {
	float around = atan(way.y, way.x) / TAU * TENTACLES;
	float from_middle = abs(fract(around) - 0.5) * 2.0;
	float rim = 1.0 - abs(dot(normalize(NORMAL), VIEW));
	vec3 deep = colour.rgb * colour.rgb * 0.55;
	if (height < 0.0) {
		ALBEDO = mix(colour.rgb, deep, smoothstep(0.1, 0.3, from_middle)) * shine.x;
		ALPHA = step(from_middle, 0.34 + height * 0.2) * smoothstep(-1.0, -0.7, height);
	} else {
		// It is pale within and deep at its edge, so that it stands out from both snow and rock.
		float rib = smoothstep(0.3, 0.0, from_middle) * smoothstep(0.97, 0.7, height);
		vec3 light = mix(colour.rgb, vec3(1.0), 0.4 * pow(1.0 - rim, 8.0) + 0.2 * rib);
		ALBEDO = mix(light, deep, max(smoothstep(0.35, 0.8, rim), smoothstep(0.16, 0.06, height))) * shine.x;
		ALPHA = FRONT_FACING ? 0.88 : 0.5;
	}
	ALPHA *= fade * STRENGTH;
}
