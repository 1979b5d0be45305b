// Recognizes a nest that reduces over some of its loops, and stores a function of each result:
//
//   for (each output loop) { s = ...; for (each reduction loop) s = g(s, ...); out[...] = f(s); }
//
// The source may also keep s in out, or in a local array with an element for each column. Then the
// reduction loops may be outside output loops.

#ifndef Q7_LLVM_TARGET_VECTORIZE_TILING_NESTREDUCTION_H
#define Q7_LLVM_TARGET_VECTORIZE_TILING_NESTREDUCTION_H

#include "llvm-target/Vectorize/Tiling/AffineNest.h"

namespace llvm::Q7::vectorize {

struct NestReduction {
  /// The loops in which the address of the output varies, innermost first.
  LoopList OutputLoops;
  /// The output loop whose iterations become vector lanes.
  const Loop *ColumnLoop = nullptr;
  /// Further loops over the same columns, which initialize and update a row in memory.
  LoopList ColumnAliases;
  /// The loop, one of the above, in each iteration of which Update is computed.
  const Loop *Scope = nullptr;
  /// The value of s at the end of Scope.
  Value *Update = nullptr;
  /// The operands of f that hold the final value of s.
  SmallVector<Value *, 1> Results;
  /// Whether a reduction loop is outside Scope. Then Update must add to Element, the load of s.
  bool IsInMemory = false;
  LoadInst *Element = nullptr;
  /// The value of s before the reduction loops, if the nest initializes the row in memory.
  Value *Initial = nullptr;

  bool isColumnLoop(const Loop *L) const {
    return L == ColumnLoop || is_contained(ColumnAliases, L);
  }
};

/// Adds the conditions on which the iterations of the output loops store to distinct elements.
std::optional<NestReduction> matchNestReduction(AffineNest &Nest);

} // namespace llvm::Q7::vectorize

#endif
