// Rewrites that keep a comparison, minimum or maximum in the lanes of its narrow inputs, where the
// source form has an intermediate value that needs wider ones.

#ifndef Q7_LLVM_TARGET_VECTORIZE_MODEL_NARROWING_H
#define Q7_LLVM_TARGET_VECTORIZE_MODEL_NARROWING_H

#include "llvm-target/Vectorize/Model/ExprDAG.h"

namespace llvm::Q7::vectorize {

/// A < B. The sign of a difference becomes a comparison of its operands.
Expr *createNarrowLess(ExprDAG &DAG, Expr *A, Expr *B);

/// The minimum or maximum of A and B, by Kind.
Expr *createNarrowMinMax(ExprDAG &DAG, Op Kind, Expr *A, Expr *B);

} // namespace llvm::Q7::vectorize

#endif
