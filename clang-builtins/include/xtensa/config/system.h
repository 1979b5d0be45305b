/* The memory around the core. */
#ifndef _XTENSA_CONFIG_SYSTEM_H
#define _XTENSA_CONFIG_SYSTEM_H

#define XSHAL_RAM_VADDR 0x00100000
#define XSHAL_RAM_PADDR 0x00100000
#define XSHAL_RAM_SIZE 0x40000000

#endif
