// Rewrites idioms that prevent vectorization: switches with an unreachable default, argmin and
// argmax through an index, bitwise operations on i64, and 32-bit division by an invariant. The
// results are no slower as scalar code.

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Transforms/Canonicalize/Canonicalize.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::Q7;

/// The unreachable default of an exhaustive switch counts as a loop exit.
static bool removeUnreachableDefault(BasicBlock &Block) {
  auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator());
  if (!Switch || !Switch->defaultDestUnreachable() || !Switch->getNumCases())
    return false;
  Switch->getDefaultDest()->removePredecessor(&Block);
  Switch->setDefaultDest(Switch->case_begin()->getCaseSuccessor());
  Switch->removeCase(Switch->case_begin());
  Switch->setMetadata(LLVMContext::MD_prof, nullptr);
  return true;
}

/// In `if (a[i] > a[best]) best = i`, replaces the load of a[best] with a phi.
static bool promoteSelectedElement(LoadInst &Selected, Loop &L,
                                   LoopStandardAnalysisResults &Analyses) {
  auto *Address = dyn_cast<GetElementPtrInst>(Selected.getPointerOperand());
  if (!Address || !Selected.isSimple() || Selected.getParent() != L.getHeader() ||
      L.getNumBlocks() != 1 ||
      !all_of(drop_end(Address->operands()), [&](Value *V) { return L.isLoopInvariant(V); }))
    return false;
  unsigned Last = Address->getNumOperands() - 1;
  auto *BestIndex = dyn_cast<PHINode>(Address->getOperand(Last));
  auto *Select = BestIndex && BestIndex->getParent() == L.getHeader()
                     ? dyn_cast<SelectInst>(BestIndex->getIncomingValueForBlock(L.getLoopLatch()))
                     : nullptr;
  if (!Select || !is_contained(Select->operands(), BestIndex))
    return false;
  bool KeepsIfTrue = Select->getTrueValue() == BestIndex;
  Value *Counter = Select->getOperand(KeepsIfTrue ? 2 : 1);

  LoadInst *Current = nullptr;
  for (Instruction &I : *L.getHeader()) {
    if (I.mayThrow() || !I.willReturn() || isa<NoAliasScopeDeclInst>(I) ||
        isModSet(Analyses.AA.getModRefInfo(&I, getUnboundedLocation(Selected))))
      return false;
    auto *Load = dyn_cast<LoadInst>(&I);
    auto *OtherAddress = Load ? dyn_cast<GetElementPtrInst>(Load->getPointerOperand()) : nullptr;
    if (OtherAddress && Load->isSimple() && Load->getType() == Selected.getType() &&
        OtherAddress->getSourceElementType() == Address->getSourceElementType() &&
        OtherAddress->getNumOperands() == Last + 1 && OtherAddress->getOperand(Last) == Counter &&
        equal(drop_end(OtherAddress->operands()), drop_end(Address->operands())))
      Current = Load;
  }
  if (!Current || Current == &Selected || !L.contains(Select))
    return false;

  IRBuilder<> B(L.getLoopPreheader()->getTerminator());
  Instruction *FirstAddress = B.Insert(Address->clone()), *First = B.Insert(Selected.clone());
  FirstAddress->setOperand(Last, BestIndex->getIncomingValueForBlock(L.getLoopPreheader()));
  First->setOperand(0, FirstAddress);
  First->setAAMetadata(AAMDNodes());
  PHINode *Carried = PHINode::Create(Selected.getType(), 2, "", L.getHeader()->begin());
  B.SetInsertPoint(L.getHeader()->getTerminator());
  Carried->addIncoming(First, L.getLoopPreheader());
  Carried->addIncoming(KeepsIfTrue ? B.CreateSelect(Select->getCondition(), Carried, Current)
                                   : B.CreateSelect(Select->getCondition(), Current, Carried),
                       L.getHeader());
  Selected.replaceAllUsesWith(Carried);
  return true;
}

namespace {

/// Splits bitwise operations on i64 elements into operations on their i32 halves.
class Int64Splitter {
public:
  explicit Int64Splitter(const Loop &L) : L(L) {}
  /// Splits I if it is a store, a ctpop or an equality comparison. Returns whether it did.
  bool splitInstruction(Instruction &I);

private:
  bool isBitwise(Value *V, unsigned Depth = 0) const;
  Value *getHalf(Value *V, bool IsHigh);
  static Instruction *createHalfAccess(Instruction &Original, Value *Stored, bool IsHigh);

  const Loop &L;
  DenseMap<std::pair<Value *, unsigned>, Value *> HalfCache;
};

} // namespace

bool Int64Splitter::isBitwise(Value *V, unsigned Depth) const {
  auto *I = dyn_cast<Instruction>(V);
  if (!V->getType()->isIntegerTy(64) || Depth > 6)
    return false;
  if (L.isLoopInvariant(V))
    return Depth > 0;
  if (auto *Load = dyn_cast<LoadInst>(I))
    return Load->isSimple();
  return I->isBitwiseLogicOp() && isBitwise(I->getOperand(0), Depth + 1) &&
         isBitwise(I->getOperand(1), Depth + 1);
}

Instruction *Int64Splitter::createHalfAccess(Instruction &Original, Value *Stored, bool IsHigh) {
  IRBuilder<> B(&Original);
  Value *Address = B.CreatePtrAdd(getLoadStorePointerOperand(&Original), B.getInt32(4 * IsHigh));
  Align Aligned = commonAlignment(getLoadStoreAlignment(&Original), 4);
  Instruction *Half = Stored ? cast<Instruction>(B.CreateAlignedStore(Stored, Address, Aligned))
                             : B.CreateAlignedLoad(B.getInt32Ty(), Address, Aligned);
  Half->setAAMetadata(Original.getAAMetadata());
  return Half;
}

Value *Int64Splitter::getHalf(Value *V, bool IsHigh) {
  assert(V->getType()->isIntegerTy(64) && "only an i64 can be split");
  if (Value *Cached = HalfCache.lookup({V, IsHigh}))
    return Cached;
  auto *I = dyn_cast<Instruction>(V);
  IRBuilder<> B(L.isLoopInvariant(V) ? L.getLoopPreheader()->getTerminator() : I);
  Value *Result;
  if (L.isLoopInvariant(V)) {
    Result = B.CreateTrunc(B.CreateLShr(V, 32 * IsHigh), B.getInt32Ty());
  } else if (isa<LoadInst>(I)) {
    Result = createHalfAccess(*I, nullptr, IsHigh);
  } else {
    Value *Left = getHalf(I->getOperand(0), IsHigh), *Right = getHalf(I->getOperand(1), IsHigh);
    Result = B.CreateBinOp(cast<BinaryOperator>(I)->getOpcode(), Left, Right);
  }
  return HalfCache[{V, IsHigh}] = Result;
}

bool Int64Splitter::splitInstruction(Instruction &I) {
  IRBuilder<> B(&I);
  Value *X, *Y;
  CmpPredicate Predicate;
  if (auto *Store = dyn_cast<StoreInst>(&I);
      Store && Store->isSimple() && isBitwise(X = Store->getValueOperand())) {
    for (bool IsHigh : {false, true})
      createHalfAccess(I, getHalf(X, IsHigh), IsHigh);
  } else if (match(&I, m_Intrinsic<Intrinsic::ctpop>(m_Value(X))) && isBitwise(X)) {
    Value *Low = B.CreateUnaryIntrinsic(Intrinsic::ctpop, getHalf(X, false));
    Value *Sum = B.CreateAdd(Low, B.CreateUnaryIntrinsic(Intrinsic::ctpop, getHalf(X, true)));
    I.replaceAllUsesWith(B.CreateZExt(Sum, I.getType()));
  } else if (match(&I, m_ICmp(Predicate, m_Value(X), m_Value(Y))) &&
             ICmpInst::isEquality(Predicate) && isBitwise(X) && isBitwise(Y, 1)) {
    auto CreateDifference = [&](bool IsHigh) {
      Value *Left = getHalf(X, IsHigh);
      return B.CreateXor(Left, getHalf(Y, IsHigh));
    };
    Value *Low = CreateDifference(false);
    I.replaceAllUsesWith(
        B.CreateICmp(Predicate, B.CreateOr(Low, CreateDifference(true)), B.getInt32(0)));
  } else {
    return false;
  }
  return true;
}

/// Multiplies by (2^32 - 1) / divisor instead, which leaves the quotient at most 1 too small. The
/// vectorizer divides a dividend of up to 24 bits by itself.
static bool expandInvariantDivision(Instruction &I, Loop &L,
                                    LoopStandardAnalysisResults &Analyses) {
  constexpr unsigned MaxDirectBits = 24;
  if (!I.isIntDivRem() || !I.getType()->isIntegerTy(32))
    return false;
  Value *Dividend = I.getOperand(0), *Divisor = I.getOperand(1);
  if (isa<Constant>(Divisor) || !L.isLoopInvariant(Divisor) ||
      !Analyses.DT.dominates(I.getParent(), L.getLoopLatch()) ||
      Analyses.SE.getSignedRange(Analyses.SE.getSCEV(Dividend)).getMinSignedBits() <=
          MaxDirectBits ||
      ComputeMaxSignificantBits(Dividend, I.getDataLayout()) <= MaxDirectBits)
    return false;
  bool IsSigned = is_contained({Instruction::SDiv, Instruction::SRem}, I.getOpcode());
  // The division is hoisted as far as the divisor allows.
  Loop *Outermost = &L;
  while (Outermost->getParentLoop() && Outermost->getParentLoop()->isLoopInvariant(Divisor))
    Outermost = Outermost->getParentLoop();
  IRBuilder<> B(Outermost->getLoopPreheader()->getTerminator());
  auto GetMagnitude = [&](Value *V) {
    return IsSigned ? B.CreateBinaryIntrinsic(Intrinsic::abs, V, B.getFalse()) : V;
  };
  Divisor = B.CreateFreeze(Divisor);
  Value *Magnitude = B.CreateBinaryIntrinsic(Intrinsic::umax, GetMagnitude(Divisor), B.getInt32(1));
  Value *Reciprocal = B.CreateZExt(B.CreateUDiv(B.getInt32(UINT32_MAX), Magnitude), B.getInt64Ty());
  B.SetInsertPoint(&I);
  Value *Numerator = GetMagnitude(Dividend);
  Value *Product = B.CreateMul(B.CreateZExt(Numerator, B.getInt64Ty()), Reciprocal);
  Value *Estimate = B.CreateTrunc(B.CreateLShr(Product, 32), I.getType());
  Value *IsTooSmall =
      B.CreateICmpUGE(B.CreateSub(Numerator, B.CreateMul(Estimate, Magnitude)), Magnitude);
  Value *Result = B.CreateAdd(Estimate, B.CreateZExt(IsTooSmall, I.getType()));
  if (IsSigned)
    Result =
        B.CreateSelect(B.CreateIsNeg(B.CreateXor(Dividend, Divisor)), B.CreateNeg(Result), Result);
  if (is_contained({Instruction::SRem, Instruction::URem}, I.getOpcode()))
    Result = B.CreateSub(Dividend, B.CreateMul(Result, Divisor));
  I.replaceAllUsesWith(Result);
  return true;
}

bool Q7::canonicalizeIdioms(Loop &L, LoopStandardAnalysisResults &Analyses) {
  if (!L.isInnermost())
    return false;
  SmallVector<Instruction *> Replaced;
  Int64Splitter Splitter(L);
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (isa<LoadInst>(I)
              ? promoteSelectedElement(cast<LoadInst>(I), L, Analyses)
              : Splitter.splitInstruction(I) || expandInvariantDivision(I, L, Analyses))
        Replaced.push_back(&I);
  SmallVector<WeakTrackingVH> Operands;
  for (Instruction *I : Replaced) {
    Operands.append(I->op_begin(), I->op_end());
    I->eraseFromParent();
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Operands);
  return count_if(L.blocks(), [](BasicBlock *Block) { return removeUnreachableDefault(*Block); }) ||
         !Replaced.empty();
}
