// Loads the file of --core=FILE, and expands the flag to the macros and symbols that carry the
// file's parameters.

#include "clang-builtins/driver/Driver.h"
#include "clang-builtins/driver/Outputs.h"
#include "lib/isa/core_file.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

static q7::Arguments buildCoreFlags(const q7_core &Core, bool IsForHost, StringSaver &Saver) {
  q7::Arguments Flags{"--start-no-unused-arguments"};
  auto AppendFlag = [&](const Twine &Flag) { Flags.push_back(Saver.save(Flag).begin()); };
  for (auto [Name, Value] : zip(q7_core_parameter_names, Core.values)) {
    AppendFlag("-D__Q7_" + Twine(Name) + "=" + Twine(Value));
    if (!IsForHost)
      AppendFlag("-Wl,--defsym,__" + Twine(Name) + "=" + Twine(Value));
  }
  AppendFlag("-mllvm");
  AppendFlag("-core=" + Twine(Core.path)); // not --core=, which an -flto link would expand again
  if (IsForHost)
    AppendFlag("-no-pie"); // GNU ld makes the symbols below absolute
  for (unsigned Bank = 0; IsForHost && Bank < 2; ++Bank) {
    std::string Prefix = "_memmap_seg_dram" + std::to_string(Bank) + "_0_";
    AppendFlag("-Wl,-u," + Twine(Prefix) + "start,--defsym," + Prefix + "max=" + Prefix + "start+" +
               Twine(Core.values[Q7_DATA_RAM0_SIZE + Bank]));
  }
  Flags.push_back("--end-no-unused-arguments");
  return Flags;
}

bool q7::expandCoreFile(Arguments &Args, StringSaver &Saver) {
  const char *Path = nullptr;
  erase_if(Args, [&](StringRef Arg) {
    if (!Arg.consume_front("--core="))
      return false;
    Path = Arg.data();
    return true;
  });
  if (!Path)
    return true;
  q7_core Core = q7_default_core;
  protectInput(Path);
  if (const char *Message = q7_load_core_file(Path, &Core)) {
    errs() << "q7-clang: error: " << Message << '\n';
    return false;
  }
  if (Core.is_big_endian) {
    errs() << "q7-clang: error: " << Path << ": big-endian cores are not supported\n";
    return false;
  }
  Arguments Flags = buildCoreFlags(Core, isForHost(Args), Saver);
  Args.insert(Args.begin() + 1, Flags.begin(), Flags.end());
  return true;
}
