// If-conversion of the loop body: computes the masks of blocks and edges, and turns phis into
// selects.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_BLOCKMASKS_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_BLOCKMASKS_H

#include "llvm-target/Vectorize/Legality/LegalityContext.h"

namespace llvm::Q7::vectorize {

class ExprTranslator;

class BlockMasks : LegalityContext {
public:
  BlockMasks(const LegalityContext &Context, ExprTranslator &Translator)
      : LegalityContext(Context), Translator(Translator) {}

  /// Converts a non-header phi to selects whose low Bits bits are demanded. TranslateIncoming
  /// receives each incoming value and its edge mask.
  Expr *translateBlend(PHINode &Phi, function_ref<Expr *(Value *, Expr *)> TranslateIncoming,
                       unsigned Bits);
  /// The mask of the iterations that execute Block.
  Expr *getBlockMask(BasicBlock *Block) { return getPathMask(L.getHeader(), Block); }

private:
  /// The mask of the iterations that reach To, given that they reach its dominator From.
  Expr *getPathMask(BasicBlock *From, BasicBlock *To);
  /// The edges by which an iteration that reaches the immediate dominator of Block bypasses Block.
  SmallVector<std::pair<BasicBlock *, BasicBlock *>> findBypassEdges(BasicBlock *Block);
  /// The mask of the iterations that take the edge from Source to Target, given that they reach
  /// From.
  Expr *getEdgeMask(BasicBlock *From, BasicBlock *Source, BasicBlock *Target);

  ExprTranslator &Translator;
  DenseMap<std::pair<BasicBlock *, BasicBlock *>, Expr *> BlockMaskCache;
};

} // namespace llvm::Q7::vectorize

#endif
