// The steps from a command line to finished jobs.

#ifndef Q7_CLANG_BUILTINS_DRIVER_DRIVER_H
#define Q7_CLANG_BUILTINS_DRIVER_DRIVER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/StringSaver.h"
#include <string>

namespace clang {
class DiagnosticsEngine;
namespace driver {
class Compilation;
} // namespace driver
} // namespace clang

namespace q7 {

using Arguments = llvm::SmallVector<const char *, 64>;

/// The function attribute of -OPT:alias=restrict.
constexpr llvm::StringLiteral RestrictParametersAttribute = "q7-restrict-parameters";

/// The installation prefix. The build tree has the same layout.
struct Installation {
  std::string Prefix;

  std::string getToolPath(const char *Name) const { return Prefix + "/bin/" + Name; }
  std::string getSysroot() const { return Prefix + "/lib/q7/sysroot"; }
};

/// The flags that only the vendor's tools act on.
struct VendorFlags {
  Arguments Core;                 ///< --xtensa-core=, --xtensa-system= and --xtensa-params=
  Arguments LinkerSupportPackage; ///< -mlsp=
};

VendorFlags getVendorFlags(llvm::ArrayRef<const char *> UserArguments, llvm::StringSaver &Saver);

/// Translates the user's command line for clang's driver: adds the defaults and expands the Q7
/// flags.
Arguments translateArguments(llvm::ArrayRef<const char *> UserArguments,
                             const Installation &Install, llvm::StringSaver &Saver);

/// Whether the command line asks for a native program, whose intrinsics run on lib/semantics.
bool isForHost(llvm::ArrayRef<const char *> UserArguments);

/// Reports the options that clang would accept although the Q7 cannot honor them. Returns false
/// after an error.
bool diagnoseUnsupportedOptions(llvm::ArrayRef<const char *> UserArguments,
                                clang::DiagnosticsEngine &Diags);

/// Lists the flags that translateArguments() adds to clang's.
void printTargetFlags();

/// Points the assembler and linker jobs at our tools or at those that the user selects, and keeps
/// every compiler job in this process. Reports errors through the driver's diagnostics.
void adaptJobs(clang::driver::Compilation &C, const Installation &Install,
               const VendorFlags &Vendor);

/// Runs one `clang -cc1` command line.
int runFrontend(llvm::SmallVectorImpl<const char *> &Argv);

/// Replaces the last --core=FILE in the user's arguments. Returns false after reporting an error.
bool expandCoreFile(Arguments &Args, llvm::StringSaver &Saver);

} // namespace q7

#endif
