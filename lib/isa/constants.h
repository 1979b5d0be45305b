/* The core's sizes and memory map, for the compiler, the linker and the simulator. Assembly can
   include this file. */
#ifndef Q7_LIB_ISA_CONSTANTS_H
#define Q7_LIB_ISA_CONSTANTS_H

#define Q7_VECTOR_BYTES 64
/* The aligned block that an aligning load or store accesses. */
#define Q7_LINE_BYTES 64
/* The granularity of memory protection. */
#define Q7_PAGE_BYTES 4096

/* Instruction RAM starts at 0, and has the size of local data RAM. */
#define Q7_LOCAL_RAM_BYTES 0x10000
#define Q7_DATA_RAM 0x80000
#define Q7_SYSTEM_RAM 0x100000
#define Q7_SYSTEM_RAM_BYTES 0x40000000

/* -massume-local-memory becomes a function attribute, then a symbol that an object or the link
   command defines, then a bit in the executable's e_flags. */
#define Q7_ASSUME_LOCAL_MEMORY_ATTRIBUTE "q7-assume-local-memory"
#define Q7_ASSUME_LOCAL_MEMORY_SYMBOL "__q7_assume_local_memory"
#define Q7_ELF_ASSUME_LOCAL_MEMORY 0x10000

#endif
