// DAG nodes that stand for one given instruction. Operands are in LLVM's order, with immediates
// as plain constants; results may have any legal type of their register file.

#ifndef Q7_LLVM_TARGET_TARGET_ISEL_OPERATION_H
#define Q7_LLVM_TARGET_TARGET_ISEL_OPERATION_H

#include "llvm-target/Q7.h"
#include "llvm/CodeGen/SelectionDAG.h"

namespace llvm {

namespace Q7ISD {
enum NodeType : unsigned {
  OPERATION = ISD::BUILTIN_OP_END, ///< opcode, operands
  CHAINED_OPERATION,               ///< chain, opcode, operands
  MEMORY_OPERATION,                ///< the same, with a memory operand
  CALL,                            ///< chain, callee, argument registers, mask, glue
  RETURN,                          ///< chain, result registers, glue
  MOVE_STACK,                      ///< chain, new stack pointer
};
} // namespace Q7ISD

namespace Q7 {

SDValue getOperation(SelectionDAG &DAG, const SDLoc &DL, unsigned Opcode, ArrayRef<EVT> Results,
                     ArrayRef<SDValue> Operands);

/// The chain is the last result. Memory is null for an instruction that only has side effects.
SDValue getMemoryOperation(SelectionDAG &DAG, const SDLoc &DL, unsigned Opcode,
                           ArrayRef<EVT> Results, SDValue Chain, ArrayRef<SDValue> Operands,
                           MachineMemOperand *Memory);

} // namespace Q7
} // namespace llvm

#endif
