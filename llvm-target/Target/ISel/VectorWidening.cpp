// Widens vectors that are shorter than a register; they occupy its low lanes. Only the operations
// that LLVM would scalarize are handled here.

#include "llvm-target/Target/ISel/VectorDAGBuilder.h"

using namespace llvm;
using namespace llvm::Q7;

static bool fitsRegister(EVT VT) {
  return isLaneType(VT.getScalarType()) && VT.getFixedSizeInBits() <= VectorBits;
}

SDValue VectorDAGBuilder::widenVector(SDValue V) {
  return DAG.getInsertSubvector(DL, DAG.getUNDEF(getFullVectorVT(V.getValueType())), V, 0);
}

SDValue VectorDAGBuilder::widenVectorWith(SDValue V, SDValue Filler) {
  MVT VT = getFullVectorVT(V.getValueType());
  return getSelect(getPrefixMask(getMaskVT(VT), V.getValueType().getVectorNumElements()),
                   widenVector(V), DAG.getSplatBuildVector(VT, DL, Filler));
}

SDValue VectorDAGBuilder::unpackLanes(SDValue V, bool IsSigned) {
  if (V.getOpcode() == ISD::EXTRACT_SUBVECTOR && V.getOperand(0).getValueType() == MVT::v32i16 &&
      V.getConstantOperandVal(1) == 16)
    return emitOperation(IsSigned ? IVP_UNPKSNX16_H : IVP_UNPKUNX16_H, MVT::v16i32,
                         V.getOperand(0));
  return emitOperation(IsSigned ? IVP_UNPKSNX16_L : IVP_UNPKUNX16_L, MVT::v16i32, widenVector(V));
}

/// Spreads the lanes out, and then fills the gaps.
SDValue VectorDAGBuilder::lowerExtend(SDValue Op) {
  EVT SourceVT = Op.getOperand(0).getValueType();
  if (!fitsRegister(SourceVT))
    return {};
  MVT VT = getFullVectorVT(Op.getValueType());
  if (VT == MVT::v16i32 && SourceVT.getScalarType() == MVT::i16)
    return unpackLanes(Op.getOperand(0), Op.getOpcode() == ISD::SIGN_EXTEND);
  SDValue Source = widenVector(Op.getOperand(0)), Zero;
  int Ratio = VT.getScalarSizeInBits() / SourceVT.getScalarSizeInBits();
  int Count = SourceVT.getVectorNumElements(), Lanes = Ratio * VT.getVectorNumElements();
  int SourcePart = Op.getOpcode() == ISD::SIGN_EXTEND ? Ratio - 1 : 0;
  if (Op.getOpcode() == ISD::ZERO_EXTEND)
    Zero = getConstant(Source.getValueType(), 0);
  SDValue Spread = getShuffle(Source, Zero, [&](int I) {
    return I / Ratio >= Count ? -1 : I % Ratio == SourcePart ? I / Ratio : Lanes + I;
  });
  if (Op.getOpcode() == ISD::FP_EXTEND)
    return emitOperation(IVP_CVTF32NXF16_0, VT, Spread);
  return getBinaryNode(ISD::SRA, getBitcast(VT, Spread),
                       SourcePart * SourceVT.getScalarSizeInBits());
}

SDValue VectorDAGBuilder::lowerTruncate(SDValue Op) {
  EVT VT = Op.getValueType(), SourceVT = Op.getOperand(0).getValueType();
  if (!isLaneType(VT.getScalarType()) || !isLaneType(SourceVT.getScalarType()))
    return {};
  if (!fitsRegister(SourceVT)) {
    EVT HalfVT = VT.getHalfNumVectorElementsVT(*DAG.getContext());
    auto [Low, High] = DAG.SplitVectorOperand(Op.getNode(), 0);
    auto NarrowOperand = [&](SDValue V) {
      return VT.isInteger() ? DAG.getZExtOrTrunc(V, DL, HalfVT)
                            : DAG.getFPExtendOrRound(V, DL, HalfVT);
    };
    return DAG.getNode(ISD::CONCAT_VECTORS, DL, VT, NarrowOperand(Low), NarrowOperand(High));
  }
  SDValue Source = widenVector(Op.getOperand(0));
  Source = VT.isInteger() ? getBitcast(getFullVectorVT(VT), Source)
                          : emitOperation(IVP_CVTF16N_2XF32_0, MVT::v32f16, Source);
  int Ratio = SourceVT.getScalarSizeInBits() / VT.getScalarSizeInBits();
  int Count = VT.getVectorNumElements();
  return getShuffle(Source, {}, [&](int I) { return I < Count ? I * Ratio : -1; });
}

/// Concatenates, inserts or extracts short vectors.
SDValue VectorDAGBuilder::lowerSubvectorOperation(SDValue Op) {
  MVT VT = getFullVectorVT(Op.getValueType());
  int Lanes = VT.getVectorNumElements();
  auto InsertPart = [&](SDValue Into, SDValue Part, int At) {
    int End = At + Part.getValueType().getVectorNumElements();
    return getShuffle(Into, widenVector(Part),
                      [&](int I) { return I >= At && I < End ? Lanes + I - At : I; });
  };
  SDValue First = Op.getOperand(0);
  if (Op.getOpcode() == ISD::INSERT_SUBVECTOR)
    return InsertPart(widenVector(First), Op.getOperand(1), Op.getConstantOperandVal(2));
  if (Op.getOpcode() == ISD::CONCAT_VECTORS) {
    SDValue Result = DAG.getUNDEF(VT);
    for (int I : seq<int>(Op.getNumOperands()))
      Result =
          InsertPart(Result, Op.getOperand(I), I * First.getValueType().getVectorNumElements());
    return Result;
  }

  int At = Op.getConstantOperandVal(1), Count = Op.getValueType().getVectorNumElements();
  if (fitsRegister(First.getValueType()))
    First = widenVector(First);
  else if (First.getValueType().getVectorNumElements() % Lanes == 0)
    First = DAG.getExtractSubvector(DL, VT, First, At - At % Lanes);
  else
    return {};
  return getShuffle(First, {}, [&](int I) { return I < Count ? At % Lanes + I : -1; });
}

void VectorDAGBuilder::widenResults(SDNode *N, SmallVectorImpl<SDValue> &Results) {
  SDValue Op(N, 0), Result;
  switch (N->getOpcode()) {
  case ISD::LOAD:
    if (SDValue Load = lowerLoad(llvm::cast<LoadSDNode>(N)))
      Results.append({Load.getOperand(0), Load.getOperand(1)});
    return;
  case ISD::ANY_EXTEND:
  case ISD::SIGN_EXTEND:
  case ISD::ZERO_EXTEND:
  case ISD::FP_EXTEND:
    Result = lowerExtend(Op);
    break;
  case ISD::TRUNCATE:
  case ISD::FP_ROUND:
    Result = lowerTruncate(Op);
    break;
  case ISD::CONCAT_VECTORS:
  case ISD::INSERT_SUBVECTOR:
  case ISD::EXTRACT_SUBVECTOR:
    if (!isMask(Op.getValueType()))
      Result = lowerSubvectorOperation(Op);
    break;
  case ISD::SETCC:
  case ISD::IS_FPCLASS:
  case ISD::SADDO:
  case ISD::UADDO:
  case ISD::SSUBO:
  case ISD::USUBO:
  case ISD::SMULO:
  case ISD::UMULO: {
    // LLVM assumes that a mask widens to as many lanes as its data.
    EVT DataVT = N->getOperand(0).getValueType();
    if (!fitsRegister(DataVT))
      return;
    MVT FullVT = getFullVectorVT(DataVT);
    auto Types = map_to_vector(
        N->values(), [&](EVT VT) -> EVT { return isMask(VT) ? getMaskVT(FullVT) : FullVT; });
    auto Operands = map_to_vector(
        N->op_values(), [&](SDValue V) { return V.getValueType() == DataVT ? widenVector(V) : V; });
    SDValue Wide = DAG.getNode(N->getOpcode(), DL, DAG.getVTList(Types), Operands, N->getFlags());
    for (unsigned I : seq(N->getNumValues())) {
      SDValue Value = N->getNumValues() == 1 ? Wide : Wide.getValue(I);
      Results.push_back(DAG.getExtractSubvector(DL, N->getValueType(I), Value, 0));
    }
    return;
  }
  }
  if (Result)
    Results.push_back(Result);
}

/// For a node whose results are legal.
SDValue VectorDAGBuilder::widenOperands(SDValue Op) {
  switch (Op.getOpcode()) {
  case ISD::STORE:
    return lowerStore(llvm::cast<StoreSDNode>(Op));
  case ISD::ANY_EXTEND:
  case ISD::SIGN_EXTEND:
  case ISD::ZERO_EXTEND:
  case ISD::FP_EXTEND:
    return lowerExtend(Op);
  case ISD::INSERT_SUBVECTOR:
    if (Op.getOperand(0).isUndef() && isNullConstant(Op.getOperand(2)))
      return {}; // widenVector() itself
    [[fallthrough]];
  case ISD::CONCAT_VECTORS:
    return isMask(Op.getValueType()) ? SDValue() : lowerSubvectorOperation(Op);
  case ISD::VECREDUCE_ADD:
  case ISD::VECREDUCE_SMAX:
  case ISD::VECREDUCE_SMIN:
  case ISD::VECREDUCE_UMAX:
  case ISD::VECREDUCE_UMIN:
  case ISD::VECREDUCE_FMAX:
  case ISD::VECREDUCE_FMIN: {
    EVT VT = Op.getOperand(0).getValueType();
    SDValue Neutral = DAG.getNeutralElement(ISD::getVecReduceBaseOpcode(Op.getOpcode()), DL,
                                            VT.getScalarType(), Op->getFlags());
    return DAG.getNode(Op.getOpcode(), DL, Op.getValueType(),
                       widenVectorWith(Op.getOperand(0), Neutral), Op->getFlags());
  }
  default:
    return {};
  }
}

/// One undefined lane in a divisor would make the whole result undefined.
SDValue VectorDAGBuilder::combineShortDivision(SDNode *N) {
  EVT VT = N->getValueType(0);
  APInt Known;
  SDValue Divisor = ISD::isConstantSplatVector(N->getOperand(1).getNode(), Known)
                        ? DAG.getConstant(Known, DL, getFullVectorVT(VT))
                        : widenVectorWith(N->getOperand(1), getInt32(1));
  return DAG.getExtractSubvector(
      DL, VT, getBinaryNode(N->getOpcode(), widenVector(N->getOperand(0)), Divisor), 0);
}

/// The compares of short vectors are narrowed to a legal mask, only to be widened again for the
/// select. With the logic done first, the two steps meet and cancel.
SDValue VectorDAGBuilder::combineMaskLogic(SDNode *N) {
  auto GetSourceMask = [](SDValue V) {
    bool IsLowPart = V.getOpcode() == ISD::EXTRACT_SUBVECTOR && isNullConstant(V.getOperand(1));
    return IsLowPart && V.hasOneUse() ? V.getOperand(0) : SDValue();
  };
  SDValue A = GetSourceMask(N->getOperand(0)), B = GetSourceMask(N->getOperand(1));
  if (!A || !DAG.getTargetLoweringInfo().isTypeLegal(A.getValueType()))
    return {};
  if (!B || B.getValueType() != A.getValueType())
    return {};
  return DAG.getExtractSubvector(DL, N->getValueType(0), getBinaryNode(N->getOpcode(), A, B), 0);
}
