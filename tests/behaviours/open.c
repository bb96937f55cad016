/* Asks for a file, as a Linux program would. */
#include "overseer.h"

int main(void) { return host_call(56, -100, (int)"project.godot", 0); }
