// Labels the last instructions ahead of each hardware loop. The assembler may give those longer
// formats, which aligns the loop without a nop; see MC/LoopAlignment.h.

#include "llvm-target/Passes.h"
#include "llvm-target/Q7.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;

void Q7::labelLoopSetups(MachineFunction &MF) {
  // Two instructions that can grow always suffice, but many have only one format.
  constexpr size_t MaxSetupLength = 64;
  SmallVector<MachineInstr *> Candidates;
  unsigned LabelCount = 0;
  for (MachineBasicBlock &Block : MF)
    for (MachineInstr &MI : Block) {
      // Inline assembly may depend on the sizes of its instructions.
      if (MI.getOpcode() == Q7::LOOP_END || MI.isInlineAsm())
        Candidates.clear();
      if (MI.isMetaInstruction() || MI.isInlineAsm())
        continue;
      if (MI.isTerminator() && MI.definesRegister(Q7::LOOP_STATE, nullptr) && !Candidates.empty()) {
        MCSymbol *Label = MF.getContext().getOrCreateSymbol(
            Q7::LoopSetupPrefix + Twine(MF.getFunctionNumber()) + "_" + Twine(LabelCount++));
        ArrayRef(Candidates).take_back(MaxSetupLength).front()->setPreInstrSymbol(MF, Label);
      }
      Candidates.push_back(&MI);
    }
}
