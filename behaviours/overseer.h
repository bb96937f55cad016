/* All that a behaviour can do. There is no C library and no floating point: fractions are
 * thousandths, and angles are thousandths of a turn. Include this in one file, and write `main`. */
#pragma once

enum Sense {
	SENSE_MILLISECONDS, /* Since the last frame. */
	SENSE_SEED,         /* The entity's id. */
	SENSE_FLAGS,
	SENSE_VELOCITY_X, /* Nodes a second. */
	SENSE_VELOCITY_Y,
	SENSE_VELOCITY_Z,
	SENSE_RED, /* The owner's colour. */
	SENSE_GREEN,
	SENSE_BLUE,
};

enum Flag { FLAG_SPAWNING = 1, FLAG_ARRIVED = 2, FLAG_STUCK = 4 };

static inline int host_call(int number, int a, int b, int c) {
	register int a0 __asm__("a0") = a;
	register int a1 __asm__("a1") = b;
	register int a2 __asm__("a2") = c;
	register int a7 __asm__("a7") = number;
	__asm__ volatile("ecall" : "+r"(a0), "+r"(a1) : "r"(a2), "r"(a7));
	return a1;
}

/* Shows what has been set, and waits. */
static inline void next_frame(void) { host_call(1, 0, 0, 0); }
static inline int sense(enum Sense which) { return host_call(2, which, 0, 0); }
static inline int sine(int angle) { return host_call(3, angle, 0, 0); }
/* Up to 2000 each way. */
static inline void set_offset(int x, int y, int z) { host_call(4, x, y, z); }
static inline void set_turn(int x, int y, int z) { host_call(5, x, y, z); }
/* From 10 to 4000. */
static inline void set_scale(int x, int y, int z) { host_call(6, x, y, z); }
static inline void set_colour(int red, int green, int blue) { host_call(7, red, green, blue); }
/* A glow from 0 to 4000, and an angle, for the shader. */
static inline void set_shine(int glow, int phase) { host_call(8, glow, phase, 0); }

int main(void);

/* The emulator refuses a section that is empty. */
__attribute__((used, section(".data.filler"))) static int filler = 1;

/* The compiler calls these for arrays and structures. */
void *memset(void *to, int byte, __SIZE_TYPE__ count) {
	for (char *at = to; count--;) *at++ = byte;
	return to;
}

void *memcpy(void *to, const void *from, __SIZE_TYPE__ count) {
	while (count--) ((char *)to)[count] = ((const char *)from)[count];
	return to;
}

__attribute__((used)) static void begin(void) {
	extern char data_start[], data_end[], data_source[];
	memcpy(data_start, data_source, data_end - data_start);
	main();
}

__asm__(".pushsection .start, \"ax\"\n"
        ".globl start\n"
        "start: la sp, stack_top\n"
        "call begin\n"
        "ebreak\n"
        ".popsection");
