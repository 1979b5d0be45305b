// Classifies stores. One with a small constant stride is a strided access, masked if it is
// conditional. Any other is a scatter, a compress store or a histogram update.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_STORECLASSIFIER_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_STORECLASSIFIER_H

#include "llvm-target/Vectorize/Legality/LegalityContext.h"

namespace llvm::Q7::vectorize {

class AddressAnalysis;
class BlockMasks;
class ExprTranslator;

class StoreClassifier : LegalityContext {
public:
  StoreClassifier(const LegalityContext &Context, ExprTranslator &Translator, BlockMasks &Masks,
                  AddressAnalysis &Addresses)
      : LegalityContext(Context), Translator(Translator), Masks(Masks), Addresses(Addresses) {}

  /// Adds I to the model as a strided store, a compress store or a scatter.
  void addStore(StoreInst &I);
  /// If I is the load or the store of `bins[index]++` with a non-affine index, returns the
  /// store.
  StoreInst *matchHistogramUpdate(Instruction &I);
  void addHistogram(StoreInst &I);
  /// Adds the scatters to the model, after the last call of addStore.
  void finishScatters();

private:
  /// The stores to the Bytes bytes at Start + Step * iteration.
  struct PendingScatter {
    const SCEV *Start, *Step;
    int Bytes;
    Expr *Stored, *Mask;
  };
  /// Adds I as a store to Address in the lanes of Mask.
  void addStore(StoreInst &I, const SCEV *Address, Expr *Mask);
  void addScatter(StoreInst &I, const SCEV *Start, const SCEV *Step, Expr *Mask);
  /// Removes and returns the scatters that fill RecordBytes bytes from First upward, under one
  /// mask. Returns none if there is a gap, or if Accept returns false.
  SmallVector<PendingScatter> takeRecord(const PendingScatter &First, int RecordBytes,
                                         function_ref<bool()> Accept);
  /// Replaces the scatters that fill each record of a backward loop with strided stores. Returns
  /// whether it did.
  bool convertToReverseStream(PendingScatter First);
  /// Replaces the narrow scatters that fill the aligned word at First with one scatter of words.
  /// Returns whether it did.
  bool mergeIntoWord(PendingScatter First);
  void addScatterToModel(const PendingScatter &Store);
  /// Matches `if (condition) out[count++] = x` or `*out++ = x`.
  bool tryAddCompressStore(StoreInst &I);
  /// Whether Next equals After in the iterations that execute I, and Before in the others.
  bool isIncrementedWithStore(StoreInst &I, Value *Next, const SCEV *Before, const SCEV *After);

  ExprTranslator &Translator;
  BlockMasks &Masks;
  AddressAnalysis &Addresses;
  SmallVector<PendingScatter> Scatters;
};

} // namespace llvm::Q7::vectorize

#endif
