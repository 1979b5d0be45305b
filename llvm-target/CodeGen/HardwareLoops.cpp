// Makes zero-overhead loops once the layout is final: of pipelined kernels, and of any innermost
// loop that still counts a register down to zero. Until here those are ordinary loops, so nothing
// has to be undone when a call or a spill prevents the conversion.
//
//   body: ...                  ->         LOOP $a2, %exit
//         $a2 = ADDI $a2, -1        body: ...
//         BNEZ $a2, %body                 LOOP_END %body

#include "llvm-target/Passes.h"
#include "llvm-target/Target/MachineFunctionInfo.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace {

struct Countdown {
  MachineBasicBlock *Header, *Latch, *Exit, *Last;
  MachineInstr *Decrement;
};

class HardwareLoops : public MachineFunctionPass {
public:
  static char ID;
  HardwareLoops() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<MachineLoopInfoWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  bool isAnalyzable(MachineBasicBlock &Block) const {
    MachineBasicBlock *Taken, *NotTaken;
    SmallVector<MachineOperand, 3> Condition;
    return !TII->analyzeBranch(Block, Taken, NotTaken, Condition);
  }

  MachineInstr *findDecrement(const MachineLoop &Loop, Register Counter) const;
  std::optional<Countdown> findCountdown(MachineLoop &Loop) const;
  void convertLoop(const Countdown &Loop);
  void expandKernel(MachineInstr &Pseudo);
  void emitLoopInstructions(MachineBasicBlock &Setup, unsigned Opcode, Register TripCount,
                            MachineBasicBlock &Latch, const DebugLoc &Location);

  const Q7InstrInfo *TII = nullptr;
};

MachineBasicBlock *createBlockAfter(MachineBasicBlock &Block, const BasicBlock *Source = nullptr) {
  MachineFunction &MF = *Block.getParent();
  MachineBasicBlock *Added = MF.CreateMachineBasicBlock(Source ? Source : Block.getBasicBlock());
  MF.insert(std::next(Block.getIterator()), Added);
  return Added;
}

/// The counter's one use besides the branch, if the loop leaves the loop registers alone.
MachineInstr *HardwareLoops::findDecrement(const MachineLoop &Loop, Register Counter) const {
  MachineBasicBlock *Latch = Loop.getLoopLatch();
  MachineInstr *Decrement = nullptr;
  for (MachineBasicBlock *Block : Loop.blocks())
    for (MachineInstr &MI : instructionsWithoutDebug(Block->begin(), Block->end())) {
      // The last instruction of a hardware loop must not be isync.
      if (MI.isCall() || MI.isInlineAsm() || MI.getOpcode() == Q7::ISYNC ||
          MI.readsRegister(Q7::LOOP_STATE, nullptr) || MI.definesRegister(Q7::LOOP_STATE, nullptr))
        return nullptr;
      if ((Block == Latch && MI.isTerminator()) ||
          (!MI.readsRegister(Counter, nullptr) && !MI.definesRegister(Counter, nullptr)))
        continue;
      if (Decrement || Block != Latch || MI.getOpcode() != Q7::ADDI ||
          MI.getOperand(0).getReg() != MI.getOperand(1).getReg() || MI.getOperand(2).getImm() != -1)
        return nullptr;
      Decrement = &MI;
    }
  return Decrement;
}

std::optional<Countdown> HardwareLoops::findCountdown(MachineLoop &Loop) const {
  MachineBasicBlock *Header = Loop.getHeader(), *Latch = Loop.getLoopLatch();
  if (!Loop.isInnermost() || !Latch || Header->hasAddressTaken() || Header->isEntryBlock())
    return {};
  Register Counter = TII->findLoopCounter(*Latch, *Header);
  if (!Counter)
    return {};
  MachineBasicBlock *Exit = Latch->succ_begin()[*Latch->succ_begin() == Header];
  SmallVector<MachineBasicBlock *> Exits;
  Loop.getExitBlocks(Exits);
  if (Loop.contains(Exit) || any_of(Exits, [&](auto *Block) { return Block->isLiveIn(Counter); }) ||
      !all_of(Header->predecessors(), [&](auto *Block) { return isAnalyzable(*Block); }))
    return {};
  MachineInstr *Decrement = findDecrement(Loop, Counter);
  if (!Decrement)
    return {};
  if (Latch->getNumber() >= Header->getNumber())
    return Countdown{Header, Latch, Exit, Latch, Decrement};

  // Block placement has put the latch first. It may move as far as branch ranges have slack.
  constexpr unsigned MaxMoveBytes = 2048;
  MachineBasicBlock *Last = Loop.getBottomBlock();
  unsigned Bytes = 0;
  for (const MachineBasicBlock &Block : make_range(Latch->getIterator(), ++Last->getIterator()))
    for (const MachineInstr &MI : Block)
      Bytes += TII->getInstSizeInBytes(MI);
  if (Bytes > MaxMoveBytes || !isAnalyzable(*Last) || !isAnalyzable(*Latch->getPrevNode()))
    return {};
  return Countdown{Header, Latch, Exit, Last, Decrement};
}

/// Setup falls into the loop's first block, and Latch out of the loop.
void HardwareLoops::emitLoopInstructions(MachineBasicBlock &Setup, unsigned Opcode,
                                         Register TripCount, MachineBasicBlock &Latch,
                                         const DebugLoc &Location) {
  MachineBasicBlock *Header = Setup.getNextNode(), *After = Latch.getNextNode();
  assert(Header && After && "a hardware loop needs a body and a block after it");
  After->setLabelMustBeEmitted();
  BuildMI(&Setup, Location, TII->get(Opcode)).addReg(TripCount).addMBB(After);
  BuildMI(&Latch, DebugLoc(), TII->get(Q7::LOOP_END)).addMBB(Header);
}

void HardwareLoops::convertLoop(const Countdown &Loop) {
  auto [Header, Latch, Exit, Last, Decrement] = Loop;
  Register Counter = Decrement->getOperand(0).getReg();
  DebugLoc Location = Latch->findBranchDebugLoc();
  TII->removeBranch(*Latch);
  Decrement->eraseFromParent();
  // A branch to the end of the body would leave the loop.
  if (all_of(*Latch, [](const MachineInstr &MI) { return MI.isMetaInstruction(); }))
    TII->buildInstr(*Latch, Latch->end(), Q7::NOP);

  if (Last != Latch) {
    MachineBasicBlock *Before = Latch->getPrevNode(), *AfterLast = Last->getNextNode();
    Latch->moveAfter(Last);
    Before->updateTerminator(Latch);
    Last->updateTerminator(AfterLast);
  }
  // A block of its own ends the loop, so that the next loop's setup can still go in between.
  MachineBasicBlock *End = createBlockAfter(*Latch);
  Latch->replaceSuccessor(Exit, End);
  End->addSuccessor(Exit);
  if (!End->isLayoutSuccessor(Exit))
    TII->insertBranch(*End, Exit, nullptr, {}, DebugLoc());

  MachineBasicBlock *Setup = Header->getPrevNode();
  if (Header->pred_size() > 2 || Setup->succ_size() != 1 || !Setup->isSuccessor(Header) ||
      !Setup->terminators().empty()) {
    Setup = createBlockAfter(*Setup);
    for (MachineBasicBlock *Entry : to_vector(Header->predecessors()))
      if (Entry != Latch)
        Entry->ReplaceUsesOfBlockWith(Header, Setup);
    Setup->addSuccessor(Header);
    for (const auto &Live : Header->liveins_dbg())
      Setup->addLiveIn(Live);
  }
  emitLoopInstructions(*Setup, Q7::LOOP, Counter, *Latch, Location);
}

void HardwareLoops::expandKernel(MachineInstr &Pseudo) {
  MachineBasicBlock &Setup = *Pseudo.getParent();
  Q7MachineFunctionInfo &Info = *Setup.getParent()->getInfo<Q7MachineFunctionInfo>();
  const Q7Kernel &Kernel = Info.getKernel(Pseudo);
  MachineBasicBlock *Body = createBlockAfter(Setup, Kernel.Source),
                    *After = createBlockAfter(*Body, Setup.getBasicBlock());
  After->splice(After->end(), &Setup, std::next(Pseudo.getIterator()), Setup.end());
  After->transferSuccessors(&Setup);
  Setup.addSuccessor(Body);
  if (Kernel.MayBeSkipped)
    Setup.addSuccessor(After);
  Body->addSuccessor(Body);
  Body->addSuccessor(After);

  for (ArrayRef<MachineInstr *> Bundle : Kernel.Bundles) {
    for (MachineInstr *MI : Bundle)
      Body->push_back(MI);
    if (Bundle.size() > 1)
      finalizeBundle(*Body, Bundle.front()->getIterator(), Body->instr_end());
  }
  Info.KernelBlocks[Body] = Kernel.Iterations;
  Register TripCount = Pseudo.getOperand(0).getReg();
  DebugLoc Location = Pseudo.getDebugLoc();
  Pseudo.eraseFromParent();
  emitLoopInstructions(Setup, Kernel.MayBeSkipped ? Q7::LOOPNEZ : Q7::LOOP, TripCount, *Body,
                       Location);
}

bool HardwareLoops::runOnMachineFunction(MachineFunction &MF) {
  TII = MF.getSubtarget<Q7Subtarget>().getInstrInfo();
  MF.RenumberBlocks();
  // From here on, only the successors of ordinary branches keep their lists of live registers.
  SmallVector<Countdown> Countdowns;
  for (MachineLoop *Loop : getAnalysis<MachineLoopInfoWrapperPass>().getLI().getLoopsInPreorder())
    if (std::optional<Countdown> Found = findCountdown(*Loop))
      Countdowns.push_back(*Found);
  MF.getRegInfo().invalidateLiveness();
  for (Countdown &Loop : Countdowns) {
    // Converting a neighbor may have added a block on the way out.
    Loop.Exit = Loop.Latch->succ_begin()[*Loop.Latch->succ_begin() == Loop.Header];
    convertLoop(Loop);
  }

  SmallVector<MachineInstr *> Kernels;
  for (MachineBasicBlock &Block : MF)
    for (MachineInstr &MI : Block)
      if (MI.getOpcode() == Q7::KERNEL)
        Kernels.push_back(&MI);
  for (MachineInstr *Kernel : Kernels)
    expandKernel(*Kernel);
  MF.getInfo<Q7MachineFunctionInfo>()->Kernels.clear();
  return true;
}

} // namespace

Q7_DEFINE_PASS(HardwareLoops);
