// The run-time conditions under which a RowNest runs as column strips.

#ifndef Q7_LLVM_TARGET_TRANSFORMS_CODEGENPREPARE_STRIPGUARDS_H
#define Q7_LLVM_TARGET_TRANSFORMS_CODEGENPREPARE_STRIPGUARDS_H

#include "llvm-target/Analysis/OverlapCheck.h"
#include "llvm-target/Transforms/CodeGenPrepare/RowNest.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace llvm::Q7 {

/// Emits each condition before the terminator of the current block. A condition that cannot be
/// tested there is the constant false.
class StripGuards {
public:
  /// The backedge-taken counts of the nest's loops are i32 and invariant.
  StripGuards(const RowNest &Nest, AAResults &Aliases);

  void enterBlock(BasicBlock &Block) { Builder.SetInsertPoint(Block.getTerminator()); }
  bool canExpand(const SCEV *S) const;
  Value *expandSCEV(const SCEV *S);

  /// That Condition is Expected in every row.
  Value *emitHoldsInAllRows(Value *Condition, bool Expected);
  /// That the strips take fewer cycles than the rows.
  Value *emitIsProfitable();
  /// That the iterations of the nest may run in any order.
  Value *emitAreIndependent();

  const SCEV *LastRow, *LastColumn;

private:
  Value *emitComparison(CmpInst::Predicate Predicate, const SCEV *Left, const SCEV *Right);
  Value *emitComparisonInAllRows(CmpInst::Predicate Predicate, AffineValue Left, AffineValue Right);
  ByteRange computeRowRange(const AccessRun &Run) const;
  ByteRange computeNestRange(const AccessRun &Run) const;
  bool mayAlias(const AccessRun &A, const AccessRun &B) const;
  const SCEV *getPitchMagnitude(const AccessRun &Run) const;
  Value *emitIsInPlace(const AccessRun &Store, const AccessRun &Load);
  Value *emitAreInterleaved(const AccessRun &A, const AccessRun &B);
  Value *emitAreDisjoint(const AccessRun &Store, const AccessRun &Other);

  const RowNest &Nest;
  ScalarEvolution &SE;
  AAResults &Aliases;
  LoopAliasScopes Scopes;
  SCEVExpander Expander;
  IRBuilder<InstSimplifyFolder> Builder;
};

} // namespace llvm::Q7

#endif
