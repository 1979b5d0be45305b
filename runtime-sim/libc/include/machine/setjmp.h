#ifndef _MACHINE_SETJMP_H
#define _MACHINE_SETJMP_H

/* The caller's a0 to a7, and the address at which setjmp returns. */
typedef int jmp_buf[9];

#endif
