// Versions a nest on a short inner trip count. The prologue and epilogue of a vector loop take 25
// to 50 cycles, which dominates a short loop. If the inner loop fits one vector iteration, a clone
// of the nest needs no inner loop, and its outer loop can be pipelined.
//
//   for (y) for (x < w) S(y, x);   =>   if (w <= VF) for (y) S(y, 0 .. w - 1);
//                                       else the original nest

#include "llvm-target/Transforms/Utils/LoopVersionBuilder.h"
#include "llvm-target/Vectorize/Versioning/LoopVersions.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr int MinOuterTripCount = 4, MaxSize = 120;

/// The rows of an in-place update may depend on each other, so the clone's outer loop would not be
/// pipelined. Column strips check for that, but cannot update one array in every row.
static bool updatesInPlace(const Loop &L, ScalarEvolution &SE) {
  auto AdvancesWithRows = [&](const SCEV *Address) {
    auto *AddRec = dyn_cast<SCEVAddRecExpr>(Address);
    return !AddRec || !SE.isLoopInvariant(AddRec->getStart(), L.getParentLoop());
  };
  SmallPtrSet<const SCEV *, 8> Loaded;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (auto *Load = dyn_cast<LoadInst>(&I);
          Load && AdvancesWithRows(SE.getSCEV(Load->getPointerOperand())))
        Loaded.insert(SE.getSCEV(Load->getPointerOperand()));
      else if (auto *Store = dyn_cast<StoreInst>(&I);
               Store && Loaded.contains(SE.getSCEV(Store->getPointerOperand())))
        return true;
  return false;
}

std::optional<LoopVersion>
Q7::vectorize::versionShortTripCount(Loop &L, LoopStandardAnalysisResults &Analyses,
                                     function_ref<unsigned(Loop &)> GetMaxTripCount) {
  ScalarEvolution &SE = Analyses.SE;
  if (L.getSubLoops().size() != 1 || computeLoopSize(L) > MaxSize ||
      L.getExitingBlock() != L.getLoopLatch() || !SE.hasLoopInvariantBackedgeTakenCount(&L) ||
      SE.getSmallConstantMaxTripCount(&L) - 1 < MinOuterTripCount - 1)
    return std::nullopt;
  Loop &Inner = **L.begin();
  if (!Inner.isInnermost() || !Inner.isLoopSimplifyForm())
    return std::nullopt;
  LoopVersionBuilder B(L, SE);
  const SCEV *InnerBackedgeCount = SE.getBackedgeTakenCount(&Inner);
  auto Guards = collectInnerLoopGuards(Inner, L);
  if (!Guards || !B.isInvariantCount(InnerBackedgeCount) || isa<SCEVConstant>(InnerBackedgeCount))
    return std::nullopt;
  if (Inner.getExitBlock() && Inner.getExitBlock()->phis().empty() && updatesInPlace(Inner, SE))
    return std::nullopt;
  unsigned MaxTripCount = GetMaxTripCount(Inner);
  if (!MaxTripCount)
    return std::nullopt;

  Value *BackedgeTakenCount = B.expandSCEV(InnerBackedgeCount),
        *MaxBackedgeCount = B.getInt32(MaxTripCount - 1);
  SmallVector<Value *> Conditions{B.CreateICmpULE(BackedgeTakenCount, MaxBackedgeCount)};
  for (auto [Condition, Expected] : *Guards)
    Conditions.push_back(B.CreateICmpEQ(Condition, B.getInt1(Expected)));
  BranchInst *Guard = B.createGuardBranch(Conditions);
  BackedgeTakenCount = B.createUMin(BackedgeTakenCount, MaxBackedgeCount);
  ValueToValueMapTy VMap;
  B.enterClonedLoop(VMap, B.getStartValues(), /*KeepsExits=*/true);
  B.setBackedgeTakenCount(Inner, VMap, BackedgeTakenCount);
  auto *Header = cast<BasicBlock>(VMap[Inner.getHeader()]);
  for (auto [Condition, Expected] : *Guards)
    for (BasicBlock *Block : L.blocks())
      foldCondition(*cast<BasicBlock>(VMap[Block]), Condition, B.getInt1(Expected));
  return LoopVersion{Guard, Header, /*IsOneVector=*/true};
}
