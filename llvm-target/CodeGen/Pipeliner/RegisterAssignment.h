// Gives the values of a modulo schedule their registers. A value that lives longer than the
// II takes a different register in each copy of the unrolled kernel, so none is ever moved.

#ifndef Q7_LLVM_TARGET_CODEGEN_PIPELINER_REGISTERASSIGNMENT_H
#define Q7_LLVM_TARGET_CODEGEN_PIPELINER_REGISTERASSIGNMENT_H

#include "llvm-target/CodeGen/Pipeliner/LoopBody.h"
#include "llvm/ADT/MapVector.h"

namespace llvm::Q7::sched {

struct ModuloSchedule {
  int II = 0;
  std::vector<int> Time; ///< by operation

  int getStage(unsigned Op) const { return Time[Op] / II; }
  int getStageCount() const { return *max_element(Time) / II + 1; }
};

/// Values that share a register because each updates the one before in place.
struct LiveRange {
  /// At the time of Op, Distance iterations after the live range's start.
  struct Event {
    unsigned Op;
    int Distance;
    bool IsWrite;
  };

  q7_file_id File;
  unsigned FirstOp;
  SmallVector<Event, 4> Events = {};
  /// The code after the loop reads it, so it lasts to the end of this stage at least.
  int LastStage = -1;
  /// If the last value feeds the first, the iterations that one round takes.
  int Period = 0;

  int getStart(const ModuloSchedule &S) const { return S.Time[FirstOp]; }
  /// A bundle reads before it writes, so a register is free in the cycle of its last read.
  int getEnd(const ModuloSchedule &S) const {
    int End = LastStage < 0 ? INT_MIN : (LastStage + 1) * S.II;
    for (const Event &E : Events)
      End = std::max(End, S.Time[E.Op] + E.Distance * S.II + E.IsWrite);
    return End;
  }
};

struct KernelRegisters {
  unsigned Copies = 1; ///< of the schedule in the kernel
  MapVector<Register, MCRegister> Invariants;
  /// By value, then by the copy that writes it.
  std::vector<SmallVector<MCRegister, 4>> Values;
};

class RegisterPlanner {
public:
  RegisterPlanner(const LoopBody &Body, const MachineFunction &MF);

  ArrayRef<LiveRange> getLiveRanges() const { return LiveRanges; }
  /// The registers left after the invariants and the live ranges that never end.
  int getAvailableCount(q7_file_id File) const { return Available[File]; }
  /// A file that is too small whatever the schedule.
  std::optional<q7_file_id> findInfeasibleRegisterFile() const;
  /// The loop instruction reads its count from a register that holds nothing else just then.
  bool hasCounterRegister(const ModuloSchedule &S) const;
  /// No time may be negative. On failure, sets ExhaustedRegisterFile to the file that is too small.
  std::optional<KernelRegisters> assignRegisters(const ModuloSchedule &S,
                                                 q7_file_id &ExhaustedRegisterFile) const;

private:
  void buildLiveRanges();
  bool assignFile(q7_file_id File, const ModuloSchedule &S, unsigned Copies,
                  std::vector<SmallVector<MCRegister, 4>> &ByRange) const;

  const LoopBody &Body;
  std::vector<LiveRange> LiveRanges;
  /// For each value, its live range and how many iterations after the live range's start it is
  /// written.
  std::vector<std::pair<unsigned, int>> Membership;
  MapVector<Register, MCRegister> Invariants;
  SmallVector<MCRegister, 32> Free[Q7_FILE_COUNT];
  int Available[Q7_FILE_COUNT] = {};
};

/// For each value, how many of its latest instances are still needed between two trips.
std::vector<int> countLiveInstances(const LoopBody &Body, const ModuloSchedule &S);

} // namespace llvm::Q7::sched

#endif
