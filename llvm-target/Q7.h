// The target's entry points, and the bridge between LLVM's numbering and that of lib/isa/isa.h.

#ifndef Q7_LLVM_TARGET_Q7_H
#define Q7_LLVM_TARGET_Q7_H

#include "lib/isa/isa.h"
#include <cstdint>
#include <functional>

#define GET_INSTRINFO_ENUM
#include "Q7GenInstrInfo.inc"
#define GET_REGINFO_ENUM
#include "Q7GenRegisterInfo.inc"

namespace llvm {

class Target;

Target &getTheQ7Target();
/// Registers the target and its MC layer: all that an assembler needs.
void initializeQ7MC();
/// Registers the code generator as well.
void initializeQ7Target();

namespace Q7 {

/// LLVM numbers its pseudo-instructions first, and then the records in the order of q7_opcode.
constexpr unsigned FirstRealOpcode = INSTRUCTION_LIST_END - Q7_OPCODE_COUNT;
static_assert(XSR_WB - FirstRealOpcode == Q7_OP_XSR_WB && ABS - FirstRealOpcode == Q7_OP_ABS);

constexpr bool isRealOpcode(unsigned Opcode) { return Opcode >= FirstRealOpcode; }
constexpr q7_opcode toISAOpcode(unsigned Opcode) { return q7_opcode(Opcode - FirstRealOpcode); }
constexpr unsigned toLLVMOpcode(q7_opcode Opcode) { return Opcode + FirstRealOpcode; }
inline const q7_instruction &getInstrDesc(unsigned Opcode) {
  return q7_instructions[toISAOpcode(Opcode)];
}

/// Registers of one file have consecutive numbers.
constexpr unsigned getRegister(q7_file_id File, unsigned Number) {
  constexpr unsigned First[Q7_FILE_COUNT] = {A0, B0, V0, VB0, U0, WV0, PR0, GR0};
  return First[File] + Number;
}

/// If set, receives each file of .include and .incbin. Assembly fails if it returns false.
extern std::function<bool(const char *Path)> CheckIncludedFile;

/// From a label with this prefix to the next loop, the assembler may give instructions
/// longer formats.
constexpr char LoopSetupPrefix[] = ".Lq7_loop_setup";

} // namespace Q7
} // namespace llvm

#endif
