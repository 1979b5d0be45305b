// Fixups, relocations, relaxation and padding.

#include "lib/isa/decode.h"
#include "lib/isa/diagnostics.h"
#include "lib/isa/relocate.h"
#include "llvm-target/MC/Factories.h"
#include "llvm-target/MC/Fixups.h"
#include "llvm-target/MC/LoopAlignment.h"
#include "llvm-target/MC/Relaxation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetOpcodes.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/MC/MCValue.h"

namespace llvm::Q7 {
namespace {

class RelocationWriter final : public MCELFObjectTargetWriter {
public:
  RelocationWriter() : MCELFObjectTargetWriter(false, ELF::ELFOSABI_NONE, ELF::EM_XTENSA, true) {}

  unsigned getRelocType(const MCFixup &Fixup, const MCValue &, bool IsPCRel) const override {
    if (isOperandFixup(Fixup) && IsPCRel == Fixup.isPCRel()) {
      OperandFixup Field = OperandFixup::decodeFixup(Fixup);
      return (Field.Half == S_Hi ? Q7_R_SLOT0_ALT : Q7_R_SLOT0_OP) + Field.Position;
    }
    if (Fixup.getKind() == FK_Data_4)
      return IsPCRel ? Q7_R_32_PCREL : Q7_R_32;
    if (Fixup.getKind() == FK_Data_8 && !IsPCRel)
      return Q7_R_32;
    reportError(Fixup.getLoc(), "the linker cannot compute this value; it fills in only whole "
                                "words, code addresses and const16 halves");
    return Q7_R_NONE;
  }
};

q7_opcode getNopOpcode(q7_format_id Format) {
  return Format == Q7_FORMAT_X16B ? Q7_OP_NOP_N : Q7_OP_NOP;
}

/// The first format of each size that can hold only nops, by descending size.
SmallVector<q7_format_id> getNopFormats() {
  SmallVector<q7_format_id> Formats;
  for (auto [Index, Info] : enumerate(getFormats())) {
    auto Format = q7_format_id(Index);
    if (!Info.required_positions &&
        q7_get_slot_positions(q7_instructions[getNopOpcode(Format)].slots, Format) &&
        (Formats.empty() || q7_formats[Formats.front()].bytes < Info.bytes))
      Formats.insert(Formats.begin(), Format);
  }
  return Formats;
}

class Backend final : public MCAsmBackend {
public:
  Backend() : MCAsmBackend(endianness::little) {}

  std::unique_ptr<MCObjectTargetWriter> createObjectTargetWriter() const override {
    return std::make_unique<RelocationWriter>();
  }

  MCFixupKindInfo getFixupKindInfo(MCFixupKind Kind) const override {
    return Kind < FirstTargetFixupKind ? MCAsmBackend::getFixupKindInfo(Kind)
                                       : MCFixupKindInfo{"operand", 0, 0, 0};
  }

  /// Programs are static, so nothing can replace a strong global symbol.
  std::optional<bool> evaluateFixup(const MCFragment &F, MCFixup &Fixup, MCValue &Target,
                                    uint64_t &Value) override {
    const auto *Symbol = static_cast<const MCSymbolELF *>(Target.getAddSym());
    if (!Fixup.isPCRel() || !Symbol || Target.getSubSym() || !Symbol->isInSection() ||
        &Symbol->getSection() != F.getParent() || Symbol->getBinding() != ELF::STB_GLOBAL)
      return std::nullopt;
    Value = Asm->getSymbolOffset(*Symbol) + Target.getConstant() - getFixupOffset(F, Fixup);
    return true;
  }

  void applyFixup(const MCFragment &F, const MCFixup &Fixup, const MCValue &Target, uint8_t *Data,
                  uint64_t Value, bool IsResolved) override {
    maybeAddReloc(F, Fixup, Target, Value, IsResolved);
    if (isOperandFixup(Fixup))
      return applyToOperand(F, Fixup, Data, Value, IsResolved);
    if (!IsResolved && Fixup.getKind() == FK_Data_4 &&
        F.getParent()->getName().starts_with(".debug_"))
      Value = takeAddend(F, Fixup);
    unsigned Bits = getFixupKindInfo(Fixup.getKind()).TargetSize;
    if (Bits && !isIntN(Bits, Value) && !isUIntN(Bits, Value))
      getContext().reportError(Fixup.getLoc(),
                               Twine(int64_t(Value)) + " does not fit in " + Twine(Bits) + " bits");
    memcpy(Data, &Value, Bits / 8);
  }

  bool mayNeedRelaxation(unsigned Opcode, ArrayRef<MCOperand> Operands,
                         const MCSubtargetInfo &) const override {
    // Only a bundle with a mode can be resizable.
    if (!hasExpression(Operands) && (Opcode != TargetOpcode::BUNDLE || !Operands.back().isImm()))
      return false;
    MCBundle P(Opcode, Operands);
    return findRelaxableOperation(P) >= 0 || P.Mode.IsResizable;
  }

  bool fixupNeedsRelaxationAdvanced(const MCFragment &F, const MCFixup &Fixup, const MCValue &,
                                    uint64_t Value, bool IsResolved) const override {
    MCBundle P(F.getOpcode(), F.getOperands());
    int Position = findRelaxableOperation(P);
    if (Position < 0)
      return false;
    Operation &O = P.Ops[Position];
    if (Fixup.getValue() != O.getLastExpression() || Fixup.isPCRel() != O.hasTarget())
      return false;
    bool Fits = IsResolved && setImmediate(O.Op, F, Fixup, Value);
    if (!O.getInstrDesc().is_call)
      return !Fits;
    const q7_range &Range = O.getInstrDesc().operands[0].range;
    // The linker extends a call with a veneer before the section, which must be well within range.
    if (!IsResolved)
      return getFixupOffset(F, Fixup) > uint64_t(Range.max) / 2;
    // A misaligned target stays an error.
    return !Fits && O.Op.operands[0] % Range.step == 0;
  }

  void relaxInstruction(MCInst &Inst, const MCSubtargetInfo &STI) const override {
    MCBundle P(Inst);
    // -mrelax-all repeats this until mayNeedRelaxation is false.
    if (findRelaxableOperation(P) < 0)
      P.Mode.IsResizable = false;
    else
      relaxBundle(P, STI);
    Inst = P.toMCInst(getContext());
  }

  bool relaxAlign(MCFragment &F, unsigned &Size) override {
    uint64_t Alignment = F.getAlignment().value();
    if (auto Padding = Loops.layoutFragment(*Asm, F, (Alignment - Size) % Alignment)) {
      Size = *Padding;
      return true;
    }
    // No nop is one byte long, so such a gap runs on to the next boundary.
    if (Size != 1)
      return false;
    Size += Alignment;
    return F.getAlignMaxBytesToEmit() >= Alignment;
  }

  /// As few nops as will do, since each takes a cycle.
  bool writeNopData(raw_ostream &OS, uint64_t Count, const MCSubtargetInfo *STI) const override {
    bool MayBundle = STI && mayAddBundles(*STI);
    for (q7_format_id Format : getNopFormats()) {
      if (q7_is_bundle_format(Format) && !MayBundle)
        continue;
      q7_slot_assignment Layout{Format, {}};
      q7_op Nop{getNopOpcode(Format), {}};
      q7_bundle Bundle;
      q7_fill_bundle(&Layout, &Nop, 1, &Bundle);
      uint8_t Bytes[Q7_MAX_BYTES];
      for (unsigned Size = q7_encode_bundle(&Bundle, Bytes); Count >= Size && Count != Size + 1;
           Count -= Size)
        OS << toStringRef(ArrayRef(Bytes, Size));
    }
    OS.write_zeros(Count);
    return true;
  }

  bool finishLayout() const override {
    for (const MCSymbol &Symbol : Asm->symbols())
      checkSize(static_cast<MCSymbolELF &>(const_cast<MCSymbol &>(Symbol)));
    uint64_t Bytes = 0;
    for (const MCSection &Section : *Asm)
      Bytes += std::min(Asm->getSectionAddressSize(Section), MaxObjectBytes + 1);
    // LLVM writes the object even after an ordinary error.
    if (Bytes > MaxObjectBytes)
      reportFatalUsageError("the sections are larger than the 1 GiB of system RAM");
    return false;
  }

  LoopAligner Loops;

private:
  static bool hasExpression(ArrayRef<MCOperand> Operands) {
    return any_of(Operands, [](const MCOperand &O) {
      return O.isExpr() || (O.isInst() && hasExpression(O.getInst()->getOperands()));
    });
  }

  /// R_XTENSA_32 adds to the section contents. LLVM's DWARF readers cannot apply it, so the addend
  /// is moved to the contents, where they read it correctly.
  uint64_t takeAddend(const MCFragment &F, const MCFixup &Fixup) const {
    auto &Relocations = static_cast<ELFObjectWriter &>(Asm->getWriter())
                            .Relocations[static_cast<const MCSectionELF *>(F.getParent())];
    if (Relocations.empty() || Relocations.back().Offset != getFixupOffset(F, Fixup) ||
        Relocations.back().Type != Q7_R_32)
      return 0;
    return std::exchange(Relocations.back().Addend, 0);
  }

  /// LLVM's object writer would abort.
  void checkSize(MCSymbolELF &Symbol) const {
    int64_t Size;
    if (!Symbol.getSize() || Symbol.getSize()->evaluateKnownAbsolute(Size, *Asm))
      return;
    getContext().reportError(Symbol.getSize()->getLoc(),
                             "the size of " + Symbol.getName() + " is not a constant");
    Symbol.setSize(nullptr);
  }

  uint64_t getFixupOffset(const MCFragment &F, const MCFixup &Fixup) const {
    return Asm->getFragmentOffset(F) + Fixup.getOffset();
  }

  bool setImmediate(q7_op &Op, const MCFragment &F, const MCFixup &Fixup, uint64_t Value) const {
    OperandFixup Field = OperandFixup::decodeFixup(Fixup);
    uint64_t PC = getFixupOffset(F, Fixup);
    return q7_set_immediate(&Op, Field.Operand,
                            Fixup.isPCRel() ? Value + PC : selectHalf(Value, Field.Half), PC);
  }

  void applyToOperand(const MCFragment &F, const MCFixup &Fixup, uint8_t *Data, uint64_t Value,
                      bool IsResolved) const {
    OperandFixup Field = OperandFixup::decodeFixup(Fixup);
    q7_bundle Bundle;
    q7_decode_bundle(Data, F.getSize() - Fixup.getOffset(), &Bundle);
    markProvisionalEncoding(*Asm, Bundle);
    q7_op &Op = Bundle.ops[Field.Position];
    q7_message Message{};
    if (IsResolved && setImmediate(Op, F, Fixup, Value))
      q7_encode_bundle(&Bundle, Data);
    else if (IsResolved)
      q7_append_range_error(&Message, &Op, Field.Operand, Value);
    else if (!Fixup.isPCRel() && Op.opcode != Q7_OP_CONST16)
      q7_append_format(&Message, "operand %u of %s must be a constant that this file defines",
                       Field.Operand + 1, q7_instructions[Op.opcode].mnemonic);
    if (Message.length)
      getContext().reportError(Fixup.getLoc(), Message.text);
  }
};

} // namespace

MCAsmBackend *createBackend(const Target &, const MCSubtargetInfo &, const MCRegisterInfo &,
                            const MCTargetOptions &) {
  return new Backend;
}

LoopAligner &getLoopAligner(MCAsmBackend &AsmBackend) {
  return static_cast<Backend &>(AsmBackend).Loops;
}

void markProvisionalEncoding(const MCAssembler &Assembler, const q7_bundle &Bundle) {
  if (q7_get_bundle_match(&Bundle) != Q7_MATCH_EXACT)
    static_cast<ELFObjectWriter &>(Assembler.getWriter())
        .setELFHeaderEFlags(Q7_ELF_FLAGS | EF_Q7_PROVISIONAL_ENCODING);
}

} // namespace llvm::Q7
