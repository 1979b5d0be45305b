/* The registers as GDB sees them. It has no usable Xtensa port, so they are described as RISC-V's:
   a0 to a15 are x0 to x15, and x16 is the index of the call frame. */
#ifndef Q7_RUNTIME_SIM_SIM_GDB_REGISTERS_H
#define Q7_RUNTIME_SIM_SIM_GDB_REGISTERS_H

#include "runtime-sim/sim/machine.h"

enum { GDB_PC_REGISTER = 32, MAX_GDB_REGISTER_BYTES = 640 };

/* The target description, in XML. */
const char *describe_gdb_registers(void);

/* Returns the register's size, or 0 if the index is out of range. */
size_t read_gdb_register(machine *m, const site *here, unsigned index, void *bytes);

/* Fails for a read-only register, and for the pc, which the caller sets. */
bool write_gdb_register(machine *m, const site *here, unsigned index, const void *bytes);

#endif
