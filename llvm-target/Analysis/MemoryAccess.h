// Describes the loads, stores and memory intrinsics of a loop.

#ifndef Q7_LLVM_TARGET_ANALYSIS_MEMORYACCESS_H
#define Q7_LLVM_TARGET_ANALYSIS_MEMORYACCESS_H

#include "lib/timing/timing.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"

namespace llvm {
class Loop;
class SCEV;
class ScalarEvolution;
} // namespace llvm

namespace llvm::Q7 {

struct IRAccess {
  Use *Pointer;
  const q7_instruction *Desc; ///< null for a plain load or store
  bool IsStore;
};

inline std::optional<IRAccess> matchAccess(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return IRAccess{&I.getOperandUse(isa<StoreInst>(I)), nullptr, isa<StoreInst>(I)};
  std::optional<q7_opcode> Opcode = getIntrinsicOpcode(&I);
  if (!Opcode || q7_find_pointer_operand(&q7_instructions[*Opcode]) < 0)
    return {};
  return IRAccess{find_if(I.operands(), [](Value *V) { return V->getType()->isPointerTy(); }),
                  &q7_instructions[*Opcode], q7_instructions[*Opcode].may_store};
}

bool isAlignmentRegister(const Value *V);

/// Returns the variable-length stream access whose updated pointer is Pointer, or null.
CallInst *matchStreamStep(Value *Pointer);

/// Returns the byte offsets [low, high) from its pointer that an aligning access touches: a load
/// reads one line ahead, and a store writes one line behind.
inline std::pair<int64_t, int64_t> getStreamExtent(const q7_instruction &Desc) {
  int64_t Low = Desc.may_store ? -Q7_LINE_BYTES : 0;
  return {Low, Low + Desc.access_bytes + Q7_LINE_BYTES};
}

/// Iteration i of a loop accesses at most the byte offsets [Low, High + InnerLoopExtent) from
/// Start + i * Step.
struct AffineAccess {
  const SCEV *Start = nullptr, *Step = nullptr; ///< null if the address is not affine
  int64_t Low = 0, High = 0;
  const SCEV *InnerLoopExtent = nullptr; ///< null without inner loops
  bool HasExactStep = true;              ///< if false, each step is in [0, Step]

  bool isAffine() const { return Start; }
  /// Sets Start and Step if Address is affine or invariant in L. Returns whether it is.
  bool matchAddress(ScalarEvolution &SE, const SCEV *Address, const Loop &L);
  /// Returns Other.Start - Start, if it is constant and both accesses advance in the same way.
  std::optional<int64_t> getDistanceTo(ScalarEvolution &SE, const AffineAccess &Other) const;
  /// Extends Low and High to cover Other, which starts Distance bytes after this access.
  void mergeExtent(const AffineAccess &Other, int64_t Distance);
};

/// The noalias scopes that a loop declares. Each iteration has its own instance of them, so they do
/// not separate the accesses of different iterations.
class LoopAliasScopes {
public:
  LoopAliasScopes() = default;
  explicit LoopAliasScopes(const Loop &L);

  /// Returns the part of an access's Tags that is valid between different iterations.
  AAMDNodes getCrossIterationTags(AAMDNodes Tags) const;

private:
  SmallPtrSet<const Metadata *, 4> LocalScopes;
};

} // namespace llvm::Q7

#endif
