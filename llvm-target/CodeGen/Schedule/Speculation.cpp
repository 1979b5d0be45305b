// Hoists operations above a conditional branch, into slots that would otherwise be empty.

#include "llvm-target/CodeGen/Schedule/Speculation.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

/// It cannot trap, and nothing on the other path sees what it writes. Only integer operations on
/// address registers qualify: floating point sets flags.
static bool isSafeToSpeculate(const MachineInstr &MI, const MachineBasicBlock &Block) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  if (!isRealOpcode(MI.getOpcode()) || MI.mayLoadOrStore() || isBarrier(MI) ||
      any_of(MI.operands(), [](const MachineOperand &Operand) {
        return Operand.isReg() && !ARRegClass.contains(Operand.getReg());
      }))
    return false;
  return all_of(MI.all_defs(), [&](const MachineOperand &Def) {
    // a0 may hold the return address without being listed as live.
    return Def.getReg() != A0 && !MRI.isReserved(Def.getReg()) &&
           none_of(Block.successors(), [&](const MachineBasicBlock *Other) {
             return Other != MI.getParent() && Other->isLiveIn(Def.getReg());
           });
  });
}

static bool hasDependence(const MachineInstr &Later, const MachineInstr &Earlier) {
  return any_of(Later.operands(), [&](const MachineOperand &Operand) {
    return Operand.isReg() &&
           (Earlier.definesRegister(Operand.getReg(), nullptr) ||
            (Operand.isDef() && Earlier.readsRegister(Operand.getReg(), nullptr)));
  });
}

/// The first cycle at which the node could follow everything in the region without a stall.
static int getEarliestCycle(const SchedNode &N, const DependenceGraph &G, const Schedule &S,
                            Scoreboard Board) {
  int Cycle = 0;
  for (auto [Other, At] : zip(G.Nodes, S.Cycle)) {
    for (const MachineOperand &Def : Other.MI->all_defs()) {
      Board[Def.getReg()] = At + Other.getDefStage(Def) + 1;
      if (N.MI->readsRegister(Def.getReg(), nullptr) ||
          N.MI->definesRegister(Def.getReg(), nullptr))
        Cycle = std::max(Cycle, At + 1);
    }
    if (hasDependence(*N.MI, *Other.MI))
      Cycle = std::max(Cycle, At);
  }
  return std::max(Cycle, getEarliestIssueCycle(N, Board));
}

/// Adds the operation to the first bundle that takes it, in its stage-1 form if that costs nothing.
static bool hoistIntoBundle(MachineInstr &MI, DependenceGraph &G, Schedule &S,
                            const Scoreboard &Entry, const Q7Subtarget &Subtarget) {
  q7_opcode Opcode = toISAOpcode(MI.getOpcode());
  for (q7_opcode Form : {q7_instructions[Opcode].early_form, Opcode}) {
    if (!Subtarget.maySelectOpcode(Form))
      continue;
    int Earliest = getEarliestCycle({&MI, Form}, G, S, Entry);
    G.Nodes.push_back({&MI, Form});
    for (auto &Bundle : S.Bundles) {
      int Cycle = S.Cycle[Bundle.front()];
      if (Cycle < Earliest || !canJoinBundle(G, Bundle, G.size() - 1, Subtarget))
        continue;
      // In the block, a branch stays the last of its bundle.
      bool EndsInBranch = G.Nodes[Bundle.back()].MI->isTerminator();
      MachineBasicBlock::iterator Last = G.Nodes[Bundle.back()].MI;
      Last->getParent()->splice(EndsInBranch ? Last : std::next(Last), MI.getParent(), MI);
      Bundle.insert(Bundle.end() - EndsInBranch, G.size() - 1);
      S.Cycle.push_back(Cycle);
      MI.clearKillInfo();
      return true;
    }
    G.Nodes.pop_back();
  }
  return false;
}

void sched::speculateOperations(MachineBasicBlock &Successor, DependenceGraph &G, Schedule &S,
                                const Scoreboard &Entry, const Q7Subtarget &Subtarget) {
  constexpr size_t MaxSkipped = 8;
  const MachineBasicBlock &Block = *G.Nodes.front().MI->getParent();
  SmallVector<const MachineInstr *, MaxSkipped> Skipped;
  for (MachineInstr &MI : make_early_inc_range(Successor)) {
    if (MI.isDebugInstr())
      continue;
    if (isBarrier(MI) || Skipped.size() == MaxSkipped)
      return;
    // An emptied block might be the last of a hardware loop, which needs an instruction.
    auto Rest = instructionsWithoutDebug(std::next(MI.getIterator()), Successor.instr_end());
    bool IsLast = Skipped.empty() && !Rest.empty() && Rest.begin()->getOpcode() == LOOP_END;
    if (IsLast || !isSafeToSpeculate(MI, Block) ||
        any_of(Skipped, [&](const MachineInstr *Earlier) { return hasDependence(MI, *Earlier); }) ||
        !hoistIntoBundle(MI, G, S, Entry, Subtarget)) {
      Skipped.push_back(&MI);
      continue;
    }
    for (const MachineOperand &Def : MI.all_defs())
      Successor.addLiveIn(Def.getReg());
  }
}
