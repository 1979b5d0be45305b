// Lowers the marker calls of pragmas: no_reorder to a memory barrier, and loop_count to llvm.assume
// calls on the trip count.

#include "llvm-target/Intrinsics/Dialect.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

static constexpr StringLiteral NoReorder = Q7_INTRINSIC_PREFIX "no_reorder",
                               LoopCount = Q7_INTRINSIC_PREFIX "loop_count", Barrier = "q7.barrier";

static SmallVector<CallInst *> findCallsTo(StringRef Name, const Function &F) {
  SmallVector<CallInst *> Calls;
  if (const Function *Marker = F.getParent()->getFunction(Name); Marker && !Marker->use_empty())
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallInst>(&I); Call && Call->getCalledOperand() == Marker)
        Calls.push_back(const_cast<CallInst *>(Call));
  return Calls;
}

bool Q7::prepareBarriers(Module &M) {
  if (!M.getFunction(NoReorder))
    return false;
  FunctionCallee Callee =
      M.getOrInsertFunction(Barrier, FunctionType::get(Type::getVoidTy(M.getContext()), true));
  for (Function &F : M)
    for (CallInst *Marker : findCallsTo(NoReorder, F)) {
      // A call can access the memory of a restrict parameter only if it receives that pointer.
      SmallVector<Value *> Pointers;
      for (Argument &Parameter : F.args())
        if (Parameter.getType()->isPointerTy())
          Pointers.push_back(&Parameter);
      CallInst *Call = IRBuilder(Marker).CreateCall(Callee, Pointers);
      Call->setDoesNotThrow();
      for (unsigned Ordinal = 0; Ordinal < Pointers.size(); Ordinal++)
        Call->addParamAttr(Ordinal,
                           Attribute::getWithCaptureInfo(M.getContext(), CaptureInfo::none()));
      Marker->eraseFromParent();
    }
  return true;
}

bool Q7::lowerBarriers(Function &F) {
  SmallVector<CallInst *> Calls = findCallsTo(Barrier, F);
  for (CallInst *Call : Calls) {
    IRBuilder Builder(Call);
    Builder.CreateCall(InlineAsm::get(FunctionType::get(Builder.getVoidTy(), false), "",
                                      "~{memory}",
                                      /*hasSideEffects=*/true));
    Call->eraseFromParent();
  }
  return !Calls.empty();
}

bool Q7::hasLoopCounts(const Function &F) { return !findCallsTo(LoopCount, F).empty(); }

/// L is not rotated yet, so its body executes once per backedge.
static void assumeCount(CallInst &Marker, const Loop &L, ScalarEvolution &Evolution,
                        AssumptionCache &Assumptions) {
  BasicBlock *Preheader = L.getLoopPreheader(), *Latch = L.getLoopLatch();
  if (!Preheader || !Latch || L.getExitingBlock() != L.getHeader() ||
      Marker.getParent() == L.getHeader() ||
      Marker.getParent()->getSinglePredecessor() != L.getHeader())
    return;
  const SCEV *TripCount = Evolution.getBackedgeTakenCount(&L);
  SCEVExpander Expander(Evolution, "trips");
  if (isa<SCEVCouldNotCompute>(TripCount) ||
      !Expander.isSafeToExpandAt(TripCount, Preheader->getTerminator()))
    return;
  IRBuilder Builder(Preheader->getTerminator());
  Value *Count = Builder.CreateZExtOrTrunc(
      Expander.expandCodeFor(TripCount, nullptr, Preheader->getTerminator()), Builder.getInt32Ty());
  auto AddAssumption = [&](Value *Condition) {
    Assumptions.registerAssumption(cast<AssumeInst>(Builder.CreateAssumption(Condition)));
  };
  auto GetArgument = [&](unsigned Ordinal) {
    return cast<ConstantInt>(Marker.getArgOperand(Ordinal));
  };
  if (!GetArgument(0)->isZero())
    AddAssumption(Builder.CreateICmpUGE(Count, GetArgument(0)));
  if (!GetArgument(1)->isMaxValue(/*IsSigned=*/true))
    AddAssumption(Builder.CreateICmpULE(Count, GetArgument(1)));
  if (GetArgument(2)->getZExtValue() > 1)
    AddAssumption(Builder.CreateIsNull(Builder.CreateURem(Count, GetArgument(2))));
}

bool Q7::applyLoopCounts(Function &F, LoopInfo *Loops, ScalarEvolution *Evolution,
                         AssumptionCache *Assumptions) {
  assert((!Loops || (Evolution && Assumptions)) && "Loops requires the other two analyses");
  SmallVector<CallInst *> Markers = findCallsTo(LoopCount, F);
  for (CallInst *Marker : Markers) {
    if (const Loop *L = Loops ? Loops->getLoopFor(Marker->getParent()) : nullptr)
      assumeCount(*Marker, *L, *Evolution, *Assumptions);
    Marker->eraseFromParent();
  }
  return !Markers.empty();
}
