// A local array of a block loop ends up in registers: vector registers if the loop is vectorized,
// and address registers if it is unrolled. Code that disagrees must move each element across.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_LOCALARRAYMOVES_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_LOCALARRAYMOVES_H

#include "llvm-target/Vectorize/Model/LoopModel.h"
#include "llvm/IR/Dominators.h"

namespace llvm::Q7::vectorize {

/// The cycles of the moves that vectorizing Model causes, less those that it avoids.
double estimateLocalArrayMoves(const LoopModel &Model, const DominatorTree &DT);

} // namespace llvm::Q7::vectorize

#endif
