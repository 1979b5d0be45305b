// q7-clang and q7-clang++: clang's driver with the Q7 as its target.

#include "clang-builtins/driver/Driver.h"
#include "clang-builtins/driver/LinkTimeOptimization.h"
#include "clang-builtins/driver/Outputs.h"
#include "lib/support/output.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm;

namespace {

/// Suppresses "command failed", since the assembler and the linker print their own errors.
struct DriverPrinter final : TextDiagnosticPrinter {
  using TextDiagnosticPrinter::TextDiagnosticPrinter;

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    if (Info.getID() != diag::err_drv_command_failed)
      TextDiagnosticPrinter::HandleDiagnostic(Level, Info);
  }
};

} // namespace

static int runDriver(ArrayRef<const char *> Argv, StringSaver &Saver) {
  std::string Executable = sys::fs::getMainExecutable(Argv[0], nullptr);
  q7::Installation Install{sys::path::parent_path(sys::path::parent_path(Executable)).str()};
  q7::Arguments Args = q7::translateArguments(Argv, Install, Saver);

  std::unique_ptr<DiagnosticOptions> DiagOptions = CreateAndPopulateDiagOpts(Args);
  DriverPrinter Printer(errs(), *DiagOptions);
  Printer.setPrefix(sys::path::filename(Argv[0]).str());
  DiagnosticsEngine Diags(DiagnosticIDs::create(), *DiagOptions, &Printer, false);
  ProcessWarningOptions(Diags, *DiagOptions, *vfs::getRealFileSystem(), false);

  Driver Driver(Executable, q7::isForHost(Argv) ? sys::getProcessTriple() : "xtensa", Diags,
                "C and C++ compiler for the Vision Q7 DSP");
  Driver.ResourceDir = Install.Prefix + "/lib/q7/llvm/lib/clang/22";
  if (!q7::isForHost(Argv))
    Driver.PrefixDirs.push_back(Install.getSysroot() + "/lib"); // for -print-file-name
  Driver.CC1Main = q7::runFrontend;
  CrashRecoveryContext::Enable();

  if (is_contained(Argv, StringRef("--version")))
    outs() << "q7-clang " Q7_VERSION ", based on ";
  if ((!q7::isForHost(Argv) && !q7::diagnoseUnsupportedOptions(Argv, Diags)) ||
      !q7::checkCommandLineOutputs(Args))
    return 1;
  std::unique_ptr<Compilation> C(Driver.BuildCompilation(Args));
  if (is_contained(Argv, StringRef("--help")))
    q7::printTargetFlags();
  if (!C || C->containsError())
    return 1;

  q7::adaptJobs(*C, Install, q7::getVendorFlags(Argv, Saver));
  if (Diags.hasErrorOccurred() || !q7::checkJobOutputs(*C))
    return 1;
  q7::preserveFailedOutputs(*C);
  SmallVector<std::pair<int, const Command *>, 4> Failures;
  return Driver.ExecuteCompilation(*C, Failures) || !Failures.empty();
}

int main(int Argc, const char **Argv) {
  q7_reserve_standard_descriptors();
  InitLLVM Init(Argc, Argv);
  setBugReportMsg("This is a fault in q7-clang. Please report it with the preprocessed source.\n");
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  q7::Arguments Args(Argv, Argv + Argc);
  for (const char *Arg : Args)
    if (*Arg == '@')
      q7::protectInput(Arg + 1);
  if (Error Failure = expandResponseFiles(Args, false, Allocator)) {
    errs() << "q7-clang: error: " << Failure << '\n';
    return 1;
  }
  if (Args.size() > 1 && StringRef(Args[1]) == "-cc1")
    return q7::runFrontend(Args);
  if (Args.size() > 1 && Args[1] == q7::OptimizingLinkFlag)
    return q7::runOptimizingLink(ArrayRef(Args).drop_front(2));
  return q7::expandCoreFile(Args, Saver) ? runDriver(Args, Saver) : 1;
}
