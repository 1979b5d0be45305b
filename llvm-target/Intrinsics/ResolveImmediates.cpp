// Expands each pending intrinsic call once its immediates are constants, and reports those that
// never become constants.
//
//   %r = call {<32 x i16>} @q7.pending.IVP_SRAINX16(<32 x i16> %v, i32 3)
// becomes
//   %r = ashr <32 x i16> %v, splat (i16 3)

#include "lib/isa/constants.h"
#include "llvm-target/Intrinsics/Dialect.h"
#include "llvm-target/Intrinsics/OpaqueTypes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace {

constexpr StringLiteral PassesImmediateAttribute = "q7-passes-immediate";

SmallVector<CallInst *> findPendingCalls(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Q7::getPendingIntrinsic(Call->getCalledFunction()))
      Calls.push_back(Call);
  return Calls;
}

/// Without optimization, the arguments of an inlined helper are still in memory.
void propagateConstants(Function &F) {
  SmallVector<AllocaInst *> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Slot = dyn_cast<AllocaInst>(&I))
      if (Slot->getAllocatedType()->isIntegerTy() && isAllocaPromotable(Slot))
        Variables.push_back(Slot);
  DominatorTree Dominators(F);
  PromoteMemToReg(Variables, Dominators);
  do
    for (BasicBlock &Block : F)
      SimplifyInstructionsInBlock(&Block);
  while (removeUnreachableBlocks(F));
}

/// A function that passes a variable toward an immediate operand compiles only when inlined.
void markCallersInline(Function &Callee) {
  auto IsVariable = [](Value *V) { return V->getType()->isIntegerTy() && !isa<Constant>(V); };
  for (User *Each : Callee.users()) {
    auto *Call = dyn_cast<CallBase>(Each);
    Function *Helper = Call && any_of(Call->args(), IsVariable) ? Call->getFunction() : nullptr;
    // At -O0, clang adds noinline and optnone to every function.
    if (!Helper || !Helper->isDiscardableIfUnused() ||
        Helper->hasFnAttribute(PassesImmediateAttribute) ||
        (Helper->hasFnAttribute(Attribute::NoInline) && !Helper->hasOptNone()))
      continue;
    Helper->removeFnAttr(Attribute::OptimizeNone);
    Helper->removeFnAttr(Attribute::NoInline);
    Helper->addFnAttr(Attribute::AlwaysInline);
    Helper->addFnAttr(PassesImmediateAttribute);
    markCallersInline(*Helper);
  }
}

} // namespace

void Q7::markImmediateHelpersInline(Module &M) {
  for (Function &F : M)
    if (getPendingIntrinsic(&F))
      markCallersInline(F);
}

bool Q7::resolveImmediates(Function &F, bool UseEquivalentIR, bool IsFinal) {
  bool Changed = IsFinal && !findPendingCalls(F).empty();
  if (Changed)
    propagateConstants(F);
  for (CallInst *Call : findPendingCalls(F)) {
    Value *Results = expandPendingCall(*Call, UseEquivalentIR, IsFinal);
    if (!Results)
      continue;
    for (User *Each : make_early_inc_range(Call->users()))
      if (auto *Part = dyn_cast<ExtractValueInst>(Each)) {
        Part->replaceAllUsesWith(FindInsertedValue(Results, Part->getIndices()));
        Part->eraseFromParent();
      }
    Call->replaceAllUsesWith(Results);
    Call->eraseFromParent();
    RecursivelyDeleteTriviallyDeadInstructions(Results);
    Changed = true;
  }
  return Changed;
}

bool Q7::needsConstantIndex(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (Call && Q7::getPendingIntrinsic(Call->getCalledFunction()))
    return true;
  const Value *Address = getLoadStorePointerOperand(&I);
  if (!Address || !isa<AllocaInst>(getUnderlyingObject(Address)) ||
      isa<AllocaInst>(Address->stripInBoundsConstantOffsets()))
    return false;
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return Store->getValueOperand()->getType()->getPrimitiveSizeInBits() > 8 * Q7_VECTOR_BYTES ||
           matchToCType(Store->getValueOperand());
  return I.getType()->isVectorTy() && any_of(I.users(), matchToOpaqueType);
}
