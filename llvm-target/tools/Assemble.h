// Assembles one source file in memory.

#ifndef Q7_LLVM_TARGET_TOOLS_ASSEMBLE_H
#define Q7_LLVM_TARGET_TOOLS_ASSEMBLE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MemoryBuffer.h"
#include <string>
#include <vector>

namespace q7 {

struct AssemblerOptions {
  std::string Features;
  std::vector<std::string> IncludeDirectories;
  std::vector<std::pair<std::string, int64_t>> Symbols;
  bool EmitsLineTable = false;
  bool FailsOnWarning = false;
  bool SuppressesWarnings = false;
};

/// Returns false after printing the errors. The target must be initialized.
bool assembleSource(llvm::MemoryBufferRef Source, const AssemblerOptions &Options,
                    llvm::SmallVectorImpl<char> &Object);

} // namespace q7

#endif
