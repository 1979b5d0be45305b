// The state that all lowering components share while they emit one plan.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_LOWERINGCONTEXT_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_LOWERINGCONTEXT_H

#include "llvm-target/Vectorize/Lowering/VectorIRBuilder.h"
#include "llvm-target/Vectorize/Lowering/VectorizationPlan.h"
#include <deque>

namespace llvm::Q7::vectorize {

/// One value per scalar iteration, in lanes of Bits bits.
struct WideValue {
  unsigned Bits = 0;
  Registers Parts = {};
  /// Each pair of registers holds the even iterations in the first and the odd in the second.
  bool IsDeinterleaved = false;

  /// The offset of the lane of Iteration, as in a BytePattern.
  int getByteOffset(int Iteration) const;
};

/// A register that passes from one vector iteration to the next.
struct CarriedState {
  Value *Initial, *Current;
  PHINode *Phi = nullptr;    // null if there is no vector loop
  bool IsPartialSum = false; // reset whenever the partial sums are flushed
};

/// A handle to a CarriedState. It is null until LoweringContext::readCarried creates the state.
class LoopCarriedValue {
public:
  LoopCarriedValue() = default;
  explicit LoopCarriedValue(CarriedState &State) : State(&State) {}
  explicit operator bool() const { return State; }
  CarriedState *operator->() const {
    assert(State && "the loop-carried value has not been read yet");
    return State;
  }

private:
  CarriedState *State = nullptr;
};

class LoweringContext {
public:
  LoweringContext(LoopModel &Model, const VectorizationPlan &Plan, VectorIRBuilder &VB,
                  Value *Count);
  LoweringContext(const LoweringContext &) = delete;

  void beginIteration(bool MayBePartial, Value *TailCount);
  /// Also records the query, so that the planner tries the other setting.
  bool isOptionEnabled(Option O) {
    QueriedOptions.set(O);
    return Plan.Options[O];
  }
  /// Records the first failure. Returns a placeholder with which lowering can continue.
  WideValue reportFailure(StringRef Reason, unsigned Bits);
  /// The value at the start of the current iteration. The first read creates the phi.
  Value *readCarried(LoopCarriedValue &Handle, function_ref<Value *()> CreateInitial);
  void updateCarried(LoopCarriedValue Handle, Value *Next);
  /// Scale * ceil(Iterations / Repeat) + Offset, computed in the preheader.
  Value *scaleCount(Value *Iterations, int Scale, int Offset, int Repeat);
  /// scaleCount of the scalar iterations that remain at the start of the current iteration.
  Value *getRemainingCount(int Scale, int Offset, int Repeat = 1);
  /// The predicate of the lanes within the trip count.
  Expr *getActiveMask() {
    return IsPartial ? Model.DAG.createMask(Op::Active, {}) : Model.DAG.getBool(true);
  }

  LoopModel &Model;
  const VectorizationPlan &Plan;
  VectorIRBuilder &VB;
  Value *Count;     // the scalar trip count
  unsigned MinBits; // the narrowest lane width at which VF lanes fill a register
  bool HasLoop = true, HasTail = false;

  // The iteration being emitted.
  bool IsPartial = false;     // it may have fewer than VF active lanes
  Value *Remaining = nullptr; // its scalar iteration count; null in the loop body

  // Results.
  std::deque<CarriedState> CarriedStates; // in order of creation
  uint64_t MaxTrips = UINT64_MAX;         // vector iterations before a partial sum could overflow
  SmallVector<Value *> Conditions;        // run-time checks that the emitted code requires
  std::bitset<OptionCount> QueriedOptions;
  /// The innermost loops of a vector iteration, and their estimated execution counts.
  SmallVector<std::pair<BasicBlock *, double>> InnerBodies;
  StringRef Failure;

private:
  using CountKey = std::tuple<int, int, int>; // Scale, Offset, Repeat
  BasicBlock *Header = nullptr;
  std::map<CountKey, LoopCarriedValue> Counters;
  std::map<CountKey, Value *> CurrentCounts;
};

} // namespace llvm::Q7::vectorize

#endif
