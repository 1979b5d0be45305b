// Declares the passes of PassRegistry.def. Each source file opens with what its pass does.

#ifndef Q7_LLVM_TARGET_PASSES_H
#define Q7_LLVM_TARGET_PASSES_H

#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Pass.h"

namespace llvm {

class LPMUpdater;
class MachineFunction;
class MachineInstr;
class PassBuilder;
class Q7TargetMachine;
class TargetMachine;

namespace Q7 {

enum class PassID {
#define Q7_PASS(CLASS, NAME, DESCRIPTION) CLASS,
#include "llvm-target/PassRegistry.def"
};
enum class PassNecessity { Optional, Required };

StringRef getPassArgument(PassID ID);
StringRef getPassDescription(PassID ID);
/// False if -q7-disable-pass names the pass.
bool isPassEnabled(PassID ID);

template <typename Derived, PassID Identifier, PassNecessity Necessity>
struct RegisteredPass : PassInfoMixin<Derived> {
  static constexpr PassID ID = Identifier;
  static StringRef name() { return getPassArgument(ID); }
  static bool isRequired() { return Necessity == PassNecessity::Required; }
  static PreservedAnalyses getPreservedAnalyses(bool Changed) {
    return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }

private:
  friend Derived;
  RegisteredPass() = default;
};

#define Q7_IR_PASS(UNIT, CLASS, NAME, NECESSITY, DESCRIPTION)                                      \
  struct CLASS##Pass : RegisteredPass<CLASS##Pass, PassID::CLASS, PassNecessity::NECESSITY> {      \
    PreservedAnalyses run(UNIT &, AnalysisManager<UNIT> &);                                        \
  };
#define Q7_CODEGEN_IR_PASS(UNIT, CLASS, NAME, NECESSITY, DESCRIPTION)                              \
  struct CLASS##Pass : RegisteredPass<CLASS##Pass, PassID::CLASS, PassNecessity::NECESSITY> {      \
    explicit CLASS##Pass(const TargetMachine &TM) : TM(TM) {}                                      \
    PreservedAnalyses run(UNIT &, AnalysisManager<UNIT> &);                                        \
    const TargetMachine &TM;                                                                       \
  };                                                                                               \
  extern char &CLASS##ID;
#define Q7_LOOP_PASS(CLASS, NAME, DESCRIPTION)                                                     \
  struct CLASS##Pass : RegisteredPass<CLASS##Pass, PassID::CLASS, PassNecessity::Optional> {       \
    PreservedAnalyses run(Loop &, LoopAnalysisManager &, LoopStandardAnalysisResults &,            \
                          LPMUpdater &);                                                           \
  };
#define Q7_MACHINE_PASS(CLASS, NAME, DESCRIPTION) extern char &CLASS##ID;
#include "llvm-target/PassRegistry.def"

/// Lets a textual pipeline name the IR passes.
void registerPassNames(PassBuilder &Builder, const TargetMachine &TM);
/// Adds to the optimizer the passes of a program that is compiled with --host.
void registerNativePasses(PassBuilder &Builder);

/// Whether the optimization level and the options allow software pipelining in F.
bool shouldPipeline(const TargetMachine &TM, const Function &F);

void registerAsmPrinter();
Pass *createInstructionSelector(Q7TargetMachine &TM);

/// Replaces MI if it is a SHIFT, SPILL, RELOAD or a COPY that needs scratch registers.
bool expandScratchPseudo(MachineInstr &MI);
/// Labels the code that the assembler may grow to align a hardware loop. Runs after bundling.
void labelLoopSetups(MachineFunction &MF);

} // namespace Q7
} // namespace llvm

/// Defines the ID of the legacy pass CLASS, and registers it under its name.
#define Q7_DEFINE_PASS(CLASS)                                                                      \
  char CLASS::ID;                                                                                  \
  char &llvm::Q7::CLASS##ID = CLASS::ID;                                                           \
  static llvm::RegisterPass<CLASS> CLASS##Registration(                                            \
      llvm::Q7::getPassArgument(llvm::Q7::PassID::CLASS),                                          \
      llvm::Q7::getPassDescription(llvm::Q7::PassID::CLASS))

#endif
