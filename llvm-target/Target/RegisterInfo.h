// Register classes, reserved registers and frame index elimination.

#ifndef Q7_LLVM_TARGET_TARGET_REGISTERINFO_H
#define Q7_LLVM_TARGET_TARGET_REGISTERINFO_H

#include "llvm-target/Q7.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

#define GET_REGINFO_HEADER
#include "Q7GenRegisterInfo.inc"

namespace llvm {

namespace Q7 {

constexpr unsigned StackPointer = A1;
/// No argument arrives in a0 and calls keep it, so it is free once the return address is saved.
constexpr unsigned FramePointer = A0;
/// The prologue leaves these for a function that lists them as live-in.
constexpr unsigned IncomingStackRegister = A9, ReturnAddressCopy = A10;

const TargetRegisterClass *getRegisterClass(q7_file_id File);
/// Q7_FILE_COUNT for state.
q7_file_id getRegisterFile(const TargetRegisterClass *Class);
q7_file_id getRegisterFile(Register Reg, const MachineRegisterInfo &MRI);

} // namespace Q7

struct Q7RegisterInfo : Q7GenRegisterInfo {
  Q7RegisterInfo() : Q7GenRegisterInfo(Q7::A0) {}

  const MCPhysReg *getCalleeSavedRegs(const MachineFunction *MF) const override;
  const uint32_t *getCallPreservedMask(const MachineFunction &MF, CallingConv::ID) const override;
  BitVector getReservedRegs(const MachineFunction &MF) const override;
  Register getFrameRegister(const MachineFunction &MF) const override;
  const TargetRegisterClass *getPointerRegClass(unsigned) const override { return &Q7::ARRegClass; }

  bool requiresRegisterScavenging(const MachineFunction &) const override { return true; }
  bool requiresFrameIndexScavenging(const MachineFunction &) const override { return true; }
  bool eliminateFrameIndex(MachineBasicBlock::iterator MI, int SPAdjustment, unsigned Operand,
                           RegScavenger *Scavenger) const override;
};

} // namespace llvm

#endif
