// Versions a nest whose inner vector loop may be short. Filling and draining its pipeline in every
// row takes longer than the row itself, so the version interchanges the loops:
//
//   for (y = 0; y < h; y++)          if (n is small and nothing overlaps)
//     for (x = 0; x < n; x++)   =>     for (x = 0; x < n; x++)
//       out[y][x] = f(in[y][x]);         for (y = 0; y < h; y++) out[y][x] = f(in[y][x]);
//                                    else
//                                      the original nest
//
// The branches of a row, such as the vectorizer's overlap check, are tested once for all rows. If a
// row is vector code without a loop, that alone makes the row loop a candidate for pipelining.

#include "llvm-target/Analysis/LoopAnalysisCache.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Intrinsics/OpaqueTypes.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Transforms/CodeGenPrepare/StripGuards.h"
#include "llvm-target/Transforms/Utils/LoopVersionBuilder.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::Q7;

namespace {

bool hasVectorStore(BasicBlock *Block) {
  return any_of(*Block, [](Instruction &I) {
    std::optional<IRAccess> Access = matchAccess(I);
    return Access && Access->IsStore && (Access->Desc || getLoadStoreType(&I)->isVectorTy());
  });
}

/// Returns the column loop of Rows or, if no subloop stores vectors, a block of Rows that does.
BasicBlock *findVectorBlock(const Loop &Rows, const LoopInfo &Loops) {
  if (Rows.isInnermost())
    return nullptr;
  auto Blocks = filter_to_vector(Rows.blocks(), hasVectorStore);
  auto Nested =
      filter_to_vector(Blocks, [&](BasicBlock *Block) { return Loops.getLoopFor(Block) != &Rows; });
  if (Nested.empty())
    return Blocks.empty() ? nullptr : Blocks.front();
  const Loop *Columns = Loops.getLoopFor(Nested.front());
  return Nested.size() == 1 && Columns->getParentLoop() == &Rows && Columns->getNumBlocks() == 1 &&
                 !findOptionMDForLoop(Columns, NoPipelining)
             ? Nested.front()
             : nullptr;
}

/// Returns the blocks of one row, from the header through VectorBlock to the latch, or none. The
/// path enters no other subloop, and does not branch after VectorBlock.
SmallVector<BasicBlock *> findRowPath(const Loop &Rows, BasicBlock *VectorBlock,
                                      const LoopInfo &Loops) {
  SmallVector<BasicBlock *> Path = {VectorBlock};
  auto IsOwnBlock = [&](BasicBlock *Block) {
    return Loops.getLoopFor(Block) == &Rows && !is_contained(Path, Block);
  };
  while (Path.back() != Rows.getHeader()) {
    auto Previous = filter_to_vector(predecessors(Path.back()), IsOwnBlock);
    if (Previous.size() != 1)
      return {};
    Path.push_back(Previous.front());
  }
  std::reverse(Path.begin(), Path.end());
  while (Path.back() != Rows.getLoopLatch()) {
    auto Next = filter_to_vector(successors(Path.back()),
                                 [&](BasicBlock *Block) { return Block != VectorBlock; });
    if (Next.size() != 1 || !IsOwnBlock(Next.front()))
      return {};
    Path.push_back(Next.front());
  }
  auto EndsInBranch = [](BasicBlock *Block) { return isa<BranchInst>(Block->getTerminator()); };
  return all_of(Path, EndsInBranch) ? Path : SmallVector<BasicBlock *>();
}

/// The only result that a nest may have is an alignment register that it has flushed.
bool isCandidate(const Loop &Rows) {
  constexpr int MaxLoopSize = 1500;
  return Rows.getExitingBlock() == Rows.getLoopLatch() && Rows.getExitBlock() &&
         computeLoopSize(Rows) <= MaxLoopSize &&
         all_of(Rows.getExitBlock()->phis(), [&](PHINode &Phi) {
           Value *Result = Phi.getIncomingValue(0);
           return Rows.isLoopInvariant(Result) || isClearedAlignment(Result);
         });
}

/// Analyzes a clone of the nest that has only the blocks of the row path. A chain of guard blocks
/// precedes the clone; each may branch to the original nest.
class NestVersioner {
public:
  explicit NestVersioner(LoopAnalysisCache &Analyses) : Analyses(Analyses) {}

  void run(Loop &Rows, ArrayRef<BasicBlock *> SourcePath, BasicBlock *VectorBlock) {
    cloneRowPath(Rows, SourcePath, VectorBlock);
    Analyses.invalidate();
    for (BasicBlock *Block : drop_begin(Path))
      if (Block->getSinglePredecessor())
        FoldSingleEntryPHINodes(Block);
    if (ColumnBlock) {
      foldReloadPhis();
      hoistInvariants();
    }
    bool IsVersioned = emitVersion();
    if (IsVersioned)
      for (auto [Block, Condition] : Guards)
        addFallbackBranch(*Block, Condition);
    cast<BranchInst>(Preheader->getTerminator())
        ->setCondition(ConstantInt::getBool(Preheader->getContext(), IsVersioned));
    ConstantFoldTerminator(Preheader);
    Analyses.invalidate();
  }

private:
  /// A branch of the row path. Values that precede it are hoisted to HoistBlock.
  struct RowCondition {
    WeakTrackingVH Condition;
    bool Expected;
    BasicBlock *Source, *HoistBlock, *GuardBlock;
  };

  BasicBlock *createBlock(const Twine &Name, BasicBlock *Successor) {
    BasicBlock *Block = BasicBlock::Create(Successor->getContext(), Name, &Analyses.F, Successor);
    BranchInst::Create(Successor, Block);
    return Block;
  }

  void cloneRowPath(Loop &Rows, ArrayRef<BasicBlock *> SourcePath, BasicBlock *VectorBlock) {
    Preheader = Rows.getLoopPreheader();
    BasicBlock *Header = Rows.getHeader(), *Exit = Rows.getExitBlock();
    Entry = createBlock("strip.entry", Header);
    ValueToValueMapTy VMap;
    VMap[Preheader] = Entry;
    Entry->getTerminator()->setSuccessor(0, cloneLoop(Rows, VMap, Header, /*KeepsExits=*/false));
    for (BasicBlock *Block : SourcePath)
      Path.push_back(cast<BasicBlock>(VMap[Block]));
    if (is_contained(successors(VectorBlock), VectorBlock))
      ColumnBlock = cast<BasicBlock>(VMap[VectorBlock]);

    Done = createBlock("strip.done", Exit);
    Path.back()->getTerminator()->replaceSuccessorWith(Exit, Done);
    IRBuilder<> Builder(Done->getTerminator());
    for (PHINode &Phi : Exit->phis()) {
      Value *Result = Phi.getIncomingValue(0);
      Phi.addIncoming(Rows.isLoopInvariant(Result) ? Result
                                                   : createIntrinsic(Builder, Q7_OP_IVP_ZALIGN, {}),
                      Done);
    }

    for (auto [Block, Next] : zip(Path, drop_begin(Path)))
      if (auto *Branch = cast<BranchInst>(Block->getTerminator());
          Branch->isConditional() && Block != ColumnBlock) {
        bool Expected = Branch->getSuccessor(0) == Next;
        Conditions.push_back({Branch->getCondition(), Expected, Block, nullptr, nullptr});
        Branch->setCondition(Builder.getInt1(Expected));
        ConstantFoldTerminator(Block);
      }
    BasicBlock *First = LastHoistBlock =
        createBlock("strip.hoist", OverlapBlock = createBlock("strip.overlap", Entry));
    for (RowCondition &Each : reverse(Conditions)) {
      Each.GuardBlock = createBlock("strip.guard", First);
      First = Each.HoistBlock = createBlock("strip.hoist", Each.GuardBlock);
    }
    Fallback = createBlock("strip.fallback", Header);
    Header->replacePhiUsesWith(Preheader, Fallback);
    ReplaceInstWithInst(Preheader->getTerminator(),
                        BranchInst::Create(First, Fallback, Builder.getTrue()));
  }

  /// Load PRE leaves a phi of a load before the nest and the same load in the previous row. The
  /// initial value serves all rows if the reload, once hoisted, is equal to it.
  void foldReloadPhis() {
    const Loop &Rows = *Analyses.get().LI.getLoopFor(Path.front());
    for (PHINode &Phi : make_early_inc_range(Path.front()->phis())) {
      auto *Reload = dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(Path.back()));
      if (!Reload || !Phi.getType()->isIntOrPtrTy() || !Rows.hasLoopInvariantOperands(Reload))
        continue;
      Phi.replaceAllUsesWith(
          Reloads.emplace_back(Reload, Phi.getIncomingValueForBlock(Entry)).second);
      Phi.eraseFromParent();
    }
  }

  /// Whether the same bytes are loaded before the nest, so that Load may precede all guards. The
  /// guards need the row count, which is typically reloaded at the end of a row.
  bool isLoadedBeforeNest(const LoadInst &Load) {
    const Value *Pointer = Load.getPointerOperand();
    return !isa<Constant>(Pointer) && any_of(Pointer->users(), [&](const User *U) {
      auto *Earlier = dyn_cast<LoadInst>(U);
      return Earlier && Earlier->getType() == Load.getType() &&
             Analyses.get().DT.dominates(Earlier->getParent(), Preheader);
    });
  }

  /// A byte store may alias anything, so each row may reload its pointers, pitches and bounds. Each
  /// load moves behind the guards of the branches that precede it, and is checked for overlap.
  void hoistInvariants() {
    const Loop &Rows = *Analyses.get().LI.getLoopFor(Path.front());
    SmallPtrSet<Value *, 16> Hoisted;
    const RowCondition *Next = Conditions.begin();
    bool FollowsStore = false;
    for (BasicBlock *Block : Path) {
      BasicBlock *Target = Next == Conditions.end() ? LastHoistBlock : Next->HoistBlock;
      for (Instruction &I : make_early_inc_range(*Block)) {
        FollowsStore |= I.mayHaveSideEffects() && !isa<NoAliasScopeDeclInst>(I);
        bool IsDerived = any_of(I.operands(), [&](Value *V) { return Hoisted.contains(V); });
        auto *Load = dyn_cast<LoadInst>(&I);
        // A pointer that the source dereferences only after a store may be invalid before it.
        bool CanHoist = Load ? Load->isSimple() && !(FollowsStore && IsDerived)
                             : !I.mayReadFromMemory() && isSafeToSpeculativelyExecute(&I);
        if (!CanHoist || !I.getType()->isIntOrPtrTy() || !Rows.hasLoopInvariantOperands(&I) ||
            (Load && FollowsStore && Next != Conditions.end()))
          continue;
        bool IsFirst = Load && !Conditions.empty() && isLoadedBeforeNest(*Load);
        I.moveBefore(
            (IsFirst ? Conditions.front().HoistBlock : Target)->getTerminator()->getIterator());
        I.dropUBImplyingAttrsAndMetadata({LLVMContext::MD_tbaa});
        if (Load || IsDerived)
          Hoisted.insert(&I);
        if (Load)
          HoistedLoads.push_back(Load);
      }
      Next += Next != Conditions.end() && Next->Source == Block;
    }
  }

  /// Returns false if Condition never holds.
  bool addGuard(BasicBlock *Block, Value *Condition) {
    Guards.emplace_back(Block, Condition);
    return !match(Condition, PatternMatch::m_Zero());
  }

  void addFallbackBranch(BasicBlock &Block, Value *Condition) {
    if (match(Condition, PatternMatch::m_One()))
      return;
    IRBuilder<> Builder(Block.getTerminator());
    ReplaceInstWithInst(
        Block.getTerminator(),
        BranchInst::Create(Block.getSingleSuccessor(), Fallback, Builder.CreateFreeze(Condition)));
  }

  /// Profitability is tested as early as possible, as it is all that long rows pay for.
  bool addProfitabilityGuard(StripGuards &Checks) {
    SmallVector<BasicBlock *> Blocks =
        map_to_vector(Conditions, std::mem_fn(&RowCondition::HoistBlock));
    Blocks.push_back(LastHoistBlock);
    for (BasicBlock *Block : Blocks) {
      Checks.enterBlock(*Block);
      if (Checks.canExpand(Checks.LastRow) && Checks.canExpand(Checks.LastColumn))
        return addGuard(Block, Checks.emitIsProfitable());
    }
    return false;
  }

  bool emitVersion() {
    LoopStandardAnalysisResults &Results = Analyses.get();
    ScalarEvolution &SE = Results.SE;
    Loop &Rows = *Results.LI.getLoopFor(Path.front());
    RowNest Nest(Rows, ColumnBlock ? Results.LI.getLoopFor(ColumnBlock) : nullptr, SE);
    for (const Loop *L : Rows.getLoopsInPreorder())
      if (const SCEV *Count = SE.getBackedgeTakenCount(L); isa<SCEVCouldNotCompute>(Count) ||
                                                           !Count->getType()->isIntegerTy(32) ||
                                                           !SE.isLoopInvariant(Count, &Rows))
        return false;
    StripGuards Checks(Nest, Results.AA);
    if (ColumnBlock && !(Nest.analyze() && addProfitabilityGuard(Checks)))
      return false;
    for (const RowCondition &Each : Conditions) {
      Checks.enterBlock(*Each.GuardBlock);
      if (!addGuard(Each.GuardBlock, Checks.emitHoldsInAllRows(Each.Condition, Each.Expected)))
        return false;
    }
    if (!ColumnBlock)
      return true;

    size_t RunCount = Nest.Runs.size();
    for (LoadInst *Load : HoistedLoads) {
      int Bytes = Load->getDataLayout().getTypeStoreSize(Load->getType());
      AffineValue Address = Nest.matchAffine(Load->getPointerOperand());
      if (!Address)
        return false;
      Nest.Runs.push_back({{{Load, Address, {}, Bytes, false, false}}, Bytes});
    }
    Checks.enterBlock(*OverlapBlock);
    Value *IsSafe = Checks.emitAreIndependent();
    if (match(IsSafe, PatternMatch::m_Zero()))
      return false;
    IRBuilder<> Builder(OverlapBlock->getTerminator());
    for (auto [Reload, Initial] : Reloads) {
      if (Rows.contains(Reload))
        return false;
      IsSafe = Builder.CreateAnd(IsSafe, Builder.CreateICmpEQ(Reload, Initial));
    }
    addGuard(OverlapBlock, IsSafe);
    Nest.Runs.truncate(RunCount);
    replaceWithStrips(Nest, Checks);
    return true;
  }

  void replaceWithStrips(const RowNest &Nest, StripGuards &Checks) {
    Checks.enterBlock(*Entry);
    auto ExpandInvariant = [&](const SCEV *S) { return Checks.expandSCEV(S); };
    auto ExpandTripCount = [&](const SCEV *Last) {
      return ExpandInvariant(Nest.SE.getAddExpr(Last, Nest.SE.getOne(Last->getType())));
    };
    Value *RowCount = ExpandTripCount(Checks.LastRow);
    Value *ColumnCount = ExpandTripCount(Checks.LastColumn);
    BasicBlock *Start = BasicBlock::Create(Entry->getContext(), "", &Analyses.F, Path.front());
    IRBuilder<> Builder(Start);
    Builder.SetCurrentDebugLocation(Nest.Columns->getStartLoc());
    emitColumnStrips(Nest, Builder, ExpandInvariant, RowCount, ColumnCount);
    Builder.CreateBr(Done);
    Path.front()->removePredecessor(Entry, /*KeepOneInputPHIs=*/true);
    Entry->getTerminator()->setSuccessor(0, Start);
  }

  LoopAnalysisCache &Analyses;
  SmallVector<BasicBlock *> Path;
  BasicBlock *ColumnBlock = nullptr, *Preheader = nullptr, *LastHoistBlock = nullptr,
             *OverlapBlock = nullptr, *Entry = nullptr, *Done = nullptr, *Fallback = nullptr;
  SmallVector<RowCondition> Conditions;
  SmallVector<LoadInst *> HoistedLoads;
  SmallVector<std::pair<LoadInst *, Value *>> Reloads; ///< each with the value that it must equal
  SmallVector<std::pair<BasicBlock *, Value *>> Guards;
};

} // namespace

PreservedAnalyses Q7::ColumnStripsPass::run(Function &F, FunctionAnalysisManager &Manager) {
  if (!shouldPipeline(TM, F))
    return PreservedAnalyses::all();
  SmallVector<WeakVH> Headers;
  const LoopInfo &InitialLoops = Manager.getResult<LoopAnalysis>(F);
  for (const Loop *L : InitialLoops.getLoopsInPreorder())
    if (findVectorBlock(*L, InitialLoops))
      Headers.emplace_back(L->getHeader());
  LoopAnalysisCache Analyses(F, Manager);
  for (const WeakVH &Header : Headers) {
    Loop *Rows = Analyses.getLoopAt(Header);
    const LoopInfo &Loops = Analyses.get().LI;
    BasicBlock *VectorBlock = Rows && isCandidate(*Rows) ? findVectorBlock(*Rows, Loops) : nullptr;
    if (!VectorBlock)
      continue;
    if (SmallVector<BasicBlock *> Path = findRowPath(*Rows, VectorBlock, Loops); !Path.empty())
      NestVersioner(Analyses).run(*Rows, Path, VectorBlock);
  }
  return getPreservedAnalyses(!Headers.empty());
}
