// Translates the Q7 defaults and flags to arguments of clang's driver.

#include "clang-builtins/driver/Driver.h"
#include "clang-builtins/driver/LinkTimeOptimization.h"
#include "lib/isa/constants.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace {

struct FeatureFlag {
  const char *Flag, *Opposite, *Feature, *Help;
};

constexpr FeatureFlag FeatureFlags[] = {
    {"-mno-flix", "-mflix", "no-flix", "Use 24- and 16-bit instructions wherever they exist"},
    {"-mno-bundles", "-mbundles", "no-bundles", "Put one operation in each bundle"},
    {"-mno-pipeline", "-mpipeline", "no-pipeline", "Do not software-pipeline loops"},
    {"-mlongcalls", "-mno-longcalls", "longcalls", "Call through a register, at any distance"},
    {"-mno-serialize-volatile", "-mserialize-volatile", "no-serialize-volatile",
     "Omit memw before volatile accesses"},
    {"-mvendor-encodings", "-mno-vendor-encodings", "vendor-encodings",
     "Use only placements whose encoding is published"},
};

constexpr StringLiteral AssumeLocalMemoryFlag = "-massume-local-memory";

/// Flags of the vendor's compiler that select this compiler's only behavior.
bool isRedundant(StringRef Flag) {
  return Flag == "-mcoproc" || Flag == "-mtext-section-literals" || Flag.starts_with("-stdlib=");
}

bool isCoreFlag(StringRef Flag) {
  return Flag.starts_with("--xtensa-core=") || Flag.starts_with("--xtensa-system=") ||
         Flag.starts_with("--xtensa-params=");
}

/// Removes from a -Wa, flag the values that select the integrated assembler's only behavior, which
/// clang would reject. Returns null if no value is left.
const char *removeRedundantValues(StringRef Flag, StringSaver &Saver) {
  SmallVector<StringRef> Values(split(Flag, ','));
  erase_if(Values, [](StringRef Value) {
    return Value == "--longcalls" || Value == "--text-section-literals" || Value == "--transform";
  });
  return Values.size() > 1 ? Saver.save(join(Values, ",")).data() : nullptr;
}

/// The equivalent of one of the vendor's -OPT:alias= flags, or nothing for any other Flag.
SmallVector<const char *, 4> translateAliasFlag(StringRef Flag) {
  if (Flag == "-OPT:alias=restrict" || Flag == "-OPT:alias=disjoint")
    return {"-Xclang", "-default-function-attr", "-Xclang", q7::RestrictParametersAttribute.data()};
  if (Flag == "-OPT:alias=typed")
    return {"-fstrict-aliasing"};
  if (Flag == "-OPT:alias=any")
    return {"-fno-strict-aliasing"};
  return {};
}

/// Appends Flags so that clang does not warn if they are unused.
void appendDefaultFlags(q7::Arguments &Args, ArrayRef<const char *> Flags) {
  Args.push_back("--start-no-unused-arguments");
  append_range(Args, Flags);
  Args.push_back("--end-no-unused-arguments");
}

/// The user's command line, partitioned into clang arguments and target features.
struct PartitionedArguments {
  q7::Arguments ForClang, Features;
  q7::VendorFlags Vendor;
  ArrayRef<const char *> AfterDashes;
  bool LacksValue = false, AssumesLocalMemory = false, UsesLTO = false;

  PartitionedArguments(ArrayRef<const char *> All, StringSaver &Saver) {
    opt::InputArgList Parsed(All.begin(), All.end());
    bool IsIntegrated = true;
    for (StringRef Arg : All)
      if (Arg.ends_with("integrated-as") && Arg.starts_with("-"))
        IsIntegrated = !Arg.contains("no-");
    for (unsigned At = 0, Next; At < All.size(); At = Next) {
      StringRef Arg = All[At];
      Next = At + 1;
      const FeatureFlag *Match = find_if(FeatureFlags, [&](const FeatureFlag &Candidate) {
        return Arg == Candidate.Flag || Arg == Candidate.Opposite;
      });
      if (Arg == "--") {
        AfterDashes = All.drop_front(At);
        return;
      }
      if (Match != std::end(FeatureFlags)) {
        StringRef Feature = Saver.save((Arg == Match->Flag ? "+" : "-") + Twine(Match->Feature));
        Features.append({"-Xclang", "-target-feature", "-Xclang", Feature.data()});
      } else if (Arg == AssumeLocalMemoryFlag || Arg == "-mno-assume-local-memory") {
        AssumesLocalMemory = Arg == AssumeLocalMemoryFlag;
      } else if (isCoreFlag(Arg)) {
        Vendor.Core.push_back(All[At]);
      } else if (Arg.starts_with("-mlsp=")) {
        Vendor.LinkerSupportPackage.push_back(All[At]);
      } else if (IsIntegrated && Arg.starts_with("-Wa,")) {
        if (const char *Remaining = removeRedundantValues(Arg, Saver))
          ForClang.push_back(Remaining);
      } else if (Arg == "-ipa" || Arg == "-IPA") {
        UsesLTO = true;
      } else if (auto Equivalent = translateAliasFlag(Arg); !Equivalent.empty()) {
        append_range(ForClang, Equivalent);
      } else if (!Arg.empty() && Arg != "--host" && !isRedundant(Arg)) {
        if (Arg == "-flto" || Arg.starts_with("-flto=") || Arg == "-fno-lto")
          UsesLTO = Arg != "-fno-lto";
        // A clang option consumes its values, even those that resemble Q7 flags.
        Next = At;
        LacksValue = !clang::getDriverOptTable().ParseOneArg(
            Parsed, Next, opt::Visibility(clang::options::ClangOption));
        append_range(ForClang, All.drop_front(At).take_front(Next - At));
      }
    }
  }
};

} // namespace

bool q7::isForHost(ArrayRef<const char *> UserArguments) {
  return is_contained(UserArguments, StringRef("--host"));
}

q7::VendorFlags q7::getVendorFlags(ArrayRef<const char *> UserArguments, StringSaver &Saver) {
  return PartitionedArguments(UserArguments.drop_front(), Saver).Vendor;
}

q7::Arguments q7::translateArguments(ArrayRef<const char *> UserArguments,
                                     const Installation &Install, StringSaver &Saver) {
  auto HasFlag = [&](StringRef Flag) { return is_contained(UserArguments, Flag); };
  PartitionedArguments User(UserArguments.drop_front(), Saver);
  const char *Headers = Saver.save(Install.getSysroot() + "/include").data();
  Arguments First, Last; // the user's flags override the first, and the last override those
  if (isForHost(UserArguments)) {
    // The host keeps its own libraries, but its arithmetic and macros are the Q7's.
    First = {"-funsigned-char", "-fexcess-precision=16", "-mno-daz-ftz", "-Wno-psabi",
             "-D__XTENSA__",    "-D__XCC__=14000",       "-D__Q7__",     "-D__Q7_HOST__"};
    Last = {"-idirafter",
            Headers,
            "-Xlinker",
            Saver.save(Install.Prefix + "/lib/q7/libq7host.a").data(),
            Saver.save("-L" + Install.Prefix + "/lib/q7/host").data(),
            "-lm"};
  } else {
    // The vendor's assembler predates DWARF 5.
    First = {"-fomit-frame-pointer",      "-fno-rtti",
             "-fno-threadsafe-statics",   "-fno-addrsig",
             "-fno-sanitize-recover=all", "-nostdlibinc",
             "-fdebug-default-version=4", "-fno-dwarf-directory-asm"};
    // Programs are static, objects hold machine code even with -flto, and there is no unwinder.
    Last = {"-fno-pic", "-fno-lto", "-fno-exceptions", "-fno-cxx-exceptions"};
    if (User.UsesLTO)
      Last.append({"-Xclang", EmbedIRFlag.data()});
    append_range(Last, User.Features);
    if (User.AssumesLocalMemory)
      Last.append({"-Xclang", "-default-function-attr", "-Xclang", Q7_ASSUME_LOCAL_MEMORY_ATTRIBUTE,
                   ("-Wl,--defsym," Q7_ASSUME_LOCAL_MEMORY_SYMBOL "=1")});
    if (!HasFlag("-nostdinc") && !HasFlag("-nostdlibinc")) {
      Last.append({"-idirafter", Headers});
      if (!HasFlag("-nostdinc++"))
        Last.append({"-stdlib++-isystem", Saver.save(Twine(Headers) + "/c++").data()});
    }
  }
  First.push_back("-ffp-contract=off");
  // LLVM 22 loses one of two run-time checks that counters of different widths do not wrap, and
  // then reads a[i & 7] as a[i]. So its passes may not assume anything that needs such a check.
  for (const char *Limit :
       {"-vectorize-scev-check-threshold=0", "-pragma-vectorize-scev-check-threshold=0",
        "-loop-load-elimination-scev-check-threshold=0",
        "-loop-distribute-scev-check-threshold-with-pragma=0"})
    First.append({"-mllvm", Limit});

  Arguments Args{UserArguments.front(), "--no-default-config"};
  if (StringRef(UserArguments.front()).ends_with("++"))
    Args.push_back("--driver-mode=g++");
  appendDefaultFlags(Args, First);
  append_range(Args, User.ForClang);
  if (!User.LacksValue) // or a final -o would consume a default flag
    appendDefaultFlags(Args, Last);
  append_range(Args, User.AfterDashes);
  return Args;
}

void q7::printTargetFlags() {
  outs() << "\nQ7 OPTIONS:\n";
  for (const FeatureFlag &Match : FeatureFlags)
    outs() << "  " << left_justify(Match.Flag, 24) << Match.Help << '\n';
  outs() << "  " << left_justify(AssumeLocalMemoryFlag, 24)
         << "State that all data and the stack are in local data RAM\n";
  outs() << "  " << left_justify("--core=FILE", 24) << "Build for the core that FILE describes\n";
  outs() << "  " << left_justify("--host", 24)
         << "Build a native program, for gdb and sanitizers\n";
}
