// An expression as a sum of products, which is what the accumulators compute.

#ifndef Q7_LLVM_TARGET_VECTORIZE_MODEL_SUMOFPRODUCTS_H
#define Q7_LLVM_TARGET_VECTORIZE_MODEL_SUMOFPRODUCTS_H

#include "llvm-target/Vectorize/Model/ExprDAG.h"

namespace llvm::Q7::vectorize {

/// The width of the accumulator lanes that multiply lanes of this width.
constexpr unsigned getAccumulatorBits(unsigned Lane) { return Lane == 32 ? 64 : 3 * Lane; }

struct Term {
  Expr *A, *B; // only B may be uniform
  bool IsNegated;

  /// Whether the term needs a multiplier, as opposed to a shift.
  bool isProduct() const {
    return !B->isConstant() || !isPowerOfTwo(getMagnitude(B->getConstantInt()));
  }
};

struct SumOfProducts {
  unsigned Lane;             // the lane width of the multiplicands, in bits
  unsigned DemandedBitCount; // the number of demanded low bits of the sum
  SmallVector<Term, 8> Terms = {};
  SmallVector<Term, 8> WideTerms = {}; // whose multiplicands do not fit a lane
  SmallVector<Expr *, 2> Uniforms = {};
  Int Constant = 0;
  ValueRange Values = {0, 0};
  bool DropsWrap = false, Distributes = false;

  /// Whether a lane of this signedness holds the demanded bits of N.
  bool fitsLane(Expr *N, bool Signed) const {
    return DemandedBitCount <= Lane || N->Values.fitsInBits(Lane, Signed);
  }
  bool fitsLane(Expr *N) const { return fitsLane(N, N->isSigned()); }
  bool fitsFactorLane(Expr *N) const {
    return fitsLane(N) || (Lane == 8 && N->IsUniform &&
                           (DemandedBitCount <= 16 || N->Values.fitsInBits(16, true)));
  }
  /// Moves the terms that need no multiplier to WideTerms.
  void keepOnlyProducts();
  Expr *createBias(ExprDAG &DAG) const;
  Expr *createRemainder(ExprDAG &DAG) const;

  /// Prints the sum, as in `e3 * e4 - e5 * 3 + 128 : [-637, 65153], 8-bit lanes`.
  void print(raw_ostream &OS) const;
};

/// With MayDistribute, (a + b) * c becomes two products if a + b does not fit a lane.
SumOfProducts flattenSum(ExprDAG &DAG, Expr *N, unsigned Lane, unsigned DemandedBitCount,
                         bool MayDistribute);

} // namespace llvm::Q7::vectorize

#endif
