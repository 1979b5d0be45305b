// Register classes, reserved registers and frame index elimination.

#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

#define GET_REGINFO_TARGET_DESC
#include "Q7GenRegisterInfo.inc"

const TargetRegisterClass *Q7::getRegisterClass(q7_file_id File) {
  static const TargetRegisterClass *const Classes[Q7_FILE_COUNT] = {
      &ARRegClass,     &BRRegClass,   &VECRegClass, &VBOOLRegClass,
      &VALIGNRegClass, &WVECRegClass, &PRRegClass,  &GVRRegClass};
  return Classes[File];
}

static q7_file_id getPhysicalRegisterFile(unsigned Reg) {
  unsigned File = 0;
  while (File < Q7_FILE_COUNT && Reg - Q7::getRegister(q7_file_id(File), 0) >= q7_files[File].count)
    ++File;
  return q7_file_id(File);
}

q7_file_id Q7::getRegisterFile(const TargetRegisterClass *Class) {
  return getPhysicalRegisterFile(Class->getRegister(0));
}

q7_file_id Q7::getRegisterFile(Register Reg, const MachineRegisterInfo &MRI) {
  return Reg.isVirtual() ? getRegisterFile(MRI.getRegClass(Reg)) : getPhysicalRegisterFile(Reg);
}

const MCPhysReg *Q7RegisterInfo::getCalleeSavedRegs(const MachineFunction *) const {
  return RETURN_ADDRESS_SaveList;
}

const uint32_t *Q7RegisterInfo::getCallPreservedMask(const MachineFunction &,
                                                     CallingConv::ID) const {
  return CALL_PRESERVED_RegMask;
}

BitVector Q7RegisterInfo::getReservedRegs(const MachineFunction &MF) const {
  BitVector Reserved(getNumRegs());
  Reserved.set(Q7::StackPointer);
  Reserved.set(getFrameRegister(MF));
  for (MCPhysReg State : Q7::STATESRegClass)
    Reserved.set(State);
  return Reserved;
}

Register Q7RegisterInfo::getFrameRegister(const MachineFunction &MF) const {
  return getFrameLowering(MF)->hasFP(MF) ? Q7::FramePointer : Q7::StackPointer;
}

/// The largest part of Offset that the access can add by itself.
static int64_t getEncodableOffset(const MachineInstr &Access, int64_t Offset) {
  const q7_range *Range = Q7::getOffsetRange(Access.getOpcode());
  if (q7_is_in_range(Range, Offset))
    return Offset;
  return q7_is_in_range(Range, Offset & 255) ? Offset & 255 : 0;
}

bool Q7RegisterInfo::eliminateFrameIndex(MachineBasicBlock::iterator MI, int, unsigned Operand,
                                         RegScavenger *) const {
  MachineFunction &MF = *MI->getMF();
  const Q7InstrInfo &TII = *MF.getSubtarget<Q7Subtarget>().getInstrInfo();
  MachineOperand &Slot = MI->getOperand(Operand), &Immediate = MI->getOperand(Operand + 1);
  Register Base;
  int64_t Offset =
      Immediate.getImm() +
      getFrameLowering(MF)->getFrameIndexReference(MF, Slot.getIndex(), Base).getFixed();
  if (MI->getFlag(MachineInstr::FrameSetup))
    Base = Q7::StackPointer;

  if (MI->getOpcode() == Q7::ADDI) {
    TII.addConstant(*MI->getParent(), MI, MI->getOperand(0).getReg(), Base, Offset);
    MI->eraseFromParent();
    return true;
  }

  int64_t Encoded = MI->isInlineAsm() ? 0 : getEncodableOffset(*MI, Offset);
  if (Encoded != Offset) {
    const MachineOperand &First = MI->getOperand(0);
    bool LoadsScalar = First.isReg() && First.isDef() && First.getReg() != Base &&
                       Q7::ARRegClass.contains(First.getReg());
    Register Scratch =
        LoadsScalar ? First.getReg() : MF.getRegInfo().createVirtualRegister(&Q7::ARRegClass);
    TII.addConstant(*MI->getParent(), MI, Scratch, Base, Offset - Encoded);
    Base = Scratch;
  }
  Slot.ChangeToRegister(Base, /*isDef=*/false);
  Immediate.setImm(Encoded);
  return false;
}
