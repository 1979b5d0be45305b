// Orders floating-point operations with accesses to FCR and FSR. LLVM treats an operation as a pure
// function of its operands. A fence is an identity function that reads the environment: with one on
// an operand and one on the result, the operation cannot be merged, moved or folded across a
// barrier. Both fences move only where no barrier intervenes, so removing all of them and inserting
// them again preserves the order.
//
//   fesetround(m); y = a + b;   =>   fesetround(m); y = fence(fence(a) + b);

#include "llvm-target/Analysis/FloatEnvironment.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Transforms/Float/FloatBarriers.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::Q7;

namespace {

enum class FenceStage {
  Simplification, // loops may yet be unrolled, and functions inlined
  Vectorization,  // a loop without a barrier has no fences
  Emission        // the same, and the fences take the form that the code generator respects
};

constexpr StringLiteral FencePrefix = "llvm.q7_float_fence.";
/// LLVM may fully unroll, or evaluate, a loop of up to this many iterations.
constexpr unsigned MaxUnrolledTripCount = 128;

bool removeFences(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->getCalledOperand()->getName().starts_with(FencePrefix)) {
      Call->replaceAllUsesWith(Call->getArgOperand(0));
      Call->eraseFromParent();
      Changed = true;
    }
  return Changed;
}

/// Whether I has constant operands, and the same result in every rounding mode without a flag.
bool isExactConstant(Instruction &I) {
  using namespace PatternMatch;
  const APFloat *Left, *Right;
  const APInt *Integer;
  constexpr RoundingMode Mode = RoundingMode::TowardNegative;
  if (isa<FPToSIInst, FPToUIInst>(I))
    return match(I.getOperand(0), m_APFloat(Left)) &&
           !I.getFunction()->hasFnAttribute(FloatAttribute::ExactFlags);
  if (!I.getType()->isFPOrFPVectorTy() || isa<CallInst>(I))
    return false;
  const fltSemantics &Semantics = I.getType()->getScalarType()->getFltSemantics();
  if (match(I.getOperand(0), m_APInt(Integer)))
    return APFloat(Semantics).convertFromAPInt(*Integer, isa<SIToFPInst>(I), Mode) == APFloat::opOK;
  if (!match(I.getOperand(0), m_APFloat(Left)))
    return false;
  APFloat Result = *Left;
  if (bool LosesBits; isa<FPTruncInst>(I))
    return Result.convert(Semantics, Mode, &LosesBits) == APFloat::opOK;
  if (!match(I.getOperand(1), m_APFloat(Right)))
    return false;
  // A sum that cancels is -0 only when rounding downward.
  switch (I.getOpcode()) {
  case Instruction::FAdd:
    return Result.add(*Right, Mode) == APFloat::opOK && !Result.isNegZero();
  case Instruction::FSub:
    return Result.subtract(*Right, Mode) == APFloat::opOK && !Result.isNegZero();
  case Instruction::FMul:
    return Result.multiply(*Right, Mode) == APFloat::opOK;
  case Instruction::FDiv:
    return Result.divide(*Right, Mode) == APFloat::opOK;
  default:
    return Result.mod(*Right) == APFloat::opOK;
  }
}

class FenceInserter {
public:
  FenceInserter(Function &F, FunctionAnalysisManager &Analyses, FenceStage Stage)
      : F(F), Analyses(Analyses), Loops(Analyses.getResult<LoopAnalysis>(F)), Stage(Stage),
        HasBarrier(F.hasFnAttribute(FloatAttribute::Barrier)),
        HasDynamicRounding(F.hasFnAttribute(FloatAttribute::DynamicRounding)),
        HasExactFlags(F.hasFnAttribute(FloatAttribute::ExactFlags)) {}

  void run() {
    findBarriers();
    for (BasicBlock *Block : ReversePostOrderTraversal(&F))
      for (Instruction &I : make_early_inc_range(*Block))
        classifyInstruction(I);
    // Fences are users and operands too, so all are chosen before any is inserted.
    SmallVector<Use *> Operands;
    SmallVector<Instruction *> Results;
    for (Instruction *I : Ordered) {
      if (Use *Operand = chooseOperand(*I))
        Operands.push_back(Operand);
      if (needsResultFence(*I))
        Results.push_back(I);
    }
    for (Use *Operand : Operands)
      Operand->set(createFence(Operand->get(), cast<Instruction>(Operand->getUser())));
    for (Instruction *I : Results) {
      SmallVector<Use *> Uses(make_pointer_range(I->uses()));
      Value *Fence = createFence(I, I->getNextNode());
      for (Use *U : Uses)
        U->set(Fence);
    }
  }

private:
  void findBarriers() {
    unsigned Segment = 0;
    for (BasicBlock &Block : F) {
      Segment++;
      for (Instruction &I : Block) {
        Segments[&I] = Segment;
        if (!isFloatBarrier(I, Analyses))
          continue;
        Barriers.insert(&I);
        Segment++;
        for (Loop *L = Loops.getLoopFor(&Block); L; L = L->getParentLoop())
          LoopsWithBarriers.insert(L);
      }
    }
  }

  void classifyInstruction(Instruction &I) {
    Loop *L = Loops.getLoopFor(I.getParent());
    if (L && ((isa<PHINode>(I) && I.getParent() == L->getHeader()) ||
              any_of(I.operands(), [&](Value *Operand) {
                return LoopVariantValues.contains(Operand) &&
                       L->contains(cast<Instruction>(Operand));
              })))
      LoopVariantValues.insert(&I);
    if (auto *Call = dyn_cast<CallBase>(&I))
      exposeDependence(Call->getCalledFunction());
    if (!dependsOnFloatEnvironment(I))
      return;
    if (isExactConstant(I))
      if (Constant *Folded = ConstantFoldInstruction(&I, F.getDataLayout())) {
        I.replaceAllUsesWith(Folded);
        LoopVariantValues.erase(&I);
        I.eraseFromParent();
        return;
      }
    if (needsOrder(I, L))
      Ordered.insert(&I);
  }

  /// Calls of a function that was inferred to be pure must not be merged either.
  static void exposeDependence(Function *Callee) {
    if (!Callee || !Callee->hasFnAttribute(FloatAttribute::Dependent))
      return;
    Callee->setMemoryEffects(Callee->getMemoryEffects() |
                             MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref));
  }

  bool needsOrder(Instruction &I, Loop *L) {
    if (LoopsWithBarriers.contains(L))
      return true;
    if (HasExactFlags)
      return Stage == FenceStage::Simplification || F.hasFnAttribute(FloatAttribute::Strict) ||
             !runsInEveryIteration(I, L);
    if (!L) // Without a barrier, only the folding of constants remains to be prevented.
      return HasBarrier || Stage == FenceStage::Simplification ||
             all_of(getInputs(I), IsaPred<Constant>);
    if (Stage != FenceStage::Simplification || (!HasBarrier && !HasDynamicRounding))
      return false;
    // I stays in the loop without a fence, unless it can be hoisted or sunk, or the loop unrolled.
    if (!LoopVariantValues.contains(&I) ||
        none_of(I.users(), [&](User *U) { return L->contains(cast<Instruction>(U)); }))
      return true;
    unsigned TripCount =
        Analyses.getResult<ScalarEvolutionAnalysis>(F).getSmallConstantMaxTripCount(L);
    return TripCount && TripCount <= MaxUnrolledTripCount;
  }

  /// Whether I is a used operation that vectorizing or pipelining L cannot make speculative.
  bool runsInEveryIteration(Instruction &I, Loop *L) {
    BasicBlock *Latch = L ? L->getLoopLatch() : nullptr;
    return Latch && L->getExitingBlock() == Latch && !I.use_empty() &&
           Analyses.getResult<DominatorTreeAnalysis>(F).dominates(I.getParent(), Latch);
  }

  static User::op_range getInputs(Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    return Call ? Call->args() : I.operands();
  }

  /// Whether the neighbor, an operand or a user of I, already stays on I's side of every barrier.
  bool isOrderedNeighbor(Value *Neighbor, Instruction &I) {
    auto *Other = dyn_cast<Instruction>(Neighbor);
    if (!Other || Segments.lookup(Other) != Segments.lookup(&I))
      return false;
    if (Ordered.contains(Other))
      return !HasExactFlags;
    // The code generator keeps memory accesses in order with calls.
    if (Stage != FenceStage::Emission || HasExactFlags)
      return false;
    if (auto *Load = dyn_cast<LoadInst>(Other)) {
      auto *Global = dyn_cast<GlobalVariable>(getUnderlyingObject(Load->getPointerOperand()));
      return !Global || !Global->isConstant();
    }
    return isa<StoreInst, ReturnInst>(Other) || Barriers.contains(Other);
  }

  /// One fenced operand is enough, and a constant is more useful to the optimizer without one.
  Use *chooseOperand(Instruction &I) {
    Use *Chosen = nullptr;
    for (Use &Operand : getInputs(I)) {
      if (isOrderedNeighbor(Operand, I))
        return nullptr;
      if (!Chosen || (isa<Constant>(Chosen->get()) && !isa<Constant>(Operand)))
        Chosen = &Operand;
    }
    return Chosen;
  }

  bool needsResultFence(Instruction &I) {
    if (!I.getType()->isSingleValueType())
      return false;
    return HasExactFlags || !all_of(I.users(), [&](User *U) { return isOrderedNeighbor(U, I); });
  }

  Value *createFence(Value *Fenced, Instruction *Before) {
    IRBuilder Builder(Before);
    Type *Ty = Fenced->getType();
    auto *Signature = FunctionType::get(Ty, Ty, false);
    if (Stage != FenceStage::Emission)
      return Builder.CreateCall(declareFence(Signature), Fenced);

    uint64_t Bits = Ty->getPrimitiveSizeInBits();
    bool IsVectorRegister =
        Ty->isFloatTy() || Ty->isHalfTy() || (Bits == 512 && Ty->getScalarSizeInBits() <= 32);
    if (F.getParent()->getTargetTriple().getArch() == Triple::xtensa &&
        (IsVectorRegister || (Ty->isIntegerTy() && Bits <= 32)))
      return Builder.CreateCall(InlineAsm::get(Signature, "", IsVectorRegister ? "=v,0" : "=a,0",
                                               /*hasSideEffects=*/true),
                                Fenced);
    Value *Slot = IRBuilder(&F.getEntryBlock().front()).CreateAlloca(Ty);
    Builder.CreateStore(Fenced, Slot, /*isVolatile=*/true);
    return Builder.CreateLoad(Ty, Slot, /*isVolatile=*/true);
  }

  FunctionCallee declareFence(FunctionType *Signature) {
    std::string Name(FencePrefix);
    raw_string_ostream(Name) << *Signature->getReturnType();
    FunctionCallee Callee = F.getParent()->getOrInsertFunction(Name, Signature);
    auto *Declaration = cast<Function>(Callee.getCallee());
    Declaration->setMemoryEffects(
        MemoryEffects::inaccessibleMemOnly(HasExactFlags ? ModRefInfo::ModRef : ModRefInfo::Ref));
    for (auto Kind : {Attribute::NoCallback, Attribute::NoFree, Attribute::NoSync,
                      Attribute::NoUnwind, Attribute::WillReturn})
      Declaration->addFnAttr(Kind);
    if (!HasExactFlags)
      Declaration->addFnAttr(Attribute::Speculatable);
    return Callee;
  }

  Function &F;
  FunctionAnalysisManager &Analyses;
  LoopInfo &Loops;
  FenceStage Stage;
  bool HasBarrier, HasDynamicRounding, HasExactFlags;
  /// Instructions of one block with no barrier between them have the same number.
  DenseMap<const Instruction *, unsigned> Segments;
  SmallPtrSet<const Instruction *, 8> Barriers;
  SmallPtrSet<const Loop *, 8> LoopsWithBarriers;
  /// The instructions that depend on a phi of their loop's header.
  SmallPtrSet<const Value *, 32> LoopVariantValues;
  SetVector<Instruction *> Ordered;
};

} // namespace

/// Replaces the fences of F with those that Stage needs. Returns whether F changed.
static bool updateFloatFences(Function &F, FunctionAnalysisManager &Analyses, FenceStage Stage) {
  if (!F.hasFnAttribute(FloatAttribute::Dependent))
    return false;
  bool Changed = removeFences(F);
  if (!F.hasFnAttribute(FloatAttribute::Exposed) &&
      !F.hasFnAttribute(FloatAttribute::DynamicRounding))
    return Changed;
  if (Changed)
    Analyses.invalidate(F, PreservedAnalyses::allInSet<CFGAnalyses>());
  FenceInserter(F, Analyses, Stage).run();
  return true;
}

PreservedAnalyses Q7::FloatFencesPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  return getPreservedAnalyses(updateFloatFences(F, Analyses, FenceStage::Simplification));
}

PreservedAnalyses Q7::VectorFloatFencesPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  return getPreservedAnalyses(updateFloatFences(F, Analyses, FenceStage::Vectorization));
}

PreservedAnalyses Q7::FinalFloatFencesPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  return getPreservedAnalyses(updateFloatFences(F, Analyses, FenceStage::Emission));
}
