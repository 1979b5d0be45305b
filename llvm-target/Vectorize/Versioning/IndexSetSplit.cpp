// Index-set splitting. A filter that clamps or mirrors its index, or skips out-of-bounds taps,
// needs a gather for each tap. In the interior of the iteration space all those tests have a known
// result, so a clone without them executes the interior. A scalar clone executes the other
// iterations, which always include the last one.
//
//   for (i = 0; i < n; i++)         =>   y[0] = x[0];
//     y[i] = x[max(i - 1, 0)];           for (i = 1; i < n - 1; i++) y[i] = x[i - 1];
//                                        y[n - 1] = x[n - 2];

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Transforms/Utils/LoopVersionBuilder.h"
#include "llvm-target/Vectorize/Versioning/LoopVersions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include <map>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// A scalar iteration costs about as much as this many with gathers.
static constexpr unsigned ScalarIterationCost = 8;
static constexpr unsigned MaxDepth = 8, MaxSize = 1500;
/// An excluded value within this many iterations of the start precedes the interior.
static constexpr int PrefixLimit = 64;

namespace {

/// In the interior, `Start + iteration` satisfies the predicate Test against Bound.
struct Constraint {
  const SCEV *Start;
  CmpInst::Predicate Test;
  const SCEV *Bound;
  bool operator==(const Constraint &Other) const {
    return std::tie(Start, Test, Bound) == std::tie(Other.Start, Other.Test, Other.Bound);
  }
};

class IndexSetSplitter {
public:
  IndexSetSplitter(Loop &L, ScalarEvolution &SE) : L(L), SE(SE), B(L, SE) {}
  bool analyzeLoop(DominatorTree &DT);
  LoopVersion buildVersion();

private:
  const SCEV *matchUnitStrideStart(Value *V, unsigned Depth = 0);
  bool addConstraint(const SCEV *Start, CmpInst::Predicate Test, Value *Bound);
  bool requireCondition(Value *Condition, bool Expected, unsigned Depth = 0);
  void removeIndexClamps(Value *Address);
  std::pair<Value *, Value *> expandInteriorBounds(Value *BackedgeTakenCount);
  void emitInteriorLoop(ValueToValueMapTy &VMap, ArrayRef<Value *> Starts, Value *TripCount);
  void applyReplacements(ValueToValueMapTy &VMap);
  BranchInst *createGuard(SmallVector<Value *> Conditions);
  LoopVersion finishVersion(BranchInst *Guard, ValueToValueMapTy &Interior);

  Loop &L;
  ScalarEvolution &SE;
  LoopVersionBuilder B;
  SmallVector<Constraint> Constraints;
  /// The value of each instruction in the interior. A usub.sat that maps to itself becomes a sub.
  MapVector<Value *, Value *> Replacements;
  SmallPtrSet<Value *, 32> Visited;
};

} // namespace

bool IndexSetSplitter::addConstraint(const SCEV *Start, CmpInst::Predicate Test, Value *Bound) {
  const SCEV *BoundSCEV = SE.getSCEV(Bound);
  if (!Start || Test == CmpInst::ICMP_EQ || !SE.isLoopInvariant(BoundSCEV, &L) ||
      !B.canExpand(BoundSCEV))
    return false;
  // The interior starts after an excluded value that is near Start, and ends before any other.
  if (Test == CmpInst::ICMP_NE)
    Test = getConstantDistance(SE, Start, BoundSCEV).value_or(PrefixLimit) < PrefixLimit
               ? CmpInst::ICMP_SGT
               : CmpInst::ICMP_SLT;
  if (Constraint Required{Start, Test, BoundSCEV}; !is_contained(Constraints, Required))
    Constraints.push_back(Required);
  return true;
}

/// Returns the start of V if it is an i32 with step 1 in the interior, and otherwise null.
const SCEV *IndexSetSplitter::matchUnitStrideStart(Value *V, unsigned Depth) {
  if (!V->getType()->isIntegerTy(32) || L.isLoopInvariant(V) || Depth > MaxDepth)
    return nullptr;
  if (auto Recurrence = matchAffineAddRec(SE.getSCEV(V), L))
    return Recurrence->second->isOne() && B.canExpand(Recurrence->first) ? Recurrence->first
                                                                         : nullptr;
  auto RecordReplacement = [&](Value *Replacement, const SCEV *Start, bool Expected) {
    return Expected ? Replacements[V] = Replacement, Start : nullptr;
  };
  Value *X, *Y, *Condition;
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(V)) {
    for (unsigned Side : {0, 1})
      if (const SCEV *Start = matchUnitStrideStart(X = MinMax->getArgOperand(Side), Depth + 1))
        return RecordReplacement(
            X, Start,
            addConstraint(Start, CmpInst::getNonStrictPredicate(MinMax->getPredicate()),
                          MinMax->getArgOperand(1 - Side)));
  } else if (match(V, m_Intrinsic<Intrinsic::abs>(m_Value(X)))) {
    const SCEV *Start = matchUnitStrideStart(X, Depth + 1);
    return RecordReplacement(X, Start, addConstraint(Start, CmpInst::ICMP_SGE, B.getInt32(0)));
  } else if (match(V, m_Intrinsic<Intrinsic::usub_sat>(m_Value(X), m_Value(Y)))) {
    if (const SCEV *Start = matchUnitStrideStart(X, Depth + 1);
        addConstraint(Start, CmpInst::ICMP_UGE, Y))
      return RecordReplacement(V, SE.getMinusSCEV(Start, SE.getSCEV(Y)), true);
  } else if (match(V, m_Add(m_Value(X), m_Value(Y))) && isa<ConstantInt>(Y)) {
    if (const SCEV *Start = matchUnitStrideStart(X, Depth + 1))
      return SE.getAddExpr(Start, SE.getSCEV(Y));
  } else if (match(V, m_Select(m_Value(Condition), m_Value(X), m_Value(Y)))) {
    // For a circular index both arms have step 1, and the compared one is the common case.
    const SCEV *First = matchUnitStrideStart(X, Depth + 1),
               *Second = matchUnitStrideStart(Y, Depth + 1);
    auto *Test = dyn_cast<ICmpInst>(Condition);
    bool TakesFirst = !Second || (First && Test && is_contained(Test->operands(), X));
    if (Test && (First || Second))
      return RecordReplacement(TakesFirst ? X : Y, TakesFirst ? First : Second,
                               requireCondition(Test, TakesFirst, Depth + 1));
  }
  return nullptr;
}

/// Restricts the interior to where Condition equals Expected. Returns whether that is now implied.
bool IndexSetSplitter::requireCondition(Value *Condition, bool Expected, unsigned Depth) {
  if (Value *Known = Replacements.lookup(Condition))
    return Known == B.getInt1(Expected);
  if (isa<Constant>(Condition) || Depth > MaxDepth)
    return false;
  Value *X, *Y;
  CmpPredicate Test;
  bool IsImplied = L.isLoopInvariant(Condition);
  if (!IsImplied && (Expected ? match(Condition, m_LogicalAnd(m_Value(X), m_Value(Y)))
                              : match(Condition, m_LogicalOr(m_Value(X), m_Value(Y))))) {
    IsImplied = requireCondition(X, Expected, Depth + 1);
    IsImplied &= requireCondition(Y, Expected, Depth + 1);
  } else if (!IsImplied && match(Condition, m_ICmp(Test, m_Value(X), m_Value(Y)))) {
    CmpInst::Predicate Required =
        Expected ? CmpInst::Predicate(Test) : CmpInst::getInversePredicate(Test);
    // InstCombine merges two sign tests into one.
    Value *First, *Second;
    if (match(X, m_Or(m_Value(First), m_Value(Second))) &&
        ((Required == CmpInst::ICMP_SGT && match(Y, m_AllOnes())) ||
         (Required == CmpInst::ICMP_SGE && match(Y, m_Zero())))) {
      auto RequireNonNegative = [&](Value *Part) {
        if (!L.isLoopInvariant(Part))
          return addConstraint(matchUnitStrideStart(Part, Depth + 1), Required, Y);
        return requireCondition(B.CreateICmp(Required, Part, Y), true) ||
               match(Part, m_NonNegative());
      };
      IsImplied = RequireNonNegative(First) && RequireNonNegative(Second);
    } else {
      IsImplied = addConstraint(matchUnitStrideStart(X, Depth + 1), Required, Y) ||
                  addConstraint(matchUnitStrideStart(Y, Depth + 1),
                                CmpInst::getSwappedPredicate(Required), X);
    }
  }
  if (IsImplied)
    Replacements[Condition] = B.getInt1(Expected);
  return IsImplied;
}

void IndexSetSplitter::removeIndexClamps(Value *Address) {
  auto *I = dyn_cast<Instruction>(Address);
  if (!I || !L.contains(I) || isa<LoadInst, PHINode>(I) || !Visited.insert(I).second ||
      matchUnitStrideStart(I))
    return;
  for (Value *Operand : I->operands())
    removeIndexClamps(Operand);
}

bool IndexSetSplitter::analyzeLoop(DominatorTree &DT) {
  // Of two mutually exclusive blocks, the one with more accesses belongs to the interior.
  std::multimap<int, BasicBlock *, std::greater<>> Blocks;
  for (BasicBlock *Block : L.blocks())
    Blocks.emplace(count_if(*Block, IsaPred<LoadInst, StoreInst>), Block);
  for (BasicBlock *Block : make_second_range(Blocks)) {
    for (Instruction &I : *Block)
      if (Value *Address = getLoadStorePointerOperand(&I))
        removeIndexClamps(Address);
    if (none_of(*Block, IsaPred<LoadInst>))
      continue;
    SmallVector<std::pair<Value *, bool>> Guards;
    for (DomTreeNode *Dominator = DT.getNode(Block)->getIDom(); L.contains(Dominator->getBlock());
         Dominator = Dominator->getIDom())
      if (auto *Branch = dyn_cast<BranchInst>(Dominator->getBlock()->getTerminator());
          Branch && Branch->isConditional())
        for (unsigned Index : {0, 1})
          if (DT.dominates({Dominator->getBlock(), Branch->getSuccessor(Index)}, Block))
            Guards.emplace_back(Branch->getCondition(), Index == 0);
    for (auto [Condition, Expected] : reverse(Guards))
      if (!requireCondition(Condition, Expected) && Replacements.contains(Condition))
        break;
  }
  return !Replacements.empty();
}

/// Emits the iteration range [begin, end) of the interior, in i64 so that nothing wraps.
std::pair<Value *, Value *> IndexSetSplitter::expandInteriorBounds(Value *BackedgeTakenCount) {
  assert(BackedgeTakenCount->getType()->isIntegerTy(32) && "the count must be an i32");
  Type *Int64Ty = B.getInt64Ty();
  auto GetConstant = [&](int64_t Value) { return SE.getConstant(Int64Ty, Value, true); };
  SmallVector<const SCEV *> Begins{GetConstant(0)},
      Ends{SE.getZeroExtendExpr(SE.getSCEV(BackedgeTakenCount), Int64Ty)};
  for (auto [Start, Test, Bound] : Constraints) {
    bool Signed = CmpInst::isSigned(Test);
    const SCEV *Boundary =
        Signed ? SE.getSignExtendExpr(Bound, Int64Ty) : SE.getZeroExtendExpr(Bound, Int64Ty);
    if (ICmpInst::isGT(Test) || ICmpInst::isLE(Test))
      Boundary = SE.getAddExpr(Boundary, GetConstant(1));
    bool IsUpper = ICmpInst::isLT(Test) || ICmpInst::isLE(Test);
    const SCEV *First = SE.getSignExtendExpr(Start, Int64Ty);
    Begins.push_back(
        SE.getMinusSCEV(IsUpper ? GetConstant(Signed ? INT32_MIN : 0) : Boundary, First));
    Ends.push_back(SE.getMinusSCEV(IsUpper ? Boundary : GetConstant(INT32_MAX + 1LL), First));
  }
  return {B.expandSCEV(SE.getSMaxExpr(Begins)), B.expandSCEV(SE.getSMinExpr(Ends))};
}

void IndexSetSplitter::emitInteriorLoop(ValueToValueMapTy &VMap, ArrayRef<Value *> Starts,
                                        Value *TripCount) {
  BasicBlock *Before = B.GetInsertBlock();
  B.enterClonedLoop(VMap, Starts, /*KeepsExits=*/false);
  B.GetInsertBlock()->getTerminator()->eraseFromParent();
  PHINode *Iteration =
      PHINode::Create(B.getInt32Ty(), 2, "", cast<BasicBlock>(VMap[L.getHeader()])->begin());
  Iteration->addIncoming(B.getInt32(0), Before);
  B.closeLoop(Iteration, TripCount);
  applyReplacements(VMap);
}

void IndexSetSplitter::applyReplacements(ValueToValueMapTy &VMap) {
  for (BasicBlock *Block : L.blocks())
    for (Instruction &Original : make_range(
             Block == L.getHeader() ? Block->getFirstNonPHIIt() : Block->begin(), Block->end())) {
      auto *Clone = dyn_cast_or_null<Instruction>(VMap.lookup(&Original));
      for (unsigned Index = 0; Clone && Index < Original.getNumOperands(); ++Index) {
        Value *Operand = Original.getOperand(Index), *Replacement = Operand;
        while (Replacements.lookup(Replacement) && Replacements[Replacement] != Replacement)
          Replacement = Replacements[Replacement];
        if (Replacement != Operand)
          Clone->setOperand(Index, getClonedValue(Replacement, VMap));
      }
    }
  for (auto [Original, Replacement] : Replacements)
    if (Original == Replacement) {
      auto *Saturating = cast<Instruction>(VMap[Original]);
      Saturating->replaceAllUsesWith(BinaryOperator::CreateSub(
          Saturating->getOperand(0), Saturating->getOperand(1), "", Saturating->getIterator()));
    }
}

/// Branches on Conditions and on the invariant conditions of the interior.
BranchInst *IndexSetSplitter::createGuard(SmallVector<Value *> Conditions) {
  for (auto [Condition, Replacement] : Replacements)
    if (L.isLoopInvariant(Condition))
      Conditions.push_back(B.CreateICmpEQ(Condition, Replacement));
  return B.createGuardBranch(Conditions);
}

LoopVersion IndexSetSplitter::finishVersion(BranchInst *Guard, ValueToValueMapTy &Interior) {
  for (BasicBlock *Block : L.blocks())
    ConstantFoldTerminator(cast<BasicBlock>(Interior[Block]));
  LoopVersion Version{Guard, cast<BasicBlock>(Interior[L.getHeader()])};
  Version.CheckKinds = {"index range"};
  return Version;
}

LoopVersion IndexSetSplitter::buildVersion() {
  ValueToValueMapTy Interior, Border;
  // With invariant conditions alone, every iteration is in the interior.
  if (Constraints.empty()) {
    BranchInst *Guard = createGuard({});
    B.enterClonedLoop(Interior, B.getStartValues(), /*KeepsExits=*/true);
    applyReplacements(Interior);
    return finishVersion(Guard, Interior);
  }
  Value *BackedgeTakenCount = B.expandSCEV(SE.getBackedgeTakenCount(&L));
  auto [WideBegin, WideEnd] = expandInteriorBounds(BackedgeTakenCount);
  Value *Begin = B.CreateTrunc(WideBegin, B.getInt32Ty());
  Value *End = B.CreateTrunc(WideEnd, B.getInt32Ty()), *TripCount = B.CreateSub(End, Begin);
  BranchInst *Guard =
      createGuard({B.CreateICmpSLT(WideBegin, WideEnd),
                   B.CreateICmpULT(B.CreateSub(BackedgeTakenCount, TripCount),
                                   B.CreateUDiv(TripCount, B.getInt32(ScalarIterationCost)))});

  BasicBlock *Entry = B.GetInsertBlock(), *Dispatch = B.enterNewBlock("split");
  PHINode *Iteration = B.createPhi(B.getInt32(0), Entry);
  SmallVector<Value *> Starts;
  for (Value *Start : B.getStartValues())
    Starts.push_back(B.createPhi(Start, Entry));
  BasicBlock *InteriorEntry = B.createBlock("interior"), *Boundary = B.createBlock("border");
  B.CreateCondBr(B.CreateICmpEQ(Iteration, Begin), InteriorEntry, Boundary);
  B.SetInsertPoint(InteriorEntry);
  emitInteriorLoop(Interior, Starts, TripCount);
  BasicBlock *InteriorExit = B.GetInsertBlock();
  B.CreateBr(Boundary);

  B.SetInsertPoint(Boundary);
  auto CreateMergePhi = [&](Value *Direct, Value *AfterInterior) {
    PHINode *Phi = B.createPhi(Direct, Dispatch);
    Phi->addIncoming(AfterInterior, InteriorExit);
    return Phi;
  };
  SmallVector<Value *> MergedValues;
  for (auto [Start, Next] : zip(Starts, B.getNextValues(Interior)))
    MergedValues.push_back(CreateMergePhi(Start, Next));
  Value *NextIteration = B.CreateAdd(CreateMergePhi(Iteration, End), B.getInt32(1));
  B.enterClonedLoop(Border, MergedValues, /*KeepsExits=*/true);
  BasicBlock *Latch = B.GetInsertBlock();
  Iteration->addIncoming(NextIteration, Latch);
  for (auto [Start, Next] : zip(Starts, B.getNextValues(Border)))
    cast<PHINode>(Start)->addIncoming(Next, Latch);
  B.redirectBackedge(cast<BasicBlock>(Border[L.getHeader()]), Dispatch);
  Latch->getTerminator()->setMetadata(LLVMContext::MD_loop, createVectorizedLoopID(B.getContext()));
  return finishVersion(Guard, Interior);
}

std::optional<LoopVersion> Q7::vectorize::splitIndexSet(Loop &L,
                                                        LoopStandardAnalysisResults &Analyses,
                                                        uint64_t MaxTripCount,
                                                        unsigned InstructionCount) {
  ScalarEvolution &SE = Analyses.SE;
  assert(L.isInnermost() && "only an innermost loop can be split");
  if (MaxTripCount < 4 * ScalarIterationCost || InstructionCount > MaxSize)
    return std::nullopt;
  const SCEV *BackedgeTakenCount = SE.getBackedgeTakenCount(&L);
  IndexSetSplitter Splitter(L, SE);
  if (!LoopVersionBuilder(L, SE).isInvariantCount(BackedgeTakenCount) ||
      !Splitter.analyzeLoop(Analyses.DT))
    return std::nullopt;
  return Splitter.buildVersion();
}
