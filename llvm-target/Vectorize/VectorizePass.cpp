// q7-vectorize: vectorizes each loop of a function, outer loops first. A loop may get several
// vector versions, each behind its run-time checks; the scalar loop remains only as their fallback.
//
//   for (i = 0; i < n; i++)         if (n >= MIN_TRIP_COUNT && no_overlap(out, in))
//     out[i] = ~in[i];        =>      for (i = 0; i < n; i += 64)
//                                       store(out + i, ~load(in + i), min(n - i, 64));
//                                   else
//                                     the scalar loop

#include "llvm-target/Vectorize/VectorizePass.h"
#include "llvm-target/Analysis/LoopAnalysisCache.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Intrinsics/AvoidedOpcodes.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Transforms/Canonicalize/Canonicalize.h"
#include "llvm-target/Transforms/Utils/InvariantLoadHoister.h"
#include "llvm-target/Vectorize/CopyLoops.h"
#include "llvm-target/Vectorize/Legality/LoopModelBuilder.h"
#include "llvm-target/Vectorize/Planner.h"
#include "llvm-target/Vectorize/TableBounds.h"
#include "llvm-target/Vectorize/Tiling/NestVersions.h"
#include "llvm-target/Vectorize/Versioning/LoopVersions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// Users request remarks by the name of LLVM's pass.
static constexpr char RemarkPassName[] = "loop-vectorize";

/// An additional vector version may take at most this fraction of the general version's cycles.
static constexpr double MaxVersionCostRatio = 0.75;

/// LLVM's loop vectorizer is kept from loops with at most this trip count.
static constexpr unsigned MaxShortTripCount = 32;

bool Q7::vectorize::mayVectorize(const Loop &L) {
  const Function &F = *L.getHeader()->getParent();
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  TransformationMode Mode = hasVectorizeTransformation(&L);
  return !Features.contains("+no-flix") && !Features.contains("+vendor-encodings") &&
         !F.hasFnAttribute(Attribute::NoImplicitFloat) && !(Mode & TM_Disable) &&
         getOptionalIntLoopAttribute(&L, "llvm.loop.vectorize.width") != 1 &&
         ((Mode & TM_Enable) || (EnableLoopVectorization && !F.hasOptSize()));
}

namespace {

/// The versions behind run-time checks that a loop does not have yet.
struct PendingVersions {
  bool ValueRanges = true, LocalMemory = true;
  bool StaysScalar = false; // whether LLVM's loop vectorizer must skip the remaining loop
};

} // namespace

/// The suffix of a remark on a loop whose accesses are not known to be in local data RAM.
static StringRef describeLocality(const LoopModel &Model) {
  if (!Model.HasNonlocalAccesses)
    return "";
  return Model.AllowLocalMemoryChecks
             ? "; uses gathers or scatters if a run-time check finds the data in local data RAM"
             : "; uses no gather or scatter on data that may be outside local data RAM, see "
               "-massume-local-memory";
}

/// Names the cost of Selected, and each run-time condition on which it depends.
static OptimizationRemark createSuccessRemark(const LoopModel &Model, const Candidate &Selected,
                                              unsigned MinTripCount, const DebugLoc &Location) {
  OptimizationRemark Remark(RemarkPassName, "Vectorized", Location, Model.Source.getHeader());
  Remark << "vectorized loop (" << (Model.IsBlock ? "as one block, " : "")
         << "vectorization width: " << ore::NV("VectorizationFactor", Selected.Skeleton->Plan.VF);
  if (Selected.Cost.II)
    Remark << ", estimated II: " << ore::NV("II", Selected.Cost.II);
  else
    Remark << ", estimated cycles: " << ore::NV("Cycles", unsigned(Selected.Cost.Cycles));
  if (Model.RerollFactor > 1)
    Remark << ", rerolled by: " << ore::NV("RerollFactor", Model.RerollFactor);
  if (MinTripCount)
    Remark << ", minimum trip count: " << ore::NV("MinTripCount", MinTripCount);
  if (Model.IsOneVector)
    Remark << ", maximum trip count: "
           << ore::NV("MaxTripCount", Model.MaxCount / Model.RerollFactor);
  for (auto [Index, Kind] : enumerate(Selected.CheckKinds))
    Remark << (Index ? ", " : ", run-time checks: ") << ore::NV("RuntimeCheck", Kind);
  return Remark << ")" << describeLocality(Model);
}

/// Only block accesses let a local array stay in registers.
static bool accessesLocalArray(const LoopModel &Model) {
  return any_of(Model.BlockArrays, [](const BlockArray &Array) {
    return isa<AllocaInst>(getUnderlyingObject(Array.Pointer));
  });
}

/// Installs the fastest pending version of L that is profitable, or else the general one. Returns
/// whether it installed a version, which invalidates the analyses. Parent is the version that
/// contains L, or null if L is a source loop.
static bool installNextVersion(Loop &L, PendingVersions &Pending, const LoopVersion *Parent,
                               LoopAnalysisCache &Analyses) {
  ScalarEvolution &SE = Analyses.get().SE;
  auto &Remarks = Analyses.Manager.getResult<OptimizationRemarkEmitterAnalysis>(Analyses.F);
  Planner LoopPlanner(Analyses.get());

  LoopModel General{L, SE}, Block{L, SE}, ValueRanges{L, SE}, LocalMemory{L, SE};
  General.IsOneVector = Parent && Parent->IsOneVector;
  ValueRanges.AllowRangeVersioning = true;
  LocalMemory.AllowLocalMemoryChecks = true;
  // The guard of such a version has found the data in local data RAM.
  General.AllowLocalMemoryChecks = Parent && Parent->CheckHeader;
  Candidate Best = LoopPlanner.selectCandidate(General);
  // LLVM's loop vectorizer would scalarize these accesses, which is slower than the scalar loop.
  if (General.HasNonlocalAccesses && L.isInnermost() &&
      !(hasVectorizeTransformation(&L) & TM_Enable))
    Pending.StaysScalar = true;
  const LoopModel *Selected = &General;
  Block.IsBlock = !Parent && isBlockLoop(L, SE);
  if (Candidate Other = Block.IsBlock ? LoopPlanner.selectCandidate(Block) : Candidate();
      Other && (Other.isCheaperThan(Best) || accessesLocalArray(Block))) {
    Best = std::move(Other);
    Selected = &Block;
  }
  LocalMemory.IsBlock = Block.HasLocalMemoryChecks;
  double MaxCycles =
      Best ? MaxVersionCostRatio * Best.Cost.Cycles : std::numeric_limits<double>::max();
  auto TryVersion = [&](LoopModel &Version) {
    Candidate Other = LoopPlanner.selectCandidate(Version);
    if (!Other || Other.Cost.Cycles >= MaxCycles)
      return;
    MaxCycles = Other.Cost.Cycles;
    Best = std::move(Other);
    Selected = &Version;
  };
  // A Parent version is profitable only if it is vector code for data in any memory.
  bool MayVersion = !General.IsOneVector &&
                    (Best || LocalMemory.IsBlock || (General.HasNonlocalAccesses && !Parent));
  if (MayVersion && Pending.ValueRanges && General.HasRangeSpeculation)
    TryVersion(ValueRanges);
  if (MayVersion && Pending.LocalMemory && (General.HasLocalMemoryChecks || LocalMemory.IsBlock))
    TryVersion(LocalMemory);
  if (!Best) {
    if (L.isInnermost() && !Parent) {
      assert(General.Failure && "a loop without a candidate has a failure reason");
      Remarks.emit([&] {
        return General.Failure->createRemark(RemarkPassName, L) << describeLocality(General);
      });
    }
    return false;
  }
  Pending.ValueRanges &= Selected != &ValueRanges;
  Pending.LocalMemory &= Selected != &LocalMemory;

  DebugLoc Location = L.getStartLoc();
  unsigned MinTripCount =
      LoopPlanner.installCandidate(*Selected, Best, Selected == &General || Selected == &Block);
  if (Parent) {
    MinTripCount = std::max(MinTripCount, Parent->MinTripCount);
    Best.CheckKinds.insert_range(Parent->CheckKinds);
  }
  if (!Parent || Parent->CheckHeader != L.getHeader())
    Remarks.emit([&] { return createSuccessRemark(*Selected, Best, MinTripCount, Location); });
  return true;
}

/// The loop at Header, if it still exists and may be vectorized.
static Loop *getEligibleLoop(Value *Header, LoopAnalysisCache &Analyses) {
  Loop *L = Analyses.getLoopAt(Header);
  return L && mayVectorize(*L) ? L : nullptr;
}

/// Names the version of the source loop at Header, if a version ahead of it has not replaced it.
static void markFallback(Value *Header, LoopAnalysisCache &Analyses) {
  const LoopInfo &Loops = Analyses.get().LI;
  if (auto *Block = cast_or_null<BasicBlock>(Header); Block && Loops.isLoopHeader(Block))
    setLoopVersion(*Loops.getLoopFor(Block), "fallback");
}

static void rewriteIdioms(Value *Header, LoopAnalysisCache &Analyses) {
  if (Loop *L = getEligibleLoop(Header, Analyses);
      L && isPassEnabled(PassID::Idioms) && canonicalizeIdioms(*L, Analyses.get()))
    Analyses.invalidate();
}

/// Installs the versions behind run-time checks first, and the general one last. Returns whether it
/// installed any.
static bool vectorizeLoop(const WeakVH &Header, const LoopVersion *Parent,
                          LoopAnalysisCache &Analyses) {
  bool HasVersion = false;
  PendingVersions Pending;
  while (Loop *L = getEligibleLoop(Header, Analyses)) {
    if (hasInnerStores(*L))
      break;
    InvariantLoadHoister Hoister(*L, Analyses.get().SE, Analyses.get().DT);
    bool IsInstalled = installNextVersion(*L, Pending, Parent, Analyses);
    Hoister.rollback();
    if (!IsInstalled)
      break;
    HasVersion = true;
    Analyses.invalidate();
  }
  if (Loop *L = Pending.StaysScalar ? getEligibleLoop(Header, Analyses) : nullptr)
    markScalarLoop(*L);
  if (HasVersion)
    markFallback(Header, Analyses);
  return HasVersion;
}

using VersionFactory =
    function_ref<std::optional<LoopVersion>(Loop &, LoopStandardAnalysisResults &)>;

/// Creates a transformed version of the loop at Header, and deletes it unless it is vectorized.
static void tryLoopVersion(const WeakVH &Header, VersionFactory CreateVersion,
                           LoopAnalysisCache &Analyses) {
  Loop *L = getEligibleLoop(Header, Analyses);
  std::optional<LoopVersion> Version = L ? CreateVersion(*L, Analyses.get()) : std::nullopt;
  if (!Version)
    return;
  WeakVH VersionHeader = Version->Header;
  Analyses.invalidate();
  bool IsVectorized =
      (!Version->CheckHeader || vectorizeLoop(Version->CheckHeader, &*Version, Analyses)) &&
      vectorizeLoop(VersionHeader, &*Version, Analyses);
  if (Loop *Original =
          IsVectorized && Version->IsOnlyVectorVersion ? Analyses.getLoopAt(Header) : nullptr)
    markScalarLoop(*Original);
  if (!IsVectorized)
    Version->Guard->setCondition(ConstantInt::getFalse(Analyses.F.getContext()));
  else
    markFallback(Header, Analyses);
  ConstantFoldTerminator(Version->Guard->getParent());
  Analyses.invalidate();
}

/// Names the loops behind Guard, which must still have both successors, and the loops at Header.
static void markNestVersions(const BranchInst &Guard, StringRef Name, Value *Header,
                             LoopAnalysisCache &Analyses) {
  for (Loop *L : Analyses.get().LI.getLoopsInPreorder())
    if (L->isInnermost() && Analyses.get().DT.dominates(Guard.getSuccessor(0), L->getHeader()))
      setLoopVersion(*L, Name);
  markFallback(Header, Analyses);
}

/// Whether the version behind Guard needs an instruction that the core file lacks or avoids.
static bool needsUnavailableOpcodeBehind(const BranchInst &Guard, LoopAnalysisCache &Analyses) {
  return any_of(Analyses.F, [&](const BasicBlock &Block) {
    return needsUnavailableOpcode(Block) &&
           Analyses.get().DT.dominates(Guard.getSuccessor(0), &Block);
  });
}

/// Tiles or collapses the nest at Header. Adds the headers of its loops to Versioned if it does.
static void tryNestVersions(const WeakVH &Header, SmallPtrSetImpl<Value *> &Versioned,
                            LoopAnalysisCache &Analyses) {
  for (auto [ID, CreateVersion, Description] :
       {std::tuple{PassID::Tiling, &tileReduction, "tiled a reduction nest"},
        {PassID::Tiling, &tileTransposition, "tiled a transposition"},
        {PassID::Tiling, &interchangeColumnStrips, "tiled a nest over columns into strips of rows"},
        {PassID::Collapsing, &collapseNest,
         "collapsed a nest over contiguous rows into one loop"}}) {
    Loop *L = isPassEnabled(ID) && !Versioned.contains(Header) ? getEligibleLoop(Header, Analyses)
                                                               : nullptr;
    if (!L)
      continue;
    SmallVector<Loop *, 4> Loops = L->getLoopsInPreorder();
    if (!all_of(Loops, [](Loop *Inner) { return mayVectorize(*Inner); }))
      return;
    auto LoopHeaders = map_to_vector(Loops, [](Loop *Inner) { return Inner->getHeader(); });
    OptimizationRemark Remark(RemarkPassName, "NestVersion", L->getStartLoc(), L->getHeader());
    std::optional<LoopVersion> Version = CreateVersion(*L, Analyses.get());
    if (!Version)
      continue;
    WeakVH VersionHeader = Version->Header, SetupHeader = Version->SetupHeader;
    Analyses.invalidate();
    auto VectorizePart = [&](const WeakVH &Part) {
      rewriteIdioms(Part, Analyses);
      return vectorizeLoop(Part, &*Version, Analyses) ||
             (Version->IsOneVector && vectorizeLoop(Part, nullptr, Analyses));
    };
    if (needsUnavailableOpcodeBehind(*Version->Guard, Analyses) ||
        (!VectorizePart(VersionHeader) && !Version->IsProfitableIfScalar)) {
      Version->Guard->setCondition(ConstantInt::getFalse(Analyses.F.getContext()));
    } else {
      Analyses.Manager.getResult<OptimizationRemarkEmitterAnalysis>(Analyses.F)
          .emit(Remark << Description);
      VectorizePart(SetupHeader);
      Versioned.insert_range(LoopHeaders);
      for (BasicBlock *LoopHeader : LoopHeaders)
        if (Loop *Original = Version->IsExhaustive ? Analyses.getLoopAt(LoopHeader) : nullptr)
          Original->setLoopID(createVectorizedLoopID(LoopHeader->getContext()));
      markNestVersions(*Version->Guard, ID == PassID::Tiling ? "tiled" : "collapsed", Header,
                       Analyses);
    }
    ConstantFoldTerminator(Version->Guard->getParent());
    Analyses.invalidate();
  }
}

static std::optional<LoopVersion>
createShortTripCountVersion(Loop &L, LoopStandardAnalysisResults &Results) {
  return versionShortTripCount(L, Results, [&](Loop &Inner) {
    return mayVectorize(Inner) ? computeMaxShortTripCount(Inner, Results) : 0;
  });
}

/// Splitting helps only a countable loop that needs a gather or cannot be vectorized.
static std::optional<LoopVersion>
createIndexSetSplitVersion(Loop &L, LoopStandardAnalysisResults &Analyses) {
  LoopModel Model{L, Analyses.SE};
  if (!L.isInnermost() || (buildLoopModel(Model, Analyses) && Model.Gathers.empty()) ||
      !Model.Count)
    return std::nullopt;
  return splitIndexSet(L, Analyses, Model.MaxCount, Model.ScalarOperations);
}

/// Whether LLVM's loop vectorizer must skip L. It ignores the setup and reduction code that
/// dominates a short loop or one without accesses, and the instructions that a core lacks.
static bool mustStayScalar(const Loop &L, ScalarEvolution &SE) {
  return estimateMaxTripCount(L, SE) <= MaxShortTripCount || !getUnavailableGenerics().empty() ||
         none_of(L.blocks(), [](BasicBlock *Block) {
           return any_of(*Block, std::mem_fn(&Instruction::mayReadOrWriteMemory));
         });
}

PreservedAnalyses VectorizePass::run(Function &F, FunctionAnalysisManager &Manager) {
  bool HasExpandedCopies = expandNestedCopies(F, Manager.getResult<LoopAnalysis>(F));
  if (HasExpandedCopies)
    Manager.invalidate(F, PreservedAnalyses::none());
  SmallVector<WeakVH> Headers;
  for (Loop *L : Manager.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    if (L->isInnermost())
      enableUnrolling(*L);
    if (mayVectorize(*L))
      Headers.push_back(L->getHeader());
  }
  LoopAnalysisCache Analyses(F, Manager);
  SmallPtrSet<Value *, 16> Versioned;
  for (const WeakVH &Header : Headers)
    tryNestVersions(Header, Versioned, Analyses);
  for (const WeakVH &Header : Headers) {
    rewriteIdioms(Header, Analyses);
    for (auto [ID, CreateVersion] : {std::pair{PassID::EarlyExit, &versionEarlyExit},
                                     {PassID::IndexSetSplit, &createIndexSetSplitVersion},
                                     {PassID::Interchange, &interchangeLoops}})
      if (isPassEnabled(ID))
        tryLoopVersion(Header, *CreateVersion, Analyses);
    tryLoopVersion(Header, versionTableBounds, Analyses);
  }
  for (const WeakVH &Header : Headers)
    if (!vectorizeLoop(Header, nullptr, Analyses) && isPassEnabled(PassID::ShortTripCount))
      tryLoopVersion(Header, createShortTripCountVersion, Analyses);
  for (const WeakVH &Header : Headers)
    if (Loop *L = getEligibleLoop(Header, Analyses);
        L && !(hasVectorizeTransformation(L) & TM_Enable) && mustStayScalar(*L, Analyses.get().SE))
      markScalarLoop(*L);
  return Headers.empty() && !HasExpandedCopies ? PreservedAnalyses::all()
                                               : PreservedAnalyses::none();
}
