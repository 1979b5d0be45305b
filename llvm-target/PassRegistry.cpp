// Gives the passes of PassRegistry.def their names and switches, and wraps the IR passes that the
// code generator runs in the legacy pass manager.

#include "llvm-target/Passes.h"
#include "llvm-target/TargetMachine.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using Q7::PassID;

static constexpr struct {
  StringLiteral Argument, Description;
} PassInfos[] = {
#define Q7_PASS(CLASS, NAME, DESCRIPTION) {NAME, DESCRIPTION},
#include "llvm-target/PassRegistry.def"
};

static cl::list<PassID> DisabledPasses("q7-disable-pass", cl::CommaSeparated, cl::Hidden,
                                       cl::desc("Remove these passes from the default pipelines"),
                                       cl::ValuesClass({
#define Q7_PASS(CLASS, NAME, DESCRIPTION) clEnumValN(PassID::CLASS, NAME, DESCRIPTION),
#include "llvm-target/PassRegistry.def"
                                       }));

StringRef Q7::getPassArgument(PassID ID) { return PassInfos[int(ID)].Argument; }
StringRef Q7::getPassDescription(PassID ID) { return PassInfos[int(ID)].Description; }
bool Q7::isPassEnabled(PassID ID) { return !is_contained(DisabledPasses, ID); }

template <typename Manager, typename PassType>
static void registerPassName(PassBuilder &Builder, PassType Instance) {
  if (PassInstrumentationCallbacks *Callbacks = Builder.getPassInstrumentationCallbacks())
    Callbacks->addClassToPassName(PassType::name(), PassType::name());
  Builder.registerPipelineParsingCallback(
      [Instance](StringRef Name, Manager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != PassType::name())
          return false;
        Passes.addPass(PassType(Instance));
        return true;
      });
}

void Q7::registerPassNames(PassBuilder &Builder, const TargetMachine &TM) {
#define Q7_IR_PASS(UNIT, CLASS, ...) registerPassName<PassManager<UNIT>>(Builder, CLASS##Pass());
#define Q7_CODEGEN_IR_PASS(UNIT, CLASS, ...)                                                       \
  registerPassName<PassManager<UNIT>>(Builder, CLASS##Pass(TM));
#define Q7_LOOP_PASS(CLASS, ...) registerPassName<LoopPassManager>(Builder, CLASS##Pass());
#include "llvm-target/PassRegistry.def"
}

namespace {

/// Runs PassType with an analysis manager of its own, which computes analyses on demand.
template <typename PassType, typename Base> class LegacyWrapper : public Base {
public:
  explicit LegacyWrapper(char &ID) : Base(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<TargetPassConfig>();
  }

protected:
  Q7TargetMachine &getTargetMachine() const {
    return this->template getAnalysis<TargetPassConfig>().template getTM<Q7TargetMachine>();
  }
};

template <typename PassType> struct LegacyModuleWrapper : LegacyWrapper<PassType, ModulePass> {
  using LegacyWrapper<PassType, ModulePass>::LegacyWrapper;

  bool runOnModule(Module &M) override {
    ModuleAnalysisManager Analyses;
    return !PassType(this->getTargetMachine()).run(M, Analyses).areAllPreserved();
  }
};

void registerCodeGenAnalyses(FunctionAnalysisManager &Analyses, const Q7TargetMachine &TM) {
  Analyses.registerPass([] {
    AAManager Aliases;
    Aliases.registerFunctionAnalysis<BasicAA>();
    Aliases.registerFunctionAnalysis<ScopedNoAliasAA>();
    Aliases.registerFunctionAnalysis<TypeBasedAA>();
    return Aliases;
  });
  Analyses.registerPass([&] { return TM.getTargetIRAnalysis(); });
  PassBuilder().registerFunctionAnalyses(Analyses);
}

template <typename PassType>
class LegacyFunctionWrapper : public LegacyWrapper<PassType, FunctionPass> {
public:
  using LegacyWrapper<PassType, FunctionPass>::LegacyWrapper;

  bool runOnFunction(Function &F) override {
    if (!PassType::isRequired() && this->skipFunction(F))
      return false;
    if (!Analyses)
      registerCodeGenAnalyses(Analyses.emplace(), this->getTargetMachine());
    bool Changed = !PassType(this->getTargetMachine()).run(F, *Analyses).areAllPreserved();
    Analyses->clear();
    return Changed;
  }

private:
  std::optional<FunctionAnalysisManager> Analyses;
};

} // namespace

#define Q7_CODEGEN_IR_PASS(UNIT, CLASS, ...)                                                       \
  namespace {                                                                                      \
  struct CLASS : Legacy##UNIT##Wrapper<Q7::CLASS##Pass> {                                          \
    static char ID;                                                                                \
    CLASS() : Legacy##UNIT##Wrapper(ID) {}                                                         \
  };                                                                                               \
  }                                                                                                \
  Q7_DEFINE_PASS(CLASS);
#include "llvm-target/PassRegistry.def"
