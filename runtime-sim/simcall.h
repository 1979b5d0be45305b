/* How a program calls the simulator: `simcall 0` with the call's number in a2 and its arguments in
   a3 to a5. The result returns in a2; if it is -1, a3 holds the error, in newlib's numbering.
   Numbers below 2000 are those of QEMU's Xtensa semihosting. Assembly can include this file. */
#ifndef Q7_RUNTIME_SIM_SIMCALL_H
#define Q7_RUNTIME_SIM_SIMCALL_H

#include "lib/isa/constants.h"

#define Q7_SIMCALL_EXIT 1    /* status */
#define Q7_SIMCALL_READ 3    /* descriptor, buffer, size */
#define Q7_SIMCALL_WRITE 4   /* descriptor, buffer, size */
#define Q7_SIMCALL_OPEN 5    /* path, flags, mode */
#define Q7_SIMCALL_CLOSE 6   /* descriptor */
#define Q7_SIMCALL_REMOVE 10 /* path of a file or of an empty directory */
#define Q7_SIMCALL_LSEEK 19  /* descriptor, signed offset, whence */

#define Q7_SIMCALL_ARGC 1000
#define Q7_SIMCALL_ARGV_SIZE 1001 /* the bytes that Q7_SIMCALL_ARGV fills */
#define Q7_SIMCALL_ARGV 1002      /* buffer: receives argv[0..argc], then the strings */

#define Q7_SIMCALL_FSTAT 2000  /* descriptor, q7_simcall_status * */
#define Q7_SIMCALL_RENAME 2001 /* old path, new path */
#define Q7_SIMCALL_MKDIR 2002  /* path, mode */
#define Q7_SIMCALL_TIME 2003   /* uint32_t[2]: receives the host's seconds and microseconds */
#define Q7_SIMCALL_CYCLES 2004 /* uint32_t[2]: receives the model's cycles, low word first */
#define Q7_SIMCALL_ABORT 2005  /* signal: stops with a backtrace and the status 128 + signal */
/* address, size, access: changes what may be done to whole pages, to make guard pages. */
#define Q7_SIMCALL_PROTECT 2006
#define Q7_SIMCALL_UNLINK 2010          /* path */
#define Q7_SIMCALL_RMDIR 2011           /* path */
#define Q7_SIMCALL_ACCESS 2012          /* path, mode of access() */
#define Q7_SIMCALL_PATH_ATTRIBUTES 2013 /* path, q7_simcall_attributes * */
#define Q7_SIMCALL_FILE_ATTRIBUTES 2014 /* descriptor, q7_simcall_attributes * */
/* Q7_PAUSE_* bits, and whether to set or clear them. <xtensa/sim.h> repeats these numbers. */
#define Q7_SIMCALL_PAUSE_PROFILE 2030
#define Q7_PAUSE_DISABLED 1
#define Q7_PAUSE_FUNCTIONAL_MODE 2

/* The flags of Q7_SIMCALL_OPEN are newlib's O_* values. */
#define Q7_OPEN_ACCESS 0x3 /* 0 read, 1 write, 2 both */
#define Q7_OPEN_APPEND 0x8
#define Q7_OPEN_CREATE 0x200
#define Q7_OPEN_TRUNCATE 0x400
#define Q7_OPEN_EXCLUSIVE 0x800
#define Q7_OPEN_SYNC 0x2000
#define Q7_OPEN_NONBLOCK 0x4000
#define Q7_OPEN_NOFOLLOW 0x100000
#define Q7_OPEN_DIRECTORY 0x200000

#define Q7_ACCESS_NONE 0
#define Q7_ACCESS_READ 1
#define Q7_ACCESS_READ_WRITE 3

/* The first page of instruction RAM is there only if the program has a segment in it, so that a
   null pointer faults. At the start a1 is Q7_STACK_TOP. */
#define Q7_STACK_TOP (Q7_SYSTEM_RAM + Q7_SYSTEM_RAM_BYTES - 64)

#ifndef __ASSEMBLER__
#include <stdint.h>

typedef struct {
  uint32_t mode; /* st_mode, whose bits newlib and Linux share */
  uint32_t size;
  uint32_t is_terminal;
} q7_simcall_status;

typedef struct {
  int64_t seconds[3]; /* of the last access, modification and status change */
  uint32_t nanoseconds[3];
  uint32_t file_number; /* identifies the file during one run */
  uint32_t mode, link_count, user, group, size, block_size, block_count;
  uint32_t reserved;
} q7_simcall_attributes;
#endif

#endif
