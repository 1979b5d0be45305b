// Maps expressions to vector registers on demand, each in the narrowest lanes that its range
// and its users allow. Caches the values of one vector iteration and converts between lane
// widths.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_VALUEWIDENER_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_VALUEWIDENER_H

#include "llvm-target/Vectorize/Lowering/LoweringComponent.h"

namespace llvm::Q7::vectorize {

class ValueWidener : LoweringComponent {
public:
  explicit ValueWidener(VectorLoopLowering &Parent) : LoweringComponent(Parent) {}

  /// The low Bits bits of N, in either lane order.
  WideValue widen(Expr *N, unsigned Bits);
  /// The low Bits bits of N, in iteration order.
  Registers widenInOrder(Expr *N, unsigned Bits);
  /// The predicate registers of N for lanes of Bits bits.
  Registers widenMask(Expr *N, unsigned Bits);
  Registers resizeMask(Registers Mask, unsigned From, unsigned To);
  /// Count registers of Bits-bit lanes. The low Copied bits of a lane start at the source byte
  /// that GetOrigin returns, and are undefined if that is negative.
  Registers permuteLanes(ArrayRef<Value *> Sources, unsigned Bits, unsigned Count, unsigned Copied,
                         function_ref<int(int)> GetOrigin);
  /// Runs Emit with the Op::Saturated entries hidden from the cache.
  void runWithoutSaturatedValues(function_ref<void()> Emit);

  void bindPhi(Expr *Phi, const WideValue &Current) { PhiValues[Phi] = Current; }
  bool isCached(Expr *N, unsigned Bits) const { return Values.contains({N, Bits}); }
  void cacheValue(Expr *N, unsigned Bits, const WideValue &Result) { Values[{N, Bits}] = Result; }
  void clearCache() { Values.clear(); }

private:
  /// Truncates or extends each lane. The result is in iteration order.
  WideValue resizeLanes(const WideValue &From, unsigned Bits, bool Signed);
  WideValue lowerExpr(Expr *N, unsigned Bits);

  DenseMap<std::pair<Expr *, unsigned>, WideValue> Values; // by expression and lane width
  DenseMap<Expr *, WideValue> PhiValues;
};

} // namespace llvm::Q7::vectorize

#endif
