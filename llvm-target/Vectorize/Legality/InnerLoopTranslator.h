// Outer-loop vectorization: models the loops nested in the vectorized one, such as the tap loop
// of a filter. They remain loops, which all lanes execute in lockstep and in their original
// order.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_INNERLOOPTRANSLATOR_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_INNERLOOPTRANSLATOR_H

#include "llvm-target/Vectorize/Legality/LegalityContext.h"

namespace llvm::Q7::vectorize {

class ExprTranslator;
class PhiTranslator;

class InnerLoopTranslator : LegalityContext {
public:
  InnerLoopTranslator(const LegalityContext &Context, ExprTranslator &Translator,
                      PhiTranslator &Phis)
      : LegalityContext(Context), Translator(Translator), Phis(Phis) {}

  /// Appends Inner to Model.InnerLoops. Returns false after reporting a failure.
  bool addInnerLoop(const Loop &Inner);
  /// The value of LiveOut when Inner exits. Appends the recurrences of Inner to
  /// Model.InnerStates.
  Expr *translateExitValue(const Loop &Inner, Value *LiveOut);

private:
  /// The range of a 64-bit sum. A sum of 16-bit products fits 48 bits if the trip count is
  /// bounded, for which this adds a run-time check.
  ValueRange computeWideSumRange(InnerState &Recurrence);
  Expr *reportUnsupportedRecurrence(PHINode &Phi, Value *LiveOut);

  ExprTranslator &Translator;
  PhiTranslator &Phis;
  DenseMap<Value *, Expr *> ExitValues;
};

} // namespace llvm::Q7::vectorize

#endif
