// Emits the loops nested in a vector iteration, and hoists their invariants.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_INNERLOOPLOWERING_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_INNERLOOPLOWERING_H

#include "llvm-target/Vectorize/Lowering/LoweringComponent.h"
#include "llvm-target/Vectorize/Model/SumOfProducts.h"

namespace llvm::Q7::vectorize {

class InnerLoopLowering : LoweringComponent {
public:
  explicit InnerLoopLowering(VectorLoopLowering &Parent) : LoweringComponent(Parent) {}

  /// The final value of an inner loop's recurrence. The first use emits the loop.
  WideValue lowerLiveOut(Expr *N);
  /// The accumulators of the wide sum N, or Default if its lowering failed.
  Registers getLiveOutAccumulators(Expr *N, const Registers &Default);
  /// Whether an inner loop is open and N is invariant in the innermost one.
  bool shouldHoist(Expr *N);
  /// Runs Emit with the insertion point in the preheader of the innermost open loop.
  void emitInPreheader(function_ref<void()> Emit);
  /// The address of S in the open loops, given its address before them.
  Value *createPointerInduction(const AccessGroup &S, Value *Pointer);
  /// Removes an inner loop's result from Sum, if it is in accumulators of Sum's lane width.
  Expr *takeInnerTotal(SumOfProducts &Sum);
  void beginIteration() { InnerResults.clear(); }

private:
  struct OpenLoop {
    const InnerLoop &Shape;
    BasicBlock *Before, *Header; // Before gets its terminator when the loop is closed
    SmallVector<std::pair<PHINode *, Value *>> Steps; // pointer inductions and their strides
  };

  bool variesInLoop(Expr *N, const Loop *Inner);
  PHINode *createHeaderPhi(const OpenLoop &At, Value *First);
  const InnerLoop &getInnerLoop(const Loop *Source) const;
  /// The terms of a sum, if accumulators can hold it and are cheaper than the ALU.
  std::optional<SumOfProducts> planInnerSum(const InnerState &Kept);
  Registers initializeWideSum(Expr *Start, unsigned Lane);
  void emitInnerLoop(const Loop *Source);

  SmallVector<OpenLoop, 2> OpenLoops; // outermost first
  DenseMap<std::pair<Expr *, const Loop *>, bool> LoopVariance;
  DenseMap<unsigned, WideValue> InnerResults; // by index in LoopModel::InnerStates
  DenseMap<unsigned, Registers> InnerTotals;  // the accumulators of wide sums
};

} // namespace llvm::Q7::vectorize

#endif
