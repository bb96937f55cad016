// The cavalier view's fog, for everything that stands in the world.

// For an actor: how far it is below the player.
#ifdef ACTOR
instance uniform float steps_below = 0.0;
#else
uniform float steps_below = 0.0;
#endif

// For FOG. There is none 3 steps below the player, it is plain at 4, and it thickens from there.
vec4 fog_below(float steps) {
	float deeper = 1.0 - exp(-max(steps - 4.0, 0.0) / 24.0);
	return vec4(0.36, 0.44, 0.56, clamp(steps - 3.0, 0.0, 1.0) * (0.09 + 0.7 * deeper));
}
