// Estimates the cycles of a vectorization candidate and of the scalar loop, and compares them.

#ifndef Q7_LLVM_TARGET_VECTORIZE_COSTMODEL_H
#define Q7_LLVM_TARGET_VECTORIZE_COSTMODEL_H

#include "llvm-target/Vectorize/Lowering/LoopSkeleton.h"

namespace llvm::Q7::vectorize {

struct CostEstimate {
  unsigned II = 0;   // of the last innermost loop; 0 for straight-line code
  double Cycles = 0; // of all iterations, with setup and exit code
};

/// The trip count at which candidates are compared.
double getExpectedTripCount(const LoopModel &Model);

/// For costs only: the maximum trip count of L, also from the range of its counter's final value.
uint64_t estimateMaxTripCount(const Loop &L, ScalarEvolution &SE);

/// Returns nothing if Skeleton needs more accumulator registers than exist.
std::optional<CostEstimate> estimateCost(const LoopSkeleton &Skeleton, double TripCount);

/// The gathers and scatters that become a scalar access for each lane.
unsigned countPerLaneAccesses(const LoopModel &Model);

/// The cycles per scalar iteration that these accesses add to the result of estimateCost.
double estimatePerLaneStalls(const LoopModel &Model);

/// Whether vector code that takes Cycles at the expected trip count is faster than the scalar loop.
bool isProfitableAtExpectedTripCount(const LoopModel &Model, double Cycles);

/// Whether Skeleton, with its run-time checks, is faster than the scalar loop at TripCount.
bool isProfitableAt(const LoopModel &Model, const LoopSkeleton &Skeleton, uint64_t TripCount);

} // namespace llvm::Q7::vectorize

#endif
