/* A jellyfish's pulse. Build it with `cargo xtask behaviour behaviours/pulse.c`. */
#include "overseer.h"

enum { FLASH_MILLISECONDS = 900, TURN = 1000000 };

static int magnitude(int value) { return value < 0 ? -value : value; }

/* Closes part of the gap, so that nothing changes at once. */
static int ease(int from, int to, int milliseconds) {
	return from + (to - from) * milliseconds / (milliseconds + 200);
}

int main(void) {
	/* In millionths of a turn. Each jellyfish has a beat of its own. */
	int phase = (unsigned)sense(SENSE_SEED) % 1000 * 1000;
	int flags = sense(SENSE_FLAGS);
	int size = flags & FLAG_SPAWNING ? 100 : 1000;
	int lean_x = 0, lean_z = 0, flash = 0;

	for (;; next_frame()) {
		int milliseconds = sense(SENSE_MILLISECONDS);
		if (milliseconds > 500) milliseconds = 500;
		int x = sense(SENSE_VELOCITY_X), y = sense(SENSE_VELOCITY_Y), z = sense(SENSE_VELOCITY_Z);
		int speed = magnitude(x) + magnitude(y) + magnitude(z);
		phase = (phase + milliseconds * (500 + speed * 150 / 1000)) % TURN;

		int before = flags;
		flags = sense(SENSE_FLAGS);
		flash = flags & ~before & FLAG_ARRIVED ? FLASH_MILLISECONDS : flash - milliseconds;
		if (flash < 0) flash = 0;

		/* It grows when it is new, droops when it is stuck, and leans the way that it swims. */
		size = ease(size, flags & FLAG_STUCK ? 700 : 1030, milliseconds);
		int whole = size > 1000 ? 1000 : size;
		lean_x = ease(lean_x, z / 90, milliseconds);
		lean_z = ease(lean_z, -x / 90, milliseconds);

		/* The bell narrows and lengthens, and that lifts it. */
		int angle = phase / 1000, beat = sine(angle);
		int width = whole + whole * beat / 7000, height = whole - whole * beat / 8000;
		set_scale(width, height, width);
		set_offset(0, sine(angle + 380) / 10, 0);
		set_turn(lean_x, 0, lean_z);
		set_shine((flags & FLAG_STUCK ? 450 : 1000) - beat / 6 + flash * 2, angle);
	}
}
