// Narrows comparisons, minima and maxima. See Narrowing.h.

#include "llvm-target/Vectorize/Model/Narrowing.h"

using namespace llvm;
using namespace llvm::Q7::vectorize;

/// N, if it is a difference that needs wider lanes than its operands, or else null.
static Expr *matchWideDifference(Expr *N) {
  N = N->stripNoopCasts();
  if (N->Kind != Op::Sub || N->IsUniform)
    return nullptr;
  return (N->In[0]->Values | N->In[1]->Values).getMinLaneBits() < N->Values.getMinLaneBits()
             ? N
             : nullptr;
}

Expr *Q7::vectorize::createNarrowLess(ExprDAG &DAG, Expr *A, Expr *B) {
  if (Expr *Difference =
          B->equalsConstant(0) || B->equalsConstant(1) ? matchWideDifference(A) : nullptr)
    return DAG.createCompare(B->equalsConstant(0) ? Op::Less : Op::LessEqual, Difference->In[0],
                             Difference->In[1]);
  if (Expr *Difference =
          A->equalsConstant(0) || A->equalsConstant(-1) ? matchWideDifference(B) : nullptr)
    return DAG.createCompare(A->equalsConstant(0) ? Op::Less : Op::LessEqual, Difference->In[1],
                             Difference->In[0]);
  return DAG.createCompare(Op::Less, A, B);
}

/// If N reads a narrow signed value as a wide unsigned one, a negative value exceeds Other in the
/// narrow width too. Returns that narrow form, or N.
static Expr *narrowUnsignedOperand(ExprDAG &DAG, Expr *N, Expr *Other) {
  if (N->Kind != Op::Wrap || N->isSigned() || !N->In[0]->isSigned() || Other->isSigned())
    return N;
  unsigned Bits = (N->In[0]->Values | Other->Values).getMinLaneBits();
  return Bits < N->Index ? DAG.createWrap(N->In[0], Bits, false) : N;
}

Expr *Q7::vectorize::createNarrowMinMax(ExprDAG &DAG, Op Kind, Expr *A, Expr *B) {
  if (Kind == Op::Min)
    return DAG.createMinMax(Kind, narrowUnsignedOperand(DAG, A, B),
                            narrowUnsignedOperand(DAG, B, A));
  // max(limit - x, 0) is an unsigned saturating subtraction, once the limit is clamped at zero.
  if (Expr *Difference = A->stripNoopCasts(); B->equalsConstant(0) && Difference->Kind == Op::Sub) {
    auto [Limit, Subtrahend, Unused] = Difference->In;
    if (Limit->IsUniform && Limit->isSigned() && !Subtrahend->isSigned())
      A = DAG.createSub(DAG.createMinMax(Op::Max, Limit, B), Subtrahend);
  }
  return DAG.createMinMax(Kind, A, B);
}
