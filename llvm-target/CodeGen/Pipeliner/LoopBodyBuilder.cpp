// Builds a LoopBody from a loop in SSA form.

#include "llvm-target/CodeGen/Pipeliner/ConstantLoads.h"
#include "llvm-target/CodeGen/Pipeliner/LoopBody.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

namespace {

Register getIncomingRegister(const MachineInstr &Phi, bool FromLoop) {
  assert(Phi.isPHI() && Phi.getNumOperands() == 5 && "expected a phi with two inputs");
  bool FirstIsLoop = Phi.getOperand(2).getMBB() == Phi.getParent();
  return Phi.getOperand(FirstIsLoop == FromLoop ? 1 : 3).getReg();
}

class LoopBodyBuilder {
public:
  explicit LoopBodyBuilder(const CountedLoop &L)
      : L(L), MF(*L.Block->getParent()), MRI(MF.getRegInfo()),
        Subtarget(MF.getSubtarget<Q7Subtarget>()), TII(*Subtarget.getInstrInfo()) {}

  LoopBody run(MemoryAnalyses &Facts) {
    Body.Function = &MF;
    hoistInvariants();
    insertConstantLoads(L);
    addOps();
    resolveUses();
    addMemoryDependences(Body, Facts);
    addStateDependences();
    chooseEarlyForms();
    protectTiedValues();
    chooseEarlyForms();
    return std::move(Body);
  }

private:
  bool isInLoop(Register Reg) const { return MRI.getVRegDef(Reg)->getParent() == L.Block; }
  /// Whether anything but the branch needs the countdown.
  bool isCounterRead() const {
    return !MRI.hasOneNonDBGUse(L.Counter->getOperand(0).getReg()) ||
           !hasNItems(MRI.use_nodbg_operands(L.Decrement->getOperand(0).getReg()), 2);
  }
  void hoistInvariants();
  void addOp(MachineInstr *Template, const MachineInstr &Original);
  MachineInstr *findInvariantShift() const;
  void addOps();
  unsigned addCopy(const TargetRegisterClass *Class, OperandSource From);
  OperandSource resolveRegister(Register Reg);
  OperandSource resolvePhi(const MachineInstr &Phi);
  void resolveUses();
  void addStateDependences();
  void chooseEarlyForms();
  bool mayOverwrite(unsigned Op, unsigned Operand) const;
  void protectTiedValues();

  const CountedLoop &L;
  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const Q7Subtarget &Subtarget;
  const Q7InstrInfo &TII;
  LoopBody Body;
  DenseMap<Register, OperandSource> Sources;
  DenseSet<Register> Resolving;
  DenseMap<int, Register> SlotAddresses;
};

void LoopBodyBuilder::hoistInvariants() {
  for (MachineInstr &MI : make_early_inc_range(*L.Block)) {
    if (MI.isPHI() || MI.isDebugInstr() || MI.isTerminator() || MI.mayStore() ||
        !TII.shouldHoist(MI, nullptr) || (MI.mayLoad() && !MI.isDereferenceableInvariantLoad()))
      continue;
    if (all_of(MI.operands(), [&](const MachineOperand &Operand) {
          return !Operand.isReg() || (MI.getOpcode() == SHIFT && Operand.isImplicit()) ||
                 (Operand.getReg().isVirtual() && (Operand.isDef() || !isInLoop(Operand.getReg())));
        })) {
      L.Preheader->splice(L.Preheader->getFirstTerminator(), L.Block, MI);
      for (const MachineOperand &Use : MI.all_uses())
        MRI.clearKillFlags(Use.getReg());
      for (const MachineOperand &Def : MI.all_defs())
        MRI.clearKillFlags(Def.getReg());
    }
  }
}

void LoopBodyBuilder::addOp(MachineInstr *Template, const MachineInstr &Original) {
  LoopOp Op = {Template, toISAOpcode(Template->getOpcode()), {}, &Original};
  Op.Operands.resize(Template->getNumExplicitOperands());
  for (const MachineOperand &Def : Template->defs()) {
    Sources[Def.getReg()] = Op.Operands[Def.getOperandNo()] = {int(Body.Values.size())};
    Body.Values.push_back(
        {unsigned(Body.Ops.size()), Def.getOperandNo(), MRI.getRegClass(Def.getReg())});
  }
  Body.Ops.push_back(Op);
}

/// A shift, if all of the loop's use the same invariant amount in SAR.
MachineInstr *LoopBodyBuilder::findInvariantShift() const {
  MachineInstr *First = nullptr;
  for (MachineInstr &MI : *L.Block) {
    if (MI.getOpcode() != SHIFT)
      continue;
    First = First ? First : &MI;
    const MachineOperand &Amount = MI.getOperand(3);
    if ((Amount.isReg() && isInLoop(Amount.getReg())) ||
        !Amount.isIdenticalTo(First->getOperand(3)) ||
        !MI.getOperand(4).isIdenticalTo(First->getOperand(4)))
      return nullptr;
  }
  return First;
}

void LoopBodyBuilder::addOps() {
  if (MachineInstr *Shift = findInvariantShift())
    Body.InvariantShiftAmount = TII.splitShift(*Shift).first;
  for (MachineInstr &MI : *L.Block) {
    if (MI.getOpcode() == SHIFT) {
      auto [SarWrite, Shifter] = TII.splitShift(MI);
      if (!Body.InvariantShiftAmount)
        addOp(SarWrite, MI);
      addOp(Shifter, MI);
    } else if (isRealOpcode(MI.getOpcode()) && !MI.isTerminator() &&
               (&MI != L.Decrement || isCounterRead())) {
      addOp(MF.CloneMachineInstr(&MI), MI);
    }
  }
}

unsigned LoopBodyBuilder::addCopy(const TargetRegisterClass *Class, OperandSource From) {
  Register Any = getRegister(getRegisterFile(Class), 0);
  MachineInstr *Template = TII.createCopy(MF, DebugLoc(), Any, Any);
  LoopOp Copy = {Template, toISAOpcode(Template->getOpcode()), {{int(Body.Values.size())}, From}};
  Copy.Operands.resize(Template->getNumExplicitOperands());
  Body.Values.push_back({unsigned(Body.Ops.size()), 0, Class});
  Body.Ops.push_back(Copy);
  return Body.Values.size() - 1;
}

OperandSource LoopBodyBuilder::resolveRegister(Register Reg) {
  if (auto Known = Sources.find(Reg); Known != Sources.end())
    return Known->second;
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (Def.isImplicitDef())
    return {};
  if (Def.getParent() != L.Block)
    return {-1, 0, Reg};
  return Def.isPHI() ? resolvePhi(Def) : resolveRegister(Def.getOperand(1).getReg());
}

// A phi is its input of one iteration earlier. It takes a real copy if that input is invariant,
// starts from another value elsewhere, or is the phi itself.
OperandSource LoopBodyBuilder::resolvePhi(const MachineInstr &Phi) {
  Register Reg = Phi.getOperand(0).getReg(), Initial = getIncomingRegister(Phi, false);
  auto InsertPhiCopy = [&](OperandSource From) {
    unsigned Copy = addCopy(MRI.getRegClass(Reg), From);
    Body.Values[Copy].Initial = {Initial};
    return Sources[Reg] = {int(Copy), 1};
  };
  if (!Resolving.insert(Reg).second)
    return InsertPhiCopy({});

  OperandSource Next = resolveRegister(getIncomingRegister(Phi, true));
  if (auto Cycle = Sources.find(Reg); Cycle != Sources.end()) {
    Body.Ops[Body.Values[Cycle->second.Value].Op].Operands[1] = Next;
    return Cycle->second;
  }
  if (!Next.isVariant())
    return InsertPhiCopy(Next);
  SmallVector<Register, 2> &History = Body.Values[Next.Value].Initial;
  if (History.size() == Next.Distance)
    History.push_back(Initial);
  if (History[Next.Distance] != Initial)
    return InsertPhiCopy(Next);
  return Sources[Reg] = {Next.Value, Next.Distance + 1};
}

void LoopBodyBuilder::resolveUses() {
  for (unsigned Op = 0, Count = Body.Ops.size(); Op < Count; ++Op)
    for (MachineOperand &Use : Body.Ops[Op].Template->explicit_uses()) {
      OperandSource From;
      if (Use.isFI()) {
        Register &Address = SlotAddresses[Use.getIndex()];
        if (!Address)
          TII.buildInstr(*L.Preheader, L.Preheader->getFirstTerminator(), ADDI,
                         Address = MRI.createVirtualRegister(&ARRegClass))
              .add(Use)
              .addImm(0);
        From.Invariant = Address;
        Use.ChangeToRegister(Address, /*isDef=*/false);
      } else if (Use.isReg()) {
        From = resolveRegister(Use.getReg());
      }
      Body.Ops[Op].Operands[Use.getOperandNo()] = From;
    }

  for (MachineInstr &MI : *L.Block) {
    if (MI.isPHI() && &MI != L.Counter) {
      OperandSource Next = resolveRegister(MI.getOperand(0).getReg());
      --Next.Distance;
      Body.ResumeValues.emplace_back(&MI, Next);
    }
    for (const MachineOperand &Def : MI.defs())
      if (any_of(MRI.use_nodbg_instructions(Def.getReg()),
                 [&](const MachineInstr &User) { return User.getParent() != L.Block; }))
        Body.LiveOuts.emplace_back(Def.getReg(), resolveRegister(Def.getReg()));
  }
}

// SAR cannot be renamed. But every instruction that sets it needs slot 0, so shifts that each
// follow their own by exactly one cycle never disturb one another, in whatever order.
void LoopBodyBuilder::addStateDependences() {
  SmallVector<unsigned> Others;
  for (unsigned Op = 0; Op < Body.Ops.size(); ++Op) {
    const q7_instruction &Desc = q7_instructions[Body.Ops[Op].Opcode];
    if (Desc.writes == 1 << Q7_STATE_SAR) {
      Body.MemoryDependences.push_back({Op, Op + 1, 1, 0, 0});
      Body.MemoryDependences.push_back({Op + 1, Op, -1, 0, 0});
    } else if ((Desc.reads | Desc.writes) & ~(1 << Q7_STATE_SAR)) {
      Others.push_back(Op);
    }
  }
  for (auto [Index, Op] : enumerate(Others)) {
    unsigned Wraps = Index + 1 == Others.size();
    Body.MemoryDependences.push_back({Op, Others[Wraps ? 0 : Index + 1], 2, Wraps, Wraps});
  }
}

/// An addition runs in stage 1 if all that it reads is ready by then.
void LoopBodyBuilder::chooseEarlyForms() {
  for (LoopOp &Op : Body.Ops) {
    q7_opcode Early = getInstrDesc(Op.Template->getOpcode()).early_form;
    if (Subtarget.maySelectOpcode(Early))
      Op.Opcode = Early;
  }
  for (bool Changed = true; std::exchange(Changed, false);)
    Body.forEachUse([&](unsigned Index, unsigned, const OperandSource &From) {
      LoopOp &Op = Body.Ops[Index];
      if (!From.isVariant() || Op.Opcode == toISAOpcode(Op.Template->getOpcode()))
        return;
      const LoopValue &Read = Body.Values[From.Value];
      SchedNode Writer = {Body.Ops[Read.Op].Template, Body.Ops[Read.Op].Opcode};
      if (Writer.getDefStage(Writer.MI->getOperand(Read.Operand)) > 1) {
        Op.Opcode = toISAOpcode(Op.Template->getOpcode());
        Changed = true;
      }
    });
}

/// Whether everything else that needs the operand's value could have it first.
bool LoopBodyBuilder::mayOverwrite(unsigned Op, unsigned Operand) const {
  const OperandSource &Old = Body.Ops[Op].Operands[Operand];
  if (!Old.isVariant())
    return !Old.Invariant;
  auto IsOutlived = [&](const auto &Exit) {
    return Exit.second.Value == Old.Value && Exit.second.Distance >= Old.Distance;
  };
  bool IsFree = none_of(Body.LiveOuts, IsOutlived) && none_of(Body.ResumeValues, IsOutlived);
  Body.forEachUse([&](unsigned Reader, unsigned Other, const OperandSource &From) {
    if (From.Value == Old.Value && std::pair(Reader, Other) != std::pair(Op, Operand))
      IsFree &= From.Distance <= Old.Distance &&
                (Body.getTiedResult(Reader, Other) < 0 ||
                 std::pair(From.Distance, Reader) < std::pair(Old.Distance, Op) ||
                 (Reader == Op && From.Distance == Old.Distance && Other < Operand));
  });
  return IsFree;
}

// An operation that updates its operand in place gets a copy to work on, if the old value is still
// needed, or if waiting for the other readers would set the loop's speed.
void LoopBodyBuilder::protectTiedValues() {
  SmallVector<std::pair<unsigned, unsigned>> Tied;
  Body.forEachUse([&](unsigned Op, unsigned Operand, const OperandSource &) {
    if (Body.getTiedResult(Op, Operand) >= 0)
      Tied.emplace_back(Op, Operand);
  });
  auto CommuteOperands = [&](unsigned Index) {
    LoopOp &Op = Body.Ops[Index];
    q7_opcode Inverse = q7_instructions[Op.Opcode].inverse_form;
    if (Inverse == Q7_NO_OPCODE || !q7_is_selectable(Inverse))
      return false;
    std::swap(Op.Operands[1], Op.Operands[2]);
    Op.Template->setDesc(TII.get(toLLVMOpcode(Op.Opcode = Inverse)));
    return true;
  };
  auto CopyTiedOperand = [&](unsigned Op, unsigned Operand) {
    unsigned Copy =
        addCopy(Body.Values[Body.getTiedResult(Op, Operand)].Class, Body.Ops[Op].Operands[Operand]);
    Body.Ops[Op].Operands[Operand] = {int(Copy)};
  };
  auto CountReaders = [&](const OperandSource &Target) {
    unsigned Count = Target.Invariant ? 2 : 0;
    Body.forEachUse([&](unsigned, unsigned, const OperandSource &From) {
      Count += From.isVariant() && From.Value == Target.Value;
    });
    return Count;
  };

  for (auto [Op, Operand] : Tied)
    if (Operand == 1 && Body.Ops[Op].Operands.size() > 2 &&
        CountReaders(Body.Ops[Op].Operands[1]) > 1 && CountReaders(Body.Ops[Op].Operands[2]) == 1)
      CommuteOperands(Op);
  for (auto [Op, Operand] : Tied)
    if (!mayOverwrite(Op, Operand))
      CopyTiedOperand(Op, Operand);

  q7_mii Slots = Body.computeResMII();
  Ratio ResMII = {int(Slots.numerator), int(Slots.denominator)};
  for (Recurrence Critical = findCriticalRecurrence(Body.buildGraph(), ResMII);
       !Critical.Ops.empty();) {
    auto *Wait = find_if(Tied, [&](std::pair<unsigned, unsigned> Use) {
      return is_contained(Critical.AntiDependentOps, Use.first) &&
             CountReaders(Body.Ops[Use.first].Operands[Use.second]) > 1;
    });
    if (Wait == Tied.end())
      break;
    LoopBody Saved = Body;
    CopyTiedOperand(Wait->first, Wait->second);
    Tied.erase(Wait);
    Recurrence Now = findCriticalRecurrence(Body.buildGraph(), ResMII);
    bool IsNoWorse = !Critical.Cycles.Denominator || Now.Cycles < Critical.Cycles ||
                     (!(Critical.Cycles < Now.Cycles) && Now.Ops != Critical.Ops);
    if (IsNoWorse)
      Critical = Now;
    else
      Body = Saved;
  }
}

} // namespace

LoopBody sched::buildLoopBody(const CountedLoop &L, MemoryAnalyses &Facts) {
  return LoopBodyBuilder(L).run(Facts);
}
