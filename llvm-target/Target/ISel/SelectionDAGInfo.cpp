// Lowers memcpy, memmove and memset to vector accesses, or to a fenced call if volatile.

#include "llvm-target/Target/ISel/SelectionDAGInfo.h"
#include "llvm-target/Target/ISel/VectorDAGBuilder.h"
#include "llvm-target/Target/Subtarget.h"

using namespace llvm;
using namespace llvm::Q7;

/// Whether to expand inline. Vector instructions take 8 bytes each, so a call is usually smaller.
static bool isWorthExpanding(SelectionDAG &DAG, SDValue Size, Align Alignment) {
  const MachineFunction &MF = DAG.getMachineFunction();
  if (!isa<ConstantSDNode>(Size) || MF.getFunction().hasFnAttribute(Attribute::NoImplicitFloat) ||
      !MF.getSubtarget<Q7Subtarget>().maySelectOpcode(Q7_OP_IVP_SAV2NX8_XP))
    return false;
  uint64_t Bytes = Size->getAsZExtVal();
  return DAG.shouldOptForSize() ? Bytes == VectorBytes && Alignment >= VectorBytes
                                : Bytes <= 8 * VectorBytes;
}

/// A volatile block operation that is too large for scalar accesses counts as one access: a memw,
/// then the library call. Returns the chain, or null to leave the call to LLVM.
static SDValue emitFencedCall(SelectionDAG &DAG, const SDLoc &DL, SDValue Chain,
                              RTLIB::Libcall Callee, ArrayRef<SDValue> Arguments) {
  if (DAG.getSubtarget<Q7Subtarget>().omitsVolatileFences())
    return {};
  Chain = getMemoryOperation(DAG, DL, MEMW, {}, Chain, {}, nullptr);
  auto Words =
      map_to_vector(Arguments, [&](SDValue V) { return DAG.getZExtOrTrunc(V, DL, MVT::i32); });
  return DAG.getTargetLoweringInfo()
      .makeLibCall(DAG, Callee, MVT::i32, Words, {}, DL, Chain)
      .second;
}

/// All loads precede the first store, so the blocks may overlap.
static SDValue expandCopy(SelectionDAG &DAG, const SDLoc &DL, SDValue Chain, SDValue To,
                          SDValue From, SDValue Size, Align Alignment, MachinePointerInfo ToInfo,
                          MachinePointerInfo FromInfo) {
  if (!isWorthExpanding(DAG, Size, Alignment))
    return {};
  MachineFunction &MF = DAG.getMachineFunction();
  uint64_t Bytes = Size->getAsZExtVal();
  VectorDAGBuilder Builder(DAG, DL);
  SmallVector<SDValue> Vectors = Builder.loadBlock(
      Chain, From, MF.getMachineMemOperand(FromInfo, MachineMemOperand::MOLoad, Bytes, Alignment));
  return Builder.storeBlock(
      Chain, To, MF.getMachineMemOperand(ToInfo, MachineMemOperand::MOStore, Bytes, Alignment),
      Vectors);
}

SDValue Q7SelectionDAGInfo::EmitTargetCodeForMemcpy(SelectionDAG &DAG, const SDLoc &DL,
                                                    SDValue Chain, SDValue To, SDValue From,
                                                    SDValue Size, Align Alignment, bool IsVolatile,
                                                    bool AlwaysInline, MachinePointerInfo ToInfo,
                                                    MachinePointerInfo FromInfo) const {
  if (IsVolatile)
    return AlwaysInline ? SDValue()
                        : emitFencedCall(DAG, DL, Chain, RTLIB::MEMCPY, {To, From, Size});
  return expandCopy(DAG, DL, Chain, To, From, Size, Alignment, ToInfo, FromInfo);
}

SDValue Q7SelectionDAGInfo::EmitTargetCodeForMemmove(SelectionDAG &DAG, const SDLoc &DL,
                                                     SDValue Chain, SDValue To, SDValue From,
                                                     SDValue Size, Align Alignment, bool IsVolatile,
                                                     MachinePointerInfo ToInfo,
                                                     MachinePointerInfo FromInfo) const {
  if (IsVolatile)
    return emitFencedCall(DAG, DL, Chain, RTLIB::MEMMOVE, {To, From, Size});
  return expandCopy(DAG, DL, Chain, To, From, Size, Alignment, ToInfo, FromInfo);
}

SDValue Q7SelectionDAGInfo::EmitTargetCodeForMemset(SelectionDAG &DAG, const SDLoc &DL,
                                                    SDValue Chain, SDValue To, SDValue Byte,
                                                    SDValue Size, Align Alignment, bool IsVolatile,
                                                    bool AlwaysInline,
                                                    MachinePointerInfo ToInfo) const {
  if (IsVolatile)
    return AlwaysInline ? SDValue()
                        : emitFencedCall(DAG, DL, Chain, RTLIB::MEMSET, {To, Byte, Size});
  if (!isWorthExpanding(DAG, Size, Alignment))
    return {};
  uint64_t Bytes = Size->getAsZExtVal();
  SmallVector<SDValue> Vectors(divideCeil(Bytes, VectorBytes),
                               DAG.getSplatBuildVector(MVT::v64i8, DL, Byte));
  return VectorDAGBuilder(DAG, DL).storeBlock(
      Chain, To,
      DAG.getMachineFunction().getMachineMemOperand(ToInfo, MachineMemOperand::MOStore, Bytes,
                                                    Alignment),
      Vectors);
}

static bool coversWholeLines(const MachineMemOperand &Memory) {
  return Memory.getAlign() >= VectorBytes && Memory.getSize().getValue() % VectorBytes == 0;
}

SmallVector<SDValue> VectorDAGBuilder::loadBlock(SDValue &Chain, SDValue Address,
                                                 MachineMemOperand *Memory) {
  SmallVector<SDValue> Vectors;
  int Bytes = Memory->getSize().getValue();
  if (coversWholeLines(*Memory)) {
    for (int Offset = 0; Offset < Bytes; Offset += VectorBytes) {
      Vectors.push_back(DAG.getLoad(MVT::v64i8, DL, Chain, getBinaryNode(ISD::ADD, Address, Offset),
                                    Memory->getPointerInfo().getWithOffset(Offset),
                                    Align(VectorBytes)));
      Chain = Vectors.back().getValue(1);
    }
    return Vectors;
  }
  Stream Source = startLoads(Chain, Address, Memory);
  for (; Bytes > 0; Bytes -= VectorBytes)
    Vectors.push_back(Bytes < int(VectorBytes)
                          ? emitStreamLoad(Source, IVP_LAV2NX8_XP, MVT::v64i8, getInt32(Bytes))
                          : emitStreamLoad(Source, IVP_LA2NX8_IP, MVT::v64i8, {}));
  Chain = Source.Chain;
  return Vectors;
}

SDValue VectorDAGBuilder::storeBlock(SDValue Chain, SDValue Address, MachineMemOperand *Memory,
                                     ArrayRef<SDValue> Vectors) {
  if (coversWholeLines(*Memory)) {
    for (auto [I, Vector] : enumerate(Vectors))
      Chain =
          DAG.getStore(Chain, DL, Vector, getBinaryNode(ISD::ADD, Address, I * VectorBytes),
                       Memory->getPointerInfo().getWithOffset(I * VectorBytes), Align(VectorBytes));
    return Chain;
  }
  Stream Target = startStores(Chain, Address, Memory);
  for (auto [I, Vector] : enumerate(Vectors)) {
    uint64_t Left = Memory->getSize().getValue() - I * VectorBytes;
    if (Left < VectorBytes)
      emitStreamStore(Target, IVP_SAV2NX8_XP, Vector, getInt32(Left));
    else
      emitStreamStore(Target, IVP_SA2NX8_IP, Vector, {});
  }
  return flushStream(Target);
}
