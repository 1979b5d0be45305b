// Shortens the recurrences of single-block loops: in a tree of associative operations, the
// loop-carried operand is combined last.
//
//   s = ((s + a) + b) + c;   =>   s = ((a + b) + c) + s;
//
// Where the latency of that last operation still bounds the II, the reduction becomes several
// chains:
//
//   m = max(m, a);           =>   next = max(m, a), m = other, other = next;

#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm-target/Passes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// The operation of a tree: an instruction opcode, or the ID of a min/max intrinsic.
using OperationKind = std::pair<unsigned, Intrinsic::ID>;

std::optional<OperationKind> getOperationKind(const Value *V) {
  if (const auto *MinMax = dyn_cast<MinMaxIntrinsic>(V))
    return OperationKind(0, MinMax->getIntrinsicID());
  const auto *Binary = dyn_cast<BinaryOperator>(V);
  if (Binary && Binary->getOpcode() == Instruction::Sub)
    return OperationKind(Instruction::Add, 0);
  if (Binary && Binary->isAssociative() && Binary->getType()->isIntOrIntVectorTy())
    return OperationKind(Binary->getOpcode(), 0);
  return {};
}

/// The ready cycle of a loop-carried value: later than any value computed within one iteration.
constexpr int LoopCarriedCycle = 100;

struct Term {
  Value *Operand;
  bool IsSubtracted;
  int ReadyCycle;
};

class BlockReassociator {
public:
  explicit BlockReassociator(BasicBlock &Block) : Block(Block) {}

  void run() {
    for (PHINode &Phi : Block.phis())
      ReadyCycle[&Phi] = getPhiReadyCycle(Phi);
    for (Instruction &I : make_early_inc_range(make_range(Block.getFirstNonPHIIt(), Block.end()))) {
      estimateReadyCycle(I);
      if (std::optional<OperationKind> Kind = getOperationKind(&I); Kind && !isInteriorNode(I))
        reassociateTree(I, *Kind);
    }
  }

private:
  static int getLatency(const Instruction &I) {
    if (I.getOpcode() == Instruction::Mul)
      return 3;
    return isa<LoadInst, MinMaxIntrinsic>(I) || I.getType()->isVectorTy() ? 2 : !isa<CastInst>(I);
  }

  void estimateReadyCycle(Instruction &I) {
    int Start = 0;
    for (Value *Operand : I.operands())
      Start = std::max(Start, ReadyCycle.lookup(Operand));
    ReadyCycle[&I] = Start + getLatency(I);
  }

  /// Induction variables and fixed-order recurrences are not on a critical recurrence.
  int getPhiReadyCycle(const PHINode &Phi) const {
    int From = Phi.getBasicBlockIndex(&Block);
    const auto *Next = From < 0 ? nullptr : dyn_cast<Instruction>(Phi.getIncomingValue(From));
    if (!Next || (Next->getNumOperands() == 2 && isa<Constant>(Next->getOperand(1)) &&
                  Next->getOperand(0) == &Phi))
      return 0;
    constexpr size_t MaxVisited = 200;
    SmallPtrSet<const Value *, 32> Visited;
    for (SmallVector<const Instruction *> Worklist = {Next};
         !Worklist.empty() && Visited.size() < MaxVisited;) {
      const Instruction *I = Worklist.pop_back_val();
      if (I == &Phi)
        return isa<PHINode>(Next) ? LoopCarriedCycle / 2 : LoopCarriedCycle;
      if (I->getParent() == &Block && Visited.insert(I).second)
        for (const Value *Operand : I->operands())
          if (const auto *Source = dyn_cast<Instruction>(Operand))
            Worklist.push_back(Source);
    }
    return 0;
  }

  bool isInteriorNode(const Instruction &I) const {
    const auto *User = I.hasOneUse() ? cast<Instruction>(I.user_back()) : nullptr;
    return User && I.getParent() == &Block && User->getParent() == &Block &&
           getOperationKind(User) == getOperationKind(&I);
  }

  void reassociateTree(Instruction &Root, OperationKind Kind) {
    constexpr size_t MaxTerms = 32;
    SmallVector<Term> Terms, Worklist = {{&Root, false, 0}};
    while (!Worklist.empty()) {
      Term Next = Worklist.pop_back_val();
      auto *I = dyn_cast<Instruction>(Next.Operand);
      if (I != &Root && (!I || !getOperationKind(I) || !isInteriorNode(*I) ||
                         Terms.size() + Worklist.size() > MaxTerms)) {
        Terms.push_back({Next.Operand, Next.IsSubtracted, ReadyCycle.lookup(Next.Operand)});
        continue;
      }
      Worklist.push_back(
          {I->getOperand(1), Next.IsSubtracted != (I->getOpcode() == Instruction::Sub), 0});
      Worklist.push_back({I->getOperand(0), Next.IsSubtracted, 0});
    }
    // A clamp already selects to one instruction.
    if (Terms.size() < 3 ||
        count_if(Terms, [](const Term &T) { return isa<Constant>(T.Operand); }) > 1)
      return;

    IRBuilder<> Builder(&Root);
    auto [Opcode, MinMax] = Kind;
    auto TakeEarliestTerm = [&] {
      Term *First =
          min_element(Terms, [](auto &A, auto &B) { return A.ReadyCycle < B.ReadyCycle; });
      Term Taken = *First;
      Terms.erase(First);
      return Taken;
    };
    while (Terms.size() > 1) {
      Term A = TakeEarliestTerm(), B = TakeEarliestTerm();
      if (A.IsSubtracted || isa<Constant>(A.Operand))
        std::swap(A, B);
      if (A.IsSubtracted && !B.IsSubtracted)
        std::swap(A, B);
      auto Operation =
          A.IsSubtracted == B.IsSubtracted ? Instruction::BinaryOps(Opcode) : Instruction::Sub;
      Value *Combined = MinMax ? Builder.CreateBinaryIntrinsic(MinMax, A.Operand, B.Operand)
                               : Builder.CreateBinOp(Operation, A.Operand, B.Operand);
      Terms.push_back(
          {Combined, A.IsSubtracted, std::max(A.ReadyCycle, B.ReadyCycle) + getLatency(Root)});
    }

    // Outside a recurrence, pipelining hides the latency, and the original tree may match a
    // selection pattern.
    Value *UnusedRoot = Terms.front().Operand;
    if (Terms.front().ReadyCycle < ReadyCycle[&Root] &&
        Terms.front().ReadyCycle >= LoopCarriedCycle / 2) {
      ReadyCycle[UnusedRoot] = Terms.front().ReadyCycle;
      Root.replaceAllUsesWith(std::exchange(UnusedRoot, &Root));
    }
    RecursivelyDeleteTriviallyDeadInstructions(UnusedRoot, nullptr, nullptr,
                                               [&](Value *Dead) { ReadyCycle.erase(Dead); });
  }

  BasicBlock &Block;
  DenseMap<const Value *, int> ReadyCycle;
};

/// Returns the value that leaves the other operand of Update unchanged, if Update is associative
/// and commutative. Otherwise returns null.
Constant *getIdentity(Instruction &Update) {
  constexpr q7_opcode NumberExtremes[] = {Q7_OP_IVP_MAXNUMN_2XF32, Q7_OP_IVP_MINNUMN_2XF32,
                                          Q7_OP_IVP_MAXNUMNXF16, Q7_OP_IVP_MINNUMNXF16};
  // Of two NaNs these return the second, so the newer value must be the second operand throughout.
  if (is_contained(NumberExtremes, Q7::getIntrinsicOpcode(&Update)))
    return Update.getType()->isFPOrFPVectorTy() && isa<PHINode>(Update.getOperand(0))
               ? ConstantFP::getQNaN(Update.getType())
               : nullptr;
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&Update))
    return MinMaxIntrinsic::getSaturationPoint(getInverseMinMaxIntrinsic(MinMax->getIntrinsicID()),
                                               Update.getType());
  return getOperationKind(&Update) && Update.isCommutative()
             ? ConstantExpr::getBinOpIdentity(Update.getOpcode(), Update.getType())
             : nullptr;
}

/// Returns the only operation of the reduction that Phi carries, if it can be split.
Instruction *matchSplittableReduction(PHINode &Phi) {
  auto *Update = dyn_cast<Instruction>(Phi.getIncomingValueForBlock(Phi.getParent()));
  auto IsOtherLoopUser = [&](User *U) {
    return U != &Phi && cast<Instruction>(U)->getParent() == Phi.getParent();
  };
  return Update && Phi.hasOneUse() && Phi.user_back() == Update &&
                 Update->getParent() == Phi.getParent() && getIdentity(*Update) &&
                 none_of(Update->users(), IsOtherLoopUser)
             ? Update
             : nullptr;
}

/// Returns a phi of Block that is Initial in the first iteration, and then the previous Next.
PHINode *createDelayedValue(BasicBlock &Block, Value *Initial, Value *Next) {
  PHINode *Delayed = PHINode::Create(Next->getType(), 2, "chain", Block.begin());
  for (BasicBlock *From : predecessors(&Block))
    Delayed->addIncoming(From == &Block ? Next : Initial, From);
  return Delayed;
}

/// Gives the even and the odd iterations of Load their own pointers, so that two loads fit one
/// bundle. Returns false unless the loop's only other use of the pointer is a constant increment.
bool splitPointer(LoadInst &Load, const Loop &L) {
  auto *Pointer = dyn_cast<PHINode>(Load.getPointerOperand());
  if (!Pointer || !L.contains(Pointer) || !Pointer->hasNUses(2))
    return false;
  Value *Increment = Pointer->getIncomingValueForBlock(L.getHeader());
  const APInt *Step;
  if (!match(Increment, m_OneUse(m_PtrAdd(m_Specific(Pointer), m_APInt(Step)))))
    return false;
  IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
  Value *Second = Builder.CreatePtrAdd(Pointer->getIncomingValueForBlock(L.getLoopPreheader()),
                                       Builder.getInt(*Step));
  Builder.SetInsertPoint(cast<Instruction>(Increment));
  Value *Next = Builder.CreatePtrAdd(Pointer, Builder.getInt(*Step * 2));
  Pointer->setIncomingValueForBlock(L.getHeader(),
                                    createDelayedValue(*L.getHeader(), Second, Next));
  cast<Instruction>(Increment)->eraseFromParent();
  return true;
}

/// Distributes the iterations over ChainCount chains in turn, and combines those in Exit.
void splitReduction(PHINode &Phi, Instruction &Update, unsigned ChainCount, BasicBlock &Exit) {
  assert(isPowerOf2_32(ChainCount) && "the chains are combined in pairs");
  BasicBlock *Block = Phi.getParent();
  Update.dropPoisonGeneratingAnnotations();
  auto ExitUses = filter_to_vector(make_pointer_range(Update.uses()),
                                   [&](Use *U) { return U->getUser() != &Phi; });
  SmallVector<Value *> Chains = {&Update}; // the newest first
  while (Chains.size() < ChainCount)
    Chains.push_back(createDelayedValue(*Block, getIdentity(Update), Chains.back()));
  Phi.setIncomingValueForBlock(Block, Chains.back());
  BasicBlock::iterator InsertPoint = Exit.getFirstInsertionPt();
  for (size_t Index = 0; Index + 1 < Chains.size(); Index += 2) {
    Instruction *Combined = Update.clone();
    Combined->setOperand(0, Chains[Index + 1]);
    Combined->setOperand(1, Chains[Index]);
    Combined->insertBefore(InsertPoint);
    Chains.push_back(Combined);
  }
  for (Use *U : ExitUses)
    U->set(Chains.back());
}

/// A vector operation has a latency of two cycles, so only a loop that fits one bundle gains. One
/// that fits half a bundle must also be unrolled, which the short loops of a nest would not repay.
void splitReductions(const Loop &L) {
  constexpr int OperationsPerBundle = 4;
  BasicBlock &Block = *L.getHeader(), *Exit = L.getExitBlock();
  auto OperationCount = count_if(Block, [](Instruction &I) {
    return I.mayReadOrWriteMemory() ||
           (I.getType()->isVectorTy() && !isa<PHINode, ExtractValueInst, BitCastInst>(I));
  });
  auto Phis = filter_to_vector(make_pointer_range(Block.phis()), [](PHINode *Phi) {
    return Phi->getType()->isVectorTy() && Q7::getOpaqueTypeFile(Phi->getType()) != Q7_FILE_VALIGN;
  });
  if (Phis.empty() || OperationCount > OperationsPerBundle || !Exit || !L.isLoopSimplifyForm() ||
      !all_of(Phis, [](PHINode *Phi) { return matchSplittableReduction(*Phi); }))
    return;
  FoldSingleEntryPHINodes(Exit);
  auto Load = find_if(Block, IsaPred<LoadInst>);
  bool FitsHalfBundle = 2 * OperationCount <= OperationsPerBundle && Load != Block.end();
  unsigned ChainCount =
      FitsHalfBundle && L.isOutermost() && splitPointer(cast<LoadInst>(*Load), L) ? 4 : 2;
  for (PHINode *Phi : Phis)
    splitReduction(*Phi, *matchSplittableReduction(*Phi), ChainCount, *Exit);
}

} // namespace

PreservedAnalyses Q7::ReassociationPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  if (F.hasOptSize())
    return PreservedAnalyses::all();
  for (const Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (L->getNumBlocks() == 1) {
      BlockReassociator(*L->getHeader()).run();
      if (shouldPipeline(TM, F))
        splitReductions(*L);
    }
  return PreservedAnalyses::none();
}
