// Finds the assembler and the linker that -B, -fuse-ld= and --ld-path= select.

#ifndef Q7_CLANG_BUILTINS_DRIVER_EXTERNALTOOLS_H
#define Q7_CLANG_BUILTINS_DRIVER_EXTERNALTOOLS_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang::driver {
class Compilation;
} // namespace clang::driver

namespace q7 {

/// These return an empty path to select q7-as or q7-ld, and after reporting a missing program.
std::string findExternalAssembler(const clang::driver::Compilation &C);
std::string findExternalLinker(const clang::driver::Compilation &C);

/// Whether Path names a compiler driver such as xt-clang, which adds its own start-up files.
bool isCompilerDriver(llvm::StringRef Path);

} // namespace q7

#endif
