// An operator's parts, in their colour and lit by hand. The including shader defines STRENGTH.

instance uniform vec4 colour : source_color, instance_index(0) = vec4(1.0);
instance uniform float fade : instance_index(1) = 1.0;
// Multiplies the colour.
uniform float tone = 1.0;

void fragment() {
	float facing = abs(dot(normalize(NORMAL), VIEW));
	ALBEDO = colour.rgb * tone * (0.3 + 0.6 * facing + 0.15 * NORMAL.y);
	ALPHA = 0.8 * fade * STRENGTH;
}
