// Folds address arithmetic into vector memory instructions: a stream's pointer result replaces the
// addition that computes the same value, a loop's pointer step becomes a post-increment, and a sum
// that only serves as an address becomes an indexed access. Any other step of a loop's variable
// moves behind the old value's last use, so that both can have one register.
//
//   %v = IVP_LV2NX8_I %p, 0   ->   %v, %q = IVP_LV2NX8_IP %p, 64
//   %q = ADDI %p, 64

#include "llvm-target/Passes.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::Q7;

namespace {

/// A value as a register, plus another if there is one, plus a constant.
using Sum = std::tuple<Register, Register, int32_t>;

class BlockFolder {
public:
  explicit BlockFolder(MachineBasicBlock &Block)
      : Block(Block), MRI(Block.getParent()->getRegInfo()),
        Subtarget(Block.getParent()->getSubtarget<Q7Subtarget>()) {}

  void run() {
    SmallVector<MachineInstr *> Accesses;
    for (MachineInstr &MI : Block) {
      Position.try_emplace(&MI, Position.size());
      if (!isRealOpcode(MI.getOpcode()))
        continue;
      if (getInstrDesc(MI.getOpcode()).mode != Q7_MODE_NO_ADDRESS &&
          q7_find_pointer_operand(&getInstrDesc(MI.getOpcode())) >= 0 &&
          getPointerOperand(MI).isReg())
        Accesses.push_back(&MI);
      else if (std::optional<Sum> Value = matchSum(MI))
        Additions[Sums[MI.getOperand(0).getReg()] = *Value].push_back(MI.getOperand(0).getReg());
    }
    for (MachineInstr *&Access : Accesses)
      if (getInstrDesc(Access->getOpcode()).mode != Q7_MODE_OFFSET)
        shareResult(*std::exchange(Access, nullptr));
    // The last access through a pointer steps it.
    for (MachineInstr *Access : reverse(Accesses))
      if (Access && (&getPointerOperand(*Access))[1].getImm() == 0 && !foldStep(*Access))
        foldIndex(*Access);
  }

private:
  Sum getSum(Register Reg) const { return Sums.lookup_or(Reg, Sum(Reg, {}, 0)); }

  Sum addOperandToSum(Register Base, const MachineOperand &Addend) const {
    auto [Root, Index, Offset] = getSum(Base);
    const MachineInstr *Def = Addend.isReg() ? MRI.getVRegDef(Addend.getReg()) : nullptr;
    bool IsConstant = Def && (Def->getOpcode() == MOVI || Def->getOpcode() == LOAD_CONSTANT) &&
                      Def->getOperand(1).isImm();
    if (Addend.isImm() || IsConstant)
      return {Root, Index, uint32_t(Offset) + (IsConstant ? Def->getOperand(1) : Addend).getImm()};
    Base = ReplacedSums.lookup_or(Base, Base);
    return {std::min(Base.id(), Addend.getReg().id()), std::max(Base.id(), Addend.getReg().id()),
            0};
  }

  std::optional<Sum> matchSum(const MachineInstr &MI) const {
    if (!is_contained({ADD, ADDI, ADDMI}, MI.getOpcode()) || !MI.getOperand(1).isReg())
      return {};
    return addOperandToSum(MI.getOperand(1).getReg(), MI.getOperand(2));
  }

  bool isAfter(const MachineInstr &User, const MachineInstr &MI) const {
    return User.getParent() != &Block || User.isPHI() ||
           Position.lookup(&User) > Position.lookup(&MI);
  }

  void shareResult(MachineInstr &Access) {
    const q7_instruction &Desc = getInstrDesc(Access.getOpcode());
    const MachineOperand *Pointer = &getPointerOperand(Access);
    if (!is_contained({Q7_MODE_POST_SIZE, Q7_MODE_POST_OFFSET, Q7_MODE_POST_INDEX}, Desc.mode))
      return;
    Sum Stepped = addOperandToSum(
        Pointer->getReg(),
        Desc.mode == Q7_MODE_POST_SIZE ? MachineOperand::CreateImm(Desc.access_bytes) : Pointer[1]);
    MachineOperand &Result = Access.getOperand(Access.findTiedOperandIdx(Pointer->getOperandNo()));
    Result.setIsDead(false);
    Sums[Result.getReg()] = Stepped;
    for (Register Same : Additions.lookup(Stepped)) {
      ReplacedSums[Result.getReg()] = Same;
      auto Uses = to_vector(make_pointer_range(MRI.use_operands(Same)));
      erase_if(Uses, [&](MachineOperand *Use) { return !isAfter(*Use->getParent(), Access); });
      for (MachineOperand *Use : Uses)
        Use->setReg(Result.getReg());
    }
    MRI.clearKillFlags(Result.getReg());
  }

  /// Rebuilds Access in another addressing mode. Stepped is the new pointer, if the mode has one.
  MachineInstr *rebuildAccess(MachineInstr &Access, q7_opcode Form, Register Base,
                              const MachineOperand &Addend, Register Stepped) {
    const q7_instruction &Old = getInstrDesc(Access.getOpcode()), &New = q7_instructions[Form];
    int Pointer = q7_find_pointer_operand(&New);
    MachineInstrBuilder Built =
        Subtarget.getInstrInfo()->buildInstr(Block, Access, toLLVMOpcode(Form));
    for (int Index = 0; Index < New.operand_count; ++Index)
      if (New.operands[Index].is_written)
        Built.addDef(Index == Pointer ? Stepped
                                      : Access.getOperand(Old.operands[Index].def_index).getReg());
    for (int Index = 0; Index < New.operand_count; ++Index)
      if (Index == Pointer)
        Built.addReg(Base);
      else if (New.operands[Index].is_read)
        Built.add(Index == Pointer + 1 ? Addend : Access.getOperand(Old.operands[Index].use_index));
    Built.cloneMemRefs(Access);
    MRI.clearKillFlags(Base);
    if (Addend.isReg())
      MRI.clearKillFlags(Addend.getReg());
    Position[Built] = Position.lookup(&Access);
    Access.eraseFromParent();
    return Built;
  }

  /// Whether Step increments the induction variable Base, or one link of a chain of pointers that
  /// the accesses of a loop pass on.
  bool isPointerStep(const MachineInstr &Step, Register Base) const {
    const MachineInstr &Def = *MRI.getVRegDef(Base);
    Register Stepped = Step.getOperand(0).getReg();
    if (Def.isPHI() && Def.readsVirtualRegister(Stepped))
      return true;
    return Block.isSuccessor(&Block) && Def.getParent() == &Block &&
           hasNItems(MRI.use_nodbg_operands(Base), 2) &&
           (Step.getOpcode() == ADD ||
            any_of(MRI.use_nodbg_instructions(Stepped), std::mem_fn(&MachineInstr::isPHI)));
  }

  bool foldStep(MachineInstr &Access) {
    Register Base = getPointerOperand(Access).getReg();
    if (!Base.isVirtual())
      return false;
    const q7_instruction &Desc = getInstrDesc(Access.getOpcode());
    for (MachineInstr &Step : MRI.use_nodbg_instructions(Base)) {
      if (Step.getParent() != &Block || !matchSum(Step) || !isPointerStep(Step, Base))
        continue;
      Register Stepped = Step.getOperand(0).getReg();
      MachineOperand Addend = Step.getOperand(Step.getOperand(1).getReg() == Base ? 2 : 1);
      q7_opcode Form = Addend.isImm() ? Desc.post_offset_form : Desc.post_index_form;
      bool IsAvailable = Addend.isImm() || MRI.getVRegDef(Addend.getReg())->getParent() != &Block;
      if (!Subtarget.maySelectOpcode(Form) || !IsAvailable ||
          (Addend.isImm() &&
           !q7_is_in_range(getOffsetRange(toLLVMOpcode(Form)), Addend.getImm())) ||
          !all_of(MRI.use_nodbg_instructions(Stepped),
                  [&](const MachineInstr &User) { return isAfter(User, Access); }))
        continue;
      Step.eraseFromParent();
      MRI.markUsesInDebugValueAsUndef(Stepped);
      rebuildAccess(Access, Form, Base, Addend, Stepped);
      return true;
    }
    return false;
  }

  void foldIndex(MachineInstr &Access) {
    Register Address = getPointerOperand(Access).getReg();
    q7_opcode Form = getInstrDesc(Access.getOpcode()).index_form;
    if (!Address.isVirtual() || !Subtarget.maySelectOpcode(Form) || !MRI.hasOneNonDBGUse(Address))
      return;
    const MachineInstr &Addition = *MRI.getVRegDef(Address);
    if (Addition.getOpcode() == ADD && Addition.getParent() == &Block)
      rebuildAccess(Access, Form, Addition.getOperand(1).getReg(), Addition.getOperand(2), {});
  }

  MachineBasicBlock &Block;
  MachineRegisterInfo &MRI;
  const Q7Subtarget &Subtarget;
  DenseMap<const MachineInstr *, unsigned> Position;
  DenseMap<Register, Sum> Sums;
  /// For a stream's pointer result, the addition that it replaces. Additions has that as its key.
  DenseMap<Register, Register> ReplacedSums;
  DenseMap<Sum, SmallVector<Register, 2>> Additions;
};

void sinkSteps(MachineBasicBlock &Block) {
  MachineRegisterInfo &MRI = Block.getParent()->getRegInfo();
  SmallDenseMap<Register, MachineInstr *> Steps; // that nothing has read yet, by old value
  for (MachineInstr &MI : make_early_inc_range(Block)) {
    if (MI.isDebugInstr() || MI.isPHI() || MI.isTerminator() || Steps.size() > 16)
      continue;
    for (const MachineOperand &Use : MI.all_uses())
      if (const MachineInstr *Def =
              Use.getReg().isVirtual() ? MRI.getVRegDef(Use.getReg()) : nullptr)
        if (Def->getOpcode() == ADDI && Def->getOperand(1).isReg() &&
            Steps.lookup(Def->getOperand(1).getReg()) == Def)
          Steps.erase(Def->getOperand(1).getReg());
    for (const MachineOperand &Use : MI.all_uses())
      if (MachineInstr *Step = Steps.lookup(Use.getReg())) {
        Block.splice(std::next(MI.getIterator()), &Block, Step);
        MRI.clearKillFlags(Use.getReg());
      }
    if (MI.getOpcode() != ADDI || !MI.getOperand(1).isReg() ||
        !MI.getOperand(1).getReg().isVirtual())
      continue;
    const MachineInstr &Old = *MRI.getVRegDef(MI.getOperand(1).getReg());
    if (Old.isPHI() && Old.readsVirtualRegister(MI.getOperand(0).getReg()))
      Steps[MI.getOperand(1).getReg()] = &MI;
  }
}

struct PostIncrement : MachineFunctionPass {
  static char ID;
  PostIncrement() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    auto IsVectorAccess = [](const MachineInstr &MI) {
      return MI.mayLoadOrStore() && isRealOpcode(MI.getOpcode()) &&
             !(getInstrDesc(MI.getOpcode()).slots >> Q7_SLOT_INST & 1);
    };
    for (MachineBasicBlock &Block : MF) {
      if (any_of(Block, IsVectorAccess))
        BlockFolder(Block).run();
      sinkSteps(Block);
    }
    return true;
  }
};

} // namespace

Q7_DEFINE_PASS(PostIncrement);
