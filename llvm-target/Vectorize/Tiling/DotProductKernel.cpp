// Computes dot products in passes. A pass keeps a few vectors of two rows of the left factor in
// registers, and sums the lanes of their products with each column in a pipelined loop.
//
// If the right factor is consecutive over several reduction dimensions, as the weights of a
// convolution are, the left factor is first packed likewise, with zeros for skipped terms.

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Vectorize/Lowering/Opcodes.h"
#include "llvm-target/Vectorize/Model/LoopModel.h"
#include "llvm-target/Vectorize/Tiling/TileKernel.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// The vectors of a row in one pass. A single or a packed row is likely to be long.
static constexpr unsigned PassVectors = 4, LongPassVectors = 6;
/// A longer dot product of one row amortizes its own lane reduction.
static constexpr unsigned MaxSingleRowVectors = 32;

namespace {

class DotProductKernel final : public ContractionKernel {
public:
  DotProductKernel(AffineNest &Nest, const Contraction &Source, NestEvaluator &Conditions,
                   size_t ConsecutiveLevels);
  void emitTile(Value *Tile, const NestPoint &OuterPoint, IndexRange Rows,
                IndexRange Columns) override;
  std::string describeReductionLoop(const Loop &L) const override;

private:
  IndexRange packLeft(const Cursor &From, Value *Buffer, ValueList &Indices, Value *Count);
  ValueList loadVectors(const Operand &Source, Value *Pointer, Value *Count);
  Value *emitDotProduct(ValueList LeftVectors, ValueList RightVectors);
  void emitPass(const Cursor &From, const Operand &Source, Value *Count, Value *IsFirst);
  void emitReduction(const Cursor &From, size_t Level, Value *IsFirst);

  size_t ConsecutiveLevels; // of Depth, in Right
  bool PacksLeft;
  unsigned LaneCount, VectorCount;
  Value *TermCount; // in those levels
  Value *Output = nullptr, *ColumnCount = nullptr;
};

} // namespace

DotProductKernel::DotProductKernel(AffineNest &Nest, const Contraction &Source,
                                   NestEvaluator &Conditions, size_t ConsecutiveLevels)
    : ContractionKernel(Nest, Source, Conditions), ConsecutiveLevels(ConsecutiveLevels),
      // The lanes past the last term must be zero in one factor.
      PacksLeft(ConsecutiveLevels > 1 || !Nest.Conditions.empty() || (Left.Offset && Right.Offset)),
      LaneCount(VectorBits / LaneBits),
      VectorCount(PacksLeft || !RowLoop ? LongPassVectors : PassVectors),
      TermCount(Depth[0].TripCount) {
  TileColumnCount = VectorBytes;
  TileRowCount = JamCount = RowLoop ? 2 : 1;
  for (size_t Level = 1; Level < ConsecutiveLevels; ++Level)
    TermCount = B.CreateMul(TermCount, Depth[Level].TripCount);
  if (auto *Known = dyn_cast<ConstantInt>(TermCount))
    VectorCount =
        std::clamp<uint64_t>(divideCeil(Known->getZExtValue(), LaneCount), 1, VectorCount);
}

std::string DotProductKernel::describeReductionLoop(const Loop &L) const {
  if (&L != Depth[0].Source)
    return "sum";
  return formatv("sum over lanes, {0} {1}terms a pass", VectorCount * LaneCount,
                 PacksLeft ? "packed " : "");
}

/// Copies the next Count terms of each row to Buffer, in lanes, and advances Indices. Returns the
/// terms from the first to the last that some row does not skip.
IndexRange DotProductKernel::packLeft(const Cursor &From, Value *Buffer, ValueList &Indices,
                                      Value *Count) {
  Value *Zero = B.getInt32(0);
  ValueList State = Indices;
  State.append({Zero, Count, Zero});
  for (unsigned Index = 0; Index < JamCount; ++Index)
    State.append({createOp(Q7_OP_IVP_ZALIGN, {})[0],
                  B.CreatePtrAdd(Buffer, B.getInt32(Index * VectorCount * VectorBytes))});
  Value *&Filled = State[ConsecutiveLevels], *&Begin = State[ConsecutiveLevels + 1],
        *&End = State[ConsecutiveLevels + 2];
  MutableArrayRef<Value *> Streams = MutableArrayRef(State).take_back(2 * JamCount);
  emitDoWhile(State, [&] {
    Cursor Current = From;
    for (size_t Level = ConsecutiveLevels; Level--;)
      Current = advanceCursor(Current, Depth[Level], State[Level]);
    Value *Length = B.createUMin(B.CreateSub(Count, Filled), B.getInt32(LaneCount));
    Length = B.createUMin(Length, B.CreateSub(Depth[0].TripCount, State[0]));
    Value *IsUsed = B.getFalse();
    for (unsigned Index = 0; Index < JamCount; ++Index) {
      Value *IsAdded = emitCondition(Current.Points[Index]);
      IsUsed = B.CreateOr(IsUsed, IsAdded);
      Operand Masked = Left;
      Masked.Offset = Left.Offset ? B.CreateSelect(IsAdded, Left.Offset, Zero) : nullptr;
      Value *Pointer = B.CreateSelect(IsAdded, Current.Left[Index], Output);
      Value *Alignment = createOp(Q7_OP_IVP_LA_PP, Pointer)[0];
      Value *Data =
          loadCounted(Masked, Alignment, Pointer,
                      B.CreateSelect(IsAdded, B.CreateMul(Length, Depth[0].LeftStep), Zero));
      Value *&StoreAlignment = Streams[2 * Index], *&Destination = Streams[2 * Index + 1];
      StoreAlignment = createSteppingOp(
          Q7_OP_IVP_SAV2NX8_XP,
          {Data, StoreAlignment, Destination, B.CreateMul(Length, B.getInt32(LaneBits / 8))},
          Destination)[0];
    }
    Begin = B.CreateSelect(IsUsed, B.createUMin(Begin, Filled), Begin);
    Filled = B.CreateAdd(Filled, Length);
    End = B.CreateSelect(IsUsed, Filled, End);
    Value *Carry = Length;
    for (size_t Level = 0; Level < ConsecutiveLevels; ++Level) {
      Value *Next = B.CreateAdd(State[Level], Carry);
      Value *Wraps = B.CreateICmpEQ(Next, Depth[Level].TripCount);
      State[Level] = Level + 1 < ConsecutiveLevels ? B.CreateSelect(Wraps, Zero, Next) : Next;
      Carry = B.CreateZExt(Wraps, B.getInt32Ty());
    }
    return B.CreateICmpNE(Filled, Count);
  });
  for (unsigned Index = 0; Index < JamCount; ++Index)
    createOp(Q7_OP_IVP_SAPOS_FP, Streams.slice(2 * Index, 2));
  Indices.assign(State.begin(), State.begin() + ConsecutiveLevels);
  if (Nest.Conditions.empty())
    return {Zero, Count};
  // If all terms are skipped, End is 0.
  Begin = B.createUMin(Begin, End);
  return {Begin, B.CreateSub(End, Begin)};
}

ValueList DotProductKernel::loadVectors(const Operand &Source, Value *Pointer, Value *Count) {
  Value *Alignment = createOp(Q7_OP_IVP_LA_PP, Pointer)[0];
  ValueList Vectors;
  for (unsigned Index = 0; Index < VectorCount; ++Index) {
    Value *Remaining = B.CreateSub(Count, B.getInt32(Index * LaneCount));
    Vectors.push_back(
        loadCounted(Source, Alignment, Pointer, B.CreateMul(Remaining, B.getInt32(Source.Bytes))));
  }
  return Vectors;
}

/// Returns a vector with the sum of all products in its first 32-bit lane.
Value *DotProductKernel::emitDotProduct(ValueList LeftVectors, ValueList RightVectors) {
  // No multiply has a signed first and an unsigned second factor.
  ValueList &First = Left.IsLaneSigned ? RightVectors : LeftVectors,
            &Second = Left.IsLaneSigned ? LeftVectors : RightVectors;
  ValueList Accumulator, Parts;
  for (unsigned Index = 0; Index < VectorCount; Index += 2) {
    bool IsPair = Index + 1 < VectorCount;
    MultiplyKind Kind{
        Left.IsLaneSigned && Right.IsLaneSigned, Left.IsLaneSigned || Right.IsLaneSigned,
        IsPair ? MultiplyForm::Pair : MultiplyForm::Single, getVectorMultiplyShape(LaneBits)};
    ValueList Arguments = Accumulator;
    Arguments.append({First[Index], Second[Index]});
    if (IsPair)
      Arguments.append({First[Index + 1], Second[Index + 1]});
    Accumulator = createOp(getMultiplyOpcode(Kind, Index ? Accumulation::Add : Accumulation::None),
                           Arguments);
  }
  for (q7_opcode Convert : getAccumulatorConversions(LaneBits, 32))
    Parts.append(createOp(Convert, Accumulator));
  for (size_t Index = 0; Index + 1 < Parts.size(); Index += 2)
    Parts.append(createOp(Q7_OP_IVP_ADDN_2X32, {Parts[Index], Parts[Index + 1]}));
  return createOp(Q7_OP_IVP_RADDN_2X32, Parts.back())[0];
}

/// Adds Count products to each sum of the tile, or sets it if IsFirst. Source describes From.Left.
void DotProductKernel::emitPass(const Cursor &From, const Operand &Source, Value *Count,
                                Value *IsFirst) {
  unsigned RowBytes = SumBytes * TileColumnCount;
  AllocaInst *Partial = createTileBuffer(JamCount * RowBytes);
  Value *Sums = B.CreateSelect(IsFirst, Output, Partial);
  SmallVector<ValueList, 2> Rows;
  for (Value *Pointer : From.Left)
    Rows.push_back(loadVectors(Source, Pointer, Count));
  // If all terms are skipped, Right may be no valid address.
  Value *HasTerms = Nest.Conditions.empty() ? B.getTrue() : B.CreateIsNotNull(Count);
  Value *Start = B.CreateSelect(HasTerms, From.Right, From.Left[0]);
  Value *Step = B.CreateSelect(HasTerms, Column.RightStep, B.getInt32(0));
  emitLoop(ColumnCount, {}, [&](Value *Index) {
    ValueList Vectors = loadVectors(Right, B.CreatePtrAdd(Start, B.CreateMul(Index, Step)), Count);
    Value *Address = B.CreatePtrAdd(Sums, B.CreateMul(Index, B.getInt32(SumBytes)));
    for (auto [RowIndex, RowVectors] : enumerate(Rows))
      createOp(Q7_OP_IVP_SSN_2X32_I,
               {emitDotProduct(RowVectors, Vectors),
                B.CreatePtrAdd(Address, B.getInt32(RowIndex * RowBytes)), B.getInt32(0)});
  });
  emitIf(B.CreateNot(IsFirst), {}, [&] {
    for (unsigned Offset = 0; Offset < JamCount * RowBytes; Offset += VectorBytes)
      storeSum(createOp(Q7_OP_IVP_LV2NX8_I, {Partial, B.getInt32(Offset)})[0], Output, Offset,
               true);
  });
  B.CreateLifetimeEnd(Partial);
}

/// Emits the loops of Depth[Level] and of the dimensions below it.
void DotProductKernel::emitReduction(const Cursor &From, size_t Level, Value *IsFirst) {
  auto IsFirstAt = [&](Value *Index) { return B.CreateAnd(B.CreateIsNull(Index), IsFirst); };
  if (Level >= ConsecutiveLevels)
    return emitLoop(Depth[Level].TripCount, {}, [&](Value *Index) {
      emitReduction(advanceCursor(From, Depth[Level], Index), Level - 1, IsFirstAt(Index));
    });
  ValueList Indices(PacksLeft ? ConsecutiveLevels : 0, B.getInt32(0));
  auto EmitBlock = [&](Value *First, Value *Count) {
    if (!PacksLeft)
      return emitPass(advanceCursor(From, Depth[0], First), Left, Count, IsFirstAt(First));

    AllocaInst *Buffer = createTileBuffer(JamCount * VectorCount * VectorBytes);
    IndexRange Terms = packLeft(From, Buffer, Indices, Count);
    Cursor Packed = advanceCursor(From, Depth[0], B.CreateAdd(First, Terms.First));
    int LaneBytes = LaneBits / 8;
    Value *Start = B.CreatePtrAdd(Buffer, B.CreateMul(Terms.First, B.getInt32(LaneBytes)));
    for (auto [Index, Pointer] : enumerate(Packed.Left))
      Pointer = B.CreatePtrAdd(Start, B.getInt32(Index * VectorCount * VectorBytes));
    emitPass(Packed, {LaneBytes, Left.IsLaneSigned, Left.IsLaneSigned, nullptr, nullptr},
             Terms.Count, IsFirstAt(First));
    B.CreateLifetimeEnd(Buffer);
  };
  emitBlockLoop(TermCount, B.getInt32(VectorCount * LaneCount), EmitBlock, Indices);
}

void DotProductKernel::emitTile(Value *Tile, const NestPoint &OuterPoint, IndexRange Rows,
                                IndexRange Columns) {
  Output = Tile;
  ColumnCount = Columns.Count;
  emitReduction(
      selectRows(createCursor(OuterPoint, Columns.First), emitRowIndices(Rows, B.getInt32(0))),
      Depth.size() - 1, B.getTrue());
}

std::unique_ptr<TileKernel> Q7::vectorize::createDotProductKernel(AffineNest &Nest,
                                                                  const Contraction &Source,
                                                                  NestEvaluator &Conditions) {
  ScalarEvolution &SE = Nest.SE;
  const SCEV *TermCount = Source.Depth[0].TripCount;
  size_t Levels = 1;
  for (; Levels < Source.Depth.size() &&
         arePolynomialsEqual(Source.Depth[Levels].RightStep,
                             SE.getMulExpr(TermCount, Source.Depth[0].RightStep));
       ++Levels)
    TermCount = SE.getMulExpr(TermCount, Source.Depth[Levels].TripCount);
  // These are the measured break-even points with the vectorized source nest.
  bool IsOneLoop = !Source.Row.Source && Source.Depth.size() == 1;
  const SCEV *Columns = Source.Column.TripCount;
  Nest.requireAtLeast(Columns, Source.getLaneBits() == 8 || !IsOneLoop ? 8 : 16);
  Nest.requireAtLeast(TermCount, getAccessSize(*Source.Right.Load) == 1 || !IsOneLoop ? 8 : 65);
  Nest.requireAtLeast(SE.getMulExpr(Columns, TermCount), MinTileWork << IsOneLoop);
  if (IsOneLoop)
    Nest.require(CmpInst::ICMP_SLE, TermCount,
                 SE.getConstant(TermCount->getType(),
                                MaxSingleRowVectors * VectorBits / Source.getLaneBits()));
  return std::make_unique<DotProductKernel>(Nest, Source, Conditions, Levels);
}
