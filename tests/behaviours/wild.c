/* Asks for more than it may have, from variables that must have been set up for it. */
#include "overseer.h"

static volatile int far = 90000;
static volatile int none;

int main(void) {
	for (;; next_frame()) {
		set_offset(far, -far, none);
		set_scale(far, -far, 1000);
		set_colour(far, none, 500);
	}
}
