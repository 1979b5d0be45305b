// Searches for a modulo schedule that fits the registers.

#ifndef Q7_LLVM_TARGET_CODEGEN_PIPELINER_MODULOSCHEDULER_H
#define Q7_LLVM_TARGET_CODEGEN_PIPELINER_MODULOSCHEDULER_H

#include "llvm-target/CodeGen/Pipeliner/RegisterAssignment.h"

namespace llvm::Q7::sched {

struct Pipeline {
  LoopBody Body;
  ModuloSchedule Schedule;
  KernelRegisters Registers;
};

struct SearchLimits {
  int MaxStages;
  /// In steps of the search rather than in time, so that the result is the same on every host.
  uint64_t StepBudget;
};

struct SearchResult {
  std::optional<Pipeline> Found;
  /// If there were schedules but none fitted, the file that was too small.
  std::optional<q7_file_id> ExhaustedRegisterFile;
  /// The operations of some recurrence need the same slots, wherever they are put.
  bool IsInfeasible = false;
};

/// Prints the operations by modulo cycle, each with its stage.
void printSchedule(raw_ostream &OS, const Pipeline &P);

SearchResult searchSchedule(const LoopBody &Body, int II, const SearchLimits &Limits);

} // namespace llvm::Q7::sched

#endif
