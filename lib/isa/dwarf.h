/* DWARF register numbers. a0 to a15 have Xtensa's. GDB debugs a Q7 program as RISC-V, so the other
   files have numbers that it maps there: v0 to v31, and the CSRs pmpaddr0 to pmpaddr63. */
#ifndef Q7_LIB_ISA_DWARF_H
#define Q7_LIB_ISA_DWARF_H

#include "lib/isa/isa.h"

/* The return address has a column of its own in call frame information, as the caller's a0 is
   another value. */
enum { Q7_DWARF_RETURN_ADDRESS = 16, Q7_DWARF_FIRST_VECTOR = 96, Q7_DWARF_FIRST_SPECIAL = 5040 };

static inline unsigned q7_get_dwarf_register(q7_file_id file, unsigned number) {
  if (file == Q7_FILE_AR)
    return number;
  if (file == Q7_FILE_VEC)
    return Q7_DWARF_FIRST_VECTOR + number;
  for (unsigned earlier = 0; earlier < (unsigned)file; earlier++)
    if (earlier != Q7_FILE_AR && earlier != Q7_FILE_VEC)
      number += q7_files[earlier].count;
  return Q7_DWARF_FIRST_SPECIAL + number;
}

#endif
