// Expands a modulo schedule into prologue, kernel and epilogue.

#ifndef Q7_LLVM_TARGET_CODEGEN_PIPELINER_SCHEDULEEXPANDER_H
#define Q7_LLVM_TARGET_CODEGEN_PIPELINER_SCHEDULEEXPANDER_H

#include "llvm-target/CodeGen/Pipeliner/ModuloScheduler.h"

namespace llvm::Q7::sched {

/// The value of a register that holds a constant.
std::optional<uint32_t> getConstantValue(Register Reg, const MachineRegisterInfo &MRI);

/// Puts the pipeline in front of the loop, which stays for the iterations that it cannot do.
/// If MinPaddedTripCount is not 0, trip counts from there up are rounded up to fit the pipeline.
void emitPipeline(const CountedLoop &L, const Pipeline &P, unsigned MinPaddedTripCount);

} // namespace llvm::Q7::sched

#endif
