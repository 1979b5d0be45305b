// Rewrites induction variables for the addressing modes and the zero-overhead loops: one pointer
// induction variable for each group of nearby accesses and, in innermost loops, a counter that
// decrements to zero.
//
//   for (i = 0; i < n; i++)    =>   for (p = a, c = n; c != 0; p++, c--)
//     s += a[i] * a[i + 1];           s += p[0] * p[1];
//
// To save address registers, vector accesses that are a run-time pitch apart may share one pointer,
// which each of them post-increments.

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Analysis/MemoryAccess.h"
#include "llvm-target/Passes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

struct AddressUse {
  Use *Pointer;
  int64_t Bytes;
  /// A vector store post-increments its own pointer at no cost; sharing one would make it depend on
  /// the loads.
  bool IsVectorStore;
  bool HasPostIndexForm = false;
  int64_t Offset = 0; ///< from the group's first member
};

struct PointerGroup {
  const SCEVAddRecExpr *First;
  SmallVector<AddressUse, 4> Members;
  int64_t Lowest = 0, Highest = 0;
};

/// Consecutive groups of one access each, Pitch bytes apart.
struct PointerChain {
  SmallVector<const PointerGroup *, 4> Groups;
  const SCEV *Pitch = nullptr;
  const SCEV *LastStep = nullptr; ///< from the last access to the first of the next iteration
};

/// Start values of inner loops' induction variables, each expanded in the enclosing loop's header.
using StartAnchors = DenseMap<const Loop *, SmallVector<std::pair<const SCEV *, WeakTrackingVH>>>;

/// Returns the phi that a stream's pointer is a constant offset from, or null.
PHINode *getStreamPhi(Instruction &I) {
  std::optional<Q7::IRAccess> Found = Q7::matchAccess(I);
  int64_t Offset;
  return Found && Found->Desc && Found->Desc->is_aligning
             ? dyn_cast<PHINode>(
                   GetPointerBaseWithConstantOffset(*Found->Pointer, Offset, I.getDataLayout()))
             : nullptr;
}

/// Returns the pointer that a stream access with an index operand has incremented to Pointer.
Value *matchPostIndexStep(Value *Pointer) {
  Value *Base, *Step;
  auto IsIncrement = [&](User *U) {
    std::optional<Q7::IRAccess> Found = Q7::matchAccess(*cast<Instruction>(U));
    return Found && Found->Desc && Found->Desc->mode == Q7_MODE_POST_INDEX &&
           *Found->Pointer == Base && Found->Pointer[1] == Step;
  };
  return match(Pointer, m_PtrAdd(m_Value(Base), m_Value(Step))) && isa<Instruction>(Base) &&
                 any_of(Base->users(), IsIncrement)
             ? Base
             : nullptr;
}

/// Gathers are not rewritten.
std::optional<AddressUse> matchAddressUse(Instruction &I) {
  std::optional<Q7::IRAccess> Found = Q7::matchAccess(I);
  if (!Found)
    return {};
  auto [Pointer, Desc, IsStore] = *Found;
  if (!Desc) {
    Type *Accessed = getLoadStoreType(&I);
    bool IsVector = Accessed->isVectorTy() || Accessed->isFloatTy() || Accessed->isHalfTy();
    uint64_t Bytes = std::min<uint64_t>({I.getDataLayout().getTypeStoreSize(Accessed),
                                         getLoadStoreAlignment(&I).value(), IsVector ? 64U : 4U});
    return AddressUse{Pointer, std::max<int64_t>(Bytes, 1), IsVector && IsStore,
                      Accessed->isVectorTy() && Bytes == Q7_VECTOR_BYTES};
  }
  if (Desc->mode == Q7_MODE_OFFSET)
    return AddressUse{Pointer, Desc->access_bytes, IsStore,
                      Desc->post_index_form != Q7_NO_OPCODE && match(Pointer[1].get(), m_Zero())};
  if (Desc->is_aligning)
    return AddressUse{Pointer, 1, IsStore};
  return {};
}

SmallVector<BasicBlock *> collectOwnBlocks(const Loop &L) {
  return filter_to_vector(L.blocks(), [&](const BasicBlock *Block) {
    return none_of(L, [&](const Loop *Inner) { return Inner->contains(Block); });
  });
}

/// Few registers survive a call, and no hardware loop does.
bool hasCall(const Loop &L) {
  return any_of(L.blocks(), [](const BasicBlock *Block) {
    return any_of(*Block,
                  [](const Instruction &I) { return isa<CallBase>(I) && !isa<IntrinsicInst>(I); });
  });
}

class LoopRewriter {
public:
  LoopRewriter(Loop &L, ScalarEvolution &SE, bool HasCall, StartAnchors &Anchors)
      : L(L), SE(SE), HasCall(HasCall), Anchors(Anchors), OwnBlocks(collectOwnBlocks(L)),
        Expander(SE, "induction", /*PreserveLCSSA=*/false),
        InsertPoint(L.getLoopPreheader()->getTerminator()), Latch(L.getLoopLatch()) {
    Expander.disableCanonicalMode();
  }

  void run() {
    const SCEV *TripCount = L.isInnermost() ? computeTripCount() : nullptr;
    SmallVector<PointerGroup> Groups = findGroups();
    for (const PointerChain &Chain : formChains(Groups))
      if (Chain.Pitch)
        rewritePointerChain(Chain);
      else
        rewritePointerGroup(*Chain.Groups.front());
    if (!HasCall)
      reduceMultiplies();
    rewriteStreamCounts();
    if (TripCount)
      createCountdown(TripCount);
    Expander.clear();
    SE.forgetLoop(&L);
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
    DeleteDeadPHIs(L.getHeader());
  }

private:
  const SCEVAddRecExpr *matchRecurrence(Value *V) {
    const SCEV *S = SE.getSCEV(V);
    auto Recurrence = Q7::matchAffineAddRec(S, L);
    bool CanExpand = Recurrence && Expander.isSafeToExpandAt(Recurrence->first, InsertPoint) &&
                     Expander.isSafeToExpandAt(Recurrence->second, InsertPoint);
    return CanExpand ? cast<SCEVAddRecExpr>(S) : nullptr;
  }

  bool addToGroup(PointerGroup &G, const SCEVAddRecExpr *Address, AddressUse Member) {
    constexpr int64_t MaxScaledOffset = 255;
    std::optional<APInt> Offset = SE.computeConstantDifference(Address, G.First);
    const AddressUse &Leader = G.Members.front();
    if (!Offset || Member.IsVectorStore != Leader.IsVectorStore)
      return false;
    Member.Offset = Offset->getSExtValue();
    int64_t Lowest = std::min(G.Lowest, Member.Offset),
            Highest = std::max(G.Highest, Member.Offset);
    int64_t Unit = std::min(Member.Bytes, Leader.Bytes);
    if (Highest - Lowest > MaxScaledOffset * Unit || Member.Offset % Unit)
      return false;
    G.Lowest = Lowest;
    G.Highest = Highest;
    G.Members.push_back(Member);
    return true;
  }

  /// Whether the source increments the pointer of a stream access at no cost already. A phi serves
  /// either loads or stores, whichever come first.
  bool keepsStreamPointer(Instruction &I, const AddressUse &Found) {
    if (PHINode *Phi = getStreamPhi(I))
      return IsStorePointer.try_emplace(Phi, Found.IsVectorStore).first->second ==
             Found.IsVectorStore;
    Value *Root = *Found.Pointer;
    while (Value *Previous = matchPostIndexStep(Root))
      Root = Previous;
    return Root != *Found.Pointer && isa<PHINode>(Root) && !isa<LoadInst, StoreInst>(I) &&
           cast<PHINode>(Root)->getParent() == L.getHeader();
  }

  SmallVector<PointerGroup> findGroups() {
    // More pointers than this would be spilled.
    const size_t MaxGroups = L.isInnermost() && !HasCall ? 24 : 2;
    SmallVector<PointerGroup> Groups;
    auto AddUse = [&](auto &Self, AddressUse Found) -> void {
      // If-conversion hides addresses behind selects.
      if (auto *Select = dyn_cast<SelectInst>(*Found.Pointer);
          Select && Select->hasOneUse() && L.contains(Select))
        for (Use &Operand : drop_begin(Select->operands()))
          Self(Self, {&Operand, Found.Bytes, Found.IsVectorStore});
      else if (const SCEVAddRecExpr *Address = matchRecurrence(*Found.Pointer))
        if (none_of(Groups, [&](PointerGroup &G) { return addToGroup(G, Address, Found); }) &&
            Groups.size() < MaxGroups)
          Groups.push_back({Address, {Found}});
    };
    for (BasicBlock *Block : OwnBlocks)
      for (Instruction &I : *Block)
        if (std::optional<AddressUse> Found = matchAddressUse(I);
            Found && !keepsStreamPointer(I, *Found))
          AddUse(AddUse, *Found);
    return Groups;
  }

  /// Returns the longest chain that starts with the first of Candidates, up to MaxLength.
  PointerChain findChain(ArrayRef<const PointerGroup *> Candidates, size_t MaxLength) {
    auto IsChainable = [](const PointerGroup *G) {
      return G->Members.size() == 1 && G->Members.front().HasPostIndexForm &&
             !isa<SelectInst>(G->Members.front().Pointer->getUser());
    };
    const PointerGroup *Head = Candidates.front();
    PointerChain Chain = {{Head}};
    for (const PointerGroup *G : Candidates.drop_front()) {
      if (Chain.Groups.size() >= MaxLength || !IsChainable(Head) || !IsChainable(G) ||
          G->Members.front().IsVectorStore != Head->Members.front().IsVectorStore ||
          SE.getPointerBase(G->First) != SE.getPointerBase(Head->First))
        continue;
      const SCEV *Distance = SE.getMinusSCEV(G->First, Chain.Groups.back()->First);
      if (Chain.Pitch ? Distance != Chain.Pitch
                      : isa<SCEVConstant>(Distance) || !SE.isLoopInvariant(Distance, &L))
        continue;
      Chain.Groups.push_back(G);
      Chain.Pitch = Distance;
      Chain.LastStep = SE.getMinusSCEV(Head->First->getPostIncExpr(SE), G->First);
    }
    return Chain;
  }

  /// Partitions Groups. A chain is a recurrence of one cycle per access, so it is no longer than
  /// the cycles that the loop's memory operations take in two slots.
  SmallVector<PointerChain> formChains(ArrayRef<PointerGroup> Groups) {
    constexpr size_t MinChainLength = 3, MaxUnchainedGroups = 9;
    size_t MaxLength = 1;
    if (L.getNumBlocks() == 1)
      MaxLength = count_if(*L.getHeader(), std::mem_fn(&Instruction::mayReadOrWriteMemory)) / 2;
    SmallVector<PointerChain> Chains;
    for (auto Remaining = to_vector(make_pointer_range(Groups)); !Remaining.empty();) {
      PointerChain Chain = findChain(Remaining, MaxLength);
      if (Chain.Groups.size() < MinChainLength ||
          (Chain.LastStep != Chain.Pitch && Groups.size() <= MaxUnchainedGroups))
        Chain = {{Remaining.front()}};
      erase_if(Remaining, [&](const PointerGroup *G) { return is_contained(Chain.Groups, G); });
      Chains.push_back(Chain);
    }
    return Chains;
  }

  /// The expander gives each start value an induction variable in every enclosing loop, and most of
  /// those would be spilled. So a pointer starts at an invariant offset from another, if it can.
  Value *expandStart(const SCEV *Start) {
    const Loop *Parent = L.getParentLoop();
    if (!Parent || !Start->getType()->isPointerTy() || SE.isLoopInvariant(Start, Parent) ||
        !SE.hasComputableLoopEvolution(Start, Parent))
      return Expander.expandCodeFor(Start, nullptr, InsertPoint);
    for (const auto &[Anchor, Expanded] : Anchors[Parent])
      if (Expanded && SE.getPointerBase(Anchor) == SE.getPointerBase(Start))
        if (const SCEV *Offset = SE.getMinusSCEV(Start, Anchor); SE.isLoopInvariant(Offset, Parent))
          return IRBuilder<>(InsertPoint)
              .CreatePtrAdd(Expanded, Expander.expandCodeFor(Offset, nullptr, InsertPoint));
    Instruction *HeaderEnd = Parent->getHeader()->getTerminator();
    if (!Expander.isSafeToExpandAt(Start, HeaderEnd))
      return Expander.expandCodeFor(Start, nullptr, InsertPoint);
    return Anchors[Parent]
        .emplace_back(Start, Expander.expandCodeFor(Start, nullptr, HeaderEnd))
        .second;
  }

  PHINode *createInductionVariable(const SCEV *Start, const SCEV *Step) {
    Value *First = expandStart(Start);
    Value *Stride = Expander.expandCodeFor(Step, nullptr, InsertPoint);
    PHINode *Variable = PHINode::Create(First->getType(), 2, "induction", L.getHeader()->begin());
    IRBuilder<> Builder(Latch->getTerminator());
    Variable->addIncoming(First, InsertPoint->getParent());
    Variable->addIncoming(First->getType()->isPointerTy() ? Builder.CreatePtrAdd(Variable, Stride)
                                                          : Builder.CreateAdd(Variable, Stride),
                          Latch);
    AssignedPhis.insert(Variable);
    return Variable;
  }

  void replaceUse(Use &Old, Value *New) {
    Replaced.emplace_back(Old.get());
    Old.set(New);
  }

  /// Returns the induction variable for the lowest address of G.
  PHINode *getGroupPointer(const PointerGroup &G) {
    const SCEV *Step = G.First->getOperand(1);
    bool IsStore = G.Members.front().IsVectorStore;
    const SCEV *Shift = SE.getConstant(Step->getType(), G.Lowest, /*isSigned=*/true);
    const SCEV *Lowest = SE.getAddExpr(G.First, Shift);
    auto Phis = L.getHeader()->phis();
    auto Existing = find_if(Phis, [&](PHINode &Phi) {
      return Phi.getType()->isPointerTy() && SE.getSCEV(&Phi) == Lowest &&
             IsStorePointer.lookup_or(&Phi, IsStore) == IsStore && AssignedPhis.insert(&Phi).second;
    });
    if (Existing == Phis.end())
      return createInductionVariable(SE.getAddExpr(G.First->getStart(), Shift), Step);
    // A pointer that the source increments several times by a variable is incremented once.
    if (!isa<SCEVConstant>(Step))
      setNextPointer(*Existing, &*Existing, Step);
    return &*Existing;
  }

  /// Makes Last + Step the value of Phi in the next iteration, and after the loop.
  void setNextPointer(PHINode &Phi, Value *Last, const SCEV *Step) {
    Value *Stride = Expander.expandCodeFor(Step, nullptr, InsertPoint);
    Value *Next = IRBuilder<>(Latch->getTerminator()).CreatePtrAdd(Last, Stride);
    Use &Incoming = Phi.getOperandUse(Phi.getBasicBlockIndex(Latch));
    if (L.getExitingBlock() == Latch && !L.isLoopInvariant(Incoming))
      Incoming->replaceUsesWithIf(
          Next, [&](Use &U) { return !L.contains(cast<Instruction>(U.getUser())); });
    replaceUse(Incoming, Next);
  }

  void rewritePointerChain(const PointerChain &Chain) {
    PHINode *Base = getGroupPointer(*Chain.Groups.front());
    Value *Pitch = Expander.expandCodeFor(Chain.Pitch, nullptr, InsertPoint), *Pointer = nullptr;
    for (const PointerGroup *G : Chain.Groups) {
      Use &Address = *G->Members.front().Pointer;
      Pointer = Pointer
                    ? IRBuilder<>(cast<Instruction>(Address.getUser())).CreatePtrAdd(Pointer, Pitch)
                    : Base;
      replaceUse(Address, Pointer);
    }
    setNextPointer(*Base, Pointer, Chain.LastStep);
  }

  void rewritePointerGroup(const PointerGroup &G) {
    PHINode *Base = getGroupPointer(G);
    for (const AddressUse &Member : G.Members) {
      IRBuilder<> Builder(cast<Instruction>(Member.Pointer->getUser()));
      int64_t Offset = Member.Offset - G.Lowest;
      Value *New = Offset ? Builder.CreatePtrAdd(Base, Builder.getInt32(Offset)) : Base;
      // A stream's increment folds into the instruction only if it is added to the pointer operand.
      Value *Old = *Member.Pointer;
      User *Stream = Member.Pointer->getUser();
      Old->replaceUsesWithIf(New, [&](Use &U) {
        auto *Sum = dyn_cast<GetElementPtrInst>(U.getUser());
        auto *Step =
            Sum ? dyn_cast<ExtractValueInst>(Sum->getOperand(Sum->getNumIndices())) : nullptr;
        return Step && Step->getAggregateOperand() == Stream;
      });
      replaceUse(*Member.Pointer, New);
    }
  }

  void reduceMultiplies() {
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
    for (BasicBlock *Block : OwnBlocks)
      for (Instruction &I : *Block)
        if (I.getOpcode() == Instruction::Mul && I.getType()->isIntegerTy(32))
          if (const SCEVAddRecExpr *Product = matchRecurrence(&I)) {
            I.replaceAllUsesWith(
                createInductionVariable(Product->getStart(), Product->getOperand(1)));
            Replaced.emplace_back(&I);
          }
  }

  /// The byte counts of streams are read in stage 1, where only additions can supply them.
  void rewriteStreamCounts() {
    DenseMap<const SCEV *, PHINode *> Variables;
    for (BasicBlock *Block : OwnBlocks)
      for (Instruction &I : *Block) {
        std::optional<q7_opcode> Opcode = Q7::getIntrinsicOpcode(&I);
        if (!Opcode || q7_instructions[*Opcode].mode != Q7_MODE_POST_COUNT)
          continue;
        Use &Count = *std::prev(cast<CallInst>(I).arg_end());
        const SCEVAddRecExpr *Recurrence = isa<PHINode>(Count) ? nullptr : matchRecurrence(Count);
        if (!Recurrence)
          continue;
        PHINode *&Variable = Variables[Recurrence];
        if (!Variable)
          Variable = createInductionVariable(Recurrence->getStart(), Recurrence->getOperand(1));
        replaceUse(Count, Variable);
      }
  }

  bool isStepWithoutOverflow(Value *Next) const {
    return any_of(L.getHeader()->phis(), [&](PHINode &Phi) {
      return Phi.getIncomingValueForBlock(Latch) == Next &&
             match(Next, m_c_NSWAdd(m_Specific(&Phi), m_Value()));
    });
  }

  /// Computes the backedge-taken count for unsigned `i + 32 <= n` and signed `i += step`. The count
  /// is wrong only if the loop is infinite, which mustprogress excludes.
  const SCEV *computeFiniteBackedgeCount(const BranchInst &Branch) {
    auto *Compare = dyn_cast<ICmpInst>(Branch.getCondition());
    auto IsObservable = [](const BasicBlock *Block) {
      return any_of(*Block, [](const Instruction &I) {
        return I.isVolatile() || I.isAtomic() || !I.willReturn();
      });
    };
    if (!Compare || !Compare->getOperand(0)->getType()->isIntegerTy() || !isMustProgress(&L) ||
        L.getExitingBlock() != Latch || any_of(L.blocks(), IsObservable))
      return nullptr;
    const SCEVAddRecExpr *Variable = matchRecurrence(Compare->getOperand(0));
    const SCEV *Limit = SE.getSCEV(Compare->getOperand(1));
    if (!Variable || !SE.isLoopInvariant(Limit, &L))
      return nullptr;
    const SCEV *First = Variable->getStart(), *Step = Variable->getOperand(1);
    const SCEV *One = SE.getOne(Step->getType());
    CmpInst::Predicate ContinuePredicate = Branch.getSuccessor(0) == L.getHeader()
                                               ? Compare->getPredicate()
                                               : Compare->getInversePredicate();
    if (ContinuePredicate == CmpInst::ICMP_ULE && SE.isKnownToBeAPowerOfTwo(Step))
      Limit = SE.getUMaxExpr(SE.getAddExpr(Limit, One), First);
    else if (ContinuePredicate == CmpInst::ICMP_SLT &&
             isStepWithoutOverflow(Compare->getOperand(0)))
      Limit = SE.getSMaxExpr(Limit, First);
    else
      return nullptr;
    return SE.getUDivCeilSCEV(SE.getMinusSCEV(Limit, First), SE.getUMaxExpr(Step, One));
  }

  /// Returns the trip count of the latch exit modulo 2^32, as the hardware counts, or null.
  const SCEV *computeTripCount() {
    auto *Branch = dyn_cast<BranchInst>(Latch->getTerminator());
    if (!Branch || !Branch->isConditional() || !L.isLoopExiting(Latch))
      return nullptr;
    const SCEV *BackedgeTakenCount = SE.getExitCount(&L, Latch);
    if (isa<SCEVCouldNotCompute>(BackedgeTakenCount) ||
        !Expander.isSafeToExpandAt(BackedgeTakenCount, InsertPoint))
      BackedgeTakenCount = computeFiniteBackedgeCount(*Branch);
    if (!BackedgeTakenCount || SE.getUnsignedRangeMax(BackedgeTakenCount).getActiveBits() > 32 ||
        !Expander.isSafeToExpandAt(BackedgeTakenCount, InsertPoint))
      return nullptr;
    Type *Int32Ty = Type::getInt32Ty(Branch->getContext());
    return SE.getAddExpr(SE.getTruncateOrZeroExtend(BackedgeTakenCount, Int32Ty),
                         SE.getOne(Int32Ty));
  }

  void createCountdown(const SCEV *TripCount) {
    assert(L.isInnermost() && L.isLoopExiting(Latch) &&
           "expected an innermost loop with an exiting latch");
    auto *Branch = cast<BranchInst>(Latch->getTerminator());
    PHINode *Counter = createInductionVariable(TripCount, SE.getMinusOne(TripCount->getType()));
    IRBuilder<> Builder(Branch);
    if (Branch->getSuccessor(0) != L.getHeader())
      Branch->swapSuccessors();
    replaceUse(Branch->getOperandUse(0),
               Builder.CreateIsNotNull(Counter->getIncomingValueForBlock(Latch)));
  }

  Loop &L;
  ScalarEvolution &SE;
  bool HasCall;
  StartAnchors &Anchors;
  SmallVector<BasicBlock *> OwnBlocks;
  SCEVExpander Expander;
  Instruction *InsertPoint;
  BasicBlock *Latch;
  SmallPtrSet<PHINode *, 8> AssignedPhis;
  SmallDenseMap<PHINode *, bool> IsStorePointer; ///< for each phi that a stream increments
  SmallVector<WeakTrackingVH> Replaced;
};

} // namespace

PreservedAnalyses Q7::InductionRewritePass::run(Function &F, FunctionAnalysisManager &Analyses) {
  ScalarEvolution &SE = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  const LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  StartAnchors Anchors;
  SmallVector<Loop *, 4> Preorder = Loops.getLoopsInPreorder();
  for (Loop *L : Preorder)
    if (bool HasCall = hasCall(*L);
        L->isLoopSimplifyForm() && (!HasCall || (L->isInnermost() && !F.hasOptSize())))
      LoopRewriter(*L, SE, HasCall, Anchors).run();
  // An inner loop's rewrite may leave an outer loop's variables unused.
  for (Loop *L : reverse(Preorder))
    DeleteDeadPHIs(L->getHeader());
  return PreservedAnalyses::none();
}
