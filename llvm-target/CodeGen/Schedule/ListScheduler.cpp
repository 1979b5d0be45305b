// Top-down list scheduling by critical-path height.

#include "llvm-target/CodeGen/Schedule/ListScheduler.h"
#include "lib/timing/timing.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

std::vector<DependenceGraph>
sched::splitIntoRegions(MachineBasicBlock &Block,
                        function_ref<bool(const MachineInstr &)> EndsRegion) {
  constexpr unsigned MaxRegionSize = 256;
  std::vector<DependenceGraph> Regions;
  bool IsOpen = false;
  for (MachineInstr &MI : Block) {
    if (MI.isDebugInstr())
      continue;
    if (!IsOpen)
      Regions.emplace_back();
    Regions.back().addNode(MI);
    IsOpen = !EndsRegion(MI) && Regions.back().size() < MaxRegionSize;
  }
  return Regions;
}

int sched::getEarliestIssueCycle(const SchedNode &N, const Scoreboard &Board) {
  int Cycle = 0;
  for (const MachineOperand &Use : N.MI->all_uses())
    if (!Use.isUndef())
      Cycle = std::max(Cycle, Board.lookup(Use.getReg()) - N.getUseStage(Use));
  return Cycle;
}

static void recordDefs(const SchedNode &N, int Cycle, Scoreboard &Board) {
  for (const MachineOperand &Def : N.MI->all_defs())
    Board[Def.getReg()] = Cycle + N.getDefStage(Def) + 1;
}

void sched::chooseEarlyForms(DependenceGraph &G, const Scoreboard &Entry,
                             const Q7Subtarget &Subtarget) {
  // Whether an address waits for the node: then the early form is worth a wait of its own.
  BitVector FeedsAddress(G.size());
  SmallDenseSet<Register, 16> Addresses;
  for (unsigned Index = G.size(); Index--;) {
    const SchedNode &N = G.Nodes[Index];
    for (const MachineOperand &Def : N.MI->all_defs())
      FeedsAddress[Index] = Addresses.erase(Def.getReg());
    for (const MachineOperand &Use : N.MI->all_uses())
      if (N.getUseStage(Use) == 1)
        Addresses.insert(Use.getReg());
  }

  Scoreboard Board = Entry;
  for (auto [Index, N] : enumerate(G.Nodes)) {
    int Cycle = getEarliestIssueCycle(N, Board);
    if (N.Opcode != Q7_NO_OPCODE &&
        Subtarget.maySelectOpcode(q7_instructions[N.Opcode].early_form)) {
      SchedNode Early = {N.MI, q7_instructions[N.Opcode].early_form};
      int Gain = q7_instructions[N.Opcode].def_stage - q7_instructions[Early.Opcode].def_stage;
      int Delay = getEarliestIssueCycle(Early, Board) - Cycle;
      if (Delay == 0 || (FeedsAddress[Index] && Delay < Gain)) {
        N.Opcode = Early.Opcode;
        Cycle += Delay;
      }
    }
    recordDefs(N, Cycle, Board);
  }
}

bool sched::canJoinBundle(const DependenceGraph &G, ArrayRef<unsigned> Bundle, unsigned Index,
                          const Q7Subtarget &Subtarget) {
  SmallVector<q7_opcode, Q7_MAX_SLOTS + 1> Opcodes;
  for (unsigned Member : concat<const unsigned>(Bundle, ArrayRef(Index))) {
    q7_opcode Opcode = G.Nodes[Member].Opcode;
    if (Opcode == Q7_NO_OPCODE)
      continue;
    q7_opcode Wide = q7_instructions[Opcode].wide_form;
    Opcodes.push_back(Wide == Q7_NO_OPCODE ? Opcode : Wide);
  }
  return Opcodes.size() <= 1 ||
         (Subtarget.mayBundle() && q7_assign_slots(&Subtarget.getRules(), Opcodes.data(),
                                                   Opcodes.size(), nullptr) == Q7_LEGAL);
}

/// The cycles from each node's issue to the region's end, or to where its result is of use.
static std::vector<int> computeHeights(const DependenceGraph &G) {
  std::vector<int> Height(G.size());
  for (unsigned Index = G.size(); Index--;) {
    const SchedNode &N = G.Nodes[Index];
    for (const MachineOperand &Def : N.MI->all_defs()) {
      int Stage = N.getDefStage(Def);
      Height[Index] = std::max(Height[Index], q7_compute_latency(Stage, Stage > 6 ? 10 : 4) - 1);
    }
    for (const DependenceEdge &E : N.Out)
      Height[Index] = std::max(Height[Index], E.Latency + Height[E.To]);
  }
  return Height;
}

Schedule sched::computeListSchedule(const DependenceGraph &G, const Scoreboard &Entry,
                                    const Q7Subtarget &Subtarget, IssuePolicy &Policy,
                                    ArrayRef<unsigned> SafeOrder) {
  std::vector<int> Height = computeHeights(G), Earliest(G.size()), Waiting(G.size());
  auto HasHigherPriority = [&](unsigned A, unsigned B) {
    auto GetSortKey = [&](unsigned Index) {
      q7_opcode Opcode = G.Nodes[Index].Opcode;
      int Slots = Opcode == Q7_NO_OPCODE ? 0 : popcount(q7_instructions[Opcode].slots);
      return std::tuple(-Height[Index], Slots, Index);
    };
    return GetSortKey(A) < GetSortKey(B);
  };
  SmallVector<unsigned, 32> Ready;
  auto MakeReady = [&](unsigned Index) {
    Ready.insert(upper_bound(Ready, Index, HasHigherPriority), Index);
  };

  Scoreboard Inherited = Entry;
  for (auto [Index, N] : enumerate(G.Nodes)) {
    Earliest[Index] = getEarliestIssueCycle(N, Inherited);
    for (const MachineOperand &Def : N.MI->all_defs())
      Inherited.erase(Def.getReg());
    Waiting[Index] = N.In.size();
    if (N.In.empty())
      MakeReady(Index);
  }

  Schedule S;
  S.Cycle.assign(G.size(), -1);
  for (; !Ready.empty(); ++S.Length) {
    SmallVector<unsigned, Q7_MAX_SLOTS> Bundle;
    for (unsigned *Next = Ready.begin(); Next != Ready.end();) {
      unsigned Index = *Next++;
      bool IsDue = Index == SafeOrder.front() && Bundle.empty();
      if (Earliest[Index] > S.Length || (!IsDue && !Policy.canIssue(Index, Bundle)) ||
          !canJoinBundle(G, Bundle, Index, Subtarget))
        continue;
      Ready.erase(Next - 1);
      Bundle.push_back(Index);
      Policy.recordIssue(Index);
      S.Cycle[Index] = S.Length;
      SafeOrder = SafeOrder.drop_while([&](unsigned Done) { return S.Cycle[Done] >= 0; });
      for (const DependenceEdge &E : G.Nodes[Index].Out) {
        Earliest[E.To] = std::max(Earliest[E.To], S.Length + E.Latency);
        if (--Waiting[E.To] == 0)
          MakeReady(E.To);
      }
      Next = Ready.begin();
    }
    sort(Bundle);
    if (!Bundle.empty())
      S.Bundles.push_back(Bundle);
  }
  assert(SafeOrder.empty() && "the dependence graph of a region must be acyclic");
  return S;
}

void sched::mergeBundles(const DependenceGraph &G, const Q7Subtarget &Subtarget,
                         IssuePolicy &Policy, Schedule &S) {
  constexpr size_t Lookahead = 6;
  for (size_t From = S.Bundles.size(); From--;) {
    auto Window = MutableArrayRef(S.Bundles).drop_front(From + 1).take_front(Lookahead);
    SmallVector<SmallVector<unsigned, Q7_MAX_SLOTS>, Lookahead> Targets(Window);
    int OldCycle = S.Cycle[S.Bundles[From].front()];
    auto MoveToLaterBundle = [&](unsigned Index) {
      for (auto &Target : Targets) {
        int Cycle = S.Cycle[Target.front()];
        if (any_of(G.Nodes[Index].Out,
                   [&](const DependenceEdge &E) { return Cycle + E.Latency > S.Cycle[E.To]; }))
          return false;
        if (!Policy.canIssue(Index, Target) || !canJoinBundle(G, Target, Index, Subtarget))
          continue;
        Target.insert(upper_bound(Target, Index), Index);
        S.Cycle[Index] = Cycle;
        return true;
      }
      return false;
    };
    // A result that leaves the region must issue as early as possible.
    auto IsRegionLocal = [&](unsigned Index) {
      const SchedNode &N = G.Nodes[Index];
      return N.MI->all_defs().empty() ||
             any_of(N.Out, [](const DependenceEdge &E) { return E.Latency; }) ||
             N.getDefStage(*N.MI->all_defs().begin()) == 1;
    };
    if (all_of(S.Bundles[From], IsRegionLocal) &&
        all_of(reverse(S.Bundles[From]), MoveToLaterBundle)) {
      copy(Targets, Window.begin());
      S.Bundles.erase(S.Bundles.begin() + From);
    } else {
      for (unsigned Index : S.Bundles[From])
        S.Cycle[Index] = OldCycle;
    }
  }
}

void sched::advanceScoreboard(Scoreboard &Board, const DependenceGraph &G, const Schedule &S) {
  for (auto [Index, N] : enumerate(G.Nodes))
    recordDefs(N, S.Cycle[Index], Board);
  Scoreboard Pending;
  if (!G.Nodes.back().MI->isCall())
    for (auto [Reg, Cycle] : Board)
      if (Cycle > S.Length + 1)
        Pending[Reg] = Cycle - S.Length;
  Board = std::move(Pending);
}

void sched::reorderInstructions(const DependenceGraph &G, const Schedule &S) {
  MachineBasicBlock &Block = *G.Nodes.front().MI->getParent();
  MachineBasicBlock::iterator End = std::next(G.Nodes.back().MI->getIterator());
  std::vector<SmallVector<MachineInstr *, 0>> DebugInstrs(G.size());
  for (unsigned Index = 0; Index + 1 < G.size(); ++Index)
    for (MachineInstr *Debug = G.Nodes[Index].MI->getNextNode(); Debug->isDebugInstr();
         Debug = Debug->getNextNode())
      DebugInstrs[Index].push_back(Debug);

  for (ArrayRef<unsigned> Bundle : S.Bundles) {
    auto MoveDebugInstrs = [&] {
      for (unsigned Index : Bundle)
        for (MachineInstr *Debug : DebugInstrs[Index])
          Block.splice(End, &Block, Debug);
    };
    bool Leaves = G.Nodes[Bundle.back()].MI->isTerminator();
    if (Leaves)
      MoveDebugInstrs();
    for (unsigned Index : Bundle) {
      Block.splice(End, &Block, G.Nodes[Index].MI);
      G.Nodes[Index].MI->clearKillInfo();
    }
    if (!Leaves)
      MoveDebugInstrs();
  }
}

void sched::printSchedule(raw_ostream &OS, const DependenceGraph &G, const Schedule &S) {
  const MachineBasicBlock &Block = *G.Nodes.front().MI->getParent();
  OS << "list schedule of " << Block.getParent()->getName() << ", " << printMBBReference(Block)
     << ": length " << S.Length << '\n';
  for (ArrayRef<unsigned> Bundle : S.Bundles)
    for (unsigned Index : Bundle)
      OS << "  cycle " << S.Cycle[Index] << ": " << *G.Nodes[Index].MI;
}
