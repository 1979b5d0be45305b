// Recognizes a reduction that is a tensor contraction, such as a matrix product, a convolution or a
// dense layer:
//
//   s[row][column] = addends + sum over k0, k1, ... of left[row][k...] * right[k...][column]
//
// The row loop is optional, and both factors may vary in further output loops.

#ifndef Q7_LLVM_TARGET_VECTORIZE_TILING_CONTRACTION_H
#define Q7_LLVM_TARGET_VECTORIZE_TILING_CONTRACTION_H

#include "llvm-target/Vectorize/Tiling/NestReduction.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm::Q7::vectorize {

/// The value of Load, extended, plus or minus an optional invariant such as a zero point.
struct Factor {
  LoadInst *Load = nullptr;
  bool IsSigned = true;
  const SCEV *Offset = nullptr;
  const SCEV *Start = nullptr;
  SmallVector<LoadInst *, 1> Loads = {}; // Load and its unrolled copies
};

/// A loop, or a run of products that was one before it was unrolled or collapsed.
struct Dimension {
  const Loop *Source; // or null
  const SCEV *TripCount, *LeftStep, *RightStep;
};

struct Contraction {
  /// Left is invariant in the column, and Right in the row.
  Factor Left, Right;
  Dimension Row, Column;
  SmallVector<Dimension, 2> Outer; // the other output loops
  /// The reduction dimensions. Left is consecutive in Window, if there is one, and then in
  /// Depth[0].
  SmallVector<Dimension, 2> Window, Depth;
  /// The other terms of the sum.
  SmallVector<Value *, 2> Addends;
  /// Whether Right is consecutive in Depth[0], and not in the column.
  bool IsDotProduct = false;

  /// The lane width of the multiplies: 8 or 16.
  unsigned getLaneBits() const;
};

/// The conditions of Nest vary in ConditionLoops.
std::optional<Contraction> matchContraction(AffineNest &Nest, const NestReduction &Reduction,
                                            const SmallPtrSetImpl<const Loop *> &ConditionLoops);

} // namespace llvm::Q7::vectorize

#endif
