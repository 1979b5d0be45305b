// The dialect's conversions. They preserve lane values; only intrinsics reinterpret bits.

#include "clang-builtins/dialect/Dialect.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace q7;

static constexpr llvm::StringLiteral SignUnknown = "__q7_mixed_signs";

static bool isNumber(QualType Type) {
  return Type->isIntegralOrUnscopedEnumerationType() || Type->isRealFloatingType();
}

static bool hasFloatLanes(QualType Vector) {
  return Vector->castAs<VectorType>()->getElementType()->isRealFloatingType();
}

bool Dialect::isDialectConversion(const Expr *From, QualType To, bool IsExplicit) {
  QualType Source = From->getType();
  if (Source.isNull() || (!Source->isExtVectorType() && !To->isExtVectorType()) ||
      isa<InitListExpr>(From) || Context.hasSameUnqualifiedType(Source, To))
    return false;
  CType Old = getVendorType(Source), New = getVendorType(To);
  if (!Old && !New)
    return false;
  if (isNumber(To)) // a cast reads a mask's bits, as they lie in memory
    return Old->kind != Q7_C_MASK || !IsExplicit;
  if (isNumber(Source) || (Old && New))
    return true;
  if (!Source->isVectorType() || !To->isVectorType())
    return false;
  // One side is a user-defined vector: clang's rules apply unless they would reinterpret the bits.
  Old = getVectorShape(Source);
  New = getVectorShape(To);
  if (Old && New)
    return Old->lanes == New->lanes && Old->kind != Q7_C_MASK && New->kind != Q7_C_MASK;
  return !IsExplicit && hasFloatLanes(Source) != hasFloatLanes(To);
}

const char *Dialect::getConversionError(const Expr *From, QualType To) {
  CType Old = getVectorShape(From->getType()), New = getVectorShape(To);
  auto HasKind = [&](q7_c_kind Kind) {
    return (Old && Old->kind == Kind) || (New && New->kind == Kind);
  };
  if (HasKind(Q7_C_OPAQUE))
    return getIntegerConstant(From) == 0 ? nullptr : "it has no lanes to convert";
  if (isNumber(From->getType())) {
    // Only 0 and -1 mean the same as a boolean and as a bit pattern.
    if (New->kind == Q7_C_MASK && getIntegerConstant(From) != 0 && getIntegerConstant(From) != -1)
      return "it could be a truth value or a pattern of bits; use IVP_LTR*, a comparison or a load";
    return nullptr;
  }
  if (HasKind(Q7_C_MASK))
    return "use a comparison, IVP_MOV*T, IVP_JOINB* or IVP_EXTRACTB*";
  if (To->isBooleanType())
    return "a vector is neither true nor false";
  if (!isNumber(To) && (!Old || !New))
    return "a cast would keep the bits and __builtin_convertvector the values; say which";
  if (New && Old->lanes != New->lanes)
    return "the lanes differ in number; IVP_MOV*_FROM* reinterprets the bits";
  bool KeepsBits = New ? !New->is_float && New->lane_bits <= Old->lane_bits
                       : To->isIntegerType() && Context.getTypeSize(To) <= Old->lane_bits;
  if (isSignUnknown(From) && !KeepsBits)
    return "the value mixes signed and unsigned operands; cast one of them";
  return nullptr;
}

Expr *Dialect::convertExpr(Expr *From, QualType To) {
  if (!From || !isDialectConversion(From, To, /*IsExplicit=*/false))
    return From;
  if (const char *Reason = getConversionError(From, To)) {
    reportError("cannot convert %0 to %1: %2")
        << From->getType() << To << Reason << From->getSourceRange();
    return nullptr;
  }
  CType Old = getVectorShape(From->getType()), New = getVectorShape(To);
  if (New)
    return buildRawCast(Old ? convertVector(From, Old, New) : buildSplat(From, New), To);
  Expr *Lane =
      S.CreateBuiltinArraySubscriptExpr(castToGNUVector(From), Loc, buildIntegerLiteral(0), Loc)
          .get();
  if (Old->is_float && To->isIntegralOrEnumerationType()) {
    Expr *Arguments[] = {Lane, buildIntegerLiteral(std::min(Context.getIntWidth(To), 64U)),
                         buildIntegerLiteral(To->isSignedIntegerOrEnumerationType())};
    Lane = buildIntrinsicCall("truncate", Arguments);
  }
  return buildCStyleCast(Lane, To);
}

/// The variable that Address points into, if the expression names it.
static const VarDecl *findUnderlyingVariable(const Expr *Address) {
  const Expr *E = Address->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(E); Unary && Unary->getOpcode() == UO_AddrOf)
    return findUnderlyingVariable(Unary->getSubExpr());
  if (const auto *Sum = dyn_cast<BinaryOperator>(E); Sum && Sum->isAdditiveOp())
    return findUnderlyingVariable(Sum->getLHS()->getType()->isPointerType() ? Sum->getLHS()
                                                                            : Sum->getRHS());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return findUnderlyingVariable(Element->getBase());
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return findUnderlyingVariable(Member->getBase());
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && !Variable->getType()->isPointerOrReferenceType() ? Variable : nullptr;
}

Expr *Dialect::assumePointerAlignment(Expr *Pointer, QualType To) {
  if (!To->isPointerType() || !getVendorType(To->getPointeeType()) || Pointer->isTypeDependent() ||
      !(Pointer->getType()->isArrayType() ||
        (Pointer->getType()->isPointerType() && Pointer->isPRValue())))
    return Pointer;
  // A variable declared with less alignment keeps the unaligned access.
  if (const VarDecl *Variable = findUnderlyingVariable(Pointer);
      Variable &&
      Context.getDeclAlign(Variable) < Context.getTypeAlignInChars(To->getPointeeType()))
    return Pointer;
  // Clang does not look through a unary plus.
  Pointer = S.DefaultFunctionArrayLvalueConversion(Pointer).get();
  return Pointer ? UnaryOperator::Create(Context, Pointer, UO_Plus, Pointer->getType(), VK_PRValue,
                                         OK_Ordinary, Pointer->getBeginLoc(), false, {})
                 : nullptr;
}

Expr *Dialect::buildSplat(Expr *Scalar, CType To) {
  if (unsigned GuardBits = To->lane_bits - To->value_bits) {
    QualType Signed = Context.getIntTypeForBitwidth(To->lane_bits, true);
    Expr *Count = buildIntegerLiteral(GuardBits);
    Scalar = buildCStyleCast(buildCStyleCast(Scalar, Signed),
                             Context.getCorrespondingUnsignedType(Signed));
    Scalar = buildBinaryOperator(
        BO_Shr, buildCStyleCast(buildBinaryOperator(BO_Shl, Scalar, Count), Signed), Count);
  }
  QualType Vector = getQualType(To);
  return buildRawCast(buildCStyleCast(Scalar, Vector->castAs<VectorType>()->getElementType()),
                      Vector, CK_VectorSplat);
}

Expr *Dialect::convertVector(Expr *From, CType Source, CType To) {
  if (!From || Source == To)
    return From;
  if (Source->is_float && To->kind == Q7_C_ACCUMULATOR)
    return buildIntrinsicCall(Twine("truncate_") + To->shape, From);
  if (Source->is_float && !To->is_float) {
    // LLVM's conversion is undefined out of range; the instruction saturates.
    Expr *Arguments[] = {From, buildIntegerLiteral(0)};
    CType Floats = getPromotedType(Source);
    From = buildIntrinsicCall(Twine("IVP_") + (To->is_signed ? "" : "U") +
                                  (Floats->lane_bits == 16 ? "TRUNC16" : "TRUNC") + Floats->shape,
                              Arguments);
    return From ? convertVector(From, getVectorShape(From->getType()), To) : nullptr;
  }
  if (To->kind == Q7_C_NARROW && To->is_signed && !To->is_float && Source->kind != Q7_C_NARROW) {
    // The signed narrowing stores saturate.
    Expr *Full = castToGNUVector(convertVector(From, Source, getPromotedType(To)));
    int Limit = 1 << (To->lane_bits - 1);
    Expr *Below[] = {Full, castToGNUVector(buildConstantSplat(Limit - 1, getPromotedType(To)))};
    Expr *Above[] = {buildBuiltinCall(Builtin::BI__builtin_elementwise_min, Below),
                     castToGNUVector(buildConstantSplat(-Limit, getPromotedType(To)))};
    From = buildBuiltinCall(Builtin::BI__builtin_elementwise_max, Above);
  } else {
    From = castToGNUVector(From);
  }
  return buildRawCast(convertLanes(From, getGNUVectorType(To)), getQualType(To));
}

Expr *Dialect::buildLaneSignExtension(Expr *GNUVector, CType To) {
  if (unsigned GuardBits = To->lane_bits - To->value_bits) {
    GNUVector = buildBinaryOperator(BO_Shl, buildRawCast(GNUVector, getGNUVectorType(To, false)),
                                    castToGNUVector(buildConstantSplat(GuardBits, To), false));
    GNUVector = buildBinaryOperator(BO_Shr, buildRawCast(GNUVector, getGNUVectorType(To)),
                                    castToGNUVector(buildConstantSplat(GuardBits, To)));
  }
  return buildRawCast(GNUVector, getQualType(To));
}

Expr *Dialect::markSignUnknown(Expr *E) {
  if (!E)
    return nullptr;
  TypedefDecl *Mark = Context.buildImplicitTypedef(E->getType(), SignUnknown);
  return buildRawCast(E, Context.getTypedefType(ElaboratedTypeKeyword::None, std::nullopt, Mark));
}

bool Dialect::isSignUnknown(const Expr *E) {
  const auto *Typedef = E->getType()->getAs<TypedefType>();
  return Typedef && Typedef->getDecl()->getName() == SignUnknown;
}

bool Dialect::convertForOverloads(ArrayRef<NamedDecl *> Candidates, MultiExprArg Arguments) {
  for (auto [Index, Argument] : llvm::enumerate(Arguments)) {
    if (Argument->getType().isNull() || !getVendorType(Argument->getType()))
      continue;
    llvm::SmallDenseMap<CanQualType, QualType> Vectors, Scalars;
    bool MatchesUnconverted = false;
    for (NamedDecl *Candidate : Candidates) {
      const FunctionDecl *Function = Candidate->getUnderlyingDecl()->getAsFunction();
      if (!Function || Arguments.size() < Function->getMinRequiredArguments())
        continue;
      if (Index >= Function->getNumParams() || Function->getParamDecl(Index)->isParameterPack()) {
        MatchesUnconverted |= Function->isVariadic() || Function->isTemplated();
        continue;
      }
      QualType Declared = Function->getParamDecl(Index)->getType();
      QualType Expected = Declared.getNonReferenceType().getUnqualifiedType();
      if (Expected->isDependentType() ||
          Context.hasSameUnqualifiedType(Expected, Argument->getType()))
        MatchesUnconverted = true;
      else if ((!Declared->isLValueReferenceType() ||
                Declared.getNonReferenceType().isConstQualified()) &&
               isDialectConversion(Argument, Expected, false) &&
               !getConversionError(Argument, Expected))
        (isNumber(Expected) ? Scalars : Vectors)[Context.getCanonicalType(Expected)] = Expected;
    }
    const auto &Choices = Vectors.empty() ? Scalars : Vectors;
    if (!MatchesUnconverted && Choices.size() == 1 &&
        !(Argument = convertExpr(Argument, Choices.begin()->second)))
      return false;
  }
  return true;
}
