// Schedules each block for the last time, forms its bundles, and gives every operation the form
// that suits where it ends up: wide in a bundle, narrow alone.
//
//   $a2 = ADD $a3, $a4   ->   BUNDLE { $a2 = ADD $a3, $a4; $a5 = XOR $a6, $a7 }
//   $a5 = XOR $a6, $a7

#include "lib/timing/timing.h"
#include "llvm-target/CodeGen/Schedule/Speculation.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Target/Availability.h"
#include "llvm-target/Target/MachineFunctionInfo.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

namespace {

struct AnyBundle : IssuePolicy {
  bool canIssue(unsigned, ArrayRef<unsigned>) override { return true; }
};

/// For -Os: an operation joins a bundle only if it is no shorter alone.
class NoLargerBundle : public IssuePolicy {
public:
  NoLargerBundle(const DependenceGraph &G, const q7_rules &Rules) : G(G), Rules(Rules) {}

  bool canIssue(unsigned Index, ArrayRef<unsigned> Bundle) override {
    SmallVector<unsigned, Q7_MAX_SLOTS + 1> Joined(Bundle);
    Joined.push_back(Index);
    return Bundle.empty() || getBundleSize(Joined) <= getBundleSize(Bundle) + getBundleSize(Index);
  }

private:
  unsigned getBundleSize(ArrayRef<unsigned> Bundle) const {
    SmallVector<q7_opcode, Q7_MAX_SLOTS + 1> Opcodes;
    for (unsigned Index : Bundle)
      if (G.Nodes[Index].Opcode != Q7_NO_OPCODE)
        Opcodes.push_back(G.Nodes[Index].Opcode);
    q7_slot_assignment Layout;
    bool Fits = q7_assign_slots(&Rules, Opcodes.data(), Opcodes.size(), &Layout) == Q7_LEGAL;
    return Fits ? q7_formats[Layout.format].bytes : 4 * Q7_MAX_BYTES;
  }

  const DependenceGraph &G;
  const q7_rules &Rules;
};

bool areImmediatesInRange(const MachineInstr &MI, const q7_instruction &Form) {
  return all_of(ArrayRef(Form.operands, Form.operand_count), [&](const q7_operand &Operand) {
    if (Operand.file != Q7_IMMEDIATE)
      return true;
    const MachineOperand &Value = MI.getOperand(Operand.use_index);
    // The assembler widens a narrow branch again if it must.
    return Value.isImm() ? q7_is_in_range(&Operand.range, Value.getImm()) : MI.isBranch();
  });
}

void chooseForm(MachineInstr &MI, q7_opcode Opcode, bool IsAlone, const Q7InstrInfo &TII) {
  const q7_instruction &Desc = q7_instructions[Opcode];
  bool IsCopy = MI.getOpcode() == ADDI && MI.getOperand(2).getImm() == 0;
  q7_opcode Move = Opcode == Q7_OP_ADDI_A ? Q7_OP_MOV_A : Q7_OP_MOV_N;
  // In a bundle, the move must fit whichever slot the addition has.
  if (IsCopy && q7_is_selectable(Move) &&
      (IsAlone || !(Desc.slots & ~q7_instructions[Move].slots))) {
    MI.removeOperand(2);
    Opcode = Move;
  } else if (!IsAlone && Desc.wide_form != Q7_NO_OPCODE) {
    Opcode = Desc.wide_form;
  } else if (IsAlone && Desc.narrow_form != Q7_NO_OPCODE && q7_is_selectable(Desc.narrow_form) &&
             areImmediatesInRange(MI, q7_instructions[Desc.narrow_form])) {
    Opcode = Desc.narrow_form;
  }
  MI.setDesc(TII.get(toLLVMOpcode(Opcode)));
}

class Bundler : public MachineFunctionPass {
public:
  static char ID;
  Bundler() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<AAResultsWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  Scoreboard computeEntryState(MachineBasicBlock &Block);
  void scheduleRegion(DependenceGraph &G, Scoreboard &Board);

  const Q7Subtarget *Subtarget = nullptr;
  std::optional<BatchAAResults> Aliases;
  bool IsForSize = false;
  DenseMap<const MachineBasicBlock *, Scoreboard> ExitStates;
  DenseSet<const MachineBasicBlock *> Scheduled;
};

/// For a block that is not scheduled yet: two operations a cycle, in their early forms.
Scoreboard estimateExitState(MachineBasicBlock &Block) {
  constexpr int Lookback = 16;
  Scoreboard Board;
  int Later = 0;
  for (MachineInstr &MI : instructionsWithoutDebug(Block.instr_rbegin(), Block.instr_rend())) {
    SchedNode N = {&MI, getIssueOpcode(MI)};
    if (N.Opcode == Q7_NO_OPCODE)
      continue;
    if (q7_instructions[N.Opcode].early_form != Q7_NO_OPCODE)
      N.Opcode = q7_instructions[N.Opcode].early_form;
    for (const MachineOperand &Def : MI.all_defs())
      Board.try_emplace(Def.getReg(), N.getDefStage(Def) - Later / 2);
    if (++Later == Lookback || MI.isCall())
      break;
  }
  return Board;
}

Scoreboard Bundler::computeEntryState(MachineBasicBlock &Block) {
  Scoreboard Entry;
  for (MachineBasicBlock *Before : Block.predecessors()) {
    if (!ExitStates.contains(Before))
      ExitStates[Before] = estimateExitState(*Before);
    bool IsBackEdge = !Before->empty() && Before->back().getOpcode() == LOOP_END;
    bool IsTaken = Before->isLayoutSuccessor(&Block)
                       ? Block.isSuccessor(&Block) // a loop is scheduled for its later trips
                       : !IsBackEdge;
    for (auto [Reg, Cycle] : ExitStates[Before])
      Entry[Reg] = std::max(Entry[Reg], Cycle - (IsTaken ? Q7_TAKEN_PENALTY : 0));
  }
  return Entry;
}

SmallVector<MachineBasicBlock *, 2> sortSuccessorsByProbability(MachineBasicBlock &Block) {
  SmallVector<MachineBasicBlock *, 2> Successors(Block.successors());
  if (Block.getSuccProbability(Block.succ_begin()) < BranchProbability(1, 2))
    std::reverse(Successors.begin(), Successors.end());
  return Successors;
}

void Bundler::scheduleRegion(DependenceGraph &G, Scoreboard &Board) {
  if (!IsForSize)
    chooseEarlyForms(G, Board, *Subtarget);
  addDependences(G, Aliases ? &*Aliases : nullptr);
  AnyBundle ForSpeed;
  NoLargerBundle ForSize(G, Subtarget->getRules());
  IssuePolicy &Policy = IsForSize ? static_cast<IssuePolicy &>(ForSize) : ForSpeed;
  Schedule S = computeListSchedule(G, Board, *Subtarget, Policy, to_vector(seq(G.size())));
  mergeBundles(G, *Subtarget, Policy, S);
  reorderInstructions(G, S);
  MachineInstr &Last = *G.Nodes.back().MI;
  if (!IsForSize && isRealOpcode(Last.getOpcode()) && Last.isConditionalBranch())
    for (MachineBasicBlock *Next : sortSuccessorsByProbability(*Last.getParent()))
      if (Next->pred_size() == 1 && !Scheduled.contains(Next) && !Next->hasAddressTaken())
        speculateOperations(*Next, G, S, Board, *Subtarget);
  if (PrintSchedule)
    printSchedule(errs(), G, S);
  advanceScoreboard(Board, G, S);

  for (auto &Bundle : S.Bundles) {
    erase_if(Bundle, [&](unsigned Index) { return G.Nodes[Index].Opcode == Q7_NO_OPCODE; });
    for (unsigned Index : Bundle)
      chooseForm(*G.Nodes[Index].MI, G.Nodes[Index].Opcode, Bundle.size() == 1,
                 *Subtarget->getInstrInfo());
    if (Bundle.size() > 1)
      finalizeBundle(*G.Nodes.front().MI->getParent(), G.Nodes[Bundle.front()].MI->getIterator(),
                     std::next(G.Nodes[Bundle.back()].MI->getIterator()));
  }
}

bool Bundler::runOnMachineFunction(MachineFunction &MF) {
  Subtarget = &MF.getSubtarget<Q7Subtarget>();
  bool IsOptimizing =
      MF.getTarget().getOptLevel() != CodeGenOptLevel::None && !MF.getFunction().hasOptNone();
  IsForSize = MF.getFunction().hasOptSize();
  MF.getRegInfo().invalidateLiveness();

  for (MachineBasicBlock &Block : MF)
    for (MachineInstr &MI : make_early_inc_range(Block))
      if (MI.isImplicitDef() || MI.isKill() || MI.isFakeUse())
        MI.eraseFromParent();
      else if (!IsOptimizing && isRealOpcode(MI.getOpcode()))
        chooseForm(MI, toISAOpcode(MI.getOpcode()), /*IsAlone=*/true, *Subtarget->getInstrInfo());
  if (!IsOptimizing) {
    reportUnavailableInstructions(MF);
    return true;
  }

  Aliases.emplace(getAnalysis<AAResultsWrapperPass>().getAAResults());
  // A block comes after its only predecessor, which may take operations from it.
  for (MachineBasicBlock *Block : ReversePostOrderTraversal<MachineFunction *>(&MF)) {
    Scheduled.insert(Block);
    if (MF.getInfo<Q7MachineFunctionInfo>()->KernelBlocks.contains(Block))
      continue;
    Scoreboard Board = computeEntryState(*Block);
    for (DependenceGraph &G : splitIntoRegions(*Block, isBarrier))
      scheduleRegion(G, Board);
    ExitStates[Block] = Board;
  }
  labelLoopSetups(MF);
  reportUnavailableInstructions(MF);
  ExitStates.clear();
  Scheduled.clear();
  Aliases.reset();
  return true;
}

} // namespace

Q7_DEFINE_PASS(Bundler);
