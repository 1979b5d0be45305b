#include "clang-builtins/driver/LinkTimeOptimization.h"
#include "clang/Basic/CodeGenOptions.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Options/Options.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm;

static constexpr llvm::StringLiteral SectionName = ".q7.ir";

void q7::embedIR(llvm::Module &Module, const CodeGenOptions &Options) {
  auto IsSanitized = [](const Function &F) { return F.hasFnAttribute(Attribute::SanitizeAddress); };
  // The IR does not make the link run, or omit, the passes of these options.
  if (Options.OptimizationLevel < 2 || !Options.VectorizeLoop || !Options.UnrollLoops ||
      any_of(Module, IsSanitized) ||
      Options.getProfileInstr() != llvm::driver::ProfileInstrKind::ProfileNone)
    return;
  SmallString<0> Bitcode;
  raw_svector_ostream Stream(Bitcode);
  WriteBitcodeToFile(Module, Stream, /*ShouldPreserveUseListOrder=*/true);
  embedBufferInModule(Module, MemoryBufferRef(Bitcode, ""), SectionName, Align(4));
}

void q7::addLinkTimeOptimization(Command &Job, const Compilation &C) {
  const opt::ArgList &Args = C.getArgs();
  if (!is_contained(Args.getAllArgValues(options::OPT_Xclang), EmbedIRFlag))
    return;
  // The linker cannot redirect a call within the merged object.
  if (any_of(Job.getArguments(),
             [](StringRef Arg) { return Arg.starts_with("--wrap") || Arg.starts_with("-wrap"); })) {
    C.getDriver().Diag(diag::err_drv_argument_not_allowed_with) << "-flto" << "--wrap";
    return;
  }
  const char *Compiler = C.getDriver().getClangProgramPath();
  // The IR marks each operation that may be contracted.
  opt::ArgStringList Result{OptimizingLinkFlag.data(), Compiler,         "-O2", "-ffp-contract=on",
                            "-ffunction-sections",     "-fdata-sections"};
  Args.addAllArgs(Result, {options::OPT_O_Group, options::OPT_R_Group, options::OPT_mllvm});
  for (const opt::Arg *Flag : Args.filtered(options::OPT_Xclang))
    if (Flag->getValue() != EmbedIRFlag)
      Flag->render(Args, Result);
  Result.append({"--", Job.getExecutable()});
  append_range(Result, Job.getArguments());
  Job.replaceExecutable(Compiler);
  Job.replaceArguments(Result);
}

/// Returns null unless Path is an object with IR. The linker diagnoses files that are no objects.
static Expected<std::unique_ptr<llvm::Module>> readEmbeddedIR(StringRef Path,
                                                              LLVMContext &Context) {
  auto File = expectedToOptional(object::ObjectFile::createObjectFile(Path));
  if (!File)
    return nullptr;
  for (const object::SectionRef &Section : File->getBinary()->sections()) {
    if (expectedToOptional(Section.getName()) != SectionName)
      continue;
    Expected<StringRef> Bitcode = Section.getContents();
    if (!Bitcode)
      return Bitcode.takeError();
    return parseBitcodeFile(MemoryBufferRef(*Bitcode, Path), Context);
  }
  return nullptr;
}

static Error runProgram(ArrayRef<StringRef> Argv, int &Status) {
  std::string Message;
  Status = sys::ExecuteAndWait(Argv.front(), Argv, {}, {}, 0, 0, &Message);
  return Status < 0 ? createFileError(Argv.front(), createStringError(Message)) : Error::success();
}

static Error compileAndLink(const llvm::Module &Merged, SmallVector<StringRef> CompileCommand,
                            MutableArrayRef<StringRef> LinkCommand, size_t ObjectIndex,
                            int &Status) {
  SmallString<128> BitcodePath, ObjectPath;
  if (std::error_code Failure = sys::fs::createTemporaryFile("lto", "bc", BitcodePath))
    return createFileError(BitcodePath, Failure);
  FileRemover BitcodeRemover(BitcodePath);
  if (std::error_code Failure = sys::fs::createTemporaryFile("lto", "o", ObjectPath))
    return createFileError(ObjectPath, Failure);
  FileRemover ObjectRemover(ObjectPath);
  if (Error Failure = writeToOutput(BitcodePath, [&](raw_ostream &Stream) {
        WriteBitcodeToFile(Merged, Stream, /*ShouldPreserveUseListOrder=*/true);
        return Error::success();
      }))
    return Failure;
  CompileCommand.append({"-c", BitcodePath, "-o", ObjectPath});
  if (Error Failure = runProgram(CompileCommand, Status); Failure || Status)
    return Failure;
  LinkCommand[ObjectIndex] = ObjectPath;
  return runProgram(LinkCommand, Status);
}

int q7::runOptimizingLink(ArrayRef<const char *> Argv) {
  ExitOnError ExitOnFailure("q7-clang: error: ");
  const auto *Separator = find(Argv, StringRef("--"));
  if (Separator == Argv.begin() || Argv.end() - Separator < 2)
    ExitOnFailure(createStringError(OptimizingLinkFlag + " is for the driver's own use"));
  LLVMContext Context;
  Context.enableDebugTypeODRUniquing();
  std::unique_ptr<llvm::Module> Merged;
  SmallVector<StringRef> LinkCommand;
  size_t ObjectIndex = 0;
  for (StringRef Arg : make_range(Separator + 1, Argv.end())) {
    Expected<std::unique_ptr<llvm::Module>> Module =
        LinkCommand.empty() || LinkCommand.back() == "-o" ? nullptr : readEmbeddedIR(Arg, Context);
    if (!Module)
      ExitOnFailure(createFileError(Arg, Module.takeError()));
    if (*Module && Merged) {
      // The context prints the error, such as a multiple definition.
      if (Linker::linkModules(*Merged, std::move(*Module)))
        return 1;
      continue;
    }
    if (*Module) {
      Merged = std::move(*Module);
      ObjectIndex = LinkCommand.size();
    }
    LinkCommand.push_back(Arg);
  }
  int Status = 0;
  ExitOnFailure(
      Merged ? compileAndLink(*Merged, {Argv.begin(), Separator}, LinkCommand, ObjectIndex, Status)
             : runProgram(LinkCommand, Status));
  return Status;
}
