// Lowers masks and selects. A flag is a v1i1: a scalar condition in bit 0 of a mask register. It
// stays there where possible, since a move to an address register takes up to 12 cycles.

#include "llvm-target/Target/ISel/VectorDAGBuilder.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace llvm::Q7;

static bool isFlag(SDValue V) { return V.getValueType() == MVT::v1i1; }

static bool isFloatCompare(SDValue Condition) {
  return Condition.getOpcode() == ISD::SETCC && isFloatLane(Condition.getOperand(0).getValueType());
}

/// Whether bit 0 of this integer is computed from flags alone.
static bool isComputedFromFlags(SDValue Condition, unsigned Depth = 0) {
  if (ISD::isBitwiseLogicOp(Condition.getOpcode()))
    return Depth < SelectionDAG::MaxRecursionDepth &&
           all_of(
               Condition->ops(),
               [&](SDValue V) {
                 return isa<ConstantSDNode>(V) || isComputedFromFlags(V, Depth + 1);
               });
  return isFloatCompare(Condition) ||
         (Condition.getOpcode() == ISD::EXTRACT_VECTOR_ELT && isFlag(Condition.getOperand(0)));
}

SDValue VectorDAGBuilder::convertToFlag(SDValue Condition) {
  if (auto *Known = dyn_cast<ConstantSDNode>(Condition))
    return getSplat(MVT::v1i1, getInt32(Known->getZExtValue() & 1));
  if (!isComputedFromFlags(Condition))
    return emitOperation(IVP_MOVBA1, MVT::v1i1, Condition);
  if (isFloatCompare(Condition))
    return compareFloats(Condition, MVT::v1i1);
  if (Condition.getOpcode() == ISD::EXTRACT_VECTOR_ELT)
    return Condition.getOperand(0);
  return getBinaryNode(Condition.getOpcode(), convertToFlag(Condition.getOperand(0)),
                       convertToFlag(Condition.getOperand(1)));
}

SDValue VectorDAGBuilder::getPrefixMask(EVT MaskVT, unsigned Count) {
  return emitOperation(selectByWidth(MaskVT, IVP_LTR2NI, IVP_LTRNI, IVP_LTRN_2I), MaskVT,
                       getInt32(Count));
}

SDValue VectorDAGBuilder::getConstantMask(EVT VT, uint64_t Lanes) {
  APInt Bits = APInt(64, Lanes).trunc(VT.getVectorNumElements());
  if (Bits.isZero() || Bits.isAllOnes())
    return getSplat(VT, getInt32(Bits[0]));
  unsigned First, Count;
  if (!Bits.isShiftedMask(First, Count))
    return loadConstant(VT, ConstantInt::get(*DAG.getContext(), Bits));
  SDValue Through = getPrefixMask(VT, First + Count);
  return First ? getBinaryNode(ISD::XOR, Through, getPrefixMask(VT, First)) : Through;
}

/// As a sign extension, but one that the combiner cannot fold back into the mask.
SDValue VectorDAGBuilder::convertMaskToLanes(SDValue Mask) {
  MVT VT = getIntegerVectorVT(Mask.getValueType());
  if (Mask.isUndef())
    return DAG.getUNDEF(VT);
  return emitOperation(IVP_MOV2NX8T, VT, {getConstant(VT, -1), getConstant(VT, 0), Mask});
}

SDValue VectorDAGBuilder::joinMasks(ArrayRef<SDValue> Parts) {
  assert(isPowerOf2_64(Parts.size()) && "masks are joined in pairs");
  if (Parts.size() == 1)
    return Parts[0];
  size_t Half = Parts.size() / 2;
  SDValue Low = joinMasks(Parts.take_front(Half)), High = joinMasks(Parts.drop_front(Half));
  EVT VT = Low.getValueType().getDoubleNumVectorElementsVT(*DAG.getContext());
  if (Low.isUndef() && High.isUndef())
    return DAG.getUNDEF(VT);
  return emitOperation(IVP_JOINB, VT, {High.isUndef() ? Low : High, Low.isUndef() ? High : Low});
}

/// Whether all lanes are true, or any.
SDValue VectorDAGBuilder::testLanes(SDValue Mask, bool IsAll, EVT VT) {
  unsigned Opcode = IsAll
                        ? selectByWidth(Mask.getValueType(), IVP_RANDB2N, IVP_RANDBN, IVP_RANDBN_2)
                        : selectByWidth(Mask.getValueType(), IVP_RORB2N, IVP_RORBN, IVP_RORBN_2);
  return extractLane(VT, emitOperation(Opcode, MVT::v1i1, Mask), 0);
}

SDValue VectorDAGBuilder::getActiveLaneCount(SDValue Mask) {
  SDValue Base = Mask.getOperand(0), End = Mask.getOperand(1);
  SDValue Left = getBinaryNode(ISD::SUB, getBinaryNode(ISD::UMAX, End, Base), Base);
  return getBinaryNode(ISD::UMIN, Left, Mask.getValueType().getVectorNumElements());
}

/// Lowers the operations that build, split or compare masks, on integer lanes where no mask
/// instruction exists.
SDValue VectorDAGBuilder::lowerMaskOperation(SDValue Op) {
  EVT VT = Op.getValueType();
  SDValue First = Op.getOperand(0);
  switch (Op.getOpcode()) {
  case ISD::SPLAT_VECTOR:
    if (auto *Known = dyn_cast<ConstantSDNode>(First))
      return getSplat(VT, getInt32(Known->getZExtValue() & 1));
    [[fallthrough]];
  case ISD::SCALAR_TO_VECTOR:
    return isFlag(Op)
               ? convertToFlag(First)
               : emitOperation(IVP_EXT0IB, VT, {convertToFlag(First), getInt32(VectorBytes)});
  case ISD::BUILD_VECTOR: {
    auto &Build = llvm::cast<BuildVectorSDNode>(*Op.getNode());
    if (SDValue Scalar = Build.getSplatValue())
      return getSplat(VT, Scalar);
    if (!Build.isConstant()) {
      SmallVector<SDValue, VectorBytes> Lanes(Op->ops());
      return DAG.getNode(ISD::TRUNCATE, DL, VT,
                         DAG.getBuildVector(getIntegerVectorVT(VT), DL, Lanes));
    }
    uint64_t Bits = 0;
    for (unsigned I : seq(Op.getNumOperands()))
      if (!Op.getOperand(I).isUndef())
        Bits |= (Op.getConstantOperandVal(I) & 1) << I;
    return getConstantMask(VT, Bits);
  }
  case ISD::EXTRACT_VECTOR_ELT:
    if (isFlag(First) || isNullConstant(Op.getOperand(1)))
      return emitOperation(IVP_MOVAB1, VT, First);
    return DAG.getNode(ISD::EXTRACT_VECTOR_ELT, DL, VT, convertMaskToLanes(First),
                       Op.getOperand(1));
  case ISD::INSERT_VECTOR_ELT:
    return isFlag(Op) ? convertToFlag(Op.getOperand(1)) : lowerInsertLane(Op);
  case ISD::VECTOR_SHUFFLE:
    if (isFlag(Op))
      return Op.getOperand(llvm::cast<ShuffleVectorSDNode>(Op)->getMaskElt(0) == 1);
    return compareWithZero(DAG.getVectorShuffle(
        getIntegerVectorVT(VT), DL, convertMaskToLanes(First), convertMaskToLanes(Op.getOperand(1)),
        llvm::cast<ShuffleVectorSDNode>(Op)->getMask()));
  case ISD::CONCAT_VECTORS: {
    SmallVector<SDValue> Parts(Op->ops());
    if (!isFlag(First))
      return joinMasks(Parts);
    for (SDValue &Part : Parts)
      Part = extractLane(MVT::i32, Part, 0);
    return DAG.getBuildVector(VT, DL, Parts);
  }
  case ISD::EXTRACT_SUBVECTOR: {
    unsigned Index = Op.getConstantOperandVal(1);
    if (isFlag(Op))
      return convertToFlag(extractLane(MVT::i32, First, Index));
    while (First.getValueType() != VT) {
      EVT HalfVT = First.getValueType().getHalfNumVectorElementsVT(*DAG.getContext());
      bool IsHigh = Index & HalfVT.getVectorNumElements();
      First = emitOperation(IsHigh ? IVP_EXTRACTBH : IVP_EXTRACTBL, HalfVT, First);
    }
    return First;
  }
  case ISD::INSERT_SUBVECTOR: {
    SDValue Part = Op.getOperand(1);
    if (isFlag(Part))
      return DAG.getNode(ISD::INSERT_VECTOR_ELT, DL, VT, First, extractLane(MVT::i32, Part, 0),
                         Op.getOperand(2));
    unsigned Count = Part.getValueType().getVectorNumElements();
    SDValue Copies = joinMasks(SmallVector<SDValue>(VT.getVectorNumElements() / Count, Part));
    uint64_t Replaced = maskTrailingOnes<uint64_t>(Count) << Op.getConstantOperandVal(2);
    return getSelect(getConstantMask(VT, Replaced), Copies, First);
  }
  case ISD::SETCC: {
    SDValue Second = Op.getOperand(1);
    ISD::CondCode Code = llvm::cast<CondCodeSDNode>(Op.getOperand(2))->get();
    // True is -1 when signed. One of the operands is inverted, and then it is and, or or xor.
    if (is_contained({ISD::SETGT, ISD::SETGE, ISD::SETULT, ISD::SETULE}, Code))
      std::swap(First, Second);
    if (Code != ISD::SETNE)
      Second = DAG.getNOT(DL, Second, VT);
    unsigned Logic = ISD::isIntEqualitySetCC(Code) ? ISD::XOR
                     : ISD::isTrueWhenEqual(Code)  ? ISD::OR
                                                   : ISD::AND;
    return getBinaryNode(Logic, First, Second);
  }
  case ISD::GET_ACTIVE_LANE_MASK:
    return emitOperation(selectByWidth(VT, IVP_LTRS2N, IVP_LTRSN, IVP_LTRSN_2), VT,
                         getActiveLaneCount(Op));
  case ISD::VECREDUCE_AND:
  case ISD::VECREDUCE_OR:
    return testLanes(First, Op.getOpcode() == ISD::VECREDUCE_AND, VT);
  default:
    return {};
  }
}

/// min is exactly a < b ? a : b, and max a > b ? a : b.
SDValue VectorDAGBuilder::lowerSelectToMinMax(SDValue Op) {
  SDValue Condition = Op.getOperand(0), A = Op.getOperand(1), B = Op.getOperand(2);
  if (!isFloatCompare(Condition))
    return {};
  EVT VT = Op.getValueType();
  ISD::CondCode Code = llvm::cast<CondCodeSDNode>(Condition.getOperand(2))->get();
  if (Condition.getOperand(0) == B && Condition.getOperand(1) == A)
    Code = ISD::getSetCCSwappedOperands(Code);
  else if (Condition.getOperand(0) != A || Condition.getOperand(1) != B)
    return {};
  if (Code == ISD::SETULE || Code == ISD::SETUGE) {
    Code = ISD::getSetCCSwappedOperands(ISD::getSetCCInverse(Code, VT));
    std::swap(A, B);
  }
  if (Code == ISD::SETOLT || Code == ISD::SETLT)
    return emitOperation(VT == MVT::f16 ? MIN_H : MIN_S, VT, {A, B});
  if (Code == ISD::SETOGT || Code == ISD::SETGT)
    return emitOperation(VT == MVT::f16 ? MAX_H : MAX_S, VT, {A, B});
  return {};
}

/// A select of floats, vectors or masks on a scalar condition, without a branch.
SDValue VectorDAGBuilder::lowerSelect(SDValue Op) {
  EVT VT = Op.getValueType();
  SDValue Condition = Op.getOperand(0), A = Op.getOperand(1), B = Op.getOperand(2);
  if (SDValue MinMax = lowerSelectToMinMax(Op))
    return MinMax;
  SDValue Flag = convertToFlag(Condition);
  if (isFlag(Op))
    return getSelect(Flag, A, B);
  if (VT.isVector())
    return getSelect(emitOperation(IVP_EXT0IB, getMaskVT(VT), {Flag, getInt32(VectorBytes)}), A, B);
  return emitOperation(
      IVP_MOV2NX8T, VT,
      {A, B, emitOperation(IVP_EXT0IB, MVT::v64i1, {Flag, getInt32(VectorBytes)})});
}

/// Widening a select on a compare of 64-bit lanes leaves its condition as integers.
SDValue VectorDAGBuilder::combineIntegerCondition(SDNode *N) {
  if (isMask(N->getOperand(0).getValueType()))
    return {};
  return getSelect(compareWithZero(N->getOperand(0)), N->getOperand(1), N->getOperand(2));
}

/// LLVM would move a lone bit through memory.
SDValue VectorDAGBuilder::combineMaskCast(SDNode *N) {
  SDValue Source = N->getOperand(0);
  if (isFlag(Source) && N->getValueType(0) == MVT::i1)
    return extractLane(MVT::i1, Source, 0);
  if (Source.getValueType() == MVT::i1)
    return DAG.getBuildVector(MVT::v1i1, DL, Source);
  return {};
}

/// InstCombine expresses any-of, all-of and popcount on the mask's bits as an integer.
SDValue VectorDAGBuilder::combineMaskTest(SDNode *N) {
  SDValue Bits = N->getOperand(0);
  if (Bits.getOpcode() != ISD::BITCAST || Bits.getValueType().isVector())
    return {};
  SDValue Mask = Bits.getOperand(0);
  EVT VT = N->getValueType(0), MaskVT = Mask.getValueType();
  if (!isMask(MaskVT) || isFlag(Mask) || !DAG.getTargetLoweringInfo().isTypeLegal(MaskVT))
    return {};
  if (N->getOpcode() == ISD::CTPOP) {
    SDValue Ones = DAG.getZExtOrTrunc(Mask, DL, getIntegerVectorVT(MaskVT));
    EVT LaneVT = Ones.getValueType().getScalarType();
    return DAG.getZExtOrTrunc(DAG.getNode(ISD::VECREDUCE_ADD, DL, LaneVT, Ones), DL, VT);
  }

  ISD::CondCode Code = llvm::cast<CondCodeSDNode>(N->getOperand(2))->get();
  bool IsAll = isAllOnesConstant(N->getOperand(1));
  if (!ISD::isIntEqualitySetCC(Code) || (!IsAll && !isNullConstant(N->getOperand(1))))
    return {};
  SDValue Test = testLanes(Mask, IsAll, MVT::i1);
  if (IsAll != (Code == ISD::SETEQ))
    Test = DAG.getNOT(DL, Test, MVT::i1);
  return DAG.getZExtOrTrunc(Test, DL, VT);
}

/// Min, max, abs and absolute difference have forms that also produce the corresponding compare
/// mask.
SDValue VectorDAGBuilder::combineFlagForm(SDNode *N, TargetLowering::DAGCombinerInfo &DCI) {
  struct FlagForm {
    unsigned Node;
    ISD::CondCode Flag;
    unsigned For8, For16, For32;
  };
  static constexpr FlagForm Forms[] = {
      {ISD::SMAX, ISD::SETGT, IVP_BMAX2NX8, IVP_BMAXNX16, IVP_BMAXN_2X32},
      {ISD::UMAX, ISD::SETUGT, IVP_BMAXU2NX8, IVP_BMAXUNX16, IVP_BMAXUN_2X32},
      {ISD::SMIN, ISD::SETLT, IVP_BMIN2NX8, IVP_BMINNX16, IVP_BMINN_2X32},
      {ISD::UMIN, ISD::SETULT, IVP_BMINU2NX8, IVP_BMINUNX16, IVP_BMINUN_2X32},
      {ISD::ABS, ISD::SETLT, IVP_BABS2NX8, IVP_BABSNX16, IVP_BABSN_2X32},
      {ISD::ABDS, ISD::SETLT, IVP_BABSSUB2NX8, IVP_BABSSUBNX16, 0},
      {ISD::ABDU, ISD::SETULT, IVP_BABSSUBU2NX8, IVP_BABSSUBUNX16, 0}};
  const FlagForm &Form = *find_if(Forms, [&](auto &Each) { return Each.Node == N->getOpcode(); });
  EVT VT = N->getValueType(0);
  unsigned Opcode = selectByWidth(VT, Form.For8, Form.For16, Form.For32);
  if (!Opcode)
    return {};

  for (SDNode *Compare : N->getOperand(0)->users()) {
    if (Compare->getOpcode() != ISD::SETCC)
      continue;
    SmallVector<SDValue, 2> Operands(Compare->ops().take_front(2));
    ISD::CondCode Code = llvm::cast<CondCodeSDNode>(Compare->getOperand(2))->get();
    if (Code == ISD::getSetCCSwappedOperands(Form.Flag))
      std::swap(Operands[0], Operands[1]);
    else if (Code != Form.Flag)
      continue;
    if (N->getOpcode() == ISD::ABS && ISD::isConstantSplatVectorAllZeros(Operands[1].getNode()))
      Operands.pop_back();
    if (!equal(Operands, N->op_values()) && !equal(reverse(Operands), N->op_values()))
      continue;
    SDValue Both = getOperation(DAG, DL, Opcode, {getMaskVT(VT), VT}, Operands);
    DCI.CombineTo(Compare, Both.getValue(0));
    return Both.getValue(1);
  }
  return {};
}
