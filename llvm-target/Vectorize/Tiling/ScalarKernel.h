// The base of the micro-kernels that emit scalar code, and leave its loop over columns to the
// vectorizer. They suit any reduction, and keep the source's operations.

#ifndef Q7_LLVM_TARGET_VECTORIZE_TILING_SCALARKERNEL_H
#define Q7_LLVM_TARGET_VECTORIZE_TILING_SCALARKERNEL_H

#include "llvm-target/Vectorize/Tiling/TileKernel.h"

namespace llvm::Q7::vectorize {

class ScalarKernel : public TileKernel {
protected:
  ScalarKernel(AffineNest &Nest, const NestReduction &Reduction);

  /// Whether the result fits a lane, and the reduction loops are inside the output loops.
  bool isSupported() const;
  void expandTripCounts();
  /// The step in L of a prepared load, or null if its address is not affine.
  const SCEV *getStep(LoadInst &Load, const Loop *L);
  /// Whether Load is invariant in the column, or a stream.
  bool isStreamLoad(LoadInst &Load);
  /// Selects the innermost output loop that is Suitable as RowLoop.
  void selectRowLoop(function_ref<bool(const Loop *)> IsSuitable);
  /// The rows that the registers hold in a reduction loop with RecurrenceCount recurrences.
  unsigned getMaxJamCount(unsigned RecurrenceCount) const;
  /// Sets the shape of a tile of at most TileBytes.
  void selectTileShape(unsigned ColumnCount, unsigned MaxJamCount, unsigned TileBytes);
  /// Adds the run-time conditions, given the Innermost reduction loop. Returns false if there are
  /// none that suffice.
  bool addRequirements(const Loop &Innermost, int MinColumnCount);

  /// The jammed rows in one iteration of the loop over columns.
  struct JammedRows {
    SmallVector<NestPoint, AccumulatorCount> Points;
    ValueList TileElements;
    Value *TileColumn;
  };
  /// Calls EmitBody for the jammed rows of Rows, in the Columns of the tile that starts at
  /// FirstColumn. Returns the header of the loop over columns.
  BasicBlock *emitColumnLoop(Value *Tile, const NestPoint &Outer, IndexRange Rows,
                             Value *FirstColumn, IndexRange Columns,
                             function_ref<void(JammedRows &)> EmitBody);
  /// Emits I for each of Points, but only once if it is a load that they share.
  void emitJammed(Instruction &I, MutableArrayRef<NestPoint> Points);

  const NestReduction &Reduction;
  NestEvaluator Evaluator;
  DenseMap<const Loop *, Value *> TripCounts; // of the reduction loops

private:
  void narrowOffsets();

  SmallPtrSet<Instruction *, 8> SharedLoads;
  DenseMap<Value *, Value *> NarrowOffsets;
};

} // namespace llvm::Q7::vectorize

#endif
