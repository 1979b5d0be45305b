// Creates expressions: computes their value ranges, and applies the simplifications that follow.

#include "llvm-target/Vectorize/Model/ExprDAG.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

Expr *Expr::stripNoopCasts(unsigned Bits) {
  Expr *N = this;
  while (N->Kind == Op::AssumeRange || (N->Kind == Op::Wrap && N->Index >= Bits))
    N = N->In[0];
  return N;
}

Expr *ExprDAG::createExpr(Op Kind, ValueRange Values, ArrayRef<Expr *> In, unsigned Index,
                          Value *Source, bool IsMask) {
  assert(In.size() <= 3 && !is_contained(In, nullptr) &&
         "expected at most three non-null operands");
  assert((Kind != Op::Phi || Index < 64) && "Index must be a bit of Expr::Phis");
  if (Values.Low == Values.High && Kind != Op::Constant)
    return getConstant(Values.Low);
  std::array<Expr *, 3> Operands{};
  copy(In, Operands.begin());
  auto [Entry, IsNew] =
      Nodes.try_emplace({Kind, Operands, Source, Index, IsMask, Values.Low, Values.High},
                        Expr{Kind, Values, Operands, Source, Index, IsMask});
  Expr &N = Entry->second;
  if (!IsNew)
    return &N;

  N.SerialNumber = Nodes.size();
  for (Expr *Operand : In) {
    N.Phis |= Operand->Phis;
    N.Depth = std::max(N.Depth, Operand->Depth + 1);
    if (Operand->MinSourceBits && Operand->IsMask == IsMask)
      N.MinSourceBits = N.MinSourceBits ? std::min(N.MinSourceBits, Operand->MinSourceBits)
                                        : Operand->MinSourceBits;
  }
  switch (Kind) {
  case Op::Phi:
    N.Phis = uint64_t(1) << Index;
    [[fallthrough]];
  case Op::Load:
  case Op::BlockLoad:
  case Op::Gather:
  case Op::Inner:
    N.MinSourceBits = Values.getMinLaneBits();
    break;
  case Op::Float:
    N.MinSourceBits = std::max(Values.getMinLaneBits(), In[0]->Values.getMinLaneBits());
    break;
  case Op::Less:
  case Op::LessEqual:
  case Op::Equal:
  case Op::NotEqual:
    N.IsUniform = In[0]->IsUniform && In[1]->IsUniform;
    N.MinSourceBits = N.IsUniform ? 0 : (In[0]->Values | In[1]->Values).getMinLaneBits();
    break;
  case Op::Induction:
  case Op::Lane:
  case Op::Active:
  case Op::Previous:
  case Op::LeadingZeros:
  case Op::Popcount:
  case Op::RotateRight:
  case Op::ByteSwap:
    break;
  default:
    N.IsUniform = all_of(In, [](Expr *Operand) { return Operand->IsUniform; });
  }
  return &N;
}

/// Puts constants, and then uniform values, on the right.
static void canonicalizeOperands(Expr *&A, Expr *&B) {
  if (A->isConstant() || (A->IsUniform && !B->IsUniform))
    std::swap(A, B);
}

Expr *ExprDAG::createAdd(Expr *A, Expr *B) {
  canonicalizeOperands(A, B);
  return B->equalsConstant(0) ? A : createExpr(Op::Add, A->Values + B->Values, {A, B});
}

Expr *ExprDAG::createSub(Expr *A, Expr *B) {
  if (B->isConstant())
    return createAdd(A, getConstant(-B->getConstantInt()));
  Expr *Larger = A->stripNoopCasts(), *Smaller = B->stripNoopCasts();
  if (Larger->Kind == Op::Max && Smaller->Kind == Op::Min &&
      std::is_permutation(Larger->In.begin(), Larger->In.end(), Smaller->In.begin()))
    return createAbs(createSub(Larger->In[0], Larger->In[1]));
  return A == B ? getConstant(0) : createExpr(Op::Sub, A->Values + -B->Values, {A, B});
}

Expr *ExprDAG::createMul(Expr *A, Expr *B) {
  canonicalizeOperands(A, B);
  if (B->equalsConstant(1))
    return A;
  if (A == B && A->stripNoopCasts()->Kind == Op::Sub &&
      createAbs(A)->Values.getMinLaneBits() < A->Values.getMinLaneBits())
    A = B = createAbs(A);
  ValueRange Values = A->Values * B->Values;
  if (A == B && Values.isWithin(ValueRange::getFullRange(AllBits - 1, true)))
    Values.Low = std::max<Int>(Values.Low, 0);
  return createExpr(Op::Mul, Values, {A, B});
}

Expr *ExprDAG::createShl(Expr *A, Expr *Amount) {
  if (Amount->isConstant())
    return createMul(A, getConstant(getPowerOfTwo(Amount->getConstantInt())));
  ValueRange Factor{getPowerOfTwo(Amount->Values.Low), getPowerOfTwo(Amount->Values.High)};
  return createExpr(Op::Shl, A->Values * Factor, {A, Amount});
}

Expr *ExprDAG::createShr(Expr *A, Expr *Amount) {
  auto ShiftRange = [&](Int Bits) {
    return ValueRange{A->Values.Low >> Bits, A->Values.High >> Bits};
  };
  if (Amount->equalsConstant(0))
    return A;
  return createExpr(Op::Shr, ShiftRange(Amount->Values.Low) | ShiftRange(Amount->Values.High),
                    {A, Amount});
}

Expr *ExprDAG::createBitwise(Op Kind, Expr *A, Expr *B) {
  assert(is_contained({Op::And, Op::Or, Op::Xor}, Kind) && "expected a bitwise operation");
  canonicalizeOperands(A, B);
  if (A->IsMask) {
    if (Kind == Op::Xor && B->isConstant())
      return B->equalsConstant(1) ? createNot(A) : A;
    if (B->isConstant())
      return B->equalsConstant(Kind == Op::And) ? A : B;
    if (A == createNot(B))
      return getBool(Kind != Op::And);
    return A == B && Kind != Op::Xor ? A : createMask(Kind, {A, B});
  }
  if (A->isConstant()) {
    Int X = A->getConstantInt(), Y = B->getConstantInt();
    return getConstant(Kind == Op::And ? X & Y : Kind == Op::Or ? X | Y : X ^ Y);
  }
  if (Kind == Op::And && B->isConstant() && isPowerOfTwo(B->getConstantInt() + 1))
    return B->equalsConstant(0) ? B : createWrap(A, getBitLength(B->getConstantInt()), false);
  if (B->equalsConstant(Kind == Op::And ? -1 : 0))
    return A;

  ValueRange Both = A->Values | B->Values;
  unsigned Length = std::max(getBitLength(Both.Low), getBitLength(Both.High));
  ValueRange Values = ValueRange::getFullRange(Length + (Both.Low < 0), Both.Low < 0);
  if (Kind == Op::Xor && B->equalsConstant(-1))
    Values = -A->Values + B->Values;
  for (Expr *Operand : {A, B})
    if (Kind == Op::And && !Operand->isSigned())
      Values = Values & ValueRange{0, Operand->Values.High};
  return createExpr(Kind, Values, {A, B});
}

Expr *ExprDAG::createMinMax(Op Kind, Expr *A, Expr *B) {
  assert((Kind == Op::Min || Kind == Op::Max) && "expected Min or Max");
  canonicalizeOperands(A, B);
  ValueRange X = A->Values, Y = B->Values;
  if (A == B || X.High <= Y.Low)
    return Kind == Op::Min ? A : B;
  if (Y.High <= X.Low)
    return Kind == Op::Min ? B : A;
  return createExpr(Kind,
                    Kind == Op::Min ? ValueRange{std::min(X.Low, Y.Low), std::min(X.High, Y.High)}
                                    : ValueRange{std::max(X.Low, Y.Low), std::max(X.High, Y.High)},
                    {A, B});
}

Expr *ExprDAG::createClamp(Expr *A, ValueRange Bounds) {
  return createMinMax(Op::Min, createMinMax(Op::Max, A, getConstant(Bounds.Low)),
                      getConstant(Bounds.High));
}

Expr *ExprDAG::createAbs(Expr *A) {
  return A->isSigned() ? createExpr(Op::Abs, {0, A->Values.getMaxMagnitude()}, {A}) : A;
}

/// InstCombine makes a right shift logical if its high bits are not demanded, which separates it
/// from a signed product. Returns N, or an expression with the same low Bits bits and arithmetic
/// shifts.
static Expr *restoreArithmeticShifts(ExprDAG &DAG, Expr *N, unsigned Bits, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  auto [A, B, Unused] = N->In;
  if (N->Kind == Op::Shr && A->Kind == Op::Wrap && B->Values.High + Bits <= A->Index &&
      A->In[0]->Values.fitsInBits(A->Index, true))
    return DAG.createShr(A->In[0], B);
  if ((N->Kind != Op::Add && N->Kind != Op::Sub) || Depth == MaxDepth)
    return N;
  Expr *Left = restoreArithmeticShifts(DAG, A, Bits, Depth + 1);
  Expr *Right = restoreArithmeticShifts(DAG, B, Bits, Depth + 1);
  if (Left == A && Right == B)
    return N;
  return N->Kind == Op::Add ? DAG.createAdd(Left, Right) : DAG.createSub(Left, Right);
}

Expr *ExprDAG::createWrap(Expr *A, unsigned Bits, bool Signed) {
  ValueRange Values = ValueRange::getFullRange(Bits, Signed);
  if (A->Values.isWithin(Values))
    return A;
  if (A->isConstant())
    return getConstant(((A->getConstantInt() - Values.Low) & (getPowerOfTwo(Bits) - 1)) +
                       Values.Low);
  if (A->Kind == Op::Wrap && A->Index >= Bits)
    return createWrap(A->In[0], Bits, Signed);
  if (A->isLoad() && A->MinSourceBits == Bits)
    return createExpr(A->Kind, Values, {}, A->Index);
  if (A->Kind == Op::Select && A->In[1]->isConstant() && A->In[2]->isConstant())
    return createSelect(A->In[0], createWrap(A->In[1], Bits, Signed),
                        createWrap(A->In[2], Bits, Signed));
  if (Expr *Restored = restoreArithmeticShifts(*this, A, Bits); Restored != A)
    return createWrap(Restored, Bits, Signed);
  return createExpr(Op::Wrap, Values, {A}, Bits);
}

Expr *ExprDAG::createAssumeRange(Expr *A, ValueRange Values) {
  if (A->Values.isWithin(Values))
    return A;
  ValueRange Common = A->Values & Values;
  // If the ranges are disjoint, the result is poison, which any value refines.
  return Common.Low > Common.High ? getConstant(Values.Low)
                                  : createExpr(Op::AssumeRange, Common, {A});
}

Expr *ExprDAG::createDiv(Expr *A, Int Divisor) {
  assert(Divisor && "division by zero");
  if (Divisor < 0)
    return createSub(getConstant(0), createDiv(A, -Divisor));
  Expr *IsNegative = createCompare(Op::Less, A, getConstant(0));
  if (isPowerOfTwo(Divisor))
    return createShr(
        createAssumeRange(
            createAdd(A, createSelect(IsNegative, getConstant(Divisor - 1), getConstant(0))),
            A->Values | ValueRange{0, Divisor - 1}),
        getConstant(getBitLength(Divisor) - 1));

  // The smallest reciprocal whose error cannot reach the next integer.
  unsigned Shift = 0;
  auto GetReciprocal = [&] { return getPowerOfTwo(Shift) / Divisor + 1; };
  while ((GetReciprocal() * Divisor - getPowerOfTwo(Shift)) * A->Values.getMaxMagnitude() >=
         getPowerOfTwo(Shift))
    ++Shift;
  Expr *Floor = createShr(createMul(A, getConstant(GetReciprocal())), getConstant(Shift));
  if (GetReciprocal() >= getPowerOfTwo(32)) {
    Expr *High =
        createShr(createMul(A, getConstant(GetReciprocal() - getPowerOfTwo(32))), getConstant(32));
    Floor = createShr(createAdd(High, A), getConstant(Shift - 32));
  }
  return createAssumeRange(createSelect(IsNegative, createAdd(Floor, getConstant(1)), Floor),
                           {A->Values.Low / Divisor, A->Values.High / Divisor});
}

Expr *ExprDAG::createFunnelShift(Expr *High, Expr *Low, Expr *Amount, unsigned Bits) {
  return createBitwise(Op::Or, createShl(High, createSub(getConstant(Bits), Amount)),
                       createShr(createWrap(Low, Bits, false), Amount));
}

/// Keeps the lanes narrow when one side is uniform and wide: the comparison of that side with the
/// lane's bounds is loop-invariant.
Expr *ExprDAG::createNarrowedCompare(Op Kind, Expr *A, Expr *B) {
  Expr *Narrow = A->IsUniform ? B : A, *Wide = A->IsUniform ? A : B;
  ValueRange Bounds = ValueRange::getFullRange(Narrow->Values.getMinLaneBits(), Narrow->isSigned());
  Expr *Clamped = createClamp(Wide, Bounds);
  Expr *NarrowCompare =
      Wide == A ? createCompare(Kind, Clamped, B) : createCompare(Kind, A, Clamped);
  Expr *Above = createCompare(Op::Less, getConstant(Bounds.High), Wide);
  Expr *Below = createCompare(Op::Less, Wide, getConstant(Bounds.Low));
  switch (Kind) {
  case Op::Less:
    return createOr(NarrowCompare, Wide == A ? Below : Above);
  case Op::LessEqual:
    return createAnd(NarrowCompare, createNot(Wide == A ? Above : Below));
  case Op::Equal:
    return createAnd(NarrowCompare, createNot(createOr(Above, Below)));
  default:
    return createOr(NarrowCompare, createOr(Above, Below));
  }
}

Expr *ExprDAG::createCompare(Op Kind, Expr *A, Expr *B) {
  assert(is_contained({Op::Less, Op::LessEqual, Op::Equal, Op::NotEqual}, Kind) &&
         "expected a comparison");
  if (Kind == Op::Less && A->equalsConstant(-1) && !B->Values.fitsInBits(32))
    return createNot(createCompare(Kind, B, getConstant(0)));
  ValueRange Difference = A == B ? ValueRange{0, 0} : A->Values + -B->Values;
  if (Kind == Op::Equal || Kind == Op::NotEqual) {
    if (Difference.Low > 0 || Difference.High < 0 || Difference.Low == Difference.High)
      return getBool((Difference.Low == 0) == (Kind == Op::Equal));
  } else {
    Int Limit = Kind == Op::LessEqual;
    if (Difference.High < Limit || Difference.Low >= Limit)
      return getBool(Difference.High < Limit);
  }
  if (A->IsUniform != B->IsUniform &&
      (A->IsUniform ? B : A)->Values.getMinLaneBits() < (A->Values | B->Values).getMinLaneBits())
    return createNarrowedCompare(Kind, A, B);
  // A is wider than a lane, but its high word has the same sign.
  if (!(A->Values | B->Values).fitsInBits(32) && Kind == Op::Less && B->equalsConstant(0))
    return createCompare(Kind, createShr(A, getConstant(32)), B);
  return createMask(Kind, {A, B});
}

Expr *ExprDAG::createNot(Expr *Mask) {
  auto [A, B, Unused] = Mask->In;
  switch (Mask->Kind) {
  case Op::Constant:
    return getBool(Mask->equalsConstant(0));
  case Op::Not:
    return A;
  case Op::Less:
    return createMask(Op::LessEqual, {B, A});
  case Op::LessEqual:
    return createMask(Op::Less, {B, A});
  case Op::Equal:
    return createMask(Op::NotEqual, {A, B});
  case Op::NotEqual:
    return createMask(Op::Equal, {A, B});
  default:
    return createMask(Op::Not, {Mask});
  }
}

/// Whether A and B are known to be equal modulo 2^Bits.
static bool isCongruent(Expr *A, Expr *B, unsigned Bits) {
  A = A->stripNoopCasts(Bits), B = B->stripNoopCasts(Bits);
  if (A->isConstant() && B->isConstant())
    return !((A->getConstantInt() - B->getConstantInt()) & (getPowerOfTwo(Bits) - 1));
  return A == B ||
         (A->isLoad() && B->Kind == A->Kind && A->Index == B->Index && A->MinSourceBits >= Bits);
}

static bool isDifference(Expr *N, Expr *A, Expr *B, unsigned Bits) {
  N = N->stripNoopCasts(Bits);
  if (B->isConstant() && N->Kind == Op::Add && N->In[1]->equalsConstant(-B->getConstantInt()))
    return isCongruent(N->In[0], A, Bits);
  return (B->equalsConstant(0) && isCongruent(N, A, Bits)) ||
         (N->Kind == Op::Sub && isCongruent(N->In[0], A, Bits) && isCongruent(N->In[1], B, Bits));
}

/// Matches `Small < Large ? A : B` as a min, max, abs or clamp, or returns null.
Expr *ExprDAG::matchMinMaxOrAbs(Expr *Small, Expr *Large, bool Strict, Expr *A, Expr *B,
                                unsigned Bits) {
  // In every pattern both arms are equal when the operands are, so strictness does not matter:
  // x < C may also be matched as x <= C - 1.
  Expr *Step = getConstant(Strict ? 1 : -1);
  std::pair<Expr *, Expr *> Comparisons[] = {
      {Small, Large},
      {Small->isConstant() ? createAdd(Small, Step) : Small,
       Large->isConstant() ? createSub(Large, Step) : Large}};
  for (auto [X, Y] : Comparisons) {
    if (isCongruent(A, X, Bits) && isCongruent(B, Y, Bits))
      return createMinMax(Op::Min, X, Y);
    if (isCongruent(A, Y, Bits) && isCongruent(B, X, Bits))
      return createMinMax(Op::Max, X, Y);
    if (isDifference(A, Y, X, Bits) && isDifference(B, X, Y, Bits))
      return createAbs(createSub(X, Y));
    if (A->equalsConstant(0) && isDifference(B, X, Y, Bits))
      return createMinMax(Op::Max, createSub(X, Y), A);
    // One side of a clamp, with the other side in the second arm.
    Expr *Inner = B->stripNoopCasts(Bits);
    if (Inner->Kind == Op::Min && Inner->In[0] == X && isCongruent(A, Y, Bits) &&
        Y->Values.High <= Inner->In[1]->Values.Low)
      return createMinMax(Op::Max, Inner, Y);
    if (Inner->Kind == Op::Max && Inner->In[0] == Y && isCongruent(A, X, Bits) &&
        X->Values.Low >= Inner->In[1]->Values.High)
      return createMinMax(Op::Min, Inner, X);
  }
  return nullptr;
}

Expr *ExprDAG::createSelect(Expr *Mask, Expr *A, Expr *B, unsigned Bits) {
  if (Mask->isConstant() || A == B)
    return Mask->equalsConstant(0) ? B : A;
  if (Mask->Kind == Op::Not)
    return createSelect(Mask->In[0], B, A, Bits);
  if (A->IsMask) {
    if (A->equalsConstant(1) || B->equalsConstant(1))
      return A->equalsConstant(1) ? createOr(Mask, B) : createOr(createNot(Mask), A);
    return createOr(createAnd(Mask, A), createAnd(createNot(Mask), B));
  }
  if (Mask->Kind == Op::Less || Mask->Kind == Op::LessEqual) {
    bool Strict = Mask->Kind == Op::Less;
    if (Expr *Found = matchMinMaxOrAbs(Mask->In[0], Mask->In[1], Strict, A, B, Bits))
      return Found;
    if (Expr *Found = matchMinMaxOrAbs(Mask->In[1], Mask->In[0], !Strict, B, A, Bits))
      return Found;
  }
  if (A->Kind == Op::Select && A->In[2] == B)
    return createSelect(createAnd(Mask, A->In[0]), A->In[1], B, Bits);
  // Extend a constant with the signedness of the other arm.
  if (Bits < AllBits && A->isConstant() != B->isConstant()) {
    Expr *&Constant = A->isConstant() ? A : B, *Other = A->isConstant() ? B : A;
    if (!(A->Values | B->Values).fitsInBits(Bits))
      Constant = createWrap(Constant, Bits, Other->isSigned());
  }
  return createExpr(Op::Select, A->Values | B->Values, {Mask, A, B});
}
