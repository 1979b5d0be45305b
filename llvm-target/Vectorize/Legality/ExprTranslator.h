// Translates the IR values of a loop to expressions, on demand. An expression equals its value
// modulo 2^N, where N is the bit width of the value's type. An operation that depends on
// signedness requests the exact value.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_EXPRTRANSLATOR_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_EXPRTRANSLATOR_H

#include "llvm-target/Vectorize/Legality/LegalityContext.h"

namespace llvm::Q7::vectorize {

class BlockMasks;
class InnerLoopTranslator;
class LoadClassifier;
class PhiTranslator;

class ExprTranslator : LegalityContext {
public:
  ExprTranslator(const LegalityContext &Context, BlockMasks &Masks, PhiTranslator &Phis,
                 InnerLoopTranslator &InnerLoops, LoadClassifier &Loads)
      : LegalityContext(Context), Masks(Masks), Phis(Phis), InnerLoops(InnerLoops), Loads(Loads) {}

  /// The expression for V, which is correct in the low bits that the type of V has.
  Expr *translateValue(Value *V);
  /// The same for a loop-invariant SCEV. Null if S has an unsupported form.
  Expr *translateInvariantSCEV(const SCEV *S);
  /// Whether V has the same value in every iteration and can be computed in the preheader.
  bool isUniform(Value *V);
  /// Gives N the narrower of the signed and unsigned ranges that ScalarEvolution has for V. If N
  /// is null, creates a Uniform node.
  Expr *applySCEVRange(Expr *N, Value *V);
  /// The exact value of V, interpreted as signed or unsigned.
  Expr *translateExact(Value *V, bool Signed) {
    return DAG.createWrap(translateValue(V), getBitWidth(V), Signed);
  }
  /// Overrides the expression for V with one that a run-time check justifies.
  void setTranslation(Value *V, Expr *N) { Exprs[V] = N; }

private:
  Expr *translateUniform(Value *V);
  Expr *translateInstruction(Instruction &I);
  /// Translates add, sub, mul, shl and disjoint or.
  Expr *translateWrappingOperation(Instruction &I);
  Expr *translateBitwise(Instruction &I, Op Kind);
  Expr *translateDivision(Instruction &I);
  Expr *translateICmp(ICmpInst &I);
  Expr *translateCast(CastInst &I);
  Expr *translateIntrinsic(IntrinsicInst &I);
  /// Creates a Float node, which is lowered to the same IR operation on vectors.
  Expr *translateFloatOperation(Instruction &I);
  Expr *translateShiftAmount(Value *V);
  /// A gain, offset or bound is often an `int` with a small value. If I combines one with narrow
  /// data, the vector loop may be specialized for small values, under a run-time check.
  void speculateOperandRange(Instruction &I);
  Expr *reportUnsupportedType(Value *V);

  BlockMasks &Masks;
  PhiTranslator &Phis;
  InnerLoopTranslator &InnerLoops;
  LoadClassifier &Loads;
  DenseMap<Value *, Expr *> Exprs;
  DenseMap<Value *, bool> UniformCache;
};

} // namespace llvm::Q7::vectorize

#endif
