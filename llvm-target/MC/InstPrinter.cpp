// Assembly output, in the syntax of the vendor's GNU assembler.

#include "lib/isa/print.h"
#include "llvm-target/MC/Factories.h"
#include "llvm-target/MC/MCBundle.h"
#include "llvm-target/MC/Specifiers.h"
#include "llvm-target/Q7.h"
#include "llvm/MC/MCAsmInfoELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm::Q7 {
namespace {

class AsmInfo final : public MCAsmInfoELF {
public:
  AsmInfo() {
    CommentString = "#";
    MaxInstLength = Q7_MAX_BYTES;
    Data64bitsDirective = nullptr;
    SupportsDebugInformation = true;
    UsesELFSectionDirectiveForBSS = true;
    ParseInlineAsmUsingAsmParser = true;
    UseAtForSpecifier = false; // @h and @l follow a whole expression, so the parser reads them
  }

  void printSpecifierExpr(raw_ostream &OS, const MCSpecifierExpr &Expr) const override {
    bool IsCompound = isa<MCBinaryExpr>(Expr.getSubExpr());
    OS << (IsCompound ? "(" : "");
    printExpr(OS, *Expr.getSubExpr());
    OS << (IsCompound ? ")" : "") << (Expr.getSpecifier() == S_Hi ? "@h" : "@l");
  }
};

class Printer final : public MCInstPrinter {
public:
  using MCInstPrinter::MCInstPrinter;

  /// For the instruction-mix remark, which passes an MCInst without operands.
  std::pair<const char *, uint64_t> getMnemonic(const MCInst &Inst) const override {
    unsigned Opcode = Inst.getOpcode();
    return {Q7::isRealOpcode(Opcode) ? Q7::getInstrDesc(Opcode).mnemonic : "bundle", 0};
  }

  void printRegName(raw_ostream &OS, MCRegister Register) override {
    OS << StringRef(MRI.getName(Register)).lower();
  }

  void printInst(const MCInst *Inst, uint64_t, StringRef Annotation, const MCSubtargetInfo &STI,
                 raw_ostream &OS) override {
    MCBundle P(*Inst);
    P.assignSlots(getEncodingRules(STI));
    bool IsBundle =
        P.Ops.size() > 1 || (P.hasFormat() && q7_is_bundle_format(q7_format_id(P.Mode.Format)));
    OS << (IsBundle ? "\t{ " : "\t");
    if (IsBundle && P.Mode.IsNamed)
      OS << q7_formats[P.Mode.Format].name << "; ";
    for (auto [Position, Member] : enumerate(P.Ops)) {
      OS << (Position ? "; " : "") << (P.Mode.IsFixed && Member.getLastExpression() ? "_" : "");
      printOperation(Member, IsBundle ? " " : "\t", OS);
    }
    OS << (IsBundle ? " }" : "");
    printAnnotation(OS, Annotation);
  }

private:
  void printOperation(const Operation &O, StringRef Separator, raw_ostream &OS) const {
    const q7_instruction &Info = O.getInstrDesc();
    OS << Info.mnemonic;
    for (unsigned I = 0; I < Info.operand_count; ++I) {
      OS << (I ? ", " : Separator);
      char Text[Q7_TEXT_SIZE];
      if (O.Expressions[I])
        MAI.printExpr(OS, *O.Expressions[I]);
      else
        OS.write(Text, q7_put_operand(Text, &Info.operands[I], O.Op.operands[I], 0) - Text);
    }
  }
};

/// Reports the same slot assignment errors for assembly output as the code emitter does for
/// objects.
class TextStreamer final : public MCTargetStreamer {
public:
  explicit TextStreamer(MCStreamer &Streamer) : MCTargetStreamer(Streamer) {
    // Restricts section directives to those of -fbinutils-version=, so that GNU as 2.34 reads them.
    const_cast<MCAsmInfo *>(getContext().getAsmInfo())->setUseIntegratedAssembler(false);
  }

  void prettyPrintAsm(MCInstPrinter &InstPrinter, uint64_t Address, const MCInst &Inst,
                      const MCSubtargetInfo &STI, raw_ostream &OS) override {
    MCBundle(Inst).assignSlots(getEncodingRules(STI), getContext(), Inst.getLoc());
    MCTargetStreamer::prettyPrintAsm(InstPrinter, Address, Inst, STI, OS);
  }
};

} // namespace

MCAsmInfo *createAsmInfo(const MCRegisterInfo &, const Triple &, const MCTargetOptions &) {
  return new AsmInfo;
}

MCInstPrinter *createPrinter(const Triple &, unsigned, const MCAsmInfo &MAI, const MCInstrInfo &MII,
                             const MCRegisterInfo &MRI) {
  return new Printer(MAI, MII, MRI);
}

MCTargetStreamer *createTextStreamer(MCStreamer &S, formatted_raw_ostream &, MCInstPrinter *) {
  return new TextStreamer(S);
}

} // namespace llvm::Q7
