// Integer arithmetic on full vectors that takes more than a pattern.

#include "llvm-target/Target/ISel/VectorDAGBuilder.h"

using namespace llvm;
using namespace llvm::Q7;

/// Bytes shift only by an immediate. Otherwise the even and the odd ones shift as 16-bit lanes.
SDValue VectorDAGBuilder::lowerShift(SDValue Op) {
  APInt Known;
  if (ISD::isConstantSplatVector(Op.getOperand(1).getNode(), Known))
    return Known.ult(8) ? Op : DAG.getUNDEF(MVT::v64i8);
  unsigned Shift = Op.getOpcode();
  SDValue Even = getBitcast(MVT::v32i16, Op.getOperand(0)), Odd = Even;
  SDValue Amounts = getBitcast(MVT::v32i16, Op.getOperand(1));
  if (Shift == ISD::SHL)
    Odd = getBinaryNode(ISD::AND, Odd, 0xff00);
  else
    Even = getBinaryNode(Shift, getBinaryNode(ISD::SHL, Even, 8), 8);
  Even = getBinaryNode(Shift, Even, getBinaryNode(ISD::AND, Amounts, 0xff));
  Odd = getBinaryNode(Shift, Odd, getBinaryNode(ISD::SRL, Amounts, 8));
  return getSelect(getConstantMask(MVT::v64i1, 0x5555555555555555), getBitcast(MVT::v64i8, Even),
                   getBitcast(MVT::v64i8, Odd));
}

SDValue VectorDAGBuilder::lowerRotate(SDValue Op) {
  unsigned Bits = Op.getScalarValueSizeInBits();
  APInt Known;
  if (!ISD::isConstantSplatVector(Op.getOperand(1).getNode(), Known))
    return Bits == 8 ? SDValue() : Op;
  return Known.ult(Bits) ? Op : getBinaryNode(ISD::ROTR, Op.getOperand(0), Known.urem(Bits));
}

SDValue VectorDAGBuilder::lowerBitCount(SDValue Op) {
  EVT VT = Op.getValueType();
  if (Op.getOpcode() == ISD::CTLZ) {
    auto CountHighByte = [&](SDValue Pairs) {
      return DAG.getNode(ISD::CTLZ, DL, MVT::v32i16, getBinaryNode(ISD::OR, Pairs, 0x80));
    };
    SDValue Pairs = getBitcast(MVT::v32i16, Op.getOperand(0));
    return getBitcast(VT, getBinaryNode(ISD::OR, CountHighByte(getBinaryNode(ISD::SHL, Pairs, 8)),
                                        getBinaryNode(ISD::SHL, CountHighByte(Pairs), 8)));
  }
  SDValue Counts = getBitcast(
      VT, DAG.getNode(ISD::CTPOP, DL, MVT::v64i8, getBitcast(MVT::v64i8, Op.getOperand(0))));
  for (unsigned Bits = 8; Bits < VT.getScalarSizeInBits(); Bits *= 2)
    Counts = getBinaryNode(ISD::ADD, Counts, getBinaryNode(ISD::SRL, Counts, Bits));
  return getBinaryNode(ISD::AND, Counts, 0xff);
}

/// Returns the quotients and the remainders. Dividing by zero does not trap.
std::pair<SDValue, SDValue> VectorDAGBuilder::divideUnsigned(SDValue Dividend, SDValue Divisor) {
  EVT VT = Dividend.getValueType();
  SDValue Quotient;
  if (VT == MVT::v64i8) {
    SDValue X = getBitcast(MVT::v32i16, Dividend), Y = getBitcast(MVT::v32i16, Divisor);
    SDValue Even =
        divideUnsigned(getBinaryNode(ISD::AND, X, 0xff), getBinaryNode(ISD::AND, Y, 0xff)).first;
    SDValue Odd =
        divideUnsigned(getBinaryNode(ISD::SRL, X, 8), getBinaryNode(ISD::SRL, Y, 8)).first;
    Quotient = getBitcast(VT, getBinaryNode(ISD::OR, getBinaryNode(ISD::AND, Even, 0xff),
                                            getBinaryNode(ISD::SHL, Odd, 8)));
  } else if (VT == MVT::v32i16) {
    // Four bits a step, for the even lanes and for the odd ones; each leaves the others zero.
    auto EmitDivisionSteps = [&](int Parity) {
      SDValue Lanes = getInt32(Parity);
      SDValue State =
          getOperation(DAG, DL, IVP_DIVNX16U_4STEP0, {VT, VT}, {Dividend, Divisor, Lanes});
      for (unsigned Step : {IVP_DIVNX16U_4STEP, IVP_DIVNX16U_4STEP, IVP_DIVNX16U_4STEPN})
        State = getOperation(DAG, DL, Step, {VT, VT},
                             {State.getValue(0), State.getValue(1), Divisor, Lanes});
      return State.getValue(0);
    };
    Quotient = getBinaryNode(ISD::OR, EmitDivisionSteps(0), EmitDivisionSteps(1));
  } else {
    // 2^32 / Divisor from below, to 6 bits or more: the estimate's error is under 2^-7. Three
    // Newton steps in integers then leave a quotient that is at most 2 short.
    // Only float instructions that ignore the rounding mode and raise no flag take part.
    auto GetFloat = [&](double Number) { return DAG.getConstantFP(Number, DL, MVT::v16f32); };
    SDValue LeadingZeros = DAG.getNode(ISD::CTLZ, DL, VT, getBinaryNode(ISD::OR, Divisor, 1));
    SDValue Significand = // the leading one completes the exponent of a float in [1, 2)
        getBinaryNode(ISD::ADD,
                      getBinaryNode(ISD::SRL, getBinaryNode(ISD::SHL, Divisor, LeadingZeros), 8),
                      0x3f000000);
    SDValue Estimate =
        emitOperation(IVP_DIV0N_2XF32, MVT::v16f32, getBitcast(MVT::v16f32, Significand));
    // A float in [2, 3) has its fraction in the low 22 bits.
    SDValue Fraction = getBitcast(VT, emitMultiplyAdd(GetFloat(2), Estimate, GetFloat(1 - 0x1p-7)));
    SDValue Inverse = getBinaryNode(ISD::SRL, getBinaryNode(ISD::SHL, Fraction, 10),
                                    getBinaryNode(ISD::XOR, LeadingZeros, 31));
    SDValue Negated = DAG.getNegative(Divisor, DL, VT);
    for ([[maybe_unused]] int Step : seq(3))
      Inverse = getBinaryNode(
          ISD::ADD, Inverse,
          getBinaryNode(ISD::MULHU, Inverse, getBinaryNode(ISD::MUL, Negated, Inverse)));
    Quotient = getBinaryNode(ISD::MULHU, Dividend, Inverse);
    SDValue Remainder =
        getBinaryNode(ISD::SUB, Dividend, getBinaryNode(ISD::MUL, Quotient, Divisor));
    for ([[maybe_unused]] int Step : seq(2)) {
      SDValue IsShort = DAG.getSetCC(DL, getMaskVT(VT), Divisor, Remainder, ISD::SETULE);
      Quotient = getSelect(IsShort, getBinaryNode(ISD::ADD, Quotient, 1), Quotient);
      Remainder = getSelect(IsShort, getBinaryNode(ISD::SUB, Remainder, Divisor), Remainder);
    }
    return {Quotient, Remainder};
  }
  return {Quotient, getBinaryNode(ISD::SUB, Dividend, getBinaryNode(ISD::MUL, Quotient, Divisor))};
}

/// The state between signed division steps is not established, so magnitudes are divided.
SDValue VectorDAGBuilder::lowerDivision(SDValue Op) {
  EVT VT = Op.getValueType();
  SDValue X = Op.getOperand(0), Y = Op.getOperand(1);
  bool IsRemainder = Op.getOpcode() == ISD::SREM || Op.getOpcode() == ISD::UREM;
  bool IsSigned = Op.getOpcode() == ISD::SREM || Op.getOpcode() == ISD::SDIV;
  auto GetMagnitude = [&](SDValue V) { return IsSigned ? DAG.getNode(ISD::ABS, DL, VT, V) : V; };
  auto [Quotient, Remainder] = divideUnsigned(GetMagnitude(X), GetMagnitude(Y));
  SDValue Result = IsRemainder ? Remainder : Quotient;
  if (!IsSigned)
    return Result;
  SDValue Sign = IsRemainder ? X : getBinaryNode(ISD::XOR, X, Y);
  return getSelect(DAG.getSetCC(DL, getMaskVT(VT), Sign, getConstant(VT, 0), ISD::SETLT),
                   DAG.getNegative(Result, DL, VT), Result);
}

/// The result is lane 0, so that the patterns can store or splat it from there.
SDValue VectorDAGBuilder::lowerReduction(SDValue Op) {
  SDValue Vector = Op.getOperand(0);
  EVT VT = Vector.getValueType();
  auto EmitReduction = [&](unsigned For8, unsigned For16, unsigned For32) {
    return extractLane(Op.getValueType(),
                       emitOperation(selectByWidth(VT, For8, For16, For32), VT, Vector), 0);
  };
  switch (Op.getOpcode()) {
  case ISD::VECREDUCE_ADD:
    return EmitReduction(IVP_RADD2NX8, IVP_RADDNX16, IVP_RADDN_2X32);
  case ISD::VECREDUCE_SMAX:
    return EmitReduction(IVP_RMAX2NX8, IVP_RMAXNX16, IVP_RMAXN_2X32);
  case ISD::VECREDUCE_SMIN:
    return EmitReduction(IVP_RMIN2NX8, IVP_RMINNX16, IVP_RMINN_2X32);
  case ISD::VECREDUCE_UMAX:
    return EmitReduction(IVP_RMAXU2NX8, IVP_RMAXUNX16, IVP_RMAXUN_2X32);
  case ISD::VECREDUCE_UMIN:
    return EmitReduction(IVP_RMINU2NX8, IVP_RMINUNX16, IVP_RMINUN_2X32);
  case ISD::VECREDUCE_FMAX:
    return EmitReduction(0, IVP_RMAXNUMNXF16, IVP_RMAXNUMN_2XF32);
  default:
    return EmitReduction(0, IVP_RMINNUMNXF16, IVP_RMINNUMN_2XF32);
  }
}

/// The sum of 8- or 16-bit lanes comes out twice as wide, and so is exact.
SDValue VectorDAGBuilder::combineWideningSum(SDNode *N) {
  SDValue Extended = N->getOperand(0);
  bool IsSigned = Extended.getOpcode() == ISD::SIGN_EXTEND;
  if (!IsSigned && Extended.getOpcode() != ISD::ZERO_EXTEND)
    return {};
  SDValue Vector = Extended.getOperand(0);
  EVT VT = Vector.getValueType();
  if (VT != MVT::v64i8 && VT != MVT::v32i16)
    return {};
  MVT SumVT = MVT::getIntegerVT(2 * VT.getScalarSizeInBits());
  unsigned Opcode = IsSigned ? selectByWidth(VT, IVP_RADD2NX8, IVP_RADDNX16, 0)
                             : selectByWidth(VT, IVP_RADDU2NX8, IVP_RADDUNX16, 0);
  SDValue Sum = extractLane(SumVT, emitOperation(Opcode, getFullVectorVT(SumVT), Vector), 0);
  return DAG.getExtOrTrunc(IsSigned, Sum, DL, N->getValueType(0));
}

/// The accumulator for a product of two full vectors that were first made twice as wide.
SDValue VectorDAGBuilder::matchWideProduct(SDValue Product) {
  EVT VT = Product.getValueType();
  if (Product.getOpcode() != ISD::MUL || (VT != MVT::v64i16 && VT != MVT::v32i32))
    return {};
  MVT NarrowVT = getIntegerVectorVT(VT);
  auto NarrowOperand = [&](SDValue V) {
    APInt Known;
    if (ISD::isConstantSplatVector(V.getNode(), Known) &&
        Known.isSignedIntN(NarrowVT.getScalarSizeInBits()))
      return getConstant(NarrowVT, Known.getSExtValue());
    bool IsExtended = V.getOpcode() == ISD::SIGN_EXTEND || V.getOpcode() == ISD::ZERO_EXTEND;
    return IsExtended && V.getOperand(0).getValueType() == NarrowVT ? V.getOperand(0) : SDValue();
  };
  SDValue A = Product.getOperand(0), B = Product.getOperand(1);
  if (B.getOpcode() == ISD::ZERO_EXTEND)
    std::swap(A, B);
  if (!NarrowOperand(A) || !NarrowOperand(B))
    return {};
  unsigned Opcode =
      B.getOpcode() == ISD::ZERO_EXTEND   ? selectByWidth(VT, IVP_MULUU2NX8, IVP_MULUUNX16, 0)
      : A.getOpcode() == ISD::ZERO_EXTEND ? selectByWidth(VT, IVP_MULUS2NX8, IVP_MULUSNX16, 0)
                                          : selectByWidth(VT, IVP_MUL2NX8, IVP_MULNX16, 0);
  return emitOperation(Opcode, MVT::v128bf16, {NarrowOperand(A), NarrowOperand(B)});
}

/// Reads such a product out whole, or shifted and narrowed again.
SDValue VectorDAGBuilder::combineWideProduct(SDNode *N) {
  EVT VT = N->getValueType(0);
  if (SDValue Product = matchWideProduct({N, 0})) {
    EVT HalfVT = VT.getHalfNumVectorElementsVT(*DAG.getContext());
    return DAG.getNode(
        ISD::CONCAT_VECTORS, DL, VT,
        emitOperation(selectByWidth(VT, IVP_CVT16U2NX24L, IVP_CVT32UNX48L, 0), HalfVT, Product),
        emitOperation(selectByWidth(VT, IVP_CVT16U2NX24H, IVP_CVT32UNX48H, 0), HalfVT, Product));
  }
  SDValue Shift = N->getOperand(0);
  APInt Amount;
  if (N->getOpcode() != ISD::TRUNCATE || (VT != MVT::v64i8 && VT != MVT::v32i16) ||
      (Shift.getOpcode() != ISD::SRA && Shift.getOpcode() != ISD::SRL) ||
      !ISD::isConstantSplatVector(Shift.getOperand(1).getNode(), Amount) ||
      Amount.ugt(VT.getScalarSizeInBits()))
    return {};
  SDValue Product = matchWideProduct(Shift.getOperand(0));
  if (!Product)
    return {};
  return emitOperation(selectByWidth(VT, IVP_PACKVRNR2NX24, IVP_PACKVRNRNX48, 0), VT,
                       {Product, getInt32(Amount.getZExtValue())});
}
