// Outer-loop vectorization. See InnerLoopTranslator.h.

#include "llvm-target/Vectorize/Legality/InnerLoopTranslator.h"
#include "llvm-target/Vectorize/Legality/ExprTranslator.h"
#include "llvm-target/Vectorize/Legality/PhiTranslator.h"
#include "llvm-target/Vectorize/Legality/Reductions.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

Expr *InnerLoopTranslator::reportUnsupportedRecurrence(PHINode &Phi, Value *LiveOut) {
  Model.reportFailure("UnsupportedInnerRecurrence", "loop-carried dependence on ",
                      describeVariable("Variable", Phi),
                      " in an inner loop has the unsupported type ",
                      RemarkArgument("Type", Phi.getType()));
  return getPlaceholder(LiveOut);
}

bool InnerLoopTranslator::addInnerLoop(const Loop &Inner) {
  auto Count = computeTripCount(Inner);
  if (!Count || Count->second > UINT32_MAX)
    return Model.reportFailure("UnknownInnerTripCount",
                               "could not determine number of iterations of the inner loop at ",
                               RemarkArgument("Location", Inner.getStartLoc()));
  Model.InnerLoops.push_back({&Inner, Count->first, Count->second});

  // The inner loop's zero-trip guard becomes a run-time check of the vector loop.
  auto IsInTripCount = [&](Value *V) {
    return SCEVExprContains(
        Count->first, [&](const SCEV *Part) { return !isa<Constant>(V) && Part == SE.getSCEV(V); });
  };
  BasicBlock *Preheader = Inner.getLoopPreheader(), *Guard = Preheader->getSinglePredecessor();
  auto *Branch =
      Guard && L.contains(Guard) ? dyn_cast<BranchInst>(Guard->getTerminator()) : nullptr;
  auto *Condition =
      Branch && Branch->isConditional() ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
  if (Condition && L.isLoopInvariant(Condition) && any_of(Condition->operands(), IsInTripCount)) {
    bool EntersOnTrue = Branch->getSuccessor(0) == Preheader;
    Model.Assumptions.emplace_back(Condition, EntersOnTrue);
    Translator.setTranslation(Condition, DAG.getBool(EntersOnTrue));
  }
  return true;
}

Expr *InnerLoopTranslator::translateExitValue(const Loop &Inner, Value *LiveOut) {
  if (Inner.isLoopInvariant(LiveOut))
    return Translator.translateValue(LiveOut);
  if (Expr *Cached = ExitValues.lookup(LiveOut))
    return Cached;
  auto GetBackedgeValue = [&](PHINode &Phi) {
    return Phi.getIncomingValueForBlock(Inner.getLoopLatch());
  };
  for (PHINode &Phi : Inner.getHeader()->phis())
    if (isa<Instruction>(GetBackedgeValue(Phi)) &&
        any_of(GetBackedgeValue(Phi)->users(),
               [&](User *U) { return !Inner.contains(cast<Instruction>(U)); }))
      Translator.translateValue(&Phi);

  const auto &Recurrences = Phis.getRecurrences();
  auto IsInnerPhi = [&](auto &Entry) { return Entry.first->getParent() == Inner.getHeader(); };
  uint64_t DefinedPhis = 0, UsedPhis = 0;
  SmallVector<Expr *> Results;
  // Translating a backedge value can append recurrences.
  for (size_t Index = 0; Index < Recurrences.size(); ++Index) {
    auto [Phi, State] = Recurrences[Index];
    if (!IsInnerPhi(Recurrences[Index]))
      continue;
    if (State->IsMask || !isPowerOfTwo(getBitWidth(Phi)))
      return reportUnsupportedRecurrence(*Phi, LiveOut);
    Expr *Start = Translator.translateExact(Phi->getIncomingValueForBlock(Inner.getLoopPreheader()),
                                            State->isSigned());
    InnerState Recurrence{&Inner, State, Start,
                          Translator.translateExact(GetBackedgeValue(*Phi), State->isSigned())};
    std::optional<Reduction> Match = matchReduction(DAG, Phi, State, Recurrence.Next);
    bool IsSum = Match && Match->Kind == Reduction::Integer && Match->Operation == Op::Add &&
                 !Match->Input->IsUniform;
    if (IsSum)
      Recurrence.Addend = Match->Input;
    // If min/max is the only recurrence, its range is that of its initial value and its inputs.
    if (Match && Match->Kind == Reduction::Integer &&
        is_contained({Op::Min, Op::Max}, Match->Operation) && !Match->Input->Phis &&
        count_if(Recurrences, IsInnerPhi) == 1) {
      Recurrence.Start = DAG.createWrap(Start, getBitWidth(Phi), Match->IsSigned);
      if (ValueRange Hull = Recurrence.Start->Values | Match->Input->Values;
          Hull.getMinLaneBits() < State->MinSourceBits) {
        State = Recurrence.State = DAG.createExpr(Op::Phi, Hull, {}, State->Index);
        Recurrence.Next = DAG.createMinMax(Match->Operation, State, Match->Input);
      }
    }
    DefinedPhis |= State->Phis,
        UsedPhis |= (IsSum ? Recurrence.Addend : Recurrence.Next)->Phis | Start->Phis;
    Results.push_back(DAG.createExpr(
        Op::Inner, IsSum && Recurrence.isWide() ? computeWideSumRange(Recurrence) : State->Values,
        {}, Model.InnerStates.size()));
    ExitValues[GetBackedgeValue(*Phi)] = Results.back();
    Model.InnerStates.push_back(Recurrence);
  }
  for (Expr *Result : Results) {
    Result->Phis = UsedPhis & ~DefinedPhis;
    // A sum cannot stay in accumulators if the loop uses its intermediate values.
    if (InnerState &Recurrence = Model.InnerStates[Result->Index];
        UsedPhis & Recurrence.State->Phis)
      Recurrence.Addend = nullptr;
    if (InnerState &Recurrence = Model.InnerStates[Result->Index];
        Recurrence.isWide() && !Recurrence.Addend)
      return reportUnsupportedRecurrence(*Recurrences[Recurrence.State->Index].first, LiveOut);
  }
  if (Expr *Result = ExitValues.lookup(LiveOut))
    return Result;
  Model.reportFailure("UnsupportedInnerLiveOut",
                      describeVariable("Variable", *cast<Instruction>(LiveOut)),
                      " is used after an inner loop and is not a recurrence of it");
  return getPlaceholder(LiveOut);
}

ValueRange InnerLoopTranslator::computeWideSumRange(InnerState &Recurrence) {
  constexpr uint64_t MaxProducts = 1 << 14;
  InnerLoop &Inner = *find_if(
      Model.InnerLoops, [&](auto &Candidate) { return Candidate.Source == Recurrence.Owner; });
  if (Recurrence.Addend->Values.fitsInBits(33, true) && Inner.MaxCount > MaxProducts) {
    Model.addCheck("inner trip count", SE.getConstant(Inner.Count->getType(), MaxProducts),
                   Inner.Count);
    Inner.MaxCount = MaxProducts;
  }
  ValueRange Total =
      Recurrence.Addend->Values.fitsInBits(64, true)
          ? Recurrence.Start->Values + Recurrence.Addend->Values * ValueRange{0, Inner.MaxCount}
          : Recurrence.State->Values;
  return Recurrence.Total = Total.fitsInBits(64, true) ? Total : Recurrence.State->Values;
}
