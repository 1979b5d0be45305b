// q7-unroll-advisor: marks the loops of a nest for LLVM's full unroller, which runs before
// vectorization and so decides which loop is innermost.
//
//   for (x = 0; x < n; x++)       A short loop over filter taps gets llvm.loop.unroll.full, so that
//     for (k = 0; k < 5; k++)     the loop over x becomes innermost.
//       sum += in[x + k] * c[k];
//
//   for (y = 0; y < n; y++)       Unrolling of a short, vectorizable loop is deferred until
//     for (x = 0; x < 16; x++)    q7-vectorize, as the accesses are not consecutive in y.
//       out[y * pitch + x] = ...

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Vectorize/Legality/LoopModelBuilder.h"
#include "llvm-target/Vectorize/Planner.h"
#include "llvm-target/Vectorize/Tiling/NestVersions.h"
#include "llvm-target/Vectorize/VectorizePass.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr StringLiteral UnrollDeferred = "llvm.loop.q7.unroll.deferred";
static constexpr unsigned MaxTaps = 64, MaxShortTaps = 16, MaxUnrolledInstructions = 1200,
                          MinDeferredTripCount = 8;

static void updateLoopMetadata(Loop &L, ArrayRef<StringRef> Removed, ArrayRef<StringRef> Added) {
  L.setLoopID(updateLoopID(L.getHeader()->getContext(), L.getLoopID(), Added, Removed));
}

static bool isUnrollDeferred(const Loop *L) { return findOptionMDForLoop(L, UnrollDeferred); }

void Q7::vectorize::enableUnrolling(Loop &L) {
  if (isUnrollDeferred(&L))
    updateLoopMetadata(L, {UnrollDeferred, "llvm.loop.unroll.disable"}, {});
}

static bool isVectorOrCall(const Instruction &I) {
  return I.getType()->isVectorTy() || (isa<CallBase>(I) && !isa<IntrinsicInst>(I));
}

bool Q7::vectorize::hasInnerStores(const Loop &L) {
  return any_of(L, [](const Loop *Inner) {
    return any_of(Inner->blocks(),
                  [](BasicBlock *Block) { return any_of(*Block, IsaPred<StoreInst>); });
  });
}

/// Whether the access I has a stream's stride in Outer, or is a load that is invariant in Outer.
static bool isStreamOrInvariant(Instruction &I, const Loop &Outer, ScalarEvolution &SE) {
  const SCEV *Address = SE.getSCEV(getLoadStorePointerOperand(&I));
  while (auto *AddRec = dyn_cast<SCEVAddRecExpr>(Address)) {
    auto *Step = dyn_cast<SCEVConstant>(AddRec->getOperand(1));
    if (AddRec->getLoop() == &Outer)
      return Step && isStreamStep(Step->getAPInt().getSExtValue(), getAccessSize(I));
    Address = AddRec->getStart();
  }
  return isa<LoadInst>(I) && SE.isLoopInvariant(Address, &Outer);
}

/// Whether a branch in L compares only induction variables and invariants, like a bounds check
/// that skips taps.
static bool hasInductionBranch(const Loop &L, ScalarEvolution &SE) {
  return any_of(L.blocks(), [&](BasicBlock *Block) {
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    auto *Compare = Branch && Branch->isConditional() && !L.isLoopLatch(Block)
                        ? dyn_cast<ICmpInst>(Branch->getCondition())
                        : nullptr;
    return Compare && all_of(Compare->operands(), [&](Value *Operand) {
             const SCEV *Expression = SE.getSCEV(Operand);
             return isa<SCEVAddRecExpr>(Expression) || SE.isLoopInvariant(Expression, &L);
           });
  });
}

/// Whether Outer is likely to be vectorized once Taps is unrolled. If it is not, the unrolled code
/// is much slower than the pipelined loop.
static bool mayVectorizeUnrolled(const Loop &Taps, Loop &Outer,
                                 LoopStandardAnalysisResults &Analyses) {
  if (any_of(Outer.blocks(), [](BasicBlock *Block) { return any_of(*Block, isVectorOrCall); }))
    return false;
  if (Analyses.SE.getSmallConstantTripCount(&Taps) <= MaxShortTaps ||
      hasInductionBranch(Taps, Analyses.SE))
    return true;
  if (unsigned MaxTripCount = Analyses.SE.getSmallConstantMaxTripCount(&Outer);
      MaxTripCount && MaxTripCount < Analyses.SE.getSmallConstantTripCount(&Taps))
    return false;
  // Many taps benefit from unrolling only if they share a stream.
  auto HasVariableStride = [](const AccessGroup &Group) {
    return any_of(Group.Inner, [](auto Step) { return !isa<SCEVConstant>(Step.second); });
  };
  LoopModel Model{Outer, Analyses.SE};
  return Outer.getSubLoops().size() == 1 && !hasInnerStores(Outer) &&
         Planner(Analyses).selectCandidate(Model) && none_of(Model.Groups, HasVariableStride);
}

/// Whether unrolling L, and the short loops around it, leaves a long loop over streams.
static bool isTapLoop(Loop &L, LoopStandardAnalysisResults &Analyses) {
  ScalarEvolution &SE = Analyses.SE;
  assert(L.isInnermost() && "tap loops are unrolled from the inside out");
  unsigned Taps = 1, Size = 0;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      Size += !isa<PHINode, CastInst>(I);
  for (Loop *Inner = &L; Loop *Outer = Inner->getParentLoop(); Inner = Outer) {
    Taps *= std::min(SE.getSmallConstantTripCount(Inner), MaxTaps + 1);
    if (!Taps || Taps > MaxTaps || Taps * Size > MaxUnrolledInstructions)
      return false;
    unsigned TripCount = SE.getSmallConstantTripCount(Outer);
    auto HasOnlyStreams = [&](BasicBlock *Block) {
      return all_of(*Block, [&](Instruction &I) {
        return !isa<LoadInst, StoreInst>(I) || isStreamOrInvariant(I, *Outer, SE);
      });
    };
    if ((!TripCount || TripCount >= std::max(Taps, 16U)) && all_of(Outer->blocks(), HasOnlyStreams))
      return mayVectorize(*Outer) && SE.hasLoopInvariantBackedgeTakenCount(Outer) &&
             any_of(*L.getHeader(), IsaPred<LoadInst>) && mayVectorizeUnrolled(L, *Outer, Analyses);
  }
  return false;
}

static bool shouldDeferUnrolling(Loop &L, LoopStandardAnalysisResults &Analyses) {
  LoopModel Model{L, Analyses.SE};
  unsigned TripCount = Analyses.SE.getSmallConstantTripCount(&L);
  if (TripCount < MinDeferredTripCount || !L.isLoopSimplifyForm() ||
      !Planner(Analyses).selectCandidate(Model))
    return false;
  // After unrolling, SROA promotes a small local array to registers.
  auto IsPromotable = [](const Access &A) {
    auto *Local = dyn_cast<AllocaInst>(getUnderlyingObject(getLoadStorePointerOperand(A.Source)));
    std::optional<TypeSize> Size =
        Local ? Local->getAllocationSize(Local->getDataLayout()) : std::nullopt;
    return Size && Size->getFixedValue() <= VectorBytes;
  };
  // After unrolling, LICM hoists a loop that computes the same in each outer iteration.
  auto IsInvariantLoad = [&](const Access &A) {
    return L.getParentLoop() && isa<LoadInst>(A.Source) && A.Start &&
           Analyses.SE.isLoopInvariant(A.Start, L.getParentLoop());
  };
  return !Model.Groups.empty() && Model.Gathers.empty() && none_of(Model.Accesses, IsPromotable) &&
         !all_of(Model.Accesses, IsInvariantLoad);
}

/// Whether L is faster as a block loop, and unrolling would not let its parent be vectorized.
static bool shouldKeepBlockLoop(Loop &L, LoopStandardAnalysisResults &Analyses) {
  if (!isBlockLoop(L, Analyses.SE) || !L.isLoopSimplifyForm())
    return false;
  auto IsStreamInParent = [&](Instruction &I) {
    return !isa<LoadInst, StoreInst>(I) ||
           isa<AllocaInst>(getUnderlyingObject(getLoadStorePointerOperand(&I))) ||
           isStreamOrInvariant(I, *L.getParentLoop(), Analyses.SE);
  };
  if (L.getParentLoop() && all_of(L.getParentLoop()->blocks(), [&](BasicBlock *Block) {
        return all_of(*Block, IsStreamInParent);
      }))
    return false;
  LoopModel Model{L, Analyses.SE};
  Model.IsBlock = true;
  return bool(Planner(Analyses).selectCandidate(Model));
}

/// Whether a branch of L depends on a load within Outer.
static bool branchesOnData(const Loop &L, const Loop &Outer) {
  SmallSetVector<const Instruction *, 16> Inputs;
  for (BasicBlock *Block : L.blocks())
    Inputs.insert(Block->getTerminator());
  for (size_t Index = 0; Index < Inputs.size(); ++Index)
    for (Value *Operand : Inputs[Index]->operands())
      if (auto *Input = dyn_cast<Instruction>(Operand); Input && Outer.contains(Input))
        Inputs.insert(Input);
  return any_of(Inputs, IsaPred<LoadInst>);
}

/// Whether L skips taps at a border, inside a reduction loop of unknown length. The tiler needs the
/// conditions in loops.
static bool isBorderLoop(const Loop &L, ScalarEvolution &SE) {
  const Loop *Outer = &L;
  while (Outer && SE.getSmallConstantTripCount(Outer))
    Outer = Outer->getParentLoop();
  return Outer && Outer != &L && Outer->getParentLoop() && L.getNumBlocks() > 1 &&
         none_of(*L.getHeader(), IsaPred<LoadInst>) && !branchesOnData(L, *Outer) &&
         none_of(Outer->blocks(), [](BasicBlock *Block) {
           return any_of(*Block, [](Instruction &I) { return I.mayHaveSideEffects(); });
         });
}

/// Whether L is a loop over taps, inside two output loops and around a reduction of unknown length.
/// The tiler needs the taps in one loop.
static bool isOuterTapLoop(const Loop &L, ScalarEvolution &SE) {
  return L.getLoopDepth() > 2 &&
         none_of(L.blocks(),
                 [](BasicBlock *Block) {
                   return any_of(*Block, [](Instruction &I) {
                     return I.mayHaveSideEffects() || isVectorOrCall(I);
                   });
                 }) &&
         any_of(drop_begin(L.getLoopsInPreorder()), [&](const Loop *Inner) {
           const SCEV *Count = SE.getBackedgeTakenCount(Inner);
           return !isa<SCEVConstant, SCEVCouldNotCompute>(Count) && SE.isLoopInvariant(Count, &L);
         });
}

PreservedAnalyses UnrollAdvisorPass::run(Loop &L, LoopAnalysisManager &,
                                         LoopStandardAnalysisResults &Analyses, LPMUpdater &) {
  // Inlining may have changed the decision.
  enableUnrolling(L);
  if (!mayVectorize(L) || hasUnrollTransformation(&L) != TM_Unspecified)
    return PreservedAnalyses::all();
  // A loop of intrinsics is not vectorized, and its arrays of vectors need early unrolling.
  if (L.isInnermost() && any_of(L.blocks(), [](BasicBlock *Block) {
        return any_of(*Block, [](Instruction &I) { return I.getType()->isVectorTy(); });
      }))
    return PreservedAnalyses::all();
  bool IsCollapsible = hasContiguousRows(L, Analyses.SE) && mayVectorize(*L.getParentLoop());
  if (L.isInnermost() && !IsCollapsible && isTapLoop(L, Analyses))
    updateLoopMetadata(L, {}, {"llvm.loop.unroll.full"});
  else if (L.isInnermost()
               ? IsCollapsible || isBorderLoop(L, Analyses.SE) ||
                     shouldDeferUnrolling(L, Analyses) || shouldKeepBlockLoop(L, Analyses)
               : any_of(L, isUnrollDeferred) || isOuterTapLoop(L, Analyses.SE))
    updateLoopMetadata(L, {}, {UnrollDeferred, "llvm.loop.unroll.disable"});
  return PreservedAnalyses::all();
}
