// Turns an MCInst into bytes and fixups.

#include "llvm-target/MC/Factories.h"
#include "llvm-target/MC/Fixups.h"
#include "llvm-target/MC/Relaxation.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCExpr.h"

namespace llvm::Q7 {
namespace {

MCFixup createFixup(const Operation &O, unsigned Position, unsigned Operand, uint32_t Offset) {
  const MCExpr *Value = O.Expressions[Operand];
  OperandFixup Field{Position, Operand, S_None};
  if (const auto *Half = dyn_cast<MCSpecifierExpr>(Value)) {
    Field.Half = Specifier(Half->getSpecifier());
    Value = Half->getSubExpr();
  }
  return MCFixup::create(Offset, Value, Field.getKind(),
                         q7_is_code_address(&O.getInstrDesc().operands[Operand]));
}

class Emitter final : public MCCodeEmitter {
public:
  explicit Emitter(MCContext &Context) : Context(Context) {}

  void encodeInstruction(const MCInst &Inst, SmallVectorImpl<char> &Code,
                         SmallVectorImpl<MCFixup> &Fixups,
                         const MCSubtargetInfo &STI) const override {
    size_t Start = Code.size();
    auto EncodeBundle = [&](MCBundle &P) {
      if (P.assignSlots(getEncodingRules(STI), Context, Inst.getLoc()))
        encodeBundle(P, Code.size() - Start, Code, Fixups);
    };
    MCBundle Whole(Inst);
    if (Whole.Mode.IsFar)
      for_each(expandFarForm(Whole, Context), EncodeBundle);
    else
      EncodeBundle(Whole);
  }

  const MCAssembler *Assembler = nullptr;

private:
  void encodeBundle(const MCBundle &P, uint32_t Offset, SmallVectorImpl<char> &Code,
                    SmallVectorImpl<MCFixup> &Fixups) const {
    size_t EarlierFixups = Fixups.size();
    for (auto [Position, O] : enumerate(P.Ops))
      for (unsigned Operand = 0; Operand < O.getInstrDesc().operand_count; ++Operand)
        if (O.Expressions[Operand])
          Fixups.push_back(createFixup(O, Position, Operand, Offset));
    q7_bundle Bundle = P.toISABundle();
    uint8_t Bytes[Q7_MAX_BYTES];
    Code.append(Bytes, Bytes + q7_encode_bundle(&Bundle, Bytes));
    // Relaxation may still replace a bundle that has a fixup, so applying that marks it instead.
    if (Assembler && Fixups.size() == EarlierFixups)
      markProvisionalEncoding(*Assembler, Bundle);
  }

  MCContext &Context;
};

} // namespace

MCCodeEmitter *createEmitter(const MCInstrInfo &, MCContext &Context) {
  return new Emitter(Context);
}

void attachEmitter(MCAssembler &Assembler) {
  static_cast<Emitter &>(Assembler.getEmitter()).Assembler = &Assembler;
}

} // namespace llvm::Q7
