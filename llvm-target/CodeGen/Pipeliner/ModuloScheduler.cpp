// Only recurrences restrict which modulo cycle an operation may take: any other dependence can be
// met by moving operations a whole II later. So each attempt picks modulo cycles first, then
// stages, and then shortens lifetimes until the registers suffice.

#include "llvm-target/CodeGen/Pipeliner/ModuloScheduler.h"
#include "lib/timing/resource_mii.h"
#include "llvm-target/CodeGen/Pipeliner/RegisterPressure.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

namespace {

constexpr int Unbounded = INT_MAX / 4;

/// Numbers the strongly connected components, by Kosaraju's two searches.
std::vector<int> findComponents(const DependenceGraph &G) {
  std::vector<int> Component(G.size(), -2);
  SmallVector<unsigned> Finished;
  auto VisitSuccessors = [&](auto &Self, unsigned Op) -> void {
    Component[Op] = -1;
    for (const DependenceEdge &E : G.Nodes[Op].Out)
      if (Component[E.To] == -2)
        Self(Self, E.To);
    Finished.push_back(Op);
  };
  auto VisitPredecessors = [&](auto &Self, unsigned Op, int Number) -> void {
    Component[Op] = Number;
    for (const DependenceEdge &E : G.Nodes[Op].In)
      if (Component[E.From] == -1)
        Self(Self, E.From, Number);
  };
  for (unsigned Op = 0; Op < G.size(); ++Op)
    if (Component[Op] == -2)
      VisitSuccessors(VisitSuccessors, Op);
  for (unsigned Op : reverse(Finished))
    if (Component[Op] == -1)
      VisitPredecessors(VisitPredecessors, Op, Op);
  return Component;
}

class ModuloScheduler {
public:
  ModuloScheduler(const LoopBody &Body, int II)
      : Body(Body), G(Body.buildGraph()), Opcodes(Body.getOpcodes()), Planner(Body, *Body.Function),
        Rules(Body.Function->getSubtarget<Q7Subtarget>().getRules()), II(II),
        Component(findComponents(G)), Failures(G.size()), Ideal(G.size()), Time(G.size()) {
    delayToMeetDependences(Ideal, 1);
    for (unsigned Op = G.size(); Op--;) {
      int Latest = Unbounded;
      for (const DependenceEdge &E : G.Nodes[Op].Out)
        if (E.To != Op)
          Latest = std::min(Latest, Ideal[E.To] - getSeparation(E));
      if (any_of(G.Nodes[Op].Out, [](const DependenceEdge &E) { return !E.Distance; }))
        Ideal[Op] = Latest;
    }
  }

  SearchResult run(const SearchLimits &Limits);

private:
  int getSeparation(const DependenceEdge &E) const { return E.Latency - int(E.Distance) * II; }
  void delayToMeetDependences(std::vector<int> &Time, int Step);
  void narrowWindows(unsigned Scheduled);
  int getPreferredTime(unsigned Op, bool IsBottomUp, bool &SearchesDown) const;
  bool assignModuloCycles(ReservationTable &Table, unsigned Attempt);
  bool searchAssignments(MutableArrayRef<unsigned> Open,
                         std::vector<SmallVector<q7_opcode, 6>> &Cycles, uint64_t Limit);
  bool isProvenInfeasible(uint64_t StepBudget);
  std::optional<KernelRegisters> assignRegisters(ModuloSchedule &S, const SearchLimits &Limits,
                                                 SearchResult &Result);

  const LoopBody &Body;
  DependenceGraph G;
  SmallVector<q7_opcode> Opcodes;
  RegisterPlanner Planner;
  const q7_rules &Rules;
  int II;
  std::vector<int> Component;
  /// How often each operation found no modulo cycle. Those that did go first next time.
  std::vector<int> Failures;
  /// Times that meet the dependences without resource constraints.
  std::vector<int> Ideal;
  std::vector<int> Earliest, Latest, Time;
  BitVector IsScheduled;
  std::minstd_rand Random;
  uint64_t StepCount = 0;
};

void ModuloScheduler::delayToMeetDependences(std::vector<int> &Time, int Step) {
  for (bool Changed = true; std::exchange(Changed, false); StepCount += G.size())
    for (const SchedNode &N : G.Nodes)
      for (const DependenceEdge &E : N.In)
        if (int Early = Time[E.From] + getSeparation(E) - Time[E.To]; Early > 0) {
          Time[E.To] += alignTo(Early, Step);
          Changed = true;
        }
}

void ModuloScheduler::narrowWindows(unsigned Scheduled) {
  Earliest[Scheduled] = Latest[Scheduled] = Time[Scheduled];
  SmallVector<unsigned, 32> Queue = {Scheduled};
  for (size_t Next = 0; Next < Queue.size(); ++Next)
    for (const DependenceEdge &E : G.Nodes[Queue[Next]].Out)
      if (Component[E.To] == Component[Scheduled] &&
          Earliest[E.From] + getSeparation(E) > Earliest[E.To]) {
        Earliest[E.To] = Earliest[E.From] + getSeparation(E);
        Queue.push_back(E.To);
      }
  StepCount += Queue.size();
  Queue = {Scheduled};
  for (size_t Next = 0; Next < Queue.size(); ++Next)
    for (const DependenceEdge &E : G.Nodes[Queue[Next]].In)
      if (Component[E.From] == Component[Scheduled] &&
          Latest[E.To] - getSeparation(E) < Latest[E.From]) {
        Latest[E.From] = Latest[E.To] - getSeparation(E);
        Queue.push_back(E.From);
      }
  StepCount += Queue.size();
}

/// As close as possible to the neighbors that are scheduled.
int ModuloScheduler::getPreferredTime(unsigned Op, bool IsBottomUp, bool &SearchesDown) const {
  int After = -Unbounded, Before = Unbounded;
  for (const DependenceEdge &E : G.Nodes[Op].In)
    if (IsScheduled[E.From] && !E.Distance)
      After = std::max(After, Time[E.From] + getSeparation(E));
  for (const DependenceEdge &E : G.Nodes[Op].Out)
    if (IsScheduled[E.To] && !E.Distance)
      Before = std::min(Before, Time[E.To] - getSeparation(E));
  bool HasAfter = After > -Unbounded, HasBefore = Before < Unbounded;
  SearchesDown = HasAfter == HasBefore ? IsBottomUp : HasBefore;
  if (!HasAfter && !HasBefore)
    return Ideal[Op];
  return SearchesDown ? Before : After;
}

bool ModuloScheduler::assignModuloCycles(ReservationTable &Table, unsigned Attempt) {
  bool IsBottomUp = Attempt % 2 == 0, FollowsSource = Attempt / 2 % 2;
  int Noise = Attempt < 4 ? 1 : 2 + Random() % 8;
  std::vector<int> Rank(G.size());
  for (unsigned Op = 0; Op < G.size(); ++Op)
    Rank[Op] = (IsBottomUp ? -1 : 1) * (FollowsSource ? int(Op) : 2 * Ideal[Op]) +
               int(Random() % Noise) - 8 * Failures[Op] -
               (q7_instructions[Opcodes[Op]].memory_units > 1 ? 1000 : 0);

  Earliest.assign(G.size(), -Unbounded);
  Latest.assign(G.size(), Unbounded);
  Time.assign(G.size(), 0);
  IsScheduled = BitVector(G.size());
  int Tight = std::min<int>(II - 1, Attempt < 4 ? 3 : 1 + Random() % 8);
  for (unsigned Count = 0; Count < G.size(); ++Count) {
    auto GetSortKey = [&](unsigned Op) {
      return std::pair(std::min(Latest[Op] - Earliest[Op], Tight), Rank[Op]);
    };
    int Op = IsScheduled.find_first_unset();
    for (int Other = Op; Other >= 0; Other = IsScheduled.find_next_unset(Other))
      if (GetSortKey(Other) < GetSortKey(Op))
        Op = Other;
    StepCount += G.size() / 8;

    bool SearchesDown;
    int Start = getPreferredTime(Op, IsBottomUp, SearchesDown);
    if (Failures[Op] && Random() % 4 == 0)
      SearchesDown = !SearchesDown;
    Start = std::clamp(Start, Earliest[Op], Latest[Op]);
    // Away from the neighbors as far as the window goes, and then back towards them.
    int Slack = std::min(II - 1, SearchesDown ? Start - Earliest[Op] : Latest[Op] - Start);
    for (int Step = 0; !IsScheduled[Op]; ++Step) {
      Time[Op] = Start + (SearchesDown ? -1 : 1) * (Step <= Slack ? Step : Slack - Step);
      if (Step == II || Time[Op] < Earliest[Op] || Time[Op] > Latest[Op]) {
        ++Failures[Op];
        return false;
      }
      IsScheduled[Op] = Table.bindOperation(Op, mod(Time[Op], II));
    }
    narrowWindows(Op);
  }
  return true;
}

/// Tries every time for every open operation of one recurrence. Returns true if StepCount exceeds
/// Limit.
bool ModuloScheduler::searchAssignments(MutableArrayRef<unsigned> Open,
                                        std::vector<SmallVector<q7_opcode, 6>> &Cycles,
                                        uint64_t Limit) {
  if (Open.empty() || StepCount > Limit)
    return true;
  auto GetChoiceCount = [&](unsigned Op) {
    return std::pair((Latest[Op] - Earliest[Op] + 1) * popcount(q7_instructions[Opcodes[Op]].slots),
                     Op);
  };
  std::swap(Open.front(), *min_element(Open, [&](unsigned A, unsigned B) {
              return GetChoiceCount(A) < GetChoiceCount(B);
            }));
  unsigned Op = Open.front();
  const std::vector<int> From = Earliest, To = Latest;
  for (int At = From[Op]; At <= To[Op]; ++At) {
    auto &Cycle = Cycles[mod(At, II)];
    Cycle.push_back(Opcodes[Op]);
    StepCount += 4 + G.size() / 8;
    if (q7_assign_slots(&Rules, Cycle.data(), Cycle.size(), nullptr) == Q7_LEGAL) {
      Time[Op] = At;
      narrowWindows(Op);
      if (searchAssignments(Open.drop_front(), Cycles, Limit))
        return true;
      Earliest = From;
      Latest = To;
    }
    Cycle.pop_back();
  }
  return false;
}

/// Looks at the recurrence whose operations have failed most, by itself.
bool ModuloScheduler::isProvenInfeasible(uint64_t StepBudget) {
  unsigned Worst = max_element(Failures) - Failures.begin();
  SmallVector<unsigned> Open;
  copy_if(seq(G.size()), std::back_inserter(Open),
          [&](unsigned Op) { return Op != Worst && Component[Op] == Component[Worst]; });
  Earliest.assign(G.size(), -Unbounded);
  Latest.assign(G.size(), Unbounded);
  Time[Worst] = 0;
  narrowWindows(Worst);
  std::vector<SmallVector<q7_opcode, 6>> Cycles(II);
  Cycles[0] = {Opcodes[Worst]};
  return !searchAssignments(Open, Cycles, StepCount + StepBudget);
}

/// Where the kernel starts does not change its speed, but does change what is live on entry.
std::optional<KernelRegisters> ModuloScheduler::assignRegisters(ModuloSchedule &S,
                                                                const SearchLimits &Limits,
                                                                SearchResult &Result) {
  for (int Shift = 0; Shift < II && S.getStageCount() <= Limits.MaxStages; ++Shift) {
    StepCount += G.size();
    Result.ExhaustedRegisterFile = Q7_FILE_AR;
    if (Planner.hasCounterRegister(S)) {
      StepCount += 4 * G.size();
      return Planner.assignRegisters(S, *Result.ExhaustedRegisterFile);
    }
    for (int &Each : S.Time)
      ++Each;
  }
  return {};
}

SearchResult ModuloScheduler::run(const SearchLimits &Limits) {
  SearchResult Result;
  if ((Result.ExhaustedRegisterFile = Planner.findInfeasibleRegisterFile()))
    return Result;
  std::unique_ptr<q7_slot_requirements, void (*)(q7_slot_requirements *)> Requirements(
      q7_create_slot_requirements(&Rules, Opcodes.data(), Opcodes.size()),
      q7_free_slot_requirements);
  // Fewer bundles, copies and stages mean less code, and less of it around a short loop.
  auto GetOverhead = [](const ModuloSchedule &S, const KernelRegisters &Registers) {
    BitVector IsUsed(S.II);
    for (int Time : S.Time)
      IsUsed.set(Time % S.II);
    return S.getStageCount() + 2 * Registers.Copies + 4 * IsUsed.count();
  };

  constexpr unsigned AttemptsToCompare = 4;
  SmallVector<q7_format_id> Formats(II);
  SlotCache Slots(Rules, Opcodes);
  for (unsigned Attempt = 0, Failed = 0; StepCount < Limits.StepBudget; ++Attempt) {
    if (Result.Found && Attempt >= AttemptsToCompare)
      break;
    StepCount += 200;
    if (Attempt % 8 == 0 && !q7_choose_formats(Requirements.get(), II, Attempt, Formats.data()))
      break;
    llvm::shuffle(Formats.begin(), Formats.end(), Random);
    ReservationTable Table(Slots, Formats, StepCount);
    if (!Table.isComplete() || !assignModuloCycles(Table, Attempt)) {
      constexpr unsigned FailuresBeforeProof = 8;
      ++Failed;
      if (Failed == FailuresBeforeProof && Failed == Attempt + 1 &&
          isProvenInfeasible(Limits.StepBudget / 3))
        return {{}, {}, true};
      continue;
    }
    delayToMeetDependences(Time, II);

    ModuloSchedule S = {II, Time};
    PressureReducer Reducer(G, Planner, Table, S, Random, StepCount);
    Reducer.shortenLiveRanges();
    if (!Result.Found)
      Reducer.annealSchedule(std::min(Limits.StepBudget, StepCount + Limits.StepBudget / 4));
    Reducer.normalizeTimes();
    ModuloSchedule Loose = S;
    Reducer.compactBundles();
    Reducer.normalizeTimes();
    std::optional<KernelRegisters> Registers = assignRegisters(S, Limits, Result);
    if (!Registers && S.Time != Loose.Time)
      Registers = assignRegisters(S = Loose, Limits, Result);
    if (!Registers)
      continue;
    if (!Result.Found ||
        GetOverhead(S, *Registers) < GetOverhead(Result.Found->Schedule, Result.Found->Registers))
      Result.Found = {Body, S, *Registers};
    if (Registers->Copies == 1 && S.getStageCount() <= 2)
      break;
  }
  return Result;
}

} // namespace

SearchResult sched::searchSchedule(const LoopBody &Body, int II, const SearchLimits &Limits) {
  assert(II > 0 && !Body.Ops.empty() && "expected a positive II and a non-empty loop");
  return ModuloScheduler(Body, II).run(Limits);
}

void sched::printSchedule(raw_ostream &OS, const Pipeline &P) {
  const ModuloSchedule &S = P.Schedule;
  OS << "modulo schedule of " << P.Body.Function->getName() << ": II " << S.II << ", stages "
     << S.getStageCount() << ", unroll factor " << P.Body.Copies << ", kernel copies "
     << P.Registers.Copies << '\n';
  for (int Cycle = 0; Cycle < S.II; ++Cycle)
    for (auto [Index, Op] : enumerate(P.Body.Ops))
      if (S.Time[Index] % S.II == Cycle)
        OS << "  cycle " << Cycle << ", stage " << S.getStage(Index) << ": "
           << q7_instructions[Op.Opcode].mnemonic << '\n';
}
