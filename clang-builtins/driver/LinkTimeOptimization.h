// -flto. An object holds its unoptimized IR beside its machine code, so any linker or archiver
// accepts it. The link merges that IR and compiles it as one module.

#ifndef Q7_CLANG_BUILTINS_DRIVER_LINKTIMEOPTIMIZATION_H
#define Q7_CLANG_BUILTINS_DRIVER_LINKTIMEOPTIMIZATION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class CodeGenOptions;
namespace driver {
class Command;
class Compilation;
} // namespace driver
} // namespace clang

namespace llvm {
class Module;
} // namespace llvm

namespace q7 {

/// The -cc1 flag that -flto becomes. It sets CodeGenOptions::FatLTO.
constexpr llvm::StringLiteral EmbedIRFlag = "-ffat-lto-objects";

/// The first argument of a command line for runOptimizingLink().
constexpr llvm::StringLiteral OptimizingLinkFlag = "-lto-link";

/// Adds a copy of Module to itself, unless the link would not honor Options.
void embedIR(llvm::Module &Module, const clang::CodeGenOptions &Options);

/// With -flto, makes the linker job Job run through runOptimizingLink().
void addLinkTimeOptimization(clang::driver::Command &Job, const clang::driver::Compilation &C);

/// Takes `COMPILER FLAG... -- LINKER ARGUMENT...`. Runs the linker with one object in place of
/// those that have IR, and returns the exit status.
int runOptimizingLink(llvm::ArrayRef<const char *> Argv);

} // namespace q7

#endif
