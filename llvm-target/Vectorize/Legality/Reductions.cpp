// Recognizes reductions, prefix sums, argmin and argmax among the loop-carried values.

#include "llvm-target/Vectorize/Legality/Reductions.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

namespace {

/// Decomposes the backedge value of an integer phi into Operation(phi, input).
struct ReductionMatcher {
  ExprDAG &DAG;
  Expr *State;
  unsigned Bits;
  Op Operation;
  bool Signed;
  DenseMap<Expr *, Expr *> Inputs{0};

  bool isMinMax() const { return Operation == Op::Min || Operation == Op::Max; }

  Expr *getIdentity() {
    if (State->IsMask)
      return DAG.getBool(Operation == Op::And);
    ValueRange All = ValueRange::getFullRange(Bits, Signed);
    return DAG.getConstant(Operation == Op::Min   ? All.High
                           : Operation == Op::Max ? All.Low
                                                  : -(Operation == Op::And));
  }

  Expr *getInput(Expr *N) {
    if (auto Found = Inputs.find(N); Found != Inputs.end())
      return Found->second;
    Expr *Result = matchInput(N->stripNoopCasts(Bits));
    return Inputs[N] = Result;
  }

  Expr *matchInput(Expr *N) {
    auto [A, B, C] = N->In;
    if (N == State)
      return getIdentity();
    if (N->Kind == Op::Select)
      return A->Phis ? matchGuardedMinMax(A, B, C) : matchSelect(A, B, C);
    if (N->Kind != Operation && !(N->Kind == Op::Sub && Operation == Op::Add))
      return nullptr;
    if (B->Phis && N->Kind != Op::Sub)
      std::swap(A, B);
    if (B->Phis || (isMinMax() && !(A->Values | B->Values).fitsInBits(Bits, Signed)))
      return nullptr;
    Expr *ChainInput = getInput(A);
    if (!ChainInput)
      return nullptr;
    if (Operation == Op::Add)
      return N->Kind == Op::Sub ? DAG.createSub(ChainInput, B) : DAG.createAdd(ChainInput, B);
    return isMinMax() ? DAG.createMinMax(Operation, B, ChainInput)
                      : DAG.createBitwise(Operation, B, ChainInput);
  }

  Expr *matchSelect(Expr *Mask, Expr *A, Expr *B) {
    // Assigning the absorbing element, 0 for And, equals reducing with it.
    auto GetArmInput = [&](Expr *N) {
      return (Operation == Op::And && N->equalsConstant(0)) ? N : getInput(N);
    };
    Expr *First = GetArmInput(A), *Second = GetArmInput(B);
    return First && Second ? DAG.createSelect(Mask, First, Second) : nullptr;
  }

  /// Matches `guard && x < min ? x : min`.
  Expr *matchGuardedMinMax(Expr *Mask, Expr *A, Expr *B) {
    if (Mask->Kind != Op::And || !isMinMax())
      return nullptr;
    auto [Guard, Compare, Unused] = Mask->In;
    if (Guard->Phis)
      std::swap(Guard, Compare);
    Expr *Inner = DAG.createSelect(Compare, A, B, Bits);
    return Guard->Phis || Inner->Kind == Op::Select ? nullptr : matchSelect(Guard, Inner, B);
  }
};

} // namespace

static Intrinsic::ID getIntrinsicID(Expr *N) {
  auto *Call = N->Kind == Op::Float ? dyn_cast<IntrinsicInst>(N->Source) : nullptr;
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

/// Whether `x > m ? x : m` or a similar select is independent of the order of the x. It ignores
/// NaNs in any order, so only signed zeros can differ.
static bool isFloatMinMaxSelect(Expr *N, Expr *State, Op Operation) {
  auto [Mask, A, B] = N->In;
  auto *Compare = Mask->Kind == Op::Float ? cast<FCmpInst>(Mask->Source) : nullptr;
  if (!Compare)
    return false;
  CmpInst::Predicate Predicate = Compare->getPredicate();
  if (A->stripNoopCasts(State->MinSourceBits) == State)
    std::swap(A, B), Predicate = CmpInst::getInversePredicate(Predicate);
  if (Mask->In[0] == State)
    Predicate = CmpInst::getSwappedPredicate(Predicate);
  if (Compare->hasNoNaNs())
    Predicate = CmpInst::getOrderedPredicate(Predicate);
  Expr *Operands[] = {A, State};
  return B == State && !A->Phis && std::is_permutation(Operands, Operands + 2, Mask->In.begin()) &&
         CmpInst::getStrictPredicate(Predicate) ==
             (Operation == Op::Max ? CmpInst::FCMP_OGT : CmpInst::FCMP_OLT) &&
         (Compare->hasNoSignedZeros() ||
          (getIntrinsicID(A) == Intrinsic::fabs && CmpInst::isStrictPredicate(Predicate)));
}

/// Whether N reduces State with Operation and may be reassociated across lanes.
static bool isFloatReduction(Expr *N, Expr *State, Op Operation, unsigned &Budget) {
  if (N == State)
    return true;
  if (N->Phis != State->Phis || !Budget)
    return false;
  --Budget;
  auto [A, B, C] = N->In;
  auto ContinuesChain = [&](Expr *Chain, Expr *Other) {
    return !Other->Phis && isFloatReduction(Chain, State, Operation, Budget);
  };
  bool IsMinMax = Operation == Op::Min || Operation == Op::Max;
  if (N->Kind == Op::Select)
    return A->Phis ? IsMinMax && isFloatMinMaxSelect(N, State, Operation)
                   : ContinuesChain(B, A) && ContinuesChain(C, A);
  if (N->Kind != Op::Float)
    return false;
  if (IsMinMax)
    return getIntrinsicID(N) == (Operation == Op::Min ? Intrinsic::minnum : Intrinsic::maxnum) &&
           (ContinuesChain(A, B) || ContinuesChain(B, A));
  auto *I = cast<Instruction>(N->Source);
  if (!isa<FPMathOperator>(I) || !I->hasAllowReassoc())
    return false;
  if (I->getOpcode() == (Operation == Op::Add ? Instruction::FAdd : Instruction::FMul))
    return ContinuesChain(A, B) || ContinuesChain(B, A);
  if (Operation == Op::Add && I->getOpcode() == Instruction::FSub)
    return ContinuesChain(A, B);
  return Operation == Op::Add &&
         is_contained({Intrinsic::fma, Intrinsic::fmuladd}, getIntrinsicID(N)) && !A->Phis &&
         ContinuesChain(C, B);
}

std::optional<Reduction> Q7::vectorize::matchReduction(ExprDAG &DAG, PHINode *Phi, Expr *State,
                                                       Expr *Next) {
  assert(State->Kind == Op::Phi && "State must be a Phi node");
  if (Phi->getType()->isFloatingPointTy()) {
    for (Op Operation : {Op::Add, Op::Mul, Op::Min, Op::Max})
      if (unsigned Budget = 1000; isFloatReduction(Next, State, Operation, Budget))
        return Reduction{Reduction::FloatingPoint, Operation, Phi, State, Next};
    return std::nullopt;
  }
  for (Op Operation : {Op::Add, Op::Min, Op::Max, Op::And, Op::Or, Op::Xor})
    for (bool Signed : {true, false}) {
      ReductionMatcher Matcher{DAG, State, Phi->getType()->getIntegerBitWidth(), Operation, Signed};
      if (Expr *Input = Matcher.getInput(Next)) {
        if (Input->IsMask)
          Input = DAG.createSelect(Input, DAG.getConstant(1), DAG.getConstant(0));
        return Reduction{Reduction::Integer, Operation, Phi, State, Input, Signed};
      }
    }
  return std::nullopt;
}

/// Whether the low Bits bits of N are an affine function of the iteration number.
static bool isAffineInInduction(Expr *N, unsigned Bits) {
  N = N->stripNoopCasts(Bits);
  if (N->Kind == Op::Add || N->Kind == Op::Sub || N->Kind == Op::Mul)
    return isAffineInInduction(N->In[0], Bits) && N->In[1]->IsUniform;
  return N->IsUniform || N->Kind == Op::Induction;
}

/// Matches `if (condition) index = i`. The condition may be the one that updates a min/max
/// reduction.
static std::optional<Reduction> matchArgMinMax(LoopModel &Model, PHINode *Phi, Expr *State,
                                               Expr *Next) {
  unsigned Bits = Phi->getType()->getPrimitiveSizeInBits();
  Next = Next->stripNoopCasts(Bits);
  if (Next->Kind != Op::Select || !Phi->getType()->isIntegerTy())
    return std::nullopt;
  auto [Condition, Selected, Otherwise] = Next->In;
  if (Selected->stripNoopCasts(Bits) == State)
    std::swap(Selected, Otherwise), Condition = Model.DAG.createNot(Condition);
  for (Expr *Nested; (Nested = Selected->stripNoopCasts(Bits))->Kind == Op::Select;) {
    bool IsSwapped = Nested->In[1]->stripNoopCasts(Bits) == State;
    if (Nested->In[2 - IsSwapped]->stripNoopCasts(Bits) != State)
      return std::nullopt;
    Condition = Model.DAG.createAnd(Condition,
                                    IsSwapped ? Model.DAG.createNot(Nested->In[0]) : Nested->In[0]);
    Selected = Nested->In[1 + IsSwapped];
  }
  if (Otherwise->stripNoopCasts(Bits) != State || !isAffineInInduction(Selected, Bits))
    return std::nullopt;
  Reduction Found{Reduction::ArgMinMax, Op::Max, Phi, State, Selected, false, Condition};
  if (!Condition->Phis)
    return Found;
  if (Condition->Kind != Op::Less && Condition->Kind != Op::LessEqual)
    return std::nullopt;
  for (auto [Index, MinMax] : enumerate(Model.Reductions)) {
    if (MinMax.Kind != Reduction::Integer ||
        (MinMax.Operation != Op::Min && MinMax.Operation != Op::Max))
      continue;
    Expr *Best = Model.DAG.createWrap(MinMax.State, MinMax.State->MinSourceBits, MinMax.IsSigned);
    if (Condition->In[MinMax.Operation == Op::Min] == Best &&
        Condition->In[MinMax.Operation == Op::Max] == MinMax.Input) {
      Found.MinMaxReductionIndex = Index, Found.UpdatesOnTie = Condition->Kind == Op::LessEqual;
      return Found;
    }
  }
  return std::nullopt;
}

static bool reportRecurrence(LoopModel &Model, PHINode &Phi) {
  return Model.reportFailure("LoopCarriedDependence", "loop-carried dependence on ",
                             describeVariable("Variable", Phi),
                             " is not a reduction or an induction");
}

bool Q7::vectorize::findReductions(LoopModel &Model,
                                   ArrayRef<std::tuple<PHINode *, Expr *, Expr *>> Phis) {

  uint64_t Stored = 0;
  for (const StridedAccess &Store : Model.Stores)
    Stored |= Store.Stored->Phis | Store.Mask->Phis;
  for (const Scatter &Store : Model.Scatters)
    Stored |= Store.Stored->Phis | Store.Mask->Phis;
  for (const Histogram &H : Model.Histograms)
    Stored |= H.Index->Phis | H.Mask->Phis;
  SmallVector<std::tuple<PHINode *, Expr *, Expr *>> Unmatched;
  for (auto [Phi, State, Next] : Phis) {
    if (auto Found = matchReduction(Model.DAG, Phi, State, Next))
      Model.Reductions.push_back(*Found);
    else
      Unmatched.emplace_back(Phi, State, Next);
  }
  for (Reduction &R : Model.Reductions)
    if (R.Kind == Reduction::Integer && R.Operation == Op::Add && (Stored & R.State->Phis) &&
        R.State->MinSourceBits <= 32 && isPowerOfTwo(R.Phi->getType()->getIntegerBitWidth()))
      R.Kind = Reduction::Scan, Stored &= ~R.State->Phis;
  for (auto [Phi, State, Next] : Unmatched)
    if (Stored & State->Phis)
      return reportRecurrence(Model, *Phi);
  for (const Reduction &R : Model.Reductions)
    if (Stored & R.State->Phis)
      return Model.reportFailure("StoredReduction", "loop-carried dependence on ",
                                 describeVariable("Variable", *R.Phi),
                                 " is a reduction whose intermediate values are stored; only "
                                 "integer sums of at most 32 bits support that");
  if (Stored)
    return Model.reportFailure("StoredInnerRecurrence",
                               "a store depends on a loop-carried value of an inner loop");
  for (auto [Phi, State, Next] : Unmatched) {
    auto Found = matchArgMinMax(Model, Phi, State, Next);
    if (!Found && Phi->getType()->isFloatingPointTy())
      return Model.reportFailure("FloatingPointRecurrence", "loop-carried dependence on ",
                                 describeVariable("Variable", *Phi),
                                 " is not a floating-point reduction that may be reassociated; a "
                                 "sum, product, minimum or maximum needs -ffast-math");
    if (!Found)
      return reportRecurrence(Model, *Phi);
    Model.Reductions.push_back(*Found);
  }
  return true;
}
