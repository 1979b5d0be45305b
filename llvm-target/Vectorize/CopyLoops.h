// LoopIdiomRecognize turns an inner copy loop into memcpy, whose call costs more than a short copy.
// Inside a loop, such a call becomes a loop again, which gets vector code and a trip count guard.

#ifndef Q7_LLVM_TARGET_VECTORIZE_COPYLOOPS_H
#define Q7_LLVM_TARGET_VECTORIZE_COPYLOOPS_H

namespace llvm {
class Function;
class LoopInfo;
} // namespace llvm

namespace llvm::Q7::vectorize {

/// Expands each memcpy of variable length in a loop that may be vectorized. Returns whether there
/// was one, which invalidates the analyses.
bool expandNestedCopies(Function &F, const LoopInfo &Loops);

} // namespace llvm::Q7::vectorize

#endif
