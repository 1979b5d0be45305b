// Trades the registers of a float loop's constants for loads.

#ifndef Q7_LLVM_TARGET_CODEGEN_PIPELINER_CONSTANTLOADS_H
#define Q7_LLVM_TARGET_CODEGEN_PIPELINER_CONSTANTLOADS_H

#include "llvm-target/CodeGen/Pipeliner/LoopBody.h"

namespace llvm::Q7::sched {

/// If L reads many invariant vectors, replaces uses of splat constants with loads from a table.
void insertConstantLoads(const CountedLoop &L);

} // namespace llvm::Q7::sched

#endif
