// Runs clang's compiler proper, once for each source file.

#include "clang-builtins/driver/Driver.h"
#include "clang-builtins/driver/Outputs.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Q7.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/Timer.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"

using namespace clang;
using namespace llvm;

static void reportFatalError(void *Diags, const char *Message, bool) {
  static_cast<DiagnosticsEngine *>(Diags)->Report(diag::err_fe_error_backend) << Message;
  sys::RunInterruptHandlers(); // removes the half-written output
  sys::Process::Exit(1);
}

static void enableDialect(CompilerInvocation &Invocation) {
  if (Invocation.getLangOpts().CPlusPlus) {
    auto &Macros = Invocation.getPreprocessorOpts().Macros; // the user's -D and -U come after
    Macros.insert(Macros.begin(), {"restrict=__restrict", false});
  }
  if (Triple(Invocation.getTargetOpts().Triple).getArch() == Triple::xtensa)
    return;
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  InitializeNativeTargetAsmParser();
  Invocation.getCodeGenOpts().PassBuilderCallbacks.emplace_back(Q7::registerNativePasses);
}

int q7::runFrontend(SmallVectorImpl<const char *> &Argv) {
  // A crashed run leaves LLVM's global state unusable for the next file.
  static bool IsUnfinished;
  if (std::exchange(IsUnfinished, true))
    return 1;
  static std::once_flag Registered;
  std::call_once(Registered, initializeQ7Target);
  cl::ResetAllOptionOccurrences();

  // Option errors are buffered until the options have configured the real diagnostics engine.
  DiagnosticOptions FlagDiagOptions;
  TextDiagnosticBuffer FlagErrors;
  DiagnosticsEngine FlagDiags(DiagnosticIDs::create(), FlagDiagOptions, &FlagErrors, false);
  auto Invocation = std::make_shared<CompilerInvocation>();
  bool Parsed = CompilerInvocation::CreateFromArgs(*Invocation, ArrayRef(Argv).drop_front(),
                                                   FlagDiags, Argv[0]);

  enableDialect(*Invocation);
  // The additional unswitching and unrolling of -O3 defeat the vectorizer and the pipeliner.
  CodeGenOptions &CodeGen = Invocation->getCodeGenOpts();
  CodeGen.OptimizationLevel = std::min<unsigned>(CodeGen.OptimizationLevel, 2);

  auto Clang = std::make_unique<CompilerInstance>(std::move(Invocation));
  Clang->createVirtualFileSystem(vfs::getRealFileSystem(), &FlagErrors);
  Clang->createDiagnostics();
  FlagErrors.FlushDiagnostics(Clang->getDiagnostics());
  protectIncludedFiles(*Clang);

  // The Q7 vectorizer has no access to the PassBuilder's tuning options.
  EnableLoopVectorization = Clang->getCodeGenOpts().VectorizeLoop != 0;
  const FrontendOptions &Options = Clang->getFrontendOpts();
  if (!Options.TimeTracePath.empty())
    timeTraceProfilerInitialize(Options.TimeTraceGranularity, Argv[0]);
  if (Clang->getCodeGenOpts().TimePasses)
    Clang->createFrontendTimer();

  install_fatal_error_handler(reportFatalError, &Clang->getDiagnostics());
  bool Succeeded = Parsed && ExecuteCompilerInvocation(Clang.get());
  remove_fatal_error_handler();

  TimerGroup::printAll(errs());
  TimerGroup::clearAll();
  if (timeTraceProfilerEnabled()) {
    logAllUnhandledErrors(timeTraceProfilerWrite(Options.TimeTracePath, ""), errs());
    timeTraceProfilerCleanup();
  }
  if (Options.DisableFree)
    BuryPointer(std::move(Clang));
  IsUnfinished = false;
  return !Succeeded;
}
