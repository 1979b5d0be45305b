// Replaces calls of lrintf, lroundf and fmaf with LLVM intrinsics. clang emits calls because they
// may set errno, which those of the Q7 C library never do.

#include "llvm-target/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static bool replaceCalls(Function *Callee, Intrinsic::ID Replacement, ArrayRef<Type *> Types) {
  if (!Callee || !Callee->isDeclaration() ||
      Callee->getFunctionType() != Intrinsic::getType(Callee->getContext(), Replacement, Types))
    return false;
  bool Changed = false;
  for (User *Use : make_early_inc_range(Callee->users())) {
    auto *Call = dyn_cast<CallInst>(Use);
    if (!Call || Call->getCalledFunction() != Callee || Call->isNoBuiltin() || Call->isStrictFP() ||
        Call->isMustTailCall())
      continue;
    Call->replaceAllUsesWith(
        IRBuilder(Call).CreateIntrinsic(Replacement, Types, SmallVector<Value *>(Call->args())));
    Call->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

PreservedAnalyses Q7::MathCallsPass::run(Module &M, ModuleAnalysisManager &) {
  Type *Long = Type::getInt32Ty(M.getContext()), *Float = Type::getFloatTy(M.getContext());
  bool Changed = replaceCalls(M.getFunction("lrintf"), Intrinsic::lrint, {Long, Float});
  Changed |= replaceCalls(M.getFunction("lroundf"), Intrinsic::lround, {Long, Float});
  Changed |= replaceCalls(M.getFunction("fmaf"), Intrinsic::fma, Float);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
