// Longer forms for a branch, call, loop or movi whose operand does not fit.

#ifndef Q7_LLVM_TARGET_MC_RELAXATION_H
#define Q7_LLVM_TARGET_MC_RELAXATION_H

#include "llvm-target/MC/MCBundle.h"

namespace llvm::Q7 {

/// The position of the operation that has a longer form, or -1.
int findRelaxableOperation(const MCBundle &P);

/// Moves to the next longer form: the wide one, and after that the far one.
void relaxBundle(MCBundle &P, const MCSubtargetInfo &STI);

/// The instruction sequence that a bundle with Mode.IsFar expands to.
SmallVector<MCBundle, 2> expandFarForm(MCBundle P, MCContext &Context);

/// The const16 pair that sets a register.
SmallVector<MCBundle, 2> loadConstant(int32_t Register, const MCExpr *Value, MCContext &Context);

/// The next longer form with the same operands, or Q7_NO_OPCODE: 24 bits for 16, .w15 for 24.
q7_opcode getWiderForm(q7_opcode Opcode);

} // namespace llvm::Q7

#endif
