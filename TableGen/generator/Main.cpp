// q7-tblgen: derives the C tables and headers from the machine description. Each back end
// registers its own option.

#include "llvm/TableGen/Main.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

int main(int Count, char **Arguments) {
  llvm::InitLLVM Init(Count, Arguments);
  llvm::cl::ParseCommandLineOptions(Count, Arguments);
  return llvm::TableGenMain(Arguments[0], static_cast<llvm::TableGenMainFn>(nullptr));
}
