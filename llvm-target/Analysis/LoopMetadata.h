// The loop metadata through which passes communicate.

#ifndef Q7_LLVM_TARGET_ANALYSIS_LOOPMETADATA_H
#define Q7_LLVM_TARGET_ANALYSIS_LOOPMETADATA_H

#include "llvm/IR/Metadata.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace llvm::Q7 {

/// No load reads what an earlier iteration stored.
constexpr StringLiteral NoCarriedFlow = "llvm.loop.q7.no_carried_flow";
/// The loop has llvm.loop.isvectorized only so that LLVM's loop vectorizer skips it.
constexpr StringLiteral ScalarLoop = "llvm.loop.q7.scalar";
constexpr StringLiteral NoPipelining = "llvm.loop.pipeline.disable";

/// Records which version of a source loop Backedge closes, in place of any earlier record. Only
/// the inspector uses it; runtime-sim/inspector/nests.c has the names.
void setLoopVersion(Instruction &Backedge, StringRef Name);
/// The same for each innermost loop of Nest.
void setLoopVersion(const Loop &Nest, StringRef Name);
/// Returns "" unless Block closes a loop that has a version name.
StringRef getLoopVersion(const BasicBlock &Block);

/// Returns a copy of the loop ID, which may be null, with the Added and without the Removed flags.
MDNode *updateLoopID(LLVMContext &Context, MDNode *ID, ArrayRef<StringRef> Added,
                     ArrayRef<StringRef> Removed = {});

/// Returns a loop ID with Flags that disables further vectorization and unrolling.
MDNode *createVectorizedLoopID(LLVMContext &Context, ArrayRef<StringRef> Flags = {});

} // namespace llvm::Q7

#endif
