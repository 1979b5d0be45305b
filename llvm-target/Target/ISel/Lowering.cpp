// Scalar operation legality and lowering, atomics, and inline assembly constraints.

#include "llvm-target/Target/ISel/Lowering.h"
#include "lib/isa/constants.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm-target/Target/ISel/Operation.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

Q7TargetLowering::Q7TargetLowering(const TargetMachine &TM, const Q7Subtarget &Subtarget)
    : TargetLowering(TM, Subtarget), Subtarget(Subtarget) {
  const TargetRegisterInfo *TRI = Subtarget.getRegisterInfo();
  for (const TargetRegisterClass *Class : TRI->regclasses())
    if (Class->isAllocatable() && Class != &Q7::BRRegClass)
      for (auto Type = TRI->legalclasstypes_begin(*Class); *Type != MVT::Other; ++Type)
        addRegisterClass(*Type, Class);
  computeRegisterProperties(TRI);

  setStackPointerRegisterToSaveRestore(Q7::StackPointer);
  setBooleanContents(ZeroOrOneBooleanContent);
  setSchedulingPreference(Sched::Source);
  setMinFunctionAlignment(Align(4));
  setMaxAtomicSizeInBitsSupported(32);
  setMaxDivRemBitWidthSupported(64);
  setMaxLargeFPConvertBitWidthSupported(64);
  setMinCmpXchgSizeInBits(32);
  setMinimumJumpTableEntries(5);
  setJumpIsExpensive();

  initScalarActions();
  initFloatActions();
  initVectorActions();
}

void Q7TargetLowering::initScalarActions() {
  setOperationAction({ISD::SMIN, ISD::SMAX, ISD::UMIN, ISD::UMAX, ISD::ABS, ISD::FSHL, ISD::FSHR},
                     MVT::i32, Legal);
  setOperationAction({ISD::SDIVREM, ISD::UDIVREM, ISD::SMUL_LOHI, ISD::UMUL_LOHI, ISD::CTTZ,
                      ISD::CTPOP, ISD::BSWAP, ISD::SELECT_CC, ISD::BR_CC},
                     MVT::i32, Expand);
  setOperationAction({ISD::SHL_PARTS, ISD::SRL_PARTS, ISD::SRA_PARTS, ISD::GlobalAddress,
                      ISD::BlockAddress, ISD::JumpTable, ISD::ConstantPool, ISD::ExternalSymbol,
                      ISD::DYNAMIC_STACKALLOC, ISD::FRAMEADDR, ISD::RETURNADDR,
                      ISD::CTTZ_ZERO_UNDEF},
                     MVT::i32, Custom);
  setOperationAction({ISD::BR_JT, ISD::STACKSAVE, ISD::VAEND}, MVT::Other, Expand);
  setOperationAction({ISD::STACKRESTORE, ISD::VASTART, ISD::VACOPY, ISD::VAARG}, MVT::Other,
                     Custom);
  setOperationAction({ISD::TRAP, ISD::DEBUGTRAP}, MVT::Other, Legal);
  setOperationAction(ISD::SIGN_EXTEND_INREG, MVT::i1, Expand);
  setLoadExtAction({ISD::EXTLOAD, ISD::SEXTLOAD, ISD::ZEXTLOAD}, MVT::i32, MVT::i1, Promote);
  setLoadExtAction(ISD::SEXTLOAD, MVT::i32, MVT::i8, Expand);
  // Availability.cpp has the alternatives to other instructions that a core may lack.
  if (!q7_is_selectable(Q7_OP_NSAU))
    setOperationAction({ISD::CTLZ, ISD::CTLZ_ZERO_UNDEF, ISD::CTTZ_ZERO_UNDEF}, MVT::i32, Expand);

  MaxStoresPerMemcpy = MaxStoresPerMemset = MaxStoresPerMemmove = 8;
  MaxStoresPerMemcpyOptSize = MaxStoresPerMemmoveOptSize = 2;
  MaxStoresPerMemsetOptSize = 4;
}

void Q7TargetLowering::reportUnsupported(SelectionDAG &DAG, const SDLoc &DL, const Twine &Message) {
  DAG.getContext()->diagnose(
      DiagnosticInfoUnsupported(DAG.getMachineFunction().getFunction(), Message, DL.getDebugLoc()));
}

template <typename Predicate> static bool hasMatchingType(const SDNode *N, Predicate Matches) {
  return any_of(N->values(), Matches) ||
         any_of(N->op_values(), [&](SDValue Operand) { return Matches(Operand.getValueType()); });
}

static bool hasVectorType(const SDNode *N) {
  return hasMatchingType(N, [](EVT Type) { return Type.isVector(); });
}

SDValue Q7TargetLowering::LowerOperation(SDValue Op, SelectionDAG &DAG) const {
  if (Op.getOpcode() == ISD::VAARG)
    return lowerStackOperation(Op, DAG);
  if (hasVectorType(Op.getNode()))
    return lowerVectorOperation(Op, DAG);
  if (hasMatchingType(Op.getNode(), [](EVT Type) { return Type.isFloatingPoint(); }))
    return lowerFloatOperation(Op, DAG);
  return lowerScalarOperation(Op, DAG);
}

void Q7TargetLowering::ReplaceNodeResults(SDNode *N, SmallVectorImpl<SDValue> &Results,
                                          SelectionDAG &DAG) const {
  replaceVectorResults(N, Results, DAG);
}

SDValue Q7TargetLowering::PerformDAGCombine(SDNode *N, DAGCombinerInfo &Combiner) const {
  return combineVector(N, Combiner);
}

static SDValue getTargetAddress(SDValue Op, SelectionDAG &DAG) {
  if (auto *Global = dyn_cast<GlobalAddressSDNode>(Op))
    return DAG.getTargetGlobalAddress(Global->getGlobal(), Op, MVT::i32, Global->getOffset());
  if (auto *Block = dyn_cast<BlockAddressSDNode>(Op))
    return DAG.getTargetBlockAddress(Block->getBlockAddress(), MVT::i32, Block->getOffset());
  if (auto *Table = dyn_cast<JumpTableSDNode>(Op))
    return DAG.getTargetJumpTable(Table->getIndex(), MVT::i32);
  if (auto *Symbol = dyn_cast<ExternalSymbolSDNode>(Op))
    return DAG.getTargetExternalSymbol(Symbol->getSymbol(), MVT::i32);
  auto *Pool = cast<ConstantPoolSDNode>(Op);
  return DAG.getTargetConstantPool(Pool->getConstVal(), MVT::i32, Pool->getAlign(),
                                   Pool->getOffset());
}

SDValue Q7TargetLowering::lowerScalarOperation(SDValue Op, SelectionDAG &DAG) const {
  switch (Op.getOpcode()) {
  case ISD::SHL_PARTS:
  case ISD::SRL_PARTS:
  case ISD::SRA_PARTS: {
    SDValue Low, High;
    expandShiftParts(Op.getNode(), Low, High, DAG);
    return DAG.getMergeValues({Low, High}, Op);
  }
  case ISD::CTTZ_ZERO_UNDEF: {
    SDValue Bits = Op.getOperand(0);
    SDValue Lowest = DAG.getNode(ISD::AND, Op, MVT::i32, Bits, DAG.getNegative(Bits, Op, MVT::i32));
    return DAG.getNode(ISD::SUB, Op, MVT::i32, DAG.getConstant(31, Op, MVT::i32),
                       DAG.getNode(ISD::CTLZ, Op, MVT::i32, Lowest));
  }
  case ISD::GlobalAddress:
  case ISD::BlockAddress:
  case ISD::JumpTable:
  case ISD::ConstantPool:
  case ISD::ExternalSymbol:
    return Q7::getOperation(DAG, Op, Q7::LOAD_CONSTANT, {MVT::i32}, getTargetAddress(Op, DAG));
  default:
    return lowerStackOperation(Op, DAG);
  }
}

const char *Q7TargetLowering::getTargetNodeName(unsigned Opcode) const {
  constexpr const char *Names[] = {"Q7ISD::OPERATION",        "Q7ISD::CHAINED_OPERATION",
                                   "Q7ISD::MEMORY_OPERATION", "Q7ISD::CALL",
                                   "Q7ISD::RETURN",           "Q7ISD::MOVE_STACK"};
  return Opcode - Q7ISD::OPERATION < std::size(Names) ? Names[Opcode - Q7ISD::OPERATION] : nullptr;
}

// The size of the outgoing arguments decides on the frame pointer, so on the reserved registers.
void Q7TargetLowering::finalizeLowering(MachineFunction &MF) const {
  MF.getFrameInfo().computeMaxCallFrameSize(MF);
  TargetLowering::finalizeLowering(MF);
}

bool Q7TargetLowering::isLegalAddressingMode(const DataLayout &Layout, const AddrMode &Mode,
                                             Type *Accessed, unsigned, Instruction *) const {
  if (Mode.BaseGV || Mode.ScalableOffset || Mode.Scale < 0 || Mode.Scale + Mode.HasBaseReg > 1)
    return false;
  int64_t Unit = Accessed->isSized() ? Layout.getTypeStoreSize(Accessed).getKnownMinValue() : 1;
  Unit = std::clamp<int64_t>(bit_floor(uint64_t(Unit)), 1,
                             Accessed->isVectorTy() ? Q7_VECTOR_BYTES : 4);
  return Mode.BaseOffs % Unit == 0 && isUInt<8>(Mode.BaseOffs / Unit);
}

bool Q7TargetLowering::isLegalAddImmediate(int64_t Value) const {
  return isInt<8>(Value) || isShiftedInt<8, 8>(Value);
}

bool Q7TargetLowering::isLegalICmpImmediate(int64_t Value) const {
  return Value == 0 || q7_is_in_range(&q7_instructions[Q7_OP_BEQI].operands[1].range, Value);
}

// Two ALU instructions in any slot are cheaper than a constant and a multiply in slot 0.
bool Q7TargetLowering::decomposeMulByConstant(LLVMContext &, EVT Type, SDValue Factor) const {
  auto *Constant = dyn_cast<ConstantSDNode>(Factor);
  if (Type != MVT::i32 || !Constant)
    return false;
  uint32_t Value = Constant->getZExtValue(), Odd = Value ? Value >> countr_zero(Value) : 0;
  return isPowerOf2_32(Value - 1) || isPowerOf2_32(Value + 1) || Odd == 3 || Odd == 5 || Odd == 9;
}

bool Q7TargetLowering::isIntDivCheap(EVT Type, AttributeList Attributes) const {
  return Type == MVT::i32 && Attributes.hasFnAttr(Attribute::OptimizeForSize);
}

// Shifts, even where other divisions count as cheap: a few bytes save 30 cycles.
SDValue Q7TargetLowering::BuildSDIVPow2(SDNode *N, const APInt &, SelectionDAG &DAG,
                                        SmallVectorImpl<SDNode *> &) const {
  bool Divides =
      N->getValueType(0) == MVT::i32 && DAG.getMachineFunction().getFunction().hasMinSize();
  return Divides ? SDValue(N, 0) : SDValue();
}

bool Q7TargetLowering::isZExtFree(SDValue Value, EVT) const {
  auto *Load = dyn_cast<LoadSDNode>(Value);
  return Load && Load->getExtensionType() != ISD::SEXTLOAD &&
         (Load->getMemoryVT() == MVT::i8 || Load->getMemoryVT() == MVT::i16);
}

Value *Q7TargetLowering::emitLoadLinked(IRBuilderBase &Builder, Type *Loaded, Value *Address,
                                        AtomicOrdering) const {
  return Builder.CreateBitOrPointerCast(Q7::createIntrinsic(Builder, Q7_OP_L32EX, Address), Loaded);
}

Value *Q7TargetLowering::emitStoreConditional(IRBuilderBase &Builder, Value *Stored, Value *Address,
                                              AtomicOrdering) const {
  Value *Word = Builder.CreateBitOrPointerCast(Stored, Builder.getInt32Ty());
  Value *Status = Q7::createIntrinsic(Builder, Q7_OP_GETEX,
                                      Q7::createIntrinsic(Builder, Q7_OP_S32EX, {Word, Address}));
  return Builder.CreateXor(Builder.CreateAnd(Status, 1), 1);
}

/// One letter for each register file, in the order of q7_file_id.
static constexpr StringLiteral FileConstraints = "abvyuwqk";

TargetLowering::ConstraintType Q7TargetLowering::getConstraintType(StringRef Constraint) const {
  if (Constraint.size() == 1 && FileConstraints.contains(Constraint))
    return C_RegisterClass;
  return TargetLowering::getConstraintType(Constraint);
}

std::pair<unsigned, const TargetRegisterClass *>
Q7TargetLowering::getRegForInlineAsmConstraint(const TargetRegisterInfo *TRI, StringRef Constraint,
                                               MVT Type) const {
  size_t File = Constraint == "r" ? size_t(Q7_FILE_AR) : FileConstraints.find(Constraint);
  if (Constraint.size() != 1 || File == StringRef::npos)
    return TargetLowering::getRegForInlineAsmConstraint(TRI, Constraint, Type);
  if (File == Q7_FILE_AR || File == Q7_FILE_BR)
    return {0, Type == MVT::Other || Type.getSizeInBits() <= 64
                   ? Q7::getRegisterClass(q7_file_id(File))
                   : nullptr};
  bool Fits = isTypeLegal(Type) && Q7::getRegisterFile(getRegClassFor(Type)) == File;
  return {0, Fits ? getRegClassFor(Type) : nullptr};
}

// LLVM gives an operand of inline assembly the first type of its register class. For a shorter mask
// or a _Float16 that must keep the bits, where LLVM would convert the value.
static SDValue reinterpretInRegister(SelectionDAG &DAG, const SDLoc &DL, SDValue Value, EVT Type) {
  const TargetLowering &TLI = DAG.getTargetLoweringInfo();
  EVT From = Value.getValueType();
  if (!TLI.isTypeLegal(From) || !TLI.isTypeLegal(Type) ||
      From.getSizeInBits() == Type.getSizeInBits())
    return {};
  const TargetRegisterClass *Class = TLI.getRegClassFor(Type.getSimpleVT());
  if (Class != TLI.getRegClassFor(From.getSimpleVT()))
    return {};
  return {DAG.getMachineNode(TargetOpcode::COPY_TO_REGCLASS, DL, Type, Value,
                             DAG.getTargetConstant(Class->getID(), DL, MVT::i32)),
          0};
}

bool Q7TargetLowering::splitValueIntoRegisterParts(SelectionDAG &DAG, const SDLoc &DL,
                                                   SDValue Value, SDValue *Parts, unsigned Count,
                                                   MVT PartType,
                                                   std::optional<CallingConv::ID>) const {
  return Count == 1 && (Parts[0] = reinterpretInRegister(DAG, DL, Value, PartType));
}

SDValue Q7TargetLowering::joinRegisterPartsIntoValue(SelectionDAG &DAG, const SDLoc &DL,
                                                     const SDValue *Parts, unsigned Count, MVT,
                                                     EVT Type,
                                                     std::optional<CallingConv::ID>) const {
  return Count == 1 ? reinterpretInRegister(DAG, DL, Parts[0], Type) : SDValue();
}

Register Q7TargetLowering::getRegisterByName(const char *Name, LLT, const MachineFunction &) const {
  return StringRef(Name) == "a1" || StringRef(Name) == "sp" ? Q7::StackPointer : 0;
}
