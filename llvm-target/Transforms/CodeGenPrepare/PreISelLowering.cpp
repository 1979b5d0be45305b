// Lowers the IR that instruction selection does not support: conversions of opaque register types,
// and selects of those types, which become a branch and a phi.

#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm-target/Intrinsics/OpaqueTypes.h"
#include "llvm-target/Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace {

bool containsOpaqueType(Type *Ty) {
  return Q7::getOpaqueTypeFile(Ty) || any_of(Ty->subtypes(), containsOpaqueType);
}

/// There is no select instruction for accumulators or alignment registers.
void expandSelectToBranch(SelectInst &Select) {
  BasicBlock *Head = Select.getParent();
  Instruction *Then = SplitBlockAndInsertIfThen(Select.getCondition(), Select.getIterator(), false);
  PHINode *Phi = PHINode::Create(Select.getType(), 2, Select.getName(), Select.getIterator());
  Phi->addIncoming(Select.getTrueValue(), Then->getParent());
  Phi->addIncoming(Select.getFalseValue(), Head);
  Select.replaceAllUsesWith(Phi);
  Select.eraseFromParent();
}

} // namespace

PreservedAnalyses Q7::PreISelLoweringPass::run(Function &F, FunctionAnalysisManager &) {
  bool Changed = Q7::lowerOpaqueTypes(F);
  SmallVector<SelectInst *> Selects;
  for (Instruction &I : instructions(F))
    if (isa<SelectInst>(I) && containsOpaqueType(I.getType()))
      Selects.push_back(cast<SelectInst>(&I));
  for (SelectInst *Select : Selects)
    expandSelectToBranch(*Select);
  return getPreservedAnalyses(Changed || !Selects.empty());
}
