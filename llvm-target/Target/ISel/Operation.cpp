// Builds operation nodes, and lowers calls to llvm.q7.* to them.

#include "llvm-target/Target/ISel/Operation.h"
#include "llvm-target/Target/ISel/Lowering.h"
#include "llvm-target/Target/RegisterInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

static void appendOperands(SelectionDAG &DAG, const SDLoc &DL, unsigned Opcode,
                           ArrayRef<SDValue> Operands, SmallVectorImpl<SDValue> &List) {
  List.push_back(DAG.getTargetConstant(Opcode, DL, MVT::i32));
  size_t First = List.size();
  append_range(List, Operands);
  if (!Q7::isRealOpcode(Opcode))
    return;
  const q7_instruction &Desc = Q7::getInstrDesc(Opcode);
  for (const q7_operand &Operand : ArrayRef(Desc.operands, Desc.operand_count)) {
    if (!Operand.is_read)
      continue;
    SDValue &Value = List[First++];
    if (Operand.file == Q7_IMMEDIATE)
      Value =
          DAG.getSignedTargetConstant(cast<ConstantSDNode>(Value)->getSExtValue(), DL, MVT::i32);
  }
}

SDValue Q7::getOperation(SelectionDAG &DAG, const SDLoc &DL, unsigned Opcode, ArrayRef<EVT> Results,
                         ArrayRef<SDValue> Operands) {
  SmallVector<SDValue, 8> List;
  appendOperands(DAG, DL, Opcode, Operands, List);
  return DAG.getNode(Q7ISD::OPERATION, DL, Results, List);
}

SDValue Q7::getMemoryOperation(SelectionDAG &DAG, const SDLoc &DL, unsigned Opcode,
                               ArrayRef<EVT> Results, SDValue Chain, ArrayRef<SDValue> Operands,
                               MachineMemOperand *Memory) {
  SmallVector<SDValue, 8> List = {Chain};
  appendOperands(DAG, DL, Opcode, Operands, List);
  SmallVector<EVT, 4> Types(Results);
  Types.push_back(MVT::Other);
  if (!Memory)
    return DAG.getNode(Q7ISD::CHAINED_OPERATION, DL, Types, List);
  return DAG.getMemIntrinsicNode(Q7ISD::MEMORY_OPERATION, DL, DAG.getVTList(Types), List, MVT::i8,
                                 Memory);
}

/// Why the call's arguments and results do not fit the instruction, or an empty string.
static std::string findMismatch(const TargetLowering::CallLoweringInfo &Call,
                                const q7_instruction &Desc) {
  const TargetLowering &TLI = Call.DAG.getTargetLoweringInfo();
  auto FitsOperand = [&](MVT Type, const q7_operand &Operand) {
    return Q7::getRegisterFile(TLI.getRegClassFor(Type)) == Operand.file;
  };
  unsigned Read = 0, Written = 0;
  for (const q7_operand &Operand : ArrayRef(Desc.operands, Desc.operand_count)) {
    if (Operand.is_written &&
        (Written == Call.Ins.size() || !FitsOperand(Call.Ins[Written].VT, Operand)))
      return formatv("needs a result of file {}", q7_files[Operand.file].name);
    Written += Operand.is_written;
    if (!Operand.is_read)
      continue;
    if (Read == Call.OutVals.size())
      return "has too few arguments";
    SDValue Value = Call.OutVals[Read++];
    if (Operand.file != Q7_IMMEDIATE) {
      if (!FitsOperand(Value.getSimpleValueType(), Operand))
        return formatv("needs argument {} to be of file {}", Read, q7_files[Operand.file].name);
    } else if (auto *Constant = dyn_cast<ConstantSDNode>(Value);
               !Constant || !q7_is_in_range(&Operand.range, Constant->getSExtValue())) {
      return formatv("needs argument {} to be a constant from {} to {} in steps of {}", Read,
                     Operand.range.min, Operand.range.max, Operand.range.step);
    }
  }
  return Read == Call.OutVals.size() && Written == Call.Ins.size() ? "" : "has too many operands";
}

static MachineMemOperand *createMemOperand(const CallBase &Call, const q7_instruction &Desc,
                                           MachineFunction &MF) {
  MachineMemOperand::Flags Flags = MachineMemOperand::MONone;
  if (Desc.may_load)
    Flags |= MachineMemOperand::MOLoad;
  if (Desc.may_store)
    Flags |= MachineMemOperand::MOStore;
  if (Desc.has_side_effects)
    Flags |= MachineMemOperand::MOVolatile;

  const Use *Pointer = find_if(Call.args(), [](Value *V) { return V->getType()->isPointerTy(); });
  MachinePointerInfo Location;
  if (Pointer != Call.arg_end())
    Location = MachinePointerInfo(Pointer->get());
  // Aligning accesses touch whole 64-byte lines, and an index may point anywhere in the object.
  bool IsExact = Desc.mode == Q7_MODE_OFFSET && cast<ConstantInt>(Pointer[1])->isZero();
  IsExact |= Desc.mode == Q7_MODE_POST_OFFSET || Desc.mode == Q7_MODE_POST_INDEX;
  LocationSize Size = IsExact && !Desc.is_aligning ? LocationSize::precise(Desc.access_bytes)
                                                   : LocationSize::beforeOrAfterPointer();
  return MF.getMachineMemOperand(Location, Flags, Size, Align(1), Call.getAAMetadata());
}

SDValue Q7TargetLowering::lowerIntrinsic(CallLoweringInfo &Call, q7_opcode Opcode,
                                         SmallVectorImpl<SDValue> &Results) const {
  SelectionDAG &DAG = Call.DAG;
  const q7_instruction &Desc = q7_instructions[Opcode];
  SmallVector<EVT, 4> Types;
  for (const ISD::InputArg &Result : Call.Ins)
    Types.push_back(Result.VT);

  bool IsControl = Desc.is_branch || Desc.is_call || Desc.is_return;
  std::string Mismatch = IsControl ? "has no intrinsic" : findMismatch(Call, Desc);
  if (!Mismatch.empty()) {
    reportUnsupported(DAG, Call.DL, Twine(Desc.mnemonic) + " " + Mismatch);
    for (EVT Type : Types)
      Results.push_back(DAG.getUNDEF(Type));
    return Call.Chain;
  }

  bool UsesMemory = Desc.may_load || Desc.may_store;
  bool IsChained = UsesMemory || Types.empty() || !Call.CB->doesNotAccessMemory();
  SDValue Node =
      !IsChained
          ? Q7::getOperation(DAG, Call.DL, Q7::toLLVMOpcode(Opcode), Types, Call.OutVals)
          : Q7::getMemoryOperation(
                DAG, Call.DL, Q7::toLLVMOpcode(Opcode), Types, Call.Chain, Call.OutVals,
                UsesMemory ? createMemOperand(*Call.CB, Desc, DAG.getMachineFunction()) : nullptr);

  for (const q7_operand &Operand : ArrayRef(Desc.operands, Desc.operand_count)) {
    if (!Operand.is_written)
      continue;
    SDValue Result = Node.getValue(Operand.def_index);
    // The intrinsic returns the increment. Adding it to the old pointer folds to the new pointer.
    if (Operand.is_pointer)
      Result = DAG.getNode(ISD::SUB, Call.DL, MVT::i32, Result,
                           Call.OutVals[Operand.use_index - Types.size()]);
    Results.push_back(Result);
  }
  return IsChained ? Node.getValue(Types.size()) : Call.Chain;
}
