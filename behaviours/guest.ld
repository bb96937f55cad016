/* The stack is lowest, so that one which overflows is stopped and spoils no variable. */
ENTRY(start)

MEMORY {
	code (rx) : ORIGIN = 0, LENGTH = 64K
	ram (rw) : ORIGIN = 0x80000000 + 4K, LENGTH = 12K
}

stack_top = ORIGIN(ram);

SECTIONS {
	.text : { KEEP(*(.start)) *(.text*) } > code
	.rodata : ALIGN(4) { *(.rodata* .srodata*) } > code
	.data : ALIGN(4) { data_start = .; KEEP(*(.data.filler)) *(.data* .sdata*) data_end = .; } > ram AT > code
	data_source = LOADADDR(.data);
	.bss (NOLOAD) : { *(.bss* .sbss*) } > ram
	/DISCARD/ : { *(.eh_frame* .comment .riscv.attributes) }
}
