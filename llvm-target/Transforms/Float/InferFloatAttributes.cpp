// Infers which functions access the floating-point environment and which depend on it, and records
// that in the attributes of FloatEnvironment.h. Replaces constrained intrinsics with plain
// operations, which FloatFences.cpp orders.

#include "lib/isa/intrinsics.h"
#include "llvm-target/Analysis/FloatEnvironment.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Transforms/Float/FloatBarriers.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::Q7;

namespace {

enum class Access { None, Rounding, Flags, Strict };

/// The part of the environment that Call names. Writing FSR alone makes no flag observable.
Access getNamedAccess(const CallBase &Call) {
  if (const auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand())) {
    StringRef Text = Assembly->getAsmString();
    if (Text.contains_insensitive("fsr") || Text.contains_insensitive("vscf"))
      return Access::Flags;
    return Text.contains_insensitive("fcr") || Text.contains_insensitive("scfv") ? Access::Rounding
                                                                                 : Access::None;
  }
  if (const auto *Constrained = dyn_cast<ConstrainedFPIntrinsic>(&Call))
    return Constrained->getExceptionBehavior() == fp::ebIgnore ? Access::Rounding : Access::Strict;
  if (std::optional<q7_opcode> Opcode = getIntrinsicOpcode(&Call)) {
    if (*Opcode == Q7_OP_RUR_FSR || *Opcode == Q7_OP_IVP_MOVVSCF)
      return Access::Flags;
    return q7_operation_infos[*Opcode].uses_float_state && q7_instructions[*Opcode].has_side_effects
               ? Access::Rounding
               : Access::None;
  }
  StringRef Name = Call.getCalledOperand()->getName();
  if (Name == "fetestexcept" || Name == "fegetexceptflag")
    return Access::Flags;
  return Name == "fesetround" || Name == "fesetenv" ? Access::Rounding : Access::None;
}

Value *createUnconstrainedOperation(ConstrainedFPIntrinsic &Call) {
  IRBuilder Builder(&Call);
  if (isa<FPMathOperator>(Call))
    Builder.setFastMathFlags(Call.getFastMathFlags());
  SmallVector<Value *, 3> Operands(Call.arg_begin(),
                                   Call.arg_begin() + Call.getNonMetadataArgCount());
  if (auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&Call))
    return Builder.CreateFCmp(Compare->getPredicate(), Operands[0], Operands[1]);
  StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID()).rsplit('.').second;
  // Builder.Insert, unlike the Create functions, does not fold constants.
  for (unsigned Opcode : seq<unsigned>(Instruction::BinaryOpsBegin, Instruction::CastOpsEnd)) {
    if (Name != Instruction::getOpcodeName(Opcode) || Opcode == Instruction::Trunc) // llvm.trunc
      continue;
    if (Instruction::isCast(Opcode))
      return Builder.Insert(
          CastInst::Create(Instruction::CastOps(Opcode), Operands[0], Call.getType()));
    return Builder.Insert(BinaryOperator::CreateWithFMF(Instruction::BinaryOps(Opcode), Operands[0],
                                                        Operands[1], Builder.getFastMathFlags()));
  }
  return Builder.CreateIntrinsic(Call.getType(),
                                 Intrinsic::lookupIntrinsicID(("llvm." + Name).str()), Operands);
}

/// Fences give the order that the constrained intrinsics ask for.
void removeConstraints(Function &F) {
  F.removeFnAttr(Attribute::StrictFP);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Constrained = dyn_cast<ConstrainedFPIntrinsic>(&I)) {
      I.replaceAllUsesWith(createUnconstrainedOperation(*Constrained));
      I.eraseFromParent();
    } else if (auto *Call = dyn_cast<CallBase>(&I)) {
      Call->removeFnAttr(Attribute::StrictFP);
    }
}

/// Adds Name to F and, transitively, to its callers.
void markCallers(Function &F, StringRef Name) {
  SmallVector<Function *> Worklist{&F};
  while (!Worklist.empty()) {
    Function *Callee = Worklist.pop_back_val();
    if (Callee->hasFnAttribute(Name))
      continue;
    Callee->addFnAttr(Name);
    for (User *U : Callee->users())
      if (auto *Call = dyn_cast<CallBase>(U))
        Worklist.push_back(Call->getFunction());
  }
}

/// Adds Exposed to the functions in Worklist and, transitively, to their callees.
void markExposedCallees(SmallVector<Function *> Worklist) {
  while (!Worklist.empty()) {
    Function *Caller = Worklist.pop_back_val();
    if (!Caller || !Caller->hasFnAttribute(FloatAttribute::Dependent) ||
        Caller->hasFnAttribute(FloatAttribute::Exposed))
      continue;
    Caller->addFnAttr(FloatAttribute::Exposed);
    for (Instruction &I : instructions(*Caller))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Worklist.push_back(Call->getCalledFunction());
  }
}

/// Intrinsics keep their flags even if the result is unused, in a file that names the environment.
void orderIntrinsics(Module &M) {
  for (Function &F : M)
    if (std::optional<q7_opcode> Opcode = getIntrinsicOpcode(&F);
        Opcode && q7_operation_infos[*Opcode].uses_float_state &&
        !q7_instructions[*Opcode].has_side_effects) {
      F.setMemoryEffects(MemoryEffects::inaccessibleMemOnly());
      F.removeFnAttr(Attribute::Speculatable);
    }
}

} // namespace

bool Q7::isFloatBarrier(const Instruction &I, FunctionAnalysisManager &Analyses) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || Call->doesNotReturn())
    return false;
  const Function *Callee = Call->getCalledFunction();
  // The dialect's markers have the prefix "q7." or Q7_INTRINSIC_PREFIX.
  if (Call->isInlineAsm() || (Callee && Callee->isDeclaration() &&
                              (Callee->isIntrinsic() || Callee->getName().starts_with("q7.") ||
                               Callee->getName().starts_with(Q7_INTRINSIC_PREFIX))))
    return getNamedAccess(*Call) != Access::None;
  if (Call->onlyReadsMemory())
    return false;
  if (!Callee || Callee->isInterposable())
    return true;
  if (!Callee->isDeclaration())
    return Callee->hasFnAttribute(FloatAttribute::Barrier);
  LibFunc Known;
  auto &Library =
      Analyses.getResult<TargetLibraryAnalysis>(*const_cast<Function *>(I.getFunction()));
  return !Library.getLibFunc(*Callee, Known) || Known == LibFunc_qsort;
}

static void analyzeFloatEnvironment(Module &M, FunctionAnalysisManager &Analyses) {
  Access Named = Access::None;
  for (Function &F : M) {
    if (F.hasFnAttribute(Attribute::StrictFP))
      Named = std::max(Named, Access::Rounding);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Named = std::max(Named, getNamedAccess(*Call));
  }
  if (Named >= Access::Flags)
    orderIntrinsics(M);

  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (M.getTargetTriple().getArch() == Triple::xtensa)
      removeConstraints(F);
    if (Named != Access::None)
      F.addFnAttr(FloatAttribute::DynamicRounding);
    if (Named >= Access::Flags)
      F.addFnAttr(FloatAttribute::ExactFlags);
    if (Named == Access::Strict)
      F.addFnAttr(FloatAttribute::Strict);
    if (any_of(instructions(F), [&](Instruction &I) { return isFloatBarrier(I, Analyses); }))
      markCallers(F, FloatAttribute::Barrier);
    // An intrinsic with an unresolved immediate may be a conversion.
    if (any_of(instructions(F), [](Instruction &I) {
          auto *Call = dyn_cast<CallInst>(&I);
          return dependsOnFloatEnvironment(I) ||
                 (Call && Call->getCalledOperand()->getName().starts_with("q7.pending."));
        }))
      markCallers(F, FloatAttribute::Dependent);
  }

  for (Function &F : M)
    if (F.hasFnAttribute(FloatAttribute::Barrier))
      markExposedCallees({&F});
}

PreservedAnalyses Q7::FloatEnvironmentPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  analyzeFloatEnvironment(M,
                          Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager());
  return PreservedAnalyses::none();
}
