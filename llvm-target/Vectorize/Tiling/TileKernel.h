// The micro-kernels, each of which computes the reductions of one tile of rows and columns.

#ifndef Q7_LLVM_TARGET_VECTORIZE_TILING_TILEKERNEL_H
#define Q7_LLVM_TARGET_VECTORIZE_TILING_TILEKERNEL_H

#include "llvm-target/Vectorize/Tiling/Contraction.h"
#include "llvm-target/Vectorize/Tiling/NestEvaluator.h"
#include "llvm-target/Vectorize/Tiling/TileBuilder.h"

namespace llvm::Q7::vectorize {

constexpr unsigned AccumulatorCount = 4;
/// Scalar code is faster than a tile if the rows, columns and terms multiply to less than this.
constexpr int MinTileWork = 256;

/// The indices [First, First + Count) of one dimension.
struct IndexRange {
  Value *First, *Count;
};

class TileKernel : protected TileBuilder {
public:
  explicit TileKernel(AffineNest &Nest) : TileBuilder(Nest.Builder), Nest(Nest) {}
  virtual ~TileKernel() = default;

  /// Writes the results to Tile, in rows of TileColumnCount elements. Outer has the indices of the
  /// other output loops.
  virtual void emitTile(Value *Tile, const NestPoint &Outer, IndexRange Rows,
                        IndexRange Columns) = 0;
  /// The plan for a reduction loop.
  virtual std::string describeReductionLoop(const Loop &L) const = 0;

  /// The output loop that is unrolled and jammed JamCount times, or null.
  const Loop *RowLoop = nullptr;
  unsigned JamCount = 1, TileRowCount = 1, TileColumnCount = 0;
  Type *ElementType = nullptr;
  /// The loop that emitTile() leaves to the vectorizer, if any.
  BasicBlock *ScalarLoopHeader = nullptr;

protected:
  /// The indices of JamCount rows from Rows.First + Offset on. Those past Rows repeat its last.
  ValueList emitRowIndices(IndexRange Rows, Value *Offset);

  AffineNest &Nest;
};

/// The operands and the conditions of a contraction.
class ContractionKernel : public TileKernel {
protected:
  ContractionKernel(AffineNest &Nest, const Contraction &Source, NestEvaluator &Conditions);

  struct Operand {
    int Bytes;
    bool IsSigned;     // in memory
    bool IsLaneSigned; // for the multiplier
    Value *Start, *Offset;
  };
  struct ExpandedDimension {
    const Loop *Source;
    Value *TripCount, *LeftStep, *RightStep;
  };
  /// A position in the iteration space, for each of the jammed rows.
  struct Cursor {
    ValueList Left;
    Value *Right;
    SmallVector<NestPoint, AccumulatorCount> Points;
  };

  /// Returns a cursor for row 0, which selectRows() replaces with Rows.
  Cursor createCursor(const NestPoint &OuterPoint, Value *FirstColumn);
  Cursor selectRows(const Cursor &Base, ArrayRef<Value *> Rows);
  /// Adds Index steps of D to the pointers, and sets the index of its loop.
  Cursor advanceCursor(Cursor From, const ExpandedDimension &D, Value *Index);
  /// Whether the source adds the products at Point.
  Value *emitCondition(const NestPoint &Point);
  Value *addOffset(const Operand &Source, Value *Data);
  /// Loads at most Bytes bytes, and advances Alignment and Pointer.
  Value *loadCounted(const Operand &Source, Value *&Alignment, Value *&Pointer, Value *Bytes);
  /// Stores Sum at Tile + ByteOffset, or adds it to that vector.
  void storeSum(Value *Sum, Value *Tile, unsigned ByteOffset, bool AddsToTile);

  static constexpr unsigned SumBytes = 4;
  unsigned LaneBits;
  Operand Left, Right;
  ExpandedDimension Row, Column;
  SmallVector<ExpandedDimension, 2> Outer, Window, Depth;

private:
  NestEvaluator &Conditions;
};

/// Each of these returns null if its kernel does not suit the nest. Otherwise it adds the run-time
/// conditions of the kernel and expands its operands, so it must precede the guard.
std::unique_ptr<TileKernel> createOuterProductKernel(AffineNest &Nest, const Contraction &Source,
                                                     NestEvaluator &Conditions);
std::unique_ptr<TileKernel> createDotProductKernel(AffineNest &Nest, const Contraction &Source,
                                                   NestEvaluator &Conditions);
std::unique_ptr<TileKernel> createJammedKernel(AffineNest &Nest, const NestReduction &Reduction);
std::unique_ptr<TileKernel> createConditionalKernel(AffineNest &Nest,
                                                    const NestReduction &Reduction,
                                                    NestEvaluator &Conditions);

} // namespace llvm::Q7::vectorize

#endif
