// Moves an ordered float sum of stored values to a loop of its own, so that the loop that computes
// them can be vectorized. The terms are added in the same order.
//
//   for (i = 0; i < n; i++)             for (i = 0; i < n; i++)
//     sum += y[i] = expf(x[i]);   =>      y[i] = expf(x[i]);
//                                       for (i = 0; i < n; i++)
//                                         sum += y[i];

#include "llvm-target/Transforms/Canonicalize/DistributeSum.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

/// Returns the addition of Term to a header phi, if only the code after L reads the sum.
static Instruction *findOrderedSum(Loop &L, Value *Term) {
  using namespace PatternMatch;
  for (PHINode &Phi : L.getHeader()->phis()) {
    Instruction *Next = dyn_cast<Instruction>(Phi.getIncomingValueForBlock(L.getHeader()));
    if (Next && Phi.hasOneUse() && match(Next, m_c_FAdd(m_Specific(&Phi), m_Specific(Term))) &&
        !Next->hasAllowReassoc() && all_of(Next->users(), [&](User *U) {
          return U == &Phi || !L.contains(cast<Instruction>(U));
        }))
      return Next;
  }
  return nullptr;
}

bool Q7::distributeOrderedSum(Loop &L, ScalarEvolution &SE) {
  BasicBlock *Body = L.getHeader(), *Preheader = L.getLoopPreheader();
  auto Writers = make_filter_range(*Body, [](Instruction &I) { return I.mayWriteToMemory(); });
  auto *Store = hasSingleElement(Writers) ? dyn_cast<StoreInst>(&*Writers.begin()) : nullptr;
  if (L.getNumBlocks() != 1 || !Store || !Store->isSimple() ||
      !Store->getValueOperand()->getType()->isFloatTy())
    return false;
  Value *Term = Store->getValueOperand();
  Instruction *Next = findOrderedSum(L, Term);
  auto *Address = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Store->getPointerOperand()));
  auto *Step = Address && Address->getLoop() == &L
                   ? dyn_cast<SCEVConstant>(Address->getStepRecurrence(SE))
                   : nullptr;
  const SCEV *BackedgeCount = SE.getBackedgeTakenCount(&L);
  SCEVExpander Expander(SE, "sum");
  Instruction *Entry = Preheader->getTerminator();
  // A shorter step would overwrite a part of the previous term.
  if (!Next || !Step || Step->getAPInt().abs().ult(sizeof(float)) ||
      isa<SCEVCouldNotCompute>(BackedgeCount) || !Expander.isSafeToExpandAt(BackedgeCount, Entry) ||
      !Expander.isSafeToExpandAt(Address->getStart(), Entry))
    return false;
  Value *Start = Expander.expandCodeFor(Address->getStart(), nullptr, Entry),
        *Count = Expander.expandCodeFor(BackedgeCount, nullptr, Entry);

  BasicBlock *Exit = L.getExitBlock(),
             *SumLoop = BasicBlock::Create(Body->getContext(), "sum", Body->getParent(), Exit);
  Body->getTerminator()->replaceSuccessorWith(Exit, SumLoop);
  Exit->replacePhiUsesWith(Body, SumLoop);
  IRBuilder Builder(SumLoop);
  Builder.SetCurrentDebugLocation(Next->getDebugLoc());
  PHINode *Pointer = Builder.CreatePHI(Start->getType(), 2),
          *Remaining = Builder.CreatePHI(Count->getType(), 2);
  auto *Sum = cast<PHINode>(Next->getOperand(Next->getOperand(0) == Term));
  Sum->moveBefore(*SumLoop, SumLoop->end());
  Sum->replaceIncomingBlockWith(Body, SumLoop);
  Sum->replaceIncomingBlockWith(Preheader, Body);
  Next->replaceUsesOfWith(Term,
                          Builder.CreateAlignedLoad(Term->getType(), Pointer, Store->getAlign()));
  Next->moveBefore(*SumLoop, SumLoop->end());
  Pointer->addIncoming(Start, Body);
  Pointer->addIncoming(Builder.CreatePtrAdd(Pointer, Step->getValue()), SumLoop);
  Remaining->addIncoming(Count, Body);
  Remaining->addIncoming(Builder.CreateSub(Remaining, ConstantInt::get(Count->getType(), 1)),
                         SumLoop);
  Builder.CreateCondBr(Builder.CreateIsNull(Remaining), Exit, SumLoop);
  return true;
}
