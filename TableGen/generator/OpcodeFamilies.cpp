// Groups the vector instructions by the fields of their names, for selection by enum in the
// vectorizer. The output invokes these macros, each of which defaults to nothing:
//   Q7_FAMILY(name)
//   Q7_FAMILY_MEMBER(family, lane bits, is signed, opcode)
//   Q7_PREDICATED(opcode, predicated opcode)
//   Q7_MULTIPLY(is first signed, is second signed, form, accumulation, shape, opcode)

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/TableGen/Record.h"
#include "llvm/TableGen/TableGenBackend.h"

#include <set>

using namespace llvm;

namespace {

struct FamilyMember {
  StringRef Operation, Suffix, Name;
  unsigned LaneBits;
};

std::optional<FamilyMember> parseFamilyMember(StringRef Name) {
  // The groups: operation, 8-bit shape, 16-bit shape, 32-bit shape and suffix.
  static const Regex Patterns[] = {
      Regex("^IVP_([A-Z]+)((2NX8)|(NX16)|(N_2X32))(_[A-Z]+)?$"),
      Regex("^IVP_(PACK[A-Z]+)((2NX24)|(NX48)|(N_2X64W|N_2X96))(_[01])?$"),
      Regex("^IVP_(LTRS|SQZ)((2N)|(N)|(N_2))(_[A-Z]+)?$"),
      Regex("^IVP_(MOVVA|MOVAVU?)((8)|(16)|(32))(_[A-Z]+)?$")};
  SmallVector<StringRef> Groups;
  for (const Regex &Pattern : Patterns)
    if (!Name.starts_with("IVP_MUL") && Pattern.match(Name, &Groups))
      return FamilyMember{Groups[1], Groups[6], Name,
                          !Groups[3].empty()   ? 8U
                          : !Groups[4].empty() ? 16U
                                               : 32U};
  return std::nullopt;
}

void emitFamilies(ArrayRef<const Record *> Instructions, raw_ostream &OS) {
  std::vector<FamilyMember> Members;
  std::set<StringRef> Operations;
  for (const Record *Instruction : Instructions)
    if (std::optional<FamilyMember> Member = parseFamilyMember(Instruction->getName())) {
      Members.push_back(*Member);
      Operations.insert(Member->Operation);
    }
  std::set<std::string> Families;
  for (auto [Operation, Suffix, Name, LaneBits] : Members) {
    bool IsUnsigned = Operation.ends_with("U") && Operations.count(Operation.drop_back());
    std::string Family = (Operation.drop_back(IsUnsigned) + Suffix).str();
    if (Families.insert(Family).second)
      OS << "Q7_FAMILY(" << Family << ")\n";
    OS << formatv("Q7_FAMILY_MEMBER({}, {}, {}, Q7_OP_{})\n", Family, LaneBits, !IsUnsigned, Name);
  }
}

void emitMultiply(StringRef Name, raw_ostream &OS) {
  static const Regex Pattern("^IVP_MUL(US|UU|SU)?(4T|Q|PD|P)?(A|S)?([2NH].*)$");
  SmallVector<StringRef> Groups;
  if (!Pattern.match(Name, &Groups))
    return;
  StringRef Form = StringSwitch<StringRef>(Groups[2])
                       .Case("P", "Pair")
                       .Case("PD", "PairDifference")
                       .Case("Q", "Quad")
                       .Case("4T", "FourTap")
                       .Default("Single");
  StringRef Mode =
      StringSwitch<StringRef>(Groups[3]).Case("A", "Add").Case("S", "Subtract").Default("None");
  StringRef Shape = StringSwitch<StringRef>(Groups[4])
                        .Case("2NX8", "Vector8")
                        .Case("NX16", "Vector16")
                        .Case("N_2X32", "Vector32")
                        .Case("2N8XR8", "Vector8ByScalar8")
                        .Case("2N8XR16", "Vector8ByScalar16")
                        .Case("N16XR16", "Vector16ByScalar16")
                        .Case("N_2X16X32_0", "LowHalfBy32")
                        .Case("HN_2X16X32_1", "HighHalfBy32")
                        .Default("");
  if (!Shape.empty())
    OS << formatv("Q7_MULTIPLY({}, {}, {}, {}, {}, Q7_OP_{})\n", !Groups[1].starts_with("U"),
                  !Groups[1].ends_with("U"), Form, Mode, Shape, Name);
}

void emitOpcodeFamilies(const RecordKeeper &Records, raw_ostream &OS) {
  constexpr StringLiteral Macros[] = {"Q7_FAMILY", "Q7_FAMILY_MEMBER", "Q7_PREDICATED",
                                      "Q7_MULTIPLY"};
  for (StringRef Macro : Macros)
    OS << formatv("#ifndef {0}\n#define {0}(...)\n#endif\n", Macro);
  ArrayRef<const Record *> Instructions = Records.getAllDerivedDefinitions("Q7Instruction");
  emitFamilies(Instructions, OS);
  for (const Record *Instruction : Instructions) {
    StringRef Name = Instruction->getName();
    if (Name.starts_with("IVP_") && Records.getDef((Name + "T").str()))
      OS << formatv("Q7_PREDICATED(Q7_OP_{0}, Q7_OP_{0}T)\n", Name);
    emitMultiply(Name, OS);
  }
  for (StringRef Macro : Macros)
    OS << "#undef " << Macro << "\n";
}

TableGen::Emitter::Opt OpcodeFamilies("gen-opcode-families", emitOpcodeFamilies,
                                      "The opcode tables of llvm-target/Vectorize/Lowering/");

} // namespace
