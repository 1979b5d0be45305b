// The model under construction and the analyses, which all parts of legality analysis share.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_LEGALITYCONTEXT_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_LEGALITYCONTEXT_H

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Vectorize/Model/LoopModel.h"
#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::Q7::vectorize {

inline unsigned getBitWidth(Value *V) { return V->getType()->getPrimitiveSizeInBits(); }

inline bool isLaneType(Type *Ty) {
  return Ty->isFloatTy() || Ty->isHalfTy() || (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64);
}

/// Translation continues after a failure with a placeholder, so callers need no null checks.
struct LegalityContext {
  LegalityContext(LoopModel &Model, LoopStandardAnalysisResults &Analyses)
      : Model(Model), DAG(Model.DAG), L(Model.Source), SE(Model.SE), LI(Analyses.LI),
        DT(Analyses.DT), AA(Analyses.AA), AC(Analyses.AC) {}

  /// The trip count of L or of an inner loop as i32, and its constant upper bound. Returns nothing
  /// after reporting a failure.
  std::optional<std::pair<const SCEV *, uint64_t>> computeTripCount(const Loop &Counted);

  /// Adds a run-time check, named Kind, that the Length bytes at Start lie within one page.
  void addPageCheck(StringRef Kind, const SCEV *Start, int Length);

  /// The expression that replaces V after a failure.
  Expr *getPlaceholder(Value *V);
  /// Reports "SUBJECT at FILE:LINE:COLUMN PREDICATE", and returns the placeholder for I.
  Expr *reportFailureAt(Instruction &I, StringRef RemarkName, StringRef Subject,
                        StringRef Predicate);
  /// Reports that I has no vector form, and returns its placeholder.
  Expr *reportUnsupportedInstruction(Instruction &I);

  LoopModel &Model;
  ExprDAG &DAG;
  Loop &L;
  ScalarEvolution &SE;
  LoopInfo &LI;
  DominatorTree &DT;
  AAResults &AA;
  AssumptionCache &AC;
};

} // namespace llvm::Q7::vectorize

#endif
