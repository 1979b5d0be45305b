// Emits the values of a nest at given loop indices. An induction or an address is computed from its
// affine form, and any other instruction is cloned.

#include "llvm-target/Vectorize/Tiling/NestEvaluator.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// Bounds the depth of recursion.
static constexpr unsigned MaxInstructions = 400;

bool NestEvaluator::prepareAffineForm(Instruction &I) {
  LoopList Loops = Nest.getLoopsAround(I);
  std::optional<NestAddress> Form = Nest.getAffineForm(&I, I, Loops);
  if (!Form)
    return false;
  ExpandedForm &Expanded = AffineForms[&I];
  Expanded.Start = Nest.Builder.expandSCEV(Form->Start);
  for (auto [L, Step] : zip_equal(reverse(Loops), reverse(Form->Steps)))
    if (!Step->isZero()) {
      Expanded.Steps.emplace_back(L, Nest.Builder.expandSCEV(Step));
      UsedLoops.insert(L);
    }
  return true;
}

bool NestEvaluator::preparePhi(PHINode &Phi) {
  const Loop *L = Nest.getLoop(Phi);
  if (Value *Merged = Nest.getMergedValue(&Phi)) {
    auto *Definition = dyn_cast<Instruction>(Merged);
    bool IsLiveOut =
        Definition && Nest.Root.contains(Definition) && !Nest.getLoop(*Definition)->contains(L);
    return (!IsLiveOut || (RecurrenceScope && RecurrenceScope->contains(L))) && prepare(Merged);
  }
  if (Phi.getParent() != L->getHeader() || !RecurrenceScope || L == RecurrenceScope ||
      !RecurrenceScope->contains(L))
    return false;
  Recurrences.insert(&Phi);
  return all_of(Phi.incoming_values(), [&](Value *Incoming) { return prepare(Incoming); });
}

bool NestEvaluator::prepare(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !Nest.Root.contains(I) || !Visited.insert(V).second)
    return true;
  if (Visited.size() > MaxInstructions || I->getType()->isVectorTy())
    return false;
  if ((isa<PHINode>(I) || I->getType()->isPointerTy()) && prepareAffineForm(*I))
    return true;
  if (auto *Phi = dyn_cast<PHINode>(I))
    return preparePhi(*Phi);
  auto *Load = dyn_cast<LoadInst>(I);
  if (Load)
    Loads.insert(Load);
  bool IsPure = (I->isIntDivRem() && !IsSpeculative) ||
                (isSafeToSpeculativelyExecute(I) && !I->mayReadFromMemory());
  return (Load ? Load->isSimple() && !IsSpeculative : IsPure) &&
         all_of(I->operands(), [&](Value *Operand) { return prepare(Operand); });
}

Value *NestEvaluator::emit(Value *V, NestPoint &Point) {
  if (Value *Known = Point.Values.lookup(V))
    return Known;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !Nest.Root.contains(I))
    return V;
  assert(isPrepared(V) && "prepare() has not accepted V");
  LoopVersionBuilder &B = Nest.Builder;
  Value *Result;
  if (auto Form = AffineForms.find(V); Form != AffineForms.end()) {
    Result = Form->second.Start;
    for (auto [L, Step] : Form->second.Steps) {
      Value *Offset = B.CreateMul(B.CreateZExtOrTrunc(Point.Indices.at(L), Step->getType()), Step);
      Result = V->getType()->isPointerTy() ? B.CreatePtrAdd(Result, Offset)
                                           : B.CreateAdd(Result, Offset);
    }
  } else if (Value *Merged = Nest.getMergedValue(V)) {
    Result = emit(Merged, Point);
  } else {
    assert(!isa<PHINode>(I) && "the caller must provide the value of a recurrence");
    Result = B.insertClone(*I, IsSpeculative, [&](Value *Operand) { return emit(Operand, Point); });
  }
  return Point.Values[V] = Result;
}

Value *NestEvaluator::emitConjunction(ArrayRef<std::pair<Value *, bool>> Terms, NestPoint Point) {
  auto Emitted = to_vector(Terms);
  for (auto &Term : Emitted)
    Term.first = emit(Term.first, Point);
  return vectorize::emitConjunction(Nest.Builder, Emitted);
}
