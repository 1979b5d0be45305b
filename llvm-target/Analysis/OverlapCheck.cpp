// Computes the address ranges of affine accesses, and the conditions that they are disjoint.

#include "llvm-target/Analysis/OverlapCheck.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;
using namespace llvm::Q7;

static const SCEV *getInt32SCEV(ScalarEvolution &SE, int64_t Value) {
  return SE.getConstant(Type::getInt32Ty(SE.getContext()), Value, /*isSigned=*/true);
}

static const SCEV *convertToInteger(ScalarEvolution &SE, const SCEV *Address) {
  return Address->getType()->isPointerTy()
             ? SE.getPtrToIntExpr(Address, Type::getInt32Ty(SE.getContext()))
             : Address;
}

static const SCEV *getRangeEnd(ScalarEvolution &SE, ByteRange Range) {
  return SE.getAddExpr(Range.Begin, Range.Length);
}

static ByteRange computeFirstIterationRange(ScalarEvolution &SE, const AffineAccess &Access) {
  assert(Access.isAffine() && Access.Low < Access.High && "the access has no known range");
  const SCEV *Length = getInt32SCEV(SE, Access.High - Access.Low);
  return {SE.getAddExpr(convertToInteger(SE, Access.Start), getInt32SCEV(SE, Access.Low)),
          Access.InnerLoopExtent ? SE.getAddExpr(Length, Access.InnerLoopExtent) : Length};
}

/// Returns the union of Range + i * Step for i in [0, BackedgeTakenCount].
static ByteRange extendOverLoop(ScalarEvolution &SE, ByteRange Range, const SCEV *Step,
                                const SCEV *BackedgeTakenCount) {
  assert(BackedgeTakenCount->getType()->isIntegerTy(32) && "the count must be an i32");
  const SCEV *Displacement = SE.getMulExpr(BackedgeTakenCount, Step), *Zero = getInt32SCEV(SE, 0);
  const SCEV *MinOffset = SE.isKnownNonNegative(Step) ? Zero
                          : SE.isKnownNegative(Step)  ? Displacement
                                                      : SE.getSMinExpr(Displacement, Zero);
  // Displacement - 2 * MinOffset is the absolute value of Displacement.
  return {
      SE.getAddExpr(Range.Begin, MinOffset),
      SE.getAddExpr(Displacement, SE.getMulExpr(MinOffset, getInt32SCEV(SE, -2)), Range.Length)};
}

ByteRange Q7::computeNestRange(ScalarEvolution &SE, ByteRange First, ArrayRef<LoopStride> Strides) {
  ByteRange Range = {convertToInteger(SE, First.Begin), First.Length};
  for (auto [Step, BackedgeTakenCount] : Strides)
    Range = extendOverLoop(SE, Range, Step, BackedgeTakenCount);
  return Range;
}

AffineAccess Q7::computeHull(ScalarEvolution &SE, const AffineAccess &A, const AffineAccess &B) {
  assert(A.Step == B.Step && "accesses with different steps have no affine hull");
  ByteRange First = computeFirstIterationRange(SE, A), Second = computeFirstIterationRange(SE, B);
  const SCEV *Begin = SE.getUMinExpr(First.Begin, Second.Begin);
  const SCEV *End = SE.getUMaxExpr(getRangeEnd(SE, First), getRangeEnd(SE, Second));
  const SCEV *Extent = SE.getAddExpr(SE.getMinusSCEV(End, Begin), getInt32SCEV(SE, -1));
  return {Begin, A.Step, 0, 1, Extent, A.HasExactStep && B.HasExactStep};
}

// Two ranges overlap if the last byte of A is within their combined length from the start of B.
std::pair<const SCEV *, const SCEV *> Q7::getDisjointCondition(ScalarEvolution &SE, ByteRange A,
                                                               ByteRange B) {
  const SCEV *LastOffset = SE.getAddExpr(A.Length, getInt32SCEV(SE, -1));
  return {SE.getMinusSCEV(SE.getAddExpr(A.Begin, LastOffset), B.Begin),
          SE.getAddExpr(LastOffset, B.Length)};
}

ByteRange OverlapCheck::computeRange(const AffineAccess &Access) const {
  return extendOverLoop(SE, computeFirstIterationRange(SE, Access), Access.Step,
                        BackedgeTakenCount);
}

/// Whether Store advances no faster than Load. If its first iteration then ends below the second
/// iteration of Load, as in an in-place update, it stays below all later ones.
bool OverlapCheck::canStoreTrailLoad(const AffineAccess &Store, const AffineAccess &Load) const {
  return Load.HasExactStep && SE.isKnownNonNegative(Store.Step) &&
         SE.isKnownPredicate(CmpInst::ICMP_SLE, Store.Step, Load.Step);
}

std::pair<const SCEV *, const SCEV *> OverlapCheck::getCondition(const AffineAccess &Store,
                                                                 const AffineAccess &Other,
                                                                 bool AllowAntiDependence) const {
  ByteRange StoreRange = computeRange(Store), OtherRange = computeRange(Other);
  ByteRange First = computeFirstIterationRange(SE, Store);
  if (AllowAntiDependence && canStoreTrailLoad(Store, Other)) {
    StoreRange.Length = SE.getMinusSCEV(First.Length, Other.Step);
  } else if (AllowAntiDependence && Other.HasExactStep && Store.HasExactStep &&
             Store.Step == Other.Step && !isa<SCEVConstant>(Store.Step)) {
    // The same test for a common step of either sign: a negative one moves the range's start.
    const SCEV *BackwardStep = SE.getSMinExpr(Store.Step, getInt32SCEV(SE, 0));
    StoreRange = {SE.getMinusSCEV(First.Begin, BackwardStep),
                  SE.getMinusSCEV(First.Length, SE.getAbsExpr(Store.Step, /*IsNSW=*/false))};
  }
  return getDisjointCondition(SE, StoreRange, OtherRange);
}
