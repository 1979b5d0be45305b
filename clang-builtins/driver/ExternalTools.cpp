#include "clang-builtins/driver/ExternalTools.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Options/Options.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm;

/// As in GCC, the value of -B is a directory or the start of a path.
static std::string findInPrefixes(const Compilation &C, StringRef Name) {
  for (const std::string &Prefix : C.getArgs().getAllArgValues(options::OPT_B))
    for (const char *Infix : {"/xt-", "/", ""})
      if (std::string Path = Prefix + Infix + Name.str(); sys::fs::can_execute(Path))
        return Path;
  return {};
}

static std::string findProgram(const Compilation &C, StringRef Name) {
  if (Name.empty() || Name.contains('/'))
    return sys::fs::can_execute(Name) ? Name.str() : "";
  if (std::string Path = findInPrefixes(C, Name); !Path.empty())
    return Path;
  ErrorOr<std::string> Path = sys::findProgramByName(Name);
  return Path ? *Path : "";
}

std::string q7::findExternalAssembler(const Compilation &C) {
  if (C.getDefaultToolChain().useIntegratedAs() || !C.getArgs().hasArg(options::OPT_B))
    return {};
  std::string Path = findInPrefixes(C, "as");
  if (Path.empty()) {
    DiagnosticsEngine &Diags = C.getDriver().getDiags();
    Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                       "-fno-integrated-as: no -B prefix has 'xt-as' or 'as'"));
  }
  return Path;
}

std::string q7::findExternalLinker(const Compilation &C) {
  const opt::ArgList &Args = C.getArgs();
  const opt::Arg *Explicit = Args.getLastArg(options::OPT_ld_path_EQ);
  const opt::Arg *Flag = Explicit ? Explicit : Args.getLastArg(options::OPT_fuse_ld_EQ);
  if (!Flag)
    return findInPrefixes(C, "ld");
  StringRef Name = Flag->getValue();
  if (!Explicit && Name == "q7")
    return {};
  std::string Path =
      findProgram(C, Explicit || Name.contains('/') ? Name.str() : "ld." + Name.str());
  if (Path.empty())
    C.getDriver().Diag(diag::err_drv_invalid_linker_name) << Flag->getAsString(Args);
  return Path;
}

bool q7::isCompilerDriver(StringRef Path) {
  StringRef Name = sys::path::filename(Path).rtrim("0123456789.-");
  return Name.ends_with("clang") || Name.ends_with("cc") || Name.ends_with("++");
}
