// The dependence graph that every scheduler works on, and the timing of one instruction.

#ifndef Q7_LLVM_TARGET_CODEGEN_SCHEDULE_DEPENDENCEGRAPH_H
#define Q7_LLVM_TARGET_CODEGEN_SCHEDULE_DEPENDENCEGRAPH_H

#include "llvm-target/Target/Subtarget.h"
#include "llvm/Support/CommandLine.h"

namespace llvm {

class BatchAAResults;

namespace Q7::sched {

/// To may issue Latency cycles after From did, Distance iterations earlier. With a latency of 0
/// they may share a bundle.
struct DependenceEdge {
  unsigned From, To;
  int Latency;
  unsigned Distance;
};

struct SchedNode {
  MachineInstr *MI;
  /// What it issues as, which may be another form of MI's opcode. Q7_NO_OPCODE takes no slot.
  q7_opcode Opcode;
  SmallVector<DependenceEdge, 4> In = {}, Out = {};

  int getUseStage(const MachineOperand &Use) const;
  int getDefStage(const MachineOperand &Def) const;
};

struct DependenceGraph {
  std::vector<SchedNode> Nodes;

  void addNode(MachineInstr &MI);
  void addEdge(unsigned From, unsigned To, int Latency, unsigned Distance = 0);
  unsigned size() const { return Nodes.size(); }
};

/// -q7-print-schedule.
extern cl::opt<bool> PrintSchedule;

/// The instruction that MI is, or will become.
q7_opcode getIssueOpcode(const MachineInstr &MI);

/// Whether no instruction may move across MI.
bool isBarrier(const MachineInstr &MI);

/// Whether the order of the two matters, whatever addresses they have.
bool mayConflict(const MachineInstr &A, const MachineInstr &B);

/// The latency from a store to a load of the same bytes.
int getForwardingLatency(const SchedNode &Store, const SchedNode &Load);

/// Adds the dependences of straight-line code. Only the last node may be a barrier.
void addDependences(DependenceGraph &G, BatchAAResults *Aliases);

} // namespace Q7::sched
} // namespace llvm

#endif
