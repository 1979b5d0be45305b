// Writes a pipeline as:
//
//   guard      to the original loop, if there are too few iterations to fill the pipeline
//   prologue
//   KERNEL     the unrolled steady state
//   remainder  one copy of the steady state, repeated for what the unrolled one cannot do
//   epilogue   then on to the original loop, if the body was unrolled and iterations are left
//
// A loop whose further iterations do nothing is padded instead: it runs whole kernel trips, and has
// no remainder.
//
// All but the kernel is ordinary SSA code. The kernel takes its values in fixed registers, as a
// call does, so the allocator cannot disturb it.

#include "llvm-target/CodeGen/Pipeliner/ScheduleExpander.h"
#include "llvm-target/Target/MachineFunctionInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/DivisionByConstantInfo.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

std::optional<uint32_t> sched::getConstantValue(Register Reg, const MachineRegisterInfo &MRI) {
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (Def.isCopy() && Def.getOperand(1).getReg().isVirtual())
    return getConstantValue(Def.getOperand(1).getReg(), MRI);
  if ((Def.getOpcode() == MOVI || Def.getOpcode() == LOAD_CONSTANT) && Def.getOperand(1).isImm())
    return Def.getOperand(1).getImm();
  return {};
}

namespace {

class ScheduleExpander {
public:
  ScheduleExpander(const CountedLoop &L, const Pipeline &P)
      : L(L), Body(P.Body), S(P.Schedule), Registers(P.Registers), MF(*L.Block->getParent()),
        MRI(MF.getRegInfo()), TII(*MF.getSubtarget<Q7Subtarget>().getInstrInfo()),
        Stages(S.getStageCount()), Location(L.Block->findBranchDebugLoc()) {
    for (auto [Value, Count] : enumerate(countLiveInstances(Body, S)))
      for (int Age = 0; Age < Count; ++Age)
        InFlight.emplace_back(Value, Age);
    orderOps();
  }

  void run(unsigned MinPaddedTripCount);

private:
  void orderOps();
  MachineBasicBlock *createBlock();
  void emitJump(MachineBasicBlock *Next);
  MachineInstrBuilder emitInstruction(unsigned Opcode) {
    return BuildMI(CurrentBlock, Location, TII.get(Opcode));
  }
  Register emitOperation(unsigned Opcode, ArrayRef<Register> Sources,
                         ArrayRef<int32_t> Immediates = {});
  Register emitConstant(uint32_t Value);
  Register emitAddImmediate(Register Number, int Addend);
  std::pair<Register, Register> emitDivision(Register Number, unsigned Divisor);
  Register emitPaddedKernelTripCount();
  void emitBranch(unsigned Opcode, ArrayRef<Register> Tested, MachineBasicBlock *Taken,
                  BranchProbability Probability);

  Register convertToClass(Register Reg, const TargetRegisterClass *Class);
  Register getValueAtStep(unsigned Value, int AtStep);
  Register getExitValue(const OperandSource &From, const TargetRegisterClass *Class);
  void emitStep(int FirstStage, int LastStage);
  Q7Kernel buildKernel() const;
  void emitKernel(Register TripCount);
  SmallVector<Register> saveState();
  SmallVector<MachineInstrBuilder> mergeState(ArrayRef<Register> State, MachineBasicBlock *From);
  void emitRemainder(Register Count);
  void connectExit(Register RemainingCount);

  int getValueStage(unsigned Value) const { return S.getStage(Body.Values[Value].Op); }
  /// The register of a value that was written Back steps before this copy of the kernel.
  MCRegister getPhysicalRegister(unsigned Value, int Copy, int Back) const {
    return Registers.Values[Value][mod(Copy - Back, int(Registers.Copies))];
  }

  const CountedLoop &L;
  const LoopBody &Body;
  const ModuloSchedule &S;
  const KernelRegisters &Registers;
  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const Q7InstrInfo &TII;
  int Stages;
  DebugLoc Location;

  SmallVector<unsigned> Order; ///< of the operations within a step
  /// The values that pass from one step to the next, each with the steps since it was written.
  SmallVector<std::pair<unsigned, int>> InFlight;
  /// A step does each stage once, for a different iteration. Kernel and remainder count as none.
  int Step = 0;
  DenseMap<std::pair<unsigned, int>, Register> Written; ///< by value and step
  MachineBasicBlock *CurrentBlock = nullptr;
};

// A bundle reads before it writes. In sequence, writes to small register files come last.
void ScheduleExpander::orderOps() {
  auto GetSortKey = [&](unsigned Op) {
    const MachineInstr &MI = *Body.Ops[Op].Template;
    int Lateness = MI.definesRegister(SAR, nullptr) ? 100 : 0;
    for (const MachineOperand &Def : MI.defs()) {
      q7_file_id File =
          getRegisterFile(Body.Values[Body.Ops[Op].Operands[Def.getOperandNo()].Value].Class);
      Lateness += Def.isTied() ? 2 : File == Q7_FILE_WVEC || File == Q7_FILE_VALIGN ? 8 : 1;
    }
    return std::tuple(S.Time[Op] % S.II, Lateness, Op);
  };
  Order = to_vector(seq<unsigned>(Body.Ops.size()));
  sort(Order, [&](unsigned A, unsigned B) { return GetSortKey(A) < GetSortKey(B); });
}

MachineBasicBlock *ScheduleExpander::createBlock() {
  MachineBasicBlock *Added = MF.CreateMachineBasicBlock(L.Block->getBasicBlock());
  MF.insert(L.Block->getIterator(), Added);
  return Added;
}

void ScheduleExpander::emitJump(MachineBasicBlock *Next) {
  emitInstruction(J).addMBB(Next);
  CurrentBlock->addSuccessor(
      Next, CurrentBlock->succ_empty()
                ? BranchProbability::getOne()
                : CurrentBlock->getSuccProbability(CurrentBlock->succ_begin()).getCompl());
  CurrentBlock = Next;
}

void ScheduleExpander::emitBranch(unsigned Opcode, ArrayRef<Register> Tested,
                                  MachineBasicBlock *Taken, BranchProbability Probability) {
  MachineInstrBuilder Branch = emitInstruction(Opcode);
  for (Register Reg : Tested)
    Branch.addReg(Reg);
  Branch.addMBB(Taken);
  CurrentBlock->addSuccessor(Taken, Probability);
}

Register ScheduleExpander::emitOperation(unsigned Opcode, ArrayRef<Register> Sources,
                                         ArrayRef<int32_t> Immediates) {
  Register Result = MRI.createVirtualRegister(&ARRegClass);
  MachineInstrBuilder Built = emitInstruction(Opcode).addDef(Result);
  for (Register Reg : Sources)
    Built.addReg(Reg);
  for (int32_t Immediate : Immediates)
    Built.addImm(Immediate);
  return Result;
}

Register ScheduleExpander::emitConstant(uint32_t Value) {
  return emitOperation(isInt<12>(int32_t(Value)) ? MOVI : LOAD_CONSTANT, {}, int32_t(Value));
}

Register ScheduleExpander::emitAddImmediate(Register Number, int Addend) {
  if (std::optional<uint32_t> Known = getConstantValue(Number, MRI))
    return emitConstant(*Known + Addend);
  return Addend ? emitOperation(ADDI, Number, Addend) : Number;
}

/// The quotient and the remainder.
std::pair<Register, Register> ScheduleExpander::emitDivision(Register Number, unsigned Divisor) {
  if (std::optional<uint32_t> Known = getConstantValue(Number, MRI))
    return {emitConstant(*Known / Divisor), emitConstant(*Known % Divisor)};
  if (Divisor == 1)
    return {Number, emitConstant(0)};
  int Log2Factor = countr_zero(Divisor);
  if (isPowerOf2_32(Divisor))
    return {emitOperation(SRLI, Number, Log2Factor), emitOperation(EXTUI, Number, {0, Log2Factor})};
  // What is left is 3, 5 or 6, whose reciprocals are exact in 32 bits.
  assert(is_contained({3U, 5U, 6U}, Divisor) && "unsupported unroll factor");
  auto Reciprocal = UnsignedDivisionByConstantInfo::get(APInt(32, Divisor));
  Register Quotient = emitOperation(
      SRLI, emitOperation(MULUH, {Number, emitConstant(Reciprocal.Magic.getZExtValue())}),
      Reciprocal.PostShift);
  Register Whole = emitOperation(Divisor == 5 ? ADDX4 : ADDX2, {Quotient, Quotient});
  return {Quotient, emitOperation(SUB, {Number, Log2Factor ? emitOperation(SLLI, Whole, Log2Factor)
                                                           : Whole})};
}

/// The fewest trips of the kernel that, with the prologue, cover the loop's trip count.
Register ScheduleExpander::emitPaddedKernelTripCount() {
  Register Iterations =
      emitDivision(emitAddImmediate(L.TripCount, Body.Copies - 1), Body.Copies).first;
  if (Stages > 2)
    Iterations = emitOperation(MAXU, {Iterations, emitConstant(Stages - 1)});
  return emitDivision(emitAddImmediate(Iterations, int(Registers.Copies) - Stages),
                      Registers.Copies)
      .first;
}

/// Copies Reg to Class if necessary. A null Reg gives an IMPLICIT_DEF.
Register ScheduleExpander::convertToClass(Register Reg, const TargetRegisterClass *Class) {
  if (Reg && Class->hasSubClassEq(MRI.getRegClass(Reg)))
    return Reg;
  Register Converted = MRI.createVirtualRegister(Class);
  MachineInstrBuilder Built =
      emitInstruction(Reg ? TargetOpcode::COPY : TargetOpcode::IMPLICIT_DEF);
  Built.addDef(Converted);
  if (Reg)
    Built.addReg(Reg);
  return Converted;
}

Register ScheduleExpander::getValueAtStep(unsigned Value, int AtStep) {
  Register Reg = Written.lookup({Value, AtStep});
  const LoopValue &Described = Body.Values[Value];
  unsigned Back = getValueStage(Value) - AtStep;
  if (!Reg && Back - 1 < Described.Initial.size())
    Reg = Described.Initial[Back - 1];
  return convertToClass(Reg, Described.Class);
}

/// After the epilogue, whose steps did the last iteration's stages from 1 on.
Register ScheduleExpander::getExitValue(const OperandSource &From,
                                        const TargetRegisterClass *Class) {
  if (!From.isVariant())
    return convertToClass(From.Invariant, Class);
  return convertToClass(
      getValueAtStep(From.Value, Step - Stages + getValueStage(From.Value) - From.Distance), Class);
}

void ScheduleExpander::emitStep(int FirstStage, int LastStage) {
  for (unsigned Op : Order) {
    int Stage = S.getStage(Op);
    if (Stage < FirstStage || Stage > LastStage)
      continue;
    MachineInstr *MI = MF.CloneMachineInstr(Body.Ops[Op].Template);
    for (auto [Operand, From] : zip(MI->explicit_operands(), Body.Ops[Op].Operands)) {
      if (!Operand.isReg())
        continue;
      if (Operand.isDef()) {
        Operand.setReg(Written[{From.Value, Step}] =
                           MRI.createVirtualRegister(Body.Values[From.Value].Class));
        Operand.setIsDead(false);
        continue;
      }
      Register Reg = From.Invariant;
      if (From.isVariant())
        Reg = getValueAtStep(From.Value, Step - Stage - From.Distance + getValueStage(From.Value));
      Operand.setReg(convertToClass(Reg, TII.getRegClass(MI->getDesc(), Operand.getOperandNo())));
    }
    MI->clearKillInfo();
    // Only the kernel needs real move instructions; here the allocator may coalesce a COPY.
    if (!Body.Ops[Op].Original) {
      Register &Copy = Written[{Body.Ops[Op].Operands[0].Value, Step}];
      emitInstruction(TargetOpcode::COPY).addDef(Copy).addReg(MI->getOperand(1).getReg());
      MF.deleteMachineInstr(MI);
    } else {
      CurrentBlock->push_back(MI);
    }
  }
  ++Step;
}

Q7Kernel ScheduleExpander::buildKernel() const {
  Q7Kernel Kernel;
  Kernel.Iterations = Registers.Copies * Body.Copies;
  for (unsigned Copy = 0; Copy < Registers.Copies; ++Copy) {
    int Cycle = -1;
    for (unsigned Op : Order) {
      MachineInstr *MI = MF.CloneMachineInstr(Body.Ops[Op].Template);
      MI->setDesc(TII.get(toLLVMOpcode(Body.Ops[Op].Opcode)));
      for (auto [Operand, From] : zip(MI->explicit_operands(), Body.Ops[Op].Operands)) {
        if (!Operand.isReg())
          continue;
        int Index = Operand.getOperandNo();
        if (From.isVariant())
          Operand.setReg(getPhysicalRegister(
              From.Value, Copy, S.getStage(Op) + From.Distance - getValueStage(From.Value)));
        else if (From.Invariant)
          Operand.setReg(Registers.Invariants.lookup(From.Invariant));
        else if (Operand.isTied())
          Operand.setReg(MI->getOperand(MI->findTiedOperandIdx(Index)).getReg());
        else
          Operand.setReg(TII.getRegClass(MI->getDesc(), Index)->getRegister(0));
        if (Operand.isUse())
          Operand.setIsUndef(!From.isVariant() && !From.Invariant);
      }
      if (std::exchange(Cycle, S.Time[Op] % S.II) != S.Time[Op] % S.II)
        Kernel.Bundles.emplace_back();
      Kernel.Bundles.back().push_back(MI);
    }
  }
  return Kernel;
}

SmallVector<Register> ScheduleExpander::saveState() {
  SmallVector<Register> State;
  for (auto [Value, Age] : InFlight)
    State.push_back(getValueAtStep(Value, Step - 1 - Age));
  return State;
}

void ScheduleExpander::emitKernel(Register TripCount) {
  std::optional<uint32_t> KnownTripCount = getConstantValue(TripCount, MRI);
  if (KnownTripCount == 0U)
    return;
  std::vector<Q7Kernel> &Kernels = MF.getInfo<Q7MachineFunctionInfo>()->Kernels;
  Kernels.push_back(buildKernel());
  Kernels.back().Source = L.Block->getBasicBlock();
  Kernels.back().MayBeSkipped = !KnownTripCount && (Stages > 1 || Registers.Copies > 1);

  SmallVector<std::pair<Register, MCRegister>> Inputs(Registers.Invariants.getArrayRef());
  for (auto [Reg, Instance] : zip(saveState(), InFlight))
    Inputs.emplace_back(Reg, getPhysicalRegister(Instance.first, -1, Instance.second));
  for (auto [Reg, Fixed] : Inputs)
    emitInstruction(TargetOpcode::COPY).addDef(Fixed).addReg(Reg);

  MachineInstrBuilder Pseudo = emitInstruction(KERNEL).addReg(TripCount).addImm(Kernels.size() - 1);
  for (auto [Reg, Fixed] : Inputs)
    Pseudo.addReg(Fixed, RegState::Implicit);
  SmallSetVector<Register, 32> Changed, LiveInStates;
  for (const auto &Bundle : Kernels.back().Bundles) {
    for (const MachineInstr *MI : Bundle)
      for (const MachineOperand &Use : MI->all_uses())
        if (STATESRegClass.contains(Use.getReg()) && !Changed.contains(Use.getReg()))
          LiveInStates.insert(Use.getReg());
    for (const MachineInstr *MI : Bundle)
      for (const MachineOperand &Def : MI->all_defs())
        Changed.insert(Def.getReg());
  }
  for (Register Reg : LiveInStates)
    Pseudo.addReg(Reg, RegState::Implicit);
  for (Register Reg : Changed)
    Pseudo.addReg(Reg, RegState::ImplicitDefine);

  for (auto [Value, Age] : InFlight)
    emitInstruction(TargetOpcode::COPY)
        .addDef(Written[{Value, Step - 1 - Age}] =
                    MRI.createVirtualRegister(Body.Values[Value].Class))
        .addReg(getPhysicalRegister(Value, -1, Age));
}

/// Starts a block with a phi for each value in flight.
SmallVector<MachineInstrBuilder> ScheduleExpander::mergeState(ArrayRef<Register> State,
                                                              MachineBasicBlock *From) {
  SmallVector<MachineInstrBuilder> Phis;
  for (auto [Reg, Instance] : zip(State, InFlight)) {
    Register &Merged = Written[{Instance.first, Step - 1 - Instance.second}];
    Merged = MRI.createVirtualRegister(Body.Values[Instance.first].Class);
    Phis.push_back(emitInstruction(TargetOpcode::PHI).addDef(Merged).addReg(Reg).addMBB(From));
  }
  return Phis;
}

void addIncoming(ArrayRef<MachineInstrBuilder> Phis, ArrayRef<Register> State,
                 MachineBasicBlock *From) {
  for (auto [Phi, Reg] : zip(Phis, State))
    Phi.addReg(Reg).addMBB(From);
}

void ScheduleExpander::emitRemainder(Register Count) {
  if (std::optional<uint32_t> Known = getConstantValue(Count, MRI)) {
    for (uint32_t Done = 0; Done < *Known; ++Done)
      emitStep(0, Stages);
    return;
  }
  MachineBasicBlock *Before = CurrentBlock, *Repeated = createBlock(), *After = createBlock();
  SmallVector<Register> Entry = saveState(), Exit;
  emitBranch(BEQZ, Count, After, {1, Registers.Copies});
  emitJump(Repeated);
  if (Registers.Copies == 2) {
    emitStep(0, Stages);
    Exit = saveState();
  } else {
    SmallVector<MachineInstrBuilder> Phis = mergeState(Entry, Before);
    Register Left = MRI.createVirtualRegister(&ARRegClass);
    MachineInstrBuilder Counter =
        emitInstruction(TargetOpcode::PHI).addDef(Left).addReg(Count).addMBB(Before);
    emitStep(0, Stages);
    Exit = saveState();
    addIncoming(Phis, Exit, Repeated);
    Register Next = emitAddImmediate(Left, -1);
    Counter.addReg(Next).addMBB(Repeated);
    emitBranch(BNEZ, Next, Repeated, {1, 2});
  }
  emitJump(After);
  addIncoming(mergeState(Entry, Before), Exit, Repeated);
}

/// Leaves the epilogue for the exit, or for the original loop if RemainingCount iterations remain.
void ScheduleExpander::connectExit(Register RemainingCount) {
  SmallVector<Register> LiveOuts;
  for (auto [Reg, From] : Body.LiveOuts)
    LiveOuts.push_back(getExitValue(From, MRI.getRegClass(Reg)));

  MachineBasicBlock *Epilogue = CurrentBlock, *Join = createBlock();
  Join->moveAfter(L.Block);
  if (getConstantValue(RemainingCount, MRI) != 0U) {
    for (auto [Phi, From] : Body.ResumeValues) {
      Register Resumed = getExitValue(From, MRI.getRegClass(Phi->getOperand(0).getReg()));
      MachineInstrBuilder(MF, Phi).addReg(Resumed).addMBB(CurrentBlock);
    }
    MachineInstrBuilder(MF, L.Counter).addReg(RemainingCount).addMBB(CurrentBlock);
    emitBranch(BNEZ, RemainingCount, L.Block, {1, 3});
  }
  emitJump(Join);

  L.Block->ReplaceUsesOfBlockWith(L.Exit, Join);
  L.Exit->replacePhiUsesWith(L.Block, Join);
  for (auto [Result, Pipelined] : zip(Body.LiveOuts, LiveOuts)) {
    Register Original = Result.first, Merged = MRI.cloneVirtualRegister(Original);
    for (MachineOperand &Use : make_early_inc_range(MRI.use_operands(Original)))
      if (Use.getParent()->getParent() != L.Block)
        Use.setReg(Merged);
    emitInstruction(TargetOpcode::PHI)
        .addDef(Merged)
        .addReg(Pipelined)
        .addMBB(Epilogue)
        .addReg(Original)
        .addMBB(L.Block);
  }
  emitJump(L.Exit);
}

void ScheduleExpander::run(unsigned MinPaddedTripCount) {
  for (MachineInstr &MI : *L.Block)
    for (const MachineOperand &Operand : MI.operands())
      if (Operand.isReg() && Operand.getReg().isVirtual() && !MI.isDebugInstr())
        MRI.clearKillFlags(Operand.getReg());

  CurrentBlock = createBlock();
  L.Preheader->ReplaceUsesOfBlockWith(L.Block, CurrentBlock);
  L.Block->replacePhiUsesWith(L.Preheader, CurrentBlock);
  // A count of 0 stands for 2^32, which the arithmetic below gets right only in the simplest case.
  bool NeedsGuard = Stages > 2 || Body.Copies > 1 || (Stages == 1 && Registers.Copies > 1);
  if (MinPaddedTripCount)
    NeedsGuard = MinPaddedTripCount > 1;
  if (NeedsGuard && !getConstantValue(L.TripCount, MRI)) {
    unsigned MinTripCount =
        MinPaddedTripCount ? MinPaddedTripCount : std::max(Stages - 1, 1) * Body.Copies;
    if (q7_is_in_range(&q7_instructions[Q7_OP_BLTUI].operands[1].range, MinTripCount)) {
      emitInstruction(BLTUI).addReg(L.TripCount).addImm(MinTripCount).addMBB(L.Block);
      CurrentBlock->addSuccessor(L.Block, {1, 16});
    } else {
      emitBranch(BLTU, {L.TripCount, emitConstant(MinTripCount)}, L.Block, {1, 16});
    }
    emitJump(createBlock());
  } else {
    for (MachineInstr &Phi : L.Block->phis())
      Phi.removePHIIncomingValueFor(*CurrentBlock);
  }

  if (Body.InvariantShiftAmount)
    CurrentBlock->push_back(Body.InvariantShiftAmount);
  Register Iterations, RemainingCount, TripCount, Remainder;
  if (MinPaddedTripCount) {
    TripCount = emitPaddedKernelTripCount();
    RemainingCount = Remainder = emitConstant(0);
  } else {
    std::tie(Iterations, RemainingCount) = emitDivision(L.TripCount, Body.Copies);
    std::tie(TripCount, Remainder) =
        emitDivision(emitAddImmediate(Iterations, 1 - Stages), Registers.Copies);
  }
  for (int Stage = 0; Stage + 1 < Stages; ++Stage)
    emitStep(0, Stage);
  emitKernel(TripCount);
  emitRemainder(Remainder);
  for (int Stage = 1; Stage < Stages; ++Stage)
    emitStep(Stage, Stages);
  connectExit(RemainingCount);
}

} // namespace

void sched::emitPipeline(const CountedLoop &L, const Pipeline &P, unsigned MinPaddedTripCount) {
  ScheduleExpander(L, P).run(MinPaddedTripCount);
}
