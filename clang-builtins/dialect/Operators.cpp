// Operators work lane by lane, with a scalar operand in every lane. A comparison gives a mask, a
// product of integers an accumulator, and no shift count is undefined.

#include "clang-builtins/dialect/Dialect.h"

using namespace clang;
using namespace q7;

static bool areTypesResolved(std::initializer_list<const Expr *> Operands) {
  return llvm::none_of(Operands, [](const Expr *E) {
    return !E || E->getType().isNull() || E->isTypeDependent() || E->containsErrors();
  });
}

static bool isOperand(const Expr *E) {
  return E->getType()->isExtVectorType() || E->getType()->isRealType();
}

Dialect::CType Dialect::getPromotedType(CType Type) {
  return Type && Type->kind == Q7_C_NARROW
             ? q7_find_c_type(Q7_C_VECTOR, Type->lanes, Type->is_signed, Type->is_float)
             : Type;
}

/// The type of higher rank: float, then accumulator, then integer. Null after an error.
Dialect::CType Dialect::getCommonType(const Expr *Left, const Expr *Right) {
  CType A = getPromotedType(getVectorShape(Left->getType())),
        B = getPromotedType(getVectorShape(Right->getType()));
  auto GetRank = [](CType Type) { return !Type ? 0 : Type->is_float ? 65 : Type->lane_bits; };
  CType Common = GetRank(A) >= GetRank(B) ? A : B;
  bool LosesFraction = !Common->is_float && (Left->getType()->isRealFloatingType() ||
                                             Right->getType()->isRealFloatingType());
  if (Common->kind != Q7_C_OPAQUE && !LosesFraction)
    return Common;
  reportError("the operands %0 and %1 have no common type")
      << Left->getType() << Right->getType() << Left->getSourceRange() << Right->getSourceRange();
  return nullptr;
}

bool Dialect::hasMixedSignedness(const Expr *Left, const Expr *Right) {
  CType A = getPromotedType(getVectorShape(Left->getType())),
        B = getPromotedType(getVectorShape(Right->getType()));
  return isSignUnknown(Left) || isSignUnknown(Right) ||
         (A && B && A->lane_bits == B->lane_bits && !A->is_float && !B->is_float &&
          A->is_signed != B->is_signed);
}

RewriteResult Dialect::rewriteUnaryOperator(UnaryOperatorKind Operator, Expr *Operand) {
  CType Type = areTypesResolved({Operand}) ? getVendorType(Operand->getType()) : nullptr;
  if (!Type || Type->kind == Q7_C_MASK)
    return std::nullopt;
  if (Operator == UO_PreInc || Operator == UO_PreDec)
    return buildBinaryOperator(Operator == UO_PreInc ? BO_AddAssign : BO_SubAssign, Operand,
                               buildIntegerLiteral(1));
  if (UnaryOperator::isPostfix(Operator) && Operand->isLValue()) {
    Operand = bindToTemporary(Operand);
    Expr *Before =
        createTemporary(Operand->getType().getUnqualifiedType(), convertToRValue(Operand));
    Expr *Step = buildBinaryOperator(Operator == UO_PostInc ? BO_AddAssign : BO_SubAssign, Operand,
                                     buildIntegerLiteral(1));
    // Ending in an assignment keeps clang from calling the result unused.
    Expr *Result = createTemporary(Before->getType(), nullptr);
    return buildStatementExpr(
        buildBinaryOperator(BO_Comma, Step, buildBinaryOperator(BO_Assign, Result, Before)));
  }
  if (Operator == UO_LNot)
    return buildBinaryOperator(BO_EQ, Operand, buildIntegerLiteral(0));
  if ((Operator != UO_Minus && Operator != UO_Not) || Type->kind == Q7_C_VECTOR)
    return std::nullopt;
  if (!(Type = getCommonType(Operand, Operand)))
    return nullptr;
  Expr *GNUVector = castToGNUVector(convertExpr(Operand, getQualType(Type)), false);
  return buildLaneSignExtension(S.CreateBuiltinUnaryOp(Loc, Operator, GNUVector).get(), Type);
}

RewriteResult Dialect::rewriteBinaryOperator(BinaryOperatorKind Operator, Expr *Left, Expr *Right) {
  if (!areTypesResolved({Left, Right}) || Operator == BO_Comma)
    return std::nullopt;
  CType A = getVendorType(Left->getType()), B = getVendorType(Right->getType());
  if (!A && !B)
    return std::nullopt;
  if (BinaryOperator::isAssignmentOp(Operator))
    return rewriteAssignment(Operator, Left, Right);

  for (const Expr *Other : {Left, Right})
    if (!isOperand(Other) ||
        (Other->getType()->isVectorType() && !getVectorShape(Other->getType()))) {
      // With a user-defined vector clang's rules apply, unless they would reinterpret integers as
      // floats.
      QualType VendorType = (Other == Left ? Right : Left)->getType();
      if (Other->getType()->isVectorType() && isDialectConversion(Other, VendorType, false))
        return convertExpr(const_cast<Expr *>(Other), VendorType);
      return std::nullopt;
    }
  if ((A && A->kind == Q7_C_MASK) || (B && B->kind == Q7_C_MASK))
    return rewriteMaskOperator(Operator, Left, Right);
  if (BinaryOperator::isLogicalOp(Operator)) {
    reportError("'%0' needs masks, not vectors") << BinaryOperator::getOpcodeStr(Operator);
    return nullptr;
  }
  return buildStatementExpr(BinaryOperator::isShiftOp(Operator)
                                ? buildShift(Operator, Left, Right)
                                : buildArithmetic(Operator, Left, Right));
}

RewriteResult Dialect::rewriteAssignment(BinaryOperatorKind Operator, Expr *Left, Expr *Right) {
  if (Operator == BO_Assign) {
    if (!isDialectConversion(Right, Left->getType(), false))
      return std::nullopt;
    return buildBinaryOperator(BO_Assign, Left,
                               convertExpr(Right, Left->getType().getUnqualifiedType()));
  }
  if (!isOperand(Left) || !isOperand(Right) || !Left->isLValue())
    return std::nullopt;
  Operator = BinaryOperator::getOpForCompoundAssignment(Operator);
  Left = bindToTemporary(Left);
  if (!BinaryOperator::isShiftOp(Operator) && Operator != BO_Div && Operator != BO_Rem &&
      hasMixedSignedness(Left, Right))
    Right = convertExpr(Right, Left->getType()); // the low bits are the same for either sign
  return buildStatementExpr(
      buildBinaryOperator(BO_Assign, Left, buildBinaryOperator(Operator, Left, Right)));
}

RewriteResult Dialect::rewriteMaskOperator(BinaryOperatorKind Operator, Expr *Left, Expr *Right) {
  CType A = getVectorShape(Left->getType()), B = getVectorShape(Right->getType());
  if (BinaryOperator::isLogicalOp(Operator))
    Operator = Operator == BO_LAnd ? BO_And : BO_Or;
  else if (A == B && BinaryOperator::isBitwiseOp(Operator))
    return std::nullopt;
  if (!BinaryOperator::isBitwiseOp(Operator) && !BinaryOperator::isEqualityOp(Operator)) {
    reportError("'%0' does not apply to masks") << BinaryOperator::getOpcodeStr(Operator);
    return nullptr;
  }
  QualType Mask = getQualType(A && A->kind == Q7_C_MASK ? A : B);
  Expr *Result = buildBinaryOperator(BinaryOperator::isEqualityOp(Operator) ? BO_Xor : Operator,
                                     convertExpr(Left, Mask), convertExpr(Right, Mask));
  return Result && Operator == BO_EQ ? S.CreateBuiltinUnaryOp(Loc, UO_Not, Result).get() : Result;
}

/// Adds a product to an accumulator, or subtracts it, in one instruction. Null if it is no product.
Expr *Dialect::buildMultiplyAccumulate(BinaryOperatorKind Operator, Expr *Sum, Expr *Term) {
  auto *Product = dyn_cast<CallExpr>(Term->IgnoreParens());
  const FunctionDecl *Multiply = Product ? Product->getDirectCallee() : nullptr;
  CType Factor = Multiply && Multiply->getIdentifier() && Product->getNumArgs() == 2
                     ? getVectorShape(Product->getArg(0)->getType())
                     : nullptr;
  if (!Factor || !S.CurContext->isFunctionOrMethod())
    return nullptr;
  std::string Stem = Factor->is_signed ? "IVP_MUL" : "IVP_MULUU";
  std::string Name = Stem + (Operator == BO_Add ? "A" : "S") + Factor->shape;
  if (Multiply->getName() != Q7_INTRINSIC_PREFIX + Stem + Factor->shape ||
      !q7_find_intrinsic(Name.c_str()))
    return nullptr;
  Sum = createTemporary(Term->getType(), convertToRValue(Sum));
  Expr *Arguments[] = {Sum, Product->getArg(0), Product->getArg(1)};
  return buildBinaryOperator(BO_Comma, buildIntrinsicCall(Name, Arguments), Sum);
}

Expr *Dialect::buildArithmetic(BinaryOperatorKind Operator, Expr *Left, Expr *Right) {
  CType Type = getCommonType(Left, Right);
  if (!Type)
    return nullptr;
  bool IsMixed = hasMixedSignedness(Left, Right);
  bool IgnoresSign = BinaryOperator::isAdditiveOp(Operator) ||
                     BinaryOperator::isBitwiseOp(Operator) ||
                     BinaryOperator::isEqualityOp(Operator);
  if (IsMixed && !IgnoresSign) {
    reportError("'%0' could be signed or unsigned here; cast one operand")
        << BinaryOperator::getOpcodeStr(Operator) << Left->getSourceRange()
        << Right->getSourceRange();
    return nullptr;
  }
  Expr *Operands[] = {convertExpr(Left, getQualType(Type)), convertExpr(Right, getQualType(Type))};
  if (Operator == BO_Mul && Type->kind == Q7_C_VECTOR && !Type->is_float)
    return buildIntrinsicCall(Twine(Type->is_signed ? "IVP_MUL" : "IVP_MULUU") + Type->shape,
                              Operands);
  if (Type->kind == Q7_C_ACCUMULATOR && BinaryOperator::isAdditiveOp(Operator) && Operands[0] &&
      Operands[1])
    if (Expr *Sum = buildMultiplyAccumulate(Operator, Operands[0], Operands[1]))
      return Sum;

  Expr *Result =
      buildBinaryOperator(Operator, castToGNUVector(Operands[0]), castToGNUVector(Operands[1]));
  if (BinaryOperator::isComparisonOp(Operator))
    return convertLanes(Result, getQualType(q7_find_c_type(Q7_C_MASK, Type->lanes, false, false)));
  Result = buildLaneSignExtension(Result, Type);
  return IsMixed ? markSignUnknown(Result) : Result;
}

Expr *Dialect::buildShift(BinaryOperatorKind Operator, Expr *Left, Expr *Count) {
  CType Type = getPromotedType(getVectorShape(Left->getType()));
  if (!Type && !(Type = getCommonType(Left, Count)))
    return nullptr;
  if (Type->is_float || Type->kind == Q7_C_OPAQUE ||
      Count->getType()->hasFloatingRepresentation()) {
    reportError("cannot shift %0 by %1") << Left->getType() << Count->getType();
    return nullptr;
  }
  bool IsMixed = isSignUnknown(Left);
  if (IsMixed && Operator == BO_Shr) {
    reportError("'>>' could be signed or unsigned here; cast its operand")
        << Left->getSourceRange();
    return nullptr;
  }

  int64_t Known = getIntegerConstant(Count).value_or(-1);
  bool FillsWithSign = Operator == BO_Shr && Type->is_signed;
  int Width = Type->lane_bits;
  Left = convertExpr(Left, getQualType(Type));
  if (Count->getType()->isIntegerType() && Known < 0)
    Count = buildClamp(Count, Width); // before it is cut down to a lane
  Expr *Result = nullptr;
  if (Known >= 0) {
    Expr *Amount = buildConstantSplat(std::min<int64_t>(Known, Width - 1), Type);
    Result = buildBinaryOperator(Operator, castToGNUVector(Left), castToGNUVector(Amount));
    if (Known >= Width && !FillsWithSign)
      Result = buildBinaryOperator(BO_And, Result, castToGNUVector(buildConstantSplat(0, Type)));
  } else if (Type->kind == Q7_C_VECTOR && Width > 8) {
    Expr *Arguments[] = {Left, Count};
    Result = castToGNUVector(buildIntrinsicCall(Twine(Operator == BO_Shl ? "IVP_SL" : "IVP_SR") +
                                                    (Type->is_signed ? "A" : "L") + Type->shape,
                                                Arguments));
  } else {
    // No instruction shifts these lanes by a register. A negative count shifts the other way.
    Left = bindToTemporary(convertToRValue(Left));
    Count = bindToTemporary(castToGNUVector(convertExpr(Count, getQualType(Type)), true));
    auto BuildDirectedShift = [&](BinaryOperatorKind Direction, Expr *Amount) {
      Expr *Limit = castToGNUVector(buildConstantSplat(Width - 1, Type), false);
      Expr *Clamp[] = {buildRawCast(Amount, getGNUVectorType(Type, false)), Limit};
      Expr *Shifted = buildBinaryOperator(
          Direction, castToGNUVector(Left),
          buildRawCast(buildBuiltinCall(Builtin::BI__builtin_elementwise_min, Clamp),
                       getGNUVectorType(Type)));
      Expr *Valid = Direction == BO_Shr && Type->is_signed
                        ? buildBinaryOperator(BO_GE, Amount,
                                              castToGNUVector(buildConstantSplat(0, Type), true))
                        : buildBinaryOperator(
                              BO_LE, buildRawCast(Amount, getGNUVectorType(Type, false)), Limit);
      return buildBinaryOperator(BO_And, Shifted, buildRawCast(Valid, getGNUVectorType(Type)));
    };
    Expr *Negated = Count ? S.CreateBuiltinUnaryOp(Loc, UO_Minus, Count).get() : nullptr;
    Result = buildBinaryOperator(BO_Or, BuildDirectedShift(Operator, Count),
                                 BuildDirectedShift(Operator == BO_Shl ? BO_Shr : BO_Shl, Negated));
  }
  Result = buildLaneSignExtension(Result, Type);
  return IsMixed ? markSignUnknown(Result) : Result;
}

RewriteResult Dialect::rewriteConditionalOperator(Expr *Condition, Expr *IfTrue, Expr *IfFalse) {
  if (!areTypesResolved({Condition, IfTrue, IfFalse}) || !isOperand(IfTrue) || !isOperand(IfFalse))
    return std::nullopt;
  CType Mask = getVendorType(Condition->getType());
  bool HasVector = getVendorType(IfTrue->getType()) || getVendorType(IfFalse->getType());
  if (Mask) {
    CType Type = Mask->kind != Q7_C_MASK ? nullptr
                 : HasVector             ? getCommonType(IfTrue, IfFalse)
                                         : q7_find_c_type(Q7_C_VECTOR, Mask->lanes, true, false);
    if (!Type || Type->kind != Q7_C_VECTOR || (!HasVector && !IfTrue->getType()->isIntegerType())) {
      reportError("%0 cannot choose between %1 and %2")
          << Condition->getType() << IfTrue->getType() << IfFalse->getType();
      return nullptr;
    }
    Expr *Arguments[] = {IfTrue, IfFalse, Condition};
    Expr *Chosen = convertExpr(buildIntrinsicCall(Twine("IVP_MOV") + Type->shape + "T", Arguments),
                               getQualType(Type));
    return hasMixedSignedness(IfTrue, IfFalse) ? markSignUnknown(Chosen) : Chosen;
  }
  bool IsSame = Context.hasSameUnqualifiedType(IfTrue->getType(), IfFalse->getType());
  if (HasVector && IsSame && IfTrue->getType()->isExtVectorBoolType() &&
      !Context.getLangOpts().CPlusPlus) {
    // In C, clang takes no masks here.
    Condition = S.CheckBooleanCondition(Loc, Condition).get();
    return Condition ? new (Context) ConditionalOperator(
                           Condition, Loc, convertToRValue(IfTrue), Loc, convertToRValue(IfFalse),
                           IfTrue->getType().getUnqualifiedType(), VK_PRValue, OK_Ordinary)
                     : nullptr;
  }
  if (!HasVector || IsSame)
    return std::nullopt;
  CType Type = getCommonType(IfTrue, IfFalse);
  if (!Type)
    return nullptr;
  Expr *First = convertExpr(IfTrue, getQualType(Type)),
       *Second = convertExpr(IfFalse, getQualType(Type));
  if (!First || !Second)
    return nullptr;
  if (!Context.hasSameUnqualifiedType(First->getType(), Second->getType()))
    return std::nullopt;
  Expr *Chosen = S.ActOnConditionalOp(Loc, Loc, Condition, First, Second).get();
  return hasMixedSignedness(IfTrue, IfFalse) ? markSignUnknown(Chosen) : Chosen;
}
