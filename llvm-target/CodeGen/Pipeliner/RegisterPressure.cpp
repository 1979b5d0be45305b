// Reduces the register pressure of a modulo schedule, greedily and then by simulated annealing.

#include "llvm-target/CodeGen/Pipeliner/RegisterPressure.h"
#include <cmath>

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

PressureReducer::PressureReducer(const DependenceGraph &G, const RegisterPlanner &Planner,
                                 ReservationTable &Table, ModuloSchedule &S,
                                 std::minstd_rand &Random, uint64_t &StepCount)
    : G(G), Planner(Planner), Table(Table), S(S), Random(Random), StepCount(StepCount),
      RangesByOp(G.size()) {
  for (const LiveRange &Each : Planner.getLiveRanges())
    for (const LiveRange::Event &E : Each.Events)
      if (!Each.Period && !is_contained(RangesByOp[E.Op], &Each))
        RangesByOp[E.Op].push_back(&Each);
  normalizeTimes();
}

void PressureReducer::normalizeTimes() {
  int First = *min_element(S.Time);
  for (int &Time : S.Time)
    Time -= First;
  Rotation += First;
}

/// Where the operation may go while the others stay. An open side ends one II out.
std::pair<int, int> PressureReducer::getWindow(unsigned Op) const {
  int Earliest = INT_MIN, Latest = INT_MAX;
  for (const DependenceEdge &E : G.Nodes[Op].In)
    if (E.From != Op)
      Earliest = std::max<int>(Earliest, S.Time[E.From] + E.Latency - E.Distance * S.II);
  for (const DependenceEdge &E : G.Nodes[Op].Out)
    if (E.To != Op)
      Latest = std::min<int>(Latest, S.Time[E.To] - E.Latency + E.Distance * S.II);
  StepCount += 1 + (G.Nodes[Op].In.size() + G.Nodes[Op].Out.size()) / 4;
  return {Earliest == INT_MIN ? S.Time[Op] - S.II : Earliest,
          Latest == INT_MAX ? S.Time[Op] + S.II : Latest};
}

double PressureReducer::getWeightedLength(unsigned Op) const {
  double Total = 0;
  for (const LiveRange *Each : RangesByOp[Op])
    Total += double(Each->getEnd(S) - Each->getStart(S)) / Planner.getAvailableCount(Each->File);
  StepCount += RangesByOp[Op].size();
  return Total;
}

unsigned PressureReducer::getModuloCycle(int Time) const { return mod(Time + Rotation, S.II); }

/// Moves the operation in the table only.
bool PressureReducer::rebindOperation(unsigned Op, int Time) {
  if (getModuloCycle(Time) == getModuloCycle(S.Time[Op]))
    return true;
  Table.releaseOperation(Op);
  if (Table.bindOperation(Op, getModuloCycle(Time)))
    return true;
  Table.restoreOperation(Op);
  return false;
}

// A move that gains nothing is still made if it approaches a neighbor: it passes the slack to
// the next operation, until one can eliminate it.
void PressureReducer::moveOperation(unsigned Op, int Direction) {
  auto [Earliest, Latest] = getWindow(Op);
  const SchedNode &N = G.Nodes[Op];
  bool HasNeighbor =
      any_of(Direction > 0 ? N.Out : N.In, [](const DependenceEdge &E) { return !E.Distance; });
  auto [First, Last] = std::minmax_element(S.Time.begin(), S.Time.end());
  int Origin = S.Time[Op], Best = Origin;
  int Limit = Direction > 0 ? std::min(Latest, *Last) : std::max(Earliest, *First);
  double MinLength = getWeightedLength(Op);
  while (S.Time[Op] != Limit) {
    S.Time[Op] += Direction;
    double Length = getWeightedLength(Op);
    if (Length > MinLength + (HasNeighbor ? 1e-9 : -1e-9))
      break;
    MinLength = Length;
    Best = S.Time[Op];
  }
  S.Time[Op] = Origin;
  while (Best != Origin && !rebindOperation(Op, Best))
    Best -= Direction;
  S.Time[Op] = Best;
}

void PressureReducer::shortenLiveRanges() {
  auto Order = to_vector(seq(G.size()));
  for (int Direction : {1, -1, 1, -1}) {
    sort(Order, [&](unsigned A, unsigned B) {
      return std::pair(-Direction * S.Time[A], A) < std::pair(-Direction * S.Time[B], B);
    });
    for (unsigned Op : Order)
      moveOperation(Op, Direction);
    normalizeTimes();
  }
}

void PressureReducer::compactBundles() {
  auto MergeOperation = [&](unsigned Op) {
    auto [Earliest, Latest] = getWindow(Op);
    for (int Distance = 1; Distance < S.II; ++Distance)
      for (int Time : {S.Time[Op] + Distance, S.Time[Op] - Distance})
        if (Earliest <= Time && Time <= Latest &&
            !Table.getBoundOperations(getModuloCycle(Time)).empty() && rebindOperation(Op, Time)) {
          S.Time[Op] = Time;
          return true;
        }
    return false;
  };
  for (int Cycle = 0; Cycle < S.II; ++Cycle) {
    SmallVector<std::pair<unsigned, int>, Q7_MAX_SLOTS> Moved;
    for (unsigned Op : Table.getBoundOperations(Cycle))
      if (int Time = S.Time[Op]; MergeOperation(Op))
        Moved.emplace_back(Op, Time);
      else
        break;
    if (Table.getBoundOperations(Cycle).empty())
      continue;
    // Going back in reverse order meets every dependence, unless a format has changed meanwhile.
    for (auto [Op, Time] : reverse(Moved)) {
      if (!rebindOperation(Op, Time))
        break;
      S.Time[Op] = Time;
    }
  }
}

inline void PressureReducer::addPressure(const LiveRange &Each, int From, int To, int Sign) {
  ++StepCount;
  if (From == To)
    return;
  if (From > To) {
    std::swap(From, To);
    Sign = -Sign;
  }
  const int Available = Planner.getAvailableCount(Each.File), II = S.II;
  // A count adds to or takes from the excess if it ends at this value or above.
  const int Threshold = Available + (Sign > 0);
  int *Counts = Pressure[Each.File].data(), Changes = 0;
  for (int Left = To - From, Cycle = mod(From, II); Left; Cycle = 0) {
    int End = std::min(II, Cycle + Left);
    for (Left -= End - Cycle; Cycle < End; ++Cycle)
      Changes += (Counts[Cycle] += Sign) >= Threshold;
  }
  Excess += Sign * Changes;
  TotalLength += double(Sign * (To - From)) / Available;
  StepCount += (To - From) / 4;
}

void PressureReducer::setTime(unsigned Op, int Time) {
  S.Time[Op] = Time;
  for (const LiveRange *Each : RangesByOp[Op]) {
    auto &[Start, End] = Extents[Each - Planner.getLiveRanges().data()];
    int NewStart = Each->getStart(S), NewEnd = Each->getEnd(S);
    addPressure(*Each, NewStart, std::exchange(Start, NewStart), 1);
    addPressure(*Each, std::exchange(End, NewEnd), NewEnd, 1);
  }
}

/// Moves one operation to a random time, and perhaps another from its new modulo cycle to its old
/// one.
void PressureReducer::tryMove(double Temperature) {
  const double OldCost = Excess + TotalLength, Sample = double(Random()) / Random.max();
  // The Metropolis criterion. As log(x) >= 1 - 1 / x, most moves need no logarithm.
  auto IsAccepted = [&] {
    double Cost = Excess + TotalLength;
    return Cost <= OldCost || ((Cost - OldCost - 1e-6) * Sample <= Temperature * (1 - Sample) &&
                               Cost <= OldCost - Temperature * std::log(Sample));
  };
  unsigned Op = uint32_t(Random()) % G.size();
  auto [Earliest, Latest] = getWindow(Op);
  int Origin = S.Time[Op], Time = Earliest + uint32_t(Random()) % (Latest - Earliest + 1);
  if (Time == Origin)
    return;
  setTime(Op, Time);
  S.Time[Op] = Origin;
  bool IsDone = IsAccepted() && rebindOperation(Op, Time);
  S.Time[Op] = Time;
  if (IsDone)
    return;

  auto Others = Table.getBoundOperations(getModuloCycle(Time));
  if (getModuloCycle(Time) != getModuloCycle(Origin) && !Others.empty()) {
    unsigned Other = Others[Random() % Others.size()];
    auto [OtherEarliest, OtherLatest] = getWindow(Other);
    int OtherOrigin = S.Time[Other];
    int OtherTime = OtherOrigin + mod(Origin - OtherOrigin, S.II);
    if (OtherTime > OtherLatest || (Random() % 2 && OtherTime - S.II >= OtherEarliest))
      OtherTime -= S.II;
    if (OtherTime >= OtherEarliest) {
      setTime(Other, OtherTime);
      if (IsAccepted() && Table.exchangeOperations(Op, Other))
        return;
      setTime(Other, OtherOrigin);
    }
  }
  setTime(Op, Origin);
}

void PressureReducer::annealSchedule(uint64_t Limit) {
  for (std::vector<int> &Cycles : Pressure)
    Cycles.assign(S.II, 0);
  Extents.clear();
  for (const LiveRange &Each : Planner.getLiveRanges()) {
    auto [Start, End] = Extents.emplace_back(Each.getStart(S), Each.getEnd(S));
    if (!Each.Period)
      addPressure(Each, Start, End, 1);
  }
  for (uint64_t Start = StepCount; Excess && StepCount < Limit;)
    tryMove(0.05 + 0.4 * (Limit - StepCount) / (Limit - Start));
}
