// Address analysis that the classification of loads and of stores share.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_ADDRESSANALYSIS_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_ADDRESSANALYSIS_H

#include "llvm-target/Vectorize/Legality/LegalityContext.h"

namespace llvm::Q7::vectorize {

class BlockMasks;
class ExprTranslator;

/// A data-dependent address: Base + Step * iteration + Offset.
struct IndexedAddress {
  const SCEV *Base, *Step;
  Expr *Offset;
  bool IsElementMultiple; // whether Offset is a multiple of the access size
};

/// The loop-invariant byte range that an indexed access can address, and its element index.
struct LookupTable {
  const SCEV *Start;
  int Bytes;
  Expr *Index;
};

class AddressAnalysis : LegalityContext {
public:
  AddressAnalysis(const LegalityContext &Context, ExprTranslator &Translator)
      : LegalityContext(Context), Translator(Translator) {}

  /// Finds each variable step by which the loop advances over records of 2 to 4 adjacent elements,
  /// such as pixels. With Model.AllowRangeVersioning, adds a check that it is the record size.
  void speculateDenseSteps();
  /// The start and the step of Address, if it is affine. A speculated step is a constant.
  std::optional<std::pair<const SCEV *, const SCEV *>> matchAffineAddress(const SCEV *Address);
  /// If Part, a subexpression of Address, has a select or phi, calls TranslateArm with each address
  /// and its part of Mask, and returns the blend of the results. Otherwise returns null.
  Expr *translateAlternatives(const SCEV *Address, const SCEV *Part, Expr *Mask, BlockMasks &Masks,
                              function_ref<Expr *(const SCEV *, Expr *)> TranslateArm);
  /// Whether every path through the loop body accesses Bits bits at Address; with ByStore,
  /// stores them.
  bool isAlwaysAccessed(const SCEV *Address, unsigned Bits, bool ByStore);
  /// Decomposes the address of a load or store. Returns nothing after reporting a failure.
  std::optional<IndexedAddress> decomposeAddress(Instruction &Access);
  /// The table that Address indexes, if that is loop-invariant and has at most MaxBytes bytes.
  std::optional<LookupTable> matchLookupTable(const IndexedAddress &Address, int ElementBytes,
                                              int MaxBytes);
  /// Reports that the address of Access has no affine base. Returns a placeholder.
  Expr *reportVariantBase(Instruction &Access) {
    return reportFailureAt(Access, "NonAffineBasePointer", "the base pointer of the access",
                           "is neither loop-invariant nor affine");
  }

private:
  ExprTranslator &Translator;
  DenseMap<const SCEV *, const SCEV *> SpeculatedSteps;
};

} // namespace llvm::Q7::vectorize

#endif
