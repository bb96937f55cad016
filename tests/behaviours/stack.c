/* Takes another 256 bytes of stack in each frame. */
#include "overseer.h"

static int deeper(void) {
	volatile int room[64];
	room[0] = sense(SENSE_SEED);
	next_frame();
	return room[0] == 1 ? 0 : deeper() + room[0];
}

int main(void) { return deeper(); }
