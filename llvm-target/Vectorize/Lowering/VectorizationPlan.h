// The decisions that lowering takes from the planner.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_VECTORIZATIONPLAN_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_VECTORIZATIONPLAN_H

#include "llvm-target/Vectorize/Model/LoopModel.h"
#include <bitset>

namespace llvm::Q7::vectorize {

/// Lowering alternatives, between which the planner chooses by cost.
enum Option {
  PeelTail,       // emit the partial iteration after the loop instead of counted accesses in it
  AddByMultiply,  // use accumulators even for a sum without products
  KeepFactored,   // compute a + b in wider lanes instead of distributing (a + b) * c
  SelectEveryTap, // do not use the four-tap multiplies
  GatherWords,    // gather consecutive narrow elements under a condition as words
  OptionCount
};

struct VectorizationPlan {
  unsigned VF; // scalar iterations per vector iteration
  std::bitset<OptionCount> Options;

  /// The number of registers that hold VF lanes of Bits bits.
  unsigned getPartCount(unsigned Bits) const { return VF * Bits / VectorBits; }
};

} // namespace llvm::Q7::vectorize

#endif
