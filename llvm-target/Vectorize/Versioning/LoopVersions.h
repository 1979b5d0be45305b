// Builds alternative versions of loops that cannot be vectorized or pipelined as written. Each
// function takes a loop in simplified and LCSSA form.

#ifndef Q7_LLVM_TARGET_VECTORIZE_VERSIONING_LOOPVERSIONS_H
#define Q7_LLVM_TARGET_VECTORIZE_VERSIONING_LOOPVERSIONS_H

#include "llvm/Analysis/LoopAnalysisManager.h"
#include <optional>

namespace llvm {
class BasicBlock;
class BranchInst;
} // namespace llvm

namespace llvm::Q7::vectorize {

/// A guarded alternative to a loop. The caller keeps it only if the loop at Header is vectorized,
/// and otherwise sets the condition of Guard to false. Building one invalidates the analyses.
struct LoopVersion {
  BranchInst *Guard;
  BasicBlock *Header;
  bool IsOneVector = false;          // the vector code must have no loop and no check
  bool IsExhaustive = false;         // the original runs only if one of its loops has no iteration
  bool IsProfitableIfScalar = false; // kept even if the loop at Header is not vectorized
  BasicBlock *SetupHeader = nullptr; // of a further loop to vectorize
  BasicBlock *CheckHeader = nullptr; // of a loop that computes a condition; it must vectorize too
  bool IsOnlyVectorVersion = false;  // the original is known not to vectorize
  /// The conditions of this version, for remarks.
  unsigned MinTripCount = 0;
  SmallVector<StringRef, 2> CheckKinds = {};
};

/// Adds a speculative counted loop that finds the iteration in which L exits.
std::optional<LoopVersion> versionEarlyExit(Loop &L, LoopStandardAnalysisResults &Analyses);
/// Adds a clone of L without index clamps and bounds tests, for the iterations that they do not
/// affect.
std::optional<LoopVersion> splitIndexSet(Loop &L, LoopStandardAnalysisResults &Analyses,
                                         uint64_t MaxTripCount, unsigned InstructionCount);
/// Interchanges L with its inner loop, if each iteration of L updates the same array elements.
std::optional<LoopVersion> interchangeLoops(Loop &L, LoopStandardAnalysisResults &Analyses);
/// Clones the nest L for inner trip counts of at most GetMaxTripCount(inner loop), unless that is
/// 0.
std::optional<LoopVersion> versionShortTripCount(Loop &L, LoopStandardAnalysisResults &Analyses,
                                                 function_ref<unsigned(Loop &)> GetMaxTripCount);

} // namespace llvm::Q7::vectorize

#endif
