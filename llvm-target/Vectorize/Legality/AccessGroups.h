// Partitions the strided accesses of a loop into interleave groups.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_ACCESSGROUPS_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_ACCESSGROUPS_H

#include "llvm-target/Vectorize/Model/LoopModel.h"

namespace llvm::Q7::vectorize {

/// Fills in Model.Groups. Returns false after reporting a failure.
bool formAccessGroups(LoopModel &Model);

} // namespace llvm::Q7::vectorize

#endif
