// Tiles a reduction nest, with a plan for each loop. One output loop becomes the vector lanes,
// another is unrolled and jammed, and the rest stay outside. Each tile is distributed into a
// micro-kernel, which runs the reduction loops, and a loop that consumes its results.
//
//   for (i) for (j) {                 for (each tile of columns) for (each tile of rows) {
//     s = bias[j];                      tile[i][j] = sum over k of a[i][k] * b[k][j];
//     for (k)                    =>     for (i in the tile) for (j in the tile)
//       s += a[i][k] * b[k][j];           c[i][j] = f(bias[j] + tile[i][j]);
//     c[i][j] = f(s);                 }
//   }

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Vectorize/Tiling/NestVersions.h"
#include "llvm-target/Vectorize/Tiling/TileKernel.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static cl::opt<bool> PrintNestPlans("q7-print-nest-plans", cl::Hidden,
                                    cl::desc("Print each tiled nest, and the plan for each loop"));

namespace {

class NestTiler : TileBuilder {
public:
  NestTiler(AffineNest &Nest, const NestReduction &Reduction)
      : TileBuilder(Nest.Builder), Nest(Nest), Reduction(Reduction), Conditions(Nest),
        Consumer(Nest) {}
  bool selectPlan();
  LoopVersion buildVersion();

private:
  bool requireIndependentFactors(const Contraction &Source);
  bool prepareConsumer();
  std::string describeLoop(const Loop &L) const;
  void emitConsumer(NestPoint Point, Value *TileElement);
  void emitTiles(const NestPoint &Outer);

  AffineNest &Nest;
  const NestReduction &Reduction;
  NestEvaluator Conditions, Consumer;
  std::unique_ptr<TileKernel> Kernel;
  /// The terms that the consumer adds to the results of Kernel.
  SmallVector<Value *, 2> Addends;
  SmallVector<LoadInst *> IndependentLoads; // of the consumer
  bool IsDotProduct = false;
  DenseMap<const Loop *, Value *> TripCounts;
  AllocaInst *Tile = nullptr;
  BasicBlock *ConsumerHeader = nullptr;
};

} // namespace

bool NestTiler::requireIndependentFactors(const Contraction &Source) {
  SmallVector<Dimension> Dimensions{Source.Row, Source.Column};
  append_range(Dimensions, concat<const Dimension>(Source.Outer, Source.Window, Source.Depth));
  auto Counts = map_to_vector(Dimensions, [](const Dimension &D) { return D.TripCount; });
  // The trip count of a loop that conditions skip may be any number.
  for (const Dimension &D : Source.Depth)
    if (!Nest.Conditions.empty())
      Nest.requireAtLeast(D.TripCount, 1);
  auto RequireUnmodified = [&](const Factor &F, const SCEV *Dimension::*Step) {
    if (F.Offset)
      Nest.requireSmallOffset(F.Offset);
    NestAddress Address{F.Start,
                        map_to_vector(Dimensions, [&](const Dimension &D) { return D.*Step; })};
    // The factor stands for the loads of every unrolled product, whose alias metadata may differ.
    return none_of(F.Loads, [&](LoadInst *Load) { return Nest.mayAliasStore(*Load); }) ||
           Nest.requireUnmodified(Nest.computeRange(*F.Load, Address, Counts));
  };
  return RequireUnmodified(Source.Left, &Dimension::LeftStep) &&
         RequireUnmodified(Source.Right, &Dimension::RightStep);
}

bool NestTiler::prepareConsumer() {
  for (Value *Result : Reduction.Results)
    Consumer.assumeAvailable(Result);
  auto Prepare = [&](Value *V) { return Consumer.prepare(V); };
  auto HasIndex = [&](const Loop *L) {
    return Reduction.isColumnLoop(L) || is_contained(Reduction.OutputLoops, L);
  };
  if (!all_of(Addends, Prepare) || !all_of(Nest.Store->operand_values(), Prepare) ||
      !all_of(Consumer.UsedLoops, HasIndex))
    return false;
  IndependentLoads = filter_to_vector(
      Consumer.Loads, [&](LoadInst *Load) { return !Nest.accessesStoredElement(*Load); });
  return all_of(IndependentLoads, [&](LoadInst *Load) { return Nest.requireUnmodified(*Load); });
}

bool NestTiler::selectPlan() {
  Conditions.IsSpeculative = true;
  if (!all_of(Nest.Conditions, [&](auto Term) { return Conditions.prepare(Term.first); }))
    return false;
  std::optional<Contraction> Source = matchContraction(Nest, Reduction, Conditions.UsedLoops);
  if (Source)
    Kernel = (Source->IsDotProduct ? createDotProductKernel
                                   : createOuterProductKernel)(Nest, *Source, Conditions);
  if (Source && Kernel) {
    Addends = Source->Addends;
    IsDotProduct = Source->IsDotProduct;
    if (!requireIndependentFactors(*Source))
      return false;
  } else {
    Kernel = Nest.Conditions.empty() ? createJammedKernel(Nest, Reduction)
                                     : createConditionalKernel(Nest, Reduction, Conditions);
  }
  return Kernel && prepareConsumer() && Nest.mayPassChecks();
}

std::string NestTiler::describeLoop(const Loop &L) const {
  if (Reduction.isColumnLoop(&L))
    return formatv("tile columns, {0}", Kernel->TileColumnCount);
  if (&L == Kernel->RowLoop)
    return formatv("tile rows, {0}, jammed by {1}", Kernel->TileRowCount, Kernel->JamCount);
  return is_contained(Reduction.OutputLoops, &L) ? "outside the tiles"
                                                 : Kernel->describeReductionLoop(L);
}

void NestTiler::emitConsumer(NestPoint Point, Value *TileElement) {
  auto Evaluate = [&](Value *V) { return Consumer.emit(V, Point); };
  Value *Result =
      B.CreateTrunc(B.CreateLoad(Kernel->ElementType, TileElement), Reduction.Update->getType());
  for (Value *Addend : Addends)
    Result = B.CreateAdd(Result, Evaluate(Addend));
  for (Value *Use : Reduction.Results)
    Point.Values[Use] = Result;
  auto Operands = map_to_vector(Nest.Store->operand_values(), Evaluate);
  Nest.emitStore(Operands[0], Operands[1], map_to_vector(IndependentLoads, Evaluate));
}

void NestTiler::emitTiles(const NestPoint &Outer) {
  Value *TileRows = B.getInt32(Kernel->TileRowCount),
        *TileColumns = B.getInt32(Kernel->TileColumnCount);
  auto EmitTile = [&](IndexRange Rows, IndexRange Columns) {
    Kernel->emitTile(Tile, Outer, Rows, Columns);
    emitLoop(Rows.Count, {}, [&](Value *Row) {
      NestPoint Point = Outer;
      Point.Indices[Kernel->RowLoop] = B.CreateAdd(Rows.First, Row);
      PHINode *Column = B.openLoop();
      ConsumerHeader = Column->getParent();
      Value *NestColumn = B.CreateAdd(Columns.First, Column);
      Point.Indices[Reduction.ColumnLoop] = NestColumn;
      for (const Loop *Alias : Reduction.ColumnAliases)
        Point.Indices[Alias] = NestColumn;
      emitConsumer(Point, B.CreateInBoundsGEP(Kernel->ElementType, Tile,
                                              B.CreateAdd(B.CreateMul(Row, TileColumns), Column)));
      B.closeLoop(Column, Columns.Count);
    });
  };
  emitBlockLoop(TripCounts[Reduction.ColumnLoop], TileColumns, [&](Value *Column, Value *Width) {
    emitBlockLoop(TripCounts.lookup_or(Kernel->RowLoop, B.getInt32(1)), TileRows,
                  [&](Value *Row, Value *Height) { EmitTile({Row, Height}, {Column, Width}); });
  });
}

LoopVersion NestTiler::buildVersion() {
  if (PrintNestPlans)
    Nest.print(errs(), [&](const Loop &L) { return describeLoop(L); });
  for (const Loop *L : Reduction.OutputLoops)
    TripCounts[L] = B.expandSCEV(Nest.getTripCount(*L));
  BranchInst *Guard = Nest.createGuard();
  Tile = createTileBuffer(Kernel->TileRowCount * Kernel->TileColumnCount *
                          Kernel->ElementType->getScalarSizeInBits() / 8);
  auto OuterLoops = filter_to_vector(reverse(Reduction.OutputLoops), [&](const Loop *L) {
    return L != Kernel->RowLoop && L != Reduction.ColumnLoop;
  });
  emitLoops(OuterLoops, TripCounts, NestPoint(), [&](const NestPoint &Outer) { emitTiles(Outer); });
  B.CreateLifetimeEnd(Tile);
  Nest.branchToExit();
  // The innermost loop of few, long dot products is worth vector code.
  LoopVersion Version{Guard, Kernel->ScalarLoopHeader, /*IsOneVector=*/true,
                      /*IsExhaustive=*/!IsDotProduct};
  Version.IsProfitableIfScalar = !Kernel->ScalarLoopHeader;
  Version.SetupHeader = ConsumerHeader;
  return Version;
}

std::optional<LoopVersion> Q7::vectorize::tileReduction(Loop &L,
                                                        LoopStandardAnalysisResults &Analyses) {
  AffineNest Nest(L, Analyses);
  std::optional<NestReduction> Reduction =
      Nest.analyzeTree() ? matchNestReduction(Nest) : std::nullopt;
  if (!Reduction)
    return std::nullopt;
  NestTiler Tiler(Nest, *Reduction);
  return Tiler.selectPlan() ? std::optional(Tiler.buildVersion()) : std::nullopt;
}
