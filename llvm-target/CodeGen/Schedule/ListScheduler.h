// Schedules straight-line code a cycle at a time, before and after register allocation.

#ifndef Q7_LLVM_TARGET_CODEGEN_SCHEDULE_LISTSCHEDULER_H
#define Q7_LLVM_TARGET_CODEGEN_SCHEDULE_LISTSCHEDULER_H

#include "llvm-target/CodeGen/Schedule/DependenceGraph.h"

namespace llvm::Q7::sched {

/// For each register, the first cycle at which an instruction could read it in stage 0.
using Scoreboard = SmallDenseMap<Register, int, 16>;

/// Nodes in issue order, in groups that share a bundle, each group in source order.
struct Schedule {
  std::vector<SmallVector<unsigned, Q7_MAX_SLOTS>> Bundles;
  std::vector<int> Cycle; ///< by node
  int Length = 0;
};

/// Lets the caller delay nodes.
struct IssuePolicy {
  virtual ~IssuePolicy() = default;
  virtual bool canIssue(unsigned Index, ArrayRef<unsigned> Bundle) = 0;
  virtual void recordIssue(unsigned) {}
};

/// Cuts a block after each barrier, and wherever a region exceeds MaxRegionSize, as the work is
/// quadratic. Debug instructions are left out.
std::vector<DependenceGraph> splitIntoRegions(MachineBasicBlock &Block,
                                              function_ref<bool(const MachineInstr &)> EndsRegion);

int getEarliestIssueCycle(const SchedNode &N, const Scoreboard &Board);

/// Whether the node may join the bundle. A branch does so in its wide form.
bool canJoinBundle(const DependenceGraph &G, ArrayRef<unsigned> Bundle, unsigned Index,
                   const Q7Subtarget &Subtarget);

/// Gives nodes their stage-1 form wherever that delays nothing.
void chooseEarlyForms(DependenceGraph &G, const Scoreboard &Entry, const Q7Subtarget &Subtarget);

/// The policy cannot delay the next node of SafeOrder, so it never stalls indefinitely.
Schedule computeListSchedule(const DependenceGraph &G, const Scoreboard &Entry,
                             const Q7Subtarget &Subtarget, IssuePolicy &Policy,
                             ArrayRef<unsigned> SafeOrder);

/// Moves operations into later bundles where that empties a bundle and delays nothing.
void mergeBundles(const DependenceGraph &G, const Q7Subtarget &Subtarget, IssuePolicy &Policy,
                  Schedule &S);

/// Updates the scoreboard to the cycle after the schedule's last.
void advanceScoreboard(Scoreboard &Board, const DependenceGraph &G, const Schedule &S);

/// Puts the instructions in the schedule's order. A debug instruction follows the bundle of the
/// instruction that it followed.
void reorderInstructions(const DependenceGraph &G, const Schedule &S);

/// Prints the operations of each bundle with their issue cycle.
void printSchedule(raw_ostream &OS, const DependenceGraph &G, const Schedule &S);

} // namespace llvm::Q7::sched

#endif
