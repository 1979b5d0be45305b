// Registers the target and its MC layer, and holds the tables that describe it to LLVM.

#include "lib/isa/core_file.h"
#include "llvm-target/MC/Factories.h"
#include "llvm-target/Q7.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"

#define GET_SUBTARGETINFO_ENUM
#include "Q7GenSubtargetInfo.inc"

#define GET_INSTRINFO_MC_DESC
#include "Q7GenInstrInfo.inc"
#define GET_REGINFO_MC_DESC
#include "Q7GenRegisterInfo.inc"
#define GET_SUBTARGETINFO_MC_DESC
#include "Q7GenSubtargetInfo.inc"

using namespace llvm;

namespace {

/// q7-clang has loaded the file already, unless it runs as -cc1.
void loadCoreFile(const std::string &Path) {
  q7_core Core = q7_default_core;
  if (!q7_loaded_core || Path != q7_loaded_core->path)
    if (const char *Message = q7_load_core_file(Path.c_str(), &Core))
      reportFatalUsageError(Message);
}

cl::opt<std::string> CoreFile("core",
                              cl::desc("Generate code for the core that this file describes"),
                              cl::value_desc("file"),
                              cl::cb<void, const std::string &>(loadCoreFile));

/// A triple can have only one target, so libLLVM's Xtensa target is reused where it is registered,
/// as in llc.
Target &getOrRegisterXtensaTarget() {
  for (const Target &Upstream : TargetRegistry::targets())
    if (StringRef(Upstream.getName()) == "xtensa")
      return const_cast<Target &>(Upstream);
  static Target Q7Target;
  RegisterTarget<Triple::xtensa> Registered(Q7Target, "xtensa", "Cadence Vision Q7", "Q7");
  return Q7Target;
}

MCInstrInfo *createInstrInfo() {
  auto *Info = new MCInstrInfo;
  InitQ7MCInstrInfo(Info);
  return Info;
}

MCRegisterInfo *createRegisterInfo(const Triple &) {
  auto *Info = new MCRegisterInfo;
  InitQ7MCRegisterInfo(Info, Q7::A0);
  return Info;
}

MCSubtargetInfo *createSubtargetInfo(const Triple &TT, StringRef CPU, StringRef Features) {
  if (CPU.empty() || CPU == "generic")
    CPU = "ncore2gp";
  return createQ7MCSubtargetInfoImpl(TT, CPU, CPU, Features);
}

} // namespace

Target &llvm::getTheQ7Target() {
  static Target &Claimed = getOrRegisterXtensaTarget();
  return Claimed;
}

void llvm::initializeQ7MC() {
  Target &T = getTheQ7Target();
  TargetRegistry::RegisterMCInstrInfo(T, createInstrInfo);
  TargetRegistry::RegisterMCRegInfo(T, createRegisterInfo);
  TargetRegistry::RegisterMCSubtargetInfo(T, createSubtargetInfo);
  TargetRegistry::RegisterMCAsmInfo(T, Q7::createAsmInfo);
  TargetRegistry::RegisterMCInstPrinter(T, Q7::createPrinter);
  TargetRegistry::RegisterAsmTargetStreamer(T, Q7::createTextStreamer);
  TargetRegistry::RegisterMCAsmParser(T, Q7::createParser);
  TargetRegistry::RegisterMCCodeEmitter(T, Q7::createEmitter);
  TargetRegistry::RegisterMCAsmBackend(T, Q7::createBackend);
  TargetRegistry::RegisterELFStreamer(T, Q7::createObjectStreamer);
  // Clears the hooks that the upstream Xtensa target may have registered.
  TargetRegistry::RegisterObjectTargetStreamer(T, nullptr);
  TargetRegistry::RegisterMCDisassembler(T, nullptr);
}
