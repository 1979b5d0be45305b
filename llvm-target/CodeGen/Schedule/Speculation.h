// Speculative code motion from a block into its predecessor.

#ifndef Q7_LLVM_TARGET_CODEGEN_SCHEDULE_SPECULATION_H
#define Q7_LLVM_TARGET_CODEGEN_SCHEDULE_SPECULATION_H

#include "llvm-target/CodeGen/Schedule/ListScheduler.h"

namespace llvm::Q7::sched {

/// Fills spare slots of a region that ends in a conditional branch with speculatable operations
/// from the start of Successor, which must have no other predecessor and no bundles yet. They join
/// the graph as nodes without edges. Registers must be allocated.
void speculateOperations(MachineBasicBlock &Successor, DependenceGraph &G, Schedule &S,
                         const Scoreboard &Entry, const Q7Subtarget &Subtarget);

} // namespace llvm::Q7::sched

#endif
