// The pipeliner's optimization remarks, and the MII that they compare a schedule with.

#ifndef Q7_LLVM_TARGET_CODEGEN_PIPELINER_REMARKS_H
#define Q7_LLVM_TARGET_CODEGEN_PIPELINER_REMARKS_H

#include "llvm-target/CodeGen/Pipeliner/LoopBody.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

namespace llvm::Q7::sched {

/// The minimum initiation interval, in cycles per source iteration, and what sets it.
struct MinimumII {
  explicit MinimumII(const LoopBody &Body);

  q7_mii ResMII;
  /// Has no operations unless RecMII exceeds ResMII.
  Recurrence Critical;
  /// The larger of ResMII and RecMII, or more if the search proves lower IIs infeasible.
  Ratio Cycles;
};

/// A remark argument with at most two decimal places.
ore::NV createRatioArgument(StringRef Key, Ratio Number);

/// Appends "ResMII = 2 (...), RecMII = 1", and the loop-carried dependence if that sets the MII.
void appendMII(DiagnosticInfoOptimizationBase &Remark, const LoopBody &Body, const MinimumII &MII);

} // namespace llvm::Q7::sched

#endif
