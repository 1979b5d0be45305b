// Identifies the instructions that access the floating-point environment.

#ifndef Q7_LLVM_TARGET_TRANSFORMS_FLOAT_FLOATBARRIERS_H
#define Q7_LLVM_TARGET_TRANSFORMS_FLOAT_FLOATBARRIERS_H

#include "llvm/IR/Instruction.h"
#include "llvm/IR/PassManager.h"

namespace llvm::Q7 {

/// Whether I may read or write the environment, other than by being an operation.
bool isFloatBarrier(const Instruction &I, FunctionAnalysisManager &Analyses);

} // namespace llvm::Q7

#endif
