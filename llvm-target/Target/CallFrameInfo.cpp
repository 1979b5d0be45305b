// Describes each function's frame in .debug_frame. A function has up to three rows: before its
// entry instruction, after it, and after it has saved the return address.

#include "llvm-target/Target/CallFrameInfo.h"
#include "lib/isa/dwarf.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace {

constexpr unsigned WordBytes = 4, StackPointerColumn = 1, WindowRegisters = 8;

std::string encodeBytes(std::initializer_list<unsigned> Bytes) {
  return {Bytes.begin(), Bytes.end()};
}

/// A DWARF expression, with its length, for the register in Column plus Offset.
std::string encodeAddress(unsigned Column, int64_t Offset, StringRef Suffix = "") {
  std::string Expression = encodeBytes({DW_OP_breg0 + Column});
  raw_string_ostream OS(Expression);
  encodeSLEB128(Offset, OS);
  OS << Suffix;
  return char(Expression.size()) + Expression;
}

int getSpillOffset(unsigned Column) {
  return int(WordBytes * Column) - Q7FrameLowering::WindowSpillBytes;
}

/// Until the entry instruction the window is the caller's, and a8 has the return address.
std::string describeUnrotatedWindow() {
  std::string Rules =
      encodeBytes({DW_CFA_def_cfa, StackPointerColumn, 0, DW_CFA_val_offset, StackPointerColumn, 0,
                   DW_CFA_register, Q7_DWARF_RETURN_ADDRESS, WindowRegisters});
  for (unsigned Column = 0; Column < 2 * WindowRegisters; ++Column)
    if (Column != StackPointerColumn)
      Rules +=
          encodeBytes({Column < WindowRegisters ? DW_CFA_same_value : DW_CFA_undefined, Column});
  return Rules;
}

std::string describeRotatedWindow(const MachineInstr &Entry) {
  std::string Rules = encodeBytes({DW_CFA_register, Q7_DWARF_RETURN_ADDRESS, 0});
  raw_string_ostream OS(Rules);
  for (unsigned Column = 0; Column < WindowRegisters; ++Column)
    if (Column != StackPointerColumn)
      OS << encodeBytes({DW_CFA_expression, Column})
         << encodeAddress(StackPointerColumn, getSpillOffset(Column));
  const MachineFunction &MF = *Entry.getMF();
  bool MovesStackPointer = MF.getSubtarget().getFrameLowering()->hasFP(MF) ||
                           any_of(MF.front().instrs(), [](const MachineInstr &MI) {
                             return MI.getOpcode() == Q7::MOVSP;
                           });
  if (MovesStackPointer)
    OS << char(DW_CFA_def_cfa_expression)
       << encodeAddress(StackPointerColumn, getSpillOffset(StackPointerColumn),
                        encodeBytes({DW_OP_deref}));
  else
    encodeULEB128(Entry.getOperand(2).getImm(), OS << char(DW_CFA_def_cfa_offset));
  return Rules;
}

/// Whether the address of the return address's slot is valid after Bundle, and the slot written.
bool completesReturnAddressSave(const MachineInstr &Bundle) {
  const MachineFunction &MF = *Bundle.getMF();
  if (MF.getSubtarget().getFrameLowering()->hasFP(MF))
    return Bundle.definesRegister(Q7::FramePointer, nullptr);
  return any_of(make_range(Bundle.getIterator(), getBundleEnd(Bundle.getIterator())),
                [](const MachineInstr &MI) {
                  return !MI.isBundle() && MI.getFlag(MachineInstr::FrameSetup) &&
                         MI.mayStore(MachineInstr::IgnoreBundle) &&
                         MI.readsRegister(Q7::A0, nullptr);
                });
}

std::string describeReturnAddressSlot(const MachineFunction &MF) {
  Register Base;
  StackOffset Offset = MF.getSubtarget().getFrameLowering()->getFrameIndexReference(
      MF, MF.getFrameInfo().getCalleeSavedInfo().front().getFrameIdx(), Base);
  return encodeBytes({DW_CFA_expression, Q7_DWARF_RETURN_ADDRESS}) +
         encodeAddress(MF.getSubtarget().getRegisterInfo()->getDwarfRegNum(Base, false),
                       Offset.getFixed());
}

} // namespace

MCSymbol *Q7::CallFrameInfo::emitLabel() {
  MCSymbol *Label = Printer.OutContext.createTempSymbol("frame");
  Printer.OutStreamer->emitLabel(Label);
  return Label;
}

void Q7::CallFrameInfo::addRow(std::string Instructions) {
  Functions.back().Rows.push_back({emitLabel(), std::move(Instructions)});
}

void Q7::CallFrameInfo::beginFunction() {
  const Function &F = Printer.MF->getFunction();
  bool IsRequested = F.getSubprogram() || F.hasUWTable();
  ReturnAddress = IsRequested && !F.hasFnAttribute(Attribute::Naked) ? BeforeEntry : Disabled;
  if (ReturnAddress == Disabled)
    return;
  Functions.emplace_back();
  addRow("");
}

void Q7::CallFrameInfo::recordInstruction(const MachineInstr &Bundle) {
  const MachineFunction &MF = *Printer.MF;
  if (ReturnAddress == BeforeEntry && Bundle.getOpcode() == Q7::ENTRY) {
    addRow(describeRotatedWindow(Bundle));
    ReturnAddress = InRegister;
  } else if (ReturnAddress == InRegister && !MF.getFrameInfo().getCalleeSavedInfo().empty() &&
             completesReturnAddressSave(Bundle)) {
    addRow(describeReturnAddressSlot(MF));
    ReturnAddress = InSlot;
  }
}

void Q7::CallFrameInfo::endFunction() {
  if (ReturnAddress == Disabled)
    return;
  assert((ReturnAddress == InSlot || Printer.MF->getFrameInfo().getCalleeSavedInfo().empty()) &&
         "the instruction that saves a0 has lost its FrameSetup flag");
  Functions.back().End = emitLabel();
}

/// Emits a CIE or an FDE, with its length and its padding.
void Q7::CallFrameInfo::emitEntry(function_ref<void()> EmitContents) {
  MCSymbol *End = Printer.emitDwarfUnitLength("frame_entry", "Length");
  EmitContents();
  Printer.OutStreamer->emitValueToAlignment(Align(WordBytes), DW_CFA_nop);
  Printer.OutStreamer->emitLabel(End);
}

void Q7::CallFrameInfo::emitSection() {
  if (Functions.empty())
    return;
  MCStreamer &Streamer = *Printer.OutStreamer;
  Streamer.switchSection(Printer.OutContext.getObjectFileInfo()->getDwarfFrameSection());
  MCSymbol *Common = emitLabel();
  emitEntry([&] {
    constexpr unsigned Version = 3, NoAugmentation = 0, CodeAlignment = 1, DataAlignment = 1;
    Streamer.emitInt32(DW_CIE_ID);
    Streamer.emitBytes(encodeBytes({Version, NoAugmentation, CodeAlignment, DataAlignment,
                                    Q7_DWARF_RETURN_ADDRESS}) +
                       describeUnrotatedWindow());
  });
  for (const FrameDescription &Description : Functions)
    emitEntry([&] {
      const MCSymbol *Previous = Description.Rows.front().Start;
      Streamer.emitSymbolValue(Common, WordBytes);
      Streamer.emitSymbolValue(Previous, WordBytes);
      Streamer.emitAbsoluteSymbolDiff(Description.End, Previous, WordBytes);
      for (const Row &Next : drop_begin(Description.Rows)) {
        Streamer.emitInt8(DW_CFA_advance_loc4);
        Streamer.emitAbsoluteSymbolDiff(Next.Start, std::exchange(Previous, Next.Start), WordBytes);
        Streamer.emitBytes(Next.Instructions);
      }
    });
}
