// Runs a reduction that skips terms, as a window does at the border of an image. The loops on which
// the conditions depend move outside the tile, which holds the partial results. A condition on the
// column becomes the bounds of the loop over columns, so that loop has no branch.
//
//   for (x) for (dx)                          for (dx) {
//     if (x + dx >= 1)                =>        first = the first x with x + dx >= 1;
//       for (c) s += in[c][x + dx - 1];         for (x from first) for (c) tile[x] += ...;
//                                             }

#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Vectorize/Model/LoopModel.h"
#include "llvm-target/Vectorize/Tiling/ScalarKernel.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr unsigned MaxConditionCount = 16;

namespace {

class ConditionalKernel final : public ScalarKernel {
public:
  ConditionalKernel(AffineNest &Nest, const NestReduction &Reduction, NestEvaluator &Conditions)
      : ScalarKernel(Nest, Reduction), Conditions(Conditions) {}
  bool analyze();
  void emitTile(Value *Tile, const NestPoint &Outer, IndexRange Rows, IndexRange Columns) override;
  std::string describeReductionLoop(const Loop &L) const override {
    return is_contained(OuterLoops, &L) ? "reduction in the tile" : "reduction in each lane";
  }

private:
  bool matchRecurrence();
  void assignLoops();
  bool variesInColumn(Value *V);
  bool requireMonotonic(Value *V, const Instruction &Position);
  bool addCondition(Value *Condition, bool Expected);
  Value *emitSkippedCount(NestPoint Point, Value *From, int Direction, Value *Count);
  void emitInnerLoops(ArrayRef<const Loop *> Loops, JammedRows &Jammed, ValueList &State);

  NestEvaluator &Conditions;
  /// The innermost loop computes Next from Phi. The outermost starts with Initial.
  PHINode *Phi = nullptr;
  Value *Initial = nullptr, *Next = nullptr;
  /// The reduction loops, outermost first: all, and those outside and inside the loop over columns.
  LoopList Chain, OuterLoops, InnerLoops;
  SmallVector<std::pair<Value *, bool>, 4> UniformConditions, ColumnConditions;
};

} // namespace

/// Matches a chain of loops that pass one value through, and update it under all conditions.
bool ConditionalKernel::matchRecurrence() {
  size_t SkippingLoopCount = 0;
  Next = Nest.skipMergePhis(Reduction.Update);
  for (const Loop *L = Reduction.Scope; !L->isInnermost();) {
    if (L->getSubLoops().size() != 1)
      return false;
    L = Chain.emplace_back(*L->begin());
    auto Phis = L->getHeader()->phis();
    auto Carrier = find_if(Phis, [&](PHINode &Candidate) {
      return Nest.skipMergePhis(Candidate.getIncomingValueForBlock(L->getLoopLatch())) == Next;
    });
    if (Carrier == Phis.end())
      return false;
    Value *Start = Carrier->getIncomingValueForBlock(L->getLoopPreheader());
    if (Phi && Start != Phi)
      return false;
    Initial = Phi ? Initial : Start;
    Phi = &*Carrier;
    if (Value *Unskipped = Nest.getUnskippedValue(Next);
        Unskipped && cast<PHINode>(Next)->getParent() == L->getLoopLatch()) {
      Next = Nest.skipMergePhis(Unskipped);
      ++SkippingLoopCount;
    }
  }
  return Phi && SkippingLoopCount == Nest.SkipTargets.size();
}

/// The loops keep their order, unless the reduction is an integer sum.
void ConditionalKernel::assignLoops() {
  bool IsSum = match(Next, m_c_Add(m_Specific(Phi), m_Value())) &&
               count_if(Phi->uses(), [](Use &U) { return !isa<PHINode>(U.getUser()); }) == 1;
  for (const Loop *L : reverse(Chain)) {
    LoopList &Loops = Conditions.UsedLoops.contains(L) || (!IsSum && !OuterLoops.empty())
                          ? OuterLoops
                          : InnerLoops;
    Loops.insert(Loops.begin(), L);
  }
  // In another order, a partial sum may overflow.
  Evaluator.IsSpeculative = IsSum;
}

bool ConditionalKernel::variesInColumn(Value *V) {
  NestEvaluator Trial(Nest);
  return !Trial.prepare(V) || Trial.UsedLoops.contains(Reduction.ColumnLoop);
}

/// Requires that V is affine, and too small to overflow anywhere in the nest.
bool ConditionalKernel::requireMonotonic(Value *V, const Instruction &Position) {
  constexpr int MaxStart = 1 << 24, MaxStep = 1 << 8, MaxTripCount = 1 << 16, MaxLoopCount = 64;
  LoopList Loops = Nest.getLoopsAround(Position);
  std::optional<NestAddress> Form = Nest.getAffineForm(V, Position, Loops);
  if (!Form || !V->getType()->isIntegerTy(32) || Loops.size() > MaxLoopCount)
    return false;
  Nest.requireWithin(Form->Start, -MaxStart, MaxStart);
  for (auto [L, Step] : zip_equal(Loops, Form->Steps))
    if (!Step->isZero()) {
      Nest.requireWithin(Step, -MaxStep, MaxStep);
      Nest.requireWithin(Nest.getTripCount(*L), 0, MaxTripCount);
    }
  return true;
}

/// Returns false unless the columns in which Condition is Expected are consecutive.
bool ConditionalKernel::addCondition(Value *Condition, bool Expected) {
  if (UniformConditions.size() + ColumnConditions.size() == MaxConditionCount)
    return false;
  if (!variesInColumn(Condition))
    return UniformConditions.emplace_back(Condition, Expected), true;
  Value *Left, *Right;
  if (Expected ? match(Condition, m_LogicalAnd(m_Value(Left), m_Value(Right)))
               : match(Condition, m_LogicalOr(m_Value(Left), m_Value(Right))))
    return addCondition(Left, Expected) && addCondition(Right, Expected);
  if (match(Condition, m_Not(m_Value(Left))))
    return addCondition(Left, !Expected);
  auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (!Compare)
    return false;
  ColumnConditions.emplace_back(Condition, Expected);
  CmpInst::Predicate Predicate =
      Expected ? Compare->getPredicate() : Compare->getInversePredicate();
  Left = Compare->getOperand(0), Right = Compare->getOperand(1);
  if (variesInColumn(Right)) {
    std::swap(Left, Right);
    Predicate = CmpInst::getSwappedPredicate(Predicate);
  }
  auto IsMonotonic = [&](Value *V) { return !variesInColumn(V) || requireMonotonic(V, *Compare); };
  // `a >= 0 && b >= 0` is canonicalized to `(a | b) >= 0`.
  Value *First, *Second;
  if (((Predicate == CmpInst::ICMP_SGE && match(Right, m_Zero())) ||
       (Predicate == CmpInst::ICMP_SGT && match(Right, m_AllOnes()))) &&
      match(Left, m_Or(m_Value(First), m_Value(Second))))
    return IsMonotonic(First) && IsMonotonic(Second);
  if (variesInColumn(Right) || !IsMonotonic(Left))
    return false;
  // `a > 0` is canonicalized to `a != 0` if a is not negative.
  if (CmpInst::isSigned(Predicate) || (Predicate == CmpInst::ICMP_NE && match(Right, m_Zero()) &&
                                       isKnownNonNegative(Left, Compare->getDataLayout())))
    return true;
  if (!(ICmpInst::isLT(Predicate) || ICmpInst::isLE(Predicate)) ||
      !Nest.Root.isLoopInvariant(Right))
    return false;
  Nest.requireAtLeast(Nest.SE.getSCEV(Right), 0);
  return true;
}

bool ConditionalKernel::analyze() {
  if (!isSupported() || !matchRecurrence())
    return false;
  Evaluator.assumeAvailable(Phi);
  if (!Evaluator.prepare(Initial) || !Evaluator.prepare(Next) ||
      !all_of(Evaluator.Loads, [&](LoadInst *Load) { return isStreamLoad(*Load); }) ||
      !all_of(Nest.Conditions, [&](auto Term) { return addCondition(Term.first, Term.second); }))
    return false;
  assignLoops();
  expandTripCounts();
  selectRowLoop([&](const Loop *L) { return !Conditions.UsedLoops.contains(L); });
  if (InnerLoops.empty())
    selectTileShape(VectorBytes, 1, MaxTileBytes);
  else
    selectTileShape(VectorBytes / 2, getMaxJamCount(1), MaxTileBytes);
  return addRequirements(*Chain.back(), 16);
}

/// Counts the columns, of at most Count from From on, before the first that meets the conditions.
Value *ConditionalKernel::emitSkippedCount(NestPoint Point, Value *From, int Direction,
                                           Value *Count) {
  ValueList Skipped{B.getInt32(0)};
  emitDoWhile(Skipped, [&] {
    Point.Indices[Reduction.ColumnLoop] =
        B.CreateAdd(From, B.CreateMul(Skipped[0], B.getInt32(Direction)));
    Value *IsSkipped = B.CreateNot(Conditions.emitConjunction(ColumnConditions, Point));
    Skipped[0] = B.CreateAdd(Skipped[0], B.CreateZExt(IsSkipped, B.getInt32Ty()));
    return B.CreateAnd(IsSkipped, B.CreateICmpNE(Skipped[0], Count));
  });
  return Skipped[0];
}

void ConditionalKernel::emitInnerLoops(ArrayRef<const Loop *> Loops, JammedRows &Jammed,
                                       ValueList &State) {
  if (!Loops.empty())
    return emitLoop(TripCounts.at(Loops[0]), State, [&](Value *Index) {
      for (NestPoint &Point : Jammed.Points)
        Point.Indices[Loops[0]] = Index;
      emitInnerLoops(Loops.drop_front(), Jammed, State);
    });
  for (auto [Point, Current] : zip_equal(Jammed.Points, State))
    Point.Values[Phi] = Current;
  for (LoadInst *Load : Evaluator.Loads)
    emitJammed(*Load, Jammed.Points);
  for (auto [Point, Current] : zip_equal(Jammed.Points, State))
    Current = Evaluator.emit(Next, Point);
}

void ConditionalKernel::emitTile(Value *Tile, const NestPoint &Outer, IndexRange Rows,
                                 IndexRange Columns) {
  Value *Zero = B.getInt32(0), *One = B.getInt32(1);
  BasicBlock *Header = emitColumnLoop(
      Tile, Outer, Rows, Columns.First, {Zero, Columns.Count}, [&](JammedRows &Jammed) {
        for (auto [Point, Element] : zip_equal(Jammed.Points, Jammed.TileElements))
          B.CreateStore(Evaluator.emit(Initial, Point), Element);
      });
  // This loop is too small a part of the tile to be worth vector code.
  Header->getTerminator()->setMetadata(LLVMContext::MD_loop,
                                       createVectorizedLoopID(B.getContext()));
  auto EmitUpdate = [&](const NestPoint &Point, IndexRange Active) {
    ScalarLoopHeader =
        emitColumnLoop(Tile, Point, Rows, Columns.First, Active, [&](JammedRows &Jammed) {
          ValueList State;
          for (Value *Element : Jammed.TileElements)
            State.push_back(B.CreateLoad(ElementType, Element));
          emitInnerLoops(InnerLoops, Jammed, State);
          for (auto [Result, Element] : zip_equal(State, Jammed.TileElements))
            B.CreateStore(Result, Element);
        });
  };
  auto EmitActiveColumns = [&](const NestPoint &Point) {
    if (ColumnConditions.empty())
      return EmitUpdate(Point, {Zero, Columns.Count});
    Value *First = emitSkippedCount(Point, Columns.First, 1, Columns.Count);
    emitIf(B.CreateICmpNE(First, Columns.Count), {}, [&] {
      Value *Last = B.CreateSub(Columns.Count, One);
      Last = B.CreateSub(
          Last, emitSkippedCount(Point, B.CreateAdd(Columns.First, Last), -1, Columns.Count));
      // In this form, ScalarEvolution knows the range of the count.
      Value *Distance = B.createUMin(B.CreateSub(Last, First), B.getInt32(TileColumnCount - 1));
      EmitUpdate(Point, {First, B.CreateNUWAdd(Distance, One)});
    });
  };
  emitLoops(OuterLoops, TripCounts, Outer, [&](const NestPoint &Point) {
    emitIf(Conditions.emitConjunction(UniformConditions, Point), {},
           [&] { EmitActiveColumns(Point); });
  });
}

std::unique_ptr<TileKernel> Q7::vectorize::createConditionalKernel(AffineNest &Nest,
                                                                   const NestReduction &Reduction,
                                                                   NestEvaluator &Conditions) {
  auto Kernel = std::make_unique<ConditionalKernel>(Nest, Reduction, Conditions);
  return Kernel->analyze() ? std::move(Kernel) : nullptr;
}
