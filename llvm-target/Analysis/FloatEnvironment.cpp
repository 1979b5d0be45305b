#include "llvm-target/Analysis/FloatEnvironment.h"
#include "lib/isa/intrinsics.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

/// Doubles are software, which ignores the environment.
static bool isHardwareFloat(const Type *Ty) {
  return Ty->getScalarType()->isFloatTy() || Ty->getScalarType()->isHalfTy();
}

bool Q7::dependsOnFloatEnvironment(const Instruction &I) {
  if (isa<FCmpInst>(I))
    return isHardwareFloat(I.getOperand(0)->getType()) &&
           I.getFunction()->hasFnAttribute(FloatAttribute::ExactFlags);
  if (isa<FPToSIInst, FPToUIInst>(I))
    return isHardwareFloat(I.getOperand(0)->getType());
  if (isa<BinaryOperator, SIToFPInst, UIToFPInst, FPTruncInst>(I))
    return isHardwareFloat(I.getType());
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !Callee->isDeclaration() || Call->isMustTailCall())
    return false;
  if (std::optional<q7_opcode> Opcode = getIntrinsicOpcode(Callee))
    return q7_operation_infos[*Opcode].uses_float_state && Callee->doesNotAccessMemory();
  // The optimizer folds and merges calls of the math library, and of const functions.
  if (!Callee->isIntrinsic())
    return Call->arg_size() && isHardwareFloat(Call->getArgOperand(0)->getType()) &&
           !Call->getType()->isVoidTy() && !Callee->getName().starts_with("q7.");
  return is_contained({Intrinsic::fma, Intrinsic::fmuladd, Intrinsic::sqrt, Intrinsic::rint,
                       Intrinsic::nearbyint, Intrinsic::lrint, Intrinsic::llrint, Intrinsic::ldexp,
                       Intrinsic::powi, Intrinsic::vector_reduce_fadd,
                       Intrinsic::vector_reduce_fmul},
                      Callee->getIntrinsicID()) &&
         isHardwareFloat(Call->getArgOperand(0)->getType());
}
