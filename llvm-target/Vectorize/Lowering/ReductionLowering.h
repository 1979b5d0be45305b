// Lowers reductions: lanewise in the loop, and across lanes after it. A sum may use lanes
// narrower than its type if the partial sums are flushed before they can overflow.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_REDUCTIONLOWERING_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_REDUCTIONLOWERING_H

#include "llvm-target/Vectorize/Lowering/RegisterTileLowering.h"
#include "llvm-target/Vectorize/Model/SumOfProducts.h"

namespace llvm::Q7::vectorize {

/// The accumulators that may hold sums throughout a loop. The fourth holds temporaries.
constexpr unsigned MaxSumAccumulators = 3;

/// The number of addends in Values that a lane can sum without overflow.
Int getMaxAddendCount(ValueRange Values, unsigned Bits, bool Signed);
/// Combines Parts in a balanced tree.
Value *reduceRegisters(VectorIRBuilder &VB, q7_opcode Opcode, ArrayRef<Value *> Parts);

class ReductionLowering : LoweringComponent {
public:
  explicit ReductionLowering(VectorLoopLowering &Parent)
      : LoweringComponent(Parent), Tile(Parent) {}

  /// Emits the update of R in the current vector iteration.
  void emitUpdate(const Reduction &R);
  /// Adds the lanes of a sum to Total. Returns Total for any other reduction.
  Value *flushPartialSums(const Reduction &R, Value *Total);
  /// Combines the lanes of R with Total after the loop.
  Value *emitFinalValue(const Reduction &R, Value *Total);
  /// Widens the live-out values in the current vector iteration, before its stores.
  void widenLiveOuts();
  /// Extracts the lane of the last scalar iteration, after the last vector iteration.
  Value *emitFinalValue(const LiveOut &Last);

private:
  struct SumPlan {
    std::optional<SumOfProducts> Products; // summed in accumulators
    Expr *Rest;                            // summed in vector lanes of RestBits bits
    unsigned RestBits;
    bool CountsBits = false;
  };
  /// By reduction and register index.
  using StateMap = std::map<std::pair<const Reduction *, unsigned>, LoopCarriedValue>;

  unsigned getLaneBits(const Reduction &R) const;
  SumPlan planSum(const Reduction &R, bool MayUseAccumulators);
  /// Plans all integer sums. If they need too many accumulators, they use vector lanes instead.
  void planSums();
  void updateLanewise(const Reduction &R, Expr *Input, unsigned Bits, Int Identity);
  void updateSum(const Reduction &R);
  /// Accumulates the population counts of bytes, whose total equals that of the elements.
  void updateBitCount(const Reduction &R);
  /// Adds each register to itself shifted by 1, 2, 4, ... lanes.
  void updatePrefixSum(const Reduction &R);
  void updateFloatingPoint(const Reduction &R);
  /// Each lane holds the 1-based index of the last iteration that it selected, or zero.
  void updateArgMinMax(const Reduction &R);
  Registers getCurrentValues(const Reduction &R, const StateMap &States, unsigned Bits);
  /// Reduces a register into its first lane by shuffles.
  Value *reduceLanes(Value *Vector, unsigned Bits, function_ref<Value *(Value *, Value *)> Combine);
  Value *extractFirstLane(Value *Vector, unsigned Bits, bool Signed, Type *Ty);
  /// Exact for lanes narrower than 32 bits, and modulo 2^32 otherwise.
  Value *sumLanes(ArrayRef<Value *> Parts, unsigned Bits, bool Signed, Type *Ty);
  Value *finishFloatingPoint(const Reduction &R, Value *Start);
  Value *finishArgMinMax(const Reduction &R, Value *Start);
  /// The value of the affine expression N at Iteration, in the type of Iteration.
  Value *evaluateAtIteration(Expr *N, Value *Iteration);

  RegisterTileLowering Tile;
  bool IsTile = false;
  DenseMap<const Reduction *, SumPlan> SumPlans;
  DenseMap<const LiveOut *, WideValue> LiveOutValues;
  StateMap VectorStates, AccumulatorStates;
};

} // namespace llvm::Q7::vectorize

#endif
