// Floating point. A float or a half sits in lane 0 of a vector register, and the other lanes hold
// anything. Doubles are left to the library.

#include "llvm-target/Target/ISel/VectorDAGBuilder.h"

using namespace llvm;
using namespace llvm::Q7;

SDValue VectorDAGBuilder::emitFloatOperation(unsigned ForScalar, unsigned ForVector,
                                             ArrayRef<SDValue> Operands) {
  EVT VT = Operands[0].getValueType();
  return emitOperation(VT.isVector() ? ForVector : ForScalar, VT, Operands);
}

/// Scalars only: the patterns compare vectors.
SDValue VectorDAGBuilder::compareFloats(SDValue Compare, EVT MaskVT) {
  struct Form {
    ISD::CondCode Code;
    unsigned Half, Single;
  };
  static constexpr Form Forms[] = {
      {ISD::SETOEQ, OEQ_H, OEQ_S}, {ISD::SETEQ, OEQ_H, OEQ_S},    {ISD::SETOLT, OLT_H, OLT_S},
      {ISD::SETLT, OLT_H, OLT_S},  {ISD::SETOLE, OLE_H, OLE_S},   {ISD::SETLE, OLE_H, OLE_S},
      {ISD::SETUEQ, UEQ_H, UEQ_S}, {ISD::SETULT, ULT_H, ULT_S},   {ISD::SETULE, ULE_H, ULE_S},
      {ISD::SETUO, UN_H, UN_S},    {ISD::SETUNE, UNEQ_H, UNEQ_S}, {ISD::SETNE, UNEQ_H, UNEQ_S}};
  SDValue A = Compare.getOperand(0), B = Compare.getOperand(1);
  ISD::CondCode Code = llvm::cast<CondCodeSDNode>(Compare.getOperand(2))->get();
  bool IsInverted = Code == ISD::SETONE || Code == ISD::SETO;
  if (IsInverted)
    Code = ISD::getSetCCInverse(Code, A.getValueType());
  for (const Form &Each : Forms) {
    if (Each.Code != Code && Each.Code != ISD::getSetCCSwappedOperands(Code))
      continue;
    if (Each.Code != Code)
      std::swap(A, B);
    SDValue Flag =
        emitOperation(A.getValueType() == MVT::f16 ? Each.Half : Each.Single, MaskVT, {A, B});
    return IsInverted ? emitOperation(IVP_NOTB, MaskVT, Flag) : Flag;
  }
  llvm_unreachable("a compare that is always true or false is folded");
}

/// These two round to nearest whatever the mode, and raise no flag.
SDValue VectorDAGBuilder::emitMultiplyAdd(SDValue Sum, SDValue A, SDValue B) {
  return emitFloatOperation(MADDN_S, IVP_MULANN_2XF32, {Sum, A, B});
}
SDValue VectorDAGBuilder::emitMultiplySubtract(SDValue Sum, SDValue A, SDValue B) {
  return emitFloatOperation(MSUBN_S, IVP_MULSNN_2XF32, {Sum, A, B});
}

/// Rounds Estimate + Residue * Slope once, and restores the exponent or the special result.
SDValue VectorDAGBuilder::finishRefinement(SDValue Estimate, SDValue Residue, SDValue Slope,
                                           SDValue Scale) {
  return emitFloatOperation(DIVN_S, IVP_DIVNN_2XF32,
                            {emitFloatOperation(ADDEXPM_S, IVP_ADDEXPMN_2XF32, {Estimate, Scale}),
                             Residue,
                             emitFloatOperation(ADDEXP_S, IVP_ADDEXPN_2XF32, {Slope, Scale})});
}

/// Newton's method on the significands, correctly rounded in every mode.
SDValue VectorDAGBuilder::emitFloatDivision(SDValue X, SDValue Y) {
  EVT VT = X.getValueType();
  SDValue Zero = DAG.getConstantFP(0, DL, VT), One = DAG.getConstantFP(1, DL, VT);
  SDValue MinusY = emitFloatOperation(NEXP01_S, IVP_NEXP01N_2XF32, Y);
  SDValue PlusX =
      DAG.getNode(ISD::FNEG, DL, VT, emitFloatOperation(NEXP01_S, IVP_NEXP01N_2XF32, X));
  auto RefineInverse = [&](SDValue Inverse) {
    return emitMultiplyAdd(Inverse, emitMultiplyAdd(One, MinusY, Inverse), Inverse);
  };
  SDValue Inverse = emitFloatOperation(DIV0_S, IVP_DIV0N_2XF32, Y);
  SDValue Quotient = emitMultiplyAdd(Zero, PlusX, Inverse);
  Inverse = RefineInverse(RefineInverse(Inverse));
  Quotient = emitMultiplyAdd(Quotient, emitMultiplyAdd(PlusX, MinusY, Quotient), Inverse);
  return finishRefinement(Quotient, emitMultiplyAdd(PlusX, MinusY, Quotient),
                          RefineInverse(Inverse),
                          emitFloatOperation(MKDADJ_S, IVP_MKDADJN_2XF32, {Y, X}));
}

SDValue VectorDAGBuilder::emitSquareRoot(SDValue X) {
  EVT VT = X.getValueType();
  SDValue Zero = DAG.getConstantFP(0, DL, VT), Half = DAG.getConstantFP(0.5, DL, VT);
  auto EmitMultiply = [&](SDValue A, SDValue B) { return emitMultiplyAdd(Zero, A, B); };
  SDValue MinusX = emitFloatOperation(NEXP01_S, IVP_NEXP01N_2XF32, X);
  SDValue MinusHalfX = emitFloatOperation(ADDEXP_S, IVP_ADDEXPN_2XF32, {MinusX, Half});
  SDValue Inverse = emitFloatOperation(SQRT0_S, IVP_SQRT0N_2XF32, X);
  Inverse = emitMultiplyAdd(
      Inverse, emitMultiplyAdd(Half, EmitMultiply(Inverse, Inverse), MinusHalfX), Inverse);
  SDValue Root = emitMultiplySubtract(Zero, MinusX, Inverse), Slope = EmitMultiply(Half, Inverse);
  Root = emitMultiplySubtract(Root, emitMultiplyAdd(MinusX, Root, Root), Slope);
  Slope = emitMultiplyAdd(Slope, emitMultiplyAdd(Half, EmitMultiply(Inverse, MinusHalfX), Inverse),
                          Slope);
  return finishRefinement(Root, emitMultiplyAdd(MinusX, Root, Root),
                          DAG.getNode(ISD::FNEG, DL, VT, Slope),
                          emitFloatOperation(MKSADJ_S, IVP_MKSADJN_2XF32, X));
}

/// Divides a vector of halves or takes its root, the even lanes and then the odd ones. Rounding
/// twice is harmless at these precisions.
SDValue VectorDAGBuilder::promoteToSingle(SDValue Op) {
  auto ComputeLanes = [&](unsigned Widen) {
    auto Operands = map_to_vector(Op->op_values(),
                                  [&](SDValue V) { return emitOperation(Widen, MVT::v16f32, V); });
    SDValue Singles = DAG.getNode(Op.getOpcode(), DL, MVT::v16f32, Operands);
    return emitOperation(IVP_CVTF16N_2XF32_0, MVT::v16i32, Singles);
  };
  SDValue Even = getBinaryNode(ISD::AND, ComputeLanes(IVP_CVTF32NXF16_0), 0xffff);
  return getBitcast(
      MVT::v32f16,
      getBinaryNode(ISD::OR, Even, getBinaryNode(ISD::SHL, ComputeLanes(IVP_CVTF32NXF16_1), 16)));
}

SDValue VectorDAGBuilder::copySign(SDValue Op) {
  EVT VT = Op.getValueType();
  SDValue Sign = Op.getOperand(1);
  if (Sign.getValueType() != VT)
    Sign = DAG.getFPExtendOrRound(Sign, DL, VT);
  MVT BitsVT = getIntegerVectorVT(getFullVectorVT(VT));
  SDValue SignBit = emitOperation(IVP_AND2NX8, VT,
                                  {Sign, getConstant(BitsVT, minIntN(VT.getScalarSizeInBits()))});
  return emitOperation(IVP_OR2NX8, VT, {DAG.getNode(ISD::FABS, DL, VT, Op.getOperand(0)), SignBit});
}

SDValue VectorDAGBuilder::lowerMinimumMaximum(SDValue Op) {
  EVT VT = Op.getValueType();
  SDValue A = Op.getOperand(0), B = Op.getOperand(1);
  SDValue MinMax =
      getBinaryNode(Op.getOpcode() == ISD::FMINIMUM ? ISD::FMINIMUMNUM : ISD::FMAXIMUMNUM, A, B);
  if (Op->getFlags().hasNoNaNs())
    return MinMax;
  SDValue IsNaN = DAG.getSetCC(DL, VT.isVector() ? getMaskVT(VT) : MVT::i32, A, B, ISD::SETUO);
  return DAG.getSelect(DL, VT, IsNaN, getBinaryNode(ISD::FADD, A, B), MinMax);
}

/// Leaves only conversions between lanes of one width, and between float and a scalar integer.
SDValue VectorDAGBuilder::combineConversion(SDNode *N) {
  unsigned Opcode = N->getOpcode();
  SDValue Source = N->getOperand(0);
  EVT VT = N->getValueType(0);
  bool ToFloat = VT.isFloatingPoint();
  EVT FloatVT = ToFloat ? VT : Source.getValueType();
  unsigned IntegerBits = (ToFloat ? Source.getValueType() : VT).getScalarSizeInBits();
  auto GetShapedVT = [&](EVT Lane) {
    return VT.isVector() ? EVT::getVectorVT(*DAG.getContext(), Lane, VT.getVectorNumElements())
                         : Lane;
  };

  // An integer that float does not hold exactly overflows a half anyway.
  if (FloatVT.getScalarType() == MVT::f16 && (!VT.isVector() || IntegerBits > 16)) {
    EVT SingleVT = GetShapedVT(MVT::f32);
    return ToFloat ? DAG.getFPExtendOrRound(DAG.getNode(Opcode, DL, SingleVT, Source), DL, VT)
                   : DAG.getNode(Opcode, DL, VT, DAG.getFPExtendOrRound(Source, DL, SingleVT));
  }
  if (!VT.isVector() || !isFloatLane(FloatVT.getScalarType()) ||
      IntegerBits >= FloatVT.getScalarSizeInBits())
    return {};
  EVT IntegerVT = FloatVT.changeVectorElementTypeToInteger();
  if (ToFloat)
    return DAG.getNode(Opcode, DL, VT,
                       DAG.getExtOrTrunc(Opcode == ISD::SINT_TO_FP, Source, DL, IntegerVT));
  return DAG.getNode(ISD::TRUNCATE, DL, VT, DAG.getNode(Opcode, DL, IntegerVT, Source));
}

/// Between 32-bit integers with Scale fraction bits and floats. A scalar's integer side is a bit
/// cast, which folds into a load or a store.
SDValue VectorDAGBuilder::emitConversion(SDValue Op, SDValue Source, unsigned Scale) {
  EVT VT = Op.getValueType(), FloatVT = VT.isVector() ? MVT::v16f32 : MVT::f32;
  SDValue Operands[] = {getBitcast(FloatVT, Source), getInt32(Scale)};
  switch (Op.getOpcode()) {
  case ISD::SINT_TO_FP:
    return emitFloatOperation(FLOAT_S, IVP_FLOATN_2X32, Operands);
  case ISD::UINT_TO_FP:
    return emitFloatOperation(UFLOAT_S, IVP_UFLOATN_2X32, Operands);
  case ISD::FP_TO_SINT:
    return getBitcast(VT, emitFloatOperation(TRUNC_S, IVP_TRUNCN_2XF32, Operands));
  default:
    return getBitcast(VT, emitFloatOperation(UTRUNC_S, IVP_UTRUNCN_2XF32, Operands));
  }
}

/// Conversions scale by a power of two for free, and that is exact.
SDValue VectorDAGBuilder::combineScaling(SDNode *N) {
  bool ToFloat = N->getOpcode() == ISD::FMUL;
  SDValue Outer(N, 0), Inner = N->getOperand(0);
  SDValue Product = ToFloat ? Outer : Inner, Conversion = ToFloat ? Inner : Outer;
  bool Matches = ToFloat ? is_contained({ISD::SINT_TO_FP, ISD::UINT_TO_FP}, Inner.getOpcode())
                         : Inner.getOpcode() == ISD::FMUL;
  if (!Matches)
    return {};
  EVT FloatVT = Product.getValueType(),
      IntegerVT = (ToFloat ? Inner.getOperand(0) : Outer).getValueType();
  if ((FloatVT != MVT::f32 && FloatVT != MVT::v16f32) || IntegerVT != FloatVT.changeTypeToInteger())
    return {};
  ConstantFPSDNode *Factor = isConstOrConstSplatFP(Product.getOperand(1));
  int Exponent = Factor ? Factor->getValueAPF().getExactLog2() : INT_MIN;
  if (Exponent < (ToFloat ? -31 : 1) || Exponent > (ToFloat ? -1 : 31))
    return {};
  return emitConversion(Conversion, Inner.getOperand(0), std::abs(Exponent));
}

SDValue VectorDAGBuilder::combineRounding(SDNode *N, unsigned Rounding) {
  SDValue Source = N->getOperand(0);
  if (!isFloatLane(Source.getValueType().getScalarType()))
    return {};
  return DAG.getNode(ISD::FP_TO_SINT, DL, N->getValueType(0),
                     DAG.getNode(Rounding, DL, Source.getValueType(), Source));
}

/// For q7-llc, as q7-float-fences leaves no constrained intrinsic in clang's output. LLVM
/// relaxes by itself only the operations that are legal.
SDValue VectorDAGBuilder::combineStrict(SDNode *N, unsigned Relaxed) {
  SDValue Result = DAG.getNode(Relaxed, DL, N->getValueType(0), N->ops().drop_front());
  return DAG.getMergeValues({Result, N->getOperand(0)}, DL);
}

/// A half's bits are an i16, which is not legal.
SDValue VectorDAGBuilder::lowerFloatCast(SDValue Op) {
  SDValue Source = Op.getOperand(0);
  if (Op.getValueType() == MVT::f16)
    return emitOperation(IVP_MOVVA16, MVT::f16, DAG.getAnyExtOrTrunc(Source, DL, MVT::i32));
  if (Source.getValueType() == MVT::f16)
    return DAG.getAnyExtOrTrunc(emitOperation(IVP_MOVAVU16, MVT::i32, Source), DL, MVT::i16);
  return Source.getValueType() == MVT::f32 ? Op : SDValue();
}

SDValue VectorDAGBuilder::lowerFloat(SDValue Op) {
  EVT VT = Op.getValueType();
  switch (Op.getOpcode()) {
  case ISD::ConstantFP: {
    APInt Bits = llvm::cast<ConstantFPSDNode>(Op)->getValueAPF().bitcastToAPInt();
    if (Bits.isZero())
      return emitOperation(IVP_MOVVINT8, VT, getInt32(0));
    return emitOperation(VT == MVT::f16 ? IVP_MOVVA16 : IVP_MOVVA32, VT,
                         getInt32(Bits.getSExtValue()));
  }
  case ISD::BITCAST:
    return lowerFloatCast(Op);
  case ISD::SETCC:
    return emitOperation(IVP_MOVAB1, VT, compareFloats(Op, MVT::v1i1));
  case ISD::SELECT:
    return lowerSelect(Op);
  case ISD::FDIV:
    return VT == MVT::v32f16 ? promoteToSingle(Op)
                             : emitFloatDivision(Op.getOperand(0), Op.getOperand(1));
  case ISD::FSQRT:
    return VT == MVT::v32f16 ? promoteToSingle(Op) : emitSquareRoot(Op.getOperand(0));
  case ISD::FCOPYSIGN:
    return copySign(Op);
  case ISD::FMINIMUM:
  case ISD::FMAXIMUM:
    return lowerMinimumMaximum(Op);
  case ISD::FROUNDEVEN: {
    // Adding and subtracting this rounds off the fraction. Larger numbers have none.
    bool IsHalf = VT.getScalarType() == MVT::f16;
    SDValue Limit = DAG.getConstantFP(IsHalf ? 0x1p10 : 0x1p23, DL, VT);
    auto AddToNearest = [&](SDValue Sum, double Factor, SDValue Term) {
      SDValue Scale = DAG.getConstantFP(Factor, DL, VT);
      return IsHalf ? emitFloatOperation(MADDN_H, IVP_MULANNXF16, {Sum, Scale, Term})
                    : emitMultiplyAdd(Sum, Scale, Term);
    };
    SDValue X = Op.getOperand(0), Magnitude = DAG.getNode(ISD::FABS, DL, VT, X);
    SDValue Rounded = AddToNearest(AddToNearest(Magnitude, 1, Limit), -1, Limit);
    SDValue HasFraction =
        DAG.getSetCC(DL, VT.isVector() ? getMaskVT(VT) : MVT::i32, Magnitude, Limit, ISD::SETULT);
    return DAG.getSelect(DL, VT, HasFraction, getBinaryNode(ISD::FCOPYSIGN, Rounded, X), X);
  }
  case ISD::FCANONICALIZE: {
    // Multiplying by one quiets a NaN. As an FMUL, it would be folded away.
    unsigned Opcode = VT.isVector()    ? selectByWidth(VT, 0, IVP_MULNXF16, IVP_MULN_2XF32)
                      : VT == MVT::f16 ? MUL_H
                                       : MUL_S;
    return emitOperation(Opcode, VT, {Op.getOperand(0), DAG.getConstantFP(1, DL, VT)});
  }
  case ISD::SINT_TO_FP:
  case ISD::UINT_TO_FP:
  case ISD::FP_TO_SINT:
  case ISD::FP_TO_UINT:
    if (SDValue ThroughSingle = combineConversion(Op.getNode()))
      return ThroughSingle;
    return emitConversion(Op, Op.getOperand(0), 0);
  default:
    return {};
  }
}
