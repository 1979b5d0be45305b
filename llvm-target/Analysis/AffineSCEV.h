// Queries on the addresses, steps and sizes of the accesses in a loop.

#ifndef Q7_LLVM_TARGET_ANALYSIS_AFFINESCEV_H
#define Q7_LLVM_TARGET_ANALYSIS_AFFINESCEV_H

#include "lib/isa/constants.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

namespace llvm::Q7 {

/// Every memory region is aligned to, and a multiple of, this size.
constexpr int PageBytes = Q7_PAGE_BYTES;
/// Accesses with a larger stride, in elements, use a gather or scatter.
constexpr int MaxStride = 8;

inline std::optional<int64_t> getConstantValue(const SCEV *S) {
  auto *Constant = dyn_cast<SCEVConstant>(S);
  return Constant ? Constant->getAPInt().trySExtValue() : std::nullopt;
}

/// The distance in bytes from one address to another, if it is constant.
inline std::optional<int64_t> getConstantDistance(ScalarEvolution &SE, const SCEV *From,
                                                  const SCEV *To) {
  std::optional<APInt> Difference = SE.computeConstantDifference(To, From);
  return Difference ? Difference->trySExtValue() : std::nullopt;
}

/// Returns the start and the step of S, if it is an affine recurrence of L.
inline std::optional<std::pair<const SCEV *, const SCEV *>> matchAffineAddRec(const SCEV *S,
                                                                              const Loop &L) {
  auto *Recurrence = dyn_cast<SCEVAddRecExpr>(S);
  if (!Recurrence || Recurrence->getLoop() != &L || !Recurrence->isAffine())
    return std::nullopt;
  return {{Recurrence->getStart(), Recurrence->getOperand(1)}};
}

/// Whether an aligning load or store sequence supports elements of size Bytes, Step bytes apart.
inline bool isStreamStep(int64_t Step, int Bytes) {
  return Step == -Bytes || (Step > 0 && Step % Bytes == 0 && Step <= MaxStride * Bytes);
}

inline int getAccessSize(const Instruction &Access) {
  return Access.getDataLayout().getTypeStoreSize(getLoadStoreType(&Access));
}

/// Returns a location that covers Access in every iteration.
inline MemoryLocation getUnboundedLocation(const Instruction &Access) {
  return MemoryLocation::getBeforeOrAfter(getLoadStorePointerOperand(&Access),
                                          Access.getAAMetadata());
}

} // namespace llvm::Q7

#endif
