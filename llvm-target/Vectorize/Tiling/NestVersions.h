// Builds versions of whole nests that iterate in another order. Each function takes a loop in
// simplified and LCSSA form. The version is complete, except for the loops at its Header and
// SetupHeader, which are left to the vectorizer.

#ifndef Q7_LLVM_TARGET_VECTORIZE_TILING_NESTVERSIONS_H
#define Q7_LLVM_TARGET_VECTORIZE_TILING_NESTVERSIONS_H

#include "llvm-target/Vectorize/Versioning/LoopVersions.h"
#include "llvm/Analysis/ScalarEvolution.h"

namespace llvm::Q7::vectorize {

/// Tiles the nest L if it has output loops and reduction loops.
std::optional<LoopVersion> tileReduction(Loop &L, LoopStandardAnalysisResults &Analyses);
/// Tiles the nest L if it transposes a matrix. Header is null.
std::optional<LoopVersion> tileTransposition(Loop &L, LoopStandardAnalysisResults &Analyses);
/// Interchanges the nest L in strips, if its inner loop stores down a column.
std::optional<LoopVersion> interchangeColumnStrips(Loop &L, LoopStandardAnalysisResults &Analyses);
/// Collapses the nest L into one loop, if each row of every access directly follows the previous.
std::optional<LoopVersion> collapseNest(Loop &L, LoopStandardAnalysisResults &Analyses);
/// Whether L, an innermost loop of constant length, and its parent are likely to be collapsed.
bool hasContiguousRows(const Loop &L, ScalarEvolution &SE);

} // namespace llvm::Q7::vectorize

#endif
