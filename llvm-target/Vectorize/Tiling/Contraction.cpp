// Recognizes a tensor contraction. See Contraction.h.

#include "llvm-target/Vectorize/Tiling/Contraction.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// The elements of a window fit one vector. A longer first dimension is no window.
static constexpr unsigned MaxWindowTerms = 32, MaxWindowWidth = 7;
static constexpr unsigned MaxSumTerms = 256;

namespace {

/// One multiplication of the source, over all iterations of the loops around it.
struct Product {
  Factor Left, Right;
  SmallVector<Dimension, 4> Dimensions;
};

class ContractionMatcher {
public:
  ContractionMatcher(AffineNest &Nest, const NestReduction &Reduction,
                     const SmallPtrSetImpl<const Loop *> &ConditionLoops)
      : Nest(Nest), SE(Nest.SE), Reduction(Reduction), ConditionLoops(ConditionLoops) {}
  std::optional<Contraction> run();

private:
  std::optional<Factor> matchFactor(Value *V) const;
  bool addProduct(Value *V, const Loop *Scope);
  bool addTerms(Value *Sum, const Loop *Scope, SmallVectorImpl<Value *> &Addends);
  bool matchSum();
  bool rerollProducts();
  bool assignDimensions();
  bool selectDepthDimension();
  void selectWindow();
  void selectRowDimension();

  AffineNest &Nest;
  ScalarEvolution &SE;
  const NestReduction &Reduction;
  const SmallPtrSetImpl<const Loop *> &ConditionLoops;
  Contraction Match;
  SmallVector<Product, 1> Products;
  unsigned TermCount = 0;
  /// The loops that add to the sum only under the conditions of the nest.
  SmallPtrSet<const Loop *, 4> SkippingLoops;
};

} // namespace

unsigned Contraction::getLaneBits() const {
  auto IsByte = [](const Factor &F) { return getAccessSize(*F.Load) == 1 && !F.Offset; };
  return IsByte(Left) && IsByte(Right) ? 8 : 16;
}

std::optional<Factor> ContractionMatcher::matchFactor(Value *V) const {
  Factor Result;
  if (auto *Sum = dyn_cast<BinaryOperator>(V)) {
    bool IsAdd = Sum->getOpcode() == Instruction::Add;
    unsigned OffsetIndex = !IsAdd || Nest.Root.isLoopInvariant(Sum->getOperand(1));
    if ((!IsAdd && Sum->getOpcode() != Instruction::Sub) ||
        !Nest.Root.isLoopInvariant(Sum->getOperand(OffsetIndex)))
      return std::nullopt;
    const SCEV *Offset = SE.getSCEV(Sum->getOperand(OffsetIndex));
    Result.Offset = SE.getNoopOrSignExtend(IsAdd ? Offset : SE.getNegativeSCEV(Offset),
                                           Type::getInt32Ty(V->getContext()));
    V = Sum->getOperand(1 - OffsetIndex);
  }
  Result.IsSigned = !isa<ZExtInst>(V);
  Result.Load = dyn_cast<LoadInst>(isa<ZExtInst, SExtInst>(V) ? cast<User>(V)->getOperand(0) : V);
  if (!Result.Load || !Result.Load->isSimple() || !Nest.Root.contains(Result.Load) ||
      !(Result.Load->getType()->isIntegerTy(8) ||
        (Result.Load->getType()->isIntegerTy(16) && !Result.Offset)))
    return std::nullopt;
  return Result;
}

/// Appends V to Products if it is a product that is evaluated in each iteration of Scope.
bool ContractionMatcher::addProduct(Value *V, const Loop *Scope) {
  Value *First, *Second;
  if (!match(V, m_Mul(m_Value(First), m_Value(Second))))
    return false;
  std::optional<Factor> Left = matchFactor(First), Right = matchFactor(Second);
  if (!Left || !Right)
    return false;
  LoopList Loops = Nest.getLoopsAround(Scope->getHeader()->front());
  std::optional<NestAddress> LeftAddress = Nest.getAddress(*Left->Load, Loops),
                             RightAddress = Nest.getAddress(*Right->Load, Loops);
  auto Column = find_if(Loops, [&](const Loop *L) { return Reduction.isColumnLoop(L); });
  if (!LeftAddress || !RightAddress || Column == Loops.end())
    return false;
  if (!LeftAddress->Steps[Column - Loops.begin()]->isZero()) {
    std::swap(Left, Right);
    std::swap(LeftAddress, RightAddress);
  }
  Left->Start = LeftAddress->Start;
  Right->Start = RightAddress->Start;
  Product &Result = Products.emplace_back(Product{*Left, *Right, {}});
  for (auto [L, LeftStep, RightStep] : zip_equal(Loops, LeftAddress->Steps, RightAddress->Steps))
    Result.Dimensions.push_back({L, Nest.getTripCount(*L), LeftStep, RightStep});
  return true;
}

/// Splits Sum, a value in an iteration of Scope, into products and Addends. Returns false if a loop
/// in Scope does anything else to it than add products.
bool ContractionMatcher::addTerms(Value *Sum, const Loop *Scope,
                                  SmallVectorImpl<Value *> &Addends) {
  if (++TermCount > MaxSumTerms)
    return false;
  Sum = Nest.skipMergePhis(Sum);
  auto *Definition = dyn_cast<Instruction>(Sum);
  if (!Definition || !Scope->contains(Definition))
    return Addends.push_back(Sum), true;
  for (const Loop *Inner : *Scope) {
    if (!Inner->contains(Definition))
      continue;
    SmallVector<Value *, 1> Carried;
    Value *Unskipped = Nest.getLoop(*Definition) == Inner ? Nest.getUnskippedValue(Sum) : nullptr;
    if (!addTerms(Unskipped ? Unskipped : Sum, Inner, Carried) || Carried.size() != 1)
      return false;
    auto *Phi = dyn_cast<PHINode>(Carried[0]);
    if (Unskipped)
      SkippingLoops.insert(Inner);
    return Phi && Phi->getParent() == Inner->getHeader() &&
           Nest.skipMergePhis(Phi->getIncomingValueForBlock(Inner->getLoopLatch())) == Sum &&
           addTerms(Phi->getIncomingValueForBlock(Inner->getLoopPreheader()), Scope, Addends);
  }
  if (Definition->getOpcode() == Instruction::Add)
    return addTerms(Definition->getOperand(0), Scope, Addends) &&
           addTerms(Definition->getOperand(1), Scope, Addends);
  if ((Scope == Reduction.Scope && !Reduction.IsInMemory) || !addProduct(Sum, Scope))
    Addends.push_back(Sum);
  return true;
}

bool ContractionMatcher::matchSum() {
  Type *SumType = Reduction.Update->getType();
  if (!(SumType->isIntegerTy(16) || SumType->isIntegerTy(32)) ||
      !addTerms(Reduction.Update, Reduction.Scope, Match.Addends) || Products.empty())
    return false;
  // Each condition must skip every product.
  auto SkipsProduct = [&](const BasicBlock *Latch) {
    const Loop *L = Nest.Analyses.LI.getLoopFor(Latch);
    return Products.size() == 1 && SkippingLoops.contains(L) &&
           L->contains(Products[0].Dimensions[0].Source);
  };
  if (!all_of(Nest.SkipTargets, SkipsProduct))
    return false;
  if (!Reduction.IsInMemory)
    return true;
  if (Match.Addends.size() != 1 || Match.Addends[0] != Reduction.Element)
    return false;
  if (Reduction.Initial)
    Match.Addends = {Reduction.Initial};
  return true;
}

static bool areFactorsAlike(const Factor &A, const Factor &B) {
  return A.Load->getType() == B.Load->getType() && A.IsSigned == B.IsSigned && A.Offset == B.Offset;
}

static bool areDimensionsAlike(const Dimension &A, const Dimension &B) {
  return A.TripCount == B.TripCount && arePolynomialsEqual(A.LeftStep, B.LeftStep) &&
         arePolynomialsEqual(A.RightStep, B.RightStep);
}

/// Reduces Products to one, with a new dimension for each loop that was fully unrolled.
bool ContractionMatcher::rerollProducts() {
  auto GetDistance = [&](size_t Index, Factor Product::*Side) {
    return SE.getMinusSCEV((Products[Index].*Side).Start, (Products[Index - 1].*Side).Start);
  };
  auto ContinuesRun = [&](size_t Index) {
    return equal(Products[Index].Dimensions, Products[0].Dimensions, areDimensionsAlike) &&
           all_of(std::array{&Product::Left, &Product::Right}, [&](Factor Product::*Side) {
             return areFactorsAlike(Products[Index].*Side, Products[0].*Side) &&
                    !isa<SCEVCouldNotCompute>(GetDistance(Index, Side)) &&
                    arePolynomialsEqual(GetDistance(Index, Side), GetDistance(1, Side));
           });
  };
  while (Products.size() > 1) {
    size_t RunLength = 1;
    while (RunLength < Products.size() && ContinuesRun(RunLength))
      ++RunLength;
    if (RunLength == 1 || Products.size() % RunLength)
      return false;
    SmallVector<Product, 1> Rerolled;
    for (auto [Index, Current] : enumerate(Products)) {
      if (Index % RunLength) {
        if (!ContinuesRun(Index))
          return false;
        continue;
      }
      Rerolled.emplace_back(Current).Dimensions.push_back(
          {nullptr, SE.getConstant(Nest.Builder.getInt32(RunLength)),
           GetDistance(1, &Product::Left), GetDistance(1, &Product::Right)});
    }
    Products = std::move(Rerolled);
  }
  return true;
}

/// Sorts the dimensions of the products into column, output and reduction dimensions.
bool ContractionMatcher::assignDimensions() {
  // Reassociation permutes the terms, so restore the order of the loads.
  DenseMap<const Instruction *, size_t> ProgramOrder;
  for (BasicBlock *Block : Nest.Path)
    for (Instruction &I : *Block)
      ProgramOrder.try_emplace(&I, ProgramOrder.size());
  sort(Products, [&](const Product &A, const Product &B) {
    return std::pair(ProgramOrder[A.Left.Load], ProgramOrder[A.Right.Load]) <
           std::pair(ProgramOrder[B.Left.Load], ProgramOrder[B.Right.Load]);
  });
  for (const Product &Copy : Products) {
    Products[0].Left.Loads.push_back(Copy.Left.Load);
    Products[0].Right.Loads.push_back(Copy.Right.Load);
  }
  if (!rerollProducts())
    return false;
  Match.Left = Products[0].Left;
  Match.Right = Products[0].Right;
  for (const Dimension &D : Products[0].Dimensions)
    (Reduction.isColumnLoop(D.Source)                ? Match.Column
     : is_contained(Reduction.OutputLoops, D.Source) ? Match.Outer.emplace_back()
                                                     : Match.Depth.emplace_back()) = D;
  return Match.Column.LeftStep->isZero() &&
         none_of(ConditionLoops, [&](const Loop *L) { return Reduction.isColumnLoop(L); });
}

static bool continuesStep(ScalarEvolution &SE, const Dimension &Inner, const Dimension &Outer,
                          const SCEV *Dimension::*Step) {
  return arePolynomialsEqual(Outer.*Step, SE.getMulExpr(Inner.*Step, Inner.TripCount));
}

/// Puts first a dimension in which Left is consecutive, and collapses into it the dimensions that
/// continue it.
bool ContractionMatcher::selectDepthDimension() {
  auto &Depth = Match.Depth;
  auto IsUnconditional = [&](const Dimension &D) { return !ConditionLoops.contains(D.Source); };
  auto *First = find_if(Depth, [&](const Dimension &D) {
    return getConstantValue(D.LeftStep) == getAccessSize(*Match.Left.Load) && IsUnconditional(D);
  });
  if (First == Depth.end())
    return false;
  std::rotate(Depth.begin(), First, First + 1);
  for (size_t Index = 1; Index < Depth.size(); ++Index)
    if (IsUnconditional(Depth[Index]) &&
        continuesStep(SE, Depth[0], Depth[Index], &Dimension::LeftStep) &&
        continuesStep(SE, Depth[0], Depth[Index], &Dimension::RightStep)) {
      Depth[0].TripCount = SE.getMulExpr(Depth[0].TripCount, Depth[Index].TripCount);
      Depth.erase(Depth.begin() + Index);
      Index = 0;
    }
  return true;
}

/// Moves short constant dimensions to the window, as long as Left continues in another dimension.
void ContractionMatcher::selectWindow() {
  auto &Depth = Match.Depth;
  for (int64_t Terms = 1; Nest.Conditions.empty();) {
    int64_t Width = getConstantValue(Depth[0].TripCount).value_or(0);
    auto *Next = std::find_if(Depth.begin() + 1, Depth.end(), [&](const Dimension &D) {
      return continuesStep(SE, Depth[0], D, &Dimension::LeftStep);
    });
    Terms *= Width;
    if (Width <= 0 || Width > MaxWindowWidth || Terms > MaxWindowTerms || Next == Depth.end())
      return;
    Match.Window.push_back(std::exchange(Depth[0], *Next));
    Depth.erase(Next);
  }
}

void ContractionMatcher::selectRowDimension() {
  auto *Row = find_if(Match.Outer, [&](const Dimension &D) {
    return D.RightStep->isZero() && (Match.IsDotProduct || !ConditionLoops.contains(D.Source));
  });
  const SCEV *Zero = Match.Column.LeftStep;
  Match.Row = {nullptr, SE.getOne(Zero->getType()), Zero, Zero};
  if (Row == Match.Outer.end())
    return;
  Match.Row = *Row;
  Match.Outer.erase(Row);
}

std::optional<Contraction> ContractionMatcher::run() {
  if (!matchSum() || !assignDimensions() || !selectDepthDimension())
    return std::nullopt;
  int Bytes = getAccessSize(*Match.Right.Load);
  int64_t ColumnStep = getConstantValue(Match.Column.RightStep).value_or(0);
  Match.IsDotProduct = ColumnStep != Bytes && ColumnStep != 2 * Bytes;
  // A short step in the column, as in a decimating filter, suits outer-loop vectorization.
  if (Match.IsDotProduct &&
      (getConstantValue(Match.Depth[0].RightStep) != Bytes || isStreamStep(ColumnStep, Bytes)))
    return std::nullopt;
  if (!Match.IsDotProduct)
    selectWindow();
  selectRowDimension();
  return Match;
}

std::optional<Contraction>
Q7::vectorize::matchContraction(AffineNest &Nest, const NestReduction &Reduction,
                                const SmallPtrSetImpl<const Loop *> &ConditionLoops) {
  return ContractionMatcher(Nest, Reduction, ConditionLoops).run();
}
