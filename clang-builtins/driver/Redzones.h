// AddressSanitizer redzones for globals with a vector's alignment.

#ifndef Q7_CLANG_BUILTINS_DRIVER_REDZONES_H
#define Q7_CLANG_BUILTINS_DRIVER_REDZONES_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace q7 {
void enableAlignedRedzones(llvm::PassBuilder &Builder);
} // namespace q7

#endif
