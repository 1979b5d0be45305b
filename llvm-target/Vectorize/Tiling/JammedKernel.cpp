// Unrolls and jams the rows of any reduction, and leaves the loop over columns to outer-loop
// vectorization. The rows share the reduction loops, and the loads that are invariant in the row.
//
//   for (j in the tile) {
//     for (k) s0 = g(s0, a[i][k], b[k][j]), s1 = g(s1, a[i + 1][k], b[k][j]), ...;
//     tile[0][j] = s0, tile[1][j] = s1, ...;
//   }
//
// An operand b[j][k] of 32 bits is first transposed, in blocks of k. So float sums keep their
// order.

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Vectorize/Model/LoopModel.h"
#include "llvm-target/Vectorize/Tiling/ScalarKernel.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// The rows and columns of a transposed block, and the rows that hide a float add's latency twice.
static constexpr unsigned BlockSize = VectorBytes / sizeof(float), TransposedJamCount = 8;

namespace {

class JammedKernel final : public ScalarKernel {
public:
  JammedKernel(AffineNest &Nest, const NestReduction &Reduction) : ScalarKernel(Nest, Reduction) {}
  bool analyze();
  void emitTile(Value *Tile, const NestPoint &Outer, IndexRange Rows, IndexRange Columns) override;
  std::string describeReductionLoop(const Loop &L) const override;

private:
  bool selectTransposedLoad(LoadInst &Load);
  bool isProfitable() const;
  void emitBody(const Loop &L, JammedRows &Jammed);
  void emitInnerLoop(const Loop &L, JammedRows &Jammed);
  void transposeBlock(NestPoint Point, IndexRange Columns);

  LoadInst *Transposed = nullptr;
  Value *TransposedPitch = nullptr;
  /// The indices of the current block of the only reduction loop, and its transposed elements.
  IndexRange Block = {};
  Value *BlockBuffer = nullptr;
};

} // namespace

bool JammedKernel::selectTransposedLoad(LoadInst &Load) {
  const SCEV *Step = getStep(Load, Reduction.ColumnLoop);
  const Loop *L = Nest.getLoop(Load);
  int Bytes = getAccessSize(Load);
  // Between blocks, the tile holds the only recurrence.
  if (!Step || Transposed || Bytes * BlockSize != VectorBytes ||
      L->getParentLoop() != Reduction.Scope || TripCounts.size() != 1 ||
      getConstantValue(getStep(Load, L)) != Bytes || Evaluator.Recurrences.size() != 1 ||
      Evaluator.Recurrences[0]->getIncomingValueForBlock(L->getLoopLatch()) !=
          Nest.skipMergePhis(Reduction.Update))
    return false;
  Transposed = &Load;
  TransposedPitch = B.expandSCEV(Step);
  return true;
}

/// Whether outer-loop vectorization of the source nest is impossible or slower.
bool JammedKernel::isProfitable() const {
  bool IsFloat = Reduction.Update->getType()->isFloatingPointTy();
  // The innermost loop may be vectorized instead.
  if (Transposed)
    return IsFloat && !cast<Instruction>(Nest.skipMergePhis(Reduction.Update))->hasAllowReassoc();
  return Reduction.ColumnLoop != Reduction.Scope || Nest.getLoop(*Nest.Store) != Reduction.Scope ||
         (RowLoop && (TripCounts.size() > 1 || !IsFloat));
}

bool JammedKernel::analyze() {
  Evaluator.RecurrenceScope = Reduction.Scope;
  if (!isSupported() || !Evaluator.prepare(Reduction.Update) || Evaluator.Recurrences.empty())
    return false;
  expandTripCounts();
  if (!all_of(Evaluator.Loads,
              [&](LoadInst *Load) { return isStreamLoad(*Load) || selectTransposedLoad(*Load); }))
    return false;
  selectRowLoop([&](const Loop *L) { return !Transposed || getStep(*Transposed, L)->isZero(); });
  // An accumulator holds half a vector of sums that may exceed 24 bits.
  if (Transposed)
    selectTileShape(BlockSize, TransposedJamCount, MaxTileBytes - BlockSize * VectorBytes);
  else
    selectTileShape(ElementType->isIntegerTy(8) ? VectorBytes : VectorBytes / 2,
                    getMaxJamCount(divideCeil(Evaluator.Recurrences.size(), TripCounts.size())),
                    MaxTileBytes);
  return isProfitable() &&
         addRequirements(*Nest.getLoop(*Evaluator.Recurrences.back()), Transposed ? 8 : 4);
}

std::string JammedKernel::describeReductionLoop(const Loop &) const {
  return Transposed
             ? formatv("reduction in each lane, transposed in blocks of {0}", BlockSize).str()
             : "reduction in each lane";
}

/// Emits the prepared instructions of L in program order.
void JammedKernel::emitBody(const Loop &L, JammedRows &Jammed) {
  for (BasicBlock *Source : Nest.Path) {
    const Loop *Owner = Nest.Analyses.LI.getLoopFor(Source);
    if (Owner->getParentLoop() == &L && Source == Owner->getHeader())
      emitInnerLoop(*Owner, Jammed);
    // The values of the enclosing loops belong to the loop over columns too.
    if (Owner == &L || (&L == Reduction.Scope && Owner->contains(&L)))
      for (Instruction &I : *Source)
        if (Evaluator.isPrepared(&I))
          emitJammed(I, Jammed.Points);
  }
}

void JammedKernel::emitInnerLoop(const Loop &L, JammedRows &Jammed) {
  auto &Points = Jammed.Points;
  auto Phis = filter_to_vector(Evaluator.Recurrences,
                               [&](PHINode *Phi) { return Phi->getParent() == L.getHeader(); });
  ValueList State;
  for (PHINode *Phi : Phis)
    for (auto [Point, Element] : zip_equal(Points, Jammed.TileElements)) {
      Value *Start = Evaluator.emit(Phi->getIncomingValueForBlock(L.getLoopPreheader()), Point);
      State.push_back(Transposed ? B.CreateSelect(B.CreateIsNull(Block.First), Start,
                                                  B.CreateLoad(ElementType, Element))
                                 : Start);
    }
  emitLoop(Transposed ? Block.Count : TripCounts.at(&L), State, [&](Value *Index) {
    Value *Element = nullptr;
    if (Transposed) {
      Value *Offset = B.CreateAdd(B.CreateMul(Index, B.getInt32(BlockSize)), Jammed.TileColumn);
      Element = B.CreateLoad(Transposed->getType(),
                             B.CreateInBoundsGEP(Transposed->getType(), BlockBuffer, Offset));
      Index = B.CreateAdd(Block.First, Index);
    }
    for (auto [Row, Point] : enumerate(Points)) {
      Point.Indices[&L] = Index;
      if (Transposed)
        Point.Values[Transposed] = Element;
      for (auto [Number, Phi] : enumerate(Phis))
        Point.Values[Phi] = State[Number * Points.size() + Row];
    }
    emitBody(L, Jammed);
    for (auto [Row, Point] : enumerate(Points))
      for (auto [Number, Phi] : enumerate(Phis))
        State[Number * Points.size() + Row] =
            Evaluator.emit(Phi->getIncomingValueForBlock(L.getLoopLatch()), Point);
  });
}

/// Writes the elements of Block to BlockBuffer, one vector of Columns for each.
void JammedKernel::transposeBlock(NestPoint Point, IndexRange Columns) {
  Point.Indices[Reduction.ColumnLoop] = Columns.First;
  Point.Indices[Nest.getLoop(*Transposed)] = Block.First;
  Value *Start = Evaluator.emit(Transposed->getPointerOperand(), Point);
  Value *Last = B.CreateSub(Columns.Count, B.getInt32(1));
  Value *Bytes = B.CreateMul(Block.Count, B.getInt32(VectorBytes / BlockSize));
  ValueList Vectors;
  for (unsigned Index = 0; Index < BlockSize; ++Index) {
    Value *Pointer =
        B.CreatePtrAdd(Start, B.CreateMul(B.createUMin(B.getInt32(Index), Last), TransposedPitch));
    Value *Alignment = createOp(Q7_OP_IVP_LA_PP, Pointer)[0];
    Vectors.push_back(createOp(Q7_OP_IVP_LAV2NX8_XP, {Alignment, Pointer, Bytes})[0]);
  }
  for (auto [Index, Data] : enumerate(interleaveRepeatedly(Vectors, VectorBytes / BlockSize)))
    createOp(Q7_OP_IVP_SV2NX8_I, {Data, BlockBuffer, B.getInt32(Index * VectorBytes)});
}

void JammedKernel::emitTile(Value *Tile, const NestPoint &Outer, IndexRange Rows,
                            IndexRange Columns) {
  auto EmitRows = [&] {
    ScalarLoopHeader = emitColumnLoop(
        Tile, Outer, Rows, Columns.First, {B.getInt32(0), Columns.Count}, [&](JammedRows &Jammed) {
          emitBody(*Reduction.Scope, Jammed);
          for (auto [Point, Element] : zip_equal(Jammed.Points, Jammed.TileElements))
            B.CreateStore(Evaluator.emit(Reduction.Update, Point), Element);
        });
  };
  if (!Transposed)
    return EmitRows();
  BlockBuffer = createTileBuffer(BlockSize * VectorBytes);
  emitBlockLoop(TripCounts.begin()->second, B.getInt32(BlockSize), [&](Value *First, Value *Count) {
    Block = {First, Count};
    transposeBlock(Outer, Columns);
    EmitRows();
  });
  B.CreateLifetimeEnd(BlockBuffer);
}

std::unique_ptr<TileKernel> Q7::vectorize::createJammedKernel(AffineNest &Nest,
                                                              const NestReduction &Reduction) {
  auto Kernel = std::make_unique<JammedKernel>(Nest, Reduction);
  return Kernel->analyze() ? std::move(Kernel) : nullptr;
}
