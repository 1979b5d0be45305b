// Rematerializes instructions in a given iteration of a loop nest.

#include "llvm-target/Transforms/Utils/IterationEvaluator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::Q7;

/// Bounds the depth of recursion.
static constexpr unsigned MaxInstructions = 400;

bool IterationEvaluator::canRematerialize(Value *V, unsigned Delay) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !Nest.contains(I) || !Visited.insert({V, Delay}).second)
    return true;
  if (Visited.size() > MaxInstructions || I->getType()->isVectorTy())
    return false;
  if (Value *Incoming = SelectedValues.lookup(V))
    return canRematerialize(Incoming, Delay);
  auto *Phi = dyn_cast<PHINode>(I);
  if (!Phi) {
    auto *Load = dyn_cast<LoadInst>(I);
    if (Load)
      Loads.insert(Load);
    return (Load ? Load->isSimple() : isSafeToSpeculativelyExecute(I) && !I->mayReadFromMemory()) &&
           all_of(I->operands(), [&](Value *Operand) { return canRematerialize(Operand, Delay); });
  }
  if (Phis.lookup(Phi).Step)
    return true;

  auto *Recurrence =
      SE.isSCEVable(Phi->getType()) ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Phi)) : nullptr;
  if (Recurrence && Recurrence->isAffine() &&
      Recurrence->getLoop()->getHeader() == Phi->getParent() &&
      SE.isLoopInvariant(Recurrence->getOperand(1), &Nest) &&
      B.canExpand(Recurrence->getOperand(1))) {
    Value *Start = Phi->getIncomingValueForBlock(Recurrence->getLoop()->getLoopPreheader());
    Phis[Phi] = {Start, B.expandSCEV(Recurrence->getOperand(1)), Recurrence->getLoop() != &Nest};
    return canRematerialize(Start, Delay);
  }
  if (!Nest.isInnermost() || Phi->getParent() != Nest.getHeader() || Delay == MaxDelay)
    return false;
  Value *Next = Phi->getIncomingValueForBlock(Nest.getLoopLatch());
  Phis[Phi] = {Next, nullptr, false};
  return canRematerialize(Next, Delay + 1);
}

Value *IterationEvaluator::rematerializePhi(PHINode &Phi, Value *Iteration, Value *InnerIteration) {
  assert(Phis.contains(&Phi) && "canRematerialize() has not accepted the phi");
  auto [Start, Step, IsInner] = Phis.lookup(&Phi);
  if (!Step)
    return rematerializeAt(Start, B.CreateSub(Iteration, B.getInt32(1)));
  Value *First = rematerializeAt(Start, Iteration);
  Value *Offset =
      B.CreateMul(B.CreateZExtOrTrunc(IsInner ? InnerIteration : Iteration, Step->getType()), Step);
  return Phi.getType()->isPointerTy() ? B.CreatePtrAdd(First, Offset) : B.CreateAdd(First, Offset);
}

Value *IterationEvaluator::rematerializeAt(Value *V, Value *Iteration, Value *InnerIteration) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !Nest.contains(I))
    return V;
  if (Value *Cached = Rematerialized.lookup({V, Iteration, InnerIteration}))
    return Cached;
  if (Value *Incoming = SelectedValues.lookup(V))
    return rematerializeAt(Incoming, Iteration, InnerIteration);
  Value *Result;
  if (auto *Phi = dyn_cast<PHINode>(I)) {
    Result = rematerializePhi(*Phi, Iteration, InnerIteration);
  } else {
    Result = B.insertClone(*I, IsSpeculative, [&](Value *Operand) {
      return rematerializeAt(Operand, Iteration, InnerIteration);
    });
  }
  return Rematerialized[{V, Iteration, InnerIteration}] = Result;
}
