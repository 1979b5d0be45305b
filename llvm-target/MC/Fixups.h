// A fixup in an instruction lies at the start of its bundle, and its kind names the operand.

#ifndef Q7_LLVM_TARGET_MC_FIXUPS_H
#define Q7_LLVM_TARGET_MC_FIXUPS_H

#include "lib/isa/isa.h"
#include "llvm-target/MC/Specifiers.h"
#include "llvm/MC/MCFixup.h"

namespace llvm::Q7 {

struct OperandFixup {
  unsigned Position, Operand;
  Specifier Half;

  MCFixupKind getKind() const {
    return FirstTargetFixupKind + (Half * Q7_MAX_SLOTS + Position) * Q7_MAX_OPERANDS + Operand;
  }
  static OperandFixup decodeFixup(const MCFixup &Fixup) {
    assert(Fixup.getKind() >= FirstTargetFixupKind && "Fixup must be an operand fixup");
    unsigned Number = Fixup.getKind() - FirstTargetFixupKind;
    return {Number / Q7_MAX_OPERANDS % Q7_MAX_SLOTS, Number % Q7_MAX_OPERANDS,
            Specifier(Number / Q7_MAX_OPERANDS / Q7_MAX_SLOTS)};
  }
};

inline bool isOperandFixup(const MCFixup &Fixup) { return Fixup.getKind() >= FirstTargetFixupKind; }

inline int64_t selectHalf(int64_t Value, Specifier Half) {
  return Half == S_None ? Value : uint16_t(Half == S_Hi ? Value >> 16 : Value);
}

} // namespace llvm::Q7

#endif
