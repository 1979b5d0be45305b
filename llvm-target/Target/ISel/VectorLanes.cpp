// Lowers splats, BUILD_VECTOR, lane inserts and extracts, and shuffles of full vectors.

#include "llvm-target/Target/ISel/VectorDAGBuilder.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace llvm::Q7;

SDValue VectorDAGBuilder::buildConstantVector(EVT VT, function_ref<int(int)> Lane) {
  SmallVector<SDValue, VectorBytes> Lanes;
  for (int I : seq<int>(VT.getVectorNumElements()))
    Lanes.push_back(getInt32(Lane(I)));
  return DAG.getBuildVector(VT, DL, Lanes);
}

SDValue VectorDAGBuilder::getLaneIndices(EVT VT) {
  return emitOperation(selectByWidth(VT, IVP_SEQ2NX8, IVP_SEQNX16, IVP_SEQN_2X32), VT, {});
}

SDValue VectorDAGBuilder::getShuffle(SDValue Low, SDValue High, function_ref<int(int)> Source) {
  EVT VT = Low.getValueType();
  return DAG.getVectorShuffle(VT, DL, Low, High ? High : DAG.getUNDEF(VT),
                              map_to_vector(seq<int>(VT.getVectorNumElements()), Source));
}

SDValue VectorDAGBuilder::loadConstant(EVT VT, const Constant *Value) {
  Align Alignment(VT.getStoreSize());
  return DAG.getLoad(VT, DL, DAG.getEntryNode(), DAG.getConstantPool(Value, MVT::i32, Alignment),
                     MachinePointerInfo::getConstantPool(DAG.getMachineFunction()), Alignment,
                     MachineMemOperand::MODereferenceable | MachineMemOperand::MOInvariant);
}

/// The patterns see every constant as an integer, sign-extended from its lane.
SDValue VectorDAGBuilder::lowerSplat(SDValue Op) {
  EVT VT = Op.getValueType();
  SDValue Scalar = Op.getOperand(0);
  APInt Bits;
  if (!ISD::isConstantSplatVector(Op.getNode(), Bits))
    return Op;
  if (VT.isInteger() && Scalar->getAsAPIntVal().getSExtValue() == Bits.getSExtValue())
    return Op;
  return getBitcast(VT, getSplat(getIntegerVectorVT(VT), getInt32(Bits.getSExtValue())));
}

SDValue VectorDAGBuilder::lowerConstantVector(const BuildVectorSDNode &Build) {
  EVT VT = Build.getValueType(0);
  APInt Period, Undefined;
  unsigned PeriodBits;
  bool HasUndefined;
  Build.isConstantSplat(Period, Undefined, PeriodBits, HasUndefined, VT.getScalarSizeInBits());
  if (PeriodBits <= 32)
    return getBitcast(VT, getSplat(getFullVectorVT(MVT::getIntegerVT(PeriodBits)),
                                   getInt32(Period.getSExtValue())));

  // A sequence is two quick instructions, and needs no address.
  if (auto Sequence = Build.isConstantSequence(); Sequence && Sequence->second.isOne())
    return getBinaryNode(ISD::ADD, getLaneIndices(VT), Sequence->first.getSExtValue());

  // One lane type for all, so that equal constants share an entry of the pool.
  SmallVector<uint32_t, 16> Words;
  for (unsigned Bit = 0; Bit < VectorBits; Bit += 32)
    Words.push_back(Period.extractBitsAsZExtValue(32, Bit % PeriodBits));
  return loadConstant(VT, ConstantDataVector::get(*DAG.getContext(), Words));
}

SDValue VectorDAGBuilder::lowerBuildVector(SDValue Op) {
  EVT VT = Op.getValueType();
  auto &Build = llvm::cast<BuildVectorSDNode>(*Op.getNode());
  if (Build.isConstant())
    return lowerConstantVector(Build);

  // From the last lane down, each new value overwrites the lanes up to its own.
  SDValue Result, Previous;
  uint64_t ConstantLanes = 0;
  SmallVector<SDValue, VectorBytes> Constants(Op->ops());
  for (unsigned I : reverse(seq(Op.getNumOperands()))) {
    SDValue Lane = Op.getOperand(I);
    if (isIntOrFPConstant(Lane)) {
      ConstantLanes |= uint64_t(1) << I;
      continue;
    }
    Constants[I] = DAG.getUNDEF(Lane.getValueType());
    if (Lane.isUndef() || Lane == Previous)
      continue;
    Result = Result ? getSelect(getPrefixMask(getMaskVT(VT), I + 1), getSplat(VT, Lane), Result)
                    : getSplat(VT, Lane);
    Previous = Lane;
  }
  if (!ConstantLanes)
    return Result;
  return getSelect(getConstantMask(getMaskVT(VT), ConstantLanes),
                   DAG.getBuildVector(VT, DL, Constants), Result);
}

SDValue VectorDAGBuilder::lowerExtractLane(SDValue Op) {
  SDValue Vector = Op.getOperand(0), Index = Op.getOperand(1);
  EVT VT = Vector.getValueType();
  if (isa<ConstantSDNode>(Index))
    return Op;
  SDValue Copies = emitOperation(selectByWidth(VT, IVP_SHFL2NX8, IVP_SHFLNX16, IVP_SHFLN_2X32), VT,
                                 {Vector, getSplat(getIntegerVectorVT(VT), Index)});
  return extractLane(Op.getValueType(), Copies, 0);
}

SDValue VectorDAGBuilder::lowerInsertLane(SDValue Op) {
  EVT VT = Op.getValueType(), MaskVT = getMaskVT(VT);
  SDValue Vector = Op.getOperand(0), Copies = getSplat(VT, Op.getOperand(1)),
          Index = Op.getOperand(2);
  if (Vector.isUndef())
    return Copies;
  if (auto *Known = dyn_cast<ConstantSDNode>(Index))
    return getSelect(getConstantMask(MaskVT, uint64_t(1) << Known->getLimitedValue(63)), Copies,
                     Vector);
  unsigned First = selectByWidth(VT, IVP_LTRS2N, IVP_LTRSN, IVP_LTRSN_2);
  SDValue Through = emitOperation(First, MaskVT, getBinaryNode(ISD::ADD, Index, 1)),
          Before = emitOperation(First, MaskVT, Index);
  return getSelect(getBinaryNode(ISD::XOR, Through, Before), Copies, Vector);
}

/// Whether N is a non-splat shuffle of whole 16-bit lanes. Sets Mask in those lanes.
static bool matchHalfwordShuffle(const SDNode *N, SmallVectorImpl<int> &Mask) {
  auto *Shuffle = dyn_cast<ShuffleVectorSDNode>(N);
  return Shuffle && !Shuffle->use_empty() && !Shuffle->isSplat() &&
         scaleShuffleMaskElts(32, Shuffle->getMask(), Mask);
}

/// One dsel does two shuffles of the same sources. The other one is replaced here.
SDValue VectorDAGBuilder::lowerShufflePair(ShuffleVectorSDNode &Shuffle) {
  SmallVector<int, VectorBytes> Mask[2];
  if (!matchHalfwordShuffle(&Shuffle, Mask[0]))
    return {};
  EVT VT = Shuffle.getValueType(0);
  SDValue Low = Shuffle.getOperand(0), High = Shuffle.getOperand(1);
  for (SDNode *Other : Low->users()) {
    if (Other == &Shuffle || !equal(Other->op_values(), Shuffle.op_values()) ||
        !matchHalfwordShuffle(Other, Mask[1]))
      continue;
    SDValue Control = buildConstantVector(MVT::v64i8, [&](int I) { return Mask[I % 2][I / 2]; });
    SDValue Both =
        getOperation(DAG, DL, IVP_DSELNX16, {VT, VT}, {High.isUndef() ? Low : High, Low, Control});
    DAG.ReplaceAllUsesOfValueWith({Other, 0}, Both.getValue(0));
    return Both.getValue(1);
  }
  return {};
}

/// The numbers of the immediate patterns are unpublished, so shuffles take a control vector.
SDValue VectorDAGBuilder::lowerShuffle(SDValue Op) {
  auto &Shuffle = llvm::cast<ShuffleVectorSDNode>(*Op.getNode());
  EVT VT = Op.getValueType();
  int Lanes = VT.getVectorNumElements();
  SDValue Low = Op.getOperand(0), High = Op.getOperand(1);
  if (Shuffle.isSplat()) {
    int Index = Shuffle.getSplatIndex();
    return emitOperation(selectByWidth(VT, IVP_REP2NX8, IVP_REPNX16, IVP_REPN_2X32), VT,
                         {Index < Lanes ? Low : High, getInt32(Index % Lanes)});
  }

  auto GetSourceLane = [&](int I) { return Shuffle.getMaskElt(I) < 0 ? I : Shuffle.getMaskElt(I); };
  if (all_of(seq(Lanes), [&](int I) { return GetSourceLane(I) % Lanes == I; })) {
    uint64_t FromLow = 0;
    for (int I : seq(Lanes))
      FromLow |= uint64_t(Shuffle.getMaskElt(I) == I) << I;
    return getSelect(getConstantMask(getMaskVT(VT), FromLow), Low, High);
  }

  if (SDValue Paired = lowerShufflePair(Shuffle))
    return Paired;
  SDValue Control = buildConstantVector(getIntegerVectorVT(VT), GetSourceLane);
  if (High.isUndef())
    return emitOperation(selectByWidth(VT, IVP_SHFL2NX8, IVP_SHFLNX16, IVP_SHFLN_2X32), VT,
                         {Low, Control});
  return emitOperation(selectByWidth(VT, IVP_SEL2NX8, IVP_SELNX16, IVP_SELN_2X32), VT,
                       {High, Low, Control});
}
