// Reloads the splat constants of a float loop at each use. A polynomial's coefficients would
// otherwise occupy the registers that overlapping iterations needs. Float arithmetic leaves the
// load slots idle, and a load also replaces the copy that a multiply-add needs of a constant
// addend.
//
//   c = movva32 0x3e2aaaaa
//   loop: p = mula(copy c, p, x)   ->   loop: p = mula(lsr(table, 0), p, x)

#include "llvm-target/CodeGen/Pipeliner/ConstantLoads.h"
#include "lib/isa/intrinsics.h"
#include "llvm-target/CodeGen/Pipeliner/ScheduleExpander.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

static cl::opt<unsigned> MaxResidentInvariants(
    "q7-max-resident-invariants", cl::Hidden, cl::init(12),
    cl::desc("Reload constants in a float loop with more invariant vector registers than this"));

/// The offset of IVP_LSRN_2X32_I reaches this many words.
static constexpr unsigned MaxTableWords = 256;

/// The word in each lane of Reg, if it is a constant.
static std::optional<uint32_t> getSplatConstant(Register Reg, const MachineRegisterInfo &MRI) {
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (Def.isCopy() && Def.getOperand(1).getReg().isVirtual())
    return getSplatConstant(Def.getOperand(1).getReg(), MRI);
  return Def.getOpcode() == IVP_MOVVA32 ? getConstantValue(Def.getOperand(1).getReg(), MRI)
                                        : std::nullopt;
}

void sched::insertConstantLoads(const CountedLoop &L) {
  MachineFunction &MF = *L.Block->getParent();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  const auto &Subtarget = MF.getSubtarget<Q7Subtarget>();
  MapVector<Register, SmallVector<MachineOperand *, 2>> InvariantUses;
  int IdleSlots = 0; // two load slots for each two float operations
  for (MachineInstr &MI : *L.Block) {
    if (!isRealOpcode(MI.getOpcode()))
      continue;
    IdleSlots += q7_operation_infos[toISAOpcode(MI.getOpcode())].uses_float_state;
    IdleSlots -= MI.mayLoadOrStore();
    for (MachineOperand &Use : MI.explicit_uses())
      if (Use.isReg() && getRegisterFile(Use.getReg(), MRI) == Q7_FILE_VEC &&
          MRI.getVRegDef(Use.getReg())->getParent() != L.Block)
        InvariantUses[Use.getReg()].push_back(&Use);
  }
  if (InvariantUses.size() <= MaxResidentInvariants ||
      !Subtarget.maySelectOpcode(Q7_OP_IVP_LSRN_2X32_I))
    return;

  auto Candidates = InvariantUses.takeVector();
  sort(Candidates, [](auto &A, auto &B) {
    return std::pair(A.second.size(), A.first.id()) < std::pair(B.second.size(), B.first.id());
  });
  const Q7InstrInfo &TII = *Subtarget.getInstrInfo();
  Register Table = MRI.createVirtualRegister(&ARRegClass);
  SmallVector<uint32_t> Words;
  for (auto &[Invariant, Uses] : Candidates) {
    std::optional<uint32_t> Word = getSplatConstant(Invariant, MRI);
    if (!Word || int(Uses.size()) > IdleSlots || Words.size() == MaxTableWords)
      continue;
    IdleSlots -= Uses.size();
    for (MachineOperand *Use : Uses) {
      Use->setReg(MRI.createVirtualRegister(&VECRegClass));
      TII.buildInstr(*L.Block, Use->getParent(), IVP_LSRN_2X32_I, Use->getReg())
          .addReg(Table)
          .addImm(sizeof *Word * Words.size())
          .addMemOperand(
              MF.getMachineMemOperand(MachinePointerInfo::getConstantPool(MF),
                                      MachineMemOperand::MOLoad | MachineMemOperand::MOInvariant |
                                          MachineMemOperand::MODereferenceable,
                                      LocationSize::precise(sizeof *Word), Align::Of<uint32_t>()));
    }
    Words.push_back(*Word);
  }
  if (!Words.empty())
    TII.buildInstr(*L.Preheader, L.Preheader->getFirstTerminator(), LOAD_CONSTANT, Table)
        .addConstantPoolIndex(MF.getConstantPool()->getConstantPoolIndex(
            ConstantDataArray::get(MF.getFunction().getContext(), Words), Align::Of<uint32_t>()));
}
