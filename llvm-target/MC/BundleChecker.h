// Assigns slots to the operations of an assembly statement, or diagnoses why that fails.

#ifndef Q7_LLVM_TARGET_MC_BUNDLECHECKER_H
#define Q7_LLVM_TARGET_MC_BUNDLECHECKER_H

#include "lib/isa/diagnostics.h"
#include "llvm-target/MC/MCBundle.h"

namespace llvm::Q7 {

struct BundleError {
  SMLoc Loc;
  q7_message Message;
};

/// Assigns slots in source order if a format has exactly those slots, and otherwise in any order.
/// If the source names a format, only that one is tried.
std::optional<BundleError> checkAndAssignSlots(MCBundle &P, const q7_rules &Rules);

} // namespace llvm::Q7

#endif
