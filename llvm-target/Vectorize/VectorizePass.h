// The queries that q7-vectorize shares with q7-unroll-advisor and the canonicalization passes.

#ifndef Q7_LLVM_TARGET_VECTORIZE_VECTORIZEPASS_H
#define Q7_LLVM_TARGET_VECTORIZE_VECTORIZEPASS_H

#include "llvm/Analysis/LoopAnalysisManager.h"

namespace llvm::Q7::vectorize {

/// Whether the options, the function's attributes and the loop's pragmas allow vectorizing L.
bool mayVectorize(const Loop &L);

/// Whether a loop inside L stores, which rules out vectorizing L.
bool hasInnerStores(const Loop &L);

/// Enables unrolling of L again, if q7-unroll-advisor deferred it.
void enableUnrolling(Loop &L);

} // namespace llvm::Q7::vectorize

#endif
