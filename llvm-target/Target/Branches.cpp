// Reads and rewrites the branches that end a block.

#include "llvm-target/MC/Specifiers.h"
#include "llvm-target/Target/MachineFunctionInfo.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterScavenging.h"

using namespace llvm;

static bool isDirectBranch(const MachineInstr &MI) {
  return Q7::isRealOpcode(MI.getOpcode()) && MI.isBranch() && !MI.isIndirectBranch();
}

MachineBasicBlock *Q7InstrInfo::getBranchDestBlock(const MachineInstr &MI) const {
  return MI.getOperand(MI.getNumExplicitOperands() - 1).getMBB();
}

bool Q7InstrInfo::analyzeBranch(MachineBasicBlock &Block, MachineBasicBlock *&Taken,
                                MachineBasicBlock *&NotTaken,
                                SmallVectorImpl<MachineOperand> &Condition, bool) const {
  Taken = NotTaken = nullptr;
  Condition.clear();
  SmallVector<MachineInstr *, 2> Branches;
  for (MachineInstr &MI : Block.terminators()) {
    if (MI.isDebugInstr())
      continue;
    if (!isDirectBranch(MI))
      return true;
    Branches.push_back(&MI);
  }
  if (Branches.empty())
    return false;
  if (Branches.size() > 1) {
    if (Branches.size() > 2 || Branches[0]->isBarrier() || !Branches[1]->isBarrier())
      return true;
    NotTaken = getBranchDestBlock(*Branches[1]);
  }
  Taken = getBranchDestBlock(*Branches[0]);
  if (!Branches[0]->isBarrier()) {
    Condition.push_back(MachineOperand::CreateImm(Branches[0]->getOpcode()));
    append_range(Condition, drop_end(Branches[0]->explicit_operands()));
  }
  return false;
}

Register Q7InstrInfo::findLoopCounter(MachineBasicBlock &Latch,
                                      const MachineBasicBlock &Header) const {
  MachineBasicBlock *Taken, *NotTaken;
  SmallVector<MachineOperand, 3> Condition;
  if (Latch.succ_size() != 2 || analyzeBranch(Latch, Taken, NotTaken, Condition) ||
      Condition.empty() || Condition[0].getImm() != (Taken == &Header ? Q7::BNEZ : Q7::BEQZ))
    return {};
  return Condition[1].getReg();
}

unsigned Q7InstrInfo::insertBranch(MachineBasicBlock &Block, MachineBasicBlock *Taken,
                                   MachineBasicBlock *NotTaken, ArrayRef<MachineOperand> Condition,
                                   const DebugLoc &Location, int *Bytes) const {
  assert(Taken && (!NotTaken || !Condition.empty()) && "two targets require a condition");
  MachineInstrBuilder First =
      BuildMI(&Block, Location, get(Condition.empty() ? unsigned(Q7::J) : Condition[0].getImm()));
  if (!Condition.empty())
    First.add(Condition.drop_front());
  First.addMBB(Taken);
  if (NotTaken)
    BuildMI(&Block, Location, get(Q7::J)).addMBB(NotTaken);
  unsigned Count = NotTaken ? 2 : 1;
  if (Bytes)
    *Bytes = Count * getInstSizeInBytes(*First);
  return Count;
}

unsigned Q7InstrInfo::removeBranch(MachineBasicBlock &Block, int *Bytes) const {
  unsigned Count = 0, Size = 0;
  for (MachineInstr &MI : make_early_inc_range(Block.terminators()))
    if (isDirectBranch(MI)) {
      ++Count;
      Size += getInstSizeInBytes(MI);
      MI.eraseFromParent();
    }
  if (Bytes)
    *Bytes = Size;
  return Count;
}

bool Q7InstrInfo::reverseBranchCondition(SmallVectorImpl<MachineOperand> &Condition) const {
  Condition[0].setImm(Q7::toLLVMOpcode(Q7::getInstrDesc(Condition[0].getImm()).inverse_form));
  return false;
}

// The assembler relaxes short branches. A quarter of the range is reserved for the block moves of
// the hardware loop pass.
bool Q7InstrInfo::isBranchOffsetInRange(unsigned Opcode, int64_t Offset) const {
  const q7_instruction &Widest = q7_instructions[Opcode == Q7::J ? Q7_OP_J : Q7_OP_BEQZ_W15];
  return std::abs(Offset) < Widest.operands[Widest.operand_count - 1].range.max / 4 * 3;
}

void Q7InstrInfo::insertIndirectBranch(MachineBasicBlock &Block, MachineBasicBlock &Target,
                                       MachineBasicBlock &Restore, const DebugLoc &, int64_t,
                                       RegScavenger *Scavenger) const {
  Scavenger->enterBasicBlockEnd(Block);
  Register Scratch = Scavenger->FindUnusedReg(&Q7::ARRegClass);
  MachineBasicBlock *Destination = &Target;
  if (!Scratch) {
    Scratch = Q7::A15;
    int Slot = Block.getParent()->getInfo<Q7MachineFunctionInfo>()->FarJumpSlot;
    storeRegToStackSlot(Block, Block.end(), Scratch, true, Slot, &Q7::ARRegClass, {},
                        MachineInstr::NoFlags);
    loadRegFromStackSlot(Restore, Restore.end(), Scratch, Slot, &Q7::ARRegClass, {}, 0,
                         MachineInstr::NoFlags);
    for (MachineInstr *Access : {&Block.back(), &Restore.back()})
      Registers.eliminateFrameIndex(Access, 0, 1, nullptr);
    Destination = &Restore;
  }
  Destination->setLabelMustBeEmitted();
  expandPostRAPseudo(
      *buildInstr(Block, Block.end(), Q7::LOAD_CONSTANT, Scratch).addMBB(Destination));
  buildInstr(Block, Block.end(), Q7::JX).addReg(Scratch);
}
