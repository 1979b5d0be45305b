// The target machine, and the order of its passes.

#include "llvm-target/TargetMachine.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Target/MachineFunctionInfo.h"
#include "llvm-target/Target/TargetTransformInfo.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Utils.h"

using namespace llvm;

namespace {

class Q7PassConfig : public TargetPassConfig {
public:
  Q7PassConfig(Q7TargetMachine &TM, PassManagerBase &Manager)
      : TargetPassConfig(TM, Manager), Manager(Manager) {
    substitutePass(&MachineSchedulerID, &Q7::PreRASchedulerID);
    disablePass(&PostRASchedulerID);
    disablePass(&PostMachineSchedulerID);
#define Q7_MACHINE_PASS(CLASS, ...)                                                                \
  if (!Q7::isPassEnabled(Q7::PassID::CLASS))                                                       \
    disablePass(&Q7::CLASS##ID);
#define Q7_CODEGEN_IR_PASS(UNIT, ...) Q7_MACHINE_PASS(__VA_ARGS__)
#include "llvm-target/PassRegistry.def"
    if (!Q7::isPassEnabled(Q7::PassID::PreRAScheduler))
      disablePass(&MachineSchedulerID);
  }

  // The generic list, with InductionRewrite in place of LoopStrengthReduce.
  void addIRPasses() override {
    addPass(&Q7::LowerTLSAndSjLjID);
    addPass(&Q7::PreISelLoweringID);
    addPass(createAtomicExpandLegacyPass());
    addPass(createUnreachableBlockEliminationPass());
    addPass(createPostInlineEntryExitInstrumenterPass());
    addPass(createScalarizeMaskedMemIntrinLegacyPass());
    addPass(createExpandReductionsPass());
    if (!isOptimizing())
      return;
    addAliasAnalyses();
    addPass(createExpandMemCmpLegacyPass());
    addPass(&Q7::IfConversionID);
    addPass(&Q7::ColumnStripsID);
    addPass(createLoopSimplifyPass());
    addPass(&Q7::AliasVersioningID);
    addPass(createLoopSimplifyPass());
    addPass(&Q7::InductionRewriteID);
    addPass(&Q7::ReassociationID);
    addPass(&Q7::CodeGenPrepareID);
  }

  bool addInstSelector() override {
    addPass(Q7::createInstructionSelector(getTM<Q7TargetMachine>()));
    addPass(&Q7::ImplicitStateID);
    addPass(&Q7::VolatileFencesID);
    return false;
  }

  void addPreRegAlloc() override {
    if (!isOptimizing())
      return;
    addPass(&Q7::PostIncrementID);
    addPass(&DeadMachineInstructionElimID);
    addPass(&Q7::PipelinerID);
    addPass(&UnreachableMachineBlockElimID);
    addPass(&DeadMachineInstructionElimID);
  }

  void addPostRegAlloc() override {
    addStateVerifier();
    addPass(&Q7::ExpandPseudosID);
  }

  void addPreEmitPass() override {
    addPass(&BranchRelaxationPassID);
    if (isOptimizing())
      addPass(&Q7::HardwareLoopsID);
  }

  void addPreEmitPass2() override {
    addPass(&Q7::BundlerID);
    addStateVerifier();
  }

private:
  PassManagerBase &Manager;

  bool isOptimizing() const { return getOptLevel() != CodeGenOptLevel::None; }

  void addStateVerifier() {
    if (getCGPassBuilderOption().VerifyMachineCode.value_or(false))
      addPass(&Q7::StateVerifierID);
  }

  /// Bypasses addPass, which would drop the analyses under -start-after.
  void addAliasAnalyses() {
    Manager.add(createTypeBasedAAWrapperPass());
    Manager.add(createScopedNoAliasAAWrapperPass());
    Manager.add(createBasicAAWrapperPass());
  }
};

} // namespace

Q7TargetMachine::Q7TargetMachine(const Target &T, const Triple &TT, StringRef CPU,
                                 StringRef Features, const TargetOptions &Options,
                                 std::optional<Reloc::Model>, std::optional<CodeModel::Model>,
                                 CodeGenOptLevel Level, bool)
    : CodeGenTargetMachineImpl(
          T, "e-m:e-p:32:32-i8:8:32-i16:16:32-i64:64-v1024:512-v2048:512-n32-S128", TT, CPU,
          Features, Options, Reloc::Static, CodeModel::Small, Level),
      ObjectFile(std::make_unique<TargetLoweringObjectFileELF>()) {
  this->Options.UseInitArray = true;
  initAsmInfo();
}

Q7TargetMachine::~Q7TargetMachine() = default;

const Q7Subtarget *Q7TargetMachine::getSubtargetImpl(const Function &F) const {
  Attribute Own = F.getFnAttribute("target-features");
  StringRef Features = Own.isValid() ? Own.getValueAsString() : StringRef(TargetFS);
  std::unique_ptr<Q7Subtarget> &Subtarget = Subtargets[Features];
  if (!Subtarget) {
    resetTargetOptions(F);
    Subtarget = std::make_unique<Q7Subtarget>(*this, Features);
  }
  return Subtarget.get();
}

TargetTransformInfo Q7TargetMachine::getTargetTransformInfo(const Function &F) const {
  return TargetTransformInfo(std::make_unique<Q7TTIImpl>(this, F));
}

bool Q7::shouldPipeline(const TargetMachine &TM, const Function &F) {
  const auto &Subtarget = TM.getSubtarget<Q7Subtarget>(F);
  return TM.getOptLevel() >= CodeGenOptLevel::Default && !F.hasOptSize() && Subtarget.mayBundle() &&
         !Subtarget.avoidsPipelining();
}

TargetPassConfig *Q7TargetMachine::createPassConfig(PassManagerBase &Manager) {
  return new Q7PassConfig(*this, Manager);
}

/// Adds PassType to Passes, unless it is disabled. A function pass gets the adaptor that it needs.
template <typename PassType, typename Manager> static void addPass(Manager &Passes) {
  constexpr bool IsFunctionPass = std::is_invocable_v<decltype(&PassType::run), PassType,
                                                      Function &, FunctionAnalysisManager &>;
  if (!Q7::isPassEnabled(PassType::ID))
    return;
  if constexpr (IsFunctionPass && std::is_same_v<Manager, ModulePassManager>)
    Passes.addPass(createModuleToFunctionPassAdaptor(PassType()));
  else if constexpr (IsFunctionPass && std::is_same_v<Manager, CGSCCPassManager>)
    Passes.addPass(createCGSCCToFunctionPassAdaptor(PassType()));
  else
    Passes.addPass(PassType());
}

/// Orders float operations with FCR and FSR accesses. These run last at each extension point.
static void registerFloatPasses(PassBuilder &Builder) {
  using namespace Q7;
  Builder.registerPipelineStartEPCallback([](ModulePassManager &Passes, OptimizationLevel) {
    addPass<HalfBuiltinsPass>(Passes);
    addPass<FloatEnvironmentPass>(Passes);
    addPass<FloatFencesPass>(Passes);
  });
  // Directly after inlining.
  Builder.registerCGSCCOptimizerLateEPCallback(
      [](CGSCCPassManager &Passes, OptimizationLevel) { addPass<FloatFencesPass>(Passes); });
  Builder.registerPeepholeEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel) { addPass<FloatFencesPass>(Passes); });
  Builder.registerOptimizerEarlyEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
        addPass<VectorFloatFencesPass>(Passes);
      });
  // The vectorizer hoists operations, and turns short loops into straight-line code.
  Builder.registerVectorizerStartEPCallback([](FunctionPassManager &Passes, OptimizationLevel) {
    addPass<VectorFloatFencesPass>(Passes);
  });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
        addPass<FinalFloatFencesPass>(Passes);
      });
}

void Q7TargetMachine::registerPassBuilderCallbacks(PassBuilder &Builder) {
  using namespace Q7;
  registerPassNames(Builder, *this);
  Builder.registerPipelineStartEPCallback([](ModulePassManager &Passes, OptimizationLevel Level) {
    if (Level == OptimizationLevel::O0)
      addPass<ExpandIntrinsicsO0Pass>(Passes);
    else
      addPass<ExpandIntrinsicsPass>(Passes);
    addPass<HideAddressesPass>(Passes);
    if (Level.getSpeedupLevel() > 1) {
      addPass<RestrictScopesPass>(Passes);
      addPass<MathCallsPass>(Passes);
    }
  });
  // After each round of inlining, unrolling and promotion to registers.
  Builder.registerPeepholeEPCallback([](FunctionPassManager &Passes, OptimizationLevel) {
    addPass<CombineIntrinsicsPass>(Passes);
    addPass<HideAddressesPass>(Passes);
  });
  Builder.registerLateLoopOptimizationsEPCallback(
      [](LoopPassManager &Passes, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() > 1)
          addPass<UnrollAdvisorPass>(Passes);
      });
  Builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() > 1) {
          addPass<CanonicalizeLoopsPass>(Passes);
          addPass<InlineMathCallsPass>(Passes);
          addPass<VectorizePass>(Passes);
          addPass<UnswitchTripCountGuardsPass>(Passes);
        }
      });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel Level, ThinOrFullLTOPhase) {
        if (Level == OptimizationLevel::O0)
          addPass<LowerOpaqueTypesO0Pass>(Passes);
        else
          addPass<LowerOpaqueTypesPass>(Passes);
        addPass<RestoreAddressesPass>(Passes);
      });
  registerFloatPasses(Builder);
}

void Q7::registerNativePasses(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) { addPass<NativeEmulationPass>(Passes); });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
        addPass<LowerBarriersPass>(Passes);
      });
  registerFloatPasses(Builder);
}

MachineFunctionInfo *Q7TargetMachine::createMachineFunctionInfo(BumpPtrAllocator &Allocator,
                                                                const Function &,
                                                                const TargetSubtargetInfo *) const {
  return new (Allocator.Allocate<Q7MachineFunctionInfo>()) Q7MachineFunctionInfo();
}

void llvm::initializeQ7Target() {
  initializeQ7MC();
  RegisterTargetMachine<Q7TargetMachine> Registration(getTheQ7Target());
  Q7::registerAsmPrinter();
}
