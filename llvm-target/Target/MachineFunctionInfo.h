// Per-function state that machine passes share.

#ifndef Q7_LLVM_TARGET_TARGET_MACHINEFUNCTIONINFO_H
#define Q7_LLVM_TARGET_TARGET_MACHINEFUNCTIONINFO_H

#include "llvm/CodeGen/MachineFunction.h"

namespace llvm {

/// The body of a software-pipelined loop. Its instructions stay outside any block, behind a
/// KERNEL, until the code's layout is final.
struct Q7Kernel {
  std::vector<SmallVector<MachineInstr *, 5>> Bundles;
  unsigned Iterations = 1; ///< of the source loop, per trip
  bool MayBeSkipped = true;
  const BasicBlock *Source = nullptr; ///< the body of the IR loop, if it is known
};

struct Q7MachineFunctionInfo : MachineFunctionInfo {
  /// For va_start: where a2..a7 are saved, and the va_list index of the first variadic word.
  int ArgumentSaveArea = 0;
  unsigned FirstVariadicByte = 0;
  /// The spill slot of a far jump that finds no free register.
  int FarJumpSlot = 0;

  /// The body of a KERNEL pseudo-instruction.
  const Q7Kernel &getKernel(const MachineInstr &Pseudo) const;

  std::vector<Q7Kernel> Kernels;
  /// The blocks that kernels became, with their iterations per trip.
  DenseMap<const MachineBasicBlock *, unsigned> KernelBlocks;
};

} // namespace llvm

#endif
