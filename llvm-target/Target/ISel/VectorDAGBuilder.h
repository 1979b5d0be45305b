// The builder that the files for vector, mask and floating-point lowering share.

#ifndef Q7_LLVM_TARGET_TARGET_ISEL_VECTORDAGBUILDER_H
#define Q7_LLVM_TARGET_TARGET_ISEL_VECTORDAGBUILDER_H

#include "lib/isa/constants.h"
#include "llvm-target/Q7.h"
#include "llvm-target/Target/ISel/Operation.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/TargetLowering.h"

namespace llvm::Q7 {

constexpr unsigned VectorBytes = Q7_VECTOR_BYTES, VectorBits = 8 * VectorBytes;

inline bool isMask(EVT VT) { return VT.isVector() && VT.getScalarType() == MVT::i1; }
inline bool isFloatLane(EVT VT) { return VT == MVT::f16 || VT == MVT::f32; }
inline bool isLaneType(EVT VT) {
  return VT == MVT::i8 || VT == MVT::i16 || VT == MVT::i32 || isFloatLane(VT);
}
/// The vector that fills a register with lanes like these.
inline MVT getFullVectorVT(EVT VT) {
  return MVT::getVectorVT(VT.getScalarType().getSimpleVT(), VectorBits / VT.getScalarSizeInBits());
}
inline MVT getMaskVT(EVT VT) { return MVT::getVectorVT(MVT::i1, VT.getVectorNumElements()); }
/// The full vector of integers with as many lanes as VT.
inline MVT getIntegerVectorVT(EVT VT) {
  return getFullVectorVT(MVT::getIntegerVT(VectorBits / VT.getVectorNumElements()));
}
/// Chooses by the lanes of a full vector or of its mask.
inline unsigned selectByWidth(EVT VT, unsigned For8, unsigned For16, unsigned For32) {
  assert(is_contained({16U, 32U, 64U}, VT.getVectorNumElements()) &&
         "VT must have 16, 32 or 64 lanes");
  unsigned Lanes = VT.getVectorNumElements();
  return Lanes == 64 ? For8 : Lanes == 32 ? For16 : For32;
}

/// Lowers or combines one node. A null result requests LLVM's default expansion; returning the node
/// itself marks it as legal.
class VectorDAGBuilder {
public:
  VectorDAGBuilder(SelectionDAG &DAG, SDLoc DL) : DAG(DAG), DL(std::move(DL)) {}

  // VectorLanes.cpp
  SDValue lowerSplat(SDValue Op);
  SDValue lowerBuildVector(SDValue Op);
  SDValue lowerExtractLane(SDValue Op);
  SDValue lowerInsertLane(SDValue Op);
  SDValue lowerShuffle(SDValue Op);

  // VectorMasks.cpp
  SDValue lowerMaskOperation(SDValue Op);
  SDValue lowerSelect(SDValue Op);
  SDValue combineIntegerCondition(SDNode *N);
  SDValue combineMaskCast(SDNode *N);
  SDValue combineMaskTest(SDNode *N);
  SDValue combineFlagForm(SDNode *N, TargetLowering::DAGCombinerInfo &DCI);

  // VectorArithmetic.cpp
  SDValue lowerShift(SDValue Op);
  SDValue lowerRotate(SDValue Op);
  SDValue lowerBitCount(SDValue Op);
  SDValue lowerDivision(SDValue Op);
  SDValue lowerReduction(SDValue Op);
  SDValue combineWideningSum(SDNode *N);
  SDValue combineWideProduct(SDNode *N);

  // VectorWidening.cpp
  void widenResults(SDNode *N, SmallVectorImpl<SDValue> &Results);
  SDValue widenOperands(SDValue Op);
  SDValue combineShortDivision(SDNode *N);
  SDValue combineMaskLogic(SDNode *N);

  // VectorMemory.cpp
  SDValue lowerLoad(LoadSDNode *Load);
  SDValue combineOddLoad(LoadSDNode *Load);
  SDValue lowerStore(StoreSDNode *Store);
  SDValue lowerMaskedLoad(MaskedLoadSDNode *Load);
  SDValue lowerMaskedStore(MaskedStoreSDNode *Store);

  // SelectionDAGInfo.cpp
  SmallVector<SDValue> loadBlock(SDValue &Chain, SDValue Address, MachineMemOperand *Memory);
  SDValue storeBlock(SDValue Chain, SDValue Address, MachineMemOperand *Memory,
                     ArrayRef<SDValue> Vectors);

  // FloatOperations.cpp
  SDValue lowerFloat(SDValue Op);
  SDValue combineScaling(SDNode *N);
  SDValue combineRounding(SDNode *N, unsigned Rounding);
  SDValue combineStrict(SDNode *N, unsigned Relaxed);
  SDValue combineConversion(SDNode *N);

private:
  SDValue emitOperation(unsigned Opcode, EVT VT, ArrayRef<SDValue> Operands) {
    return getOperation(DAG, DL, Opcode, VT, Operands);
  }
  SDValue getBinaryNode(unsigned Opcode, SDValue A, SDValue B) {
    return DAG.getNode(Opcode, DL, A.getValueType(), A, B);
  }
  SDValue getBinaryNode(unsigned Opcode, SDValue A, int64_t B) {
    return getBinaryNode(Opcode, A, getConstant(A.getValueType(), B));
  }
  SDValue getConstant(EVT VT, int64_t Value) {
    return DAG.getConstant(APInt(64, Value).trunc(VT.getScalarSizeInBits()), DL, VT);
  }
  SDValue getInt32(int64_t Value) { return getConstant(MVT::i32, Value); }
  SDValue getBitcast(EVT VT, SDValue V) { return DAG.getBitcast(VT, V); }
  SDValue getSelect(SDValue Mask, SDValue A, SDValue B) {
    return DAG.getNode(ISD::VSELECT, DL, A.getValueType(), Mask, A, B);
  }
  SDValue getSplat(EVT VT, SDValue Scalar) {
    return DAG.getNode(ISD::SPLAT_VECTOR, DL, VT, Scalar);
  }
  SDValue extractLane(EVT VT, SDValue V, unsigned Index) {
    return DAG.getNode(ISD::EXTRACT_VECTOR_ELT, DL, VT, V, getInt32(Index));
  }
  SDValue compareWithZero(SDValue V) {
    EVT VT = V.getValueType();
    return DAG.getSetCC(DL, getMaskVT(VT), V, getConstant(VT, 0), ISD::SETNE);
  }

  // VectorLanes.cpp
  SDValue buildConstantVector(EVT VT, function_ref<int(int)> Lane);
  SDValue getLaneIndices(EVT VT);
  SDValue getShuffle(SDValue Low, SDValue High, function_ref<int(int)> Source);
  SDValue lowerShufflePair(ShuffleVectorSDNode &Shuffle);
  SDValue loadConstant(EVT VT, const Constant *Value);
  SDValue lowerConstantVector(const BuildVectorSDNode &Build);

  // VectorMasks.cpp
  SDValue getPrefixMask(EVT MaskVT, unsigned Count);
  SDValue getConstantMask(EVT VT, uint64_t Lanes);
  SDValue convertMaskToLanes(SDValue Mask);
  SDValue convertToFlag(SDValue Condition);
  SDValue lowerSelectToMinMax(SDValue Op);
  SDValue testLanes(SDValue Mask, bool IsAll, EVT VT);
  SDValue joinMasks(ArrayRef<SDValue> Parts);
  SDValue getActiveLaneCount(SDValue Mask);

  // VectorArithmetic.cpp
  SDValue matchWideProduct(SDValue Product);
  std::pair<SDValue, SDValue> divideUnsigned(SDValue Dividend, SDValue Divisor);

  // VectorWidening.cpp
  SDValue widenVector(SDValue V);
  SDValue widenVectorWith(SDValue V, SDValue Filler);
  SDValue unpackLanes(SDValue V, bool IsSigned);
  SDValue lowerExtend(SDValue Op);
  SDValue lowerTruncate(SDValue Op);
  SDValue lowerSubvectorOperation(SDValue Op);

  // VectorMemory.cpp
  struct MaskedLine {
    SDValue Address, Bytes;
  };
  struct Stream {
    SDValue Chain, Alignment, Address;
    MachineMemOperand *Memory;
  };
  Stream startLoads(SDValue Chain, SDValue Address, MachineMemOperand *Memory);
  Stream startStores(SDValue Chain, SDValue Address, MachineMemOperand *Memory);
  SDValue emitStreamLoad(Stream &From, unsigned Opcode, EVT VT, SDValue Count);
  void emitStreamStore(Stream &To, unsigned Opcode, SDValue Value, SDValue Count);
  SDValue flushStream(const Stream &To);
  SDValue loadStream(unsigned Opcode, EVT VT, MemSDNode *Access, SDValue Address, SDValue Count);
  SDValue storeStream(unsigned Opcode, SDValue Value, MemSDNode *Access, SDValue Count);
  SDValue rotateBytes(SDValue V, unsigned Direction, SDValue Address);
  SmallVector<MaskedLine, 2> getAccessedLines(MemSDNode *Access, SDValue Mask);
  SDValue getActivePrefixBytes(MaskedLoadStoreSDNode *Access);

  // FloatOperations.cpp
  SDValue emitFloatOperation(unsigned ForScalar, unsigned ForVector, ArrayRef<SDValue> Operands);
  SDValue compareFloats(SDValue Compare, EVT MaskVT);
  SDValue emitMultiplyAdd(SDValue Sum, SDValue A, SDValue B);
  SDValue emitMultiplySubtract(SDValue Sum, SDValue A, SDValue B);
  SDValue finishRefinement(SDValue Estimate, SDValue Residue, SDValue Slope, SDValue Scale);
  SDValue emitFloatDivision(SDValue X, SDValue Y);
  SDValue emitSquareRoot(SDValue X);
  SDValue promoteToSingle(SDValue Op);
  SDValue copySign(SDValue Op);
  SDValue lowerMinimumMaximum(SDValue Op);
  SDValue emitConversion(SDValue Op, SDValue Source, unsigned Scale);
  SDValue lowerFloatCast(SDValue Op);

  SelectionDAG &DAG;
  SDLoc DL;
};

} // namespace llvm::Q7

#endif
