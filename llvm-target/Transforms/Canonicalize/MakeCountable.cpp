// Rewrites loops whose trip count ScalarEvolution cannot compute: loops over chunks of
// min(remaining, N) elements, loops with a narrow induction variable, and loops whose integer
// or pointer induction variable may wrap.

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Analysis/LoopAnalysisCache.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Transforms/Canonicalize/Canonicalize.h"
#include "llvm-target/Transforms/Utils/LoopVersionBuilder.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::Q7;

namespace {

/// The loop continues while `Left Predicate Right` is true.
struct LatchCondition {
  BranchInst *Branch;
  CmpInst::Predicate Predicate;
  Value *Left, *Right;

  void setContinueCondition(Value *Continues, const Loop &L) const {
    if (Branch->getSuccessor(0) != L.getHeader())
      Branch->swapSuccessors();
    Branch->setCondition(Continues);
  }
};

} // namespace

/// Returns the latch condition of a single-exit loop whose trip count is not computable.
static std::optional<LatchCondition> matchUncountableLatch(const Loop &L, ScalarEvolution &SE) {
  ICmpInst *Compare = L.getExitingBlock() == L.getLoopLatch() ? L.getLatchCmpInst() : nullptr;
  if (!Compare || !Compare->getOperand(0)->getType()->isIntegerTy(32) ||
      SE.hasLoopInvariantBackedgeTakenCount(&L))
    return std::nullopt;
  auto *Branch = cast<BranchInst>(L.getLoopLatch()->getTerminator());
  return LatchCondition{Branch,
                        Branch->getSuccessor(0) == L.getHeader() ? Compare->getPredicate()
                                                                 : Compare->getInversePredicate(),
                        Compare->getOperand(0), Compare->getOperand(1)};
}

/// Emits the value that V has in the iterations in which Chunk equals FullSize.
static Value *rematerializeWithFullChunk(IRBuilderBase &B, Value *V, Value *Chunk, Value *FullSize,
                                         const Loop &L, unsigned Depth = 0) {
  if (V == Chunk)
    return FullSize;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I) || !isa<BinaryOperator, CastInst, GetElementPtrInst>(I) ||
      I->isIntDivRem() || Depth == 4)
    return V;
  Instruction *Clone = nullptr;
  for (Use &Operand : I->operands())
    if (Value *New = rematerializeWithFullChunk(B, Operand, Chunk, FullSize, L, Depth + 1);
        New != Operand) {
      Clone = Clone ? Clone : I->clone();
      Clone->setOperand(Operand.getOperandNo(), New);
    }
  if (!Clone)
    return V;
  Clone->dropPoisonGeneratingFlags();
  return B.Insert(Clone);
}

/// In `while (left > 0) { chunk = min(left, 32); left -= chunk; }`, every chunk but the last is
/// full, so the backedge values can use the constant.
static bool makeChunkLoopCountable(Loop &L, ScalarEvolution &SE) {
  std::optional<LatchCondition> Latch = matchUncountableLatch(L, SE);
  if (!Latch ||
      (Latch->Predicate != CmpInst::ICMP_NE && !CmpInst::isStrictPredicate(Latch->Predicate)))
    return false;
  const SCEV *Difference = SE.getMinusSCEV(SE.getSCEV(Latch->Left), SE.getSCEV(Latch->Right));
  if (ICmpInst::isLT(Latch->Predicate))
    Difference = SE.getNegativeSCEV(Difference);
  for (Instruction &I : *L.getHeader()) {
    auto *Chunk = dyn_cast<MinMaxIntrinsic>(&I);
    auto *FullSize = Chunk ? dyn_cast<ConstantInt>(Chunk->getRHS()) : nullptr;
    if (!FullSize || !Chunk->isMin() || !I.getType()->isIntegerTy(32) ||
        FullSize->getSExtValue() <= 0)
      continue;
    const SCEV *Remaining = SE.getMinusSCEV(SE.getSCEV(Chunk->getLHS()), SE.getSCEV(Chunk));
    if (Difference != Remaining &&
        (Latch->Predicate != CmpInst::ICMP_NE || Difference != SE.getNegativeSCEV(Remaining)))
      continue;
    // After a partial chunk the operands are equal, and the loop exits.
    IRBuilder<> B(Latch->Branch);
    Value *Continues = B.CreateICmp(CmpInst::getSwappedPredicate(Chunk->getPredicate()),
                                    Chunk->getLHS(), FullSize);
    if (Latch->Predicate != CmpInst::ICMP_NE) {
      Value *Left = rematerializeWithFullChunk(B, Latch->Left, Chunk, FullSize, L);
      Value *Right = rematerializeWithFullChunk(B, Latch->Right, Chunk, FullSize, L);
      Continues = B.CreateAnd(Continues, B.CreateICmp(Latch->Predicate, Left, Right));
    }
    Latch->setContinueCondition(Continues, L);
    for (PHINode &Phi : L.getHeader()->phis())
      Phi.setIncomingValueForBlock(
          L.getLoopLatch(),
          rematerializeWithFullChunk(B, Phi.getIncomingValueForBlock(L.getLoopLatch()), Chunk,
                                     FullSize, L));
    return true;
  }
  return false;
}

/// Emits the backedge-taken count for a Condition whose induction variable may wrap, as `i += 32`
/// does for the largest unsigned bounds. Appends the no-wrap conditions to Conditions.
static Value *emitBackedgeTakenCount(Value *Condition, bool ContinuesIf, const Loop &L,
                                     ScalarEvolution &SE, LoopVersionBuilder &B,
                                     SmallVectorImpl<Value *> &Conditions) {
  using namespace PatternMatch;
  Value *X, *Y;
  CmpPredicate SourcePredicate;
  if (ContinuesIf && match(Condition, m_And(m_Value(X), m_Value(Y)))) {
    Value *First = emitBackedgeTakenCount(X, true, L, SE, B, Conditions);
    Value *Second = First ? emitBackedgeTakenCount(Y, true, L, SE, B, Conditions) : nullptr;
    return Second ? B.createUMin(First, Second) : nullptr;
  }
  if (!match(Condition, m_ICmp(SourcePredicate, m_Value(X), m_Value(Y))) ||
      !(X->getType()->isIntegerTy(32) || X->getType()->isPointerTy()))
    return nullptr;
  CmpInst::Predicate Predicate = ContinuesIf ? CmpInst::Predicate(SourcePredicate)
                                             : CmpInst::getInversePredicate(SourcePredicate);
  if (L.isLoopInvariant(X))
    std::swap(X, Y), Predicate = CmpInst::getSwappedPredicate(Predicate);
  auto Recurrence = matchAffineAddRec(SE.getSCEV(X), L);
  int64_t Step = Recurrence ? getConstantValue(Recurrence->second).value_or(0) : 0;
  bool IsIncreasing = ICmpInst::isLT(Predicate) || ICmpInst::isLE(Predicate);
  if (!Recurrence || !Step || std::abs(Step) > UINT16_MAX || ICmpInst::isEquality(Predicate) ||
      IsIncreasing != (Step > 0) || !L.isLoopInvariant(Y) || !B.canExpand(Recurrence->first))
    return nullptr;

  // Maps signed and decreasing comparisons to an unsigned, increasing one.
  auto MapToUnsigned = [&](Value *V) {
    return B.CreateXor(B.CreateBitOrPointerCast(V, B.getInt32Ty()),
                       (CmpInst::isSigned(Predicate) ? 1U << 31 : 0) ^
                           (IsIncreasing ? 0 : UINT32_MAX));
  };
  Value *Start = MapToUnsigned(B.expandSCEV(Recurrence->first)), *Bound = MapToUnsigned(Y);
  bool IsStrict = CmpInst::isStrictPredicate(Predicate);
  Value *Stride = B.getInt32(std::abs(Step));
  Conditions.push_back(B.CreateICmpULE(Bound, B.getInt32(UINT32_MAX - std::abs(Step) + IsStrict)));
  Value *Distance = B.CreateBinaryIntrinsic(Intrinsic::usub_sat,
                                            B.CreateAdd(Bound, B.getInt32(!IsStrict)), Start);
  return B.CreateFreeze(
      B.CreateUDiv(B.CreateAdd(Distance, B.getInt32(std::abs(Step) - 1)), Stride));
}

/// Disables vectorization, unrolling and pipelining of a loop that rarely executes.
static void markFallbackLoop(BranchInst &Latch) {
  Latch.setMetadata(LLVMContext::MD_loop,
                    createVectorizedLoopID(Latch.getContext(), {NoPipelining}));
}

/// Adds a counted clone of L that executes if the induction variable cannot wrap.
static bool versionOnNoWrap(Loop &L, ScalarEvolution &SE) {
  auto *Branch = dyn_cast<BranchInst>(L.getLoopLatch()->getTerminator());
  // The exit count of a conjunction may depend on facts that later passes discard.
  if (!Branch || L.getExitingBlock() != L.getLoopLatch() || computeLoopSize(L) > MaxGrowth ||
      (L.getLatchCmpInst() && SE.hasLoopInvariantBackedgeTakenCount(&L)))
    return false;
  LoopVersionBuilder B(L, SE);
  SmallVector<Value *> Conditions;
  Value *BackedgeTakenCount = emitBackedgeTakenCount(
      Branch->getCondition(), Branch->getSuccessor(0) == L.getHeader(), L, SE, B, Conditions);
  if (!BackedgeTakenCount)
    return false;
  B.createGuardBranch(Conditions);
  ValueToValueMapTy VMap;
  B.enterClonedLoop(VMap, B.getStartValues(), /*KeepsExits=*/true);
  B.setBackedgeTakenCount(L, VMap, BackedgeTakenCount);
  markFallbackLoop(*Branch);
  return true;
}

/// For `for (uint16_t i = 0; i < n; i++)` with an int n, adds a clone with an i32 induction
/// variable that executes if the narrow one cannot wrap.
static bool widenInductionVariable(Loop &L, ScalarEvolution &SE) {
  using namespace PatternMatch;
  std::optional<LatchCondition> Latch = matchUncountableLatch(L, SE);
  if (!Latch || computeLoopSize(L) > MaxGrowth)
    return false;
  auto [Branch, Predicate, Counter, Bound] = *Latch;
  if (L.isLoopInvariant(Counter))
    std::swap(Counter, Bound), Predicate = CmpInst::getSwappedPredicate(Predicate);
  Value *Next, *Current;
  uint64_t Step;
  if (!(ICmpInst::isLT(Predicate) || ICmpInst::isLE(Predicate)) || !L.isLoopInvariant(Bound) ||
      !match(Counter, m_ZExtOrSExt(m_Value(Next))) ||
      !match(Next, m_Add(m_Value(Current), m_ConstantInt(Step))))
    return false;
  auto *Narrow = dyn_cast<PHINode>(Current);
  auto Extension = cast<CastInst>(Counter)->getOpcode();
  uint64_t MaxValue =
      maxUIntN(Next->getType()->getIntegerBitWidth() - (Extension == Instruction::SExt));
  if (!Narrow || Narrow->getParent() != L.getHeader() || Step > MaxValue / 2 ||
      Narrow->getIncomingValueForBlock(L.getLoopLatch()) != Next)
    return false;

  LoopVersionBuilder B(L, SE);
  Value *Start = B.CreateCast(Extension, Narrow->getIncomingValueForBlock(L.getLoopPreheader()),
                              B.getInt32Ty());
  B.createGuardBranch(
      {B.CreateICmpULE(Start, B.getInt32(MaxValue - Step)),
       B.CreateICmpULE(Bound, B.getInt32(MaxValue - Step + ICmpInst::isLT(Predicate)))});
  BasicBlock *Entry = B.GetInsertBlock();
  ValueToValueMapTy VMap;
  B.enterClonedLoop(VMap, B.getStartValues(), /*KeepsExits=*/true);
  BasicBlock *ClonedLatch = B.GetInsertBlock(), *Header = cast<BasicBlock>(VMap[L.getHeader()]);
  B.SetInsertPoint(Header, Header->begin());
  PHINode *Wide = B.createPhi(Start, Entry);
  B.SetInsertPoint(Header, Header->getFirstNonPHIIt());
  Value *WideNext = B.CreateAdd(Wide, B.getInt32(Step), "", /*HasNUW=*/true, /*HasNSW=*/true);
  Wide->addIncoming(WideNext, ClonedLatch);
  for (auto [Old, New] : {std::pair<Value *, Value *>(Narrow, Wide), {Next, WideNext}})
    for (User *U : VMap[Old]->users())
      if (auto *Cast = dyn_cast<CastInst>(U);
          Cast && Cast->getOpcode() == Extension && Cast->getType() == B.getInt32Ty())
        Cast->replaceAllUsesWith(New);
  markFallbackLoop(*Branch);
  return true;
}

void Q7::makeLoopCountable(const WeakVH &Header, LoopAnalysisCache &Analyses) {
  for (auto Transform : {makeChunkLoopCountable, widenInductionVariable, versionOnNoWrap})
    if (Loop *L = Analyses.getLoopAt(Header); L && Transform(*L, Analyses.get().SE))
      Analyses.invalidate();
}
