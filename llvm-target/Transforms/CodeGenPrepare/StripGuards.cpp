// Emits the checks of a whole nest: profitability, the conditions of its rows, and overlap.

#include "llvm-target/Transforms/CodeGenPrepare/StripGuards.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::Q7;

StripGuards::StripGuards(const RowNest &Nest, AAResults &Aliases)
    : LastRow(Nest.SE.getBackedgeTakenCount(&Nest.Rows)),
      LastColumn(Nest.Columns ? Nest.SE.getBackedgeTakenCount(Nest.Columns) : nullptr), Nest(Nest),
      SE(Nest.SE), Aliases(Aliases), Scopes(Nest.Rows),
      Expander(SE, "strip", /*PreserveLCSSA=*/false),
      Builder(SE.getContext(), InstSimplifyFolder(SE.getDataLayout())) {
  Expander.disableCanonicalMode();
}

bool StripGuards::canExpand(const SCEV *S) const {
  return Expander.isSafeToExpandAt(S, &*Builder.GetInsertPoint());
}

Value *StripGuards::expandSCEV(const SCEV *S) {
  return Expander.expandCodeFor(S, S->getType(), Builder.GetInsertPoint());
}

Value *StripGuards::emitComparison(CmpInst::Predicate Predicate, const SCEV *Left,
                                   const SCEV *Right) {
  if (!canExpand(Left) || !canExpand(Right))
    return Builder.getFalse();
  if (std::optional<bool> Known = SE.evaluatePredicate(Predicate, Left, Right))
    return Builder.getInt1(*Known);
  Value *LeftValue = expandSCEV(Left);
  return Builder.CreateICmp(Predicate, LeftValue, expandSCEV(Right));
}

// If Left moves by less than 2^31 and keeps its sign, it is monotonic in both signed and unsigned
// order, so the first and the last row decide.
Value *StripGuards::emitComparisonInAllRows(CmpInst::Predicate Predicate, AffineValue Left,
                                            AffineValue Right) {
  constexpr unsigned MaxRowCount = 1 << 13, MaxStep = 1 << 17;
  if (!Left || !Right)
    return Builder.getFalse();
  if (Left.isRowInvariant() && !Right.isRowInvariant())
    return emitComparisonInAllRows(CmpInst::getSwappedPredicate(Predicate), Right, Left);
  Value *Holds = emitComparison(Predicate, Left.Start, Right.Start);
  if (Left.isRowInvariant())
    return Holds;
  if (!Right.isRowInvariant() || ICmpInst::isEquality(Predicate) ||
      !Left.Start->getType()->isIntegerTy(32) || !canExpand(Left.Start) ||
      !canExpand(Left.RowStep) || !canExpand(LastRow))
    return Builder.getFalse();
  auto GetConstant = [&](unsigned Value) { return SE.getConstant(APInt(32, Value)); };
  const SCEV *Last = SE.getAddExpr(Left.Start, SE.getMulExpr(Left.RowStep, LastRow));
  Value *FirstValue = expandSCEV(Left.Start);
  Value *Signs = Builder.CreateXor(FirstValue, expandSCEV(Last));
  return Builder.CreateAnd(
      {Holds, Builder.CreateIsNotNeg(Signs), emitComparison(Predicate, Last, Right.Start),
       emitComparison(CmpInst::ICMP_ULT, LastRow, GetConstant(MaxRowCount)),
       emitComparison(CmpInst::ICMP_ULT, SE.getAddExpr(Left.RowStep, GetConstant(MaxStep)),
                      GetConstant(2 * MaxStep))});
}

Value *StripGuards::emitHoldsInAllRows(Value *Condition, bool Expected) {
  Value *First, *Second;
  if (Nest.Rows.isLoopInvariant(Condition) && canExpand(SE.getUnknown(Condition)))
    return Expected ? Condition : Builder.CreateNot(Condition);
  if (match(Condition, m_Freeze(m_Value(First))))
    return emitHoldsInAllRows(First, Expected);
  if (match(Condition, m_Not(m_Value(First))))
    return emitHoldsInAllRows(First, !Expected);
  if (match(Condition, m_LogicalOp(m_Value(First), m_Value(Second)))) {
    bool NeedsBoth = match(Condition, m_LogicalAnd()) == Expected;
    First = emitHoldsInAllRows(First, Expected);
    Second = emitHoldsInAllRows(Second, Expected);
    return NeedsBoth ? Builder.CreateLogicalAnd(First, Second)
                     : Builder.CreateLogicalOr(First, Second);
  }
  auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (!Compare)
    return Builder.getFalse();
  return emitComparisonInAllRows(
      Expected ? Compare->getPredicate() : Compare->getInversePredicate(),
      Nest.matchAffine(Compare->getOperand(0)), Nest.matchAffine(Compare->getOperand(1)));
}

// Costs are in slots, of which a cycle has two for memory and about two for other operations.
Value *StripGuards::emitIsProfitable() {
  constexpr int MinRowOverhead = 96, StripOverhead = 100, CheckOverhead = 120;
  constexpr int MaxColumnCount = 24, MaxCountedRows = 1024;
  // A row that reloads its parameters or checks for overlap has more setup than usual.
  constexpr int UsualSetupSize = 24;
  int SetupSize = 0;
  for (BasicBlock *Block : Nest.Rows.blocks())
    SetupSize += Nest.Columns->contains(Block) ? 0 : Block->size();
  int RowOverhead = MinRowOverhead + 2 * std::max(SetupSize - UsualSetupSize, 0);
  int MemoryCost = 0, OtherCost = 0, StripMemoryCost = 0;
  for (Instruction &I : *Nest.Columns->getHeader())
    if (I.mayReadOrWriteMemory())
      ++MemoryCost;
    else
      OtherCost += I.getType()->isVectorTy() && !isa<PHINode, ExtractValueInst, BitCastInst>(I);
  for (const AccessRun &Run : Nest.Runs)
    if (Run.NextRowRun < 0 && !Run.getFirst().Address.isRowInvariant())
      StripMemoryCost += Run.Members.size() + 2 * Run.getFirst().IsStream;
  int ExtraCost =
      std::max(std::max(StripMemoryCost, OtherCost) - std::max(MemoryCost, OtherCost), 1);

  auto GetConstant = [&](int Value) { return SE.getConstant(APInt(32, Value, true)); };
  int ColumnLimit = std::min(MaxColumnCount, (RowOverhead - 1) / ExtraCost);
  Value *IsShort = emitComparison(CmpInst::ICMP_ULT, LastColumn, GetConstant(ColumnLimit));
  const SCEV *ColumnCount = SE.getAddExpr(LastColumn, GetConstant(1));
  const SCEV *RowCount =
      SE.getAddExpr(SE.getUMinExpr(LastRow, GetConstant(MaxCountedRows)), GetConstant(1));
  auto GetLinear = [&](int Slope, int Intercept) {
    return SE.getAddExpr(SE.getMulExpr(ColumnCount, GetConstant(Slope)), GetConstant(Intercept));
  };
  if (SE.getUnsignedRangeMax(LastRow).ule((StripOverhead + CheckOverhead) / RowOverhead))
    return Builder.getFalse();
  return Builder.CreateAnd(
      IsShort,
      emitComparison(CmpInst::ICMP_SGT, SE.getMulExpr(RowCount, GetLinear(-ExtraCost, RowOverhead)),
                     GetLinear(StripOverhead, CheckOverhead)));
}

/// Returns the bytes that Run accesses in the first row. They bound those of every row.
ByteRange StripGuards::computeRowRange(const AccessRun &Run) const {
  const NestAccess &First = Run.getFirst();
  const SCEV *Step = First.Address.ColumnStep, *One = SE.getOne(Step->getType());
  AffineValue Count = First.End ? Nest.getByteCount(First) : AffineValue();
  auto ClipLength = [&](ByteRange &Range) {
    Range.Length = SE.getSMaxExpr(SE.getSMinExpr(Range.Length, Count.Start), One);
  };
  ByteRange Range = {First.Address.Start, SE.getConstant(Step->getType(), Run.Bytes)};
  bool CanClip = Count && Count.isRowInvariant();
  if (CanClip && Count.ColumnStep->isZero())
    ClipLength(Range);
  Range = Q7::computeNestRange(SE, Range, {{Step, LastColumn}});
  if (CanClip && First.End.ColumnStep->isZero() && SE.isKnownPositive(Step))
    ClipLength(Range);
  return Range;
}

/// Includes the runs that Run is linked to, which read the rows below its last one.
ByteRange StripGuards::computeNestRange(const AccessRun &Run) const {
  unsigned LinkCount = 0;
  for (int Next = Run.NextRowRun; Next >= 0; Next = Nest.Runs[Next].NextRowRun)
    ++LinkCount;
  const SCEV *LastLinkedRow = SE.getAddExpr(LastRow, SE.getConstant(APInt(32, LinkCount)));
  return Q7::computeNestRange(SE, computeRowRange(Run),
                              {{Run.getFirst().Address.RowStep, LastLinkedRow}});
}

bool StripGuards::mayAlias(const AccessRun &A, const AccessRun &B) const {
  auto GetObject = [&](const AccessRun &Run) {
    const SCEV *Base = SE.getPointerBase(Run.getFirst().Address.Start);
    AAMDNodes Tags = Run.getFirst().Source->getAAMetadata();
    for (const AccessRun *Linked = &Run; Linked;
         Linked = Linked->NextRowRun < 0 ? nullptr : &Nest.Runs[Linked->NextRowRun])
      for (const NestAccess &Access : Linked->Members)
        Tags = Tags.intersect(Access.Source->getAAMetadata());
    return MemoryLocation::getBeforeOrAfter(cast<SCEVUnknown>(Base)->getValue(),
                                            Scopes.getCrossIterationTags(Tags));
  };
  return !Aliases.isNoAlias(GetObject(A), GetObject(B));
}

const SCEV *StripGuards::getPitchMagnitude(const AccessRun &Run) const {
  return SE.getAbsExpr(Run.getFirst().Address.RowStep, /*IsNSW=*/false);
}

/// That Load reads only what Store writes later in the same iteration.
Value *StripGuards::emitIsInPlace(const AccessRun &Store, const AccessRun &Load) {
  const AffineValue &To = Store.getFirst().Address, &From = Load.getFirst().Address;
  auto PrecedesStore = [&](const NestAccess &Read) {
    return !Read.IsStore && !Read.ColumnOffset && Nest.Columns->contains(Read.Source) &&
           all_of(Store.Members,
                  [&](const NestAccess &Write) { return Read.Source->comesBefore(Write.Source); });
  };
  if (To.ColumnStep != From.ColumnStep || Load.Bytes > Store.Bytes || Load.NextRowRun >= 0 ||
      !all_of(Load.Members, PrecedesStore))
    return Builder.getFalse();
  return Builder.CreateAnd(
      {emitComparison(CmpInst::ICMP_EQ, To.Start, From.Start),
       emitComparison(CmpInst::ICMP_EQ, To.RowStep, From.RowStep),
       emitComparison(CmpInst::ICMP_ULE, computeRowRange(Load).Length, getPitchMagnitude(Store))});
}

/// That the rows of B lie in the gaps between the rows of A. The check is costly, so it is
/// made only within one array, and for two output planes.
Value *StripGuards::emitAreInterleaved(const AccessRun &A, const AccessRun &B) {
  const AffineValue &First = A.getFirst().Address, &Second = B.getFirst().Address;
  bool AreStores = A.getFirst().IsStore && B.getFirst().IsStore;
  if (First.RowStep != Second.RowStep ||
      (!AreStores && SE.getPointerBase(First.Start) != SE.getPointerBase(Second.Start)))
    return Builder.getFalse();
  const SCEV *Pitch = getPitchMagnitude(A);
  auto EmitFitsGap = [&](ByteRange Lower, ByteRange Upper) {
    const SCEV *Distance = SE.getMinusSCEV(Upper.Begin, Lower.Begin);
    return Builder.CreateAnd(
        {emitComparison(CmpInst::ICMP_SGE, Distance, Lower.Length),
         emitComparison(CmpInst::ICMP_ULE, SE.getAddExpr(Distance, Upper.Length), Pitch)});
  };
  Value *IsAbove = EmitFitsGap(computeRowRange(A), computeRowRange(B));
  return Builder.CreateOr(IsAbove, EmitFitsGap(computeRowRange(B), computeRowRange(A)));
}

Value *StripGuards::emitAreDisjoint(const AccessRun &Store, const AccessRun &Other) {
  auto [Distance, Length] =
      getDisjointCondition(SE, computeNestRange(Store), computeNestRange(Other));
  return Builder.CreateOr({emitComparison(CmpInst::ICMP_UGE, Distance, Length),
                           emitAreInterleaved(Store, Other), emitIsInPlace(Store, Other)});
}

Value *StripGuards::emitAreIndependent() {
  constexpr unsigned MaxPairCount = 16;
  if (!all_of(Nest.Runs, [&](const AccessRun &Run) {
        return isa<SCEVUnknown>(SE.getPointerBase(Run.getFirst().Address.Start));
      }))
    return Builder.getFalse();
  SmallVector<Value *> Conditions;
  unsigned PairCount = 0;
  for (const AccessRun &Run : Nest.Runs) {
    const NestAccess &First = Run.getFirst();
    if (!First.IsStore) {
      // Priming reads memory, so the last strip must start before the end of the row.
      if (First.HasClampedPointer) {
        AffineValue Count = Nest.getByteCount(First);
        const SCEV *Zero = SE.getZero(LastColumn->getType());
        Count = Nest.addOffset(Count, SE.getMulExpr(Count.ColumnStep, LastColumn));
        Conditions.push_back(emitComparisonInAllRows(CmpInst::ICMP_SGE, Count, {Zero, Zero, Zero}));
      }
      continue;
    }
    const SCEV *Step = SE.getAbsExpr(First.Address.ColumnStep, /*IsNSW=*/false);
    const SCEV *Bytes = SE.getConstant(APInt(32, Run.Bytes));
    if (AffineValue Count = First.End ? Nest.getByteCount(First) : AffineValue();
        Count && Count.isRowInvariant() && Count.ColumnStep->isZero())
      Bytes = SE.getSMinExpr(Bytes, Count.Start);
    Conditions.push_back(emitComparison(CmpInst::ICMP_SLE, Bytes, Step));
    Conditions.push_back(
        emitComparison(CmpInst::ICMP_ULE, computeRowRange(Run).Length, getPitchMagnitude(Run)));
    for (auto [Index, Other] : enumerate(Nest.Runs)) {
      bool IsCovered =
          Other.getFirst().IsStore
              ? &Other <= &Run
              : is_contained(map_range(Nest.Runs, std::mem_fn(&AccessRun::NextRowRun)), int(Index));
      if (IsCovered || !mayAlias(Run, Other))
        continue;
      if (++PairCount > MaxPairCount)
        return Builder.getFalse();
      Conditions.push_back(emitAreDisjoint(Run, Other));
    }
  }
  return Conditions.empty() ? Builder.getFalse() : Builder.CreateAnd(Conditions);
}
