// Moves the operations of a valid modulo schedule so that it needs fewer registers.

#ifndef Q7_LLVM_TARGET_CODEGEN_PIPELINER_REGISTERPRESSURE_H
#define Q7_LLVM_TARGET_CODEGEN_PIPELINER_REGISTERPRESSURE_H

#include "llvm-target/CodeGen/Pipeliner/RegisterAssignment.h"
#include "llvm-target/CodeGen/Pipeliner/ReservationTable.h"
#include <random>

namespace llvm::Q7::sched {

class PressureReducer {
public:
  PressureReducer(const DependenceGraph &G, const RegisterPlanner &Planner, ReservationTable &Table,
                  ModuloSchedule &S, std::minstd_rand &Random, uint64_t &StepCount);

  /// Slides each operation towards the side that has the smaller register file.
  void shortenLiveRanges();
  /// Anneals, with operations exchanging modulo cycles, until every file fits or Work reaches
  /// Limit.
  void annealSchedule(uint64_t Limit);
  /// Where a recurrence leaves cycles to spare, gathers the operations in fewer bundles.
  void compactBundles();
  void normalizeTimes();

private:
  std::pair<int, int> getWindow(unsigned Op) const;
  unsigned getModuloCycle(int Time) const;
  double getWeightedLength(unsigned Op) const;
  bool rebindOperation(unsigned Op, int Time);
  void moveOperation(unsigned Op, int Direction);
  void addPressure(const LiveRange &Each, int From, int To, int Sign);
  void setTime(unsigned Op, int Time);
  void tryMove(double Temperature);

  const DependenceGraph &G;
  const RegisterPlanner &Planner;
  ReservationTable &Table;
  ModuloSchedule &S;
  std::minstd_rand &Random;
  uint64_t &StepCount;
  std::vector<SmallVector<const LiveRange *, 4>> RangesByOp; ///< by operation
  /// While annealing: the start and end of each live range.
  std::vector<std::pair<int, int>> Extents;
  std::vector<int> Pressure[Q7_FILE_COUNT]; ///< by modulo cycle
  int Rotation = 0;                         ///< the table's modulo cycle at time 0
  int Excess = 0;                           ///< over all files and modulo cycles
  double TotalLength = 0;
};

} // namespace llvm::Q7::sched

#endif
