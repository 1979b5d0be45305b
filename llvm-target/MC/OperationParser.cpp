// Parses the mnemonic and the operands of one operation.

#include "llvm-target/MC/OperationParser.h"
#include "lib/isa/diagnostics.h"
#include "lib/isa/relocate.h"
#include "llvm-target/MC/Fixups.h"
#include "llvm-target/MC/Relaxation.h"
#include "llvm-target/MC/Substitutions.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCSymbol.h"

namespace llvm::Q7 {
namespace {

q7_opcode findMnemonic(StringRef Name) { return q7_find_mnemonic(Name.data(), Name.size()); }

std::string describeFile(q7_file_id File) {
  const q7_file &Info = q7_files[File];
  return (Twine("a register from ") + Info.prefix + "0 to " + Info.prefix + Twine(Info.count - 1))
      .str();
}

std::optional<unsigned> findRegisterInFile(StringRef Name, q7_file_id File) {
  if (File == Q7_FILE_AR && Name.equals_insensitive("sp"))
    return 1;
  unsigned Number;
  if (Name.consume_front_insensitive(q7_files[File].prefix) && !Name.getAsInteger(10, Number) &&
      Number < q7_files[File].count)
    return Number;
  return std::nullopt;
}

class OperationParser {
public:
  OperationParser(MCAsmParser &Parser, StringRef Mnemonic, SMLoc Loc, bool MayExpand,
                  SmallVectorImpl<Operation> &Result)
      : Parser(Parser), Mnemonic(Mnemonic), Loc(Loc), MayExpand(MayExpand), Result(Result) {}

  bool parseMnemonicAndOperands() {
    q7_opcode Opcode = findMnemonic(Mnemonic);
    if (Opcode == Q7_NO_OPCODE ? parseAlias() : parseOperands(Opcode))
      return true;
    if (!isAtEnd())
      return Parser.getTok().is(AsmToken::Comma) || !OperandCount
                 ? reportOperandCount()
                 : Parser.TokError("unexpected text after the operands of " + Mnemonic);
    for (Operation &O : Result)
      O.Loc = Loc;
    return false;
  }

private:
  bool isAtEnd() const {
    return is_contained({AsmToken::EndOfStatement, AsmToken::RCurly, AsmToken::Eof},
                        Parser.getTok().getKind());
  }

  bool reportOperandCount() {
    return Parser.TokError(Mnemonic + " takes " + Twine(OperandCount) +
                           (OperandCount == 1 ? " operand" : " operands"));
  }

  bool startOperand() {
    if (isAtEnd())
      return reportOperandCount();
    return OperandsRead++ && Parser.parseToken(AsmToken::Comma, "expected a comma");
  }

  std::optional<NamedRegister> peekRegister() const {
    const AsmToken &Token = Parser.getTok();
    return Token.is(AsmToken::Identifier) ? findRegister(Token.getString()) : std::nullopt;
  }

  bool reportBadOperand(const Twine &Expected) {
    return Parser.Error(Parser.getTok().getLoc(),
                        "operand " + Twine(OperandsRead) + " of " + Mnemonic + " must be " +
                            Expected + (isAtEnd() ? "" : ", not " + Parser.getTok().getString()),
                        Parser.getTok().getLocRange());
  }

  bool parseRegister(q7_file_id File, int32_t &Number) {
    if (startOperand())
      return true;
    Parser.parseOptionalToken(AsmToken::Dollar);
    std::optional<unsigned> Found = findRegisterInFile(Parser.getTok().getString(), File);
    if (!Found)
      return reportBadOperand(describeFile(File));
    Number = *Found;
    Parser.Lex();
    return false;
  }

  bool parseRegisterOperand(const q7_operand &Kind, int32_t &Number) {
    SMLoc Start = Parser.getTok().getLoc();
    if (parseRegister(Kind.file, Number))
      return true;
    if (q7_is_valid_register(&Kind, Number))
      return false;
    q7_message Message{};
    q7_append_range(&Message, &Kind.range);
    return Parser.Error(Start, "the register number of operand " + Twine(OperandsRead) + " of " +
                                   Mnemonic + " must be " + Message.text);
  }

  /// A program may have a function or variable named like a register.
  bool isStrayRegister(const Operation &O, const q7_operand &Kind) const {
    if (!peekRegister() || q7_is_code_address(&Kind) || O.Op.opcode == Q7_OP_CONST16)
      return false;
    const MCSymbol *Symbol = Parser.getContext().lookupSymbol(Parser.getTok().getString());
    return !Symbol || !(Symbol->isVariable() || Symbol->isDefined());
  }

  bool parseSuffix(const Operation &O, Specifier &Half) {
    Half = S_None;
    SMLoc At = Parser.getTok().getLoc();
    if (!Parser.parseOptionalToken(AsmToken::At))
      return false;
    StringRef Name;
    if (Parser.parseIdentifier(Name))
      return Parser.Error(At, "expected @h or @l");
    if (Name.equals_insensitive("plt"))
      return false;
    Half = Name.equals_insensitive("h") ? S_Hi : S_Lo;
    if (Half == S_Lo && !Name.equals_insensitive("l"))
      return Parser.Error(At, "expected @h or @l");
    return Parser.check(O.Op.opcode != Q7_OP_CONST16, At, "only const16 takes @h and @l");
  }

  bool parseImmediate(Operation &O, unsigned Index) {
    const q7_operand &Kind = O.getInstrDesc().operands[Index];
    if (startOperand())
      return true;
    q7_message Message{};
    if (isStrayRegister(O, Kind)) {
      q7_append_range(&Message, &Kind.range);
      return reportBadOperand(Twine("a number, ") + Message.text);
    }
    SMLoc Start = Parser.getTok().getLoc(), End;
    const MCExpr *Value;
    Specifier Half;
    if (Parser.parseExpression(Value, End) || parseSuffix(O, Half))
      return true;

    MCContext &Context = Parser.getContext();
    const auto *Constant = dyn_cast<MCConstantExpr>(Value);
    if (!Constant || q7_is_code_address(&Kind)) {
      // A constant has no location of its own, and a later error needs one.
      if (Constant)
        Value = MCUnaryExpr::createPlus(Value, Context, Start);
      O.Op.operands[Index] = q7_get_placeholder_value(&Kind);
      O.Expressions[Index] = Half ? MCSpecifierExpr::create(Value, Half, Context, Start) : Value;
      return false;
    }
    int64_t Number = selectHalf(Constant->getValue(), Half);
    if (q7_set_immediate(&O.Op, Index, Number, 0) || (MayExpand && expandLargeImmediate(O, Number)))
      return false;
    q7_append_range_error(&Message, &O.Op, Index, Number);
    return Parser.Error(Start, Message.text, {Start, End});
  }

  /// Substitutes the instructions that GNU as uses when Value is out of range.
  bool expandLargeImmediate(Operation &O, int64_t Value) {
    if (Value == 0 && getZeroBranch(O.Op.opcode) != Q7_NO_OPCODE) {
      ComparesWithZero = true;
      return true;
    }
    SmallVector<Operation, 4> Sequence = substituteOperation(O, Value);
    if (Sequence.empty())
      return false;
    O = Sequence.pop_back_val();
    Result.append(Sequence);
    return true;
  }

  bool parseOperands(q7_opcode Opcode) {
    Operation O(Opcode);
    const q7_instruction &Info = O.getInstrDesc();
    OperandCount = Info.operand_count;
    if ((Opcode == Q7_OP_SIMCALL || Opcode == Q7_OP_SYSCALL) && isAtEnd())
      OperandCount = 0;
    for (unsigned I = 0; I < OperandCount; ++I)
      if (Info.operands[I].file == Q7_IMMEDIATE
              ? parseImmediate(O, I)
              : parseRegisterOperand(Info.operands[I], O.Op.operands[I]))
        return true;
    if (ComparesWithZero)
      O = Operation(getZeroBranch(Opcode), {O.Op.operands[0]}, O.getLastExpression());
    if (int64_t End = int64_t(O.Op.operands[2]) + O.Op.operands[3];
        Opcode == Q7_OP_EXTUI && End > 32)
      return Parser.Error(Loc, "the shift and the width of extui sum to " + Twine(End) +
                                   "; the limit is 32");
    Result.push_back(O);
    return false;
  }

  bool parseAlias() {
    if (Mnemonic == "bbsi.l" || Mnemonic == "bbci.l")
      return parseOperands(findMnemonic(Mnemonic.drop_back(2)));
    OperandCount = 2;
    if (Mnemonic == "mov")
      return parseMove();
    if (Mnemonic == "j.l" && MayExpand)
      return parseLongJump();
    if (is_contained<StringRef>({"rsr", "wsr", "xsr", "rur", "wur"}, Mnemonic))
      return parseSpecialMove();
    return reportUnknownMnemonic();
  }

  bool parseMove() {
    int32_t To, From;
    if (parseRegister(Q7_FILE_AR, To) || parseRegister(Q7_FILE_AR, From))
      return true;
    Result.emplace_back(Operation(Q7_OP_OR, {To, From, From}));
    return false;
  }

  /// j.l label, scratch
  bool parseLongJump() {
    const MCExpr *Target;
    int32_t Scratch;
    if (startOperand() || Parser.parseExpression(Target) || parseRegister(Q7_FILE_AR, Scratch))
      return true;
    for (const MCBundle &Half : loadConstant(Scratch, Target, Parser.getContext()))
      Result.push_back(Half.Ops[0]);
    Result.emplace_back(Operation(Q7_OP_JX, {Scratch}));
    return false;
  }

  /// rsr a2, sar; or with the special register's number.
  bool parseSpecialMove() {
    int32_t Register;
    if (parseRegister(Q7_FILE_AR, Register) || startOperand())
      return true;
    SMLoc Start = Parser.getTok().getLoc();
    q7_opcode Opcode = findMnemonic((Mnemonic + "." + Parser.getTok().getString()).str());
    int64_t Number;
    if (Opcode != Q7_NO_OPCODE)
      Parser.Lex();
    else if (Parser.parseAbsoluteExpression(Number))
      return true;
    else
      Opcode = findSpecialMove(Number);
    if (Opcode == Q7_NO_OPCODE)
      return Parser.Error(Start, "this core has no such register for " + Mnemonic);
    Result.emplace_back(Operation(Opcode, {Register}));
    return false;
  }

  /// The number is the middle byte of the instruction, except in rur, where it lies 4 bits lower.
  q7_opcode findSpecialMove(int64_t Number) const {
    for (auto [Opcode, Info] : enumerate(ArrayRef(q7_instructions, q7_opcode_limit))) {
      if (!q7_has_encodings() || StringRef(Info.mnemonic).split('.').first != Mnemonic ||
          !(Info.slots >> Q7_SLOT_INST & 1))
        continue;
      q7_bundle Word{Q7_FORMAT_X24, {{q7_opcode(Opcode), {}}}};
      uint8_t Bytes[Q7_MAX_BYTES];
      q7_encode_bundle(&Word, Bytes);
      if (Number == (Mnemonic == "rur" ? uint8_t(Bytes[1] << 4 | Bytes[0] >> 4) : Bytes[1]))
        return q7_opcode(Opcode);
    }
    return Q7_NO_OPCODE;
  }

  bool reportUnknownMnemonic() {
    StringRef Nearest;
    unsigned Best = Mnemonic.size() > 4 ? 3 : 2;
    for (const q7_instruction &Info : ArrayRef(q7_instructions, q7_opcode_limit))
      if (unsigned Distance = Mnemonic.edit_distance(Info.mnemonic, true, Best);
          Info.slots && Distance < Best) {
        Best = Distance;
        Nearest = Info.mnemonic;
      }
    return Parser.Error(Loc, "unknown instruction '" + Mnemonic + "'" +
                                 (Nearest.empty() ? "" : "; did you mean '" + Nearest + "'?"));
  }

  MCAsmParser &Parser;
  StringRef Mnemonic;
  SMLoc Loc;
  bool MayExpand;
  SmallVectorImpl<Operation> &Result;
  bool ComparesWithZero = false;
  unsigned OperandCount = 0, OperandsRead = 0;
};

} // namespace

std::optional<NamedRegister> findRegister(StringRef Name) {
  for (unsigned File = 0; File < Q7_FILE_COUNT; ++File)
    if (std::optional<unsigned> Number = findRegisterInFile(Name, q7_file_id(File)))
      return NamedRegister{q7_file_id(File), *Number};
  return std::nullopt;
}

bool parseOperation(MCAsmParser &Parser, StringRef Mnemonic, SMLoc Loc, bool MayExpand,
                    SmallVectorImpl<Operation> &Result) {
  return OperationParser(Parser, Mnemonic, Loc, MayExpand, Result).parseMnemonicAndOperands();
}

} // namespace llvm::Q7
