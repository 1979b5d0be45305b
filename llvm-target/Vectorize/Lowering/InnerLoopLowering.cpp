#include "llvm-target/Vectorize/Lowering/InnerLoopLowering.h"
#include "llvm-target/Vectorize/Lowering/LoopSkeleton.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

double Q7::vectorize::getLikelyTripCount(const InnerLoop &Inner) {
  constexpr double TypicalTripCount = 24;
  return isa<Constant>(Inner.Trips) ? Inner.MaxCount : TypicalTripCount;
}

bool InnerLoopLowering::variesInLoop(Expr *N, const Loop *Inner) {
  if (auto Found = LoopVariance.find({N, Inner}); Found != LoopVariance.end())
    return Found->second;
  bool Varies;
  if (N->Kind == Op::Phi)
    Varies = any_of(Model.InnerStates, [&](const InnerState &State) {
      return State.State->Index == N->Index && Inner->contains(State.Owner);
    });
  else if (N->Kind == Op::Inner)
    Varies = Inner != Model.InnerStates[N->Index].Owner &&
             Inner->contains(Model.InnerStates[N->Index].Owner);
  else if (N->Kind == Op::Load)
    Varies =
        any_of(Model.Loads[N->Index].Inner, [&](auto Step) { return Inner->contains(Step.first); });
  else if (N->Kind == Op::Saturated)
    Varies = true; // lowerSaturated emits it at the depth of its user
  else
    Varies = any_of(N->In, [&](Expr *Operand) { return Operand && variesInLoop(Operand, Inner); });
  return LoopVariance[{N, Inner}] = Varies;
}

void InnerLoopLowering::emitInPreheader(function_ref<void()> Emit) {
  assert(!OpenLoops.empty() && "no inner loop is open");
  OpenLoop Suspended = OpenLoops.pop_back_val();
  // Cached saturated values may be defined in the suspended loop, so Emit must not reuse them.
  BasicBlock *Preheader = nullptr;
  Widener.runWithoutSaturatedValues([&] { Preheader = VB.appendToBlock(Suspended.Before, Emit); });
  Suspended.Header->replacePhiUsesWith(std::exchange(Suspended.Before, Preheader), Preheader);
  OpenLoops.push_back(Suspended);
}

PHINode *InnerLoopLowering::createHeaderPhi(const OpenLoop &Open, Value *First) {
  PHINode *Phi = PHINode::Create(First->getType(), 2);
  Phi->insertInto(Open.Header, Open.Header->begin());
  Phi->addIncoming(First, Open.Before);
  return Phi;
}

Value *InnerLoopLowering::createPointerInduction(const AccessGroup &S, Value *Pointer) {
  for (auto [Step, Stride] : zip(S.Inner, S.InnerStrides))
    for (OpenLoop &Open : OpenLoops)
      if (Open.Shape.Source == Step.first)
        Pointer = Open.Steps.emplace_back(createHeaderPhi(Open, Pointer), Stride).first;
  return Pointer;
}

const InnerLoop &InnerLoopLowering::getInnerLoop(const Loop *Source) const {
  return *find_if(Model.InnerLoops, [&](auto &Inner) { return Inner.Source == Source; });
}

std::optional<SumOfProducts> InnerLoopLowering::planInnerSum(const InnerState &State) {
  unsigned Width = State.State->MinSourceBits;
  for (unsigned Lane = MinBits; State.Addend && Lane <= std::min(Width, 32U); Lane *= 2) {
    SumOfProducts Sum = Macs.matchSum(State.Addend, Lane, Width);
    ValueRange Total = State.isWide()
                           ? State.Total
                           : Sum.Values * ValueRange{0, getInnerLoop(State.Owner).MaxCount};
    bool Fits =
        getAccumulatorBits(Lane) >= Width || Total.fitsInBits(getAccumulatorBits(Lane), true);
    if (State.isWide())
      Fits &= Lane > 8 && (State.Start->IsUniform || State.Start->Values.fitsInBits(32));
    if (Fits && Sum.WideTerms.empty() && Sum.createBias(DAG)->equalsConstant(0) &&
        (Lane < Width || any_of(Sum.Terms, [](const Term &T) { return T.isProduct(); })))
      return Sum;
  }
  return std::nullopt;
}

Registers InnerLoopLowering::initializeWideSum(Expr *Start, unsigned Lane) {
  bool IsProduct = Lane == 32 && !Start->IsUniform;
  Registers Accumulators = Packs.initializeAccumulators(IsProduct ? nullptr : Start, Lane);
  SumOfProducts Sum{Lane, 64};
  if (IsProduct)
    Sum.Terms.push_back({Start, DAG.getConstant(1), false});
  Macs.accumulateSum(Sum, Accumulators);
  return Accumulators;
}

Expr *InnerLoopLowering::takeInnerTotal(SumOfProducts &Sum) {
  if (Sum.WideTerms.size() != 1)
    return nullptr;
  auto [Term, Factor, IsNegated] = Sum.WideTerms[0];
  Expr *Total = Term->stripNoopCasts(Sum.DemandedBitCount);
  if (Total->Kind != Op::Inner || !Model.InnerStates[Total->Index].isWide() ||
      !Factor->equalsConstant(1) || IsNegated)
    return nullptr;
  std::optional<SumOfProducts> Inner = planInnerSum(Model.InnerStates[Total->Index]);
  if (!Inner || Inner->Lane != Sum.Lane)
    return nullptr;
  Sum.WideTerms.clear();
  Sum.DropsWrap |= Total != Term->stripNoopCasts();
  return Total;
}

void InnerLoopLowering::emitInnerLoop(const Loop *Source) {
  if (!OpenLoops.empty() && !OpenLoops.back().Shape.Source->contains(Source))
    return emitInPreheader([&] { emitInnerLoop(Source); });
  const InnerLoop &Shape = getInnerLoop(Source);
  struct Recurrence {
    unsigned Index;
    std::optional<SumOfProducts> Sum;
    WideValue Start;
    Registers Phis, Next;
  };
  SmallVector<Recurrence, 2> Recurrences;
  for (auto [Index, State] : enumerate(Model.InnerStates)) {
    if (State.Owner != Source)
      continue;
    Recurrence R{unsigned(Index),
                 planInnerSum(State),
                 {std::max(State.State->MinSourceBits, MinBits)},
                 {},
                 {}};
    if (State.isWide() && !R.Sum) {
      InnerResults[Index] =
          Context.reportFailure("an inner loop's sum does not fit the accumulators", 32);
      continue;
    }
    R.Start.Parts = State.isWide() ? initializeWideSum(State.Start, R.Sum->Lane)
                                   : Widener.widenInOrder(State.Start, R.Start.Bits);
    Recurrences.push_back(R);
  }

  OpenLoops.push_back({Shape, VB.BodyBuilder.GetInsertBlock(), VB.createBlock("inner"), {}});
  VB.enterBlock(OpenLoops.back().Header);
  for (Recurrence &R : Recurrences) {
    Registers First = R.Sum && !Model.InnerStates[R.Index].isWide()
                          ? Registers(Plan.getPartCount(R.Sum->Lane), VB.createZeroAccumulator())
                          : R.Start.Parts;
    for (Value *Part : First)
      R.Phis.push_back(createHeaderPhi(OpenLoops.back(), Part));
    if (!R.Sum)
      Widener.bindPhi(Model.InnerStates[R.Index].State, {R.Start.Bits, R.Phis});
  }
  for (const AccessGroup &S : Model.Groups)
    if (!S.Inner.empty() && S.Inner.back().first == Source)
      Streams.loadGroup(S);
  for (Recurrence &R : Recurrences) {
    R.Next = R.Sum ? R.Phis : Widener.widenInOrder(Model.InnerStates[R.Index].Next, R.Start.Bits);
    if (R.Sum)
      Macs.accumulateSum(*R.Sum, R.Next);
  }

  BasicBlock *Latch = VB.BodyBuilder.GetInsertBlock();
  for (Recurrence &R : Recurrences)
    for (auto [Phi, Next] : zip(R.Phis, R.Next))
      cast<PHINode>(Phi)->addIncoming(VB.BodyBuilder.CreateBitCast(Next, Phi->getType()), Latch);
  for (auto [Pointer, Stride] : OpenLoops.back().Steps)
    Pointer->addIncoming(VB.BodyBuilder.CreatePtrAdd(Pointer, Stride), Latch);
  double ExecutionCount = 1;
  for (const OpenLoop &Open : OpenLoops)
    ExecutionCount *= getLikelyTripCount(Open.Shape);
  OpenLoop Open = OpenLoops.pop_back_val();
  BranchInst::Create(Open.Header, Open.Before)
      ->setDebugLoc(VB.BodyBuilder.getCurrentDebugLocation());
  if (Latch == Open.Header)
    Context.InnerBodies.emplace_back(Latch, ExecutionCount);
  VB.closeLoop(Open.Before, Open.Header, VB.createBlock("outer"), Shape.Trips);

  for (Recurrence &R : Recurrences) {
    if (R.Sum && Model.InnerStates[R.Index].isWide()) {
      InnerResults[R.Index] = {32, Packs.readAccumulators(R.Next, R.Sum->Lane, 32)};
      InnerTotals[R.Index] = R.Next;
      continue;
    }
    WideValue Result{R.Start.Bits,
                     R.Sum ? Packs.readAccumulators(R.Next, R.Sum->Lane, R.Start.Bits) : R.Next};
    for (auto [Part, Start] : zip(Result.Parts, R.Start.Parts))
      if (R.Sum && !Model.InnerStates[R.Index].Start->equalsConstant(0))
        Part = VB.createOp(getOpcode(Family::ADD, Result.Bits), {Part, Start});
    InnerResults[R.Index] = Result;
  }
}

WideValue InnerLoopLowering::lowerLiveOut(Expr *N) {
  assert(N->Kind == Op::Inner && "N must be the result of an inner loop");
  if (!InnerResults.contains(N->Index))
    emitInnerLoop(Model.InnerStates[N->Index].Owner);
  return InnerResults[N->Index];
}

Registers InnerLoopLowering::getLiveOutAccumulators(Expr *N, const Registers &Default) {
  lowerLiveOut(N);
  return InnerTotals.lookup_or(N->Index, Default);
}

bool InnerLoopLowering::shouldHoist(Expr *N) {
  return !OpenLoops.empty() && !variesInLoop(N, OpenLoops.back().Shape.Source);
}
