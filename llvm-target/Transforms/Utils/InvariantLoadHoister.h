// Speculative hoisting of loop-invariant loads.

#ifndef Q7_LLVM_TARGET_TRANSFORMS_UTILS_INVARIANTLOADHOISTER_H
#define Q7_LLVM_TARGET_TRANSFORMS_UTILS_INVARIANTLOADHOISTER_H

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"

namespace llvm::Q7 {

/// Replaces the uses of each load from an invariant address with a clone in the preheader.
class InvariantLoadHoister {
public:
  InvariantLoadHoister(Loop &L, ScalarEvolution &SE, const DominatorTree &DT);
  /// Restores the original uses.
  void rollback();
  /// Replaces and erases the original instructions. Requires no analysis.
  void commit();

private:
  void replaceUses(Instruction *Original, Instruction *Clone);

  Loop *L;
  ScalarEvolution *SE;
  SmallVector<std::pair<Instruction *, Instruction *>> Clones;
  SmallVector<std::tuple<User *, unsigned, Instruction *>> ReplacedUses;
};

} // namespace llvm::Q7

#endif
