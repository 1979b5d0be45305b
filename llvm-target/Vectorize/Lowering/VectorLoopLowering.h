// Owns the lowering components of one plan, and orders the loads, reductions and stores of a
// vector iteration.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_VECTORLOOPLOWERING_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_VECTORLOOPLOWERING_H

#include "llvm-target/Vectorize/Lowering/AluLowering.h"
#include "llvm-target/Vectorize/Lowering/BlockLowering.h"
#include "llvm-target/Vectorize/Lowering/GatherScatterLowering.h"
#include "llvm-target/Vectorize/Lowering/HistogramLowering.h"
#include "llvm-target/Vectorize/Lowering/InnerLoopLowering.h"
#include "llvm-target/Vectorize/Lowering/MacLowering.h"
#include "llvm-target/Vectorize/Lowering/PackLowering.h"
#include "llvm-target/Vectorize/Lowering/ReductionLowering.h"
#include "llvm-target/Vectorize/Lowering/StreamLowering.h"
#include "llvm-target/Vectorize/Lowering/ValueWidener.h"

namespace llvm::Q7::vectorize {

class VectorLoopLowering {
public:
  explicit VectorLoopLowering(LoweringContext &Context);
  VectorLoopLowering(const VectorLoopLowering &) = delete;

  /// Emits one vector iteration at the insertion point of BodyBuilder. TailCount is the number of
  /// scalar iterations in a peeled tail, and null for the loop body.
  void emitIteration(bool MayBePartial, Value *TailCount = nullptr);

  LoweringContext &Context;
  ValueWidener Widener{*this};
  AluLowering Alu{*this};
  MacLowering Macs{*this};
  PackLowering Packs{*this};
  StreamLowering Streams{*this};
  BlockLowering BlockAccesses{*this};
  GatherScatterLowering Gathers{*this};
  HistogramLowering Histograms{*this};
  InnerLoopLowering InnerLoops{*this};
  ReductionLowering Reductions{*this};
};

} // namespace llvm::Q7::vectorize

#endif
