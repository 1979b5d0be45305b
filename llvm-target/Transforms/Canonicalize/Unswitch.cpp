// Canonicalizes innermost loops to the form that the pipeliner and the vectorizer require: one
// block and a computable trip count. Unswitches loops with vector operations on their invariant
// conditions, after IntegerAddresses.cpp and before MakeCountable.cpp. Also unswitches an outer
// loop on a switch that selects its inner loop.
//
//   for (i) { if (c) A; else B; }   =>   if (c) for (i) A; else for (i) B;

#include "llvm-target/Analysis/LoopAnalysisCache.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Transforms/Canonicalize/Canonicalize.h"
#include "llvm-target/Transforms/Utils/LoopVersionBuilder.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::Q7;

/// SCEVExpander cannot expand a bound of `n / d`, as d may be zero. A frozen quotient is a
/// SCEVUnknown, which it reuses.
static void freezeQuotients(Function &F) {
  for (Instruction &I : instructions(F))
    if ((I.getOpcode() == Instruction::UDiv || I.getOpcode() == Instruction::URem) &&
        !isa<Constant>(I.getOperand(1))) {
      auto *Frozen = new FreezeInst(&I, "", std::next(I.getIterator()));
      I.replaceAllUsesWith(Frozen);
      Frozen->setOperand(0, &I);
    }
}

/// Returns a branch, switch or vector select with an invariant condition, if L has vector
/// operations.
static Instruction *findInvariantBranch(const Loop &L) {
  Instruction *Found = nullptr;
  bool HasVectors = false;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      HasVectors |= I.getType()->isVectorTy();
      bool IsConditional = I.isTerminator() ? I.getNumSuccessors() > 1
                                            : isa<SelectInst>(I) && I.getType()->isVectorTy();
      if (!Found && IsConditional && I.getOperand(0)->getType()->isIntegerTy() &&
          !isa<Constant>(I.getOperand(0)) && L.isLoopInvariant(I.getOperand(0)))
        Found = &I;
    }
  return HasVectors ? Found : nullptr;
}

/// Returns an invariant switch that selects one of the inner loops of L, as for a pixel format.
/// LICM would hoist the run-time checks and constants of all of those loops ahead of L.
static Instruction *findLoopSelectingSwitch(const Loop &L, const DominatorTree &DT) {
  constexpr int MaxNestSize = 4 * MaxGrowth, MaxSharedSize = 60;
  for (BasicBlock *Block : L.blocks()) {
    auto *Switch = dyn_cast<SwitchInst>(Block->getTerminator());
    if (!Switch || !Switch->getNumCases() || !L.isLoopInvariant(Switch->getCondition()))
      continue;
    // Unswitching duplicates only the other blocks.
    auto IsInOneCase = [&](const BasicBlock *Inner) {
      return any_of(successors(Block), [&](BasicBlock *Case) {
        return Case->getSinglePredecessor() && DT.dominates(Case, Inner);
      });
    };
    int SharedSize = 0;
    for (BasicBlock *Other : L.blocks())
      SharedSize += IsInOneCase(Other) ? 0 : Other->size();
    if (L.getSubLoops().size() > 1 && SharedSize <= MaxSharedSize &&
        computeLoopSize(L) <= MaxNestSize &&
        all_of(L, [&](const Loop *Inner) { return IsInOneCase(Inner->getHeader()); }))
      return Switch;
  }
  return nullptr;
}

/// Unswitches one case of Branch, which may be null. Returns the header of the clone for that case,
/// or null. L keeps the other cases.
static BasicBlock *unswitchLoop(Loop &L, Instruction *Branch, ScalarEvolution &SE) {
  if (!Branch)
    return nullptr;
  Value *Condition = Branch->getOperand(0);
  auto *Switch = dyn_cast<SwitchInst>(Branch);
  LoopVersionBuilder B(L, SE);
  ConstantInt *CaseValue = Switch ? Switch->case_begin()->getCaseValue() : B.getTrue();
  B.createGuardBranch(B.CreateICmpEQ(Condition, CaseValue));
  ValueToValueMapTy VMap;
  B.enterClonedLoop(VMap, B.getStartValues(), /*KeepsExits=*/true);
  for (BasicBlock *Block : L.blocks())
    foldCondition(*cast<BasicBlock>(VMap[Block]), Condition, CaseValue);
  if (Switch) {
    Switch->case_begin()->getCaseSuccessor()->removePredecessor(Switch->getParent());
    SwitchInstProfUpdateWrapper(*Switch).removeCase(Switch->case_begin());
  }
  for (BasicBlock *Block : L.blocks())
    foldCondition(*Block, Condition, Switch ? Condition : B.getFalse());
  return cast<BasicBlock>(VMap[L.getHeader()]);
}

static void unswitchNests(LoopAnalysisCache &Analyses) {
  SmallVector<WeakVH> Headers;
  for (Loop *L : Analyses.get().LI.getLoopsInPreorder())
    if (L->getSubLoops().size() > 1)
      Headers.push_back(L->getHeader());
  for (const WeakVH &Header : Headers)
    while (Loop *L = Analyses.getLoopAt(Header)) {
      if (!unswitchLoop(*L, findLoopSelectingSwitch(*L, Analyses.get().DT), Analyses.get().SE))
        break;
      Analyses.invalidate();
    }
}

PreservedAnalyses CanonicalizeLoopsPass::run(Function &F, FunctionAnalysisManager &Manager) {
  LoopAnalysisCache Analyses(F, Manager);
  if (F.hasOptSize() || Manager.getResult<LoopAnalysis>(F).empty())
    return PreservedAnalyses::all();
  unswitchNests(Analyses);
  SmallVector<WeakVH> Headers;
  for (Loop *L : Analyses.get().LI.getLoopsInPreorder())
    if (L->isInnermost())
      Headers.push_back(L->getHeader());
  freezeQuotients(F);
  Analyses.invalidate();

  for (const WeakVH &First : Headers) {
    if (Loop *L = Analyses.getLoopAt(First); L && rewriteIntegerAddresses(*L, Analyses.get().SE))
      Analyses.invalidate();
    SmallVector<WeakVH> Worklist{First};
    int Budget = MaxGrowth;
    while (!Worklist.empty()) {
      Loop *L = Analyses.getLoopAt(Worklist.back());
      int Size = L ? computeLoopSize(*L) : INT_MAX;
      if (BasicBlock *Clone = Size <= Budget
                                  ? unswitchLoop(*L, findInvariantBranch(*L), Analyses.get().SE)
                                  : nullptr) {
        Budget -= Size;
        Worklist.push_back(Clone);
        Analyses.invalidate();
        continue;
      }
      makeLoopCountable(Worklist.back(), Analyses);
      Worklist.pop_back();
    }
  }
  return PreservedAnalyses::none();
}
