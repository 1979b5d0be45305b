// Rerolls the model of a loop that the programmer has unrolled.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_REROLLING_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_REROLLING_H

#include "llvm-target/Vectorize/Model/LoopModel.h"

namespace llvm::Q7::vectorize {

/// If the stores of Model are copies of one computation, keeps only the first copy and sets
/// RerollFactor. Must precede formAccessGroups().
void rerollAccesses(LoopModel &Model);

/// Multiplies the trip count by RerollFactor. Must follow checkDependences(), which analyzes the
/// source's iterations.
void rerollTripCount(LoopModel &Model);

} // namespace llvm::Q7::vectorize

#endif
