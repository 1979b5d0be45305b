// The instructions that a core file removes, or tells the compiler to avoid.

#include "llvm-target/Target/Availability.h"
#include "lib/isa/core_file.h"
#include "llvm-target/Intrinsics/AvoidedOpcodes.h"
#include "llvm-target/Q7.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;

/// Whether Opcode is an instruction that the final code of M must not contain.
static bool isUnavailable(unsigned Opcode, const Module &M) {
  q7_opcode Record = Q7::toISAOpcode(Opcode);
  return Q7::isRealOpcode(Opcode) && !q7_is_selectable(Record) &&
         !(q7_instructions[Record].slots && Q7::isOpcodeRequested(M, Record));
}

/// Returns null if there is no equivalent sequence.
static SDValue buildEquivalentNodes(SDNode *N, SelectionDAG &DAG) {
  using namespace Q7;
  auto Emit = [&](unsigned Opcode, auto... Operands) {
    return SDValue(DAG.getMachineNode(Opcode, N, MVT::i32, ArrayRef<SDValue>{Operands...}), 0);
  };
  auto GetImmediate = [&](int64_t Value) {
    return DAG.getSignedTargetConstant(Value, N, MVT::i32);
  };
  auto GetLowHalf = [&](SDValue V) { return Emit(EXTUI, V, GetImmediate(0), GetImmediate(16)); };
  auto GetHighHalf = [&](SDValue V) { return Emit(EXTUI, V, GetImmediate(16), GetImmediate(16)); };
  if (!N->getNumOperands())
    return {};
  SDValue A = N->ops().front(), B = N->ops().back();
  switch (unsigned Opcode = N->getMachineOpcode()) {
  case ADDX2:
  case ADDX4:
  case ADDX8:
    return Emit(ADD, Emit(SLLI, A, GetImmediate(Opcode - ADDX2 + 1)), B);
  case SUBX2:
  case SUBX4:
  case SUBX8:
    return Emit(SUB, Emit(SLLI, A, GetImmediate(Opcode - SUBX2 + 1)), B);
  case NEG:
    return Emit(SUB, Emit(MOVI, GetImmediate(0)), A);
  case ABS:
    return Emit(MOVLTZ, A, Emit(NEG, A), A);
  case MIN:
  case MINU:
    return Emit(MOVNEZ, B, A, Emit(Opcode == MIN ? SALT : SALTU, A, B));
  case MAX:
  case MAXU:
    return Emit(MOVNEZ, A, B, Emit(Opcode == MAX ? SALT : SALTU, A, B));
  case SEXT: {
    SDValue Amount = GetImmediate(31 - B->getAsZExtVal());
    return Emit(SRAI, Emit(SLLI, A, Amount), Amount);
  }
  case CLAMPS: {
    int64_t Limit = int64_t(1) << B->getAsZExtVal();
    return Emit(MIN, Emit(MAX, A, Emit(LOAD_CONSTANT, GetImmediate(-Limit))),
                Emit(LOAD_CONSTANT, GetImmediate(Limit - 1)));
  }
  case MUL16S:
    return Emit(MULL, Emit(SEXT, A, GetImmediate(15)), Emit(SEXT, B, GetImmediate(15)));
  case MUL16U:
    return Emit(MULL, GetLowHalf(A), GetLowHalf(B));
  case MULUH: {
    SDValue Carry = GetHighHalf(Emit(MULL, GetLowHalf(A), GetLowHalf(B)));
    SDValue First = Emit(ADD, Emit(MULL, GetHighHalf(A), GetLowHalf(B)), Carry);
    SDValue Second = Emit(ADD, Emit(MULL, GetLowHalf(A), GetHighHalf(B)), GetLowHalf(First));
    return Emit(ADD, Emit(MULL, GetHighHalf(A), GetHighHalf(B)),
                Emit(ADD, GetHighHalf(First), GetHighHalf(Second)));
  }
  case MULSH:
    return Emit(SUB, Emit(MULUH, A, B),
                Emit(ADD, Emit(AND, Emit(SRAI, A, GetImmediate(31)), B),
                     Emit(AND, Emit(SRAI, B, GetImmediate(31)), A)));
  default:
    return {};
  }
}

void Q7::replaceUnavailableNodes(SelectionDAG &DAG) {
  const Module &M = *DAG.getMachineFunction().getFunction().getParent();
  // A sequence may need replacing too. Each change can delete nodes, so the search starts again.
  auto ReplaceNode = [&](SDNode &N) {
    SDValue Equivalent =
        N.isMachineOpcode() && !N.use_empty() && isUnavailable(N.getMachineOpcode(), M)
            ? buildEquivalentNodes(&N, DAG)
            : SDValue();
    if (Equivalent)
      DAG.ReplaceAllUsesOfValueWith(SDValue(&N, 0), Equivalent);
    return bool(Equivalent);
  };
  while (q7_loaded_core && any_of(DAG.allnodes(), ReplaceNode))
    DAG.RemoveDeadNodes();
}

void Q7::reportUnavailableInstructions(const MachineFunction &MF) {
  if (!q7_loaded_core)
    return;
  const Function &F = MF.getFunction();
  SmallDenseSet<unsigned> Reported;
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs()) {
      if (!isUnavailable(MI.getOpcode(), *F.getParent()) || !Reported.insert(MI.getOpcode()).second)
        continue;
      const q7_instruction &Desc = getInstrDesc(MI.getOpcode());
      F.getContext().diagnose(DiagnosticInfoUnsupported(
          F,
          "this code needs the instruction " + Twine(Desc.mnemonic) + ", which " +
              q7_loaded_core->path + (Desc.slots ? " says to avoid" : " lacks"),
          MI.getDebugLoc()));
    }
}
