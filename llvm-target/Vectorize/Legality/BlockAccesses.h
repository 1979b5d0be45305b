// Classifies the loads and stores of a block loop. As every iteration is known, an access may have
// any step, or lie in a row whose pointer the iteration reads from a table.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_BLOCKACCESSES_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_BLOCKACCESSES_H

#include "llvm-target/Vectorize/Legality/LegalityContext.h"

namespace llvm::Q7::vectorize {

class AddressAnalysis;

class BlockAccessClassifier : LegalityContext {
public:
  BlockAccessClassifier(const LegalityContext &Context, AddressAnalysis &Addresses)
      : LegalityContext(Context), Addresses(Addresses) {}

  /// Adds I to the model if it loads the pointer of a row. Returns whether it does.
  bool tryAddRowPointer(Instruction &I);
  /// Translates I as a load from Address in the lanes of Mask, or returns null.
  Expr *tryAddLoad(LoadInst &I, const SCEV *Address, Expr *Mask);
  /// Adds I as a store of Stored to Address in the lanes of Mask. Returns whether it did.
  bool tryAddStore(StoreInst &I, const SCEV *Address, Expr *Stored, Expr *Mask);
  /// Removes redundant store masks and adds the checks of speculated loads, after the last access.
  void finishAccesses();

private:
  /// The start and step of the addresses that V loads, if V is an unconditional pointer load.
  std::optional<std::pair<const SCEV *, const SCEV *>> matchRowPointer(Value *V);
  /// The array that starts at Address, if I can be a block access.
  std::optional<BlockArray> matchArray(Instruction &I, const SCEV *Address);
  /// The offset of Array in Other, if they are close enough to share vector accesses.
  std::optional<int> getOffsetInArray(const BlockArray &Other, const BlockArray &Array);
  /// Whether every iteration loads an element close to those of Array.
  bool hasUnconditionalNeighbor(const BlockArray &Array);
  /// Adds I to Model.Accesses, and its array to Model.BlockArrays unless that is known already.
  BlockAccess addAccess(Instruction &I, const BlockArray &Array);

  AddressAnalysis &Addresses;
};

} // namespace llvm::Q7::vectorize

#endif
