// The range of a node may rest on the absence of undefined behavior. Then it does not hold in the
// lanes past the last iteration, or in those whose condition is false. The amount of a shift or a
// pack must be in its established range in those lanes too.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_SHIFTAMOUNTS_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_SHIFTAMOUNTS_H

#include "llvm-target/Vectorize/Model/ExprDAG.h"

namespace llvm::Q7::vectorize {

/// Whether Amount is from 0 to Limit in every lane, used or not.
bool isAlwaysWithin(Expr *Amount, Int Limit);

/// The amount for a shift of LaneBits-bit lanes: below 2 * LaneBits in every lane.
Expr *limitShiftAmount(ExprDAG &DAG, Expr *Amount, unsigned LaneBits);

/// Rewrites Sum >> Amount, where Sum is X + (1 << (Amount - 1)), as X >> Amount plus the highest
/// discarded bit. That needs no 64-bit addend. Returns null if Sum has another form.
Expr *splitRoundingShift(ExprDAG &DAG, Expr *Sum, Expr *Amount);

} // namespace llvm::Q7::vectorize

#endif
