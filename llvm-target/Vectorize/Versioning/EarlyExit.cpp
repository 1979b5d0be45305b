// Early-exit vectorization. A few scalar iterations handle short searches. Then a speculative
// search loop, which is a vectorizable min reduction, finds the first iteration that would exit,
// and the scalar loop resumes there. If the loop has stores or reductions, a counted clone without
// exits first runs the iterations in between.
//
//   while (a[i] != x) i++;   =>   for (;;) {
//                                   a few scalar iterations, with the original exits;
//                                   first = n;
//                                   for (j = 0; j < n; j++)
//                                     first = min(first, a[i + j] == x ? j : n);
//                                   for (j = 0; j < first; j++) any stores and reductions;
//                                   i += first;
//                                 }
//
// The look-ahead count n keeps the speculative loads within a page that the source loop has read.

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Analysis/MemoryAccess.h"
#include "llvm-target/Transforms/Utils/IterationEvaluator.h"
#include "llvm-target/Vectorize/Versioning/LoopVersions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// This many scalar iterations cost about as much as one execution of the search loop.
static constexpr unsigned ScalarIterations = 12;
/// Most searches in loop nests exit in the peeled iterations, which need no counter.
static constexpr unsigned PeeledIterations = 4, MaxSize = 80;
static_assert(ScalarIterations > IterationEvaluator::MaxDelay);
/// The look-ahead count grows from this value with the completed iterations, which bounds the
/// wasted work.
static constexpr unsigned InitialLookAhead = 256;
/// If a store this few iterations away may overwrite what the search reads, the loop stays scalar.
static constexpr unsigned MinStoreDistance = 64;

namespace {

class EarlyExitVersioner {
public:
  EarlyExitVersioner(Loop &L, ScalarEvolution &SE) : L(L), SE(SE), B(L, SE), Evaluator(L, SE, B) {}
  bool analyzeLoop(DominatorTree &DT, AAResults &AA);
  LoopVersion buildVersion();

private:
  bool addExit(Value *Condition, bool ExitsIf);
  bool canEvaluateCondition(Value *Condition);
  bool addStore(StoreInst &Store, const DominatorTree &DT, AAResults &AA);
  unsigned getScalarIterationCount() const { return ScalarIterations << NeedsCountedLoop; }
  Value *createExitCondition(Value *Iteration);
  Value *createStoreDistance(Value *Iteration);
  BasicBlock *emitCountedLoop(SmallVectorImpl<Value *> &Values, Value *TripCount);
  Value *createLookAheadCount(Value *CompletedCount);
  BasicBlock *enterIteration(ValueToValueMapTy &VMap, ArrayRef<Value *> Starts);

  Loop &L;
  ScalarEvolution &SE;
  LoopVersionBuilder B;
  IterationEvaluator Evaluator;
  SmallVector<std::pair<Value *, bool>> ExitConditions;
  SmallVector<SwitchInst *> Switches;
  SmallVector<const SCEV *> ExitCounts; // of the iterations that pass each counted exit
  SmallMapVector<LoadInst *, int, 4> Steps;
  Value *Limit = nullptr;
  bool NeedsCountedLoop = false; // for stores or reductions
  bool HasDelayedConditions = false;
  /// The stores that may overwrite what a load of Steps reads, with that load and their step.
  SmallVector<std::tuple<StoreInst *, LoadInst *, int>> Conflicts;
};

} // namespace

bool EarlyExitVersioner::addExit(Value *Condition, bool ExitsIf) {
  using namespace PatternMatch;
  Value *Left, *Right;
  if (ExitConditions.size() + ExitCounts.size() < 16 &&
      (ExitsIf ? match(Condition, m_LogicalOr(m_Value(Left), m_Value(Right)))
               : match(Condition, m_LogicalAnd(m_Value(Left), m_Value(Right)))))
    return addExit(Left, ExitsIf) && addExit(Right, ExitsIf);
  const SCEV *Count = SE.computeExitLimitFromCond(&L, Condition, ExitsIf, false).ExactNotTaken;
  if (B.canExpand(Count))
    return ExitCounts.push_back(Count), true;
  ExitConditions.emplace_back(Condition, ExitsIf);
  return canEvaluateCondition(Condition);
}

bool EarlyExitVersioner::canEvaluateCondition(Value *Condition) {
  HasDelayedConditions |=
      !IterationEvaluator(L, SE, B).canRematerialize(Condition, IterationEvaluator::MaxDelay);
  return Evaluator.canRematerialize(Condition);
}

/// Whether the search can run ahead of Store.
bool EarlyExitVersioner::addStore(StoreInst &Store, const DominatorTree &DT, AAResults &AA) {
  BatchAAResults Aliases(AA);
  Aliases.enableCrossIterationMode();
  MemoryLocation Stored = getUnboundedLocation(Store);
  Stored.AATags = LoopAliasScopes(L).getCrossIterationTags(Stored.AATags);
  const SCEV *Address = SE.getSCEV(Store.getPointerOperand());
  auto Recurrence = matchAffineAddRec(Address, L);
  for (LoadInst *Load : to_vector(Evaluator.Loads)) {
    if (Aliases.isNoAlias(getUnboundedLocation(*Load), Stored))
      continue;
    int Step = Steps.lookup(Load), Bytes = getAccessSize(Store);
    if (!Step || !Recurrence || getConstantValue(Recurrence->second) != Step ||
        Bytes > std::abs(Step))
      return false;
    // A store to an element that the source has read already affects no later exit.
    std::optional<int64_t> Lead =
        getConstantDistance(SE, Address, SE.getSCEV(Load->getPointerOperand()));
    if (Lead && *Lead % Step == 0 && !HasDelayedConditions &&
        (*Lead ? *Lead / Step > 0 : DT.dominates(Load, &Store)))
      continue;
    size_t LoadCount = Evaluator.Loads.size();
    if (Lead || !Evaluator.canRematerialize(Store.getPointerOperand()) ||
        Evaluator.Loads.size() != LoadCount)
      return false;
    Conflicts.emplace_back(&Store, Load, Step);
  }
  return true;
}

bool EarlyExitVersioner::analyzeLoop(DominatorTree &DT, AAResults &AA) {
  size_t Size = 0;
  SmallVector<StoreInst *> Stores;
  for (BasicBlock *Block : L.blocks()) {
    Instruction *Terminator = Block->getTerminator();
    Size += Block->size();
    for (Instruction &I : *Block)
      if (auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple())
        Stores.push_back(Store);
      else if (I.mayHaveSideEffects())
        return false;
    SmallPtrSet<BasicBlock *, 2> LoopSuccessors(
        from_range,
        make_filter_range(successors(Block), [&](BasicBlock *Next) { return L.contains(Next); }));
    auto *Branch = dyn_cast<BranchInst>(Terminator);
    auto *Switch = dyn_cast<SwitchInst>(Terminator);
    if (Size > MaxSize || (!Branch && !Switch))
      return false;
    if (!L.isLoopExiting(Block))
      continue;
    if (LoopSuccessors.size() != 1 || !DT.dominates(Block, L.getLoopLatch()))
      return false;
    if (Switch)
      Switches.push_back(Switch);
    if (Switch ? !canEvaluateCondition(Switch->getCondition())
               : !addExit(Branch->getCondition(), !L.contains(Branch->getSuccessor(0))))
      return false;
  }
  if (ExitConditions.empty() && Switches.empty())
    return false;
  // A failed query leaves an evaluator unusable.
  IterationEvaluator Trial(L, SE, B);
  auto CanRematerializePhis = [&](IterationEvaluator &With) {
    return all_of(L.getHeader()->phis(), [&](PHINode &Phi) { return With.canRematerialize(&Phi); });
  };
  NeedsCountedLoop = !Stores.empty() || !CanRematerializePhis(Trial);
  if (unsigned MaxCount = SE.getSmallConstantMaxTripCount(&L);
      (MaxCount && MaxCount < 3 * getScalarIterationCount()) ||
      (!NeedsCountedLoop && !CanRematerializePhis(Evaluator)))
    return false;

  for (LoadInst *Load : Evaluator.Loads) {
    const SCEV *Address = SE.getSCEV(Load->getPointerOperand());
    if (SE.isLoopInvariant(Address, &L))
      continue;
    auto Recurrence = matchAffineAddRec(Address, L);
    int64_t Step = Recurrence ? getConstantValue(Recurrence->second).value_or(0) : 0;
    if (!isStreamStep(Step, getAccessSize(*Load)))
      return false;
    Steps[Load] = Step;
  }
  if (Steps.empty() || !all_of(Stores, [&](StoreInst *Store) { return addStore(*Store, DT, AA); }))
    return false;
  if (!ExitCounts.empty()) {
    ExitCounts.push_back(SE.getConstant(B.getInt32Ty(), UINT32_MAX));
    Limit = B.CreateFreeze(B.expandSCEV(
        SE.getTruncateOrNoop(SE.getUMinFromMismatchedTypes(ExitCounts), B.getInt32Ty())));
  }
  return true;
}

Value *EarlyExitVersioner::createExitCondition(Value *Iteration) {
  assert((!ExitConditions.empty() || !Switches.empty()) && "the loop has no uncountable exit");
  SmallVector<Value *> Conditions;
  for (auto [Condition, ExitsIf] : ExitConditions) {
    Value *Result = Evaluator.rematerializeAt(Condition, Iteration);
    Conditions.push_back(ExitsIf ? Result : B.CreateNot(Result));
  }
  for (SwitchInst *Switch : Switches) {
    bool DefaultStays = L.contains(Switch->getDefaultDest());
    Value *MatchesCase = B.getFalse();
    for (auto Case : Switch->cases())
      if (L.contains(Case.getCaseSuccessor()) != DefaultStays)
        MatchesCase =
            B.CreateOr(B.CreateICmpEQ(Evaluator.rematerializeAt(Switch->getCondition(), Iteration),
                                      Case.getCaseValue()),
                       MatchesCase);
    Conditions.push_back(DefaultStays ? MatchesCase : B.CreateNot(MatchesCase));
  }
  return B.CreateOr(Conditions);
}

/// Emits the number of iterations that the search loop may execute after CompletedCount iterations.
Value *EarlyExitVersioner::createLookAheadCount(Value *CompletedCount) {
  Value *MaxCount = B.CreateAdd(B.CreateShl(B.createUMin(CompletedCount, B.getInt32(PageBytes)), 2),
                                B.getInt32(InitialLookAhead));
  if (Limit)
    MaxCount =
        B.createUMin(MaxCount, B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Limit, CompletedCount));
  Value *Last = B.CreateSub(CompletedCount, B.getInt32(1));
  for (auto [Load, Step] : Steps) {
    Value *Address = B.CreatePtrToInt(Evaluator.rematerializeAt(Load->getPointerOperand(), Last),
                                      B.getInt32Ty());
    if (Step > 0)
      Address = B.CreateNot(B.CreateAdd(Address, B.getInt32(getAccessSize(*Load) - 1)));
    MaxCount = B.createUMin(
        MaxCount, B.CreateUDiv(B.CreateAnd(Address, PageBytes - 1), B.getInt32(std::abs(Step))));
  }
  return MaxCount;
}

/// Emits a lower bound on the iterations between a store and a load of the same bytes.
Value *EarlyExitVersioner::createStoreDistance(Value *Iteration) {
  Value *Distance = B.getInt32(UINT32_MAX);
  for (auto [Store, Load, Step] : Conflicts) {
    auto Addresses = map_to_vector(ArrayRef<Instruction *>{Store, Load}, [&](Instruction *Access) {
      return B.CreatePtrToInt(
          Evaluator.rematerializeAt(getLoadStorePointerOperand(Access), Iteration), B.getInt32Ty());
    });
    Value *Bytes = B.CreateBinaryIntrinsic(Intrinsic::abs, B.CreateSub(Addresses[0], Addresses[1]),
                                           B.getFalse());
    Value *Iterations = B.CreateBinaryIntrinsic(Intrinsic::usub_sat,
                                                B.CreateUDiv(Bytes, B.getInt32(std::abs(Step))),
                                                B.getInt32(IterationEvaluator::MaxDelay + 1));
    Distance = B.createUMin(Distance, Iterations);
  }
  return Distance;
}

/// Emits TripCount iterations, possibly none, that take no exit. Updates the Values of the header
/// phis, and returns the header.
BasicBlock *EarlyExitVersioner::emitCountedLoop(SmallVectorImpl<Value *> &Values,
                                                Value *TripCount) {
  BasicBlock *Before = B.GetInsertBlock(), *Preheader = B.createBlock("counted.preheader"),
             *After = B.createBlock("counted.after");
  B.CreateCondBr(B.CreateIsNull(TripCount), After, Preheader);
  B.SetInsertPoint(Preheader);
  ValueToValueMapTy VMap;
  B.enterClonedLoop(VMap, Values, /*KeepsExits=*/false);
  auto *Header = cast<BasicBlock>(VMap[L.getHeader()]);
  BasicBlock *Latch = B.GetInsertBlock();
  SmallVector<WeakTrackingVH> Conditions;
  SmallVector<BasicBlock *> ExitingBlocks;
  L.getExitingBlocks(ExitingBlocks);
  if (!is_contained(ExitingBlocks, L.getLoopLatch()))
    ExitingBlocks.push_back(L.getLoopLatch());
  for (BasicBlock *Block : ExitingBlocks) {
    Instruction *Terminator = cast<BasicBlock>(VMap[Block])->getTerminator();
    BasicBlock *Next = *find_if(successors(Block), [&](BasicBlock *To) { return L.contains(To); });
    if (isa<Instruction>(Terminator->getOperand(0)))
      Conditions.emplace_back(Terminator->getOperand(0));
    B.SetInsertPoint(Terminator->getParent());
    Terminator->eraseFromParent();
    if (Block != L.getLoopLatch())
      B.CreateBr(cast<BasicBlock>(VMap[Next]));
  }
  PHINode *Iteration = PHINode::Create(B.getInt32Ty(), 2, "", Header->begin());
  Iteration->addIncoming(B.getInt32(0), Preheader);
  B.SetInsertPoint(Latch);
  B.closeLoop(Iteration, TripCount);
  BasicBlock *Exit = B.CreateBr(After)->getParent();
  B.SetInsertPoint(After);
  for (auto [Current, Next] : zip_equal(Values, B.getNextValues(VMap))) {
    PHINode *Phi = B.createPhi(Current, Before);
    Phi->addIncoming(Next, Exit);
    Current = Phi;
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Conditions);
  return Header;
}

/// Emits one peeled iteration, continues after it, and returns its header.
BasicBlock *EarlyExitVersioner::enterIteration(ValueToValueMapTy &VMap, ArrayRef<Value *> Starts) {
  B.enterClonedLoop(VMap, Starts, /*KeepsExits=*/true);
  auto *Header = cast<BasicBlock>(VMap[L.getHeader()]);
  B.redirectBackedge(Header, B.createBlock("search.next"));
  return Header;
}

LoopVersion EarlyExitVersioner::buildVersion() {
  BranchInst *Guard = B.createGuardBranch({});
  SmallVector<Value *> Starts = B.getStartValues();
  unsigned PeeledCount = NeedsCountedLoop ? 0 : PeeledIterations;
  for (unsigned Peeled = 0; Peeled < PeeledCount; ++Peeled) {
    ValueToValueMapTy VMap;
    enterIteration(VMap, Starts);
    Starts = B.getNextValues(VMap);
  }
  BasicBlock *Entry = B.GetInsertBlock(), *Resume = B.enterNewBlock("search");
  PHINode *StartIteration = B.createPhi(B.getInt32(PeeledCount), Entry);
  PHINode *ScalarCount = B.createPhi(B.getInt32(getScalarIterationCount() - PeeledCount), Entry);
  for (Value *&Start : Starts)
    Start = B.createPhi(Start, Entry);

  ValueToValueMapTy VMap;
  BasicBlock *Header = enterIteration(VMap, Starts), *ScalarLatch = B.GetInsertBlock();
  for (auto [Phi, Next] : zip(Header->phis(), B.getNextValues(VMap)))
    Phi.addIncoming(Next, ScalarLatch);
  PHINode *ScalarIteration = PHINode::Create(B.getInt32Ty(), 2, "", Header->begin());
  ScalarIteration->addIncoming(B.getInt32(0), Resume);
  B.closeLoop(ScalarIteration, ScalarCount);
  ScalarLatch->getTerminator()->setMetadata(LLVMContext::MD_loop,
                                            createVectorizedLoopID(B.getContext()));

  Value *CompletedCount = B.CreateAdd(StartIteration, ScalarCount),
        *LookAheadCount = createLookAheadCount(CompletedCount), *NextScalarCount = B.getInt32(1);
  if (!Conflicts.empty()) {
    Value *Distance = createStoreDistance(CompletedCount);
    LookAheadCount = B.createUMin(LookAheadCount, Distance);
    NextScalarCount = B.CreateSelect(B.CreateICmpULT(Distance, B.getInt32(MinStoreDistance)),
                                     B.getInt32(UINT32_MAX), NextScalarCount);
  }
  BasicBlock *ScalarExit = B.GetInsertBlock(), *SearchPreheader = B.createBlock("search.preheader");
  BasicBlock *Skip = B.createBlock("search.skip");
  B.CreateCondBr(B.CreateIsNull(LookAheadCount), Skip, SearchPreheader);
  B.SetInsertPoint(SearchPreheader);
  PHINode *SearchIteration = B.openLoop();
  PHINode *MinExit = B.createPhi(B.getInt16(UINT16_MAX), SearchPreheader);
  Value *NextMinExit = B.createUMin(
      MinExit,
      B.CreateSelect(createExitCondition(B.CreateAdd(CompletedCount, SearchIteration)),
                     B.CreateTrunc(SearchIteration, B.getInt16Ty()), B.getInt16(UINT16_MAX)));
  MinExit->addIncoming(NextMinExit, B.GetInsertBlock());
  B.closeLoop(SearchIteration, LookAheadCount);
  Value *PassedCount = B.createUMin(B.CreateZExt(NextMinExit, B.getInt32Ty()), LookAheadCount);
  BasicBlock *SearchExit = B.GetInsertBlock();
  B.CreateBr(Skip);

  B.SetInsertPoint(Skip);
  PHINode *Skipped = B.createPhi(PassedCount, SearchExit);
  Skipped->addIncoming(B.getInt32(0), ScalarExit);
  Value *Next = B.CreateAdd(CompletedCount, Skipped);
  LoopVersion Version{Guard, SearchIteration->getParent()};
  SmallVector<Value *> Values = B.getNextValues(VMap);
  if (NeedsCountedLoop)
    Version.CheckHeader = std::exchange(Version.Header, emitCountedLoop(Values, Skipped));
  else
    for (auto [Phi, Current] : zip_equal(L.getHeader()->phis(), Values))
      Current = Evaluator.rematerializeAt(&Phi, Next);
  StartIteration->addIncoming(Next, B.GetInsertBlock());
  ScalarCount->addIncoming(NextScalarCount, B.GetInsertBlock());
  for (auto [Start, Current] : zip_equal(Starts, Values))
    cast<PHINode>(Start)->addIncoming(Current, B.GetInsertBlock());
  B.CreateBr(Resume)->setMetadata(LLVMContext::MD_loop, createVectorizedLoopID(B.getContext()));
  return Version;
}

std::optional<LoopVersion> Q7::vectorize::versionEarlyExit(Loop &L,
                                                           LoopStandardAnalysisResults &Analyses) {
  if (!L.isInnermost())
    return std::nullopt;
  EarlyExitVersioner Versioner(L, Analyses.SE);
  return Versioner.analyzeLoop(Analyses.DT, Analyses.AA) ? std::optional(Versioner.buildVersion())
                                                         : std::nullopt;
}
