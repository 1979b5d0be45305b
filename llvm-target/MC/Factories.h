// The factories of the MC layer, which Registration.cpp registers.

#ifndef Q7_LLVM_TARGET_MC_FACTORIES_H
#define Q7_LLVM_TARGET_MC_FACTORIES_H

#include "lib/isa/constants.h"
#include "lib/isa/encode.h"
#include <memory>

namespace llvm {
class MCAsmBackend;
class MCAsmInfo;
class MCAsmParser;
class MCAssembler;
class MCCodeEmitter;
class MCContext;
class MCInstPrinter;
class MCInstrInfo;
class MCObjectWriter;
class MCRegisterInfo;
class MCStreamer;
class MCSubtargetInfo;
class MCTargetAsmParser;
class MCTargetOptions;
class MCTargetStreamer;
class Target;
class Triple;
class formatted_raw_ostream;
} // namespace llvm

namespace llvm::Q7 {

MCAsmInfo *createAsmInfo(const MCRegisterInfo &, const Triple &, const MCTargetOptions &);
MCInstPrinter *createPrinter(const Triple &, unsigned, const MCAsmInfo &, const MCInstrInfo &,
                             const MCRegisterInfo &);
MCTargetStreamer *createTextStreamer(MCStreamer &, formatted_raw_ostream &, MCInstPrinter *);
MCTargetAsmParser *createParser(const MCSubtargetInfo &, MCAsmParser &, const MCInstrInfo &,
                                const MCTargetOptions &);
MCCodeEmitter *createEmitter(const MCInstrInfo &, MCContext &);
MCAsmBackend *createBackend(const Target &, const MCSubtargetInfo &, const MCRegisterInfo &,
                            const MCTargetOptions &);
MCStreamer *createObjectStreamer(const Triple &, MCContext &, std::unique_ptr<MCAsmBackend> &&,
                                 std::unique_ptr<MCObjectWriter> &&,
                                 std::unique_ptr<MCCodeEmitter> &&);

/// Lets the code emitter set e_flags in the assembler's object.
void attachEmitter(MCAssembler &);
/// Sets EF_Q7_PROVISIONAL_ENCODING unless the bundle has an exact vendor encoding.
void markProvisionalEncoding(const MCAssembler &, const q7_bundle &);

/// No object is larger than system RAM.
constexpr uint64_t MaxObjectBytes = Q7_SYSTEM_RAM_BYTES;

} // namespace llvm::Q7

#endif
