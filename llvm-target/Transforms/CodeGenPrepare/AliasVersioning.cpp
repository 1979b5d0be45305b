// Versions single-block loops on a run-time overlap check. Without restrict, each load depends on
// the store of the previous iteration, which prevents software pipelining.
//
//   for (i) a[i] = f(b[i]);   =>   if (no iteration loads what an earlier one stored)
//                                    for (i) a[i] = f(b[i]);   // no_carried_flow
//                                  else
//                                    for (i) a[i] = f(b[i]);   // not pipelined

#include "lib/timing/timing.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Analysis/MemoryAccess.h"
#include "llvm-target/Analysis/OverlapCheck.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Transforms/Utils/InvariantLoadHoister.h"
#include "llvm-target/Transforms/Utils/LoopVersionBuilder.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace {

struct ObjectAccess {
  MemoryLocation Object;
  Q7::AffineAccess Range = {};
};

/// Returns the number of bytes from its base that a gather or scatter can access, or 0 if its
/// offsets can reach OffsetLimit.
int64_t computeGatherExtent(const q7_instruction &Desc, Value *Offsets, const DataLayout &Layout) {
  constexpr uint64_t MaxElementBytes = 4, OffsetLimit = 1 << 20;
  unsigned Bits = Desc.operands[q7_find_pointer_operand(&Desc) + 1].lane_bits;
  uint64_t MaxOffset = Offsets->getType()->isIntOrIntVectorTy(Bits)
                           ? computeKnownBits(Offsets, Layout).getMaxValue().getZExtValue()
                           : maxUIntN(Bits);
  return MaxOffset < OffsetLimit ? MaxOffset + MaxElementBytes : 0;
}

class RuntimeCheckBuilder {
public:
  RuntimeCheckBuilder(Loop &L, ScalarEvolution &SE, AAResults &Aliases)
      : L(L), SE(SE), Aliases(Aliases), Scopes(L), Int32Ty(Type::getInt32Ty(SE.getContext())),
        Expander(SE, "overlap", /*PreserveLCSSA=*/false),
        InsertPoint(L.getLoopPreheader()->getTerminator()),
        BackedgeTakenCount(SE.getBackedgeTakenCount(&L)) {
    Expander.disableCanonicalMode();
  }

  /// Emits the condition that the loop has no loop-carried flow dependence through memory. Returns
  /// null if a check is impossible or unprofitable.
  Value *buildCheck() {
    constexpr size_t MaxPairs = 12, MinBackedgeTakenCount = 6;
    if (isa<SCEVCouldNotCompute>(BackedgeTakenCount) || BackedgeTakenCount->getType() != Int32Ty ||
        !Expander.isSafeToExpandAt(BackedgeTakenCount, InsertPoint) ||
        SE.getUnsignedRangeMax(BackedgeTakenCount).ult(MinBackedgeTakenCount) ||
        !all_of(*L.getHeader(), [&](Instruction &I) { return addAccess(I); }))
      return nullptr;
    SmallVector<AccessPair> Pairs = collectPairs();
    for (SmallVector<ObjectAccess> *Accesses : {&Loads, &Stores})
      if (Pairs.size() > MaxPairs) {
        mergeRows(*Accesses);
        Pairs = collectPairs();
      }
    if (Pairs.empty() || Pairs.size() > MaxPairs)
      return nullptr;

    // With more iterations, the upper bound of a variable-length stream could wrap.
    constexpr uint32_t MaxBackedgeTakenCount = 1 << 20;
    IRBuilder<> Builder(InsertPoint);
    Value *IsSafe = Builder.getTrue();
    if (any_of(Pairs,
               [](auto Pair) { return !Pair.first->HasExactStep || !Pair.second->HasExactStep; }))
      IsSafe =
          Builder.CreateICmpULT(Expander.expandCodeFor(BackedgeTakenCount, Int32Ty, InsertPoint),
                                Builder.getInt32(MaxBackedgeTakenCount));
    Q7::OverlapCheck Check(SE, BackedgeTakenCount);
    for (auto [Store, Load] : Pairs) {
      auto [Larger, Smaller] = Check.getCondition(*Store, *Load, /*AllowAntiDependence=*/true);
      Value *Left = Expander.expandCodeFor(Larger, Int32Ty, InsertPoint);
      Value *Right = Expander.expandCodeFor(Smaller, Int32Ty, InsertPoint);
      IsSafe = Builder.CreateAnd(Builder.CreateICmpUGE(Left, Right), IsSafe);
    }
    return IsSafe;
  }

private:
  using AccessPair = std::pair<const Q7::AffineAccess *, const Q7::AffineAccess *>;

  /// Returns each store with each load that it may alias, or nothing if one cannot be checked.
  SmallVector<AccessPair> collectPairs() const {
    SmallVector<AccessPair> Pairs;
    for (const ObjectAccess &Store : Stores)
      for (const ObjectAccess &Load : Loads) {
        if (Aliases.isNoAlias(Store.Object, Load.Object))
          continue;
        // The pipeliner analyzes constant distances at constant steps itself.
        if (!Store.Range.isAffine() || !Load.Range.isAffine() ||
            (Load.Range.getDistanceTo(SE, Store.Range) && Load.Range.HasExactStep &&
             isa<SCEVConstant>(Load.Range.Step)))
          return {};
        Pairs.emplace_back(&Store.Range, &Load.Range);
      }
    return Pairs;
  }

  /// Replaces the accesses that advance through one object at the same step with their hull.
  void mergeRows(SmallVector<ObjectAccess> &Accesses) const {
    for (const ObjectAccess &Row : std::exchange(Accesses, {})) {
      auto *Hull = find_if(Accesses, [&](const ObjectAccess &Other) {
        return Other.Object.Ptr == Row.Object.Ptr && Row.Range.isAffine() &&
               Other.Range.Step == Row.Range.Step;
      });
      if (Hull == Accesses.end()) {
        Accesses.push_back(Row);
        continue;
      }
      Hull->Range = Q7::computeHull(SE, Hull->Range, Row.Range);
      Hull->Object.AATags = Hull->Object.AATags.intersect(Row.Object.AATags);
    }
  }

  /// Strips the increments of variable-length streams from Pointer, and adds their maximum to
  /// MaxBytes.
  static Value *stripStreamSteps(Value *Pointer, int64_t &MaxBytes) {
    while (auto *Sum = dyn_cast<GetElementPtrInst>(Pointer)) {
      Value *Step = Sum->getOperand(Sum->getNumOperands() - 1);
      auto *Field = dyn_cast<ExtractValueInst>(Step);
      std::optional<q7_opcode> Opcode = Q7::getIntrinsicOpcode(Field ? Field->getOperand(0) : Step);
      if (!Sum->getSourceElementType()->isIntegerTy(8) || !Opcode ||
          q7_instructions[*Opcode].mode != Q7_MODE_POST_COUNT)
        break;
      MaxBytes += q7_instructions[*Opcode].access_bytes;
      Pointer = Sum->getPointerOperand();
    }
    return Pointer;
  }

  /// Sets the start and the step of Range, if they can be expanded in the preheader.
  void analyzeAddress(Value *Pointer, Q7::AffineAccess &Range) {
    Pointer = stripStreamSteps(Pointer, Range.High);
    const SCEV *Address = SE.getSCEV(Pointer);
    if (auto *Phi = dyn_cast<PHINode>(Pointer);
        Phi && L.contains(Phi) && !Q7::matchAffineAddRec(Address, L)) {
      int64_t MaxStep = 0;
      if (stripStreamSteps(Phi->getIncomingValueForBlock(L.getHeader()), MaxStep) != Phi)
        return;
      Range.Start = SE.getSCEV(Phi->getIncomingValueForBlock(InsertPoint->getParent()));
      Range.Step = SE.getConstant(Int32Ty, MaxStep);
      Range.HasExactStep = false;
    } else if (!Range.matchAddress(SE, Address, L)) {
      return;
    }
    bool CanExpand = Expander.isSafeToExpandAt(Range.Start, InsertPoint) &&
                     Expander.isSafeToExpandAt(Range.Step, InsertPoint);
    Range.Start = SE.getPtrToIntExpr(Range.Start, Int32Ty);
    if (!CanExpand || isa<SCEVCouldNotCompute>(Range.Start))
      Range.Start = Range.Step = nullptr;
  }

  bool addAccess(Instruction &I) {
    std::optional<Q7::IRAccess> Access = Q7::matchAccess(I);
    if (!Access)
      return !I.mayReadOrWriteMemory() || isa<AssumeInst, NoAliasScopeDeclInst>(I);
    auto [Pointer, Desc, IsStore] = *Access;
    if (I.isVolatile() || I.isAtomic() || (Desc && Desc->may_load && Desc->may_store))
      return false;

    const Value *Object = getUnderlyingObjectAggressive(*Pointer);
    if (!L.isLoopInvariant(Object))
      return false;
    AAMDNodes Tags = Scopes.getCrossIterationTags(I.getAAMetadata());
    Q7::AffineAccess Range;
    if (!Desc) {
      Range.High = Q7::getAccessSize(I);
    } else if (Desc->mode == Q7_MODE_OFFSET) {
      Range.Low = cast<ConstantInt>(Pointer[1])->getSExtValue();
      Range.High = Range.Low + Desc->access_bytes;
    } else if (Desc->is_aligning) {
      std::tie(Range.Low, Range.High) = Q7::getStreamExtent(*Desc);
    } else if (q7_is_gather_or_scatter(Desc)) {
      Range.High = computeGatherExtent(*Desc, Pointer[1], I.getDataLayout());
    }
    if (Range.High && !(Desc && Desc->mode == Q7_MODE_SCATTERED && Desc->is_aligning))
      analyzeAddress(*Pointer, Range);

    SmallVector<ObjectAccess> &Accesses = IsStore ? Stores : Loads;
    for (ObjectAccess &Existing : Accesses)
      if (auto Distance = Existing.Range.getDistanceTo(SE, Range);
          Distance && Existing.Object.Ptr == Object) {
        Existing.Range.mergeExtent(Range, *Distance);
        Existing.Object.AATags = Existing.Object.AATags.intersect(Tags);
        return true;
      }
    Accesses.push_back({MemoryLocation::getBeforeOrAfter(Object, Tags), Range});
    return true;
  }

  Loop &L;
  ScalarEvolution &SE;
  AAResults &Aliases;
  Q7::LoopAliasScopes Scopes;
  Type *Int32Ty;
  SCEVExpander Expander;
  Instruction *InsertPoint;
  const SCEV *BackedgeTakenCount;
  SmallVector<ObjectAccess> Loads, Stores;
};

void addLoopFlag(BasicBlock &Body, StringRef Name) {
  Instruction *Latch = Body.getTerminator();
  Latch->setMetadata(
      LLVMContext::MD_loop,
      Q7::updateLoopID(Body.getContext(), Latch->getMetadata(LLVMContext::MD_loop), Name));
}

/// Executes L if IsSafe is true, and otherwise a clone that is not pipelined.
void versionLoop(const Loop &L, Value *IsSafe) {
  assert(L.getNumBlocks() == 1 && L.getLoopPreheader() &&
         "expected a single-block loop with a preheader");
  BasicBlock *Body = L.getHeader(), *Preheader = L.getLoopPreheader();
  ValueToValueMapTy VMap;
  BasicBlock *FallbackLoop = Q7::cloneLoop(L, VMap, /*InsertBefore=*/nullptr, /*KeepsExits=*/true);
  Instruction *Old = Preheader->getTerminator();
  IRBuilder<>(Old).CreateCondBr(IsSafe, Body, FallbackLoop,
                                MDBuilder(Body->getContext()).createBranchWeights(31, 1));
  Old->eraseFromParent();
  addLoopFlag(*Body, Q7::NoCarriedFlow);
  addLoopFlag(*FallbackLoop, Q7::NoPipelining);
  if (Q7::getLoopVersion(*FallbackLoop).empty())
    Q7::setLoopVersion(*FallbackLoop->getTerminator(), "overlap");
}

} // namespace

PreservedAnalyses Q7::AliasVersioningPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  constexpr size_t MaxLoopSize = 400;
  if (!shouldPipeline(TM, F))
    return PreservedAnalyses::all();
  ScalarEvolution &SE = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  DominatorTree &DT = Analyses.getResult<DominatorTreeAnalysis>(F);
  SmallVector<std::tuple<Loop *, Value *, Q7::InvariantLoadHoister>, 4> Checks;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    if (L->getNumBlocks() > 1 || !L->isLoopSimplifyForm() || !L->getExitBlock() ||
        L->getHeader()->size() > MaxLoopSize || L->getHeader()->hasAddressTaken() ||
        findOptionMDForLoop(L, Q7::NoCarriedFlow) || findOptionMDForLoop(L, Q7::NoPipelining) ||
        (findOptionMDForLoop(L, "llvm.loop.isvectorized") &&
         !findOptionMDForLoop(L, Q7::ScalarLoop)))
      continue;
    Q7::InvariantLoadHoister Hoister(*L, SE, DT);
    Value *IsSafe = RuntimeCheckBuilder(*L, SE, Analyses.getResult<AAManager>(F)).buildCheck();
    Hoister.rollback();
    if (IsSafe)
      Checks.emplace_back(L, IsSafe, Hoister);
  }
  for (auto &[L, IsSafe, Hoister] : Checks)
    formLCSSA(*L, DT, &Loops, nullptr);
  for (auto &[L, IsSafe, Hoister] : Checks) {
    versionLoop(*L, IsSafe);
    Hoister.commit();
  }
  return PreservedAnalyses::none();
}
