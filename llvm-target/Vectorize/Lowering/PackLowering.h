// Lowers a sum with its shift, rounding and saturation to accumulators and a pack instruction.
// An accumulator lane must hold either the whole sum or every bit of it that affects the
// result.
//    clamp((a * b + (1 << 14)) >> 15, -32768, 32767)  ->  ivp_mulnx16, ivp_packvrnx48

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_PACKLOWERING_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_PACKLOWERING_H

#include "llvm-target/Vectorize/Lowering/LoweringComponent.h"
#include "llvm-target/Vectorize/Model/SumOfProducts.h"

namespace llvm::Q7::vectorize {

/// The saturating modes also round.
enum class PackMode : uint8_t { Truncate, SaturateSigned, SaturateUnsigned };

struct PackPlan {
  SumOfProducts Sum;
  Expr *Amount; // of the right shift
  unsigned Bits;
  PackMode Mode = PackMode::Truncate;
  bool IsFixedRounding = false; // ivp_packpnx48 or ivp_packqnx48
  Expr *InitialValue = nullptr; // of the accumulators
  Expr *FinalAddend = nullptr;  // added after the pack
  Expr *InnerTotal = nullptr;   // an inner loop's sum that is in the accumulators already
};

class PackLowering : LoweringComponent {
public:
  explicit PackLowering(VectorLoopLowering &Parent) : LoweringComponent(Parent) {}

  /// A plan for the low Bits bits of N, or none if accumulators are illegal or unprofitable.
  std::optional<PackPlan> planPack(Expr *N, unsigned Bits, std::optional<bool> SaturateSigned = {});
  WideValue emitPack(const PackPlan &Candidate);
  /// Accumulators that hold Start; null ones if Start is null or zero.
  Registers initializeAccumulators(Expr *Start, unsigned Lane);
  /// The low Bits bits of each accumulator lane, in iteration order.
  Registers readAccumulators(ArrayRef<Value *> Accumulators, unsigned Lane, unsigned Bits);

private:
  /// Selects the pack mode. A rounding pack adds half a unit, which is subtracted from the sum.
  bool planRounding(PackPlan &Candidate, Expr *N, std::optional<bool> SaturateSigned);
  /// Assigns the uniform addend and the wide terms to a product, InitialValue or FinalAddend.
  bool planAddends(PackPlan &Candidate, bool IsPlain);
};

} // namespace llvm::Q7::vectorize

#endif
