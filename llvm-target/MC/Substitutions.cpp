#include "llvm-target/MC/Substitutions.h"
#include "lib/isa/relocate.h"
#include "llvm-target/MC/Relaxation.h"
#include "llvm/Support/MathExtras.h"

namespace llvm::Q7 {
namespace {

using Sequence = SmallVector<Operation, 4>;

Sequence materializeConstant(int32_t To, int32_t Value) {
  if (isInt<12>(Value))
    return {Operation(Q7_OP_MOVI, {To, Value})};
  return {Operation(Q7_OP_CONST16, {To, int32_t(uint32_t(Value) >> 16)}),
          Operation(Q7_OP_CONST16, {To, Value & UINT16_MAX})};
}

/// Sets To to From + Value. Empty if that needs To as a temporary while it holds From.
Sequence addConstant(int32_t To, int32_t From, int32_t Value) {
  int32_t Low = SignExtend32<8>(Value);
  int64_t High = int64_t(Value) - Low;
  Sequence Result;
  if (isInt<16>(High)) {
    if (High)
      Result.push_back(Operation(Q7_OP_ADDMI, {To, From, int32_t(High)}));
    if (Low || !High)
      Result.push_back(Operation(Q7_OP_ADDI, {To, High ? To : From, Low}));
  } else if (To != From) {
    Result = materializeConstant(To, Value);
    Result.push_back(Operation(Q7_OP_ADD, {To, From, To}));
  }
  return Result;
}

/// A misaligned Offset stays an error, as the load would fault on an aligned base.
Sequence expandLoad(const q7_op &Load, int32_t Offset, int32_t AccessBytes) {
  int32_t To = Load.operands[0];
  Sequence Result = Offset % AccessBytes ? Sequence() : addConstant(To, Load.operands[1], Offset);
  if (!Result.empty())
    Result.push_back(Operation(Load.opcode, {To, To, 0}));
  return Result;
}

} // namespace

SmallVector<Operation, 4> substituteOperation(Operation O, int64_t Value) {
  if (!isInt<32>(Value) && !isUInt<32>(Value))
    return {};
  int32_t To = O.Op.operands[0], From = O.Op.operands[1], Word = int32_t(Value);
  switch (O.Op.opcode) {
  case Q7_OP_L32I_N:
  case Q7_OP_S32I_N:
    O.Op.opcode = getWiderForm(O.Op.opcode);
    return q7_set_immediate(&O.Op, 2, Value, 0) ? Sequence{O} : substituteOperation(O, Value);
  case Q7_OP_MOVI:
  case Q7_OP_MOVI_N:
    return materializeConstant(To, Word);
  case Q7_OP_ADDI:
  case Q7_OP_ADDI_N:
  case Q7_OP_ADDMI:
    return addConstant(To, From, Word);
  case Q7_OP_L8UI:
    return expandLoad(O.Op, Word, 1);
  case Q7_OP_L16UI:
  case Q7_OP_L16SI:
    return expandLoad(O.Op, Word, 2);
  case Q7_OP_L32I:
    return expandLoad(O.Op, Word, 4);
  case Q7_OP_SRLI:
    if (Value >= 16 && Value < 32)
      return {Operation(Q7_OP_EXTUI, {To, From, Word, 32 - Word})};
    return {};
  case Q7_OP_SLLI:
    if (Value == 0)
      return {Operation(Q7_OP_OR, {To, From, From})};
    return {};
  default:
    return {};
  }
}

q7_opcode getZeroBranch(q7_opcode Opcode) {
  return Opcode == Q7_OP_BEQI   ? Q7_OP_BEQZ
         : Opcode == Q7_OP_BNEI ? Q7_OP_BNEZ
         : Opcode == Q7_OP_BLTI ? Q7_OP_BLTZ
         : Opcode == Q7_OP_BGEI ? Q7_OP_BGEZ
                                : Q7_NO_OPCODE;
}

} // namespace llvm::Q7
