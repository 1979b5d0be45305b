// Vector loads and stores that are misaligned, short or masked. None reads a 64-byte line or writes
// a byte that the program does not.

#include "llvm-target/Target/ISel/VectorDAGBuilder.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace llvm::Q7;

static constexpr MVT AlignmentVT = MVT::v32bf16;

/// By the logarithm of the bytes that they move to or from the low lanes.
static constexpr unsigned ShortLoads[] = {IVP_LS2NX8_I,   IVP_LSNX16_I,    IVP_LSN_2X32_I,
                                          IVP_LSN_4X64_I, IVP_LSN_8X128_I, IVP_LSN_16X256_I};
static constexpr unsigned ShortStores[] = {IVP_SS2NX8_I,   IVP_SSNX16_I,    IVP_SSN_2X32_I,
                                           IVP_SSN_4X64_I, IVP_SSN_8X128_I, IVP_SSN_16X256_I};

static unsigned getAccessSize(const MemSDNode *Access) {
  return Access->getMemoryVT().getStoreSize();
}

static bool isNaturallyAligned(const MemSDNode *Access) {
  return isPowerOf2_32(getAccessSize(Access)) && Access->getAlign() >= getAccessSize(Access);
}

VectorDAGBuilder::Stream VectorDAGBuilder::startLoads(SDValue Chain, SDValue Address,
                                                      MachineMemOperand *Memory) {
  SDValue Primed = getMemoryOperation(DAG, DL, IVP_LA_PP, {AlignmentVT}, Chain, Address, Memory);
  return {Primed.getValue(1), Primed, Address, Memory};
}

VectorDAGBuilder::Stream VectorDAGBuilder::startStores(SDValue Chain, SDValue Address,
                                                       MachineMemOperand *Memory) {
  return {Chain, emitOperation(IVP_ZALIGN, AlignmentVT, {}), Address, Memory};
}

SDValue VectorDAGBuilder::emitStreamLoad(Stream &From, unsigned Opcode, EVT VT, SDValue Count) {
  SDValue Operands[] = {From.Alignment, From.Address, Count};
  SDValue Load = getMemoryOperation(DAG, DL, Opcode, {VT, AlignmentVT, MVT::i32}, From.Chain,
                                    ArrayRef(Operands).drop_back(!Count), From.Memory);
  From = {Load.getValue(3), Load.getValue(1), Load.getValue(2), From.Memory};
  return Load;
}

void VectorDAGBuilder::emitStreamStore(Stream &To, unsigned Opcode, SDValue Value, SDValue Count) {
  SDValue Operands[] = {Value, To.Alignment, To.Address, Count};
  SDValue Store = getMemoryOperation(DAG, DL, Opcode, {AlignmentVT, MVT::i32}, To.Chain,
                                     ArrayRef(Operands).drop_back(!Count), To.Memory);
  To = {Store.getValue(2), Store, Store.getValue(1), To.Memory};
}

SDValue VectorDAGBuilder::flushStream(const Stream &To) {
  return getMemoryOperation(DAG, DL, IVP_SAPOS_FP, {AlignmentVT}, To.Chain,
                            {To.Alignment, To.Address}, To.Memory)
      .getValue(1);
}

/// A stream of one load. Returns the value and the chain.
SDValue VectorDAGBuilder::loadStream(unsigned Opcode, EVT VT, MemSDNode *Access, SDValue Address,
                                     SDValue Count) {
  Stream From = startLoads(Access->getChain(), Address, Access->getMemOperand());
  SDValue Value = emitStreamLoad(From, Opcode, VT, Count);
  return DAG.getMergeValues({Value, From.Chain}, DL);
}

/// A stream of one store. Returns the chain.
SDValue VectorDAGBuilder::storeStream(unsigned Opcode, SDValue Value, MemSDNode *Access,
                                      SDValue Count) {
  Stream To = startStores(Access->getChain(), Access->getBasePtr(), Access->getMemOperand());
  emitStreamStore(To, Opcode, Value, Count);
  return flushStream(To);
}

/// The result is a full vector even if the load is short.
SDValue VectorDAGBuilder::lowerLoad(LoadSDNode *Load) {
  EVT VT = Load->getValueType(0);
  SDValue Chain = Load->getChain(), Address = Load->getBasePtr();
  MachineMemOperand *Memory = Load->getMemOperand();
  if (VT == MVT::v1i1) {
    SDValue Byte = DAG.getExtLoad(ISD::EXTLOAD, DL, MVT::i32, Chain, Address, MVT::i8, Memory);
    return DAG.getMergeValues({convertToFlag(Byte), Byte.getValue(1)}, DL);
  }

  bool IsShort = VT.getFixedSizeInBits() < VectorBits;
  if (!IsShort && isNaturallyAligned(Load))
    return {};
  if (Load->getExtensionType() != ISD::NON_EXTLOAD) {
    if (IsShort || VT.getScalarSizeInBits() != 2 * Load->getMemoryVT().getScalarSizeInBits())
      return {};
    unsigned Opcode = Load->getExtensionType() == ISD::SEXTLOAD
                          ? selectByWidth(VT, 0, IVP_LANX8S_IP, IVP_LAN_2X16S_IP)
                          : selectByWidth(VT, 0, IVP_LANX8U_IP, IVP_LAN_2X16U_IP);
    return loadStream(Opcode, VT, Load, Address, {});
  }
  if (!IsShort)
    return loadStream(IVP_LA2NX8_IP, VT, Load, Address, {});
  if (!isNaturallyAligned(Load))
    return loadStream(IVP_LAV2NX8_XP, getFullVectorVT(VT), Load, Address,
                      getInt32(getAccessSize(Load)));
  SDValue Low = getMemoryOperation(DAG, DL, ShortLoads[Log2_32(getAccessSize(Load))],
                                   {getFullVectorVT(VT)}, Chain, {Address, getInt32(0)}, Memory);
  return DAG.getMergeValues({Low, Low.getValue(1)}, DL);
}

SDValue VectorDAGBuilder::combineOddLoad(LoadSDNode *Load) {
  SDValue Full = lowerLoad(Load);
  if (!Full)
    return {};
  SDValue Value = DAG.getExtractSubvector(DL, Load->getValueType(0), Full.getOperand(0), 0);
  return DAG.getMergeValues({Value, Full.getOperand(1)}, DL);
}

SDValue VectorDAGBuilder::lowerStore(StoreSDNode *Store) {
  SDValue Chain = Store->getChain(), Value = Store->getValue(), Address = Store->getBasePtr();
  EVT VT = Value.getValueType();
  MachineMemOperand *Memory = Store->getMemOperand();
  if (VT == MVT::v1i1)
    return DAG.getTruncStore(Chain, DL, emitOperation(IVP_MOVAB1, MVT::i32, Value), Address,
                             MVT::i8, Memory);

  if (VT.getFixedSizeInBits() == VectorBits) {
    if (isNaturallyAligned(Store))
      return {Store, 0};
    unsigned Opcode = Store->isTruncatingStore()
                          ? selectByWidth(VT, 0, IVP_SANX8U_IP, IVP_SAN_2X16U_IP)
                          : unsigned(IVP_SA2NX8_IP);
    return storeStream(Opcode, Value, Store, {});
  }
  if (Store->isTruncatingStore())
    return {};
  if (!isNaturallyAligned(Store))
    return storeStream(IVP_SAV2NX8_XP, widenVector(Value), Store, getInt32(getAccessSize(Store)));
  return getMemoryOperation(DAG, DL, ShortStores[Log2_32(getAccessSize(Store))], {}, Chain,
                            {widenVector(Value), Address, getInt32(0)}, Memory);
}

/// Byte I of the result is byte I + Address or I - Address of V, modulo 64.
SDValue VectorDAGBuilder::rotateBytes(SDValue V, unsigned Direction, SDValue Address) {
  SDValue Control =
      getBinaryNode(Direction, getLaneIndices(MVT::v64i8), getSplat(MVT::v64i8, Address));
  return emitOperation(IVP_SHFL2NX8, MVT::v64i8, {V, Control});
}

/// The 64-byte lines that a masked access spans, each with the mask of its active bytes.
SmallVector<VectorDAGBuilder::MaskedLine, 2> VectorDAGBuilder::getAccessedLines(MemSDNode *Access,
                                                                                SDValue Mask) {
  SDValue Address = Access->getBasePtr();
  if (Access->getAlign() >= VectorBytes)
    return {{Address, Mask}};
  SDValue Active = compareWithZero(rotateBytes(convertMaskToLanes(Mask), ISD::SUB, Address));
  SDValue InSecond = emitOperation(IVP_LTR2N, MVT::v64i1, Address);
  SDValue Last = getBinaryNode(ISD::ADD, Address, VectorBytes - 1);
  return {{getBinaryNode(ISD::AND, Address, -int(VectorBytes)),
           getBinaryNode(ISD::AND, Active, DAG.getNOT(DL, InSecond, MVT::v64i1))},
          {getBinaryNode(ISD::AND, Last, -int(VectorBytes)),
           getBinaryNode(ISD::AND, Active, InSecond)}};
}

/// How many bytes are active, if they are known to be the first ones.
SDValue VectorDAGBuilder::getActivePrefixBytes(MaskedLoadStoreSDNode *Access) {
  if (Access->getMask().getOpcode() != ISD::GET_ACTIVE_LANE_MASK)
    return {};
  return getBinaryNode(ISD::SHL, getActiveLaneCount(Access->getMask()),
                       Log2_32(Access->getMemoryVT().getScalarStoreSize()));
}

SDValue VectorDAGBuilder::lowerMaskedLoad(MaskedLoadSDNode *Load) {
  EVT VT = Load->getValueType(0);
  SDValue Address = Load->getBasePtr(), Value, Chain = Load->getChain();
  // There is no masked load, so a load without active lanes reads this constant instead.
  SDValue DummyAddress = DAG.getConstantPool(
      Constant::getNullValue(VT.getTypeForEVT(*DAG.getContext())), MVT::i32, Align(VectorBytes));

  if (SDValue Count = getActivePrefixBytes(Load)) {
    SDValue Any = DAG.getSetCC(DL, MVT::i32, Count, getInt32(0), ISD::SETNE);
    SDValue Stream = loadStream(IVP_LAV2NX8_XP, VT, Load,
                                DAG.getSelect(DL, MVT::i32, Any, Address, DummyAddress), Count);
    Value = Stream.getOperand(0);
    Chain = Stream.getOperand(1);
  } else {
    for (auto [Start, Bytes] : getAccessedLines(Load, Load->getMask())) {
      SDValue Any = getBinaryNode(ISD::AND, DAG.getNode(ISD::VECREDUCE_OR, DL, MVT::i32, Bytes), 1);
      SDValue Whole =
          getMemoryOperation(DAG, DL, IVP_LV2NX8_I, {MVT::v64i8}, Chain,
                             {DAG.getSelect(DL, MVT::i32, Any, Start, DummyAddress), getInt32(0)},
                             Load->getMemOperand());
      Chain = Whole.getValue(1);
      Value = Value ? rotateBytes(getSelect(Bytes, Whole, Value), ISD::ADD, Address) : Whole;
    }
  }
  return DAG.getMergeValues(
      {getSelect(Load->getMask(), getBitcast(VT, Value), Load->getPassThru()), Chain}, DL);
}

SDValue VectorDAGBuilder::lowerMaskedStore(MaskedStoreSDNode *Store) {
  SDValue Value = Store->getValue(), Mask = Store->getMask();
  SDValue Chain = Store->getChain(), Address = Store->getBasePtr();
  EVT VT = Value.getValueType();
  bool Narrows = Store->isTruncatingStore(), IsAligned = Store->getAlign() >= VectorBytes;
  if (Narrows && Store->getAlign() >= VectorBytes / 2)
    return getMemoryOperation(DAG, DL, selectByWidth(VT, 0, IVP_SVNX8UT_I, IVP_SVN_2X16UT_I), {},
                              Chain, {Value, Address, getInt32(0), Mask}, Store->getMemOperand());
  if (SDValue Count = IsAligned ? SDValue() : getActivePrefixBytes(Store))
    return storeStream(Narrows ? selectByWidth(VT, 0, IVP_SAVNX8U_XP, IVP_SAVN_2X16U_XP)
                               : unsigned(IVP_SAV2NX8_XP),
                       Value, Store, Count);

  if (Narrows) {
    Value = getShuffle(getBitcast(getFullVectorVT(Store->getMemoryVT()), Value), {},
                       [](int I) { return 2 * I; });
    Mask = joinMasks({Mask, getConstantMask(Mask.getValueType(), 0)});
  }
  if (!IsAligned)
    Value = rotateBytes(Value, ISD::SUB, Address);
  for (auto [Start, Bytes] : getAccessedLines(Store, Mask))
    Chain = getMemoryOperation(DAG, DL, IVP_SV2NX8T_I, {}, Chain,
                               {Value, Start, getInt32(0), Bytes}, Store->getMemOperand());
  return Chain;
}
