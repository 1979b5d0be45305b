// Checks, after register allocation, what LLVM's machine verifier cannot:
//
// - A pseudo-instruction declares every register and memory access of its expansion.
// - On every path, a read of SAR or of the loop registers follows a write, with no clobber between.

#include "llvm-target/Passes.h"
#include "llvm-target/Target/MachineFunctionInfo.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::Q7;

namespace {

class StateVerifier : public MachineFunctionPass {
public:
  static char ID;
  StateVerifier() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  void reportError(const MachineInstr &MI, const Twine &Message);
  void verifyBundles(const MachineInstr &Pseudo, ArrayRef<SmallVector<MachineInstr *, 5>> Bundles);
  void verifyExpansion(MachineInstr &Pseudo);
  void verifyReachingWrites(const MachineFunction &MF, MCRegister State);

  const Q7InstrInfo *TII = nullptr;
  unsigned ErrorCount = 0;
};

void StateVerifier::reportError(const MachineInstr &MI, const Twine &Message) {
  errs() << "error: in function " << MI.getMF()->getName() << ", "
         << printMBBReference(*MI.getParent()) << ": " << Message << ": " << MI;
  ++ErrorCount;
}

/// Compares the declarations of Pseudo with its expansion, Bundles. A bundle reads before it
/// writes.
void StateVerifier::verifyBundles(const MachineInstr &Pseudo,
                                  ArrayRef<SmallVector<MachineInstr *, 5>> Bundles) {
  auto ReportUndeclared = [&](const MachineInstr *MI, StringRef Verb, StringRef Resource) {
    reportError(Pseudo, TII->getName(MI->getOpcode()) + " in the expansion " + Verb + " " +
                            Resource + ", which is not declared");
  };
  SmallDenseSet<Register, 32> Written;
  for (ArrayRef<MachineInstr *> Bundle : Bundles) {
    for (const MachineInstr *MI : Bundle)
      for (const MachineOperand &Use : MI->all_uses())
        if (Register Reg = Use.getReg(); Reg.isPhysical() && !Use.isUndef() &&
                                         !Written.contains(Reg) &&
                                         !Pseudo.readsRegister(Reg, nullptr))
          ReportUndeclared(MI, "reads", TII->Registers.getName(Reg));
    for (const MachineInstr *MI : Bundle) {
      for (const MachineOperand &Def : MI->all_defs())
        if (Register Reg = Def.getReg();
            Reg.isPhysical() && Written.insert(Reg).second && !Pseudo.definesRegister(Reg, nullptr))
          ReportUndeclared(MI, "writes", TII->Registers.getName(Reg));
      if (MI->mayLoad() && !Pseudo.mayLoad())
        ReportUndeclared(MI, "reads", "memory");
      if (MI->mayStore() && !Pseudo.mayStore())
        ReportUndeclared(MI, "writes", "memory");
    }
  }
}

/// Expands a temporary copy of Pseudo with the code that later expands Pseudo itself.
void StateVerifier::verifyExpansion(MachineInstr &Pseudo) {
  MachineBasicBlock &Block = *Pseudo.getParent();
  MachineFunction &MF = *Block.getParent();
  if (Pseudo.getOpcode() == KERNEL)
    return verifyBundles(Pseudo, MF.getInfo<Q7MachineFunctionInfo>()->getKernel(Pseudo).Bundles);

  auto End = std::next(MachineBasicBlock::iterator(Pseudo));
  MachineInstr &Copy = *Block.insert(End, MF.CloneMachineInstr(&Pseudo));
  if (!expandScratchPseudo(Copy) && !TII->expandPostRAPseudo(Copy))
    Copy.eraseFromParent();
  auto Begin = std::next(MachineBasicBlock::iterator(Pseudo));
  SmallVector<SmallVector<MachineInstr *, 5>> Bundles;
  for (MachineInstr &MI : make_range(Begin, End))
    Bundles.push_back({&MI});
  verifyBundles(Pseudo, Bundles);
  Block.erase(Begin, End);
}

/// Whether State holds a value for later readers after MI, given whether it did before.
bool isValidAfter(const MachineInstr &MI, MCRegister State, bool WasValid) {
  if (MI.isCall() || MI.isInlineAsm())
    return false;
  const MachineOperand *Def = MI.findRegisterDefOperand(State, nullptr);
  if (!Def)
    return WasValid;
  bool IsClobber = MI.getOpcode() == SHIFT || (MI.getOpcode() == KERNEL && State == LOOP_STATE);
  return !IsClobber && !Def->isDead();
}

/// rsr and xsr may save a register whatever it holds.
bool needsValidState(const MachineInstr &MI, MCRegister State) {
  return MI.readsRegister(State, nullptr) &&
         !(isRealOpcode(MI.getOpcode()) && MI.hasUnmodeledSideEffects());
}

void StateVerifier::verifyReachingWrites(const MachineFunction &MF, MCRegister State) {
  // Each block is visited at most once with a valid value on entry, and once without.
  using BlockEntry = std::pair<const MachineBasicBlock *, unsigned>;
  SmallVector<BlockEntry> Worklist = {{&MF.front(), false}};
  DenseSet<BlockEntry> Visited = {Worklist.front()};
  SmallPtrSet<const MachineInstr *, 4> Reported;
  while (!Worklist.empty()) {
    auto [Block, IsValid] = Worklist.pop_back_val();
    bool WasValidBeforeBundle = IsValid;
    for (const MachineInstr &MI : Block->instrs()) {
      if (!MI.isInsideBundle())
        WasValidBeforeBundle = IsValid;
      if (MI.isBundle())
        continue;
      if (!WasValidBeforeBundle && needsValidState(MI, State) && Reported.insert(&MI).second)
        reportError(MI, Twine("no valid write of ") + TII->Registers.getName(State) +
                            " reaches this read on some path");
      IsValid = isValidAfter(MI, State, IsValid);
    }
    for (const MachineBasicBlock *Successor : Block->successors())
      if (Visited.insert({Successor, IsValid}).second)
        Worklist.push_back({Successor, IsValid});
  }
}

bool StateVerifier::runOnMachineFunction(MachineFunction &MF) {
  TII = MF.getSubtarget<Q7Subtarget>().getInstrInfo();
  assert(!MF.getRegInfo().getNumVirtRegs() && "the verifier runs after register allocation");
  for (MachineBasicBlock &Block : MF)
    for (MachineInstr &MI : Block)
      if (!isRealOpcode(MI.getOpcode()) && !MI.isMetaInstruction() && !MI.isBundle() &&
          !MI.isInlineAsm())
        verifyExpansion(MI);
  MF.getRegInfo().clearVirtRegs(); // the scratch registers of the temporary expansions
  for (MCRegister State : {SAR, LOOP_STATE})
    verifyReachingWrites(MF, State);
  if (ErrorCount)
    report_fatal_error("found " + Twine(ErrorCount) + " errors in the use of implicit state",
                       /*gen_crash_diag=*/false);
  return false;
}

} // namespace

Q7_DEFINE_PASS(StateVerifier);
