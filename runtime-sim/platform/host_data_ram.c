/* The free data RAM under --host, with the symbols that q7-ld defines around it. Each bank has room
   for the largest size, and with --core the driver defines the _max symbols. */
#include "lib/isa/core_file.h"

#define QUOTE(text) #text
#define EXPAND_AND_QUOTE(macro) QUOTE(macro)
#define DEFINE_SYMBOL(name, value) ".weak _memmap_seg_" name "\n_memmap_seg_" name " = " value "\n"
/* clang-format off */
#define DEFINE_BANK(name, size)                                                                    \
  DEFINE_SYMBOL(name "_start", ".")                                                                \
  DEFINE_SYMBOL(name "_end", ".")                                                                  \
  DEFINE_SYMBOL(name "_max", ". + " EXPAND_AND_QUOTE(size))                                        \
  ".zero " EXPAND_AND_QUOTE(Q7_MAX_DATA_RAM_BYTES) "\n"

__asm__(".pushsection .bss\n.balign 64\n"
        DEFINE_BANK("dram0_0", Q7_LOCAL_RAM_BYTES)
        DEFINE_BANK("dram1_0", 0)
        ".popsection");
/* clang-format on */
