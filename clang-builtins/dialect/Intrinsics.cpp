// Declares each intrinsic on first use, which keeps the header short, and checks its calls. An
// in/out parameter is a reference, in C as well.

#include "clang-builtins/dialect/Dialect.h"
#include "clang/Sema/Lookup.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using namespace q7;

static const q7_intrinsic *findIntrinsic(const IdentifierInfo *Name) {
  StringRef Text = Name ? Name->getName() : "";
  return Text.consume_front(Q7_INTRINSIC_PREFIX) ? q7_find_intrinsic(Text.str().c_str()) : nullptr;
}

static ArrayRef<q7_parameter> getParameters(const q7_intrinsic &Intrinsic) {
  return {Intrinsic.parameters, Intrinsic.parameter_count};
}

FunctionDecl *Dialect::declareIntrinsic(IdentifierInfo *Name) {
  if (NamedDecl *Found = findGlobal(Name))
    return dyn_cast<FunctionDecl>(Found);
  const q7_intrinsic *Intrinsic = findIntrinsic(Name);
  if (!Intrinsic)
    return nullptr;
  QualType Result = getQualType(Intrinsic->result);
  SmallVector<QualType> Types;
  for (const q7_parameter &Parameter : getParameters(*Intrinsic)) {
    QualType Type = getQualType(Parameter);
    if (Type.isNull() || Result.isNull())
      return nullptr;
    Types.push_back(Parameter.is_written ? Context.getLValueReferenceType(Type) : Type);
  }

  TranslationUnitDecl *Unit = Context.getTranslationUnitDecl();
  auto *Function = FunctionDecl::Create(
      Context, Unit, {}, {}, Name, Context.getFunctionType(Result, Types, {}), nullptr, SC_Extern);
  Function->setParams(llvm::map_to_vector(Types, [&](QualType Type) {
    return ParmVarDecl::Create(Context, Function, {}, {}, nullptr, Type, nullptr, SC_None, nullptr);
  }));
  for (auto [Index, Parameter] : llvm::enumerate(Function->parameters()))
    Parameter->setScopeInfo(0, Index);
  Function->setImplicit();
  Function->addAttr(AsmLabelAttr::CreateImplicit(Context, Name->getName()));
  Function->addAttr(NoThrowAttr::CreateImplicit(Context));
  Function->addAttr(NoDebugAttr::CreateImplicit(Context));
  // This also attaches the source location to each call, for errors after inlining.
  Function->addAttr(ErrorAttr::CreateImplicit(Context, "the intrinsic was not expanded", {},
                                              ErrorAttr::GNU_error));
  Unit->addDecl(Function);
  if (!Context.getLangOpts().CPlusPlus)
    S.IdResolver.AddDecl(Function);
  return Function;
}

Expr *Dialect::buildIntrinsicCall(const Twine &Name, MutableArrayRef<Expr *> Arguments) {
  if (is_contained(Arguments, nullptr))
    return nullptr;
  FunctionDecl *Function =
      declareIntrinsic(&Context.Idents.get((Q7_INTRINSIC_PREFIX + Name).str()));
  if (!Function) {
    reportError("this needs %0, which <xtensa/tie/xt_ivpn.h> does not define") << Name.str();
    return nullptr;
  }
  Expr *Callee = S.BuildDeclarationNameExpr({}, {Function->getDeclName(), Loc}, Function).get();
  return S.ActOnCallExpr(nullptr, Callee, Loc, Arguments, Loc).get();
}

/// An lvalue of Type that the reference parameter binds to. Appends copy-out assignments to
/// WriteBacks.
Expr *Dialect::bindOutputArgument(Expr *Argument, QualType Type, bool IsRead,
                                  SmallVectorImpl<Expr *> &WriteBacks) {
  // The vendor's compiler accepts a cast pointer as a post-incremented operand.
  if (auto *Cast = dyn_cast<CStyleCastExpr>(Argument->IgnoreParens());
      Cast && Cast->isPRValue() && Type->isPointerType())
    Argument = Cast->getSubExprAsWritten();
  QualType ActualType = Argument->getType();
  if (Argument->isModifiableLvalue(Context) != Expr::MLV_Valid ||
      Type->isPointerType() != ActualType->isPointerType()) {
    Loc = Argument->getExprLoc();
    reportError("this argument is changed in place, so it must be a %select{|pointer }0variable")
        << Type->isPointerType() << Argument->getSourceRange();
    return nullptr;
  }

  CType ExpectedShape = getVectorShape(Type), ActualShape = getVectorShape(ActualType);
  bool HasSameBits =
      Type->isPointerType() || Context.hasSameUnqualifiedType(ActualType, Type) ||
      (ExpectedShape && ActualShape && ExpectedShape->kind == Q7_C_VECTOR &&
       ActualShape->kind == Q7_C_VECTOR && ExpectedShape->lanes == ActualShape->lanes &&
       ExpectedShape->is_float == ActualShape->is_float);
  if (HasSameBits && Argument->getObjectKind() == OK_Ordinary &&
      !ActualType.isVolatileQualified()) {
    if (Context.hasSameType(ActualType, Type))
      return Argument;
    // Unlike Sema's, this address can be that of a register variable.
    Expr *Address =
        UnaryOperator::Create(Context, Argument, UO_AddrOf, Context.getPointerType(ActualType),
                              VK_PRValue, OK_Ordinary, Loc, false, {});
    return UnaryOperator::Create(Context, buildRawCast(Address, Context.getPointerType(Type)),
                                 UO_Deref, Type, VK_LValue, OK_Ordinary, Loc, false, {});
  }

  if (IsRead && Argument->getObjectKind() == OK_Ordinary)
    Argument = bindToTemporary(Argument);
  Expr *Copy = createTemporary(Type, IsRead ? buildCStyleCast(Argument, Type) : nullptr);
  WriteBacks.push_back(buildBinaryOperator(
      BO_Assign, Argument, Type->isPointerType() ? buildCStyleCast(Copy, ActualType) : Copy));
  return WriteBacks.back() ? Copy : nullptr;
}

void Dialect::checkImmediate(const q7_intrinsic &Intrinsic, unsigned Index, const Expr *Argument) {
  // A non-constant argument may become constant through inlining; ResolveImmediates checks it then.
  std::optional<int64_t> Value = getIntegerConstant(Argument);
  q7_error_text Diagnostic;
  if (!Value || q7_check_immediate(&Intrinsic, Index, *Value, &Diagnostic))
    return;
  unsigned ID = S.getDiagnostics().getCustomDiagID(DiagnosticsEngine::Error, "%0");
  S.DiagRuntimeBehavior(Argument->getExprLoc(), Argument,
                        S.PDiag(ID) << StringRef(Diagnostic.text) << Argument->getSourceRange());
}

RewriteResult Dialect::rewriteCall(Expr *Callee, MultiExprArg Arguments, SourceLocation End) {
  Callee = Callee->IgnoreParenImpCasts();
  SmallVector<NamedDecl *> Candidates;
  if (auto *Overloads = dyn_cast<OverloadExpr>(Callee))
    Candidates.append(Overloads->decls_begin(), Overloads->decls_end());
  else if (auto *Name = dyn_cast<DeclRefExpr>(Callee); Name && isa<FunctionDecl>(Name->getDecl()))
    Candidates.push_back(Name->getDecl());
  else if (const CXXRecordDecl *Functor = Callee->getType()->getAsCXXRecordDecl())
    append_range(Candidates, Functor->lookup(Context.DeclarationNames.getCXXOperatorName(OO_Call)));
  if (any_of(Arguments, [](Expr *E) { return E->isTypeDependent() || E->containsErrors(); }))
    return std::nullopt;

  const q7_intrinsic *Intrinsic =
      Candidates.size() == 1 ? findIntrinsic(Candidates[0]->getIdentifier()) : nullptr;
  if (!Intrinsic) {
    if (!isa<DeclRefExpr>(Callee) || Callee->getType()->isRecordType())
      if (!convertForOverloads(Candidates, Arguments))
        return nullptr;
    return std::nullopt;
  }

  if (Arguments.size() != Intrinsic->parameter_count) {
    reportError("%0 takes %1 argument%s1, not %2")
        << Intrinsic->name << Intrinsic->parameter_count << unsigned(Arguments.size());
    return nullptr;
  }
  auto *Function = llvm::cast<FunctionDecl>(Candidates[0]);
  SmallVector<Expr *> Passed(Arguments), WriteBacks;
  for (auto [Index, Parameter] : llvm::enumerate(getParameters(*Intrinsic))) {
    Expr *&Argument = Passed[Index];
    if (!(Argument = S.CheckPlaceholderExpr(Argument).get()))
      return nullptr;
    checkImmediate(*Intrinsic, Index, Argument);
    if (Parameter.is_written && !(Argument = bindOutputArgument(Argument, getQualType(Parameter),
                                                                Parameter.is_read, WriteBacks)))
      return nullptr;
  }
  Callee = S.BuildDeclarationNameExpr({}, {Function->getDeclName(), Callee->getExprLoc()}, Function)
               .get();
  Expr *Call = S.BuildResolvedCallExpr(Callee, Function, Loc, Passed, End).get();
  if (!Call || WriteBacks.empty())
    return Call;
  if (!Call->getType()->isVoidType())
    Call = createTemporary(Call->getType(), Call);
  else
    PendingStatements.push_back(
        std::exchange(Call, buildRawCast(WriteBacks.pop_back_val(), Context.VoidTy, CK_ToVoid)));
  append_range(PendingStatements, WriteBacks);
  return buildStatementExpr(Call);
}

void q7::declareIntrinsicsOnDemand(Sema &S) {
  struct Source final : ExternalSemaSource {
    bool LookupUnqualified(LookupResult &Result, Scope *) override {
      IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
      if (Result.getLookupKind() != Sema::LookupOrdinaryName || !findIntrinsic(Name))
        return false;
      FunctionDecl *Function =
          Dialect(Result.getSema(), Result.getNameLoc()).declareIntrinsic(Name);
      if (Function) {
        Result.addDecl(Function);
        Result.resolveKind();
      }
      return Function;
    }
  };
  S.addExternalSource(llvm::makeIntrusiveRefCnt<Source>());
}
