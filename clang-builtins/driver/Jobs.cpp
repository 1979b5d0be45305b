// Retargets the assembler and linker jobs of clang's generic ELF tool chain to q7-as and q7-ld,
// or to external tools.

#include "clang-builtins/driver/Driver.h"
#include "clang-builtins/driver/ExternalTools.h"
#include "clang-builtins/driver/LinkTimeOptimization.h"
#include "clang-builtins/driver/Probing.h"
#include "lib/isa/core_file.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Tool.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm;
using opt::ArgList;
using opt::ArgStringList;

static ArgStringList getAssemblerValues(const ArgList &Args) {
  ArgStringList Values;
  Args.AddAllArgValues(Values, options::OPT_Wa_COMMA, options::OPT_Xassembler);
  return Values;
}

static bool hasFeature(const ArgList &Args, StringRef Feature) {
  bool IsEnabled = false;
  for (StringRef Value : Args.getAllArgValues(options::OPT_Xclang))
    if (Value.substr(1) == Feature)
      IsEnabled = Value.starts_with("+");
  return IsEnabled;
}

/// Converts the arguments of a -cc1as job, for which clang has already interpreted -Wa, flags.
static ArgStringList convertIntegratedFlags(const Command &Job, const ArgList &Args) {
  ArgStringList Result;
  StringRef Previous;
  for (StringRef Arg : Job.getArguments()) {
    if (Arg.starts_with("-I") || Arg == "--defsym" || Previous == "-I" || Previous == "--defsym")
      Result.push_back(Args.MakeArgString(Arg));
    else if (Arg.starts_with("-debug-info-kind"))
      Result.push_back("-g");
    else if (Arg == "-massembler-fatal-warnings")
      Result.push_back("--fatal-warnings");
    else if (Arg == "-massembler-no-warn")
      Result.push_back("--no-warn");
    Previous = Arg;
  }
  return Result;
}

/// The flags of GNU as that -fno-integrated-as passes.
static ArgStringList collectAssemblerFlags(const Command &Job, const ArgList &Args) {
  ArgStringList Result;
  Args.AddAllArgs(Result, options::OPT_I);
  // The compiler's output has its own line table.
  const opt::Arg *Debug = Args.getLastArg(options::OPT_g_Group);
  if (Debug && !Debug->getOption().matches(options::OPT_g0) &&
      !isa<BackendJobAction>(Job.getSource().getInputs().front()))
    Result.push_back("-g");
  append_range(Result, getAssemblerValues(Args));
  return Result;
}

static void appendCoreFileFlag(ArgStringList &Flags, const ArgList &Args) {
  if (q7_loaded_core)
    Flags.push_back(Args.MakeArgString(Twine("--core=") + q7_loaded_core->path));
}

/// Returns whether the job runs an external assembler.
static bool adaptAssemblerJob(Command &Job, const Compilation &C, const q7::Installation &Install,
                              const q7::VendorFlags &Vendor) {
  const ArgList &Args = C.getArgs();
  std::string External = q7::findExternalAssembler(C);
  ArgStringList Result = C.getDefaultToolChain().useIntegratedAs()
                             ? convertIntegratedFlags(Job, Args)
                             : collectAssemblerFlags(Job, Args);
  if (External.empty()) {
    appendCoreFileFlag(Result, Args);
    for (StringRef Feature : {"no-flix", "vendor-encodings"})
      if (hasFeature(Args, Feature))
        Result.push_back(Args.MakeArgString("-m" + Feature));
  } else {
    append_range(Result, Vendor.Core);
    if (hasFeature(Args, "longcalls"))
      Result.push_back("--longcalls");
  }
  Result.append(
      {"-o", Job.getOutputFilenames().front().c_str(), Job.getInputInfos().front().getFilename()});
  Job.InProcess = false;
  Job.replaceExecutable(
      Args.MakeArgString(External.empty() ? Install.getToolPath("q7-as") : External));
  Job.replaceArguments(Result);
  return !External.empty();
}

/// The arguments of clang's gcc job, without those that select the linker or are the assembler's.
static ArgStringList getLinkArguments(const Command &Job, const ArgList &Args) {
  ArgStringList Result = Job.getArguments(), AssemblerValues = getAssemblerValues(Args);
  erase_if(Result, [&](const char *Arg) {
    // Compares pointers, as the linker may get a flag with the same spelling.
    return is_contained(AssemblerValues, Arg) || StringRef(Arg).starts_with("-fuse-ld=") ||
           StringRef(Arg).starts_with("--ld-path=");
  });
  return Result;
}

/// Converts a compiler driver's arguments to a linker's. The inputs keep their order, between
/// crt0.o and the libraries.
static ArgStringList buildLinkerArguments(const ArgStringList &ForDriver, const Compilation &C,
                                          const q7::Installation &Install) {
  const ArgList &Args = C.getArgs();
  std::string Libraries = Install.getSysroot() + "/lib";
  ArgStringList Result;
  if (!Args.hasArg(options::OPT_nostdlib, options::OPT_nostartfiles, options::OPT_r))
    Result.push_back(Args.MakeArgString(Libraries + "/crt0.o"));

  const StringRef ForGcc[] = {"-Xlinker",  "-static", "-nostdlib",      "-nostartfiles",
                              "-rdynamic", "-no-pie", "-nodefaultlibs", "-static-libgcc",
                              "-pie",      "-undef",  "-nolibc",        "-static-libstdc++"};
  for (StringRef Arg : ForDriver) {
    if (Arg.consume_front("-Wl,")) {
      for (StringRef Piece : split(Arg, ','))
        Result.push_back(Args.MakeArgString(Piece));
    } else if (!is_contained(ForGcc, Arg)) {
      Result.push_back(Args.MakeArgString(Arg));
    }
  }

  Result.push_back(Args.MakeArgString("-L" + Libraries));
  if (!Args.hasArg(options::OPT_nostdlib, options::OPT_nodefaultlibs, options::OPT_r)) {
    if (C.getDriver().CCCIsCXX())
      Result.push_back("-lstdc++");
    Result.append({"-lm", "-lc", "-lgcc"});
  }
  return Result;
}

static void warnOfUnusedFlags(const Compilation &C, ArrayRef<const char *> Flags) {
  // These name the core and the memory map that our own tools implement.
  const StringRef Defaults[] = {"--xtensa-core=ncore2gp", "-mlsp=sim"};
  for (StringRef Flag : Flags)
    if ((Flag.starts_with("--xtensa-core=") || Flag.starts_with("-mlsp=")) &&
        !is_contained(Defaults, Flag))
      C.getDriver().Diag(diag::warn_drv_unused_argument) << Flag;
}

/// Returns whether the job runs an external linker.
static bool adaptLinkerJob(Command &Job, const Compilation &C, const q7::Installation &Install,
                           const q7::VendorFlags &Vendor) {
  const ArgList &Args = C.getArgs();
  std::string External = q7::findExternalLinker(C);
  ArgStringList Result = getLinkArguments(Job, Args);
  if (!q7::isCompilerDriver(External))
    Result = buildLinkerArguments(Result, C, Install);
  if (External.empty()) {
    appendCoreFileFlag(Result, Args);
    warnOfUnusedFlags(C, Vendor.LinkerSupportPackage);
    // The C++ library's objects are large, and refer to much of the C library.
    if (is_contained(Result, StringRef("-lstdc++")))
      Result.append({"--gc-prefix", Args.MakeArgString(Install.getSysroot() + "/lib/")});
  } else {
    append_range(Result, Vendor.Core);
    append_range(Result, Vendor.LinkerSupportPackage);
  }
  Job.replaceExecutable(
      Args.MakeArgString(External.empty() ? Install.getToolPath("q7-ld") : External));
  Job.replaceArguments(Result);
  return !External.empty();
}

void q7::adaptJobs(Compilation &C, const Installation &Install, const VendorFlags &Vendor) {
  const ArgList &Args = C.getArgs();
  bool IsNative = C.getDefaultToolChain().getArch() != Triple::xtensa;
  bool RunsExternalTool = false;
  size_t Remaining = C.getJobs().size();
  for (Command &Job : C.getJobs()) {
    --Remaining;
    if (!IsNative && Job.getCreator().isLinkJob()) {
      RunsExternalTool |= adaptLinkerJob(Job, C, Install, Vendor);
      addLinkTimeOptimization(Job, C);
    } else if (StringRef(Job.getArguments().front()) == "-cc1") {
      Job.InProcess = true;
      // -disable-free leaks memory, so only the last jobs keep it.
      ArgStringList Kept = Job.getArguments();
      if (Remaining > 2)
        erase(Kept, StringRef("-disable-free"));
      // These library functions are vector code, which reads more bytes than the loop would.
      if (!Args.hasFlag(options::OPT_fvectorize, options::OPT_fno_vectorize, true))
        for (const char *Idiom : {"-disable-loop-idiom-strlen", "-disable-loop-idiom-wcslen",
                                  "-disable-loop-idiom-memcpy"})
          Kept.append({"-mllvm", Idiom});
      // Assembly output suits GNU as 2.34, unless it is known to go to q7-as.
      if (!IsNative &&
          !Args.hasArgNoClaim(options::OPT_S, options::OPT_B, options::OPT_fbinutils_version_EQ))
        Kept.push_back("-fbinutils-version=none");
      Job.replaceArguments(Kept);
    } else if (!IsNative && Job.getSource().getKind() == Action::AssembleJobClass) {
      RunsExternalTool |= adaptAssemblerJob(Job, C, Install, Vendor);
    }
  }
  if (!IsNative && !RunsExternalTool)
    warnOfUnusedFlags(C, Vendor.Core);
  if (!IsNative && !C.getDriver().getDiags().hasErrorOccurred())
    applyProbedSlots(C, Install, Vendor);
}
