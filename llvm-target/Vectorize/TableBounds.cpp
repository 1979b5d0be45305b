// Versions a loop whose stores may alias a table of unknown size. A first loop computes only the
// table offsets, and their minimum and maximum bound the bytes that the loop reads.
//
//   for (i)                      for (i) low = min(low, in[i]), high = max(high, in[i]);
//     out[i] = t[in[i]];    =>   if (no_overlap(out, t + low .. t + high) && high - low < 65536)
//                                  for (i) out[i] = (t + low)[(uint16_t)(in[i] - low)];
//                                else the original loop
//
// The first loop runs only if no store changes the memory from which the offsets are computed.

#include "llvm-target/Vectorize/TableBounds.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Analysis/OverlapCheck.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Transforms/Utils/IterationEvaluator.h"
#include "llvm-target/Vectorize/CostModel.h"
#include "llvm-target/Vectorize/Legality/LoopModelBuilder.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// Shorter loops do not recover the cost of entering two vector loops.
static constexpr unsigned MinTripCount = 32;
static constexpr size_t MaxChecks = 40;

namespace {

/// The loads from one table, and the range of their byte offsets.
struct TableRange {
  SmallVector<LoadInst *, 4> Loads;
  int MaxElementBytes = 0;
  Value *MinOffset = nullptr, *MaxOffset = nullptr;

  /// Gathers of 8-bit and 16-bit elements have 16-bit offsets.
  bool hasNarrowOffsets() const { return MaxElementBytes < 4; }
};

class TableBoundsVersioner {
public:
  TableBoundsVersioner(const LoopModel &Model, const DominatorTree &DT)
      : Model(Model), L(Model.Source), SE(Model.SE), DT(DT), B(L, SE), Evaluator(L, SE, B) {}
  std::optional<LoopVersion> run();

private:
  bool addTableLoad(LoadInst &Load);
  void addStore(const AffineAccess &Store);
  bool emitEntryChecks(const SCEV *BackedgeTakenCount);
  BasicBlock *emitBoundsLoop(Value *TripCount);
  Value *emitTableChecks();
  void narrowOffsets(ValueToValueMapTy &VMap, BasicBlock &Preheader);
  void addAliasScope(ValueToValueMapTy &VMap, BasicBlock &Preheader);

  const LoopModel &Model;
  Loop &L;
  ScalarEvolution &SE;
  const DominatorTree &DT;
  LoopVersionBuilder B;
  IterationEvaluator Evaluator;
  MapVector<Value *, TableRange> Tables; // by base pointer
  SmallVector<AffineAccess> StoreGroups;
  SmallVector<std::pair<Value *, Value *>> StoreRanges; // the first address and the length
  SmallVector<Value *> EntryConditions;
};

} // namespace

/// Whether A is an indexed load whose offsets are unbounded, or bounded only by a type so wide that
/// the range probably covers other objects.
static bool hasUnknownSize(const Access &A) {
  return isa<LoadInst>(A.Source) && (!A.Start || (A.Step->isZero() && A.Bytes > PageBytes));
}

static AffineAccess getAffineAccess(const Access &A) {
  return {A.Start, A.Step, 0, A.Bytes, A.InnerLoopExtent, A.IsExact && !A.IsCompressStore};
}

/// Returns whether the address of Load is an invariant base plus an offset that can be recomputed.
bool TableBoundsVersioner::addTableLoad(LoadInst &Load) {
  Value *Base = Load.getPointerOperand();
  while (!L.isLoopInvariant(Base) && isa<GetElementPtrInst>(Base))
    Base = cast<GetElementPtrInst>(Base)->getPointerOperand();
  TableRange &Range = Tables[Base];
  Range.Loads.push_back(&Load);
  Range.MaxElementBytes = std::max(Range.MaxElementBytes, getAccessSize(Load));
  // The delay excludes recurrences, which cannot be rematerialized in the first iteration.
  return L.isLoopInvariant(Base) &&
         Evaluator.canRematerialize(Load.getPointerOperand(), IterationEvaluator::MaxDelay);
}

void TableBoundsVersioner::addStore(const AffineAccess &Store) {
  for (AffineAccess &Group : StoreGroups)
    if (auto Distance = Group.getDistanceTo(SE, Store);
        Distance && std::abs(*Distance) < Q7_LINE_BYTES)
      return Group.mergeExtent(Store, *Distance);
  StoreGroups.push_back(Store);
}

/// Emits the store ranges, and the checks that no store changes an input of the offsets.
bool TableBoundsVersioner::emitEntryChecks(const SCEV *BackedgeTakenCount) {
  OverlapCheck Check(SE, BackedgeTakenCount);
  SmallVector<std::pair<const SCEV *, const SCEV *>> Operands;
  for (const AffineAccess &Store : StoreGroups) {
    ByteRange Range = Check.computeRange(Store);
    Operands.emplace_back(Range.Begin, Range.Length);
  }
  for (LoadInst *Input : Evaluator.Loads) {
    auto IsInput = [&](const Access &A) { return A.Source == Input; };
    auto Found = find_if(Model.Accesses, IsInput);
    if (count_if(Model.Accesses, IsInput) != 1 || !Found->Start ||
        !DT.dominates(Input->getParent(), L.getLoopLatch()))
      return false;
    bool PrecedesStores = std::none_of(Model.Accesses.begin(), Found,
                                       [](const Access &A) { return isa<StoreInst>(A.Source); });
    for (const AffineAccess &Store : StoreGroups)
      Operands.push_back(
          Check.getCondition(Store, getAffineAccess(*Found), PrecedesStores && Store.HasExactStep));
  }
  if (Operands.size() > MaxChecks || !all_of(Operands, [&](auto Pair) {
        return B.canExpand(Pair.first) && B.canExpand(Pair.second);
      }))
    return false;
  for (auto [Index, Pair] : enumerate(Operands)) {
    Value *First = B.expandSCEV(Pair.first), *Second = B.expandSCEV(Pair.second);
    if (Index < StoreGroups.size())
      StoreRanges.emplace_back(First, Second);
    else
      EntryConditions.push_back(B.CreateICmpUGE(First, Second));
  }
  return true;
}

/// Emits the byte offset from Table of Pointer, which is a chain of GEPs.
static Value *emitOffset(IRBuilderBase &B, Value *Pointer, Value *Table) {
  Value *Offset = nullptr;
  for (; Pointer != Table; Pointer = cast<GetElementPtrInst>(Pointer)->getPointerOperand()) {
    Value *Term = emitGEPOffset(&B, B.GetInsertBlock()->getDataLayout(), cast<User>(Pointer),
                                /*NoAssumptions=*/true);
    Offset = Offset ? B.CreateAdd(Offset, Term) : Term;
  }
  assert(Offset && "the address of an unbounded load varies in the loop");
  return Offset;
}

/// Emits the loop that computes the offset range of each table, and returns its header.
BasicBlock *TableBoundsVersioner::emitBoundsLoop(Value *TripCount) {
  BasicBlock *Entry = B.GetInsertBlock();
  PHINode *Iteration = B.openLoop();
  for (TableRange &Range : make_second_range(Tables)) {
    Range.MinOffset = B.createPhi(B.getInt32(INT32_MAX), Entry);
    Range.MaxOffset = B.createPhi(B.getInt32(uint32_t(INT32_MIN)), Entry);
  }
  for (auto &[Table, Range] : Tables) {
    auto *MinPhi = cast<PHINode>(Range.MinOffset), *MaxPhi = cast<PHINode>(Range.MaxOffset);
    for (LoadInst *Load : Range.Loads) {
      Value *Offset =
          emitOffset(B, Evaluator.rematerializeAt(Load->getPointerOperand(), Iteration), Table);
      Range.MinOffset = B.CreateBinaryIntrinsic(Intrinsic::smin, Range.MinOffset, Offset);
      Range.MaxOffset = B.CreateBinaryIntrinsic(Intrinsic::smax, Range.MaxOffset, Offset);
    }
    MinPhi->addIncoming(Range.MinOffset, B.GetInsertBlock());
    MaxPhi->addIncoming(Range.MaxOffset, B.GetInsertBlock());
  }
  B.closeLoop(Iteration, TripCount);
  return Iteration->getParent();
}

/// Returns whether all stores are outside the offset ranges, and narrow offsets span those ranges.
Value *TableBoundsVersioner::emitTableChecks() {
  SmallVector<Value *> Conditions;
  for (auto &[Table, Range] : Tables) {
    if (Range.hasNarrowOffsets())
      Conditions.push_back(
          B.CreateICmpULE(B.CreateSub(Range.MaxOffset, Range.MinOffset), B.getInt32(UINT16_MAX)));
    Value *Address = B.CreatePtrToInt(Table, B.getInt32Ty());
    Value *Begin = B.CreateAdd(Address, Range.MinOffset);
    Value *Last =
        B.CreateAdd(B.CreateAdd(Address, Range.MaxOffset), B.getInt32(Range.MaxElementBytes - 1));
    Conditions.push_back(B.CreateICmpULE(Begin, Last));
    for (auto [StoreBegin, StoreLength] : StoreRanges) {
      Value *IsBelow = B.CreateICmpULT(Last, StoreBegin);
      Value *IsAbove = B.CreateICmpUGE(Begin, B.CreateAdd(StoreBegin, StoreLength));
      Conditions.push_back(B.CreateOr(IsBelow, IsAbove));
    }
  }
  return B.CreateFreeze(B.CreateAnd(Conditions));
}

/// Makes the cloned loads of narrow elements relative to the lowest address that they read.
void TableBoundsVersioner::narrowOffsets(ValueToValueMapTy &VMap, BasicBlock &Preheader) {
  for (auto &[Table, Range] : Tables) {
    if (!Range.hasNarrowOffsets())
      continue;
    Value *Lowest = IRBuilder<>(Preheader.getTerminator()).CreatePtrAdd(Table, Range.MinOffset);
    for (LoadInst *Load : Range.Loads) {
      auto *Clone = cast<LoadInst>(VMap[Load]);
      B.SetInsertPoint(Clone);
      Value *Offset =
          B.CreateSub(emitOffset(B, Clone->getPointerOperand(), Table), Range.MinOffset);
      Clone->setOperand(0, B.CreatePtrAdd(Lowest, B.CreateAnd(Offset, UINT16_MAX)));
    }
  }
}

/// States that the cloned table loads alias no store of the same execution of the cloned loop.
void TableBoundsVersioner::addAliasScope(ValueToValueMapTy &VMap, BasicBlock &Preheader) {
  MDBuilder Metadata(B.getContext());
  MDNode *Scopes =
      MDNode::get(B.getContext(),
                  Metadata.createAnonymousAliasScope(Metadata.createAnonymousAliasScopeDomain()));
  IRBuilder<>(Preheader.getTerminator()).CreateNoAliasScopeDeclaration(Scopes);
  auto AddToClone = [&](Instruction &I, unsigned Kind) {
    cast<Instruction>(VMap[&I])->setMetadata(
        Kind, MDNode::concatenate(cast<Instruction>(VMap[&I])->getMetadata(Kind), Scopes));
  };
  for (TableRange &Range : make_second_range(Tables))
    for (LoadInst *Load : Range.Loads)
      AddToClone(*Load, LLVMContext::MD_alias_scope);
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : make_filter_range(*Block, IsaPred<StoreInst>))
      AddToClone(I, LLVMContext::MD_noalias);
}

std::optional<LoopVersion> TableBoundsVersioner::run() {
  const SCEV *BackedgeTakenCount = SE.getBackedgeTakenCount(&L);
  if (!B.isInvariantCount(BackedgeTakenCount) ||
      SE.getSmallConstantMaxTripCount(&L) - 1 < MinTripCount - 1)
    return std::nullopt;
  for (const Access &A : Model.Accesses)
    if (isa<StoreInst>(A.Source))
      addStore(getAffineAccess(A));
    else if (hasUnknownSize(A) && !addTableLoad(*cast<LoadInst>(A.Source)))
      return std::nullopt;
  if (!emitEntryChecks(BackedgeTakenCount))
    return std::nullopt;
  Value *TripCount = B.CreateAdd(B.expandSCEV(BackedgeTakenCount), B.getInt32(1));
  EntryConditions.push_back(B.CreateICmpUGE(TripCount, B.getInt32(MinTripCount)));
  auto EmitModelChecks = [&](StringRef Kind) {
    Value *Holds = B.getTrue();
    for (const RuntimeCheck &Check : Model.Checks)
      if (Check.Kind == Kind && B.canExpand(Check.Larger) && B.canExpand(Check.Smaller)) {
        Value *Larger = B.expandSCEV(Check.Larger);
        Holds = B.CreateAnd(B.CreateICmpUGE(Larger, B.expandSCEV(Check.Smaller)), Holds);
      }
    return Holds;
  };
  EntryConditions.push_back(EmitModelChecks("local memory"));
  // The original loop is faster if it can be vectorized and passes its own checks.
  if (!Model.Failure)
    EntryConditions.push_back(B.CreateNot(EmitModelChecks("overlap")));

  SmallVector<Value *> Starts = B.getStartValues();
  BranchInst *Guard = B.createGuardBranch(EntryConditions);
  BasicBlock *BoundsHeader = emitBoundsLoop(TripCount);
  BasicBlock *Preheader = B.createBlock("version.disjoint");
  BasicBlock *Checks = B.CreateCondBr(emitTableChecks(), Preheader, L.getHeader())->getParent();
  B.SetInsertPoint(Preheader);
  ValueToValueMapTy VMap;
  B.enterClonedLoop(VMap, Starts, /*KeepsExits=*/true);
  for (auto [Phi, Start] : zip_equal(L.getHeader()->phis(), Starts))
    Phi.addIncoming(Start, Checks);
  narrowOffsets(VMap, *Preheader);
  addAliasScope(VMap, *Preheader);
  LoopVersion Version{Guard, cast<BasicBlock>(VMap[L.getHeader()])};
  Version.CheckHeader = BoundsHeader;
  Version.IsOnlyVectorVersion = Model.Failure.has_value();
  Version.MinTripCount = MinTripCount;
  Version.CheckKinds = {"overlap", "table bounds"};
  return Version;
}

std::optional<LoopVersion>
Q7::vectorize::versionTableBounds(Loop &L, LoopStandardAnalysisResults &Analyses) {
  LoopModel Model{L, Analyses.SE};
  Model.AllowLocalMemoryChecks = true;
  auto IsIndexedLoad = [&](Instruction &I) {
    return isa<LoadInst>(I) &&
           !AffineAccess().matchAddress(Model.SE, Model.SE.getSCEV(I.getOperand(0)), L);
  };
  if (!isPassEnabled(PassID::TableBounds) || !L.isInnermost() ||
      none_of(L.blocks(), [&](BasicBlock *Block) { return any_of(*Block, IsIndexedLoad); }))
    return std::nullopt;
  buildLoopModel(Model, Analyses);
  auto MayOverwriteTable = [&](const Access &Store) {
    return isa<StoreInst>(Store.Source) && any_of(Model.Accesses, [&](const Access &Load) {
             return hasUnknownSize(Load) && isModSet(Analyses.AA.getModRefInfo(
                                                Store.Source, getUnboundedLocation(*Load.Source)));
           });
  };
  if ((Model.Failure && Model.Failure->RemarkName != "UnboundedAccess") ||
      countPerLaneAccesses(Model) || none_of(Model.Accesses, MayOverwriteTable))
    return std::nullopt;
  return TableBoundsVersioner(Model, Analyses.DT).run();
}
