// The vendor's pragmas. The handlers record each location. When the enclosing block or the
// following loop is complete, the pragma becomes a marker call, which
// llvm-target/Intrinsics/PragmaMarkers.cpp lowers. no_simd becomes the attribute of `#pragma clang
// loop vectorize(disable)` instead.

#include "clang-builtins/dialect/Dialect.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace q7;

namespace {

struct LoopCount {
  SourceLocation Loc; ///< of the token that follows
  uint64_t Min = 0, Max = INT32_MAX, Factor = 1, Average = 0;
};

/// The pragmas that are not yet attached to a statement.
SmallVector<SourceLocation> Barriers;
SmallVector<LoopCount> LoopCounts;
SmallVector<SourceLocation> ScalarLoops; ///< of the token that follows each no_simd

/// Gives the loop pragmas that were just read the location of the next token.
void watchNextToken(Preprocessor &PP) {
  PP.setTokenWatcher([&PP](const Token &Next) {
    if (Next.isAnnotation())
      return;
    if (!LoopCounts.empty() && LoopCounts.back().Loc.isInvalid())
      LoopCounts.back().Loc = Next.getLocation();
    if (ScalarLoops.empty() || ScalarLoops.back().isValid())
      return;
    ScalarLoops.back() = Next.getLocation();
    if (!Next.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do))
      PP.Diag(Next, PP.getDiagnostics().getCustomDiagID(
                        DiagnosticsEngine::Warning,
                        "'#pragma no_simd' is ignored: expected a for, while or do loop"));
  });
}

struct NoSimdHandler final : PragmaHandler {
  NoSimdHandler() : PragmaHandler("no_simd") {}
  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &) override {
    if (ScalarLoops.empty() || ScalarLoops.back().isValid())
      ScalarLoops.emplace_back();
    watchNextToken(PP);
  }
};

struct BarrierHandler final : PragmaHandler {
  using PragmaHandler::PragmaHandler;
  void HandlePragma(Preprocessor &, PragmaIntroducer Introducer, Token &) override {
    Barriers.push_back(Introducer.Loc);
  }
};

/// loop_count min=N, max=N, factor=N, avg=N
struct LoopCountHandler final : PragmaHandler {
  LoopCountHandler() : PragmaHandler("loop_count") {}
  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Next) override {
    LoopCount Count;
    for (PP.Lex(Next); Next.isNot(tok::eod);) {
      uint64_t *Field =
          llvm::StringSwitch<uint64_t *>(Next.is(tok::identifier) ? PP.getSpelling(Next) : "")
              .Case("min", &Count.Min)
              .Case("max", &Count.Max)
              .Case("factor", &Count.Factor)
              .Case("avg", &Count.Average)
              .Default(nullptr);
      // A malformed pragma is ignored entirely, as its remaining fields may be invalid on their
      // own.
      if (!Field || (PP.Lex(Next), Next.isNot(tok::equal)) ||
          (PP.Lex(Next), Next.isNot(tok::numeric_constant)) ||
          !PP.parseSimpleIntegerLiteral(Next, *Field) || *Field > INT32_MAX)
        return;
      if (Next.is(tok::comma))
        PP.Lex(Next);
    }
    LoopCounts.push_back(Count);
    watchNextToken(PP);
  }
};

bool isBefore(Sema &S, SourceLocation A, SourceLocation B) {
  return A.isValid() && B.isValid() && S.SourceMgr.isBeforeInTranslationUnit(A, B);
}

Stmt *buildMarkerCall(Sema &S, SourceLocation Loc, StringRef Name, ArrayRef<uint64_t> Values) {
  auto Arguments = llvm::map_to_vector(
      Values, [&](uint64_t Value) { return S.ActOnIntegerConstant(Loc, Value).get(); });
  return Dialect(S, Loc).buildIntrinsicCall(Name, Arguments);
}

} // namespace

void q7::addPragmas(Preprocessor &PP) {
  Barriers.clear();
  LoopCounts.clear();
  ScalarLoops.clear();
  for (const char *Name : {"no_reorder", "no_reorder_memory", "flush", "flush_memory"})
    PP.AddPragmaHandler(new BarrierHandler(Name));
  PP.AddPragmaHandler(new LoopCountHandler);
  PP.AddPragmaHandler(new NoSimdHandler);
  // Optimization hints that are accepted and ignored.
  for (const char *Name : {"frequency_hint", "concurrent", "aligned", "ymemory", "super_swp",
                           "simd", "simd_if_convert", "no_unroll"})
    PP.AddPragmaHandler(new EmptyPragmaHandler(Name));
}

SmallVector<Stmt *> q7::insertBarriers(Sema &S, SourceRange Block, ArrayRef<Stmt *> Statements,
                                       bool HasValue) {
  SmallVector<Stmt *> Result(Statements);
  erase_if(Barriers, [&](SourceLocation Loc) {
    if (!isBefore(S, Block.getBegin(), Loc) || !isBefore(S, Loc, Block.getEnd()))
      return false;
    auto *Next = find_if(Result, [&](Stmt *Each) { return isBefore(S, Loc, Each->getEndLoc()); });
    // A pragma inside a statement without braces gets a barrier before and after that statement.
    bool IsInside = Next != Result.end() && isBefore(S, (*Next)->getBeginLoc(), Loc);
    for (int Side = 0; Side <= IsInside; Side++, Next += 2) {
      if (Next == Result.end() && HasValue && !Result.empty())
        --Next;
      Next = Result.insert(Next, buildMarkerCall(S, Loc, "no_reorder", {}));
    }
    return true;
  });
  return Result;
}

Stmt *q7::applyLoopCount(Sema &S, SourceLocation Keyword, Stmt *Body) {
  const auto *Count = find_if(LoopCounts, [&](LoopCount &Each) { return Each.Loc == Keyword; });
  if (Count == LoopCounts.end() || !Body)
    return Body;
  Stmt *Statements[] = {
      buildMarkerCall(S, Keyword, "loop_count", {Count->Min, Count->Max, Count->Factor}), Body};
  LoopCounts.erase(Count);
  return CompoundStmt::Create(S.Context, Statements, {}, Body->getBeginLoc(), Body->getEndLoc());
}

StmtResult q7::applyNoSimd(Sema &S, StmtResult Loop) {
  const auto *Pragma = Loop.isUsable() ? find(ScalarLoops, Loop.get()->getBeginLoc()) : nullptr;
  if (!Pragma || Pragma == ScalarLoops.end())
    return Loop;
  SourceLocation Loc = *Pragma;
  ScalarLoops.erase(Pragma);
  const Attr *Hint = LoopHintAttr::CreateImplicit(S.Context, LoopHintAttr::Vectorize,
                                                  LoopHintAttr::Disable, nullptr, Loc);
  return AttributedStmt::Create(S.Context, Loc, Hint, Loop.get());
}
