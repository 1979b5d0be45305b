// Lowers the sums of a register tile, as in the micro-kernel of a matrix product:
//
//   s00 += a0[k] * w[4 * k];  s01 += a0[k] * w[4 * k + 1];  ...  s13 += a1[k] * w[4 * k + 3];
//
// The columns stay interleaved as they are in memory, so a row of the tile needs one accumulator,
// in which lane I belongs to column I modulo the column count.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_REGISTERTILELOWERING_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_REGISTERTILELOWERING_H

#include "llvm-target/Vectorize/Lowering/LoweringComponent.h"

namespace llvm::Q7::vectorize {

class RegisterTileLowering : LoweringComponent {
public:
  explicit RegisterTileLowering(VectorLoopLowering &Parent) : LoweringComponent(Parent) {}

  /// Whether the reductions of the loop are exactly the sums of a tile, at the VF of the plan.
  bool matchTile();
  /// Emits the updates of all sums in the current vector iteration.
  void emitUpdate();
  /// The total of the accumulator lanes of R, modulo 2^32.
  Value *extractSum(const Reduction &R);

private:
  struct Row {
    Expr *Factor;
    LoopCarriedValue Accumulator = {};
  };

  /// Matches the tile whose column factors are the loads of Group.
  bool matchColumns(const AccessGroup &Group);
  /// An expression with the range of N, for Register, which is number Part of its kind.
  Expr *bindOperand(Expr *N, unsigned Part, Value *Register);
  /// Adds the lanes of each sum, for all sums at once. The results are consecutive, by rows.
  Registers reduceAccumulators();

  const AccessGroup *Columns = nullptr;
  Expr *ColumnFactor = nullptr; // of any column, as they have the same range
  SmallVector<Row, 3> Rows;
  DenseMap<const Reduction *, unsigned> Positions; // row * column count + column
  DenseMap<BasicBlock *, Registers> Totals;
};

} // namespace llvm::Q7::vectorize

#endif
