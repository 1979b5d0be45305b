/* Literals go first, as l32r reaches only backwards. */
ENTRY(_start)
SECTIONS {
  . = 0x100000;
  .text : { *(.literal*) *(.text*) *(.rodata*) }
  .data ALIGN(4096) : { *(.data*) *(.bss* COMMON) }
}
