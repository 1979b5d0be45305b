// Statements: bundles, lone operations and the Xtensa directives. LLVM's parser does the rest.
//
// A brace is a statement of its own, so a bundle may span lines and hold macros.

#include "llvm-target/MC/BundleChecker.h"
#include "llvm-target/MC/ExpansionLimits.h"
#include "llvm-target/MC/Factories.h"
#include "llvm-target/MC/OperationParser.h"
#include "llvm-target/Q7.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"

namespace llvm::Q7 {
namespace {

/// Whether Directive emits no bytes.
bool isAllowedInBundle(StringRef Directive) {
  return any_of(ArrayRef<StringLiteral>{".if", ".else", ".endif", ".rept", ".irp", ".endr", ".endm",
                                        ".exitm", ".set", ".equ", ".loc", ".err", ".warning"},
                [&](StringRef Start) { return Directive.starts_with_insensitive(Start); });
}

class StatementParser final : public MCTargetAsmParser {
public:
  StatementParser(const MCSubtargetInfo &STI, MCAsmParser &Parser, const MCInstrInfo &MII,
                  const MCTargetOptions &Options)
      : MCTargetAsmParser(Options, STI, MII), Limits(Parser) {
    Parser.addAliasForDirective(".word", ".4byte");
    Parser.addAliasForDirective(".hword", ".2byte");
  }

  bool tokenIsStartOfStatement(AsmToken::TokenKind Token) override {
    Limits.checkStatement();
    return Token == AsmToken::LCurly || Token == AsmToken::RCurly;
  }

  bool parseInstruction(ParseInstructionInfo &, StringRef Name, SMLoc Loc,
                        OperandVector &) override {
    Ready.clear();
    if (Name == "{")
      return openBundle(Loc);
    if (Name == "}")
      return closeBundle(Loc);
    if (!parseStatement(Name, Loc)) {
      parseOptionalToken(AsmToken::EndOfStatement);
      return false;
    }
    // LLVM skips the rest of a bad statement, and would miss the brace in it.
    BundleHasError = true;
    for (; getTok().isNot(AsmToken::EndOfStatement) && getTok().isNot(AsmToken::Eof);
         getLexer().Lex())
      if (getTok().is(AsmToken::RCurly))
        Open.reset();
    return true;
  }

  bool matchAndEmitInstruction(SMLoc, unsigned &, OperandVector &, MCStreamer &Out, uint64_t &,
                               bool) override {
    for (const MCBundle &P : Ready)
      Out.emitInstruction(P.toMCInst(getContext()), getSTI());
    return false;
  }

  void doBeforeLabelEmit(MCSymbol *, SMLoc Loc) override {
    if (Open)
      getParser().printError(Loc, "a label cannot stand inside a bundle; put it before the '{'");
  }

  void onEndOfFile() override {
    if (Open)
      getParser().printError(OpenLoc, "this bundle has no closing '}'");
  }

  ParseStatus parseDirective(AsmToken Directive) override {
    std::string Name = Directive.getString().lower();
    if (Open && !isAllowedInBundle(Name))
      return Error(Directive.getLoc(), Name + " cannot stand inside a bundle");
    if (Limits.checkDirective(Name, Directive.getLoc()))
      return ParseStatus::Failure;
    if (Name == ".literal")
      return parseLiteral();
    if (Name == ".begin" || (Name == ".end" && getTok().is(AsmToken::Identifier)))
      return parseRegion(Name == ".begin");
    if (Name == ".literal_position" || Name == ".frame" || Name == ".frequency") {
      getParser().eatToEndOfStatement();
      return ParseStatus::Success;
    }
    return ParseStatus::NoMatch;
  }

  ParseStatus tryParseRegister(MCRegister &Register, SMLoc &Start, SMLoc &End) override {
    std::optional<NamedRegister> Found = findRegister(getTok().getString());
    Start = getTok().getLoc();
    End = getTok().getEndLoc();
    if (!Found)
      return ParseStatus::NoMatch;
    Register = getRegister(Found->File, Found->Number);
    Lex();
    return ParseStatus::Success;
  }

  bool parseRegister(MCRegister &Register, SMLoc &Start, SMLoc &End) override {
    return !tryParseRegister(Register, Start, End).isSuccess() && TokError("expected a register");
  }

  void convertToMapAndConstraints(unsigned, const OperandVector &) override {}

private:
  bool openBundle(SMLoc Loc) {
    if (Open)
      getParser().printError(OpenLoc, "this bundle has no closing '}'");
    Open.emplace();
    OpenLoc = Loc;
    BundleHasError = false;
    return false;
  }

  bool closeBundle(SMLoc Loc) {
    std::optional<MCBundle> Bundle = std::exchange(Open, std::nullopt);
    if (!Bundle)
      return Error(Loc, "this '}' closes no bundle");
    if (!BundleHasError &&
        (check(Bundle->Ops.empty(), Loc, "this bundle is empty") || finishBundle(*Bundle)))
      return true;
    parseOptionalToken(AsmToken::EndOfStatement);
    return false;
  }

  bool finishBundle(MCBundle &P) {
    if (std::optional<BundleError> R = checkAndAssignSlots(P, getEncodingRules(getSTI())))
      return Error(R->Loc, R->Message.text);
    Ready.push_back(std::move(P));
    return false;
  }

  bool parseFormatName(StringRef Name, MCBundle &Bundle) {
    if (!Bundle.Ops.empty() || Bundle.Mode.IsNamed)
      return false;
    // A core may have a format and an instruction of the same name.
    if (getTok().isNot(AsmToken::EndOfStatement) &&
        q7_find_mnemonic(Name.data(), Name.size()) != Q7_NO_OPCODE)
      return false;
    for (auto [Format, Info] : enumerate(getFormats()))
      if (Name.equals_insensitive(Info.name)) {
        Bundle.Mode.Format = Format;
        Bundle.Mode.IsNamed = true;
      }
    return Bundle.Mode.IsNamed;
  }

  bool parseStatement(StringRef Name, SMLoc Loc) {
    if (Open && parseFormatName(Name, *Open))
      return false;
    bool IsFixed = Name.consume_front("_") || !MayTransform.back();
    SmallVector<Operation, 3> Parsed;
    if (parseOperation(getParser(), Name, Loc, !IsFixed && !Open, Parsed))
      return true;
    if (Open) {
      Open->Ops.append(Parsed);
      Open->Mode.IsFixed |= IsFixed;
      return false;
    }
    return any_of(Parsed, [&](const Operation &O) {
      MCBundle Single(O);
      Single.Mode.IsFixed = IsFixed;
      return finishBundle(Single);
    });
  }

  /// .literal label, value, ...: words that the linker puts ahead of this section, for l32r.
  bool parseLiteral() {
    StringRef Name;
    SMLoc Loc = getTok().getLoc();
    if (check(getParser().parseIdentifier(Name), Loc, "expected the literal's label") ||
        getParser().parseComma())
      return true;
    MCStreamer &Out = getStreamer();
    const auto &Code = static_cast<const MCSectionELF &>(*Out.getCurrentSectionOnly());
    StringRef Base = Code.getName();
    std::string Pool = Base.consume_front(".text")  ? (".literal" + Base).str()
                       : Base.consume_back(".text") ? (Base + ".literal").str()
                                                    : (Code.getName() + ".literal").str();
    if (StringRef Prefix = LiteralPrefixes.back(); !Prefix.empty()) {
      Prefix.consume_back(".text");
      Pool = (Prefix + ".literal").str();
    }
    Out.pushSection();
    Out.switchSection(getContext().getELFSection(
        Pool, ELF::SHT_PROGBITS,
        ELF::SHF_ALLOC | ELF::SHF_EXECINSTR | (Code.getFlags() & ELF::SHF_GROUP), 0,
        Code.getGroup(), Code.isComdat(), MCSection::NonUniqueID, nullptr));
    Out.emitValueToAlignment(Align(4));
    Out.emitLabel(getContext().getOrCreateSymbol(Name), Loc);
    bool Failed = parseMany([&] {
      const MCExpr *Value;
      SMLoc Start = getTok().getLoc();
      if (getParser().parseExpression(Value))
        return true;
      Out.emitValue(Value, 4, Start);
      return false;
    });
    Out.popSection();
    return Failed;
  }

  /// .begin and .end. Only transform and literal_prefix change anything: this assembler never
  /// reorders code, and the linker extends calls that are out of range.
  bool parseRegion(bool IsBegin) {
    SMLoc Loc = getTok().getLoc();
    StringRef Option = getParser().parseStringToEndOfStatement().split('#').first.trim();
    if (Option.consume_front("literal_prefix")) {
      if (IsBegin)
        LiteralPrefixes.push_back(Option.trim().str());
      else if (LiteralPrefixes.size() == 1)
        return Error(Loc, "this .end has no .begin");
      else
        LiteralPrefixes.pop_back();
      return parseEOL();
    }
    bool IsOff = Option.consume_front("no-");
    if (!is_contained<StringRef>(
            {"transform", "schedule", "longcalls", "density", "absolute-literals"}, Option))
      return Error(Loc, "expected [no-]transform, [no-]schedule, [no-]longcalls, [no-]density, "
                        "[no-]absolute-literals or literal_prefix");
    if (Option == "absolute-literals" && IsBegin && !IsOff &&
        Warning(Loc, "this core has no absolute literals; l32r stays PC-relative"))
      return true;
    if (Option == "transform" && IsBegin)
      MayTransform.push_back(!IsOff);
    else if (Option == "transform" && MayTransform.size() == 1)
      return Error(Loc, "this .end has no .begin");
    else if (Option == "transform")
      MayTransform.pop_back();
    return parseEOL();
  }

  ExpansionLimits Limits;
  std::optional<MCBundle> Open;
  SMLoc OpenLoc;
  bool BundleHasError = false; ///< the open bundle had an error
  SmallVector<MCBundle, 3> Ready;
  SmallVector<bool> MayTransform{true};
  SmallVector<std::string> LiteralPrefixes{""}; ///< empty selects the default
};

} // namespace

MCTargetAsmParser *createParser(const MCSubtargetInfo &STI, MCAsmParser &Parser,
                                const MCInstrInfo &MII, const MCTargetOptions &Options) {
  return new StatementParser(STI, Parser, MII, Options);
}

} // namespace llvm::Q7
