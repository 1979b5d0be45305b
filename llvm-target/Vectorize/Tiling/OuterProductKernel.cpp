// Multiplies a vector of columns by scalars of each of four rows, four terms at a time.
// Accumulators of 24 bits are added to the tile before they can overflow.

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Vectorize/Lowering/Opcodes.h"
#include "llvm-target/Vectorize/Model/LoopModel.h"
#include "llvm-target/Vectorize/Tiling/TileKernel.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr unsigned QuadTerms = 4;
/// The depth of one iteration without a window, with aligned and with unaligned vectors.
static constexpr unsigned AlignedUnrollCount = 16, UnalignedUnrollCount = 8;

namespace {

class OuterProductKernel final : public ContractionKernel {
public:
  OuterProductKernel(AffineNest &Nest, const Contraction &Source, NestEvaluator &Conditions);
  void emitTile(Value *Tile, const NestPoint &OuterPoint, IndexRange Rows,
                IndexRange Columns) override;
  std::string describeReductionLoop(const Loop &L) const override;

private:
  Value *getTermDistance(unsigned From, unsigned To);
  Value *loadColumns(Value *&Pointer, Value *Gap);
  void emitQuadMultiplies(MutableArrayRef<Value *> Accumulators, ArrayRef<Value *> Vectors,
                          ArrayRef<Value *> Scalars, unsigned QuadIndex);
  void emitDepthLoop(ValueList &Accumulators, const Cursor &From, Value *TripCount,
                     unsigned UnrollCount, bool IsAligned);
  void emitProducts(ValueList &Accumulators, const Cursor &From, Value *Count);
  void emitPartialSums(const Cursor &From, Value *Count, IndexRange Segments, Value *Sums,
                       Value *IsFirst);
  void emitRows(const Cursor &From, Value *Count, IndexRange Segments, Value *IsFirst);
  void emitReduction(const Cursor &From, size_t Level, Value *IsFirst);

  unsigned WindowTerms = 1, ColumnStride;
  /// The iterations of Depth[0], and those of Depth[1], that cannot overflow an accumulator. Null
  /// if an accumulator holds 32 bits.
  Value *MaxDepth = nullptr, *MaxSegmentCount = nullptr;
  Value *IsRightAligned = nullptr; // whether all its vectors are; null if they cannot be
  /// The current tile, its rows, and the bytes of Right that its columns span.
  Value *Output = nullptr, *ColumnBytes = nullptr;
  IndexRange TileRows = {};
};

} // namespace

static unsigned getConstant(Value *V) { return cast<ConstantInt>(V)->getZExtValue(); }

OuterProductKernel::OuterProductKernel(AffineNest &Nest, const Contraction &Source,
                                       NestEvaluator &Conditions)
    : ContractionKernel(Nest, Source, Conditions),
      ColumnStride(getConstant(Column.RightStep) / Right.Bytes) {
  TileColumnCount = VectorBits / LaneBits;
  if (RowLoop) {
    JamCount = AccumulatorCount;
    TileRowCount = MaxTileBytes / SumBytes / TileColumnCount;
  }
  for (const ExpandedDimension &D : Window)
    WindowTerms *= getConstant(D.TripCount);
  if (8U * Right.Bytes == LaneBits && ColumnStride == 1 && Window.empty()) {
    Value *AddressBits = B.CreatePtrToInt(Right.Start, B.getInt32Ty());
    for (const ExpandedDimension &D : concat<const ExpandedDimension>(Outer, Depth))
      AddressBits = B.CreateOr(AddressBits, D.RightStep);
    IsRightAligned = B.CreateIsNull(B.CreateAnd(AddressBits, VectorBytes - 1));
  }
  if (LaneBits > 8)
    return;
  unsigned MaxProduct = (Left.IsSigned ? 128 : 255) * (Right.IsSigned ? 128 : 255);
  unsigned MaxCount = alignDown(maxIntN(24) / MaxProduct, AlignedUnrollCount) / WindowTerms;
  MaxDepth = B.getInt32(MaxCount);
  if (Depth.size() == 1)
    return;
  // This runs before the guard, where the depth may be 0 or poison.
  Value *LastDepth = B.CreateFreeze(B.CreateSub(Depth[0].TripCount, B.getInt32(1)));
  MaxSegmentCount = B.CreateUDiv(
      MaxDepth, B.CreateAdd(B.createUMin(LastDepth, B.getInt32(MaxCount - 1)), B.getInt32(1)));
}

std::string OuterProductKernel::describeReductionLoop(const Loop &L) const {
  if (&L != Depth[0].Source)
    return "sum";
  return formatv("sum by quad multiplies, {0} terms an iteration", !Window.empty() ? WindowTerms
                                                                   : IsRightAligned
                                                                       ? AlignedUnrollCount
                                                                       : UnalignedUnrollCount);
}

/// The bytes between the vectors of two terms, which count through Window and then Depth[0].
Value *OuterProductKernel::getTermDistance(unsigned From, unsigned To) {
  Value *Distance = B.getInt32(0);
  for (const ExpandedDimension &D : Window) {
    unsigned Width = getConstant(D.TripCount);
    Distance =
        B.CreateAdd(Distance, B.CreateMul(D.RightStep, B.getInt32(To % Width - From % Width)));
    From /= Width, To /= Width;
  }
  return B.CreateAdd(Distance, B.CreateMul(Depth[0].RightStep, B.getInt32(To - From)));
}

/// Adds Gap to Pointer, loads the columns there, and adds ColumnBytes.
Value *OuterProductKernel::loadColumns(Value *&Pointer, Value *Gap) {
  Value *Alignment = createSteppingOp(Q7_OP_IVP_LA_PPXU, {Pointer, Gap}, Pointer)[0];
  Value *Low = loadCounted(Right, Alignment, Pointer, ColumnBytes);
  if (ColumnStride == 1)
    return Low;
  Value *High = loadCounted(Right, Alignment, Pointer,
                            B.CreateSub(ColumnBytes, B.getInt32(TileColumnCount * Right.Bytes)));
  Type *Lanes = FixedVectorType::get(B.getIntNTy(LaneBits), TileColumnCount);
  Low = B.CreateBitCast(Low, Lanes);
  return B.CreateShuffleVector(Low, B.CreateBitCast(High, Lanes),
                               createStrideMask(0, ColumnStride, TileColumnCount));
}

/// Multiplies four Vectors, last term first, by four elements of each of Scalars.
void OuterProductKernel::emitQuadMultiplies(MutableArrayRef<Value *> Accumulators,
                                            ArrayRef<Value *> Vectors, ArrayRef<Value *> Scalars,
                                            unsigned QuadIndex) {
  static constexpr q7_opcode DualOpcodes[2][2] = {
      {Q7_OP_IVP_DMULUUQA2N8XR8, Q7_OP_IVP_DMULUSQA2N8XR8},
      {Q7_OP_IVP_DMULSUQA2N8XR8, Q7_OP_IVP_DMULQA2N8XR8}};
  bool IsDual = LaneBits == 8 && JamCount > 1;
  q7_opcode Opcode =
      IsDual ? DualOpcodes[Right.IsLaneSigned][Left.IsLaneSigned]
             : getMultiplyOpcode({Right.IsLaneSigned, Left.IsLaneSigned, MultiplyForm::Quad,
                                  getScalarMultiplyShape(LaneBits, LaneBits)},
                                 Accumulation::Add);
  unsigned RowCount = IsDual ? 2 : 1, Word = QuadIndex * LaneBits / 8;
  for (unsigned Index = 0; Index < JamCount; Index += RowCount) {
    ValueList Arguments(Accumulators.slice(Index, RowCount));
    append_range(Arguments, Vectors);
    Arguments.append(
        LaneBits == 8 && !IsDual
            ? createOp(Q7_OP_IVP_EXTRPRN_2X32, {Scalars[Index], B.getInt32(Word)})
            : createOp(Q7_OP_IVP_DEXTRPRN_2X32, {Scalars[Index], Scalars[Index + IsDual],
                                                 B.getInt32(Word + !IsDual), B.getInt32(Word)}));
    copy(createOp(Opcode, Arguments), &Accumulators[Index]);
  }
}

/// Emits TripCount > 0 iterations, each of UnrollCount steps in Depth[0].
void OuterProductKernel::emitDepthLoop(ValueList &Accumulators, const Cursor &From,
                                       Value *TripCount, unsigned UnrollCount, bool IsAligned) {
  // Each load depends on the step of the previous one, so two pointers alternate to fill both
  // slots.
  unsigned TermCount = UnrollCount * WindowTerms, PointerCount = std::min(TermCount, 2U);
  auto GetGap = [&](unsigned Term) {
    unsigned Last = alignDown(TermCount - 1 - Term % PointerCount, PointerCount) + Term;
    return B.CreateSub(Term < PointerCount ? getTermDistance(Last, TermCount + Term)
                                           : getTermDistance(Term - PointerCount, Term),
                       ColumnBytes);
  };
  // The accumulators, the pointers to Left and to Right, and any alignment registers of Left.
  ValueList State = Accumulators, Gaps;
  State.append(From.Left);
  for (unsigned Term = 0; Term < TermCount; ++Term)
    Gaps.push_back(IsAligned ? B.getInt32(0) : GetGap(Term));
  for (unsigned Term = 0; Term < PointerCount; ++Term)
    State.push_back(B.CreatePtrAdd(From.Right, B.CreateSub(getTermDistance(0, Term), Gaps[Term])));
  if (IsAligned)
    for (Value *Pointer : From.Left)
      State.append(createOp(Q7_OP_IVP_LA_PP, Pointer));
  Value *Stride = getTermDistance(0, PointerCount);
  emitLoop(TripCount, State, [&](Value *) {
    ValueList Scalars;
    for (unsigned Index = 0; Index < JamCount; ++Index) {
      Value *&Pointer = State[JamCount + Index];
      Value *Primed = IsAligned ? nullptr : createOp(Q7_OP_IVP_LA_PP, Pointer)[0];
      Scalars.push_back(loadCounted(Left,
                                    IsAligned ? State[State.size() - JamCount + Index] : Primed,
                                    Pointer, B.getInt32(TermCount * Left.Bytes)));
    }
    for (unsigned First = 0; First < TermCount; First += QuadTerms) {
      ValueList Vectors(QuadTerms, getZeroVector());
      for (unsigned Term = First; Term < std::min(First + QuadTerms, TermCount); ++Term) {
        Value *&Pointer = State[2 * JamCount + Term % PointerCount];
        Vectors[QuadTerms - 1 - Term % QuadTerms] =
            IsAligned ? addOffset(Right, createSteppingOp(Q7_OP_IVP_LV2NX8_XP, {Pointer, Stride},
                                                          Pointer)[0])
                      : loadColumns(Pointer, Gaps[Term]);
      }
      emitQuadMultiplies(State, Vectors, Scalars, First / QuadTerms);
    }
  });
  Accumulators.assign(State.begin(), State.begin() + JamCount);
}

/// Accumulates Count > 0 steps in Depth[0].
void OuterProductKernel::emitProducts(ValueList &Accumulators, const Cursor &From, Value *Count) {
  if (!Window.empty())
    return emitDepthLoop(Accumulators, From, Count, 1, false);
  auto EmitRange = [&](Value *First, Value *End, unsigned UnrollCount, bool IsAligned) {
    emitIf(B.CreateICmpNE(First, End), Accumulators, [&] {
      emitDepthLoop(Accumulators, advanceCursor(From, Depth[0], First),
                    B.CreateLShr(B.CreateSub(End, First), Log2_32(UnrollCount)), UnrollCount,
                    IsAligned);
    });
  };
  Value *AlignedEnd = B.getInt32(0);
  if (IsRightAligned)
    AlignedEnd = B.CreateSelect(IsRightAligned, B.CreateAnd(Count, B.getInt32(-AlignedUnrollCount)),
                                AlignedEnd);
  EmitRange(B.getInt32(0), AlignedEnd, AlignedUnrollCount, true);
  emitIf(B.CreateICmpNE(AlignedEnd, Count), Accumulators, [&] {
    Value *UnrolledEnd = B.CreateAnd(Count, B.getInt32(-UnalignedUnrollCount));
    EmitRange(AlignedEnd, UnrolledEnd, UnalignedUnrollCount, false);
    EmitRange(UnrolledEnd, Count, 1, false);
  });
}

/// Accumulates Count steps in Depth[0] for each of Segments, the indices in Depth[1] if that
/// exists. Adds the sums to Sums, or sets them if IsFirst.
void OuterProductKernel::emitPartialSums(const Cursor &From, Value *Count, IndexRange Segments,
                                         Value *Sums, Value *IsFirst) {
  // A loop-invariant zero would be hoisted, and then be a fifth live accumulator.
  Value *Variant =
      createOp(Q7_OP_IVP_MOVVA8, B.CreatePtrToInt(From.Left[0], B.getInt32Ty())).front();
  ValueList Accumulators(JamCount, createOp(Q7_OP_IVP_MUL2NX8, {getZeroVector(), Variant})[0]);
  emitLoop(Segments.Count, Accumulators, [&](Value *Index) {
    Cursor Current =
        Depth.size() > 1 ? advanceCursor(From, Depth[1], B.CreateAdd(Segments.First, Index)) : From;
    emitIf(emitCondition(Current.Points[0]), Accumulators,
           [&] { emitProducts(Accumulators, Current, Count); });
  });
  emitIfElse(IsFirst, [&](bool SetsTile) {
    unsigned VectorIndex = 0;
    for (Value *Accumulator : Accumulators) {
      // Conversions that both arms have would be hoisted, and not overlap the stores.
      if (!SetsTile)
        Accumulator = createOp(Q7_OP_IVP_MULA2NX8, {Accumulator, getZeroVector(), Variant})[0];
      for (q7_opcode Convert : getAccumulatorConversions(LaneBits, 32))
        storeSum(createOp(Convert, Accumulator)[0], Sums, VectorBytes * VectorIndex++, !SetsTile);
    }
  });
}

/// Runs emitPartialSums() for all rows of the tile. From is at the first row of the nest.
void OuterProductKernel::emitRows(const Cursor &From, Value *Count, IndexRange Segments,
                                  Value *IsFirst) {
  emitBlockLoop(TileRows.Count, B.getInt32(JamCount), [&](Value *Offset, Value *) {
    Value *Sums =
        B.CreatePtrAdd(Output, B.CreateMul(Offset, B.getInt32(SumBytes * TileColumnCount)));
    emitPartialSums(selectRows(From, emitRowIndices(TileRows, Offset)), Count, Segments, Sums,
                    IsFirst);
  });
}

/// Emits the loops of Depth[Level] and of the dimensions below it.
void OuterProductKernel::emitReduction(const Cursor &From, size_t Level, Value *IsFirst) {
  auto IsFirstAt = [&](Value *Index) { return B.CreateAnd(B.CreateIsNull(Index), IsFirst); };
  if (Level > 1)
    return emitLoop(Depth[Level].TripCount, {}, [&](Value *Index) {
      emitReduction(advanceCursor(From, Depth[Level], Index), Level - 1, IsFirstAt(Index));
    });
  IndexRange Segments{B.getInt32(0), Level ? Depth[1].TripCount : B.getInt32(1)};
  if (!MaxDepth)
    return emitRows(From, Depth[0].TripCount, Segments, IsFirst);
  emitBlockLoop(Depth[0].TripCount, MaxDepth, [&](Value *First, Value *Count) {
    Cursor Block = advanceCursor(From, Depth[0], First);
    if (!Level)
      return emitRows(Block, Count, Segments, IsFirstAt(First));
    emitBlockLoop(Segments.Count, MaxSegmentCount, [&](Value *FirstSegment, Value *SegmentCount) {
      emitRows(Block, Count, {FirstSegment, SegmentCount},
               IsFirstAt(B.CreateOr(First, FirstSegment)));
    });
  });
}

void OuterProductKernel::emitTile(Value *Tile, const NestPoint &OuterPoint, IndexRange Rows,
                                  IndexRange Columns) {
  ColumnBytes = B.CreateSub(B.CreateMul(Columns.Count, Column.RightStep),
                            B.getInt32((ColumnStride - 1) * Right.Bytes));
  Output = Tile;
  TileRows = Rows;
  emitReduction(createCursor(OuterPoint, Columns.First), Depth.size() - 1, B.getTrue());
}

std::unique_ptr<TileKernel> Q7::vectorize::createOuterProductKernel(AffineNest &Nest,
                                                                    const Contraction &Source,
                                                                    NestEvaluator &Conditions) {
  // Outer-loop vectorization does as well on one row of 16-bit lanes or of a sliding window. A
  // window of unknown width is too short for the depth loop.
  const Dimension &Depth = Source.Depth[0];
  bool IsSliding =
      std::abs(getConstantValue(Depth.RightStep).value_or(0)) == getAccessSize(*Source.Right.Load);
  bool HasOtherPlan = Nest.Conditions.empty() && Nest.EarlierEffects.empty();
  if (Source.Row.Source
          ? IsSliding && Source.Window.empty() && Source.Depth.size() > 1
          : HasOtherPlan && (IsSliding || Source.getLaneBits() > 8 || !Source.Window.empty()))
    return nullptr;
  // These are the break-even points with scalar code.
  SmallVector<const SCEV *> Counts{Source.Row.TripCount, Source.Column.TripCount};
  for (const Dimension &D : concat<const Dimension>(Source.Window, Source.Depth))
    Counts.push_back(D.TripCount);
  Nest.requireAtLeast(Source.Column.TripCount, Source.Row.Source ? 4 : 8);
  Nest.requireAtLeast(Nest.SE.getMulExpr(Counts), MinTileWork);
  return std::make_unique<OuterProductKernel>(Nest, Source, Conditions);
}
