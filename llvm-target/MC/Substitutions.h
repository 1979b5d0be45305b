// The instructions that GNU as substitutes for one whose constant operand is out of range.

#ifndef Q7_LLVM_TARGET_MC_SUBSTITUTIONS_H
#define Q7_LLVM_TARGET_MC_SUBSTITUTIONS_H

#include "llvm-target/MC/MCBundle.h"

namespace llvm::Q7 {

/// The sequence that equals O with Value as its last operand. Empty if there is none.
SmallVector<Operation, 4> substituteOperation(Operation O, int64_t Value);

/// For beqi, bnei, blti and bgei, the branch that compares with zero. Otherwise Q7_NO_OPCODE.
q7_opcode getZeroBranch(q7_opcode Opcode);

} // namespace llvm::Q7

#endif
