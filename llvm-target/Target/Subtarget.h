// The subtarget's features, and the instructions that they allow.

#ifndef Q7_LLVM_TARGET_TARGET_SUBTARGET_H
#define Q7_LLVM_TARGET_TARGET_SUBTARGET_H

#include "lib/isa/bundle.h"
#include "llvm-target/Target/FrameLowering.h"
#include "llvm-target/Target/ISel/SelectionDAGInfo.h"
#include "llvm-target/Target/InstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define GET_SUBTARGETINFO_HEADER
#include "Q7GenSubtargetInfo.inc"

namespace llvm {

class Q7Subtarget : public Q7GenSubtargetInfo {
#define GET_SUBTARGETINFO_MACRO(FIELD, DEFAULT, GETTER) bool FIELD = DEFAULT;
#include "Q7GenSubtargetInfo.inc"

public:
  Q7Subtarget(const TargetMachine &TM, StringRef Features);
  ~Q7Subtarget() override;

#define GET_SUBTARGETINFO_MACRO(FIELD, DEFAULT, GETTER)                                            \
  bool GETTER() const { return FIELD; }
#include "Q7GenSubtargetInfo.inc"

  void ParseSubtargetFeatures(StringRef CPU, StringRef TuneCPU, StringRef Features);

  const Q7InstrInfo *getInstrInfo() const override { return &InstrInfo; }
  const Q7RegisterInfo *getRegisterInfo() const override { return &InstrInfo.Registers; }
  const Q7FrameLowering *getFrameLowering() const override { return &FrameLowering; }
  const TargetLowering *getTargetLowering() const override { return Lowering.get(); }
  const SelectionDAGTargetInfo *getSelectionDAGInfo() const override { return &DAGInfo; }

  bool enableMachineScheduler() const override { return true; }
  bool useAA() const override { return true; }

  /// The formats and slots that the code may use.
  const q7_rules &getRules() const;
  bool mayBundle() const { return !AvoidsFlix && !AvoidsBundles; }
  /// Whether the compiler may choose an instruction for which it has an alternative.
  bool maySelectOpcode(q7_opcode Opcode) const;

private:
  Q7Subtarget &initializeFeatures(StringRef Features);

  Q7InstrInfo InstrInfo;
  Q7FrameLowering FrameLowering;
  std::unique_ptr<TargetLowering> Lowering;
  Q7SelectionDAGInfo DAGInfo;
};

} // namespace llvm

#endif
