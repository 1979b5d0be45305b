// q7-as: the command line of the assembler.

#include "lib/isa/core_file.h"
#include "lib/support/output.h"
#include "llvm-target/Q7.h"
#include "llvm-target/tools/Assemble.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"
#include <getopt.h>

using namespace llvm;

namespace {

constexpr char Usage[] = R"(Usage: q7-as [OPTION]... [FILE]
Assembles FILE, or standard input, for the Vision Q7.

  -o FILE              write the object here (default: a.out)
  -I DIR               search DIR for .include and .incbin
  -g                   describe the source lines in DWARF
  --defsym NAME=VALUE  define a symbol
  --core=FILE          assemble for the core that FILE describes
  -mvendor-encodings   refuse whatever has no exact vendor encoding
  -mno-flix            make no bundles when relaxing branches or padding
  --fatal-warnings     treat warnings as errors
  -W, --no-warn        print no warnings
  --help, --version

Accepted, with no effect: --longcalls, --text-section-literals, --transform,
--xtensa-core=ncore2gp, --xtensa-system=DIR.
)";

constexpr option LongOptions[] = {{"defsym", required_argument, nullptr, 'D'},
                                  {"core", required_argument, nullptr, 'c'},
                                  {"mvendor-encodings", no_argument, nullptr, 'V'},
                                  {"mno-flix", no_argument, nullptr, 'F'},
                                  {"fatal-warnings", no_argument, nullptr, 'E'},
                                  {"no-warn", no_argument, nullptr, 'W'},
                                  {"transform", no_argument, nullptr, 0},
                                  {"longcalls", no_argument, nullptr, 0},
                                  {"text-section-literals", no_argument, nullptr, 0},
                                  {"xtensa-core", required_argument, nullptr, 'C'},
                                  {"xtensa-system", required_argument, nullptr, 0},
                                  {"help", no_argument, nullptr, 'h'},
                                  {"version", no_argument, nullptr, 'v'},
                                  {}};

int reportError(const Twine &Message) {
  errs() << "q7-as: error: " << Message << '\n';
  return 1;
}

} // namespace

int main(int Count, char **Arguments) {
  q7_reserve_standard_descriptors();
  q7::AssemblerOptions Options;
  const char *Output = "a.out", *CorePath = nullptr;
  for (int Flag; (Flag = getopt_long_only(Count, Arguments, "o:I:gW", LongOptions, nullptr)) >= 0;)
    switch (Flag) {
    case 'o':
      Output = optarg;
      break;
    case 'I':
      Options.IncludeDirectories.emplace_back(optarg);
      break;
    case 'g':
      Options.EmitsLineTable = true;
      break;
    case 'D': {
      auto [Name, Text] = StringRef(optarg).split('=');
      if (Name.empty() || Text.getAsInteger(0, Options.Symbols.emplace_back(Name, 0).second))
        return reportError(Twine("--defsym takes NAME=NUMBER, not ") + optarg);
      break;
    }
    case 'c':
      CorePath = optarg;
      break;
    case 'V':
      Options.Features += "+vendor-encodings,";
      break;
    case 'F':
      Options.Features += "+no-flix,";
      break;
    case 'C':
      if (StringRef(optarg) != "ncore2gp")
        errs() << "q7-as: warning: --xtensa-core=" << optarg
               << " has no effect; the only core is ncore2gp\n";
      break;
    case 'W':
      Options.SuppressesWarnings = true;
      break;
    case 'E':
      Options.FailsOnWarning = true;
      break;
    case 'h':
      outs() << Usage;
      return 0;
    case 'v':
      outs() << "q7-as " Q7_VERSION "\n";
      return 0;
    case '?':
      return reportError("see q7-as --help");
    }
  if (Count - optind > 1)
    return reportError("give one source file at a time");

  StringRef Input = optind < Count ? Arguments[optind] : "-";
  auto IsSafeInput = [&](StringRef Path) {
    std::string Terminated = Path.str();
    const char *Inputs[] = {Terminated.c_str()};
    return q7_check_outputs("q7-as", &Output, 1, Inputs, 1);
  };
  if (!IsSafeInput(Input) || (CorePath && !IsSafeInput(CorePath)))
    return 1;
  q7_core Core = q7_default_core;
  if (const char *Message = CorePath ? q7_load_core_file(CorePath, &Core) : nullptr)
    return reportError(Message);
  Q7::CheckIncludedFile = IsSafeInput;
  auto Source = MemoryBuffer::getFileOrSTDIN(Input);
  if (!Source)
    return reportError("cannot read " + Input + ": " + Source.getError().message());
  // LLVM reports a few mistakes in the source this way, and would then abort.
  install_fatal_error_handler(
      [](void *Name, const char *Message, bool) {
        std::exit(reportError(*static_cast<StringRef *>(Name) + ": " + Message));
      },
      &Input);
  initializeQ7MC();
  SmallVector<char, 0> Object;
  if (!q7::assembleSource(**Source, Options, Object))
    return 1;
  if (!q7_replace_file(Output, Object.data(), Object.size(), 0666))
    return reportError(Twine("cannot write ") + Output + ": " + strerror(errno));
  return 0;
}
