// Declares the target machine.

#ifndef Q7_LLVM_TARGET_TARGETMACHINE_H
#define Q7_LLVM_TARGET_TARGETMACHINE_H

#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/CodeGenTargetMachineImpl.h"

namespace llvm {

class Q7TargetMachine : public CodeGenTargetMachineImpl {
public:
  Q7TargetMachine(const Target &T, const Triple &TT, StringRef CPU, StringRef Features,
                  const TargetOptions &Options, std::optional<Reloc::Model> Relocation,
                  std::optional<CodeModel::Model> Model, CodeGenOptLevel Level, bool IsJIT);
  ~Q7TargetMachine() override;

  const Q7Subtarget *getSubtargetImpl(const Function &F) const override;
  TargetTransformInfo getTargetTransformInfo(const Function &F) const override;
  TargetLoweringObjectFile *getObjFileLowering() const override { return ObjectFile.get(); }
  bool isNoopAddrSpaceCast(unsigned, unsigned) const override { return true; }
  TargetPassConfig *createPassConfig(PassManagerBase &Manager) override;
  void registerPassBuilderCallbacks(PassBuilder &Builder) override;
  MachineFunctionInfo *createMachineFunctionInfo(BumpPtrAllocator &Allocator, const Function &F,
                                                 const TargetSubtargetInfo *STI) const override;
  yaml::MachineFunctionInfo *createDefaultFuncInfoYAML() const override;
  yaml::MachineFunctionInfo *convertFuncInfoToYAML(const MachineFunction &MF) const override;
  bool parseMachineFunctionInfo(const yaml::MachineFunctionInfo &Mapping,
                                PerFunctionMIParsingState &State, SMDiagnostic &Error,
                                SMRange &SourceRange) const override;

private:
  std::unique_ptr<TargetLoweringObjectFile> ObjectFile;
  mutable StringMap<std::unique_ptr<Q7Subtarget>> Subtargets;
};

} // namespace llvm

#endif
