// Lowers thread-local variables to ordinary globals, as there is one thread, and __builtin_setjmp
// and __builtin_longjmp to calls of setjmp and longjmp.

#include "llvm-target/Passes.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {

constexpr unsigned JumpBufferWords = 9; // as <machine/setjmp.h>

/// The built-in's buffer has only five words, so its second one points at a real jmp_buf.
Value *createJumpBufferSlotAddress(IRBuilder<> &B, CallInst &Call) {
  return B.CreateConstGEP1_32(B.getPtrTy(), Call.getArgOperand(0), 1);
}

Value *lowerIntrinsicCall(CallInst &Call) {
  IRBuilder<> B(&Call);
  Module &M = *Call.getModule();
  switch (Call.getIntrinsicID()) {
  case Intrinsic::eh_sjlj_setjmp: {
    Value *Buffer = IRBuilder<>(&Call.getFunction()->front().front())
                        .CreateAlloca(ArrayType::get(B.getInt32Ty(), JumpBufferWords));
    B.CreateStore(Buffer, createJumpBufferSlotAddress(B, Call));
    CallInst *SetJmp =
        B.CreateCall(M.getOrInsertFunction("setjmp", B.getInt32Ty(), B.getPtrTy()), Buffer);
    SetJmp->setCanReturnTwice();
    return SetJmp;
  }
  case Intrinsic::eh_sjlj_longjmp:
    return B.CreateCall(
        M.getOrInsertFunction("longjmp", B.getVoidTy(), B.getPtrTy(), B.getInt32Ty()),
        {B.CreateLoad(B.getPtrTy(), createJumpBufferSlotAddress(B, Call)), B.getInt32(1)});
  case Intrinsic::threadlocal_address:
    return Call.getArgOperand(0);
  default:
    M.getContext().diagnose(DiagnosticInfoUnsupported(
        *Call.getFunction(), "the Q7 has no thread pointer and no unwinder", Call.getDebugLoc()));
    return PoisonValue::get(Call.getType());
  }
}

} // namespace

PreservedAnalyses Q7::LowerTLSAndSjLjPass::run(Module &M, ModuleAnalysisManager &) {
  for (GlobalValue &Global : M.global_values())
    Global.setThreadLocal(false);
  for (Function &F : M) {
    if (!is_contained({Intrinsic::threadlocal_address, Intrinsic::thread_pointer,
                       Intrinsic::eh_return_i32, Intrinsic::eh_sjlj_setjmp,
                       Intrinsic::eh_sjlj_longjmp},
                      F.getIntrinsicID()))
      continue;
    for (User *Use : make_early_inc_range(F.users())) {
      auto &Call = cast<CallInst>(*Use);
      Call.replaceAllUsesWith(lowerIntrinsicCall(Call));
      Call.eraseFromParent();
    }
  }
  return PreservedAnalyses::none();
}
