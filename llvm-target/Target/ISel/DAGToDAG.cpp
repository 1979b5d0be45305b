// Instruction selection: the TableGen patterns, and the few nodes that a pattern cannot express.

#include "llvm-target/Passes.h"
#include "llvm-target/Target/Availability.h"
#include "llvm-target/Target/ISel/Operation.h"
#include "llvm-target/TargetMachine.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/SelectionDAGISel.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

#define DEBUG_TYPE "q7-isel"

namespace {

class Q7Selector : public SelectionDAGISel {
public:
  explicit Q7Selector(Q7TargetMachine &TM) : SelectionDAGISel(TM, TM.getOptLevel()) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    Subtarget = &MF.getSubtarget<Q7Subtarget>();
    return SelectionDAGISel::runOnMachineFunction(MF);
  }

  void Select(SDNode *N) override;
  void PostprocessISelDAG() override { Q7::replaceUnavailableNodes(*CurDAG); }

  bool SelectInlineAsmMemoryOperand(const SDValue &Address, InlineAsm::ConstraintCode,
                                    std::vector<SDValue> &Operands) override {
    Operands.push_back(Address);
    return false;
  }

private:
  SDValue getImmediate(int64_t Value, const SDLoc &DL) {
    return CurDAG->getSignedTargetConstant(Value, DL, MVT::i32);
  }

  void splitAddress(SDValue Address, const q7_range &Range, SDValue &Base, SDValue &Offset);

  template <int Bytes, int MaxScaledOffset>
  bool selectBaseOffset(SDValue Address, SDValue &Base, SDValue &Offset) {
    q7_range Range = {};
    Range.max = Bytes * MaxScaledOffset;
    Range.step = Bytes;
    Offset = getImmediate(0, Address);
    splitAddress(Address, Range, Base, Offset);
    return true;
  }

  void selectOperation(SDNode *N);
  void selectTransfer(SDNode *N, unsigned Opcode);
  bool selectBitField(SDNode *N);
  void selectFunnelShift(SDNode *N);
  bool selectShiftByVector(SDNode *N);
  void selectThroughSAR(SDNode *N, unsigned SetAmount, SDValue Amount, unsigned Shift,
                        ArrayRef<SDValue> Sources);

  const Q7Subtarget *Subtarget = nullptr;

#include "Q7GenDAGISel.inc"
};

/// Folds a constant addend of Address into Offset, if the sum is in Range.
void Q7Selector::splitAddress(SDValue Address, const q7_range &Range, SDValue &Base,
                              SDValue &Offset) {
  Base = Address;
  if (CurDAG->isBaseWithConstantOffset(Address)) {
    int64_t Total = cast<ConstantSDNode>(Offset)->getSExtValue() +
                    cast<ConstantSDNode>(Address.getOperand(1))->getSExtValue();
    if (q7_is_in_range(&Range, Total)) {
      Base = Address.getOperand(0);
      Offset = getImmediate(Total, Address);
    } else if (constexpr int Below = 64; Total < 0 && Range.max != INT32_MAX &&
                                         Address.hasOneUse() &&
                                         !isa<FrameIndexSDNode>(Address.getOperand(0)) &&
                                         q7_is_in_range(&Range, Total + Below)) {
      // Offsets are never negative, so the accesses just below a pointer share a lower one.
      Base = {CurDAG->getMachineNode(Q7::ADDI, Address, MVT::i32, Address.getOperand(0),
                                     getImmediate(-Below, Address)),
              0};
      Offset = getImmediate(Total + Below, Address);
    }
  }
  if (auto *Slot = dyn_cast<FrameIndexSDNode>(Base))
    Base = CurDAG->getTargetFrameIndex(Slot->getIndex(), MVT::i32);
}

void Q7Selector::selectOperation(SDNode *N) {
  bool HasChain = N->getOpcode() != Q7ISD::OPERATION;
  unsigned Opcode = N->getConstantOperandVal(HasChain);
  SmallVector<SDValue, 8> Operands(N->ops().drop_front(HasChain + 1));
  if (Q7::isRealOpcode(Opcode) && Q7::getInstrDesc(Opcode).mode == Q7_MODE_OFFSET) {
    const q7_instruction &Desc = Q7::getInstrDesc(Opcode);
    SDValue *Base = &Operands[Desc.operands[q7_find_pointer_operand(&Desc)].use_index -
                              TII->get(Opcode).getNumDefs()];
    splitAddress(Base[0], *Q7::getOffsetRange(Opcode), Base[0], Base[1]);
  }
  if (HasChain)
    Operands.push_back(N->getOperand(0));
  MachineSDNode *Selected = CurDAG->getMachineNode(Opcode, N, N->getVTList(), Operands);
  if (!HasChain)
    Selected->setFlags(SDNodeFlags::NoFPExcept);
  if (auto *Access = dyn_cast<MemSDNode>(N))
    CurDAG->setNodeMemRefs(Selected, Access->getMemOperand());
  ReplaceNode(N, Selected);
}

/// Selects a call, a return or MOVE_STACK: the chain moves after the operands, before any glue.
void Q7Selector::selectTransfer(SDNode *N, unsigned Opcode) {
  SmallVector<SDValue, 12> Operands(N->ops().drop_front());
  Operands.insert(Operands.end() - (N->getGluedNode() ? 1 : 0), N->getOperand(0));
  ReplaceNode(N, CurDAG->getMachineNode(Opcode, N, N->getVTList(), Operands));
}

/// A right shift, a low mask, or both, as extui.
bool Q7Selector::selectBitField(SDNode *N) {
  auto GetConstantOperand = [](SDValue V) { return dyn_cast<ConstantSDNode>(V.getOperand(1)); };
  SDValue Source(N, 0);
  unsigned Start = 0, Width = 32;
  if (Source.getOpcode() == ISD::AND) {
    if (!GetConstantOperand(Source) || !isMask_32(GetConstantOperand(Source)->getZExtValue()))
      return false;
    Width = popcount(GetConstantOperand(Source)->getZExtValue());
    Source = Source.getOperand(0);
  }
  if (Source.getOpcode() == ISD::SRL && GetConstantOperand(Source)) {
    Start = GetConstantOperand(Source)->getZExtValue() & 31;
    Source = Source.getOperand(0);
  }
  Width = std::min(Width, 32 - Start);
  if (Width > 16)
    return false;
  CurDAG->SelectNodeTo(N, Q7::EXTUI, MVT::i32, Source, getImmediate(Start, N),
                       getImmediate(Width, N));
  return true;
}

void Q7Selector::selectThroughSAR(SDNode *N, unsigned SetAmount, SDValue Amount, unsigned Shift,
                                  ArrayRef<SDValue> Sources) {
  // SAR takes five bits of the amount anyway.
  if (Amount.getOpcode() == ISD::AND)
    if (auto *Mask = dyn_cast<ConstantSDNode>(Amount.getOperand(1)))
      if ((Mask->getZExtValue() & 31) == 31)
        Amount = Amount.getOperand(0);
  SDValue Operands[] = {Sources.front(), Sources.back(), Amount, getImmediate(SetAmount, N),
                        getImmediate(Shift, N)};
  CurDAG->SelectNodeTo(N, Q7::SHIFT, MVT::i32, Operands);
}

void Q7Selector::selectFunnelShift(SDNode *N) {
  bool IsLeft = N->getOpcode() == ISD::FSHL || N->getOpcode() == ISD::ROTL;
  SDValue Amount = N->ops().back();
  SDValue Sources[] = {N->getOperand(0), N->getOperand(N->getNumOperands() - 2)};
  auto *Constant = dyn_cast<ConstantSDNode>(Amount);
  if (int Bits = Constant ? Constant->getZExtValue() & 31 : 0)
    selectThroughSAR(N, Q7::SSAI, getImmediate(IsLeft ? 32 - Bits : Bits, N), Q7::SRC, Sources);
  else
    selectThroughSAR(N, IsLeft ? Q7::SSL : Q7::SSR, Amount, Q7::SRC, Sources);
}

/// A lane that is undefined, or whose result is unused, may hold any amount. So the amounts are
/// masked to the established range here, where no combine can remove the mask again.
bool Q7Selector::selectShiftByVector(SDNode *N) {
  MVT VT = N->getSimpleValueType(0);
  unsigned Limit = 2 * VT.getScalarSizeInBits() - 1;
  auto IsSmallConstant = [&](SDValue V) {
    return V.getOpcode() == ISD::SPLAT_VECTOR && isa<ConstantSDNode>(V.getOperand(0)) &&
           V.getConstantOperandVal(0) <= Limit;
  };
  SDValue Amounts = N->getOperand(1);
  if (IsSmallConstant(Amounts) ||
      ((Amounts.getOpcode() == ISD::AND || Amounts.getOpcode() == ISD::UMIN) &&
       IsSmallConstant(Amounts.getOperand(1))))
    return false;
  auto EmitNode = [&](unsigned Opcode, MVT Type, ArrayRef<SDValue> Operands) {
    return SDValue(CurDAG->getMachineNode(Opcode, N, Type, Operands), 0);
  };
  bool IsWide = VT == MVT::v16i32;
  SDValue Mask =
      IsWide ? EmitNode(Q7::IVP_MOVVA32, VT, EmitNode(Q7::MOVI, MVT::i32, getImmediate(Limit, N)))
             : EmitNode(Q7::IVP_MOVVINT16, VT, getImmediate(Limit, N));
  unsigned Shift = IsWide ? Q7::IVP_SRAN_2X32 : Q7::IVP_SRANX16;
  if (N->getOpcode() == ISD::SHL)
    Shift = IsWide ? Q7::IVP_SLLN_2X32 : Q7::IVP_SLLNX16;
  else if (N->getOpcode() == ISD::SRL)
    Shift = IsWide ? Q7::IVP_SRLN_2X32 : Q7::IVP_SRLNX16;
  CurDAG->SelectNodeTo(N, Shift, VT, N->getOperand(0),
                       EmitNode(Q7::IVP_AND2NX8, VT, {Amounts, Mask}));
  return true;
}

void Q7Selector::Select(SDNode *N) {
  if (N->isMachineOpcode())
    return N->setNodeId(-1);
  bool IsScalar = N->getNumValues() && N->getValueType(0) == MVT::i32;
  switch (unsigned Opcode = N->getOpcode()) {
  case Q7ISD::OPERATION:
  case Q7ISD::CHAINED_OPERATION:
  case Q7ISD::MEMORY_OPERATION:
    return selectOperation(N);
  case Q7ISD::CALL: {
    unsigned Callee = N->getOperand(1).getOpcode();
    bool IsDirect = Callee == ISD::TargetGlobalAddress || Callee == ISD::TargetExternalSymbol;
    return selectTransfer(N, IsDirect ? Q7::CALL8 : Q7::CALLX8);
  }
  case Q7ISD::RETURN:
    return selectTransfer(N, Q7::RETW);
  case Q7ISD::MOVE_STACK:
    return selectTransfer(N, Q7::MOVE_STACK);
  case ISD::UNDEF:
  case ISD::POISON:
    // Even in an undefined mask, the bits of one lane must agree.
    if (N->getValueType(0) != MVT::v32i1 && N->getValueType(0) != MVT::v16i1)
      break;
    CurDAG->SelectNodeTo(N, Q7::IVP_LTR2NI, N->getValueType(0), getImmediate(0, N));
    return;
  case ISD::FrameIndex:
  case ISD::ADD:
  case ISD::OR: {
    q7_range AnyOffset = {};
    AnyOffset.max = INT32_MAX;
    AnyOffset.step = 1;
    SDValue Base, Offset = getImmediate(0, N);
    if (IsScalar)
      splitAddress(SDValue(N, 0), AnyOffset, Base, Offset);
    if (!IsScalar || Base.getOpcode() != ISD::TargetFrameIndex)
      break;
    CurDAG->SelectNodeTo(N, Q7::ADDI, MVT::i32, Base, Offset);
    return;
  }
  case ISD::AND:
    if (IsScalar && selectBitField(N))
      return;
    break;
  case ISD::SHL:
  case ISD::SRL:
  case ISD::SRA: {
    if (!IsScalar && selectShiftByVector(N))
      return;
    if (!IsScalar)
      break;
    if (Opcode == ISD::SRL && selectBitField(N))
      return;
    auto *Constant = dyn_cast<ConstantSDNode>(N->getOperand(1));
    if (Constant && Constant->getZExtValue() - 1 < 31)
      break;
    unsigned Shift = Opcode == ISD::SHL ? Q7::SLL : Opcode == ISD::SRL ? Q7::SRL : Q7::SRA;
    return selectThroughSAR(N, Opcode == ISD::SHL ? Q7::SSL : Q7::SSR, N->getOperand(1), Shift,
                            SDValue(N->getOperand(0)));
  }
  case ISD::ROTL:
  case ISD::ROTR:
  case ISD::FSHL:
  case ISD::FSHR:
    if (IsScalar)
      return selectFunnelShift(N);
    break;
  }
  SelectCode(N);
}

struct SelectorPass : SelectionDAGISelLegacy {
  static inline char ID;
  explicit SelectorPass(Q7TargetMachine &TM)
      : SelectionDAGISelLegacy(ID, std::make_unique<Q7Selector>(TM)) {}
  StringRef getPassName() const override { return "Q7 instruction selection"; }
};

} // namespace

Pass *Q7::createInstructionSelector(Q7TargetMachine &TM) { return new SelectorPass(TM); }
