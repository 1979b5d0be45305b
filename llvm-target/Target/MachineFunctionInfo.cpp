// Converts Q7MachineFunctionInfo to and from the machineFunctionInfo mapping of a MIR file:
//
//   kernels:
//     - iterations: 1
//       may-be-skipped: true
//       bundles:
//         - operations: ['$a2 = ADDI $a2, 4', '$a3 = L32I $a2, 0']
//
// Kernel instructions lose their memory operands, which no pass after the pipeliner reads.

#include "llvm-target/Target/MachineFunctionInfo.h"
#include "llvm-target/TargetMachine.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"
#include "llvm/CodeGen/MIRYamlMapping.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace {

struct SerializedBundle {
  std::vector<yaml::StringValue> Operations;
};

struct SerializedKernel {
  unsigned Iterations = 1;
  bool MayBeSkipped = true;
  unsigned SourceIndex = 0; // in the IR function; the entry block is no loop, so 0 means none
  std::vector<SerializedBundle> Bundles;
};

struct SerializedKernelBlock {
  yaml::StringValue Block;
  unsigned Iterations = 1;
};

struct SerializedFunctionInfo : yaml::MachineFunctionInfo {
  unsigned FarJumpSlot = 0;
  std::vector<SerializedKernel> Kernels;
  std::vector<SerializedKernelBlock> KernelBlocks;

  void mappingImpl(yaml::IO &YamlIO) override;
};

} // namespace

LLVM_YAML_IS_SEQUENCE_VECTOR(SerializedBundle)
LLVM_YAML_IS_SEQUENCE_VECTOR(SerializedKernel)
LLVM_YAML_IS_SEQUENCE_VECTOR(SerializedKernelBlock)

template <> struct yaml::MappingTraits<SerializedBundle> {
  static void mapping(IO &YamlIO, SerializedBundle &Bundle) {
    YamlIO.mapRequired("operations", Bundle.Operations);
  }
};

template <> struct yaml::MappingTraits<SerializedKernel> {
  static void mapping(IO &YamlIO, SerializedKernel &Kernel) {
    YamlIO.mapRequired("iterations", Kernel.Iterations);
    YamlIO.mapRequired("may-be-skipped", Kernel.MayBeSkipped);
    YamlIO.mapOptional("ir-block", Kernel.SourceIndex, 0U);
    YamlIO.mapRequired("bundles", Kernel.Bundles);
  }
};

template <> struct yaml::MappingTraits<SerializedKernelBlock> {
  static void mapping(IO &YamlIO, SerializedKernelBlock &Entry) {
    YamlIO.mapRequired("block", Entry.Block);
    YamlIO.mapRequired("iterations", Entry.Iterations);
  }
};

void SerializedFunctionInfo::mappingImpl(yaml::IO &YamlIO) {
  YamlIO.mapOptional("far-jump-slot", FarJumpSlot, 0U);
  YamlIO.mapOptional("kernels", Kernels);
  YamlIO.mapOptional("kernel-blocks", KernelBlocks);
}

/// MachineInstr::print cannot name the registers of an instruction that is in no block.
static std::string printInstruction(const MachineInstr &MI, const MachineFunction &MF,
                                    ModuleSlotTracker &Slots) {
  std::string Text;
  raw_string_ostream OS(Text);
  auto PrintOperands = [&](auto Operands, StringRef Prefix) {
    for (const MachineOperand &Operand : Operands) {
      OS << std::exchange(Prefix, ", ");
      Operand.print(OS, Slots, LLT(), std::nullopt, /*PrintDef=*/false, /*IsStandalone=*/false,
                    /*ShouldPrintRegisterTies=*/false, 0, MF.getSubtarget().getRegisterInfo());
    }
  };
  PrintOperands(MI.defs(), "");
  OS << (MI.defs().empty() ? "" : " = ")
     << MF.getSubtarget().getInstrInfo()->getName(MI.getOpcode());
  auto Uses = drop_begin(MI.operands(), MI.getNumExplicitDefs());
  PrintOperands(Uses, " ");
  if (MI.getDebugLoc())
    MI.getDebugLoc()->printAsOperand(OS << (Uses.empty() ? "" : ",") << " debug-location ", Slots);
  return Text;
}

/// Returns an instruction that is in no block, or null after setting Error.
static MachineInstr *parseInstruction(StringRef Text, PerFunctionMIParsingState &State,
                                      SMDiagnostic &Error) {
  // The parser only reads whole blocks, so a temporary one takes the number 0.
  constexpr StringLiteral Label = "bb.0:\n";
  MachineBasicBlock *Block = State.MF.CreateMachineBasicBlock();
  State.MF.push_back(Block);
  auto SavedSlots = std::exchange(State.MBBSlots, {{0, Block}});
  scope_exit Restore([&] {
    State.MBBSlots = std::move(SavedSlots);
    State.MF.erase(Block);
  });
  bool HasFailed = parseMachineInstructions(State, (Label + Text).str(), Error);
  if (!HasFailed && Block->size() == 1)
    return Block->front().removeFromParent();
  Error =
      SMDiagnostic(*State.SM, SMLoc(), "", 1, 0, SourceMgr::DK_Error,
                   HasFailed ? Error.getMessage() : "expected one machine instruction", Text, {});
  return nullptr;
}

/// Restores the block properties that the MIR parser drops and that the assembly depends on.
static void restoreBlocks(PerFunctionMIParsingState &State) {
  MachineFunction &MF = State.MF;
  // The parser numbers blocks in layout order. Sort them by their numbers in the file to renumber.
  auto Layout = to_vector(make_pointer_range(MF));
  auto Numbered = to_vector_of<std::pair<unsigned, MachineBasicBlock *>>(State.MBBSlots);
  sort(Numbered);
  for (auto [Number, Block] : Numbered)
    MF.splice(MF.end(), Block);
  MF.RenumberBlocks();
  for (MachineBasicBlock *Block : Layout) {
    MF.splice(MF.end(), Block);
    for (MachineInstr &MI : Block->instrs())
      if (MI.getOpcode() == Q7::LOOP || MI.getOpcode() == Q7::LOOPNEZ)
        if (MI.getNumOperands() > 1 && MI.getOperand(1).isMBB())
          MI.getOperand(1).getMBB()->setLabelMustBeEmitted();
  }
}

const Q7Kernel &Q7MachineFunctionInfo::getKernel(const MachineInstr &Pseudo) const {
  assert(Pseudo.getOpcode() == Q7::KERNEL && "only KERNEL has a kernel index");
  uint64_t Index = Pseudo.getOperand(1).getImm();
  if (Index >= Kernels.size())
    reportFatalUsageError("KERNEL has index " + Twine(Index) + ", but machineFunctionInfo of " +
                          Pseudo.getMF()->getName() + " has " + Twine(Kernels.size()) + " kernels");
  return Kernels[Index];
}

yaml::MachineFunctionInfo *Q7TargetMachine::createDefaultFuncInfoYAML() const {
  return new SerializedFunctionInfo();
}

yaml::MachineFunctionInfo *Q7TargetMachine::convertFuncInfoToYAML(const MachineFunction &MF) const {
  const auto &Info = *MF.getInfo<Q7MachineFunctionInfo>();
  auto *Serialized = new SerializedFunctionInfo();
  Serialized->FarJumpSlot = Info.FarJumpSlot;
  ModuleSlotTracker Slots(MF.getFunction().getParent());
  for (const Q7Kernel &Kernel : Info.Kernels) {
    unsigned SourceIndex =
        Kernel.Source ? std::distance(MF.getFunction().begin(), Kernel.Source->getIterator()) : 0;
    Serialized->Kernels.push_back({Kernel.Iterations, Kernel.MayBeSkipped, SourceIndex, {}});
    for (ArrayRef<MachineInstr *> Bundle : Kernel.Bundles) {
      auto &Operations = Serialized->Kernels.back().Bundles.emplace_back().Operations;
      for (const MachineInstr *MI : Bundle)
        Operations.emplace_back(printInstruction(*MI, MF, Slots));
    }
  }
  for (const MachineBasicBlock &Block : MF)
    if (unsigned Iterations = Info.KernelBlocks.lookup(&Block))
      Serialized->KernelBlocks.push_back({"%bb." + std::to_string(Block.getNumber()), Iterations});
  return Serialized;
}

bool Q7TargetMachine::parseMachineFunctionInfo(const yaml::MachineFunctionInfo &Mapping,
                                               PerFunctionMIParsingState &State,
                                               SMDiagnostic &Error, SMRange &SourceRange) const {
  const auto &Serialized = static_cast<const SerializedFunctionInfo &>(Mapping);
  auto &Info = *State.MF.getInfo<Q7MachineFunctionInfo>();
  Info.FarJumpSlot = State.StackObjectSlots.lookup(Serialized.FarJumpSlot);
  for (const SerializedKernel &Kernel : Serialized.Kernels) {
    Info.Kernels.push_back({{}, Kernel.Iterations, Kernel.MayBeSkipped});
    if (const Function &F = State.MF.getFunction();
        Kernel.SourceIndex && Kernel.SourceIndex < F.size())
      Info.Kernels.back().Source = &*std::next(F.begin(), Kernel.SourceIndex);
    for (const SerializedBundle &Bundle : Kernel.Bundles) {
      auto &Operations = Info.Kernels.back().Bundles.emplace_back();
      for (const yaml::StringValue &Operation : Bundle.Operations) {
        SourceRange = Operation.SourceRange;
        if (!Operations.emplace_back(parseInstruction(Operation.Value, State, Error)))
          return true;
      }
    }
  }
  for (const SerializedKernelBlock &Entry : Serialized.KernelBlocks) {
    MachineBasicBlock *Block = nullptr;
    SourceRange = Entry.Block.SourceRange;
    if (parseMBBReference(State, Block, Entry.Block.Value, Error))
      return true;
    Info.KernelBlocks[Block] = Entry.Iterations;
  }
  restoreBlocks(State);
  return false;
}
