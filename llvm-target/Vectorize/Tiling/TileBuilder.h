// Emits the loops and the vector instructions of a tiled nest.

#ifndef Q7_LLVM_TARGET_VECTORIZE_TILING_TILEBUILDER_H
#define Q7_LLVM_TARGET_VECTORIZE_TILING_TILEBUILDER_H

#include "lib/isa/isa.h"
#include "llvm-target/Vectorize/Tiling/NestEvaluator.h"

namespace llvm::Q7::vectorize {

using ValueList = SmallVector<Value *, 8>;

/// The size of the stack buffer that holds a tile.
constexpr unsigned MaxTileBytes = 2048;

class TileBuilder {
public:
  explicit TileBuilder(LoopVersionBuilder &B) : B(B) {}

  /// Emits a loop of TripCount > 0 iterations. EmitBody gets the iteration number and updates
  /// State.
  void emitLoop(Value *TripCount, MutableArrayRef<Value *> State,
                function_ref<void(Value *)> EmitBody);
  /// Emits a nest of Loops, outermost first. EmitBody gets Outer with their indices added.
  void emitLoops(ArrayRef<const Loop *> Loops, const DenseMap<const Loop *, Value *> &TripCounts,
                 const NestPoint &Outer, function_ref<void(const NestPoint &)> EmitBody);
  /// Emits a loop that repeats while EmitBody, which updates State, returns true.
  void emitDoWhile(MutableArrayRef<Value *> State, function_ref<Value *()> EmitBody);
  /// Splits [0, Total) into blocks of at most BlockSize. EmitBody gets the first index and the size
  /// of each, and updates State. Total is positive.
  void emitBlockLoop(Value *Total, Value *BlockSize, function_ref<void(Value *, Value *)> EmitBody,
                     MutableArrayRef<Value *> State = {});
  /// Runs EmitBody, which updates State, under Condition.
  void emitIf(Value *Condition, MutableArrayRef<Value *> State, function_ref<void()> EmitBody);
  /// Calls EmitBody once for each value of Condition.
  void emitIfElse(Value *Condition, function_ref<void(bool)> EmitBody);
  /// Starts the lifetime of a stack buffer that is aligned to a vector.
  AllocaInst *createTileBuffer(unsigned Bytes);
  Value *getZeroVector() const;
  /// Returns each result of the instruction.
  ValueList createOp(q7_opcode Opcode, ArrayRef<Value *> Arguments);
  /// Emits an access whose last result is the step of Pointer, and advances Pointer.
  ValueList createSteppingOp(q7_opcode Opcode, ArrayRef<Value *> Arguments, Value *&Pointer);
  /// Interleaves the elements of the upper and the lower half of Vectors, log2(Vectors.size())
  /// times. That transposes a square.
  ValueList interleaveRepeatedly(ValueList Vectors, unsigned ElementBytes);

protected:
  LoopVersionBuilder &B;

private:
  ValueList interleavePair(Value *Even, Value *Odd, unsigned ElementBytes);
};

} // namespace llvm::Q7::vectorize

#endif
