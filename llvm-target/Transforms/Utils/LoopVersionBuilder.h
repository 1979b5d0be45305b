// Builds an alternative version of a loop behind a run-time guard.

#ifndef Q7_LLVM_TARGET_TRANSFORMS_UTILS_LOOPVERSIONBUILDER_H
#define Q7_LLVM_TARGET_TRANSFORMS_UTILS_LOOPVERSIONBUILDER_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace llvm::Q7 {

/// Initially inserts in the loop's preheader. ScalarEvolution may be queried only until
/// createGuardBranch() is called.
class LoopVersionBuilder : public IRBuilder<> {
public:
  LoopVersionBuilder(Loop &L, ScalarEvolution &SE);

  bool canExpand(const SCEV *S) const;
  /// Whether BackedgeTakenCount, of the loop or an inner loop, is an i32 available in the
  /// preheader.
  bool isInvariantCount(const SCEV *BackedgeTakenCount) const;
  Value *expandSCEV(const SCEV *S);
  Value *createUMin(Value *A, Value *B) { return CreateBinaryIntrinsic(Intrinsic::umin, A, B); }

  /// Continues in a new block, which executes instead of the loop if all Conditions are true.
  BranchInst *createGuardBranch(ArrayRef<Value *> Conditions);
  BasicBlock *createBlock(const Twine &Name);
  /// Terminates the current block with a branch to a new block, and continues there.
  BasicBlock *enterNewBlock(const Twine &Name);
  PHINode *createPhi(Value *Initial, BasicBlock *From);
  /// Inserts a copy of I whose operands are mapped. A speculative copy loses its poison flags.
  Instruction *insertClone(const Instruction &I, bool IsSpeculative,
                           function_ref<Value *(Value *)> MapOperand);

  /// Starts a counted loop and returns its canonical induction variable.
  PHINode *openLoop();
  void closeLoop(PHINode *Iteration, Value *TripCount);

  /// Branches to a clone of the loop whose header phis start at Starts. The insertion point moves
  /// to the end of the cloned latch, which has a terminator. See cloneLoop() for KeepsExits.
  void enterClonedLoop(ValueToValueMapTy &VMap, ArrayRef<Value *> Starts, bool KeepsExits);
  /// Redirects the backedge of the clone just entered from Header to Target, and continues there.
  void redirectBackedge(BasicBlock *Header, BasicBlock *Target);
  /// Replaces the exit condition in the clone of Counted, which is the loop or an inner loop.
  void setBackedgeTakenCount(const Loop &Counted, ValueToValueMapTy &VMap,
                             Value *BackedgeTakenCount);
  /// Return the values of the header phis on entry, and on the backedge of a clone.
  SmallVector<Value *> getStartValues() const;
  SmallVector<Value *> getNextValues(ValueToValueMapTy &VMap) const;

private:
  Loop &L;
  ScalarEvolution &SE;
  SCEVExpander Expander;
  BasicBlock *Preheader, *Latch;
};

/// Clones the blocks of L, which is in LCSSA form, before InsertBefore (null for the end of the
/// function) and returns the cloned header. With KeepsExits, adds the cloned exit edges to the phis
/// of the exit blocks.
BasicBlock *cloneLoop(const Loop &L, ValueToValueMapTy &VMap, BasicBlock *InsertBefore,
                      bool KeepsExits);

/// Returns the instruction count of L, or INT_MAX if it has a call or cannot be cloned.
int computeLoopSize(const Loop &L);
/// Replaces Condition with Replacement in Block, and folds a branch on it.
void foldCondition(BasicBlock &Block, Value *Condition, Value *Replacement);
/// Returns the conditions, with their required values, under which an iteration of Outer executes
/// Inner, if all are invariant in Outer.
std::optional<SmallVector<std::pair<Value *, bool>>> collectInnerLoopGuards(const Loop &Inner,
                                                                            const Loop &Outer);

/// Returns the clone of V, or V itself if it is defined outside the cloned loop.
inline Value *getClonedValue(Value *V, ValueToValueMapTy &VMap) {
  Value *Copy = VMap.lookup(V);
  return Copy ? Copy : V;
}

} // namespace llvm::Q7

#endif
