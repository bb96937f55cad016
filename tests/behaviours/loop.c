/* Moves for three frames, and then never ends one. */
#include "overseer.h"

int main(void) {
	for (int frame = 1; frame <= 3; frame++, next_frame()) set_offset(frame * 100, 0, 0);
	for (;;) sine(0);
}
