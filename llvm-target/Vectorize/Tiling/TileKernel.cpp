// The code that the micro-kernels share. See TileKernel.h.

#include "llvm-target/Vectorize/Tiling/TileKernel.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Vectorize/Lowering/Opcodes.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

ValueList TileKernel::emitRowIndices(IndexRange Rows, Value *Offset) {
  ValueList Indices{B.CreateAdd(Rows.First, Offset)};
  Value *Last = B.CreateAdd(Rows.First, B.CreateSub(Rows.Count, B.getInt32(1)));
  while (Indices.size() < JamCount)
    Indices.push_back(B.createUMin(B.CreateAdd(Indices[0], B.getInt32(Indices.size())), Last));
  return Indices;
}

ContractionKernel::ContractionKernel(AffineNest &Nest, const Contraction &Source,
                                     NestEvaluator &Conditions)
    : TileKernel(Nest), LaneBits(Source.getLaneBits()), Conditions(Conditions) {
  auto ExpandOperand = [&](const Factor &F) {
    int Bytes = getAccessSize(*F.Load);
    return Operand{Bytes, F.IsSigned, F.IsSigned || 8U * Bytes < LaneBits, B.expandSCEV(F.Start),
                   F.Offset ? B.expandSCEV(F.Offset) : nullptr};
  };
  auto ExpandDimension = [&](const Dimension &D) {
    return ExpandedDimension{D.Source, B.expandSCEV(D.TripCount), B.expandSCEV(D.LeftStep),
                             B.expandSCEV(D.RightStep)};
  };
  Left = ExpandOperand(Source.Left);
  Right = ExpandOperand(Source.Right);
  Row = ExpandDimension(Source.Row);
  Column = ExpandDimension(Source.Column);
  Outer = map_to_vector(Source.Outer, ExpandDimension);
  Window = map_to_vector(Source.Window, ExpandDimension);
  Depth = map_to_vector(Source.Depth, ExpandDimension);
  RowLoop = Row.Source;
  ElementType = B.getInt32Ty();
}

ContractionKernel::Cursor ContractionKernel::createCursor(const NestPoint &OuterPoint,
                                                          Value *FirstColumn) {
  Cursor Base{{Left.Start}, Right.Start, {OuterPoint}};
  for (const ExpandedDimension &D : reverse(Outer))
    Base = advanceCursor(Base, D, OuterPoint.Indices.at(D.Source));
  return advanceCursor(Base, Column, FirstColumn);
}

ContractionKernel::Cursor ContractionKernel::selectRows(const Cursor &Base,
                                                        ArrayRef<Value *> Rows) {
  Cursor Result{{}, Base.Right, {}};
  for (Value *Index : Rows) {
    Cursor Single = advanceCursor(Base, Row, Index);
    Result.Left.append(Single.Left);
    Result.Points.append(Single.Points);
  }
  return Result;
}

ContractionKernel::Cursor ContractionKernel::advanceCursor(Cursor From, const ExpandedDimension &D,
                                                           Value *Index) {
  From.Right = B.CreatePtrAdd(From.Right, B.CreateMul(Index, D.RightStep));
  Value *Distance = B.CreateMul(Index, D.LeftStep);
  for (auto [Pointer, Point] : zip_equal(From.Left, From.Points)) {
    Pointer = B.CreatePtrAdd(Pointer, Distance);
    Point.Indices[D.Source] = Index;
  }
  return From;
}

Value *ContractionKernel::emitCondition(const NestPoint &Point) {
  return Conditions.emitConjunction(Nest.Conditions, Point);
}

Value *ContractionKernel::addOffset(const Operand &Source, Value *Data) {
  if (!Source.Offset)
    return Data;
  Value *Splat = createOp(getOpcode(Family::MOVVA, LaneBits), Source.Offset)[0];
  return createOp(getOpcode(Family::ADD, LaneBits), {Data, Splat})[0];
}

Value *ContractionKernel::loadCounted(const Operand &Source, Value *&Alignment, Value *&Pointer,
                                      Value *Bytes) {
  q7_opcode Opcode = getAligningLoadOpcode(LaneBits, Source.Bytes, Source.IsSigned, true);
  ValueList Results = createSteppingOp(Opcode, {Alignment, Pointer, Bytes}, Pointer);
  Alignment = Results[1];
  return addOffset(Source, Results[0]);
}

void ContractionKernel::storeSum(Value *Sum, Value *Tile, unsigned ByteOffset, bool AddsToTile) {
  Value *Offset = B.getInt32(ByteOffset);
  if (AddsToTile)
    Sum = createOp(Q7_OP_IVP_ADDN_2X32, {Sum, createOp(Q7_OP_IVP_LV2NX8_I, {Tile, Offset})[0]})[0];
  createOp(Q7_OP_IVP_SV2NX8_I, {Sum, Tile, Offset});
}
