// Selects the vectorization factor (VF) and the lowering options of one loop. Each plan is emitted
// into unreachable blocks, so the cost model measures the instructions that would be installed.

#ifndef Q7_LLVM_TARGET_VECTORIZE_PLANNER_H
#define Q7_LLVM_TARGET_VECTORIZE_PLANNER_H

#include "llvm-target/Vectorize/CostModel.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace llvm::Q7::vectorize {

/// The code of one plan and its cost. Skeleton is null if the plan is rejected.
struct Candidate {
  std::unique_ptr<LoopSkeleton> Skeleton;
  CostEstimate Cost;
  SmallSetVector<StringRef, 4> CheckKinds = {}; // of its run-time checks

  explicit operator bool() const { return Skeleton != nullptr; }
  bool isCheaperThan(const Candidate &Other) const {
    return Skeleton && (!Other || Cost.Cycles < Other.Cost.Cycles);
  }
};

/// Must outlive its candidates. Unless one is installed, the destructor erases the code that
/// planning added to the preheader.
class Planner {
public:
  explicit Planner(LoopStandardAnalysisResults &Analyses);

  /// Builds Model and returns its cheapest candidate, if that is faster than the scalar loop or a
  /// pragma forces vectorization. Otherwise Model records the failure.
  Candidate selectCandidate(LoopModel &Model);

  /// Installs Selected, a candidate of Model, and invalidates the analyses. Unless IsFinal, the
  /// scalar fallback may be vectorized again. Returns the minimum trip count, or 0 without a guard.
  unsigned installCandidate(const LoopModel &Model, Candidate &Selected, bool IsFinal);

private:
  LoopStandardAnalysisResults &Analyses;
  SCEVExpander Expander;
  SCEVExpanderCleaner Cleaner;
  SmallVector<std::unique_ptr<PreheaderValues>, 3> Preheaders; // one for each model
};

/// Keeps LLVM's loop vectorizer from L, which is still optimized like any other scalar loop.
void markScalarLoop(Loop &L);

/// The largest trip count of L that is worth straight-line vector code, or 0 if there is none.
unsigned computeMaxShortTripCount(Loop &L, LoopStandardAnalysisResults &Analyses);

} // namespace llvm::Q7::vectorize

#endif
