// Translates header phis, and lists those that remain as loop-carried values.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_PHITRANSLATOR_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_PHITRANSLATOR_H

#include "llvm-target/Vectorize/Legality/LegalityContext.h"

namespace llvm::Q7::vectorize {

class ExprTranslator;
class LoadClassifier;

class PhiTranslator : LegalityContext {
public:
  PhiTranslator(const LegalityContext &Context, ExprTranslator &Translator, LoadClassifier &Loads)
      : LegalityContext(Context), Translator(Translator), Loads(Loads) {}

  /// Translates Phi as an induction, a load, a periodic or first-order recurrence, or else a Phi
  /// node.
  Expr *translateHeaderPhi(PHINode &Phi);
  /// Creates the Phi node for a header phi of the loop or of an inner loop.
  Expr *addRecurrence(PHINode &Phi);
  /// The phis that have a Phi node, by the node's Index. Translating a value can append to it.
  const SmallVectorImpl<std::pair<PHINode *, Expr *>> &getRecurrences() const {
    return Recurrences;
  }

private:
  /// Translates `x ^= invariant` or a rotation by a constant, as in rounding biases and dither
  /// patterns, as a function of the iteration number. Null if Phi is neither.
  Expr *matchPeriodicRecurrence(PHINode &Phi, Expr *Start);
  ExprTranslator &Translator;
  LoadClassifier &Loads;
  SmallVector<std::pair<PHINode *, Expr *>> Recurrences;
};

} // namespace llvm::Q7::vectorize

#endif
