// Computes the minimum trip count of a vector loop, and holds q7-unswitch-trip-count-guards, which
// unswitches each loop nest on its invariant guards. If they all fail, a scalar clone of the nest
// runs, which pays neither for the guards nor for the register pressure of the vector code.
//
//   for (y = 0; y < h; y++)          if (w >= 12)
//     if (w >= 12) vector loop  =>     for (y = 0; y < h; y++) vector loop
//     else scalar loop               else
//                                      for (y = 0; y < h; y++) scalar loop

#include "llvm-target/Vectorize/TripCountGuards.h"
#include "llvm-target/Analysis/LoopAnalysisCache.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Transforms/Utils/LoopVersionBuilder.h"
#include "llvm-target/Vectorize/CostModel.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// A guard for a break-even point this low saves less than its register pressure costs.
static constexpr unsigned MaxUnguardedBreakEven = 4;

static bool isForced(const LoopModel &Model) {
  return !isPassEnabled(PassID::TripCountGuards) ||
         (hasVectorizeTransformation(&Model.Source) & TM_Enable);
}

/// Whether another loop has the ID of L, as after full unrolling of an enclosing loop.
static bool hasUnrolledCopy(const Loop &L) {
  MDNode *ID = L.getLoopID();
  return ID && any_of(*L.getHeader()->getParent(), [&](const BasicBlock &Block) {
           const Instruction *Branch = Block.getTerminator();
           return Branch && !L.contains(&Block) && Branch->getMetadata(LLVMContext::MD_loop) == ID;
         });
}

/// A variable trip count must be profitable over at least half of its range.
static uint64_t getMaxBreakEven(const LoopModel &Model) {
  // Each unrolled copy pays for a guard of its own, and is likely to cover a short row.
  constexpr uint64_t MaxBreakEven = 4096, MaxBreakEvenOfCopy = 32;
  bool IsCopy = !isa<SCEVConstant>(Model.Count) && hasUnrolledCopy(Model.Source);
  return std::min<uint64_t>(
      isa<SCEVConstant>(Model.Count)
          ? Model.MaxCount
          : divideCeil(std::min(Model.MaxCount,
                                estimateMaxTripCount(Model.Source, Model.SE) * Model.RerollFactor),
                       2),
      IsCopy ? MaxBreakEvenOfCopy : MaxBreakEven);
}

bool Q7::vectorize::mayBeProfitable(const LoopModel &Model, const LoopSkeleton &Skeleton) {
  return isForced(Model) || isProfitableAt(Model, Skeleton, getMaxBreakEven(Model));
}

unsigned Q7::vectorize::computeMinTripCount(const LoopModel &Model, const LoopSkeleton &Skeleton) {
  if (isForced(Model) || isa<SCEVConstant>(Model.Count))
    return 0;
  assert(Model.MaxCount && "a loop runs at least once");
  unsigned TripCount =
      *partition_point(seq_inclusive<uint64_t>(1, getMaxBreakEven(Model)),
                       [&](uint64_t Count) { return !isProfitableAt(Model, Skeleton, Count); });
  // A loop that is entered once loses too few cycles to justify a scalar copy.
  constexpr unsigned MaxUnguardedSingleLoop = 24;
  const Loop &L = Model.Source;
  if (L.isOutermost() && L.isInnermost() && !Skeleton.isChecked() && !hasUnrolledCopy(L) &&
      TripCount < std::min<uint64_t>(MaxUnguardedSingleLoop, Model.MaxCount / 8))
    return 0;
  return TripCount > MaxUnguardedBreakEven ? TripCount : 0;
}

static bool endsInGuard(const BasicBlock *Block) {
  return Block->getTerminator()->hasMetadata(TripCountGuardKind);
}

static void resolveGuard(BasicBlock *Block, bool Outcome) {
  cast<BranchInst>(Block->getTerminator())
      ->setCondition(ConstantInt::getBool(Block->getContext(), Outcome));
  ConstantFoldTerminator(Block);
}

/// Returns whether it cloned Nest, which invalidates the analyses.
static bool unswitchNest(Loop &Nest, ScalarEvolution &SE) {
  constexpr size_t MaxInstructions = 3000;
  size_t InstructionCount = 0;
  for (BasicBlock *Block : Nest.blocks())
    InstructionCount += Block->size();
  if (InstructionCount > MaxInstructions || !Nest.isSafeToClone())
    return false;
  SmallVector<BasicBlock *> Guards;
  SmallVector<Value *> Conditions;
  bool AreAllInvariant = true;
  for (BasicBlock *Block : make_filter_range(Nest.blocks(), endsInGuard)) {
    auto *Branch = cast<BranchInst>(Block->getTerminator());
    assert(Branch->isConditional() && "a guard selects one of two loops");
    auto HoistValue = [&](Value *V) {
      bool Changed = false;
      return Nest.makeLoopInvariant(V, Changed, nullptr, nullptr, &SE);
    };
    // A local memory check is invariant even where the trip count is not.
    Value *Condition = Branch->getCondition();
    if (!HoistValue(Condition) &&
        !(match(Branch->getCondition(), m_And(m_Value(), m_Value(Condition))) &&
          HoistValue(Condition)))
      continue;
    Guards.push_back(Block);
    if (none_of(Conditions, [&](Value *Other) {
          return cast<Instruction>(Other)->isIdenticalTo(cast<Instruction>(Condition));
        }))
      Conditions.push_back(Condition);
    AreAllInvariant &= Condition == Branch->getCondition();
  }
  if (Guards.empty())
    return false;

  LoopVersionBuilder Builder(Nest, SE);
  SmallVector<Value *> NegatedConditions;
  for (Value *Condition : Conditions)
    NegatedConditions.push_back(Builder.CreateNot(Condition));
  Builder.createGuardBranch(NegatedConditions)
      ->setMetadata(LLVMContext::MD_prof,
                    MDBuilder(Builder.getContext()).createBranchWeights(1, VectorPathWeight));
  ValueToValueMapTy Clones;
  Builder.enterClonedLoop(Clones, Builder.getStartValues(), /*KeepsExits=*/true);
  for (BasicBlock *Guard : Guards) {
    resolveGuard(cast<BasicBlock>(Clones[Guard]), false);
    // A guard that may still fail stays, and the inner nests are unswitched in turn.
    if (Conditions.size() == 1 && AreAllInvariant)
      resolveGuard(Guard, true);
  }
  return true;
}

PreservedAnalyses UnswitchTripCountGuardsPass::run(Function &F, FunctionAnalysisManager &Manager) {
  if (none_of(make_pointer_range(F), endsInGuard))
    return PreservedAnalyses::all();
  SmallVector<WeakVH> Headers;
  for (Loop *L : Manager.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (any_of(L->blocks(), endsInGuard))
      Headers.push_back(L->getHeader());
  LoopAnalysisCache Analyses(F, Manager);
  for (const WeakVH &Header : Headers)
    if (Loop *Nest = Analyses.getLoopAt(Header); Nest && unswitchNest(*Nest, Analyses.get().SE))
      Analyses.invalidate();
  for (BasicBlock &Block : F)
    Block.getTerminator()->setMetadata(TripCountGuardKind, nullptr);
  return PreservedAnalyses::none();
}
