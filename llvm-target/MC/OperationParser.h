// Reads one operation: its mnemonic, the aliases that Xtensa assemblers accept, and its operands.

#ifndef Q7_LLVM_TARGET_MC_OPERATIONPARSER_H
#define Q7_LLVM_TARGET_MC_OPERATIONPARSER_H

#include "llvm-target/MC/MCBundle.h"

namespace llvm {
class MCAsmParser;
} // namespace llvm

namespace llvm::Q7 {

struct NamedRegister {
  q7_file_id File;
  unsigned Number;
};
std::optional<NamedRegister> findRegister(StringRef Name);

/// Parses up to the end of the statement or a closing brace. With MayExpand the result can be a
/// sequence. Returns true after an error, like LLVM's parsers.
bool parseOperation(MCAsmParser &Parser, StringRef Mnemonic, SMLoc Loc, bool MayExpand,
                    SmallVectorImpl<Operation> &Result);

} // namespace llvm::Q7

#endif
