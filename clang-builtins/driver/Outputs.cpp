// Detects outputs that would overwrite an input or another output.

#include "clang-builtins/driver/Outputs.h"
#include "lib/support/output.h"
#include "llvm-target/Q7.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Tool.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm;

namespace {

/// The frontend runs in the driver's process, and reads these too.
SmallVector<std::string> Inputs, Outputs, TemporaryFiles;

bool checkOutputsAgainst(ArrayRef<std::string> Paths, ArrayRef<std::string> Written = Outputs) {
  auto GetPointer = [](const std::string &Path) { return Path.c_str(); };
  auto In = map_to_vector(Paths, GetPointer), Out = map_to_vector(Written, GetPointer);
  return q7_check_outputs("q7-clang", Out.data(), Out.size(), In.data(), In.size());
}

/// The values of an option that is written as `NAME VALUE` or as `NAME=VALUE`.
SmallVector<StringRef> findValues(const Command &Job, StringRef Name) {
  SmallVector<StringRef> Values;
  StringRef Previous;
  for (StringRef Arg : Job.getArguments()) {
    if (Previous == Name)
      Values.push_back(Arg);
    else if (Arg.starts_with((Name + "=").str()))
      Values.push_back(Arg.split('=').second);
    Previous = Arg;
  }
  return Values;
}

/// Adds every path that a -l option can resolve to.
void addLibraries(const opt::ArgList &Args) {
  for (const std::string &Directory : Args.getAllArgValues(options::OPT_L))
    for (StringRef Name : Args.getAllArgValues(options::OPT_l))
      Inputs.push_back(Name.consume_front(":") ? (Directory + "/" + Name).str()
                                               : (Directory + "/lib" + Name + ".a").str());
}

/// Exits the process if Path is an output. After an ordinary error, the driver would delete it.
void exitIfOutput(StringRef Path) {
  if (all_of(Outputs,
             [&](const std::string &Output) { return checkOutputsAgainst(Path.str(), Output); }))
    return;
  for (const std::string &File : TemporaryFiles)
    sys::RemoveFileOnSignal(File);
  sys::RunInterruptHandlers();
  std::_Exit(1); // sys::Process::Exit would return to the driver
}

struct IncludeChecker final : DependencyCollector {
  explicit IncludeChecker(StringRef MainFile) : MainFile(MainFile) {}

  bool sawDependency(StringRef Path, bool, bool, bool, bool) override {
    // With -save-temps, the main file is the output of an earlier job.
    if (Path != MainFile)
      exitIfOutput(Path);
    return false;
  }

  StringRef MainFile;
};

} // namespace

void q7::protectInput(const char *Path) { Inputs.emplace_back(Path); }

bool q7::checkCommandLineOutputs(ArrayRef<const char *> Argv) {
  unsigned MissingIndex, MissingCount;
  opt::InputArgList Args = getDriverOptTable().ParseArgs(
      Argv.drop_front(), MissingIndex, MissingCount, opt::Visibility(options::ClangOption));
  for (auto Option : {options::OPT_INPUT, options::OPT__DASH_DASH, options::OPT_include,
                      options::OPT_imacros, options::OPT_include_pch})
    append_range(Inputs, Args.getAllArgValues(Option));
  addLibraries(Args);
  if (Args.hasArg(options::OPT_MJ))
    Outputs.push_back(Args.getLastArgValue(options::OPT_MJ).str());
  return checkOutputsAgainst(Inputs);
}

bool q7::checkJobOutputs(const Compilation &C) {
  append_range(TemporaryFiles, C.getTempFiles());
  StringSet<> Seen; // the jobs of one command may share a file, such as that of -MD
  for (const Command &Job : C.getJobs()) {
    for (const std::string &Path : Job.getOutputFilenames())
      // With -M, the job's output is the dependency file.
      if (Job.getSource().getType() != types::TY_Dependencies &&
          !is_contained(TemporaryFiles, Path))
        Outputs.push_back(Path);
    for (StringRef Name :
         {"-dependency-file", "-opt-record-file", "-stack-usage-file", "-serialize-diagnostic-file",
          "-split-dwarf-output", "-ftime-trace", "-stats-file", "-Map", "--Map"})
      for (StringRef Path : findValues(Job, Name))
        if (Seen.insert((Name + "=" + Path).str()).second)
          Outputs.push_back(Path.str());
  }
  return checkOutputsAgainst(Inputs);
}

void q7::preserveFailedOutputs(Compilation &C) {
  auto &DeletedOnFailure = const_cast<ArgStringMap &>(C.getResultFiles());
  for (const Command &Job : C.getJobs())
    if (!Job.InProcess)
      DeletedOnFailure.erase(cast<JobAction>(&Job.getSource()));
}

void q7::protectIncludedFiles(CompilerInstance &Clang) {
  Q7::CheckIncludedFile = [](const char *Path) {
    exitIfOutput(Path);
    return true;
  };
  const auto &Files = Clang.getFrontendOpts().Inputs;
  if (!Files.empty() && Files.front().isFile())
    Clang.addDependencyCollector(std::make_shared<IncludeChecker>(
        sys::path::remove_leading_dotslash(Files.front().getFile())));
}
