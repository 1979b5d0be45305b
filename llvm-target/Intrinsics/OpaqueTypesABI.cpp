// Accumulators, alignment registers and gather results are passed and returned in their own files.

#include "llvm-target/Intrinsics/OpaqueTypes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace {

/// A signature whose inreg vectors are replaced with opaque register types, and its attributes
/// without inreg.
struct OpaqueSignature {
  OpaqueSignature(FunctionType *CType, AttributeList Original) : Attributes(Original) {
    auto GetPassedType = [&](Type *Ty, unsigned Index) {
      if (!Ty->isVectorTy() || !Original.hasAttributeAtIndex(Index, Attribute::InReg))
        return Ty;
      Attributes = Attributes.removeAttributesAtIndex(Ty->getContext(), Index);
      return Q7::getOpaqueTypeFor(Ty);
    };
    SmallVector<Type *> Parameters;
    for (auto [Number, Parameter] : enumerate(CType->params()))
      Parameters.push_back(GetPassedType(Parameter, AttributeList::FirstArgIndex + Number));
    Opaque = FunctionType::get(GetPassedType(CType->getReturnType(), AttributeList::ReturnIndex),
                               Parameters, CType->isVarArg());
  }

  FunctionType *Opaque;
  AttributeList Attributes;
};

bool rewriteCall(CallBase &Call) {
  if (Call.isInlineAsm() && isa<CallInst>(Call))
    return Q7::passOpaqueTypesToInlineAsm(cast<CallInst>(Call));
  OpaqueSignature New(Call.getFunctionType(), Call.getAttributes());
  if (New.Opaque == Call.getFunctionType())
    return false;
  IRBuilder<> Builder(&Call);
  for (auto [Argument, Parameter] : zip(Call.args(), New.Opaque->params()))
    if (Argument->getType() != Parameter)
      Argument.set(Q7::convertToOpaqueType(Builder, Argument));

  Type *CType = Call.getType();
  Call.mutateFunctionType(New.Opaque);
  Call.setAttributes(New.Attributes);
  if (Call.getType() == CType)
    return true;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call)) {
    SplitEdge(Invoke->getParent(), Invoke->getNormalDest());
    Builder.SetInsertPoint(Invoke->getNormalDest()->getFirstInsertionPt());
  } else {
    Builder.SetInsertPoint(Call.getNextNode());
  }
  Value *Result = Q7::convertToCType(Builder, &Call, CType);
  Call.replaceUsesWithIf(Result, [&](Use &U) { return U.getUser() != Result; });
  return true;
}

bool rewriteFunction(Function &Old) {
  OpaqueSignature New(Old.getFunctionType(), Old.getAttributes());
  if (New.Opaque == Old.getFunctionType())
    return false;
  Function *F = Function::Create(New.Opaque, Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), F);
  F->copyAttributesFrom(&Old);
  F->copyMetadata(&Old, 0);
  F->setComdat(Old.getComdat());
  F->setAttributes(New.Attributes);
  F->takeName(&Old);
  F->splice(F->begin(), &Old);
  if (!F->empty()) {
    IRBuilder<> Builder(&F->front(), F->front().getFirstNonPHIOrDbgOrAlloca());
    for (auto [CValue, Opaque] : zip(Old.args(), F->args())) {
      Opaque.takeName(&CValue);
      CValue.replaceAllUsesWith(CValue.getType() == Opaque.getType()
                                    ? &Opaque
                                    : Q7::convertToCType(Builder, &Opaque, CValue.getType()));
    }
    for (BasicBlock &Block : *F)
      if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
          Return && F->getReturnType() != Old.getReturnType()) {
        Builder.SetInsertPoint(Return);
        Return->setOperand(0, Q7::convertToOpaqueType(Builder, Return->getReturnValue()));
      }
  }
  Old.replaceAllUsesWith(F);
  Old.eraseFromParent();
  return true;
}

} // namespace

bool Q7::passOpaqueTypesInCalls(Module &M) {
  bool Changed = false;
  for (Function &F : make_early_inc_range(M)) {
    SmallVector<CallBase *> Calls;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Calls.push_back(Call);
    for (CallBase *Call : Calls)
      Changed |= rewriteCall(*Call);
    Changed |= rewriteFunction(F);
  }
  return Changed;
}
