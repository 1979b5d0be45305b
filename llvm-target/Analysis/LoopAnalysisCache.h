// Recomputes the loop analyses on demand. The loop transformations preserve no analysis, so they
// identify a loop by its header and look it up again after each change.

#ifndef Q7_LLVM_TARGET_ANALYSIS_LOOPANALYSISCACHE_H
#define Q7_LLVM_TARGET_ANALYSIS_LOOPANALYSISCACHE_H

#include "llvm/Analysis/LoopAnalysisManager.h"

#include "llvm/IR/ValueHandle.h"

namespace llvm::Q7 {

class LoopAnalysisCache {
public:
  LoopAnalysisCache(Function &F, FunctionAnalysisManager &Manager) : F(F), Manager(Manager) {}
  LoopAnalysisCache(const LoopAnalysisCache &) = delete;
  ~LoopAnalysisCache();

  /// The results are valid until the next call of invalidate().
  LoopStandardAnalysisResults &get();
  /// Also deletes the blocks that have become unreachable.
  void invalidate();
  /// Returns the loop with this Header in simplified and LCSSA form, or null if there is none.
  Loop *getLoopAt(Value *Header);

  Function &F;
  FunctionAnalysisManager &Manager;

private:
  void insertGuardBarriers();

  std::optional<LoopStandardAnalysisResults> Results;
  unsigned InvalidationCount = 0;
  bool HasGuardBarriers = false;
  SmallVector<WeakVH, 0> GuardBarriers;
};

} // namespace llvm::Q7

#endif
