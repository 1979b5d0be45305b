// Loop metadata stops only the loop vectorizers, and is lost when the loop is fully unrolled. So
// while the optimizer runs, each load in a scalar loop takes its address from an opaque call. No
// pass can then prove the address dereferenceable, or adjacent to another, and so none speculates,
// widens or merges the load, or replaces the loop with a call such as strlen.

#include "llvm-target/Transforms/ExactLoads.h"
#include "llvm-target/Passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

static constexpr StringLiteral LoopMarker = "llvm.q7.scalar.loop",
                               OpaqueAddress = "llvm.q7.opaque.address",
                               HasScalarLoops = "q7.scalar_loops";
static constexpr char VectorWidth[] = "llvm.loop.vectorize.width";

static bool isCallTo(const Value *V, StringRef Name) {
  const auto *Call = dyn_cast<CallInst>(V);
  return Call && Call->getCalledOperand()->getName() == Name;
}

static SmallVector<CallInst *> findCalls(Function &F, StringRef Name) {
  SmallVector<CallInst *> Calls;
  if (!F.getParent()->getFunction(Name))
    return Calls;
  for (Instruction &I : instructions(F))
    if (isCallTo(&I, Name))
      Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

/// Local variables must remain promotable to registers, and constants foldable.
static bool needsOpaqueAddress(Value *Address) {
  const Value *Object = getUnderlyingObject(Address);
  const auto *Global = dyn_cast<GlobalVariable>(Object);
  return !isa<AllocaInst>(Object) && !isCallTo(Address, OpaqueAddress) &&
         !(Global && Global->isConstant() && isa<Constant>(Address)) &&
         Address->getType()->getPointerAddressSpace() == 0;
}

static void hideAddress(LoadInst &Load) {
  Type *Pointer = Load.getPointerOperandType();
  FunctionCallee Opaque = Load.getModule()->getOrInsertFunction(OpaqueAddress, Pointer, Pointer);
  auto &Declaration = cast<Function>(*Opaque.getCallee());
  Declaration.setDoesNotAccessMemory();
  Declaration.setDoesNotThrow();
  Declaration.setWillReturn();
  Load.setOperand(0, IRBuilder<>(&Load).CreateCall(Opaque, Load.getPointerOperand()));
}

static void removeOpaqueAddress(CallInst &Call) {
  Call.replaceAllUsesWith(Call.getArgOperand(0));
  Call.eraseFromParent();
}

void Q7::markScalarLoop(BasicBlock &Header) {
  IRBuilder<> Builder(&Header, Header.getFirstInsertionPt());
  Module &M = *Header.getModule();
  M.setModuleFlag(Module::Max, HasScalarLoops, 1U);
  Builder.CreateCall(M.getOrInsertFunction(LoopMarker, Builder.getVoidTy()));
}

/// Runs again after each round of inlining, which brings new loads into the loops.
PreservedAnalyses Q7::HideAddressesPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  if (!F.getParent()->getModuleFlag(HasScalarLoops))
    return PreservedAnalyses::all();
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  for (CallInst *Marker : findCalls(F, LoopMarker)) {
    if (Loops.isLoopHeader(Marker->getParent()))
      addStringMetadataToLoop(Loops.getLoopFor(Marker->getParent()), VectorWidth, 1);
    Marker->eraseFromParent();
  }
  for (CallInst *Call : findCalls(F, OpaqueAddress))
    if (!needsOpaqueAddress(Call->getArgOperand(0)))
      removeOpaqueAddress(*Call);
  for (BasicBlock &Block : F) {
    const Loop *L = Loops.getLoopFor(&Block);
    if (!L || getOptionalIntLoopAttribute(L, VectorWidth) != 1)
      continue;
    for (Instruction &I : Block)
      if (auto *Load = dyn_cast<LoadInst>(&I);
          Load && needsOpaqueAddress(Load->getPointerOperand()))
        hideAddress(*Load);
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

/// The code generator needs the addresses. Two attributes make it keep the loads as they are.
PreservedAnalyses Q7::RestoreAddressesPass::run(Function &F, FunctionAnalysisManager &) {
  SmallVector<CallInst *> Calls = findCalls(F, OpaqueAddress);
  if (Calls.empty())
    return PreservedAnalyses::all();
  for (CallInst *Call : Calls)
    removeOpaqueAddress(*Call);
  F.addFnAttr(Attribute::NoImplicitFloat); // no scalar accesses merge into a vector access
  F.addFnAttr(Attribute::SanitizeThread);  // LLVM's switch against the speculation of loads
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
