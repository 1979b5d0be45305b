// How IR relates to the instructions that a core file lacks or avoids.

#ifndef Q7_LLVM_TARGET_INTRINSICS_AVOIDEDOPCODES_H
#define Q7_LLVM_TARGET_INTRINSICS_AVOIDEDOPCODES_H

#include "lib/isa/isa.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class BasicBlock;
class Module;
} // namespace llvm

namespace llvm::Q7 {

/// Records that the source of M names an avoided instruction through an intrinsic.
void requestOpcode(Module &M, q7_opcode Opcode);
bool isOpcodeRequested(const Module &M, q7_opcode Opcode);

/// Whether Block has a call of such an instruction, or vector IR that is equivalent to one.
bool needsUnavailableOpcode(const BasicBlock &Block);

/// The instructions with an equivalent in IR that the core file lacks or avoids.
ArrayRef<q7_opcode> getUnavailableGenerics();

} // namespace llvm::Q7

#endif
