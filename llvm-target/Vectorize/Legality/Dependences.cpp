// Checks that vectorization preserves the memory dependences, and adds run-time overlap checks
// where that is not known. A vector iteration loads before it stores, load streams read ahead and
// store streams write late. So anti-dependences are allowed, but flow and output dependences are
// not.

#include "llvm-target/Vectorize/Legality/Dependences.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Analysis/OverlapCheck.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include <numeric>

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr unsigned MaxChecks = 40;

namespace {

/// Nearby loads, or nearby stores, with the same step. They share their run-time checks.
struct CheckGroup {
  AffineAccess Range;
  bool IsStore;
};

/// A distance in bytes, as Multiple * Pitch + Offset.
struct RowDistance {
  const SCEV *Pitch;
  int64_t Multiple, Offset;
};

class DependenceChecker {
public:
  DependenceChecker(LoopModel &Model, AAResults &AA)
      : Model(Model), SE(Model.SE), AA(AA), Scopes(Model.Source) {}
  bool run();

private:
  bool mayAlias(const Access &A, const Access &B);
  std::optional<int64_t> getMinDependenceDistance(const Access &Store, const Access &Other,
                                                  bool OtherIsFirst);
  bool mayFollowInIteration(const Access &Store, const Access &Load) const;
  bool requireMinStep(const Access &Store, const Access &Other, bool OtherIsFirst);
  unsigned addToCheckGroup(const Access &A);
  bool checkIndirectPair(const Access &Store, const Access &Other);
  bool checkPair(const Access &Store, const Access &Other, bool OtherIsFirst);
  void addPitchChecks();

  LoopModel &Model;
  ScalarEvolution &SE;
  AAResults &AA;
  SmallVector<CheckGroup> CheckGroups;
  LoopAliasScopes Scopes;
  /// Maps each pair of check groups to whether it has only anti-dependences.
  MapVector<std::pair<unsigned, unsigned>, bool> RuntimeCheckPairs;
  /// Each indirect array with a check group that its rows must not overlap.
  SmallSetVector<std::pair<unsigned, unsigned>, 4> IndirectPairs;
  /// The magnitude that each variable step needs for its iterations to be independent.
  MapVector<const SCEV *, int64_t> MinSteps;
};

} // namespace

bool DependenceChecker::mayAlias(const Access &A, const Access &B) {
  auto GetLocation = [&](Instruction *I) {
    MemoryLocation Object = getUnboundedLocation(*I);
    Object.AATags = Scopes.getCrossIterationTags(Object.AATags);
    return Object;
  };
  BatchAAResults Batch(AA);
  Batch.enableCrossIterationMode();
  return isModSet(Batch.getModRefInfoMask(GetLocation(B.Source))) &&
         !Batch.isNoAlias(GetLocation(A.Source), GetLocation(B.Source));
}

/// Whether an iteration that executes Store may then execute Load, which is later in program order.
bool DependenceChecker::mayFollowInIteration(const Access &Store, const Access &Load) const {
  const Loop &L = Model.Source;
  SmallPtrSet<BasicBlock *, 1> Header{L.getHeader()};
  BasicBlock *From = Store.Source->getParent();
  return From == L.getHeader() || isPotentiallyReachable(From, Load.Source->getParent(), &Header);
}

/// Nearby accesses with the same variable step are independent if the step spans both. Records that
/// condition, and returns whether it suffices.
bool DependenceChecker::requireMinStep(const Access &Store, const Access &Other,
                                       bool OtherIsFirst) {
  if (!Store.IsExact || !Other.IsExact || Other.Step != Store.Step || isa<SCEVConstant>(Store.Step))
    return false;
  std::optional<int64_t> Distance = getConstantDistance(SE, Other.Start, Store.Start);
  if (!Distance || std::abs(*Distance) >= VectorBytes)
    return false;
  bool AreDisjoint = *Distance >= Other.Bytes || -*Distance >= Store.Bytes;
  bool AreMerged = *Distance == 0 && Store.Bytes == Other.Bytes;
  if (!AreDisjoint && !(isa<StoreInst>(Other.Source) ? AreMerged : OtherIsFirst))
    return false;
  int64_t &MinStep = MinSteps[Store.Step];
  MinStep = std::max({MinStep, *Distance + Store.Bytes, Other.Bytes - *Distance});
  return true;
}

/// Returns the minimum distance, in iterations, of a flow or output dependence between Store and
/// Other; INT64_MAX if there is none; or nullopt if their addresses differ by no constant.
std::optional<int64_t> DependenceChecker::getMinDependenceDistance(const Access &Store,
                                                                   const Access &Other,
                                                                   bool OtherIsFirst) {
  bool IsStore = isa<StoreInst>(Other.Source);
  if (!Store.IsExact || !Other.IsExact || Other.Step != Store.Step ||
      !isa<SCEVConstant>(Store.Step) ||
      (IsStore && (Store.IsCompressStore || Other.IsCompressStore)))
    return std::nullopt;
  std::optional<int64_t> ByteDistance = getConstantDistance(SE, Other.Start, Store.Start);
  if (!ByteDistance)
    return std::nullopt;
  int64_t Step = cast<SCEVConstant>(Store.Step)->getAPInt().getSExtValue(), MinDistance = INT64_MAX;
  if (IsStore && *ByteDistance == 0 && Store.Bytes == Other.Bytes)
    return MinDistance; // the stores were merged
  for (int64_t Distance = *ByteDistance / Step - 4; Distance <= *ByteDistance / Step + 4;
       ++Distance)
    if (*ByteDistance - Other.Bytes < Distance * Step &&
        Distance * Step < *ByteDistance + Store.Bytes && (IsStore || Distance >= OtherIsFirst))
      MinDistance = std::min(MinDistance, std::abs(Distance));
  return MinDistance;
}

unsigned DependenceChecker::addToCheckGroup(const Access &A) {
  bool IsStore = isa<StoreInst>(A.Source);
  AffineAccess Range{A.Start, A.Step, 0, A.Bytes, A.InnerLoopExtent};
  assert(Range.isAffine() && "an unbounded access cannot be checked");
  for (auto [Index, Group] : enumerate(CheckGroups))
    if (auto Distance =
            Group.IsStore == IsStore ? Group.Range.getDistanceTo(SE, Range) : std::nullopt;
        Distance && std::abs(*Distance) < VectorBytes) {
      Group.Range.mergeExtent(Range, *Distance);
      return Index;
    }
  CheckGroups.push_back({Range, IsStore});
  return CheckGroups.size() - 1;
}

static bool reportUnboundedAccess(LoopModel &Model, const Access &Store, const Access &Other) {
  return Model.reportFailure("UnboundedAccess", "the store at ",
                             describeLocation("Store", *Store.Source), " may alias the access at ",
                             describeLocation("Access", *Other.Source),
                             ", whose bounds are unknown; try restrict");
}

/// Like checkPair, for accesses of which at least one is in an indirect array.
bool DependenceChecker::checkIndirectPair(const Access &Store, const Access &Other) {
  // The rows of one array are stored in iteration order, so they may overlap.
  if ((Store.IndirectArray == Other.IndirectArray && isa<StoreInst>(Other.Source)) ||
      !mayAlias(Store, Other))
    return true;
  const Access &Direct = Store.IndirectArray ? Other : Store;
  if (!Direct.Start)
    return reportUnboundedAccess(Model, Store, Other);
  IndirectPairs.insert(
      {Store.IndirectArray.value_or(Other.IndirectArray.value_or(0)), addToCheckGroup(Direct)});
  return true;
}

/// Proves the accesses independent or records a run-time check. Returns false after a failure.
bool DependenceChecker::checkPair(const Access &Store, const Access &Other, bool OtherIsFirst) {
  if (Store.IndirectArray || Other.IndirectArray)
    return checkIndirectPair(Store, Other);
  if (requireMinStep(Store, Other, OtherIsFirst))
    return true;
  if (std::optional<int64_t> Distance = getMinDependenceDistance(Store, Other, OtherIsFirst)) {
    if (uint64_t(*Distance) >= Model.MaxCount)
      return true;
    if (*Distance < VectorBytes)
      return Model.reportFailure("LoopCarriedMemoryDependence",
                                 "loop-carried dependence with distance ",
                                 RemarkArgument("Distance", *Distance), " between the store at ",
                                 describeLocation("Store", *Store.Source), " and the access at ",
                                 describeLocation("Access", *Other.Source));
  } else if (!mayAlias(Store, Other)) {
    return true;
  }
  if (!Other.Start)
    return reportUnboundedAccess(Model, Store, Other);
  RuntimeCheckPairs.insert({{addToCheckGroup(Store), addToCheckGroup(Other)}, true})
      .first->second &=
      OtherIsFirst && isa<LoadInst>(Other.Source) && Other.IsExact && Store.IsExact;
  return true;
}

/// Factors the distance between two rows of one array that advance by the same constant step.
static std::optional<RowDistance> matchRowDistance(ScalarEvolution &SE, const AffineAccess &From,
                                                   const AffineAccess &To) {
  constexpr int64_t MaxMultiple = 128;
  if (From.Step != To.Step || !isa<SCEVConstant>(From.Step) || From.InnerLoopExtent ||
      To.InnerLoopExtent || SE.getPointerBase(From.Start) != SE.getPointerBase(To.Start))
    return std::nullopt;
  const SCEV *Distance = SE.getMinusSCEV(To.Start, From.Start);
  SmallVector<std::pair<int64_t, const SCEV *>> Terms;
  RowDistance Result{SE.getZero(Distance->getType()), 0, 0};
  for (const SCEV *Term : isa<SCEVAddExpr>(Distance) ? Distance->operands() : ArrayRef(Distance)) {
    auto *Product = dyn_cast<SCEVMulExpr>(Term);
    if (std::optional<int64_t> Offset = getConstantValue(Term)) {
      Result.Offset = *Offset;
    } else if (auto Factor = Product ? getConstantValue(Product->getOperand(0)) : std::nullopt) {
      SmallVector<const SCEV *> Others(drop_begin(Product->operands()));
      Terms.emplace_back(*Factor, SE.getMulExpr(Others));
    } else {
      Terms.emplace_back(1, Term);
    }
  }
  for (int64_t Factor : make_first_range(Terms))
    Result.Multiple = std::gcd(Result.Multiple, Factor);
  if (!Result.Multiple || Result.Multiple > MaxMultiple || std::abs(Result.Offset) >= VectorBytes)
    return std::nullopt;
  if (Terms[0].first < 0)
    Result.Multiple = -Result.Multiple;
  for (auto [Factor, Term] : Terms)
    Result.Pitch = SE.getAddExpr(
        Result.Pitch,
        SE.getMulExpr(SE.getConstant(Term->getType(), Factor / Result.Multiple, true), Term));
  return Result;
}

/// Replaces the checks between rows that are multiples of one variable pitch apart, as in an
/// in-place vertical filter, with a check that the pitch is at least the length of a row.
void DependenceChecker::addPitchChecks() {
  constexpr size_t MinPairCount = 3;
  constexpr uint64_t MaxPitch = 1 << 23; // so that no distance overflows
  struct RowSet {
    SmallVector<std::pair<unsigned, unsigned>> Pairs;
    int64_t MinMultiple = INT64_MAX, MaxStep = 0, IterationBytes = 0;
    bool HasOnlyAntiDependences = true;
  };
  MapVector<const SCEV *, RowSet> RowSets; // by pitch
  for (auto [Pair, AllowAntiDependence] : RuntimeCheckPairs) {
    const AffineAccess &From = CheckGroups[Pair.first].Range, &To = CheckGroups[Pair.second].Range;
    std::optional<RowDistance> Distance = matchRowDistance(SE, From, To);
    if (!Distance)
      continue;
    RowSet &Rows = RowSets[Distance->Pitch];
    Rows.Pairs.push_back(Pair);
    Rows.MinMultiple = std::min(Rows.MinMultiple, std::abs(Distance->Multiple));
    Rows.MaxStep = std::max(Rows.MaxStep, std::abs(getConstantValue(From.Step).value_or(0)));
    Rows.IterationBytes = std::max({Rows.IterationBytes, From.High - Distance->Offset - To.Low,
                                    Distance->Offset + To.High - From.Low});
    Rows.HasOnlyAntiDependences &= AllowAntiDependence;
  }
  auto GetConstant = [&](uint64_t Value) { return SE.getConstant(Model.Count->getType(), Value); };
  for (auto &[Pitch, Rows] : RowSets) {
    if (Rows.Pairs.size() < MinPairCount || Rows.HasOnlyAntiDependences)
      continue;
    const SCEV *Magnitude = SE.getAbsExpr(Pitch, /*IsNSW=*/false);
    const SCEV *Displacement =
        SE.getMulExpr(SE.getMinusSCEV(Model.Count, GetConstant(1)), GetConstant(Rows.MaxStep));
    Model.addCheck("overlap", GetConstant(MaxPitch), Magnitude);
    Model.addCheck("overlap", SE.getMulExpr(Magnitude, GetConstant(Rows.MinMultiple)),
                   SE.getAddExpr(Displacement, GetConstant(Rows.IterationBytes)));
    RuntimeCheckPairs.remove_if(
        [&Pairs = Rows.Pairs](auto &Entry) { return is_contained(Pairs, Entry.first); });
  }
}

bool DependenceChecker::run() {
  for (auto [StoreIndex, Store] : enumerate(Model.Accesses))
    for (auto [OtherIndex, Other] : enumerate(Model.Accesses)) {
      bool OtherIsFirst = OtherIndex < StoreIndex, IsStore = isa<StoreInst>(Other.Source);
      if (!isa<StoreInst>(Store.Source) || (IsStore && !OtherIsFirst))
        continue;
      if (!checkPair(Store, Other, OtherIsFirst || !mayFollowInIteration(Store, Other)))
        return false;
    }
  addPitchChecks();
  if (RuntimeCheckPairs.size() > MaxChecks)
    return Model.reportFailure("TooManyRuntimeChecks", "loop needs more than ",
                               RemarkArgument("Limit", MaxChecks),
                               " run-time overlap checks; try restrict");
  for (auto [Step, MinStep] : MinSteps)
    Model.addCheck("overlap", SE.getAbsExpr(Step, /*IsNSW=*/false),
                   SE.getConstant(Step->getType(), MinStep));
  OverlapCheck Check(SE, SE.getMinusSCEV(Model.Count, SE.getOne(Model.Count->getType())));
  for (auto [Pair, AllowAntiDependence] : RuntimeCheckPairs) {
    auto [Larger, Smaller] = Check.getCondition(
        CheckGroups[Pair.first].Range, CheckGroups[Pair.second].Range, AllowAntiDependence);
    Model.addCheck("overlap", Larger, Smaller);
  }
  for (auto [Array, Group] : IndirectPairs) {
    ByteRange Range = Check.computeRange(CheckGroups[Group].Range);
    Model.RowChecks.push_back({Array, Range.Begin, Range.Length});
  }
  return true;
}

bool Q7::vectorize::checkDependences(LoopModel &Model, AAResults &AA) {
  return DependenceChecker(Model, AA).run();
}
