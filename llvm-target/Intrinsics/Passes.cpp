// The passes that lower the header's intrinsics, in pipeline order:
//
//   q7-expand-intrinsics   __q7_* calls to llvm.q7.*, generic IR or q7.pending.*
//   q7-combine-intrinsics  loop_count to llvm.assume; pending calls; inverse conversions
//   q7-lower-opaque-types  the remaining pending calls and conversions to instructions
//   q7-lower-barriers      q7.barrier to inline assembly
//
// The -O0 variants emit no generic IR. With --host, q7-native-emulation replaces the first three.

#include "llvm-target/Passes.h"
#include "llvm-target/Intrinsics/Dialect.h"
#include "llvm-target/Intrinsics/OpaqueTypes.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

using namespace llvm;
using namespace llvm::Q7;

static bool expandModule(Module &M, bool UseEquivalentIR) {
  bool Changed = expandIntrinsics(M, UseEquivalentIR);
  Changed |= prepareBarriers(M);
  return passOpaqueTypesInCalls(M) || Changed;
}

static bool finalizeOpaqueTypes(Function &F, bool UseEquivalentIR) {
  bool Changed = resolveImmediates(F, UseEquivalentIR, /*IsFinal=*/true);
  Changed |= cancelConversions(F);
  return expandConversions(F) || Changed;
}

PreservedAnalyses ExpandIntrinsicsPass::run(Module &M, ModuleAnalysisManager &) {
  return getPreservedAnalyses(expandModule(M, /*UseEquivalentIR=*/true));
}

PreservedAnalyses ExpandIntrinsicsO0Pass::run(Module &M, ModuleAnalysisManager &) {
  return getPreservedAnalyses(expandModule(M, /*UseEquivalentIR=*/false));
}

PreservedAnalyses CombineIntrinsicsPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  bool Changed = false;
  if (hasLoopCounts(F)) {
    Analyses.invalidate(F, LoopSimplifyPass().run(F, Analyses));
    Changed = applyLoopCounts(F, &Analyses.getResult<LoopAnalysis>(F),
                              &Analyses.getResult<ScalarEvolutionAnalysis>(F),
                              &Analyses.getResult<AssumptionAnalysis>(F));
  }
  Changed |= resolveImmediates(F, /*UseEquivalentIR=*/true, /*IsFinal=*/false);
  return getPreservedAnalyses(cancelConversions(F) || Changed);
}

PreservedAnalyses LowerOpaqueTypesPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  if (!finalizeOpaqueTypes(F, /*UseEquivalentIR=*/true))
    return PreservedAnalyses::all();
  Analyses.invalidate(F, PreservedAnalyses::none());
  FunctionPassManager Cleanup;
  Cleanup.addPass(InstCombinePass());
  Cleanup.addPass(EarlyCSEPass());
  Cleanup.run(F, Analyses);
  return PreservedAnalyses::none();
}

PreservedAnalyses LowerOpaqueTypesO0Pass::run(Function &F, FunctionAnalysisManager &) {
  return getPreservedAnalyses(finalizeOpaqueTypes(F, /*UseEquivalentIR=*/false));
}

PreservedAnalyses NativeEmulationPass::run(Module &M, ModuleAnalysisManager &) {
  bool Changed = lowerToNativeRuntime(M);
  for (Function &F : M)
    Changed |= applyLoopCounts(F, nullptr, nullptr, nullptr);
  return getPreservedAnalyses(prepareBarriers(M) || Changed);
}

PreservedAnalyses LowerBarriersPass::run(Function &F, FunctionAnalysisManager &) {
  return getPreservedAnalyses(lowerBarriers(F));
}

bool Q7::lowerOpaqueTypes(Function &F) {
  bool Changed = applyLoopCounts(F, nullptr, nullptr, nullptr);
  Changed |= lowerBarriers(F);
  Changed |= finalizeOpaqueTypes(F, /*UseEquivalentIR=*/false);
  return rematerializeConstants(F) || Changed;
}
