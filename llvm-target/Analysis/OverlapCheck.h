// Run-time checks that two accesses of a loop, or of a loop nest, do not overlap.

#ifndef Q7_LLVM_TARGET_ANALYSIS_OVERLAPCHECK_H
#define Q7_LLVM_TARGET_ANALYSIS_OVERLAPCHECK_H

#include "llvm-target/Analysis/MemoryAccess.h"

namespace llvm::Q7 {

/// The addresses [Begin, Begin + Length), as i32. Length is less than 2^31.
struct ByteRange {
  const SCEV *Begin, *Length;
};

/// How one loop of a nest moves an address.
struct LoopStride {
  const SCEV *Step, *BackedgeTakenCount;
};

/// Returns the bytes that a nest accesses, given those of its first iteration. First.Begin may also
/// be a pointer.
ByteRange computeNestRange(ScalarEvolution &SE, ByteRange First, ArrayRef<LoopStride> Strides);

/// Returns an access that covers A and B, which have equal steps but no constant distance.
AffineAccess computeHull(ScalarEvolution &SE, const AffineAccess &A, const AffineAccess &B);

/// Returns (X, Y) such that X >= Y, unsigned, only if A and B are disjoint.
std::pair<const SCEV *, const SCEV *> getDisjointCondition(ScalarEvolution &SE, ByteRange A,
                                                           ByteRange B);

/// Builds the checks for one loop. A check either proves that the accesses are disjoint or, with
/// AllowAntiDependence, that no iteration of Other reads what an earlier iteration of Store wrote.
class OverlapCheck {
public:
  OverlapCheck(ScalarEvolution &SE, const SCEV *BackedgeTakenCount)
      : SE(SE), BackedgeTakenCount(BackedgeTakenCount) {}

  /// Returns the bytes that Access touches in all iterations.
  ByteRange computeRange(const AffineAccess &Access) const;

  /// Returns the check as the operands of one unsigned >=.
  std::pair<const SCEV *, const SCEV *> getCondition(const AffineAccess &Store,
                                                     const AffineAccess &Other,
                                                     bool AllowAntiDependence) const;

private:
  bool canStoreTrailLoad(const AffineAccess &Store, const AffineAccess &Load) const;

  ScalarEvolution &SE;
  const SCEV *BackedgeTakenCount;
};

} // namespace llvm::Q7

#endif
