// Lowers accesses that have an address per lane: gathers, scatters and table lookups.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_GATHERSCATTERLOWERING_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_GATHERSCATTERLOWERING_H

#include "llvm-target/Vectorize/Lowering/LoweringComponent.h"

namespace llvm::Q7::vectorize {

class GatherScatterLowering : LoweringComponent {
public:
  explicit GatherScatterLowering(VectorLoopLowering &Parent) : LoweringComponent(Parent) {}

  WideValue lowerGather(Expr *N, unsigned Bits);
  void emitScatter(const Scatter &Store, ArrayRef<Value *> Data, ArrayRef<Value *> Masks);
  void waitForScatters();
  void beginIteration() { CurrentOffsets.clear(); }

private:
  /// A select reads two registers of the table and ignores the high bits of the index.
  WideValue lowerTableLookup(Expr *N);
  /// Adjacent narrow elements cause bank conflicts, so this gathers the 17 aligned words that may
  /// hold the enabled elements, and realigns them.
  WideValue gatherWords(const GatherBase &Base, Value *Pointer, Expr *Enabled);
  WideValue gatherPackedWords(const GatherBase &Base, Value *Pointer, Expr *Enabled);
  WideValue emulateGather(Expr *N, unsigned Bits);
  /// The offset of this vector iteration from Base.Pointer. Equal strides share one phi.
  Value *advanceOffset(const GatherBase &Base);
  /// LaneOffset + Offset in the 32-bit lanes where Enabled holds, and DummyOffset in the others.
  Registers computeLaneOffsets(Expr *LaneOffset, Value *Offset, Expr *Enabled, Value *DummyOffset);

  DenseMap<std::pair<Value *, int>, Registers> Tables; // by address and size
  std::map<std::pair<const GatherBase *, unsigned>, LoopCarriedValue>
      GatherPointers; // per lane width
  std::map<const GatherBase *, LoopCarriedValue> ScatterPointers;
  std::map<const SCEV *, LoopCarriedValue> CarriedOffsets; // by stride
  DenseMap<const SCEV *, Value *> CurrentOffsets;
};

} // namespace llvm::Q7::vectorize

#endif
