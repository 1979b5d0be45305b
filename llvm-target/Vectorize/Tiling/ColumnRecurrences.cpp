// Interchanges a nest that walks down columns, in strips of columns. Each recurrence of the inner
// loop becomes an array with one element for each column of the strip.
//
//   for (x) {                          for (each strip) {
//     s = 0;                             for (x in the strip) s[x] = 0;
//     for (y)                     =>     for (y) for (x in the strip)
//       out[y][x] = s += in[y][x];         out[y][x] = s[x] += in[y][x];
//   }                                  }

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Transforms/Utils/IterationEvaluator.h"
#include "llvm-target/Vectorize/Tiling/AffineNest.h"
#include "llvm-target/Vectorize/Tiling/NestVersions.h"
#include "llvm-target/Vectorize/Tiling/TileBuilder.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/DemandedBits.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr unsigned StripWidth = 64, MinColumnCount = 16, MaxRecurrences = 4;
/// Indices of NestAddress::Steps.
static constexpr unsigned RowIndex = 0, ColumnIndex = 1;

namespace {

struct Recurrence {
  PHINode *Phi;
  Value *Initial, *Next;
  Type *ElementType; // of Buffer, which holds the demanded bits
  AllocaInst *Buffer = nullptr;
};

} // namespace

/// Returns the pairs of shifts that extend the sign of the demanded bits of R.
static SmallVector<Value *, 1> findSignExtensions(const Recurrence &R) {
  using namespace PatternMatch;
  auto Amount =
      m_SpecificInt(R.Phi->getType()->getScalarSizeInBits() - R.ElementType->getScalarSizeInBits());
  SmallVector<Value *, 1> Extensions;
  for (User *Shift : R.Phi->users())
    for (User *Extension : Shift->users())
      if (match(Extension, m_AShr(m_Shl(m_Specific(R.Phi), Amount), Amount)))
        Extensions.push_back(Extension);
  return Extensions;
}

/// Requires that the columns are independent. Collects the loads that never overlap the store.
static bool requireIndependentColumns(AffineNest &Nest, const Loop &Rows,
                                      ArrayRef<LoadInst *> Loads,
                                      SmallVectorImpl<Value *> &IndependentLoads) {
  ScalarEvolution &SE = Nest.SE;
  const Loop *Loops[] = {&Rows, &Nest.Root};
  const SCEV *TripCounts[] = {Nest.getTripCount(Rows), Nest.getTripCount(Nest.Root)};
  int Bytes = getAccessSize(*Nest.Store);
  std::optional<NestAddress> Output = Nest.getAddress(*Nest.Store, Loops);
  if (!Output || getConstantValue(Output->Steps[ColumnIndex]) != Bytes)
    return false;
  const SCEV *Pitch = Output->Steps[RowIndex], *Width = TripCounts[ColumnIndex];
  Nest.require(CmpInst::ICMP_SGE, TripCounts[RowIndex], SE.getOne(Width->getType()));
  Nest.require(CmpInst::ICMP_SGE, Width, SE.getConstant(Width->getType(), MinColumnCount));
  Nest.require(CmpInst::ICMP_SGE, SE.getAbsExpr(Pitch, /*IsNSW=*/false),
               SE.getMulExpr(Output->Steps[ColumnIndex], Width));
  for (LoadInst *Load : Loads) {
    std::optional<NestAddress> Input = Nest.getAddress(*Load, Loops);
    std::optional<int64_t> Step =
        Input ? getConstantValue(Input->Steps[ColumnIndex]) : std::nullopt;
    if (!Step || (*Step && !isStreamStep(*Step, getAccessSize(*Load))))
      return false;
    bool ReadsPreviousRow = getAccessSize(*Load) == Bytes && Step == Bytes &&
                            (Input->Steps[RowIndex] == Pitch || Input->Steps[RowIndex]->isZero()) &&
                            arePolynomialsEqual(SE.getAddExpr(Input->Start, Pitch), Output->Start);
    if (ReadsPreviousRow || Nest.accessesStoredElement(*Load))
      continue;
    IndependentLoads.push_back(Load);
    if (Nest.mayAliasStore(*Load))
      Nest.requireDisjoint(Nest.computeRange(*Nest.Store, *Output, TripCounts),
                           Nest.computeRange(*Load, *Input, TripCounts));
  }
  return Nest.mayPassChecks();
}

std::optional<LoopVersion>
Q7::vectorize::interchangeColumnStrips(Loop &L, LoopStandardAnalysisResults &Analyses) {
  AffineNest Nest(L, Analyses);
  Loop *Rows = Nest.analyze() ? Analyses.LI.getLoopFor(Nest.Store->getParent()) : nullptr;
  if (!Rows || Rows->getParentLoop() != &L || !Rows->isInnermost())
    return std::nullopt;
  ScalarEvolution &SE = Nest.SE;
  LoopVersionBuilder &B = Nest.Builder;
  auto Output = matchAffineAddRec(SE.getSCEV(Nest.Store->getPointerOperand()), *Rows);
  if (!Output ||
      isStreamStep(getConstantValue(Output->second).value_or(0), getAccessSize(*Nest.Store)))
    return std::nullopt;

  IterationEvaluator Evaluator(L, SE, B);
  Evaluator.IsSpeculative = false;
  SmallVector<Recurrence, MaxRecurrences> Recurrences;
  SmallVector<Value *> Roots(Nest.Store->operand_values());
  DemandedBits Demanded(*L.getHeader()->getParent(), Analyses.AC, Analyses.DT);
  for (PHINode &Phi : Rows->getHeader()->phis()) {
    if (SE.isSCEVable(Phi.getType()) && matchAffineAddRec(SE.getSCEV(&Phi), *Rows))
      continue;
    if (Recurrences.size() == MaxRecurrences ||
        !is_contained({8U, 16U, 32U}, Phi.getType()->getScalarSizeInBits()))
      return std::nullopt;
    Recurrences.push_back({&Phi, Phi.getIncomingValueForBlock(Rows->getLoopPreheader()),
                           Phi.getIncomingValueForBlock(Rows->getLoopLatch()), Phi.getType()});
    if (Phi.getType()->isIntegerTy()) {
      unsigned Bits = std::max(8U, bit_ceil(Demanded.getDemandedBits(&Phi).getActiveBits()));
      Recurrences.back().ElementType = B.getIntNTy(Bits);
      // Other upper bits may invalidate wrap flags.
      Evaluator.IsSpeculative |= Recurrences.back().ElementType != Phi.getType();
    }
    Roots.append({Recurrences.back().Initial, Recurrences.back().Next});
    Evaluator.assumeAvailable(&Phi);
  }
  SmallVector<Value *> IndependentLoads;
  if (any_of(Roots,
             [&](Value *Root) {
               return Root->getType()->isVectorTy() || !Evaluator.canRematerialize(Root);
             }) ||
      !requireIndependentColumns(Nest, *Rows, Evaluator.Loads.getArrayRef(), IndependentLoads))
    return std::nullopt;

  Value *Width = B.expandSCEV(Nest.getTripCount(L)),
        *Height = B.expandSCEV(Nest.getTripCount(*Rows));
  LoopVersion Version{Nest.createGuard(), nullptr, /*IsOneVector=*/true};
  TileBuilder Tiles(B);
  for (Recurrence &R : Recurrences)
    R.Buffer = Tiles.createTileBuffer(StripWidth * sizeof(int32_t));
  auto GetElement = [&](const Recurrence &R, Value *Index) {
    return B.CreateInBoundsGEP(R.ElementType, R.Buffer, Index);
  };
  Tiles.emitBlockLoop(Width, B.getInt32(StripWidth), [&](Value *First, Value *Count) {
    if (!Recurrences.empty()) {
      PHINode *Index = B.openLoop();
      Version.SetupHeader = Index->getParent();
      Value *Column = B.CreateAdd(First, Index);
      for (const Recurrence &R : Recurrences) {
        Value *Initial = Evaluator.rematerializeAt(R.Initial, Column);
        B.CreateStore(B.CreateTrunc(Initial, R.ElementType), GetElement(R, Index));
      }
      B.closeLoop(Index, Count);
    }
    Tiles.emitLoop(Height, {}, [&](Value *Row) {
      PHINode *Index = B.openLoop();
      Version.Header = Index->getParent();
      Value *Column = B.CreateAdd(First, Index);
      auto Evaluate = [&](Value *V) { return Evaluator.rematerializeAt(V, Column, Row); };
      for (const Recurrence &R : Recurrences) {
        Value *Element = B.CreateLoad(R.ElementType, GetElement(R, Index));
        Element = B.CreateSExt(Element, R.Phi->getType());
        Evaluator.setValueAt(R.Phi, Column, Row, Element);
        for (Value *Extension : findSignExtensions(R))
          Evaluator.setValueAt(Extension, Column, Row, Element);
      }
      for (const Recurrence &R : Recurrences) {
        Value *Next = Evaluate(R.Next);
        B.CreateStore(B.CreateTrunc(Next, R.ElementType), GetElement(R, Index));
      }
      auto Operands = map_to_vector(Nest.Store->operand_values(), Evaluate);
      Nest.emitStore(Operands[0], Operands[1], map_to_vector(IndependentLoads, Evaluate));
      B.closeLoop(Index, Count);
    });
  });
  for (const Recurrence &R : Recurrences)
    B.CreateLifetimeEnd(R.Buffer);
  Nest.branchToExit();
  return Version;
}
