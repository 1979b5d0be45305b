// The subtarget's features, and the instructions that they allow.

#include "llvm-target/Target/Subtarget.h"
#include "lib/isa/dwarf.h"
#include "lib/isa/encode.h"
#include "llvm-target/Target/ISel/Lowering.h"
#include "llvm/Support/Debug.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

#define DEBUG_TYPE "q7-subtarget"
#define GET_SUBTARGETINFO_ENUM
#define GET_SUBTARGETINFO_TARGET_DESC
#define GET_SUBTARGETINFO_CTOR
#include "Q7GenSubtargetInfo.inc"

static constexpr StringLiteral Core = "ncore2gp";

/// The numbers of lib/isa/dwarf.h, which the simulator shares, sorted by LLVM's register.
static std::vector<MCRegisterInfo::DwarfLLVMRegPair> createDwarfRegisterMap() {
  std::vector<MCRegisterInfo::DwarfLLVMRegPair> Map;
  for (unsigned File = 0; File < Q7_FILE_COUNT; ++File)
    for (unsigned Number = 0; Number < q7_files[File].count; ++Number)
      Map.push_back({Q7::getRegister(q7_file_id(File), Number),
                     q7_get_dwarf_register(q7_file_id(File), Number)});
  sort(Map);
  return Map;
}

Q7Subtarget::Q7Subtarget(const TargetMachine &TM, StringRef Features)
    : Q7GenSubtargetInfo(TM.getTargetTriple(), Core, Core, Features),
      InstrInfo(initializeFeatures(Features)),
      Lowering(std::make_unique<Q7TargetLowering>(TM, *this)) {
  // Under -ffp-contract=fast, fuse only operations with the contract flag, which clang gives to the
  // program's own. Inlined math kernels depend on each of their roundings.
  if (TM.Options.AllowFPOpFusion == FPOpFusion::Fast)
    TM.Options.AllowFPOpFusion = FPOpFusion::Standard;

  static const auto DwarfRegisters = createDwarfRegisterMap();
  const_cast<Q7RegisterInfo *>(getRegisterInfo())
      ->mapLLVMRegsToDwarfRegs(DwarfRegisters.data(), DwarfRegisters.size(), /*isEH=*/false);
}

Q7Subtarget::~Q7Subtarget() = default;

Q7Subtarget &Q7Subtarget::initializeFeatures(StringRef Features) {
  ParseSubtargetFeatures(Core, Core, Features);
  return *this;
}

const q7_rules &Q7Subtarget::getRules() const {
  return UsesVendorEncodings ? q7_vendor_rules : q7_unrestricted_rules;
}

bool Q7Subtarget::maySelectOpcode(q7_opcode Opcode) const {
  if (Opcode == Q7_NO_OPCODE || !q7_is_selectable(Opcode))
    return false;
  if (AvoidsFlix)
    return q7_get_allowed_slots(&q7_vendor_rules, Opcode) &
           (1 << Q7_SLOT_INST | 1 << Q7_SLOT_INST16A | 1 << Q7_SLOT_INST16B);
  return q7_assign_slots(&getRules(), &Opcode, 1, nullptr) == Q7_LEGAL;
}
