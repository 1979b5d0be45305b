// q7-import-core --probe finds the slots once for each assembler and core, and the result is
// cached.

#include "clang-builtins/driver/Probing.h"
#include "clang-builtins/driver/ExternalTools.h"
#include "lib/isa/core_file.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm;

/// Hashes the command and the variables that select a core. A word that names a file or a
/// directory also counts with its size and modification time.
static uint64_t computeCacheKey(ArrayRef<StringRef> Command) {
  SmallVector<std::string> Words(Command.begin(), Command.end());
  for (const char *Name : {"XTENSA_GNU_CONFIG", "XTENSA_SYSTEM", "XTENSA_CORE", "XTENSA_PARAMS"})
    Words.push_back(sys::Process::GetEnv(Name).value_or(""));
  std::string Key;
  raw_string_ostream Stream(Key);
  for (StringRef Word : Words) {
    Stream << Word << '\0';
    sys::fs::file_status Status;
    if (!sys::fs::status(Word.starts_with("--") ? Word.split('=').second : Word, Status))
      Stream << Status.getSize() << ' '
             << Status.getLastModificationTime().time_since_epoch().count();
  }
  return xxh3_64bits(Key);
}

static Expected<std::string> findOrProbeSlots(StringRef Assembler, const q7::Installation &Install,
                                              const q7::VendorFlags &Vendor) {
  std::string Importer = Install.getToolPath("q7-import-core");
  SmallVector<StringRef> Command{Importer, "--probe", "--", Assembler};
  append_range(Command, Vendor.Core);
  SmallString<128> Path;
  if (!sys::path::cache_directory(Path))
    return createStringError("the cache needs XDG_CACHE_HOME or HOME");
  sys::path::append(Path, "q7", "probes");
  if (std::error_code Code = sys::fs::create_directories(Path))
    return createFileError(Path, Code);
  sys::path::append(Path, utohexstr(computeCacheKey(Command)) + ".q7core");
  Command.insert(Command.begin() + 1, {"-o", Path});
  if (!sys::fs::exists(Path) && sys::ExecuteAndWait(Importer, Command, std::nullopt,
                                                    {StringRef(), StringRef(), std::nullopt}))
    return createStringError("q7-import-core --probe failed");
  return Path.str().str();
}

/// Returns a temporary file with the lines of the user's core file and those of SlotsPath.
static Expected<std::string> mergeWithLoadedCore(Compilation &C, StringRef SlotsPath) {
  std::string Merged = C.getDriver().GetTemporaryPath("probed", "q7core");
  C.addTempFile(C.getArgs().MakeArgString(Merged));
  if (Error Failure = writeToOutput(Merged, [&](raw_ostream &Stream) -> Error {
        for (StringRef Path : {StringRef(q7_loaded_core->path), SlotsPath}) {
          auto Text = MemoryBuffer::getFile(Path);
          if (!Text)
            return createFileError(Path, Text.getError());
          Stream << (*Text)->getBuffer() << '\n';
        }
        return Error::success();
      }))
    return std::move(Failure);
  return Merged;
}

void q7::applyProbedSlots(Compilation &C, const Installation &Install, const VendorFlags &Vendor) {
  auto Jobs = make_filter_range(C.getJobs(), [](const Command &Job) {
    return isa<BackendJobAction>(Job.getSource()) && Job.getSource().getType() == types::TY_PP_Asm;
  });
  if (Jobs.empty() || (q7_loaded_core && q7_loaded_core->instruction_set_hash))
    return;
  std::string Assembler = findExternalAssembler(C);
  if (Assembler.empty())
    return;
  Expected<std::string> Path = findOrProbeSlots(Assembler, Install, Vendor);
  if (Path && q7_loaded_core)
    Path = mergeWithLoadedCore(C, *Path);
  if (!Path) {
    // This is safe, as the assembler refuses a bundle that the core lacks.
    errs() << "q7-clang: warning: using guessed slots, since " << Assembler
           << " could not be probed: " << toString(Path.takeError()) << '\n';
    return;
  }
  for (Command &Job : Jobs) {
    opt::ArgStringList Args = Job.getArguments();
    const char *Flag = C.getArgs().MakeArgString("-core=" + *Path);
    if (q7_loaded_core) {
      std::replace_if(
          Args.begin(), Args.end(), [](StringRef Arg) { return Arg.starts_with("-core="); }, Flag);
      Job.InProcess = false; // a process loads one core file
    } else {
      Args.append({"-mllvm", Flag});
    }
    Job.replaceArguments(Args);
  }
}
