// Rewrites that give a loop the form that the vectorizer and the pipeliner require.

#ifndef Q7_LLVM_TARGET_TRANSFORMS_CANONICALIZE_CANONICALIZE_H
#define Q7_LLVM_TARGET_TRANSFORMS_CANONICALIZE_CANONICALIZE_H

#include "llvm-target/Analysis/LoopAnalysisCache.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::Q7 {

/// The maximum number of instructions that the clones of one loop may add.
constexpr int MaxGrowth = 800;

/// Makes the trip count of the loop at Header computable, in the loop itself or in a guarded clone.
void makeLoopCountable(const WeakVH &Header, LoopAnalysisCache &Analyses);

/// Rewrites the addresses that L advances through integer arithmetic as pointer inductions. Returns
/// whether that invalidated the analyses.
bool rewriteIntegerAddresses(Loop &L, ScalarEvolution &SE);

/// Rewrites the idioms in L in place. Returns whether that invalidated the analyses.
bool canonicalizeIdioms(Loop &L, LoopStandardAnalysisResults &Analyses);

} // namespace llvm::Q7

#endif
