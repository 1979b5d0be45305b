#include "llvm-target/Vectorize/Lowering/ShiftAmounts.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// Whether N is within its range in every lane, used or not.
static bool isRangeProven(const Expr *N, unsigned Depth) {
  constexpr unsigned MaxDepth = 6;
  switch (N->Kind) {
  case Op::Constant:
  case Op::Uniform:
  case Op::Load:
  case Op::Wrap:
    return true;
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::Shr:
  case Op::And:
  case Op::Or:
  case Op::Xor:
  case Op::Min:
  case Op::Max:
  case Op::Select:
  case Op::LeadingZeros:
  case Op::Popcount:
    return Depth < MaxDepth && all_of(
                                   N->In,
                                   [&](const Expr *Operand) {
                                     return !Operand || Operand->IsMask ||
                                            isRangeProven(Operand, Depth + 1);
                                   });
  default:
    return false;
  }
}

bool Q7::vectorize::isAlwaysWithin(Expr *Amount, Int Limit) {
  const Expr *Computed = Amount->stripNoopCasts();
  return Computed->Values.isWithin({0, Limit}) && isRangeProven(Computed, 0);
}

Expr *Q7::vectorize::limitShiftAmount(ExprDAG &DAG, Expr *Amount, unsigned LaneBits) {
  ValueRange Established{0, 2 * LaneBits - 1};
  Amount = DAG.createMinMax(Op::Min, Amount, DAG.getConstant(Established.High));
  // ExprDAG::createWrap would fold the node because of its assumed range.
  return isAlwaysWithin(Amount, Established.High)
             ? Amount
             : DAG.createExpr(Op::Wrap, Established, {Amount}, getBitLength(Established.High));
}

/// Whether the shift amount Next is Previous + 1 wherever both are valid.
static bool isNextAmount(Expr *Previous, Expr *Next) {
  constexpr unsigned ComparedBits = 8;
  auto SplitOffset = [](Expr *N) {
    N = N->stripNoopCasts(ComparedBits);
    return N->Kind == Op::Add && N->In[1]->isConstant()
               ? std::pair(N->In[0]->stripNoopCasts(ComparedBits), N->In[1]->getConstantInt())
               : std::pair(N, Int(0));
  };
  auto [PreviousBase, PreviousOffset] = SplitOffset(Previous);
  auto [NextBase, NextOffset] = SplitOffset(Next);
  // A load has one node for each signedness.
  bool IsSameLoad = PreviousBase->Kind == Op::Load && NextBase->Kind == Op::Load &&
                    PreviousBase->Index == NextBase->Index;
  return (PreviousBase == NextBase || IsSameLoad) &&
         (Previous->Values | Next->Values).isWithin({0, 63}) &&
         (NextOffset - PreviousOffset - 1) % getPowerOfTwo(ComparedBits) == 0;
}

Expr *Q7::vectorize::splitRoundingShift(ExprDAG &DAG, Expr *Sum, Expr *Amount) {
  Sum = Sum->stripNoopCasts();
  if (Sum->Kind != Op::Add)
    return nullptr;
  for (unsigned Index : {0, 1}) {
    // The half is below 2^63, so wrapping to 64 bits does not change it.
    Expr *Half = Sum->In[Index]->stripNoopCasts(64), *Rest = Sum->In[1 - Index];
    if (Half->Kind == Op::Shl && Half->In[0]->equalsConstant(1) &&
        isNextAmount(Half->In[1], Amount))
      return DAG.createAdd(
          DAG.createShr(Rest, Amount),
          DAG.createBitwise(Op::And, DAG.createShr(Rest, Half->In[1]), DAG.getConstant(1)));
  }
  return nullptr;
}
