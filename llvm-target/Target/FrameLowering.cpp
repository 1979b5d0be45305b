// Stack frames of the windowed ABI. retw restores the caller's stack pointer, so there is no
// epilogue, and a frame with vector slots simply rounds a1 down.

#include "lib/isa/constants.h"
#include "llvm-target/Target/MachineFunctionInfo.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterScavenging.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;

static const Q7InstrInfo &getInstrInfo0(const MachineFunction &MF) {
  return *MF.getSubtarget<Q7Subtarget>().getInstrInfo();
}

/// The size of the fixed frame. Valid until emitPrologue replaces the stack size.
static uint64_t computeFrameSize(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  const TargetFrameLowering &Lowering = *MF.getSubtarget().getFrameLowering();
  uint64_t Outgoing = Lowering.hasReservedCallFrame(MF) ? Frame.getMaxCallFrameSize() : 0;
  return alignTo(Q7FrameLowering::WindowSpillBytes + Frame.getStackSize() + Outgoing,
                 std::max(Frame.getMaxAlign(), Lowering.getStackAlign()));
}

/// The most stack that MF uses besides the fixed frame: for realignment and for pushed arguments.
static uint64_t computeExtraStackSize(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  const TargetFrameLowering &Lowering = *MF.getSubtarget().getFrameLowering();
  Align StackAlign = Lowering.getStackAlign();
  uint64_t Pushed = Lowering.hasReservedCallFrame(MF) ? 0 : Frame.getMaxCallFrameSize();
  return alignTo(Pushed, StackAlign) + std::max(Frame.getMaxAlign(), StackAlign).value() -
         StackAlign.value();
}

// Large outgoing arguments are pushed around each call: in the frame, they would put the
// scavenger's slots out of range.
bool Q7FrameLowering::hasFPImpl(const MachineFunction &MF) const {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  return Frame.hasVarSizedObjects() || Frame.hasOpaqueSPAdjustment() ||
         Frame.getMaxCallFrameSize() > 256;
}

void Q7FrameLowering::emitPrologue(MachineFunction &MF, MachineBasicBlock &Entry) const {
  constexpr uint64_t LargestEntry = 32752, LargestFrame = Q7_SYSTEM_RAM_BYTES;
  constexpr unsigned Scratch = Q7::A8, Mask = Q7::A11;
  const Q7InstrInfo &TII = getInstrInfo0(MF);
  uint64_t Bytes = computeFrameSize(MF), ByEntry = Bytes <= LargestEntry ? Bytes : WindowSpillBytes;
  // -fstack-usage, -Wframe-larger-than and .stack_sizes report this value.
  MF.getFrameInfo().setStackSize(Bytes + computeExtraStackSize(MF));
  if (Bytes > LargestFrame)
    MF.getFunction().getContext().diagnose(DiagnosticInfoUnsupported(
        MF.getFunction(), "the stack frame is larger than the 1 GiB of memory"));

  MachineBasicBlock::iterator Body = Entry.begin();
  TII.buildInstr(Entry, Body, Q7::ENTRY, Q7::StackPointer).addReg(Q7::StackPointer).addImm(ByEntry);
  if (Entry.isLiveIn(Q7::IncomingStackRegister))
    TII.addConstant(Entry, Body, Q7::IncomingStackRegister, Q7::StackPointer, ByEntry);
  if (Entry.isLiveIn(Q7::ReturnAddressCopy)) {
    Entry.addLiveIn(Q7::A0);
    TII.addConstant(Entry, Body, Q7::ReturnAddressCopy, Q7::A0, 0);
  }

  Register Bottom = Q7::StackPointer;
  if (Bytes != ByEntry) {
    TII.addConstant(Entry, Body, Scratch, Bottom, ByEntry - Bytes);
    Bottom = Scratch;
  }
  if (Align Alignment = MF.getFrameInfo().getMaxAlign(); Alignment > getStackAlign()) {
    int64_t Bits = -int64_t(Alignment.value());
    TII.buildInstr(Entry, Body, isInt<12>(Bits) ? Q7::MOVI : Q7::LOAD_CONSTANT, Mask).addImm(Bits);
    TII.buildInstr(Entry, Body, Q7::AND, Scratch).addReg(Bottom).addReg(Mask);
    Bottom = Scratch;
  }
  if (Bottom != Q7::StackPointer)
    TII.buildInstr(Entry, Body, Q7::MOVSP, Q7::StackPointer).addReg(Bottom);

  for (MachineInstr &MI : make_range(Entry.begin(), Body)) {
    MI.setFlag(MachineInstr::FrameSetup);
    MI.setDebugLoc({});
  }
  Entry.sortUniqueLiveIns();
}

bool Q7FrameLowering::spillCalleeSavedRegisters(MachineBasicBlock &Entry,
                                                MachineBasicBlock::iterator Before,
                                                ArrayRef<CalleeSavedInfo> Saved,
                                                const TargetRegisterInfo *) const {
  const MachineFunction &MF = *Entry.getParent();
  const Q7InstrInfo &TII = getInstrInfo0(MF);
  for (const CalleeSavedInfo &Slot : Saved)
    TII.storeRegToStackSlot(Entry, Before, Slot.getReg(), true, Slot.getFrameIdx(), &Q7::ARRegClass,
                            {}, MachineInstr::FrameSetup);
  if (hasFP(MF))
    TII.addConstant(Entry, Before, Q7::FramePointer, Q7::StackPointer, 0);
  return true;
}

// The generic version would let a function that never returns lose its return address, and
// with it the backtrace.
void Q7FrameLowering::determineCalleeSaves(MachineFunction &MF, BitVector &Saved,
                                           RegScavenger *) const {
  Saved.resize(Q7::NUM_TARGET_REGS);
  Saved[Q7::A0] = hasFP(MF) || !MF.getRegInfo().def_empty(Q7::A0);
}

// Scratch registers are scavenged after the layout is fixed, so their slots must exist before.
void Q7FrameLowering::processFunctionBeforeFrameFinalized(MachineFunction &MF,
                                                          RegScavenger *Scavenger) const {
  MachineFrameInfo &Frame = MF.getFrameInfo();
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (int Slot = 0; Slot < Frame.getObjectIndexEnd(); ++Slot)
    if (Frame.getStackID(Slot) == TargetStackID::SGPRSpill) // see storeRegToStackSlot
      Frame.setStackID(Slot, TargetStackID::Default);
  uint64_t CodeBytes = 0,
           FrameBytes = Frame.estimateStackSize(MF) + 2 * Frame.getMaxAlign().value();
  bool HasScratch[Q7_FILE_COUNT] = {};
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block) {
      if (MI.isDebugInstr())
        continue;
      CodeBytes += 2 * getInstrInfo0(MF).getInstSizeInBytes(MI);
      for (const MachineOperand &Operand : MI.operands()) {
        if (Operand.isReg() && Operand.getReg().isVirtual())
          HasScratch[Q7::getRegisterFile(Operand.getReg(), MRI)] = true;
        if (!Operand.isFI() || MI.getOpcode() == Q7::ADDI)
          continue;
        const q7_range *Range =
            Q7::isRealOpcode(MI.getOpcode()) ? Q7::getOffsetRange(MI.getOpcode()) : nullptr;
        int64_t Offset = MI.getOperand(Operand.getOperandNo() + 1).getImm();
        HasScratch[Q7_FILE_AR] |=
            !Range || Offset + FrameBytes + 64 > uint64_t(Range->max) ||
            commonAlignment(Frame.getObjectAlign(Operand.getIndex()), Offset) < Range->step ||
            Offset < 0;
      }
    }

  auto AddSlots = [&](unsigned Count, unsigned Bytes) {
    while (Count--)
      Scavenger->addScavengingFrameIndex(Frame.CreateSpillStackObject(Bytes, Align(Bytes)));
  };
  if (HasScratch[Q7_FILE_VEC])
    AddSlots(3, Q7_VECTOR_BYTES);
  if (HasScratch[Q7_FILE_VEC] || HasScratch[Q7_FILE_AR] || hasFP(MF) || FrameBytes > 900)
    AddSlots(2, 4);
  if (!getInstrInfo0(MF).isBranchOffsetInRange(Q7::J, 4 * CodeBytes)) {
    AddSlots(1, 4);
    MF.getInfo<Q7MachineFunctionInfo>()->FarJumpSlot = Frame.getObjectIndexEnd() - 1;
  }
}

// Small objects go nearest the stack pointer, where short offsets reach them.
void Q7FrameLowering::orderFrameObjects(const MachineFunction &MF,
                                        SmallVectorImpl<int> &Objects) const {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  sort(Objects, [&](int A, int B) {
    return std::pair(Frame.getObjectSize(B), A) < std::pair(Frame.getObjectSize(A), B);
  });
}

StackOffset Q7FrameLowering::getFrameIndexReference(const MachineFunction &MF, int Slot,
                                                    Register &Base) const {
  Base = MF.getSubtarget().getRegisterInfo()->getFrameRegister(MF);
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  uint64_t FrameSize = Frame.getStackSize() - computeExtraStackSize(MF);
  return StackOffset::getFixed(Frame.getObjectOffset(Slot) + FrameSize);
}

MachineBasicBlock::iterator
Q7FrameLowering::eliminateCallFramePseudoInstr(MachineFunction &MF, MachineBasicBlock &Block,
                                               MachineBasicBlock::iterator MI) const {
  const Q7InstrInfo &TII = getInstrInfo0(MF);
  int64_t Bytes = alignTo(TII.getFrameSize(*MI), getStackAlign());
  if (Bytes && !hasReservedCallFrame(MF)) {
    Register Moved = MF.getRegInfo().createVirtualRegister(&Q7::ARRegClass);
    TII.addConstant(Block, MI, Moved, Q7::StackPointer, TII.isFrameSetup(*MI) ? -Bytes : Bytes);
    TII.buildInstr(Block, MI, Q7::MOVSP, Q7::StackPointer).addReg(Moved);
  }
  return Block.erase(MI);
}
