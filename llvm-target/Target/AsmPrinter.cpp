// Lowers machine instructions and bundles to MCInsts.

#include "llvm/CodeGen/AsmPrinter.h"
#include "lib/isa/constants.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Target/CallFrameInfo.h"
#include "llvm-target/Target/MachineFunctionInfo.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace {

class Q7AsmPrinter : public AsmPrinter {
public:
  Q7AsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer)) {}

  bool runOnMachineFunction(MachineFunction &Function) override;
  void emitInstruction(const MachineInstr *MI) override;
  void emitBasicBlockStart(const MachineBasicBlock &Block) override;
  void emitFunctionBodyStart() override { Frames.beginFunction(); }
  void emitFunctionBodyEnd() override { Frames.endFunction(); }
  void emitEndOfAsmFile(Module &M) override;
  bool PrintAsmOperand(const MachineInstr *MI, unsigned Index, const char *Modifier,
                       raw_ostream &OS) override;
  bool PrintAsmMemoryOperand(const MachineInstr *MI, unsigned Index, const char *Modifier,
                             raw_ostream &OS) override;

private:
  const MCSymbol *getOperandSymbol(const MachineOperand &Operand);
  MCOperand lowerToMC(const MachineOperand &Operand);
  MCInst lowerToMC(const MachineInstr &MI);
  void emitSlotLines(const MachineInstr &Bundle);
  void emitBundle(const MachineInstr *MI);

  Q7::CallFrameInfo Frames{*this};
  unsigned KernelCount = 0, VersionCount = 0;
};

/// Whether the type may be an accumulator or a mask with fewer than 64 lanes.
bool hasDistinctSpillLayout(const DIType *Type) {
  while (isa_and_present<DIDerivedType>(Type) && !Type->getSizeInBits())
    Type = cast<DIDerivedType>(Type)->getBaseType();
  return Type && Type->isVector() &&
         (Type->getSizeInBits() < 64 || Type->getSizeInBits() > 8 * Q7_VECTOR_BYTES);
}

/// The version of the source loop that Block closes, or "". The prologue and epilogue of a
/// pipelined loop have the loop's IR block too, but no backedge.
StringRef getBlockVersion(const MachineBasicBlock &Block) {
  const BasicBlock *Source = Block.getBasicBlock();
  if (!Source || (is_contained(successors(Source), Source) && !Block.isSuccessor(&Block)))
    return "";
  return Q7::getLoopVersion(*Source);
}

// A debugger would misread such a variable in a spill slot, so it has no location there.
bool Q7AsmPrinter::runOnMachineFunction(MachineFunction &Function) {
  for (MachineBasicBlock &Block : Function)
    for (MachineInstr &MI : Block.instrs())
      if (MI.isDebugValue() &&
          MI.hasDebugOperandForReg(
              Function.getSubtarget().getRegisterInfo()->getFrameRegister(Function)) &&
          hasDistinctSpillLayout(MI.getDebugVariable()->getType()))
        MI.setDebugValueUndef();
  return AsmPrinter::runOnMachineFunction(Function);
}

const MCSymbol *Q7AsmPrinter::getOperandSymbol(const MachineOperand &Operand) {
  switch (Operand.getType()) {
  case MachineOperand::MO_MachineBasicBlock:
    return Operand.getMBB()->getSymbol();
  case MachineOperand::MO_GlobalAddress:
    return getSymbol(Operand.getGlobal());
  case MachineOperand::MO_BlockAddress:
    return GetBlockAddressSymbol(Operand.getBlockAddress());
  case MachineOperand::MO_ExternalSymbol:
    return GetExternalSymbolSymbol(Operand.getSymbolName());
  case MachineOperand::MO_ConstantPoolIndex:
    return GetCPISymbol(Operand.getIndex());
  case MachineOperand::MO_JumpTableIndex:
    return GetJTISymbol(Operand.getIndex());
  default:
    return Operand.getMCSymbol();
  }
}

MCOperand Q7AsmPrinter::lowerToMC(const MachineOperand &Operand) {
  if (Operand.isReg())
    return MCOperand::createReg(Operand.getReg());
  if (Operand.isImm())
    return MCOperand::createImm(Operand.getImm());
  const MCExpr *Address = MCSymbolRefExpr::create(getOperandSymbol(Operand), OutContext);
  if (!Operand.isMBB() && !Operand.isJTI() && Operand.getOffset())
    Address = MCBinaryExpr::createAdd(
        Address, MCConstantExpr::create(Operand.getOffset(), OutContext), OutContext);
  if (Operand.getTargetFlags())
    Address = MCSpecifierExpr::create(Address, Operand.getTargetFlags(), OutContext);
  return MCOperand::createExpr(Address);
}

MCInst Q7AsmPrinter::lowerToMC(const MachineInstr &MI) {
  MCInst Lowered;
  Lowered.setOpcode(MI.getOpcode());
  for (unsigned Index = 0; Index < MI.getDesc().getNumOperands(); ++Index)
    Lowered.addOperand(lowerToMC(MI.getOperand(Index)));
  return Lowered;
}

// DWARF gives a bundle one line. Each operation from another line gets an empty row ahead of the
// bundle's own, whose discriminator is its slot plus one. lib/elf/line_table.c reads them.
void Q7AsmPrinter::emitSlotLines(const MachineInstr &Bundle) {
  const DILocation *BundleLoc = Bundle.getDebugLoc();
  MCDwarfLoc Current = OutContext.getCurrentDwarfLoc();
  if (!BundleLoc || !BundleLoc->getLine() || BundleLoc->getLine() != Current.getLine())
    return;
  auto Members = make_range(std::next(Bundle.getIterator()), getBundleEnd(Bundle.getIterator()));
  SmallVector<q7_opcode, Q7_MAX_SLOTS> Opcodes;
  for (const MachineInstr &MI : Members)
    Opcodes.push_back(Q7::toISAOpcode(MI.getOpcode()));
  q7_slot_assignment Layout;
  if (q7_assign_slots(&MF->getSubtarget<Q7Subtarget>().getRules(), Opcodes.data(), Opcodes.size(),
                      &Layout) != Q7_LEGAL)
    return;
  bool HasSlotLines = false;
  for (auto [MI, Slot] : zip(Members, Layout.position)) {
    const DILocation *OperationLoc = MI.getDebugLoc();
    while (OperationLoc && OperationLoc->getFile() != BundleLoc->getFile())
      OperationLoc = OperationLoc->getInlinedAt();
    if (!OperationLoc || !OperationLoc->getLine() || OperationLoc->getLine() == Current.getLine())
      continue;
    OutStreamer->emitDwarfLocDirective(Current.getFileNum(), OperationLoc->getLine(),
                                       OperationLoc->getColumn(), 0, 0, Slot + 1,
                                       BundleLoc->getFilename());
    HasSlotLines = true;
  }
  if (HasSlotLines)
    OutStreamer->emitDwarfLocDirective(Current.getFileNum(), Current.getLine(), Current.getColumn(),
                                       Current.getFlags() & DWARF2_FLAG_IS_STMT, 0, 0,
                                       BundleLoc->getFilename());
}

void Q7AsmPrinter::emitInstruction(const MachineInstr *MI) {
  if (MI->getOpcode() == Q7::LOOP_END)
    return;
  if (MI->isBundle())
    emitBundle(MI);
  else
    EmitToStreamer(*OutStreamer, lowerToMC(*MI));
  Frames.recordInstruction(*MI);
}

void Q7AsmPrinter::emitBundle(const MachineInstr *MI) {
  emitSlotLines(*MI);
  MCInst Bundle;
  Bundle.setOpcode(TargetOpcode::BUNDLE);
  while (MI->isBundledWithSucc()) {
    MI = MI->getNextNode();
    MCInst *Operation = OutContext.createMCInst();
    *Operation = lowerToMC(*MI);
    Bundle.addOperand(MCOperand::createInst(Operation));
  }
  EmitToStreamer(*OutStreamer, Bundle);
}

// These symbols tell the inspector how many source iterations one kernel iteration executes, and
// which version of the source loop a loop is.
void Q7AsmPrinter::emitBasicBlockStart(const MachineBasicBlock &Block) {
  AsmPrinter::emitBasicBlockStart(Block);
  if (unsigned Iterations = MF->getInfo<Q7MachineFunctionInfo>()->KernelBlocks.lookup(&Block))
    OutStreamer->emitLabel(
        OutContext.getOrCreateSymbol("$q7.loop." + Twine(Iterations) + "." + Twine(KernelCount++)));
  if (StringRef Version = getBlockVersion(Block); !Version.empty())
    OutStreamer->emitLabel(
        OutContext.getOrCreateSymbol("$q7.version." + Version + "." + Twine(VersionCount++)));
}

void Q7AsmPrinter::emitEndOfAsmFile(Module &M) {
  Frames.emitSection();
  if (none_of(M, [](Function &F) { return F.hasFnAttribute(Q7_ASSUME_LOCAL_MEMORY_ATTRIBUTE); }))
    return;
  MCSymbol *Assumption = OutContext.getOrCreateSymbol(Q7_ASSUME_LOCAL_MEMORY_SYMBOL);
  OutStreamer->emitSymbolAttribute(Assumption, MCSA_Weak);
  OutStreamer->emitAssignment(Assumption, MCConstantExpr::create(1, OutContext));
}

bool Q7AsmPrinter::PrintAsmOperand(const MachineInstr *MI, unsigned Index, const char *Modifier,
                                   raw_ostream &OS) {
  if (Modifier && *Modifier)
    return AsmPrinter::PrintAsmOperand(MI, Index, Modifier, OS);
  const MachineOperand &Operand = MI->getOperand(Index);
  if (Operand.isReg()) {
    q7_file_id File = Q7::getRegisterFile(Operand.getReg(), MF->getRegInfo());
    OS << q7_files[File].prefix << Operand.getReg() - Q7::getRegister(File, 0);
  } else if (Operand.isImm()) {
    OS << Operand.getImm();
  } else {
    MAI->printExpr(OS, *lowerToMC(Operand).getExpr());
  }
  return false;
}

bool Q7AsmPrinter::PrintAsmMemoryOperand(const MachineInstr *MI, unsigned Index,
                                         const char *Modifier, raw_ostream &OS) {
  if ((Modifier && *Modifier) || PrintAsmOperand(MI, Index, nullptr, OS))
    return true;
  OS << ", 0";
  return false;
}

} // namespace

void Q7::registerAsmPrinter() { RegisterAsmPrinter<Q7AsmPrinter> Registration(getTheQ7Target()); }
