// Keeps the first instruction of each zero-overhead loop within one fetch line.

#ifndef Q7_LLVM_TARGET_MC_LOOPALIGNMENT_H
#define Q7_LLVM_TARGET_MC_LOOPALIGNMENT_H

#include "llvm/ADT/SmallPtrSet.h"

namespace llvm {
class MCAsmBackend;
class MCAssembler;
class MCFragment;
} // namespace llvm

namespace llvm::Q7 {

/// The streamer inserts alignment fragments for this class, which sizes them during layout.
struct LoopAligner {
  /// The size of the padding in F, which starts at LineOffset within a fetch line; none for an
  /// ordinary alignment. Chooses the formats of the resizable instructions that follow F.
  std::optional<unsigned> layoutFragment(const MCAssembler &Assembler, MCFragment &F,
                                         unsigned LineOffset) const;

  SmallPtrSet<const MCFragment *, 8> Setups;   ///< at a LoopSetupPrefix label; always empty
  SmallPtrSet<const MCFragment *, 8> Paddings; ///< directly before a loop instruction
};

LoopAligner &getLoopAligner(MCAsmBackend &Backend);

} // namespace llvm::Q7

#endif
