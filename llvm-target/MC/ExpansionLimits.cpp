// Enforces the assembler's limits on macros, repetitions and included files.

#include "llvm-target/MC/ExpansionLimits.h"
#include "llvm-target/MC/Factories.h"
#include "llvm-target/Q7.h"
#include "llvm/MC/MCContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace llvm::Q7 {

std::function<bool(const char *)> CheckIncludedFile;
namespace {

constexpr uint64_t MaxRepeats = 1 << 22, MaxExpandedBytes = 64 << 20;
constexpr unsigned MaxExpansions = 1 << 18, MaxIncludes = 1 << 13, MaxIncludeDepth = 64;
constexpr unsigned MaxFileNumber = 65535, MaxErrorsInExpansions = 100;
/// What each element of .ds and .dcb counts toward MaxExpandedBytes.
constexpr uint64_t BytesPerElement = 8;

bool isOneOf(StringRef Name, std::initializer_list<StringRef> Names) {
  return is_contained(Names, Name);
}

/// The text from the current token up to the first one that satisfies IsEnd. Consumes nothing.
template <typename Predicate> StringRef peekText(AsmLexer &Lexer, Predicate IsEnd) {
  for (size_t Size = 8;; Size *= 4) {
    SmallVector<AsmToken, 8> Tokens(Size, AsmToken(AsmToken::Eof, {}));
    Tokens.front() = Lexer.getTok();
    Lexer.peekTokens(MutableArrayRef(Tokens).drop_front());
    Predicate Scan = IsEnd;
    const char *Start = Tokens.front().getString().data();
    for (const AsmToken &Token : Tokens)
      if (Token.is(AsmToken::Eof) || Scan(Token))
        return {Start, size_t(Token.getString().data() - Start)};
  }
}

StringRef peekStatement(AsmLexer &Lexer) {
  // Lexing is slow, and only quotes and comments can hide a separator. Buffers end with a NUL.
  const char *Start = Lexer.getTok().getString().data();
  if (size_t Size = strcspn(Start, "\n;\r\"'/#"); Start[Size] == '\n' || Start[Size] == ';')
    return {Start, Size};
  return peekText(Lexer, [](const AsmToken &Token) { return Token.is(AsmToken::EndOfStatement); });
}

/// The text between the current statement and the matching .endr.
StringRef peekBody(AsmLexer &Lexer) {
  auto IsEnd = [Depth = 1, IsFirst = false](const AsmToken &Token) mutable {
    if (std::exchange(IsFirst, Token.is(AsmToken::EndOfStatement)))
      Depth += int(isOneOf(Token.getString(), {".rep", ".rept", ".irp", ".irpc"})) -
               int(Token.getString() == ".endr");
    return Depth == 0;
  };
  return peekText(Lexer, IsEnd).substr(peekStatement(Lexer).size() + 1);
}

} // namespace

ExpansionLimits::ExpansionLimits(MCAsmParser &Parser)
    : Parser(Parser), Sources(Parser.getSourceManager()), NextHandler(Sources.getDiagHandler()),
      NextContext(Sources.getDiagContext()), BufferCount(Sources.getNumBuffers()) {
  Sources.setDiagHandler(handleDiagnostic, this);
}

ExpansionLimits::~ExpansionLimits() { Sources.setDiagHandler(NextHandler, NextContext); }

/// One mistake in a repeated or recursive body could otherwise give millions of errors.
void ExpansionLimits::handleDiagnostic(const SMDiagnostic &Diagnostic, void *Context) {
  auto &Limits = *static_cast<ExpansionLimits *>(Context);
  // Later errors, with their notes, are consequences of stopping in mid-file.
  Limits.IsSuppressing |= Limits.IsStopped && Diagnostic.getKind() != SourceMgr::DK_Note;
  if (Limits.IsSuppressing)
    return;
  Limits.NextHandler(Diagnostic, Limits.NextContext);
  if (Diagnostic.getKind() == SourceMgr::DK_Error && !Limits.Active.empty() &&
      (++Limits.ErrorCount == MaxErrorsInExpansions ||
       Diagnostic.getMessage().starts_with("macros cannot be nested")))
    Limits.stopParsing();
}

void ExpansionLimits::stopParsing() {
  IsStopped = true;
  // Later tokens need a location inside a known buffer.
  StringRef Text = Sources.getMemoryBuffer(Sources.getMainFileID())->getBuffer();
  Parser.getLexer().setBuffer(Text, Text.end());
}

/// Reports at the outermost expansion, as only that has a file and a line.
bool ExpansionLimits::reportLimit(const Twine &Message) {
  Parser.printError(Active.empty() ? Statement.Loc : Active.front().Loc, Message);
  stopParsing();
  return true;
}

/// LLVM adds a source buffer for each expansion and each included file.
void ExpansionLimits::countNewBuffers() {
  while (BufferCount < Sources.getNumBuffers()) {
    size_t Size = Sources.getMemoryBuffer(++BufferCount)->getBufferSize();
    if (Sources.getParentIncludeLoc(BufferCount).isValid()) {
      ++IncludeCount;
      IncludedBytes += Size;
    } else {
      ++ExpansionCount;
      ExpandedBytes += Size;
      Active.push_back(Statement);
    }
  }
  if (ExpansionCount > MaxExpansions)
    reportLimit("more than " + Twine(MaxExpansions) + " expansions of macros and repetitions");
  else if (IncludeCount > MaxIncludes)
    reportLimit("more than " + Twine(MaxIncludes) + " uses of .include and .incbin");
  else
    checkBytes(0);
}

void ExpansionLimits::checkStatement() {
  if (IsStopped)
    return stopParsing(); // the lexer has returned to an enclosing buffer
  countNewBuffers();
  const AsmToken &Token = Parser.getTok();
  Statement = {Token.getLoc(), Active.empty() ? 1 : Active.back().Repeats};
  // Each backslash in the body can insert all the arguments.
  if (const MCAsmMacro *Macro = Parser.getContext().lookupMacro(Token.getString());
      Macro && !IsStopped)
    checkBytes(Macro->Body.count('\\') * peekStatement(Parser.getLexer()).size());
}

bool ExpansionLimits::checkRepeats(uint64_t Count) {
  Statement.Repeats = SaturatingMultiply(Statement.Repeats, Count);
  return Statement.Repeats > MaxRepeats &&
         reportLimit("more than " + Twine(MaxRepeats) + " repeats");
}

bool ExpansionLimits::checkBytes(uint64_t Additional) {
  return ExpandedBytes + Additional > MaxExpandedBytes &&
         reportLimit("macros and repetitions expand to more than " + Twine(MaxExpandedBytes >> 20) +
                     " MiB");
}

/// .rept, .ds and .dcb. Evaluates the count, and returns it to the lexer as one token.
bool ExpansionLimits::checkCountedDirective(bool HasBody) {
  AsmToken First = Parser.getTok();
  int64_t Value;
  if (Parser.parseAbsoluteExpression(Value))
    return true;
  uint64_t Count = std::max<int64_t>(Value, 0);
  if (checkRepeats(Count))
    return true;
  if (!HasBody)
    ExpandedBytes += Count * BytesPerElement;
  if (checkBytes(HasBody ? Count * peekBody(Parser.getLexer()).size() : 0))
    return true;
  Parser.getLexer().UnLex(AsmToken(AsmToken::Integer, First.getString(), Value));
  return false;
}

/// .irp and .irpc.
bool ExpansionLimits::checkIteration(bool IsPerCharacter) {
  StringRef Values = peekStatement(Parser.getLexer()).split(',').second.trim();
  StringRef Body = peekBody(Parser.getLexer());
  uint64_t Count = IsPerCharacter ? Values.size() : Values.count(',') + 1;
  return checkRepeats(Count) || checkBytes(Count * Body.size() + Body.count('\\') * Values.size());
}

/// .include and .incbin. LLVM reads the whole file, and a device or a pipe may have no end.
bool ExpansionLimits::checkIncludedFile() {
  AsmToken Operand = Parser.getTok();
  if (Operand.isNot(AsmToken::String))
    return false;
  std::string Name;
  if (Parser.parseEscapedString(Name))
    return true;
  Parser.getLexer().UnLex(Operand);
  SmallVector<StringRef> Directories{""};
  append_range(Directories, Sources.getIncludeDirs());
  for (StringRef Directory : Directories) {
    SmallString<128> Path(Directory);
    sys::path::append(Path, Name);
    sys::fs::file_status Status;
    if (sys::fs::status(Path, Status) || is_directory(Status))
      continue;
    if (!is_regular_file(Status))
      return reportLimit("cannot include '" + Path + "': it is not a regular file");
    if (Q7::CheckIncludedFile && !Q7::CheckIncludedFile(Path.c_str()))
      return reportLimit("cannot include '" + Path + "': it is also an output");
    return IncludedBytes + Status.getSize() > MaxObjectBytes &&
           reportLimit("the included files are larger than 1 GiB in total");
  }
  return false;
}

bool ExpansionLimits::checkIncludeDepth(SMLoc Loc) {
  unsigned Depth = 0;
  for (; Loc.isValid(); ++Depth)
    Loc = Sources.getParentIncludeLoc(Sources.FindBufferContainingLoc(Loc));
  return Depth > MaxIncludeDepth &&
         reportLimit("files include each other more than " + Twine(MaxIncludeDepth) + " deep");
}

bool ExpansionLimits::checkDirective(StringRef Name, SMLoc Loc) {
  if (IsStopped)
    return true;
  if (isOneOf(Name, {".endr", ".endm", ".endmacro", ".exitm"}) && !Active.empty())
    Active.pop_back();
  if (Name == ".include")
    return checkIncludeDepth(Loc) || checkIncludedFile();
  if (Name == ".incbin")
    return checkIncludedFile();
  if (isOneOf(Name, {".rept", ".rep"}))
    return checkCountedDirective(true);
  if (isOneOf(Name.substr(0, Name.find('.', 1)), {".ds", ".dcb"}))
    return checkCountedDirective(false);
  if (isOneOf(Name, {".irp", ".irpc"}))
    return checkIteration(Name == ".irpc");
  // LLVM resizes a table to hold these numbers.
  const AsmToken &Operand = Parser.getTok();
  return isOneOf(Name, {".file", ".cv_file", ".cv_func_id", ".cv_inline_site_id"}) &&
         Operand.is(AsmToken::Integer) && Operand.getAPIntVal().ugt(MaxFileNumber) &&
         reportLimit("the number in " + Name + " is greater than " + Twine(MaxFileNumber));
}

} // namespace llvm::Q7
