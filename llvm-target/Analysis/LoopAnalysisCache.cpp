// Recomputes the loop analyses after a transformation.

#include "llvm-target/Analysis/LoopAnalysisCache.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::Q7;

/// ScalarEvolution collects the guards of a loop along the chain of single predecessors, and
/// analyzes each earlier loop on that chain. Repeated after each transformation, that takes cubic
/// time in a long sequence of loops. A branch with two equal successors ends the chain.
void LoopAnalysisCache::insertGuardBarriers() {
  constexpr unsigned LoopsPerBarrier = 8, MaxLoopsWithoutBarriers = 16;
  const LoopInfo &Loops = Manager.getResult<LoopAnalysis>(F);
  if (Loops.getTopLevelLoops().size() <= MaxLoopsWithoutBarriers)
    return;
  SmallVector<BasicBlock *> Exits;
  for (auto [Index, L] : enumerate(reverse(Loops)))
    if (BasicBlock *Exit =
            Index && Index % LoopsPerBarrier == 0 ? L->getUniqueExitBlock() : nullptr;
        Exit && !Loops.getLoopFor(Exit) && !Exit->isEHPad())
      Exits.push_back(Exit);
  for (BasicBlock *Exit : Exits) {
    BasicBlock *Rest = Exit->splitBasicBlock(Exit->getFirstNonPHIIt());
    auto *Barrier = BranchInst::Create(Rest, Rest, ConstantInt::getTrue(F.getContext()));
    ReplaceInstWithInst(Exit->getTerminator(), Barrier);
    GuardBarriers.push_back(Barrier);
  }
  if (!Exits.empty())
    invalidate();
}

LoopAnalysisCache::~LoopAnalysisCache() {
  for (Value *Barrier : GuardBarriers)
    if (auto *Branch = cast_or_null<BranchInst>(Barrier)) {
      BasicBlock *Rest = Branch->getSuccessor(0);
      ConstantFoldTerminator(Branch->getParent());
      MergeBlockIntoPredecessor(Rest);
    }
  if (!GuardBarriers.empty())
    invalidate();
}

LoopStandardAnalysisResults &LoopAnalysisCache::get() {
  if (Results)
    return *Results;
  if (InvalidationCount > 1 && !std::exchange(HasGuardBarriers, true))
    insertGuardBarriers();
  return Results.emplace(LoopStandardAnalysisResults{
      Manager.getResult<AAManager>(F), Manager.getResult<AssumptionAnalysis>(F),
      Manager.getResult<DominatorTreeAnalysis>(F), Manager.getResult<LoopAnalysis>(F),
      Manager.getResult<ScalarEvolutionAnalysis>(F), Manager.getResult<TargetLibraryAnalysis>(F),
      Manager.getResult<TargetIRAnalysis>(F), nullptr});
}

void LoopAnalysisCache::invalidate() {
  Results.reset();
  ++InvalidationCount;
  Manager.invalidate(F, PreservedAnalyses::none());
  EliminateUnreachableBlocks(F);
}

Loop *LoopAnalysisCache::getLoopAt(Value *Header) {
  LoopStandardAnalysisResults &A = get();
  Loop *L = Header ? A.LI.getLoopFor(cast<BasicBlock>(Header)) : nullptr;
  if (!L || L->getHeader() != Header)
    return nullptr;
  // SCEVExpander needs a preheader for each loop in which an address varies.
  for (Loop *Enclosing = L; Enclosing; Enclosing = Enclosing->getParentLoop())
    if (Enclosing == L || !Enclosing->isLoopSimplifyForm()) {
      simplifyLoop(Enclosing, &A.DT, &A.LI, &A.SE, &A.AC, nullptr, false);
      formLCSSARecursively(*Enclosing, A.DT, &A.LI, &A.SE);
    }
  return L->isLoopSimplifyForm() ? L : nullptr;
}
