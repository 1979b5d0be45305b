// Classifies loads. An unconditional load with a small constant stride is a strided access. Any
// other is a table lookup or a gather, which reads only the lanes that the scalar loop reads.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_LOADCLASSIFIER_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_LOADCLASSIFIER_H

#include "llvm-target/Vectorize/Legality/LegalityContext.h"

namespace llvm::Q7::vectorize {

class AddressAnalysis;
class BlockMasks;
class ExprTranslator;
struct LookupTable;

class LoadClassifier : LegalityContext {
public:
  LoadClassifier(const LegalityContext &Context, ExprTranslator &Translator, BlockMasks &Masks,
                 AddressAnalysis &Addresses)
      : LegalityContext(Context), Translator(Translator), Masks(Masks), Addresses(Addresses) {}

  /// Translates I as a load from Address in the lanes of Mask.
  Expr *translateLoad(LoadInst &I, const SCEV *Address, Expr *Mask);
  /// GVN keeps a[i] in a phi to serve as a[i - 1]. Translates such a phi as a load again, so
  /// that it joins the access group of a[i]. Null if Phi is not one.
  Expr *matchForwardedLoad(PHINode &Phi);

private:
  /// The Load node for Load, which is appended to Model.Loads if it is new.
  Expr *getStridedLoad(const StridedAccess &Load);
  /// Matches a[i / 2] or a[i / 4], or returns null.
  Expr *matchRepeatedLoad(LoadInst &I, const SCEV *Address);
  /// Translates a load whose address varies in an inner loop.
  Expr *translateInnerLoad(LoadInst &I, const SCEV *Address, Expr *Mask);
  /// Translates a load whose address depends on data.
  Expr *translateIndexedLoad(LoadInst &I, Expr *Mask);
  /// Indexes a table in registers, or returns null. The whole table is loaded, so it must be
  /// dereferenceable, or lie within one page that the scalar loop reads.
  Expr *createTableLookup(LoadInst &I, const LookupTable &Table, Expr *Mask);
  Expr *createGather(LoadInst &I, const SCEV *Base, const SCEV *Step, Expr *Offset, Expr *Mask);

  ExprTranslator &Translator;
  BlockMasks &Masks;
  AddressAnalysis &Addresses;
};

} // namespace llvm::Q7::vectorize

#endif
