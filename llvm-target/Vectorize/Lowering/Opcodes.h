// Selects vector instructions by operation, lane width and signedness. q7-tblgen derives the
// tables from the instruction records (TableGen/generator/OpcodeFamilies.cpp).

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_OPCODES_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_OPCODES_H

#include "lib/isa/isa.h"
#include "llvm/IR/IRBuilder.h"
#include <cstdint>

namespace llvm::Q7::vectorize {

/// Instructions that differ only in lane width and signedness: MIN has ivp_min2nx8, ivp_minunx16,
/// ...
enum class Family : uint16_t {
#define Q7_FAMILY(NAME) NAME,
#include "q7_opcode_families.inc"
};

enum class MultiplyForm : uint8_t { Single, Pair, PairDifference, Quad, FourTap };
/// The widths of the factors. The half shapes multiply 16 bits of a 32-bit lane by a 32-bit lane.
enum class MultiplyShape : uint8_t {
  Vector8,
  Vector16,
  Vector32,
  Vector8ByScalar8,
  Vector8ByScalar16,
  Vector16ByScalar16,
  LowHalfBy32,
  HighHalfBy32
};
enum class Accumulation : uint8_t { None, Add, Subtract };

struct MultiplyKind {
  bool IsFirstSigned, IsSecondSigned;
  MultiplyForm Form;
  MultiplyShape Shape;
};

/// Whether Opcode is an instruction whose semantics are known.
bool isUsableOpcode(q7_opcode Opcode);

/// The instruction must exist. One that is independent of signedness counts as signed.
q7_opcode getOpcode(Family Operation, unsigned LaneBits, bool IsSigned = true);

bool hasPredicatedOpcode(q7_opcode Opcode);
/// The variant of Opcode that takes a lane predicate if IsPredicated, and Opcode otherwise.
q7_opcode getPredicatedOpcode(q7_opcode Opcode, bool IsPredicated = true);

bool hasMultiplyOpcode(MultiplyKind Kind);
q7_opcode getMultiplyOpcode(MultiplyKind Kind, Accumulation Mode);
MultiplyShape getVectorMultiplyShape(unsigned LaneBits);
MultiplyShape getScalarMultiplyShape(unsigned LaneBits, unsigned ScalarBits);

/// The aligning load that extends elements of ElementBytes to lanes of LaneBits.
q7_opcode getAligningLoadOpcode(unsigned LaneBits, int ElementBytes, bool IsSigned, bool IsCounted);
/// The instructions that read, in lane order, the low ResultBits of the products of LaneBits lanes.
SmallVector<q7_opcode, 4> getAccumulatorConversions(unsigned LaneBits, unsigned ResultBits);

/// Calls an instruction, and returns each of its results.
SmallVector<Value *, 4> createIntrinsicResults(IRBuilderBase &Builder, q7_opcode Opcode,
                                               ArrayRef<Value *> Arguments);

} // namespace llvm::Q7::vectorize

#endif
