// Loop distribution for a float sum that may not be reassociated.

#ifndef Q7_LLVM_TARGET_TRANSFORMS_CANONICALIZE_DISTRIBUTESUM_H
#define Q7_LLVM_TARGET_TRANSFORMS_CANONICALIZE_DISTRIBUTESUM_H

namespace llvm {
class Loop;
class ScalarEvolution;
} // namespace llvm

namespace llvm::Q7 {

/// If L, in simplified form, sums the floats that it stores, moves the sum to a new loop after it.
/// Returns whether it did, which invalidates the analyses.
bool distributeOrderedSum(Loop &L, ScalarEvolution &SE);

} // namespace llvm::Q7

#endif
