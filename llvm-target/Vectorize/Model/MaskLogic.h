// Propositional reasoning on masks.

#ifndef Q7_LLVM_TARGET_VECTORIZE_MODEL_MASKLOGIC_H
#define Q7_LLVM_TARGET_VECTORIZE_MODEL_MASKLOGIC_H

#include "llvm-target/Vectorize/Model/ExprDAG.h"

namespace llvm::Q7::vectorize {

/// Whether Conclusion holds wherever Premise does, for any values of the comparisons in them.
bool isImplied(ExprDAG &DAG, Expr *Premise, Expr *Conclusion);

} // namespace llvm::Q7::vectorize

#endif
