// Covers the terms of a sum with few multiply-accumulate instructions: four taps over
// consecutive elements, four or two vector-by-scalar products, and two or one vector-by-vector
// products.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_MACLOWERING_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_MACLOWERING_H

#include "llvm-target/Vectorize/Lowering/LoweringComponent.h"
#include "llvm-target/Vectorize/Model/SumOfProducts.h"

namespace llvm::Q7::vectorize {

class MacLowering : LoweringComponent {
public:
  explicit MacLowering(VectorLoopLowering &Parent) : LoweringComponent(Parent) {}

  /// Flattens N into terms for Lane-bit multiplies. DemandedBitCount is the number of demanded
  /// bits.
  SumOfProducts matchSum(Expr *N, unsigned Lane, unsigned DemandedBitCount);
  /// Adds the terms of Sum to Accumulators. A null accumulator counts as zero.
  void accumulateSum(SumOfProducts Sum, Registers &Accumulators);

private:
  void emitMultiply(Registers &Accumulators, MultiplyKind Kind, Accumulation Mode,
                    ArrayRef<Registers> Operands, Value *Factors = nullptr);
  void emitFourTapMultiplies(SumOfProducts &Sum, Registers &Accumulators);
  /// Emits multiplies of TermsPerMultiply terms each while at least MinCount terms match.
  void multiplyByScalars(SumOfProducts &Sum, Registers &Accumulators, unsigned TermsPerMultiply,
                         unsigned MinCount);
  void multiplyVectors(SumOfProducts &Sum, Registers &Accumulators);
};

} // namespace llvm::Q7::vectorize

#endif
