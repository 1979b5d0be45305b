#include "llvm-target/Vectorize/Lowering/Opcodes.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include <cassert>

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr unsigned computeKey(Family Operation, unsigned LaneBits, bool IsSigned) {
  return unsigned(Operation) << 16 | LaneBits << 1 | unsigned(IsSigned);
}

static constexpr unsigned computeKey(MultiplyKind Kind, Accumulation Mode) {
  return unsigned(Kind.Form) << 24 | unsigned(Kind.Shape) << 16 | unsigned(Mode) << 8 |
         unsigned(Kind.IsFirstSigned) << 1 | unsigned(Kind.IsSecondSigned);
}

static q7_opcode findFamilyMember(Family Operation, unsigned LaneBits, bool IsSigned) {
  switch (computeKey(Operation, LaneBits, IsSigned)) {
#define Q7_FAMILY_MEMBER(NAME, BITS, SIGNED, OPCODE)                                               \
  case computeKey(Family::NAME, BITS, SIGNED):                                                     \
    return OPCODE;
#include "q7_opcode_families.inc"
  default:
    return Q7_NO_OPCODE;
  }
}

static q7_opcode findPredicated(q7_opcode Opcode) {
  switch (Opcode) {
#define Q7_PREDICATED(OPCODE, PREDICATED)                                                          \
  case OPCODE:                                                                                     \
    return PREDICATED;
#include "q7_opcode_families.inc"
  default:
    return Q7_NO_OPCODE;
  }
}

static q7_opcode findMultiply(MultiplyKind Kind, Accumulation Mode) {
  switch (computeKey(Kind, Mode)) {
#define Q7_MULTIPLY(FIRST, SECOND, FORM, MODE, SHAPE, OPCODE)                                      \
  case computeKey({FIRST, SECOND, MultiplyForm::FORM, MultiplyShape::SHAPE}, Accumulation::MODE):  \
    return OPCODE;
#include "q7_opcode_families.inc"
  default:
    return Q7_NO_OPCODE;
  }
}

bool Q7::vectorize::isUsableOpcode(q7_opcode Opcode) {
  return Opcode != Q7_NO_OPCODE && q7_instructions[Opcode].evidence != Q7_EVIDENCE_UNKNOWN;
}

q7_opcode Q7::vectorize::getOpcode(Family Operation, unsigned LaneBits, bool IsSigned) {
  q7_opcode Opcode = findFamilyMember(Operation, LaneBits, IsSigned);
  assert(isUsableOpcode(Opcode) && "Operation has no instruction for LaneBits and IsSigned");
  return Opcode;
}

bool Q7::vectorize::hasPredicatedOpcode(q7_opcode Opcode) {
  return isUsableOpcode(findPredicated(Opcode));
}

q7_opcode Q7::vectorize::getPredicatedOpcode(q7_opcode Opcode, bool IsPredicated) {
  assert((!IsPredicated || hasPredicatedOpcode(Opcode)) && "Opcode has no predicated variant");
  return IsPredicated ? findPredicated(Opcode) : Opcode;
}

bool Q7::vectorize::hasMultiplyOpcode(MultiplyKind Kind) {
  return isUsableOpcode(findMultiply(Kind, Accumulation::None));
}

q7_opcode Q7::vectorize::getMultiplyOpcode(MultiplyKind Kind, Accumulation Mode) {
  q7_opcode Opcode = findMultiply(Kind, Mode);
  assert(isUsableOpcode(Opcode) && "no multiply instruction has this Kind and Mode");
  return Opcode;
}

MultiplyShape Q7::vectorize::getVectorMultiplyShape(unsigned LaneBits) {
  assert((LaneBits == 8 || LaneBits == 16 || LaneBits == 32) && "LaneBits must be a lane width");
  return LaneBits == 8    ? MultiplyShape::Vector8
         : LaneBits == 16 ? MultiplyShape::Vector16
                          : MultiplyShape::Vector32;
}

MultiplyShape Q7::vectorize::getScalarMultiplyShape(unsigned LaneBits, unsigned ScalarBits) {
  assert(LaneBits <= ScalarBits && ScalarBits <= 16 && "no multiply has these factor widths");
  if (LaneBits == 16)
    return MultiplyShape::Vector16ByScalar16;
  return ScalarBits == 8 ? MultiplyShape::Vector8ByScalar8 : MultiplyShape::Vector8ByScalar16;
}

q7_opcode Q7::vectorize::getAligningLoadOpcode(unsigned LaneBits, int ElementBytes, bool IsSigned,
                                               bool IsCounted) {
  if (LaneBits == 8U * ElementBytes)
    return IsCounted ? Q7_OP_IVP_LAV2NX8_XP : Q7_OP_IVP_LA2NX8_IP;
  if (LaneBits == 16)
    return IsCounted ? (IsSigned ? Q7_OP_IVP_LAVNX8S_XP : Q7_OP_IVP_LAVNX8U_XP)
                     : (IsSigned ? Q7_OP_IVP_LANX8S_IP : Q7_OP_IVP_LANX8U_IP);
  return IsCounted ? (IsSigned ? Q7_OP_IVP_LAVN_2X16S_XP : Q7_OP_IVP_LAVN_2X16U_XP)
                   : (IsSigned ? Q7_OP_IVP_LAN_2X16S_IP : Q7_OP_IVP_LAN_2X16U_IP);
}

SmallVector<q7_opcode, 4> Q7::vectorize::getAccumulatorConversions(unsigned LaneBits,
                                                                   unsigned ResultBits) {
  assert(LaneBits < ResultBits && ResultBits <= 32 && "ResultBits must be a wider lane width");
  if (LaneBits == 16)
    return {Q7_OP_IVP_CVT32UNX48L, Q7_OP_IVP_CVT32UNX48H};
  if (ResultBits == 16)
    return {Q7_OP_IVP_CVT16U2NX24L, Q7_OP_IVP_CVT16U2NX24H};
  return {Q7_OP_IVP_CVT32S2NX24LL, Q7_OP_IVP_CVT32S2NX24LH, Q7_OP_IVP_CVT32S2NX24HL,
          Q7_OP_IVP_CVT32S2NX24HH};
}

SmallVector<Value *, 4> Q7::vectorize::createIntrinsicResults(IRBuilderBase &Builder,
                                                              q7_opcode Opcode,
                                                              ArrayRef<Value *> Arguments) {
  assert(isUsableOpcode(Opcode) && "the semantics of Opcode are unknown");
  Value *Call = createIntrinsic(Builder, Opcode, Arguments);
  auto *ResultTypes = dyn_cast<StructType>(Call->getType());
  if (!ResultTypes)
    return {Call};
  SmallVector<Value *, 4> Parts;
  for (unsigned Index = 0; Index < ResultTypes->getNumElements(); ++Index)
    Parts.push_back(Builder.CreateExtractValue(Call, Index));
  return Parts;
}
