// Rematerializes the value that an instruction of a loop nest has in a given iteration. The
// instruction may depend only on induction variables and on memory that the nest does not modify.

#ifndef Q7_LLVM_TARGET_TRANSFORMS_UTILS_ITERATIONEVALUATOR_H
#define Q7_LLVM_TARGET_TRANSFORMS_UTILS_ITERATIONEVALUATOR_H

#include "llvm-target/Transforms/Utils/LoopVersionBuilder.h"
#include "llvm/ADT/SetVector.h"

namespace llvm::Q7 {

class IterationEvaluator {
public:
  /// Nest is an innermost loop, or a loop with one inner loop.
  IterationEvaluator(Loop &Nest, ScalarEvolution &SE, LoopVersionBuilder &B)
      : Nest(Nest), SE(SE), B(B) {}

  /// The maximum order of a fixed-order recurrence in an innermost loop. A recurrence of order n
  /// cannot be rematerialized in the first n iterations.
  static constexpr unsigned MaxDelay = 4;

  /// Whether V can be rematerialized. Must be called before createGuardBranch().
  bool canRematerialize(Value *V, unsigned Delay = 0);
  /// Emits the value of V in Iteration.
  Value *rematerializeAt(Value *V, Value *Iteration, Value *InnerIteration = nullptr);
  /// Makes canRematerialize() accept V, for which the caller will call setValueAt().
  void assumeAvailable(Value *V) { Visited.insert({V, 0}); }
  /// Makes Phi evaluate to Incoming, in a version that takes only that edge.
  void selectIncomingValue(PHINode *Phi, Value *Incoming) { SelectedValues[Phi] = Incoming; }
  /// Makes rematerializeAt() return Replacement for these arguments.
  void setValueAt(Value *V, Value *Iteration, Value *InnerIteration, Value *Replacement) {
    Rematerialized[{V, Iteration, InnerIteration}] = Replacement;
  }

  /// Whether the source loop may not execute the iterations. Then poison-generating flags are
  /// dropped.
  bool IsSpeculative = true;
  /// The loads on which the values passed to canRematerialize() depend.
  SmallSetVector<LoadInst *, 4> Loads;

private:
  Value *rematerializePhi(PHINode &Phi, Value *Iteration, Value *InnerIteration);

  struct PhiRecurrence {
    Value *Start, *Step; // without a step, Start is the value that the phi delays
    bool IsInner;
  };

  Loop &Nest;
  ScalarEvolution &SE;
  LoopVersionBuilder &B;
  DenseMap<PHINode *, PhiRecurrence> Phis;
  DenseMap<Value *, Value *> SelectedValues;
  DenseSet<std::pair<Value *, unsigned>> Visited;
  DenseMap<std::tuple<Value *, Value *, Value *>, Value *> Rematerialized;
};

} // namespace llvm::Q7

#endif
