// How IR relates to the instructions that a core file lacks or avoids.

#include "llvm-target/Intrinsics/AvoidedOpcodes.h"
#include "lib/isa/core_file.h"
#include "lib/isa/intrinsics.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static std::string getRequestMetadataName(q7_opcode Opcode) {
  return std::string("q7.requested.") + q7_instructions[Opcode].name;
}

void Q7::requestOpcode(Module &M, q7_opcode Opcode) {
  M.getOrInsertNamedMetadata(getRequestMetadataName(Opcode));
}

bool Q7::isOpcodeRequested(const Module &M, q7_opcode Opcode) {
  return M.getNamedMetadata(getRequestMetadataName(Opcode));
}

/// The name of I in q7_operation_info::generic, less the predicate of a comparison, which
/// InstCombine may still change.
static StringRef getGenericName(const Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (Call && Call->getIntrinsicID() != Intrinsic::not_intrinsic)
    return Intrinsic::getBaseName(Call->getIntrinsicID());
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I); Shuffle && Shuffle->isZeroEltSplat())
    return "splat";
  return I.getOpcodeName();
}

static bool mayBecomeOpcode(const Instruction &I, q7_opcode Opcode) {
  const q7_operation_info &Info = q7_operation_infos[Opcode];
  if (Info.is_predicated || StringRef(Info.generic).split(' ').first != getGenericName(I))
    return false;
  // One instruction serves every lane width of these.
  if (I.isBitwiseLogicOp() || isa<SelectInst>(I))
    return true;
  bool IsCompare = isa<CmpInst>(I);
  return q7_instructions[Opcode].operands[IsCompare].lane_bits ==
         (IsCompare ? I.getOperand(0) : &I)->getType()->getScalarSizeInBits();
}

ArrayRef<q7_opcode> Q7::getUnavailableGenerics() {
  if (!q7_loaded_core)
    return {};
  static const SmallVector<q7_opcode> UnavailableGenerics = [] {
    SmallVector<q7_opcode> Opcodes;
    for (unsigned Opcode = 0; Opcode < Q7_OPCODE_COUNT; ++Opcode)
      if (!q7_is_selectable(q7_opcode(Opcode)) &&
          !StringRef(q7_operation_infos[Opcode].generic).empty())
        Opcodes.push_back(q7_opcode(Opcode));
    return Opcodes;
  }();
  return UnavailableGenerics;
}

bool Q7::needsUnavailableOpcode(const BasicBlock &Block) {
  return q7_loaded_core && any_of(Block, [](const Instruction &I) {
           if (std::optional<q7_opcode> Opcode = getIntrinsicOpcode(&I))
             return !q7_is_selectable(*Opcode);
           return I.getType()->isVectorTy() &&
                  any_of(getUnavailableGenerics(),
                         [&](q7_opcode Opcode) { return mayBecomeOpcode(I, Opcode); });
         });
}
