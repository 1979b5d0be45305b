// The basic blocks of one vectorization plan. They stay unreachable in the function, where the
// cost model reads them, until they are installed or erased.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_LOOPSKELETON_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_LOOPSKELETON_H

#include "llvm-target/Vectorize/Lowering/VectorIRBuilder.h"
#include "llvm-target/Vectorize/Lowering/VectorizationPlan.h"

namespace llvm::Q7::vectorize {

/// The metadata kind of a trip count guard's branch, whose first successor leads to the vector
/// loop.
constexpr StringLiteral TripCountGuardKind = "q7.trip_count_guard";
/// The branch weight of the vector side of a guard; the scalar side has 1.
constexpr unsigned VectorPathWeight = 16;

/// Values that the preheader of the scalar loop computes for all plans.
struct PreheaderValues {
  Value *Count;
  unsigned Multiple;                               // a number that is known to divide the count
  SmallVector<std::pair<Value *, Value *>> Bounds; // of LoopModel::Checks
  DenseMap<Value *, Value *> LastValues;           // of the inductions that are used after the loop
};

class VectorLoopLowering;

class LoopSkeleton {
public:
  LoopSkeleton(LoopModel &Model, const PreheaderValues &Before, VectorizationPlan Plan);
  LoopSkeleton(const LoopSkeleton &) = delete;
  ~LoopSkeleton();

  /// Whether the scalar loop must remain as a fallback.
  bool isChecked() const { return !Conditions.empty(); }
  size_t getCheckCount() const { return Conditions.size(); }
  /// Runs these blocks in place of the scalar loop. Unless IsFinal, that may be vectorized in turn.
  /// The scalar loop still runs below MinTripCount iterations.
  void install(bool IsFinal, unsigned MinTripCount);

  VectorizationPlan Plan;
  StringRef Failure;
  std::bitset<OptionCount> QueriedOptions;
  BasicBlock *Guard, *Setup, *Body = nullptr, *End = nullptr;
  bool HasTail = false;
  SmallVector<std::pair<BasicBlock *, double>> InnerBodies;
  SmallVector<BasicBlock *> Blocks;

private:
  void emitLoop(VectorLoopLowering &Lowering, Value *Trips, SmallVectorImpl<Value *> &Totals);
  void removeDeadCode();

  LoopModel &Model;
  const PreheaderValues &Before;
  SmallVector<Value *> Conditions;
  DenseMap<Value *, Value *> Results;
};

/// The trip count that cost estimates assume.
double getLikelyTripCount(const InnerLoop &Inner);

} // namespace llvm::Q7::vectorize

#endif
