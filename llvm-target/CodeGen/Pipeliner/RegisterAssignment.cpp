// Register assignment with modulo variable expansion, by coloring circular arcs.

#include "llvm-target/CodeGen/Pipeliner/RegisterAssignment.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include <numeric>

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

template <typename Visitor> static void forEachLiveOut(const LoopBody &Body, Visitor Visit) {
  for (const OperandSource &From : concat<const OperandSource>(
           make_second_range(Body.LiveOuts), make_second_range(Body.ResumeValues)))
    if (From.isVariant())
      Visit(From);
}

std::vector<int> sched::countLiveInstances(const LoopBody &Body, const ModuloSchedule &S) {
  std::vector<int> Count(Body.Values.size());
  auto RecordRead = [&](int Stage, const OperandSource &From) {
    Count[From.Value] = std::max<int>(
        Count[From.Value], Stage + From.Distance - S.getStage(Body.Values[From.Value].Op));
  };
  Body.forEachUse([&](unsigned Op, unsigned, const OperandSource &From) {
    if (From.isVariant())
      RecordRead(S.getStage(Op), From);
  });
  forEachLiveOut(Body, [&](const OperandSource &From) { RecordRead(1, From); });
  return Count;
}

RegisterPlanner::RegisterPlanner(const LoopBody &Body, const MachineFunction &MF) : Body(Body) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (unsigned File = 0; File < Q7_FILE_COUNT; ++File) {
    for (MCPhysReg Reg : *getRegisterClass(q7_file_id(File)))
      if (!MRI.isReserved(Reg))
        Free[File].push_back(Reg);
    Available[File] = Free[File].size();
  }
  Body.forEachUse([&](unsigned, unsigned, const OperandSource &From) {
    if (!From.Invariant || Invariants.contains(From.Invariant))
      return;
    q7_file_id File = getRegisterFile(From.Invariant, MRI);
    Invariants[From.Invariant] = --Available[File] < 0 ? MCRegister() : Free[File].front();
    if (Available[File] >= 0)
      Free[File].erase(Free[File].begin());
  });
  buildLiveRanges();
  for (const LiveRange &Each : LiveRanges)
    Available[Each.File] -= Each.Period;
}

void RegisterPlanner::buildLiveRanges() {
  std::vector<OperandSource> Successor(Body.Values.size());
  BitVector IsUpdate(Body.Values.size()), IsDone(Body.Values.size());
  Body.forEachUse([&](unsigned Op, unsigned Operand, const OperandSource &From) {
    if (int Next = Body.getTiedResult(Op, Operand); Next >= 0 && From.isVariant()) {
      Successor[From.Value] = {Next, From.Distance};
      IsUpdate.set(Next);
    }
  });

  Membership.resize(Body.Values.size());
  for (bool AreCycles : {false, true})
    for (auto [First, Head] : enumerate(Body.Values)) {
      if (IsDone[First] || IsUpdate[First] != AreCycles)
        continue;
      LiveRange Found = {getRegisterFile(Head.Class), Head.Op};
      int Distance = 0;
      for (int Value = First; Value >= 0 && !IsDone[Value]; Value = Successor[Value].Value) {
        IsDone.set(Value);
        Membership[Value] = {LiveRanges.size(), Distance};
        Found.Events.push_back({Body.Values[Value].Op, Distance, true});
        Distance += Successor[Value].Distance;
      }
      Found.Period = AreCycles ? Distance : 0;
      LiveRanges.push_back(Found);
    }

  Body.forEachUse([&](unsigned Op, unsigned, const OperandSource &From) {
    if (!From.isVariant())
      return;
    auto [Index, Distance] = Membership[From.Value];
    LiveRanges[Index].Events.push_back({Op, int(Distance + From.Distance), false});
  });
  forEachLiveOut(Body, [&](const OperandSource &From) {
    auto [Index, Distance] = Membership[From.Value];
    LiveRanges[Index].LastStage =
        std::max<int>(LiveRanges[Index].LastStage, Distance + From.Distance);
  });
}

std::optional<q7_file_id> RegisterPlanner::findInfeasibleRegisterFile() const {
  for (const LiveRange &Each : LiveRanges)
    if (Available[Each.File] < (Each.Period ? 0 : 1))
      return Each.File;
  const int *Short = find_if(Available, [](int Count) { return Count < 0; });
  return Short == std::end(Available) ? std::nullopt : std::optional(q7_file_id(Short - Available));
}

namespace {
/// One instance of a live range, on the circle of the unrolled kernel's cycles.
struct Arc {
  int Start, Length;
  MCRegister *Assigned;
  size_t Number; ///< breaks ties, the same way in every run
};
} // namespace

/// The most arcs that overlap in one cycle, which is a lower bound on the registers.
static int computePeakPressure(ArrayRef<Arc> Arcs, int Circle) {
  SmallVector<int, 128> Change(Circle);
  for (const Arc &A : Arcs) {
    int End = A.Start + A.Length;
    ++Change[A.Start];
    Change[0] += End >= Circle;
    --Change[End >= Circle ? End - Circle : End];
  }
  std::partial_sum(Change.begin(), Change.end(), Change.begin());
  return *max_element(Change);
}

/// Cuts the circle at Cut. What crosses the cut gets a register each; the rest follow in order of
/// start, each into the gap that it fills best.
static bool colorArcs(MutableArrayRef<Arc> Arcs, ArrayRef<MCRegister> Registers, int Circle,
                      int Cut) {
  auto GetStart = [&](const Arc &A) { return (A.Start - Cut + Circle) % Circle; };
  auto IsAcrossCut = [&](const Arc &A) { return GetStart(A) + A.Length > Circle; };
  sort(Arcs, [&](const Arc &A, const Arc &B) {
    return std::tuple(!IsAcrossCut(A), GetStart(A), -A.Length, A.Number) <
           std::tuple(!IsAcrossCut(B), GetStart(B), -B.Length, B.Number);
  });
  SmallVector<std::pair<int, int>, 32> Gaps(Registers.size(), {0, Circle});
  for (auto [Index, A] : enumerate(Arcs)) {
    int Start = GetStart(A), End = Start + A.Length, Best = -1;
    if (IsAcrossCut(A)) {
      if (Index == Gaps.size())
        return false;
      Gaps[Index] = {End - Circle, Start};
      *A.Assigned = Registers[Index];
      continue;
    }
    for (auto [Reg, Gap] : enumerate(Gaps))
      if (Gap.first <= Start && End <= Gap.second && (Best < 0 || Gap.second < Gaps[Best].second))
        Best = Reg;
    if (Best < 0)
      return false;
    Gaps[Best].first = End;
    *A.Assigned = Registers[Best];
  }
  return true;
}

bool RegisterPlanner::assignFile(q7_file_id File, const ModuloSchedule &S, unsigned Copies,
                                 std::vector<SmallVector<MCRegister, 4>> &ByRange) const {
  ArrayRef<MCRegister> Registers = Free[File];
  int Circle = Copies * S.II;
  SmallVector<Arc, 64> Arcs;
  for (auto [Each, Assigned] : zip(LiveRanges, ByRange)) {
    if (Each.File != File)
      continue;
    Assigned.resize(Copies);
    int Start = Each.getStart(S), Length = Each.getEnd(S) - Start;
    if (Each.Period ? Copies % Each.Period : Length > Circle)
      return false;
    for (unsigned Copy = 0; Copy < Copies; ++Copy)
      if (Each.Period)
        Assigned[Copy] = Registers[Copy % Each.Period];
      else
        Arcs.push_back({int(Start + Copy * S.II) % Circle, Length, &Assigned[Copy], Arcs.size()});
    Registers = Registers.drop_front(Each.Period);
  }
  if (computePeakPressure(Arcs, Circle) > int(Registers.size()))
    return false;
  constexpr int MaxCuts = 12;
  for (int Cut = 0; Cut < S.II; Cut += divideCeil(S.II, MaxCuts))
    if (colorArcs(Arcs, Registers, Circle, Cut))
      return true;
  return false;
}

bool RegisterPlanner::hasCounterRegister(const ModuloSchedule &S) const {
  int Left = Free[Q7_FILE_AR].size();
  for (auto [Value, Count] : zip(Body.Values, countLiveInstances(Body, S)))
    Left -= getRegisterFile(Value.Class) == Q7_FILE_AR ? Count : 0;
  return Left > 0;
}

std::optional<KernelRegisters>
RegisterPlanner::assignRegisters(const ModuloSchedule &S, q7_file_id &ExhaustedRegisterFile) const {
  assert(*min_element(S.Time) >= 0 && "times must not be negative");
  constexpr unsigned MaxKernelCycles = 400;
  std::vector<SmallVector<MCRegister, 4>> ByRange(LiveRanges.size());
  // Splitting the trip count by a power of two is quicker, which is worth a few more bundles.
  constexpr unsigned Ascending[] = {1, 2, 3, 4, 5, 6, 8}, PowersFirst[] = {1, 2, 4, 3, 5, 6, 8};
  for (unsigned Copies : S.II <= 12 ? PowersFirst : Ascending) {
    if (Copies > 1 && Copies * S.II > MaxKernelCycles)
      break;
    unsigned File = 0;
    while (File < Q7_FILE_COUNT && assignFile(q7_file_id(File), S, Copies, ByRange))
      ++File;
    if (File < Q7_FILE_COUNT) {
      ExhaustedRegisterFile = q7_file_id(File);
      continue;
    }
    KernelRegisters Assigned = {Copies, Invariants, {}};
    for (auto [Value, Member] : zip(Body.Values, Membership)) {
      SmallVector<MCRegister, 4> &ByCopy = Assigned.Values.emplace_back(ByRange[Member.first]);
      unsigned Lag = (S.getStage(Value.Op) + Member.second) % Copies;
      std::rotate(ByCopy.begin(), ByCopy.end() - Lag, ByCopy.end());
    }
    return Assigned;
  }
  return {};
}
