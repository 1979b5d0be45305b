// Tiles a nest that transposes a matrix: out[column][row] = in[row][column].
//
// A tile is one vector wide. Interleaving its upper and lower halves rotates the bits of each
// element's index, so log2(row count) such rounds transpose it. The registers hold only a part of a
// tile, so the rounds take two passes, with a stack buffer between them. The last tile of a
// dimension overlaps the previous one.

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Vectorize/Model/LoopModel.h"
#include "llvm-target/Vectorize/Tiling/AffineNest.h"
#include "llvm-target/Vectorize/Tiling/NestVersions.h"
#include "llvm-target/Vectorize/Tiling/TileBuilder.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// The vectors in one iteration of the first pass.
static constexpr unsigned FirstPassVectors = 8;

namespace {

class TileTransposer : TileBuilder {
public:
  TileTransposer(LoopVersionBuilder &B, unsigned ElementBytes)
      : TileBuilder(B), ColumnCount(VectorBytes / ElementBytes),
        RowCount(std::min(ColumnCount, MaxTileBytes / VectorBytes)), ElementBytes(ElementBytes) {}

  void emitFirstPass(Value *Input, Value *Pitch, Value *Buffer);
  void emitSecondPass(Value *Buffer, Value *Output, Value *Pitch);

  const unsigned ColumnCount, RowCount; // of a tile of the input

private:
  Value *getVectorAddress(Value *Buffer, Value *Index, unsigned Offset);

  unsigned ElementBytes;
};

} // namespace

Value *TileTransposer::getVectorAddress(Value *Buffer, Value *Index, unsigned Offset) {
  Value *Base = B.CreatePtrAdd(Buffer, B.CreateMul(Index, B.getInt32(VectorBytes)));
  return B.CreatePtrAdd(Base, B.getInt32(Offset * VectorBytes));
}

void TileTransposer::emitFirstPass(Value *Input, Value *Pitch, Value *Buffer) {
  unsigned GroupCount = RowCount / FirstPassVectors;
  Value *Bytes = B.getInt32(VectorBytes);
  Value *Gap = B.CreateSub(B.CreateMul(Pitch, B.getInt32(GroupCount)), Bytes);
  emitLoop(B.getInt32(GroupCount), {}, [&](Value *Group) {
    Value *Pointer = B.CreatePtrAdd(Input, B.CreateSub(B.CreateMul(Group, Pitch), Gap));
    ValueList Vectors;
    while (Vectors.size() < FirstPassVectors) {
      Value *Alignment = createSteppingOp(Q7_OP_IVP_LA_PPXU, {Pointer, Gap}, Pointer)[0];
      Vectors.push_back(
          createSteppingOp(Q7_OP_IVP_LAV2NX8_XP, {Alignment, Pointer, Bytes}, Pointer)[0]);
    }
    Value *First = B.CreateMul(Group, B.getInt32(FirstPassVectors));
    for (auto [Index, Data] : enumerate(interleaveRepeatedly(Vectors, ElementBytes)))
      createOp(Q7_OP_IVP_SV2NX8_I, {Data, getVectorAddress(Buffer, First, Index), B.getInt32(0)});
  });
}

void TileTransposer::emitSecondPass(Value *Buffer, Value *Output, Value *Pitch) {
  unsigned RowBytes = RowCount * ElementBytes;
  Value *Bytes = B.getInt32(RowBytes), *Gap = B.CreateSub(Pitch, Bytes);
  ValueList State{createOp(Q7_OP_IVP_ZALIGN, {})[0], Output};
  Value *&Alignment = State[0], *&Pointer = State[1];
  auto StoreRow = [&](Value *Data) {
    Alignment =
        createSteppingOp(Q7_OP_IVP_SAV2NX8_XP, {Data, Alignment, Pointer, Bytes}, Pointer)[0];
    Alignment = createSteppingOp(Q7_OP_IVP_SAPOS_FPXP, {Alignment, Pointer, Gap}, Pointer)[0];
  };
  emitLoop(B.getInt32(FirstPassVectors), State, [&](Value *Group) {
    ValueList Vectors;
    for (unsigned Index = 0; Index < RowCount; Index += FirstPassVectors)
      Vectors.append(
          createOp(Q7_OP_IVP_LV2NX8_I, {getVectorAddress(Buffer, Group, Index), B.getInt32(0)}));
    for (Value *Data : interleaveRepeatedly(Vectors, ElementBytes)) {
      StoreRow(Data);
      // A vector of bytes holds two rows of the output.
      if (RowBytes < VectorBytes)
        StoreRow(B.CreateShuffleVector(
            Data, createSequentialMask(RowBytes, RowBytes, VectorBytes - RowBytes)));
    }
  });
}

std::optional<LoopVersion> Q7::vectorize::tileTransposition(Loop &L,
                                                            LoopStandardAnalysisResults &Analyses) {
  AffineNest Nest(L, Analyses);
  auto *Load = Nest.analyze() ? dyn_cast<LoadInst>(Nest.Store->getValueOperand()) : nullptr;
  const Loop *Inner = Load ? Analyses.LI.getLoopFor(Nest.Store->getParent()) : nullptr;
  if (!Load || !Load->isSimple() || Inner->getParentLoop() != &L || !Inner->contains(Load))
    return std::nullopt;
  int Bytes = getAccessSize(*Load);
  std::optional<NestAddress> Input = Nest.getAddress(*Load, {Inner, &L}),
                             Output = Nest.getAddress(*Nest.Store, {Inner, &L});
  if (!Input || !Output || !is_contained({1, 2, 4}, Bytes) ||
      !Load->getDataLayout().typeSizeEqualsStoreSize(Load->getType()))
    return std::nullopt;
  unsigned Column = getConstantValue(Input->Steps[0]) != Bytes, Row = 1 - Column;
  if (getConstantValue(Input->Steps[Column]) != Bytes ||
      getConstantValue(Output->Steps[Row]) != Bytes)
    return std::nullopt;

  ScalarEvolution &SE = Nest.SE;
  LoopVersionBuilder &B = Nest.Builder;
  TileTransposer Transposer(B, Bytes);
  const SCEV *TripCounts[] = {Nest.getTripCount(*Inner), Nest.getTripCount(L)};
  Value *TileRows = B.getInt32(Transposer.RowCount),
        *TileColumns = B.getInt32(Transposer.ColumnCount);
  Nest.require(CmpInst::ICMP_SGE, TripCounts[Row], SE.getSCEV(TileRows));
  Nest.require(CmpInst::ICMP_SGE, TripCounts[Column], SE.getSCEV(TileColumns));
  // The rows of the output must not overlap one another.
  Nest.require(CmpInst::ICMP_SGE, Output->Steps[Column],
               SE.getMulExpr(Output->Steps[Row], TripCounts[Row]));
  if (Nest.mayAliasStore(*Load))
    Nest.requireDisjoint(Nest.computeRange(*Nest.Store, *Output, TripCounts),
                         Nest.computeRange(*Load, *Input, TripCounts));
  if (!Nest.mayPassChecks())
    return std::nullopt;

  Value *RowCount = B.expandSCEV(TripCounts[Row]), *ColumnCount = B.expandSCEV(TripCounts[Column]);
  Value *InputStart = B.expandSCEV(Input->Start), *InputPitch = B.expandSCEV(Input->Steps[Row]);
  Value *OutputStart = B.expandSCEV(Output->Start),
        *OutputPitch = B.expandSCEV(Output->Steps[Column]);
  BranchInst *Guard = Nest.createGuard();
  TileBuilder Tiles(B);
  AllocaInst *Buffer = Tiles.createTileBuffer(Transposer.RowCount * VectorBytes);
  auto GetElement = [&](Value *Start, Value *Pitch, Value *Major, Value *Minor) {
    Value *RowStart = B.CreatePtrAdd(Start, B.CreateMul(Major, Pitch));
    return B.CreatePtrAdd(RowStart, B.CreateMul(Minor, B.getInt32(Bytes)));
  };
  Tiles.emitBlockLoop(RowCount, TileRows, [&](Value *FirstRow, Value *) {
    FirstRow = B.createUMin(FirstRow, B.CreateSub(RowCount, TileRows));
    Tiles.emitBlockLoop(ColumnCount, TileColumns, [&](Value *FirstColumn, Value *) {
      FirstColumn = B.createUMin(FirstColumn, B.CreateSub(ColumnCount, TileColumns));
      Transposer.emitFirstPass(GetElement(InputStart, InputPitch, FirstRow, FirstColumn),
                               InputPitch, Buffer);
      Transposer.emitSecondPass(Buffer, GetElement(OutputStart, OutputPitch, FirstColumn, FirstRow),
                                OutputPitch);
    });
  });
  B.CreateLifetimeEnd(Buffer);
  Nest.branchToExit();
  LoopVersion Version{Guard, nullptr};
  Version.IsProfitableIfScalar = true;
  return Version;
}
