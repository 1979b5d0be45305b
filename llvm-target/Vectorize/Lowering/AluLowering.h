// Lowers lanewise integer, floating-point and predicate operations, inductions and first-order
// recurrences.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_ALULOWERING_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_ALULOWERING_H

#include "llvm-target/Vectorize/Lowering/LoweringComponent.h"

namespace llvm::Q7::vectorize {

class AluLowering : LoweringComponent {
public:
  explicit AluLowering(VectorLoopLowering &Parent) : LoweringComponent(Parent) {}

  /// The result may have lanes wider than Bits, of which only the low Bits bits are valid.
  WideValue lowerOperation(Expr *N, unsigned Bits);
  Registers lowerMask(Expr *N, unsigned Bits);
  WideValue emitWithImmediate(Family Operation, WideValue Operand, unsigned Immediate);
  /// Extends each lane from its low FromBits bits.
  WideValue extendInRegister(WideValue Operand, unsigned FromBits, bool Signed);
  /// N in the lanes within the trip count, and Otherwise in the others.
  Expr *maskInactiveLanes(Expr *N, Int Otherwise);
  /// Whether N is zero past the trip count, where counted loads return zero.
  bool isZeroInInactiveLanes(Expr *N);

private:
  WideValue emitLanewise(q7_opcode Opcode, ArrayRef<Expr *> Operands, unsigned Bits);
  WideValue lowerAddSubMul(Expr *N, unsigned Bits);
  WideValue lowerShiftRight(Expr *N, unsigned Bits);
  WideValue lowerAbs(Expr *N, unsigned Bits);
  WideValue lowerBitCount(Expr *N);
  WideValue lowerRotate(Expr *N, unsigned Bits);
  WideValue lowerInduction(Expr *N, unsigned Bits);
  WideValue lowerFirstOrderRecurrence(Expr *N, unsigned Bits);
  WideValue lowerFPCast(Expr *N);
  WideValue lowerFloatingPoint(Expr *N);
  /// Whether N can be clamped to the range of a lane without wider lanes. For Depth levels, a
  /// minimum or maximum qualifies only through its operands, even if its range fits.
  bool canSaturate(Expr *N, unsigned Bits, bool Signed, unsigned Depth = 0);
  WideValue lowerSaturated(Expr *N, unsigned Bits, bool Signed);

  /// By expression, lane width and register index.
  std::map<std::tuple<Expr *, unsigned, unsigned>, LoopCarriedValue> Recurrences;
};

} // namespace llvm::Q7::vectorize

#endif
