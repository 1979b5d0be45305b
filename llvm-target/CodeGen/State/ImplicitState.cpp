// Completes the operands for implicit state after instruction selection, so that LLVM's machine
// passes see every dependence through SAR, the loop registers, FS0 to FS7, FCR and FSR.
//
//   INLINEASM &"..."   ->   INLINEASM &"...", implicit-def $sar

#include "llvm-target/Passes.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace llvm::Q7;

namespace {

/// Whether MI may read the rounding mode or set an exception flag.
bool isFloatOperation(const MachineInstr &MI) {
  if (!isRealOpcode(MI.getOpcode()) || MI.mayLoadOrStore())
    return false;
  const q7_instruction &Desc = getInstrDesc(MI.getOpcode());
  return MI.getDesc().mayRaiseFPException() ||
         any_of(ArrayRef(Desc.operands, Desc.operand_count),
                [](const q7_operand &Operand) { return Operand.is_float; });
}

/// Whether MI reads or writes FCR or FSR as a whole.
bool accessesFloatEnvironment(const MachineInstr &MI) {
  return isFloatOperation(MI) && MI.hasUnmodeledSideEffects();
}

/// Floating-point operations read FP_ENVIRONMENT, and whatever must stay in order with them defines
/// it. That includes a read of FSR.
void declareFloatEnvironment(MachineInstr &MI) {
  if (MI.isCall() || MI.isInlineAsm() || accessesFloatEnvironment(MI))
    MI.addRegisterDefined(FP_ENVIRONMENT);
  else if (isFloatOperation(MI))
    MachineInstrBuilder(*MI.getMF(), MI).addReg(FP_ENVIRONMENT, RegState::Implicit);
}

void declareStateWrites(MachineInstr &MI) {
  // GCC has no clobber for SAR, so existing inline assembly changes it without notice.
  if (MI.isInlineAsm())
    MI.addRegisterDefined(SAR);
  // Selection marks a write as dead unless a reader is glued to it.
  if (isRealOpcode(MI.getOpcode()))
    for (MachineOperand &Def : MI.all_defs())
      if (STATESRegClass.contains(Def.getReg()))
        Def.setIsDead(false);
}

struct ImplicitState : MachineFunctionPass {
  static char ID;
  ImplicitState() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    // Any other function runs in one environment, and its operations may move freely.
    bool ObservesFloatEnvironment = MF.getFunction().hasFnAttribute(Attribute::StrictFP) ||
                                    any_of(MF, [](const MachineBasicBlock &Block) {
                                      return any_of(Block, accessesFloatEnvironment);
                                    });
    for (MachineBasicBlock &Block : MF)
      for (MachineInstr &MI : Block) {
        declareStateWrites(MI);
        if (ObservesFloatEnvironment)
          declareFloatEnvironment(MI);
      }
    return true;
  }
};

} // namespace

Q7_DEFINE_PASS(ImplicitState);
