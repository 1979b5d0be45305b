// Builds the register and memory dependences of a scheduling region.

#include "llvm-target/CodeGen/Schedule/DependenceGraph.h"
#include "lib/timing/timing.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

cl::opt<bool>
    sched::PrintSchedule("q7-print-schedule", cl::Hidden,
                         cl::desc("Print each modulo schedule and each final list schedule"));

static ArrayRef<q7_operand> getOperandDescs(q7_opcode Opcode) {
  if (Opcode == Q7_NO_OPCODE)
    return {};
  return {q7_instructions[Opcode].operands, q7_instructions[Opcode].operand_count};
}

int SchedNode::getUseStage(const MachineOperand &Use) const {
  for (const q7_operand &Operand : getOperandDescs(Opcode))
    if (Operand.use_index == int(Use.getOperandNo()))
      return Operand.use_stage;
  if (Use.getReg() == SAR || MI->getOpcode() == SHIFT)
    return q7_states[Q7_STATE_SAR].use_stage;
  // Calls and returns only pass their registers on.
  return STATESRegClass.contains(Use.getReg()) ? q7_states[Q7_STATE_FS0].use_stage : INT8_MAX;
}

int SchedNode::getDefStage(const MachineOperand &Def) const {
  for (const q7_operand &Operand : getOperandDescs(Opcode))
    if (Operand.def_index == int(Def.getOperandNo()))
      return q7_get_ready_stage(&q7_instructions[Opcode], Operand.def_stage);
  return Opcode == Q7_NO_OPCODE || MI->isCall() ? 0 : q7_instructions[Opcode].def_stage;
}

q7_opcode sched::getIssueOpcode(const MachineInstr &MI) {
  if (isRealOpcode(MI.getOpcode()))
    return toISAOpcode(MI.getOpcode());
  if (MI.isCopy())
    return Q7InstrInfo::getCopyOpcode(
        getRegisterFile(MI.getOperand(0).getReg(), MI.getMF()->getRegInfo()));
  if (MI.getOpcode() == SHIFT)
    return Q7_OP_SRC;
  return MI.getOpcode() == LOAD_CONSTANT ? Q7_OP_CONST16 : Q7_NO_OPCODE;
}

void DependenceGraph::addNode(MachineInstr &MI) { Nodes.push_back({&MI, getIssueOpcode(MI)}); }

void DependenceGraph::addEdge(unsigned From, unsigned To, int Latency, unsigned Distance) {
  assert(From < size() && To < size() && "node index out of range");
  DependenceEdge Added = {From, To, Latency, Distance};
  Nodes[From].Out.push_back(Added);
  Nodes[To].In.push_back(Added);
}

bool sched::isBarrier(const MachineInstr &MI) {
  return MI.isTerminator() || MI.isCall() || MI.hasUnmodeledSideEffects() || MI.isInlineAsm() ||
         MI.isPosition();
}

bool sched::mayConflict(const MachineInstr &A, const MachineInstr &B) {
  auto IsVariable = [](const MachineInstr &MI) {
    return MI.mayLoadOrStore() && !MI.isDereferenceableInvariantLoad();
  };
  return IsVariable(A) && IsVariable(B) &&
         (A.mayStore() || B.mayStore() || (A.hasOrderedMemoryRef() && B.hasOrderedMemoryRef()));
}

int sched::getForwardingLatency(const SchedNode &Store, const SchedNode &Load) {
  if (!Store.MI->mayStore() || !Load.MI->mayLoad() || !isRealOpcode(Store.MI->getOpcode()) ||
      !isRealOpcode(Load.MI->getOpcode()))
    return 1;
  return q7_compute_latency(q7_get_memory_def_stage(&q7_instructions[Store.Opcode]),
                            q7_get_memory_use_stage(&q7_instructions[Load.Opcode]));
}

namespace {

/// What is known about an access without asking alias analysis.
struct Access {
  unsigned Index;
  /// The base register and the node that last wrote it, if Bytes is not 0.
  std::pair<Register, int> Base = {};
  int64_t Offset = 0, Bytes = 0;
  std::optional<int> SpillSlot = {};
};

class DependenceBuilder {
public:
  DependenceBuilder(DependenceGraph &G, BatchAAResults *Aliases) : G(G), Aliases(Aliases) {}

  void addNodeDependences(unsigned Index) {
    const MachineInstr &MI = *G.Nodes[Index].MI;
    if (isBarrier(MI))
      for (unsigned Earlier = 0; Earlier < Index; ++Earlier)
        G.addEdge(Earlier, Index, MI.isTerminator() ? 0 : 1);
    else if (MI.mayLoadOrStore())
      addAccess(Index);
    addRegisters(Index);
  }

private:
  struct History {
    int Writer = -1, DefStage = 0;
    SmallVector<unsigned, 4> Readers = {};
    /// Writers of a value that nothing reads. They need no order among themselves.
    SmallVector<unsigned, 4> Clobberers = {};
  };

  void addRegisters(unsigned Index) {
    const SchedNode &N = G.Nodes[Index];
    for (const MachineOperand &Use : N.MI->all_uses()) {
      if (!Use.getReg() || Use.isUndef())
        continue;
      History &Past = Registers[Use.getReg()];
      if (Past.Writer >= 0)
        G.addEdge(Past.Writer, Index, q7_compute_latency(Past.DefStage, N.getUseStage(Use)));
      Past.Readers.push_back(Index);
    }
    for (const MachineOperand &Def : N.MI->all_defs()) {
      History &Past = Registers[Def.getReg()];
      if (Past.Writer >= 0 && Past.Writer != int(Index))
        G.addEdge(Past.Writer, Index, 1);
      for (unsigned Reader : Past.Readers)
        if (Reader != Index)
          G.addEdge(Reader, Index, 0);
      if (N.MI->getOpcode() == SHIFT && Def.isImplicit()) {
        Past.Clobberers.push_back(Index);
        continue;
      }
      for (unsigned Clobberer : Past.Clobberers)
        G.addEdge(Clobberer, Index, 1);
      Past = {int(Index), N.getDefStage(Def)};
    }
  }

  Access describeAccess(unsigned Index) {
    const MachineInstr &MI = *G.Nodes[Index].MI;
    Access Found = {Index};
    if (isRealOpcode(MI.getOpcode()) && getInstrDesc(MI.getOpcode()).mode == Q7_MODE_OFFSET) {
      const MachineOperand *Base = &getPointerOperand(MI);
      if (Base->isReg())
        Found = {Index,
                 {Base->getReg(), Registers[Base->getReg()].Writer},
                 Base[1].getImm(),
                 getInstrDesc(MI.getOpcode()).access_bytes};
    }
    if (MI.hasOneMemOperand())
      if (const auto *Slot = dyn_cast_if_present<FixedStackPseudoSourceValue>(
              MI.memoperands().front()->getPseudoValue()))
        if (MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(Slot->getFrameIndex()))
          Found.SpillSlot = Slot->getFrameIndex();
    return Found;
  }

  /// The latency from one access to a later one, or 0 if their order does not matter.
  int getMemoryLatency(const Access &Earlier, const Access &Later) const {
    const SchedNode &A = G.Nodes[Earlier.Index], &B = G.Nodes[Later.Index];
    if (!mayConflict(*A.MI, *B.MI))
      return 0;
    if (A.MI->hasOrderedMemoryRef() && B.MI->hasOrderedMemoryRef())
      return 1;
    if (Earlier.Bytes && Later.Bytes && Earlier.Base == Later.Base) {
      bool Overlap = Earlier.Offset < Later.Offset + Later.Bytes &&
                     Later.Offset < Earlier.Offset + Earlier.Bytes;
      return Overlap ? getForwardingLatency(A, B) : 0;
    }
    if (Earlier.SpillSlot || Later.SpillSlot)
      return Earlier.SpillSlot == Later.SpillSlot || !A.MI->hasOneMemOperand() ||
             !B.MI->hasOneMemOperand();
    return A.MI->mayAlias(Aliases, *B.MI, /*UseTBAA=*/true);
  }

  void addAccess(unsigned Index) {
    Access Later = describeAccess(Index);
    for (const Access &Earlier : Accesses)
      if (int Latency = getMemoryLatency(Earlier, Later))
        G.addEdge(Earlier.Index, Index, Latency);
    Accesses.push_back(Later);
  }

  DependenceGraph &G;
  BatchAAResults *Aliases;
  SmallDenseMap<Register, History, 32> Registers;
  SmallVector<Access, 16> Accesses;
};

} // namespace

void sched::addDependences(DependenceGraph &G, BatchAAResults *Aliases) {
  DependenceBuilder Builder(G, Aliases);
  for (unsigned Index = 0; Index < G.size(); ++Index)
    Builder.addNodeDependences(Index);
}
