// Entering and leaving a vector loop takes tens of cycles, so a loop with a low trip count is
// faster as scalar code. A guard compares the trip count with the break-even point.

#ifndef Q7_LLVM_TARGET_VECTORIZE_TRIPCOUNTGUARDS_H
#define Q7_LLVM_TARGET_VECTORIZE_TRIPCOUNTGUARDS_H

namespace llvm::Q7::vectorize {

struct LoopModel;
class LoopSkeleton;

/// Whether Skeleton is faster than the scalar loop at some trip count that the loop can have.
bool mayBeProfitable(const LoopModel &Model, const LoopSkeleton &Skeleton);
/// The trip count below which the scalar loop should run instead, or 0 if no guard is needed.
unsigned computeMinTripCount(const LoopModel &Model, const LoopSkeleton &Skeleton);

} // namespace llvm::Q7::vectorize

#endif
