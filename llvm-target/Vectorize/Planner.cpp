// Searches the plans of a loop: each VF near the natural one, and for each VF the lowering options,
// greedily. -q7-print-plans prints the search.

#include "llvm-target/Vectorize/Planner.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Vectorize/Legality/LoopModelBuilder.h"
#include "llvm-target/Vectorize/TripCountGuards.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static cl::opt<unsigned> PlanSeed(
    "q7-vectorize-plan", cl::Hidden,
    cl::desc("For testing: if not 0, the seed that selects a random plan instead of the cheapest"));

static cl::opt<bool> PrintPlans("q7-print-plans", cl::Hidden,
                                cl::desc("Print each vectorization plan and its estimated cost"));

/// In the order of the search.
static constexpr std::pair<Option, StringLiteral> PlanOptions[] = {
    {KeepFactored, "keep-factored"},
    {AddByMultiply, "add-by-multiply"},
    {SelectEveryTap, "select-every-tap"},
    {GatherWords, "gather-words"},
    {PeelTail, "peel-tail"}};
static_assert(std::size(PlanOptions) == OptionCount);

static raw_ostream &getPlanStream() { return PrintPlans ? errs() : nulls(); }

static std::string formatPlan(VectorizationPlan Plan) {
  SmallVector<StringRef> Names;
  for (auto [Index, Name] : PlanOptions)
    if (Plan.Options[Index])
      Names.push_back(Name);
  return formatv("VF={0} options=[{1}]", Plan.VF, join(Names, ","));
}

/// Expands the addresses, the trip counts and the operands of the run-time checks in the preheader.
static bool expandPreheaderValues(LoopModel &Model, SCEVExpander &Expander,
                                  PreheaderValues &Preheader) {
  Loop &L = Model.Source;
  ScalarEvolution &SE = Model.SE;
  assert(L.getLoopPreheader() && L.getExitBlock() && "a modeled loop has one entry and one exit");
  Instruction *InsertPoint = L.getLoopPreheader()->getTerminator();
  bool IsSafe = true;
  auto ExpandSCEV = [&](const SCEV *S) -> Value * {
    IsSafe &= !isa<SCEVCouldNotCompute>(S) && Expander.isSafeToExpandAt(S, InsertPoint);
    return IsSafe ? Expander.expandCodeFor(S, S->getType(), InsertPoint) : nullptr;
  };
  Preheader.Count = ExpandSCEV(Model.Count);
  Preheader.Multiple = SE.getSmallConstantTripMultiple(&L) * Model.RerollFactor;
  const AccessGroup *Previous = nullptr;
  for (AccessGroup &Group : Model.Groups) {
    Group.Pointer = ExpandSCEV(Group.Start);
    if (Previous && !Previous->IsStore && Previous->Step == Group.Step &&
        Previous->Repeat == Group.Repeat && Previous->Inner.empty() && Group.Inner.empty() &&
        SE.getPointerBase(Previous->Start) == SE.getPointerBase(Group.Start))
      Group.Distance = ExpandSCEV(SE.getMinusSCEV(Group.Start, Previous->Start));
    for (const SCEV *Step : make_second_range(Group.Inner))
      Group.InnerStrides.push_back(ExpandSCEV(Step));
    Previous = &Group;
  }
  for (InnerLoop &Inner : Model.InnerLoops)
    Inner.Trips = ExpandSCEV(Inner.Count);
  for (GatherBase &Base : Model.Gathers) {
    Base.Pointer = ExpandSCEV(Base.Start);
    Base.Stride = ExpandSCEV(Base.Step);
  }
  for (BlockArray &Array : Model.BlockArrays) {
    Array.Pointer = ExpandSCEV(Array.Start);
    Array.Stride = ExpandSCEV(Array.Step);
    Array.RowOffsetValue = Array.isIndirect() ? ExpandSCEV(Array.RowOffset) : nullptr;
  }
  for (RowCheck &Check : Model.RowChecks) {
    Check.BeginValue = ExpandSCEV(Check.Begin);
    Check.LengthValue = ExpandSCEV(Check.Length);
  }
  for (Histogram &H : Model.Histograms) {
    const GatherBase &Bins = Model.Gathers[H.Base];
    IRBuilder<> Entry(&InsertPoint->getFunction()->front().front());
    auto *Counts = Entry.CreateAlloca(
        ArrayType::get(Entry.getInt8Ty(), alignTo(2 * Bins.getTableEntryCount(), VectorBytes)));
    Counts->setAlignment(Align(VectorBytes));
    H.Counts = Counts;
  }
  for (PHINode &Exit : L.getExitBlock()->phis())
    if (Value *LiveOut = Exit.getIncomingValue(0); SE.isSCEVable(LiveOut->getType()))
      if (const SCEV *ExitValue = SE.getSCEVAtScope(LiveOut, L.getParentLoop());
          !L.isLoopInvariant(LiveOut) && SE.isLoopInvariant(ExitValue, &L))
        Preheader.LastValues[LiveOut] = ExpandSCEV(ExitValue);
  for (auto [Kind, Larger, Smaller] : Model.Checks) {
    if (SE.isKnownPredicate(CmpInst::ICMP_ULT, Larger, Smaller))
      return Model.reportFailure("RuntimeCheckFails", "the run-time ",
                                 RemarkArgument("RuntimeCheck", Kind), " check is known to fail");
    if (!SE.isKnownPredicate(CmpInst::ICMP_UGE, Larger, Smaller))
      Preheader.Bounds.push_back({ExpandSCEV(Larger), ExpandSCEV(Smaller)});
  }
  return IsSafe || Model.reportFailure("UnsafeExpansion", "the trip count or an address cannot be "
                                                          "computed in the loop preheader");
}

/// A cost in [0, 1) that depends only on -q7-vectorize-plan, the loop's size and Plan.
static double computeRandomCost(const LoopModel &Model, VectorizationPlan Plan) {
  uint32_t Key =
      (PlanSeed + Model.ScalarOperations) * 977 + Plan.VF + Plan.Options.to_ulong() * 131;
  return (Key * 2654435761U) / 4294967296.0;
}

/// Emits Plan and estimates its cost. Adds the options that lowering read to QueriedOptions.
static Candidate buildCandidate(LoopModel &Model, const PreheaderValues &Preheader,
                                VectorizationPlan Plan, std::bitset<OptionCount> &QueriedOptions) {
  assert(isPowerOf2_32(Plan.VF) && Plan.VF <= MaxVF && "VF is out of range");
  raw_ostream &OS = getPlanStream() << "  " << formatPlan(Plan);
  auto RejectPlan = [&](StringRef RemarkName, StringRef Reason) {
    OS << " rejected: " << Reason << '\n';
    Model.reportFailure(RemarkName, Reason);
    return Candidate();
  };
  auto Skeleton = std::make_unique<LoopSkeleton>(Model, Preheader, Plan);
  QueriedOptions |= Skeleton->QueriedOptions;
  if (!Skeleton->Failure.empty())
    return RejectPlan("UnsupportedLowering", Skeleton->Failure);
  if (Model.IsOneVector && Skeleton->isChecked())
    return RejectPlan("RuntimeCheckNeeded", "a short-trip-count version needs a run-time check");
  double TripCount = getExpectedTripCount(Model);
  std::optional<CostEstimate> Cost = estimateCost(*Skeleton, TripCount);
  if (!Cost)
    return RejectPlan("AccumulatorPressure", "the loop needs more than 4 accumulator registers");
  if (PlanSeed)
    Cost->Cycles = computeRandomCost(Model, Plan);
  Cost->Cycles += TripCount * estimatePerLaneStalls(Model);
  OS << formatv(" II={0} cycles={1:F1}\n", Cost->II, Cost->Cycles);
  return {std::move(Skeleton), *Cost};
}

static Candidate findCheapestCandidate(LoopModel &Model, const PreheaderValues &Preheader) {
  // A VF above the natural one only hides a recurrence or fills a half-used bundle, at a low II.
  constexpr unsigned MaxIIForWiderVF = 5;
  // Per-lane accesses gain nothing from a larger VF, and their code grows with it.
  constexpr unsigned MaxPerLaneVF = 32;
  unsigned NaturalVF = VectorBits / Model.NarrowestBits;
  Candidate Best;
  // In a block loop, the VF only selects the narrowest lane width.
  unsigned MinVF = std::max(Model.IsBlock ? 0 : NaturalVF / 2, Model.HasFloat16Values ? 32U : 16U);
  for (unsigned VF = MinVF; VF <= (Model.IsBlock ? NaturalVF : MaxVF); VF *= 2) {
    if (Best && !Model.IsBlock &&
        ((VF > NaturalVF && Best.Cost.II > MaxIIForWiderVF && !PlanSeed) || VF > 4 * NaturalVF ||
         Model.MaxCount <= VF / 2))
      break;
    if (Best && VF > MaxPerLaneVF && countPerLaneAccesses(Model))
      break;
    if (Model.IsOneVector && VF < Model.MaxCount)
      continue;
    std::bitset<OptionCount> QueriedOptions;
    Candidate Current = buildCandidate(Model, Preheader, {VF, {}}, QueriedOptions);
    for (Option Index : make_first_range(PlanOptions)) {
      if (!QueriedOptions[Index])
        continue;
      VectorizationPlan Plan = Current ? Current.Skeleton->Plan : VectorizationPlan{VF, {}};
      Plan.Options.set(Index);
      if (Candidate Other = buildCandidate(Model, Preheader, Plan, QueriedOptions);
          Other.isCheaperThan(Current))
        Current = std::move(Other);
    }
    if (Current.isCheaperThan(Best))
      Best = std::move(Current);
  }
  return Best;
}

static bool shouldVectorize(const LoopModel &Model, const Candidate &Best) {
  return (hasVectorizeTransformation(&Model.Source) & TM_Enable) ||
         (isProfitableAtExpectedTripCount(Model, Best.Cost.Cycles) &&
          (PlanSeed || mayBeProfitable(Model, *Best.Skeleton)));
}

static void collectCheckKinds(const LoopModel &Model, const PreheaderValues &Preheader,
                              Candidate &Selected) {
  for (auto [Kind, Larger, Smaller] : Model.Checks)
    if (!Model.SE.isKnownPredicate(CmpInst::ICMP_UGE, Larger, Smaller))
      Selected.CheckKinds.insert(Kind);
  if (!Model.RowChecks.empty())
    Selected.CheckKinds.insert("overlap");
  if (!Model.Assumptions.empty())
    Selected.CheckKinds.insert("inner loop guard");
  // Lowering adds checks on shift amounts.
  if (Selected.Skeleton->getCheckCount() >
      Preheader.Bounds.size() + Model.RowChecks.size() + Model.Assumptions.size())
    Selected.CheckKinds.insert("value range");
}

/// Returns whether the local memory checks of Model pass, or null if it has none.
static Value *expandLocalMemoryChecks(const LoopModel &Model, SCEVExpander &Expander) {
  Instruction *InsertPoint = Model.Source.getLoopPreheader()->getTerminator();
  IRBuilder<> B(InsertPoint);
  SmallVector<Value *> Conditions;
  for (auto [Kind, Larger, Smaller] : Model.Checks)
    if (Kind == "local memory") {
      Value *Offset = Expander.expandCodeFor(Smaller, nullptr, InsertPoint);
      Conditions.push_back(B.CreateICmpULE(Offset, cast<SCEVConstant>(Larger)->getValue()));
    }
  return Conditions.empty() ? nullptr : B.CreateFreeze(B.CreateAnd(Conditions));
}

static StringRef getVersionName(const LoopModel &Model) {
  if (Model.IsOneVector)
    return "short-trip-count";
  if (Model.IsBlock)
    return "block";
  if (Model.AllowRangeVersioning)
    return "value-range";
  return Model.AllowLocalMemoryChecks ? "local-memory" : "general";
}

Planner::Planner(LoopStandardAnalysisResults &Analyses)
    : Analyses(Analyses), Expander(Analyses.SE, "vector"), Cleaner(Expander) {
  Expander.disableCanonicalMode();
}

Candidate Planner::selectCandidate(LoopModel &Model) {
  PreheaderValues &Preheader = *Preheaders.emplace_back(std::make_unique<PreheaderValues>());
  Model.AllowRerolling = isPassEnabled(PassID::Rerolling) && !Model.IsBlock;
  if (!buildLoopModel(Model, Analyses) || !expandPreheaderValues(Model, Expander, Preheader))
    return {};
  raw_ostream &OS = getPlanStream();
  OS << formatv("Plans for loop '{0}' in '{1}' ({2} version, expected trip count {3}):\n",
                Model.Source.getName(), Model.Source.getHeader()->getParent()->getName(),
                getVersionName(Model), uint64_t(getExpectedTripCount(Model)));
  Candidate Best = findCheapestCandidate(Model, Preheader);
  if (Best && !shouldVectorize(Model, Best)) {
    Best = {};
    Model.Failure.reset();
    Model.reportFailure("NotProfitable",
                        countPerLaneAccesses(Model)
                            ? "a load or store for each lane is no faster than the scalar loop"
                            : "the scalar loop is estimated to be faster at this trip count");
  }
  if (Best)
    collectCheckKinds(Model, Preheader, Best);
  OS << "  selected: " << (Best ? formatPlan(Best.Skeleton->Plan) : "scalar loop") << '\n';
  return Best;
}

unsigned Planner::installCandidate(const LoopModel &Model, Candidate &Selected, bool IsFinal) {
  assert(Selected && "a rejected candidate has no code");
  Cleaner.markResultUsed();
  unsigned MinTripCount = PlanSeed ? 0 : computeMinTripCount(Model, *Selected.Skeleton);
  getPlanStream() << formatv("Installed the {0} version: {1}, minimum trip count {2}\n",
                             getVersionName(Model), formatPlan(Selected.Skeleton->Plan),
                             MinTripCount);
  // Data outside local data RAM is common, so that check joins the guard, which is unswitched.
  BasicBlock *Preheader = Model.Source.getLoopPreheader();
  Value *IsLocal = PlanSeed ? nullptr : expandLocalMemoryChecks(Model, Expander);
  Selected.Skeleton->install(IsFinal, IsLocal ? std::max(MinTripCount, 1U) : MinTripCount);
  if (IsLocal) {
    auto *Guard = cast<BranchInst>(Preheader->getTerminator());
    Guard->setCondition(IRBuilder<>(Guard).CreateAnd(Guard->getCondition(), IsLocal));
  }
  // A fallback that runs this many iterations needs alias versioning, to be pipelined.
  constexpr unsigned MaxUnversionedTripCount = 16;
  if (IsFinal && MinTripCount > MaxUnversionedTripCount)
    for (Loop *Fallback : Model.Source.getLoopsInPreorder())
      markScalarLoop(*Fallback);
  return divideCeil(MinTripCount, Model.RerollFactor);
}

void Q7::vectorize::markScalarLoop(Loop &L) {
  addStringMetadataToLoop(&L, "llvm.loop.isvectorized", 1);
  L.setLoopID(updateLoopID(L.getHeader()->getContext(), L.getLoopID(), {ScalarLoop}));
}

unsigned Q7::vectorize::computeMaxShortTripCount(Loop &L, LoopStandardAnalysisResults &Analyses) {
  // One vector iteration cannot be slower than the loop. A second one is added if it is this cheap.
  constexpr unsigned MaxIIForTwoVectors = 2;
  LoopModel Model{L, Analyses.SE};
  Planner LoopPlanner(Analyses);
  Candidate Best = LoopPlanner.selectCandidate(Model);
  if (!Best || Best.Skeleton->isChecked() || !Best.Skeleton->Body)
    return 0;
  return std::min(Best.Skeleton->Plan.VF << (Best.Cost.II <= MaxIIForTwoVectors), MaxVF) /
         Model.RerollFactor;
}
