// Software-pipelines counted single-block loops: tries each initiation interval (II) from the MII
// up, and expands the first modulo schedule that fits the registers.
//
//   loop: load i; add i; store i   ->   prologue
//                                       KERNEL { load i + 2; add i + 1; store i }
//                                       epilogue

#include "lib/timing/timing.h"
#include "llvm-target/Analysis/IterationPadding.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/CodeGen/Pipeliner/Remarks.h"
#include "llvm-target/CodeGen/Pipeliner/ScheduleExpander.h"
#include "llvm-target/Passes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

static constexpr const char *RemarkPassName = "q7-pipeliner";

static cl::opt<unsigned> NestTripCount(
    "q7-nest-trip-count", cl::Hidden, cl::init(48),
    cl::desc(
        "Choose the unroll factor of a nest's inner loop for this trip count, if it is unknown"));

static cl::opt<unsigned> MaxPaddingCycles(
    "q7-max-padding-cycles", cl::Hidden, cl::init(32),
    cl::desc("Round a trip count up to whole kernel trips if that adds fewer cycles than this"));

namespace {

constexpr unsigned MaxOperations = 600, MaxUnrolledOperations = 240, MaxUnrollFactor = 6;
constexpr int MaxStages = 24;

/// Why the IIs that were tried so far have no schedule.
struct SearchFailure {
  bool IsUnrollingLimited = false, IsBudgetExhausted = false;
  std::optional<q7_file_id> RegisterFile = {};

  bool hasCause() const { return IsUnrollingLimited || IsBudgetExhausted || RegisterFile; }

  void appendCause(DiagnosticInfoOptimizationBase &Remark) const {
    if (RegisterFile)
      Remark << "too few " << ore::NV("RegisterFile", q7_files[*RegisterFile].name) << " registers";
    else
      Remark << (IsUnrollingLimited ? "a lower II exceeds the unrolling limits"
                                    : "no schedule was found");
  }
};

struct TripCountEstimate {
  uint32_t Max;
  /// For a loop of a nest whose count is unknown, the count to optimize for. Otherwise 0.
  uint32_t Expected;
};

/// The cycles of an iteration that overlaps no other, if only its dependences limit it.
int computeIterationLatency(const LoopBody &Body) {
  DependenceGraph G = Body.buildGraph();
  std::vector<int> Start(G.size());
  for (const SchedNode &N : G.Nodes)
    for (const DependenceEdge &E : N.In)
      if (!E.Distance)
        Start[E.To] = std::max(Start[E.To], Start[E.From] + E.Latency);
  return *max_element(Start) + 1;
}

/// The IIs to try, as cycles over copies of the body, from the MII up.
SmallVector<Ratio> listCandidateIIs(const LoopBody &Body, Ratio MII, TripCountEstimate TripCount) {
  SmallVector<Ratio> Candidates;
  int Whole = std::max(1U, MII.multiplyAndRoundUp(1));
  // On average, an unrolled loop leaves half of its copies to the unpipelined loop.
  int Latency = TripCount.Expected ? std::max(Whole, computeIterationLatency(Body)) : 0;
  auto EstimateCycles = [&](Ratio II) {
    constexpr int RemainderOverhead = 6;
    return II.multiplyAndRoundUp(TripCount.Expected) + (II.Denominator > 1) * RemainderOverhead +
           (II.Denominator - 1) * Latency / 2;
  };
  for (unsigned Copies = 2; Copies <= MaxUnrollFactor && 8 * Copies <= TripCount.Max &&
                            Copies * Body.Ops.size() <= MaxUnrolledOperations;
       ++Copies) {
    Ratio Unrolled = {int(MII.multiplyAndRoundUp(Copies)), int(Copies)};
    Ratio Best = Candidates.empty() ? Ratio{Whole, 1} : Candidates.front();
    if (TripCount.Expected ? EstimateCycles(Unrolled) < EstimateCycles(Best) : Unrolled < Best)
      Candidates.insert(Candidates.begin(), Unrolled);
  }
  for (int Extra = 0; Extra <= Whole + 4; Extra += 1 + (Extra < 4 ? Whole / 64 : Extra / 2))
    Candidates.push_back({Whole + Extra, 1});
  return Candidates;
}

/// Returns the lowest trip count at which P, padded, is no slower than the unpipelined loop.
/// Returns 0 if padding has no use or may cost too much.
unsigned computeMinPaddedTripCount(const LoopBody &Body, const Pipeline &P) {
  unsigned II = P.Schedule.II, Stages = P.Schedule.getStageCount(), Copies = P.Body.Copies;
  unsigned KernelIterations = Copies * P.Registers.Copies;
  if ((KernelIterations == 1 && Stages <= 2) ||
      (KernelIterations - 1) * II >= MaxPaddingCycles * Copies)
    return 0;
  unsigned MinTripCount = std::max(Stages - 1, 1U) * Copies;
  unsigned Latency = std::max(II / Copies, unsigned(computeIterationLatency(Body)));
  unsigned PaddedCycles = Latency + MinTripCount * II / Copies + Q7_LOOP_SKIP_PENALTY;
  return std::min(MinTripCount, unsigned(divideCeil(PaddedCycles, Latency)));
}

/// Makes a new block the only entry to the single-block loop Block, and returns it.
MachineBasicBlock *insertPreheader(MachineBasicBlock &Block) {
  MachineFunction &MF = *Block.getParent();
  const Q7InstrInfo &TII = *MF.getSubtarget<Q7Subtarget>().getInstrInfo();
  MachineBasicBlock *Preheader = MF.CreateMachineBasicBlock();
  MF.insert(Block.getIterator(), Preheader);
  auto Entries = filter_to_vector(Block.predecessors(), [&](auto *From) { return From != &Block; });
  for (MachineBasicBlock *Entry : Entries)
    Entry->ReplaceUsesOfBlockWith(&Block, Preheader);
  for (MachineInstr &Phi : Block.phis()) {
    Register Initial = MF.getRegInfo().cloneVirtualRegister(Phi.getOperand(0).getReg());
    MachineInstrBuilder Merge = BuildMI(Preheader, DebugLoc(), TII.get(TargetOpcode::PHI), Initial);
    for (unsigned Index = 1; Index < Phi.getNumOperands(); Index += 2)
      if (Phi.getOperand(Index + 1).getMBB() != &Block)
        Merge.add(Phi.getOperand(Index)).add(Phi.getOperand(Index + 1));
    for (MachineBasicBlock *Entry : Entries)
      Phi.removePHIIncomingValueFor(*Entry);
    MachineInstrBuilder(MF, Phi).addReg(Initial).addMBB(Preheader);
  }
  TII.insertUnconditionalBranch(*Preheader, &Block, DebugLoc());
  Preheader->addSuccessor(&Block);
  return Preheader;
}

class Pipeliner : public MachineFunctionPass {
public:
  static char ID;
  Pipeliner() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<AAResultsWrapperPass>();
    Usage.addRequired<LoopInfoWrapperPass>();
    Usage.addRequired<ScalarEvolutionWrapperPass>();
    Usage.addRequired<MachineLoopInfoWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  /// Calls AppendText, if the remark is enabled, and emits it.
  template <typename RemarkType, typename Callback>
  void emitRemark(StringRef Name, Callback AppendText) const {
    MachineOptimizationRemarkEmitter(*Header->getParent(), nullptr).emit([&] {
      RemarkType Remark(RemarkPassName, Name, Location, Header);
      AppendText(Remark);
      return Remark;
    });
  }
  /// Reason is a list of strings and remark arguments. Returns false.
  template <typename... Parts> bool reportFailure(StringRef Name, const Parts &...Reason) const {
    emitRemark<MachineOptimizationRemarkMissed>(
        Name, [&](auto &Remark) { ((Remark << "loop not pipelined: ") << ... << Reason); });
    return false;
  }
  bool findCountdown(CountedLoop &L) const;
  bool checkInstructions(const MachineBasicBlock &Block) const;
  bool pipelineLoop(MachineBasicBlock &Block);
  std::optional<Pipeline> findPipeline(const LoopBody &Body, MinimumII MII,
                                       TripCountEstimate TripCount) const;

  MachineBasicBlock *Header = nullptr;
  DebugLoc Location;
};

bool Pipeliner::findCountdown(CountedLoop &L) const {
  MachineFunction &MF = *L.Block->getParent();
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  const Q7InstrInfo &Instructions = *MF.getSubtarget<Q7Subtarget>().getInstrInfo();
  Register Next = Instructions.findLoopCounter(*L.Block, *L.Block);
  auto IsAnalyzable = [&](MachineBasicBlock *Block) {
    MachineBasicBlock *Taken, *NotTaken;
    SmallVector<MachineOperand, 3> Condition;
    return !Instructions.analyzeBranch(*Block, Taken, NotTaken, Condition);
  };
  if (!Next || L.Block->hasAddressTaken() || !all_of(L.Block->predecessors(), IsAnalyzable))
    return false;
  L.Exit = L.Block->succ_begin()[*L.Block->succ_begin() == L.Block];

  L.Decrement = MRI.getVRegDef(Next);
  if (L.Decrement->getOpcode() != ADDI || L.Decrement->getOperand(2).getImm() != -1 ||
      !L.Decrement->getOperand(1).isReg())
    return false;
  L.Counter = MRI.getVRegDef(L.Decrement->getOperand(1).getReg());
  if (!L.Counter->isPHI() || L.Counter->getParent() != L.Block ||
      !L.Counter->readsVirtualRegister(Next))
    return false;
  // Tail duplication removes a preheader that has several predecessors.
  L.Preheader = L.Block->pred_size() > 2 ? insertPreheader(*L.Block)
                                         : L.Block->pred_begin()[*L.Block->pred_begin() == L.Block];
  L.TripCount = L.Counter->getOperand(L.Counter->getOperand(1).getReg() == Next ? 3 : 1).getReg();
  return true;
}

bool Pipeliner::checkInstructions(const MachineBasicBlock &Block) const {
  const MachineRegisterInfo &MRI = Block.getParent()->getRegInfo();
  const auto &Subtarget = Block.getParent()->getSubtarget<Q7Subtarget>();
  unsigned Count = 0;
  for (const MachineInstr &MI : make_range(Block.begin(), Block.getFirstTerminator())) {
    if (MI.isDebugInstr())
      continue;
    if (MI.isCall() || MI.getOpcode() == CALL_FRAME_SETUP)
      return reportFailure("Call", "loop contains a call");
    if (MI.isInlineAsm())
      return reportFailure("InlineAsm", "loop contains inline assembly or a scheduling barrier");
    bool IsReal = isRealOpcode(MI.getOpcode());
    if (IsReal &&
        (isBarrier(MI) || MI.readsRegister(SAR, nullptr) || MI.definesRegister(SAR, nullptr) ||
         !Subtarget.maySelectOpcode(toISAOpcode(MI.getOpcode()))))
      return reportFailure("SideEffects",
                           ore::NV("Operation", getInstrDesc(MI.getOpcode()).mnemonic),
                           " cannot overlap other operations");
    auto IsUnsupported = [&](const MachineOperand &Operand) {
      return Operand.isReg() &&
             (Operand.getReg().isPhysical() ||
              (MI.isPHI() && getRegisterFile(Operand.getReg(), MRI) == Q7_FILE_GVR));
    };
    if ((!IsReal && !MI.isPHI() && !MI.isCopy() && !MI.isImplicitDef() &&
         MI.getOpcode() != LOAD_CONSTANT && MI.getOpcode() != SHIFT) ||
        any_of(MI.explicit_operands(), IsUnsupported))
      return reportFailure("UnsupportedOperand", "loop uses a physical register, such as the stack "
                                                 "pointer, or has a loop-carried gather register");
    Count += IsReal;
  }
  return Count <= MaxOperations ||
         reportFailure("TooManyOperations", "loop has ", ore::NV("OperationCount", Count),
                       " operations; the limit is ", ore::NV("Limit", MaxOperations));
}

bool Pipeliner::pipelineLoop(MachineBasicBlock &Block) {
  MachineFunction &MF = *Block.getParent();
  CountedLoop L = {nullptr, &Block, nullptr, nullptr, nullptr, {}};
  if (!checkInstructions(Block))
    return false;
  if (!findCountdown(L))
    return reportFailure("UnknownTripCount", "could not determine number of loop iterations");

  ScalarEvolution &Evolution = getAnalysis<ScalarEvolutionWrapperPass>().getSE();
  const Loop *Original =
      getAnalysis<LoopInfoWrapperPass>().getLoopInfo().getLoopFor(Block.getBasicBlock());
  if (Original && Original->getHeader() != Block.getBasicBlock())
    Original = nullptr;
  uint32_t MaxTripCount =
      getConstantValue(L.TripCount, MF.getRegInfo())
          .value_or(Original ? Evolution.getSmallConstantMaxTripCount(Original) : 0);
  if (MaxTripCount == 0 && getConstantValue(L.TripCount, MF.getRegInfo()))
    return reportFailure("TripCountOverflow", "the trip count is 2^32");
  TripCountEstimate TripCount = {MaxTripCount ? MaxTripCount : UINT32_MAX, 0};
  if (Original && !Original->isOutermost() && !getConstantValue(L.TripCount, MF.getRegInfo()))
    TripCount.Expected = std::min(TripCount.Max, NestTripCount.getValue());

  if (L.Preheader->succ_size() > 1 &&
      !(L.Preheader = L.Preheader->SplitCriticalEdge(&Block, *this)))
    return reportFailure("NoPreheader", "loop has no preheader");
  BatchAAResults Aliases(getAnalysis<AAResultsWrapperPass>().getAAResults());
  MemoryAnalyses Facts = {Aliases, Evolution, Original};
  LoopBody Body = buildLoopBody(L, Facts);
  if (Body.Ops.empty())
    return true;
  MinimumII MII(Body);
  if (!MII.Cycles.Denominator) {
    reportFailure("DependenceCycle", "tied operands form a dependence cycle within one iteration");
  } else if (std::optional<Pipeline> Found = findPipeline(Body, MII, TripCount)) {
    bool MayPad = Original && !getConstantValue(L.TripCount, MF.getRegInfo()) &&
                  allowsPaddingIterations(*Original, Evolution);
    emitPipeline(L, *Found, MayPad ? computeMinPaddedTripCount(Body, *Found) : 0);
  }
  return true;
}

std::optional<Pipeline> Pipeliner::findPipeline(const LoopBody &Body, MinimumII MII,
                                                TripCountEstimate TripCount) const {
  // The first II is the one that matters, and gets the most steps.
  uint64_t StepBudget =
      std::min<uint64_t>(3'000'000, 400 * Body.Ops.size() * (Body.Ops.size() + 40));
  SmallVector<Ratio> Candidates = listCandidateIIs(Body, MII.Cycles, TripCount);
  SearchFailure Failure = {MII.Cycles < Candidates.front()};

  bool IsLowerIIInfeasible = false;
  for (Ratio II : Candidates) {
    if (IsLowerIIInfeasible &&
        !(Ratio{MII.Cycles.Numerator + MII.Cycles.Denominator, MII.Cycles.Denominator} < II))
      MII.Cycles = II;
    int Stages = std::min<uint32_t>(MaxStages, TripCount.Max / II.Denominator);
    SearchResult Result =
        searchSchedule(Body.createUnrolled(II.Denominator), II.Numerator, {Stages, StepBudget});
    IsLowerIIInfeasible = Result.IsInfeasible && !Failure.hasCause();
    if (Result.Found) {
      emitRemark<MachineOptimizationRemark>("Pipelined", [&](auto &Remark) {
        int StageCount = Result.Found->Schedule.getStageCount();
        Remark << "loop pipelined: II = " << createRatioArgument("II", II) << ", "
               << ore::NV("StageCount", StageCount) << (StageCount == 1 ? " stage; " : " stages; ");
        appendMII(Remark, Body, MII);
      });
      if (MII.Cycles < II)
        emitRemark<MachineOptimizationRemarkMissed>("IIAboveMII", [&](auto &Remark) {
          Remark << "II = " << createRatioArgument("II", II)
                 << " exceeds MII = " << createRatioArgument("MII", MII.Cycles) << ": ";
          Failure.appendCause(Remark);
        });
      if (PrintSchedule)
        printSchedule(errs(), *Result.Found);
      return Result.Found;
    }
    if (Result.ExhaustedRegisterFile)
      Failure.RegisterFile = Result.ExhaustedRegisterFile;
    if (!Result.IsInfeasible) {
      Failure.IsBudgetExhausted = true;
      StepBudget = StepBudget * 2 / 3;
    }
  }
  Failure.IsUnrollingLimited = false;
  emitRemark<MachineOptimizationRemarkMissed>(
      Failure.RegisterFile ? "RegisterPressure" : "NoSchedule", [&](auto &Remark) {
        Failure.appendCause(Remark << "loop not pipelined: ");
        appendMII(Remark << "; ", Body, MII);
      });
  return {};
}

bool Pipeliner::runOnMachineFunction(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) || !shouldPipeline(MF.getTarget(), MF.getFunction()))
    return false;
  bool Changed = false;
  for (MachineLoop *Each : getAnalysis<MachineLoopInfoWrapperPass>().getLI().getLoopsInPreorder()) {
    if (!Each->isInnermost())
      continue;
    Header = Each->getHeader();
    const Loop *Original =
        getAnalysis<LoopInfoWrapperPass>().getLoopInfo().getLoopFor(Header->getBasicBlock());
    if (Original && findOptionMDForLoop(Original, NoPipelining))
      continue;
    Location = Original ? Original->getStartLoc() : Each->getStartLoc();
    Changed |= Each->getNumBlocks() == 1 ? pipelineLoop(*Header)
                                         : reportFailure("ControlFlow", "loop body has branches");
  }
  return Changed;
}

} // namespace

Q7_DEFINE_PASS(Pipeliner);
