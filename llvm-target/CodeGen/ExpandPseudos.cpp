// Expands the pseudo-instructions that need scratch state. Shifts go through SAR; spills and copies
// that no single instruction does go through virtual registers, which frame lowering scavenges.
//
//   $a2 = SHIFT $a2, $a2, $a3, SSR, SRA   ->   SSR $a3; $a2 = SRA $a2

#include "llvm-target/Passes.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace {

/// Writes the sequence that replaces one instruction.
class PseudoExpander {
public:
  explicit PseudoExpander(MachineInstr &MI)
      : MI(MI), MF(*MI.getMF()), TII(*MF.getSubtarget<Q7Subtarget>().getInstrInfo()) {}

  void expandSpill(Register Value);
  void expandReload(Register Value);
  void expandCopy(Register To, Register From);

private:
  q7_file_id getRegisterFile(Register Reg) const {
    return Q7::getRegisterFile(Reg, MF.getRegInfo());
  }
  MachineInstrBuilder emitInstruction(unsigned Opcode) {
    return TII.buildInstr(*MI.getParent(), MI, Opcode);
  }

  void emitDef(Register Result, unsigned Opcode, ArrayRef<Register> Sources,
               std::optional<int> Immediate = {}) {
    MachineInstrBuilder Built = emitInstruction(Opcode).addDef(Result);
    for (Register Source : Sources)
      Built.addReg(Source);
    if (Immediate)
      Built.addImm(*Immediate);
  }

  Register createScratchRegister(unsigned Opcode) {
    return MF.getRegInfo().createVirtualRegister(
        Q7::getRegisterClass(Q7::getInstrDesc(Opcode).operands[0].file));
  }

  Register emitOperation(unsigned Opcode, ArrayRef<Register> Sources,
                         std::optional<int> Immediate = {}) {
    Register Result = createScratchRegister(Opcode);
    emitDef(Result, Opcode, Sources, Immediate);
    return Result;
  }

  Register splatBytes(int Value) {
    return emitOperation(Q7::IVP_MOVVA8, emitOperation(Q7::MOVI, {}, Value));
  }

  void emitStore(unsigned Opcode, Register Value, int Offset = 0) {
    emitInstruction(Opcode).addReg(Value).add(MI.getOperand(1)).addImm(Offset).cloneMemRefs(MI);
  }

  Register emitLoad(unsigned Opcode, int Offset = 0) {
    Register Result = createScratchRegister(Opcode);
    emitInstruction(Opcode).addDef(Result).add(MI.getOperand(1)).addImm(Offset).cloneMemRefs(MI);
    return Result;
  }

  void readFlag(Register To, Register Flag);
  void writeFlag(Register Flag, Register From);

  MachineInstr &MI;
  MachineFunction &MF;
  const Q7InstrInfo &TII;
};

void PseudoExpander::readFlag(Register To, Register Flag) {
  emitDef(To, Q7::RSR_BR, {});
  MachineInstrBuilder(MF, MI.getPrevNode()).addReg(Flag, RegState::Implicit);
  emitInstruction(Q7::EXTUI).addDef(To).addReg(To).addImm(Flag - Q7::B0).addImm(1);
}

// Only the whole file can be written: flip the one bit if it differs.
void PseudoExpander::writeFlag(Register Flag, Register From) {
  int Bit = Flag - Q7::B0;
  Register Flags = emitOperation(Q7::RSR_BR, {}), Change = emitOperation(Q7::SRLI, Flags, Bit);
  emitDef(Change, Q7::XOR, {Change, From});
  emitInstruction(Q7::EXTUI).addDef(Change).addReg(Change).addImm(0).addImm(1);
  if (Bit)
    emitDef(Change, Q7::SLLI, Change, Bit);
  emitDef(Flags, Q7::XOR, {Flags, Change});
  emitInstruction(Q7::WSR_BR).addReg(Flags).addReg(Flag, RegState::ImplicitDefine);
}

// An accumulator is saved as 24-bit lanes, which overlay the wider ones: the low byte of each,
// then the upper 16 bits of the even and of the odd ones. Multiplies put those back together.
void PseudoExpander::expandSpill(Register Value) {
  switch (getRegisterFile(Value)) {
  case Q7_FILE_WVEC: {
    emitStore(Q7::IVP_SV2NX8_I, emitOperation(Q7::IVP_PACKL2NX24, Value));
    Register Eight = emitOperation(Q7::MOVI, {}, 8);
    emitStore(Q7::IVP_SV2NX8_I, emitOperation(Q7::IVP_PACKVRNR2NX24_0, {Value, Eight}), 64);
    emitStore(Q7::IVP_SV2NX8_I, emitOperation(Q7::IVP_PACKVRNR2NX24_1, {Value, Eight}), 128);
    break;
  }
  case Q7_FILE_PR:
    emitStore(Q7::IVP_SSN_4X64_I, emitOperation(Q7::IVP_MOVVPR, Value));
    break;
  case Q7_FILE_GVR:
    emitStore(Q7::IVP_SV2NX8_I, emitOperation(Q7::IVP_GATHERDNX16, Value));
    break;
  default: {
    Register Bit = createScratchRegister(Q7::RSR_BR);
    readFlag(Bit, Value);
    emitStore(Q7::S32I, Bit);
  }
  }
}

void PseudoExpander::expandReload(Register Value) {
  switch (getRegisterFile(Value)) {
  case Q7_FILE_WVEC: {
    Register Half = splatBytes(128);
    Register Even = emitLoad(Q7::IVP_LV2NX8_I, 64), Odd = emitLoad(Q7::IVP_LV2NX8_I, 128);
    emitDef(Value, Q7::IVP_MULUSI2NX8X16, {Half, Odd, Even});
    emitDef(Value, Q7::IVP_MULUSAI2NX8X16, {Value, Half, Odd, Even});
    Register One = splatBytes(1);
    emitDef(Value, Q7::IVP_MULUUA2NX8, {Value, emitLoad(Q7::IVP_LV2NX8_I), One});
    break;
  }
  case Q7_FILE_PR:
    emitDef(Value, Q7::IVP_EXTRPR64N_4X64, emitLoad(Q7::IVP_LSN_4X64_I), 0);
    break;
  case Q7_FILE_GVR:
    emitDef(Value, Q7::IVP_MOVGATHERD, emitLoad(Q7::IVP_LV2NX8_I));
    break;
  default:
    writeFlag(Value, emitLoad(Q7::L32I));
  }
}

void PseudoExpander::expandCopy(Register To, Register From) {
  if (getRegisterFile(To) == Q7_FILE_GVR)
    emitDef(To, Q7::IVP_MOVGATHERD, emitOperation(Q7::IVP_GATHERDNX16, From));
  else if (getRegisterFile(To) == Q7_FILE_BR)
    writeFlag(To, From);
  else
    readFlag(To, From);
}

/// Erases the writes of a value that SAR already holds.
void removeRedundantSarWrites(MachineBasicBlock &Block) {
  const MachineInstr *LastWrite = nullptr;
  for (MachineInstr &MI : make_early_inc_range(Block)) {
    bool WritesSar = MI.definesRegister(Q7::SAR, nullptr);
    if (WritesSar && !MI.isInlineAsm() && !MI.hasUnmodeledSideEffects()) {
      if (LastWrite && LastWrite->isIdenticalTo(MI))
        MI.eraseFromParent();
      else
        LastWrite = &MI;
    } else if (LastWrite &&
               (WritesSar || MI.isCall() || any_of(MI.all_defs(), [&](const MachineOperand &Def) {
                  return LastWrite->readsRegister(Def.getReg(), nullptr);
                }))) {
      LastWrite = nullptr;
    }
  }
}

bool needsScratch(const MachineInstr &Copy) {
  const MachineRegisterInfo &MRI = Copy.getMF()->getRegInfo();
  q7_file_id To = Q7::getRegisterFile(Copy.getOperand(0).getReg(), MRI);
  q7_file_id From = Q7::getRegisterFile(Copy.getOperand(1).getReg(), MRI);
  return !Copy.getOperand(1).isUndef() &&
         (To == Q7_FILE_GVR || (To == Q7_FILE_BR) != (From == Q7_FILE_BR));
}

struct ExpandPseudos : MachineFunctionPass {
  static char ID;
  ExpandPseudos() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    for (MachineBasicBlock &Block : MF) {
      for (MachineInstr &MI : make_early_inc_range(Block))
        Q7::expandScratchPseudo(MI);
      removeRedundantSarWrites(Block);
    }
    if (MF.getRegInfo().getNumVirtRegs())
      MF.getProperties().resetNoVRegs();
    return true;
  }
};

} // namespace

bool Q7::expandScratchPseudo(MachineInstr &MI) {
  if (MI.getOpcode() == SHIFT) {
    auto [SarWrite, Shifter] =
        MI.getMF()->getSubtarget<Q7Subtarget>().getInstrInfo()->splitShift(MI);
    MI.getParent()->insert(MI, SarWrite);
    MI.getParent()->insert(MI, Shifter);
  } else if (MI.getOpcode() == SPILL) {
    PseudoExpander(MI).expandSpill(MI.getOperand(0).getReg());
  } else if (MI.getOpcode() == RELOAD) {
    PseudoExpander(MI).expandReload(MI.getOperand(0).getReg());
  } else if (MI.isCopy() && needsScratch(MI)) {
    PseudoExpander(MI).expandCopy(MI.getOperand(0).getReg(), MI.getOperand(1).getReg());
  } else {
    return false;
  }
  MI.eraseFromParent();
  return true;
}

Q7_DEFINE_PASS(ExpandPseudos);
