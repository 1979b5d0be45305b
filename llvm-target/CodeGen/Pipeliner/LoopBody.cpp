// A loop body's dependence graph, its recurrences, and its unrolled forms.

#include "llvm-target/CodeGen/Pipeliner/LoopBody.h"
#include "lib/timing/recurrence_mii.h"
#include "lib/timing/timing.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

int LoopBody::getTiedResult(unsigned Op, unsigned Operand) const {
  const MCInstrDesc &Desc = Ops[Op].Template->getDesc();
  int Def = Desc.getOperandConstraint(Operand, MCOI::TIED_TO);
  return Def < 0 ? -1 : Ops[Op].Operands[Def].Value;
}

SmallVector<q7_opcode> LoopBody::getOpcodes() const {
  SmallVector<q7_opcode> Opcodes;
  for (const LoopOp &Op : Ops)
    Opcodes.push_back(Op.Opcode);
  return Opcodes;
}

q7_mii LoopBody::computeResMII() const {
  SmallVector<q7_opcode> Opcodes = getOpcodes();
  q7_slot_requirements *Requirements = q7_create_slot_requirements(
      &Function->getSubtarget<Q7Subtarget>().getRules(), Opcodes.data(), Opcodes.size());
  q7_mii Bound = q7_compute_resource_mii(Requirements);
  q7_free_slot_requirements(Requirements);
  return Bound;
}

DependenceGraph LoopBody::buildGraph() const {
  DependenceGraph G;
  for (const LoopOp &Op : Ops)
    G.Nodes.push_back({Op.Template, Op.Opcode});

  std::vector<SmallVector<std::pair<unsigned, unsigned>, 4>> Readers(Values.size());
  forEachUse([&](unsigned Op, unsigned Operand, const OperandSource &From) {
    if (!From.isVariant())
      return;
    const LoopValue &Read = Values[From.Value];
    const SchedNode &Writer = G.Nodes[Read.Op], &Reader = G.Nodes[Op];
    G.addEdge(Read.Op, Op,
              q7_compute_latency(Writer.getDefStage(Writer.MI->getOperand(Read.Operand)),
                                 Reader.getUseStage(Reader.MI->getOperand(Operand))),
              From.Distance);
    Readers[From.Value].emplace_back(Op, From.Distance);
  });
  // An operation that updates a register in place waits for the old value's other readers.
  forEachUse([&](unsigned Op, unsigned Operand, const OperandSource &From) {
    if (From.isVariant() && getTiedResult(Op, Operand) >= 0)
      for (auto [Reader, Distance] : Readers[From.Value])
        if (Reader != Op && Distance <= From.Distance)
          G.addEdge(Reader, Op, 0, From.Distance - Distance);
  });
  for (const MemoryDependence &Order : MemoryDependences)
    G.addEdge(Order.From, Order.To, Order.Latency, Order.MinDistance);
  return G;
}

LoopBody LoopBody::createUnrolled(unsigned Factor) const {
  assert(Factor > 0 && "the unroll factor must be positive");
  LoopBody Unrolled;
  Unrolled.Function = Function;
  Unrolled.InvariantShiftAmount = InvariantShiftAmount;
  Unrolled.Copies = Copies * Factor;
  auto RemapSource = [&](unsigned Copy, OperandSource From) {
    if (From.isVariant()) {
      unsigned Back = divideCeil(std::max<int>(From.Distance - Copy, 0), Factor);
      From.Value += (Copy + Back * Factor - From.Distance) * Values.size();
      From.Distance = Back;
    }
    return From;
  };

  for (unsigned Copy = 0; Copy < Factor; ++Copy) {
    for (LoopValue Value : Values) {
      SmallVector<Register, 2> Initial;
      for (unsigned Back = Factor - Copy; Back <= Value.Initial.size(); Back += Factor)
        Initial.push_back(Value.Initial[Back - 1]);
      Unrolled.Values.push_back(
          {unsigned(Value.Op + Copy * Ops.size()), Value.Operand, Value.Class, Initial});
    }
    for (LoopOp Op : Ops) {
      for (OperandSource &Operand : Op.Operands)
        Operand = RemapSource(Copy, Operand);
      Unrolled.Ops.push_back(Op);
    }
    for (const MemoryDependence &Order : MemoryDependences)
      for (unsigned Later = Order.MinDistance;
           Later <= Order.MaxDistance && Later < Order.MinDistance + Factor; ++Later) {
        unsigned Distance = (Copy + Later) / Factor;
        Unrolled.MemoryDependences.push_back(
            {unsigned(Order.From + Copy * Ops.size()),
             unsigned(Order.To + (Copy + Later) % Factor * Ops.size()), Order.Latency, Distance,
             Distance});
      }
  }
  for (auto [Reg, From] : LiveOuts)
    Unrolled.LiveOuts.emplace_back(Reg, RemapSource(Factor - 1, From));
  for (auto [Phi, From] : ResumeValues)
    Unrolled.ResumeValues.emplace_back(Phi, RemapSource(Factor - 1, From));
  return Unrolled;
}

Recurrence sched::findCriticalRecurrence(const DependenceGraph &G, Ratio AtLeast) {
  SmallVector<q7_dependence_edge> Edges;
  for (const SchedNode &N : G.Nodes)
    for (const DependenceEdge &E : N.In)
      Edges.push_back({E.From, E.To, E.Latency, E.Distance});
  SmallVector<unsigned> Cycle(G.size());
  q7_recurrence_mii RecMII = q7_compute_recurrence_mii(
      Edges.data(), Edges.size(), G.size(), AtLeast.Numerator, AtLeast.Denominator, Cycle.data());
  Recurrence Critical = {{RecMII.latency, RecMII.distance}, {}};
  for (unsigned Index : ArrayRef(Cycle).take_front(RecMII.edge_count)) {
    Critical.Ops.push_back(Edges[Index].from);
    if (Edges[Index].latency == 0)
      Critical.AntiDependentOps.push_back(Edges[Index].to);
  }
  return Critical;
}
