// The vendor's dialect of C and C++. Its types are ext vectors. Where clang's semantics for a
// conversion or an operator differ, the expression is rebuilt from subexpressions on which both
// agree. Template instantiation rewrites an expression again, so each rewrite must be idempotent.

#ifndef Q7_CLANG_BUILTINS_DIALECT_DIALECT_H
#define Q7_CLANG_BUILTINS_DIALECT_DIALECT_H

#include "lib/isa/intrinsics.h"
#include "clang/Sema/Sema.h"

namespace q7 {

/// nullopt if clang's semantics apply; null after an error.
using RewriteResult = std::optional<clang::Expr *>;

/// Rewrites one construct. The builders propagate null, so only the final result needs a check.
class Dialect {
public:
  using Expr = clang::Expr;
  using QualType = clang::QualType;
  using CType = const q7_c_type *;

  Dialect(clang::Sema &S, clang::SourceLocation Loc) : S(S), Context(S.Context), Loc(Loc) {}

  // Conversions.cpp
  bool isDialectConversion(const Expr *From, QualType To, bool IsExplicit);
  /// The reason why the dialect conversion of From to To is invalid, or null.
  const char *getConversionError(const Expr *From, QualType To);
  Expr *convertExpr(Expr *From, QualType To);
  /// A pointer that is cast to a vendor vector pointer has that vector's alignment, whatever clang
  /// infers from the member or array that it derives from.
  Expr *assumePointerAlignment(Expr *Pointer, QualType To);
  /// Clang's overload resolution has no conversion between ext vectors, so an argument with exactly
  /// one viable parameter type is converted first.
  bool convertForOverloads(llvm::ArrayRef<clang::NamedDecl *> Candidates,
                           clang::MultiExprArg Arguments);

  // Operators.cpp
  RewriteResult rewriteUnaryOperator(clang::UnaryOperatorKind Operator, Expr *Operand);
  RewriteResult rewriteBinaryOperator(clang::BinaryOperatorKind Operator, Expr *Left, Expr *Right);
  RewriteResult rewriteConditionalOperator(Expr *Condition, Expr *IfTrue, Expr *IfFalse);

  // Intrinsics.cpp
  RewriteResult rewriteCall(Expr *Callee, clang::MultiExprArg Arguments, clang::SourceLocation End);
  /// Calls an intrinsic, or a function of the header, by its name without the prefix.
  Expr *buildIntrinsicCall(const llvm::Twine &Name, llvm::MutableArrayRef<Expr *> Arguments);
  /// Declares an intrinsic, unless that has been done. Null if there is none of that name.
  clang::FunctionDecl *declareIntrinsic(clang::IdentifierInfo *Name);

  // Expressions.cpp
  clang::NamedDecl *findGlobal(clang::IdentifierInfo *Name);
  /// The vendor's vector type that this is, or null.
  CType getVendorType(QualType Type);
  /// Null until the header has declared it.
  QualType getQualType(CType Type);
  QualType getQualType(const q7_parameter &Parameter) {
    return getQualType(&q7_c_types[Parameter.type]);
  }

private:
  // Expressions.cpp
  /// Like getVendorType, but also matches a user-defined ext vector of the same canonical type.
  CType getVectorShape(QualType Type);
  /// The GNU vector with the same lanes, to which the dialect does not apply.
  QualType getGNUVectorType(CType Type, std::optional<bool> IsSigned = std::nullopt);
  Expr *convertToRValue(Expr *E);
  Expr *buildRawCast(Expr *E, QualType To, clang::CastKind Kind = clang::CK_BitCast);
  Expr *castToGNUVector(Expr *E, std::optional<bool> IsSigned = std::nullopt);
  Expr *convertLanes(Expr *E, QualType To);
  Expr *buildBinaryOperator(clang::BinaryOperatorKind Operator, Expr *Left, Expr *Right);
  Expr *buildIntegerLiteral(int Value) { return S.ActOnIntegerConstant(Loc, Value).get(); }
  Expr *buildConstantSplat(int Value, CType Type);
  Expr *buildBuiltinCall(clang::Builtin::ID Function, llvm::MutableArrayRef<Expr *> Arguments);
  /// Limits an integer to the range from -Limit to Limit.
  Expr *buildClamp(Expr *Integer, int Limit);
  /// Converts E as a cast in the source would. buildRawCast() does no semantic analysis.
  Expr *buildCStyleCast(Expr *E, QualType To);
  std::optional<int64_t> getIntegerConstant(const Expr *E);
  /// Evaluates E once for several uses. The enclosing expression must go through
  /// buildStatementExpr().
  Expr *bindToTemporary(Expr *E);
  Expr *createTemporary(QualType Type, Expr *Initial);
  Expr *buildStatementExpr(Expr *Last);
  clang::DiagnosticBuilder reportError(const char *Format);

  // Conversions.cpp
  Expr *buildSplat(Expr *Scalar, CType To);
  Expr *convertVector(Expr *From, CType Source, CType To);
  /// Sign-extends the 24 or 48 value bits of each lane of a GNU vector.
  Expr *buildLaneSignExtension(Expr *GNUVector, CType To);
  /// Marks the result of mixed-sign arithmetic: its bits are defined, its signedness is not.
  Expr *markSignUnknown(Expr *E);
  static bool isSignUnknown(const Expr *E);

  // Operators.cpp
  CType getPromotedType(CType Type);
  CType getCommonType(const Expr *Left, const Expr *Right);
  bool hasMixedSignedness(const Expr *Left, const Expr *Right);
  RewriteResult rewriteAssignment(clang::BinaryOperatorKind Operator, Expr *Left, Expr *Right);
  RewriteResult rewriteMaskOperator(clang::BinaryOperatorKind Operator, Expr *Left, Expr *Right);
  Expr *buildMultiplyAccumulate(clang::BinaryOperatorKind Operator, Expr *Sum, Expr *Term);
  Expr *buildArithmetic(clang::BinaryOperatorKind Operator, Expr *Left, Expr *Right);
  Expr *buildShift(clang::BinaryOperatorKind Operator, Expr *Left, Expr *Count);

  // Intrinsics.cpp
  Expr *bindOutputArgument(Expr *Argument, QualType Type, bool IsRead,
                           llvm::SmallVectorImpl<Expr *> &WriteBacks);
  void checkImmediate(const q7_intrinsic &Intrinsic, unsigned Index, const Expr *Argument);

  clang::Sema &S;
  clang::ASTContext &Context;
  clang::SourceLocation Loc;
  llvm::SmallVector<clang::Stmt *, 2> PendingStatements;
};

/// Makes name look-up declare each intrinsic when it is first used.
void declareIntrinsicsOnDemand(clang::Sema &S);

// Pragmas.cpp
void addPragmas(clang::Preprocessor &PP);
/// The statements of a block, with a barrier for each no_reorder between them.
llvm::SmallVector<clang::Stmt *> insertBarriers(clang::Sema &S, clang::SourceRange Block,
                                                llvm::ArrayRef<clang::Stmt *> Statements,
                                                bool HasValue);
/// Body, preceded by a marker call if a loop_count pragma precedes the loop at Keyword.
clang::Stmt *applyLoopCount(clang::Sema &S, clang::SourceLocation Keyword, clang::Stmt *Body);
/// Loop, with vectorization disabled if a no_simd precedes it.
clang::StmtResult applyNoSimd(clang::Sema &S, clang::StmtResult Loop);

} // namespace q7

#endif
