// Call frame information for the windowed ABI, as docs/abi.md describes it.

#ifndef Q7_LLVM_TARGET_TARGET_CALLFRAMEINFO_H
#define Q7_LLVM_TARGET_TARGET_CALLFRAMEINFO_H

#include "llvm/CodeGen/AsmPrinter.h"

namespace llvm::Q7 {

/// Writes .debug_frame as data, because GNU as has no .cfi directives for Xtensa.
class CallFrameInfo {
public:
  explicit CallFrameInfo(AsmPrinter &Printer) : Printer(Printer) {}

  void beginFunction();
  /// Called after each instruction or bundle of the function has been emitted.
  void recordInstruction(const MachineInstr &Bundle);
  void endFunction();
  void emitSection();

private:
  /// Call frame instructions that apply from Start on.
  struct Row {
    MCSymbol *Start;
    std::string Instructions;
  };

  struct FrameDescription {
    SmallVector<Row, 3> Rows;
    MCSymbol *End = nullptr;
  };

  MCSymbol *emitLabel();
  void addRow(std::string Instructions);
  void emitEntry(function_ref<void()> EmitContents);

  AsmPrinter &Printer;
  std::vector<FrameDescription> Functions;
  enum { Disabled, BeforeEntry, InRegister, InSlot } ReturnAddress = Disabled;
};

} // namespace llvm::Q7

#endif
