// Recognizes reductions, prefix sums, argmin and argmax among the loop-carried values.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_REDUCTIONS_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_REDUCTIONS_H

#include "llvm-target/Vectorize/Model/LoopModel.h"

namespace llvm::Q7::vectorize {

/// Classifies each header phi, given as (phi, its Phi node, its backedge value), and fills in
/// Model.Reductions. Returns false after reporting a failure.
bool findReductions(LoopModel &Model, ArrayRef<std::tuple<PHINode *, Expr *, Expr *>> Phis);

/// Matches Next as an associative operation on State, which is the Phi node of Phi.
std::optional<Reduction> matchReduction(ExprDAG &DAG, PHINode *Phi, Expr *State, Expr *Next);

} // namespace llvm::Q7::vectorize

#endif
