// Orders each block by cycle before register allocation, without needing more registers than there
// are. The false dependences that the allocator then adds all agree with that schedule.

#include "llvm-target/CodeGen/Schedule/ListScheduler.h"
#include "llvm-target/Passes.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

namespace {

using Counts = std::array<int, Q7_FILE_COUNT>;

/// Follows how many registers of each file are in use as nodes issue.
class PressureTracker : public IssuePolicy {
public:
  /// Live holds the registers that are live after the region, and then those live before it.
  PressureTracker(const DependenceGraph &G, DenseSet<Register> &Live,
                  const MachineRegisterInfo &MRI)
      : Reads(G.size()), Writes(G.size()) {
    DenseMap<Register, unsigned> Current;
    auto GetValueIndex = [&](Register Reg) {
      auto [Entry, IsNew] = Current.try_emplace(Reg, Values.size());
      if (IsNew)
        Values.push_back({getRegisterFile(Reg, MRI), Live.contains(Reg) ? 1 : 0, Reg});
      return Entry->second;
    };
    for (unsigned Index = G.size(); Index--;) {
      for (const MachineOperand &Def : G.Nodes[Index].MI->all_defs())
        if (Def.getReg().isVirtual()) {
          Writes[Index].push_back(GetValueIndex(Def.getReg()));
          Current.erase(Def.getReg());
          Live.erase(Def.getReg());
        }
      for (const MachineOperand &Use : G.Nodes[Index].MI->all_uses())
        if (Use.getReg().isVirtual() && !Use.isUndef() &&
            !is_contained(Reads[Index], GetValueIndex(Use.getReg()))) {
          Reads[Index].push_back(GetValueIndex(Use.getReg()));
          ++Values[Reads[Index].back()].Readers;
          Live.insert(Use.getReg());
        }
    }
    for (Register Reg : Live)
      ++InUse[getRegisterFile(Reg, MRI)];
    Peak = InUse;
  }

  bool canIssue(unsigned Index, ArrayRef<unsigned>) override {
    Counts Change = getPressureChange(Index);
    for (unsigned File = 0; File < Q7_FILE_COUNT; ++File)
      if (Change[File] > 0 && InUse[File] + Change[File] > Limit[File])
        return false;
    return true;
  }

  void recordIssue(unsigned Index) override {
    for (auto [Now, Max, Change] : zip(InUse, Peak, getPressureChange(Index))) {
      Now += Change;
      Max = std::max(Max, Now);
    }
    for (unsigned Read : Reads[Index])
      --Values[Read].Readers;
  }

  bool takesRegister(unsigned Index, q7_file_id File) const {
    auto IsInFile = [&](unsigned Value) { return Values[Value].File == File; };
    return count_if(Writes[Index], IsInFile) > count_if(Reads[Index], IsInFile);
  }

  /// Hints each new accumulator value to the register that S freed last. The allocator takes long
  /// live ranges first, and would otherwise spill although four registers suffice.
  void addAccumulatorHints(const Schedule &S, MachineRegisterInfo &MRI) const {
    std::vector<Value> Remaining = Values;
    DenseMap<Register, Register> FirstOccupants;
    SmallVector<Register, 4> Freed;
    for (ArrayRef<unsigned> Bundle : S.Bundles)
      for (unsigned Index : Bundle) {
        for (unsigned Read : Reads[Index])
          if (Value &Old = Remaining[Read]; Old.File == Q7_FILE_WVEC && --Old.Readers == 0)
            Freed.push_back(FirstOccupants.lookup_or(Old.Reg, Old.Reg));
        for (unsigned Written : Writes[Index])
          if (const Value &New = Values[Written]; New.File == Q7_FILE_WVEC && !Freed.empty())
            if (Register First = FirstOccupants[New.Reg] = Freed.pop_back_val(); First != New.Reg)
              MRI.setSimpleHint(New.Reg, First);
      }
  }

  Counts Limit = {}, Peak = {};

private:
  Counts getPressureChange(unsigned Index) const {
    Counts Change = {};
    for (unsigned Read : Reads[Index])
      Change[Values[Read].File] -= Values[Read].Readers == 1;
    for (unsigned Written : Writes[Index])
      Change[Values[Written].File] += Values[Written].Readers > 0;
    return Change;
  }

  struct Value {
    q7_file_id File;
    int Readers; ///< still to issue; what follows the region counts as one
    Register Reg;
  };
  std::vector<Value> Values;
  std::vector<SmallVector<unsigned, 3>> Reads, Writes;
  Counts InUse = {};
};

int getAllocatableCount(unsigned File) {
  return q7_files[File].count - (File == Q7_FILE_AR ? 2 : 0);
}

Counts computePeakPressure(PressureTracker Tracked, ArrayRef<unsigned> Order) {
  for (unsigned Index : Order)
    Tracked.recordIssue(Index);
  return Tracked.Peak;
}

/// The source order, unless that overflows a file and computing each result just in time does
/// better.
SmallVector<unsigned> findMinPressureOrder(const DependenceGraph &G, const PressureTracker &Start) {
  auto GetExcessPressure = [&](ArrayRef<unsigned> Order) {
    int Total = 0;
    Counts Peaks = computePeakPressure(Start, Order);
    for (auto [File, Peak] : enumerate(Peaks))
      Total += std::max(0, Peak - getAllocatableCount(File));
    return Total;
  };
  SmallVector<unsigned> Source = to_vector(seq(G.size())), OnDemand;
  int SourceOverflow = GetExcessPressure(Source);
  if (!SourceOverflow)
    return Source;
  BitVector IsListed(G.size());
  auto AppendInPostOrder = [&](auto &Self, unsigned Index) -> void {
    if (IsListed[Index])
      return;
    IsListed.set(Index);
    for (const DependenceEdge &E : G.Nodes[Index].In)
      Self(Self, E.From);
    OnDemand.push_back(Index);
  };
  for (auto [Index, N] : enumerate(G.Nodes))
    if (N.Out.empty() || N.MI->mayStore())
      AppendInPostOrder(AppendInPostOrder, Index);
  return GetExcessPressure(OnDemand) < SourceOverflow ? OnDemand : Source;
}

/// The allocator sees a bundle in sequence, so an operation that takes an accumulator must follow
/// one that frees it. Otherwise one more would be live than the schedule counts.
void sortAccumulatorWritesLast(const DependenceGraph &G, const PressureTracker &Tracked,
                               Schedule &S) {
  for (auto &Bundle : S.Bundles)
    for (unsigned *Next = Bundle.begin(); Next + 1 < Bundle.end(); ++Next)
      if (Tracked.takesRegister(*Next, Q7_FILE_WVEC) &&
          none_of(G.Nodes[*Next].Out, [&](const DependenceEdge &E) { return E.To == Next[1]; }))
        std::swap(Next[0], Next[1]);
}

/// Delaying nodes can still end above the limit, so try ever earlier until it does not.
void scheduleRegion(DependenceGraph &G, const PressureTracker &Start,
                    const Q7Subtarget &Subtarget) {
  SmallVector<unsigned> Order = findMinPressureOrder(G, Start);
  Counts Allowed = computePeakPressure(Start, Order);
  for (unsigned File = 0; File < Q7_FILE_COUNT; ++File)
    Allowed[File] = std::max(getAllocatableCount(File), Allowed[File]);

  Counts Limit = Allowed;
  for (int Attempt = 0; Attempt < 5; ++Attempt) {
    PressureTracker Tracked = Start;
    Tracked.Limit = Limit;
    Schedule S = computeListSchedule(G, Scoreboard(), Subtarget, Tracked, Order);
    bool Fits = true;
    for (unsigned File = 0; File < Q7_FILE_COUNT; ++File)
      if (Tracked.Peak[File] > Allowed[File]) {
        Limit[File] -= std::max(1 << Attempt >> 1, Tracked.Peak[File] - Allowed[File]);
        Fits = false;
      }
    if (Fits) {
      if (Tracked.Peak[Q7_FILE_WVEC] == getAllocatableCount(Q7_FILE_WVEC)) {
        sortAccumulatorWritesLast(G, Tracked, S);
        Start.addAccumulatorHints(S, G.Nodes.front().MI->getMF()->getRegInfo());
      }
      return reorderInstructions(G, S);
    }
  }
  Schedule Serial;
  for (unsigned Index : Order)
    Serial.Bundles.push_back({Index});
  reorderInstructions(G, Serial);
}

/// Copies to and from fixed registers stay beside the calls that need them.
bool isRegionBoundary(const MachineInstr &MI) {
  return isBarrier(MI) || any_of(MI.operands(), [&](const MachineOperand &Operand) {
           return Operand.isReg() && Operand.getReg().isPhysical() &&
                  !MI.getMF()->getRegInfo().isReserved(Operand.getReg());
         });
}

struct PreRAScheduler : MachineFunctionPass {
  static char ID;
  PreRAScheduler() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesCFG();
    Usage.addRequired<AAResultsWrapperPass>();
    Usage.addRequired<LiveIntervalsWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (skipFunction(MF.getFunction()) || MF.getFunction().hasOptSize())
      return false;
    const auto &Subtarget = MF.getSubtarget<Q7Subtarget>();
    LiveIntervals &Intervals = getAnalysis<LiveIntervalsWrapperPass>().getLIS();
    BatchAAResults Aliases(getAnalysis<AAResultsWrapperPass>().getAAResults());
    for (MachineBasicBlock &Block : MF) {
      // What only passes through the block is not counted: it is cheap to spill around it.
      DenseSet<Register> Live;
      for (const MachineInstr &MI : instructionsWithoutDebug(Block.begin(), Block.end()))
        for (const MachineOperand &Operand : MI.operands())
          if (Operand.isReg() && Operand.getReg().isVirtual() &&
              Intervals.isLiveOutOfMBB(Intervals.getInterval(Operand.getReg()), &Block))
            Live.insert(Operand.getReg());

      std::vector<DependenceGraph> Regions = splitIntoRegions(Block, isRegionBoundary);
      for (DependenceGraph &G : reverse(Regions)) {
        PressureTracker Start(G, Live, MF.getRegInfo());
        if (G.size() < 3)
          continue;
        chooseEarlyForms(G, Scoreboard(), Subtarget);
        addDependences(G, &Aliases);
        if (isRegionBoundary(*G.Nodes.back().MI))
          for (unsigned Index = 0; Index + 1 < G.size(); ++Index)
            G.addEdge(Index, G.size() - 1, 0);
        scheduleRegion(G, Start, Subtarget);
      }
    }
    return true;
  }
};

} // namespace

Q7_DEFINE_PASS(PreRAScheduler);
