// Inserts memw before each volatile access, as GCC and LLVM for Xtensa do: the core's memory
// ordering is weak. memw has side effects, so no scheduler moves an access across it.
//
//   L32I %p, 0 :: (volatile load)   ->   MEMW; L32I %p, 0 :: (volatile load)

#include "llvm-target/Passes.h"
#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;

namespace {

bool needsFence(const MachineInstr &MI) {
  // Selection marks every access with side effects as volatile. Of those, only l32ex can stand for
  // a volatile access in the source: it starts an atomic read-modify-write.
  if (MI.hasUnmodeledSideEffects())
    return MI.getOpcode() == Q7::L32EX;
  return any_of(MI.memoperands(),
                [](const MachineMemOperand *Access) { return Access->isVolatile(); });
}

struct VolatileFences : MachineFunctionPass {
  static char ID;
  VolatileFences() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    const auto &Subtarget = MF.getSubtarget<Q7Subtarget>();
    if (Subtarget.omitsVolatileFences())
      return false;
    bool Changed = false;
    for (MachineBasicBlock &Block : MF) {
      bool IsFenced = false; // no access since the last memw
      for (MachineInstr &MI : Block) {
        if (!IsFenced && needsFence(MI)) {
          Subtarget.getInstrInfo()->buildInstr(Block, MI, Q7::MEMW);
          Changed = true;
        }
        if (MI.mayLoadOrStore() || MI.isCall() || MI.hasUnmodeledSideEffects())
          IsFenced = MI.getOpcode() == Q7::MEMW;
      }
    }
    return Changed;
  }
};

} // namespace

Q7_DEFINE_PASS(VolatileFences);
