/* Takes another KiB past its variables in each frame. */
#include "overseer.h"

static volatile char last;

int main(void) {
	for (volatile char *at = &last;; at += 1024, next_frame()) *at = 1;
}
