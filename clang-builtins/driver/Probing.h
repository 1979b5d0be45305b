// Restricts the compiler to the slots that the external assembler accepts.

#ifndef Q7_CLANG_BUILTINS_DRIVER_PROBING_H
#define Q7_CLANG_BUILTINS_DRIVER_PROBING_H

#include "clang-builtins/driver/Driver.h"

namespace q7 {

/// Changes nothing without an external assembler, or if a core file gives the instruction set.
void applyProbedSlots(clang::driver::Compilation &C, const Installation &Install,
                      const VendorFlags &Vendor);

} // namespace q7

#endif
