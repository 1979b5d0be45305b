// Interchanges a nest whose outer loop updates the same array in every iteration. Each element then
// stays in a register or an accumulator, and is updated in the original order.
//
//   for (k)                          for (j) {
//     for (j)                   =>     t = c[j];
//       c[j] += a[k] * b[k][j];        for (k) t += a[k] * b[k][j];
//                                      c[j] = t;
//                                    }

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Transforms/Utils/IterationEvaluator.h"
#include "llvm-target/Vectorize/Versioning/LoopVersions.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// With fewer outer iterations, starting an inner loop for each vector is unprofitable.
static constexpr unsigned MinOuterTripCount = 8;

/// Returns the only instruction of Nest with side effects, if it is a simple store. A nest with
/// such a store declares no noalias scope, so its alias metadata is valid across iterations.
static StoreInst *findOnlyStore(const Loop &Nest) {
  Instruction *Found = nullptr;
  for (BasicBlock *Block : Nest.blocks())
    for (Instruction &I : *Block)
      if (I.mayHaveSideEffects() && std::exchange(Found, &I))
        return nullptr;
  auto *Store = dyn_cast_or_null<StoreInst>(Found);
  return Store && Store->isSimple() ? Store : nullptr;
}

std::optional<LoopVersion> Q7::vectorize::interchangeLoops(Loop &L,
                                                           LoopStandardAnalysisResults &Analyses) {
  ScalarEvolution &SE = Analyses.SE;
  StoreInst *Store = L.getSubLoops().size() == 1 ? findOnlyStore(L) : nullptr;
  if (!Store)
    return std::nullopt;
  Loop &Inner = **L.begin();
  const SCEV *Address = SE.getSCEV(Store->getPointerOperand());
  auto Recurrence = matchAffineAddRec(Address, Inner);
  if (Inner.getNumBlocks() != 1 || !Inner.isLoopSimplifyForm() || !Inner.contains(Store) ||
      !Recurrence || !SE.isLoopInvariant(Recurrence->first, &L) ||
      getConstantValue(Recurrence->second) != getAccessSize(*Store) ||
      L.getExitingBlock() != L.getLoopLatch() || !L.getExitBlock() ||
      !L.getExitBlock()->phis().empty())
    return std::nullopt;

  LoopVersionBuilder B(L, SE);
  IterationEvaluator Evaluator(L, SE, B);
  const SCEV *OuterBackedgeCount = SE.getBackedgeTakenCount(&L),
             *InnerBackedgeCount = SE.getBackedgeTakenCount(&Inner);
  auto Guards = collectInnerLoopGuards(Inner, L);
  unsigned MaxOuterTripCount = SE.getSmallConstantMaxTripCount(&L);
  if (!Guards || !B.isInvariantCount(OuterBackedgeCount) ||
      !B.isInvariantCount(InnerBackedgeCount) ||
      (MaxOuterTripCount && MaxOuterTripCount < MinOuterTripCount) ||
      !Evaluator.canRematerialize(Store->getValueOperand()) ||
      !Evaluator.canRematerialize(Store->getPointerOperand()))
    return std::nullopt;
  LoadInst *ElementLoad = nullptr;
  BatchAAResults Aliases(Analyses.AA);
  Aliases.enableCrossIterationMode();
  for (LoadInst *Load : Evaluator.Loads)
    if (!ElementLoad && SE.getSCEV(Load->getPointerOperand()) == Address &&
        Load->getType() == Store->getValueOperand()->getType())
      ElementLoad = Load;
    else if (!Aliases.isNoAlias(getUnboundedLocation(*Load), getUnboundedLocation(*Store)))
      return std::nullopt;
  if (!ElementLoad)
    return std::nullopt;

  Value *OuterTripCount = B.CreateAdd(B.expandSCEV(OuterBackedgeCount), B.getInt32(1));
  Value *InnerTripCount = B.CreateAdd(B.expandSCEV(InnerBackedgeCount), B.getInt32(1));
  // The mask tells the vectorizer that the trip count does not wrap.
  Value *BoundedTripCount = B.CreateAnd(OuterTripCount, INT32_MAX);
  SmallVector<Value *> Conditions{B.CreateICmpSGE(OuterTripCount, B.getInt32(MinOuterTripCount))};
  for (auto [Condition, Expected] : *Guards)
    Conditions.push_back(Expected ? Condition : B.CreateNot(Condition));
  BranchInst *Guard = B.createGuardBranch(Conditions);

  PHINode *InnerIteration = B.openLoop();
  Value *Start = Evaluator.rematerializeAt(ElementLoad, B.getInt32(0), InnerIteration);
  Instruction *Update = Store->clone();
  Update->setOperand(
      1, Evaluator.rematerializeAt(Store->getPointerOperand(), B.getInt32(0), InnerIteration));
  PHINode *OuterIteration = B.openLoop();
  PHINode *Accumulator = B.createPhi(Start, InnerIteration->getParent());
  Evaluator.setValueAt(ElementLoad, OuterIteration, InnerIteration, Accumulator);
  Value *Next = Evaluator.rematerializeAt(Store->getValueOperand(), OuterIteration, InnerIteration);
  Accumulator->addIncoming(Next, B.GetInsertBlock());
  B.closeLoop(OuterIteration, BoundedTripCount);
  Update->setOperand(0, Next);
  B.Insert(Update);
  B.closeLoop(InnerIteration, InnerTripCount);
  B.CreateBr(L.getExitBlock());
  LoopVersion Version{Guard, InnerIteration->getParent()};
  Version.CheckKinds = {"outer trip count"};
  return Version;
}
