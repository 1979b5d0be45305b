// Stack frames of the windowed ABI.

#ifndef Q7_LLVM_TARGET_TARGET_FRAMELOWERING_H
#define Q7_LLVM_TARGET_TARGET_FRAMELOWERING_H

#include "llvm/CodeGen/TargetFrameLowering.h"

namespace llvm {

class Q7FrameLowering : public TargetFrameLowering {
public:
  /// The top of each frame is where the caller's half of the window spills.
  static constexpr int WindowSpillBytes = 32;

  Q7FrameLowering()
      : TargetFrameLowering(StackGrowsDown, Align(16), -WindowSpillBytes, Align(16)) {}

  void emitPrologue(MachineFunction &MF, MachineBasicBlock &Entry) const override;
  void emitEpilogue(MachineFunction &, MachineBasicBlock &) const override {}
  bool spillCalleeSavedRegisters(MachineBasicBlock &Entry, MachineBasicBlock::iterator Before,
                                 ArrayRef<CalleeSavedInfo> Saved,
                                 const TargetRegisterInfo *) const override;
  void determineCalleeSaves(MachineFunction &MF, BitVector &Saved, RegScavenger *) const override;
  void processFunctionBeforeFrameFinalized(MachineFunction &MF,
                                           RegScavenger *Scavenger) const override;
  void orderFrameObjects(const MachineFunction &MF, SmallVectorImpl<int> &Objects) const override;
  bool allocateScavengingFrameIndexesNearIncomingSP(const MachineFunction &) const override {
    return false;
  }
  /// The generic rounding slides the scavenger's vector slots off their alignment.
  bool isSupportedStackID(TargetStackID::Value ID) const override {
    return ID == TargetStackID::Default || ID == TargetStackID::SGPRSpill;
  }
  bool targetHandlesStackFrameRounding() const override { return true; }
  StackOffset getFrameIndexReference(const MachineFunction &MF, int Slot,
                                     Register &Base) const override;
  MachineBasicBlock::iterator
  eliminateCallFramePseudoInstr(MachineFunction &MF, MachineBasicBlock &Block,
                                MachineBasicBlock::iterator MI) const override;

protected:
  bool hasFPImpl(const MachineFunction &MF) const override;
};

} // namespace llvm

#endif
