// How the front end passes block-scope restrict to q7-restrict-scopes.

#ifndef Q7_LLVM_TARGET_TRANSFORMS_CANONICALIZE_RESTRICTSCOPES_H
#define Q7_LLVM_TARGET_TRANSFORMS_CANONICALIZE_RESTRICTSCOPES_H

namespace llvm {

class Instruction;

namespace Q7 {

/// Variable is the alloca of a restrict pointer.
void markRestrictVariable(Instruction &Variable);

} // namespace Q7
} // namespace llvm

#endif
