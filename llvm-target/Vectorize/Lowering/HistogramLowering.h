// Lowers `bins[index]++` to ivp_scatterincnx16. Its behavior on overflow of a 16-bit counter
// is unknown, so the loop counts in a private table that is flushed before a counter can
// overflow.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_HISTOGRAMLOWERING_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_HISTOGRAMLOWERING_H

#include "llvm-target/Vectorize/Lowering/LoweringComponent.h"

namespace llvm::Q7::vectorize {

class HistogramLowering : LoweringComponent {
public:
  explicit HistogramLowering(VectorLoopLowering &Parent) : LoweringComponent(Parent) {}

  void clearCounters(IRBuilderBase &Builder, const Histogram &H);
  void incrementCounters(const Histogram &H);
  /// Adds the nonzero counters to their bins (other bins need not exist). With Continues, clears
  /// the counters.
  void flushCounters(bool Continues);
};

} // namespace llvm::Q7::vectorize

#endif
