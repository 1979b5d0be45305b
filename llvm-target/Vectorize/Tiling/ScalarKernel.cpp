// The code that the scalar micro-kernels share. See ScalarKernel.h.

#include "llvm-target/Vectorize/Tiling/ScalarKernel.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

ScalarKernel::ScalarKernel(AffineNest &Nest, const NestReduction &Reduction)
    : TileKernel(Nest), Reduction(Reduction), Evaluator(Nest) {
  ElementType = Reduction.Update->getType();
}

bool ScalarKernel::isSupported() const {
  return !Reduction.IsInMemory && !ElementType->isVectorTy() &&
         is_contained({8U, 16U, 32U}, ElementType->getScalarSizeInBits());
}

void ScalarKernel::expandTripCounts() {
  auto Loops = Reduction.Scope->getLoopsInPreorder();
  for (const Loop *L : drop_begin(Loops)) {
    Nest.requireAtLeast(Nest.getTripCount(*L), 1);
    // The mask tells the vectorizer that the trip count does not wrap.
    Value *Last = B.CreateSub(B.expandSCEV(Nest.getTripCount(*L)), B.getInt32(1));
    TripCounts[L] = B.CreateNUWAdd(B.CreateAnd(Last, INT32_MAX), B.getInt32(1));
  }
}

const SCEV *ScalarKernel::getStep(LoadInst &Load, const Loop *L) {
  LoopList Loops = Nest.getLoopsAround(Load);
  std::optional<NestAddress> Address = Nest.getAddress(Load, Loops);
  if (!Address)
    return nullptr;
  return L->contains(&Load) ? Address->Steps[find(Loops, L) - Loops.begin()]
                            : Nest.SE.getZero(B.getInt32Ty());
}

bool ScalarKernel::isStreamLoad(LoadInst &Load) {
  const SCEV *Step = getStep(Load, Reduction.ColumnLoop);
  return Step &&
         (Step->isZero() || isStreamStep(getConstantValue(Step).value_or(0), getAccessSize(Load)));
}

void ScalarKernel::selectRowLoop(function_ref<bool(const Loop *)> IsSuitable) {
  for (const Loop *L : Reduction.OutputLoops)
    if (!RowLoop && L != Reduction.ColumnLoop && IsSuitable(L))
      RowLoop = L;
  for (LoadInst *Load : Evaluator.Loads)
    if (RowLoop && getStep(*Load, RowLoop)->isZero())
      SharedLoads.insert(Load);
}

unsigned ScalarKernel::getMaxJamCount(unsigned RecurrenceCount) const {
  // Integer sums start as copies of one further accumulator.
  bool MayBeSum = ElementType->isIntegerTy() && !ElementType->isIntegerTy(8);
  return MayBeSum ? std::max((AccumulatorCount - 1) / RecurrenceCount, 1U) : AccumulatorCount;
}

void ScalarKernel::selectTileShape(unsigned ColumnCount, unsigned MaxJamCount, unsigned TileBytes) {
  // Bounds the code of all jammed rows, in instructions.
  constexpr unsigned MaxJammedSize = 400;
  TileColumnCount = ColumnCount;
  if (!RowLoop)
    return;
  unsigned Size = 1;
  for (BasicBlock *Block : Nest.Path)
    Size += count_if(*Block, [&](Instruction &I) { return Evaluator.isPrepared(&I); });
  JamCount = std::clamp(MaxJammedSize / Size, 1U, MaxJamCount);
  TileRowCount =
      alignDown(8 * TileBytes / ElementType->getScalarSizeInBits() / ColumnCount, JamCount);
}

/// Requires that an invariant which is added to a byte and then multiplied is small.
void ScalarKernel::narrowOffsets() {
  for (LoadInst *Load : Evaluator.Loads)
    for (User *Extended : Load->users())
      for (User *Sum : Extended->users()) {
        Value *Offset;
        auto Byte = m_ZExtOrSExt(m_Specific(Load));
        if (!Load->getType()->isIntegerTy(8) || !Sum->getType()->isIntegerTy(32) ||
            !match(Sum, m_OneUse(m_CombineOr(m_c_Add(Byte, m_Value(Offset)),
                                             m_Sub(Byte, m_Value(Offset))))) ||
            !match(Sum->user_back(), m_Mul(m_Value(), m_Value())) ||
            !Nest.Root.isLoopInvariant(Offset) || isa<Constant>(Offset))
          continue;
        Nest.requireSmallOffset(Nest.SE.getSCEV(Offset));
        NarrowOffsets[Offset] = B.CreateAShr(B.CreateShl(Offset, 32 - OffsetBits), 32 - OffsetBits);
      }
}

bool ScalarKernel::addRequirements(const Loop &Innermost, int MinColumnCount) {
  narrowOffsets();
  // These are the break-even points with scalar code.
  SmallVector<const SCEV *> Counts{Nest.getTripCount(*Reduction.ColumnLoop)};
  Nest.requireAtLeast(Counts[0], MinColumnCount);
  if (RowLoop)
    Counts.push_back(Nest.getTripCount(*RowLoop));
  for (const Loop *L = &Innermost; L != Reduction.Scope; L = L->getParentLoop())
    Counts.push_back(Nest.getTripCount(*L));
  Nest.requireAtLeast(Nest.SE.getMulExpr(Counts), MinTileWork);
  // Only the consumer stores, so a reduction loop would miss the partial results of the source.
  return all_of(Evaluator.Loads, [&](LoadInst *Load) {
    return Nest.accessesStoredElement(*Load) ? Nest.getLoop(*Load) == Reduction.Scope
                                             : Nest.requireUnmodified(*Load);
  });
}

BasicBlock *ScalarKernel::emitColumnLoop(Value *Tile, const NestPoint &Outer, IndexRange Rows,
                                         Value *FirstColumn, IndexRange Columns,
                                         function_ref<void(JammedRows &)> EmitBody) {
  BasicBlock *Header = nullptr;
  emitBlockLoop(Rows.Count, B.getInt32(JamCount), [&](Value *Offset, Value *) {
    ValueList RowIndices = emitRowIndices(Rows, Offset);
    Value *TileRow =
        B.CreateGEP(ElementType, Tile, B.CreateMul(Offset, B.getInt32(TileColumnCount)));
    PHINode *Index = B.openLoop();
    Header = Index->getParent();
    JammedRows Jammed{{}, {}, B.CreateAdd(Columns.First, Index)};
    Value *Column = B.CreateAdd(FirstColumn, Jammed.TileColumn);
    for (auto [Row, RowIndex] : enumerate(RowIndices)) {
      NestPoint &Point = Jammed.Points.emplace_back(NestPoint{Outer.Indices, NarrowOffsets});
      Point.Indices[RowLoop] = RowIndex;
      Point.Indices[Reduction.ColumnLoop] = Column;
      Jammed.TileElements.push_back(B.CreateGEP(
          ElementType, TileRow, B.CreateAdd(Jammed.TileColumn, B.getInt32(Row * TileColumnCount))));
    }
    EmitBody(Jammed);
    B.closeLoop(Index, Columns.Count);
  });
  return Header;
}

void ScalarKernel::emitJammed(Instruction &I, MutableArrayRef<NestPoint> Points) {
  for (NestPoint &Point : Points) {
    Value *Result = Evaluator.emit(&I, SharedLoads.contains(&I) ? Points[0] : Point);
    Point.Values[&I] = Result;
  }
}
