// clang makes library calls of the _Float16 built-ins that could set errno, such as sqrtf16, and no
// library has those functions. The code generator expands LLVM's intrinsics of the same names.

#include "llvm-target/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Returns the value of Call, a call to the function Stem with the suffix f16.
static Value *expandCall(CallInst &Call, StringRef Stem) {
  IRBuilder Builder(&Call);
  SmallVector<Value *> Arguments(Call.args());
  Type *Half = Builder.getHalfTy();
  if (Stem == "fmod")
    return Builder.CreateFRem(Arguments[0], Arguments[1]);
  if (Stem == "sincos") {
    Builder.CreateStore(Builder.CreateUnaryIntrinsic(Intrinsic::sin, Arguments[0]), Arguments[1]);
    return Builder.CreateStore(Builder.CreateUnaryIntrinsic(Intrinsic::cos, Arguments[0]),
                               Arguments[2]);
  }
  if (Stem == "nan" || Stem == "nans") // the payload is implementation-defined
    return Stem == "nan" ? ConstantFP::getQNaN(Half) : ConstantFP::getSNaN(Half);
  return Builder.CreateIntrinsic(Half, Intrinsic::lookupIntrinsicID(("llvm." + Stem).str()),
                                 Arguments);
}

/// The type of the built-in, or null if Stem names none that clang turns into a call.
static FunctionType *getSignature(LLVMContext &Context, StringRef Stem) {
  Type *Half = Type::getHalfTy(Context), *Pointer = PointerType::getUnqual(Context);
  if (is_contained({"acos", "asin", "atan", "cos", "cosh", "exp", "exp10", "exp2", "log", "log10",
                    "log2", "sin", "sinh", "sqrt", "tan", "tanh"},
                   Stem))
    return FunctionType::get(Half, Half, false);
  if (is_contained({"atan2", "fmod", "pow"}, Stem))
    return FunctionType::get(Half, {Half, Half}, false);
  if (Stem == "fma")
    return FunctionType::get(Half, {Half, Half, Half}, false);
  if (Stem == "ldexp")
    return FunctionType::get(Half, {Half, Type::getInt32Ty(Context)}, false);
  if (Stem == "sincos")
    return FunctionType::get(Type::getVoidTy(Context), {Half, Pointer, Pointer}, false);
  return Stem == "nan" || Stem == "nans" ? FunctionType::get(Half, Pointer, false) : nullptr;
}

PreservedAnalyses Q7::HalfBuiltinsPass::run(Module &M, ModuleAnalysisManager &) {
  bool Changed = false;
  for (Function &F : M) {
    StringRef Stem = F.getName();
    if (!F.isDeclaration() || !Stem.consume_back("f16") ||
        F.getFunctionType() != getSignature(M.getContext(), Stem))
      continue;
    for (User *Each : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<CallInst>(Each); Call && Call->getCalledFunction() == &F) {
        Call->replaceAllUsesWith(expandCall(*Call, Stem));
        Call->eraseFromParent();
        Changed = true;
      }
  }
  return getPreservedAnalyses(Changed);
}
