// Recognizes the vendor's types, and builds the AST nodes that the rewrites use.

#include "clang-builtins/dialect/Dialect.h"

using namespace clang;
using namespace q7;

NamedDecl *Dialect::findGlobal(IdentifierInfo *Name) {
  // In C the translation unit keeps no table of names; in C++ its scope ends before templates do.
  if (Context.getLangOpts().CPlusPlus) {
    DeclContextLookupResult Found = Context.getTranslationUnitDecl()->lookup(Name);
    return Found.empty() ? nullptr : Found.front();
  }
  for (NamedDecl *Found : S.IdResolver.decls(Name))
    if (Found->getDeclContext()->isTranslationUnit())
      return Found;
  return nullptr;
}

QualType Dialect::getQualType(CType Type) {
  if (Type->kind == Q7_C_VOID)
    return Context.VoidTy;
  if (Type->kind == Q7_C_POINTER)
    return Context.getPointerType(Context.VoidTy.withConst().withVolatile());
  if (auto *Typedef =
          dyn_cast_or_null<TypedefNameDecl>(findGlobal(&Context.Idents.get(Type->name))))
    return Context.getTypedefType(ElaboratedTypeKeyword::None, std::nullopt, Typedef);
  if (Type->kind != Q7_C_SCALAR)
    return {};
  return Type->is_float ? Context.FloatTy
                        : Context.getIntTypeForBitwidth(Type->lane_bits, Type->is_signed);
}

Dialect::CType Dialect::getVectorShape(QualType Type) {
  const auto *Vector = Type->getAs<ExtVectorType>();
  if (!Vector || Type->isDependentType())
    return nullptr;
  for (const q7_c_type &Candidate : ArrayRef(q7_c_types, q7_c_type_count))
    if (Candidate.lanes == Vector->getNumElements() &&
        Candidate.lane_bits ==
            (Type->isExtVectorBoolType() ? 1 : Context.getTypeSize(Vector->getElementType())))
      if (QualType Declared = getQualType(&Candidate);
          !Declared.isNull() && Context.hasSameUnqualifiedType(Declared, Type))
        return &Candidate;
  return nullptr;
}

Dialect::CType Dialect::getVendorType(QualType Type) {
  CType Shape = getVectorShape(Type);
  if (!Shape)
    return nullptr;
  // The innermost typedef distinguishes vendor types from user types. Template substitution drops
  // it.
  const TypedefNameDecl *Innermost = nullptr;
  for (const clang::Type *Step = Type.getTypePtr(); !isa<ExtVectorType>(Step);
       Step = Step->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr()) {
    if (const auto *Typedef = dyn_cast<TypedefType>(Step))
      Innermost = Typedef->getDecl();
    else if (isa<SubstTemplateTypeParmType>(Step))
      Innermost = nullptr;
  }
  return !Innermost || Innermost->getName() == Shape->name ? Shape : nullptr;
}

QualType Dialect::getGNUVectorType(CType Type, std::optional<bool> IsSigned) {
  QualType Lane =
      Type->is_float
          ? getQualType(Type)->castAs<VectorType>()->getElementType()
          : Context.getIntTypeForBitwidth(Type->lane_bits, IsSigned.value_or(Type->is_signed));
  return Context.getVectorType(Lane, Type->lanes, VectorKind::Generic);
}

Expr *Dialect::convertToRValue(Expr *E) { return E ? S.DefaultLvalueConversion(E).get() : nullptr; }

Expr *Dialect::buildRawCast(Expr *E, QualType To, CastKind Kind) {
  if (!(E = convertToRValue(E)))
    return nullptr;
  To = To.getUnqualifiedType();
  return CStyleCastExpr::Create(
      Context, To, VK_PRValue, Context.hasSameType(E->getType(), To) ? CK_NoOp : Kind, E, nullptr,
      {}, Context.getTrivialTypeSourceInfo(To, Loc), E->getBeginLoc(), E->getBeginLoc());
}

Expr *Dialect::castToGNUVector(Expr *E, std::optional<bool> IsSigned) {
  return E ? buildRawCast(E, getGNUVectorType(getVectorShape(E->getType()), IsSigned)) : nullptr;
}

Expr *Dialect::convertLanes(Expr *E, QualType To) {
  if (!E)
    return nullptr;
  return S
      .ConvertVectorExpr(convertToRValue(E), Context.getTrivialTypeSourceInfo(To, Loc),
                         E->getBeginLoc(), E->getEndLoc())
      .get();
}

Expr *Dialect::buildBinaryOperator(BinaryOperatorKind Operator, Expr *Left, Expr *Right) {
  return Left && Right ? S.CreateBuiltinBinOp(Loc, Operator, Left, Right).get() : nullptr;
}

Expr *Dialect::buildConstantSplat(int Value, CType Type) {
  return buildSplat(
      IntegerLiteral::Create(Context, llvm::APInt(32, Value, true), Context.IntTy, Loc), Type);
}

Expr *Dialect::buildBuiltinCall(Builtin::ID Function, MutableArrayRef<Expr *> Arguments) {
  return is_contained(Arguments, nullptr) ? nullptr
                                          : S.BuildBuiltinCallExpr(Loc, Function, Arguments);
}

Expr *Dialect::buildCStyleCast(Expr *E, QualType To) {
  if (!E)
    return nullptr;
  return S
      .BuildCStyleCastExpr(E->getBeginLoc(), Context.getTrivialTypeSourceInfo(To, Loc),
                           E->getBeginLoc(), E)
      .get();
}

Expr *Dialect::buildClamp(Expr *Integer, int Limit) {
  bool IsSigned = Integer->getType()->isSignedIntegerOrEnumerationType();
  QualType Type = Context.getIntTypeForBitwidth(
      Context.getTypeSize(Integer->getType()) > 32 ? 64 : 32, IsSigned);
  auto ApplyBound = [&](Builtin::ID Function, Expr *E, int Value) {
    Expr *Arguments[] = {E, buildCStyleCast(buildIntegerLiteral(Value), Type)};
    return buildBuiltinCall(Function, Arguments);
  };
  Integer = ApplyBound(Builtin::BI__builtin_elementwise_min, buildCStyleCast(Integer, Type), Limit);
  return IsSigned ? ApplyBound(Builtin::BI__builtin_elementwise_max, Integer, -Limit) : Integer;
}

std::optional<int64_t> Dialect::getIntegerConstant(const Expr *E) {
  Expr::EvalResult Result;
  if (E->isValueDependent() || !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue().value_or(INT64_MAX);
}

Expr *Dialect::createTemporary(QualType Type, Expr *Initial) {
  auto *Variable =
      VarDecl::Create(Context, S.CurContext, Loc, Loc, &Context.Idents.get("__q7_temporary"), Type,
                      Context.getTrivialTypeSourceInfo(Type, Loc), SC_None);
  Variable->setImplicit();
  Variable->addAttr(NoDebugAttr::CreateImplicit(Context));
  if (Initial)
    Variable->setInit(Initial);
  PendingStatements.push_back(new (Context) DeclStmt(DeclGroupRef(Variable), Loc, Loc));
  return S.BuildDeclRefExpr(Variable, Type.getNonReferenceType(), VK_LValue, Loc);
}

Expr *Dialect::bindToTemporary(Expr *E) {
  if (!E || !S.CurContext->isFunctionOrMethod() || isa<DeclRefExpr>(E->IgnoreParens()))
    return E;
  return createTemporary(
      E->isLValue() ? Context.getLValueReferenceType(E->getType()) : E->getType(), E);
}

Expr *Dialect::buildStatementExpr(Expr *Last) {
  if (PendingStatements.empty() || !Last)
    return Last;
  if (!Last->getType()->isVoidType())
    Last = convertToRValue(Last);
  PendingStatements.push_back(Last);
  auto *Block = CompoundStmt::Create(Context, PendingStatements, {}, Loc, Loc);
  PendingStatements.clear();
  return new (Context) StmtExpr(Block, Last->getType(), Loc, Loc, 0);
}

DiagnosticBuilder Dialect::reportError(const char *Format) {
  DiagnosticsEngine &Diagnostics = S.getDiagnostics();
  return Diagnostics.Report(
      Loc, Diagnostics.getDiagnosticIDs()->getCustomDiagID(DiagnosticIDs::Error, Format));
}
