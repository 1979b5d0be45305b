// Whether a loop may run more iterations than its trip count.

#ifndef Q7_LLVM_TARGET_ANALYSIS_ITERATIONPADDING_H
#define Q7_LLVM_TARGET_ANALYSIS_ITERATIONPADDING_H

namespace llvm {

class Loop;
class ScalarEvolution;

namespace Q7 {

/// Whether up to 1,024 further iterations of L would access no memory, raise no flag and change no
/// value that is used after L.
bool allowsPaddingIterations(const Loop &L, ScalarEvolution &SE);

} // namespace Q7
} // namespace llvm

#endif
