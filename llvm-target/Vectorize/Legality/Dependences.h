// Memory dependence analysis of a loop.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_DEPENDENCES_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_DEPENDENCES_H

#include "llvm-target/Vectorize/Model/LoopModel.h"

namespace llvm {
class AAResults;
} // namespace llvm

namespace llvm::Q7::vectorize {

/// Adds the run-time overlap checks to Model.Checks. Returns false after reporting a failure.
bool checkDependences(LoopModel &Model, AAResults &AA);

} // namespace llvm::Q7::vectorize

#endif
