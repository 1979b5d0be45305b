// The instructions that a core file removes, or tells the compiler to avoid.

#ifndef Q7_LLVM_TARGET_TARGET_AVAILABILITY_H
#define Q7_LLVM_TARGET_TARGET_AVAILABILITY_H

namespace llvm {
class MachineFunction;
class SelectionDAG;
} // namespace llvm

namespace llvm::Q7 {

/// Rewrites the selected scalar instructions that have an equivalent sequence.
void replaceUnavailableNodes(SelectionDAG &DAG);

/// Reports an error for each opcode of the final code that the compiler was not allowed to select.
void reportUnavailableInstructions(const MachineFunction &MF);

} // namespace llvm::Q7

#endif
