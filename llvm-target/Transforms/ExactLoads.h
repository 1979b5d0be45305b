// A loop under `#pragma no_simd` or `vectorize(disable)` reads only the bytes that its source
// reads.

#ifndef Q7_LLVM_TARGET_TRANSFORMS_EXACTLOADS_H
#define Q7_LLVM_TARGET_TRANSFORMS_EXACTLOADS_H

namespace llvm {

class BasicBlock;

namespace Q7 {

/// For the front end: marks the loop that starts at Header as one with such a pragma.
void markScalarLoop(BasicBlock &Header);

} // namespace Q7
} // namespace llvm

#endif
