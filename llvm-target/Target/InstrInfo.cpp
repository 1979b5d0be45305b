// The TargetInstrInfo hooks for copies, constants, spills, commuting and instruction sizes.

#include "llvm-target/MC/Specifiers.h"
#include "llvm-target/Target/MachineFunctionInfo.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

#define GET_INSTRINFO_CTOR_DTOR
#include "Q7GenInstrInfo.inc"

Q7InstrInfo::Q7InstrInfo(const TargetSubtargetInfo &STI)
    : Q7GenInstrInfo(STI, Registers, Q7::CALL_FRAME_SETUP, Q7::CALL_FRAME_DESTROY) {}

MachineInstrBuilder Q7InstrInfo::buildInstr(MachineBasicBlock &Block,
                                            MachineBasicBlock::iterator Before,
                                            unsigned Opcode) const {
  return BuildMI(Block, Before, Block.findDebugLoc(Before), get(Opcode));
}

MachineInstrBuilder Q7InstrInfo::buildInstr(MachineBasicBlock &Block,
                                            MachineBasicBlock::iterator Before, unsigned Opcode,
                                            Register Result) const {
  return buildInstr(Block, Before, Opcode).addDef(Result);
}

void Q7InstrInfo::addConstant(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
                              Register Result, Register Base, int32_t Value) const {
  int64_t Low = int8_t(Value), High = Value - Low;
  if (!isInt<16>(High)) {
    assert(Result != Base && "loading Value would overwrite Base");
    buildInstr(Block, Before, Q7::LOAD_CONSTANT, Result).addImm(Value);
    buildInstr(Block, Before, Q7::ADD, Result).addReg(Result).addReg(Base);
    return;
  }
  if (High)
    buildInstr(Block, Before, Q7::ADDMI, Result).addReg(Base).addImm(High);
  if (Low || !High)
    buildInstr(Block, Before, Q7::ADDI, Result).addReg(High ? Result : Base).addImm(Low);
}

q7_opcode Q7InstrInfo::getCopyOpcode(q7_file_id File) {
  // addi has more slots than any move, and a stage-1 form.
  constexpr q7_opcode Copies[Q7_FILE_COUNT + 1] = {
      Q7_OP_ADDI,      Q7_OP_ORB,         Q7_OP_IVP_MOVVV, Q7_OP_IVP_MB, Q7_OP_IVP_MALIGN,
      Q7_OP_IVP_MOVWW, Q7_OP_IVP_MOVPRPR, Q7_NO_OPCODE,    Q7_NO_OPCODE};
  return Copies[File];
}

MachineInstr *Q7InstrInfo::createCopy(MachineFunction &MF, const DebugLoc &Location, Register To,
                                      Register From) const {
  q7_file_id File = Q7::getRegisterFile(To, MF.getRegInfo());
  if (getCopyOpcode(File) == Q7_NO_OPCODE || File != Q7::getRegisterFile(From, MF.getRegInfo()))
    report_fatal_error("no instruction copies between these registers");
  MachineInstrBuilder Copy =
      BuildMI(MF, Location, get(Q7::toLLVMOpcode(getCopyOpcode(File))), To).addReg(From);
  if (File == Q7_FILE_AR)
    Copy.addImm(0);
  else if (File == Q7_FILE_BR)
    Copy.addReg(From);
  return Copy;
}

std::pair<MachineInstr *, MachineInstr *> Q7InstrInfo::splitShift(MachineInstr &Shift) const {
  assert(Shift.getOpcode() == Q7::SHIFT && "expected a SHIFT pseudo-instruction");
  auto BuildPart = [&](unsigned OpcodeOperand) {
    return BuildMI(*Shift.getMF(), Shift.getDebugLoc(),
                   get(Shift.getOperand(OpcodeOperand).getImm()));
  };
  Shift.clearKillInfo();
  MachineInstrBuilder Setter = BuildPart(4).add(Shift.getOperand(3)), Shifter = BuildPart(5);
  for (unsigned Operand = 0; Operand < Shifter->getDesc().getNumOperands(); ++Operand)
    Shifter.add(Shift.getOperand(Operand));
  return {Setter, Shifter};
}

void Q7InstrInfo::copyPhysReg(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
                              const DebugLoc &Location, Register To, Register From, bool, bool,
                              bool) const {
  Block.insert(Before, createCopy(*Block.getParent(), Location, To, From));
}

namespace {
struct SpillPair {
  unsigned Store, Load;
};
} // namespace

static SpillPair getSpillOpcodes(const TargetRegisterClass *Class) {
  if (Class == &Q7::LANE0RegClass)
    return {Q7::IVP_SSN_2X32_I, Q7::IVP_LSN_2X32_I};
  switch (Q7::getRegisterFile(Class)) {
  case Q7_FILE_AR:
    return {Q7::S32I, Q7::L32I};
  case Q7_FILE_VEC:
    return {Q7::IVP_SV2NX8_I, Q7::IVP_LV2NX8_I};
  case Q7_FILE_VBOOL:
    return {Q7::IVP_SB2N_I, Q7::IVP_LB2N_I};
  case Q7_FILE_VALIGN:
    return {Q7::IVP_SALIGN_I, Q7::IVP_LALIGN_I};
  default:
    return {Q7::SPILL, Q7::RELOAD};
  }
}

static void addSlot(const MachineInstrBuilder &Access, int Slot, MachineMemOperand::Flags Flags) {
  MachineFunction &MF = *Access->getMF();
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  Access.addFrameIndex(Slot).addMemOperand(
      MF.getMachineMemOperand(MachinePointerInfo::getFixedStack(MF, Slot), Flags,
                              Frame.getObjectSize(Slot), Frame.getObjectAlign(Slot)));
  if (Q7::isRealOpcode(Access->getOpcode()))
    Access.addImm(0);
}

void Q7InstrInfo::storeRegToStackSlot(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
                                      Register Value, bool Kills, int Slot,
                                      const TargetRegisterClass *Class, Register,
                                      MachineInstr::MIFlag Flags) const {
  // A stack ID of its own keeps StackSlotColoring from merging this slot with a vector's, which may
  // lie beyond the offset range of l32i. Frame lowering resets it.
  MachineFunction &MF = *Block.getParent();
  if (!MF.getProperties().hasNoVRegs() && MF.getFrameInfo().isSpillSlotObjectIndex(Slot) &&
      Q7::ARRegClass.hasSubClassEq(Class))
    MF.getFrameInfo().setStackID(Slot, TargetStackID::SGPRSpill);
  addSlot(buildInstr(Block, Before, getSpillOpcodes(Class).Store)
              .addReg(Value, getKillRegState(Kills))
              .setMIFlag(Flags),
          Slot, MachineMemOperand::MOStore);
}

void Q7InstrInfo::loadRegFromStackSlot(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
                                       Register Value, int Slot, const TargetRegisterClass *Class,
                                       Register, unsigned, MachineInstr::MIFlag Flags) const {
  addSlot(buildInstr(Block, Before, getSpillOpcodes(Class).Load, Value).setMIFlag(Flags), Slot,
          MachineMemOperand::MOLoad);
}

/// The register that MI moves to or from a spill slot.
static Register getSpilledRegister(const MachineInstr &MI, int &Slot) {
  if (MI.isInlineAsm() || MI.getNumOperands() < 2 || !MI.getOperand(1).isFI())
    return {};
  Slot = MI.getOperand(1).getIndex();
  if (!MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(Slot))
    return {};
  return MI.getOperand(0).getReg();
}

Register Q7InstrInfo::isLoadFromStackSlot(const MachineInstr &MI, int &Slot) const {
  return MI.mayLoad() ? getSpilledRegister(MI, Slot) : Register();
}

Register Q7InstrInfo::isStoreToStackSlot(const MachineInstr &MI, int &Slot) const {
  return MI.mayStore() ? getSpilledRegister(MI, Slot) : Register();
}

bool Q7InstrInfo::expandPostRAPseudo(MachineInstr &MI) const {
  MachineBasicBlock &Block = *MI.getParent();
  if (MI.getOpcode() == Q7::MOVE_STACK)
    buildInstr(Block, MI, Q7::MOVSP, Q7::StackPointer).add(MI.getOperand(0));
  else if (MI.getOpcode() == Q7::LOAD_CONSTANT)
    expandConstant(Block, MI);
  else
    return false;
  MI.eraseFromParent();
  return true;
}

void Q7InstrInfo::expandConstant(MachineBasicBlock &Block, MachineInstr &MI) const {
  Register Result = MI.getOperand(0).getReg();
  MachineOperand High = MI.getOperand(1), Low = High;
  int32_t Value = High.isImm() ? High.getImm() : 0;
  unsigned Zeros = Value ? countr_zero(uint32_t(Value)) : 0;
  // movi and these fit more slots than const16, which is confined to slot 0.
  if (High.isImm() && isInt<16>(Value)) {
    buildInstr(Block, MI, Q7::MOVI, Result).addImm(Value & 255);
    buildInstr(Block, MI, Q7::ADDMI, Result).addReg(Result).addImm(Value & ~255);
  } else if (High.isImm() && isInt<12>(Value >> Zeros)) {
    buildInstr(Block, MI, Q7::MOVI, Result).addImm(Value >> Zeros);
    buildInstr(Block, MI, Q7::SLLI, Result).addReg(Result).addImm(Zeros);
  } else {
    if (High.isImm()) {
      High.setImm(uint32_t(Value) >> 16);
      Low.setImm(Value & 0xffff);
    } else {
      High.setTargetFlags(Q7::S_Hi);
      Low.setTargetFlags(Q7::S_Lo);
    }
    buildInstr(Block, MI, Q7::CONST16, Result).addReg(Result, RegState::Undef).add(High);
    buildInstr(Block, MI, Q7::CONST16, Result).addReg(Result).add(Low);
  }
}

bool Q7InstrInfo::isReMaterializableImpl(const MachineInstr &MI) const {
  // Repeating an addition is free only when its base is the stack pointer.
  if (MI.getOpcode() == Q7::ADDI || MI.getOpcode() == Q7::ADDMI)
    return MI.getOperand(1).isFI();
  return TargetInstrInfo::isReMaterializableImpl(MI);
}

/// wvec and valign have four registers each, so rematerializing is cheaper than a long live range.
static bool writesScarceFile(const MachineInstr &MI) {
  return Q7::isRealOpcode(MI.getOpcode()) && !MI.mayLoadOrStore() &&
         any_of(ArrayRef(Q7::getInstrDesc(MI.getOpcode()).operands,
                         Q7::getInstrDesc(MI.getOpcode()).operand_count),
                [](const q7_operand &Operand) {
                  return Operand.is_written &&
                         (Operand.file == Q7_FILE_WVEC || Operand.file == Q7_FILE_VALIGN);
                });
}

// LLVM does not track the liveness of reserved registers, so MachineLICM cannot tell whether the
// loop needs the previous value of a state register.
bool Q7InstrInfo::shouldHoist(const MachineInstr &MI, const MachineLoop *) const {
  return !writesScarceFile(MI) &&
         !(Q7::isRealOpcode(MI.getOpcode()) && Q7::getInstrDesc(MI.getOpcode()).writes);
}

bool Q7InstrInfo::isAsCheapAsAMove(const MachineInstr &MI) const {
  return MI.isAsCheapAsAMove() || writesScarceFile(MI);
}

// Tail duplication can put the start of one iteration behind the end of the last, where an IR
// pointer stands for two addresses. The schedulers must not compare those.
MachineInstr &Q7InstrInfo::duplicate(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
                                     const MachineInstr &Original) const {
  MachineFunction &MF = *Block.getParent();
  MachineInstr &Copy = TargetInstrInfo::duplicate(Block, Before, Original);
  SmallVector<MachineMemOperand *, 2> Accesses(Copy.memoperands());
  for (MachineMemOperand *&Access : Accesses)
    if (Access->getValue())
      Access = MF.getMachineMemOperand(Access, MachinePointerInfo(), Access->getSize());
  Copy.setMemRefs(MF, Accesses);
  return Copy;
}

static bool isConditionalMove(const MachineInstr &MI) {
  return Q7::isRealOpcode(MI.getOpcode()) && !MI.isBranch() &&
         Q7::getInstrDesc(MI.getOpcode()).inverse_form != Q7_NO_OPCODE;
}

bool Q7InstrInfo::findCommutedOpIndices(const MachineInstr &MI, unsigned &First,
                                        unsigned &Second) const {
  if (!MI.isCommutable())
    return false;
  // The old values of updated operands come first, and only a conditional move can trade its own.
  unsigned Source = MI.getNumExplicitDefs();
  while (!isConditionalMove(MI) && MI.getOperand(Source).isReg() && MI.getOperand(Source).isTied())
    ++Source;
  return fixCommutedOpIndices(First, Second, Source, Source + 1) && MI.getOperand(First).isReg() &&
         MI.getOperand(Second).isReg();
}

MachineInstr *Q7InstrInfo::commuteInstructionImpl(MachineInstr &MI, bool MakesNew, unsigned First,
                                                  unsigned Second) const {
  MachineInstr *Commuted = TargetInstrInfo::commuteInstructionImpl(MI, MakesNew, First, Second);
  if (Commuted && isConditionalMove(*Commuted))
    Commuted->setDesc(get(Q7::toLLVMOpcode(Q7::getInstrDesc(Commuted->getOpcode()).inverse_form)));
  return Commuted;
}

unsigned Q7InstrInfo::getInstSizeInBytes(const MachineInstr &MI) const {
  const MachineFunction &MF = *MI.getMF();
  if (MI.isMetaInstruction())
    return 0;
  if (MI.isInlineAsm())
    return getInlineAsmLength(MI.getOperand(0).getSymbolName(), *MF.getTarget().getMCAsmInfo());
  if (MI.getOpcode() == Q7::KERNEL) {
    const Q7Kernel &Kernel = MF.getInfo<Q7MachineFunctionInfo>()->getKernel(MI);
    return Q7_MAX_BYTES * (Kernel.Bundles.size() + 2);
  }
  // Two operations may take a wide bundle between them.
  bool IsScalar = Q7::isRealOpcode(MI.getOpcode()) &&
                  Q7::getInstrDesc(MI.getOpcode()).slots >> Q7_SLOT_INST & 1;
  return IsScalar ? Q7_MAX_BYTES / 2 : Q7_MAX_BYTES;
}
