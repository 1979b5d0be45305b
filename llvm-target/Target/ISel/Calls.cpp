// The windowed calling convention (docs/abi.md), and the other operations on the stack.

#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm-target/Target/ISel/Lowering.h"
#include "llvm-target/Target/ISel/Operation.h"
#include "llvm-target/Target/MachineFunctionInfo.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace {

constexpr unsigned ArgumentWords = 6, ResultWords = 4;
/// The number of an argument's first register, for the callee and, 8 on, for the caller.
constexpr unsigned CalleeFirst = 2, CallerFirst = 10;
/// In a va_list, the stack arguments start at this index.
constexpr unsigned VariadicStackStart = 32;

struct ArgumentLocation {
  Register Reg;
  unsigned Offset = 0; ///< on the stack, if there is no register
};

/// Assigns a register or a stack offset to each part of a list of arguments or results.
class Assignment {
public:
  template <typename Part>
  Assignment(const TargetLowering &TLI, ArrayRef<Part> Parts, unsigned FirstWord, unsigned Words)
      : TLI(TLI), FirstWord(FirstWord), Words(Words) {
    while (!Parts.empty()) {
      ArrayRef<Part> Argument = Parts.take_while(
          [&](const Part &Next) { return Next.OrigArgIndex == Parts.front().OrigArgIndex; });
      assignArgument(Argument);
      Parts = Parts.drop_front(Argument.size());
    }
  }

  SmallVector<ArgumentLocation, 8> Locations;
  unsigned Used[Q7_FILE_COUNT] = {}, StackBytes = 0;
  bool OverflowsSpecialFile = false;

private:
  template <typename Part> void assignArgument(ArrayRef<Part> Argument) {
    ISD::ArgFlagsTy Flags = Argument.front().Flags;
    if (Flags.isByVal())
      return assignStackSlot(Flags.getByValSize(), Flags.getNonZeroByValAlign());

    Align Alignment = std::clamp(Flags.getNonZeroOrigAlign(), Align(4), Align(16));
    unsigned &NextWord = Used[Q7_FILE_AR];
    if (unsigned Count = count_if(Argument, [](const Part &P) { return P.VT == MVT::i32; })) {
      NextWord = alignTo(NextWord, Alignment.value() / 4);
      if (NextWord + Count > Words)
        NextWord = Words;
    }
    for (const Part &Next : Argument) {
      constexpr unsigned Registers[Q7_FILE_COUNT] = {0, 0, 8, 8, 2, 2, 8, 4};
      q7_file_id File = Q7::getRegisterFile(TLI.getRegClassFor(Next.VT));
      unsigned Bytes = Next.VT.getStoreSize();
      if (File == Q7_FILE_AR && NextWord < Words)
        Locations.push_back({Q7::getRegister(File, FirstWord + NextWord++)});
      else if (!Flags.isVarArg() && Used[File] < Registers[File])
        Locations.push_back({Q7::getRegister(File, Used[File]++)});
      else
        assignStackSlot(Bytes, Alignment);
      OverflowsSpecialFile |= File > Q7_FILE_VBOOL && !Locations.back().Reg;
      Alignment = Align(4);
    }
  }

  // Once anything is on the stack, so is every later word: va_arg relies on it.
  void assignStackSlot(unsigned Bytes, Align Alignment) {
    StackBytes = alignTo(StackBytes, std::clamp(Alignment, Align(4), Align(16)));
    Locations.push_back({Register(), StackBytes});
    StackBytes += alignTo(Bytes, 4);
    Used[Q7_FILE_AR] = Words;
  }

  const TargetLowering &TLI;
  unsigned FirstWord, Words;
};

SDValue addOffset(SelectionDAG &DAG, const SDLoc &DL, SDValue Base, int Offset) {
  return DAG.getNode(ISD::ADD, DL, MVT::i32, Base, DAG.getSignedConstant(Offset, DL, MVT::i32));
}

SDValue getLiveIn(SelectionDAG &DAG, const SDLoc &DL, Register Reg, MVT Type) {
  const TargetRegisterClass *Class = DAG.getTargetLoweringInfo().getRegClassFor(Type);
  return DAG.getCopyFromReg(DAG.getEntryNode(), DL, DAG.getMachineFunction().addLiveIn(Reg, Class),
                            Type);
}

SDValue getIncomingStackPointer(SelectionDAG &DAG, const SDLoc &DL) {
  return getLiveIn(DAG, DL, Q7::IncomingStackRegister, MVT::i32);
}

/// Copies values to their registers, glued together, and lists those registers as operands.
SDValue copyToRegisters(SelectionDAG &DAG, const SDLoc &DL, SDValue &Chain,
                        ArrayRef<ArgumentLocation> Locations, ArrayRef<SDValue> Values,
                        SmallVectorImpl<SDValue> &Operands) {
  SDValue Glue;
  for (auto [Location, Value] : zip(Locations, Values))
    if (Location.Reg) {
      Chain = DAG.getCopyToReg(Chain, DL, Location.Reg, Value, Glue);
      Glue = Chain.getValue(1);
      Operands.push_back(DAG.getRegister(Location.Reg, Value.getValueType()));
    }
  return Glue;
}

SDValue emitCall(SelectionDAG &DAG, const SDLoc &DL, SDValue Chain, SDValue Callee,
                 ArrayRef<ArgumentLocation> Locations, ArrayRef<SDValue> Values) {
  const auto &Subtarget = DAG.getSubtarget<Q7Subtarget>();
  auto *Global = dyn_cast<GlobalAddressSDNode>(Callee);
  auto *Symbol = dyn_cast<ExternalSymbolSDNode>(Callee);
  if (Global && !Subtarget.usesLongCalls() && !Global->getGlobal()->hasExternalWeakLinkage())
    Callee = DAG.getTargetGlobalAddress(Global->getGlobal(), DL, MVT::i32, Global->getOffset());
  else if (Symbol && !Subtarget.usesLongCalls())
    Callee = DAG.getTargetExternalSymbol(Symbol->getSymbol(), MVT::i32);

  SmallVector<SDValue, 12> Operands = {SDValue(), Callee};
  SDValue Glue = copyToRegisters(DAG, DL, Chain, Locations, Values, Operands);
  Operands[0] = Chain;
  Operands.push_back(DAG.getRegisterMask(
      Subtarget.getRegisterInfo()->getCallPreservedMask(DAG.getMachineFunction(), CallingConv::C)));
  if (Glue)
    Operands.push_back(Glue);
  return DAG.getNode(Q7ISD::CALL, DL, DAG.getVTList(MVT::Other, MVT::Glue), Operands);
}

SDValue moveStackPointer(SelectionDAG &DAG, const SDLoc &DL, SDValue Chain, SDValue To) {
  return DAG.getNode(Q7ISD::MOVE_STACK, DL, MVT::Other, Chain, To);
}

/// Copies a by-value argument to the stack. A large one calls memcpy in the middle of our call
/// sequence, so that call is written out here, without a sequence of its own, and extends Chain.
/// A small one joins Stores: LLVM's scheduler takes exponential time on a series of token factors.
void copyArgument(SelectionDAG &DAG, const SDLoc &DL, SDValue &Chain,
                  SmallVectorImpl<SDValue> &Stores, SDValue To, SDValue From,
                  ISD::ArgFlagsTy Flags) {
  SDValue Bytes = DAG.getConstant(Flags.getByValSize(), DL, MVT::i32);
  Align Alignment = std::min(Flags.getNonZeroByValAlign(), Align(16));
  const ArgumentLocation Locations[] = {{Q7::A10}, {Q7::A11}, {Q7::A12}};
  if (Flags.getByValSize() <= 32 * Alignment.value())
    Stores.push_back(DAG.getMemcpy(Chain, DL, To, From, Bytes, Alignment, false,
                                   /*AlwaysInline=*/true, nullptr, std::nullopt,
                                   MachinePointerInfo(), MachinePointerInfo()));
  else
    Chain = emitCall(DAG, DL, Chain, DAG.getExternalSymbol("memcpy", MVT::i32), Locations,
                     {To, From, Bytes});
}

/// Extends a narrow integer that was received: GCC returns a signed char zero-extended.
SDValue extendIncomingValue(SelectionDAG &DAG, const SDLoc &DL, const ISD::InputArg &Part,
                            SDValue Value) {
  if (Part.VT != MVT::i32 || !Part.ArgVT.isScalarInteger() || !Part.ArgVT.bitsLT(MVT::i32))
    return Value;
  if (Part.Flags.isSExt())
    return DAG.getNode(ISD::SIGN_EXTEND_INREG, DL, MVT::i32, Value, DAG.getValueType(Part.ArgVT));
  return Part.Flags.isZExt() ? DAG.getZeroExtendInReg(Value, DL, Part.ArgVT) : Value;
}

/// Whether this compiler generates the code of F, which then extends its result.
bool isDefinedInModule(const Function *F) {
  return F && F->isStrongDefinitionForLinker() && !F->hasFnAttribute(Attribute::Naked);
}

constexpr StringLiteral TooManySpecial =
    "a call passes at most 2 accumulators, 2 alignment registers, 8 pr and 4 gvr values";

} // namespace

SDValue Q7TargetLowering::LowerFormalArguments(SDValue Chain, CallingConv::ID, bool IsVariadic,
                                               const SmallVectorImpl<ISD::InputArg> &Parts,
                                               const SDLoc &DL, SelectionDAG &DAG,
                                               SmallVectorImpl<SDValue> &Values) const {
  MachineFunction &MF = DAG.getMachineFunction();
  Assignment Arguments(*this, ArrayRef(Parts), CalleeFirst, ArgumentWords);
  if (Arguments.OverflowsSpecialFile)
    reportUnsupported(DAG, DL, TooManySpecial);
  for (auto [Part, Location] : zip(Parts, Arguments.Locations)) {
    if (Location.Reg) {
      Values.push_back(getLiveIn(DAG, DL, Location.Reg, Part.VT));
      continue;
    }
    SDValue Address = addOffset(DAG, DL, getIncomingStackPointer(DAG, DL), Location.Offset);
    if (Arguments.OverflowsSpecialFile)
      Values.push_back(DAG.getUNDEF(Part.VT));
    else if (Part.Flags.isByVal())
      Values.push_back(Address);
    else
      Values.push_back(
          DAG.getLoad(Part.VT, DL, Chain, Address, MachinePointerInfo(),
                      commonAlignment(Align(16), Location.Offset),
                      MachineMemOperand::MOInvariant | MachineMemOperand::MODereferenceable));
  }
  if (!MF.getFunction().hasLocalLinkage() || MF.getFunction().hasAddressTaken())
    for (auto [Part, Value] : zip(Parts, Values))
      Value = extendIncomingValue(DAG, DL, Part, Value);
  if (!IsVariadic || !MF.getFrameInfo().hasVAStart())
    return Chain;

  Q7MachineFunctionInfo &Info = *MF.getInfo<Q7MachineFunctionInfo>();
  unsigned NamedWords = Arguments.Used[Q7_FILE_AR];
  Info.FirstVariadicByte =
      Arguments.StackBytes ? VariadicStackStart + Arguments.StackBytes : 4 * NamedWords;
  Info.ArgumentSaveArea = MF.getFrameInfo().CreateStackObject(4 * ArgumentWords, Align(16), false);
  SDValue SaveArea = DAG.getFrameIndex(Info.ArgumentSaveArea, MVT::i32);
  for (unsigned Word = NamedWords; Word < ArgumentWords; ++Word)
    Chain = DAG.getStore(Chain, DL, getLiveIn(DAG, DL, Q7::A0 + CalleeFirst + Word, MVT::i32),
                         addOffset(DAG, DL, SaveArea, 4 * Word), MachinePointerInfo());
  return Chain;
}

SDValue Q7TargetLowering::LowerCall(CallLoweringInfo &Call,
                                    SmallVectorImpl<SDValue> &Results) const {
  Call.IsTailCall = false; // the callee would have to share our window
  if (std::optional<q7_opcode> Opcode = Q7::getIntrinsicOpcode(Call.CB))
    return lowerIntrinsic(Call, *Opcode, Results);

  SelectionDAG &DAG = Call.DAG;
  const SDLoc &DL = Call.DL;
  MachineFunction &MF = DAG.getMachineFunction();
  Assignment Arguments(*this, ArrayRef(Call.Outs), CallerFirst, ArgumentWords);
  if (Arguments.OverflowsSpecialFile)
    reportUnsupported(DAG, DL, TooManySpecial);
  if (Call.CB && Call.CB->isMustTailCall())
    reportUnsupported(DAG, DL, "the windowed ABI has no tail calls");

  SDValue Chain = DAG.getCALLSEQ_START(Call.Chain, Arguments.StackBytes, 0, DL);
  if (Arguments.StackBytes && !Arguments.OverflowsSpecialFile) {
    SDValue Stack = DAG.getCopyFromReg(Chain, DL, Q7::StackPointer, MVT::i32);
    SmallVector<SDValue, 8> Stores;
    for (auto [Part, Location, Value] : zip(Call.Outs, Arguments.Locations, Call.OutVals)) {
      if (Location.Reg)
        continue;
      SDValue Address = addOffset(DAG, DL, Stack, Location.Offset);
      Align Alignment = commonAlignment(Align(16), Location.Offset);
      auto Slot = MachinePointerInfo::getStack(MF, Location.Offset);
      if (Part.Flags.isByVal())
        copyArgument(DAG, DL, Chain, Stores, Address, Value, Part.Flags);
      else
        Stores.push_back(DAG.getStore(Chain, DL, Value, Address, Slot, Alignment));
    }
    Stores.push_back(Chain);
    Chain = DAG.getTokenFactor(DL, Stores);
  }

  Chain = emitCall(DAG, DL, Chain, Call.Callee, Arguments.Locations, Call.OutVals);
  Chain = DAG.getCALLSEQ_END(Chain, Arguments.StackBytes, 0, Chain.getValue(1), DL);

  SDValue Glue = Chain.getValue(1);
  Assignment Returned(*this, ArrayRef(Call.Ins), CallerFirst, ResultWords);
  for (auto [Part, Location] : zip(Call.Ins, Returned.Locations)) {
    Results.push_back(DAG.getCopyFromReg(Chain, DL, Location.Reg, Part.VT, Glue));
    Chain = Results.back().getValue(1);
    Glue = Results.back().getValue(2);
    if (!Call.CB || !isDefinedInModule(Call.CB->getCalledFunction()))
      Results.back() = extendIncomingValue(DAG, DL, Part, Results.back());
  }
  return Chain;
}

bool Q7TargetLowering::CanLowerReturn(CallingConv::ID, MachineFunction &, bool,
                                      const SmallVectorImpl<ISD::OutputArg> &Parts, LLVMContext &,
                                      const Type *) const {
  return !Assignment(*this, ArrayRef(Parts), CalleeFirst, ResultWords).StackBytes;
}

SDValue Q7TargetLowering::LowerReturn(SDValue Chain, CallingConv::ID, bool,
                                      const SmallVectorImpl<ISD::OutputArg> &Parts,
                                      const SmallVectorImpl<SDValue> &Values, const SDLoc &DL,
                                      SelectionDAG &DAG) const {
  Assignment Returned(*this, ArrayRef(Parts), CalleeFirst, ResultWords);
  SmallVector<SDValue, 8> Operands(1);
  if (SDValue Glue = copyToRegisters(DAG, DL, Chain, Returned.Locations, Values, Operands))
    Operands.push_back(Glue);
  Operands[0] = Chain;
  return DAG.getNode(Q7ISD::RETURN, DL, MVT::Other, Operands);
}

SDValue Q7TargetLowering::lowerStackOperation(SDValue Op, SelectionDAG &DAG) const {
  SDLoc DL(Op);
  SDValue Chain = Op.getOperand(0);
  auto GetWord = [&](int64_t Value) { return DAG.getSignedConstant(Value, DL, MVT::i32); };
  switch (Op.getOpcode()) {
  case ISD::FRAMEADDR:
    return Op.getConstantOperandVal(0) ? GetWord(0) : getIncomingStackPointer(DAG, DL);
  case ISD::RETURNADDR:
    return Op.getConstantOperandVal(0) ? GetWord(0)
                                       : getLiveIn(DAG, DL, Q7::ReturnAddressCopy, MVT::i32);
  case ISD::STACKRESTORE:
    DAG.getMachineFunction().getFrameInfo().setHasOpaqueSPAdjustment(true);
    return moveStackPointer(DAG, DL, Chain, Op.getOperand(1));
  case ISD::DYNAMIC_STACKALLOC: {
    SDValue Old = DAG.getCopyFromReg(Chain, DL, Q7::StackPointer, MVT::i32);
    SDValue New = DAG.getNode(ISD::SUB, DL, MVT::i32, Old, Op.getOperand(1));
    if (int64_t Alignment = Op.getConstantOperandVal(2))
      New = DAG.getNode(ISD::AND, DL, MVT::i32, New, GetWord(-Alignment));
    return DAG.getMergeValues({New, moveStackPointer(DAG, DL, Old.getValue(1), New)}, DL);
  }
  case ISD::VASTART: {
    const Q7MachineFunctionInfo &Info = *DAG.getMachineFunction().getInfo<Q7MachineFunctionInfo>();
    SDValue Fields[] = {
        addOffset(DAG, DL, getIncomingStackPointer(DAG, DL), -int(VariadicStackStart)),
        DAG.getFrameIndex(Info.ArgumentSaveArea, MVT::i32), GetWord(Info.FirstVariadicByte)};
    for (auto [Index, Field] : enumerate(Fields))
      Chain = DAG.getStore(Chain, DL, Field, addOffset(DAG, DL, Op.getOperand(1), 4 * Index),
                           MachinePointerInfo());
    return Chain;
  }
  case ISD::VACOPY:
    return DAG.getMemcpy(
        Chain, DL, Op.getOperand(1), Op.getOperand(2), GetWord(12), Align(4), false,
        /*AlwaysInline=*/true, nullptr, std::nullopt, MachinePointerInfo(), MachinePointerInfo());
  default:
    reportUnsupported(DAG, DL, "the va_arg instruction; q7-clang expands va_arg itself");
    return DAG.getMergeValues({DAG.getUNDEF(Op.getValueType()), Chain}, DL);
  }
}
