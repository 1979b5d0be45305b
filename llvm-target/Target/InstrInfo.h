// The target's TargetInstrInfo.

#ifndef Q7_LLVM_TARGET_TARGET_INSTRINFO_H
#define Q7_LLVM_TARGET_TARGET_INSTRINFO_H

#include "llvm-target/Target/RegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

#define GET_INSTRINFO_HEADER
#include "Q7GenInstrInfo.inc"

namespace llvm {

namespace Q7 {

/// The offsets or steps that a memory instruction's immediate can hold.
inline const q7_range *getOffsetRange(unsigned Opcode) {
  const q7_instruction &Desc = getInstrDesc(Opcode);
  return &Desc.operands[q7_find_pointer_operand(&Desc) + 1].range;
}

/// The operand that a memory instruction reads its address from. Its offset or step follows.
template <typename Instruction> auto &getPointerOperand(Instruction &MI) {
  const q7_instruction &Desc = getInstrDesc(MI.getOpcode());
  return MI.getOperand(Desc.operands[q7_find_pointer_operand(&Desc)].use_index);
}

} // namespace Q7

class Q7InstrInfo : public Q7GenInstrInfo {
public:
  explicit Q7InstrInfo(const TargetSubtargetInfo &STI);

  Q7RegisterInfo Registers;

  /// Starts an instruction in front of Before, with that one's source location.
  MachineInstrBuilder buildInstr(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
                                 unsigned Opcode) const;
  MachineInstrBuilder buildInstr(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
                                 unsigned Opcode, Register Result) const;
  /// Result = Base + Value, after register allocation. A large Value needs Result != Base.
  void addConstant(MachineBasicBlock &Block, MachineBasicBlock::iterator Before, Register Result,
                   Register Base, int32_t Value) const;
  /// The one instruction that copies a register of this file, if there is one. Some take the
  /// source twice, or an immediate 0.
  static q7_opcode getCopyOpcode(q7_file_id File);
  MachineInstr *createCopy(MachineFunction &MF, const DebugLoc &Location, Register To,
                           Register From) const;
  /// The two instructions that a SHIFT stands for, in no block.
  std::pair<MachineInstr *, MachineInstr *> splitShift(MachineInstr &Shift) const;

  void copyPhysReg(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
                   const DebugLoc &Location, Register To, Register From, bool Kills, bool,
                   bool) const override;
  void storeRegToStackSlot(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
                           Register Value, bool Kills, int Slot, const TargetRegisterClass *Class,
                           Register, MachineInstr::MIFlag Flags) const override;
  void loadRegFromStackSlot(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
                            Register Value, int Slot, const TargetRegisterClass *Class, Register,
                            unsigned, MachineInstr::MIFlag Flags) const override;
  Register isLoadFromStackSlot(const MachineInstr &MI, int &Slot) const override;
  Register isStoreToStackSlot(const MachineInstr &MI, int &Slot) const override;
  bool expandPostRAPseudo(MachineInstr &MI) const override;
  bool isReMaterializableImpl(const MachineInstr &MI) const override;
  bool shouldHoist(const MachineInstr &MI, const MachineLoop *) const override;
  bool isAsCheapAsAMove(const MachineInstr &MI) const override;
  MachineInstr &duplicate(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
                          const MachineInstr &Original) const override;
  bool findCommutedOpIndices(const MachineInstr &MI, unsigned &First,
                             unsigned &Second) const override;
  MachineInstr *commuteInstructionImpl(MachineInstr &MI, bool MakesNew, unsigned First,
                                       unsigned Second) const override;
  /// An upper bound, whatever bundle the instruction ends up in.
  unsigned getInstSizeInBytes(const MachineInstr &MI) const override;

  // In Branches.cpp. A condition is the branch's opcode, then its operands without the target.
  bool analyzeBranch(MachineBasicBlock &Block, MachineBasicBlock *&Taken,
                     MachineBasicBlock *&NotTaken, SmallVectorImpl<MachineOperand> &Condition,
                     bool MayModify = false) const override;
  /// The register that sends Latch back to Header until it is zero, if Latch ends that way.
  Register findLoopCounter(MachineBasicBlock &Latch, const MachineBasicBlock &Header) const;
  unsigned insertBranch(MachineBasicBlock &Block, MachineBasicBlock *Taken,
                        MachineBasicBlock *NotTaken, ArrayRef<MachineOperand> Condition,
                        const DebugLoc &Location, int *Bytes = nullptr) const override;
  unsigned removeBranch(MachineBasicBlock &Block, int *Bytes = nullptr) const override;
  bool reverseBranchCondition(SmallVectorImpl<MachineOperand> &Condition) const override;
  MachineBasicBlock *getBranchDestBlock(const MachineInstr &MI) const override;
  bool isBranchOffsetInRange(unsigned Opcode, int64_t Offset) const override;
  void insertIndirectBranch(MachineBasicBlock &Block, MachineBasicBlock &Target,
                            MachineBasicBlock &Restore, const DebugLoc &Location, int64_t,
                            RegScavenger *Scavenger) const override;

private:
  void expandConstant(MachineBasicBlock &Block, MachineInstr &MI) const;
};

} // namespace llvm

#endif
