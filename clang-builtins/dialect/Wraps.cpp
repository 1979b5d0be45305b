// The clang entry points that are wrapped to implement the dialect.

#include "clang-builtins/Wrap.h"
#include "clang-builtins/dialect/Dialect.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Overload.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;
using namespace q7;

static ExprResult toExprResult(Expr *E) { return E ? E : ExprError(); }

static bool isExtVector(const Expr *E) {
  return E && !E->getType().isNull() && E->getType()->isExtVectorType();
}

/// After a cast, the parser takes parentheses for a list of lanes, which has no type.
static Expr *convertToOperand(Sema &S, Scope *Scope, Expr *E) {
  return S.MaybeConvertParenListExprToParenExpr(Scope, E).get();
}

// Operators. The parser, template instantiation and overload resolution have separate entry points.

WRAP("_ZN5clang4Sema12ActOnUnaryOpEPNS_5ScopeENS_14SourceLocationENS_3tok9TokenKindEPNS_4ExprEb",
     ExprResult, actOnUnaryOp, Sema &S, Scope *Scope, SourceLocation Loc, tok::TokenKind Token,
     Expr *Operand, bool IsAfterAmp) {
  static constexpr std::pair<tok::TokenKind, UnaryOperatorKind> Operators[] = {
      {tok::minus, UO_Minus},
      {tok::tilde, UO_Not},
      {tok::exclaim, UO_LNot},
      {tok::plusplus, UO_PreInc},
      {tok::minusminus, UO_PreDec}};
  for (auto [Spelling, Operator] : Operators)
    if (Spelling == Token)
      if (RewriteResult New = Dialect(S, Loc).rewriteUnaryOperator(Operator, Operand))
        return toExprResult(*New);
  return actOnUnaryOpOriginal(S, Scope, Loc, Token, Operand, IsAfterAmp);
}

WRAP("_ZN5clang4Sema19ActOnPostfixUnaryOpEPNS_5ScopeENS_14SourceLocationENS_3tok9TokenKindEPNS_"
     "4ExprE",
     ExprResult, actOnPostfixUnaryOp, Sema &S, Scope *Scope, SourceLocation Loc,
     tok::TokenKind Token, Expr *Operand) {
  if (!(Operand = convertToOperand(S, Scope, Operand)))
    return ExprError();
  RewriteResult New = Dialect(S, Loc).rewriteUnaryOperator(
      Token == tok::plusplus ? UO_PostInc : UO_PostDec, Operand);
  return New ? toExprResult(*New) : actOnPostfixUnaryOpOriginal(S, Scope, Loc, Token, Operand);
}

WRAP("_ZN5clang4Sema12BuildUnaryOpEPNS_5ScopeENS_14SourceLocationENS_17UnaryOperatorKindEPNS_"
     "4ExprEb",
     ExprResult, buildUnaryOp, Sema &S, Scope *Scope, SourceLocation Loc,
     UnaryOperatorKind Operator, Expr *Operand, bool IsAfterAmp) {
  RewriteResult New = Dialect(S, Loc).rewriteUnaryOperator(Operator, Operand);
  return New ? toExprResult(*New)
             : buildUnaryOpOriginal(S, Scope, Loc, Operator, Operand, IsAfterAmp);
}

WRAP("_ZN5clang4Sema20CreateBuiltinUnaryOpENS_14SourceLocationENS_17UnaryOperatorKindEPNS_4ExprEb",
     ExprResult, createBuiltinUnaryOp, Sema &S, SourceLocation Loc, UnaryOperatorKind Operator,
     Expr *Operand, bool IsAfterAmp) {
  RewriteResult New = Dialect(S, Loc).rewriteUnaryOperator(Operator, Operand);
  return New ? toExprResult(*New)
             : createBuiltinUnaryOpOriginal(S, Loc, Operator, Operand, IsAfterAmp);
}

WRAP("_ZN5clang4Sema10ActOnBinOpEPNS_5ScopeENS_14SourceLocationENS_3tok9TokenKindEPNS_4ExprES7_",
     ExprResult, actOnBinOp, Sema &S, Scope *Scope, SourceLocation Loc, tok::TokenKind Token,
     Expr *Left, Expr *Right) {
  if (isExtVector(Left) || isExtVector(Right))
    for (auto Operator = BO_Mul; Operator < BO_Comma; Operator = BinaryOperatorKind(Operator + 1))
      if (BinaryOperator::getOpcodeStr(Operator) == tok::getPunctuatorSpelling(Token))
        if (RewriteResult New = Dialect(S, Loc).rewriteBinaryOperator(Operator, Left, Right))
          return toExprResult(*New);
  return actOnBinOpOriginal(S, Scope, Loc, Token, Left, Right);
}

WRAP("_ZN5clang4Sema10BuildBinOpEPNS_5ScopeENS_14SourceLocationENS_18BinaryOperatorKindEPNS_"
     "4ExprES6_b",
     ExprResult, buildBinOp, Sema &S, Scope *Scope, SourceLocation Loc, BinaryOperatorKind Operator,
     Expr *Left, Expr *Right, bool IsFold) {
  RewriteResult New = Dialect(S, Loc).rewriteBinaryOperator(Operator, Left, Right);
  return New ? toExprResult(*New)
             : buildBinOpOriginal(S, Scope, Loc, Operator, Left, Right, IsFold);
}

WRAP(
    "_ZN5clang4Sema18CreateBuiltinBinOpENS_14SourceLocationENS_18BinaryOperatorKindEPNS_4ExprES4_b",
    ExprResult, createBuiltinBinOp, Sema &S, SourceLocation Loc, BinaryOperatorKind Operator,
    Expr *Left, Expr *Right, bool IsFold) {
  RewriteResult New = Dialect(S, Loc).rewriteBinaryOperator(Operator, Left, Right);
  return New ? toExprResult(*New)
             : createBuiltinBinOpOriginal(S, Loc, Operator, Left, Right, IsFold);
}

WRAP("_ZN5clang4Sema18ActOnConditionalOpENS_14SourceLocationES1_PNS_4ExprES3_S3_", ExprResult,
     actOnConditionalOp, Sema &S, SourceLocation Question, SourceLocation Colon, Expr *Condition,
     Expr *IfTrue, Expr *IfFalse) {
  RewriteResult New = Dialect(S, Question).rewriteConditionalOperator(Condition, IfTrue, IfFalse);
  return New ? toExprResult(*New)
             : actOnConditionalOpOriginal(S, Question, Colon, Condition, IfTrue, IfFalse);
}

// Casts convert their operand first, which leaves clang nothing to do.

static bool convertForCast(Sema &S, Expr *&Operand, QualType To) {
  Dialect Rules(S, Operand->getExprLoc());
  if (Rules.isDialectConversion(Operand, To, /*IsExplicit=*/true))
    return (Operand = Rules.convertExpr(Operand, To));
  return (Operand = Rules.assumePointerAlignment(Operand, To));
}

WRAP("_ZN5clang4Sema19BuildCStyleCastExprENS_14SourceLocationEPNS_14TypeSourceInfoES1_PNS_4ExprE",
     ExprResult, buildCStyleCastExpr, Sema &S, SourceLocation Open, TypeSourceInfo *To,
     SourceLocation Close, Expr *Operand) {
  return convertForCast(S, Operand, To->getType())
             ? buildCStyleCastExprOriginal(S, Open, To, Close, Operand)
             : ExprError();
}

WRAP("_ZN5clang4Sema26BuildCXXFunctionalCastExprEPNS_14TypeSourceInfoENS_8QualTypeENS_"
     "14SourceLocationEPNS_4ExprES4_",
     ExprResult, buildFunctionalCast, Sema &S, TypeSourceInfo *Written, QualType To,
     SourceLocation Open, Expr *Operand, SourceLocation Close) {
  return convertForCast(S, Operand, To)
             ? buildFunctionalCastOriginal(S, Written, To, Open, Operand, Close)
             : ExprError();
}

WRAP("_ZN5clang4Sema17BuildCXXNamedCastENS_14SourceLocationENS_3tok9TokenKindEPNS_"
     "14TypeSourceInfoEPNS_4ExprENS_11SourceRangeES8_",
     ExprResult, buildNamedCast, Sema &S, SourceLocation Loc, tok::TokenKind Kind,
     TypeSourceInfo *To, Expr *Operand, SourceRange Angles, SourceRange Parentheses) {
  bool KeepsBits = Kind != tok::kw_static_cast && !To->getType()->isPointerType();
  return KeepsBits || convertForCast(S, Operand, To->getType())
             ? buildNamedCastOriginal(S, Loc, Kind, To, Operand, Angles, Parentheses)
             : ExprError();
}

// Initializers, arguments and returns. C has one entry point; C++ has a query and a conversion.

WRAP("_ZN5clang4Sema32CheckSingleAssignmentConstraintsENS_8QualTypeERNS_12ActionResultIPNS_"
     "4ExprELb1EEEbbb",
     AssignConvertType, checkAssignmentConstraints, Sema &S, QualType To, ExprResult &From,
     bool Diagnose, bool IsAudited, bool Convert) {
  if (Dialect Rules(S, From.get()->getExprLoc());
      Rules.isDialectConversion(From.get(), To, false)) {
    if (!Convert || (!Diagnose && Rules.getConversionError(From.get(), To)))
      return AssignConvertType::Compatible;
    if ((From = toExprResult(Rules.convertExpr(From.get(), To))).isInvalid())
      return AssignConvertType::Incompatible;
  }
  return checkAssignmentConstraintsOriginal(S, To, From, Diagnose, IsAudited, Convert);
}

WRAP("_ZN5clang4Sema21TryImplicitConversionEPNS_4ExprENS_8QualTypeEbNS0_15AllowedExplicitEbbb",
     ImplicitConversionSequence, tryConversion, Sema &S, Expr *From, QualType To,
     bool SuppressUserConversions, Sema::AllowedExplicit Explicit, bool InOverload, bool IsCast,
     bool AllowWriteback) {
  if (!Dialect(S, From->getExprLoc()).isDialectConversion(From, To, IsCast))
    return tryConversionOriginal(S, From, To, SuppressUserConversions, Explicit, InOverload, IsCast,
                                 AllowWriteback);
  ImplicitConversionSequence Sequence;
  Sequence.setAsIdentityConversion(To);
  Sequence.Standard.setFromType(From->getType());
  Sequence.Standard.Second = ICK_Vector_Conversion;
  return Sequence;
}

WRAP("_ZN5clang4Sema25PerformImplicitConversionEPNS_4ExprENS_8QualTypeERKNS_"
     "26ImplicitConversionSequenceENS_16AssignmentActionENS_21CheckedConversionKindE",
     ExprResult, performConversion, Sema &S, Expr *From, QualType To,
     const ImplicitConversionSequence &Sequence, AssignmentAction Action,
     CheckedConversionKind Kind) {
  Dialect Rules(S, From->getExprLoc());
  return Rules.isDialectConversion(From, To, Sema::isCast(Kind))
             ? toExprResult(Rules.convertExpr(From, To))
             : performConversionOriginal(S, From, To, Sequence, Action, Kind);
}

WRAP("_ZN5clang22InitializationSequenceC1ERNS_4SemaERKNS_17InitializedEntityERKNS_"
     "18InitializationKindEN4llvm15MutableArrayRefIPNS_4ExprEEEbb",
     void, constructInitializationSequence, InitializationSequence &Sequence, Sema &S,
     const InitializedEntity &Entity, const InitializationKind &Kind, MultiExprArg Arguments,
     bool IsTopLevel, bool RejectUnavailable) {
  Dialect Rules(S, Kind.getLocation());
  auto *List = Arguments.size() == 1 ? dyn_cast<InitListExpr>(Arguments[0]) : nullptr;
  MultiExprArg Initializers =
      List ? MultiExprArg(List->getInits(), List->getNumInits()) : Arguments;
  CXXRecordDecl *Class = Entity.getType()->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && !Class->isAggregate() && any_of(Initializers, isExtVector))
    Rules.convertForOverloads(llvm::to_vector(S.LookupConstructors(Class)), Initializers);
  constructInitializationSequenceOriginal(Sequence, S, Entity, Kind, Arguments, IsTopLevel,
                                          RejectUnavailable);
}

/// Clang passes a struct lvalue without a copy, and drops its volatile qualifier. It evaluates a
/// parenthesized rvalue into a temporary, with volatile accesses.
static Expr *copyIfVolatileRecord(Sema &S, Expr *Argument) {
  QualType Type = Argument->getType();
  if (S.getLangOpts().CPlusPlus || !Argument->isLValue() || !Type.isVolatileQualified() ||
      !Type->isRecordType() || Type->isIncompleteType())
    return Argument;
  return new (S.Context) ParenExpr(Argument->getBeginLoc(), Argument->getEndLoc(),
                                   S.DefaultLvalueConversion(Argument).get());
}

WRAP("_ZN5clang4Sema13ActOnCallExprEPNS_5ScopeEPNS_4ExprENS_"
     "14SourceLocationEN4llvm15MutableArrayRefIS4_EES5_S4_",
     ExprResult, actOnCallExpr, Sema &S, Scope *Scope, Expr *Callee, SourceLocation Open,
     MultiExprArg Arguments, SourceLocation Close, Expr *Configuration) {
  if (!(Callee = convertToOperand(S, Scope, Callee)))
    return ExprError();
  // A builtin such as va_start needs the lvalue.
  if (!Callee->hasPlaceholderType(BuiltinType::BuiltinFn))
    for (Expr *&Argument : Arguments)
      Argument = copyIfVolatileRecord(S, Argument);
  RewriteResult New = Dialect(S, Callee->getExprLoc()).rewriteCall(Callee, Arguments, Close);
  return New ? toExprResult(*New)
             : actOnCallExprOriginal(S, Scope, Callee, Open, Arguments, Close, Configuration);
}

// A name after "::" does not reach the source that declares intrinsics on demand.
WRAP("_ZN5clang4Sema16LookupParsedNameERNS_12LookupResultEPNS_5ScopeEPNS_12CXXScopeSpecENS_"
     "8QualTypeEbb",
     bool, lookUpParsedName, Sema &S, LookupResult &Result, Scope *Scope, CXXScopeSpec *Qualifier,
     QualType Object, bool CreatesBuiltins, bool EntersContext) {
  if (IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
      Qualifier && Qualifier->isSet() && Name && Name->getName().starts_with(Q7_INTRINSIC_PREFIX))
    Dialect(S, Result.getNameLoc()).declareIntrinsic(Name);
  return lookUpParsedNameOriginal(S, Result, Scope, Qualifier, Object, CreatesBuiltins,
                                  EntersContext);
}

// The statements that pragmas belong to.

WRAP("_ZN5clang4Sema17ActOnCompoundStmtENS_14SourceLocationES1_N4llvm8ArrayRefIPNS_4StmtEEEb",
     StmtResult, actOnCompoundStmt, Sema &S, SourceLocation Open, SourceLocation Close,
     ArrayRef<Stmt *> Statements, bool HasValue) {
  return actOnCompoundStmtOriginal(
      S, Open, Close, insertBarriers(S, {Open, Close}, Statements, HasValue), HasValue);
}

WRAP("_ZN5clang4Sema12ActOnForStmtENS_14SourceLocationES1_PNS_4StmtENS0_15ConditionResultENS0_"
     "11FullExprArgES1_S3_",
     StmtResult, actOnForStmt, Sema &S, SourceLocation Keyword, SourceLocation Open, Stmt *First,
     Sema::ConditionResult Condition, Sema::FullExprArg Step, SourceLocation Close, Stmt *Body) {
  return applyNoSimd(S, actOnForStmtOriginal(S, Keyword, Open, First, Condition, Step, Close,
                                             applyLoopCount(S, Keyword, Body)));
}

WRAP("_ZN5clang4Sema14ActOnWhileStmtENS_14SourceLocationES1_NS0_15ConditionResultES1_PNS_4StmtE",
     StmtResult, actOnWhileStmt, Sema &S, SourceLocation Keyword, SourceLocation Open,
     Sema::ConditionResult Condition, SourceLocation Close, Stmt *Body) {
  return applyNoSimd(S, actOnWhileStmtOriginal(S, Keyword, Open, Condition, Close,
                                               applyLoopCount(S, Keyword, Body)));
}

WRAP("_ZN5clang4Sema11ActOnDoStmtENS_14SourceLocationEPNS_4StmtES1_S1_PNS_4ExprES1_", StmtResult,
     actOnDoStmt, Sema &S, SourceLocation Keyword, Stmt *Body, SourceLocation While,
     SourceLocation Open, Expr *Condition, SourceLocation Close) {
  return applyNoSimd(S, actOnDoStmtOriginal(S, Keyword, Body, While, Open, Condition, Close));
}

WRAP("_ZN5clang4Sema21FinishCXXForRangeStmtEPNS_4StmtES2_", StmtResult, finishForRangeStmt, Sema &S,
     Stmt *Loop, Stmt *Body) {
  return applyNoSimd(S, finishForRangeStmtOriginal(S, Loop, Body));
}

// Clang's loop pragmas must apply directly to the loop, so they join the attribute of a no_simd.
WRAP("_ZN5clang4Sema19ActOnAttributedStmtERKNS_16ParsedAttributesEPNS_4StmtE", StmtResult,
     actOnAttributedStmt, Sema &S, const ParsedAttributes &Parsed, Stmt *Statement) {
  auto *Inner = dyn_cast<AttributedStmt>(Statement);
  if (!Inner || !hasSpecificAttr<LoopHintAttr>(Inner->getAttrs()))
    return actOnAttributedStmtOriginal(S, Parsed, Statement);
  StmtResult Result = actOnAttributedStmtOriginal(S, Parsed, Inner->getSubStmt());
  auto *Outer = dyn_cast_or_null<AttributedStmt>(Result.get());
  if (!Outer)
    return Inner;
  SmallVector<const Attr *> Attributes(Outer->getAttrs());
  append_range(Attributes, Inner->getAttrs());
  return AttributedStmt::Create(S.Context, Outer->getAttrLoc(), Attributes, Outer->getSubStmt());
}

// Clang hangs on storing an output of inline assembly to a mask, so that becomes an integer, which
// llvm-target/Intrinsics/OpaqueTypesInlineAsm.cpp turns back.
WRAP("_ZN5clang4Sema15ActOnGCCAsmStmtENS_14SourceLocationEbbjjPPNS_"
     "14IdentifierInfoEN4llvm15MutableArrayRefIPNS_4ExprEEES9_S8_S9_jS1_",
     StmtResult, actOnAsmStmt, Sema &S, SourceLocation Begin, bool IsSimple, bool IsVolatile,
     unsigned Outputs, unsigned Inputs, IdentifierInfo **Names, MultiExprArg Constraints,
     MultiExprArg Operands, Expr *Text, MultiExprArg Clobbers, unsigned Labels,
     SourceLocation End) {
  for (Expr *&Output : Operands.take_front(Outputs)) {
    if (!Output->getType()->isExtVectorBoolType() || !Output->isLValue())
      continue;
    ASTContext &Context = S.Context;
    QualType Bits = Context.getIntTypeForBitwidth(Context.getTypeSize(Output->getType()), false);
    Expr *Address = S.CreateBuiltinUnaryOp(Begin, UO_AddrOf, Output).get();
    if (Bits.isNull() || !Address)
      return StmtError(S.Diag(Output->getExprLoc(), diag::err_asm_invalid_lvalue_in_output));
    TypeSourceInfo *Pointer = Context.getTrivialTypeSourceInfo(Context.getPointerType(Bits), Begin);
    Output = S.CreateBuiltinUnaryOp(Begin, UO_Deref,
                                    S.BuildCStyleCastExpr(Begin, Pointer, Begin, Address).get())
                 .get();
  }
  return actOnAsmStmtOriginal(S, Begin, IsSimple, IsVolatile, Outputs, Inputs, Names, Constraints,
                              Operands, Text, Clobbers, Labels, End);
}

namespace {

/// Runs before every action that parses.
struct Setup final : PluginASTAction {
  struct Consumer final : SemaConsumer {
    void InitializeSema(Sema &S) override { declareIntrinsicsOnDemand(S); }
  };

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang, StringRef) override {
    addPragmas(Clang.getPreprocessor());
    return std::make_unique<Consumer>();
  }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

/// Restrict always survives inlining here.
struct AllowInlineRestrict final : ParsedAttrInfo {
  AllowInlineRestrict() {
    static constexpr Spelling Names[] = {{ParsedAttr::AS_GNU, "allow_inline_restrict"}};
    Spellings = Names;
  }
  AttrHandling handleDeclAttribute(Sema &, Decl *, const ParsedAttr &) const override {
    return AttributeApplied;
  }
};

FrontendPluginRegistry::Add<Setup> SetupEntry("q7-dialect", "");
ParsedAttrInfoRegistry::Add<AllowInlineRestrict> AttributeEntry("allow_inline_restrict", "");

} // namespace
