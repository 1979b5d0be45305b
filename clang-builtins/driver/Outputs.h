// Keeps the outputs of a compilation from overwriting its inputs or each other.

#ifndef Q7_CLANG_BUILTINS_DRIVER_OUTPUTS_H
#define Q7_CLANG_BUILTINS_DRIVER_OUTPUTS_H

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class CompilerInstance;
namespace driver {
class Compilation;
}
} // namespace clang

namespace q7 {

void protectInput(const char *Path);

/// Records the command line's inputs and checks -MJ, which clang writes while it plans the jobs.
/// This and checkJobOutputs print an error and return false on a conflict.
bool checkCommandLineOutputs(llvm::ArrayRef<const char *> Argv);
bool checkJobOutputs(const clang::driver::Compilation &C);

/// Stops the driver from deleting the output of a failed assembler or linker job. That path may be
/// an input that only the tool knows of, and the tools leave no partial output.
void preserveFailedOutputs(clang::driver::Compilation &C);

/// Makes the process exit, with every file intact, if the source includes one of the outputs.
void protectIncludedFiles(clang::CompilerInstance &Clang);

} // namespace q7

#endif
